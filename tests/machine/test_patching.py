"""Patching, held against hooks on the torch model."""

import numpy as np
import pytest
import torch

from attn_machine.asking.inputs import Inputs
from attn_machine.exhibit import cards
from attn_machine.exhibit.measuring.patching import PatchTest, TwoTexts
from attn_machine.exhibit.measuring.worker import Worker
from attn_machine.measure.slices import finish
from attn_machine.model.shape import Head
from attn_machine.probes.patching import Crossing, likely_source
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
    for ours, theirs in zip(found, by_hooks(machine, text, other, asker, pulled), strict=True):
        np.testing.assert_allclose(ours, theirs, rtol=2e-3, atol=1e-6)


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
