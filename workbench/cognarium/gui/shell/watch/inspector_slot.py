"""One inspector, with the choice of its agent and "Run until"."""

from collections.abc import Callable, Iterable, Mapping

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QMenu, QPushButton, QStackedWidget, QWidget

from cognarium.core.base.values import capitalised
from cognarium.core.experiment import Experiment
from cognarium.core.model import Focus
from cognarium.core.playback.run_pair import Frame, InspectRequest
from cognarium.gui.shell.watch.choices import NotOnScreenError, Place, choices_in, choose_in, id_at
from cognarium.gui.widgets.inspector import Inspector, Views
from cognarium.gui.widgets.parts import Picker, column, discard, enable, note, row, tool_button
from cognarium.gui.widgets.saving import Dataset, SaveDataButton


class InspectorSlot(QWidget):
    """Holds the inspector of the experiment on show, and the list of its agents."""

    asked = Signal()  # `request` has changed
    until_asked = Signal(str, object)  # an event and an InspectRequest
    seek_asked = Signal(object)  # a time
    lacked = Signal(object)  # a NotOnScreenError

    def __init__(
        self, views: Mapping[str, Views], pin_icon: str, pin_name: str, on_pin: Callable[[], None]
    ) -> None:
        super().__init__()
        self._views = views
        self._inspectors: dict[str, Inspector] = {}
        self.experiment: Experiment | None = None
        self.places: list[Place] = []
        self._offered_for: object = None
        self._waiting_choices: list[str] = []
        self.agent = Picker("Agent", 10)
        self.agent.activated.connect(self._on_chosen)
        self.events = QMenu(self, toolTipsVisible=True)
        self.until = QPushButton("Run until")
        self.until.setMenu(self.events)
        self.save_data = SaveDataButton(self._datasets)
        self.pin = tool_button(pin_icon, pin_name, on_pin)
        self._blank = note()
        self._blank.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._stack = QStackedWidget()
        self._stack.addWidget(self._blank)
        heading = row(self.agent, self.until, self.save_data, self.pin)
        heading.setStretch(0, 1)
        layout = column(heading, self._stack)
        layout.setSpacing(4)
        self.setLayout(layout)

    @property
    def inspector(self) -> Inspector:
        assert self.experiment
        if (name := self.experiment.name) not in self._inspectors:
            self._inspectors[name] = inspector = self._views[name].inspector()
            inspector.asked.connect(self.asked)
            inspector.seek_asked.connect(self.seek_asked)
            self._stack.addWidget(inspector)
        return self._inspectors[name]

    def _datasets(self) -> list[Dataset]:
        return [] if self._stack.currentWidget() is self._blank else self.inspector.datasets()

    @property
    def place(self) -> Place | None:
        return self.places[self.agent.currentIndex()] if self.places else None

    @property
    def request(self) -> InspectRequest | None:
        place = self.place
        return InspectRequest(place[0], Focus(place[1], self.inspector.question)) if place else None

    @property
    def agent_id(self) -> str:
        return id_at(self.inspector, self._offered_by, self.place) if self.place else ""

    def start_over(self, experiment: Experiment) -> None:
        """The choice of agent outlasts a restart."""
        self._offered_for = None
        if experiment is not self.experiment:
            self.experiment, self.places, self._waiting_choices = experiment, [], []
            self.agent.clear()
            self.show_blank("Loading…")
            self.events.clear()
            for event, words in experiment.events.items():
                action = self.events.addAction(capitalised(words))
                action.setData(event)
                action.triggered.connect(lambda _=False, event=event: self._on_until(event))
            self.until.setVisible(bool(experiment.events))
        if experiment.name in self._inspectors:
            self.inspector.start_over()

    def changed_choices(self) -> tuple[str, ...]:
        """The ids of the pages, entries and switches that are not as a new inspector has them."""
        assert self.experiment
        fresh = self._views[self.experiment.name].inspector()
        usual = {choice.id: (choice.is_current, choice.is_on) for choice in choices_in(fresh)}
        fresh.deleteLater()
        return tuple(
            choice.id
            for choice in choices_in(self.inspector)
            if (choice.is_current, choice.is_on) != (was := usual.get(choice.id, (False, False)))
            and (choice.is_current or choice.is_on != was[1])
        )

    def renew(self, choices: Iterable[str]) -> None:
        """Start the inspector afresh, with these chosen. Some exist only once it shows an agent."""
        if self.experiment and (old := self._inspectors.pop(self.experiment.name, None)):
            self._stack.removeWidget(old)
            discard(old)
            self.show_blank("Loading…")
        self._waiting_choices = [words for words in choices if not choose_in(self.inspector, words)]

    def show_blank(self, reason: str) -> None:
        self._blank.setText(reason)
        enable(self.until, "There is no agent to follow yet.")
        self._stack.setCurrentWidget(self._blank)

    def offer(self, frame: Frame) -> None:
        basis = [(side.name, side.snapshot.settings) for side in frame.sides]
        if basis == self._offered_for:
            return
        self._offered_for, self._offered_by, chosen = basis, frame, self.place
        names = {
            (number, agent): f"{side.name}: {name}" if len(frame.sides) > 1 else name
            for number, side in enumerate(frame.sides)
            for agent, name in self.inspector.agents(side.snapshot).items()
        }
        self.places = list(names)
        self.agent.clear()
        self.agent.addItems(list(names.values()))
        if chosen and chosen not in names:
            self.inspector.start_over()
            chosen = (0, chosen[1])
        self.agent.setCurrentIndex(self.places.index(chosen) if chosen in names else 0)

    def choose(self, place: Place) -> None:
        if place in self.places and place != self.place:
            self.agent.setCurrentIndex(self.places.index(place))
            self._on_chosen()

    def move_on(self, by: int) -> None:
        if self.places:
            self.choose(self.places[(self.agent.currentIndex() + by) % len(self.places)])

    def _on_chosen(self) -> None:
        self.inspector.start_over()
        self.asked.emit()

    def _on_until(self, event: str) -> None:
        if request := self.request:
            self.until_asked.emit(event, request)

    def show_frame(self, frame: Frame) -> None:
        """Until the answer to a new question comes, the old picture stays."""
        request = self.request
        if request is None or request.focus not in frame.sides[request.side].snapshot.inspections:
            return
        side = frame.sides[request.side]
        is_over = side.snapshot.finished or side.is_frozen
        enable(self.until, is_over * "The run is over. Go back in it, or press Reset.")
        for action in self.events.actions():
            is_idle = action.data() in side.snapshot.idle_events
            enable(action, is_idle * "That cannot happen with this run's settings.")
        if (inspection := side.snapshot.inspections[request.focus]) is None:
            self.show_blank("This run has no such agent.")
        else:
            self._stack.setCurrentWidget(self.inspector)
            self.inspector.show_inspection(inspection, side.snapshot)
            self._make_waiting_choices()

    def _make_waiting_choices(self) -> None:
        waiting, self._waiting_choices = self._waiting_choices, []
        if lacking := [words for words in waiting if not choose_in(self.inspector, words)]:
            offered = (choice.name for choice in choices_in(self.inspector))
            self.lacked.emit(NotOnScreenError("choose", lacking[0], offered))
