"""From inputs to a trace, and how much of an old trace is still true of new inputs."""

from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache

import numpy as np

from attn_machine.arrays import Floats
from attn_machine.asking.inputs import Inputs
from attn_machine.model.continuing import continued, start_of
from attn_machine.model.forward import forward
from attn_machine.model.sites import after_heads
from attn_machine.model.trace import Trace
from attn_machine.store.machine import Machine
from attn_machine.text.sequences import shared_start


def run(machine: Machine, inputs: Inputs, start: Trace | None = None) -> Trace:
    """It needs no state, so the worker may call it too. `start` is true of the text's start."""
    tokens = np.array(inputs.ids, dtype=np.int64)
    return continued(inputs.weights(machine), start, tokens, inputs.edit(machine))


def written_on(
    machine: Machine,
    inputs: Inputs,
    count: int,
    trace: Trace | None = None,
    choose: Callable[[Floats], int] = lambda logits: int(logits.argmax()),
) -> str:
    """Return `count` more tokens, or as many as fit. The inputs' own trace spares the first run."""
    start = len(inputs.text)
    for _ in range(min(count, machine.shape.n_ctx - len(inputs.tokens))):
        trace = run(machine, inputs, trace)
        token = machine.tokenizer.token(choose(trace.logits[-1]))
        inputs = inputs.edited((*inputs.tokens, token))
    return inputs.text[start:]


@lru_cache(maxsize=1)
def without_beads(machine: Machine, inputs: Inputs, whole: Trace, layer: int, asker: int) -> Trace:
    """Run the text again, with nothing added to the asker's tube by this layer's heads."""
    block = whole.blocks[layer]
    tubes = block.resid_mid.copy()
    tubes[asker] = block.resid_pre[asker]
    edit = replace(inputs.edit(machine), patches={after_heads(layer): tubes})
    return forward(machine.weights_at(inputs.step), whole.tokens, edit)


def still_true(trace: Trace, old: Inputs, new: Inputs) -> Trace:
    """No token can see a later one, so nothing changes before the first edit or moved thread."""
    if replace(old, tokens=new.tokens, aims=new.aims, turns=new.turns, unread=new.unread) != new:
        return start_of(trace, 0)
    unedited = shared_start(trace.tokens.tolist(), new.ids)
    aimed = (aim.query for aim in old.aims ^ new.aims)
    turned = (turn.query for turn in old.turns ^ new.turns)
    return start_of(trace, min([unedited, *aimed, *turned]))
