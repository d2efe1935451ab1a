"""The exhibit's window: where keys, touches and dropped files arrive, in any venue."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QEvent, QPointF, Qt
from PySide6.QtGui import (
    QCloseEvent,
    QDragEnterEvent,
    QDropEvent,
    QEventPoint,
    QGuiApplication,
    QInputMethodEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QTouchEvent,
)

from attn_machine.exhibit.changes import room_actions
from attn_machine.exhibit.history import History
from attn_machine.exhibit.scene import Route
from attn_machine.exhibit.state import MachineState
from attn_machine_ui.action_table.action import WindowRequest
from attn_machine_ui.controls.composing import point_of_typing
from attn_machine_ui.drawing.canvas import Canvas
from attn_machine_ui.window.access.listening import Listening
from attn_machine_ui.window.access.reader import Reader
from attn_machine_ui.window.access.voice import system_voice
from attn_machine_ui.window.frames import FrameWindow
from attn_machine_ui.window.input.keys import Keys
from attn_machine_ui.window.input.pointer import MOUSE, Pointer
from attn_machine_ui.window.input.touches import PALM, Touches, is_on_a_trackpad
from attn_machine_ui.window.opener import Opener
from attn_machine_ui.window.panel import draw_focus
from attn_machine_ui.window.requests import Requests

_TOUCHES = {QEvent.Type.TouchBegin, QEvent.Type.TouchUpdate, QEvent.Type.TouchEnd}
_INTERRUPTIONS = {QEvent.Type.TouchCancel, QEvent.Type.WindowDeactivate, QEvent.Type.Hide}


class ExhibitWindow(FrameWindow):
    def __init__(self, state: MachineState) -> None:
        super().__init__(state)
        self.requests = Requests(state, self)
        self.opener = Opener(state, self)
        self.keys = Keys(self.picture, self.request)
        self.pointer = Pointer(self.picture, self)
        self.history = History(state)
        self.opener.letting_go.connect(self.history.let_go)
        self.frame_drawn.connect(self.opener.watch, Qt.ConnectionType.SingleShotConnection)
        self.reader = Reader(self)
        self.listening = Listening(self.picture, system_voice(), self)
        self._touches = Touches(self.picture)
        self.setAttribute(Qt.WidgetAttribute.WA_AcceptTouchEvents)
        self.setAttribute(Qt.WidgetAttribute.WA_InputMethodEnabled)
        state.subscribe(self._hint_at_input)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAcceptDrops(not state.venue.kiosk)

    def _hint_at_input(self) -> None:
        """Only a machine that reads word pieces can read Chinese."""
        hints = Qt.InputMethodHint.ImhNoPredictiveText
        self.setInputMethodHints(
            hints if self.state.machine.reads_pieces else hints | Qt.InputMethodHint.ImhLatinOnly
        )

    def draw_over(self, painter: QPainter) -> None:
        if focused := self.keys.focused:
            with Canvas(painter, self.picture.view(self.pixels)).borrowed() as canvas:
                draw_focus(canvas, focused.box.adjusted(-4, -4, 4, 4))

    def over_depends(self) -> object:
        focused = self.keys.focused
        return focused and focused.box

    def closeEvent(self, event: QCloseEvent) -> None:
        self.requests.grower.abandon()
        self.listening.stop()
        self.opener.cancel()
        self.requests.saver.cancel()

    def request(self, request: WindowRequest, detail: str = "") -> None:
        match request:
            case WindowRequest.UNDO:
                self.history.undo()
            case WindowRequest.PASTE:
                self.keys.paste()
            case WindowRequest.FOCUS_ON | WindowRequest.FOCUS_BACK:
                self.keys.move_focus(1 if request == WindowRequest.FOCUS_ON else -1)
                self.reader.catch_up()
            case WindowRequest.TOGGLE_FULL_SCREEN:
                self.setWindowState(self.windowState() ^ Qt.WindowState.WindowFullScreen)
            case WindowRequest.OPEN_MODEL:
                self.opener.knock(detail)
            case WindowRequest.GET_MODEL:
                self.opener.start(detail)
            case WindowRequest.CANCEL_DOWNLOAD:
                self.opener.cancel()
            case _:
                self.requests.run(request, detail)

    def admits(self) -> bool:
        """Asked before every key and press, which goes no further if the answer is no."""
        self.history.checkpoint()
        return True

    def work(self, act: Callable[[], object]) -> None:
        """A screen reader's press, which counts as any other."""
        if self.admits():
            act()

    def end_gestures(self) -> None:
        self._touches.lift_all()
        self.pointer.release_all()

    def event(self, event: QEvent) -> bool:
        if event.type() in _TOUCHES and isinstance(event, QTouchEvent):
            if not is_on_a_trackpad(event):
                self._touch(event)
            return True
        if isinstance(event, QMouseEvent) and self._touches.is_echo(event):
            return True
        if event.type() in _INTERRUPTIONS:
            self.end_gestures()
        return super().event(event)

    def _touch(self, event: QTouchEvent) -> None:
        landed, palm = {}, PALM * self.to_widget.m11()
        for point in event.points():
            size = point.ellipseDiameters()
            if point.state() == QEventPoint.State.Released:
                self.let_go(point.id())
            elif point.state() == QEventPoint.State.Updated:
                self.move_to(point.position(), point.id())
            elif (
                point.state() == QEventPoint.State.Pressed
                and max(size.width(), size.height()) < palm
            ):
                landed[point.id()] = point.position()
        if landed:
            room_actions.note_a_finger(self.state)
            points = {finger: self.in_picture(position) for finger, position in landed.items()}
            for finger in self._touches.land(points, event.timestamp()):
                self.press_at(landed[finger], finger)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self.press_at(event.position())

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self.move_to(event.position())

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self.let_go()

    def press_at(self, position: QPointF, finger: int = MOUSE) -> None:
        self.keys.drop_focus()
        if self.admits():
            self.pointer.press(self.in_picture(position), finger)
        self.ask_for_frame()

    def move_to(self, position: QPointF, finger: int = MOUSE) -> None:
        self.pointer.move(self.in_picture(position), finger)

    def let_go(self, finger: int = MOUSE) -> None:
        self._touches.lift(finger)
        self.pointer.release(finger)

    def in_picture(self, position: QPointF) -> QPointF:
        return self.to_widget.inverted()[0].map(position)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self.admits():
            event.setAccepted(self.keys.press(event))
            self.ask_for_frame()

    def inputMethodEvent(self, event: QInputMethodEvent) -> None:
        if (event.commitString() or event.preeditString()) and self.admits():
            self.keys.compose(event)
            QGuiApplication.inputMethod().update(Qt.InputMethodQuery.ImCursorRectangle)
        else:
            room_actions.compose(self.state, "")

    def inputMethodQuery(self, query: Qt.InputMethodQuery) -> Any:
        """An input method lists its candidates beside this rectangle."""
        if query == Qt.InputMethodQuery.ImCursorRectangle:
            return self.to_widget.mapRect(point_of_typing(self.picture.targets())).toRect()
        return super().inputMethodQuery(query)

    def focusNextPrevChild(self, forwards: bool) -> bool:
        return False  # so Tab arrives like any other key

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(bool(files_in(event)) and Route.EXPERIMENTS in self.state.venue.rooms)

    def dropEvent(self, event: QDropEvent) -> None:
        self.requests.grower.start(files_in(event))


def files_in(event: QDropEvent) -> list[str]:
    return [url.toLocalFile() for url in event.mimeData().urls() if url.isLocalFile()]
