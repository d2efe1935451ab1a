"""Guessing without keeping a trace, which for several texts on GPT-2 would fill the memory."""

import numpy as np

from attn_machine.arrays import Floats, Tokens
from attn_machine.measure.slices import Sliced, row_slices
from attn_machine.model.edits import Edits
from attn_machine.model.forward import embedded, layers, read_out
from attn_machine.model.weights import Weights

SCORES_AT_ONCE = 2_500_000  # GPT-2's for 49 tubes


def guessing(weights: Weights, tokens: Tokens, edit: Edits) -> Sliced[Tokens]:
    """The best guess after each token."""
    tubes = yield from final_tubes(weights, tokens, edit)
    return (yield from best_guesses(weights, tubes))


def final_tubes(weights: Weights, tokens: Tokens, edit: Edits) -> Sliced[Floats]:
    """The residual stream as it leaves the last layer."""
    tubes: Floats = np.add(*embedded(weights, tokens, edit))
    for block in layers(weights, tubes, edit):
        tubes = block.resid_post
        yield
    return tubes


def best_guesses(weights: Weights, tubes: Floats) -> Sliced[Tokens]:
    """From [row, letter, d_model], as they leave the last layer."""
    guesses = []
    for rows in read_out_slices(weights, tubes):
        yield
        guesses.append(read_out(tubes[rows], weights)[1].argmax(axis=-1))
    return np.concatenate(guesses)


def read_out_slices(weights: Weights, tubes: Floats) -> list[slice]:
    scores_a_row = tubes[0].size // weights.shape.d_model * weights.shape.d_vocab
    return row_slices(len(tubes), max(1, SCORES_AT_ONCE // scores_a_row))
