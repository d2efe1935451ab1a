"""Folders of GPT-2's class: what opens gives Hugging Face's numbers, and the rest is refused."""

import json
import shutil
import subprocess
import sys

import numpy as np
import pytest
import safetensors.torch
import torch
from safetensors.numpy import load_file, save_file

import attn_machine
from attn_machine.model import products
from attn_machine.store.weight_files import WeightFiles
from tests.families import configure
from tests.gpt2s import AWKWARD, HEADS, PLACES, WIDTH, hold_against, in_transformers

TEXT = "When Mary and John went to the store, 你好"
WEIGHTS = "model.safetensors"


@pytest.fixture(scope="module")
def theirs(tiny_gpt2):
    return in_transformers(tiny_gpt2)


@pytest.fixture(scope="module")
def ours(tiny_gpt2):
    return attn_machine.load(tiny_gpt2)


@pytest.fixture
def folder(tiny_gpt2, tmp_path):
    return shutil.copytree(tiny_gpt2, tmp_path / "model")


def rewrite(folder, change):
    save_file(change(load_file(folder / WEIGHTS)), folder / WEIGHTS, {"format": "pt"})


@pytest.mark.parametrize("text", AWKWARD, ids=range(len(AWKWARD)))
def test_ids_logits_and_attention_are_hugging_faces(ours, theirs, text):
    hold_against(theirs, ours.run(text), text)


def test_the_start_token_can_be_left_out(tiny_gpt2, theirs):
    hold_against(theirs, attn_machine.load(tiny_gpt2, start=False).run(TEXT), TEXT, start=False)


@pytest.mark.parametrize("tokens", [1, 2, products.FEW, products.FEW + 1])
def test_the_products_for_large_matrices_give_the_same(tiny_gpt2, theirs, monkeypatch, tokens):
    monkeypatch.setattr(products, "LARGE", 0)
    text = "\x01" * tokens
    hold_against(theirs, attn_machine.load(tiny_gpt2, start=False).run(text), text, start=False)


@pytest.mark.parametrize("large", [0, products.LARGE])
def test_pulling_a_head_is_zeroing_its_rows_in_hugging_face(ours, folder, monkeypatch, large):
    def without_l2h3(tensors):
        tensors["h.1.attn.c_proj.weight"].reshape(HEADS, -1, WIDTH)[2] = 0
        return tensors

    rewrite(folder, without_l2h3)
    monkeypatch.setattr(products, "LARGE", large)
    hold_against(in_transformers(folder), ours.run(TEXT, pull="L2H3"), TEXT)


def prefixed_with_masks(folder):
    mask = {"h.0.attn.bias": np.tri(PLACES, dtype=bool)[None, None]}
    rewrite(folder, lambda own: {f"transformer.{n}": t for n, t in (own | mask).items()})


def untied(folder):
    configure(folder, tie_word_embeddings=False)
    rewrite(folder, lambda own: own | {"lm_head.weight": own["wte.weight"][::-1].copy()})


def in_shards(folder):
    model, _ = in_transformers(folder)
    model.save_pretrained(folder / "shards", max_shard_size="100KB")
    (folder / WEIGHTS).unlink()
    for shard in (folder / "shards").glob("model*"):
        shard.rename(folder / shard.name)
    assert not (folder / WEIGHTS).exists()


def with_vocabulary_and_merges(folder):
    from tokenizers import Tokenizer

    Tokenizer.from_file(str(folder / "tokenizer.json")).model.save(str(folder))
    (folder / "tokenizer.json").unlink()


def with_a_read_out_of_its_own_that_the_config_does_not_mention(folder):
    rewrite(folder, lambda own: own | {"lm_head.weight": own["wte.weight"][::-1].copy()})


def with_both_of_a_tied_pair(folder):
    rewrite(folder, lambda own: own | {"lm_head.weight": own["wte.weight"]})


def with_one_of_a_tied_pair(folder):
    safetensors.torch.save_model(in_transformers(folder)[0], folder / "new", {"format": "pt"})
    (folder / "new").replace(folder / WEIGHTS)
    assert "transformer.wte.weight" not in load_file(folder / WEIGHTS)


def with_the_newer_names(folder):
    configure(folder, num_attention_heads=2, num_hidden_layers=2, without=["n_head"])


def stored_as(kind):
    def convert(folder):
        tensors = {n: torch.tensor(t).to(kind) for n, t in load_file(folder / WEIGHTS).items()}
        safetensors.torch.save_file(tensors, folder / WEIGHTS, {"format": "pt"})
        configure(folder, dtype=str(kind).removeprefix("torch."))

    return convert


@pytest.mark.parametrize(
    "form",
    [
        prefixed_with_masks,
        untied,
        with_a_read_out_of_its_own_that_the_config_does_not_mention,
        with_both_of_a_tied_pair,
        with_one_of_a_tied_pair,
        with_the_newer_names,
        in_shards,
        with_vocabulary_and_merges,
        stored_as(torch.float16),
        stored_as(torch.bfloat16),
    ],
)
def test_each_way_of_saving_a_model_opens(folder, form):
    form(folder)
    hold_against(in_transformers(folder), attn_machine.load(folder).run(TEXT), TEXT)


def test_files_saved_by_notepad_open_and_a_pickle_beside_them_is_ignored(folder, theirs):
    for path in folder.glob("*.json"):
        text = json.dumps(json.loads(path.read_bytes()), indent=1)
        path.write_text(text, encoding="utf-8-sig", newline="\r\n")
    (folder / "pytorch_model.bin").write_bytes(b"no pickle")
    hold_against(theirs, attn_machine.load(str(folder)).run(TEXT), TEXT)


def cut_off(path):
    path.write_bytes(path.read_bytes()[:-100])


def with_tensor(name, tensor):
    return lambda folder: rewrite(folder, lambda own: own | {name: tensor})


def with_a_normaliser_at_which_the_library_panics(folder):
    normalizer = {"type": "Precompiled", "precompiled_charsmap": ""}
    configure(folder, "tokenizer.json", normalizer=normalizer)
    configure(folder, tokenizer_class="PreTrainedTokenizerFast")


REFUSALS = {
    "architecture 'mistral'": lambda f: configure(f, model_type="mistral"),
    "no model_type": lambda f: configure(f, model_type=None),
    r"pickled weights \(pytorch_model.bin": lambda f: (f / WEIGHTS).rename(f / "pytorch_model.bin"),
    r"pickled weights \(MODEL.PT": lambda f: (f / WEIGHTS).rename(f / "MODEL.PT"),
    "would not fit in memory: its [0-9,]+ parameters": lambda f: configure(f, n_embd=2**20),
    "is_causal to false": lambda f: configure(f, is_causal=False),
    "quantization_config: the model is quantised": lambda f: configure(f, quantization_config={}),
    "lack lm_head.weight": lambda f: configure(f, tie_word_embeddings=False),
    r"WordPiece tokenizer \(vocab.txt": lambda f: (f / "tokenizer.json").rename(f / "vocab.txt"),
    "WordPiece tokenizer: only": lambda f: configure(
        f, "tokenizer.json", model={"type": "WordPiece", "vocab": {"a": 0}}
    ),
    "BertTokenizer: only": lambda f: configure(f, tokenizer_class="BertTokenizerFast"),
    'activation_function to "relu"': lambda f: configure(f, activation_function="relu"),
    "scale_attn_by_inverse": lambda f: configure(f, scale_attn_by_inverse_layer_idx=True),
    "auto_map": lambda f: configure(f, auto_map={"AutoModel": "own.Model"}),
    "n_layer": lambda f: configure(f, n_layer="three"),
    "shared out": lambda f: configure(f, n_head=5),
    "lack h.3": lambda f: configure(f, n_layer=4),
    "does not fit its configuration: wte": lambda f: configure(f, n_embd=64),
    "no config.json": lambda f: (f / "config.json").unlink(),
    "config.json is not JSON": lambda f: cut_off(f / "config.json"),
    "no weights": lambda f: (f / WEIGHTS).unlink(),
    "cut off": lambda f: cut_off(f / WEIGHTS),
    "Git LFS pointer": lambda f: (f / WEIGHTS).write_text("version https://git-lfs"),
    "as I8": with_tensor("ln_f.bias", np.zeros(WIDTH, np.int8)),
    "no tokenizer": lambda f: (f / "tokenizer.json").unlink(),
    "tokenizer .* cannot be read": lambda f: cut_off(f / "tokenizer.json"),
    "tokenizer .* Precompiled": with_a_normaliser_at_which_the_library_panics,
}


@pytest.mark.parametrize("cause", REFUSALS)
def test_a_folder_is_refused_by_name_before_a_weight_is_read(folder, monkeypatch, cause):
    REFUSALS[cause](folder)
    monkeypatch.setattr(WeightFiles, "read", lambda *_: pytest.fail("a weight was read"))
    with pytest.raises(attn_machine.InputError, match=cause) as refusal:
        attn_machine.load(folder)
    assert str(folder) in str(refusal.value)


def test_weights_that_are_no_numbers_are_refused(folder):
    with_tensor("ln_f.bias", np.full(WIDTH, np.nan, np.float32))(folder)
    with pytest.raises(attn_machine.InputError, match=r"ln_f\.bias holds NaN"):
        attn_machine.load(folder)


def test_gpt2_is_found_by_name_or_the_download_is_named(tiny_gpt2, ours, monkeypatch):
    with pytest.raises(attn_machine.InputError, match="attn-machine get gpt2"):
        attn_machine.load("gpt2")
    monkeypatch.setenv("ATTN_MACHINE_GPT2", str(tiny_gpt2))
    assert np.array_equal(attn_machine.load("GPT2").run(TEXT).logits, ours.run(TEXT).logits)


def test_the_python_interface_is_as_the_manual_says(ours, tiny_gpt2):
    trace = ours.run("John gave 你", aim="L3H2:3:2")
    pieces = [ours.alphabet[token] for token in trace.tokens]
    assert (pieces[0], "".join(pieces[1:])) == ("<|endoftext|>", "John gave 你")
    assert ours.alphabet[ours.run("好").tokens[-1]] == r"\xBD"
    assert trace.blocks[2].attn.pattern[1, 2, 1] == 1
    assert (ours.steps, len(trace.stages)) == ([0], 8)

    weights, stored = ours.weights(), load_file(tiny_gpt2 / WEIGHTS)
    assert np.array_equal(
        weights["blocks.1.attn.W_K"][0], stored["h.1.attn.c_attn.weight"][:, 32:40]
    )
    np.testing.assert_allclose(trace.normalized @ weights["embed.W_E"].T, trace.logits, atol=1e-4)
    with pytest.raises(attn_machine.InputError, match="no record"):
        ours.run(TEXT, step=100)


def test_a_long_text_keeps_its_start_token_and_its_end_with_a_warning(ours, theirs):
    with pytest.warns(UserWarning, match="cut"):
        trace = ours.run("\x01" * PLACES + "\x02")
    hold_against(theirs, trace, "\x01" * (PLACES - 2) + "\x02")


def test_only_what_is_needed_is_imported(tiny_gpt2):
    script = """
import sys, attn_machine
for machine in "books-only", sys.argv[1]:
    attn_machine.load(machine).run("a")
    print([name for name in ("tokenizers", "huggingface_hub", "torch") if name in sys.modules])"""
    said = subprocess.check_output([sys.executable, "-c", script, tiny_gpt2], text=True)
    assert said.splitlines() == ["[]", "['tokenizers']"]
