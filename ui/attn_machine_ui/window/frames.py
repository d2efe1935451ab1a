"""A window's frames. It asks the display to repaint only what has changed, and the beads."""

from PySide6.QtCore import (
    QCoreApplication,
    QElapsedTimer,
    QEvent,
    QRect,
    QRectF,
    QSize,
    Qt,
    QTimer,
    Signal,
)
from PySide6.QtGui import (
    QHideEvent,
    QIcon,
    QImage,
    QPainter,
    QPaintEvent,
    QRegion,
    QResizeEvent,
    QShowEvent,
    QTransform,
)
from PySide6.QtWidgets import QWidget

from attn_machine.exhibit.measuring.worker import Worker
from attn_machine.exhibit.state import MachineState
from attn_machine.exhibit.surroundings import Curtain
from attn_machine.exhibit.unattended.autoplay import Autoplay
from attn_machine_assets import ICON
from attn_machine_ui.action_table.action import WindowRequest
from attn_machine_ui.drawing.lettering import forget_glyphs
from attn_machine_ui.drawing.sprites import forget_sprites
from attn_machine_ui.i18n.words import words_in
from attn_machine_ui.picture import Picture, room_of
from attn_machine_ui.window.system.heap import give_back_free_memory

FRAME_MS = 16
LONGEST_STEP = 0.05  # seconds; after a stall, parts carry on from where they were
RESIZE_PAUSE_MS = 150
TIDY_AFTER_MS = 2000
GLYPHS_KEPT_MS = 30_000
SMALLEST = QSize(960, 540)


class FrameWindow(QWidget):
    frame_drawn = Signal()
    picture_changed = Signal()

    def __init__(self, state: MachineState) -> None:
        super().__init__()
        self.state = state
        self.picture = picture = Picture(state, self.request)
        self.autoplay, self.worker = Autoplay(state), Worker(state)
        self._drawn_over: object = None
        self._stale = True
        # The last frame of another room, theme or zoom, which fades into the new one.
        self._parting, self._looks = QImage(), self._looks_of(state)
        self._fade = picture.motion.quick()

        self._clock = QElapsedTimer()
        self.ticker = QTimer(self, interval=FRAME_MS, timerType=Qt.TimerType.PreciseTimer)
        self.ticker.timeout.connect(self._tick)
        # Every size needs its own stamps, so the old frame is stretched until resizing pauses.
        self._resizing = QTimer(self, interval=RESIZE_PAUSE_MS, singleShot=True)
        self._resizing.timeout.connect(self._redraw)
        self._tidying = QTimer(self, interval=TIDY_AFTER_MS, singleShot=True)
        self._tidying.timeout.connect(give_back_free_memory)
        self.glyph_timer = QTimer(self, interval=GLYPHS_KEPT_MS, singleShot=True)
        self.glyph_timer.timeout.connect(forget_glyphs)

        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setMinimumSize(SMALLEST)
        self.setWindowIcon(QIcon(str(ICON)))
        state.subscribe(self._follow)

    def request(self, request: WindowRequest, detail: str = "") -> None:
        raise NotImplementedError

    @property
    def picture_area(self) -> QRect:
        """Where the picture is. It always has the window's top left corner."""
        return self.rect()

    @property
    def pixels(self) -> QSize:
        return self.picture_area.size() * self.devicePixelRatioF()

    @property
    def to_widget(self) -> QTransform:
        """From the picture's units to this widget's coordinates."""
        return self.picture.view(self.pixels).transform * self._from_pixels

    @property
    def _from_pixels(self) -> QTransform:
        return QTransform.fromScale(1 / self.devicePixelRatioF(), 1 / self.devicePixelRatioF())

    def _follow(self) -> None:
        scene = self.state.scene
        self.setWindowTitle(
            self.state.venue.title or words_in(scene.surroundings.language)("name.window")
        )
        if self._looks != self._looks_of(self.state):
            self._looks = self._looks_of(self.state)
            if not self.state.drawn_whole:  # a large model needs the memory, and few sprites
                forget_sprites()
            if not scene.surroundings.reduced_motion and not self._stale:
                self._parting = self.picture.frame.copy()
                self._fade.jump(1)
                self._fade.to(0)
        self._tidying.start()
        if not self.glyph_timer.isActive():  # a busy day must not put it off for ever
            self.glyph_timer.start()
        self._redraw()

    @staticmethod
    def _looks_of(state: MachineState) -> object:
        around = state.scene.surroundings
        return room_of(state.scene), state.drawn_whole, around.theme, around.podium.zoom

    def _redraw(self) -> None:
        self._stale = True
        self.ask_for_frame()
        if self.isVisible() and not self.isMinimized() and not self.ticker.isActive():
            self._clock.start()
            self.ticker.start()

    def _tick(self) -> None:
        self.advance(min(self._clock.restart() / 1000, LONGEST_STEP))

    def advance(self, seconds: float) -> None:
        """Move everything on, and ask for as little of a new frame as that needs."""
        motion = self.picture.motion
        moving = motion.moving
        still = self.state.scene.surroundings.reduced_motion
        self.picture.advance(0 if still else seconds)
        self.autoplay.advance(seconds)
        self.worker.deliver()
        if moving or self._stale:
            self._redraw()
        elif (still or not self.picture.flows) and not (self.autoplay.busy or self.worker.busy):
            self.ticker.stop()
        self._repaint(self._bead_areas())

    def ask_for_frame(self) -> None:
        QCoreApplication.postEvent(self, QEvent(QEvent.Type.UpdateRequest))

    def event(self, event: QEvent) -> bool:
        # Qt paints on this event, so it is the last moment at which to say what needs painting.
        if (
            event.type() == QEvent.Type.UpdateRequest
            and self.isVisible()
            and not self.isMinimized()
        ):
            self._refresh()
        return super().event(event)

    def _refresh(self) -> None:
        if self._resizing.isActive():
            return
        if self._stale or self.picture.size != self.pixels:
            self._stale, beads_were = False, self._bead_areas()
            self._repaint(self.picture.refresh(self.pixels) + beads_were + self._bead_areas())
            self.picture_changed.emit()
        over = self._fade.version, self.over_depends()
        if over != self._drawn_over:
            self._drawn_over = over
            self.update()

    def _bead_areas(self) -> list[QRect]:
        return [region.boundingRect() for *_, region in self.picture.flows]

    def _repaint(self, pixels: list[QRect]) -> None:
        to_widget = self._from_pixels
        for rect in pixels:
            self.update(to_widget.mapRect(QRectF(rect)).toAlignedRect())

    def paintEvent(self, event: QPaintEvent) -> None:
        self._refresh()
        with QPainter(self) as painter:
            if self._resizing.isActive():
                painter.drawImage(self.picture_area, self.picture.frame)
                return
            painter.setTransform(self._from_pixels)
            self.picture.paint(painter, whole=event.region() == QRegion(self.rect()))
            self.picture.draw_beads(painter)
            if fade := float(self._fade):
                painter.setOpacity(fade)
                painter.drawImage(0, 0, self._parting)
                painter.setOpacity(1)
            else:
                self._parting = QImage()
            if self.state.scene.surroundings.curtain != Curtain.BLANK:
                self.draw_over(painter)
        self.frame_drawn.emit()

    def draw_over(self, painter: QPainter) -> None:
        """What belongs to the window and not to the picture."""

    def over_depends(self) -> object:
        """All that `draw_over` reads."""
        return None

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self.picture.size.isValid():
            self._resizing.start()

    def showEvent(self, event: QShowEvent) -> None:
        self._redraw()

    def hideEvent(self, event: QHideEvent) -> None:
        self.ticker.stop()
        self._resizing.stop()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.WindowStateChange:
            self._redraw()
