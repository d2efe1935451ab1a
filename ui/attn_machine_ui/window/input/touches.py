"""Which of the things that a system reports of a touch screen are presses that someone meant."""

from typing import NamedTuple

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QInputDevice, QMouseEvent, QTouchEvent

from attn_machine_ui.picture import Picture
from attn_machine_ui.staging.part import Target

Device = QInputDevice.DeviceType
# In the picture's units, of which a 24-inch screen has about 36 to the centimetre.
PALM = 130  # a touch this wide is no finger
HAND_SPAN = 600
WHOLE_HAND = 3  # fingers that land together within that span
TOGETHER_MS = 60  # X11 reports the fingers of a hand one by one


def is_on_a_trackpad(event: QTouchEvent) -> bool:
    """A Mac reports two fingers there as touches under the mouse's pointer."""
    return event.deviceType() == Device.TouchPad


class _Contact(NamedTuple):
    landed_ms: int
    point: QPointF
    seen: list[Target]  # what was on offer as it landed


class Touches:
    def __init__(self, picture: Picture) -> None:
        self._picture = picture
        self._down: dict[int, _Contact] = {}
        self._has_had_any = False

    def is_echo(self, event: QMouseEvent) -> bool:
        """Windows sends each touch again as a click. A pen's click is the only word of the pen."""
        by_system = event.source() == Qt.MouseEventSource.MouseEventSynthesizedBySystem
        if event.deviceType() == Device.TouchScreen:
            return by_system or self._has_had_any
        return by_system and event.deviceType() == Device.Mouse

    def land(self, points: dict[int, QPointF], when_ms: int) -> list[int]:
        """Of these new fingers, those that press: not a hand's, nor a second on the same thing."""
        self._has_had_any = True
        for finger in points:
            self.lift(finger)
        earlier = [c for c in self._down.values() if abs(when_ms - c.landed_ms) < TOGETHER_MS]
        together = [*(contact.point for contact in earlier), *points.values()]
        seen, pressing = self._picture.targets(), []
        for finger, point in points.items():
            near = sum((point - other).manhattanLength() < HAND_SPAN for other in together)
            if near < WHOLE_HAND and not any(_on_the_same(c, point) for c in earlier):
                pressing.append(finger)
            self._down[finger] = _Contact(when_ms, point, seen)
            earlier.append(self._down[finger])
        return pressing

    def lift(self, finger: int) -> None:
        self._down.pop(finger, None)

    def lift_all(self) -> None:
        self._down.clear()


def _on_the_same(contact: _Contact, point: QPointF) -> bool:
    """As things stood before the first of the two had changed them."""
    first, second = (
        next((target for target in contact.seen if target.contains(at)), None)
        for at in (contact.point, point)
    )
    return first is second
