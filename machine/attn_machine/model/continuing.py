"""The whole trace of a text, without running again the start that it shares with the last one.

No token looks ahead, so all that was worked out for that start is still true.
"""

import math
from collections.abc import Callable
from weakref import WeakKeyDictionary

import numpy as np

from attn_machine.arrays import Floats, Tokens
from attn_machine.model.edits import UNTOUCHED, Edits
from attn_machine.model.forward import KVCache, forward
from attn_machine.model.trace import AttentionTrace, BlockTrace, MlpTrace, Trace
from attn_machine.model.weights import Weights
from attn_machine.text.sequences import shared_start

# Copying a large model's trace takes half as long as running a token. So a joined trace's arrays
# have rows to spare, and the first trace that carries on from it takes them over.
SPARE_ROWS = 24
_SPARE: WeakKeyDictionary[Trace, int] = WeakKeyDictionary()

Shared = tuple[Floats, Floats, Floats, Floats]  # the keys, values, scores and pattern of a layer


def continued(
    weights: Weights, earlier: Trace | None, tokens: Tokens, edit: Edits = UNTOUCHED
) -> Trace:
    """`earlier` must have come from the same weights, with the same edits to the shared start."""
    shared = shared_start(earlier.tokens.tolist(), tokens.tolist()) if earlier else 0
    if earlier is None or not shared:
        return forward(weights, tokens, edit)
    start = start_of(earlier, shared)
    if shared == len(tokens):
        return start
    return _joined(start, forward(weights, tokens[shared:], edit, kept_by(start)))


def kept_by(trace: Trace) -> list[KVCache]:
    return [KVCache(block.attn.k, block.attn.v) for block in trace.blocks]


def start_of(trace: Trace, count: int) -> Trace:
    """Cut a trace down to its first `count` tokens. Nothing is copied."""
    if count >= len(trace.tokens):
        return trace

    def cut(numbers: Floats, _: Floats) -> Floats:
        return numbers[..., :count, :]

    def shared(heads: AttentionTrace, _: AttentionTrace) -> Shared:
        k, v, scores, pattern = heads.k, heads.v, heads.scores, heads.pattern
        return k[:, :count], v[:, :count], scores[:, :count, :count], pattern[:, :count, :count]

    return _combined(trace, trace, trace.tokens[:count], cut, shared)


def _joined(start: Trace, rest: Trace) -> Trace:
    count, total = len(start.tokens), len(start.tokens) + len(rest.tokens)
    spare = _SPARE.pop(start, 0) - len(rest.tokens)

    def room_behind(early: Floats, *size: int) -> Floats:
        if spare >= 0:
            return np.asarray(early.base)
        room = np.zeros((*early.shape[:-2], *size), np.float32)
        room[..., :count, : early.shape[-1]] = early
        return room

    def join(early: Floats, late: Floats) -> Floats:
        joined = room_behind(early, total + SPARE_ROWS, early.shape[-1])[..., :total, :]
        joined[..., count:, :] = late
        return joined

    def join_square(early: Floats, late: Floats) -> Floats:
        joined = room_behind(early, total + SPARE_ROWS, total + SPARE_ROWS)[:, :total, :total]
        joined[:, count:] = late
        return joined

    def shared(early: AttentionTrace, late: AttentionTrace) -> Shared:
        # The later run's keys and values are already those of the whole text. The earlier queries
        # still lack their scores for the new keys, which the mask hides.
        scores, new_keys = join_square(early.scores, late.scores), late.k[:, count:]
        scores[:, :count, count:] = early.q @ new_keys.swapaxes(1, 2) / math.sqrt(late.k.shape[2])
        return late.k, late.v, scores, join_square(early.pattern, late.pattern)

    trace = _combined(start, rest, np.concatenate([start.tokens, rest.tokens]), join, shared)
    _SPARE[trace] = spare if spare >= 0 else SPARE_ROWS
    return trace


def _combined(
    first: Trace,
    second: Trace,
    tokens: Tokens,
    rows: Callable[[Floats, Floats], Floats],
    shared: Callable[[AttentionTrace, AttentionTrace], Shared],
) -> Trace:
    """Make each array of a new trace from that same array of the two traces."""

    def made(one: object, other: object, *names: str) -> list[Floats]:
        return [rows(getattr(one, name), getattr(other, name)) for name in names]

    blocks = []
    residual = rows(first.blocks[0].resid_pre, second.blocks[0].resid_pre)
    for one, other in zip(first.blocks, second.blocks, strict=True):
        late = other.attn
        x, q, z, out = made(one.attn, late, "normalized", "q", "z", "out")
        heads = AttentionTrace(
            x, q, *shared(one.attn, late), z, out, late.W_O, late.layer, late.edit
        )
        neurons = MlpTrace(*made(one.mlp, other.mlp, "normalized", "pre", "post", "out"))
        resid_mid, resid_post = made(one, other, "resid_mid", "resid_post")
        blocks.append(BlockTrace(residual, heads, resid_mid, neurons, resid_post))
        residual = resid_post
    embed, pos_embed, *read = made(
        first, second, "embed", "pos_embed", "normalized", "logits", "probs"
    )
    return Trace(tokens, embed, pos_embed, tuple(blocks), *read)
