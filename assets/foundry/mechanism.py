"""The parts that move, or that are repeated for every letter. Silver marks the letter that asks."""

import math
from collections.abc import Callable
from functools import partial

import numpy as np

from attn_machine_assets import dimensions as size
from foundry.materials import (
    AGED_BRASS,
    BRASS,
    CAST_BRASS,
    CAST_SILVER,
    ENAMEL,
    IVORY,
    LINING,
    SILVER,
    STEEL,
    Field,
    Material,
)
from foundry.shading import Casting
from foundry.solids import (
    RISE_PER_DEPTH,
    Solid,
    box,
    disc,
    frame,
    overlap,
    pillar,
    ring,
    roller,
    slab,
    sphere,
    wire_along,
)

WIDTH = size.BED_WIDTH
HALF_SORT = size.WIDEST_PITCH / 2 - 1.6
BAFFLE_SLANT = 0.3


def sort(metal: Material, gain: float) -> Casting:
    body = box((-HALF_SORT, HALF_SORT), (0, 22), size.SORT_Z, metal, 3.4).lit(gain)
    return Casting([body], scale=5, place=(430, 0))


def blank() -> Casting:
    """The low spacer in an empty slot."""
    spacer = box((-HALF_SORT, HALF_SORT), (0, 22), (4, 27), AGED_BRASS, 2.6).lit(0.5)
    return Casting([spacer], place=(430, 0))


def collar(metal: Material) -> Casting:
    """Only the near side of a ring shows, for the tube runs through it."""
    radius = size.TUBE_RADIUS
    tube = disc(0, (-60, 60), 0, radius, metal)

    def hidden_by_tube(across: Field, up: Field) -> Field:
        return overlap(radius - np.hypot(across, up), -up - size.SHEAR * across - 9)

    def outline(across: Field, up: Field) -> Field:
        return overlap(np.hypot(across, up) - radius - 3.2, hidden_by_tube(across, up))

    reach = (-radius - 4, radius + 4)
    return Casting([slab(outline, reach, (0, 10), reach, metal, 1.5).without(tube)], scale=5)


def rack() -> Casting:
    """The two cheeks that hold a layer's plates."""
    spacing = size.RACK_SPACING / RISE_PER_DEPTH
    solids = []
    for x in (-44, WIDTH + 18):
        solids.append(box((x, x + 26), (-16, spacing * 3 + 16), (0, 9), AGED_BRASS, 3))
        for y in (slot * spacing for slot in range(size.RACK_SLOTS)):
            solids.append(box((x + 7, x + 19), (y - 4, y + 5), (8, size.RAIL_Z + 4), BRASS, 3))
    return Casting(solids, scale=3, place=(0, 400), floor=0, margin=16)


def rail() -> Casting:
    bar = box((-28, WIDTH + 28), (-1.5, 1.5), (size.RAIL_Z - 2, size.RAIL_Z + 2), BRASS, 1.4)
    return Casting([bar], scale=3, place=(0, 400))


def barrel() -> Casting:
    radius, z = size.BARREL_RADIUS, size.BARREL_Z
    solids = [
        roller((-20, WIDTH + 20), 0, z, radius, ENAMEL),
        roller((-50, WIDTH + 52), 0, z, 5.5, STEEL),
        sphere(WIDTH + 53, 0, z, 6.5, BRASS),
    ]
    for x in (-46, WIDTH + 38):
        solids.append(roller((x, x + 11), 0, z, 18, BRASS, 2, teeth=24))
    for x in (-26, WIDTH + 4):
        solids += [
            roller((x, x + 22), 0, z, radius + 3.5, BRASS, 3.5),
            box((x + 1, x + 21), (-27, 27), (0, 14), AGED_BRASS, 3),
            *_rivets(x + 11, radius + 3),
        ]
    return Casting(solids, scale=3, place=(0, 500), floor=8, margin=24)


def _rivets(x: float, radius: float, metal: Material = BRASS) -> list[Solid]:
    angles = map(math.radians, (-5, 25, 55, 85))
    return [
        sphere(x, -radius * math.cos(a), size.BARREL_Z + radius * math.sin(a), 2.3, metal)
        for a in angles
    ]


def _on_barrel(x: tuple[float, float], lift: float, metal: Material, bevel: float) -> Solid:
    """A band round the barrel, without the far side that the barrel would hide."""
    band = roller(x, 0, size.BARREL_Z, size.BARREL_RADIUS + lift, metal, bevel)

    def distance(p: Field) -> Field:
        behind = 0.894 * p[1] - 0.447 * (p[2] - size.BARREL_Z) - 3
        inside = size.BARREL_RADIUS - 1 - np.hypot(p[1], p[2] - size.BARREL_Z)
        return overlap(band.distance(p), np.maximum(behind, inside))

    return Solid(distance, band.bounds, metal)


def hoop() -> Casting:
    """The wall between two letters' cells."""
    return Casting([_on_barrel((-2.2, 2.2), 1.8, BRASS, 1.8).lit(0.9)])


def silver_cell() -> Casting:
    return Casting([_on_barrel((-HALF_SORT, HALF_SORT), 2.2, SILVER, 2).lit(0.85)])


def cutaway() -> Casting:
    """One letter's cell, drawn out wide and cut open."""
    radius, z, width = size.BARREL_RADIUS + 4, size.BARREL_Z, size.CUTAWAY_WIDTH
    window = (66, width - 44)
    shell = roller((0, width), 0, z, radius, SILVER, 3).lit(0.8)
    opening = box(window, (-60, 12), (z - 10, 90), SILVER, 0.5)
    solids = [
        shell.without(opening),
        box(window, (9, 12.5), (z - 11, z + 26), LINING, 0.5).lit(0.66),
        box(window, (-26, 12), (z - 12, z - 9.5), LINING, 0.5).lit(0.45),
        roller(window, -27.5, z - 10, 2.2, SILVER, 1),
        roller(window, 11, z + 27.5, 2.2, SILVER, 1),
    ]
    for x in (-4, window[0] - 8, width - 6):
        solids += [
            roller((x, x + 9), 0, z, radius + 2.5, SILVER, 3),
            *_rivets(x + 4.5, radius + 2, SILVER),
        ]
    return Casting(solids, scale=3, place=(80, 500))


def norm_bar() -> Casting:
    solids = [box((-26, WIDTH + 26), (0, 7), (0, 19), BRASS).lit(0.75)]
    solids += [box((x, x + 18), (-5, 12), (0, 26), AGED_BRASS, 3) for x in (-40, WIDTH + 22)]
    return Casting(solids, scale=3, place=(0, 900), floor=4, margin=12)


def lifted_plate(left: float, right: float, top: float) -> Casting:
    solids = [box((left + 4, right - 4), (0, 3), (2, top - 2), ENAMEL, 1).lit(1.05)]
    solids += [box((left, right), (-4, 4), (z, z + 6), BRASS, 2.8).lit(1.15) for z in (0, top - 6)]
    for x in (left, right - 11):
        solids.append(box((x, x + 11), (-4, 4), (0, top), BRASS, 3).lit(1.1))
        solids += [sphere(x + 5.5, -3, z, 3, BRASS) for z in (16, top - 16)]
    for x in (left - 7, right + 7):
        solids += [
            pillar(x, 0, (-26, top + 8), 4.6, BRASS),
            *(pillar(x, 0, (z, z + 15), 8.6, BRASS, 3) for z in (6, top - 24)),
            pillar(x, 0, (top + 5, top + 10), 7.4, BRASS, 2.4),
            sphere(x, 0, top + 15, 6.6, BRASS),
            sphere(x, 0, top + 23, 2.6, BRASS),
        ]
    return Casting(solids, scale=3, place=(0, 700))


def dial(metal: Material) -> Casting:
    radius = size.DIAL_RADIUS
    face = disc(0, (0, 2), 0, radius - 1, IVORY, 0.2).lit(1.2)
    return Casting([face, ring(0, -1, 0, radius - 0.6, 2.5, metal).lit(1.15)], scale=6)


def pin() -> Casting:
    return Casting([pillar(0, 0, (-7, 0), 1.7, BRASS, 0.5), sphere(0, 0, 0, 3.4, BRASS)], scale=6)


def funnel() -> Casting:
    """Where the beads enter the asking letter's tube. Its origin is the middle of its mouth."""

    def distance(p: Field) -> Field:
        across = np.hypot(p[0] + size.SHEAR * RISE_PER_DEPTH * p[1], p[1])
        wall = np.abs(across - 5 - 11 * np.exp(np.minimum(p[2], 0) / 7)) * 0.55 - 0.8
        return overlap(wall, np.maximum(p[2], -20 - p[2]))

    horn = Solid(distance, ((-19, 19), (-18, 18), (-20, 0)), SILVER, 1.5)
    return Casting([horn, pillar(0, 0, (-23, -18), 9, SILVER, 2).lit(1.3)], scale=6)


def baffle() -> Casting:
    """Its origin is the foot of its leading edge. The window cuts it off at the plate's end."""
    x, z = (0, WIDTH + 30), (3, size.PLATE_HEIGHT - 3)

    def panel(across: Field, up: Field) -> Field:
        return overlap((BAFFLE_SLANT * up - across) * 0.958, np.maximum(z[0] - up, up - z[1]))

    def slats(across: Field, up: Field) -> Field:
        grooves = np.abs((across - BAFFLE_SLANT * up) % 15 - 7.5) - 7.3
        return overlap(panel(across, up) + 2, grooves)

    def border(across: Field, up: Field) -> Field:
        return wire_along(panel(across, up) + 2.6, 2.6)

    solids = [
        slab(panel, x, (0, 1), (z[0], z[1] - 3), STEEL, 0.4).lit(0.3),
        slab(slats, x, (-3, 6), z, STEEL, 4.4).lit(0.85),
        slab(border, x, (-5, 4), z, BRASS, 2.4).lit(1.15),
    ]
    return Casting(solids, scale=3, place=(0, 700))


def gauge() -> Casting:
    face = disc(0, (0, 2), 0, 113, IVORY, 0.2).lit(1.2)
    return Casting([face, ring(0, -2, 0, 112, 6, BRASS).lit(1.15)], scale=3)


def knob(face: Material, radius: float, gain: float = 1) -> Casting:
    """A round face in a brass rim: a key, a tab, a stud."""
    solids = [
        disc(0, (-2, 3), 0, radius - 2, face, 2).lit(gain),
        ring(0, -1, 0, radius - 2.6, 2.6, BRASS).lit(1.1),
    ]
    return Casting(solids, scale=5)


def button(face: Material, gain: float) -> Casting:
    x, z = (0, size.BUTTON_WIDTH), (-size.KEY_SIZE, 0)
    inner = box((3, x[1] - 3), (-1, 12), (z[0] + 3, -3), face, 5).lit(gain)
    inner = inner.without(box((-9, x[1] + 9), (3, 30), (z[0] - 9, 9), face))
    return Casting([inner, frame(x, 0, z, 10, 2.2, BRASS)], place=(350, 500))


def plaque() -> Casting:
    width = size.BUTTON_WIDTH
    solids = [box((0, width), (0, 4), (-26, 0), BRASS, 1.8).lit(1.15)]
    solids += [sphere(x, 1, -13, 2.7, BRASS) for x in (8, width - 8)]
    return Casting(solids, place=(350, 100))


CASTINGS: dict[str, Callable[[], Casting]] = {
    "sort": partial(sort, CAST_BRASS, 0.98),
    "sort-silver": partial(sort, CAST_SILVER, 1.35),
    "blank": blank,
    "collar": partial(collar, BRASS),
    "collar-silver": partial(collar, SILVER),
    "rack": rack,
    "rail": rail,
    "barrel": barrel,
    "hoop": hoop,
    "cell-silver": silver_cell,
    "cutaway": cutaway,
    "norm-bar": norm_bar,
    "plate": partial(
        lifted_plate, -size.PLATE_MARGIN, WIDTH + size.PLATE_MARGIN, size.PLATE_HEIGHT
    ),
    "desk-plate": partial(lifted_plate, -12, size.DESK_PLATE_WIDTH + 12, size.DESK_PLATE_HEIGHT),
    "dial": partial(dial, BRASS),
    "dial-silver": partial(dial, SILVER),
    "gauge": gauge,
    "pin": pin,
    "funnel": funnel,
    "baffle": baffle,
    "key": partial(knob, IVORY, size.KEY_SIZE / 2, 1.05),
    "tab": partial(knob, ENAMEL, 12),
    "button": partial(button, ENAMEL, 1.25),
    "button-lit": partial(button, IVORY, 1.05),
    "plaque": plaque,
}
