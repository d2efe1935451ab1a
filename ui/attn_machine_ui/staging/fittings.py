"""Small things that several parts draw: symbols, rows of sprites, plaques, tags and dials."""

import math

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPen, QPolygonF

from attn_machine.probes.readings import Guess
from attn_machine_assets.dimensions import BED_WIDTH, DIAL_RADIUS
from attn_machine_ui.drawing import theme
from attn_machine_ui.drawing.canvas import CENTRE, RIGHT, Canvas, Surface
from attn_machine_ui.drawing.inks import colour, pen
from attn_machine_ui.drawing.lettering import Style, room_for
from attn_machine_ui.drawing.sprites import sprite_box
from attn_machine_ui.i18n.words import percent
from attn_machine_ui.staging.layout import Slots

DIAL_SWEEP = 100  # degrees either side of upright
NEEDLE, PIVOT, TICK = "#121a2c", "#b88c38", "#2b2014"  # of a dial
EMPTY_GLASS = "#101a1d"
WEIGHT_LABEL = QRectF(-30, -24, 60, 24)  # about its foot, and wide enough for “>99%”


def draw_symbol(canvas: Canvas, symbol: str, x: float, y: float, style: Style) -> None:
    """One of the machine's symbols. A space is a letter too, so it gets a mark."""
    if symbol != " ":
        canvas.text(symbol, x, y, style)
        return
    canvas.note("␣", style.size, draw_space(canvas, x, y, style))


def draw_space(canvas: Canvas, x: float, y: float, style: Style) -> QRectF:
    """Returns its box."""
    half, lip, foot = style.size * 0.19, style.size * 0.15, y - style.size * 0.03
    corners = (-half, -lip), (-half, 0), (half, 0), (half, -lip)
    painter = canvas.shape(None, pen(style.colour, max(1.3, style.size * 0.055)))
    painter.drawPolyline([QPointF(x + dx, foot + dy) for dx, dy in corners])
    return QRectF(x - half, foot - lip, 2 * half, lip)


def stamp_symbol(surface: Surface, symbol: str, x: float, y: float, style: Style) -> None:
    surface.stamp(room_for(symbol, style, CENTRE), x, y, draw_symbol, symbol, 0, 0, style)


def stamp_figure(
    surface: Surface, figure: str, x: float, y: float, style: Style, align: float = CENTRE
) -> None:
    """On whole pixels, so that one stamp serves wherever the figure stands."""
    surface.stamp(room_for(figure, style, align), x, y, Canvas.text, figure, 0, 0, style, align)


def engrave(canvas: Canvas, symbol: str, x: float, y: float, size: int, glint: str) -> None:
    """Cut into metal: the groove's lower edge catches the light."""
    style = Style(size, theme.ENGRAVING, bold=True)
    depth = max(0.7, size * 0.022)
    draw_symbol(canvas, symbol, x + depth * 0.7, y + depth, style._replace(colour=glint))
    draw_symbol(canvas, symbol, x, y, style)


def sprite_row(
    surface: Surface,
    slots: Slots,
    name: str,
    x: float,
    y: float,
    across: float,
    up: float,
    offset: float = 0,
) -> None:
    """One sprite a slot, from the bed's left edge at (x, y), as a single stamp."""
    bounds = sprite_box(name, across, up).adjusted(0, 0, BED_WIDTH, 0)
    row = name, slots.total, across, up, offset
    if slots.squeeze == 1:
        surface.stamp(bounds, x, y, _draw_row, *row)
        return
    with surface.clipped(bounds.translated(x, y).adjusted(0, 0, -BED_WIDTH / slots.total / 2, 0)):
        surface.stamp(bounds, x, y, _draw_row, *row, squeeze=slots.squeeze)


def _draw_row(
    canvas: Canvas, name: str, slots: int, across: float, up: float, offset: float
) -> None:
    for slot in range(slots - 1 if offset else slots):
        canvas.sprite(name, (slot + 0.5 + offset) * (BED_WIDTH / slots), 0, across, up)


def plaque(canvas: Canvas, text: str, area: QRectF, size: int = 19) -> None:
    canvas.stretched("plaque", area)
    style = Style(size, theme.ENGRAVING, bold=True, spacing=1)
    centre = area.center()
    canvas.text(text, centre.x(), centre.y() + size * 0.38, style, room=area.width() - 36)


def stamp_plaque(
    surface: Surface, text: str, x: float, y: float, width: float, height: float, size: int = 19
) -> None:
    """With the middle of its top edge at (x, y)."""
    bounds = QRectF(-width / 2, 0, width, height)
    surface.stamp(bounds, x, y, _draw_plaque, text, width, height, size)


def _draw_plaque(canvas: Canvas, text: str, width: float, height: float, size: int) -> None:
    plaque(canvas, text, QRectF(-width / 2, 0, width, height), size)


def tag(surface: Surface, area: QRectF, fill: str = theme.PAPER, edge: str = theme.BRASS) -> None:
    """Its width is rounded up, so that a few stamps serve for tags of every length."""
    width, height = math.ceil(area.width() / 4) * 4, round(area.height())
    bounds = QRectF(-width / 2 - 2, -2, width + 6, height + 7)
    surface.stamp(bounds, area.center().x(), area.top(), _draw_tag, width, height, fill, edge)


def _draw_tag(canvas: Canvas, width: int, height: int, fill: str, edge: str) -> None:
    shape = QRectF(-width / 2, 0, width, height)
    canvas.shape(colour(theme.BLACK, 110)).drawRoundedRect(shape.translated(2, 3), 5, 5)
    canvas.shape(colour(fill), pen(edge, 1.5)).drawRoundedRect(shape, 5, 5)


def weight_label(surface: Surface, label: str, x: float, y: float) -> None:
    """A thread's share, pointing down at its pin."""
    surface.stamp(WEIGHT_LABEL.adjusted(-4, -4, 6, 10), x, y, _draw_weight, label)


def _draw_weight(canvas: Canvas, label: str) -> None:
    tag(canvas, WEIGHT_LABEL, theme.SILK_GROUND, theme.SILK)
    canvas.shape(colour(theme.SILK)).drawConvexPolygon(
        [QPointF(-6, 0), QPointF(6, 0), QPointF(0, 7)]
    )
    canvas.text(label, 0, -5, Style(22, theme.SILK_CORE, bold=True))


def draw_arrow(canvas: Canvas, start: QPointF, end: QPointF, ink: str, width: float) -> None:
    length = math.hypot(end.x() - start.x(), end.y() - start.y())
    if length < 1:
        return
    back = (start - end) * (min(length * 0.6, 5 + 2.6 * width) / length)
    neck, side = end + back, QPointF(-back.y(), back.x()) * 0.42
    canvas.line(start.x(), start.y(), neck.x(), neck.y(), pen(ink, width))
    canvas.shape(colour(ink)).drawConvexPolygon([end, neck + side, neck - side])


def copying_pen() -> QPen:
    return pen(theme.COPY_INK, 3)


def error_pen() -> QPen:
    """Dashed, so that the two curves differ by more than their colour."""
    stroke = pen(theme.ERROR_INK, 2)
    stroke.setDashPattern([2.6, 1.4])
    return stroke


def on_dial(reading: float, distance: float) -> QPointF:
    """From a dial's centre towards a reading, which runs from −1 to 1."""
    angle = math.radians(reading * DIAL_SWEEP)
    return QPointF(math.sin(angle) * distance, -math.cos(angle) * distance)


def dial_face(canvas: Canvas, sprite: str, radius: float) -> None:
    """About the origin. Zero is upright, with blue to its left and copper to its right."""
    size = radius / DIAL_RADIUS
    canvas.sprite(sprite, 0, 0, size, size)
    reach = radius * 0.76
    circle = QRectF(-reach, -reach, 2 * reach, 2 * reach)
    for ink, sweep in ((theme.NEGATIVE, DIAL_SWEEP), (theme.POSITIVE, -DIAL_SWEEP)):
        canvas.shape(None, pen(ink, radius * 0.1)).drawArc(circle, 90 * 16, sweep * 16)
    for tick in range(-10, 11, 1 if radius > 20 else 5):
        major = tick % 5 == 0
        painter = canvas.shape(None, pen(TICK, radius * (0.04 if major else 0.018)))
        inner = radius * (0.58 if major else 0.69)
        painter.drawLine(on_dial(tick / 10, inner), on_dial(tick / 10, radius * 0.81))


def dial_needle(canvas: Canvas, reading: float, radius: float) -> None:
    """About the origin."""
    tip = on_dial(reading, radius * 0.8)
    side = QPointF(-tip.y(), tip.x()) * max(0.1, 1.5 / radius)
    blade = QPolygonF([tip, side, tip * -0.2, -side])
    canvas.shape(colour(theme.BLACK, 50)).drawConvexPolygon(blade.translated(0.8, 1.2))
    canvas.shape(colour(NEEDLE)).drawConvexPolygon(blade)
    canvas.shape(colour(PIVOT)).drawEllipse(QPointF(), radius * 0.085, radius * 0.085)


def draw_needle(canvas: Canvas, angle: int, radius: int, is_turned: bool) -> None:
    """One that a hand has turned is red."""
    ink, reach = theme.REMOVED_INK if is_turned else theme.ENGRAVING, 0.72 * radius
    painter, half = canvas.shape(colour(ink)), min(0.16 * radius, 1.5 + 0.03 * radius)
    painter.save()
    painter.rotate(angle)
    painter.drawConvexPolygon(
        [QPointF(0, -reach), QPointF(half, 0), QPointF(0, reach / 4), QPointF(-half, 0)]
    )
    painter.restore()
    painter.drawEllipse(QPointF(), 1.5 * half, 1.5 * half)


def draw_guesses(canvas: Canvas, guesses: list[Guess], area: QRectF) -> None:
    """Glasses laid on their sides, one under another, each with its symbol and its chance."""
    pitch = area.height() / len(guesses)
    for row, guess in enumerate(guesses):
        y, size = area.top() + pitch * (row + 0.5), 26 if row else 36
        glass = QRectF(area.left() + 34, y - 11, area.width() - 112, 22)
        draw_symbol(
            canvas,
            guess.symbol,
            area.left() + 13,
            y + size * 0.27,
            Style(size, theme.IVORY, bold=True),
        )
        canvas.shape(colour(EMPTY_GLASS), pen(theme.SLATE, 1.2)).drawRoundedRect(glass, 5, 5)
        liquid = QRectF(glass.left(), glass.top(), glass.width() * guess.chance, glass.height())
        canvas.shape(colour(theme.LIQUID)).drawRoundedRect(liquid, 5, 5)
        canvas.painter.fillRect(
            QRectF(glass.left() + 4, glass.top() + 4, glass.width() - 8, 3), colour(theme.WHITE, 70)
        )
        canvas.text(
            percent(guess.chance),
            area.right(),
            y + 9,
            Style(24 if row else 30, theme.CHANCE, bold=not row),
            RIGHT,
            74,
        )
