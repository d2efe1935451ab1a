"""Learning, in its plain form: guess, find the blame, and move every weight a little against it."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from attn_machine.arrays import Floats, Tokens
from attn_machine.model.backward import Blame, backward
from attn_machine.model.edits import UNTOUCHED, Edits
from attn_machine.model.forward import forward
from attn_machine.model.shape import Shape
from attn_machine.model.trace import Trace
from attn_machine.model.weights import Weights, weights_from


@dataclass(frozen=True, eq=False)
class Pupil:
    """One set of weights, and how it does at continuing `text` with `answer`."""

    tensors: dict[str, Floats]
    shape: Shape
    text: Tokens
    answer: Tokens
    edit: Edits = UNTOUCHED

    @cached_property
    def weights(self) -> Weights:
        return weights_from(self.tensors, self.shape)

    @cached_property
    def trace(self) -> Trace:
        """Each letter of the answer is guessed after the right ones before it, all in one run."""
        return forward(self.weights, np.concatenate([self.text, self.answer[:-1]]), self.edit)

    @cached_property
    def blame(self) -> Blame:
        return backward(self.weights, self.trace, self.answer, self.edit)

    @property
    def chances(self) -> Floats:
        """Those of the answer's letters."""
        guesses = self.trace.probs[-len(self.answer) :]
        return np.asarray(guesses[range(len(self.answer)), self.answer])

    @property
    def right(self) -> list[bool]:
        """Whether each letter of the answer is the best guess."""
        return list(
            map(bool, self.trace.logits[-len(self.answer) :].argmax(axis=-1) == self.answer)
        )

    @property
    def has_learned(self) -> bool:
        return all(self.right)

    @cached_property
    def clipping(self) -> float:
        """A gradient longer than 1 is divided by its length, so no step is longer than its rate."""
        squares = sum(float(np.vdot(each, each)) for each in self.blame.weights.values())
        return max(1, math.sqrt(squares))

    def after_a_step(self, rate: float) -> "Pupil":
        gradients, size = self.blame.weights, rate / self.clipping
        moved = {name: tensor - size * gradients[name] for name, tensor in self.tensors.items()}
        return Pupil(moved, self.shape, self.text, self.answer, self.edit)
