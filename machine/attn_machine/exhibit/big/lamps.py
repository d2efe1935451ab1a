"""How brightly each head's lamp burns."""

import numpy as np

from attn_machine.arrays import Floats
from attn_machine.exhibit import cards
from attn_machine.exhibit.scene import Lamps
from attn_machine.exhibit.state import MachineState


def brightness(state: MachineState) -> Floats:
    """[layer, head], up to 1. Only a head that writes against the guess goes below 0."""
    lamps, shape, asker = state.scene.selection.lamps, state.machine.shape, state.asker
    lit = np.zeros((shape.n_layers, shape.n_heads), dtype=np.float32)
    if lamps and lamps.is_role:
        for head in shape.heads:
            lit[head] = state.roles[head.name][lamps]
    elif asker is None or state.working:
        return lit
    elif lamps == Lamps.WRITES:
        for line in cards.Receipt().made_out(state.weights, state.trace, asker).lines:
            if line.head:
                lit[line.head] = line.amount
        lit /= np.abs(lit).max() or 1
    elif (key := state.thread_end(asker)) is not None:
        lit[:] = [block.attn.pattern[:, asker, key] for block in state.trace.blocks]
    return lit
