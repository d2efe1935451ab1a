"""Grows a machine in a child process, and shows each step that the child saves."""

import json
import sys
from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QObject, QProcess
from PySide6.QtWidgets import QFileDialog, QWidget

from attn_machine.errors import InputError
from attn_machine.exhibit import cards
from attn_machine.exhibit.changes import actions
from attn_machine.exhibit.changes.room_actions import set_growth
from attn_machine.exhibit.last_action import Refusal
from attn_machine.exhibit.state import MachineState
from attn_machine.exhibit.surroundings import Growth, Phase
from attn_machine.exhibit.tour import route
from attn_machine.exhibit.tour.books import BEAT_NAMED
from attn_machine.files import unused_path
from attn_machine.measure.roles import strongest
from attn_machine.model.shape import OWN_SHAPES
from attn_machine.store.machine_file import load_machine
from attn_machine_ui.i18n.words import words_in
from attn_machine_ui.user_files.folders import documents_folder


class Grower(QObject):
    def __init__(self, state: MachineState, window: QWidget) -> None:
        super().__init__(window)
        self._state, self._window = state, window
        self._path = Path()
        self._stopping = False
        self.child = QProcess(self)
        self.child.setStandardErrorFile(QProcess.nullDevice())
        self.child.readyReadStandardOutput.connect(self._hear)
        self.child.finished.connect(self._ended)
        self.child.errorOccurred.connect(self._faulted)

    def choose_books(self) -> None:
        chooser = QFileDialog(
            self._window, words_in(self._state.scene.surroundings.language)("grow.choose")
        )
        chooser.setFileMode(QFileDialog.FileMode.ExistingFiles)
        chooser.filesSelected.connect(self.start)
        chooser.finished.connect(chooser.deleteLater)
        chooser.open()

    def start(self, books: list[str]) -> None:
        state = self._state
        if not state.scene.shows(cards.Grow):
            route.go_to(state, BEAT_NAMED["grow"])
        if self.child.state() != QProcess.ProcessState.NotRunning:
            actions.tell(state, refusal=Refusal.BUSY)
            return
        if state.machine.shape not in OWN_SHAPES:
            self._fail("shape")
            return
        try:
            self._path = unused_path(documents_folder(), "grown", ".safetensors")
        except InputError as error:
            self._fail("other", str(error))
            return
        self._stopping = False
        set_growth(state, Growth(Phase.STARTING))
        order = {
            "books": books,
            "out": str(self._path),
            "books_only": False,
            "force": False,
            "settings": {},
            "watched": True,
        }
        self.child.start(sys.executable, ["-P", "-m", "attn_machine.training"])
        self.child.write(json.dumps(order).encode())
        self.child.closeWriteChannel()

    def stop(self) -> None:
        """Every recorded step is on disk already, so the child has nothing to finish."""
        self._stopping = True
        (self.child.kill if sys.platform == "win32" else self.child.terminate)()

    def abandon(self) -> None:
        if self.child.state() != QProcess.ProcessState.NotRunning:
            self.stop()
            if not self.child.waitForFinished(2000):
                self.child.kill()
                self.child.waitForFinished()

    def _hear(self) -> None:
        news: dict[str, str] = {}
        while self.child.canReadLine():
            line = bytes(self.child.readLine().data())
            news = json.loads(line) if line.startswith(b'{"') else news
        if "refused" in news:
            self._fail(news["refused"], news["about"])
        elif news:
            self._show_saved(Growth(Phase.GROWING, detail=str(self._path)))

    def _show_saved(self, growth: Growth) -> None:
        state = self._state
        try:
            machine = load_machine(self._path)
        except InputError as error:
            self._fail("other", str(error))
            return
        lifted, watching = state.scene.selection.lifted, state.scene.shows(cards.Grow)
        if watching and lifted == strongest(
            state.machine.record[-1].heads, state.machine.shape, "induction"
        ):
            lifted = strongest(machine.record[-1].heads, machine.shape, "induction")
        around = replace(state.scene.surroundings, growth=growth)
        actions.use_machine(state, machine, around, replace(state.scene.selection, lifted=lifted))

    def _ended(self, status: int, how: QProcess.ExitStatus) -> None:
        well = self._stopping or (status, how) == (0, QProcess.ExitStatus.NormalExit)
        if not self._state.scene.surroundings.growth.busy:
            return
        if self._path.exists():
            self._show_saved(Growth(Phase.ENDED if well else Phase.FAILED, "died", str(self._path)))
        elif well:
            set_growth(self._state, Growth())
        else:
            self._fail("died_at_once")

    def _faulted(self, fault: QProcess.ProcessError) -> None:
        if fault == QProcess.ProcessError.FailedToStart:
            self._fail("died_at_once")

    def _fail(self, reason: str, detail: str = "") -> None:
        set_growth(self._state, Growth(Phase.FAILED, reason, detail))
