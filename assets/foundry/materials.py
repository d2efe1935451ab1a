"""How each material answers the light: a brightness, looked up in a ramp from shadow to gleam."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

Field = NDArray[np.floating[Any]]  # one number a point

TO_LIGHT = np.array([-0.41, -0.53, 0.74], dtype=np.float32)  # upper front left, for every part
EYE = (430, -1250, 800)

# Metal is reflection. It mirrors a made-up studio of bright and dark bands, given here by the
# reflected ray's elevation in degrees and by how far it leans to the side.
_STUDIO_BY_ELEVATION = {
    -180: 0.06, -110: 0.03, -65: 0.16, -36: 0.85, -12: 0.72, 6: 0.2, 26: 0.4, 44: 2.3, 68: 2.7,
    86: 0.55, 112: 0.22, 142: 0.8, 162: 0.7, 180: 0.1,
}  # fmt: skip
_STUDIO_BY_SIDE = {
    -1: 0.4, -0.88: 1.3, -0.66: 2.3, -0.48: 1.0, -0.3: 0.85, -0.12: 1.3, 0.08: 1.05, 0.3: 0.8,
    0.55: 0.46, 0.72: 0.2, 0.86: 0.7, 1: 0.25,
}  # fmt: skip
_LATTICE = np.random.default_rng(7).random((256, 256), dtype=np.float32) - 0.5


@dataclass(frozen=True)
class Surface:
    """The visible points of one material."""

    points: Field  # [3, point]
    normals: Field  # [3, point]
    sunlit: Field  # 0 in the key light's shadow, 1 out of it
    open_sky: Field  # 0 deep in a crevice, 1 in the open
    eye: Field  # [3, 1]

    @property
    def diffuse(self) -> Field:
        facing: Field = np.maximum(TO_LIGHT @ self.normals, 0)
        return facing * self.sunlit

    @property
    def reflection(self) -> Field:
        to_eye = self.eye - self.points
        to_eye /= np.linalg.norm(to_eye, axis=0)
        ray = 2 * (self.normals * to_eye).sum(axis=0) * self.normals - to_eye
        elevation = np.degrees(np.arctan2(ray[2], -ray[1]))
        return _curve(elevation, _STUDIO_BY_ELEVATION) * _curve(ray[0], _STUDIO_BY_SIDE)


@dataclass(frozen=True)
class Material:
    ramp: str  # colours as rrggbb, or as rrggbbaa for glazing
    brightness: Callable[[Surface, Field], Field]

    def colours(self, surface: Surface, gain: Field) -> Field:
        """[point, rgba], from 0 to 255."""
        stops = np.array(
            [list(bytes.fromhex(colour.ljust(8, "f"))) for colour in self.ramp.split()]
        )
        level = self.brightness(surface, gain)
        places = np.linspace(0, 1, len(stops))
        return np.stack([np.interp(level, places, stop) for stop in stops.T], -1, dtype=np.float32)


def _curve(values: Field, table: dict[float, float] | dict[int, float]) -> Field:
    return np.asarray(np.interp(values, list(table), list(table.values())), dtype=np.float32)


def _noise(u: Field, v: Field) -> Field:
    """Smooth, from −0.5 to 0.5, with features one unit across."""
    column, row = np.floor(u).astype(int), np.floor(v).astype(int)
    right, up = (share * share * (3 - 2 * share) for share in (u % 1, v % 1))
    total = np.zeros_like(u)
    for step_u, weight_u in enumerate((1 - right, right)):
        for step_v, weight_v in enumerate((1 - up, up)):
            total += _LATTICE[(column + step_u) % 256, (row + step_v) % 256] * weight_u * weight_v
    return total


def _metal(surface: Surface, gain: Field) -> Field:
    x, y, z = surface.points
    brushing = 0.1 * _noise(x * 0.02, (y * 0.6 + z) * 1.5) + 0.16 * _noise(
        x * 0.035, (y + z) * 0.045
    )
    light = surface.reflection * (0.34 + 0.46 * surface.sunlit) + 0.3 * surface.diffuse + 0.04
    exposure = light * (0.25 + 0.75 * surface.open_sky) * (1 + brushing) * gain
    return np.asarray(1 - np.exp(-1.05 * exposure), dtype=np.float32)


def _cast_metal(surface: Surface, gain: Field) -> Field:
    """A type sort's face is flat, so it is given a sheen that brightens towards its top left."""
    x, _, z = surface.points
    sheen = 0.6 + z / 80 - 0.1 * np.sin((x - EYE[0]) * 0.05)
    return _metal(surface, gain * sheen * (1 + 0.12 * _noise(x * 0.03, z * 1.4)))


def _shoulder(surface: Surface) -> Field:
    """A soft band of light that slants across the upper part of a large sort."""
    x, _, z = surface.points
    return np.asarray(np.exp(-(((z - 0.55 * (x - EYE[0]) - 88) / 32) ** 2)))


def _satin(surface: Surface, gain: Field) -> Field:
    x, _, z = surface.points
    sheen = 0.46 + z / 260 + 0.36 * _shoulder(surface)
    sheen *= 1 - 0.55 * np.maximum(surface.normals[2], 0) ** 2  # or its top is lost on a pale wall
    level = _metal(surface, gain * sheen * (1 + 0.05 * _noise(x * 0.03, z * 1.6)))
    return 0.14 + 0.84 * level  # black chamfers would make a row of sorts look barred


def _spun(surface: Surface, gain: Field) -> Field:
    """Metal lit from the viewer's side, so that it looks right however far it is turned."""
    slope = np.hypot(surface.normals[0], surface.normals[2])
    light = _curve(slope, {0: 0.56, 0.2: 0.62, 0.38: 0.9, 0.55: 0.5, 0.78: 0.2, 0.92: 0.4, 1: 0.2})
    return light * (0.35 + 0.65 * surface.open_sky) * gain


def _stone(surface: Surface, gain: Field) -> Field:
    x, _, z = surface.points
    drift = z + 0.6 * x + 30 * _noise(x * 0.025, z * 0.025)
    clouds = 0.09 * _noise(x * 0.02, drift * 0.05) + 0.04 * _noise(x * 0.06, drift * 0.2)
    light = 0.17 + z / 900 + 0.2 * surface.diffuse + 0.22 * np.minimum(surface.reflection, 1.9)
    light -= 0.36 * np.maximum(surface.normals[2], 0) ** 8
    return np.asarray((light + clouds + 0.1 * _shoulder(surface)) * gain, dtype=np.float32)


def _wood(grain_axis: int) -> Callable[[Surface, Field], Field]:
    def brightness(surface: Surface, gain: Field) -> Field:
        x, y, z = surface.points
        along, across = ((x, y * 0.6 + z), (y, x + z), (z, x))[grain_axis]
        ring = across + 34 * _noise(along * 0.004, across * 0.02)
        ring += 7 * _noise(along * 0.015, across * 0.06)
        grain = 1 + 0.55 * _noise(along * 0.003, ring * 0.12)
        grain += 0.35 * _noise(along * 0.01, ring * 0.7) + 0.18 * _noise(along * 0.12, ring * 1.6)
        varnish = 0.045 * surface.reflection**2 * surface.sunlit
        pool = 0.6 + 0.42 * np.exp(-(((x - 400) / 900) ** 2) - ((y - 200) / 1300) ** 2)
        light = (0.26 * surface.open_sky + 0.33 * surface.diffuse + 0.03) * grain + varnish
        return np.asarray(light * pool * gain, dtype=np.float32)

    return brightness


def _cloth(surface: Surface, gain: Field) -> Field:
    x, y, z = surface.points
    nap = 1 + 0.4 * _noise(x * 0.02, (y + z) * 0.03) + 0.25 * _noise(x * 0.9, (y + z) * 0.7)
    return np.asarray((0.3 * surface.open_sky + 0.42 * surface.diffuse + 0.08) * nap * gain)


def _alcove(surface: Surface, gain: Field) -> Field:
    """Smooth cloth, with a pool of light where a doorway's picture goes."""
    x, _, z = surface.points
    pool = 0.45 + 0.75 * np.exp(-(((x - EYE[0]) / 150) ** 2) - ((z - 190) / 170) ** 2)
    nap = 1 + 0.12 * _noise(x * 0.9, z * 0.7)
    return np.asarray((0.3 * surface.open_sky + 0.42 * surface.diffuse + 0.08) * pool * nap * gain)


def _matt(surface: Surface, gain: Field) -> Field:
    return np.asarray((0.15 + 0.22 * surface.open_sky + 0.44 * surface.diffuse) * gain)


def _gloss(surface: Surface, gain: Field) -> Field:
    mirrored = surface.reflection
    gleam = mirrored * (0.07 + 0.1 * surface.sunlit) + 0.03 * mirrored**2 * surface.sunlit
    return (0.14 * surface.open_sky + 0.14 * surface.diffuse + gleam) * gain


def _glass(body: float) -> Callable[[Surface, Field], Field]:
    """Upright glass: one strong highlight, a weaker one opposite and bright rims."""

    def brightness(surface: Surface, gain: Field) -> Field:
        side = surface.normals[0] * 0.972 + surface.normals[1] * 0.233
        gleam = 0.3 * np.abs(side) ** 7 + 0.62 * np.exp(-(((side + 0.52) / 0.09) ** 2))
        gleam += 0.1 * np.exp(-(((side + 0.3) / 0.25) ** 2))
        gleam += 0.22 * np.exp(-(((side - 0.66) / 0.08) ** 2))
        return np.asarray((body * (1 - 0.55 * side**2) + gleam) * gain, dtype=np.float32)

    return brightness


def _across_tube(table: dict[float, float]) -> Callable[[Surface, Field], Field]:
    """An upright tube seen from the front, with its brightness given from left (−1) to right."""

    def brightness(surface: Surface, gain: Field) -> Field:
        return _curve(surface.normals[0], table) * gain

    return brightness


_CRYSTAL_BY_SIDE = {
    -1: 0.2, -0.975: 0.72, -0.94: 0.5, -0.89: 0.04, -0.8: 0.24, -0.68: 0.36, -0.63: 0.92,
    -0.53: 0.84, -0.49: 0.42, -0.42: 0.38, -0.39: 0.58, -0.34: 0.36, 0: 0.3, 0.5: 0.27, 0.66: 0.32,
    0.73: 0.55, 0.79: 0.26, 0.89: 0.02, 0.94: 0.42, 0.975: 0.6, 1: 0.12,
}  # fmt: skip

_VELVET = "010202 030a09 06130f 091d18 0e2921 15382e 204c3f"
_LIQUID = "06281e 0f6e50 1fae80 4af0b0 9cfbd6 e6fff2 ffffff"
_BRASS = "120a03 4a2f0e 8a6222 c4983f e8c774 fbeab4 fffdf2"
_SILVER = "0a0b0e 33373f 6f7681 aeb5c0 dde2ea f6f8fc ffffff"
_WALNUT = "070302 1f0f08 3a1e0f 573018 754523 9a6a40 d8b890"

BRASS = Material(_BRASS, _metal)
CAST_BRASS = Material(_BRASS, _cast_metal)
AGED_BRASS = Material("0c0703 2e1d0a 5a3f18 87642a b08c46 d8bc7a f8ecc4", _metal)
SILVER = Material(_SILVER, _metal)
CAST_SILVER = Material(_SILVER, _cast_metal)
STEEL = Material("030509 0b111c 172333 2c3f58 5a7392 a3bad6 f4f8ff", _metal)
WALNUT = Material(_WALNUT, _wood(grain_axis=0))
WALNUT_LENGTHWISE = Material(_WALNUT, _wood(grain_axis=1))
VELVET = Material(_VELVET, _cloth)
LINING = Material("040101 140405 26080a 3d0e10 591718 7a2622 a04034", _cloth)
IVORY = Material("1c150c 6a5c44 b4a484 e2d5b6 f5ecd4 fffaea ffffff", _matt)
ENAMEL = Material("020304 070b0d 0d1517 152123 26373a 5f7676 dcebe8", _gloss)
GLASS = Material("05080a 101a1d 26363a 4f6466 8ba09f c3d5d3 eef8f6", _glass(body=0.16))
LIQUID = Material(_LIQUID, _glass(body=0.5))

# These are for the cabinet, whose parts are large and seen from the front.
SATIN_BRASS = Material(_BRASS, _satin)
SATIN_SILVER = Material(_SILVER, _satin)
SPUN_BRASS = Material(_BRASS, _spun)
WALNUT_UPRIGHT = Material(_WALNUT, _wood(grain_axis=2))
ALCOVE = Material(_VELVET, _alcove)
AMBER = Material("7a3a04 c8700c f09a1c ffb732 ffcf5a ffe9a0 fffaea", _matt)
JADE = Material("0b241b 2f6249 639f7c 97c9a5 c0e3c4 e4f5e2 ffffff", _stone)
CRYSTAL = Material(
    "0c1c1ec8 1c403c6c 4a827a20 8fb8b268 c4dad8a8 ecf6f4d0 fffffff0", _across_tube(_CRYSTAL_BY_SIDE)
)
