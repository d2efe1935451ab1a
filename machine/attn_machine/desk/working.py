"""Every intermediate of the desk's attention. The three steps are the machine's own `attend`."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum, auto
from functools import lru_cache, partial

import numpy as np

from attn_machine.arrays import Doubles
from attn_machine.desk.sheet import MATRICES, Sheet
from attn_machine.model.forward import causal_mask, score, softmax

CANCELLED = 1e-12  # a sum this small against its terms is zero, but for rounding


class Trouble(StrEnum):
    NEGATIVE = auto()  # dividing by the sum, with a score below zero
    ZERO_SUM = auto()
    OVERFLOW = auto()
    UNDERFLOW = auto()


@dataclass(frozen=True)
class Working:
    """In a row whose total is zero or has overflowed, the weights and all that follows are NaN."""

    queries: Doubles  # [word, d]
    keys: Doubles
    values: Doubles
    products: Doubles  # [asker, word, d]
    scores: Doubles  # [asker, word]
    scaled: Doubles  # the same, if √d is off
    hidden: np.ndarray  # [asker, word]  by the mask
    tops: Doubles  # [asker]  the highest scaled score in view
    terms: Doubles  # [asker, word]  what is divided by the total
    total: Doubles  # [asker]
    weights: Doubles  # [asker, word]
    weighted: Doubles  # [asker, word, d]
    context: Doubles  # [asker, d]
    troubles: tuple[Trouble | None, ...]  # [asker]
    disagreement: float  # the largest difference between loops and matrix products

    @property
    def divisor(self) -> float:
        return math.sqrt(self.keys.shape[1])


@lru_cache(maxsize=4)
def work(sheet: Sheet) -> Working:
    x = np.array(sheet.inputs, dtype=np.float64)
    q, k, v = (x @ np.array(getattr(sheet, name)) if sheet.projected else x for name in MATRICES)
    share_out = softmax if sheet.softmax and sheet.stable else partial(_by_total, sheet)
    hidden = np.isinf(causal_mask(len(x), len(x))) & sheet.masked
    with np.errstate(all="ignore"):  # going wrong is one of the lessons
        by_products, by_loops = (
            way(q, k, v, share_out, sheet.scaled, sheet.masked) for way in (attend, attend_in_loops)
        )
        scaled, weights, context = by_loops if sheet.looped else by_products
        in_view = np.where(hidden, -np.inf, scaled)
        terms = _terms(sheet, in_view)
        products = q[:, None] * k
        return Working(
            queries=q,
            keys=k,
            values=v,
            products=products,
            scores=products.sum(axis=-1),
            scaled=scaled,
            hidden=hidden,
            tops=in_view.max(axis=-1),
            terms=terms,
            total=terms.sum(axis=-1),
            weights=weights,
            weighted=weights[..., None] * v,
            context=context,
            troubles=tuple(_trouble(sheet, row) for row in terms),
            disagreement=float(np.nan_to_num(np.abs(by_loops[2] - by_products[2])).max()),
        )


def attend(
    q: Doubles,
    k: Doubles,
    v: Doubles,
    share_out: Callable[[Doubles], Doubles],
    scaled: bool,
    masked: bool,
) -> tuple[Doubles, Doubles, Doubles]:
    """Take attention's three steps as the model does: score, normalise, mix."""
    scores = score(q, k, scaled)
    weights = share_out(scores + causal_mask(len(q), len(k)) if masked else scores)
    return scores, weights, weights @ v


def attend_in_loops(
    q: Doubles,
    k: Doubles,
    v: Doubles,
    share_out: Callable[[Doubles], Doubles],
    scaled: bool,
    masked: bool,
) -> tuple[Doubles, Doubles, Doubles]:
    """`attend` as one would do it with a pencil: one pair of words at a time."""
    words = range(len(q))
    divisor = math.sqrt(q.shape[1]) if scaled else 1
    scores, weights, context = (
        np.zeros((len(q), len(k))),
        np.zeros((len(q), len(k))),
        np.zeros_like(v),
    )
    for asker in words:
        for word in words:
            scores[asker, word] = sum(q[asker] * k[word]) / divisor
        in_view = asker + 1 if masked else len(k)
        weights[asker, :in_view] = share_out(scores[asker, :in_view])
        for word in words:
            context[asker] += weights[asker, word] * v[word]
    return scores, weights, context


def _terms(sheet: Sheet, scores: Doubles) -> Doubles:
    if not sheet.softmax:
        return np.where(np.isinf(scores), 0, scores)
    return np.exp(scores - scores.max(axis=-1, keepdims=True) if sheet.stable else scores)


def _by_total(sheet: Sheet, scores: Doubles) -> Doubles:
    """The two ways that can fail: the bare scores, or their naive exponentials, over their sum."""
    terms = _terms(sheet, scores)
    return np.where(_usable(terms), terms / terms.sum(axis=-1, keepdims=True), np.nan)


def _usable(terms: Doubles) -> np.ndarray:
    total = np.abs(terms.sum(axis=-1, keepdims=True))
    least = np.maximum(CANCELLED * np.abs(terms).max(axis=-1, keepdims=True), np.finfo(float).tiny)
    return np.asarray(np.isfinite(total) & (total > least))


def _trouble(sheet: Sheet, terms: Doubles) -> Trouble | None:
    if _usable(terms).all():
        return Trouble.NEGATIVE if (terms < 0).any() else None
    if not sheet.softmax:
        return Trouble.ZERO_SUM
    return Trouble.OVERFLOW if terms.max() > 1 else Trouble.UNDERFLOW
