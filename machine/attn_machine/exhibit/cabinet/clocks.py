"""Rotary positions as clocks: how far each place turns a fast, a middling and a slow pair."""

from typing import NamedTuple

import numpy as np

from attn_machine.arrays import Floats
from attn_machine.exhibit.state import MachineState
from attn_machine.model.ablation import POSITIONS

# The pairs that are shown turn about this many degrees a place. Most pairs are slower still, and
# would hardly be seen to move along one row.
RATES = 57, 15, 4
USUAL_GAP = 3


class Clocks(NamedTuple):
    pairs: list[int]
    rates: list[float]  # in degrees a place
    angles: Floats  # [pair, place], in degrees
    asker: int
    key: int  # the place of the word in hand

    @property
    def gaps(self) -> list[float]:
        """Of all the turning, only these angles between the asker and the key reach the score."""
        return [float(row[self.asker] - row[self.key]) for row in self.angles]


def clocks_of(state: MachineState) -> Clocks | None:
    """They need no trace, so they follow a dragged word at once."""
    table, asker, inputs = state.weights.angles, state.asker, state.scene.inputs
    if table is None or asker is None:
        return None
    degrees = np.degrees(table)
    pairs = sorted({int(np.abs(np.log(degrees[1] / rate)).argmin()) for rate in RATES})
    degrees = degrees[:, pairs].T * (POSITIONS not in inputs.pulled)
    sought = state.scene.selection.sought
    key = max(0, asker - USUAL_GAP) if sought is None else sought
    return Clocks(pairs, degrees[:, 1].tolist(), degrees[:, : len(inputs.tokens)], asker, key)
