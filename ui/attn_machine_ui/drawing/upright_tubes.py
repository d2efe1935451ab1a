"""A row of upright glass tubes as a few opaque images, with one row of pixels for each band.

Every pixel is looked up in a table, and each image is then stretched upright without smoothing.
"""

from functools import cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PySide6.QtGui import QImage

from attn_machine.arrays import Doubles, Floats
from attn_machine_ui.drawing.scales import LEVELS, band_level, band_ramp

WALL = np.array([7, 22, 18], np.float32)  # It is the velvet behind the tubes.
LIGHTS, ACROSS = 9, 48  # These are the steps of brightness, and from one side to the other.
GLOW = 1.5  # A lit tube's glow reaches this many radii from its middle.
EMPTY = LEVELS  # The table has one more level, for a tube with nothing in it.
PANELS = 4  # A stretch is cut into this many images, so that a key remakes only some of them.


@cache
def _table() -> NDArray[np.uint32]:
    """[light, level, across], flattened."""
    side = (np.arange(ACROSS) + 0.5) / ACROSS * 2 * GLOW - GLOW
    light = np.linspace(0, 1, LIGHTS)[:, None, None, None]
    inks = np.vstack([band_ramp(), WALL * 0.7])[None, :, None, :]
    inside = np.clip((0.86 - np.abs(side)) / 0.1, 0, 1)[:, None]
    body = np.sqrt(np.clip(1 - (side / 0.98) ** 2, 0, 1))[:, None]
    liquid = inks * (0.2 + 0.9 * light) * (0.45 + 0.62 * body)
    halo = (
        WALL
        + inks * light**3 * 0.3 * np.clip(1 - (np.abs(side) - 1) / (GLOW - 1), 0, 1)[:, None] ** 2
    )

    def streak(at: float, width: float) -> Doubles:
        return np.asarray(np.exp(-(((side - at) / width) ** 2))[:, None])

    # The glass catches the light at its two edges, and in one bright streak.
    glints = 0.5 * streak(-0.42, 0.1) + 0.1 * streak(0.6, 0.12)
    glints += 0.3 * streak(-0.94, 0.06) + 0.2 * streak(0.94, 0.06)
    pixels = liquid * inside + halo * (1 - inside)
    pixels += (np.array([215, 238, 232]) - pixels) * glints * (0.4 + 0.6 * light)
    pixels[:, :, [0, -1]] = WALL
    red, green, blue = np.moveaxis(pixels.clip(0, 255).round().astype(np.uint32), -1, 0)
    return np.asarray(0xFF000000 | red << 16 | green << 8 | blue, np.uint32).ravel()


def table_rows(shades: Floats, lights: Floats) -> NDArray[np.int32]:
    """[stretch, band from the top, tube]: where in the table each band's pixels start.

    `shades` is [stretch, tube, band], from -1 to 1, and NaN is empty. `lights` is [stretch, tube].
    """
    empty = np.isnan(shades)
    levels = np.where(empty, EMPTY, band_level(np.where(empty, 0, shades)))
    steps = np.rint(lights.clip(0, 1) * (LIGHTS - 1))[..., None]
    rows = ((steps * (LEVELS + 1) + levels) * ACROSS).astype(np.int32)
    return np.asarray(rows.swapaxes(1, 2)[:, ::-1], np.int32)


class Panel(NamedTuple):
    """Some neighbouring tubes, and which of them each column of pixels shows."""

    left: int
    tubes: slice
    owners: NDArray[np.intp]
    across: NDArray[np.int32]

    def image(self, rows: NDArray[np.int32]) -> QImage:
        """`rows` is [band, tube], for its own tubes."""
        pixels = _table().take(rows.take(self.owners, axis=1) + self.across)
        height, width = pixels.shape
        return QImage(pixels.data, width, height, 4 * width, QImage.Format.Format_RGB32).copy()


def panels(middles: Doubles, radii: Doubles, width: int) -> list[Panel]:
    """There must be a tube. All the arguments are in pixels."""
    xs = np.arange(width) + 0.5
    nearest = np.searchsorted((middles[1:] + middles[:-1]) / 2, xs)
    side = (xs - middles[nearest]) / radii[nearest]
    # Both ends of a table's row are bare wall.
    across = ((side + GLOW) * (ACROSS / (2 * GLOW))).clip(0, ACROSS - 1).astype(np.int32)
    cuts = np.linspace(0, width, PANELS + 1).astype(int).tolist()
    return [
        Panel(
            left,
            slice(nearest[left], nearest[right - 1] + 1),
            nearest[left:right] - nearest[left],
            across[left:right],
        )
        for left, right in pairwise(cuts)
        if left < right
    ]
