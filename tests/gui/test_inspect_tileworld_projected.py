"""The Tileworld canvas and inspector as the back row sees them."""

from types import SimpleNamespace

import numpy as np
import pytest
from PySide6.QtCore import QRectF
from PySide6.QtGui import QFont, QImage

from cognarium.core.model import Focus
from cognarium.core.studies.study_file import read_presets
from cognarium.experiments import EXPERIMENTS
from cognarium.experiments.tileworld.model.model import TileworldModel
from cognarium.gui.tileworld.canvas.canvas import TileworldCanvas
from cognarium.gui.tileworld.canvas.tool_use import square_of
from cognarium.gui.tileworld.inspector.inspector import TileworldInspector
from cognarium.gui.tileworld.motion import Motion
from cognarium.gui.widgets.parts import boxed, column
from cognarium.gui.widgets.theme import theme
from cognarium_kernels.tileworld.codes import System
from tests.gui.readability import faults, texts_of

PRESETS = read_presets(EXPERIMENTS)


def game(time, preset="tileworld-demo", **settings):
    study = PRESETS[preset].changed(settings)
    model = TileworldModel(study.base_settings, study.seed, {})
    model.follow(study.log)
    model.advance(time)
    return model


def show(canvas, model, *agents):
    inspections = {agent: model.inspect(Focus(agent)) for agent in agents}
    canvas.show_snapshot(SimpleNamespace(scene=model.scene(), inspections=inspections))


def words_in(widget):
    return [text.words for text in texts_of(widget)]


@pytest.fixture
def projected(qtbot):
    windows = []  # qtbot does not keep them alive

    def projected(widget, width, height):
        qtbot.addWidget(window := boxed(column(widget)))
        windows.append(window)
        font = QFont()
        font.setPointSizeF(20 * 72 / window.logicalDpiY())
        window.setFont(font)
        window.resize(width, height)
        with qtbot.waitExposed(window):
            window.show()
        return window

    return projected


@pytest.mark.parametrize(
    ("width", "height", "board"),
    [(780, 665, 589), (1280, 665, 653), (440, 630, 428), (930, 400, 388)],
)
def test_a_projected_canvas_is_readable_and_has_its_key(projected, width, height, board):
    window = projected(canvas := TileworldCanvas(), width, height)
    assert canvas.grid.width() == board
    crowded, wide = game(900, agents=12, mix="1+2+3"), game(100, grid_size=35, sight_radius=2)
    for model in (crowded, wide):
        show(canvas, model, 0, 1)
        assert faults(window) == []
        key = " ".join(words_in(canvas.roster)).lower()
        assert [word for word in ("tile", "hole", "solving", "habit") if word not in key] == []


@pytest.mark.parametrize("width", [760, 1280])
def test_every_page_of_a_projected_inspector_is_readable(projected, qapp, width):
    window = projected(inspector := TileworldInspector(), width, 620)
    model = game(12_000, agent_type=3)
    for system in (System.PATTERN_RECOGNITION, System.PROBLEM_SOLVING):
        while (seen := model.inspect(Focus(0))).pending.system != system:
            model.advance(int(seen.agent.due_tick) + 1)
        inspector.show_inspection(seen, None)
        for page in range(inspector.tabs.count()):
            inspector.tabs.setCurrentIndex(page)
            qapp.processEvents()
            assert faults(window) == []
            assert inspector.sentence.isVisible() == (page == 0)


def test_an_agent_has_only_its_own_colour_in_the_inspector(projected):
    projected(inspector := TileworldInspector(), 760, 620)
    inspector.show_inspection(seen := game(12_000).inspect(Focus(3)), None)
    assert set(seen.decisions["system"]) == {System.PATTERN_RECOGNITION, System.PROBLEM_SOLVING}
    hues = [theme().colour(number).rgb() for number in range(4)]
    for page in range(inspector.tabs.count()):
        inspector.tabs.setCurrentIndex(page)
        image = inspector.grab().toImage().convertToFormat(QImage.Format.Format_RGB32)
        pixels = np.frombuffer(image.constBits(), np.uint32)
        assert np.isin(hues, pixels).tolist() == [False, False, False, True]


def test_no_edge_cuts_the_selected_agents_view_and_clicks_still_find_their_squares(projected):
    projected(canvas := TileworldCanvas(), 780, 665)
    model, grid, shifts = game(0), canvas.grid, set()
    for time in range(0, 3000, 50):
        model.advance(time)
        show(canvas, model, 1)
        square, cell = square_of(grid.scene.agents[1]), grid.camera.cell
        inside = QRectF(grid.rect()).adjusted(1.5 * cell, 1.5 * cell, -1.5 * cell, -1.5 * cell)
        assert inside.contains(grid.pixel_of(square))
        assert grid.hint_at(grid.pixel_of(square)).startswith(f"{square}: Agent 2,")
        drawn = {number: (x, y) for number, x, y in grid.places(grid.scene.agents, np.zeros(2))}
        assert drawn[1] == grid.centre_of(*square).toTuple()
        shifts.add(grid.camera.shift)
    assert 1 < len(shifts) < 20
    show(canvas, model)
    assert grid.camera.shift == (0, 0)


def flashes_in_each_frame(ticks_a_frame, frames):
    model, counts = game(12_000), []
    motion = Motion(model.scene())
    for _ in range(frames):
        model.advance(model.time + ticks_a_frame)
        motion.follow(model.scene())
        counts.append(len(motion.flashes))
        motion.pass_time(0.016)
    return counts


def test_filled_holes_flash_when_they_can_be_followed_and_hardly_at_speed():
    assert max(flashes_in_each_frame(1, 400)) >= 1
    at_100_times_real_time = flashes_in_each_frame(16, 300)
    assert np.mean(at_100_times_real_time) < 0.2


@pytest.mark.parametrize(
    ("preset", "expected"),
    [
        ("tileworld-stocked", "This world starts with 12 tiles and 12 holes."),
        ("tileworld-demo", "This world starts empty. Tiles and holes appear as it runs."),
    ],
)
def test_before_it_runs_a_canvas_says_what_its_world_holds(projected, preset, expected):
    projected(canvas := TileworldCanvas(), 1280, 665)
    show(canvas, game(0, preset))
    assert expected in " ".join(words_in(canvas.roster))
    assert "Starts at (10, 7)" in words_in(canvas.roster)
