"""The homework's two kinds of plot. Pillow comes with the package, so nothing more is needed."""

from collections.abc import Sequence
from functools import cache
from typing import Any

import numpy as np
from PIL import Image, ImageDraw, ImageFont

INK, RULE = (40, 36, 30), (215, 210, 200)
POSITIVE, NEGATIVE = np.array([225, 135, 0]), np.array([70, 140, 225])
LEFT, TOP, RIGHT, BOTTOM = 100, 44, 24, 56  # These are the margins, in pixels.


def pattern(weights: Any, tokens: Sequence[str], title: str) -> Image.Image:
    """Plot one head's [query, key] attention. A space is written as an underscore."""
    labels = [token.replace(" ", "_") for token in tokens]
    return _grid(weights, title, ("query", labels), ("key", labels), 14, 14)


def heads(values: Any, title: str) -> Image.Image:
    """Plot a [layer, head] array, under the numbers that the heads' names use."""
    layers, count = np.shape(values)
    return table(values, title, ("layer", range(1, layers + 1)), ("head", range(1, count + 1)))


def table(
    values: Any, title: str, rows: tuple[str, Sequence[Any]], columns: tuple[str, Sequence[Any]]
) -> Image.Image:
    """Plot numbers in shaded cells. Each axis is given as its name and its labels."""
    return _grid(values, title, rows, columns, 44, 28, numbered=True)


def curve(losses: Sequence[float], title: str) -> Image.Image:
    width, height, most = 480, 240, int(max(losses)) + 1
    image, draw = _page(width, height, title, "loss", "step")
    xs = np.linspace(LEFT, LEFT + width, len(losses))
    for loss in range(most + 1):
        y = TOP + height * (1 - loss / most)
        draw.line([LEFT, y, LEFT + width, y], RULE)
        draw.text((LEFT - 8, y), str(loss), INK, _font(12), "rm")
    for step in range(0, len(losses), 5):
        draw.text((xs[step], TOP + height + 12), str(step), INK, _font(12), "mm")
    points = [(x, TOP + height * (1 - loss / most)) for x, loss in zip(xs, losses, strict=True)]
    draw.line(points, tuple(POSITIVE), 3, "curve")
    return image


def _grid(
    values: Any,
    title: str,
    rows: tuple[str, Sequence[Any]],
    columns: tuple[str, Sequence[Any]],
    width: int,
    height: int,
    numbered: bool = False,
) -> Image.Image:
    values = np.asarray(values, float)
    down, across = values.shape
    image, draw = _page(across * width, down * height, title, rows[0], columns[0])
    strengths = abs(values) / max(1, abs(values).max())
    for (row, column), value in np.ndenumerate(values):
        x, y = LEFT + column * width, TOP + row * height
        colour = 255 - strengths[row, column] * (255 - (POSITIVE if value > 0 else NEGATIVE))
        draw.rectangle([x, y, x + width, y + height], tuple(colour.astype(int)), RULE)
        if numbered:
            draw.text((x + width / 2, y + height / 2), f"{value:z.2f}", INK, _font(12), "mm")
    for row, label in enumerate(rows[1]):
        draw.text((LEFT - 6, TOP + (row + 0.5) * height), str(label), INK, _font(12), "rm")
    for column, label in enumerate(columns[1]):
        spot = LEFT + (column + 0.5) * width, TOP + down * height + 12
        draw.text(spot, str(label), INK, _font(12), "mm")
    return image


def _page(
    width: int, height: int, title: str, rows: str, columns: str
) -> tuple[Image.Image, ImageDraw.ImageDraw]:
    whole = max(LEFT + width, 12 + int(_font(16).getlength(title))) + RIGHT
    image = Image.new("RGB", (whole, TOP + height + BOTTOM), "white")
    draw = ImageDraw.Draw(image)
    draw.text((12, TOP / 2), title, INK, _font(16), "lm")
    draw.text((12, TOP + height / 2), rows, INK, _font(14), "lm")
    draw.text((LEFT + width / 2, TOP + height + 38), columns, INK, _font(14), "mm")
    return image, draw


@cache
def _font(size: int) -> Any:
    return ImageFont.load_default(size)
