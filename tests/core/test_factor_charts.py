import numpy as np
import pytest

from cognarium.core.analysis.comparison import differences_table, overlay
from cognarium.core.analysis.factor_charts import FigureLayout, plot, titled
from cognarium.core.analysis.study_data import NotEnoughDataError
from tests.core.study_data import made_up

SCORES = [1, 3, 3, 5, 5, 7, 11, 13]
VARY = {"agents": [4, 2], "stall": [True, False]}


def test_numbers_run_upward_along_x_and_each_colour_is_a_level():
    figure = plot(made_up(SCORES, VARY), FigureLayout("score", "agents", "stall"))
    (chart,) = figure.charts
    assert chart.categories == ("2", "4")
    assert {s.label: list(s.y) for s in chart.series} == {
        "Stall: on": [6, 2],
        "Stall: off": [12, 4],
    }
    assert figure.caption == "Each point is a mean, with n = 2 runs. Bars are standard errors."
    assert figure.title == "The effect of agents and stall on score"


def test_an_axis_gives_a_unit_unless_its_label_has_that_word():
    assert titled("Problem solving", "s") == "Problem solving (s)"
    assert titled("Hidden layers", "layers") == "Hidden layers"


def test_panels_share_a_scale_that_holds_every_bar():
    on, off = plot(made_up(SCORES, VARY), FigureLayout("score", "agents", facet="stall")).charts
    assert on.y_range == off.y_range
    assert on.y_range[0] < 1
    assert on.y_range[1] > 13


def test_the_caption_owns_up_to_pooling_and_to_unequal_n():
    caption = plot(
        made_up([*SCORES[:-1], None], VARY), FigureLayout("score", "agents", bars="ci")
    ).caption
    assert "n = 3 to 4 runs" in caption
    assert "95% confidence" in caption
    assert "pooled over stall" in caption


def test_many_numbers_get_a_true_scale_and_are_too_many_for_colour():
    levels = [count**2 for count in range(1, 19)]
    data = made_up(range(18), {"agents": levels}, repeats=1)
    np.testing.assert_array_equal(
        plot(data, FigureLayout("score", "agents")).charts[0].series[0].x, levels
    )
    with pytest.raises(NotEnoughDataError, match="too many levels"):
        plot(data, FigureLayout("score", colour="agents"))


def test_an_overlay_aligns_levels_and_lists_only_what_differs():
    one = made_up([1, 3, 5, 7], {"agents": [2, 4]})
    other = made_up([10, 12, 20, 22], {"agents": [4, 8]}, settings={"stall": False})
    (chart,) = overlay([one, other], FigureLayout("score", "agents")).charts
    drawn = {s.label: dict(zip(s.x.round(), s.y, strict=True)) for s in chart.series}
    assert chart.categories == ("2", "4", "8")
    assert drawn == {
        "A (Agents: 2 or 4, Stall: on)": {0: 2, 1: 6},
        "B (Agents: 4 or 8, Stall: off)": {1: 11, 2: 21},
    }
    rows = differences_table([one, other]).to_numpy().tolist()
    assert rows[1:3] == [["Agents", "2, 4", "4, 8"], ["Stall", "on", "off"]]
    assert len(rows) == 5
