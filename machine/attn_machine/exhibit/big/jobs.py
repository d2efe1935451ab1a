"""What the small machine works out in passing, and a big one must leave to the worker."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np

from attn_machine.arrays import Floats
from attn_machine.exhibit import cards
from attn_machine.exhibit.big.actions import copiers, others
from attn_machine.exhibit.big.swapping import swapping
from attn_machine.exhibit.marks import Job
from attn_machine.exhibit.scene import Inputs
from attn_machine.exhibit.state import MachineState
from attn_machine.measure.lean import final_tubes
from attn_machine.measure.slices import Sliced
from attn_machine.model.edits import UNTOUCHED, Edits
from attn_machine.model.forward import read_out, softmax
from attn_machine.model.weights import Weights
from attn_machine.probes.readings import Guess, guesses
from attn_machine.store.machine import Machine

LISTED = 3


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


class Glimpse(NamedTuple):
    """The lens at one stage."""

    likeliest: list[Guess]
    final: float  # the chance of the guess that the machine ends with


@dataclass(frozen=True)
class LensTest(Job[list[Glimpse]]):
    inputs: Inputs
    asker: int
    tubes: Floats = field(compare=False)  # the asker's, as it enters and after each layer

    def work(self, machine: Machine) -> Sliced[list[Glimpse]]:
        yield
        stages = softmax(read_out(self.tubes, self.weights(machine))[1])
        final, labels = stages[-1].argmax(), machine.tokenizer.labels
        return [Glimpse(guesses(each, LISTED, labels), float(each[final])) for each in stages]


def whole_guess(state: MachineState) -> WholeGuess | None:
    """None unless the machine has been tampered with."""
    inputs, asker = state.scene.inputs, state.asker
    if asker is None or not (inputs.pulled or inputs.aims):
        return None
    whole = Inputs(inputs.step, inputs.tokens[: asker + 1], unread=inputs.unread)
    return WholeGuess(inputs.step, frozenset(), whole)


def without_copiers(state: MachineState) -> ChanceLeft | None:
    """The first half of the tour's trial, to set beside the second."""
    whole = whole_guess(state)
    if (
        not whole
        or state.scene.tour.beat != "control"
        or state.scene.inputs.pulled != others(state)
    ):
        return None
    return ChanceLeft(whole.step, copiers(state), whole.inputs)


def lens_test(state: MachineState) -> LensTest | None:
    inputs, asker = state.scene.inputs, state.asker
    if asker is None or state.working or not state.scene.card_of(cards.Layers):
        return None
    tubes = np.stack([stage[asker] for stage in state.trace.stages[:-1:2]])
    return LensTest(inputs.step, inputs.pulled, inputs, asker, tubes, ablation=inputs.ablation)


def jobs_wanted(state: MachineState) -> list[Job[Any]]:
    if state.drawn_whole or state.working:
        return []
    texts = swapping(state)
    jobs = whole_guess(state), without_copiers(state), lens_test(state), texts and texts.test
    return [job for job in jobs if job]
