"""How one sort looks: in brass, in silver, or as a ghost of green glass."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QLinearGradient

from attn_machine_assets.dimensions import SORT_Z, WIDEST_PITCH
from attn_machine_ui.drawing import theme
from attn_machine_ui.drawing.canvas import CENTRE, Canvas, Surface
from attn_machine_ui.drawing.inks import colour, pen
from attn_machine_ui.drawing.lettering import Style, room_for, width_of
from attn_machine_ui.drawing.sprites import sprite_box
from attn_machine_ui.staging.fittings import draw_symbol, engrave

HEIGHT = SORT_Z[1] - SORT_Z[0]
RING_RADIUS = 36


def face(x: float, top: float, size: float = 1) -> QRectF:
    """A sort's share of a row."""
    return QRectF(x - WIDEST_PITCH * size / 2, top, WIDEST_PITCH * size, HEIGHT)


def stamp_sort(
    surface: Surface, symbol: str, asks: bool, x: float, top: float, size: float, squeeze: float = 1
) -> None:
    name = "sort-silver" if asks else "sort"
    bounds = sprite_box(name, size).adjusted(-2, 0, 2, 0)
    surface.stamp(bounds, x, top + SORT_Z[1], _draw_sort, name, symbol, size, squeeze=squeeze)


def stamp_ghost(
    surface: Surface, guess: str, x: float, top: float, size: float, squeeze: float = 1
) -> None:
    """With no guess it is only an outline, which leads back to the end of the text."""
    bounds = face(0, -SORT_Z[1], size).adjusted(-2, -2, 2, 2)
    surface.stamp(bounds, x, top + SORT_Z[1], _draw_ghost, guess, size, squeeze=squeeze)


def stamp_ring(surface: Surface, centre: QPointF) -> None:
    """A button of clear green glass, through which the letters can still be read."""
    reach = RING_RADIUS + 12
    surface.stamp(QRectF(-reach, -reach, 2 * reach, 2 * reach), *centre.toTuple(), _draw_ring)


def _draw_sort(canvas: Canvas, name: str, symbol: str, size: float) -> None:
    canvas.sprite(name, 0, 0, size)
    bounds, baseline, letter_size, squeeze = _lettering(symbol, size)
    glint = theme.GLINT if name == "sort" else theme.WHITE
    canvas.stamp(bounds, 0, baseline, engrave, symbol, 0, 0, letter_size, glint, squeeze=squeeze)


def _draw_ghost(canvas: Canvas, guess: str, size: float) -> None:
    shape = face(0, -SORT_Z[1], size).adjusted(1.5 * size, 0, -1.5 * size, 0)
    edge = pen(theme.CHANCE if guess else theme.SILVER, 1.8)
    edge.setStyle(Qt.PenStyle.DashLine)
    painter = canvas.shape(colour(theme.ENAMEL, 200), edge)
    if guess:
        glass = QLinearGradient(shape.topLeft(), shape.bottomLeft())
        glass.setStops([(0, colour("#12805d")), (1, colour("#073526"))])
        painter.setBrush(glass)
    painter.drawRoundedRect(shape, 4, 4)
    if guess:
        bounds, baseline, letter_size, squeeze = _lettering(guess, size)
        style = Style(letter_size, theme.CHANCE_PALE, bold=True)
        canvas.stamp(bounds, 0, baseline, draw_symbol, guess, 0, 0, style, squeeze=squeeze)


def _lettering(symbol: str, size: float) -> tuple[QRectF, float, int, float]:
    """A letter's bounds, baseline, size and squeeze, such that q and m stay on the face."""
    style = Style(min(48, round(12 + 42 * size)), "")
    squeeze = min(1, (WIDEST_PITCH - 8) * size / max(1, width_of(symbol, style)))
    return room_for(symbol, style, CENTRE), -8.5 - 0.3 * style.size, style.size, squeeze


def _draw_ring(canvas: Canvas) -> None:
    for fill, rim in (
        (colour(theme.CHANCE, 90), pen(theme.CHANCE_DARK, 10)),
        (None, pen(theme.CHANCE, 6)),
    ):
        canvas.shape(fill, rim).drawEllipse(QPointF(), RING_RADIUS, RING_RADIUS)
    badge = QPointF(0, RING_RADIUS - 2)
    canvas.shape(colour(theme.CHANCE), pen(theme.CHANCE_DARK, 2)).drawEllipse(badge, 12, 12)
    for arm in (QPointF(7, 0), QPointF(0, 7)):
        canvas.shape(None, pen(theme.CHANCE_DARK, 3)).drawLine(badge - arm, badge + arm)
