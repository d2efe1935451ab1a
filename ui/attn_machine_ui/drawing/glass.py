"""The residual tubes, as one image a stretch: bands of colour under glass.

Each pixel is looked up in a table by its band's level and its column within the tube, so the glass
and the shadow cost nothing more. A tube leans because each row starts a little right of the last.
"""

import math
from collections.abc import Collection, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PySide6.QtGui import QImage

from attn_machine.arrays import Floats
from attn_machine_assets.dimensions import SHEAR, TUBE_RADIUS, WIDEST_PITCH
from attn_machine_ui.drawing.scales import LEVELS, band_level, band_ramp
from attn_machine_ui.drawing.stamps import Box

# A tube's brightness and saturation at each loudness. There are few, so that few tubes change.
TONES = (0.45, 0.55), (0.72, 0.85), (1.0, 1.0)
LOUDER_FROM = 0.1, 0.3  # shares of the asker's attention
ASKER, NO_LETTER = len(TONES), len(TONES) + 1  # two more tones; the last has only one level
ABSENT = NO_LETTER + 1  # This tube is not drawn at all.
# The table has a row for every level in each tone, and then these two.
SHADOW, NOTHING = NO_LETTER * LEVELS + 1, NO_LETTER * LEVELS + 2
PHASES = 2  # a row has the tube this many times, each moved by a further fraction of a pixel
SAMPLES_PER_BAND = 4
BAND_CURVE = 0.5  # fully curved bands look like knitted rope
_SLANT = 1 + SHEAR**2


def tube_radius(size: float) -> float:
    """Thin tubes stand closer together, to keep some colour."""
    return TUBE_RADIUS * size * (1.25 - 0.25 * size)


def loudness_of(shares: Floats) -> list[int]:
    """Which of the `TONES` each share of attention earns."""
    return list(np.digitize(shares, LOUDER_FROM).tolist())


def tube_tiles(
    shades: Floats, loudness: Sequence[int], slots: int, asker: int, alone: bool = False
) -> list[bytes]:
    """All that each tube's look depends on: its tone, then its bands' levels.

    `shades` is [letter, band], and `loudness` is [letter]. `alone` leaves only the asker's tube.
    """
    letters, bands = shades.shape
    tiles = np.zeros((slots, 1 + bands), dtype=np.uint8)
    tones = [ASKER if slot == asker else tone for slot, tone in enumerate(loudness[:letters])]
    tiles[:, 0] = tones + [NO_LETTER] * (slots - letters)
    tiles[:letters, 1:] = band_level(shades)
    if alone:
        tiles[np.arange(slots) != asker] = ABSENT
    return [tile.tobytes() for tile in tiles]


class TubeRow(NamedTuple):
    """One stretch of all the tubes, as a mosaic. Its origin is the first tube's near left end."""

    stage: int
    overhang: float  # the image begins this far under whatever stands in front of the stretch
    length: float
    banded: float  # the length over which the bands are spread
    plugged: bool  # it ends in a collar, and not in the next stretch
    size: float
    pitch: float
    density: float  # pixels a unit

    @property
    def rows(self) -> int:
        return round((self.overhang + self.length + tube_radius(self.size)) * self.density)

    @property
    def columns(self) -> int:
        """Of one tube."""
        return math.ceil(self.pitch * self.density)

    def boxes(self, count: int) -> list[Box]:
        rows, pitch = self.rows, self.pitch * self.density
        width = self.columns + math.ceil(SHEAR * rows) + 1
        return [(int(slot * pitch), -rows, int(slot * pitch) + width, 0) for slot in range(count)]

    def draw(self, image: QImage, tiles: dict[int, bytes]) -> None:
        pixels, pitch = self._pixels(tiles.values()), self.pitch * self.density
        edges = (np.array([(slot, slot + 1) for slot in tiles]) * pitch).astype(np.intp)
        # [tube, row]: where in the image's memory each row of each tube starts.
        starts = edges[:, :1] + np.arange(0, self.rows * image.width(), image.width())
        starts += _lean(self.rows)[0]
        # A pitch is seldom whole, so some tubes have no room for their last column.
        memory, sure = np.frombuffer(image.bits(), np.uint32), int(pitch)
        run = np.dtype((np.void, 4 * sure))  # a row of one tube, copied as a single item
        runs = np.ndarray(len(memory) - sure + 1, run, memory, strides=(4,))
        runs[starts] = pixels[..., :sure].view(run)[..., 0]
        if sure < self.columns:
            wide = edges[:, 1] - edges[:, 0] > sure
            memory[starts[wide] + sure] = pixels[wide, :, sure]

    def _pixels(self, tiles: Collection[bytes]) -> NDArray[np.uint32]:
        """[tube, row, column]. The last row is the nearest."""
        tubes = np.frombuffer(b"".join(tiles), np.uint8).reshape(len(tiles), -1)
        tones, levels = tubes[:, :1].astype(np.intp), tubes[:, 1:]
        blur = _blur(levels.shape[1], self.banded * self.density)
        samples, table = blur.shape[1], _table(self.columns, self.size)
        # Each sample along a tube names a row of the table, and so do two more that lie outside it.
        table_rows = np.empty((len(tubes), samples + 2), dtype=np.intp)
        table_rows[:, :samples] = levels.astype(np.float32) @ blur + (LEVELS * tones + 0.5)
        table_rows[:, samples:] = SHADOW, NOTHING
        table_rows[tubes[:, 0] == ABSENT] = NOTHING
        sample, column = _maps(self, samples)
        places = (table_rows * table.shape[1]).take(sample, axis=1, mode="wrap")
        places += column
        return np.asarray(table.take(places, mode="wrap"))  # none wraps, but this mode is quickest


@lru_cache(maxsize=16)
def _lean(rows: int) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """How far to the right each row lies: in whole pixels, and in phases of a pixel beyond that."""
    whole, phase = np.divmod((SHEAR * PHASES * np.arange(rows, 0, -1)).astype(np.intp), PHASES)
    return whole, phase


def _across(columns: int, size: float, shift: float = 0) -> Floats:
    """Each column's place across a tube, whose edges are at −1 and 1."""
    shares = (np.arange(columns) + 0.5 - shift) / columns - 0.5
    radii = WIDEST_PITCH * size / (tube_radius(size) * _SLANT**0.5)
    return np.asarray(shares * radii, dtype=np.float32)


@lru_cache(maxsize=16)
def _blur(bands: int, pixels: float) -> Floats:
    """[band, sample]: what each sample covers of each band, so that thin bands do not shimmer."""
    centres = (np.arange(bands * SAMPLES_PER_BAND) + 0.5) / SAMPLES_PER_BAND
    reach = 0.5 * bands / pixels
    starts = np.arange(bands)[:, None]
    cover = (np.minimum(centres + reach, starts + 1) - np.maximum(centres - reach, starts)).clip(0)
    return np.asarray(cover / cover.sum(axis=0), dtype=np.float32)


@lru_cache(maxsize=8)
def _maps(cut: TubeRow, samples: int) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """[row, column]: which sample each of a tube's pixels shows, and its column of the table."""
    rows, columns = cut.rows, cut.columns
    along = (np.arange(rows - 0.5, 0, -1, dtype=np.float32) / cut.density - cut.overhang)[:, None]
    arch, beside = _arch(columns, cut.size)
    exact = (along - arch * BAND_CURVE) * (samples / cut.banded)
    sample: NDArray[np.intp] = exact.clip(0, samples - 1).astype(np.intp)
    sample[along > cut.length + arch * (1 if cut.plugged else BAND_CURVE)] = samples + 1
    sample[:, beside] = np.where((along > 0) & (along < cut.length), samples, samples + 1)
    return sample, _lean(rows)[1][:, None] * columns + np.arange(columns)


@lru_cache(maxsize=4)
def _arch(columns: int, size: float) -> tuple[Floats, NDArray[np.bool]]:
    """How a ring round the tube rises at each column, and which columns lie beside the tube."""
    across = _across(columns, size)
    ring = np.sqrt((1 - across**2).clip(0)) - SHEAR * across.clip(-1, 1)
    pixel = across[1] - across[0]
    return ring * np.float32(tube_radius(size) / _SLANT**0.5), np.abs(across) > 1 + pixel


@lru_cache(maxsize=4)
def _table(columns: int, size: float) -> NDArray[np.uint32]:
    fine = 4
    shifted = (_across(columns * fine, size, fine * phase / PHASES) for phase in range(PHASES))
    across = np.concatenate(list(shifted))[:, None]
    columns *= PHASES
    inside = np.abs(across) < 1
    core = np.sqrt((1 - (across / 0.86) ** 2).clip(0))

    def streak(at: float, width: float) -> Floats:
        return np.asarray(np.exp(-(((across - at) / width) ** 2)), dtype=np.float32)

    # Glass needs one strong highlight, a weaker one opposite, and bright rims.
    gleam = 0.02 + 0.34 * np.abs(across) ** 10 + 0.62 * streak(-0.42, 0.1)
    gleam = (gleam + 0.07 * streak(-0.15, 0.3) + 0.16 * streak(0.6, 0.08)) * (0.5 + 0.5 * size)
    lit_rims = np.maximum(gleam, np.abs(across).clip(0, 1) ** 7)

    def averaged(profile: Floats) -> Floats:
        return np.asarray(profile.reshape(columns, fine, -1).mean(axis=1), dtype=np.float32)

    def under_glass(colours: Floats, brightness: float, shine: Floats) -> Floats:
        body = averaged((0.16 + 0.84 * core**0.8) * brightness * (1 - shine) * inside)
        return colours[:, None] * body + averaged(shine * inside * (226, 238, 244))

    dark = np.array([[15, 25, 27]], dtype=np.float32)
    ramp = band_ramp()
    grey = ramp.mean(axis=1, keepdims=True)
    glazed = [
        *(
            under_glass(grey + (ramp - grey) * saturation, brightness, gleam * brightness)
            for brightness, saturation in TONES
        ),
        under_glass(ramp, 1.0, lit_rims),
        under_glass(dark, 1, gleam * TONES[0][0]),
    ]
    shadow = 215 * np.where(across > 0, streak(1, 0.55), streak(-1, 0.25))
    bgra = np.zeros((NOTHING + 1, columns, 4), dtype=np.uint8)
    bgra[:SHADOW, :, :3] = np.concatenate(glazed)[..., ::-1].round().clip(0, 255)
    bgra[:NOTHING, :, 3:] = averaged(np.where(inside, 255, shadow)).round()
    return np.frombuffer(bgra.tobytes(), np.uint32).reshape(-1, columns)
