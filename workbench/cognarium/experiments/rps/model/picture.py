"""The latest rounds of a match, drawn by matplotlib for a notebook."""

from typing import TYPE_CHECKING

from cognarium.core.charts import ON_LIGHT
from cognarium.experiments.rps.inspect.contexts import MOVES
from cognarium_kernels.records import Records
from cognarium_kernels.rps.state import LOSS, OUTCOME_OF, TIE, WIN

if TYPE_CHECKING:
    from matplotlib.axes import Axes

ROUNDS_DRAWN = 20
RESULT_MARKS = {WIN: "✓", TIE: "=", LOSS: "✗"}
BOT_ROW, OWN_ROW, RESULT_ROW, CHANCES_TOP, CHANCES_HEIGHT = 0, 1, 2, 2.7, 3


def draw_match(axes: "Axes", rounds: Records, side: str) -> None:
    """Both moves and the result of each round, over the chances that the agent gave."""
    first = max(len(rounds) - ROUNDS_DRAWN, 0) + 1
    for number, this in enumerate(rounds[first - 1 :], first):
        for row, move in ((BOT_ROW, this["bot"]), (OWN_ROW, this["own"])):
            if move >= 0:
                axes.bar(number, 0.86, 0.86, row - 0.43, color=ON_LIGHT[move], alpha=0.45)
            letter = MOVES[move][0].upper() if move >= 0 else "?"
            axes.text(number, row, letter, ha="center", va="center")
        mark = RESULT_MARKS.get(OUTCOME_OF[this["own"], this["bot"]], "")
        axes.text(number, RESULT_ROW, mark, ha="center", va="center")
    shown, top = rounds[first - 1 :], CHANCES_TOP
    for move, name in enumerate(MOVES):
        heights = CHANCES_HEIGHT * shown["probabilities"][:, move]
        places = range(first, first + len(shown))
        axes.bar(places, heights, 0.86, top, color=ON_LIGHT[move], label=name)
        top = top + heights
    rows = (BOT_ROW, OWN_ROW, RESULT_ROW, CHANCES_TOP + CHANCES_HEIGHT / 2)
    axes.set_yticks(rows, ["Bot", side, "Result", "Agent's\nchances"])
    axes.set_xticks(range(first, first + ROUNDS_DRAWN, 2))
    axes.set(xlim=(first - 0.6, first + ROUNDS_DRAWN - 0.4), xlabel="Round", aspect="equal")
    axes.set_ylim(CHANCES_TOP + CHANCES_HEIGHT + 0.1, -0.6)
    axes.tick_params(length=0)
    axes.spines[:].set_visible(False)
    if len(shown):
        axes.legend(loc="lower left", bbox_to_anchor=(1, 0), frameon=False, handlelength=1)
