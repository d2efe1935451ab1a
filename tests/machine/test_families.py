"""Every family gives transformers' numbers, on random models that transformers saved."""

import re
import shutil
from dataclasses import fields, is_dataclass
from itertools import pairwise
from random import Random

import numpy as np
import psutil
import pytest
import torch
from huggingface_hub import constants

import attn_machine
from attn_machine.model import continuing, generation, products
from attn_machine.model.ablation import POSITIONS, Mlp
from attn_machine.model.aims import Aim
from attn_machine.model.continuing import continued
from attn_machine.model.edits import Edits
from attn_machine.model.forward import forward
from attn_machine.model.shape import Head
from attn_machine.store import memory
from attn_machine.store.machine_file import load_machine
from attn_machine.store.weight_files import WeightFiles
from tests.families import FAMILIES, LLAMA_3, configure, make_model
from tests.gpt2s import AWKWARD, hold_against, in_transformers

TEXT = "When Mary and John went to the store, John gave 你好 to"


@pytest.fixture(scope="module", params=FAMILIES)
def pair(request, tmp_path_factory):
    """Ours and theirs, with every bias that the family can have."""
    folder = make_model(tmp_path_factory.mktemp(request.param), request.param, seed=3)
    return attn_machine.load(folder), in_transformers(folder)


@pytest.fixture
def folder(tiny_llama, tmp_path):
    return shutil.copytree(tiny_llama, tmp_path / "model")


def parts_of(model):
    """Return the layers and the final norm."""
    base = model.base_model
    return (base.h, base.ln_f) if hasattr(base, "h") else (base.layers, base.norm)


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("family", FAMILIES)
def test_ids_attention_and_logits_are_transformers(tmp_path, monkeypatch, family, seed):
    monkeypatch.setattr(products, "LARGE", 0 if seed < 3 else products.LARGE)
    folder = make_model(tmp_path, family, seed)
    ours, theirs = attn_machine.load(folder), in_transformers(folder)
    for text in (TEXT, *AWKWARD):
        hold_against(theirs, ours.run(text), text, atol=3e-4)


@pytest.mark.parametrize(
    "older",
    [
        {"rope_theta": 50.0, "rope_scaling": None},
        {"rope_theta": 50.0, "rope_scaling": LLAMA_3},
        {"rope_scaling": LLAMA_3, "original_max_position_embeddings": 16},
        {"rope_scaling": {"type": "linear", "factor": 2}},
    ],
)
def test_older_ways_of_writing_the_rotary_settings(folder, older):
    configure(folder, without=["rope_parameters", "head_dim"], **older)
    hold_against(in_transformers(folder), attn_machine.load(folder).run(TEXT), TEXT)


@pytest.mark.parametrize(
    ("cause", "settings"),
    [
        ("rope_type is 'yarn'", {"rope_scaling": {"type": "yarn", "factor": 4.0}}),
        ("rope_type is 'dynamic'", {"rope_parameters": {"rope_type": "dynamic", "factor": 2.0}}),
        ("needs a low_freq_factor", {"rope_scaling": {"rope_type": "llama3", "factor": 8}}),
        ("one kind of layer", {"rope_parameters": {"full_attention": {"rope_theta": 5.0}}}),
        ("partial_rotary_factor", {"partial_rotary_factor": 0.5}),
        ('hidden_act to "gelu"', {"hidden_act": "gelu"}),
        ("use_sliding_window to true", {"model_type": "qwen2", "use_sliding_window": True}),
        ("layer_types", {"model_type": "qwen3", "layer_types": ["sliding_attention"] * 2}),
        ("num_key_value_heads", {"num_key_value_heads": 5}),
        ("head_dim must be even", {"head_dim": 7}),
        ("lack layers.0.self_attn.q_proj.bias", {"attention_bias": True}),
        ("quantised", {"quantization_config": {"quant_method": "awq"}}),
    ],
)
def test_arithmetic_that_we_lack_is_refused_by_name(folder, monkeypatch, cause, settings):
    configure(folder, **settings)
    monkeypatch.setattr(WeightFiles, "read", lambda *_: pytest.fail("a weight was read"))
    with pytest.raises(attn_machine.InputError, match=cause):
        attn_machine.load(folder)


def test_the_limit_on_size_follows_the_free_memory(folder, monkeypatch, tmp_path):
    whole = psutil.virtual_memory()
    for free, fits in ((10**8, False), (10**9, True)):
        monkeypatch.setattr(psutil, "virtual_memory", lambda n=free: whole._replace(available=n))
        if fits:
            attn_machine.load(folder)
        else:
            with pytest.raises(attn_machine.InputError, match=r"need 0\.15 GB, and 0\.10 GB are"):
                attn_machine.load(folder)
    monkeypatch.setattr(memory, "CONTAINER_LIMIT", tmp_path / "memory.max")
    memory.CONTAINER_LIMIT.write_text("100000000\n")
    with pytest.raises(attn_machine.InputError, match="would not fit"):
        attn_machine.load(folder)


def test_a_model_in_the_hubs_cache_goes_by_its_repositorys_name(folder, tmp_path, monkeypatch):
    repository, commit = tmp_path / "hub" / "models--someone--tiny-0.5B", "ab" * 20
    snapshot = shutil.copytree(folder, repository / "snapshots" / commit)
    (repository / "refs").mkdir()
    (repository / "refs" / "main").write_text(commit)
    monkeypatch.setattr(constants, "HF_HUB_CACHE", str(tmp_path / "hub"))
    for named in ("someone/tiny-0.5B", snapshot):
        told = attn_machine.load(named).inspect("a", keys="machine")
        assert told == {"machine": "someone/tiny-0.5B"}
    with pytest.raises(attn_machine.InputError, match="attn-machine get someone/else"):
        attn_machine.load("someone/else")


@pytest.mark.parametrize("ablation", ["zero", "mean"])
def test_the_receipt_adds_up_and_each_line_is_a_direct_effect(pair, ablation):
    ours, (model, _) = pair
    state = {"pull": ["L1H1", "MLP2"], "ablation": ablation}
    told, trace = ours.inspect(TEXT, answer="a", versus="b", **state), ours.run(TEXT, **state)
    a, b = map(told["alphabet"].index, "ab")
    lines = {line["source"]: line["amount"] for line in told["receipt"]["lines"]}
    assert sum(lines.values()) == pytest.approx(told["logits"][a] - told["logits"][b], abs=1e-3)
    plain = ours.inspect(TEXT, **state)
    total = sum(line["amount"] for line in plain["receipt"]["lines"])
    assert total == pytest.approx(plain["logits"].max() - plain["logits"].mean(), abs=1e-3)

    # With its scale held still, torch's own norm is linear, and its slope prices each part.
    tube = torch.tensor(trace.stages[-2][-1], requires_grad=True)
    norm = parts_of(model)[1]
    is_layer_norm = isinstance(norm, torch.nn.LayerNorm)
    centred = tube - tube.mean() * is_layer_norm
    epsilon = norm.eps if is_layer_norm else norm.variance_epsilon
    held = centred / (centred.detach().pow(2).mean() + epsilon).sqrt() * norm.weight
    np.testing.assert_allclose(
        (held + getattr(norm, "bias", 0)).detach(), trace.stages[-1][-1], atol=1e-4
    )
    logits = model.lm_head(held)
    (price,) = torch.autograd.grad(logits[a] - logits[b], tube)
    for name, part in (("L2H2", trace.blocks[1].attn.result[1]), ("MLP1", trace.blocks[0].mlp.out)):
        assert lines[name] == pytest.approx(part[-1] @ price.numpy(), abs=1e-3)


def test_the_lens_is_their_final_norm_and_read_out_on_their_hidden_states(pair):
    ours, (model, _) = pair
    told = ours.inspect(TEXT, keys=["ids", "lens"])
    hidden = model(torch.tensor([told["ids"]]), output_hidden_states=True).hidden_states[:-1]
    wanted = model.lm_head(parts_of(model)[1](torch.cat(hidden)[:, -1])).softmax(-1)
    np.testing.assert_allclose(told["lens"][:-1:2], wanted, atol=1e-4)


def test_hiding_tokens_is_their_mask(pair):
    ours, (model, _) = pair
    trace = ours.run(TEXT, hide=[1, 5])
    seen = torch.ones(len(trace.tokens), len(trace.tokens)).tril().bool()
    seen[1:, 0] = seen[5:, 4] = False
    mask = torch.zeros(seen.shape).masked_fill(~seen, -torch.inf)[None, None]
    logits = model(torch.tensor(trace.tokens)[None], attention_mask=mask).logits[0]
    np.testing.assert_allclose(trace.logits, logits, atol=3e-4)


def test_pulling_the_positions_puts_every_token_in_one_place(folder):
    trace = attn_machine.load(folder).run(TEXT, pull="positions", ablation="mean")
    ids = torch.tensor(trace.tokens)[None]
    model = in_transformers(folder)[0]
    out = model(ids, position_ids=torch.full_like(ids, 7), attention_mask=torch.ones_like(ids))
    np.testing.assert_allclose(trace.logits, out.logits[0], atol=3e-4)


def test_the_patch_map_is_what_their_hooks_give(pair):
    ours, (model, _) = pair
    told = ours.patch("x,y.z", "x;y.z", answer="a", versus="b")
    a, b = map(ours.alphabet.index, "ab")
    first, second = (torch.tensor([told[key]]) for key in ("ids", "other_ids"))

    def lead(ids):
        logits = model(ids).logits[0, -1]
        return float(logits[a] - logits[b])

    def carried(module, where):
        seen = []
        with module.register_forward_pre_hook(lambda _, given: seen.append(given[0].clone())):
            model(first)

        def put_back(_, given):
            given[0][where] = seen[0][where]

        with module.register_forward_pre_hook(put_back):
            return lead(second)

    assert [told["difference"], told["other_difference"]] == pytest.approx(
        [lead(first), lead(second)], abs=1e-3
    )
    for layer, block in enumerate(parts_of(model)[0]):
        tubes = [carried(block, np.s_[:, place]) for place in range(first.shape[1])]
        assert told["stages"][2 * layer] == pytest.approx(tubes, abs=1e-3)
        out = block.attn.c_proj if hasattr(block, "attn") else block.self_attn.o_proj
        width = ours.run("x").blocks[0].attn.z.shape[-1]
        heads = range(told["heads"].shape[1])
        wanted = [carried(out, np.s_[..., width * n : width * (n + 1)]) for n in heads]
        assert told["heads"][layer] == pytest.approx(wanted, abs=1e-3)


def test_writing_is_their_greedy_generation(pair, monkeypatch):
    ours, (model, tokenizer) = pair
    monkeypatch.setattr(generation, "TOKENS_AT_ONCE", 7)
    ids = torch.tensor(ours.run(TEXT).tokens)[None]
    written = model.generate(ids, max_new_tokens=20, do_sample=False)[0, ids.shape[1] :].tolist()
    wanted = tokenizer.decode([number for number in written if number != tokenizer.eos_token_id])
    # A spare row of the embedding has no piece. We show its number, and they drop it.
    assert re.sub(r"<5\d\d>", "", ours.write(TEXT, 20, temperature=0)) == wanted


def arrays_of(part):
    if isinstance(part, np.ndarray):
        yield part
    elif isinstance(part, tuple):
        for item in part:
            yield from arrays_of(item)
    elif is_dataclass(part):
        for each in fields(part):
            yield from arrays_of(getattr(part, each.name))


@pytest.mark.parametrize("pulled", [[Head(0, 1), Mlp(0)], [POSITIONS]])
@pytest.mark.parametrize("family", ["tiny_gpt2", "tiny_llama"])
def test_continued_traces_are_whole_traces_and_stay_so(request, monkeypatch, family, pulled):
    """Later traces write in the spare rows of earlier ones, so all are checked at the end."""
    monkeypatch.setattr(continuing, "SPARE_ROWS", 4)
    weights, rng = load_machine(request.getfixturevalue(family)).weights_at(0), Random(0)
    edit = Edits(pulled, [Aim(Head(1, 0), 2, 0)], hidden=[3])
    traces = [forward(weights, np.array([5, 6]), edit)]
    for _ in range(40):
        earlier = rng.choice(traces[-2:])
        kept = earlier.tokens.tolist()[: rng.choice([None, None, None, -1])][:50]
        tokens = kept + [rng.randrange(400) for _ in range(rng.choice([0, 1, 1, 3]))] or [5]
        traces.append(continued(weights, earlier, np.array(tokens), edit))
    assert any(
        np.shares_memory(a.logits, b.logits) and len(a.tokens) < len(b.tokens)
        for a, b in pairwise(traces)
    )
    for trace in traces:
        whole = forward(weights, trace.tokens, edit)
        for made, wanted in zip(arrays_of(trace), arrays_of(whole), strict=True):
            np.testing.assert_allclose(made, wanted, atol=3e-4)
