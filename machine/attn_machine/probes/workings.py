"""The steps between one intermediate of a trace and the next, written out for the cards."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from attn_machine.arrays import Floats
from attn_machine.model.forward import softmax
from attn_machine.model.shape import Head
from attn_machine.model.trace import Trace
from attn_machine.model.weights import Weights
from attn_machine.probes.readings import most_attended, scores_of, weights_of
from attn_machine.text.alphabet import SPACE
from attn_machine.text.sequences import shared_start


@dataclass(frozen=True)
class SoftmaxWorking:
    scores: Floats
    exponentials: Floats  # of each score less the largest, as in `softmax`
    total: float
    weights: Floats


def softmax_working(trace: Trace, head: Head, letter: int) -> SoftmaxWorking:
    scores = scores_of(trace, head, letter)
    exponentials = np.exp(scores - scores.max())
    return SoftmaxWorking(scores, exponentials, float(exponentials.sum()), softmax(scores))


@dataclass(frozen=True)
class Share:
    """What one letter hands over to the asker."""

    letter: int
    weight: float
    value: Floats
    weighted: Floats


@dataclass(frozen=True)
class MixWorking:
    heaviest: list[Share]
    rest_weight: float
    rest: Floats  # the weighted values of all the other letters, added up
    total: Floats
    widened: Floats


def mix_working(trace: Trace, head: Head, letter: int, listed: int) -> MixWorking:
    attention, weights = trace.blocks[head.layer].attn, weights_of(trace, head, letter)
    values = attention.v[head.number, : letter + 1]
    weighted = weights[:, None] * values
    order = np.argsort(-weights, stable=True)
    return MixWorking(
        heaviest=[
            Share(i, float(weights[i]), values[i], weighted[i]) for i in order[:listed].tolist()
        ],
        rest_weight=float(weights[order[listed:]].sum()),
        rest=weighted[order[listed:]].sum(axis=0),
        total=attention.z[head.number, letter],
        widened=attention.result[head.number, letter],
    )


@dataclass(frozen=True)
class Addition:
    before: Floats
    added: Floats
    others: Floats | None  # what the layer's other heads add at the same moment
    after: Floats


def addition(trace: Trace, source: Head | int, letter: int) -> Addition:
    """`source` is a head, or the layer of an MLP."""
    if isinstance(source, Head):
        block = trace.blocks[source.layer]
        results = block.attn.result[:, letter]
        others = np.delete(results, source.number, axis=0).sum(axis=0)
        return Addition(
            block.resid_pre[letter], results[source.number], others, block.resid_mid[letter]
        )
    block = trace.blocks[source]
    return Addition(block.resid_mid[letter], block.mlp.out[letter], None, block.resid_post[letter])


def equal_letters(text: Sequence[object], letter: int) -> tuple[int, int] | None:
    """Two places that hold the same letter: the given one and its double, if it has one."""
    for place in (letter, *reversed(range(len(text)))):
        others = [i for i, symbol in enumerate(text) if symbol == text[place] and i != place]
        if others:
            return min(place, others[0]), max(place, others[0])
    return None


@dataclass(frozen=True)
class Circuit:
    """The path that attention takes from the asker through two heads."""

    fetched: int  # the letter that the later head looks at most
    fetch_weight: float
    noted: int  # the letter that the earlier head looks at most, from there
    note_weight: float


def circuit(trace: Trace, note_taker: Head, fetcher: Head, letter: int) -> Circuit:
    fetched = most_attended(trace, fetcher, letter)
    noted = most_attended(trace, note_taker, fetched)
    return Circuit(
        fetched=fetched,
        fetch_weight=float(weights_of(trace, fetcher, letter)[fetched]),
        noted=noted,
        note_weight=float(weights_of(trace, note_taker, fetched)[noted]),
    )


def resting_places(trace: Trace, head: Head, letter: int) -> tuple[float, float]:
    """The shares of the asker's attention that go to spaces, and to the first letter of all."""
    weights = weights_of(trace, head, letter)
    on_spaces = weights[trace.tokens[: letter + 1] == SPACE]
    return min(1.0, float(on_spaces.sum())), float(weights[0])


def what_followed(text: Sequence[object], letter: int) -> int | None:
    """The place of what came next, last time that the longest run ending at `letter` appeared."""
    runs = [(shared_start(text[end::-1], text[letter::-1]), end + 1) for end in range(letter)]
    length, follower = max(runs, default=(0, 0))
    return follower if length else None


def some_waves(weights: Weights) -> tuple[list[int], list[Floats]]:
    """Four sine columns of the position waves, from the fastest to one that barely bends."""
    columns = [2 * (index * weights.shape.d_model // 16) for index in range(4)]
    return columns, [weights.W_pos[:, column] for column in columns]


def read_out_working(trace: Trace, letter: int) -> tuple[float, float]:
    """The best symbol's score, and the sum of the scores' exponentials once that is taken off."""
    logits = trace.logits[letter]
    return float(logits.max()), float(np.exp(logits - logits.max()).sum())
