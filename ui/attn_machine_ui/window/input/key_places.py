"""Which key was struck, by its place on the keyboard and whatever the layout makes of it."""

import sys

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent

# The letters, digits and full stop of an American keyboard, by each system's numbers for them.
_SCAN_CODES = "  1234567890    qwertyuiop    asdfghjkl     zxcvbnm ."
_MAC_CODES = "asdfhgzxcv bqweryt123465 97 80 ou ip lj k    nm."
_X11_OFFSET = 8  # which Wayland has too
Modifier = Qt.KeyboardModifier
_MODIFIERS = {
    **dict.fromkeys((29, 97), Modifier.ControlModifier),
    **dict.fromkeys((42, 54), Modifier.ShiftModifier),
    **dict.fromkeys((56, 100), Modifier.AltModifier),
}


def american_key(event: QKeyEvent) -> str:
    """What an American keyboard has in its place, or nothing."""
    keys, code = _SCAN_CODES, _scan_code(event)
    if sys.platform == "darwin":  # where Qt gives no scan code
        keys, code = _MAC_CODES, event.nativeVirtualKey()
    return keys[code].strip() if 0 <= code < len(keys) else ""


def modifier_at(event: QKeyEvent) -> Modifier | None:
    """Ctrl, Shift or Alt, even where the key has been given another job."""
    return _MODIFIERS.get(_scan_code(event))


def _scan_code(event: QKeyEvent) -> int:
    return event.nativeScanCode() - _X11_OFFSET * (sys.platform != "win32")
