from dataclasses import replace

import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

from attn_machine.desk.exercise import exercise
from attn_machine.desk.saturation import _vectors, saturation
from attn_machine.desk.sheet import EXAMPLE, MATRICES, SWITCHES, Sheet
from attn_machine.desk.working import Trouble, work
from attn_machine.exhibit.changes.desk_actions import read_number


def tables(rows, columns, reach):
    number = st.floats(-reach, reach).map(lambda x: round(x, 2))
    return st.tuples(*[st.tuples(*[number] * columns)] * rows)


def sheets(reach):
    numbers = {"inputs": tables(6, 3, reach), **{name: tables(3, 2, reach) for name in MATRICES}}
    return st.builds(Sheet, **numbers, **{name: st.booleans() for name in SWITCHES})


def test_the_matrices_are_the_ones_that_torch_draws_from_seed_123():
    torch.manual_seed(123)
    for name in MATRICES:
        np.testing.assert_allclose(EXAMPLE[name], torch.rand(3, 2), atol=1e-7)


@given(sheets(3))
def test_the_working_agrees_with_torch(sheet):
    sheet = replace(sheet, softmax=True, stable=True)
    x = torch.tensor(sheet.inputs, dtype=torch.float64)
    q, k, v = (
        x @ x.new_tensor(getattr(sheet, name)) if sheet.projected else x for name in MATRICES
    )
    context = torch.nn.functional.scaled_dot_product_attention(
        q, k, v, is_causal=sheet.masked, scale=None if sheet.scaled else 1
    )
    working = work(sheet)
    np.testing.assert_allclose(working.context, context, atol=1e-9)
    np.testing.assert_allclose(working.weighted.sum(axis=1), context, atol=1e-9)
    np.testing.assert_allclose(working.terms / working.total[:, None], working.weights, atol=1e-9)
    assert working.disagreement < 1e-9


@given(st.one_of(sheets(1), sheets(1000)))
def test_a_weight_is_missing_only_where_the_trouble_is_named(sheet):
    working = work(sheet)
    for row, trouble in enumerate(working.troubles):
        failed = trouble not in (None, Trouble.NEGATIVE)
        assert np.isnan(working.weights[row]).any() == failed
        if trouble is None:
            assert working.weights[row].sum() == pytest.approx(1)


def test_each_way_of_going_wrong():
    def trouble(inputs, **switches):
        return work(Sheet(inputs=inputs, asker=0, **switches)).troubles[0]

    cancelling = ((1, 0, 0), *((x, 0, 0) for x in (-0.1, -0.2, -0.7, 0, 0)))
    assert trouble(cancelling, softmax=False) == Trouble.ZERO_SUM
    assert trouble(cancelling) is None
    assert trouble(((30, 0, 0),) * 6, stable=False) == Trouble.OVERFLOW
    assert trouble(((30, 0, 0),) * 6) is None
    opposed = {"projected": True, "w_query": ((1, 0),) * 3, "w_key": ((-1, 0),) * 3}
    assert trouble(((30, 0, 0),) * 6, stable=False, **opposed) == Trouble.UNDERFLOW


@pytest.mark.parametrize(("dimension", "scaled"), [(2, False), (64, False), (1024, True)])
def test_the_gradient_is_the_one_that_autograd_finds(dimension, scaled):
    vectors = torch.from_numpy(_vectors()[..., :dimension]).double()
    scores = (vectors[:, :1] * vectors[:, 1:]).sum(-1) / (dimension**0.5 if scaled else 1)
    jacobians = torch.func.vmap(torch.func.jacrev(lambda row: row.softmax(0)))(scores)
    measured = saturation(dimension, scaled)
    assert measured.gradient == pytest.approx(float(jacobians.norm(dim=(1, 2)).median()), rel=1e-3)
    assert measured.top_weight == pytest.approx(float(scores.softmax(1).amax(1).median()), rel=1e-4)


@given(st.integers(0, 10**6), sheets(1))
def test_an_exercise_is_easy_and_repeatable(seed, sheet):
    fresh = exercise(sheet, seed)
    assert fresh == exercise(sheet, seed) != exercise(sheet, seed + 1)
    assert set(np.ravel(fresh.inputs)) <= {0, 1, 2}
    assert not any(work(fresh).troubles)


@pytest.mark.parametrize(
    ("typed", "number"), [("0,5", 0.5), (" −.25 ", -0.25), ("１。５", 1.5), ("2e1", 20), ("+3.", 3)]
)
def test_numbers_as_people_type_them(typed, number):
    assert read_number(typed) == number


@pytest.mark.parametrize(
    "typed", ["", "abc", "nan", "inf", "1.2.3", "1,000.5", "--1", "1_0", ".", "2²", "½"]
)
def test_what_is_not_a_number(typed):
    assert read_number(typed) is None
