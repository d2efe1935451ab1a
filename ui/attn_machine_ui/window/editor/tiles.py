"""A row of tiles that scrolls. One is touched to choose it, and dragged to move it."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from PySide6.QtCore import QPointF, QRect, QRectF, QSize, Qt, QTimer, Signal
from PySide6.QtGui import (
    QFocusEvent,
    QFontMetricsF,
    QImage,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import QWidget

from attn_machine_ui.drawing import theme
from attn_machine_ui.drawing.canvas import CENTRE, LEFT, Canvas
from attn_machine_ui.drawing.inks import colour, pen
from attn_machine_ui.drawing.lettering import Style, flow, font_for
from attn_machine_ui.drawing.view import View
from attn_machine_ui.window.access.reader import reader_is_running
from attn_machine_ui.window.panel import canvas_on, draw_focus

if TYPE_CHECKING:
    from attn_machine_ui.window.access.stand_ins import StandIns

Key = Qt.Key
PICTURE, PITCH, TILES_HEIGHT = QRectF(8, 8, 232, 130.5), 248, 176
SLOP = 14  # a drag begins only this far from the press
EDGE_MS = 350  # between steps, while a tile is held beyond an end of the row
NOTCH = 120  # of a wheel


class Tile(NamedTuple):
    caption: str
    face: str = ""  # the words on one that has no picture


class Tiles(QWidget):
    chosen = Signal(int)
    moved = Signal(int)  # the current tile, to this place
    scrolled = Signal()

    def __init__(self, parent: QWidget, picture_of: Callable[[int], QImage | None]) -> None:
        super().__init__(parent)
        self._picture_of = picture_of
        self._tiles: Sequence[Tile] = ()
        self._current: int | None = None
        self._movable, self._if_empty = False, ""
        self._first, self._scale, self._turned = 0, 1.0, 0
        self._pressed: QPointF | None = None
        self._dragged: QPointF | None = None
        self._looked_at: int | None = None  # by the keyboard, in a row whose tiles cannot be moved
        self._by_keys = False
        self.title = ""  # for a screen reader
        self._stand_ins: StandIns | None = None
        self._at_edge = QTimer(self, interval=EDGE_MS)
        self._at_edge.timeout.connect(self._scroll_under_drag)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)

    @property
    def room(self) -> int:
        return max(1, int(self.width() / self._scale / PITCH + 0.02))

    @property
    def in_view(self) -> range:
        return range(self._first, min(self._first + self.room, len(self._tiles)))

    @property
    def picture_size(self) -> QSize:
        return (PICTURE.size() * self._scale * self.devicePixelRatioF()).toSize()

    def middle_of(self, index: int) -> QPointF:
        return self._box(index).center() * self._scale

    def lay_out(self, area: QRect, scale: float) -> None:
        self._scale = scale
        self.setGeometry(area)
        self._bring_into_view(self._current)

    def show_row(
        self, tiles: Sequence[Tile], current: int | None, movable: bool, if_empty: str = ""
    ) -> None:
        changed = (current, len(tiles)) != (self._current, len(self._tiles))
        self._tiles, self._current = tiles, current
        self._movable, self._if_empty = movable, if_empty
        if changed:
            self._looked_at = None
            self._bring_into_view(current)
        self._tell_reader()
        self.update()

    def scroll_by(self, tiles: int) -> None:
        self._first = max(0, min(self._first + tiles, len(self._tiles) - self.room))
        self.scrolled.emit()
        self._tell_reader()
        self.update()

    def _tell_reader(self) -> None:
        """The row has the focus, so it is named for the tile that the keys have come to."""
        if not reader_is_running():
            return
        from attn_machine_ui.window.access.stand_ins import StandIns, Thing

        names = [" ".join(f"{tile.face} {tile.caption}".split()) for tile in self._tiles]
        keyed = names[self._keyed] if self._keyed < len(names) else self._if_empty
        self.setAccessibleName(f"{self.title}: {keyed}")
        if self._stand_ins is None:
            self._stand_ins = StandIns(self)
            self._stand_ins.worked.connect(lambda act: act())
            self._stand_ins.made.connect(lambda tile: tile.setFocusPolicy(Qt.FocusPolicy.NoFocus))
        things = [
            Thing(
                f"tile.{index}",
                names[index],
                View(self._scale).transform.mapRect(self._box(index)).toRect(),
                press=partial(self.chosen.emit, index),
                checked=index == self._current,
            )
            for index in self.in_view
        ]
        self._stand_ins.follow(things, self.rect())

    def _bring_into_view(self, index: int | None) -> None:
        first = 0 if index is None else max(index - self.room + 1, min(self._first, index))
        self.scroll_by(first - self._first)

    def _box(self, index: int) -> QRectF:
        return PICTURE.translated(PITCH * (index - self._first), 0)

    def _index_at(self, point: QPointF) -> int:
        return self._first + int(point.x() / self._scale // PITCH)

    def _landing(self, point: QPointF) -> int:
        return max(self.in_view[0], min(self._index_at(point), self.in_view[-1]))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        index, movable = self._index_at(event.position()), self._movable
        if event.button() == Qt.MouseButton.LeftButton and index in self.in_view:
            self.chosen.emit(index)
            self._pressed = event.position() if movable else None

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """The first click may have put another row here, so the second does nothing."""

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._pressed is None:
            return
        travelled = (event.position() - self._pressed).manhattanLength()
        if self._dragged is not None or travelled > SLOP * self._scale:
            self._dragged = event.position()
            if not self._at_edge.isActive():
                self._at_edge.start()
            self.update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        dragged, self._pressed, self._dragged = self._dragged, None, None
        self._at_edge.stop()
        if dragged is not None and self.in_view:
            self.moved.emit(self._landing(dragged))
        self.update()

    def _scroll_under_drag(self) -> None:
        if self._dragged is not None:
            self.scroll_by((self._dragged.x() >= self.width()) - (self._dragged.x() < 0))

    def wheelEvent(self, event: QWheelEvent) -> None:
        self._turned -= event.angleDelta().x() + event.angleDelta().y()
        notches = int(self._turned / NOTCH)
        self._turned -= notches * NOTCH
        self.scroll_by(notches)

    @property
    def _keyed(self) -> int:
        return (self._current or 0) if self._looked_at is None else self._looked_at

    def keyPressEvent(self, event: QKeyEvent) -> None:
        here, last = self._keyed, len(self._tiles) - 1
        places: dict[int, int] = {Key.Key_Home: 0, Key.Key_End: last}
        places |= dict.fromkeys((Key.Key_Left, Key.Key_PageUp), max(here - 1, 0))
        places |= dict.fromkeys((Key.Key_Right, Key.Key_PageDown), min(here + 1, last))
        place = places.get(event.key())
        if self._tiles and event.key() in (Key.Key_Return, Key.Key_Enter):
            self.chosen.emit(here)
        elif place is None or not self._tiles:
            event.ignore()
        elif not self._movable:
            self._looked_at = place
            self._bring_into_view(place)
        elif event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            self.moved.emit(place)
        else:
            self.chosen.emit(place)

    def focusInEvent(self, event: QFocusEvent) -> None:
        self._by_keys = event.reason() != Qt.FocusReason.MouseFocusReason
        self._tell_reader()
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            canvas = canvas_on(self, painter, View(self._scale))
            if not self._tiles:
                room = QRectF(60, 56, self.width() / self._scale - 120, 100)
                canvas.paragraphs(flow([(self._if_empty, Style(34, theme.IVORY))], room, 0, CENTRE))
                return
            order = list(range(len(self._tiles)))
            held = None if self._dragged is None else self._current
            if self._dragged is not None and held is not None:
                order.insert(self._landing(self._dragged), order.pop(held))
            for place in self.in_view:
                with canvas.faded(0.3 if order[place] == held else 1):
                    self._draw_tile(canvas, order[place], self._box(place))
                self._draw_caption(canvas, order[place], self._box(place))
            if self._dragged is not None and held is not None:
                across = self._dragged.x() / self._scale - PICTURE.center().x()
                self._draw_tile(canvas, held, PICTURE.translated(across, 0))
            elif self.hasFocus() and self._by_keys and self._keyed in self.in_view:
                draw_focus(canvas, self._box(self._keyed).adjusted(-3, -3, 3, 3))

    def _draw_tile(self, canvas: Canvas, index: int, box: QRectF) -> None:
        tile, current = self._tiles[index], index == self._current
        canvas.fill(box, colour(theme.ENAMEL))
        if tile.face:
            face = flow(
                [(tile.face, Style(30, theme.IVORY))], box.adjusted(12, 0, -12, -12), 0, 0.5
            )
            with canvas.clipped(box), canvas.through(View(1, 0, _to_middle(face[0].box, box))):
                canvas.paragraphs(face)
        elif image := self._picture_of(index):
            canvas.painter.drawImage(box, image)
        stroke = pen(theme.SILK, 6) if current else pen(theme.BRASS, 2)
        canvas.shape(None, stroke).drawRoundedRect(box, 3, 3)

    def _draw_caption(self, canvas: Canvas, index: int, box: QRectF) -> None:
        tile, current = self._tiles[index], index == self._current
        style = Style(22, theme.SILK if current else theme.IVORY, bold=current)
        metrics = QFontMetricsF(font_for(tile.caption, style))
        caption = metrics.elidedText(tile.caption, Qt.TextElideMode.ElideRight, box.width())
        canvas.text(caption, box.left(), box.bottom() + 28, style, LEFT, box.width())


def _to_middle(inner: QRectF, outer: QRectF) -> float:
    return outer.center().y() - inner.center().y()
