"""Fingers and the mouse: a press acts at once, and a drag stays with what was pressed."""

from PySide6.QtCore import QObject, QPointF, QTimer

from attn_machine_ui.picture import Picture
from attn_machine_ui.staging.part import Target

MOUSE = -1  # among the fingers' numbers
FIRST_REPEAT_MS, REPEAT_MS = 450, 110
SLOP = 9  # a finger is never quite still, so a drag begins only this far from the press


class _Hold:
    """One finger on one target."""

    def __init__(self, target: Target, point: QPointF, beat: str | None) -> None:
        self.target, self.beat = target, beat
        self.acted_at = point
        self.dragging = False


class Pointer(QObject):
    """Each finger acts by itself, so one that only rests is in nobody's way."""

    def __init__(self, picture: Picture, parent: QObject) -> None:
        super().__init__(parent)
        self._picture = picture
        self._holds: dict[int, _Hold] = {}
        self._latest = MOUSE  # only its button repeats
        self._repeat = QTimer(self, singleShot=True)
        self._repeat.timeout.connect(self._press_again)

    def holds(self, finger: int) -> bool:
        return finger in self._holds

    def press(self, point: QPointF, finger: int = MOUSE) -> None:
        self.release(finger)
        if target := self._picture.target_at(point):
            self._repeat.stop()
            self._latest = finger
            # A part has one grip, which passes to the latest finger.
            for other, hold in list(self._holds.items()):
                if target.drag and hold.target.drag == target.drag:
                    self.release(other)
            self._holds[finger] = _Hold(target, point, self._picture.state.scene.tour.beat)
            if target.repeats:
                self._repeat.start(FIRST_REPEAT_MS)
            target.press(point)
            self._update_others(finger)

    def move(self, point: QPointF, finger: int = MOUSE) -> None:
        hold = self._holds.get(finger)
        if hold is None or self._picture.state.scene.tour.beat != hold.beat:
            return  # a clicker can change the scene in the middle of a drag
        hold.dragging |= (point - hold.acted_at).manhattanLength() > SLOP
        if hold.target.drag and hold.dragging:
            hold.acted_at = point
            hold.target.drag(point)
            self._update_others(finger)
        elif finger == self._latest and not hold.target.contains(point):
            self._repeat.stop()

    def release(self, finger: int = MOUSE) -> None:
        self._holds.pop(finger, None)
        if finger == self._latest:
            self._repeat.stop()

    def release_all(self) -> None:
        self._holds.clear()
        self._repeat.stop()

    def _update_others(self, finger: int) -> None:
        """What one finger does can move another's target, or take it away.

        The other must also travel again before it drags, or its trembling would undo that.
        """
        others = [
            number for number, hold in self._holds.items() if number != finger and hold.target.drag
        ]
        now = {target.name: target for target in self._picture.targets()} if others else {}
        for number in others:
            hold = self._holds[number]
            if hold.target.name in now:
                hold.target, hold.dragging = now[hold.target.name], False
            else:
                self.release(number)

    def _press_again(self) -> None:
        # Look the button up afresh: it may have been switched off, or gone, since the last press.
        finger, hold = self._latest, self._holds[self._latest]
        target = self._picture.target_at(hold.acted_at)
        if target and target.name == hold.target.name:
            self._repeat.start(REPEAT_MS)
            target.press(hold.acted_at)
            self._update_others(finger)
