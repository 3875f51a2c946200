"""What a chart draws: its words fit, stay off the data, and say what they mark."""

from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtGui import QFont

from cognarium.core.charts import INK, Chart, Figure, Note, Reference, Series
from cognarium.gui.shell.presenting.capture import picture_of
from cognarium.gui.widgets.charts.chart_view import ChartView
from cognarium.gui.widgets.charts.figure_view import FigureView
from cognarium.gui.widgets.charts.series_items import thinned
from cognarium.gui.widgets.parts import boxed, column
from cognarium.gui.widgets.theme import apply_theme
from tests.gui.readability import faults, texts_of

X = np.arange(6.0)
CURVES = tuple(Series(f"Learner {n}, mean (n = 30)", X, X / 10 + n / 100, n) for n in range(3))
LINES = Chart(
    "Win rate",
    "Block of 30 rounds",
    "Share of the rounds that the agent won",
    CURVES,
    (Reference("Chance", 0.5), Reference("Matching", 0.51)),
)
NAMES = ("Low", "Moderate", "Rather high", "High", "Overwhelming", "Beyond all measure")
CHARTS = {
    "labels at one height": LINES,
    "long names along x": replace(LINES, categories=NAMES),
    "long names down y": Chart("", "F", "", (Series("", X, X, 0, "points"),), y_categories=NAMES),
    "large numbers": Chart("", "x", "y", (Series("", X * 2e7, X * 1e6),)),
    "300 marks": replace(
        LINES, interventions=tuple(Note(x**3 * 5, "", f"Beta: {x}") for x in np.arange(300) / 300)
    ),
}


def shown(qtbot, view, size, projected=True):
    apply_theme("light")
    qtbot.addWidget(window := boxed(column(view)))
    if projected:
        font = QFont()
        font.setPointSizeF(20 * 72 / window.logicalDpiY())
        window.setFont(font)
    window.setFixedSize(*size)
    window.show()
    qtbot.wait(1)
    return window


def words_in(view):
    return {text.words: text.ink for text in texts_of(view.plot.viewport())}


@pytest.mark.parametrize("size", [(780, 665), (930, 260), (390, 500)])
@pytest.mark.parametrize("name", CHARTS)
def test_a_projected_chart_has_no_small_clipped_or_overlapping_text(qtbot, name, size):
    (view := ChartView()).show_chart(CHARTS[name])
    assert faults(shown(qtbot, view, size)) == []


@pytest.mark.parametrize("projected", [False, True])
def test_a_reference_is_named_beside_the_plot_or_else_in_the_legend(qtbot, projected):
    (view := ChartView()).show_chart(LINES)
    window = shown(qtbot, view, (700, 500), projected)
    assert words_in(view)["Chance"].left() > view.plot.axes.box.right()
    window.setFixedWidth(200)
    assert "Chance" not in words_in(view)
    assert [entry.label for entry in view.legend.entries][-2:] == ["Chance", "Matching"]


@pytest.mark.parametrize("earlier_top", [1e-4, 1e10])
def test_a_reused_chart_draws_its_own_axes(qtbot, earlier_top):
    def chart(top):
        return Chart("", "", "", (Series("", np.array([0, top]), np.array([0, top / 2])),))

    (view := ChartView()).show_chart(chart(earlier_top))
    (fresh := ChartView()).show_chart(chart(1))
    windows = [shown(qtbot, each, (300, 200), projected=False) for each in (view, fresh)]
    view.show_chart(chart(1))
    assert set(words_in(view)) == {"0.0", "0.1", "0.2", "0.3", "0.4", "0.5", "0.6", "0.8", "1.0"}
    assert windows[0].grab().toImage() == windows[1].grab().toImage()


def test_a_mark_says_what_changed(qtbot):
    note = Note(2, "At 0:02: Complexity set to Low", "Complexity: Low")
    (view := ChartView()).show_chart(replace(LINES, interventions=(note,)))
    window = shown(qtbot, view, (780, 665))
    ink = words_in(view)["Complexity: Low"]
    assert ink.center().x() == pytest.approx(view.plot.axes.x_at(2), abs=3)
    assert ink.bottom() < view.plot.axes.box.top() < window.height()


@pytest.mark.parametrize(("projected", "width"), [(False, 1), (True, 4)])
def test_a_curve_keeps_its_thickness_at_twice_the_density(qtbot, projected, width):
    (view := ChartView()).show_chart(Chart("", "", "", (Series("", X, 0 * X, INK),)))
    window = shown(qtbot, view, (400, 300), projected)
    y = view.plot.y() + round(view.plot.axes.y_at(0))
    for scale in (1, 2):
        picture = picture_of(window, scale)
        down = range(scale * (y - 8), scale * (y + 8))
        ink = sum(1 - picture.pixelColor(scale * 250, at).lightnessF() for at in down)
        assert ink / scale == pytest.approx(0.86 * width, rel=0.2)  # the ink is not quite black


def test_thinning_keeps_the_gaps_of_a_line_and_the_points_beside_them():
    x = np.arange(1000.0)
    kept, y = thinned(x, np.where(x == 501, np.nan, x))
    assert len(kept) < 300
    assert {0, 500, 502, 999} < set(kept)
    assert kept[np.isnan(y)].tolist() == [501]


def test_export_buttons_hide_on_a_projector(qtbot):
    view = FigureView(save=print)
    view.show_figure(Figure("name", "Title", "Caption.", (LINES,)))
    assert not any(each.isHidden() for each in (view.save, view.save_data))
    window = shown(qtbot, view, (780, 665))
    assert not any(each.isVisibleTo(window) for each in (view.save, view.save_data))
