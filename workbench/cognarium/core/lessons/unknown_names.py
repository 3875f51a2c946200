"""The agents, inspector pages and figures that a step names, and its run lacks.

They are looked for once a step is whole, since a later direction may change the run. A lesson with
no other mistakes still opens, and its other steps work.
"""

from collections.abc import Iterator, Mapping

from cognarium.core.base.names import find_id, key_of
from cognarium.core.base.values import quoted
from cognarium.core.definitions import Mistake
from cognarium.core.lessons.lesson import Step
from cognarium.core.lessons.typed import find_shortened, offer_for
from cognarium.core.studies.study import Study


def mistake(step: Step, direction: str, words: str, kind: str, known: Mapping[str, str]) -> Mistake:
    line = step.lines.get(f"{direction}: {words}") or step.lines.get(direction, 0)
    return Mistake(line, f"{quoted(words)} is not {kind}. {offer_for(words, known)}")


def unknown_in_run(step: Step, runs: list[Study]) -> Iterator[Mistake]:
    agents: dict[str, str] = {}
    choices: dict[str, str] = {}
    for run in runs:
        assert run.experiment.lesson_names
        names = run.experiment.lesson_names(run.conditions[0][1])
        agents, choices = {**agents, **names.agents}, {**choices, **names.choices}
    view = step.view
    selected = [("select", agent) for agent in (view.agent, *(it.agent for it in step.events))]
    for direction, words in (*selected, ("pin", view.pinned)):
        if words and not find_shortened(words.partition("(")[0].rpartition(":")[2], agents):
            yield mistake(step, direction, words, "an agent of this run", agents)
    for words in view.choices:
        if not find_shortened(words, choices):
            yield mistake(step, "choose", words, "in the inspector", choices)


def unknown_names(step: Step) -> Iterator[Mistake]:
    if step.run.experiment.lesson_names and (step.view.agent or step.events):
        yield from unknown_in_run(step, [step.run, *filter(None, [step.beside])])
    if (figure := step.figure) and (names_for := figure.study.experiment.lesson_names):
        known = {name: it.label for name, it in figure.study.experiment.measures.items()}
        known |= {name: name for name in names_for(figure.study.conditions[0][1]).figures}
        # Some figures are named after a result and whichever settings were varied.
        is_of_a_result = key_of(figure.name).startswith(tuple(f"{name}_" for name in known))
        if not (find_id(figure.name, known) or is_of_a_result):
            yield mistake(step, "figure", figure.name, "a figure or a result", known)
