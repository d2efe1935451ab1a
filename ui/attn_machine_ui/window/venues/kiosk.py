"""The window on a museum's floor. Only staff can lead it out."""

from collections.abc import Callable

from PySide6.QtCore import QElapsedTimer, QEvent, QPointF, Qt, QTimer, Signal
from PySide6.QtGui import QCloseEvent, QGuiApplication, QKeyEvent

from attn_machine.exhibit.state import MachineState
from attn_machine.exhibit.surroundings import Curtain
from attn_machine.exhibit.unattended.attendant import Attendant, Rules
from attn_machine_ui.action_table.action import WindowRequest
from attn_machine_ui.window.exhibit import ExhibitWindow
from attn_machine_ui.window.input.pointer import MOUSE
from attn_machine_ui.window.venues.staff import Chord, Corner, Corners

ROUND_MS = 100
CORNER = 120
STIRRING = 12  # a touch that has moved less than this is only resting, and keeps no visit going
SHUTDOWN_MS = 60_000  # after this long, a shutdown must have been called off


class KioskWindow(ExhibitWindow):
    staff_left = Signal()
    closed_by_system = Signal()

    def __init__(
        self,
        state: MachineState,
        rules: Rules,
        count: Callable[[str], None],
        running_for: float = 0,
    ) -> None:
        super().__init__(state)
        self.attendant = Attendant(state, rules, count, running_for)
        self._stirred_at: dict[int, QPointF] = {}
        self._may_close = False
        self._since = QElapsedTimer()
        self._since.start()
        self.rounds = QTimer(self, interval=ROUND_MS)
        self.rounds.timeout.connect(lambda: self.make_round(min(self._since.restart() / 1000, 1)))
        self.rounds.start()
        self._chord, self.corners = Chord(), Corners(self)
        if rules.pin:
            self.corners.left_held.connect(self.attendant.ask_for_pin)
        else:
            self.corners.knocked.connect(self._answer_knock)
        self._shutdown = QTimer(self, interval=SHUTDOWN_MS, singleShot=True)
        application = QGuiApplication.instance()
        assert isinstance(application, QGuiApplication)
        application.commitDataRequest.connect(self._expect_shutdown)
        self.setMinimumSize(0, 0)  # the screen's size is not ours to choose
        self.setCursor(Qt.CursorShape.BlankCursor)
        self.setWindowFlags(Qt.WindowType.FramelessWindowHint | Qt.WindowType.WindowStaysOnTopHint)

    def make_round(self, seconds: float) -> None:
        self.attendant.advance(seconds)
        if self.state.scene.surroundings.curtain in (Curtain.COUNTDOWN, Curtain.ATTRACT):
            self.end_gestures()
            self.keys.drop_focus()

    def admits(self) -> bool:
        return not self.attendant.touched()

    def request(self, request: WindowRequest, detail: str = "") -> None:
        if request == WindowRequest.ENTER_DIGIT and self.attendant.enter_digit(detail):
            self.let_staff_out()
        else:
            super().request(request, detail)

    def let_staff_out(self) -> None:
        self._may_close = True
        self.rounds.stop()
        self.staff_left.emit()

    def _answer_knock(self) -> None:
        if self.attendant.has_just_started:
            self.let_staff_out()

    def _expect_shutdown(self) -> None:
        """A Mac says the same of Command+Q, which is told apart by the Command key."""
        if Qt.KeyboardModifier.ControlModifier not in QGuiApplication.queryKeyboardModifiers():
            self._shutdown.start()

    def _corner_at(self, position: QPointF) -> Corner | None:
        reach = CORNER * self.to_widget.m11()
        if position.y() >= reach or reach <= position.x() <= self.width() - reach:
            return None
        return Corner.LEFT if position.x() < reach else Corner.RIGHT

    def press_at(self, position: QPointF, finger: int = MOUSE) -> None:
        point, curtain = self.in_picture(position), self.state.scene.surroundings.curtain
        invitation = self.picture.target_at(point) if curtain == Curtain.ATTRACT else None
        super().press_at(position, finger)
        if invitation:  # The screen has woken in its own language, which this may change.
            invitation.press(point)
        self._stirred_at[finger] = position
        self.corners.press(finger, self._corner_at(position))

    def move_to(self, position: QPointF, finger: int = MOUSE) -> None:
        self.corners.move(finger, self._corner_at(position))
        moved = position - self._stirred_at.get(finger, position)
        if self.pointer.holds(finger) and moved.manhattanLength() > STIRRING:
            self._stirred_at[finger] = position
            self.attendant.touched()
        super().move_to(position, finger)

    def let_go(self, finger: int = MOUSE) -> None:
        self._stirred_at.pop(finger, None)
        self.corners.release(finger)
        super().let_go(finger)

    def end_gestures(self) -> None:
        self._stirred_at.clear()
        self.corners.release_all()
        super().end_gestures()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self._chord.press(event):  # it is no visit, and wakes nothing
            self.let_staff_out()
        else:
            if event.text().isalpha() and self.state.scene.surroundings.curtain == Curtain.ATTRACT:
                self.attendant.touched()  # the first letter of a name wakes it, and is kept
            super().keyPressEvent(event)

    def keyReleaseEvent(self, event: QKeyEvent) -> None:
        self._chord.release(event)

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.ActivationChange:
            self._chord.release_all()  # another window may be told that they were let go
        super().changeEvent(event)

    def closeEvent(self, event: QCloseEvent) -> None:
        event.setAccepted(self._may_close or self._shutdown.isActive())
        if self._shutdown.isActive():
            self.closed_by_system.emit()
