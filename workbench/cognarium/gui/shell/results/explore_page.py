"""A figure of the user's own choosing."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from PySide6.QtWidgets import QGridLayout

from cognarium.core.charts import Figure
from cognarium.gui.services.jobs import Jobs
from cognarium.gui.shell.results.page import ResultsPage
from cognarium.gui.widgets.charts.figure_view import FigureView
from cognarium.gui.widgets.parts import Picker, boxed, column, label, put_in_tab_order, scrolled

if TYPE_CHECKING:
    from cognarium.core.analysis.results import Analysis

ROLES = {
    "measure": "Measure",
    "x": "Along x",
    "colour": "Colour",
    "facet": "Panels",
    "bars": "Bars",
}
# Each role's row and column, and how many columns its list spans. A measure's name is long.
PLACES = {
    "measure": (0, 0, 3),
    "x": (1, 0, 1),
    "colour": (1, 2, 1),
    "facet": (2, 0, 1),
    "bars": (2, 2, 1),
}
BARS = {"se": "Standard error", "ci": "95% interval", "sd": "Standard deviation"}


class ExplorePage(ResultsPage):
    """Draws whichever measure and factors the user picks."""

    def __init__(self, jobs: Jobs, save: Callable[[Figure], object]) -> None:
        super().__init__(jobs)
        self.pickers = {role: Picker(name, 6) for role, name in ROLES.items()}
        choices = QGridLayout()
        choices.setVerticalSpacing(3)
        for role, picker in self.pickers.items():
            line, across, span = PLACES[role]
            choices.addWidget(label(ROLES[role]), line, across)
            choices.addWidget(picker, line, across + 1, 1, span)
            choices.setColumnStretch(across + 1, 1)
            picker.activated.connect(self.refresh)
        self.view = FigureView(least_height=215, save=save)
        self.view.charts.runs_chosen.connect(self.runs_chosen)
        self.content.setLayout(column(self.view))
        self.setLayout(
            column(scrolled(boxed(column(choices, self.remark, self.content, 1, margin=10))))
        )

    def offer(self, analysis: "Analysis") -> None:
        experiment, layout = analysis.experiment, analysis.layout
        declared = experiment.settings.declared()
        factors = {"": "None"} | {name: declared[name].label for name in analysis.data.factors}
        measures = analysis.measures or experiment.measures
        choices = {
            "measure": {name: experiment.measures[name].label for name in measures},
            "colour": {"": "Each study"} if analysis.compares else factors,
            "bars": BARS,
        }
        for role, picker in self.pickers.items():
            picker.offer(choices.get(role, factors), getattr(layout, role))

    def work_for(self, analysis: "Analysis") -> Callable[[], Any]:
        chosen = {role: picker.currentData() for role, picker in self.pickers.items()}
        return lambda: analysis.plot(analysis.layout._replace(**chosen))

    def present(self, result: Figure | str) -> None:
        self.view.show_figure(result)
        put_in_tab_order(self.view.save, self.view.charts)
