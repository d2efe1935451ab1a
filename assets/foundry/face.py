"""The cabinet's loose fittings: its type, the thread's handle, the crank, a doorway and lamps.

They are seen from the front and only a little from above.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from attn_machine_assets import dimensions as size
from foundry.materials import (
    AGED_BRASS,
    ALCOVE,
    AMBER,
    BRASS,
    ENAMEL,
    EYE,
    IVORY,
    JADE,
    SATIN_BRASS,
    SATIN_SILVER,
    SPUN_BRASS,
    WALNUT,
    WALNUT_UPRIGHT,
    Field,
    Material,
)
from foundry.shading import Casting, Projection
from foundry.solids import (
    Points,
    Solid,
    Span,
    box,
    disc,
    overlap,
    ring,
    slab,
    sphere,
    turned,
    wire_along,
)

TILT = size.FACE_TILT
# The eye is far off, so that both ends of the row mirror much the same light.
FRONTAL = Projection(0, TILT, eye=(EYE[0], -5000, 2900))
SQUARE_ON = replace(FRONTAL, rise=0)
BEHIND_TYPE = 84 * TILT  # how far up the picture the crank's pedestal meets the plinth
CHAMFER = 4
SPOKES = 6


def _casting(solids: Sequence[Solid], scale: int, projection: Projection = FRONTAL) -> Casting:
    return Casting(solids, scale, place=(EYE[0], 0), projection=projection)


def _bead(x: float, z: Span, radius: float, metal: Material = BRASS) -> Solid:
    """A turned ring with a fully rounded edge."""
    return turned(x, 0, z, [radius], metal, (z[1] - z[0]) / 2)


def _rosette(x: float, y: float, z: float, radius: float) -> list[Solid]:
    return [
        disc(x, (y - 2, y + 1), z, radius, AGED_BRASS, 1),
        ring(x, y - 2, z, radius - 1, 1.5, BRASS),
        sphere(x, y - 1, z, radius * 0.48, BRASS),
    ]


def lamp(glass: Material, gain: float) -> Casting:
    radius = size.LAMP_RADIUS
    solids = [
        ring(0, 0, 0, radius - 1, 1.4, AGED_BRASS).lit(0.8),
        _dome(0, radius - 2, 0, glass).lit(gain),
    ]
    return _casting(solids, 5, SQUARE_ON)


def sort(material: Material, gain: float, height: float = size.FACE_SORT_HEIGHT) -> Casting:
    half = size.FACE_SORT_WIDTH / 2 - 1.5
    body = box((-half, half), (0, 44), (0, height), material, 2).lit(gain)

    def chamfered(p: Points) -> Field:
        sides = np.abs(p[0]) - half, -p[2], p[2] - height
        return overlap(body.distance(p), *((side + CHAMFER - p[1]) * 0.707 for side in sides))

    return _casting([replace(body, distance=chamfered)], 3)


def handle() -> Casting:
    z, radius = -size.FACE_HANDLE_CENTRE, size.FACE_HANDLE_RADIUS
    solids = [
        turned(0, 0, (0, 20), [1, 4, 7.5], SPUN_BRASS, 0.6).lit(0.85),
        _bead(0, (18, 24), 10).lit(1.5),
        turned(0, 0, (22, 30), [6], BRASS),
        disc(0, (-3, 4), z, radius, BRASS, 1.2, teeth=36).lit(1.05),
        ring(0, -4, z, radius - 9.5, 4, BRASS).lit(1.25),
        _dome(z, radius - 12, -4, IVORY).lit(1.15),
    ]
    return _casting(solids, 4, SQUARE_ON)


def _dome(z: float, radius: float, y: float, material: Material) -> Solid:
    """A shallow boss whose rim lies at depth `y`."""
    ball = sphere(0, y + radius * 4 / 3, z, radius * 5 / 3, material)
    return Solid(
        lambda p: overlap(ball.distance(p), p[1] - y),
        ((-radius, radius), (y - radius / 3, y), (z - radius, z + radius)),
        material,
    )


def crank() -> Casting:
    """The pedestal, and the toothed hub that shows between the wheel's spokes."""
    foot, neck = BEHIND_TYPE - size.FACE_CRANK_DROP, -size.FACE_CRANK_RADIUS - 30
    hub = 12 * TILT
    solids = [
        turned(0, 0, (foot, foot + 10), [46], BRASS, 3).lit(0.8),
        turned(0, 0, (foot + 9, foot + 40), [41, 25, 23, 23], BRASS, 1).lit(0.8),
        _bead(0, (foot + 38, foot + 46), 28).lit(0.9),
        turned(0, 0, (foot + 44, neck - 14), [20, 38, 27, 15, 16], WALNUT_UPRIGHT, 1),
        _bead(0, (neck - 17, neck - 10), 21),
        turned(0, 0, (neck - 11, neck + 4), [16, 13, 18], BRASS, 1),
        _bead(0, (neck + 3, neck + 10), 24),
        turned(0, 0, (neck + 9, -40), [17, 10, 9, 11], AGED_BRASS, 1),
        disc(0, (-12, 4), hub, 60, AGED_BRASS, 1.6, teeth=28),
        disc(0, (-13, 0), hub, 47, ENAMEL, 0.5),
        ring(0, -13, hub, 47, 2, BRASS),
    ]
    return _casting(solids, 2)


def crank_arm() -> Casting:
    radius, throw = size.FACE_CRANK_RADIUS, size.FACE_CRANK_THROW

    def spokes(p: Points) -> Field:
        # One lies at three o'clock, for the grip. Each tapers, and swells to a bead half way.
        out, sector = np.hypot(p[0], p[2]), 2 * np.pi / SPOKES
        aside = ((np.arctan2(p[2], p[0]) + sector / 2) % sector - sector / 2) * out
        girth = 7.6 - out / 32 + 2.6 * np.exp(-(((out - 76) / 4) ** 2))
        return overlap((np.hypot(aside, p[1]) - girth) * 0.8, out - throw)

    inside = 2 * throw - radius
    rim = disc(0, (-6, 8), 0, radius - 2, SPUN_BRASS).lit(0.85)
    angles = np.arange(2 * SPOKES) * np.pi / SPOKES
    reach = (-throw, throw)
    solids = [
        Solid(spokes, (reach, (-8, 8), reach), SPUN_BRASS),
        rim.without(disc(0, (-30, 30), 0, inside + 2, SPUN_BRASS)),
        ring(0, -5, 0, radius - 4.2, 4.2, SPUN_BRASS),
        ring(0, -5, 0, inside + 3, 3, SPUN_BRASS),
        *(sphere(throw * np.cos(a), -7, throw * np.sin(a), 3, SPUN_BRASS) for a in angles),
        disc(0, (-11, 4), 0, 27, SPUN_BRASS, 5).lit(0.9),
        ring(0, -11, 0, 17, 2.6, SPUN_BRASS),
        sphere(0, -9, 0, 11, SPUN_BRASS).lit(1.1),
    ]
    return _casting(solids, 3, SQUARE_ON)


def crank_grip() -> Casting:
    radius = size.FACE_GRIP_RADIUS
    solids = [
        ring(0, 0, 0, radius - 3, 3, BRASS).lit(1.15),
        _dome(0, radius - 4, 0, IVORY).lit(1.15),
        sphere(0, -7, 0, 5, BRASS).lit(1.2),
    ]
    return _casting(solids, 4, SQUARE_ON)


def door() -> Casting:
    width, height = size.FACE_DOOR_SIZE
    half, border = width / 2, width / 2 + size.FACE_DOOR_OPENING[0]
    spring = height - half

    def arch(inset: Span, y: Span, material: Material, bevel: float) -> Solid:
        """The band that lies between two distances in from the doorway's outline."""

        def outline(across: Field, up: Field) -> Field:
            within = half - np.hypot(across, np.maximum(up - spring, 0))
            band = wire_along(within - sum(inset) / 2, (inset[1] - inset[0]) / 2)
            return overlap(band, -up - 4)

        return slab(outline, (-half, half), y, (-4, height), material, bevel)

    solids = [
        arch((10, 2 * half), (16, 18), ALCOVE, 0.3).lit(0.95),
        arch((3, border - 3), (0, 17), WALNUT_UPRIGHT, 1).lit(1.15),
        arch((0, 5), (-3, 3), BRASS, 2.5),
        arch((border - 7, border), (-4, 4), BRASS, 3.5).lit(1.1),
        box((-half, half), (-16, 20), (-6, 0), BRASS, 2.5).lit(0.85),
        box((5 - half, half - 5), (-11, 4), (-19, -5), WALNUT, 1).lit(1.1),
        box((2 - half, half - 2), (-13, -5), (-22, -18), BRASS, 2).lit(0.75),
        *_rosette(0, -4, height - border / 2, 11),
    ]
    for x in (border / 2 - half, half - border / 2):
        across = x - border / 2, x + border / 2
        solids += [
            box(across, (-7, 4), (z, z + tall), BRASS, 2.5) for z, tall in ((0, 20), (spring, 11))
        ]
    return _casting(solids, 2)


CASTINGS: dict[str, Callable[[], Casting]] = {
    "face-sort": partial(sort, SATIN_BRASS, 1.05),
    "face-sort-silver": partial(sort, SATIN_SILVER, 1.4),
    "face-sort-jade": partial(sort, JADE, 1),
    "face-sort-aged": partial(sort, SATIN_BRASS, 0.45),
    "face-blank": partial(sort, AGED_BRASS, 0.6, size.FACE_BLANK_HEIGHT),
    "face-handle": handle,
    "face-crank": crank,
    "face-crank-arm": crank_arm,
    "face-crank-grip": crank_grip,
    "face-door": door,
    "lamp": partial(lamp, ENAMEL, 1.1),
    "lamp-lit": partial(lamp, AMBER, 1),
}
