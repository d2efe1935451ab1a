"""Word pieces as type: how wide each tile is, and how it is lettered."""

import math
from collections.abc import Collection, Iterable, Sequence

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from attn_machine_assets.dimensions import FACE_SORT_HEIGHT, FACE_SORT_WIDTH
from attn_machine_ui.drawing import theme
from attn_machine_ui.drawing.canvas import LEFT, RIGHT, Canvas
from attn_machine_ui.drawing.inks import colour
from attn_machine_ui.drawing.lettering import Style, fitted, font_for, showable, width_of
from attn_machine_ui.drawing.sprites import sprite_box
from attn_machine_ui.staging.fittings import draw_space
from attn_machine_ui.staging.sorts import draw_green_glass

SPACE = "␣"
SPACE_WIDTH = 0.4  # of the type's size: the mark of a leading space is small and faint
PADDING, NARROWEST, LONGEST = 0.42, 1.05, 9  # likewise
CLOSEST_ROWS = 17.5
SMALLEST_UPRIGHT, CROWDED_SIZE, SPINE_SIZE = 24, 30, 22


def text_width(piece: str, size: int) -> float:
    spaced = len(piece) > 1 and piece.startswith(SPACE)
    return SPACE_WIDTH * size * spaced + width_of(showable(piece[spaced:]), Style(size, ""))


def tile_widths(
    pieces: Sequence[str], room: float, largest: int, in_use: Collection[int]
) -> tuple[int, list[int]]:
    """The type's size, and each tile's width.

    In a crowded row, those `in_use` keep their size. The rest stand like books on a shelf.
    """

    ems = np.clip([text_width(piece, 100) / 100 + PADDING for piece in pieces], NARROWEST, LONGEST)

    def natural(size: int) -> list[int]:
        return [round(width) for width in (ems * size).tolist()]

    for size in range(largest, SMALLEST_UPRIGHT - 1, -2):
        if sum(widths := natural(size)) <= room:
            return size, widths
    widths = natural(CROWDED_SIZE)
    kept = {place for place in in_use if place < len(pieces)}
    spine = int((room - sum(widths[place] for place in kept)) / max(1, len(pieces) - len(kept)))
    return CROWDED_SIZE, [w if n in kept else min(w, spine) for n, w in enumerate(widths)]


def write_piece(canvas: Canvas, piece: str, x: float, y: float, style: Style, room: float) -> None:
    """About its middle, and smaller if it must be."""
    while style.size > 12 and text_width(piece, style.size) > room:
        style = style._replace(size=style.size - 1)
    size, left = style.size, x - text_width(piece, style.size) / 2
    if len(piece) > 1 and piece.startswith(SPACE):
        with canvas.faded(0.55):
            draw_space(canvas, left + 0.14 * size, y, style._replace(size=round(0.62 * size)))
        piece, left = piece[1:], left + SPACE_WIDTH * size
    canvas.text(showable(piece), left, y, style, LEFT)


def draw_tile(
    canvas: Canvas, sprite: str, piece: str, width: float, height: float, size: int
) -> None:
    """About the middle of its foot."""
    up = height / FACE_SORT_HEIGHT
    if width <= FACE_SORT_WIDTH:
        canvas.sprite(sprite, 0, 0, width / FACE_SORT_WIDTH, up)
    else:  # its edges keep their shape
        wider = (width - FACE_SORT_WIDTH) / 2
        canvas.stretched(sprite, sprite_box(sprite, 1, up).adjusted(-wider, 0, wider, 0))
    style = Style(size, theme.ENGRAVING, bold=True)
    if text_width(piece, min(size, 20)) <= width - 6:
        write_piece(canvas, piece, 0, -height / 2 + 0.24 * size, style, width - 6)
    else:
        write_on_spine(canvas, _bare(piece), QRectF(-width / 2, -height, width, height))


def draw_ghost_piece(
    canvas: Canvas, guess: str, size: int, width: float, height: float, margin: float = 28
) -> None:
    draw_green_glass(canvas, bool(guess), width, height)
    style = Style(size, theme.CHANCE_PALE, bold=True)
    write_piece(canvas, guess, 0, -height / 2 + 0.24 * size, style, width - margin)


def write_on_spine(canvas: Canvas, text: str, box: QRectF, ink: str = theme.ENGRAVING) -> None:
    style = fitted(text, Style(min(SPINE_SIZE, round(box.width())), ink), box.height() - 10)
    painter = canvas.painter
    with canvas.clipped(box):
        painter.save()
        painter.translate(box.center())
        painter.rotate(90)
        painter.setFont(font_for(text, style))
        painter.setPen(colour(style.colour))
        painter.drawText(QPointF(-width_of(text, style) / 2, 0.25 * style.size), text)
        painter.restore()
    canvas.note(text, style.size, box)


def label_columns(
    canvas: Canvas, pieces: Sequence[str], area: QRectF, pitch: float, first: Iterable[int]
) -> None:
    """Along the foot of `area`, as many as do not collide. The `first` of all is the asker."""
    taken: list[tuple[float, float]] = []
    order = list(dict.fromkeys([*first, *range(len(pieces))]))
    for place in order:
        text = _bare(pieces[place])
        style = Style(20, theme.SILVER if place == order[0] else theme.IVORY, bold=True)
        x, half = area.left() + pitch * (place + 0.5), min(width_of(text, style), 120) / 2
        x = min(x, area.right() + 16 - half)
        if all(x + half + 3 < left or x - half - 3 > right for left, right in taken):
            taken.append((x - half, x + half))
            canvas.text(text, x, area.bottom() + 22, style, room=120)


def label_rows(canvas: Canvas, pieces: Sequence[str], area: QRectF, asker: int) -> None:
    """Down the left of `area`: the asker's, and as many others as there is room for."""
    pitch = area.height() / len(pieces)
    every = math.ceil(CLOSEST_ROWS / pitch)
    for place in range(asker % every, len(pieces), every):
        style = Style(20, theme.SILVER if place == asker else theme.IVORY, bold=True)
        baseline = area.top() + pitch * (place + 0.5) + 5
        canvas.text(_bare(pieces[place]), area.left() - 10, baseline, style, RIGHT, 200)


def _bare(piece: str) -> str:
    return showable(piece.removeprefix(SPACE) or piece)
