"""A page of the People tab, or what to do first while it has nothing to show."""

from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QStackedWidget, QWidget

from cognarium.core.base.names import PEOPLE_PAGES
from cognarium.gui.widgets.parts import boxed, button, column, label, row


class FirstStep(NamedTuple):
    """What must be done before a page can be filled, and the page on which to do it."""

    words: str
    page: str


BRING_DATA = FirstStep("First bring in some people's choices, on the Data page.", "data")
FIT_MODELS = FirstStep("First press “Fit the models”, on the Fit page.", "fit")
AWAIT_FIT = FirstStep("This page will be filled as soon as the fit ends.", "")


class PageHolder(QStackedWidget):
    """Shows its page, or else what the page is for and the way to fill it."""

    def __init__(self, page: QWidget, purpose: str, go_to: Callable[[str], object]) -> None:
        super().__init__()
        self._page, self._purpose, self._first_page = page, purpose, ""
        self.advice = label(wrap=True)
        self.advice.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.go = button("", lambda: go_to(self._first_page), "arrow-right")
        self._notice = boxed(column(1, self.advice, row(1, self.go, 1), 2, margin=24))
        self.addWidget(page)
        self.addWidget(self._notice)

    def wait_for(self, step: FirstStep | None) -> None:
        if step:
            self._first_page = step.page
            self.advice.setText(f"{self._purpose}\n\n{step.words}\n")
            self.go.setText(f"Go to the {PEOPLE_PAGES.get(step.page)} page")
            self.go.setVisible(bool(step.page))
        self.setCurrentWidget(self._notice if step else self._page)
