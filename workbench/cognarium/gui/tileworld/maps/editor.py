"""The window in which a map is drawn, named and saved."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QKeySequence, QResizeEvent
from PySide6.QtWidgets import QDialog, QLineEdit, QMessageBox, QPushButton, QWidget

from cognarium.core.base.errors import InputError, explain
from cognarium.core.base.values import capitalised, check_range, parse_whole_number
from cognarium.core.definitions import definition_from
from cognarium.core.storage.working_file import WorkingFile
from cognarium.core.studies.toml_entries import LONGEST_NAME, checked_name
from cognarium.experiments.tileworld.maps.fit import misfits
from cognarium.experiments.tileworld.maps.tile_map import (
    LARGEST_SIDE,
    NO_ROOM,
    SMALLEST_SIDE,
    TileMap,
)
from cognarium.experiments.tileworld.settings import TileworldSettings
from cognarium.gui.services.copies import save_copy
from cognarium.gui.services.editing import Editing
from cognarium.gui.tileworld.canvas.toolbox import Look, Toolbox
from cognarium.gui.tileworld.maps.sketch import Brush, Sketch
from cognarium.gui.tileworld.maps.starts import (
    NOTHING,
    PRESENT_MAP,
    WORLD_ON_SHOW,
    map_starts,
)
from cognarium.gui.widgets.controls import NumberBox
from cognarium.gui.widgets.parts import (
    Picker,
    boxed,
    button,
    column,
    enable,
    label,
    note,
    remark,
    row,
    tool_button,
)

SIDES = SMALLEST_SIDE, LARGEST_SIDE
BRUSHES = {
    Brush.WALL: Look("wall", "Draw walls, which stop agents and tiles.", "W draws a wall."),
    Brush.START: Look("rhombus", "Mark where an agent starts.", "S marks a start square."),
    Brush.TILE: Look("square", "Place a tile that is there at the start.", "T places a tile."),
    Brush.HOLE: Look("circle", "Place a hole that is there at the start.", "H places a hole."),
    Brush.ERASE: Look("eraser", "Make squares empty.", "Delete erases."),
}
ADVICE = (
    "Click or drag to draw. With Shift, a drag draws a box or a straight line. Scroll to zoom.\n\n"
    "By keyboard, the arrows move and Shift with an arrow draws. W, S, T and H draw on one square, "
    "and Delete erases it.\n\n"
    "The edges wrap, unless you wall them."
)
TOO_LARGE = f"The world on show cannot be a map, whose limit is {LARGEST_SIDE} squares a side."
SIZE, PANEL_LETTERS, SMALLEST_SKETCH = (860, 640), 36, 240


class SketchFrame(QWidget):
    """Keeps the sketch square, in the middle of whatever room there is."""

    def __init__(self, sketch: Sketch) -> None:
        super().__init__()
        self._sketch = sketch
        sketch.setParent(self)
        self.setMinimumSize(SMALLEST_SKETCH, SMALLEST_SKETCH)

    def resizeEvent(self, event: QResizeEvent) -> None:
        side = min(self.width(), self.height())
        self._sketch.setGeometry((self.width() - side) // 2, 0, side, side)


class MapEditor(QDialog):
    """A sketch with its tools, a name and a size. Saving plays the map at once."""

    def __init__(self, editing: Editing, first: str) -> None:
        super().__init__(editing.parent.window())
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle("Map editor")
        self._editing, self._starts = editing, map_starts(editing)
        self._file = WorkingFile(editing.folder, "map", TileMap.as_toml)
        self._versions, self._at = [self._starts[first].drawn], 0
        self._unresized: TileMap | None = None  # so that typing 100 does not cut it to 10 first
        self._is_named = False
        self.sketch, self.tools = Sketch(), Toolbox(BRUSHES)
        self.start = Picker("Start from")
        self.start.offer({key: each.words for key, each in self._starts.items()}, first)
        self.name = QLineEdit(maxLength=LONGEST_NAME)
        self.name.setAccessibleName("Name")
        self.side = NumberBox(SIDES, True, self._on_side)
        self.side.setAccessibleName("Squares a side")
        self.undo = tool_button("undo", "Undo", lambda: self._go_to(self._at - 1))
        self.redo = tool_button("redo", "Redo", lambda: self._go_to(self._at + 1))
        self.undo.setShortcut(QKeySequence.StandardKey.Undo)
        self.redo.setShortcut(QKeySequence.StandardKey.Redo)
        self.contents, self.remarks = label(wrap=True), note()
        self.play = button("Save and play", self._on_play, "play")
        self.save_as = button("Save as…", self._on_save_as)
        self._lay_out()
        self.sketch.drawn.connect(self._take)
        self.sketch.brush_chosen.connect(self.tools.choose)
        self.tools.chosen.connect(lambda brush: setattr(self.sketch, "brush", brush))
        self.start.activated.connect(self._on_start)
        self.name.textEdited.connect(self._on_name)
        self._suggest_name()
        self._go_to(0)
        self.sketch.setFocus()

    def _lay_out(self) -> None:
        self.tools.arrange()
        fields = {"Start from": self.start, "Name": self.name, "Squares a side": self.side}
        form = [part for words, field in fields.items() for part in (label(words), field)]
        buttons = column(self.play, row(self.save_as, button("Cancel", self.reject)))
        panel = boxed(column(*form, self.contents, note(ADVICE), 1, self.remarks, buttons))
        panel.setFixedWidth(self.fontMetrics().horizontalAdvance("0" * PANEL_LETTERS))
        drawing = column(row(self.tools, 1, self.undo, self.redo), SketchFrame(self.sketch))
        drawing.setStretch(1, 1)
        self.setLayout(row(drawing, panel, margin=10))
        for each in self.findChildren(QPushButton):
            each.setAutoDefault(False)  # or Enter in a box would press it
        room = self._editing.parent.window().size()
        self.resize(min(SIZE[0], room.width()), min(SIZE[1], room.height()))

    def _suggest_name(self) -> None:
        key = self.start.currentData()
        name = self._starts[key].drawn.name
        self.name.setText(name if key == PRESENT_MAP else self._file.unused_name(name))

    def _go_to(self, at: int) -> None:
        self._at, self._unresized = at, None
        self.sketch.show_scene(self._versions[at])
        with QSignalBlocker(self.side.lineEdit()):
            self.side.put(self._versions[at].side)
        self._review()

    def _take(self, drawn: TileMap) -> None:
        """As a step that can be undone."""
        if drawn.rows != self._versions[self._at].rows:
            self._versions[self._at + 1 :] = [drawn]
            self._go_to(self._at + 1)

    def _on_start(self) -> None:
        if not self._is_named:
            self._suggest_name()
        self._take(self._starts[self.start.currentData()].drawn)
        self._review()

    def _on_name(self) -> None:
        self._is_named = True
        self._review()

    def _typed_side(self) -> int:
        check_range(side := parse_whole_number(self.side.given()), *SIDES)
        return side

    def _on_side(self) -> None:
        with suppress(ValueError):
            side = self._typed_side()
            if self._unresized is None:
                self._unresized, self._at = self._versions[self._at], self._at + 1
            self._versions[self._at :] = [self._unresized.resized(side)]
            self.sketch.show_scene(self._versions[self._at])
        self._review()

    def _finished_map(self) -> TileMap:
        """Raises ValueError with the reason why it cannot be saved."""
        drawn, checked = self._versions[self._at], "the size"
        try:
            self._typed_side()
            checked = "the name"
            drawn = replace(drawn, name=checked_name(self.name.text()))
        except ValueError as error:
            raise ValueError(f"{checked} {error}") from None
        if not drawn.room:
            raise ValueError(NO_ROOM)
        return drawn

    def _replaced_file(self, drawn: TileMap) -> Path | None:
        """The present map's, if that is the user's own, keeps its name, and is as it was read."""
        file, present = self._editing.definition, self._starts.get(PRESENT_MAP)
        if not (file and present and present.drawn.name == drawn.name):
            return None
        with suppress(InputError, OSError):
            is_own = Path(file.path).parent == self._editing.folder.absolute()
            if is_own and definition_from(file.path, file.setting) == file:
                return Path(file.path)
        return None

    def _review(self) -> None:
        enable(self.undo, "There is nothing to undo." * (self._at == 0))
        enable(self.redo, "There is nothing to redo." * (self._at + 1 == len(self._versions)))
        self.contents.setText(f"It has {self._versions[self._at].contents_words}.")
        try:
            drawn, why_not = self._finished_map(), ""
        except ValueError as error:
            drawn, why_not = None, f"It cannot be saved yet. {capitalised(str(error))}."
            remark(self.remarks, f"{error}.")
        for each in (self.play, self.save_as):
            enable(each, why_not)
        if drawn:
            settings, old = self._editing.settings, self._replaced_file(drawn)
            assert isinstance(settings, TileworldSettings)
            problems = (f"{name}: {why}." for name, why in misfits(drawn, settings).items())
            where = "It will be saved in your library."
            if old:
                where = f"It will replace {old.name}. Give it another name to keep both."
            remark(self.remarks, settings.with_labels("\n".join(problems)), where)

    def _on_play(self) -> None:
        drawn = self._finished_map()
        try:
            old = self._replaced_file(drawn)
            path = self._file.save_over(old, drawn) if old else self._file.save(drawn)
        except OSError as error:
            cause = capitalised(explain(error))
            remark(self.remarks, f"It could not be saved, so try Save as. {cause}")
        else:
            self._finish_with(path)

    def _on_save_as(self) -> None:
        drawn = self._finished_map()
        if path := save_copy(self, self._editing, drawn.name, drawn.as_toml()):
            self._finish_with(path)

    def _finish_with(self, path: Path) -> None:
        self.accept()
        self._editing.use(path)

    def reject(self) -> None:
        """Escape and the window's own button come here too."""
        untouched = {each.drawn.rows for each in self._starts.values()}
        choice, question = QMessageBox.StandardButton, "The map has not been saved. Discard it?"
        buttons = choice.Discard | choice.Cancel
        if (
            self._versions[self._at].rows in untouched
            or QMessageBox.question(self, "Map editor", question, buttons, choice.Cancel)
            == choice.Discard
        ):
            super().reject()


def draw_map(editing: Editing) -> None:
    MapEditor(editing, PRESENT_MAP if editing.definition else NOTHING).open()


def keep_world(editing: Editing) -> None:
    if WORLD_ON_SHOW in map_starts(editing):
        MapEditor(editing, WORLD_ON_SHOW).open()
    else:
        words = TOO_LARGE if editing.snapshot else "No world is on show yet."
        editing.services.messages.banner.tell(words)
