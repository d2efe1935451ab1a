"""A machine is one whole training run: the weights at each recorded step, and what was measured."""

from bisect import bisect_left
from collections import Counter
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from attn_machine.arrays import Floats
from attn_machine.model.shape import Shape
from attn_machine.model.weights import Arithmetic, Weights, weights_from
from attn_machine.store.recipe import Recipe
from attn_machine.text.tokenizer import BY_LETTER, Token, Tokenizer

WEIGHT_LIMIT = 1e4  # This is far beyond any trained weight, and short of overflowing float32.
CHAT_TOKENS = 512


@dataclass(frozen=True)
class Moment:
    """What was measured at one recorded step."""

    step: int
    loss: float  # nats a letter, on held-out text
    copy: float  # the copy test, from 0 to 1
    heads: dict[str, dict[str, float]]  # head's name -> role -> share of its attention


@dataclass(frozen=True)
class Survey:
    """What was measured here of a machine that came without a record of its training."""

    copy: float
    heads: dict[str, dict[str, float]]


@dataclass(frozen=True)
class BookCredit:
    title: str
    sha256: str


@dataclass(frozen=True)
class PlantedWord:
    """A passage in which a made-up word appears at least twice."""

    passage: str
    word: str


@dataclass(frozen=True)
class Description:
    """All that a machine file holds besides its tensors."""

    format: int
    shape: Shape
    alphabet: str
    recipe: dict[str, Any]
    books: list[BookCredit]
    record: list[Moment]  # empty if it was trained elsewhere
    # The books do not travel with the machine, so the passages of its own-word test do.
    own_word_test: list[PlantedWord] = field(default_factory=list)


@dataclass(frozen=True, eq=False)
class Machine:
    name: str
    description: Description
    tensors: dict[str, Floats]  # each with a leading axis of recorded steps
    source: str = ""  # what opens it again: a shipped name, or a whole path
    tokenizer: Tokenizer = BY_LETTER
    arithmetic: Arithmetic = field(default_factory=Arithmetic)
    survey: Survey | None = None  # the exhibit takes one before it shows a machine with no record
    longest_text: int = 0  # A pretrained model can hold this many tokens, whatever `shape` keeps.
    _arranged: dict[int, Weights] = field(default_factory=dict, init=False, repr=False)

    @property
    def is_slow(self) -> bool:
        """A model from elsewhere may be of any size, so the window leaves its runs to a worker."""
        return not self.has_record

    @property
    def reads_pieces(self) -> bool:
        """Its tokens are pieces of words, not letters."""
        return self.tokenizer is not BY_LETTER

    @property
    def has_record(self) -> bool:
        """It was trained here, and keeps its weights and measurements from along the way."""
        return bool(self.record)

    @property
    def is_open_ended(self) -> bool:
        """It learned from text that nobody here chose, so it may write anything."""
        return not self.has_record

    @property
    def unit(self) -> str:
        """What messages call one place in its text."""
        return "token" if self.reads_pieces else "letter"

    @property
    def shape(self) -> Shape:
        return self.description.shape

    @property
    def record(self) -> list[Moment]:
        return self.description.record

    @cached_property
    def steps(self) -> list[int]:
        """A machine that came without a record of its training has just one."""
        return [moment.step for moment in self.record] or [0]

    @cached_property
    def planned_steps(self) -> list[int]:
        """Its steps, and those still to be recorded if its training is unfinished."""
        last = self.description.recipe.get("steps")
        plan = Recipe(steps=last).recorded_steps() if type(last) is int and 0 < last < 10**9 else []
        return plan if plan[: len(self.steps)] == self.steps else self.steps

    @cached_property
    def parameters(self) -> int:
        return sum(tensor[0].size for tensor in self.tensors.values())

    @property
    def parameters_by_part(self) -> dict[str, int]:
        counts: Counter[str] = Counter()
        for name, tensor in self.tensors.items():
            part = name.split(".")[-2]
            counts["ln" if part.startswith("ln") or part.endswith("norm") else part] += tensor[
                0
            ].size
        return counts

    def tokenize(self, text: str) -> tuple[Token, ...]:
        """As much of the text as it can read and hold."""
        return self.tokenizer.split(self.tokenizer.read(text, self.shape.n_ctx).text)

    def nearest_index(self, step: int) -> int:
        """The place in the record of the recorded step nearest to `step`."""
        steps = self.steps
        after = min(bisect_left(steps, step), len(steps) - 1)
        return after - 1 if after and step - steps[after - 1] <= steps[after] - step else after

    def nearest_step(self, step: int) -> int:
        return self.steps[self.nearest_index(step)]

    def moment_at(self, step: int) -> Moment:
        return self.record[self.nearest_index(step)]

    def measured_at(self, step: int) -> Moment | Survey:
        """Its copy score and its heads' roles, from its survey or else from its record."""
        return self.survey or self.moment_at(step)

    def tensors_at(self, step: int) -> dict[str, Floats]:
        index = self.nearest_index(step)
        return {name: tensor[index] for name, tensor in self.tensors.items()}

    @cached_property
    def weights_for_chat(self) -> Weights:
        """The same numbers with more places. A chat keeps no trace, so it has the room."""
        shape = replace(self.shape, n_ctx=min(self.longest_text, CHAT_TOKENS))
        return weights_from(self.tensors_at(0), shape, self.arithmetic)

    def weights_at(self, step: int) -> Weights:
        index = self.nearest_index(step)
        if index not in self._arranged:
            weights = weights_from(self.tensors_at(step), self.shape, self.arithmetic)
            if not self.has_record:
                weights = replace(weights, mean_column=weights.W_U.mean(axis=1, dtype=float))
            self._arranged[index] = weights
        return self._arranged[index]
