"""The bot's true rule beside what the agent has learned, and whether the agent could learn it."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QResizeEvent
from PySide6.QtWidgets import QWidget

from cognarium.experiments.rps.inspect.inspection import RpsInspection
from cognarium.experiments.rps.inspect.reasons import worded
from cognarium.experiments.rps.inspect.verdict import verdict
from cognarium.gui.rps.inspector.grids import (
    ANSWER_SIDE,
    GAP,
    MOST_CELL,
    RULE_SIDE,
    TITLE,
    Axes,
    Grids,
)
from cognarium.gui.rps.legible import LegibleDrawing
from cognarium.gui.rps.sheet import BODY, LEAST_SCALE, MARGIN, WIDTH
from cognarium.gui.widgets.parts import column, label, note
from cognarium_kernels.rps.state import MISSING

MARKS = {True: "✓ ", False: "✗ ", None: ""}


def moves_that_matter(seen: RpsInspection) -> frozenset[int]:
    return seen.comparison.capacity.bot_needs | seen.comparison.capacity.agent_sees


def sides_shown(seen: RpsInspection) -> tuple[int, ...]:
    """Python code has nothing to put in a grid, and nor has a recorded opponent."""
    players = {RULE_SIDE: seen.opponent, ANSWER_SIDE: seen.player}
    return tuple(
        side for side, player in players.items() if not (player.is_python or player.is_recorded)
    )


def tally_words(seen: RpsInspection) -> str:
    sides, comparison = sides_shown(seen), seen.comparison
    situations = [situation for _, situation in Axes.showing(moves_that_matter(seen)).situations()]
    shown = {RULE_SIDE: comparison.rounds["favoured"], ANSWER_SIDE: comparison.answers}
    undecided = any(shown[side][it] == MISSING for side in sides for it in situations)
    key = " A “?” means that no move is preferred." * undecided
    if seen.opponent.grid:
        situations = [it for it in situations if comparison.rounds[it].favoured != MISSING]
    if len(sides) < 2 or not situations:
        return f"A frame marks this round's situation.{key}" if sides else ""
    wins = sum(comparison.wins[situation] for situation in situations)
    tally = f"the {{it}} wins (✓) in {wins} of {len(situations)} situations."
    return worded(seen, f"{tally} A frame marks this round.{key}")


class RuleGrids(LegibleDrawing):
    """The picture on the page of the bot's rule."""

    body, least_width = BODY, WIDTH
    scene: RpsInspection

    def show_scene(self, scene: RpsInspection) -> None:
        self.axes = Axes.showing(moves_that_matter(scene))
        super().show_scene(scene)
        self._fit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self.scene:
            self._fit()

    def _fit(self) -> None:
        sides = sides_shown(self.scene)
        # Nine columns fill a page, so then one side goes below the other, unless two pages fit.
        pages = 1 if self.axes.across is None else len(sides)
        is_one_row = pages == 1 or self.width() >= pages * WIDTH * max(self.least_scale, 1)
        self._stack = [sides] if is_one_row else [(side,) for side in sides]
        least = self.axes.least_height * len(self._stack)
        self.page = WIDTH * (pages if is_one_row else 1), least
        self.setMinimumHeight(round((self.least_scale or LEAST_SCALE) * least))
        # The words below belong close to the grids.
        tallest = TITLE + self.axes.headings + (3 * MOST_CELL + GAP) * self.axes.block_count
        self.setMaximumHeight(round(max(tallest, least) * max(self.width() / WIDTH, 1)))

    def draw(self, painter: QPainter, width: float, height: float) -> None:
        each = height / len(self._stack)
        for place, sides in enumerate(self._stack):
            grids = Grids(self, painter, self.scene, self.axes, sides)
            grids.draw(QRectF(0, place * each, width, each))


class RulePage(QWidget):
    """The inspector's page that says whether the agent can represent the bot."""

    def __init__(self) -> None:
        super().__init__()
        self.verdict, self._why, self.tally = label(bold=True, wrap=True), label(wrap=True), note()
        self.grids = RuleGrids()
        self.grids.setAccessibleName("The bot's move and the agent's answer in each situation")
        layout = column(self.verdict, self._why, self.grids, self.tally, 1, margin=MARGIN)
        layout.setStretchFactor(self.grids, 1000)
        layout.setSpacing(3)
        self.setLayout(layout)

    def show_scene(self, seen: RpsInspection) -> None:
        answer, why = verdict(seen)
        self.verdict.setText(MARKS[seen.comparison.capacity.can_represent] + answer)
        self._why.setText(why)
        self.tally.setText(tally_words(seen))
        self.grids.setVisible(bool(sides_shown(seen)))
        if sides_shown(seen):
            self.grids.show_scene(seen)
