"""What the speaker sees: the notes, the audience's picture, what comes next, and the time.

It is a window of its own on a second screen, and covers the picture in a rehearsal on one.
"""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QCoreApplication, QRectF, Qt, QTime, QTimer
from PySide6.QtGui import (
    QHideEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QShowEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import QWidget

from attn_machine.exhibit.surroundings import Curtain
from attn_machine_ui.action_table import navigation, window
from attn_machine_ui.action_table.action import holds
from attn_machine_ui.cue import cue
from attn_machine_ui.drawing import theme
from attn_machine_ui.drawing.canvas import LEFT, RIGHT, Canvas
from attn_machine_ui.drawing.inks import colour, pen
from attn_machine_ui.drawing.lettering import Paragraph, Style, flow
from attn_machine_ui.i18n.words import Words, cut_short, words_in
from attn_machine_ui.picture import view_for
from attn_machine_ui.window.panel import PanelButton, canvas_on
from attn_machine_ui.window.venues.note_pages import pages_of
from attn_machine_ui.window.venues.podium_sign import podium_hint

if TYPE_CHECKING:
    from attn_machine_ui.window.venues.lecture import LectureWindow

NOTES = 70, 226, 900, 600
MEASURED = QRectF(70, 846, 900, 120)
PREVIEW = QRectF(1020, 226, 840, 472.5)
NEXT = QRectF(1020, 760, 840, 206)
CLOCKS = QRectF(1400, 20, 480, 175)
BUTTONS_TOP, BUTTONS_HEIGHT = 988, 68
BUTTONS = (  # with their left edges and widths
    (navigation.BACK, 70, 68),
    (navigation.NEXT, 148, 68),
    (window.TURN_NOTES, 246, 360),
    (window.REHEARSE, 616, 354),
    (window.HOLD_TIMER, 1020, 270),
    (window.RESET_TIMER, 1300, 270),
    (window.QUIT, 1590, 270),
)
DARK = theme.THEMES["gallery"]
TYPING_HINT = "#8fc1ff"


class SpeakerView(QWidget):
    def __init__(self, lecture: "LectureWindow", covering: bool) -> None:
        super().__init__(lecture if covering else None)
        self._lecture, self._state = lecture, lecture.state
        self._cue, self._page = cue(self._state, self._words), 0
        self._each_second = QTimer(self, interval=500)
        self._each_second.timeout.connect(partial(self._repaint, CLOCKS))
        self._buttons = {}
        for action, *_ in BUTTONS:
            sign = {navigation.BACK: "back", navigation.NEXT: "on"}.get(action, "")
            button = PanelButton(self, action.name, partial(lecture.perform, action), sign)
            button.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # each has a key of its own
            self._buttons[action] = button
        lecture.destroyed.connect(self.deleteLater)
        lecture.picture_changed.connect(self._repaint_preview)
        self.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
        self.setAttribute(Qt.WidgetAttribute.WA_NoMousePropagation)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setCursor(Qt.CursorShape.ArrowCursor)
        self.setMouseTracking(True)
        self.hide()
        self._state.subscribe(self.follow)

    @property
    def _words(self) -> Words:
        return words_in(self._state.scene.surroundings.language)

    @property
    def pages(self) -> list[Paragraph]:
        return pages_of(self._cue.notes, Style(46, DARK.body), NOTES)

    @property
    def page(self) -> Paragraph:
        return self.pages[self._page]

    def turn_page(self) -> None:
        self._page = (self._page + 1) % len(self.pages)
        self.follow()

    def follow(self) -> None:
        if not self.isVisible():
            return
        state, words, earlier = self._state, self._words, self._cue
        self._cue = cue(state, words)
        if (self._cue.place, self._cue.notes) != (earlier.place, earlier.notes):
            self._page = 0
        held, pages = self._lecture.stopwatch.is_held, len(self.pages)
        labels = {
            navigation.BACK: words("sign.back"),
            navigation.NEXT: words("sign.on"),
            window.TURN_NOTES: words("speaker.page", number=self._page + 1, count=pages),
            window.REHEARSE: words("speaker.to_picture"),
            window.HOLD_TIMER: words("speaker.run" if held else "speaker.hold"),
            window.RESET_TIMER: words("speaker.reset"),
            window.QUIT: words("speaker.quit_key"),
        }
        for action, button in self._buttons.items():
            lit = action is window.TURN_NOTES or (action is window.HOLD_TIMER and held)
            button.follow(labels[action], holds(action.enabled, state), lit)
        self._buttons[window.TURN_NOTES].setVisible(pages > 1)
        self._buttons[window.REHEARSE].setVisible(not self.isWindow())
        self.setWindowTitle(words("speaker.title"))
        self.setAccessibleDescription(self._cue.notes)
        self.update()

    def _repaint(self, area: QRectF) -> None:
        self.update(view_for(self.size()).transform.mapRect(area).toAlignedRect())

    def _repaint_preview(self) -> None:
        self._repaint(PREVIEW)

    @property
    def _preview(self) -> QRectF:
        """The audience's screen keeps its shape."""
        shape = self._lecture.picture_area.size().toSizeF()
        box = QRectF(PREVIEW)
        box.setSize(shape.scaled(PREVIEW.size(), Qt.AspectRatioMode.KeepAspectRatio))
        box.moveCenter(PREVIEW.center())
        return box

    def paintEvent(self, event: QPaintEvent) -> None:
        view = view_for(self.size())
        area = view.transform.inverted()[0].mapRect(QRectF(event.rect())).adjusted(4, 4, -4, -4)
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), colour(DARK.wall))
            canvas = canvas_on(self, painter, view)
            self._draw_clocks(canvas)
            if area.intersects(PREVIEW):
                self._draw_preview(canvas)
            if not PREVIEW.contains(area) and not CLOCKS.contains(area):
                self._draw_words(canvas)

    def _draw_clocks(self, canvas: Canvas) -> None:
        stopwatch, now = self._lecture.stopwatch, QTime.currentTime().toString("HH:mm")
        ink = theme.FADED if stopwatch.is_held else DARK.heading
        canvas.text(str(stopwatch), 1860, 120, Style(110, ink), RIGHT, 440)
        time = self._words("speaker.time", time=now)
        canvas.text(time, 1860, 172, Style(36, DARK.accent), RIGHT, 440)

    def _draw_preview(self, canvas: Canvas) -> None:
        box = self._preview
        if self._state.scene.surroundings.curtain == Curtain.BLANK:
            blank, middle = self._words("speaker.blank"), box.center()
            canvas.text(blank, middle.x(), middle.y(), Style(44, DARK.news), room=box.width() - 40)
        else:
            smooth = Qt.TransformationMode.SmoothTransformation
            pixels = (box.size() * canvas.view.scale).toSize()
            if not (frame := self._lecture.picture.frame).isNull():
                canvas.painter.drawImage(box, frame.scaled(pixels, mode=smooth))
        canvas.shape(None, pen(DARK.accent, 2)).drawRect(box.adjusted(1, 1, -1, -1))

    def _draw_words(self, canvas: Canvas) -> None:
        said = self._cue
        canvas.text(said.place, 70, 80, Style(32, DARK.accent, spacing=2), LEFT, 1200)
        canvas.text(cut_short(said.title, 80), 70, 164, Style(76, DARK.heading), LEFT, 1300)
        canvas.line(70, 200, 1860, 200, pen(DARK.accent, 1.5))
        canvas.paragraphs([self.page])
        canvas.paragraphs(flow([(said.measured, Style(36, DARK.news, italic=True))], MEASURED))
        typing = self._state.scene.surroundings.podium.typing
        style = Style(28, TYPING_HINT if typing else theme.FADED, bold=typing)
        canvas.text(podium_hint(self._state), PREVIEW.left(), 734, style, LEFT, PREVIEW.width())
        first, second = (
            (said.click, said.next_title) if said.click else (said.next_title, said.next_notes)
        )
        coming = [
            (first, Style(42, DARK.news if said.click else DARK.invitation, bold=True)),
            (second, Style(32, DARK.invitation)),
        ]
        canvas.paragraphs(flow(coming, NEXT, 0.3))

    def _hand_on(self, event: QMouseEvent) -> None:
        """The machine can be worked in the preview. Anywhere else is as bare as the wall."""
        point = view_for(self.size()).transform.inverted()[0].map(event.position())
        box, area = self._preview, self._lecture.picture_area
        within = (point - box.topLeft()) * (area.width() / box.width())
        QCoreApplication.sendEvent(
            self._lecture,
            QMouseEvent(
                event.type(),
                within,
                event.globalPosition(),
                event.button(),
                event.buttons(),
                event.modifiers(),
            ),
        )

    mousePressEvent = mouseDoubleClickEvent = mouseMoveEvent = mouseReleaseEvent = _hand_on

    def wheelEvent(self, event: QWheelEvent) -> None:
        self._lecture.wheelEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        self._lecture.keyPressEvent(event)
        event.accept()

    def focusNextPrevChild(self, forwards: bool) -> bool:
        return False  # so Tab arrives like any other key

    def resizeEvent(self, event: QResizeEvent) -> None:
        for action, left, width in BUTTONS:
            box = QRectF(left, BUTTONS_TOP, width, BUTTONS_HEIGHT)
            self._buttons[action].place(view_for(self.size()), box)

    def showEvent(self, event: QShowEvent) -> None:
        self._each_second.start()
        self.follow()

    def hideEvent(self, event: QHideEvent) -> None:
        self._each_second.stop()
