"""The large type of the cabinet: a letter cast in metal, and the ghost of one in green glass."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QLinearGradient

from attn_machine_assets.dimensions import FACE_SORT_HEIGHT, FACE_SORT_WIDTH
from attn_machine_ui.drawing import theme
from attn_machine_ui.drawing.canvas import Canvas
from attn_machine_ui.drawing.inks import colour, pen
from attn_machine_ui.drawing.lettering import Style
from attn_machine_ui.staging.fittings import draw_symbol, engrave

BASELINE = 0.3  # of the height, which leaves room for the tail of a p
SMALLEST = 20  # Only the twins' longest texts have slots that would make a letter smaller.


def sort_bounds(width: float, height: float) -> QRectF:
    """About the middle of its foot."""
    return QRectF(-width / 2 - 4, -1.12 * height, width + 8, 1.12 * height + 8)


def _letter_size(width: float, height: float) -> int:
    return round(min(0.84 * height, max(SMALLEST, 9 + 0.86 * width)))


def draw_sort(canvas: Canvas, sprite: str, symbol: str, width: float, height: float) -> None:
    canvas.sprite(sprite, 0, 0, width / FACE_SORT_WIDTH, height / FACE_SORT_HEIGHT)
    glint = theme.GLINT if sprite == "face-sort" else theme.WHITE
    if symbol:
        engrave(canvas, symbol, 0, -BASELINE * height, _letter_size(width, height), glint)


def draw_ghost(canvas: Canvas, guess: str, width: float, height: float) -> None:
    """With no guess it is only an outline, which leads back to the end of the text."""
    draw_green_glass(canvas, bool(guess), width, height)
    if guess:
        style = Style(_letter_size(width, height), theme.CHANCE_PALE, bold=True)
        draw_symbol(canvas, guess, 0, -BASELINE * height, style)


def draw_green_glass(canvas: Canvas, guess: bool, width: float, height: float) -> None:
    shape = QRectF(-width / 2 + 3, -height, width - 6, height - 1)
    edge = pen(theme.CHANCE if guess else theme.SILVER, max(2, height / 40))
    edge.setStyle(Qt.PenStyle.DashLine)
    painter = canvas.shape(colour(theme.ENAMEL), edge)
    if guess:
        glass = QLinearGradient(shape.topLeft(), shape.bottomLeft())
        glass.setStops([(0, colour("#0f6e50")), (1, colour(theme.CHANCE_DARK))])
        painter.setBrush(glass)
    painter.drawRoundedRect(shape, 6, 6)
    if not guess:
        reach, middle = min(width, height) / 8, -height / 2
        tip = [
            QPointF(-reach / 2, middle - reach),
            QPointF(reach / 2, middle),
            QPointF(-reach / 2, middle + reach),
        ]
        canvas.shape(None, pen(theme.SILVER, 3)).drawPolyline(tip)
