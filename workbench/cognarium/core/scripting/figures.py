"""matplotlib figures that a notebook shows by itself, with neither pyplot nor Qt."""

import io

import matplotlib.figure
import matplotlib.style
from matplotlib.backends.backend_agg import FigureCanvasAgg

from cognarium.core.charts import Figure
from cognarium.core.output.mpl_figure import STYLE, STYLING, lay_out
from cognarium.core.output.mpl_panel import MM
from cognarium.core.readouts.readout import Readout

WIDTH_MM, PICTURE_INCHES, SCREEN_DPI = 170, (5.5, 4), 120


class NotebookFigure(matplotlib.figure.Figure):
    """Jupyter would otherwise print a figure's size, unless pyplot had been imported."""

    def _repr_png_(self) -> bytes:
        content = io.BytesIO()
        self.savefig(content, format="png", dpi=SCREEN_DPI, facecolor="white", bbox_inches="tight")
        return content.getvalue()


def figure_of(figure: Figure) -> matplotlib.figure.Figure:
    with STYLING, matplotlib.style.context(["default", STYLE]):
        page = lay_out(figure, WIDTH_MM * MM, None, NotebookFigure)
        page.draw_without_rendering()  # ticks are made on drawing, and take the style of that time
    return page


def picture_of(readout: Readout, title: str) -> NotebookFigure | None:
    with STYLING, matplotlib.style.context(["default", STYLE]):
        page = NotebookFigure(PICTURE_INCHES, layout="constrained")
        FigureCanvasAgg(page)
        axes = page.add_subplot()
        axes.set_title(title, loc="left")
        if not readout.draw(axes):
            return None
        page.draw_without_rendering()
    return page
