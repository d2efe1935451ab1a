"""Two tests of copying: repeated random strings, and a made-up word in running text."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from random import Random

import numpy as np
from numpy.typing import NDArray

from attn_machine.arrays import Tokens
from attn_machine.measure.lean import guessing
from attn_machine.measure.passages import planted_word, random_letters
from attn_machine.measure.slices import Sliced, finish, row_slices
from attn_machine.model.edits import UNTOUCHED, Edits
from attn_machine.model.weights import Weights
from attn_machine.store.machine import PlantedWord
from attn_machine.text.alphabet import encode_rows

TEST_SIZE = 200
PASSAGE_LENGTH = 64


@dataclass(frozen=True)
class Exam:
    tokens: Tokens  # [row, letter]
    marked: NDArray[np.bool_]  # [row, letter]  the letters that must be guessed

    @classmethod
    def of(cls, texts: list[str], spans: list[tuple[int, int]]) -> "Exam":
        tokens = encode_rows(texts)
        places = np.arange(tokens.shape[1])
        return cls(tokens, np.array([(places >= start) & (places < end) for start, end in spans]))

    def score(self, weights: Weights, edit: Edits = UNTOUCHED) -> float:
        """The share of marked letters that were the machine's best guess."""
        return finish(self.marking(weights, edit))

    def marking(self, weights: Weights, edit: Edits) -> Sliced[float]:
        right = 0
        for rows in row_slices(len(self.tokens)):
            guesses = yield from guessing(weights, self.tokens[rows, :-1], edit)
            right += int(((guesses == self.tokens[rows, 1:]) & self.marked[rows, 1:]).sum())
        return right / int(self.marked.sum())


@cache
def copy_strings() -> tuple[str, ...]:
    rng = Random("copy test")
    return tuple(random_letters(rng, 8, 20) for _ in range(TEST_SIZE))


@cache
def copy_exam() -> Exam:
    """Each string twice. The second copy's first letter cannot be known, so it is not marked."""
    strings = copy_strings()
    return Exam.of([s + s for s in strings], [(len(s) + 1, 2 * len(s)) for s in strings])


def own_word_passages(texts: Sequence[str]) -> list[PlantedWord]:
    rng = Random("own-word test")
    passages: list[PlantedWord] = []
    while len(passages) < TEST_SIZE:
        planted = planted_word(rng, rng.choice(texts), PASSAGE_LENGTH)
        if planted.passage.count(planted.word) >= 2:
            passages.append(planted)
    return passages


def own_word_exam(passages: Sequence[PlantedWord]) -> Exam:
    """The word's second appearance is marked from its third letter on."""
    spans = []
    for planted in passages:
        length = len(planted.word)
        second = planted.passage.index(planted.word, planted.passage.index(planted.word) + length)
        spans.append((second + 2, second + length))
    return Exam.of([planted.passage for planted in passages], spans)
