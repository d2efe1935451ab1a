"""Takes down a notice that matters only for a moment. One that names a file or a fault stays."""

from PySide6.QtCore import QObject, QTimer

from attn_machine.exhibit.changes import actions
from attn_machine.exhibit.last_action import Success
from attn_machine.exhibit.state import MachineState

PASSING = Success.UNDONE, Success.COPIED, Success.HOW_TO_END, Success.HOW_TO_END_BESIDE_NOTES
SHOWN_MS = 5000


class PassingNotices(QTimer):
    def __init__(self, state: MachineState, window: QObject) -> None:
        super().__init__(window, interval=SHOWN_MS, singleShot=True)
        self._state = state
        self.timeout.connect(self._take_down)
        state.subscribe(self._follow)

    def _follow(self) -> None:
        done = self._state.scene.last_action
        if done.success in PASSING and not done.refusal:
            self.start()
        else:
            self.stop()

    def _take_down(self) -> None:
        actions.tell(self._state)
