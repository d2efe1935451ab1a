"""The Python interface."""

import json
import subprocess
import sys

import pytest

import attn_machine
from tests.release.pins import MACHINE, STORED, assert_holds, field_of, sampled

TRACE = json.loads((STORED / "trace.json").read_text())


@pytest.fixture(scope="module")
def model():
    return attn_machine.load(machine="books-only")


def test_the_manuals_examples():
    model = attn_machine.load()
    trace = model.run("the queen. the qu")
    moved = model.run("qzxv kplw qzxv kp", aim=["L2H1:17:2", "L2H2:17:2", "L2H3:17:2"])
    assert [model.alphabet[t.probs[-1].argmax()] for t in (trace, moved)] == ["e", "z"]
    assert trace.blocks[1].attn.pattern[2, -1].argmax() == 6


def test_the_alphabet_and_the_steps(model):
    assert model.alphabet == "abcdefghijklmnopqrstuvwxyz .,'"
    assert (len(model.steps), model.steps[:3], model.steps[-1]) == (83, [0, 25, 50], 9000)
    assert attn_machine.load(MACHINE).steps == attn_machine.load(str(MACHINE)).steps == [0, 25]


@pytest.mark.parametrize("field", TRACE)
def test_a_trace_keeps_its_fields_shapes_and_figures(model, field):
    trace = model.run("the", step=4000, pull=["L2H4"], aim=["L1H2:3:1"])
    assert_holds(sampled(field_of(trace, field)), TRACE[field])


def test_the_step_is_the_nearest_recorded_and_the_last_unless_given(model):
    def logits(**step):
        return model.run("the", **step).logits.tolist()

    assert logits(step=30) == logits(step=25) != logits(step=50)
    assert logits() == logits(step=None) == logits(step=10**6) == logits(step=9000)


@pytest.mark.parametrize(("text", "read"), [("Café 1", "cafe "), ("a" * 65, "a" * 64)])
def test_text_is_folded_with_a_warning_for_what_is_lost(model, text, read):
    with pytest.warns(UserWarning, match="dropped|cut|kept"):
        tokens = model.run(text).tokens
    assert "".join(model.alphabet[token] for token in tokens) == read


@pytest.mark.parametrize("arguments", [{"text": ""}, {"pull": ["L3H1"]}, {"aim": ["L1H1:1:2"]}])
def test_bad_input_raises_input_error(model, arguments):
    with pytest.raises(attn_machine.InputError):
        model.run(**{"text": "abc"} | arguments)


def test_it_loads_neither_qt_nor_torch():
    program = (
        "import sys, attn_machine; attn_machine.load().run('a'); "
        "sys.exit(bool({'PySide6', 'torch'} & set(sys.modules)))"
    )
    assert subprocess.run([sys.executable, "-c", program], timeout=60).returncode == 0
