"""From steps back to a lesson's text, with only the directions that each step needs.

It reads each direction as it writes it, so it knows what carries over from the step before. That
is why steps can be written in any order.
"""

import re
from collections.abc import Iterator, Mapping, Sequence

from cognarium.core.base.values import Value, format_value
from cognarium.core.interventions import Change, Intervention
from cognarium.core.lessons import pictures
from cognarium.core.lessons.directions import Directions
from cognarium.core.lessons.lesson import Step
from cognarium.core.lessons.questions import split_questions
from cognarium.core.lessons.reading import FORMAT_VERSION, HAND_OUT, QUOTATION, TITLE
from cognarium.core.lessons.typed import time_words
from cognarium.core.playback.view_state import ALL_CURVES, NO_CURVE
from cognarium.core.studies.study import Study


def one_line(words: str) -> str:
    """Fit for a title or a direction, where it must not be taken for a picture."""
    return " ".join(words.replace("![", "! [").split())


def assigned(values: Mapping[str, Value]) -> str:
    return "; ".join(f"{name} = {format_value(value)}" for name, value in values.items())


def differences(run: Study, other: Study) -> dict[str, Value]:
    return {name: value for name, value in run.base.items() if value != other.base.get(name)}


def as_prose(words: str) -> Iterator[str]:
    """Nothing that was typed may be taken for a title, a direction or a picture."""
    for line in re.split(r"\r\n?|\n", words.replace("![", "!\\[")):
        bare = line.strip()
        if bare.startswith(">") and not QUOTATION.match(bare):
            yield f"> quote: {bare[1:].strip()}".rstrip()
        elif TITLE.fullmatch(bare) or pictures.STORED.fullmatch(bare):
            yield f"\\{bare}"
        else:
            yield line


def starts_with(whole: Sequence[object], start: Sequence[object]) -> bool:
    return tuple(whole[: len(start)]) == tuple(start)


class Writer:
    """Gathers a lesson's lines, step by step."""

    def __init__(self, directions: Directions, is_hand_out: bool) -> None:
        self._directions, self._is_hand_out = directions, is_hand_out
        self.lines: list[str] = []
        self.pictures: dict[bytes, str] = {}
        self._has_loaded = False

    @property
    def _now(self) -> Step:
        return self._directions.step

    def _direct(self, name: str, words: object) -> None:
        self.lines.append(f"> {name}: {words}")
        self._directions.follow(name, str(words))

    def add(self, step: Step) -> None:
        if not self._now.asks:
            self.lines += ["", f"## {one_line(step.title).lstrip('#') or 'Untitled step'}"]
        self._directions.begin(step.number, step.title)
        if earlier := step.designed_at:
            self._set_run(earlier)
            for name, words in (each for each in earlier.design if each in step.design):
                self._direct(name, words)
        if not step.stands_alone:
            self._set_run(step)
            self._move_run(step)
            self._set_view(step)
        self._add_own_directions(step)
        self._add_words(step)
        self._directions.put(asks=step.asks)

    def _needs_loading(self, step: Step) -> bool:
        """No other direction takes back a speed, a choice of settings, or a preset's own design."""
        now = self._now
        return (
            not self._has_loaded
            or now.source != step.source
            or bool(now.view.speed and not step.view.speed)
            or (now.view.settings is not None and step.view.settings is None)
            or not step.run.vary.keys() <= now.run.vary.keys()
        )

    def _set_run(self, step: Step) -> None:
        run, beside = step.run, step.beside
        if self._needs_loading(step):
            self._direct("load", step.source)
            self._has_loaded = True
        fixed = {name: run.base[name] for name in self._now.run.vary if name not in run.vary}
        if changed := differences(run, self._now.run) | fixed:
            self._direct("set", assigned(changed))
        now = self._now
        has_extra = not starts_with(run.log, now.run.log) or (now.beside and not beside)
        if now.run.seed != run.seed or has_extra:
            self._direct("seed", run.seed)  # which also starts again
        other = self._now.beside
        if beside and not (other and (other.base, other.seed) == (beside.base, beside.seed)):
            changed = differences(beside, run)
            seed = {"seed": beside.seed} if beside.seed != run.seed or not changed else {}
            self._direct("compare", assigned(changed | seed))
        for each in run.log[len(self._now.run.log) :]:
            self._intervene(each)

    def _run_to(self, time: int) -> None:
        self._direct("run to", time_words(time, self._directions.settings))

    def _intervene(self, intervention: Intervention) -> None:
        if (self._now.time, self._now.events) != (intervention.time, ()):
            self._run_to(intervention.time)
        if isinstance(action := intervention.action, Change):
            self._direct("change", assigned(action.values))
        else:
            self._direct("edit", f"{action.action}; {assigned(action.values())}")

    def _move_run(self, step: Step) -> None:
        now = self._now
        goes_on = now.time == step.time and starts_with(step.events, now.events)
        has_more = len(step.events) > len(now.events) or step.plays_to is not None
        if not goes_on or (step.sets_run and not (now.sets_run or has_more)):
            self._run_to(step.time)
        for event, agent in step.events[len(self._now.events) :]:
            if agent != self._now.view.agent:
                self._direct("select", agent)
            self._direct("run until", step.run.experiment.events[event])
        if step.plays_to is not None:
            self._direct("play to", time_words(step.plays_to, self._directions.settings))

    def _set_view(self, step: Step) -> None:
        view, now = step.view, self._now.view
        if now.agent and not (view.agent and starts_with(view.choices, now.choices)):
            self._direct("select", "none")
        now = self._now.view
        curve = {ALL_CURVES: "all", NO_CURVE: "none"}.get(view.curve, view.curve)
        for name, wanted, shown, words in (
            ("speed", view.speed, now.speed, view.speed),
            ("select", view.agent, now.agent, view.agent),
            ("pin", view.pinned, now.pinned, view.pinned or "none"),
            ("curve", view.curve, now.curve, curve),
            ("settings", view.settings, now.settings, ", ".join(view.settings or ["none"])),
        ):
            if wanted != shown:
                self._direct(name, words)
        for choice in view.choices[len(now.choices) :]:
            self._direct("choose", choice)

    def _add_own_directions(self, step: Step) -> None:
        view = step.view
        for name, words in step.design[len(self._now.design) :]:
            self._direct(name, words)
        if view.page:
            self._direct("page", view.page)
        elif view.tab not in (self._now.view.tab, "figure"):
            self._direct("show", view.tab)
        for name, words in (("main", view.main), ("point at", step.pointer)):
            if words:
                self._direct(name, words)
        if step.game:
            self._direct(
                "game", "; ".join(filter(None, [step.game.name, assigned(step.game.settings)]))
            )
        for note in filter(None, map(one_line, () if self._is_hand_out else step.notes)):
            self.lines.append(f"> note: {note}")

    def _add_words(self, step: Step) -> None:
        before, questions = split_questions(step.prose)
        if picture := step.picture:
            name = self.pictures.setdefault(picture.content, f"picture-{len(self.pictures) + 1}")
            self.lines += ["", f"![{one_line(re.sub(r'[][]', '', picture.words))}][{name}]"]
        self.lines += ["", *as_prose(before)] if before else []
        for heading, words in questions:
            self.lines += ["", *as_prose(f"**{heading}.** {words}")]
            if (answer := one_line(step.answers.get(heading, ""))) and not self._is_hand_out:
                self.lines.append(f"> answer: {answer}")
        choices = [each for each in step.choices if one_line(each.words)]
        self.lines += [""] * bool(choices or step.asks)
        for words, is_right in choices:
            name = ("right choice" if is_right else "choice") if step.asks else "poll choice"
            self.lines.append(f"> {name}: {one_line(words)}")
        self.lines += ["> reveal"] * step.asks


def write_lesson(
    title: str,
    summary: str,
    steps: Sequence[Step],
    directions: Directions,
    is_hand_out: bool = False,
) -> str:
    """A hand-out leaves out the presenter's notes and the answers to the questions."""
    writer = Writer(directions, is_hand_out)
    for step in steps:
        writer.add(step)
    lines = [f"# {one_line(title).lstrip('#') or 'Untitled lesson'}", f"> format: {FORMAT_VERSION}"]
    lines += [f"> {HAND_OUT}"] * is_hand_out
    lines += ["", *as_prose(one_line(summary))] if one_line(summary) else []
    lines += writer.lines
    for content, name in writer.pictures.items():
        lines += ["", f"[{name}]: {pictures.data_link(content)}"]
    return "\n".join(lines) + "\n"
