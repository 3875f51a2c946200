"""Fetching an experiment's public data, and the buttons that offer to."""

from collections.abc import Mapping
from concurrent.futures import CancelledError
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QFileDialog, QWidget

from cognarium.core.base.lazy import load
from cognarium.core.experiment import Download
from cognarium.gui.services.jobs import Job, Jobs, Latest
from cognarium.gui.services.messages import Messages
from cognarium.gui.widgets.parts import button, column, enable, note, row, say


class Fetcher(QObject):
    """Downloads or imports public data in a worker, and says how that went."""

    progressed = Signal(str)  # empty once it has ended
    fetched = Signal()

    def __init__(self, jobs: Jobs, messages: Messages) -> None:
        super().__init__(jobs)
        self._worker, self._messages = Latest(jobs), messages
        self.progressed.connect(messages.show_status)

    def fetch(self, download: Download, source: Path | None) -> None:
        def on_progress(share: float) -> None:
            if job.cancelled:
                raise CancelledError
            self.progressed.emit(f"Fetching… {share:.0%}")

        job = Job(lambda: load(download.fetch)(source, on_progress), self._on_done, self._on_failed)
        self.progressed.emit("Fetching…")
        self._worker.start(job)

    def _on_done(self, words: str) -> None:
        self.progressed.emit("")
        self._messages.banner.tell(words, is_error=False)
        self.fetched.emit()

    def _on_failed(self, error: Exception) -> None:
        self.progressed.emit("")
        self._messages.show_error(error)


class DataOffer(QWidget):
    """Buttons that fetch the public data. They show only while those are what is missing."""

    def __init__(self, fetcher: Fetcher) -> None:
        super().__init__()
        self._fetcher = fetcher
        self._download: Download | None = None
        self._fetch = button("Download", lambda: self._start(None), "download")
        self.bring = button("Import…", self._on_import)
        self.bring.setToolTip("Import the public file, if you downloaded it in some other way.")
        self._words = note()
        self.setLayout(column(row(self._fetch, self.bring, 1), self._words))
        fetcher.progressed.connect(self._on_progress)
        self._on_progress("")
        self.hide()

    def consider(self, download: Download | None, problems: Mapping[str, str]) -> None:
        if download != self._download:
            self._download = download
            self._fetch.setToolTip(f"Download {download.label}." if download else "")
        self.setVisible(download is not None and download.setting in problems)

    def _start(self, source: Path | None) -> None:
        assert self._download
        self._fetcher.fetch(self._download, source)

    def _on_import(self) -> None:
        if chosen := QFileDialog.getOpenFileName(self, "Import the public file")[0]:
            self._start(Path(chosen))

    def _on_progress(self, words: str) -> None:
        say(self._words, words)
        for each in (self._fetch, self.bring):
            enable(each, "The data are being fetched now." if words else "")
