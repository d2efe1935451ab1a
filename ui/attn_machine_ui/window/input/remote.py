"""A remote control that passes for a mouse: it clicks and scrolls, but never moves the pointer."""

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QCursor, QMouseEvent, QWheelEvent

Button = Qt.MouseButton
STEPS = {Button.ForwardButton: 1, Button.BackButton: -1, Button.RightButton: -1}
STIRRING = 4  # pixels; a mouse on a lectern is never quite still
NOTCH, WHEEL_REST_MS = 120, 250


class Remote:
    def __init__(self) -> None:
        self._parked_at: QPointF | None = QPointF(QCursor.pos())
        self._seen_at = QPointF(QCursor.pos())
        self._turned, self._turned_at, self._has_stepped = 0, 0, False

    @property
    def is_parked(self) -> bool:
        """The pointer has not moved since this scene came up, so it points at nothing."""
        return self._parked_at is not None

    def park(self) -> None:
        self._parked_at = self._seen_at

    def see(self, event: QMouseEvent) -> None:
        self._seen_at = at = event.globalPosition()
        if self._parked_at is not None and (at - self._parked_at).manhattanLength() > STIRRING:
            self._parked_at = None

    def step_of_wheel(self, event: QWheelEvent) -> int:
        """One step for a notch, or for a whole flick of a touchpad."""
        if abs(event.timestamp() - self._turned_at) > WHEEL_REST_MS:
            self._turned, self._has_stepped = 0, False
        self._turned_at = event.timestamp()
        self._turned += event.angleDelta().y()
        if self._has_stepped or abs(self._turned) < NOTCH:
            return 0
        self._has_stepped = True
        return 1 if self._turned < 0 else -1
