"""The whole transformer, front to back. The small machine, GPT-2, Llama and Qwen all run here.

The weights choose the arithmetic: a part that a model lacks is None. `edit` returns the numbers
that it is given unless someone is tampering, so a first reading can skip it.

Constants are Python floats, because a numpy float64 would turn every array it touched into
float64 and double the time.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from attn_machine.arrays import Floats, Numbers, Tokens
from attn_machine.model.edits import UNTOUCHED, Edits
from attn_machine.model.products import by_head, product
from attn_machine.model.sites import BEFORE_LAYERS, INPUT, Kind, Site, after_heads, after_mlp
from attn_machine.model.trace import AttentionTrace, BlockTrace, MlpTrace, Trace
from attn_machine.model.weights import AttentionWeights, MlpWeights, NormWeights, Weights


class KVCache(NamedTuple):
    """One layer's KV cache: the keys and values of tokens that have been through already."""

    k: Floats  # [head, token, d_head]
    v: Floats


def forward(
    weights: Weights, tokens: Tokens, edit: Edits = UNTOUCHED, kept: Sequence[KVCache] = ()
) -> Trace:
    """Guess the next token after each of `tokens`, keeping all the working.

    With `kept`, the tokens carry on from those whose keys and values it holds.
    """
    embed, pos_embed = embedded(weights, tokens, edit, kept)
    blocks = tuple(layers(weights, edit(INPUT, embed + pos_embed), edit, kept))
    normalized, logits = read_out(blocks[-1].resid_post, weights)
    return Trace(tokens, embed, pos_embed, blocks, normalized, logits, softmax(logits))


def embedded(
    weights: Weights, tokens: Tokens, edit: Edits = UNTOUCHED, kept: Sequence[KVCache] = ()
) -> tuple[Floats, Floats]:
    """Look up each token's own numbers, and those of its place."""
    pos_embed = weights.W_pos[places(tokens.shape[-1], kept)]
    return weights.W_E[tokens], edit(Site(BEFORE_LAYERS, Kind.POSITIONS), pos_embed)


def places(count: int, kept: Sequence[KVCache]) -> slice:
    first = kept[0].k.shape[-2] if kept else 0
    return slice(first, first + count)


def layers(
    weights: Weights,
    residual: Floats,
    edit: Edits = UNTOUCHED,
    kept: Sequence[KVCache] = (),
    lowest: int = 0,
) -> Iterator[BlockTrace]:
    """Run the layers in turn. Nothing overwrites the residual stream: each part only adds to it.

    They come one at a time, so that a long measurement can pause, and need not keep them all.
    """
    turn = None
    if weights.angles is not None:
        angles = weights.angles[places(residual.shape[-2], kept)]
        turn = rotation(edit(Site(BEFORE_LAYERS, Kind.ANGLES), angles))
    for layer, block in enumerate(weights.blocks[lowest:], start=lowest):
        cache = kept[layer] if kept else None
        heads = attention(norm(residual, block.ln1), block.attn, turn, cache, layer, edit)
        resid_mid = edit(after_heads(layer), residual + heads.out)
        neurons = mlp(norm(resid_mid, block.ln2), block.mlp, layer, edit)
        resid_post = edit(after_mlp(layer), resid_mid + neurons.out)
        yield BlockTrace(residual, heads, resid_mid, neurons, resid_post)
        residual = resid_post


def attention(
    x: Floats,
    weights: AttentionWeights,
    turn: Callable[[Floats], Floats] | None,
    kept: KVCache | None,
    layer: int,
    edit: Edits,
) -> AttentionTrace:
    """Run all the heads of a layer at once. This is the only place where tokens meet."""
    for_each_head = x[..., None, :, :]
    q = linear(for_each_head, weights.W_Q, weights.b_Q)
    k = linear(for_each_head, weights.W_K, weights.b_K)
    v = linear(for_each_head, weights.W_V, weights.b_V)
    if weights.q_norm and weights.k_norm:
        q, k = norm(q, weights.q_norm), norm(k, weights.k_norm)
    if turn:
        q, k = turn(q), turn(k)
    if (sharing := len(weights.W_Q) // len(weights.W_K)) > 1:
        # Neighbouring heads ask their own questions of the same keys and values.
        k, v = k.repeat(sharing, axis=-3), v.repeat(sharing, axis=-3)
    if kept:
        k, v = after(kept.k, k), after(kept.v, v)

    scores = edit(Site(layer, Kind.SCORES), score(q, k))
    in_view = edit(Site(layer, Kind.IN_VIEW), scores + causal_mask(*scores.shape[-2:]))
    pattern = edit(Site(layer, Kind.PATTERN), softmax(in_view))
    z = pattern @ v
    out = edit(Site(layer, Kind.RESULT), by_head(z, weights.W_O)).sum(axis=-3)
    if weights.b_O is not None:
        out += weights.b_O
    return AttentionTrace(x, q, k, v, scores, pattern, z, out, weights.W_O, layer, edit)


def score(q: Numbers, k: Numbers, scaled: bool = True) -> Numbers:
    """Compare every query with every key. Without scaling, wide heads would score too keenly."""
    scores = q @ k.swapaxes(-1, -2)
    if scaled:
        scores /= math.sqrt(q.shape[-1])
    return scores


@lru_cache(maxsize=128)
def causal_mask(queries: int, keys: int) -> Floats:
    """It is minus infinity wherever the key comes after the query, which softmax turns into 0."""
    mask = np.triu(np.full((queries, keys), -np.inf, dtype=np.float32), k=1 + keys - queries)
    mask.flags.writeable = False
    return mask


def softmax(scores: Numbers) -> Numbers:
    """Make each row positive and sum to 1. Taking off its largest score prevents overflow."""
    shares: Numbers = scores - scores.max(axis=-1, keepdims=True, initial=-np.inf)
    np.exp(shares, out=shares)
    shares /= shares.sum(axis=-1, keepdims=True)
    return shares


def rotation(angles: Floats) -> Callable[[Floats], Floats]:
    """Rotary positions turn each pair of a head's numbers like a clock's hand, by its place.

    A query and a key are both turned, so their score depends only on how far apart they stand.
    A number is paired with the one half a head further on.
    """
    half = angles.shape[-1]
    cos, sin = np.tile(np.cos(angles), 2), np.hstack([-np.sin(angles), np.sin(angles)])
    return lambda x: x * cos + np.concatenate([x[..., half:], x[..., :half]], axis=-1) * sin


def after(kept: Floats, new: Floats) -> Floats:
    """Put the new tokens after the cached ones. Texts that are run at once share one cache."""
    if kept.ndim < new.ndim:
        kept = np.broadcast_to(kept, new.shape[:-2] + kept.shape[-2:])
    return np.concatenate([kept, new], axis=-2)


def mlp(x: Floats, weights: MlpWeights, layer: int, edit: Edits) -> MlpTrace:
    """Widen, bend and narrow each token on its own. In a gated MLP the bend works a valve."""
    if weights.W_gate is None:
        pre = linear(x, weights.W_in, weights.b_in)
        post = gelu(pre)
    else:
        pre = linear(x, weights.W_gate, weights.b_gate)
        post = silu(pre) * linear(x, weights.W_in, weights.b_in)
    out = edit(Site(layer, Kind.MLP_OUT), linear(post, weights.W_out, weights.b_out))
    return MlpTrace(x, pre, post, out)


def gelu(x: Floats) -> Floats:
    """GPT-2's bend, in its tanh form, passes positive numbers and all but stops the rest."""
    bent: Floats = 0.5 * x * (1 + np.tanh(math.sqrt(2 / math.pi) * (x + 0.044715 * x * x * x)))
    return bent


def silu(x: Floats) -> Floats:
    """Llama's bend is x times its sigmoid. Written with tanh, it cannot overflow."""
    half = 0.5 * x
    bent: Floats = half + half * np.tanh(half)
    return bent


def read_out(residual: Floats, weights: Weights) -> tuple[Floats, Floats]:
    """Apply the final norm, and work out from it a score for each token of the vocabulary."""
    normalized = norm(residual, weights.ln_final)
    return normalized, linear(normalized, weights.W_U, weights.b_U)


def linear(x: Floats, matrix: Floats, bias: Floats | None) -> Floats:
    """Multiply by a matrix. If there is a bias, the same one is added for every token."""
    made = product(x, matrix)
    if bias is not None:
        made += bias[..., None, :]
    return made


def norm(x: Floats, weights: NormWeights) -> Floats:
    """Bring each token's numbers to a spread of 1, then apply a learned gain and any bias."""
    x = centred(x, weights)
    normalized: Floats = x / spread(x, weights) * weights.w
    return normalized if weights.b is None else normalized + weights.b


def centred(x: Numbers, weights: NormWeights) -> Numbers:
    """LayerNorm first takes off the mean. RMSNorm is the same without this step."""
    return x - x.sum(axis=-1, keepdims=True) / x.shape[-1] if weights.centres else x


def spread(x: Numbers, weights: NormWeights) -> Numbers:
    """Take the root of the mean square. The epsilon keeps it from being 0."""
    root: Numbers = np.sqrt((x * x).sum(axis=-1, keepdims=True) / x.shape[-1] + weights.epsilon)
    return root
