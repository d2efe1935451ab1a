"""Each kind of pulling, to zero and to the mean, held against hooks on the torch model."""

from dataclasses import replace
from random import Random

import numpy as np
import pytest
import safetensors.numpy
import torch

import attn_machine
from attn_machine.exhibit.changes import actions, writing_actions
from attn_machine.measure.english import english_exam
from attn_machine.measure.means import pulling
from attn_machine.measure.prose import PROSE
from attn_machine.model.ablation import POSITIONS, Ablation, Mlp, component_named
from attn_machine.model.edits import Edits
from attn_machine.model.forward import forward
from attn_machine.model.generation import Writer
from attn_machine.model.sampling import Sampling
from attn_machine.model.shape import Head, Shape
from attn_machine.probes.receipt import Receipt
from attn_machine.store.gpt2 import export_gpt2
from attn_machine.text.alphabet import encode
from attn_machine.training.torch_model import Transformer

TEXT = "qzxv kplw qzxv kp"
ALL_KINDS = ["L1H2", "L2H1", "MLP1", "positions"]
PULLS = [["L1H2"], ["MLP1"], ["mlp2"], ["Positions"], ALL_KINDS]
PASSAGES = torch.from_numpy(encode(PROSE[: len(PROSE) // 64 * 64]).reshape(-1, 64))


def parts(names):
    return frozenset(component_named(name, Shape()) for name in names)


def hooked(machine, step, pulled, ablation):
    model, seen = Transformer(Shape(), 0.5).requires_grad_(False), {}
    model.take({name: t[machine.nearest_index(step)] for name, t in machine.tensors.items()})
    watching = [
        module.register_forward_hook(lambda module, _, out: seen.update({module: out}))
        for module in model.modules()
    ]
    model(PASSAGES)
    for hook in watching:
        hook.remove()
    kept = float(ablation == "mean")

    def replace_head(module, z, number):
        z = z.clone()
        z[:, number] = kept * seen[module][:, number].mean((0, 1))
        return z

    for part in pulled:
        if part == POSITIONS:
            model.waves = (kept * model.waves.mean(0)).expand(64, -1)
        elif isinstance(part, Mlp):
            model.blocks[part.layer].narrow.register_forward_hook(
                lambda module, _, out: (kept * seen[module].mean((0, 1))).expand_as(out)
            )
        else:
            model.blocks[part.layer].attn.z.register_forward_hook(
                lambda module, _, z, number=part.number: replace_head(module, z, number)
            )
    return model


@pytest.mark.parametrize("ablation", ["zero", "mean"])
@pytest.mark.parametrize(("step", "pull"), [*((9000, pull) for pull in PULLS), (400, ALL_KINDS)])
def test_pulling_matches_hooks_on_torch(machine, step, pull, ablation):
    model = hooked(machine, step, parts(pull), ablation)
    ours = attn_machine.load().run(TEXT, step=step, pull=pull, ablation=ablation).logits
    np.testing.assert_allclose(ours, model(torch.from_numpy(encode(TEXT))[None])[0], atol=1e-3)
    right = (model(PASSAGES[:, :-1]).argmax(-1) == PASSAGES[:, 1:]).float().mean().item()
    weights = machine.weights_at(step)
    assert english_exam(machine).score(
        weights, pulling(machine, step, parts(pull), Ablation(ablation))
    ) == pytest.approx(right, abs=2e-3)


@pytest.mark.parametrize("ablation", Ablation)
@pytest.mark.parametrize("pull", PULLS)
def test_the_receipt_adds_up_and_so_does_each_heads_line(machine, pull, ablation):
    weights = machine.weights_at(9000)
    receipt = Receipt(
        weights,
        forward(weights, encode(TEXT), pulling(machine, 9000, parts(pull), ablation)),
        16,
        11,
    )
    assert sum(line.amount for line in receipt.lines) == pytest.approx(receipt.score, abs=1e-3)
    for line in receipt.lines:
        if line.head:
            largest, rest = receipt.largest_fetched(line.head, 6)
            assert sum(dict(largest).values()) + rest == pytest.approx(line.amount, abs=1e-3)
            assert receipt.fetched(line.head).any() == (line.head not in parts(pull))


@pytest.mark.parametrize("ablation", Ablation)
def test_the_cache_writes_what_a_whole_pass_does(machine, ablation):
    def written(cache):
        weights, writer = machine.weights_at(9000), Writer(Random(1))
        ids = encode(TEXT).tolist()
        for _ in range(8):
            ids.append(
                writer.next_token(
                    weights,
                    pulling(machine, 9000, parts(ALL_KINDS), ablation),
                    ids,
                    Sampling(),
                    cache,
                ).token
            )
        return ids

    assert written(True) == written(False)


def test_the_cache_is_dropped_when_the_stand_in_changes(state):
    actions.pull_only(state, [Mlp(0)])
    for ablation in (Ablation.MEAN, Ablation.ZERO):
        writing_actions.crank(state)
        assert state.writer.kept_for(state.weights, state.edit, state.scene.inputs.ids)
        actions.set_ablation(state, ablation)
        assert not state.writer.kept_for(state.weights, state.edit, state.scene.inputs.ids)


@pytest.mark.parametrize("ablation", Ablation)
def test_an_export_holds_the_tampered_machine(machine, tmp_path, ablation):
    weights = machine.weights_at(9000)
    export_gpt2(weights, tmp_path, pulling(machine, 9000, parts(ALL_KINDS), ablation))
    saved = safetensors.numpy.load_file(tmp_path / "model.safetensors")

    def read(layer, block):
        own = {name.removeprefix(f"transformer.h.{layer}."): t for name, t in saved.items()}
        w_o = own["attn.c_proj.weight"].reshape(block.attn.W_O.shape)
        return replace(
            block,
            attn=replace(block.attn, W_O=w_o, b_O=own["attn.c_proj.bias"]),
            mlp=replace(block.mlp, W_out=own["mlp.c_proj.weight"], b_out=own["mlp.c_proj.bias"]),
        )

    blocks = tuple(read(*each) for each in enumerate(weights.blocks))
    exported = replace(weights, W_pos=saved["transformer.wpe.weight"], blocks=blocks)
    tampered = forward(
        weights, encode(TEXT), pulling(machine, 9000, parts(ALL_KINDS), ablation)
    ).logits
    np.testing.assert_allclose(forward(exported, encode(TEXT)).logits, tampered, atol=1e-3)


def test_only_the_copying_heads_can_go_without_harm_to_english(machine):
    exam, weights = english_exam(machine), machine.weights_at(9000)
    whole = exam.score(weights)
    assert exam.score(weights, Edits([Head(1, n) for n in range(3)])) > whole - 0.03
    assert exam.score(weights, Edits([Head(0, 1)])) < whole - 0.15


@pytest.mark.parametrize(
    "wrong", [{"pull": "MLP3"}, {"pull": "MLP0"}, {"ablation": "median"}, {"ablation": None}]
)
def test_what_is_not_there_is_refused(wrong):
    with pytest.raises(
        attn_machine.InputError, match=r"MLP1 to MLP2 or positions|'zero' or 'mean'"
    ):
        attn_machine.load().run(TEXT, **wrong)
