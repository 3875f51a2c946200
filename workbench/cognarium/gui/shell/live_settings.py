"""Turning an edit of a live setting into an intervention in the run under way."""

from PySide6.QtCore import QObject, QTimer

from cognarium.core.interventions import Change
from cognarium.gui.shell.setup_panel import SetupPanel
from cognarium.gui.shell.watch import Watch

# Long enough that typing 0.5 does not pass through an intervention that sets 0.
TYPING_PAUSE_MS = 600


class LiveSettings(QObject):
    def __init__(self, setup: SetupPanel, watch: Watch) -> None:
        super().__init__(watch)
        self.setup, self.watch = setup, watch
        self.edited: set[str] = set()
        self.typing = QTimer(self, singleShot=True, interval=TYPING_PAUSE_MS)
        self.typing.timeout.connect(self.apply)
        for form in setup.forms.values():
            form.field_edited.connect(self.on_edited)
        watch.loaded.connect(lambda: self.edited.clear())

    def on_edited(self, name: str) -> None:
        if self.setup.form.fields[name].setting.live and self.watch.begun and self.watch.can_go_on:
            self.edited.add(name)
            self.typing.start()

    def apply(self) -> None:
        """Called early by whatever moves the run, so that a change acts where it was made."""
        form, snapshot = self.setup.form, self.watch.snapshot
        if form.settings is None or snapshot is None:
            return
        edited, self.edited = self.edited, set()
        values = {
            name: value
            for name, value in form.settings.values().items()
            if name in edited and value != getattr(snapshot.settings, name)
        }
        if values and self.watch.can_go_on:
            self.watch.intervene(Change(values))
