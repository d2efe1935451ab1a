"""A row of upright glass tubes as one opaque image, with one row of pixels for each band.

Every pixel is looked up in a table, and the image is then stretched upright without smoothing.
"""

from functools import cache

import numpy as np
from numpy.typing import NDArray
from PySide6.QtGui import QImage

from attn_machine.arrays import Doubles, Floats
from attn_machine_ui.drawing.scales import LEVELS, band_level, band_ramp

WALL = np.array([7, 22, 18], np.float32)  # It is the velvet behind the tubes.
LIGHTS, ACROSS = 9, 48  # These are the steps of brightness, and from one side to the other.
GLOW = 1.5  # A lit tube's glow reaches this many radii from its middle.
EMPTY = LEVELS  # The table has one more level, for a tube with nothing in it.


@cache
def _table() -> NDArray[np.uint32]:
    """[light, level, across], flattened."""
    side = (np.arange(ACROSS) + 0.5) / ACROSS * 2 * GLOW - GLOW
    light = np.linspace(0, 1, LIGHTS)[:, None, None, None]
    inks = np.vstack([band_ramp(), WALL * 0.7])[None, :, None, :]
    inside = np.clip((0.86 - np.abs(side)) / 0.1, 0, 1)[:, None]
    body = np.sqrt(np.clip(1 - (side / 0.98) ** 2, 0, 1))[:, None]
    liquid = inks * (0.2 + 0.85 * light) * (0.35 + 0.7 * body)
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
    red, green, blue = np.moveaxis(pixels.clip(0, 255).round().astype(np.uint32), -1, 0)
    return np.asarray(0xFF000000 | red << 16 | green << 8 | blue, np.uint32).ravel()


def tube_images(
    shades: Floats, lights: Floats, middles: Doubles, radii: Doubles, width: int
) -> list[QImage]:
    """Return an image for each stretch.

    `shades` is [stretch, tube, band], from -1 to 1 or NaN, and `lights` is [stretch, tube], from 0
    to 1. The tubes' middles and radii are in pixels, and the first band is the lowest.
    """
    stretches, _, bands = shades.shape
    wall = int(0xFF000000 | int(WALL[0]) << 16 | int(WALL[1]) << 8 | int(WALL[2]))
    pixels = np.full((stretches, bands, width), wall, np.uint32)
    if len(middles):
        xs = np.arange(width) + 0.5
        nearest = np.searchsorted((middles[1:] + middles[:-1]) / 2, xs)
        side = (xs - middles[nearest]) / radii[nearest]
        (columns,) = np.nonzero(np.abs(side) < GLOW)
        across = ((side[columns] + GLOW) * (ACROSS / (2 * GLOW))).astype(np.int32)
        levels = np.where(np.isnan(shades), EMPTY, band_level(np.nan_to_num(shades)))
        steps = np.rint(lights.clip(0, 1) * (LIGHTS - 1))[..., None]
        rows = ((steps * (LEVELS + 1) + levels) * ACROSS).astype(np.int32).swapaxes(1, 2)[:, ::-1]
        found = rows.take(nearest[columns], axis=2)
        found += across
        pixels[:, :, columns] = _table().take(found)
    return [
        QImage(each.data, width, bands, 4 * width, QImage.Format.Format_RGB32).copy()
        for each in pixels
    ]
