"""What the Study tab says of edits made by hand, so that none is left out unnoticed."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from cognarium.core.base.values import count_of
from cognarium.core.interventions import Log, edits_in, keeper_of
from cognarium.core.playback.run_pair import Frame
from cognarium.core.studies.draft import StudyDraft
from cognarium.gui.widgets.parts import button, column, label, row

LEFT_OUT = "⚠ The run on show has {} made by hand, which this study leaves out."
REPEATED = (
    "Each run repeats {}. Under another seed or other settings, any that does not fit the world "
    "is skipped and counted."
)


class EditsNote(QWidget):
    """Says whether the study has the edits, and offers to keep them in a file or to repeat them."""

    changed = Signal()  # the draft's log
    keep_asked = Signal(object)  # an EditKeeper

    def __init__(self, draft: StudyDraft) -> None:
        super().__init__()
        self._draft = draft
        self._shown_log: Log = ()
        self._left_out: Log = ()
        self.words = label(wrap=True)
        self.keep, self.switch = button("", self._on_keep), button("", self._on_switch)
        self.setLayout(column(self.words, row(self.keep, self.switch, 1)))
        self.hide()

    def show_frame(self, frame: Frame | None) -> None:
        if (log := frame.sides[0].log if frame else ()) is not self._shown_log:
            self._shown_log = log
            self.refresh()

    def refresh(self) -> None:
        shown, repeated = edits_in(self._shown_log), edits_in(self._draft.designed_log)
        known = set(repeated)
        self._left_out = tuple(each for each in shown if each not in known)
        keeper = keeper_of(edits := self._left_out or repeated)
        words = (LEFT_OUT if self._left_out else REPEATED).format(count_of(len(edits), "edit"))
        self.words.setText(f"{words} {keeper.advice}" if keeper else words)
        self.keep.setText(keeper.label if keeper else "")
        self.keep.setVisible(keeper is not None)
        self.switch.setText("Repeat them in each run" if self._left_out else "Leave them out")
        self.setVisible(bool(edits))

    def _on_keep(self) -> None:
        self.keep_asked.emit(keeper_of(self._left_out or self._draft.designed_log))

    def _on_switch(self) -> None:
        self._draft.take_edits(edits_in(self._shown_log) if self._left_out else ())
        self.changed.emit()
