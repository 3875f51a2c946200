"""Writing a lesson: adding what the workbench shows as a step, and showing a step again."""

import functools
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QFileDialog

from cognarium.core.base.errors import InputError
from cognarium.core.games.game import Game, GameSettings
from cognarium.core.lessons.lesson import GameOffer, Picture, Step
from cognarium.core.lessons.pictures import SOURCE_SUFFIXES, picture_for_lesson
from cognarium.core.writing import step_options
from cognarium.core.writing.lesson_draft import DraftStep
from cognarium.gui.services.jobs import Job
from cognarium.gui.services.services import Services
from cognarium.gui.shell.lessons.step_binding import StepBinding
from cognarium.gui.shell.library.opener import Opener
from cognarium.gui.shell.presenting.view_binding import ViewBinding
from cognarium.gui.shell.room.game_dialog import GameDialog
from cognarium.gui.shell.workbench import Workbench
from cognarium.gui.shell.writing.history import DraftHistory
from cognarium.gui.shell.writing.panel import EditorPanel
from cognarium.gui.shell.writing.screen_step import ScreenStep
from cognarium.gui.widgets.saving import starting_folder

PICTURES = f"Pictures ({' '.join(f'*.{suffix}' for suffix in SOURCE_SUFFIXES)})"
SHOWS_ITS_OWN = (
    "The workbench is showing a step's own figure or picture. Duplicate that step, or go to "
    "another tab."
)


def screen_of(step: Step) -> Step:
    """Without what does not change the workbench."""
    picture = step.picture and step.picture._replace(words="")
    words = {"title": "", "prose": "", "notes": (), "choices": (), "asks": False, "game": None}
    return replace(step, picture=picture, **words)  # type: ignore[arg-type]


class LessonEditor(QObject):
    """Keeps the workbench at the selected step, and changes the draft as the panel asks."""

    def __init__(
        self,
        workbench: Workbench,
        view: ViewBinding,
        steps: StepBinding,
        opener: Opener,
        services: Services,
    ) -> None:
        super().__init__(workbench)
        self._workbench, self._steps, self._opener = workbench, steps, opener
        self._services, self._messages = services, services.messages
        self.history = DraftHistory(self)
        self.panel = panel = EditorPanel(self.history)
        self._screen = ScreenStep(workbench, view, opener.directions)
        self._shown: tuple[int, Step] | None = None  # the place and the step last put on screen
        self._curves: tuple[str, ...] = ()
        self.game_dialog: GameDialog | None = None
        self.history.changed.connect(self._on_changed)
        workbench.run.shown.connect(self._on_frame)
        for refused in (self._screen.refused, panel.refused):
            refused.connect(self._messages.show_error)
        steps.failed.connect(self._on_failed)
        panel.screen_added.connect(lambda: self._take_screen(self._add_screen))
        panel.words_added.connect(lambda: self._attempt(self._add, self._words_step()))
        panel.picture_added.connect(lambda: self._ask_for_picture(is_new_step=True))
        panel.list.itemClicked.connect(lambda: self.show_selected(even_if_shown=True))
        form = panel.form
        form.screen_wanted.connect(lambda: self._take_screen(self._use_screen))
        form.picture_wanted.connect(lambda: self._ask_for_picture(is_new_step=False))
        form.game_wanted.connect(self._ask_for_game)
        form.main_chosen.connect(functools.partial(self._attempt, self._choose_main))
        form.playing_chosen.connect(functools.partial(self._attempt, self._choose_playing))

    def _attempt(self, act: Callable[..., object], *arguments: object) -> None:
        try:
            act(*arguments)
        except InputError as error:
            self._messages.show_error(error)
            self.panel.show_draft(False, self._curves)

    def _on_failed(self, _: str, error: Exception) -> None:
        if not self.panel.isHidden():
            self._messages.show_error(error)

    def _on_changed(self, was_typed: bool) -> None:
        self.panel.show_draft(was_typed, self._curves)
        self.show_selected()

    def _on_frame(self) -> None:
        """The step's curves are known only from a frame of its run."""
        run, history = self._workbench.run, self.history
        if self.panel.isHidden() or not (run.frame and run.request and history.draft.parts):
            return
        curves = tuple(chart.title or chart.y_label for chart in run.frame.charts)
        is_its_run = run.request.experiment is history.part.step.run.experiment
        if is_its_run and curves != self._curves:
            self._curves = curves
            self.panel.form.offer_pictures(curves)

    def show_selected(self, even_if_shown: bool = False) -> None:
        """A step's words never take the window here, since the workbench has to stay in reach."""
        history = self.history
        if self.panel.isHidden() or not history.draft.parts:
            return
        step = history.part.step
        shown, self._shown = self._shown, (history.place, screen_of(step))
        if step.stands_alone:
            self._steps.clear()
            self._steps.show_figure(step)
        elif shown != self._shown or even_if_shown:
            is_alone = step.main == "words"
            self._steps.show_step(
                replace(step, view=step.view.but(main="canvas")) if is_alone else step, False
            )

    def _take_screen(self, use: Callable[[Step], object]) -> None:
        if self._workbench.tabs.current:
            self._screen.take(use)
        else:
            self._messages.banner.tell(SHOWS_ITS_OWN, is_error=False)

    def _add(self, step: Step) -> None:
        history = self.history
        history.change(*history.draft.added_after(history.place, DraftStep(step)))
        self.panel.tabs.setCurrentIndex(0)
        self.panel.form.title.setFocus()

    def _add_screen(self, step: Step) -> None:
        history = self.history
        place = history.draft.span(history.place).stop if history.draft.parts else 0
        self._shown = place, screen_of(step)
        self._steps.pointer.point_at("")
        self._add(step)
        self._on_frame()

    def _use_screen(self, step: Step) -> None:
        self.history.change_part(self.history.part.showing(step))
        self._messages.show_status("The step now shows what is on the screen.")

    def _words_step(self) -> Step:
        blank = self._opener.directions().step
        return replace(blank, view=blank.view.but(main="words"), stands_alone=True)

    def _change_step(self, step: Step) -> None:
        step = step_options.settled(step, self._opener.directions())
        self.history.change_part(self.history.part._replace(step=step))

    def _choose_main(self, key: str) -> None:
        self._change_step(step_options.with_main_picture(self.history.part.step, key))

    def _choose_playing(self, key: str) -> None:
        history = self.history
        before = history.draft.parts[history.place - 1].step if history.place else None
        self._change_step(step_options.with_playing(history.part.step, key, before))

    def _ask_for_picture(self, is_new_step: bool) -> None:
        start = str(starting_folder(self.panel.window()))
        if path := QFileDialog.getOpenFileName(self.panel, "Choose a picture", start, PICTURES)[0]:
            work = functools.partial(picture_for_lesson, Path(path))
            use = functools.partial(self._attempt, self._use_picture, is_new_step)
            self._services.jobs.start(Job(work, use, self._messages.show_error))

    def _use_picture(self, is_new_step: bool, content: bytes) -> None:
        step = self._words_step()
        step = replace(step, picture=Picture(content), view=step.view.but(tab="figure", main=""))
        self.history.draft.check_room_for(content)
        if is_new_step or not self.history.draft.parts:
            self._add(step)
        else:
            self.history.change_part(self.history.part.showing(step))

    def _ask_for_game(self) -> None:
        opener, games = self._opener, self._opener.games
        dialog = self.game_dialog = self.game_dialog or GameDialog(
            self.panel,
            "The step's game",
            games.values(),
            opener.catalogue,
            self._services,
            self._use_game,
        )
        if offer := self.history.part.step.game:
            dialog.picker.choose(offer.name)
            dialog.form.fill(games[offer.name].settings.parse(offer.settings).values())
        dialog.ask()

    def _use_game(self, game: Game, settings: GameSettings) -> None:
        usual = game.settings().values()
        given = {name: value for name, value in settings.values().items() if value != usual[name]}
        offer = GameOffer(game.name, game.title, given)
        self._change_step(replace(self.history.part.step, game=offer))
