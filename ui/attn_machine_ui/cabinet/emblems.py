"""The picture on each door, put together from the parts that the visitor will find behind it."""

from collections.abc import Callable
from functools import partial
from itertools import product

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainterPath

from attn_machine_assets.dimensions import CASE_GAUGE_RADIUS, CASE_GAUGE_SWING
from attn_machine_ui.drawing import theme
from attn_machine_ui.drawing.canvas import Canvas, make_stamp
from attn_machine_ui.drawing.inks import colour, pen
from attn_machine_ui.drawing.view import View
from attn_machine_ui.staging.fittings import copying_pen, draw_needle
from attn_machine_ui.staging.sorts import draw_ghost, draw_sort, sort_bounds

EMBLEM = QRectF(-160, -160, 320, 320)  # Each is drawn about its middle.
TILE = 90, 100


def draw_emblem(canvas: Canvas, door: str, copying: tuple[float, ...]) -> None:
    """`copying` is the machine's record, which the drum on one of the doors shows."""
    if door == "teach":
        _draw_drum(canvas, copying)
    else:
        _PLAIN_EMBLEMS[door](canvas)


def _draw_works(canvas: Canvas) -> None:
    canvas.sprite("face-crank-arm", -36, 36, 0.72, 0.72)
    canvas.sprite("face-crank-arm", 58, -72, 0.46, 0.46)
    canvas.sprite("case-lens", 72, 72, 0.9, 0.9)


def _draw_wreck(canvas: Canvas) -> None:
    """A needle has fallen to nothing, and the type is tumbling down."""
    with canvas.through(View(0.72, 0, -58)):
        canvas.sprite("case-gauge", 0, 0)
        draw_needle(canvas, -CASE_GAUGE_SWING, CASE_GAUGE_RADIUS, False)
    _tilted(canvas, -52, 124, -22, lambda tile: draw_sort(tile, "face-sort", "a", *TILE))
    _tilted(canvas, 44, 128, 28, lambda tile: draw_sort(tile, "face-sort", "b", *TILE))


def _draw_drum(canvas: Canvas, copying: tuple[float, ...]) -> None:
    canvas.sprite("drum", 0, 80, 0.76, 0.76)
    xs = np.linspace(-54, 54, len(copying)).tolist()
    curve = [QPointF(x, 72 - 88 * share) for x, share in zip(xs, copying, strict=True)]
    canvas.shape(None, copying_pen()).drawPolyline(curve)


def _draw_match(canvas: Canvas) -> None:
    """The visitor's brass guess meets the machine's green one, under a lamp for each round."""
    _tilted(canvas, -70, 96, 9, lambda tile: draw_sort(tile, "face-sort", "?", *TILE), 1.25)
    _tilted(canvas, 70, 96, -9, lambda tile: draw_ghost(tile, "?", *TILE), 1.25)
    for n in range(-2, 3):
        canvas.sprite("lamp-lit" if n < 1 else "lamp", 46 * n, -96 + 7 * n * n, 1.5, 1.5)


def _draw_lamps(canvas: Canvas) -> None:
    for column, row in product(range(-2, 3), range(-1, 3)):
        canvas.sprite("lamp-lit", 48 * column, 48 * row - 14, 1.55, 1.55)


def _draw_talk(canvas: Canvas) -> None:
    """A question in brass type is answered in green, each in a speech bubble."""
    _draw_bubble(canvas, QRectF(-132, -142, 150, 112), -1)
    _tilted(canvas, -57, -46, 0, lambda tile: draw_sort(tile, "face-sort", "?", *TILE), 0.8)
    _draw_bubble(canvas, QRectF(-104, 6, 236, 108), 1)
    for x, letter in zip((-54, 14, 82), "Hi!", strict=True):
        _tilted(canvas, x, 96, 0, partial(_draw_answer, letter), 0.72)


def _draw_bubble(canvas: Canvas, box: QRectF, side: int) -> None:
    """Its tail hangs from the left if `side` is -1, and from the right if it is 1."""
    body, tail = QPainterPath(), QPainterPath()
    body.addRoundedRect(box, 28, 28)
    root = QPointF(box.center().x() + side * (box.width() / 2 - 28), box.bottom() - 4)
    tail.addPolygon([root, root + QPointF(side * 20, 34), root - QPointF(side * 38, 0), root])
    canvas.shape(None, pen(theme.GILT, 5)).drawPath(body.united(tail))


def _draw_answer(letter: str, tile: Canvas) -> None:
    draw_ghost(tile, letter, *TILE)


def _tilted(
    canvas: Canvas,
    x: float,
    y: float,
    degrees: float,
    draw: Callable[[Canvas], None],
    larger: float = 0.85,
) -> None:
    """Draw a tile that leans about the middle of its foot."""
    bounds, painter = sort_bounds(*TILE), canvas.painter
    tile = make_stamp(bounds, 2 * larger * canvas.view.scale, draw)
    painter.save()
    painter.translate(x, y)
    painter.rotate(degrees)
    painter.scale(larger, larger)
    painter.drawImage(bounds, tile.image)
    painter.restore()


def draw_tick(canvas: Canvas) -> None:
    """This medal hangs on a door that has been opened."""
    canvas.shape(colour(theme.CHANCE_INK), pen(theme.GILT, 5)).drawEllipse(QPointF(), 33, 33)
    tick = [QPointF(-16, 1), QPointF(-5, 13), QPointF(17, -13)]
    canvas.shape(None, pen(theme.IVORY, 7)).drawPolyline(tick)


_PLAIN_EMBLEMS = {
    "inside": _draw_works, "break": _draw_wreck, "beat": _draw_match, "gpt2": _draw_lamps,
    "chat": _draw_talk,
}  # fmt: skip
