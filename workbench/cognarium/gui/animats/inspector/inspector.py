"""The inspector of one animat: why it guessed, on a copy that the user can test and lesion."""

from collections.abc import Mapping

from PySide6.QtCore import QEvent, QRect, Qt
from PySide6.QtWidgets import QSizePolicy, QTabWidget

from cognarium.core.base.values import capitalised
from cognarium.experiments.animats.inspect.explanation import Moment
from cognarium.experiments.animats.inspect.inspection import (
    INTACT,
    AnimatInspection,
    AnimatSnapshot,
    Lesion,
    Question,
)
from cognarium.experiments.animats.inspect.names import PAGES, animat_id, animat_names
from cognarium.experiments.animats.inspect.situation import is_replay, situation
from cognarium.gui.animats.inspector.datasets import datasets_of
from cognarium.gui.animats.inspector.guesses_page import GuessesPage
from cognarium.gui.animats.inspector.lesions_page import (
    LesionsPage,
    silencing,
    toggled,
)
from cognarium.gui.animats.inspector.life_bar import LifeBar
from cognarium.gui.animats.inspector.network_page import NetworkPage
from cognarium.gui.animats.inspector.task_bar import TaskBar
from cognarium.gui.animats.inspector.weights_page import WeightsPage
from cognarium.gui.widgets.inspector import Inspector, Sentence, add_page
from cognarium.gui.widgets.parts import ALARM, MUTED, column, label, tooltip
from cognarium.gui.widgets.saving import Dataset

LONGEST_REASON = (
    "This is its first trial, so it has heard nothing. Node B16 did most to push its output "
    "below 0, so it guessed 0, which was wrong."
)


class AnimatInspector(Inspector):
    """Shows one animat's life, on a copy that can be given other tasks and lesions."""

    def __init__(self) -> None:
        super().__init__()
        self.seen: AnimatInspection | None = None
        self._now: Moment | None = None
        self._island_size = 1
        self._lesion = INTACT
        self._near: int | None = None
        self.who, self.sentence = label(), Sentence(3)
        self.who.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.tasks, self.life = TaskBar(), LifeBar()
        self.network, self.weights = NetworkPage(), WeightsPage()
        self._guesses, self._lesions = GuessesPage(), LesionsPage()
        self.pages = QTabWidget()
        self.pages.setAccessibleName("Pages of the inspector")
        self.pages.setMinimumHeight(280)
        self._pages = (self.network, self.weights, self._guesses, self._lesions)
        for (page_id, title), page in zip(PAGES.items(), self._pages, strict=True):
            add_page(self.pages, page_id, title, page)
        layout = column(self.who, self.sentence, self.pages, self.tasks, self.life)
        layout.setSpacing(3)
        layout.setStretch(2, 1)
        self.setLayout(layout)

        self._last_asked = self.question
        self.pages.currentChanged.connect(self._refresh)
        self.tasks.changed.connect(self._refresh)
        self.life.moved.connect(self._refresh)
        self.network.clicked.connect(self._on_node_clicked)
        self._lesions.toggled.connect(self._on_toggled)
        self._lesions.cleared.connect(self._on_cleared)

    @property
    def question(self) -> Question:
        tasks, surveying = self.tasks, self.pages.currentWidget() is self._lesions
        living = tasks.task.currentData(), tasks.digits, tasks.repeat.isChecked()
        return Question(*living, self._lesion, self._near, surveying)

    def agents(self, snapshot: AnimatSnapshot) -> Mapping[int, str]:
        settings = snapshot.scene.settings
        return animat_names(settings.animats, settings.island_size)

    def agent_id(self, agent: int, snapshot: AnimatSnapshot) -> str:
        return animat_id(agent, snapshot.settings.island_size)

    def show_inspection(self, inspection: AnimatInspection, snapshot: AnimatSnapshot) -> None:
        # A lesion stays from animat to animat, but another network's nodes are not these.
        if self.seen is None or self.seen.anatomy is not inspection.anatomy:
            self._lesion = Lesion(self._lesion.no_learning)
            self.weights.offer(inspection.anatomy)
            self._lesions.offer(inspection.anatomy)
        self.tasks.offer_tasks_of(snapshot.settings)
        self.seen, self._island_size = inspection, snapshot.scene.settings.island_size
        self._refresh()

    def datasets(self) -> list[Dataset]:
        return datasets_of(self._now) if self._now else []

    def _refresh(self) -> None:
        if seen := self.seen:
            self.life.show_life(len(seen.life.digits), seen.trial)
            trial, held = self.life.trial, seen.stretch.trials
            if self.life.following:
                self._near = None
            elif self._near is None or (trial not in held and seen.question.near == self._near):
                self._near = trial
            # Until another stretch of a long life arrives, the nearest trial of this one shows.
            now = self._now = Moment(seen, min(max(trial, held[0]), held[-1]))
            self._show_words(now)
            self._pages[self.pages.currentIndex()].show_scene(now)
        self._lesions.show_lesion(self._lesion)
        if self.question != self._last_asked:
            self._last_asked = self.question
            self.asked.emit()

    def _show_words(self, now: Moment) -> None:
        seen, problem = now.seen, self.tasks.problem
        wordings, metrics = situation(now, self._island_size), self.fontMetrics()
        fits = (words for words in wordings if metrics.horizontalAdvance(words) <= self.width())
        self.who.setText(next(fits, wordings[-1]))
        more = "" if seen.came_from is None else f"It migrated from island {seen.came_from + 1}."
        self.who.setToolTip(tooltip(wordings[0], more))
        self.who.setForegroundRole(ALARM if is_replay(now) else MUTED)
        refusal = f"⚠ {capitalised(problem)}. The last good digits are shown."
        self.sentence.setText(refusal if problem else now.sentence())
        self.sentence.setForegroundRole(ALARM if problem else self.foregroundRole())

    def _on_node_clicked(self, node: int) -> None:
        self._on_toggled(silencing(node))

    def _on_toggled(self, part: Lesion) -> None:
        self._lesion = toggled(self._lesion, part)
        self._refresh()

    def _on_cleared(self) -> None:
        self._lesion = INTACT
        self._refresh()

    def resizeEvent(self, event: object) -> None:
        self._arrange()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.FontChange:
            self._arrange()

    def _arrange(self) -> None:
        """A wide inspector needs fewer lines for its words and bars, so its page gets more."""
        room = QRect(0, 0, self.width(), 0)
        needed = self.fontMetrics().boundingRect(room, Qt.TextFlag.TextWordWrap, LONGEST_REASON)
        self.sentence.setFixedHeight(needed.height() + 4)
        self.life.fit(self.width())
        self._refresh()
