"""What one neuron of an MLP answers to, and what it votes for."""

from typing import NamedTuple

import numpy as np

from attn_machine.arrays import Floats
from attn_machine.model.edits import Edits
from attn_machine.model.forward import forward
from attn_machine.model.trace import Trace
from attn_machine.model.weights import Weights


class Neuron(NamedTuple):
    layer: int
    number: int


def tallest(trace: Trace, layer: int, letter: int) -> Neuron:
    """Of an empty machine, the first."""
    post = trace.blocks[layer].mlp.post
    return Neuron(layer, int(post[letter].argmax()) if len(post) else 0)


def answers(trace: Trace, neuron: Neuron) -> Floats:
    """[letter]"""
    return trace.blocks[neuron.layer].mlp.post[:, neuron.number]


def answers_to_pairs(weights: Weights, edit: Edits) -> Floats:
    """[layer, neuron, first, second]: at the second letter of every text of two letters."""
    symbols = weights.shape.d_vocab
    pairs = np.indices((symbols, symbols)).reshape(2, -1).T
    posts = np.stack([block.mlp.post[:, 1].T for block in forward(weights, pairs, edit).blocks])
    return posts.reshape(*posts.shape[:2], symbols, symbols)


def best_pairs(pairs: Floats, count: int) -> list[tuple[int, int]]:
    """Of one neuron's [first, second]."""
    ranked = np.argsort(-pairs, axis=None, stable=True)[:count].tolist()
    return [divmod(index, len(pairs)) for index in ranked]


def votes(weights: Weights, neuron: Neuron) -> Floats:
    """[symbol]: its direct push on each score against their mean, before the final norm's scale."""
    written = weights.blocks[neuron.layer].mlp.W_out[neuron.number]
    pushes: Floats = ((written - written.mean()) * weights.ln_final.w) @ weights.W_U
    return np.asarray(pushes - pushes.mean())
