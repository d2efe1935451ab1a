"""Has a child process make an export, so that the window goes on answering and can cancel it.

The child is `saver_child.py`. It is sent the order, and answers with its progress and then
the files or a refusal, all pickled. Only this side writes, so a cancelled export leaves nothing.
"""

import pickle
import subprocess
import sys
from contextlib import suppress
from threading import Thread

from PySide6.QtCore import QObject, Signal

from attn_machine.errors import InputError
from attn_machine.exhibit.changes import actions
from attn_machine.exhibit.changes.room_actions import set_saving
from attn_machine.exhibit.last_action import Refusal, Success
from attn_machine.exhibit.state import MachineState
from attn_machine.files import unused_path, write_atomically
from attn_machine_ui.exports.order import PictureOrder
from attn_machine_ui.exports.worksheet_order import WorksheetOrder
from attn_machine_ui.i18n.words import curated_files
from attn_machine_ui.user_files.folders import documents_folder, from_home
from attn_machine_ui.window.children.parcel import Parcel

CHILD = [sys.executable, "-P", "-m", "attn_machine_ui.window.children.saver_child"]


def save(
    state: MachineState, stem: str, files: dict[str, bytes], lack: Refusal | None = None
) -> None:
    """Under one new number in the documents folder. `files` go by what follows that number."""
    first = unused_path(documents_folder(), stem, *(f".{suffix}" for suffix in files))
    for suffix, data in files.items():
        write_atomically(first.with_suffix(f".{suffix}"), data)
    others = "".join(f", .{suffix}" for suffix in list(files)[1:])
    actions.tell(state, Success.SAVED, lack, detail=from_home(first) + others)


class Saver(QObject):
    _heard = Signal(object, object)  # from which child, and what

    def __init__(self, state: MachineState, window: QObject) -> None:
        super().__init__(window)
        self._state, self._stem = state, ""
        self._lack: Refusal | None = None
        self.child: subprocess.Popen[bytes] | None = None
        self._heard.connect(self._follow)

    def start(
        self, stem: str, order: PictureOrder | WorksheetOrder, lack: Refusal | None = None
    ) -> None:
        """`lack` says what the file will be without."""
        parcel = Parcel((order, curated_files()))
        self._stem, self._lack = stem, lack
        self.child = subprocess.Popen(CHILD, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self._listener = Thread(target=self._listen, args=(self.child, parcel), daemon=True)
        self._listener.start()
        set_saving(self._state, 0)
        actions.tell(self._state)

    def cancel(self) -> None:
        if self.child:
            self.child.kill()
            self._listener.join()
            self._end()
            actions.tell(self._state, Success.CANCELLED)

    def _listen(self, child: subprocess.Popen[bytes], parcel: Parcel) -> None:
        """On a thread, for both pipes block."""
        assert child.stdin is not None
        assert child.stdout is not None
        outcome = None
        with suppress(OSError, EOFError, pickle.UnpicklingError), child:
            with suppress(BrokenPipeError), child.stdin:  # it may have a refusal to tell
                parcel.send(child.stdin)
            while isinstance(news := pickle.load(child.stdout), int):
                self._heard.emit(child, news)
            outcome = news
        self._heard.emit(child, outcome)

    def _follow(self, child: object, news: int | dict[str, bytes] | InputError | None) -> None:
        state = self._state
        if child is not self.child:  # it was cancelled
            return
        if isinstance(news, int):
            set_saving(state, news)
            return
        self._end()
        if isinstance(news, dict):
            try:
                save(state, self._stem, news, self._lack)
            except InputError as error:
                actions.tell(state, refusal=Refusal.FAILED, detail=str(error))
        elif news is None:
            actions.tell(state, refusal=Refusal.EXPORT_DIED)
        else:
            actions.tell(state, refusal=Refusal(news.reason or Refusal.FAILED), detail=str(news))

    def _end(self) -> None:
        self.child = None
        set_saving(self._state, None)
