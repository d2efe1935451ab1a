"""One `forward` serves a model with biases, learned positions and no record of its training."""

import numpy as np
import pytest
import torch

from attn_machine.exhibit.changes import text_actions, writing_actions
from attn_machine.exhibit.state import MachineState
from attn_machine.model.shape import Shape
from attn_machine.probes.receipt import Receipt
from attn_machine.store.machine import Description, Machine

SHAPE = Shape(n_ctx=40, d_model=24, n_layers=3, n_heads=2, d_head=12, d_mlp=96)


@pytest.fixture(scope="module")
def theirs():
    from transformers import GPT2Config, GPT2LMHeadModel

    torch.manual_seed(0)
    config = GPT2Config(
        vocab_size=30,
        n_positions=40,
        n_embd=24,
        n_layer=3,
        n_head=2,
        bos_token_id=0,
        eos_token_id=0,
    )
    model = GPT2LMHeadModel(config).eval().requires_grad_(False)
    for parameter in model.parameters():
        parameter.normal_(0, 0.4)
    return model


@pytest.fixture
def ours(theirs):
    own = {name: tensor.numpy() for name, tensor in theirs.transformer.state_dict().items()}
    tensors = {
        "embed.W_E": own["wte.weight"],
        "pos_embed.W_pos": own["wpe.weight"],
        "ln_final.w": own["ln_f.weight"],
        "ln_final.b": own["ln_f.bias"],
        "unembed.W_U": own["wte.weight"].T,
    }
    for layer in range(SHAPE.n_layers):
        of = {name.removeprefix(f"h.{layer}."): tensor for name, tensor in own.items()}
        matrices = of["attn.c_attn.weight"].reshape(24, 3, 2, 12).transpose(1, 2, 0, 3)
        block = {
            **{f"attn.W_{name}": matrix for name, matrix in zip("QKV", matrices, strict=True)},
            **{f"attn.b_{'QKV'[n]}": of["attn.c_attn.bias"].reshape(3, 2, 12)[n] for n in range(3)},
            "attn.W_O": of["attn.c_proj.weight"].reshape(2, 12, 24),
            "attn.b_O": of["attn.c_proj.bias"],
            **{
                f"ln{n}.{part[0]}": of[f"ln_{n}.{part}"]
                for n in (1, 2)
                for part in ("weight", "bias")
            },
            "mlp.W_in": of["mlp.c_fc.weight"],
            "mlp.b_in": of["mlp.c_fc.bias"],
            "mlp.W_out": of["mlp.c_proj.weight"],
            "mlp.b_out": of["mlp.c_proj.bias"],
        }
        tensors |= {f"blocks.{layer}.{name}": tensor for name, tensor in block.items()}
    description = Description(1, SHAPE, "", recipe={}, books=[], record=[])
    return MachineState(Machine("tiny", description, {n: t[None] for n, t in tensors.items()}))


def test_its_logits_are_hugging_faces_as_it_is_typed_into_and_as_it_writes(ours, theirs):
    text_actions.type_text(ours, "een")
    for _ in range(3):
        logits = theirs(torch.tensor([ours.scene.inputs.ids])).logits[0].numpy()
        np.testing.assert_allclose(ours.trace.logits, logits, atol=1e-4)
        writing_actions.crank(ours, best=True)
        assert ours.scene.inputs.ids[-1] == logits[-1].argmax()


def test_its_receipt_adds_up_with_the_heads_biases(ours):
    receipt = Receipt(ours.weights, ours.trace, 9, 4)
    assert sum(line.amount for line in receipt.lines) == pytest.approx(receipt.score, abs=1e-4)
