"""The world at one moment, drawn by matplotlib for a notebook."""

from typing import TYPE_CHECKING, Any

import numpy as np

from cognarium.core.charts import ON_LIGHT
from cognarium_kernels.tileworld.codes import AGENT, EMPTY, HOLE, TILE, WALL
from cognarium_kernels.tileworld.state import World

if TYPE_CHECKING:
    from matplotlib.axes import Axes

SQUARE_WORDS = {EMPTY: "empty", TILE: "tile", HOLE: "hole", AGENT: "agent", WALL: "wall"}
# A marker, a colour, and a width as a share of a square's.
LOOKS = {
    WALL: ("s", "#8a8f98", 1.0),
    TILE: ("s", ON_LIGHT[4], 0.7),
    HOLE: ("o", "#22252a", 0.7),
    AGENT: ("D", ON_LIGHT[0], 0.66),
}
GRID_POINTS, KEY_POINTS = 238, 7
LARGEST_NUMBERED_GRID = 40


def draw_world(axes: "Axes", world: World) -> None:
    side = len(world.squares)
    square = GRID_POINTS / side
    for kind, (marker, colour, width) in LOOKS.items():
        north, east = np.nonzero(world.squares == kind)
        if len(east) or kind != WALL:
            look: dict[str, Any] = {"marker": marker, "color": colour, "linewidths": 0, "zorder": 2}
            axes.scatter(east, north, (width * square) ** 2, **look)
            axes.scatter([], [], KEY_POINTS**2, label=SQUARE_WORDS[kind], **look)
    for number, agent in enumerate(world.agents if side <= LARGEST_NUMBERED_GRID else (), 1):
        look = {"color": "white", "size": min(0.6 * square, 11), "weight": "bold"}
        axes.text(
            agent["east"], agent["north"], str(number), look, ha="center", va="center_baseline"
        )
    for axis in (axes.xaxis, axes.yaxis):
        axis.set_ticks(range(0, side, -(-side // 10)))
        axis.set_ticks(np.arange(side + 1) - 0.5, minor=True)
    axes.grid(which="minor", color="#e3e5e8", linewidth=0.5)
    axes.tick_params(which="both", length=0)
    span = (-0.5, side - 0.5)
    axes.set(
        xlim=span, ylim=span, aspect="equal", xlabel="East (squares)", ylabel="North (squares)"
    )
    axes.spines[:].set_visible(True)
    axes.legend(loc="upper left", bbox_to_anchor=(1.03, 1), labelspacing=0.8)
