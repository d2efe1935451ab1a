"""Where everything on the machine's bed is, at this instant.

Parts stand in the model's order from the bottom of the picture to the top, always. To lift a head
the machine draws apart at that head's rack, so the plate never seems to come after a later stage.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QPointF
from PySide6.QtGui import QPolygonF

from attn_machine.exhibit.state import MachineState
from attn_machine.model.shape import Head
from attn_machine_assets.dimensions import (
    BED_LENGTH,
    BED_WIDTH,
    DIAL_RADIUS,
    PLATE_HEIGHT,
    SHEAR,
    TUBE_Z,
    VIAL_FIRST_X,
    VIAL_PITCH,
    VIAL_RISE,
    VIAL_Z,
    WIDEST_PITCH,
)
from attn_machine_ui.drawing.motion import Motion

WIDTH, HEIGHT = 1920, 1080
CONSOLE_TOP, DRAWER_TOP = 982, 888  # the machine is laid out to stand on an open drawer
ORIGIN_X, ORIGIN_Y = 380, 856  # the bed's front left corner

SLOT_COUNTS = (19, 27, 40)  # the bed is divided more finely only when the text needs it

# Distances along the bed, as rise.
TUBES_START = 62
FIRST_RACK = 98
RACK_LENGTH = 56
RACK_TO_MLP = 104
LAYER_LENGTH = 168
BAY = 166  # the room for a lifted plate and its threads
NORM = 606


def place(x: float, rise: float, z: float = 0) -> tuple[float, float]:
    """The point of the picture that shows this point of the machine."""
    return ORIGIN_X + x + SHEAR * rise, ORIGIN_Y - rise - z


def patch(left: float, right: float, near: float, far: float) -> QPolygonF:
    corners = (left, near), (right, near), (right, far), (left, far)
    return QPolygonF([QPointF(*place(x, rise, TUBE_Z)) for x, rise in corners])


def vial_foot(token: int) -> tuple[float, float]:
    return place(VIAL_FIRST_X + token * VIAL_PITCH, BED_LENGTH + VIAL_RISE, VIAL_Z[0])


@dataclass(frozen=True)
class Stretch:
    """The length of tube that shows one stage. Its bands keep to the part that nothing covers."""

    start: float
    last_band: float
    end: float


class Slots(NamedTuple):
    """How the bed is divided at this instant."""

    total: int
    squeeze: float


class Bed:
    def __init__(self, state: MachineState, motion: Motion) -> None:
        self._state = state
        shape = state.machine.shape
        self._layers = shape.n_layers
        self.most_slots = shape.n_ctx + 1  # one more than the letters, for the guess
        self.slots, self.settled_pitch = SLOT_COUNTS[0], float(WIDEST_PITCH)
        self._pitch = motion.quick(WIDEST_PITCH)
        self._asker = motion.quick()
        self._lifts = motion.stately(np.zeros((shape.n_layers, shape.n_heads)))
        self._first_bay = motion.stately()

    def follow(self) -> None:
        scene = self._state.scene
        self.slots = next((n for n in SLOT_COUNTS if n > len(scene.inputs.tokens)), self.most_slots)
        self.settled_pitch = BED_WIDTH / self.slots
        self._pitch.to(self.settled_pitch)
        self._asker.to(-1 if self._state.asker is None else self._state.asker)
        lifts = np.zeros_like(self._lifts.target)
        if scene.selection.lifted:
            lifts[scene.selection.lifted] = 1
        self._lifts.to(lifts)
        self._first_bay.to(BAY * lifts[0].sum() if scene.selection.lifted else BAY / 2)

    @property
    def moving(self) -> bool:
        return any(
            glide.moving for glide in (self._pitch, self._asker, self._lifts, self._first_bay)
        )

    @property
    def version(self) -> object:
        """For a layer to depend on."""
        return self.across, self.along

    @property
    def across(self) -> object:
        return self.slots, self._pitch.version, self._asker.version

    @property
    def along(self) -> object:
        return self._lifts.version, self._first_bay.version

    # Across the bed.

    @property
    def pitch(self) -> float:
        return float(self._pitch) if self._pitch.moving else self.settled_pitch

    @property
    def size(self) -> float:
        """How large a letter's parts are, against the size at which they were baked."""
        return self.settled_pitch / WIDEST_PITCH

    @property
    def squeeze(self) -> float:
        """By how much those parts are still too wide or narrow, while the pitch changes."""
        return self.pitch / self.settled_pitch

    @property
    def division(self) -> Slots:
        return Slots(self.slots, self.squeeze)

    @property
    def slots_in_view(self) -> int:
        return min(self.most_slots, int(BED_WIDTH / self.pitch + 0.01))

    @property
    def asker(self) -> float:
        return float(self._asker)

    @property
    def asker_x(self) -> float:
        return self.slot_x(min(self.asker, self.slots_in_view - 1))

    def slot_x(self, slot: float) -> float:
        return (slot + 0.5) * self.pitch

    def slot_at(self, picture_x: float, rise: float) -> int:
        return int((picture_x - place(0, rise)[0]) // self.pitch)

    @property
    def dial_radius(self) -> float:
        return min(DIAL_RADIUS, self.settled_pitch * 0.46) if self._dials_in_line else 13

    def dial_height(self, slot: int) -> float:
        """Above the lifted plate's foot. Crowded dials are set in two staggered rows."""
        return 57 if self._dials_in_line else 44 + 23 * (slot % 2)

    @property
    def _dials_in_line(self) -> bool:
        return self.settled_pitch > 30

    # Along the bed.

    def lift(self, head: Head) -> float:
        """0 in the rack, 1 fully lifted."""
        return float(self._lifts.now[head])

    def raised(self, layer: int) -> float:
        return min(1.0, float(sum(self._lifts.now[layer].tolist())))

    def rack(self, layer: int) -> float:
        if self._layers == 1:  # It stands midway between the places of two.
            return FIRST_RACK + LAYER_LENGTH / 2
        return FIRST_RACK + layer * (LAYER_LENGTH + float(self._first_bay))

    def plate(self, layer: int) -> float:
        """Where a lifted plate stands: just behind its rack."""
        return self.rack(layer) + RACK_LENGTH

    def mlp(self, layer: int) -> float:
        bay = BAY - float(self._first_bay) if layer else float(self._first_bay)
        return self.rack(layer) + RACK_TO_MLP + bay

    def stretch(self, stage: int) -> Stretch:
        layer, after_heads = divmod(stage, 2)
        start = self.mlp(layer - 1) + 41 if layer else TUBES_START
        if layer == self._layers:
            start, end = (NORM + 7, BED_LENGTH - 2) if after_heads else (start, NORM)
            return Stretch(start, end, end)
        junction = self.plate(layer) + PLATE_HEIGHT * self.raised(layer)
        if after_heads:
            return Stretch(junction, self.mlp(layer) - 12, self.mlp(layer) - 12)
        # Behind a lifted plate the tube stops short, or its rounded end would show over the top.
        return Stretch(start, self.plate(layer), junction - 16 * self.raised(layer))
