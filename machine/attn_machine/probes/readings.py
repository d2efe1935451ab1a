"""Figures read off a trace, so that whatever shows them does no arithmetic of its own."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from attn_machine.arrays import Floats
from attn_machine.model.forward import softmax
from attn_machine.model.ranking import largest
from attn_machine.model.shape import Head
from attn_machine.model.trace import Trace


@dataclass(frozen=True)
class Guess:
    token: int
    symbol: str
    chance: float


@dataclass(frozen=True)
class ScoreWorking:
    """How one score came about."""

    query: Floats
    key: Floats
    products: Floats
    total: float
    divisor: float
    score: float
    weight: float  # what the score earns, even where a thread was then moved by hand


def guesses(chances: Floats, count: int, labels: Sequence[str]) -> list[Guess]:
    """The likeliest symbols, the best first."""
    best = largest(chances, count).tolist()
    return [Guess(token, labels[token], float(chances[token])) for token in best]


def scores_of(trace: Trace, head: Head, letter: int) -> Floats:
    """The scores that `letter` gives itself and each earlier letter."""
    return trace.blocks[head.layer].attn.scores[head.number, letter, : letter + 1]


def weights_of(trace: Trace, head: Head, letter: int) -> Floats:
    """The share of `letter`'s attention that goes to itself and to each earlier letter."""
    return trace.blocks[head.layer].attn.pattern[head.number, letter, : letter + 1]


def most_attended(trace: Trace, head: Head, letter: int) -> int:
    return int(weights_of(trace, head, letter).argmax())


def pooled_weights(trace: Trace, heads: Sequence[Head], letter: int) -> Floats:
    """The share of all these heads' attention that `letter` gives itself and each earlier one."""
    pooled = np.zeros(letter + 1, dtype=np.float32)
    for head in heads:
        pooled += weights_of(trace, head, letter) / len(heads)
    return pooled


def without_first(weights: Floats) -> Floats:
    """Share the attention out as if the first token were not there. The last axis is the key's.

    A row that has nothing else stays as it is.
    """
    rest = weights.copy()
    rest[..., 0] = 0
    total = rest.sum(axis=-1, keepdims=True)
    return np.asarray(np.divide(rest, total, out=weights.copy(), where=total > 0))


def score_working(trace: Trace, head: Head, letter: int, key: int) -> ScoreWorking:
    attention = trace.blocks[head.layer].attn
    q, k = attention.q[head.number, letter], attention.k[head.number, key]
    return ScoreWorking(
        query=q,
        key=k,
        products=q * k,
        total=float(q @ k),
        divisor=math.sqrt(len(q)),
        score=float(scores_of(trace, head, letter)[key]),
        weight=float(softmax(scores_of(trace, head, letter))[key]),
    )


def neurons_firing(trace: Trace, layer: int, letter: int) -> int:
    return int((trace.blocks[layer].mlp.post[letter] > 0).sum())
