"""What longer vectors do to softmax, measured on seeded random queries and keys."""

from dataclasses import dataclass
from functools import cache

import numpy as np

from attn_machine.arrays import Floats
from attn_machine.desk.sheet import DIMENSIONS, WORDS
from attn_machine.model.forward import score, softmax

TRIALS = 201  # odd, so that one trial is the median


@dataclass(frozen=True)
class Saturation:
    spread: float  # the standard deviation of the scores that softmax is given
    top_weight: float  # the median over the trials, as is the next
    gradient: float  # the size (Frobenius norm) of d weights / d scores
    scores: Floats  # [word]  of the trial that has the median top weight
    weights: Floats


@cache
def _vectors() -> Floats:
    """[trial, a query and then the keys, number]"""
    size = TRIALS, 1 + len(WORDS), DIMENSIONS[-1]
    return np.random.default_rng(1).standard_normal(size, dtype=np.float32)


@cache
def saturation(dimension: int, scaled: bool) -> Saturation:
    queries, keys = _vectors()[:, :1, :dimension], _vectors()[:, 1:, :dimension]
    scores = score(queries, keys, scaled)
    pattern = softmax(scores)
    weights = softmax(scores[:, 0].astype(np.float64))
    jacobians = weights[:, :, None] * (np.eye(len(WORDS)) - weights[:, None, :])
    typical = np.argsort(weights.max(axis=1))[TRIALS // 2]
    return Saturation(
        spread=float(scores.std()),
        top_weight=float(weights[typical].max()),
        gradient=float(np.median(np.linalg.norm(jacobians, axis=(1, 2)))),
        scores=scores[typical, 0],
        weights=pattern[typical, 0],
    )
