"""How staff make themselves known to a kiosk: by a chord of keys, or by holding its corners."""

import sys
from enum import Enum, auto

from PySide6.QtCore import QObject, Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent

from attn_machine_ui.window.input.key_places import american_key, modifier_at

Modifier = Qt.KeyboardModifier
HOLD_MS, BETWEEN_HOLDS_MS = 3000, 10_000


class Corner(Enum):
    LEFT = auto()
    RIGHT = auto()


# For a kiosk with no PIN. Neither a leaning visitor nor two resting hands make this pattern.
KNOCK = Corner.LEFT, Corner.RIGHT, Corner.LEFT


class Chord:
    """Ctrl+Alt+Shift+Q, by the keys' places as well as by their meanings.

    Where Alt+Shift or Ctrl+Shift switches the layout, the second of the two never counts as held.
    """

    def __init__(self) -> None:
        self._down: dict[int, Modifier] = {}  # by scan code

    def press(self, event: QKeyEvent) -> bool:
        """Whether this key completes it."""
        if modifier := modifier_at(event):
            self._down[event.nativeScanCode()] = modifier
        held = event.modifiers()
        for modifier in self._down.values():
            held |= modifier
        # On a Mac, Qt's Control is Command, with which this chord logs out. Its Meta is Control.
        control = Modifier.MetaModifier if sys.platform == "darwin" else Modifier.ControlModifier
        is_q = event.key() == Qt.Key.Key_Q or american_key(event) == "q"
        return is_q and (control | Modifier.AltModifier | Modifier.ShiftModifier) in held

    def release(self, event: QKeyEvent) -> None:
        self._down.pop(event.nativeScanCode(), None)

    def release_all(self) -> None:
        self._down.clear()


class Corners(QObject):
    left_held = Signal()
    knocked = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._holder: tuple[int, Corner] | None = None
        self._held: tuple[Corner, ...] = ()
        self.hold = QTimer(self, interval=HOLD_MS, singleShot=True)
        self.hold.timeout.connect(self._note_hold)
        self.patience = QTimer(self, interval=BETWEEN_HOLDS_MS, singleShot=True)
        self.patience.timeout.connect(self._forget)

    def press(self, finger: int, corner: Corner | None) -> None:
        if corner:
            self._holder = finger, corner
            self.hold.start()
        else:  # a visitor is at play, and whatever is in the corner is only resting there
            self.release_all()
            self._forget()

    def move(self, finger: int, corner: Corner | None) -> None:
        if self._holder != (finger, corner):
            self.release(finger)

    def release(self, finger: int) -> None:
        if self._holder and self._holder[0] == finger:
            self.release_all()

    def release_all(self) -> None:
        self._holder = None
        self.hold.stop()

    def _forget(self) -> None:
        self._held = ()

    def _note_hold(self) -> None:
        assert self._holder is not None
        _, corner = self._holder
        self._held = (*self._held, corner)[-len(KNOCK) :]
        self.patience.start()
        if corner == Corner.LEFT:
            self.left_held.emit()
        if self._held == KNOCK:
            self.knocked.emit()
