"""The Python interface, given arguments of the wrong kind and of unusual right kinds."""

import math
from decimal import Decimal
from fractions import Fraction
from pathlib import PurePath

import numpy as np
import pytest

import attn_machine
import attn_machine_weights


@pytest.fixture(scope="module")
def model():
    return attn_machine.load("books-only")


@pytest.mark.parametrize("machine", [None, 3, b"books-only", ["books-only"]])
def test_load_refuses_what_is_no_name_or_path(machine):
    with pytest.raises(attn_machine.InputError, match=r"^machine is .*, and must be"):
        attn_machine.load(machine)


def test_load_takes_any_kind_of_path(model):
    path = PurePath(attn_machine_weights.__file__).with_name("books-only.safetensors")
    assert attn_machine.load(path).steps == model.steps


@pytest.mark.parametrize(
    ("argument", "value"),
    [
        *(("text", text) for text in (None, 12, b"abc", ["the", "queen"])),
        *(("step", step) for step in ("500", math.nan, Decimal("nan"), -1, True, [500], 1j)),
        *(("step", step) for step in (math.inf, np.float32("inf"), Decimal("inf"))),
        ("step", np.array([0, 500])),
        *(("pull", pull) for pull in (None, 3, [None], [(1, 3)], b"L2H4")),
        *(("aim", aim) for aim in (None, [("L2H4", 3, 2)])),
        *(("patch", {stage: np.zeros((3, 32))}) for stage in (-1, 5, 0.5, "1")),
        *(("patch", {1: tubes}) for tubes in (np.zeros(32), np.zeros((4, 32)), None, "abc")),
        *(("patch", patch) for patch in (np.zeros((3, 32)), [], {1: np.full((3, 32), np.nan)})),
    ],
)
def test_run_names_the_argument_that_is_wrong(model, argument, value):
    with pytest.raises(attn_machine.InputError, match=rf"^{argument} is .*, and must be"):
        model.run(**{"text": "abc", argument: value})


@pytest.mark.parametrize(
    "step", [np.int64(500), np.float32(500), np.array(500), 500.0, 502.5, Fraction(1001, 2)]
)
def test_a_step_may_be_any_kind_of_number(model, step):
    assert np.array_equal(model.run("abc", step=step).logits, model.run("abc", step=500).logits)


@pytest.mark.parametrize("collect", [tuple, set, iter, np.array, "".join])
def test_heads_may_come_in_any_collection_or_alone(model, collect):
    assert not model.run("abc", pull=collect(["L2H4"])).blocks[1].attn.result[3].any()


@pytest.mark.parametrize("stage", np.arange(5))
def test_a_whole_stage_patched_in_brings_its_runs_guesses(model, stage):
    first = model.run("abc")
    patched = model.run("xyz", patch={stage: first.stages[stage].astype(float)})
    assert np.array_equal(patched.logits, first.logits)


def test_new_weights_make_another_model_and_leave_the_first_alone(model):
    before, early = model.run("the qu").logits, model.weights(100)
    changed = model.with_weights(early)
    early["unembed.b_U"] += 1
    assert (changed.run("the qu").logits == model.run("the qu", step=100).logits).all()
    assert changed.steps == model.steps[-1:]
    raised = model.with_weights({"unembed.b_U": model.weights()["unembed.b_U"] + 1})
    assert raised.run("the qu").logits == pytest.approx(before + 1, abs=1e-5)
    assert (model.run("the qu").logits == before).all()


@pytest.mark.parametrize(
    ("weights", "cause"),
    [
        ([1], "a dict"),
        ({"b_U": np.zeros(30)}, "one of those"),
        *(
            ({"unembed.b_U": bad}, r"shape \(30,\)")
            for bad in (np.zeros(3), np.full(30, np.nan), [1e99] * 30, ["a"] * 30, [1j] * 30, None)
        ),
    ],
)
def test_bad_weights_are_refused_with_the_cause(model, weights, cause):
    with pytest.raises(attn_machine.InputError, match=cause):
        model.with_weights(weights)
