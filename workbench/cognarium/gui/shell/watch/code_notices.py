"""What the user is told when the watched run's Python code fails, or may not run."""

import functools
from collections.abc import Callable

from PySide6.QtCore import QObject

from cognarium.core.definitions import Definition
from cognarium.core.studies.draft import StudyDraft
from cognarium.core.user_code.errors import UnagreedCodeError, UserCodeError
from cognarium.gui.services.messages import Messages, agreement_words
from cognarium.gui.shell.watch.run_controller import RunController


class CodeNotices(QObject):
    """Shows where the code failed, and offers to edit it there with `edit`."""

    def __init__(
        self,
        draft: StudyDraft,
        run: RunController,
        messages: Messages,
        edit: Callable[[str, int], object],
    ) -> None:
        super().__init__(run)
        self._draft, self._messages, self._edit, self._words = draft, messages, edit, ""
        self.has_failed = False  # since the run was loaded
        run.code_failed.connect(self._on_failed)
        run.loaded.connect(self._on_loaded)
        messages.code_agreed.connect(run.resume_checks)

    def _on_failed(self, error: UserCodeError) -> None:
        if isinstance(error, UnagreedCodeError):
            self._words = agreement_words(error)
            self._messages.ask_about(error)
            return
        self.has_failed, self._words = True, str(error)
        edit = functools.partial(self._on_edit, error.definition, error.line)
        self._messages.banner.tell(self._words, ("Edit the code…", edit))

    def _on_edit(self, definition: Definition | None, line: int) -> None:
        file = definition and self._draft.files.get(definition.setting)
        if definition and file and file.definition.path == definition.path:
            self._edit(definition.setting, line)

    def _on_loaded(self) -> None:
        self.has_failed = False
        self._messages.banner.withdraw(self._words)
