"""The inspector that follows the selection, and a second that can be pinned beside it."""

from collections.abc import Mapping

from PySide6.QtCore import Signal
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from cognarium.core.playback.run_pair import Frame
from cognarium.core.playback.session import RunRequest
from cognarium.core.playback.view_state import View
from cognarium.gui.shell.watch.choices import Place, choices_in, place_of
from cognarium.gui.shell.watch.inspector_slot import InspectorSlot
from cognarium.gui.shell.watch.run_controller import RunController
from cognarium.gui.widgets.inspector import Views
from cognarium.gui.widgets.parts import row


class InspectorPanel(QWidget):
    """Asks the run about the agents on show. It costs the run nothing while it is out of sight."""

    wanted = Signal()  # the user picked an agent
    pinning_changed = Signal()

    def __init__(self, views: Mapping[str, Views], run: RunController) -> None:
        super().__init__()
        self._run = run
        self.selected = InspectorSlot(
            views, "pin-outline", "Pin this agent, and inspect a second beside it", self.toggle_pin
        )
        self._pinned = InspectorSlot(views, "pin-off", "Unpin", self.toggle_pin)
        self._pinned.hide()
        for slot in (self.selected, self._pinned):
            slot.asked.connect(self._ask)
            slot.until_asked.connect(run.run_until)
            slot.seek_asked.connect(run.seek)
        layout = row(self.selected, self._pinned)
        layout.setContentsMargins(0, 4, 0, 0)
        for place in range(2):
            layout.setStretch(place, 1)
        self.setLayout(layout)
        run.loaded.connect(self._on_loaded)
        run.shown.connect(self._on_shown)
        run.failed.connect(self._on_failed)

    @property
    def slots(self) -> list[InspectorSlot]:
        return [slot for slot in (self.selected, self._pinned) if not slot.isHidden()]

    def _on_loaded(self, request: RunRequest) -> None:
        if request.experiment is not self.selected.experiment:
            self._run.look(())
        for slot in (self.selected, self._pinned):
            slot.start_over(request.experiment)

    def _on_shown(self, frame: Frame | None) -> None:
        if frame and self.isVisible():
            for slot in self.slots:
                slot.offer(frame)
                # Not through the paint queue, or the canvas would be a moment ahead.
                slot.show_frame(frame)
        self._ask()

    def _on_failed(self) -> None:
        for slot in (self.selected, self._pinned) if self._run.frame is None else ():
            slot.show_blank("There is no run to inspect.")

    def _ask(self) -> None:
        inspected = tuple(
            wanted for slot in self.slots if self.isVisible() and (wanted := slot.request)
        )
        if inspected != self._run.inspected:
            self._run.look(inspected)

    def select(self, side: int, agent: int) -> None:
        self.wanted.emit()
        self.selected.choose((side, agent))

    def move_on(self, by: int) -> None:
        was_open = self.isVisible()
        self.wanted.emit()
        if was_open:
            self.selected.move_on(by)

    def toggle_pin(self) -> None:
        self.wanted.emit()
        frame, place, pinning = self._run.frame, self.selected.place, self._pinned.isHidden()
        self._pinned.setVisible(pinning)
        self.selected.pin.setVisible(not pinning)
        if pinning and frame and place:
            self._pinned.offer(frame)
            if len(frame.sides) > 1:  # with two runs, the same agent in each
                self._pinned.choose((1, place[1]))
                self.selected.choose((0, place[1]))
            else:
                self._pinned.choose(place)
                self.selected.move_on(1)
        elif kept := self._pinned.place:
            self.selected.choose(kept)
        self._on_shown(frame)
        self.pinning_changed.emit()

    def place_of(self, words: str, direction: str) -> Place:
        assert self._run.frame
        return place_of(self.selected.inspector, self._run.frame, words, direction)

    def show_view(self, view: View) -> None:
        """Inspectors start afresh, so that nothing is left over from another view."""
        selected = self.place_of(view.agent, "select") if view.agent else None
        pinned = self.place_of(view.pinned, "pin") if view.pinned and selected else None
        self._pinned.setVisible(pinned is not None)
        self.selected.pin.setVisible(pinned is None)
        for slot, place in ((self.selected, selected), (self._pinned, pinned)):
            slot.renew(view.choices if place else ())
            if place and self._run.frame:
                slot.offer(self._run.frame)
                slot.choose(place)
        self._on_shown(self._run.frame)
        self.pinning_changed.emit()

    def view(self) -> View:
        """The agents and the choices on show, by their ids."""
        agent, pinned, *_ = [*(slot.agent_id for slot in self.slots), ""]
        chosen = tuple(each.id for each in choices_in(self.selected.inspector) if each.is_current)
        return View(agent=agent, pinned=pinned, choices=chosen)

    def showEvent(self, event: QShowEvent) -> None:
        self._on_shown(self._run.frame)

    def hideEvent(self, event: QHideEvent) -> None:
        self._ask()
