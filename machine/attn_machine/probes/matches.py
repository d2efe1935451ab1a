"""Which letter's query matches which letter's note, from the weights alone: K-composition.

Each norm is applied to its piece alone. Positions and all else in the residual stream are left out.
"""

import math
from dataclasses import dataclass

import numpy as np

from attn_machine.arrays import Floats
from attn_machine.model.forward import linear, norm
from attn_machine.model.shape import Head
from attn_machine.model.weights import Weights
from attn_machine.text.alphabet import LETTERS


@dataclass(frozen=True)
class MatchTable:
    raw: Floats  # [the query's letter, the letter that the note names]
    means: Floats  # of each column: how well that note does with any query

    @property
    def scores(self) -> Floats:
        return self.raw - self.means


def match_table(weights: Weights, note_taker: Head, fetcher: Head) -> MatchTable:
    letters = weights.W_E[: len(LETTERS)]
    first, second = weights.blocks[note_taker.layer], weights.blocks[fetcher.layer]
    values = linear(norm(letters, first.ln1), first.attn.W_V, first.attn.b_V)
    notes = values[note_taker.number] @ first.attn.W_O[note_taker.number]
    queries = linear(norm(letters, second.ln1), second.attn.W_Q, second.attn.b_Q)
    keys = linear(norm(notes, second.ln1), second.attn.W_K, second.attn.b_K)
    raw = queries[fetcher.number] @ keys[fetcher.number].T / math.sqrt(weights.shape.d_head)
    return MatchTable(raw, raw.mean(axis=0))


def on_the_diagonal(scores: Floats) -> int:
    """In how many rows a letter's own note beats every other."""
    others = np.where(np.eye(len(scores), dtype=bool), -np.inf, scores)
    return int((scores.diagonal() > others.max(axis=1)).sum())
