"""The cabinet's case and its fittings, seen square on.

The window shortens a long part by cutting out some of its middle, so every ornament keeps to the
ends. Here `y` runs down the picture, and `front` is how far a piece stands out towards the viewer.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from attn_machine_assets import dimensions as size
from foundry import materials
from foundry.materials import CRYSTAL, EYE, IVORY, Field, Material, Surface
from foundry.shading import Casting, Projection
from foundry.solids import (
    Points,
    Solid,
    Span,
    box,
    disc,
    frame,
    overlap,
    ring,
    roller,
    sphere,
    turned,
)

SQUARE_ON = Projection(0, 0, eye=(EYE[0], -5000, 2900))
SAMPLE = 240  # Only this much of an even part is shaded, and its middle is then repeated.
SMALL_SHADOW = (1, 2.5, 1.8)
SHADOW = (1.5, 5, 3)


def _even(material: Material, bounce: float = 0.24) -> Material:
    """The material as it looks at one spot, so that no cut shows a seam.

    Light bounces up on to its undersides, which would otherwise be lost against the dark velvet.
    """

    def brightness(surface: Surface, gain: Field) -> Field:
        spot = np.zeros_like(surface.points)
        spot[0] = EYE[0]
        level = material.brightness(replace(surface, points=spot), gain)
        below = np.exp(-(((surface.normals[2] + 0.68) / 0.26) ** 2))
        return np.asarray(level + bounce * below * (0.4 + 0.6 * surface.open_sky))

    return Material(material.ramp, brightness)


def _walnut(axis: int) -> Material:
    """Straight-grained wood, whose pores change along `axis` while its figure stays the same."""

    def brightness(surface: Surface, gain: Field) -> Field:
        along, across = surface.points[axis], surface.points[2 - axis]
        wander = 400 + 16 * np.sin(along * 0.021 + across * 0.5) + 9 * np.sin(along * 0.057)
        points = np.stack([wander, np.zeros_like(along), across * 1.5])
        return materials.WALNUT.brightness(replace(surface, points=points), 0.86 * gain)

    return Material(materials.WALNUT.ramp, brightness)


def _marble(surface: Surface, gain: Field) -> Field:
    """A ball of glass darkens towards its edge, mirrors the lamp, and gathers light opposite."""
    x, _, z = surface.normals
    out = np.hypot(x, z)
    edge = 0.4 * out**3.5 * (1 + 0.3 * (x - z))
    lamp = np.exp(-((((x + z - 0.1) / 0.33) ** 2 + ((z - x - 0.84) / 0.18) ** 2) ** 2))
    halo = 0.15 * np.exp(-((x + 0.3) ** 2 + (z - 0.42) ** 2) / 0.2)
    gathered = 0.46 * np.exp(-(((out - 0.82) / 0.07) ** 2)) * np.clip(0.6 * x - z, 0, 1) ** 3
    return np.asarray(0.5 - edge + 0.5 * lamp + halo + gathered)


def _thick_glass(surface: Surface, gain: Field) -> Field:
    sides = [-1, -0.96, -0.9, -0.76, -0.72, -0.62, -0.58, -0.3, 0.3, 0.7, 0.78, 0.84, 0.94, 1]
    levels = [0.1, 0.6, 0.28, 0.48, 0.8, 0.76, 0.56, 0.5, 0.49, 0.36, 0.6, 0.27, 0.14, 0.45]
    return np.asarray(np.interp(surface.normals[0], sides, levels))


def _lens_glass(surface: Surface, gain: Field) -> Field:
    x, _, z = surface.normals
    out = np.hypot(x, z)
    arcs = np.exp(-(((out - 0.8) / 0.06) ** 2)) * np.abs((z - x) / 1.15) ** 6
    return np.asarray(0.52 - 0.2 * out**8 + arcs * np.where(z > x, 0.34, 0.16))


def _engraved(ticks: Sequence[tuple[float, float, float]], rim: float) -> Material:
    """Ivory with ticks that run in from `rim`. Each has an angle, a length and a width."""

    def brightness(surface: Surface, gain: Field) -> Field:
        x, _, z = surface.points
        out = np.hypot(x, z)
        inked = np.abs(out - rim) < 0.22 + rim / 400
        inked &= np.abs(np.degrees(np.arctan2(x, z))) < max(tick[0] for tick in ticks)
        for degrees, length, width in ticks:
            sine, cosine = np.sin(np.radians(degrees)), np.cos(np.radians(degrees))
            along, aside = x * sine + z * cosine, x * cosine - z * sine
            inked |= (np.abs(aside) < width / 2) & (along > rim - length) & (out < rim)
        face = IVORY.brightness(surface, gain) + 0.1 - 0.1 * (out / rim) ** 2
        return np.asarray(np.where(inked, 0.04, face))

    return Material(IVORY.ramp, brightness)


BRASS, AGED_BRASS = _even(materials.BRASS), _even(materials.AGED_BRASS)
SILVER, STEEL = _even(materials.SILVER), _even(materials.STEEL)
ENAMEL, LINING = _even(materials.ENAMEL), _even(materials.LINING)
GLOSSY_ENAMEL = Material("020405 081214 102426 1b3a3b 356060 86aaa6 f0faf6", ENAMEL.brightness)
WALNUT, WALNUT_UPRIGHT = _walnut(0), _walnut(2)
RED_ENAMEL = Material("0a0101 2a0506 4c0c0d 701615 8f2820 c07060 ffe8e0", ENAMEL.brightness)
COPPER = Material("5a2408 c8621e e8843a", IVORY.brightness)
BLUE = Material("0a2448 2466b4 3c8ade", IVORY.brightness)
# A glaze runs from black, through clear at half brightness, to white.
_GLAZE = "000000f0 000000b4 00000078 0000003c 80808000 ffffff40 ffffff80 ffffffc0 ffffffff"


def _casting(
    solids: Sequence[Solid],
    scale: int,
    drop: tuple[float, float, float] | None = None,
    extra: tuple[int, int] = (0, 0),
    glazing: Sequence[Solid] = (),
) -> Casting:
    return Casting(
        solids, scale, (0, 0), projection=SQUARE_ON, glazing=glazing, drop=drop, extra=extra
    )


def _bar(x: Span, y: Span, front: float, material: Material, bevel: float = 99) -> Solid:
    """A moulding, which is half round unless it is given a smaller bevel."""
    return box(x, (-front, 40), (-y[1], -y[0]), material, bevel)


def _edging(x: Span, y: Span, front: float, wire: float, corner: float = 4) -> Solid:
    return frame(x, wire - front, (-y[1], -y[0]), corner, wire, BRASS).lit(1.15)


def _inset(span: Span, by: float) -> Span:
    return span[0] + by, span[1] - by


def _spans(area: tuple[int, int, int, int]) -> tuple[Span, Span]:
    left, top, width, height = area
    return (left, left + width), (top, top + height)


def _at_both_ends(span: Span, length: float) -> tuple[Span, Span]:
    return span, (length - span[1], length - span[0])


def _rivet(x: float, y: float, front: float, radius: float = 2.2) -> Solid:
    return sphere(x, 0.3 * radius - front, -y, radius, BRASS).lit(1.3)


def _rosette(x: float, y: float, front: float, radius: float) -> list[Solid]:
    return [
        disc(x, (-front - 1.5, 0), -y, radius, BRASS, 0.8, teeth=12).lit(0.75),
        ring(x, -front - 1.5, -y, radius * 0.62, radius * 0.13, BRASS).lit(1.3),
        _rivet(x, y, front + 1.5, radius * 0.42),
    ]


def _turned_bead(x: float, y: Span, radius: float, metal: Material = BRASS) -> Solid:
    return turned(x, 0, (-y[1], -y[0]), [radius], metal, (y[1] - y[0]) / 2).lit(1.25)


def _bezel(inner: float, outer: float, metal: Material) -> list[Solid]:
    """A broad ring that steps down to a fine one."""
    broad, fine = (outer - inner) * 0.37, (outer - inner) * 0.16
    return [
        ring(0, -broad / 2, 0, outer - broad, broad, metal).lit(1.3),
        ring(0, -fine, 0, inner + fine, fine, metal).lit(1.2),
    ]


def cornice() -> Casting:
    width, height = size.CASE_CORNICE
    whole, (across, down) = (0, width), _spans(size.CASE_CHANNEL)
    frieze = _bar(_inset(whole, 6), (10, 38), 6, WALNUT, 1).lit(1.2)
    solids = [
        _bar(whole, (0, 3.5), 12, BRASS).lit(1.15),
        _bar(_inset(whole, 1), (2, 13.5), 12, WALNUT).lit(1.15),
        frieze.without(_bar(across, down, 20, WALNUT, 1)),
        _bar(_inset(across, -1), _inset(down, -1), 2, ENAMEL, 0.2).lit(0.8),
        _edging(_inset(across, -2.4), _inset(down, -2.4), 9, 1.2),
        _bar(_inset(whole, 4), (33, 43), 10, WALNUT).lit(1.15),
        _bar(_inset(whole, 5), (height - 4, height), 10, BRASS).lit(1.3),
        *(part for x in (27, width - 27) for part in _rosette(x, 23.5, 7, 8.5)),
    ]
    return _casting(solids, 2, (2, 10, 6.5))


def post() -> Casting:
    width, height = size.CASE_POST
    whole, shaft = (0, width), (40, height - 40)
    solids = [_bar(_inset(whole, 2), (2, height - 2), 3, WALNUT_UPRIGHT, 1).lit(0.8)]
    solids += [_bar((x, x + 8), shaft, 8, WALNUT_UPRIGHT).lit(1.25) for x in (6, 14, 22, 30)]
    solids += [_bar(x, shaft, 7, BRASS).lit(1.1) for x in _at_both_ends((2, 5.5), width)]
    courses = [
        (0, (0, 7), 13, BRASS, 2.5),
        (2, (6, 38), 10, AGED_BRASS, 2),
        (0, (36, 44), 14, BRASS, 4),
        (2, (43, 50), 10, AGED_BRASS, 1),
        (1, (49, 54), 12, BRASS, 2.5),
    ]
    for inset, down, front, metal, bevel in courses:
        for y in _at_both_ends(down, height):
            solids.append(_bar(_inset(whole, inset), y, front, metal, bevel).lit(1.1))
    for middle in (21.5, height - 21.5):
        solids.append(disc(width / 2, (-10.4, 0), -middle, 13, ENAMEL, 0.2))
        solids += _rosette(width / 2, middle, 11, 11.5)
    return _casting(solids, 2, (1, 1, 6.5))


def plinth() -> Casting:
    width, height = size.CASE_PLINTH
    whole, (across, down) = (0, width), _spans(size.CASE_PLINTH_PANEL)
    solids = [
        _bar(_inset(whole, 3), (0, 6), 12, BRASS, 2.6).lit(1.15),
        _bar(whole, (5, 22), 13, WALNUT, 8).lit(1.15),
        _bar(_inset(whole, 3), (21, 25), 11, BRASS).lit(1.3),
        _bar(_inset(whole, 6), (20, height - 2), 6, WALNUT, 1).lit(1.1),
        _bar(_inset(across, -1), _inset(down, -1), 6.5, ENAMEL, 0.3).lit(0.95),
        _edging(_inset(across, -2.6), _inset(down, -2.6), 9, 1.3, 2.6),
        _bar(whole, (height - 5, height), 10, WALNUT).lit(1.2),
        *(part for x in (46, width - 46) for part in _rosette(x, sum(down) / 2, 6, 15)),
    ]
    return _casting(solids, 2, SHADOW)


def rail() -> Casting:
    width, height = size.CASE_RAIL
    solids = [roller((0, SAMPLE), 0, -height / 2, height / 2, BRASS, 1).lit(1.25)]
    return _casting(solids, 2, SMALL_SHADOW, (width - SAMPLE, 0))


def shelf() -> Casting:
    width, height = size.CASE_SHELF
    whole = (0, SAMPLE)
    solids = [_bar(whole, (2, height - 2), 0, ENAMEL, 1).lit(1.1)]
    solids += [_bar(whole, y, 6, BRASS).lit(1.25) for y in _at_both_ends((0, 6), height)]
    solids += [_bar(whole, y, 2, AGED_BRASS) for y in _at_both_ends((6, 8), height)]
    for x in _at_both_ends((0, 9), SAMPLE):
        solids.append(_bar(x, (3, height - 3), 3, BRASS, 2).lit(0.8))
        solids += [_rivet(sum(x) / 2, y, 3) for y in (18, height / 2, height - 18)]
    return _casting(solids, 2, (1, 6.5, 4), (width - SAMPLE, 0))


def barrel() -> Casting:
    width, height = size.CASE_BARREL
    radius = height / 2
    solids = [
        roller((30, SAMPLE - 30), 0, -radius, radius - 1.2, GLOSSY_ENAMEL),
        roller((0, SAMPLE), 0, -radius, 5, STEEL, 1).lit(1.4),
    ]
    turnings = [
        ((0, 4), 10, 1.5, 0),
        ((8, 20), 15, 1.5, 22),
        ((24, 30), radius - 4, 2.5, 0),
        ((28, 33), radius, 2.4, 0),
        ((32, 48), radius - 0.6, 0.5, 0),
        ((47, 52), radius, 2.4, 0),
        ((55, 57.5), radius - 0.3, 1.2, 0),
    ]
    for span, girth, bevel, teeth in turnings:
        for x in _at_both_ends(span, SAMPLE):
            solids.append(roller(x, 0, -radius, girth, BRASS, bevel, teeth).lit(1.15))
    for angle in np.radians([-42, -14, 14, 42]):
        y, front = radius + (radius - 1) * np.sin(angle), (radius - 1) * np.cos(angle)
        solids += [_rivet(x, y, front) for x in (40, SAMPLE - 40)]
    return _casting(solids, 2, SHADOW, (width - SAMPLE, 0))


def hoop() -> Casting:
    width, height = size.CASE_HOOP
    solids = [
        roller((-width / 2, width / 2), 0, 0, height / 2 - 1.4, BRASS, 1).lit(0.85),
        roller((-2.2, 2.2), 0, 0, height / 2, BRASS, 2).lit(1.25),
    ]
    return _casting(solids, 4, (1.2, 1, 1.4))


def cell() -> Casting:
    half, radius = size.CASE_CELL[0] / 2, size.CASE_CELL[1] / 2
    solids = [roller((1 - half, half - 1), 0, 0, radius - 1.6, SILVER).lit(1.25)]
    for x in _at_both_ends((-half, 5.5 - half), 0):
        solids.append(roller(x, 0, 0, radius, SILVER, 2.5).lit(1.4))
    return _casting(solids, 4, SMALL_SHADOW)


def window() -> Casting:
    width, height = size.CASE_WINDOW
    left, top, _, _ = size.CASE_LINING
    tall = 120
    inside = (left - 8, SAMPLE - left + 8)
    solids = [_bar(inside, (4, tall - 4), 0, LINING, 0.5).lit(0.95)]
    solids += [_bar(inside, y, 14, GLOSSY_ENAMEL) for y in _at_both_ends((0, top - 3), tall)]
    solids += [_bar(inside, y, 13, BRASS).lit(1.3) for y in _at_both_ends((top - 4, top), tall)]
    uprights = [
        ((0, 9), 6, 12, BRASS, 4),
        ((7, 14), 0, 18, BRASS, 3.5),
        ((12, 38), 1, 15, AGED_BRASS, 3),
        ((17, 33), 1, 16.5, BRASS, 5),
        ((36, left - 4), 0, 18, BRASS, 4),
        ((left - 5, left), 1, 14, AGED_BRASS, 2.5),
    ]
    for span, inset, front, metal, bevel in uprights:
        for x in _at_both_ends(span, SAMPLE):
            solids.append(_bar(x, (inset, tall - inset), front, metal, bevel))
    for y in (13, 29, tall - 29, tall - 13):
        solids += [_rivet(x, y, 16.5, 3.2) for x in (25, SAMPLE - 25)]
    return _casting(solids, 2, SHADOW, (width - SAMPLE, height - tall))


def baffle() -> Casting:
    width, height = size.CASE_BAFFLE
    slats, rim = 6, 5
    pitch = (height - 2 * rim) / slats
    solids = [
        _bar((2, SAMPLE - 2), (2, height - 2), -6, STEEL, 0.5).lit(0.15),
        _edging((0, SAMPLE), (0, height), 7, 3, 3.5),
        _bar((1, 30), (1, height - 1), 6, BRASS, 2.5).lit(0.8),
        *(_bar((7, 24), (y, y + 4), 10, BRASS).lit(1.25) for y in range(16, height - 16, 4)),
        *(_rivet(15.5, y, 6) for y in (10, height - 10)),
    ]
    for index in range(slats):
        # Each louvre is a strip from a roller's upper side, so that it slopes out and down.
        top = rim + index * pitch
        strip = _bar((28, SAMPLE - 4), (top, top + pitch - 2), 9, STEEL, 0.5)
        curve = roller((0, SAMPLE), 23, -top - 21, 30, STEEL)
        louvre = partial(lambda a, b, p: overlap(a.distance(p), b.distance(p)), strip, curve)
        solids.append(replace(strip, distance=louvre).lit(0.85))
    return _casting(solids, 2, SHADOW, (width - SAMPLE, 0))


def board() -> Casting:
    width, height = size.CASE_BOARD
    whole, border = (0, SAMPLE), size.CASE_BOARD_FRAME
    solids = [
        _bar(_inset(whole, 4), _inset(whole, 4), 0, ENAMEL, 0.5).lit(0.95),
        _edging(whole, whole, 8, 1.8),
        _edging(_inset(whole, border - 4), _inset(whole, border - 4), 7, 2),
    ]
    for side in _at_both_ends((2, border - 3), SAMPLE):
        solids += [
            _bar(_inset(whole, 4), side, 8, WALNUT, 5).lit(1.15),
            _bar(side, _inset(whole, 4), 8, WALNUT_UPRIGHT, 5).lit(1.15),
        ]
    for x in _at_both_ends((0, border), SAMPLE):
        for y in _at_both_ends((0, border), SAMPLE):
            solids.append(_bar(x, y, 10, AGED_BRASS, 2.5))
            solids += _rosette(sum(x) / 2, sum(y) / 2, 10, 8)
    return _casting(solids, 2, (2, 7, 5), (width - SAMPLE, height - SAMPLE))


def _arc(radius: float, degrees: Span, paint: Material) -> Solid:
    band = ring(0, 0.6, 0, radius, 0.8, paint)

    def distance(p: Points) -> Field:
        angle = np.degrees(np.arctan2(p[0], p[2]))
        beyond = np.radians(overlap(degrees[0] - angle, angle - degrees[1])) * radius
        hoop = np.abs(np.hypot(p[0], p[2]) - radius) - 0.8
        return overlap(hoop, beyond, np.abs(p[1]) - 0.1)

    return replace(band, distance=distance)


def dial(metal: Material) -> Casting:
    face, swing = size.CASE_DIAL_FACE, size.CASE_DIAL_SWING
    ticks = [
        (swing * score / np.hypot(score, size.CASE_DIAL_KNEE), 5 if score else 8.5, 1.1)
        for score in (0, 5, -5, 10, -10, 20, -20, 40, -40)
    ]
    solids = [
        disc(0, (0, 2), 0, face + 2, _engraved(ticks, face - 4), 0.2).lit(1.12),
        _arc(face - 2.6, (2, swing), COPPER),
        _arc(face - 2.6, (-swing, -2), BLUE),
        *_bezel(face, size.CASE_DIAL_RADIUS, metal),
    ]
    return _casting(solids, 6, SMALL_SHADOW)


def gauge() -> Casting:
    face, swing = size.CASE_GAUGE_FACE, size.CASE_GAUGE_SWING
    ticks = [(swing * step / 5, *((9, 1.5) if step % 5 else (16, 2.6))) for step in range(-5, 6)]
    solids = [
        disc(0, (0, 2), 0, face + 4, _engraved(ticks, face - 6), 0.2).lit(1.12),
        *_bezel(face, size.CASE_GAUGE_RADIUS, BRASS),
    ]
    return _casting(solids, 3, (2, 7, 4))


def collar(metal: Material) -> Casting:
    radius, half = size.CASE_COLLAR[0] / 2, size.CASE_COLLAR[1] / 2
    solids = [_turned_bead(0, y, radius - 2.5, metal) for y in _at_both_ends((3, half), 0)]
    return _casting([*solids, _turned_bead(0, (-3.4, 3.4), radius, metal)], 4, SMALL_SHADOW)


def funnel() -> Casting:
    """It alone is seen a little from above, so that its mouth shows."""
    mouth, foot = size.CASE_FUNNEL[0] / 2 - 2, size.CASE_FUNNEL_FOOT / 2
    lip = size.CASE_FUNNEL[1] - 2 - mouth * size.FACE_TILT
    flare = np.array([foot - 2, foot - 2, foot + 3, mouth])
    horn = turned(0, 0, (6, lip), list(flare), SILVER, 0.3).lit(3)
    hollow = turned(0, 0, (6, lip + 0.5), list(flare - 1.5), SILVER, 0.1)

    def rolled_edge(p: Points) -> Field:
        return np.asarray(np.hypot(np.hypot(p[0], p[1]) - mouth, p[2] - lip) - 2)

    def outer_brightness(surface: Surface, gain: Field) -> Field:
        # The underside would mirror only the dark floor, so it is shaded as if it stood upright.
        normals = surface.normals * np.array([[1], [1], [0.15]], dtype=np.float32)
        normals /= np.linalg.norm(normals, axis=0) + 1e-9
        lit = replace(surface, normals=normals, sunlit=0.5 + surface.sunlit / 2)
        return SILVER.brightness(lit, gain)

    reach = (-mouth - 2, mouth + 2)
    solids = [
        replace(horn.without(hollow), material=Material(SILVER.ramp, outer_brightness), gain=1.3),
        Solid(rolled_edge, (reach, reach, (lip - 2, lip + 2)), SILVER, 1.7),
        _turned_bead(0, (-6, -1), foot, SILVER).lit(1.8),
        _turned_bead(0, (-12, -8), foot, SILVER).lit(1.8),
        turned(0, 0, (2, 10), [foot - 1.5], SILVER),
    ]
    tilted = replace(SQUARE_ON, rise=size.FACE_TILT)
    return replace(_casting(solids, 4, SHADOW), projection=tilted)


def handle(face: Material, gain: float) -> Casting:
    radius = size.CASE_HANDLE_RADIUS
    solids = [
        disc(0, (0, 4), 0, radius, BRASS, 1, teeth=32).lit(0.9),
        ring(0, -1, 0, radius - 4.2, 2.6, BRASS).lit(1.3),
        disc(0, (-2, 2), 0, radius - 6, face, 1.6).lit(gain),
    ]
    return _casting(solids, 4, SHADOW)


def glass() -> Casting:
    radius, full = size.CASE_GLASS_RADIUS + 4, -size.CASE_GLASS_HEIGHT
    foot, top = size.CASE_GLASS_FOOT, full - size.CASE_GLASS_CAP
    solids = [
        _turned_bead(0, (0, 5), radius + 4),
        turned(0, 0, (5 - foot, -4), [radius + 9, radius, radius + 1], BRASS, 0.5).lit(1.6),
        _turned_bead(0, (foot - 6, foot), radius + 12),
        turned(0, 0, (-full, 8 - full), [radius + 2], BRASS, 1.5).lit(1.3),
        _turned_bead(0, (full - 11, full - 6), radius + 5),
        turned(0, 0, (10 - full, -top - 6), [radius, radius - 5, 20, 4], BRASS, 0.5),
        sphere(0, 0, -top - 4, 4, BRASS).lit(1.3),
    ]
    return _casting(solids, 3, glazing=[turned(0, 0, (-1, 1 - full), [radius], CRYSTAL, 0.1)])


def stand() -> Casting:
    width, height = size.CASE_STAND
    whole, (across, down) = (0, width), _spans(size.CASE_STAND_PANEL)
    solids = [
        _bar(_inset(whole, 2), (1, height - 1), 4, WALNUT, 2).lit(1.25),
        _bar(_inset(across, -1), _inset(down, -1), 4.5, ENAMEL, 0.3),
        _edging(_inset(across, -1.8), _inset(down, -1.8), 6, 0.9),
        _bar(whole, (0, 4), 6.5, BRASS).lit(1.2),
        _bar(whole, (height - 3.5, height), 6.5, BRASS).lit(1.2),
        *(_rivet(x, y, 4) for x in (7.3, width - 7.3) for y in (16, height - 14)),
    ]
    return _casting(solids, 2, SHADOW)


def fan() -> Casting:
    width, height = size.CASE_FAN
    reach = size.CASE_GLASSES // 2 * size.CASE_GLASS_PITCH
    flange, level = width / 2 - reach, 9
    solids = [
        roller((-reach, reach), 0, level, 4.5, BRASS).lit(1.25),
        turned(0, 0, (0, height), [9], BRASS, 0.5).lit(2.2),
        _turned_bead(0, (-4, 0), 17),
    ]
    for x in range(-reach, reach + 1, size.CASE_GLASS_PITCH):
        solids += [
            sphere(x, 0, level, 7.5, BRASS).lit(2.6),
            turned(x, 0, (level, height - 2), [5, 5, 6, 13], BRASS, 0.5).lit(3.5),
            _turned_bead(x, (-height, 3.5 - height), flange),
        ]
        for side in (x - 14, x + 14):
            if abs(side) < reach:
                solids.append(roller((side - 2, side + 2), 0, level, 6.2, BRASS, 1.8).lit(2))
    return _casting(solids, 3, SMALL_SHADOW)


def bead() -> Casting:
    radius = size.CASE_BEAD_RADIUS
    ball = sphere(0, 0, 0, radius - 1, Material(_GLAZE, _marble))
    return _casting([ring(0, -12, 0, radius - 1.1, 1.1, BRASS).lit(1.7)], 4, glazing=[ball])


def tag() -> Casting:
    x, y = ((-side / 2, side / 2) for side in size.CASE_TAG)
    solids = [
        _bar(_inset(x, 1.5), _inset(y, 1.5), 2, IVORY, 5).lit(1.15),
        _edging(x, y, 1.5, 1.5, 7),
        ring(0, -2, y[1] - 4, 2.8, 1.2, BRASS).lit(1.1),
        disc(0, (-2.2, 3), y[1] - 4, 2, ENAMEL, 0.1),
    ]
    return _casting(solids, 4, SHADOW)


def lens() -> Casting:
    radius, end = size.CASE_LENS_RADIUS, -size.CASE_LENS_REACH
    solids = [
        *_bezel(radius, radius + 9, BRASS),
        roller((-radius - 22, -radius - 7), 0, 0, 4.5, BRASS).lit(1.2),
        roller((-radius - 17, -radius - 12), 0, 0, 7.5, BRASS, 2.4).lit(1.2),
        roller((-radius - 34, -radius - 20), 0, 0, 9, BRASS, 2.5).lit(1.2),
        roller((end + 6, -radius - 30), 0, 0, 10.5, WALNUT, 6).lit(1.3),
        roller((end + 4, end + 10), 0, 0, 9, BRASS, 2.5).lit(1.2),
        sphere(end + 5, 0, 0, 5, BRASS).lit(1.2),
    ]
    ball = sphere(0, 60, 0, radius + 1, Material(_GLAZE, _lens_glass))
    return _casting(solids, 4, SHADOW, glazing=[ball])


def rod() -> Casting:
    width, height = size.CASE_ROD
    radius, cap = width / 2, size.CASE_ROD_CAP
    solids = [
        _turned_bead(radius, y, girth)
        for span, girth in (((0, 4.5), radius - 2), ((3.5, cap), radius))
        for y in _at_both_ends(span, height)
    ]
    shaft = turned(radius, 0, (8 - height, -8), [radius], Material(_GLAZE, _thick_glass), 0.1)
    # The glass is set back, so that it is as wide as the caps and yet never hides them.
    behind = np.array([[0], [20], [0]], dtype=np.float32)
    bounds = shaft.bounds[0], (20 - radius, 20 + radius), shaft.bounds[2]
    glaze = replace(shaft, distance=lambda p: shaft.distance(p - behind), bounds=bounds)
    return _casting(solids, 2, glazing=[glaze])


CASTINGS: dict[str, Callable[[], Casting]] = {
    "case-cornice": cornice,
    "case-post": post,
    "case-plinth": plinth,
    "case-rail": rail,
    "case-shelf": shelf,
    "case-barrel": barrel,
    "case-hoop": hoop,
    "case-cell": cell,
    "case-window": window,
    "case-dial": partial(dial, BRASS),
    "case-dial-silver": partial(dial, SILVER),
    "case-collar": partial(collar, BRASS),
    "case-collar-silver": partial(collar, SILVER),
    "case-funnel": funnel,
    "case-baffle": baffle,
    "case-handle": partial(handle, ENAMEL, 1.1),
    "case-handle-lit": partial(handle, IVORY, 1.2),
    "case-handle-out": partial(handle, RED_ENAMEL, 1.1),
    "case-glass": glass,
    "case-stand": stand,
    "case-fan": fan,
    "case-bead": bead,
    "case-gauge": gauge,
    "case-tag": tag,
    "case-lens": lens,
    "case-board": board,
    "case-rod": rod,
}
