"""What each direction of a lesson does to the step that is being read."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from typing import Any

from cognarium.core.base.errors import InputError, suggestion
from cognarium.core.base.names import find_id, plain
from cognarium.core.base.values import format_value, parse_number, quoted
from cognarium.core.experiment import Catalogue, Experiment, speed_names
from cognarium.core.interventions import Change, Intervention
from cognarium.core.lessons.lesson import (
    CONTROLS,
    END,
    Choice,
    FigureRequest,
    GameOffer,
    Step,
    Until,
)
from cognarium.core.playback.view_state import ALL_CURVES, MAINS, NO_CURVE, TABS, View
from cognarium.core.settings import Settings
from cognarium.core.studies.study import Study, parse_count

MOST_FIGURE_RUNS, MOST_EVENTS, MOST_CHOICES, MOST_PANELS = 3000, 100, 9, 100


def id_of(words: str, names: Mapping[str, str], kind: str) -> str:
    if (found := find_id(words, names)) is None:
        known = map(plain, names.values())
        offer = suggestion(plain(words), known) if names else "This experiment has none."
        raise InputError(f"{quoted(words)} is not {kind}. {offer}")
    return found


def one_of(word: str, known: Iterable[str], kind: str) -> str:
    return id_of(word, {each: each for each in known}, kind)


def listed(words: str) -> list[str]:
    return [each.strip() for each in words.split(",") if each.strip()]


def assignments(words: str, declared: type[Settings]) -> dict[str, str]:
    """Semicolons part them, since a comma may be a decimal one."""
    values = {}
    for part in filter(str.strip, words.split(";")):
        name, equals, value = (each.strip() for each in part.partition("="))
        if not equals or "=" in value:
            raise InputError("write NAME = VALUE, with a semicolon before any other")
        name = one_of(name, declared.declared(), "a setting")
        values[name], setting = value.strip("\"'“”"), declared.declared()[name]
        if setting.kind == "file" or any(map(setting.names_file, listed(values[name]))):
            raise InputError(f"{name} names a file, and a lesson opens no other file")
    return values


def parse_time(words: str, settings: Settings) -> int:
    if named := {"start": "0", "end": str(END)}.get(plain(words).removeprefix("the ")):
        return int(named)
    units = settings.time_units()
    found = re.fullmatch(r"(.*\d)\s*([^\d\s]+)", words)
    if not found:
        raise InputError(f"write start, end, or a number and one of {', '.join(units)}")
    unit = found[2] + "s" if found[2].lower() + "s" in units else found[2]
    count, scale = parse_number(found[1]), units[one_of(unit, units, "a unit of time")]
    if count < 0:
        raise InputError("a time cannot be negative")
    return round(min(scale.time_at(count), END))


class Directions:
    """Builds a lesson's `step` from its directions, with a method in `known` for each."""

    def __init__(self, catalogue: Catalogue, presets: Mapping[str, Study], games: Catalogue):
        self._games = games
        defaults = {name: Study.design(each, title="Defaults") for name, each in catalogue.items()}
        self._sources = {**presets, **defaults}
        self.step = Step(0, "", next(iter(presets.values())))
        self.design: Study | None = None  # the study of this step
        self._shows_design = True
        self.known: dict[str, Callable[[str], None]] = {
            "load": self.load,
            "set": self._set,
            "seed": self._seed,
            "compare": self._compare,
            "change": self._change,
            "run to": self._run_to,
            "run until": self._run_until,
            "play to": self._play_to,
            "speed": self._speed,
            "select": self.select,
            "pin": self._pin,
            "choose": self._choose,
            "show": self._show,
            "main": self._main,
            "note": lambda words: self.put(notes=(*self.step.notes, words)),
            "curve": self.curve,
            "settings": self._keep_settings,
            "point at": self._point_at,
            "study": self._study,
            "fix": self._fix,
            "vary": self._vary,
            "repeats": self._repeats,
            "figure": self.figure,
            "panels": self._panels,
            "game": self._game,
            "choice": self._choice,
            "right choice": lambda words: self._choice(words, is_right=True),
        }

    @property
    def _experiment(self) -> Experiment:
        return self.step.run.experiment

    @property
    def settings(self) -> Settings:
        return self.step.run.base_settings

    def put(self, **changes: Any) -> None:
        self.step = replace(self.step, **changes)

    def _put_view(self, **changes: object) -> None:
        self.put(view=self.step.view.but(**changes))

    def begin(self, number: int, title: str) -> None:
        """The run and the view carry over. All else belongs to one step."""
        old, self.design, self._shows_design = self.step, None, True
        self.step = Step(number, title, old.run, "", old.beside, old.time, old.events)
        self.put(view=old.view.but(tab="watch", main="", page=""), lines=old.lines)
        if old.plays_to is not None:
            self._run_to_time(old.plays_to)

    def follow(self, name: str, words: str, line: int) -> None:
        name = one_of(name, [*self.known, "reveal"], "a direction")
        if not words:
            raise InputError(f"{name} needs a colon and something after it")
        self.known[name](words)
        self.put(lines={**self.step.lines, name: line})

    def _restart(self, run: Study) -> None:
        self.put(run=run, time=0, events=(), plays_to=None, sets_run=True, beside=None)
        self._put_view(side_by_side=False)

    def load(self, words: str) -> None:
        self._restart(self._sources[one_of(words, self._sources, "a preset or an experiment")])
        self.put(view=View(main=self.step.view.main))

    def _set(self, words: str) -> None:
        run = replace(self.step.run, log=())
        self._restart(run.changed(assignments(words, self._experiment.settings)))

    def _seed(self, words: str) -> None:
        self._restart(replace(self.step.run, log=()).changed(seed=words))

    def _compare(self, words: str) -> None:
        values = assignments(words, self._experiment.settings)
        self.put(beside=replace(self.step.run, log=()).changed(values), sets_run=True)
        self._put_view(side_by_side=True)

    def _change(self, words: str) -> None:
        step, declared = self.step, self._experiment.settings
        if step.events or step.time == END:
            raise InputError("a change needs a known time: put “run to” and a number before it")
        change = Change(declared.parse_each(assignments(words, declared)))
        earlier = (each for each in step.run.log if each.time <= step.time)
        run = replace(step.run, log=(*earlier, Intervention(step.time, change)))
        self.put(run=run.changed(), sets_run=True)

    def _run_to_time(self, time: int) -> None:
        self.put(time=time, events=(), sets_run=True)

    def _run_to(self, words: str) -> None:
        self._run_to_time(parse_time(words, self.settings))

    def _run_until(self, words: str) -> None:
        event = id_of(words, self._experiment.events, "an event")
        if not self.step.view.agent:
            raise InputError("select an agent first")
        if len(self.step.events) >= MOST_EVENTS:
            raise InputError(f"at most {MOST_EVENTS} can follow one “run to”")
        self.put(events=(*self.step.events, Until(event, self.step.view.agent)), sets_run=True)

    def _play_to(self, words: str) -> None:
        self.put(plays_to=parse_time(words, self.settings), sets_run=True)

    def _speed(self, words: str) -> None:
        speeds = speed_names(self._experiment.paces(self.settings))
        self._put_view(speed=id_of(words, speeds, "a speed"))

    def select(self, words: str) -> None:
        if plain(words) == "none":
            self._put_view(agent="", pinned="", choices=())
        else:
            self._put_view(agent=words)

    def _pin(self, words: str) -> None:
        self._put_view(pinned="" if plain(words) == "none" else words)

    def _choose(self, words: str) -> None:
        if not self.step.view.agent:
            raise InputError("select an agent first")
        others = (each for each in self.step.view.choices if each != words)
        self._put_view(choices=(*others, words))

    def _show(self, words: str) -> None:
        tab = one_of(words, [tab for tab in TABS if tab != "figure"], "a tab")
        if tab == "people" and not self._experiment.people:
            raise InputError(f"{self._experiment.title} has no People tab")
        self._put_view(tab=tab)

    def _main(self, words: str) -> None:
        self._put_view(main=one_of(words, MAINS, "a main picture"))

    def curve(self, words: str) -> None:
        named = {"all": ALL_CURVES, "none": NO_CURVE}.get(plain(words))
        self._put_view(curve=parse_count("curve", words, 1, 9) if named is None else named)

    def _keep_settings(self, words: str) -> None:
        declared = self._experiment.settings.declared()
        names = [] if plain(words) == "none" else listed(words)
        self._put_view(settings=tuple(one_of(name, declared, "a setting") for name in names))

    def _point_at(self, words: str) -> None:
        known = [*CONTROLS, *self._experiment.settings.declared()]
        self.put(pointer=one_of(words, known, "a control or a setting"))

    def _redesign(self, **changes: Any) -> None:
        self.design = (self.design or self.step.run).changed(**changes)
        if self._shows_design:
            self.put(study=self.design)

    def _study(self, words: str) -> None:
        self.design = self._sources[one_of(words, self._sources, "a preset or an experiment")]
        self._shows_design = False

    def _fix(self, words: str) -> None:
        self._shows_design = False
        declared = (self.design or self.step.run).experiment.settings
        self._redesign(settings=assignments(words, declared))

    def _vary(self, words: str) -> None:
        declared = (self.design or self.step.run).experiment.settings
        self._redesign(vary={n: listed(x) for n, x in assignments(words, declared).items()})

    def _repeats(self, words: str) -> None:
        self._redesign(repeats=words)

    def figure(self, words: str) -> None:
        study = self.design or self.step.run
        if study.run_count > MOST_FIGURE_RUNS:
            limit = format_value(MOST_FIGURE_RUNS)
            raise InputError(f"its study has {study.run_count:,} runs; the limit is {limit}")
        name, _, by = plain(words).partition(" by ")
        if by:
            name = one_of(name, study.experiment.measures, "a result")
        factors = tuple(one_of(each, study.vary, "varied") for each in listed(by))
        if len(factors) > 3:
            raise InputError("a figure has at most three factors: x, colour and panels")
        self.put(figure=FigureRequest(study, name, factors))
        self._put_view(tab="figure")

    def _panels(self, words: str) -> None:
        self.put(panels=tuple(parse_count("panel", n, 1, MOST_PANELS) for n in listed(words)))

    def _game(self, words: str) -> None:
        name, _, rest = words.partition(";")
        game = self._games[one_of(name, self._games, "a game")]
        values = game.settings.parse_each(assignments(rest, game.settings))
        game.settings.parse(values)
        self.put(game=GameOffer(game.name, game.title, values))

    def _choice(self, words: str, is_right: bool = False) -> None:
        if len(self.step.choices) >= MOST_CHOICES:
            raise InputError(f"a prediction has at most {MOST_CHOICES} choices")
        self.put(choices=(*self.step.choices, Choice(words, is_right)))
