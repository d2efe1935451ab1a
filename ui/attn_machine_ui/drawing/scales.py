"""How numbers become colours and lengths. No scale here can be run off its end."""

import math
from functools import cache
from itertools import count

import numpy as np
from numpy.typing import ArrayLike, NDArray
from PySide6.QtGui import QColor

from attn_machine.arrays import Floats
from attn_machine_assets.dimensions import CASE_DIAL_KNEE, CASE_DIAL_SWING

LEVELS = 255
_BAND_RAMP = "b4e0ff 4c9ff0 22579e 14161d a04819 f2873a ffdcae"


@cache
def band_ramp() -> Floats:
    """[level, rgb], from the most negative through zero to the most positive."""
    stops = np.array([list(bytes.fromhex(stop)) for stop in _BAND_RAMP.split()])
    levels, places = np.linspace(0, 1, LEVELS), np.linspace(0, 1, len(stops))
    return np.stack([np.interp(levels, places, stop) for stop in stops.T], -1, dtype=np.float32)


def band_shade(values: ArrayLike) -> Floats:
    """From −1 to 1, with ±1 shown at half strength. One scale serves every stage."""
    numbers = np.asarray(values, dtype=np.float32)
    shade: Floats = numbers / (1 + np.abs(numbers))
    return shade


def band_level(shade: Floats) -> NDArray[np.intp]:
    return (shade * (LEVELS // 2) + LEVELS / 2).astype(np.intp)


def band_colour(value: float) -> QColor:
    red, green, blue = band_ramp()[band_level(band_shade(value))].round().astype(int).tolist()
    return QColor(red, green, blue)


def dial_angle(score: float) -> float:
    """In degrees. Every dial of every machine has this one scale, and no score runs off it."""
    return CASE_DIAL_SWING * score / math.hypot(score, CASE_DIAL_KNEE)


def full_scale(values: ArrayLike) -> int:
    """The smallest round number that a gauge can end at and still show all of `values`."""
    largest = float(np.abs(values).max(initial=0))
    ends = (step * 10**power for power in count() for step in (1, 2, 3, 5))
    return int(next(end for end in ends if end >= largest))
