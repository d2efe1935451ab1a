"""Notices when a lesson's file is changed from outside."""

import os
from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QFileSystemWatcher, QObject, QTimer

SETTLE_MS = 250  # an editor may save in several steps


class LessonWatch(QObject):
    def __init__(self, changed: Callable[[], None], parent: QObject) -> None:
        super().__init__(parent)
        self._changed = changed
        self._path: Path | None = None
        self._settling = QTimer(self, interval=SETTLE_MS, singleShot=True)
        self._settling.timeout.connect(self._settled)
        self._watcher = QFileSystemWatcher(self)
        self._watcher.fileChanged.connect(self._stirred)
        self._watcher.directoryChanged.connect(self._stirred)

    def follow(self, path: Path | None) -> None:
        if path != self._path:
            self._path = path
            self._watch()

    def _stirred(self) -> None:
        if not self._settling.isActive():  # or a busy folder would put it off for ever
            self._settling.start()

    def _settled(self) -> None:
        self._watch()
        self._changed()

    def _watch(self) -> None:
        """A file that is replaced is no longer watched, and only its folder tells of its return."""
        if watched := self._watcher.files() + self._watcher.directories():
            self._watcher.removePaths(watched)
        file = self._path and os.path.realpath(self._path)
        for path in (file, str(Path(file).parent)) if file else ():
            if os.path.exists(path):
                self._watcher.addPath(path)
