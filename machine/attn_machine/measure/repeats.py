"""A large model reads random tokens said twice. One run shows its copying and its heads' roles."""

from collections.abc import Collection, Sequence
from random import Random
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from attn_machine.arrays import Floats, Tokens
from attn_machine.measure.lean import best_guesses
from attn_machine.measure.means import pulling
from attn_machine.measure.roles import WRITES, Shares
from attn_machine.measure.slices import Sliced
from attn_machine.model.ablation import Ablation, Component
from attn_machine.model.forward import centred, embedded, layers, spread
from attn_machine.model.shape import Head, Shape
from attn_machine.model.trace import AttentionTrace
from attn_machine.model.weights import Weights
from attn_machine.store.machine import Machine

ROWS, LENGTH = 8, 25  # a visitor waits for it, and each row takes GPT-2 a quarter of a second
# Pieces are numbered from the commonest. Before these come bytes and scraps; after them, rarities.
EVERYDAY = range(1000, 10000)
MOST_REMEMBERED = 8


class Marked(NamedTuple):
    copy: float  # the share of the second saying that was the machine's best guess
    shares: Shares


# So that whichever of the two marks is wanted second costs nothing.
_REMEMBERED: WeakKeyDictionary[Machine, dict[object, Marked]] = WeakKeyDictionary()


def repeated_tokens(machine: Machine) -> tuple[Tokens, int]:
    """[row, token], from the start token on, and the length of what is said twice."""
    shape, start, rng = machine.shape, machine.tokenizer.start, Random(0)
    opening = [start.id] if start else []
    numbers = EVERYDAY if shape.d_vocab >= EVERYDAY.stop else range(shape.d_vocab)
    pool = [number for number in numbers if number not in opening]
    length = min(LENGTH, len(pool), (shape.n_ctx - 1) // 2)
    return np.array([opening + 2 * rng.sample(pool, length) for _ in range(ROWS)]), length


def marking_repeats(
    machine: Machine, pulled: Collection[Component] = (), ablation: Ablation = Ablation.ZERO
) -> Sliced[Marked]:
    remembered = _REMEMBERED.setdefault(machine, {})
    key = (frozenset(pulled), ablation) if pulled else ()
    if key in remembered:
        return remembered[key]

    weights, (rows, length) = machine.weights_at(0), repeated_tokens(machine)
    edit = pulling(machine, 0, pulled, ablation)
    # The second saying's first token cannot be known, so the guesses start from that token.
    askers = np.arange(rows.shape[1] - length, rows.shape[1] - 1)
    followers = askers - length + 1  # These came next last time, and are the right guesses.
    prices = _prices(weights, rows[:, followers])
    tubes, shares, written = np.add(*embedded(weights, rows[:, :-1], edit)), {}, []
    for layer, block in enumerate(layers(weights, tubes, edit)):
        tubes = block.resid_post
        for number in range(machine.shape.n_heads):
            pattern = block.attn.pattern[:, number]
            shares[Head(layer, number).name] = _shares(pattern, askers, length)
        written.append(_written(block.attn, askers, followers, prices))
        yield
    scale = spread(centred(tubes[:, askers], weights.ln_final), weights.ln_final)[..., 0]
    for head in machine.shape.heads:
        logits = written[head.layer][head.number] / scale
        shares[head.name][WRITES] = 0.0 if head in pulled else round(float(logits.mean()), 4)
    guesses = yield from best_guesses(weights, tubes[:, askers])

    if len(remembered) == MOST_REMEMBERED:
        remembered.clear()
    remembered[key] = Marked(float((guesses == rows[:, askers + 1]).mean()), shares)
    return remembered[key]


def _shares(pattern: Floats, askers: Tokens, length: int) -> dict[str, float]:
    """Say where one head looks. Its pattern is [row, query, key]."""
    looks_at = {
        "previous": askers - 1,
        "induction": askers - length + 1,  # what came next last time
        "duplicate": askers - length,
        "start": np.zeros_like(askers),
    }
    return {role: round(float(pattern[:, askers, at].mean()), 4) for role, at in looks_at.items()}


def _prices(weights: Weights, tokens: Tokens) -> Floats:
    """[row, asker, d_model]: what each of a tube's numbers adds to that token's logit.

    As on the receipt, the mean logit is taken off. The final norm's scale is still to be applied.
    """
    mean = 0 if weights.mean_column is None else weights.mean_column.astype(np.float32)
    return centred(weights.ln_final.w * (weights.W_U.T[tokens] - mean), weights.ln_final)


def _written(heads: AttentionTrace, askers: Tokens, keys: Tokens, prices: Floats) -> Floats:
    """[head, row, asker]: what each head fetches from the asker's key, at these prices."""
    fetched = heads.pattern[:, :, askers, keys, None] * heads.v[:, :, keys]
    of_values = prices.reshape(-1, prices.shape[-1]) @ heads.W_O.swapaxes(1, 2)
    written: Floats = np.einsum(
        "rhad,hrad->hra", fetched, of_values.reshape(-1, *prices.shape[:2], fetched.shape[-1])
    )
    return written


def as_many_others(shape: Shape, heads: Sequence[Head]) -> list[Head]:
    """Draw a control group by lot. It is always the same for the same heads.

    Each comes from the layer of the head that it stands for, while that layer has any to spare.
    """
    rng, spare = Random("others"), [head for head in shape.heads if head not in heads]
    others = []
    for head in sorted(heads)[: len(spare)]:
        others.append(rng.choice([other for other in spare if other.layer == head.layer] or spare))
        spare.remove(others[-1])
    return sorted(others)
