"""What the cabinet shows of learning: who is to blame, one weight's step, and what it writes."""

from dataclasses import dataclass
from functools import lru_cache
from random import Random
from typing import NamedTuple

import numpy as np

from attn_machine.arrays import Floats
from attn_machine.asking.inputs import Inputs
from attn_machine.asking.taught import Taught, pupil_after
from attn_machine.exhibit.measuring.measurements import EnglishTest
from attn_machine.exhibit.state import MachineState
from attn_machine.exhibit.tracing import written_on
from attn_machine.model.ablation import Component, Mlp
from attn_machine.model.descent import Pupil
from attn_machine.model.sampling import Sampling
from attn_machine.model.weights import Weights
from attn_machine.store.machine import Machine

SAMPLE_LENGTH, SAMPLING = 19, Sampling(0.7)


@dataclass(frozen=True)
class TaughtEnglishTest(EnglishTest):
    taught: Taught

    def weights(self, machine: Machine) -> Weights:
        return pupil_after(machine, self.step, self.edit(machine), self.taught).weights


def english_tests(inputs: Inputs) -> list[EnglishTest]:
    """Return the test of the machine before it was taught, and the test of it now."""
    before = EnglishTest(inputs.step, inputs.pulled, ablation=inputs.ablation)
    if inputs.taught is None or not inputs.taught.rates:
        return [before, before]
    now = TaughtEnglishTest(inputs.step, inputs.pulled, inputs.taught, ablation=inputs.ablation)
    return [before, now]


def english_scores(state: MachineState) -> list[float | None]:
    return [state.measurements.of(test) for test in english_tests(state.scene.inputs)]


def pupil_of(state: MachineState) -> Pupil | None:
    return state.scene.inputs.pupil(state.machine)


def is_on_its_text(inputs: Inputs) -> bool:
    """A visitor may type something else, to see how far the lesson has spread."""
    return inputs.taught is not None and inputs.text == inputs.taught.text


def blame_of_parts(pupil: Pupil) -> dict[Component, float]:
    """A part's blame is the length of the gradient of all its own weights."""
    gradients, found = pupil.blame.weights, dict[Component, float]()

    def length(prefix: str, own: int | slice) -> float:
        tensors = (each[own].ravel() for name, each in gradients.items() if name.startswith(prefix))
        return float(np.linalg.norm(np.concatenate(list(tensors))))

    for head in pupil.shape.heads:
        found[head] = length(f"blocks.{head.layer}.attn.", head.number)
    for layer in range(pupil.shape.n_layers):
        found[Mlp(layer)] = length(f"blocks.{layer}.mlp.", slice(None))
    return found


def blame_of_tubes(pupil: Pupil) -> Floats:
    """[stage, letter]: the length of each tube's gradient, over the text."""
    return np.asarray(np.linalg.norm(pupil.blame.stages, axis=-1)[:, : len(pupil.text)])


class WeightStep(NamedTuple):
    """One step of one weight: `new` is `value` less `rate` times `gradient` over `clipping`."""

    value: float
    gradient: float
    clipping: float
    rate: float
    new: float


def next_step_of_one_weight(pupil: Pupil, rate: float) -> WeightStep:
    """The weight is the read-out's bias for the answer's first letter, the easiest to explain."""
    name, letter = "unembed.b_U", int(pupil.answer[0])
    value, gradient, new = (
        float(tensors[name][letter])
        for tensors in (pupil.tensors, pupil.blame.weights, pupil.after_a_step(rate).tensors)
    )
    return WeightStep(value, gradient, pupil.clipping, rate, new)


@lru_cache(maxsize=4)
def best_answer(machine: Machine, inputs: Inputs) -> str:
    """Take its best guess each time, for as many letters as it is meant to learn."""
    count = len(inputs.taught.answer) if inputs.taught else 0
    return written_on(machine, inputs, count)


@lru_cache(maxsize=4)
def sample(machine: Machine, inputs: Inputs) -> str:
    """Every step of the drum throws the same dice, so only the weights change what is written."""
    dice, tokens = Random(0), range(machine.shape.d_vocab)

    def throw(logits: Floats) -> int:
        return dice.choices(tokens, SAMPLING.chances(logits).tolist())[0]

    return written_on(machine, inputs, SAMPLE_LENGTH, choose=throw)
