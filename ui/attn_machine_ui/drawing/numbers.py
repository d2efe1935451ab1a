"""Arrays as the cards show them: cells with figures, strips of bands, and maps of attention."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QImage, QPainter

from attn_machine.arrays import Floats
from attn_machine_ui.drawing import theme
from attn_machine_ui.drawing.canvas import Canvas
from attn_machine_ui.drawing.inks import colour, pen
from attn_machine_ui.drawing.lettering import Style
from attn_machine_ui.drawing.scales import band_colour, band_level, band_ramp, band_shade
from attn_machine_ui.i18n.words import signed

CELL, GAP = "#1b2a2d", "#080d0e"
NO_WEIGHT, ALL_WEIGHT = "#080c0e", "#ffd064"
HATCH, HATCH_GROUND = "#5a7392", "#172333"  # the baffle's blued steel
HATCH_NAME = "#a3bad6"  # the same, pale enough to write in


def draw_cells(
    canvas: Canvas, row: QRectF, numbers: Floats | Sequence[float], size: int = 23
) -> None:
    width = row.width() / len(numbers)
    for column, number in enumerate(map(float, numbers)):
        cell = QRectF(row.left() + column * width, row.top(), width - 4, row.height())
        canvas.painter.fillRect(cell, colour(CELL))
        canvas.painter.fillRect(cell.adjusted(0, cell.height() * 0.8, 0, 0), band_colour(number))
        baseline = cell.top() + cell.height() * 0.4 + size * 0.32
        canvas.text(
            signed(number),
            cell.center().x(),
            baseline,
            Style(size, theme.IVORY, bold=True),
            room=cell.width() - 2,
        )


def draw_grid(canvas: Canvas, area: QRectF, numbers: Floats) -> None:
    """[row, column], in the tubes' colours."""
    draw_shades(canvas, area, band_shade(numbers))


def draw_shades(canvas: Canvas, area: QRectF, shades: Floats) -> None:
    """The same, for numbers that have been brought between −1 and 1."""
    _draw_pixels(canvas, area, band_ramp()[band_level(shades)])


def draw_bands(canvas: Canvas, area: QRectF, numbers: Floats) -> None:
    """The same, with a gap between columns."""
    draw_grid(canvas, area, numbers)
    for x in np.linspace(area.left(), area.right(), numbers.shape[1] + 1).tolist():
        canvas.line(x, area.top(), x, area.bottom(), pen(GAP, 1.5))


def draw_table(canvas: Canvas, area: QRectF, numbers: Floats) -> None:
    """The same, with a gap between rows too."""
    draw_bands(canvas, area, numbers)
    for y in np.linspace(area.top(), area.bottom(), len(numbers) + 1).tolist():
        canvas.line(area.left(), y, area.right(), y, pen(GAP, 1.5))


def draw_pattern(canvas: Canvas, area: QRectF, pattern: Floats) -> None:
    """[query, key]: gold for weight, and hatched where the key is later than the query."""
    draw_hatching(canvas, area)
    dark, gold = (np.array(colour(ink).getRgb())[:3] for ink in (NO_WEIGHT, ALL_WEIGHT))
    _draw_pixels(
        canvas, area, dark + (gold - dark) * pattern[..., None] ** 0.7, np.tri(len(pattern))
    )


def draw_chances(canvas: Canvas, area: QRectF, chances: Floats) -> None:
    """[row, column], from dark for 0 to the glasses' green for 1."""
    dark, green = (np.array(QColor(ink).getRgb())[:3] for ink in (CELL, theme.CHANCE))
    _draw_pixels(canvas, area, dark + (green - dark) * chances[..., None])
    for x in np.linspace(area.left(), area.right(), chances.shape[1] + 1).tolist():
        canvas.line(x, area.top(), x, area.bottom(), pen(theme.ENAMEL_FOOT, 1))


def draw_hatching(canvas: Canvas, area: QRectF) -> None:
    canvas.painter.fillRect(area, colour(HATCH_GROUND))
    lean = area.height() * 0.6
    with canvas.clipped(area):
        for x in np.arange(area.left() - lean, area.right(), 9).tolist():
            canvas.shape(None, pen(HATCH, 0)).drawLine(
                QPointF(x, area.bottom()), QPointF(x + lean, area.top())
            )


def _draw_pixels(
    canvas: Canvas, area: QRectF, rgb: NDArray[np.floating], shown: NDArray[np.floating] | float = 1
) -> None:
    rgba = np.empty((*rgb.shape[:2], 4), dtype=np.uint8)
    rgba[..., :3], rgba[..., 3] = rgb.round(), 255 * shown
    if canvas.is_svg:  # a viewer would blur so small an image
        cell = QRectF(0, 0, area.width() / rgba.shape[1], area.height() / rgba.shape[0])
        for row, column in np.argwhere(rgba[..., 3]).tolist():
            corner = area.topLeft() + QPointF(column * cell.width(), row * cell.height())
            # Each lies a little under the next, or the seams between them would show.
            tucked = cell.translated(corner).adjusted(0, 0, 0.4, 0.4) & area
            canvas.painter.fillRect(tucked, QColor(*rgba[row, column].tolist()))
        return
    image = QImage(rgba.data, rgba.shape[1], rgba.shape[0], QImage.Format.Format_RGBA8888)
    painter = canvas.painter
    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, False)
    painter.setRenderHint(QPainter.RenderHint.LosslessImageRendering)  # or a PDF makes it a JPEG
    painter.drawImage(area, image)
    painter.setRenderHint(QPainter.RenderHint.LosslessImageRendering, False)
    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)


def draw_bar(canvas: Canvas, bar: QRectF, amount: float) -> None:
    ink = theme.POSITIVE if amount > 0 else theme.NEGATIVE
    canvas.painter.fillRect(bar.normalized(), colour(ink))
