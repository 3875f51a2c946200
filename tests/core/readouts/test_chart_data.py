"""A chart's numbers as a table."""

import math
from importlib import resources

import numpy as np
import pandas as pd

from cognarium.core.charts import Chart, Marks, Note, Reference, Series
from cognarium.core.lessons.prepared import decode_figure
from cognarium.core.output.export import save_columns
from cognarium.core.playback.run_pair import with_ghosts
from cognarium.core.readouts.chart_data import chart_columns
from tests.experiments.runs import build


def rows_of(*charts):
    columns = chart_columns(charts)
    return [list(columns), *map(list, zip(*columns.values(), strict=True))]


def test_every_point_line_and_mark_has_a_row():
    line = Series("Mean", np.array([1, math.nan, 2]), np.array([0.5, 0, 1 / 3]), error=np.ones(3))
    drawn = ((line,), (Reference("Chance", 0.25),), Marks("Change", (1.5,)))
    chart = Chart("Score", "Time (s)", "Score (points)", *drawn, interventions=(Note(2, "Off"),))
    assert rows_of(chart) == [
        ["Series", "Time (s)", "Score (points)", "Error bar (±)"],
        ["Mean", 1, 0.5, 1],
        ["Mean", 2, 1 / 3, 1],
        ["Chance (reference line)", None, 0.25, None],
        ["Change (mark)", 1.5, None, None],
        ["Intervention: Off", 2, None, None],
    ]


def test_levels_have_their_names_and_panels_their_titles():
    points = (Series("A", np.array([-0.06, 0.94]), np.array([3.0, 4.0])),)
    upright = Chart("First", "Series", "Score", points, categories=("low", "high"))
    sideways = Chart("", "Score", "", (Series("B", np.ones(1), np.array([0.9])),))
    sideways = Chart(**vars(sideways) | {"y_categories": ("one", "two")})
    assert rows_of(upright, sideways) == [
        ["Chart", "Series", "Series (across)", "Score", "Level"],
        ["First", "A", "low", 3, None],
        ["First", "A", "high", 4, None],
        ["Chart 2", "B", None, 1, "two"],
    ]


def test_a_thinned_curve_is_saved_whole_also_beside_another_run():
    crowd, short = (build("tileworld", agents=12, duration_s=40_000) for _ in range(2))
    crowd.advance(crowd.end)
    short.advance(601)
    table = pd.DataFrame(chart_columns(with_ghosts(short.charts(), crowd.charts(), "Other")[:1]))
    _, samples = crowd.samples()
    twelfth = table[table["Series"] == "Other, Agent 12"]
    assert list(twelfth["Score (points)"]) == list(samples["holes_filled"][:, 11])
    assert table.loc[table["Series"] == "Agent 12", "Time (h)"].max() == 1 / 60


def test_a_logarithmic_axis_gives_the_numbers_themselves():
    files = (resources.files("cognarium_resources") / "lessons" / "prepared").iterdir()
    texts = [file.read_text("utf-8") for file in files if file.name.endswith(".json")]
    figures = [decode_figure(text) for text in texts if '"f-values"' in text]
    assert figures
    for figure in figures:
        table = pd.DataFrame(chart_columns(figure.charts)).query("Series == 'Published' and F > 1")
        assert all(f"({row.F:,.1f})" in row.Level for row in table.itertuples())


def test_users_text_stays_text_and_signs_survive_excel(tmp_path):
    columns = {"=name": ["=1+1", "@x", "plain"], "Error bar (±)": [-1.5, None, 2]}
    save_columns("data", columns, tmp_path / "a.csv")
    expected = "\ufeff'=name,Error bar (±)\n'=1+1,-1.5\n'@x,\nplain,2.0\n"
    assert (tmp_path / "a.csv").read_text("utf-8") == expected
    save_columns("data", columns, tmp_path / "a.xlsx")
    assert list(pd.read_excel(tmp_path / "a.xlsx")["=name"]) == columns["=name"]
