"""Patching, held against hooks on the torch model."""

import math

import numpy as np
import pytest
import torch

from attn_machine.asking.inputs import Inputs
from attn_machine.exhibit import cards
from attn_machine.exhibit.measuring.patching import PatchTest, TwoTexts
from attn_machine.exhibit.measuring.worker import Worker
from attn_machine.measure.slices import finish
from attn_machine.model import products
from attn_machine.model.ablation import Mlp
from attn_machine.model.aims import Aim
from attn_machine.model.edits import Edits
from attn_machine.model.forward import forward
from attn_machine.model.shape import Head
from attn_machine.probes import patching as probe
from attn_machine.probes.patching import Crossing, Patching, Stretch, likely_source
from attn_machine.store.machine_file import load_machine
from attn_machine.text.alphabet import GIBBERISH_EXAMPLE, encode
from attn_machine.training.torch_model import Transformer
from tests.conftest import LONG_TEXT
from tests.helpers import change

OTHER = "qzxv kpmw qzxv kp"


def job_for(machine, text, other, asker, pulled=()):
    split = machine.tokenizer.split
    return PatchTest.of(Inputs(9000, split(text), frozenset(pulled)), split(other), asker)


def by_hooks(machine, text, other, asker, pulled):
    model = Transformer(machine.shape, 1).requires_grad_(False)
    model.take({name: tensor[-1] for name, tensor in machine.tensors.items()})
    for head in pulled:
        model.blocks[head.layer].attn.z.register_forward_hook(
            lambda _, __, z, head=head: z.index_fill(1, torch.tensor(head.number), 0)
        )
    entry = torch.nn.Identity()
    stages = [entry, *(each for block in model.blocks for each in (block.resid_mid, block))]
    heads = [block.attn.z for block in model.blocks]
    model.blocks.insert(0, entry)

    def chances(text, hooks):
        handles = [module.register_forward_hook(hook) for module, hook in hooks.items()]
        logits = model(torch.from_numpy(encode(text))[None])
        for handle in handles:
            handle.remove()
        return logits[0, asker].softmax(-1)

    kept = {}
    keep = dict.fromkeys(stages + heads, lambda module, _, out: kept.update({module: out}))
    answer = chances(text, keep).argmax()

    def patched(module, index):
        def put_back(_, __, out):
            out = out.clone()
            out[0, index] = kept[module][0, index]
            return out

        return float(chances(other, {module: put_back})[answer])

    return (
        [[patched(stage, letter) for letter in range(len(text))] for stage in stages],
        [[patched(z, number) for number in range(machine.shape.n_heads)] for z in heads],
    )


@pytest.mark.parametrize(
    ("text", "other", "asker", "pulled"),
    [
        (GIBBERISH_EXAMPLE, OTHER, 16, ()),
        (GIBBERISH_EXAMPLE, OTHER, 16, [Head(1, 2)]),
        ("the cat. the c", "she hat, the h", 11, [Head(0, 0)]),
    ],
)
def test_every_place_matches_hooks_on_torch(machine, text, other, asker, pulled):
    found = finish(job_for(machine, text, other, asker, pulled).work(machine))
    for ours, theirs in zip(
        (found.stages, found.heads), by_hooks(machine, text, other, asker, pulled), strict=True
    ):
        np.testing.assert_allclose(ours, theirs, rtol=2e-3, atol=1e-6)


@pytest.mark.parametrize("family", ["tiny_gpt2", "tiny_llama"])
@pytest.mark.parametrize(
    "edit",
    [Edits(), Edits([Head(0, 1), Mlp(1)], [Aim(Head(1, 0), 4, 2), Aim(Head(1, 1), 6, 3)], [3])],
)
def test_the_map_fills_in_with_what_whole_runs_give(request, monkeypatch, family, edit):
    monkeypatch.setattr(probe, "TOKENS_AT_ONCE", 40)
    monkeypatch.setattr(products, "LARGE", 0)
    weights = load_machine(request.getfixturevalue(family)).weights_at(0)
    texts = [5, 6, 7, 8, 9, 10, 11, 12], [5, 6, 70, 8, 90, 10, 11, 12]
    patching = Patching(*(forward(weights, np.array(t), edit) for t in texts), 6, weights, edit)
    *early, whole = (each for each in patching.mapping() if each)
    stretches = [Stretch(site.stage, n) for site in weights.shape.stream for n in range(8)]
    for place in (*stretches, *weights.shape.heads):
        chances = patching.carrying(place).probs[6]
        assert whole.at(place) == pytest.approx(chances[whole.answer], abs=1e-5), place
        assert [*whole.likeliest[place]] == np.argsort(-chances)[:5].tolist()
        assert all(math.isnan(m.at(place)) or m.at(place) == whole.at(place) for m in early)
    # The first sweep has reached the changed tube and the asker's, and no head.
    assert np.isfinite(early[1].stages[1:-2, [2, 6]]).any(axis=0).all()
    assert np.isnan(early[1].heads[1]).all()


def test_the_answer_crosses_at_layer_2_only_in_a_machine_that_copies(machine, twin):
    for each, crossing in ((machine, Crossing(layer=1, source=7)), (twin, None)):
        job = job_for(each, GIBBERISH_EXAMPLE, OTHER, 16)
        assert job.patching(each).crossing(finish(job.work(each))) == crossing


@pytest.mark.parametrize(
    ("text", "source"), [(GIBBERISH_EXAMPLE, 7), ("abx cby ab", 2), ("abcd", 2), ("a", 0)]
)
def test_the_letter_changed_at_first_is_the_one_that_would_be_copied(text, source):
    assert likely_source(text) == source


def test_a_map_is_never_taken_for_another_text_or_machine(state):
    def found():
        return TwoTexts(state, state.scene.selection.card).map

    worker = Worker(state)
    for changes in (
        {"card": cards.Crossing(), "text": "ab a"},
        {"card": cards.Crossing(becomes=5)},
        {"letter": 2},
        {"step": 0},
        {"pulled": frozenset({Head(0, 1)})},
        {"text": LONG_TEXT},
    ):
        change(state, **changes)
        assert found() is None
        worker.finish()
        assert found().stages.shape == (5, len(state.shown))
