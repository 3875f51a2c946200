"""Finding an agent, or something in its inspector, from an id or a name."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import NamedTuple

from PySide6.QtWidgets import QAbstractButton, QComboBox, QTabBar

from cognarium.core.base.errors import InputError
from cognarium.core.base.names import plain
from cognarium.core.base.values import quoted
from cognarium.core.lessons.typed import find_shortened
from cognarium.core.playback.run_pair import Frame
from cognarium.gui.widgets.inspector import Inspector

Place = tuple[int, int]  # a side and an agent
SECOND = "second"  # before a colon, the id of the run that is beside the one on show
MOST_OFFERED = 12


class NotOnScreenError(InputError):
    """A lesson's direction, or a set-up, names something that the window lacks."""

    def __init__(self, direction: str, words: str, offered: Iterable[str]) -> None:
        some = ", ".join(list(offered)[:MOST_OFFERED])
        super().__init__(f"there is no {quoted(words)} to {direction}. There are: {some}")
        self.direction = direction


class InspectorChoice(NamedTuple):
    """A page, an entry of a list or a switch."""

    id: str
    name: str
    choose: Callable[[], object]
    is_current: bool = False
    is_on: bool = False  # if it is a switch


def choices_in(inspector: Inspector) -> Iterator[InspectorChoice]:
    """One that was given no id goes by its name."""
    for bar in inspector.findChildren(QTabBar):
        for n in range(bar.count()):
            name, choose = bar.tabText(n), partial(bar.setCurrentIndex, n)
            yield InspectorChoice(bar.tabData(n) or name, name, choose, n == bar.currentIndex())
    for box in inspector.findChildren(QComboBox):
        for n in range(box.count()):
            name, choose = box.itemText(n), partial(box.setCurrentIndex, n)
            yield InspectorChoice(
                str(box.itemData(n) or name), name, choose, n == box.currentIndex()
            )
    for switch in inspector.findChildren(QAbstractButton):
        if switch.isCheckable() and (name := switch.text()):
            yield InspectorChoice(
                switch.objectName() or name, name, switch.click, is_on=switch.isChecked()
            )


def choose_in(inspector: Inspector, words: str) -> bool:
    """False if it has no such thing."""
    offered = {choice.id: choice for choice in choices_in(inspector)}
    found = find_shortened(words, {key: it.name for key, it in offered.items()})
    if found:
        offered[found].choose()
    return found is not None


def place_of(inspector: Inspector, frame: Frame, words: str, direction: str) -> Place:
    """Before a colon may stand one of two runs. A set-up may name one that is no longer there."""
    run, _, name = plain(words).partition("(")[0].rpartition(":")
    offered: list[str] = []
    for number, side in enumerate(frame.sides):
        agents = inspector.agents(side.snapshot)
        offered += agents.values()
        if len(frame.sides) == 1 or run in ("", plain(side.name), SECOND * number):
            by_id = {inspector.agent_id(agent, side.snapshot): agent for agent in agents}
            if found := find_shortened(name, {key: agents[agent] for key, agent in by_id.items()}):
                return number, by_id[found]
    raise NotOnScreenError(direction, words, dict.fromkeys(offered))


def id_at(inspector: Inspector, frame: Frame, place: Place) -> str:
    side, agent = place
    return f"{SECOND}: " * side + inspector.agent_id(agent, frame.sides[side].snapshot)
