"""A `Figure` laid out at a size in millimetres: title, legend, panels and caption."""

import io
import itertools
import math
import threading
from collections.abc import Sequence
from typing import Any

import matplotlib.figure
import matplotlib.style
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.font_manager import FontProperties
from matplotlib.legend import Legend
from matplotlib.textpath import text_to_path
from matplotlib.transforms import Bbox

from cognarium.core.charts import Chart, Figure
from cognarium.core.drawing import GREY, INK, draw_chart, legend_entries
from cognarium.core.errors import InputError

# Lengths are in points, and the page is laid out at one dot to the point.
INCH, MM = 72, 72 / 25.4
MARGIN, GAP = 5, 5
TEXT, HEADING, SMALL = 7.5, 9.5, 7
NARROWEST_PANEL, SMALLEST_PLOT, NAMED_ROW = 42 * MM, 8 * MM, 11
PNG_DPI = 300
STYLE = {
    "font.size": TEXT,
    "text.parse_math": False,
    "text.hinting": "no_hinting",
    "text.color": INK,
    "axes.labelcolor": INK,
    "axes.edgecolor": GREY,
    "axes.linewidth": 0.6,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "axes.formatter.useoffset": False,
    "axes.formatter.limits": (-5, 9),
    "lines.linewidth": 1.1,
    **{f"{axis}tick.color": GREY for axis in "xy"},
    **{f"{axis}tick.labelcolor": INK for axis in "xy"},
    **{f"{axis}tick.labelsize": SMALL for axis in "xy"},
    **{f"{axis}tick.major.size": 2.5 for axis in "xy"},
    "legend.frameon": False,
    "legend.fontsize": SMALL,
    "legend.borderpad": 0,
    "legend.borderaxespad": 0,
    "legend.columnspacing": 1.2,
    "legend.handletextpad": 0.4,
    "legend.labelspacing": 0.3,
    # Text that can be edited, in fonts that journals accept.
    "svg.fonttype": "none",
    "pdf.fonttype": 42,
    "svg.hashsalt": "cognarium",
}
# Some of the style can be given only through matplotlib's shared settings, which are put back.
STYLING = threading.Lock()


def render(figure: Figure, kind: str, width_mm: float, height_mm: float | None) -> bytes:
    """The bytes of a `pdf`, `svg` or `png` file."""
    content = io.BytesIO()
    with STYLING, matplotlib.style.context(["default", STYLE]):
        page = lay_out(figure, width_mm * MM, height_mm and height_mm * MM)
        if kind == "png":  # which would otherwise round down to whole pixels
            page.set_size_inches(((page.get_size_inches() * PNG_DPI).round() + 1e-6) / PNG_DPI)
        page.savefig(content, format=kind, dpi=PNG_DPI, facecolor="white")
    return content.getvalue()


def width_of(text: str, size: float, weight: str = "normal") -> float:
    font = FontProperties(size=size, weight=weight)
    return float(text_to_path.get_text_width_height_descent(text, font, ismath=False)[0])


def wrapped(text: str, width: float, size: float, weight: str = "normal") -> str:
    lines: list[str] = []
    for word in text.split():
        if lines and width_of(f"{lines[-1]} {word}", size, weight) <= width:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return "\n".join(lines)


def box_of(artist: Artist) -> Bbox:
    return artist.get_window_extent()


def add_legend(parent: Any, entries: Sequence[tuple[Artist, str]], width: float) -> Legend:
    """In as few rows as fit, reading across."""
    for rows in range(1, len(entries) + 1):
        columns = math.ceil(len(entries) / rows)
        ordered = [entry for first in range(columns) for entry in entries[first::columns]]
        samples = [sample for sample, _ in ordered]
        # The labels are set afterwards, as matplotlib may drop one that starts with "_".
        legend = Legend(parent, samples, [""] * len(samples), ncols=columns, loc="lower left")
        for text, (_, label) in zip(legend.get_texts(), ordered, strict=True):
            text.set_text(wrapped(label, width - 3 * SMALL, SMALL))
        if box_of(legend).width <= width:
            break
    parent.add_artist(legend)
    legend.set_clip_on(False)
    return legend


def shared_entries(charts: Sequence[Chart]) -> list[tuple[Artist, str]]:
    """One legend serves if some panel has all that the others have."""
    each = [legend_entries(chart) for chart in charts]
    fullest = max(each, key=len, default={})
    serves = all(entries.keys() <= fullest.keys() for entries in each)
    return list(fullest.values()) if serves and all(each) else []


class Panel:
    """A chart's axes, with its title and perhaps its own legend above them."""

    def __init__(self, axes: Axes, chart: Chart, width: float, has_legend: bool) -> None:
        self.axes, self.chart = axes, chart
        draw_chart(axes, chart)
        page: Any = axes.figure
        self.title = page.text(0, 0, chart.title, weight="bold", va="top")
        entries = list(legend_entries(chart).values()) if has_legend else []
        self.legend = add_legend(page, entries, width) if entries else None

    def fit_words(self, width: float, height: float) -> None:
        """Wrap, then slant, whatever is too long for a plot of this size."""
        axes, chart = self.axes, self.chart
        self.title.set_text(wrapped(chart.title, width + GAP, TEXT, "bold"))
        axes.set_xlabel(wrapped(chart.x_label, width + GAP, TEXT))
        axes.set_ylabel(wrapped(chart.y_label, height + 3 * GAP, TEXT))
        if chart.categories:
            room = width / abs(axes.get_xlim()[1] - axes.get_xlim()[0]) - 2
            fits = all(width_of(w, SMALL) <= room for n in chart.categories for w in n.split())
            names = [wrapped(name, room, SMALL) if fits else name for name in chart.categories]
            slant = {"rotation": 0, "ha": "center"} if fits else {"rotation": 45, "ha": "right"}
            axes.set_xticklabels(names, **slant)

    def surround(self) -> tuple[float, float, float, float]:
        """The room taken to the left of the plot, to its right, above it and below it."""
        plot, whole = box_of(self.axes), self.axes.get_tightbbox(bbox_extra_artists=[])
        assert whole is not None
        above = sum(box_of(part).height + 3 for part in self.heading()) + 2
        return plot.x0 - whole.x0, whole.x1 - plot.x1, above, plot.y0 - whole.y0

    def heading(self) -> list[Any]:
        return [part for part in (self.chart.title and self.title, self.legend) if part]


def place(part: Any, left: float, top: float) -> float:
    """Put text or a legend with its top left corner here, and return its bottom."""
    to_page = part.figure.transFigure.inverted().transform
    bottom: float = top - box_of(part).height
    if isinstance(part, Legend):
        part.set_bbox_to_anchor(tuple(to_page((left, bottom))))
    else:
        part.set_position(to_page((left, top)))
    return bottom


def lay_out(figure: Figure, width: float, height: float | None) -> matplotlib.figure.Figure:
    page = matplotlib.figure.Figure((width / INCH, (height or width) / INCH), dpi=INCH)
    FigureCanvasAgg(page)
    inner = width - 2 * MARGIN
    title = wrapped(figure.title, inner, HEADING, "bold")
    heading: list[Any] = [page.text(0, 0, title, size=HEADING, weight="bold", va="top")]
    if entries := shared_entries(figure.charts):
        heading.append(add_legend(page, entries, inner))
    caption = page.text(0, 0, wrapped(figure.caption, inner, SMALL), size=SMALL, va="top")
    words = sum(box_of(part).height + GAP for part in (*heading, caption)) + 2 * MARGIN

    columns = max(1, min(figure.columns, len(figure.charts), int(inner // NARROWEST_PANEL)))
    panels = [
        Panel(page.add_axes((0, 0, 1, 1)), chart, inner / columns - GAP, has_legend=not entries)
        for chart in figure.charts
    ]
    rows = [panels[first : first + columns] for first in range(0, len(panels), columns)]
    for row in rows:
        for before, panel in itertools.pairwise(row):
            drop_repeated_words(panel, before)
    natural = [natural_height(row, inner / columns) for row in rows]
    plot_width, plot_heights = 0.8 * inner / columns, natural
    # Tick labels and wrapping depend on a plot's size, and its size on them: three passes settle.
    for _ in range(3):
        for row, plot_height in zip(rows, plot_heights, strict=True):
            for panel in row:
                panel.axes.set_position(share_of(page, 0, 0, plot_width, plot_height))
                panel.fit_words(plot_width, plot_height)
        taken = [panel.surround() for panel in panels]
        lefts = [max((t[0] for t in taken[at::columns]), default=0) for at in range(columns)]
        right = max([GAP, *(t[1] for t in taken)])
        by_row = [taken[first : first + columns] for first in range(0, len(taken), columns)]
        aboves, belows = ([max(t[side] for t in row) for row in by_row] for side in (2, 3))
        plot_width = (inner - sum(lefts) + GAP) / columns - right - GAP
        fixed = words + sum(aboves) + sum(belows) + GAP * len(rows)
        scale = (height - fixed) / sum(natural) if height and rows else 1
        plot_heights = [scale * each for each in natural]
        if min([plot_width, *plot_heights]) < SMALLEST_PLOT:
            side = "wider" if plot_width < SMALLEST_PLOT else "taller"
            raise InputError(f"the figure '{figure.title}' does not fit. Make it {side}.")

    height = height or fixed + sum(plot_heights)
    page.set_size_inches(width / INCH, height / INCH)
    top = height - MARGIN
    for part in heading:
        top = place(part, MARGIN, top) - GAP
    for row, above, plot_height, below in zip(rows, aboves, plot_heights, belows, strict=True):
        left: float = MARGIN
        for panel, inset in zip(row, lefts, strict=False):
            left, under = left + inset, top
            for part in panel.heading():
                start = min(left, left + plot_width + right - box_of(part).width)
                under = place(part, max(start, MARGIN), under) - 3
            bottom = top - above - plot_height
            panel.axes.set_position(share_of(page, left, bottom, plot_width, plot_height))
            left += plot_width + right + GAP
        top -= above + plot_height + below + GAP
    place(caption, MARGIN, top - GAP)
    return page


def share_of(page: matplotlib.figure.Figure, *bounds: float) -> Bbox:
    return Bbox.from_bounds(*bounds).transformed(page.transFigure.inverted())


def natural_height(row: Sequence[Panel], width: float) -> float:
    def wanted(chart: Chart) -> float:
        if not chart.y_categories:
            return min(max(0.62 * width, 36 * MM), 65 * MM)
        per_name = min(NAMED_ROW + 2 * (len(chart.series) - 1), 2.5 * NAMED_ROW)
        return max(per_name * len(chart.y_categories), 1.5 * SMALLEST_PLOT)

    return max(wanted(panel.chart) for panel in row)


def drop_repeated_words(panel: Panel, before: Panel) -> None:
    """What the y axis on the left already says is not said again."""
    if panel.chart.y_categories and panel.chart.y_categories == before.chart.y_categories:
        panel.axes.tick_params(labelleft=False)
    panel.axes.yaxis.label.set_visible(panel.chart.y_label != before.chart.y_label)
