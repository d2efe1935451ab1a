"""The weights themselves: the products, the table of matches, and `model.weights`."""

import math
from dataclasses import replace
from itertools import product

import numpy as np
import pytest

import attn_machine
from attn_machine.model.edits import Edits
from attn_machine.model.forward import forward
from attn_machine.model.shape import Head
from attn_machine.model.weights import tensor_shapes
from attn_machine.probes.matches import match_table, on_the_diagonal
from attn_machine.probes.matrices import Matrix, passage
from attn_machine.text.alphabet import encode

TOKENS = encode("the queen. the qu")


def with_biases(weights):
    random = np.random.default_rng(0)
    sizes = {"b_Q": (4, 8), "b_K": (4, 8), "b_V": (4, 8), "b_O": (32,)}
    biases = {name: random.standard_normal(size, np.float32) for name, size in sizes.items()}
    blocks = (replace(block, attn=replace(block.attn, **biases)) for block in weights.blocks)
    return replace(weights, blocks=tuple(blocks))


def table_by_hand(machine, step, note_taker, fetcher):
    """Cell by cell in float64, from the file's tensors."""
    index = machine.steps.index(step)
    at = {name: tensor[index].astype(float) for name, tensor in machine.tensors.items()}

    def norm(x, layer):
        standard = (x - x.mean()) / np.sqrt(x.var() + 1e-5)
        return standard * at[f"blocks.{layer}.ln1.w"] + at[f"blocks.{layer}.ln1.b"]

    letters = at["embed.W_E"][:26]
    w_v, w_o = (at[f"blocks.0.attn.W_{name}"][note_taker.number] for name in "VO")
    w_q, w_k = (at[f"blocks.1.attn.W_{name}"][fetcher.number] for name in "QK")
    queries = [norm(letter, 1) @ w_q for letter in letters]
    keys = [norm(norm(letter, 0) @ w_v @ w_o, 1) @ w_k for letter in letters]
    table = np.array([[query @ key / math.sqrt(8) for key in keys] for query in queries])
    return table - table.mean(axis=0)


@pytest.mark.parametrize("biased", [False, True])
def test_the_products_add_up_to_what_the_trace_holds(machine, biased):
    weights = with_biases(machine.weights_at(9000)) if biased else machine.weights_at(9000)
    trace = forward(weights, TOKENS, Edits([Head(0, 3)]))
    for head, matrix in product([Head(0, 1), Head(1, 2)], Matrix):
        seen = trace.blocks[head.layer].attn
        true = (seen.q, seen.k, seen.v, seen.result)[matrix][head.number, 9]
        through = passage(weights, trace, head, 9, matrix)
        assert np.array_equal(through.made, true)
        sums = [through.terms(number).sum() for number in range(len(true))]
        assert sums == pytest.approx(true, abs=1e-4)


def test_a_pulled_heads_output_is_what_it_would_have_added(machine):
    weights, head = machine.weights_at(9000), Head(1, 2)
    through = passage(
        weights, forward(weights, TOKENS, Edits([head])), head, 16, Matrix.OUTPUT, True
    )
    whole = forward(weights, TOKENS).blocks[1].attn.result[2, 16]
    assert through.made == pytest.approx(whole, abs=1e-5)


@pytest.mark.parametrize("step", [0, 400, 9000])
def test_the_table_of_matches_against_one_made_by_hand(machine, step):
    heads = Head(0, 1), Head(1, 2)
    true, table = (
        table_by_hand(machine, step, *heads),
        match_table(machine.weights_at(step), *heads),
    )
    assert table.scores == pytest.approx(true, abs=1e-3)
    assert on_the_diagonal(table.scores) == (true.argmax(axis=1) == np.arange(26)).sum()


def test_the_diagonal_comes_with_the_jump_and_never_without_drills(machine, twin):
    def count(of, step):
        return on_the_diagonal(match_table(of.weights_at(step), Head(0, 1), Head(1, 2)).scores)

    assert [count(machine, step) for step in (275, 475, 9000)] == [7, 23, 26]
    assert max(count(machine, 0), count(twin, 9000)) <= 2
    assert on_the_diagonal(np.zeros((26, 26))) == 0


def test_the_interface_gives_copies_under_the_files_names(machine):
    model = attn_machine.load()
    given, before = model.weights(), model.run("abc")
    assert {name: array.shape for name, array in given.items()} == tensor_shapes(machine.shape)
    seen = before.blocks[1].attn
    assert seen.normalized @ given["blocks.1.attn.W_Q"] == pytest.approx(seen.q, abs=1e-5)
    for step, recorded in ((0, 0), (402.5, 400), (1e30, 9000)):
        assert np.array_equal(model.weights(step)["embed.W_E"], machine.weights_at(recorded).W_E)
    for array in given.values():
        array[...] = 0
    assert np.array_equal(model.run("abc").logits, before.logits)
    assert model.weights()["embed.W_E"].any()
    for step in ("500", math.nan, -1, True, [500]):
        with pytest.raises(attn_machine.InputError, match=r"^step is .*, and must be"):
            model.weights(step)
