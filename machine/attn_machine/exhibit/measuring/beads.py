"""What a large model would make of its asker if one layer's heads brought nothing home."""

from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np

from attn_machine.arrays import Floats
from attn_machine.asking.inputs import Inputs
from attn_machine.exhibit.measuring.lens import KEPT
from attn_machine.exhibit.measuring.measurements import Job
from attn_machine.exhibit.state import MachineState
from attn_machine.measure.slices import Sliced
from attn_machine.model.continuing import kept_by, start_of
from attn_machine.model.forward import forward
from attn_machine.model.sites import after_heads
from attn_machine.model.trace import Trace
from attn_machine.probes.readings import Guess, guesses
from attn_machine.store.machine import Machine


class Unfed(NamedTuple):
    tube: Floats  # [stage, d_model]
    likeliest: list[Guess]


@dataclass(frozen=True)
class BeadsTest(Job[Unfed]):
    inputs: Inputs
    asker: int
    layer: int
    known: Trace | None = field(compare=False)

    def as_name(self) -> "BeadsTest":
        return replace(self, known=None)

    def work(self, machine: Machine) -> Sliced[Unfed]:
        """No earlier token can see the asker, so only the asker is run again."""
        yield
        assert self.known is not None
        own = slice(self.asker, self.asker + 1)
        patches = {after_heads(self.layer): self.known.blocks[self.layer].resid_pre[own]}
        edit = replace(self.inputs.edit(machine), patches=patches)
        kept = kept_by(start_of(self.known, self.asker))
        trace = forward(self.weights(machine), self.known.tokens[own], edit, kept)
        likeliest = guesses(trace.probs[0], KEPT, machine.tokenizer.labels)
        return Unfed(np.concatenate(trace.stages), likeliest)


def beads_test(state: MachineState) -> BeadsTest | None:
    inputs, head, asker = state.scene.inputs, state.scene.selection.lifted, state.asker
    if head is None or asker is None or state.working:
        return None
    return BeadsTest(inputs.step, inputs.pulled, inputs, asker, head.layer, state.trace)


def unfed(state: MachineState) -> Unfed | None:
    job = beads_test(state)
    return state.measurements.of(job) if job else None
