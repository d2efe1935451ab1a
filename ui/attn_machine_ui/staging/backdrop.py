"""The wall behind the machine, and the console's board in front of it."""

from collections.abc import Sequence

from PySide6.QtCore import QPoint, QRect, QRectF, QSize
from PySide6.QtGui import QImage, QPainter, QRadialGradient, QTransform

from attn_machine_ui.drawing import theme
from attn_machine_ui.drawing.canvas import Canvas
from attn_machine_ui.drawing.composition import OPAQUE
from attn_machine_ui.drawing.inks import colour
from attn_machine_ui.drawing.sprites import sprite_image
from attn_machine_ui.drawing.stamps import Stamp
from attn_machine_ui.drawing.theme import Theme
from attn_machine_ui.drawing.view import View
from attn_machine_ui.staging.layout import DRAWER_TOP, HEIGHT, WIDTH
from attn_machine_ui.staging.part import Layer

WALL_GRAIN = 3  # pixels; a gradient is slow to fill, and this one is too gentle to show the steps


def backdrop(layers: Sequence[Layer], size: QSize, seen: View, theme: Theme) -> Stamp:
    """The room, and what stands still in it."""
    image, wall = QImage(size, OPAQUE), QImage(size / WALL_GRAIN + QSize(1, 1), OPAQUE)
    with QPainter(wall) as painter:
        painter.scale(1 / WALL_GRAIN, 1 / WALL_GRAIN)
        draw_wall(painter, wall.size() * WALL_GRAIN, seen, theme)
    with QPainter(image) as painter:
        painter.drawImage(QRect(QPoint(), wall.size() * WALL_GRAIN), wall)
        canvas = Canvas(painter, seen)
        for layer in layers:
            layer.draw(canvas)
    return Stamp(image, written=canvas.written)


def board(size: QSize, view: View) -> Stamp:
    """As high as it stands with a drawer open."""
    image = QImage(size.width(), round((HEIGHT - DRAWER_TOP) * view.scale) + 2, OPAQUE)
    image.fill(colour(theme.WOOD))
    with QPainter(image) as painter:
        draw_board(Canvas(painter, View(view.scale, view.left, 0)), size.width(), 0)
    return Stamp(image)


def draw_wall(painter: QPainter, size: QSize, seen: View, theme: Theme) -> None:
    painter.fillRect(QRect(QPoint(), size), colour(theme.wall))
    # The pool of light fades out within the overview, so that it joins the bare wall.
    pool = QRadialGradient(0, 0, 1)
    pool.setStops([(0.35, colour(theme.wall_lit)), (1, colour(theme.wall))])
    painter.save()
    painter.setTransform(QTransform(900, 0, 0, 500, 1020, 500) * seen.transform, combine=True)
    painter.fillRect(QRectF(-1, -1, 2, 2), pool)
    painter.restore()


def draw_board(canvas: Canvas, width: int, top: float) -> None:
    """The console's walnut, from one side of the window to the other."""
    view = canvas.view
    left, right = min(0, -view.left / view.scale), max(WIDTH, (width - view.left) / view.scale)
    area = QRectF(left - 4, top - 2, right - left + 8, HEIGHT - DRAWER_TOP + 10)
    pixels = area.size() * view.scale
    canvas.painter.drawImage(area, sprite_image("console", pixels.width(), pixels.height()))
