"""The experiments' arithmetic, in any state of the machine."""

import json
import re
from pathlib import Path
from random import Random

import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

import attn_machine
from attn_machine.model.aims import Aim, carried, places_after_edit
from attn_machine.model.edits import Edits
from attn_machine.model.forward import forward
from attn_machine.model.generation import Writer
from attn_machine.model.sampling import Sampling
from attn_machine.model.shape import Head, Shape
from attn_machine.probes import neurons
from attn_machine.probes.lens import lens
from attn_machine.probes.receipt import Receipt
from attn_machine.store.gpt2 import export_gpt2
from attn_machine.text.alphabet import ALPHABET, GIBBERISH_EXAMPLE, encode
from tests.conftest import LONG_TEXT

HEADS = st.sampled_from(Shape().heads)


@st.composite
def tamperings(draw):
    text = draw(st.text(ALPHABET, min_size=1, max_size=64))
    places = st.integers(0, len(text) - 1)
    moved = draw(
        st.dictionaries(st.tuples(HEADS, places | st.just(len(text) - 1)), places, max_size=6)
    )
    aims = frozenset(Aim(head, query, min(query, key)) for (head, query), key in moved.items())
    return (
        text,
        draw(st.integers(0, 9000)),
        draw(st.frozensets(HEADS)),
        aims,
        draw(places | st.just(len(text) - 1)),
    )


@given(tamperings(), st.integers(0, 29))
def test_the_receipt_adds_up_to_the_score(machine, tampering, token):
    text, step, pulled, aims, letter = tampering
    weights = machine.weights_at(step)
    trace = forward(weights, encode(text), Edits(pulled, aims))
    receipt = Receipt(weights, trace, letter, token)
    lines = receipt.lines
    assert sum(line.amount for line in lines) == pytest.approx(
        trace.logits[letter, token], abs=1e-4
    )
    for line in (line for line in lines if line.head):
        assert receipt.fetched(line.head).sum() == pytest.approx(line.amount, abs=1e-4)
        assert line.amount == 0 or line.head not in pulled


@given(tamperings())
def test_the_lens_norms_each_stage_afresh_and_ends_at_the_glasses(machine, tampering):
    text, step, pulled, aims, letter = tampering
    weights = machine.weights_at(step)
    trace = forward(weights, encode(text), Edits(pulled, aims))
    chances = lens(weights, trace, letter)
    assert chances[-1] == pytest.approx(trace.probs[letter], abs=1e-5)
    stages, gain, bias, read_out, offset = (
        torch.tensor(a)
        for a in (
            np.stack(trace.stages[:-1])[:, letter],
            weights.ln_final.w,
            weights.ln_final.b,
            weights.W_U,
            weights.b_U,
        )
    )
    np.testing.assert_allclose(
        chances,
        (torch.layer_norm(stages, (32,), gain, bias) @ read_out + offset).softmax(-1),
        atol=1e-5,
    )


@given(tamperings())
def test_an_aim_overrules_its_own_row_and_nothing_earlier(machine, tampering):
    text, step, pulled, aims, _ = tampering
    plain, aimed = (
        forward(machine.weights_at(step), encode(text), Edits(pulled, a)) for a in ((), aims)
    )
    for head, query, key in aims:
        attention = aimed.blocks[head.layer].attn
        assert attention.pattern[head.number, query].tolist() == np.eye(len(text))[key].tolist()
        assert np.array_equal(attention.z[head.number, query], attention.v[head.number, key])
    first = min((aim.query for aim in aims), default=len(text))
    assert np.array_equal(aimed.logits[:first], plain.logits[:first])


def test_writing_with_aims_is_the_same_with_a_cache_even_past_64_letters(machine):
    def written(cache):
        writer, text = Writer(Random(3)), GIBBERISH_EXAMPLE
        aims, letters = (
            frozenset(Aim(Head(1, n), 16, 1) for n in range(3)) | {Aim(Head(0, 1), 9, 5)},
            "",
        )
        for _ in range(60):
            weights, tokens = machine.weights_at(9000), encode(text).tolist()
            written = writer.next_token(weights, Edits(aims=aims), tokens, Sampling(0), cache)
            letters += ALPHABET[written.token]
            before, text = text, (text + letters[-1])[-64:]
            aims = carried(aims, places_after_edit(before, text))
        return letters

    assert written(True) == written(False)
    assert written(True)[0] == "z"


def test_aims_stay_with_their_letters():
    aims = frozenset({Aim(Head(0, 0), 5, 0), Aim(Head(0, 0), 9, 3)})
    assert carried(aims, places_after_edit(LONG_TEXT[:20], LONG_TEXT[:21])) == aims
    assert carried(aims, places_after_edit(LONG_TEXT[:20], LONG_TEXT[:9] + "x")) == {
        Aim(Head(0, 0), 5, 0)
    }
    assert carried(aims, places_after_edit(LONG_TEXT, LONG_TEXT[1:] + "x")) == {
        Aim(Head(0, 0), 8, 2)
    }


def test_a_neuron_is_tried_on_every_pair_and_its_votes_are_its_direct_effect(machine):
    weights, neuron = machine.weights_at(9000), neurons.Neuron(1, 40)
    pairs = neurons.answers_to_pairs(weights, Edits())[neuron]
    ((first, second),) = neurons.best_pairs(pairs, 1)
    trace = forward(weights, np.array([first, second]))
    assert pairs.shape == (30, 30)
    assert neurons.answers(trace, neuron)[1] == pytest.approx(pairs.max(), abs=1e-5)
    # The last MLP's line on the bill is every neuron's answer times its vote, and a bias.
    spread = trace.blocks[1].resid_post[1].std()
    bias = weights.blocks[1].mlp.b_out
    pushes = sum(
        post * neurons.votes(weights, neurons.Neuron(1, n))
        for n, post in enumerate(trace.blocks[1].mlp.post[1])
    )
    pushes += ((bias - bias.mean()) * weights.ln_final.w) @ weights.W_U
    billed = np.array([Receipt(weights, trace, 1, token).lines[-2].amount for token in range(30)])
    np.testing.assert_allclose((pushes - pushes.mean()) / spread, billed - billed.mean(), atol=1e-3)


@pytest.mark.parametrize(("step", "pulled"), [(0, []), (9000, []), (9000, [Head(0, 2)])])
def test_transformers_loads_the_export_and_computes_the_same(machine, tmp_path, step, pulled):
    from transformers import AutoTokenizer, GPT2LMHeadModel

    export_gpt2(machine.weights_at(step), tmp_path / "gpt2", Edits(pulled))
    model, tokenizer = (
        kind.from_pretrained(tmp_path / "gpt2") for kind in (GPT2LMHeadModel, AutoTokenizer)
    )
    text = LONG_TEXT[:-5] + "n't  "
    tokens = tokenizer(text, return_tensors="pt").input_ids
    assert (tokens[0].tolist(), tokenizer.decode(tokens[0]), len(tokenizer)) == (
        encode(text).tolist(),
        text,
        30,
    )
    with torch.no_grad():
        theirs, ours = (
            model(tokens, output_attentions=True),
            forward(machine.weights_at(step), encode(text), Edits(pulled)),
        )
    np.testing.assert_allclose(theirs.logits[0], ours.logits, atol=1e-4)
    np.testing.assert_allclose(
        torch.cat(theirs.attentions), [block.attn.pattern for block in ours.blocks], atol=1e-4
    )


def test_an_export_replaces_an_earlier_one_but_no_other_model(machine, tmp_path):
    for step in (0, 9000):
        export_gpt2(machine.weights_at(step), tmp_path)
    (tmp_path / "config.json").write_text(json.dumps({"model_type": "bert"}))
    with pytest.raises(attn_machine.InputError, match="some other config"):
        export_gpt2(machine.weights_at(0), tmp_path)
    assert "bert" in (tmp_path / "config.json").read_text()


def test_the_python_interface(machine):
    model = attn_machine.load()
    trace = model.run("Qzxv kplw qzxv kp", step=8990, pull="L2H4", aim=["L2H1:17:2"])
    expected = forward(
        machine.weights_at(9000),
        encode(GIBBERISH_EXAMPLE),
        Edits([Head(1, 3)], [Aim(Head(1, 0), 16, 1)]),
    )
    assert np.array_equal(trace.logits, expected.logits)
    with pytest.warns(UserWarning, match="no digits"):
        model.run("a1")
    with pytest.raises(attn_machine.InputError, match="mask"):
        model.run("abc", aim=["L1H1:1:2"])


def test_the_documented_python_runs(capsys):
    page = (Path(__file__).parents[2] / "docs/python.md").read_text("utf-8")
    exec("".join(re.findall(r"```python\n(.*?)```", page, re.DOTALL)[:2]), {})
    assert capsys.readouterr().out.split() == ["e", "6", "z", "l"]
