"""What tampering has cost a large model's guess. These runs are slow, so the worker does them."""

import math
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from attn_machine.arrays import Floats
from attn_machine.asking.inputs import Inputs
from attn_machine.exhibit.measuring.measurements import Job
from attn_machine.exhibit.sentences import DRINK
from attn_machine.exhibit.state import MachineState
from attn_machine.exhibit.tour.beat import Feature
from attn_machine.exhibit.tour.books import beat_has
from attn_machine.measure.lean import final_tubes
from attn_machine.measure.repeats import as_many_others
from attn_machine.measure.roles import BIG_ROLES, copiers_by_strength
from attn_machine.measure.slices import Sliced
from attn_machine.model.edits import UNTOUCHED, Edits
from attn_machine.model.forward import read_out, softmax
from attn_machine.model.shape import Head
from attn_machine.model.weights import Weights
from attn_machine.probes.readings import Guess, guesses
from attn_machine.store.machine import Machine

SPARED = 0.9  # A guess that keeps this share of its chance has not been hurt.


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


def brightest_copiers(state: MachineState) -> frozenset[Head]:
    """Return the keener half of the copiers."""
    keenest = copiers_by_strength(state.roles, state.machine.shape, BIG_ROLES["induction"])
    return frozenset(keenest[: math.ceil(len(keenest) / 2)])


class Trial(NamedTuple):
    """The best guess's chance in the whole machine, and without each group of heads."""

    whole: float
    without_brightest: float
    without_copiers: float
    without_others: float

    @property
    def needs_copiers(self) -> bool:
        return self.without_others > SPARED * self.whole and self.without_copiers < self.whole / 2

    @property
    def is_shared(self) -> bool:
        """The guess needs the copiers, yet the dimmer ones alone can keep it."""
        return self.needs_copiers and self.without_brightest > SPARED * self.whole


def trial_tests(state: MachineState) -> list[Job[Any]]:
    """List what the tour's trial needs, beyond the run that is on show."""
    whole = whole_guess(state) if beat_has(state.scene, Feature.TRIAL) else None
    step, pulled = state.scene.inputs.step, state.scene.inputs.pulled
    if whole and pulled == control_group(state):
        groups = brightest_copiers(state), state.copiers
        return [whole, *(ChanceLeft(step, heads, whole.inputs) for heads in groups)]
    if whole and pulled == state.copiers:
        drink = Inputs(step, state.machine.tokenize(DRINK.about("")))
        return [WholeGuess(step, frozenset(), drink), ChanceLeft(step, pulled, drink)]
    return []


def trial(state: MachineState) -> Trial | None:
    """There is a result once the control group is out, and the other groups have been run."""
    found = _found(state) if state.scene.inputs.pulled == control_group(state) else None
    if not found:
        return None
    whole, brightest, copiers = found
    return Trial(whole.chance, brightest, copiers, float(state.chances[whole.token]))


def harm_elsewhere(state: MachineState) -> tuple[float, float] | None:
    """Return Mary's chance of the drink with the copiers and without, if that halves it."""
    found = _found(state) if state.scene.inputs.pulled == state.copiers else None
    if not found:
        return None
    whole, left = found
    is_harmed = whole.symbol.strip() == DRINK.example and left < whole.chance / 2
    return (whole.chance, left) if is_harmed else None


def _found(state: MachineState) -> list[Any] | None:
    found = [state.measurements.of(job) for job in trial_tests(state)]
    return None if state.working or any(each is None for each in found) else found
