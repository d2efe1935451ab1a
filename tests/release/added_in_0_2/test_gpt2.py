"""GPT-2 and other folders of its class. Only the real weights have their figures pinned."""

import json
import shutil
import sys
from statistics import fmean

import pytest
from tokenizers import Tokenizer

import attn_machine
from tests.release.added_in_0_2 import stored
from tests.release.pins import assert_holds, assert_prints, field_of, sampled

KEYS, OUTPUTS = stored("gpt2-keys.json"), stored("gpt2-outputs.json")
FILES = "config.json", "tokenizer.json", "model.safetensors"


@pytest.fixture(scope="module")
def download(real_gpt2, tmp_path_factory):
    """A data folder as `get gpt2` left it, with three files and nothing else about them."""
    folder = tmp_path_factory.mktemp("data") / "attn-machine" / "gpt2"
    folder.mkdir(parents=True)
    for name in FILES:
        (folder / name).symlink_to(real_gpt2 / name)
    return folder


@pytest.mark.skipif(sys.platform != "linux", reason="the usual folder is Linux's")
def test_a_download_is_found_in_the_usual_folder_and_not_fetched_again(run, download, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(download.parents[1]))
    status, out, _ = run("get", "gpt2")
    assert (status, str(download) in out) == (0, True)
    assert all((download / name).is_symlink() for name in FILES)


@pytest.mark.parametrize("call", OUTPUTS)
def test_json_keeps_its_figures(run, download, monkeypatch, call):
    monkeypatch.setenv("ATTN_MACHINE_GPT2", str(download))
    assert_prints(run, call, OUTPUTS[call])


def test_python_keeps_its_pieces_fields_shapes_and_figures(download, monkeypatch):
    monkeypatch.setenv("ATTN_MACHINE_GPT2", str(download))
    gpt2 = attn_machine.load("gpt2")
    trace, released = gpt2.run("Once upon a"), stored("gpt2-trace.json")
    pieces = [gpt2.alphabet[token] for token in (*trace.tokens, trace.probs[-1].argmax())]
    assert pieces == ["<|endoftext|>", "Once", " upon", " a", " time"]
    assert (len(gpt2.alphabet), gpt2.alphabet[160], gpt2.steps) == (50_257, r"\xE4", [0])
    assert_holds({field: sampled(field_of(trace, field)) for field in released}, released)


@pytest.mark.parametrize("call", KEYS)
def test_json_keeps_its_keys(run, with_gpt2, call):
    assert_prints(run, call, KEYS[call], figures=False)


def test_the_receipt_adds_up_to_the_best_logit_less_the_mean(run, tiny_gpt2):
    out = json.loads(run("inspect", "Mary", "--json", "--machine", tiny_gpt2)[1])
    total = sum(line["amount"] for line in out["receipt"]["lines"])
    assert total == pytest.approx(max(out["logits"]) - fmean(out["logits"]), abs=1e-3)


def test_the_weights_keep_their_names_and_shapes(tiny_gpt2):
    shapes = {name: list(a.shape) for name, a in attn_machine.load(tiny_gpt2).weights().items()}
    assert_holds(shapes, stored("gpt2-weights.json"))


def test_the_start_token_can_be_left_out(tiny_gpt2):
    usual, bare = (attn_machine.load(tiny_gpt2, start=start) for start in (True, False))
    assert usual.run("Mary").tokens[1:].tolist() == bare.run("Mary").tokens.tolist()


def test_a_long_text_loses_its_start_with_a_warning(tiny_gpt2):
    model = attn_machine.load(tiny_gpt2)
    with pytest.warns(UserWarning, match="cut|kept"):
        tokens = model.run("a " * 300 + "Mary").tokens
    assert "".join(model.alphabet[token] for token in tokens).endswith("a Mary")


def test_a_folder_may_have_the_older_files_of_a_tokenizer(run, tiny_gpt2, tmp_path):
    folder = shutil.copytree(tiny_gpt2, tmp_path / "older")
    cutter = Tokenizer.from_file(str(folder / "tokenizer.json"))
    (folder / "tokenizer.json").unlink()
    cutter.model.save(str(folder))
    (folder / "vocab.json").write_text(json.dumps(cutter.get_vocab()))
    older, usual = (run("inspect", "Mary", "--json", "--machine", f) for f in (folder, tiny_gpt2))
    assert json.loads(older[1])["probs"] == json.loads(usual[1])["probs"]


def test_its_tour_opens_on_the_download_or_on_a_folder(picture, tiny_gpt2, monkeypatch):
    on_a_folder = picture("--machine", tiny_gpt2, "--gpt2", 3, "--beat", 2)
    monkeypatch.setenv("ATTN_MACHINE_GPT2", str(tiny_gpt2))
    assert on_a_folder != picture("--gpt2", 3) != picture("--gpt2", 3, "--beat", 2)
