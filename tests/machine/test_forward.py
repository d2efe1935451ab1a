"""The numpy model, held against torch's own layers."""

import math

import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

from attn_machine.model.edits import Edits
from attn_machine.model.forward import forward
from attn_machine.model.positions import position_waves
from attn_machine.model.shape import Head, Shape
from attn_machine.model.weights import weights_from
from attn_machine.text.alphabet import ALPHABET, encode, encode_rows
from attn_machine.training.torch_model import Transformer
from tests.conftest import LONG_TEXT

texts = st.text(ALPHABET, min_size=1, max_size=64)
head_sets = st.sets(st.sampled_from(Shape().heads))


def scrambled_model(shape):
    """Gains of 1 and biases of 0 would hide a swap, so every parameter is made different."""
    torch.manual_seed(0)
    model = Transformer(shape, embedding_spread=0.5)
    for parameter in model.parameters():
        parameter.data += 0.2 * torch.randn_like(parameter)
    return model.requires_grad_(False)


def torch_intermediates(model, tokens):
    seen = {}
    for name, module in model.named_modules():
        module.register_forward_hook(lambda _, __, out, name=name: seen.update({name: out[0]}))
    model(torch.from_numpy(tokens)[None])
    return seen


def assert_same(ours, theirs):
    assert ours.dtype == np.float32
    np.testing.assert_allclose(ours, theirs.numpy(), atol=3e-4, rtol=1e-4, strict=True)


@pytest.mark.parametrize("text", ["a", "the queen. the qu", LONG_TEXT])
@pytest.mark.parametrize("shape", [Shape(), Shape(d_model=48, n_layers=3, n_heads=2, d_mlp=40)])
def test_every_intermediate_matches_torch(shape, text):
    model, tokens, n = scrambled_model(shape), encode(text), len(text)
    trace = forward(weights_from(model.export(), shape), tokens)
    seen = torch_intermediates(model, tokens)

    assert_same(trace.embed, seen["embed"])
    assert_same(trace.pos_embed, model.waves[:n])
    entering = seen["embed"] + model.waves[:n]
    for layer, block in enumerate(trace.blocks):
        own = {k.removeprefix(f"blocks.{layer}"): v for k, v in seen.items()}
        q, k, v = (own[f".attn.{x}"].view(n, shape.n_heads, -1).transpose(0, 1) for x in "qkv")
        # Attending to the identity matrix makes torch's fused attention give up its pattern.
        identity = torch.eye(n).expand(shape.n_heads, n, n)
        pattern = torch.nn.functional.scaled_dot_product_attention(q, k, identity, is_causal=True)
        widening = model.blocks[layer].attn.out.weight.split(shape.d_head, dim=1)
        result = torch.stack([z @ w.T for z, w in zip(own[".attn.z"], widening, strict=True)])
        for ours, theirs in [
            (block.resid_pre, entering),
            (block.attn.normalized, own[".ln1"]),
            (block.attn.q, q),
            (block.attn.k, k),
            (block.attn.v, v),
            (block.attn.scores, torch.einsum("hqd,hkd->hqk", q, k) / math.sqrt(shape.d_head)),
            (block.attn.pattern, pattern),
            (block.attn.z, own[".attn.z"]),
            (block.attn.result, result),
            (block.attn.out, own[".attn"]),
            (block.resid_mid, own[".resid_mid"]),
            (block.mlp.normalized, own[".ln2"]),
            (block.mlp.pre, own[".widen"]),
            (block.mlp.post, own[".bend"]),
            (block.mlp.out, own[".narrow"]),
            (block.resid_post, seen[f"blocks.{layer}"]),
        ]:
            assert_same(ours, theirs)
        entering = seen[f"blocks.{layer}"]
    assert_same(trace.normalized, seen["ln_final"])
    assert_same(trace.logits, seen["unembed"])
    assert_same(trace.probs, seen["unembed"].softmax(-1))


def test_pulling_a_head_equals_zeroing_its_output_matrix_in_torch():
    model, tokens = scrambled_model(Shape()), encode(LONG_TEXT)
    weights = weights_from(model.export(), Shape())
    model.blocks[0].attn.out.weight[:, 8:16] = 0
    model.blocks[1].attn.out.weight[:, 24:] = 0
    ours = forward(weights, tokens, Edits([Head(0, 1), Head(1, 3)])).logits
    assert_same(ours, model(torch.from_numpy(tokens)[None])[0])


def test_both_models_have_27166_parameters(machine):
    assert machine.parameters == 27_166
    assert sum(p.numel() for p in Transformer(Shape(), 0.5).parameters()) == 27_166


def test_position_waves_are_the_2017_formula():
    waves = position_waves(64, 32)
    assert waves[0].tolist() == [0, 1] * 16
    assert waves[5, 6] == pytest.approx(math.sin(5 / 10000 ** (6 / 32)))
    assert waves[63, 31] == pytest.approx(math.cos(63 / 10000 ** (30 / 32)))


@given(texts, head_sets, st.sampled_from([0, 400, 9000]))
def test_attention_and_guesses_are_shares_and_never_look_ahead(machine, text, pulled, step):
    trace = forward(machine.weights_at(step), encode(text), Edits(pulled))
    np.testing.assert_allclose(trace.probs.sum(-1), 1, atol=1e-5)
    for block in trace.blocks:
        np.testing.assert_allclose(block.attn.pattern.sum(-1), 1, atol=1e-5)
        assert not np.triu(block.attn.pattern, 1).any()
        assert np.isfinite(block.attn.scores).all()


@given(texts, texts)
def test_later_letters_and_other_rows_change_nothing(machine, first, second):
    weights = machine.weights_at(9000)
    together = forward(weights, encode_rows([(first + second)[:64], second])).probs
    np.testing.assert_allclose(
        together[0, : len(first)], forward(weights, encode(first)).probs, atol=1e-4
    )


def test_an_empty_text_has_an_empty_trace(machine):
    assert forward(machine.weights_at(0), encode("")).probs.shape == (0, 30)
