"""Drawing a map, and what becomes of a world that was edited by hand."""

import re
from pathlib import Path
from unittest import mock

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMessageBox

import cognarium
from cognarium.core.definitions import definition_from
from cognarium.experiments.tileworld.maps.reading import read_map
from cognarium.gui.tileworld.canvas.tool_use import Tool, is_empty
from cognarium.gui.tileworld.glyphs import view_picture
from cognarium.gui.tileworld.maps.editor import MapEditor
from cognarium.gui.tileworld.maps.sketch import Brush
from cognarium.gui.tileworld.maps.starts import WORLD_ON_SHOW, map_of
from cognarium_kernels.tileworld.codes import WALL
from cognarium_kernels.tileworld.views import item_of
from tests.experiments.tileworld.maps.drawings import ROOM, map_file
from tests.gui.user import Key
from tests.manual.test_draw_a_map import PAGE, YARD

LEFT, SHIFT = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.ShiftModifier
PLAIN = Qt.KeyboardModifier.NoModifier


def editor_on_show(user):
    (editor,) = [each for each in user.window.findChildren(MapEditor) if each.isVisible()]
    user.wait(lambda: editor.sketch.width() == editor.sketch.height() > 200)
    return editor


def open_editor(user):
    user.settle()
    user.choose_own("map", "Draw a map…")
    return editor_on_show(user)


def drag(user, sketch, start, end, modifier=PLAIN):
    user.qtbot.mousePress(sketch, LEFT, modifier, sketch.pixel_of(start).toPoint())
    user.qtbot.mouseRelease(sketch, LEFT, modifier, sketch.pixel_of(end).toPoint())


def rows_in(editor):
    return " ".join(editor.sketch.scene.rows)


def saved_map(path):
    return read_map(definition_from(path, "map").text, "")


def play(user, editor):
    """Returns the map as its file has it, once the game on show has started from that."""
    before = user.request
    user.click(editor.play)
    user.wait(lambda: user.request is not before and user.time)
    user.click(user.transport.run)
    assert not user.message
    drawn = saved_map(user.settings.map)
    assert map_of(user.seek(0).scene).squares_with("#") == drawn.squares_with("#")
    return drawn


def place_tiles(user, count):
    canvas, side = user.watch_tab.canvas, user.settle().scene.side
    user.click(canvas.tools.buttons[Tool.TILE])
    squares = ((east, north) for east in range(side) for north in range(side))
    chosen = [square for square in squares if is_empty(canvas.grid.scene, square)][:count]
    for square in chosen:
        user.click(canvas.grid, canvas.grid.pixel_of(square).toPoint())
    user.settle()
    return chosen


def run_study(user, repeats):
    user.type(user.study_tab.design.repeats, repeats)
    user.click(user.transport.study.run)
    user.wait(lambda: user.tabs.current == "results" and not user.studies.busy)
    return cognarium.table(user.study_tab.folder.path)


def test_a_map_is_drawn_by_mouse_undone_saved_and_played(user, library):
    editor = open_editor(user)
    sketch = editor.sketch
    user.type(editor.side, 6)
    drag(user, sketch, (0, 0), (5, 5), SHIFT)
    for brush, start, end in (
        (Brush.START, (1, 1), (1, 4)),
        (Brush.TILE, (2, 2), (3, 3)),
        (Brush.HOLE, (4, 4), (4, 4)),
        (Brush.ERASE, (5, 2), (5, 2)),
    ):
        user.click(editor.tools.buttons[brush])
        drag(user, sketch, start, end)
    drawing = "###### #S..H# #S.T.# #ST... #S...# ######"
    assert rows_in(editor) == drawing
    for _ in range(3):
        user.click(editor.undo)
    assert rows_in(editor) == "###### #S...# #S...# #S...# #S...# ######"
    for _ in range(3):
        user.click(editor.redo)
    user.type(editor.side, 30)  # by way of 3, which must cut nothing off
    user.type(editor.side, 6)
    user.type(editor.name, "Small <b>room")
    drawn = play(user, editor)
    assert (drawn.name, " ".join(drawn.rows)) == ("Small <b>room", drawing)
    assert map_of(user.snapshot.scene).rows == drawn.rows
    assert Path(user.settings.map).parent == library / "maps"


def test_a_map_is_drawn_by_keyboard_and_not_lost_by_escape(user):
    editor = open_editor(user)
    user.type(editor.side, 3)
    for key in (Key.Key_S, Key.Key_Up, Key.Key_T, Key.Key_Right, Key.Key_W):
        user.press(editor.sketch, key)
    for _ in range(2):
        user.qtbot.keyClick(editor.sketch, Key.Key_Down, SHIFT)
    for key in (Key.Key_Delete, Key.Key_Right, Key.Key_H):
        user.press(editor.sketch, key)
    assert rows_in(editor) == ".T# .S# H.."
    assert editor.sketch.accessibleDescription() == "(0, 0): hole"
    for answer in (QMessageBox.StandardButton.Cancel, QMessageBox.StandardButton.Discard):
        assert editor.isVisible()
        with mock.patch.object(QMessageBox, "question", return_value=answer):
            user.press(editor.sketch, Key.Key_Escape)
    assert not editor.isVisible()
    assert user.settings.map is None


def test_the_editor_says_what_is_wrong_and_replaces_only_the_users_own_file(user, tmp_path):
    user.set(map=(theirs := map_file(tmp_path)), agents=20)
    editor = open_editor(user)
    assert rows_in(editor) == ROOM
    user.type(editor.side, 101)
    assert "100" in editor.remarks.text()
    assert not editor.play.isEnabled()
    user.type(editor.side, 7)
    drag(user, editor.sketch, (1, 3), (2, 3))
    assert "20 agents do not fit on the 19 free squares" in editor.remarks.text()
    user.click(editor.undo)
    drag(user, editor.sketch, (1, 3), (1, 3))
    assert play(user, editor).count("#") == saved_map(theirs).count("#") + 1
    own, editor = user.settings.map, open_editor(user)
    assert "It will replace room.toml" in editor.remarks.text()
    user.press(editor.sketch, Key.Key_Delete)
    assert play(user, editor).count("H") == 0
    assert user.settings.map == own != theirs


def test_a_wall_in_a_view_fills_its_square_with_bricks(qapp):
    picture = view_picture(90, 1, (item_of(WALL, 1, 0),), ()).toImage()
    shades = {
        east: {picture.pixel(30 * east + x, 30 + y) for x in range(3, 27) for y in range(3, 27)}
        for east in (0, 2)
    }
    assert (len(shades[0]), len(shades[2] - shades[0])) == (1, 2)


@pytest.mark.parametrize("time", [0, 50])
def test_a_study_says_that_it_leaves_edits_out_and_leads_to_a_map(user, time):
    user.set(duration_s=30)
    user.click(user.transport.reset)
    user.seek(time)
    squares, note = place_tiles(user, 3), user.study_tab.design.edits
    user.tab("Study")
    assert "has 3 edits made by hand, which this study leaves out" in note.words.text()
    user.click(note.keep)
    editor = editor_on_show(user)
    assert editor.start.currentData() == WORLD_ON_SHOW
    assert set(squares) <= set(play(user, editor).squares_with("T"))
    user.tab("Study")
    assert not note.isVisible()
    assert list(run_study(user, 3)["map"]) == [user.settings.map] * 3


def test_a_study_can_repeat_edits_and_tells_of_those_that_did_not_fit(user):
    user.set(duration_s=30, grid_size=5)
    user.click(user.transport.reset)
    user.seek(20)
    place_tiles(user, 8)
    note = user.study_tab.design.edits
    user.tab("Study")
    user.click(note.switch)
    assert "Each run repeats 8 edits" in note.words.text()
    user.set(grid_size=3)
    user.wait(lambda: "is off the grid" in user.study_tab.design.remark.text())
    user.set(grid_size=5)
    skipped = run_study(user, 4)["edits_skipped"]
    assert skipped[0] == 0 < skipped.sum()
    assert f"{skipped.sum():.0f} edits in all did not fit" in user.message
    user.tab("Watch")
    user.type(user.transport.seed_box, 2)
    user.click(user.transport.reset)
    assert user.seek(21).skipped
    assert "did not fit this world" in user.message


def test_a_restart_says_that_edits_are_left_behind(user):
    place_tiles(user, 2)
    user.click(user.transport.reset)
    assert user.settle().log == ()
    assert "without the 2 edits that you made" in user.message
    user.wait(lambda: user.library.entries)


def test_the_tutorials_clicks_draw_the_map_that_it_types_and_study_it(user):
    editor = open_editor(user)
    user.type(editor.side, 9)
    user.type(editor.name, "Yard")
    for tool, how, where in re.findall(r"(?m)^\| (\w+) \| (.*) \| (\(.*) \|$", PAGE):
        user.click(editor.tools.buttons[Brush[tool.upper()]])
        squares = [tuple(map(int, each)) for each in re.findall(r"(\d), (\d)", where)]
        for start, end in [squares] if "Drag" in how else zip(squares, squares, strict=True):
            drag(user, editor.sketch, start, end, SHIFT if "Shift" in how else PLAIN)
    assert play(user, editor) == read_map(YARD, "")
    path = user.settings.map
    user.set(map="", grid_size=7)
    user.tab("Study")
    user.pick(user.study_tab.design.adder, "map")
    user.click(user.study_tab.design.factors["map"].editor.boxes[path])
    assert list(run_study(user, 1)["map"].fillna("")) == ["", path]
