"""A slider for any parameter of any model, and the curves, which follow it as it is dragged."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QSlider, QWidget

from cognarium.core.base.errors import explain
from cognarium.core.base.lazy import importing
from cognarium.core.base.values import check_range, format_value, parse_number
from cognarium.core.fitting.design import FreeNumber, ModelEntry
from cognarium.core.fitting.models import ChoiceTask
from cognarium.core.output.terms import terms_in
from cognarium.core.people.choices import Choices
from cognarium.core.settings import ANY_NUMBER, Settings
from cognarium.gui.services.jobs import Job
from cognarium.gui.services.services import Services
from cognarium.gui.widgets.charts.chart_view import ChartView
from cognarium.gui.widgets.controls import NumberBox
from cognarium.gui.widgets.parts import Picker, column, label, note, remark, row, tooltip

if TYPE_CHECKING:
    from cognarium.core.fit_results.slider import SliderCurves

STEPS, DECADES = 120, 4
FAMILY = ALL_OPPONENTS = ""
# Up to here, a range from 0 is one of shares.
WIDEST_EVEN = 1


def stops_for(number: FreeNumber) -> list[float]:
    """People's betas lie near 0.03 and the agents' at 1, so a wide range from 0 is logarithmic."""
    if number.is_whole:
        return list(map(float, range(round(number.low), round(number.high) + 1)))
    shares = [step / STEPS for step in range(1, STEPS)]
    if number.low == 0 and number.high > WIDEST_EVEN:
        inner = [number.high * 10 ** (DECADES * (share - 1)) for share in shares]
    else:
        inner = [round(number.low + share * (number.high - number.low), 12) for share in shares]
    return [
        number.low,
        *(min(max(float(f"{it:.3g}"), number.low), number.high) for it in inner),
        number.high,
    ]


class SliderPage(QWidget):
    """One job runs at a time and is always drawn, so a drag cannot starve the picture."""

    def __init__(self, services: Services) -> None:
        super().__init__()
        self.jobs, self._consent = services.jobs, services.consent
        self._data: tuple[ChoiceTask, Choices] | None = None
        self._settings: Settings | None = None
        self._entries: dict[str, ModelEntry] = {}
        self._values: dict[str, float] = {}
        self._opponent: str | None = None
        self._moved: FreeNumber | None = None
        self._stops = [0.0]
        self.busy = self._stale = self._is_offered = False
        self.curves: SliderCurves | None = None

        self.models, self.parameters = Picker("Model", 14), Picker("Parameter", 12)
        self.opponents, self._opponents_label = Picker("Opponent", 14), label("Opponent")
        self.models.activated.connect(self._on_model)
        self.parameters.activated.connect(self._refresh)
        self.opponents.activated.connect(self._on_opponent)
        self.slider = QSlider(Qt.Orientation.Horizontal)
        self.slider.setAccessibleName("Slider of the parameter")
        self.slider.setTickPosition(QSlider.TickPosition.TicksBelow)
        self.number = NumberBox(ANY_NUMBER, False, self._on_typed)
        self.slider.valueChanged.connect(lambda stop: self.number.put(self._stops[stop]))
        self.slider.setMaximum(0)
        self.number.setAccessibleName("Value of the parameter")
        self._about, self.fault, self.caption, self.view = note(), note(), note(), ChartView()
        self.fault.hide()
        choosing = row(label("Model"), self.models, self._opponents_label, self.opponents, 1)
        moving = row(self.parameters, self.slider, self.number)
        moving.setStretch(1, 1)
        layout = column(
            self._about, choosing, moving, self.fault, self.view, self.caption, margin=8
        )
        layout.setStretchFactor(self.view, 1)
        self.setLayout(layout)

    def show_choices(self, task: ChoiceTask, choices: Choices) -> None:
        self._data = task, choices
        self._about.setText(task.slider_words)
        self._refresh()

    def offer_models(self, entries: list[ModelEntry]) -> None:
        self._entries = {entry.id: entry for entry in entries if entry.free}
        self._list_models()

    def _list_models(self) -> None:
        family = {FAMILY: self.curves.family} if self.curves and self.curves.family else {}
        names = {key: entry.name for key, entry in self._entries.items()}
        self.models.offer(family | names, self.curves.model if self.curves else None)

    def show_settings(self, settings: Settings) -> None:
        """A value that changes in the form replaces the slider's own."""
        if settings != self._settings:
            before, self._settings = self._settings, settings
            if self._data and before:
                was, now = (self._data[0].slider_start(each) for each in (before, settings))
                moved = {name for name, value in now.values.items() if value != was.values[name]}
                self._values = {it: value for it, value in self._values.items() if it not in moved}
                self._opponent = self._opponent if now.opponent == was.opponent else None
            self._is_offered = False
            self._refresh()

    def _on_model(self) -> None:
        self._values, self._moved = {}, None
        self.parameters.clear()
        self._refresh()

    def _on_opponent(self) -> None:
        self._opponent = self.opponents.currentData()
        self._refresh()

    def _on_typed(self) -> None:
        if (number := self._moved) is None or self._data is None:
            return
        try:
            value = parse_number(self.number.given())
            check_range(value, *self._data[0].typed_range(number))
        except ValueError as error:
            remark(self.fault, f"{number.label}: {error}")
            return
        remark(self.fault, "")
        self._values[number.name] = float(round(value)) if number.is_whole else value
        self._put_slider(value)
        self._refresh()

    def _put_slider(self, value: float) -> None:
        with QSignalBlocker(self.slider):
            self.slider.setValue(
                self._stops.index(min(self._stops, key=lambda it: abs(it - value)))
            )

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def _refresh(self) -> None:
        self._stale = True
        if self.busy or not (self.isVisible() and self._data and self._settings):
            return
        self.busy, self._stale, (task, choices) = True, False, self._data
        model = self._entries.get(self.models.currentData()) if self.curves else None
        chosen = model, self.parameters.currentData() or "", dict(self._values), self._opponent
        settings = self._settings

        def work() -> "SliderCurves":
            with importing():
                from cognarium.core.fit_results.slider import SliderRequest, slider_curves
            return slider_curves(task, choices, SliderRequest(*chosen, settings), self._consent)

        self.jobs.start(Job(work, self._on_curves, self._on_error))

    def _on_curves(self, curves: "SliderCurves") -> None:
        before, self.curves, self.busy = self.curves, curves, False
        if before is None:
            self._list_models()
        if not self._stale:
            self._offer(curves)
        self.view.show_chart(curves.chart)
        self.caption.setText(curves.caption)
        if self._data:
            self._about.setText(f"{self._data[0].slider_words} {terms_in(curves.moved.label)}")
        if self._stale:
            self._refresh()

    def _offer(self, curves: "SliderCurves") -> None:
        if not self.opponents.view().isVisible():
            self.opponents.offer({ALL_OPPONENTS: "All"} | curves.opponents, curves.opponent)
        for part in (self._opponents_label, self.opponents):
            part.setVisible(len(curves.opponents) > 1)
        number = curves.moved
        is_same = self._moved and self._moved._replace(value=number.value) == number
        if not (is_same and self._is_offered):
            self.parameters.offer({it.name: it.label for it in curves.numbers}, number.name)
            self._moved, self._stops = None, stops_for(number)
            with QSignalBlocker(self.slider):
                self.slider.setMaximum(len(self._stops) - 1)
            self.slider.setTickInterval(max(len(self._stops) // DECADES, 1))
            self.slider.setPageStep(max(len(self._stops) // 12, 1))
            ends = f"It goes from {format_value(number.low)} to {format_value(number.high)}."
            self.slider.setToolTip(tooltip(ends))
            self.number.put(number.value)
            self._put_slider(number.value)
            remark(self.fault, "")
        self._moved, self._is_offered = number, True

    def _on_error(self, error: Exception) -> None:
        self.busy = False
        remark(self.fault, explain(error))
        if self._stale:
            self._refresh()
