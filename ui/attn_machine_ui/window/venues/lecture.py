"""The window in a lecture hall: a clicker's keys, a spotlight, and a second screen for notes."""

from collections.abc import Callable
from dataclasses import replace

from PySide6.QtCore import QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import (
    QCloseEvent,
    QInputMethodEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPainterPath,
    QResizeEvent,
    QWheelEvent,
)

from attn_machine.exhibit.changes import actions, presenting, room_actions
from attn_machine.exhibit.last_action import Success
from attn_machine.exhibit.state import MachineState
from attn_machine.exhibit.surroundings import Curtain, Podium
from attn_machine_ui.action_table.action import Action, WindowRequest
from attn_machine_ui.action_table.navigation import BACK, NEXT
from attn_machine_ui.action_table.window import DIAL, JUMP, QUIT, START_SHOW
from attn_machine_ui.drawing import theme
from attn_machine_ui.drawing.canvas import Canvas
from attn_machine_ui.drawing.inks import colour, pen
from attn_machine_ui.picture import view_for
from attn_machine_ui.staging.layout import HEIGHT, WIDTH
from attn_machine_ui.staging.regions import close_up_at
from attn_machine_ui.window.input.keys import action_for
from attn_machine_ui.window.input.pointer import MOUSE
from attn_machine_ui.window.input.remote import STEPS, Remote
from attn_machine_ui.window.venues.podium_sign import draw_podium_sign
from attn_machine_ui.window.venues.screens import Screens
from attn_machine_ui.window.venues.speaker import SpeakerView
from attn_machine_ui.window.venues.stopwatch import Stopwatch
from attn_machine_ui.window.venues.teaching import TeachingWindow

Key = Qt.Key
MODIFIERS = Key.Key_Shift, Key.Key_Control, Key.Key_Alt, Key.Key_Meta
SPOT = 190
SMALLEST = QSize(320, 180)  # a projector's size is not ours to choose


class LectureWindow(TeachingWindow):
    closed = Signal()

    def __init__(self, state: MachineState) -> None:
        super().__init__(state)
        self.stopwatch, self._remote = Stopwatch(), Remote()
        self.speaker, self.rehearsal = SpeakerView(self, False), SpeakerView(self, True)
        self.screens = Screens(self, self.speaker)
        self._pointing_at = QPointF(WIDTH / 2, HEIGHT / 2)
        self._occasion: object = None
        self._arrived_with = ""
        self.setMinimumSize(SMALLEST)
        self.setMouseTracking(True)
        state.subscribe(self._follow_typing)
        self.opener.settled.connect(
            self._follow_occasion
        )  # the stop that waited may ask for typing
        self._follow_occasion()

    @property
    def _podium(self) -> Podium:
        return self.state.scene.surroundings.podium

    @property
    def _is_blank(self) -> bool:
        return self.state.scene.surroundings.curtain == Curtain.BLANK

    @property
    def _spot(self) -> QPointF:
        return focused.box.center() if (focused := self.keys.focused) else self._pointing_at

    def _follow_typing(self) -> None:
        """An input method would swallow the presenter's letter keys."""
        self.setAttribute(Qt.WidgetAttribute.WA_InputMethodEnabled, self._podium.typing)

    def _follow_occasion(self) -> None:
        """Called around every input. A scene that asks for typing takes it without T."""
        scene, podium = self.state.scene, self._podium
        occasion = podium.stop, scene.tour.beat, scene.tour.naming, scene.tour.covered, self.editing
        if occasion != self._occasion:
            self._occasion, self._arrived_with = occasion, scene.inputs.text
            asks = presenting.asks_for_typing(self.state) and not self.editing
            podium = replace(podium, typing=asks, awaiting=asks, dialled="")
            self._remote.park()
        elif scene.inputs.text != self._arrived_with:
            podium = replace(podium, awaiting=False)
        if podium != self._podium:
            room_actions.set_podium(self.state, podium)
        parked = self._clicks_step and self._remote.is_parked
        self.setCursor(Qt.CursorShape.BlankCursor if parked else Qt.CursorShape.ArrowCursor)

    def perform(self, action: Action) -> None:
        """As its key would. On a blank screen, a step only brings the picture back."""
        self.admits()
        if self._is_blank and action in (NEXT, BACK):
            room_actions.raise_curtain(self.state)
        else:
            action.perform(self.state, self.request)
        self._follow_occasion()

    def work(self, act: Callable[[], object]) -> None:
        super().work(act)
        self._follow_occasion()

    def present(self) -> None:
        self.set_editing(False)
        presenting.begin_lesson(self.state)
        self.stopwatch.reset()
        self._follow_occasion()

    def set_editing(self, editing: bool) -> None:
        self.rehearsal.hide()
        super().set_editing(editing)

    def request(self, request: WindowRequest, detail: str = "") -> None:
        match request:
            case WindowRequest.FILL_SCREEN:
                self.showFullScreen()
            case WindowRequest.ZOOM:
                spot = close_up_at((self._spot.x(), self._spot.y()), self.picture.regions())
                zoom = None if self._podium.zoom else spot
                room_actions.set_podium(self.state, replace(self._podium, zoom=zoom))
            case WindowRequest.SWAP_SCREENS:
                self.rehearsal.hide()
                self.screens.swap()
                if not self.speaker.isVisible():
                    actions.tell(self.state, Success.ONE_SCREEN)
            case WindowRequest.REHEARSE:
                self._toggle_rehearsal()
            case WindowRequest.TURN_NOTES:
                for view in (self.speaker, self.rehearsal):
                    view.turn_page()
            case WindowRequest.HOLD_TIMER | WindowRequest.RESET_TIMER:
                holding = request == WindowRequest.HOLD_TIMER
                (self.stopwatch.toggle if holding else self.stopwatch.reset)()
                for view in (self.speaker, self.rehearsal):
                    view.follow()
            case _:
                super().request(request, detail)

    def _toggle_rehearsal(self) -> None:
        """With a screen of their own, the notes are never put before the audience."""
        wanted = not self.rehearsal.isVisible() and not self.speaker.isVisible()
        if wanted and self.editing:
            self.set_editing(False)
        self.rehearsal.setVisible(wanted)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in MODIFIERS:
            return
        self._follow_occasion()
        action = action_for(event, self.state)
        if action is JUMP:
            self.keys.drop_focus()  # which would take Enter for itself
        elif self._podium.dialled and action not in DIAL:
            room_actions.set_podium(self.state, replace(self._podium, dialled=""))
            if event.key() in (Key.Key_Escape, Key.Key_Backspace):
                return
        if self._is_blank and action not in (START_SHOW, QUIT):
            room_actions.raise_curtain(self.state)
        elif event.key() == Key.Key_Escape and not self.editing:
            self._escape(event)
        else:
            super().keyPressEvent(event)
        self._follow_occasion()

    def _escape(self, event: QKeyEvent) -> None:
        """Clickers send it, so it never ends the talk. With nothing to close, it says what does."""
        if self.rehearsal.isVisible() and not self._podium.typing:
            self.rehearsal.hide()
            return
        before = self.state.scene, self.keys.focused
        super().keyPressEvent(event)
        if (self.state.scene, self.keys.focused) == before:
            apart = self.speaker.isVisible()
            actions.tell(
                self.state, Success.HOW_TO_END_BESIDE_NOTES if apart else Success.HOW_TO_END
            )

    def inputMethodEvent(self, event: QInputMethodEvent) -> None:
        if self._podium.typing:
            super().inputMethodEvent(event)
            self._follow_occasion()

    @property
    def _clicks_step(self) -> bool:
        """Whoever has brought up the controls has a mouse in their hand."""
        return not self._podium.console and not self.state.scene.hides_drawers

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._remote.see(event)
        step, point = STEPS.get(event.button()), event.position()
        on_picture = self.picture_area.contains(point.toPoint())
        if event.button() == Qt.MouseButton.LeftButton:
            aimed = on_picture and self.picture.target_at(self.in_picture(point))
            if self._is_blank or (self._clicks_step and (self._remote.is_parked or not aimed)):
                step = 1
        if step:
            self.perform(NEXT if step > 0 else BACK)
        elif on_picture:
            super().mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._remote.see(event)
        super().mouseMoveEvent(event)
        self._follow_occasion()

    def wheelEvent(self, event: QWheelEvent) -> None:
        if not self.editing and (step := self._remote.step_of_wheel(event)):
            self.perform(NEXT if step > 0 else BACK)

    def press_at(self, position: QPointF, finger: int = MOUSE) -> None:
        super().press_at(position, finger)
        self._follow_occasion()

    def move_to(self, position: QPointF, finger: int = MOUSE) -> None:
        super().move_to(position, finger)
        self._pointing_at = self.in_picture(position)
        if self._podium.spotlight:
            self.ask_for_frame()

    def draw_over(self, painter: QPainter) -> None:
        super().draw_over(painter)
        if self._podium.spotlight:
            shade = QPainterPath()
            shade.addRect(QRectF(-WIDTH, -HEIGHT, 3 * WIDTH, 3 * HEIGHT))
            shade.addEllipse(self._spot, SPOT, SPOT)
            with Canvas(painter, self.picture.view(self.pixels)).borrowed() as canvas:
                canvas.painter.fillPath(shade, colour(theme.BLACK, 165))
                canvas.shape(None, pen(theme.WHITE, 3)).drawEllipse(self._spot, SPOT, SPOT)
        draw_podium_sign(Canvas(painter, view_for(self.pixels)), self.state)

    def over_depends(self) -> object:
        scene = self.state.scene
        sign = scene.surroundings, self.picture.room, scene.tour.beat, len(self.state.venue.lesson)
        return super().over_depends(), sign, self._podium.spotlight and self._spot

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.rehearsal.setGeometry(self.rect())

    def closeEvent(self, event: QCloseEvent) -> None:
        self.speaker.close()
        super().closeEvent(event)
        self.closed.emit()
