"""The dark enamel panel of cards and curtains, and the lettering that goes on it."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QLinearGradient

from attn_machine_ui.drawing import theme
from attn_machine_ui.drawing.canvas import Canvas, Surface
from attn_machine_ui.drawing.inks import colour, pen
from attn_machine_ui.drawing.lettering import Style

TITLE = Style(28, theme.IVORY, bold=True)
LABEL = Style(23, theme.IVORY, bold=True)
GLOSS = Style(20, theme.FADED, italic=True)


def frame(surface: Surface, area: QRectF) -> None:
    width, height = area.width(), area.height()
    bounds = QRectF(-14, -14, width + 32, height + 34)
    surface.stamp(bounds, area.left(), area.top(), _draw_frame, width, height)


def _draw_frame(canvas: Canvas, width: float, height: float) -> None:
    card = QRectF(0, 0, width, height)
    for spread in range(1, 14):
        shadow = card.adjusted(-spread, -spread, spread, spread).translated(2, 4)
        canvas.shape(colour(theme.BLACK, 30 - 2 * spread)).drawRoundedRect(
            shadow, 10 + spread, 10 + spread
        )
    enamel = QLinearGradient(card.topLeft(), card.bottomLeft())
    enamel.setStops(
        [(0, colour(theme.ENAMEL_TOP)), (0.3, colour(theme.ENAMEL)), (1, colour(theme.ENAMEL_FOOT))]
    )
    painter = canvas.shape(None, pen(theme.DARK_BRASS, 6))
    painter.setBrush(enamel)
    painter.drawRoundedRect(card, 10, 10)
    for ink, breadth, shift in ((theme.BRASS, 3.6, 0.4), (theme.GLINT, 1.1, 1)):
        canvas.shape(None, pen(ink, breadth)).drawRoundedRect(
            card.translated(-shift, -shift), 10, 10
        )
