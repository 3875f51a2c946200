"""The draft of a lesson, with every earlier one to go back to."""

from typing import NamedTuple

from PySide6.QtCore import QObject, Signal

from cognarium.core.writing.lesson_draft import DraftStep, LessonDraft

MOST_UNDONE = 500


class DraftState(NamedTuple):
    """A draft, and the place of its selected step, which is -1 if it has none."""

    draft: LessonDraft
    place: int


class DraftHistory(QObject):
    """Undoing a change also selects the step that it was made in."""

    changed = Signal(bool)  # whether it was only typed, so that the form shows it already

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.start(LessonDraft(), -1, is_saved=True)

    def start(self, draft: LessonDraft, place: int, is_saved: bool) -> None:
        self.draft, self.place = draft, place
        self.saved = draft if is_saved else None
        self.earlier: list[DraftState] = []
        self.later: list[DraftState] = []
        self._typing_in: object = None
        self.changed.emit(False)

    @property
    def part(self) -> DraftStep:
        return self.draft.parts[self.place]

    @property
    def is_saved(self) -> bool:
        return self.draft is self.saved

    def select(self, place: int) -> None:
        self.place, self._typing_in = place, None
        self.changed.emit(False)

    def change(self, draft: LessonDraft, place: int, typed_in: object = None) -> None:
        """All that is typed in one field at a stretch is undone together."""
        if typed_in is None or typed_in != self._typing_in:
            self.earlier = [*self.earlier[-MOST_UNDONE:], DraftState(self.draft, self.place)]
        self.draft, self.place, self.later, self._typing_in = draft, place, [], typed_in
        self.changed.emit(typed_in is not None)

    def change_part(self, part: DraftStep, typed_in: object = None) -> None:
        self.change(self.draft.with_part(self.place, part), self.place, typed_in)

    def undo(self) -> None:
        self._take(self.earlier, self.later)

    def redo(self) -> None:
        self._take(self.later, self.earlier)

    def _take(self, source: list[DraftState], other: list[DraftState]) -> None:
        if source:
            other.append(DraftState(self.draft, self.place))
            self.draft, place = source.pop()
            self.select(place)
