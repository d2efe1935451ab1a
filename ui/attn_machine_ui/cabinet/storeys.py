"""How tall each storey stands, and so where everything in the case is."""

from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QRectF

from attn_machine.arrays import Floats
from attn_machine.exhibit.cabinet.arrangement import Bay, Kind, Opens
from attn_machine.exhibit.cabinet.reading import Reading
from attn_machine.exhibit.cabinet.travel import OPENED, leg_of
from attn_machine.exhibit.scene import Focus
from attn_machine_assets import dimensions as size
from attn_machine_ui.drawing.motion import clamp, ease_both
from attn_machine_ui.staging.layout import CONSOLE_TOP

POST, CORNICE, SHELF = size.CASE_POST[0], size.CASE_CORNICE[1], size.CASE_SHELF[1]
RACK, BARREL, FOLD = 4 * size.CASE_RAIL[1], size.CASE_BARREL[1], 32
CEILING = 326  # An open case reaches up to here, which leaves room for the words and the glasses.
LIP = 26  # This much of the plinth always shows.
TALL_TYPE, LOW_TYPE = 116, 90
SHUT_GAP, OPEN_GAP, TIGHT_GAP = 46, 26, 18  # These are the heights of a stretch of tube.
TIGHT_BELOW = 470
LEFT_OF = {
    Bay.NOTHING: 40,
    Bay.CRANK: 340,
    Bay.DIAL: 300,
    Bay.GAUGES: 290,
    Bay.DRUM: 400,
    Bay.LAMPS: 430,
    Bay.CLOCKS: 430,
    Bay.SCORE: 370,
}
RIGHT, RIGHT_WITH_HANDLES, RIGHT_WITH_A_DIAL = 1880, 1716, 1640


class Plan(NamedTuple):
    """The sizes that glide. `heights` runs up from the rods, by turns a stretch and a storey."""

    left: float
    right: float
    foot: float  # The type stands on this line.
    type_height: float
    heights: Floats

    def flat(self) -> Floats:
        return np.array([*self[:4], *self.heights], np.float32)


def plan_for(reading: Reading, floor: float) -> Plan:
    arrangement, opens = reading.arrangement, reading.arrangement.opens
    left, right = LEFT_OF[arrangement.bay], RIGHT_WITH_HANDLES if arrangement.handles else RIGHT
    right = RIGHT_WITH_A_DIAL if arrangement.rate_dial else right
    if opens == Opens.NOTHING:
        foot = min(floor - LIP, CONSOLE_TOP - size.CASE_PLINTH[1])
        return Plan(left, right, foot, TALL_TYPE, _shut(reading, SHUT_GAP))
    foot = floor - LIP
    room = foot - LOW_TYPE - CEILING
    if opens != Opens.IN_TURN:
        heights = _opened(reading, room, opens, reading.open_storeys)
    else:
        leg, notch = leg_of(reading.state.scene.selection.notch)
        before, after = (_in_leg(reading, room, each) for each in (leg - 1, leg))
        heights = before + (after - before) * ease_both(clamp(notch / OPENED))
    return Plan(left, right, foot, LOW_TYPE, heights)


def _shut(reading: Reading, gap: float) -> Floats:
    heights = [0, gap]
    for storey in reading.storeys:
        shut = {Kind.HEADS: RACK, Kind.MLP: BARREL, Kind.FOLDED: FOLD}[storey.kind]
        heights += [shut, gap] if storey.layers else [0, 0]
    return np.array(heights, np.float32)


def _in_leg(reading: Reading, room: float, leg: int) -> Floats:
    if 1 <= leg <= len(reading.storeys):
        is_mlp = reading.storeys[leg - 1].kind == Kind.MLP
        return _opened(reading, room, Opens.MLP if is_mlp else Opens.HEADS, [leg - 1])
    return _opened(reading, room, Opens.RODS if leg == 0 else Opens.TUBES, [])


def _opened(reading: Reading, room: float, opens: Opens, storeys: list[int]) -> Floats:
    """The open part takes all the room that the shut ones leave."""
    heights = _shut(reading, TIGHT_GAP if room < TIGHT_BELOW else OPEN_GAP)
    spare = room - heights.sum()
    for part in (2 + 2 * n for n in storeys):
        if opens == Opens.MLP:
            heights[part - 1 : part + 2] += spare * np.array([0.1, 0.8, 0.1], np.float32)
        else:  # Threads arch over the stretch above a rack, and dials sit on a shelf under it.
            shelf = SHELF * reading.arrangement.dials
            below = 0.25 * spare * (reading.focus == Focus.BEADS)
            heights[part - 1 : part + 2] += below, shelf, (spare - shelf - below) / len(storeys)
    if opens == Opens.RODS:
        heights[:2] += 0.9 * spare, 0.1 * spare
    elif opens == Opens.FOLD:
        heights[2] += spare
    elif not storeys:
        heights[1::2] += spare * heights[1::2] / heights[1::2].sum()
    return heights


class Frame:
    """Where everything is, for one set of sizes."""

    def __init__(self, sizes: Floats) -> None:
        self.left, self.right, self.foot, self.type_height, *heights = sizes.tolist()
        self.inner_left, self.inner_right = round(self.left + POST), round(self.right - POST)
        self.type_top = self.foot - self.type_height
        lines = np.round(self.type_top - np.cumsum([0, *heights])).tolist()
        self.ceiling: float = lines[-1]
        across = self.inner_right - self.inner_left
        self.rods, *rest = (
            QRectF(self.inner_left, top, across, bottom - top) for bottom, top in pairwise(lines)
        )
        self.stretches, self.storeys = rest[0::2], rest[1::2]

    @cached_property
    def works(self) -> QRectF:
        """All that lies between the type and the cornice."""
        return self.rods | self.stretches[-1] | self.stretches[0]

    def shelf(self, storey: int) -> QRectF:
        """It slides up behind the rack as the storey shuts."""
        whole = self.storeys[storey]
        return QRectF(whole.left(), whole.bottom() - SHELF, whole.width(), SHELF)

    def under_rack(self, storey: int) -> QRectF:
        return self.storeys[storey].adjusted(0, RACK, 0, 0)
