"""Picking agents and editing the world on the Tileworld canvas."""

import pytest
from PySide6.QtCore import QPoint, Qt

from cognarium.gui.tileworld.canvas.selection import Selection, trail_of
from cognarium.gui.tileworld.canvas.tool_use import Tool, is_empty, square_of, thing_at
from cognarium_kernels.tileworld.codes import HOLE, TILE, Fate
from tests.gui.user import Key

LEFT = Qt.MouseButton.LeftButton


@pytest.fixture
def canvas(user):
    user.choose("tileworld")
    user.settle()
    user.seek(600)
    return user.watch_tab.canvas


def pixel(grid, square):
    return grid.pixel_of(square).toPoint()


def drag(user, grid, start, end):
    user.qtbot.mousePress(grid, LEFT, pos=start)
    user.qtbot.mouseMove(grid, end)
    user.qtbot.mouseRelease(grid, LEFT, pos=end)
    return user.settle()


def empty_squares(scene):
    squares = ((east, north) for east in range(15) for north in range(15))
    return (square for square in squares if is_empty(scene, square))


def logged(user):
    return [(entry.time, entry.what) for entry in user.settle().log]


def test_a_click_or_a_key_picks_the_agent_to_inspect(user, canvas):
    grid, slot = canvas.grid, user.inspectors.selected
    user.click(grid, pixel(grid, square_of(grid.scene.agents[2])))
    user.settle()
    assert slot.isVisible()
    assert slot.inspector.seen.number == 2
    user.press(grid, Key.Key_2)
    user.settle()
    assert [seen.number for seen in grid.selected] == [slot.inspector.seen.number] == [1]
    canvas.roster.grab()
    user.click(canvas.roster, canvas.roster.targets[3][0].center().toPoint())
    assert slot.place == (0, 3)
    assert logged(user) == []


def test_edits_by_mouse_are_logged_and_applied_and_rewind(user, canvas):
    grid = canvas.grid
    first, second, third, *_ = empty_squares(grid.scene)
    for tool, square in ((Tool.TILE, first), (Tool.HOLE, second)):
        user.click(canvas.tools.buttons[tool])
        user.click(grid, pixel(grid, square))
        user.settle()
    user.click(canvas.tools.buttons[Tool.MOVE])
    scene = drag(user, grid, pixel(grid, first), pixel(grid, third)).scene
    assert (thing_at(scene, second)["kind"], thing_at(scene, third)["kind"]) == (HOLE, TILE)
    user.click(canvas.tools.buttons[Tool.ERASE])
    user.click(grid, pixel(grid, second))
    assert logged(user) == [
        (600, f"Placed a tile at {first}"),
        (600, f"Placed a hole at {second}"),
        (600, f"Moved a tile from {first} to {third}"),
        (600, f"Removed a hole from {second}"),
    ]
    assert is_empty(grid.scene, first)
    assert is_empty(grid.scene, second)
    user.seek(599)
    assert is_empty(grid.scene, third)
    user.seek(601)
    assert grid.hint_at(grid.pixel_of(third)) == f"{third}: a tile with 20 s left."


def test_an_inspected_world_is_edited_by_keys(user, canvas):
    grid = canvas.grid
    start = east, north = next(
        (east, north)
        for east, north in empty_squares(grid.scene)
        if north < 14 and is_empty(grid.scene, (east, north + 1))
    )
    user.click(grid, pixel(grid, start))
    there_and_back = (Key.Key_Return, Key.Key_Left, Key.Key_Escape, Key.Key_Right)
    moved = (Key.Key_Return, Key.Key_Up, Key.Key_Return)
    for key in (Key.Key_H, *there_and_back, *moved, Key.Key_Delete, Key.Key_T):
        user.press(grid, key)
        user.settle()
    end = (east, north + 1)
    assert [what for _, what in logged(user)] == [
        f"Placed a hole at {start}",
        f"Moved a hole from {start} to {end}",
        f"Removed a hole from {end}",
        f"Placed a tile at {end}",
    ]


def test_arrow_keys_choose_the_tool_for_an_inspected_world(user, canvas):
    move = canvas.tools.buttons[Tool.MOVE]
    user.window.activateWindow()
    move.setFocus()
    user.wait(move.hasFocus)
    user.press(move, Key.Key_Down if canvas.tools.width() < 50 else Key.Key_Right)
    assert canvas.grid.tool_use.tool == Tool.TILE


def test_a_drag_that_ends_badly_leaves_nothing_to_rewind(user, canvas):
    grid = canvas.grid
    start, other = (pixel(grid, square_of(thing)) for thing in grid.scene.things[:2])
    for end in (start, other, QPoint(-20, -20)):
        drag(user, grid, start, end)
    user.qtbot.mousePress(grid, LEFT, pos=start)
    user.seek(1200)  # by when it has expired
    user.qtbot.mouseRelease(grid, LEFT, pos=pixel(grid, next(empty_squares(grid.scene))))
    assert (logged(user), user.message) == ([], "")


def test_an_edit_after_a_rewind_leaves_the_original_alone(user, canvas):
    user.seek(300)
    square = next(empty_squares(canvas.grid.scene))
    user.click(canvas.tools.buttons[Tool.TILE])
    user.click(canvas.grid, pixel(canvas.grid, square))
    user.settle()
    user.watch_tab.bar.side_by_side.setChecked(True)
    original = user.watch_tab.panes[1].canvas
    user.click(original.grid, pixel(original.grid, square))
    user.press(original.grid, Key.Key_H)
    assert logged(user) == [(300, f"Placed a tile at {square}")]
    assert not original.tools.isVisible()
    assert is_empty(original.grid.scene, square)


def test_the_inspected_square_stays_under_the_keys_when_zoomed(user, canvas):
    grid = canvas.grid
    user.click(grid, pixel(grid, start := next(empty_squares(grid.scene))))
    for key in (Key.Key_Plus, Key.Key_Plus, *[Key.Key_Right] * 9):
        user.press(grid, key)
    assert grid.camera.sight.width() == pytest.approx(15 / 1.6**2)
    assert grid.square_at(grid.pixel_of(grid.pointed)) == (start[0] + 9, start[1])


def test_the_inspected_trail_is_where_the_agent_was(user, canvas):
    inspector = user.inspect(0)
    seen = inspector.seen
    trail = (trail_of(seen, 15) + square_of(seen.agent)) % 15
    for place in (0, 9, 20):
        scene = user.seek(int(seen.decisions["tick"][place]) + 1).scene
        assert square_of(scene.agents[0]) == tuple(trail[place])


def test_an_edit_in_view_drops_the_inspected_action(user, canvas):
    inspector, grid = user.inspect(0), canvas.grid
    agent = inspector.seen.agent
    around = [((agent.east + by) % 15, (agent.north + 1) % 15) for by in (-1, 0, 1)]
    user.click(canvas.tools.buttons[Tool.HOLE])
    user.click(grid, pixel(grid, next(each for each in around if is_empty(grid.scene, each))))
    user.settle()
    user.seek(int(agent.due_tick) + 1)
    assert grid.selected[0].last_fate == grid.scene.last_fates[0] == Fate.DROPPED
    assert Selection(grid.selected[0], (0, 0), grid.camera).label.endswith(" in 1 s")


def test_nothing_glides_or_flashes_across_a_rewind_or_a_leap(user, canvas):
    for time in (9000, 8995, 100):
        scene = user.seek(time).scene
        motion = canvas.grid.motion
        assert not motion.agent_lag.any()
        assert not motion.thing_lag.any()
        assert all(scene.last_fates[number] == Fate.SCORED for number in motion.flashes)
    assert not motion.flashes
