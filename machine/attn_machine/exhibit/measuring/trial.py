"""What tampering has cost a large model's guess. These runs are slow, so the worker does them."""

from dataclasses import dataclass

import numpy as np

from attn_machine.arrays import Floats
from attn_machine.asking.inputs import Inputs
from attn_machine.exhibit.measuring.measurements import Job
from attn_machine.exhibit.state import MachineState
from attn_machine.exhibit.tour.beat import Feature
from attn_machine.exhibit.tour.books import beat_has
from attn_machine.measure.lean import final_tubes
from attn_machine.measure.repeats import as_many_others
from attn_machine.measure.slices import Sliced
from attn_machine.model.edits import UNTOUCHED, Edits
from attn_machine.model.forward import read_out, softmax
from attn_machine.model.shape import Head
from attn_machine.model.weights import Weights
from attn_machine.probes.readings import Guess, guesses
from attn_machine.store.machine import Machine


@dataclass(frozen=True)
class WholeGuess(Job[Guess]):
    """The best guess with no head pulled and no thread moved."""

    inputs: Inputs  # as far as the asker

    def work(self, machine: Machine) -> Sliced[Guess]:
        chances = yield from _last_chances(self.weights(machine), self.inputs, self.edit(machine))
        return guesses(chances, 1, machine.tokenizer.labels)[0]


@dataclass(frozen=True)
class ChanceLeft(Job[float]):
    """What is left of the whole machine's best guess, once the job's heads are pulled."""

    inputs: Inputs

    def work(self, machine: Machine) -> Sliced[float]:
        weights = self.weights(machine)
        whole = yield from _last_chances(weights, self.inputs, UNTOUCHED)
        left = yield from _last_chances(weights, self.inputs, self.edit(machine))
        return float(left[whole.argmax()])


def _last_chances(weights: Weights, inputs: Inputs, edit: Edits) -> Sliced[Floats]:
    tubes = yield from final_tubes(weights, np.array(inputs.ids), edit)
    return softmax(read_out(tubes[-1], weights)[1])


def whole_guess(state: MachineState) -> WholeGuess | None:
    """There is such a job only if the machine has been tampered with."""
    inputs, asker = state.scene.inputs, state.asker
    if asker is None or not inputs.is_tampered:
        return None
    whole = Inputs(inputs.step, inputs.tokens[: asker + 1], unread=inputs.unread)
    return WholeGuess(inputs.step, frozenset(), whole)


def control_group(state: MachineState) -> frozenset[Head]:
    """It is as large as the group of copiers, and has no copier in it."""
    return frozenset(as_many_others(state.machine.shape, sorted(state.copiers)))


def without_copiers(state: MachineState) -> ChanceLeft | None:
    """The first half of the tour's trial, to set beside the second."""
    whole = whole_guess(state) if beat_has(state.scene, Feature.TRIAL) else None
    if whole and state.scene.inputs.pulled == control_group(state):
        return ChanceLeft(whole.step, state.copiers, whole.inputs)
    return None
