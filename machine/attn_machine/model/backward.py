"""The small machine, back to front: how the loss would change with each of its numbers.

Each function here undoes its namesake in `forward.py`. It is given `d_out`, the gradient of the
loss with respect to what that function returned. It notes the gradients of its own weights, and
returns the gradient with respect to what it was given. That is the chain rule, and all of
backpropagation. A name that starts with `d_` is the gradient of the thing that it names.
"""

import math
from dataclasses import dataclass

import numpy as np

from attn_machine.arrays import Floats, Tokens
from attn_machine.model.edits import UNTOUCHED, Edits
from attn_machine.model.forward import centred, spread
from attn_machine.model.sites import Kind, Site
from attn_machine.model.trace import AttentionTrace, MlpTrace, Trace
from attn_machine.model.weights import AttentionWeights, MlpWeights, NormWeights, Weights

Gradients = dict[str, Floats]  # under the tensors' names in a machine file


@dataclass(frozen=True, eq=False)
class Blame:
    loss: float
    weights: Gradients
    stages: list[Floats]  # [letter, d_model] for each stage of the tubes, from the bottom up


def backward(weights: Weights, trace: Trace, answer: Tokens, edit: Edits = UNTOUCHED) -> Blame:
    """Blame each number for the mean loss of the last guesses, which should have been `answer`."""
    found: Gradients = {}
    loss, d_logits = surprise(trace.logits, answer)
    found["unembed.W_U"], found["unembed.b_U"] = trace.normalized.T @ d_logits, d_logits.sum(axis=0)
    top = trace.blocks[-1].resid_post
    d_stream = norm(d_logits @ weights.W_U.T, top, weights.ln_final, found, "ln_final")
    stages = [d_stream]

    # Whatever was put in by hand depends on nothing, so no blame passes through it.
    cut = Edits(edit.pulled, turns=[turn._replace(score=0) for turn in edit.turns])
    for layer in reversed(range(len(weights.blocks))):
        block, ran, at = weights.blocks[layer], trace.blocks[layer], f"blocks.{layer}"
        # A part only added to the stream, so the blame goes both past it and through it.
        d_x = mlp(cut(Site(layer, Kind.MLP_OUT), d_stream), ran.mlp, block.mlp, found, f"{at}.mlp")
        stages.append(
            d_stream := d_stream + norm(d_x, ran.resid_mid, block.ln2, found, f"{at}.ln2")
        )
        d_x = attention(d_stream, ran.attn, block.attn, cut, found, f"{at}.attn")
        stages.append(
            d_stream := d_stream + norm(d_x, ran.resid_pre, block.ln1, found, f"{at}.ln1")
        )

    # A letter's row in the table is to blame for every place at which that letter stood.
    found["embed.W_E"] = np.zeros_like(weights.W_E)
    np.add.at(found["embed.W_E"], trace.tokens, d_stream)
    return Blame(loss, found, stages[::-1])


def surprise(logits: Floats, answer: Tokens) -> tuple[float, Floats]:
    """The loss is minus the log of the right letter's chance. Return its mean, and its gradient.

    That gradient is simply each letter's chance, less 1 for the right letter.
    """
    places = np.arange(len(logits) - len(answer), len(logits))
    log_chances = logits[places] - np.logaddexp.reduce(logits[places], axis=-1, keepdims=True)
    d_logits = np.zeros_like(logits)
    d_logits[places] = np.exp(log_chances)
    d_logits[places, answer] -= 1
    d_logits /= len(answer)
    return -float(log_chances[range(len(answer)), answer].mean()), d_logits


def attention(
    d_out: Floats,
    ran: AttentionTrace,
    weights: AttentionWeights,
    cut: Edits,
    found: Gradients,
    name: str,
) -> Floats:
    """This is the only place where blame passes from a letter to the letters before it."""
    d_result = cut(Site(ran.layer, Kind.RESULT), np.stack([d_out] * len(weights.W_O)))
    found[f"{name}.W_O"], d_z = turned(ran.z) @ d_result, d_result @ turned(weights.W_O)
    d_pattern, d_v = d_z @ turned(ran.v), turned(ran.pattern) @ d_z
    d_scores = cut(Site(ran.layer, Kind.SCORES), softmax(d_pattern, ran.pattern))
    d_scores /= math.sqrt(ran.q.shape[-1])
    d_q, d_k = d_scores @ ran.k, turned(d_scores) @ ran.q

    for own, d_made in (("W_Q", d_q), ("W_K", d_k), ("W_V", d_v)):
        found[f"{name}.{own}"] = ran.normalized.T @ d_made
    d_x = d_q @ turned(weights.W_Q) + d_k @ turned(weights.W_K) + d_v @ turned(weights.W_V)
    return np.asarray(d_x.sum(axis=0))


def softmax(d_shares: Floats, shares: Floats) -> Floats:
    """The shares sum to 1, so a score is blamed only for being worse than its row's average."""
    return np.asarray(shares * (d_shares - (d_shares * shares).sum(axis=-1, keepdims=True)))


def mlp(d_out: Floats, ran: MlpTrace, weights: MlpWeights, found: Gradients, name: str) -> Floats:
    found[f"{name}.W_out"], found[f"{name}.b_out"] = ran.post.T @ d_out, d_out.sum(axis=0)
    d_pre = d_out @ weights.W_out.T * gelu_slope(ran.pre)
    found[f"{name}.W_in"], found[f"{name}.b_in"] = ran.normalized.T @ d_pre, d_pre.sum(axis=0)
    return np.asarray(d_pre @ weights.W_in.T)


def gelu_slope(x: Floats) -> Floats:
    """It is about 1 for a neuron that fires, and about 0 for one that is silent."""
    scale = math.sqrt(2 / math.pi)
    bend = np.tanh(scale * (x + 0.044715 * x * x * x))
    steepness = (1 - bend * bend) * scale * (1 + 3 * 0.044715 * x * x)
    return np.asarray(0.5 * (1 + bend) + 0.5 * x * steepness)


def norm(d_out: Floats, x: Floats, weights: NormWeights, found: Gradients, name: str) -> Floats:
    """A norm undoes any shift or stretch of a whole row, so neither of those is to blame."""
    size = spread(x := centred(x, weights), weights)
    unit, d_unit = x / size, d_out * weights.w
    found[f"{name}.w"], found[f"{name}.b"] = (d_out * unit).sum(axis=0), d_out.sum(axis=0)
    stretch = (d_unit * unit).mean(axis=-1, keepdims=True)
    return np.asarray(centred(d_unit - unit * stretch, weights) / size)


def turned(table: Floats) -> Floats:
    """Swap each head's rows and columns. Going backwards through a matrix uses its transpose."""
    return table.swapaxes(-1, -2)
