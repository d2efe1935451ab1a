"""The real weights: Hugging Face's numbers, and the figures that `docs/large-models.md` shows."""

import json
import re
import shlex
from copy import copy
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from attn_machine.model.forward import forward
from attn_machine.store.catalogue import DOWNLOADS, GPT2
from attn_machine.store.checksums import unsound_files
from attn_machine.store.machine_file import load_machine
from tests.gpt2s import AWKWARD, hold_against, in_transformers

MANUAL = Path(__file__).parents[2] / "docs" / "large-models.md"


@pytest.fixture(scope="module")
def real(real_gpt2):
    return load_machine(real_gpt2)


@pytest.fixture
def manuals(run, real, monkeypatch):
    """What the manual's command with that letter prints. GPT-2 is not loaded again for each."""

    def opened(name, start, _context):
        assert name == "gpt2"
        if start:
            return real
        tokenizer = copy(real.tokenizer)
        tokenizer.start = None
        return replace(real, tokenizer=tokenizer)

    monkeypatch.setattr("attn_machine_ui.commands.flags.load_machine", opened)
    text = MANUAL.read_text(encoding="utf-8").replace("\\\n", "")

    def manuals(letter, *flags):
        (command,) = re.findall(rf"^attn-machine (.*) # {letter}$", text, re.MULTILINE)
        status, out, error = run(*shlex.split(command), *flags)
        assert (status, error) == (0, "")
        return out

    return manuals


def chances(printed):
    return {piece: float(percent) for piece, percent in re.findall(r"'(.+)' +([\d.]+)%", printed)}


def test_ids_logits_and_attention_are_hugging_faces(real, real_gpt2):
    theirs = in_transformers(real_gpt2)
    for text in AWKWARD:
        trace = forward(real.weights_at(0), np.array([token.id for token in real.tokenize(text)]))
        hold_against(theirs, trace, text, atol=1e-3)  # its logits lie around -100


def test_the_download_expects_these_very_files(real_gpt2, monkeypatch):
    monkeypatch.setenv("ATTN_MACHINE_GPT2", str(real_gpt2))
    assert unsound_files(DOWNLOADS[GPT2]) == []


def test_mary_gets_the_drink_from_the_name_movers(manuals):
    printed = manuals("A")
    assert (chances(printed)[" Mary"], chances(manuals("B"))[" Mary"]) == (67.7, 44.6)
    heads = re.findall(r"\((\d+\.\d+)\)", printed)
    assert (heads[:3], heads[-2:]) == (["9.9", "9.6", "10.0"], ["11.10", "10.7"])


def test_it_copies_with_the_heads_usually_named_and_fails_without_them(manuals):
    report = json.loads(manuals("C", "--json"))
    shares = {head["paper_name"]: head["shares"] for head in report["heads"]}
    keenest = sorted(shares, key=lambda name: -shares[name]["induction"])[:5]
    assert {name: shares[name]["induction"] for name in keenest} == pytest.approx(
        {"5.5": 0.91, "6.9": 0.90, "7.10": 0.89, "5.1": 0.87, "7.2": 0.80}, abs=0.01
    )
    assert shares["4.11"]["previous"] == pytest.approx(0.99, abs=0.01)
    suppressors = [head for head in report["heads"] if head["name"] in ("L11H8", "L12H11")]
    assert [head["role"] for head in suppressors] == ["none", "none"]
    assert [head["writes"] for head in suppressors] == pytest.approx([-1.05, -0.61], abs=0.01)
    without = report["copy_without"]
    assert [len(group["pulled"]) for group in without] == [1, 5, 10, 10]
    assert [report["copy"], *(group["copy"] for group in without)] == pytest.approx(
        [0.99, 0.98, 0.40, 0.04, 0.98], abs=0.011
    )
    assert report["parameters"] == 124_439_808

    whole, pulled = manuals("D"), manuals("E")
    assert f"without {' '.join(without[2]['pulled'])}," in pulled
    assert (round(chances(whole)["ag"]), round(chances(pulled)["ag"])) == (99, 22)


def test_the_start_token_helps_and_a_last_space_misleads(manuals, run):
    def best(*arguments):
        printed = run("inspect", *arguments, "--machine", "gpt2")[1]
        piece, percent = next(iter(chances(printed).items()))
        return piece, round(percent)

    assert best("Once upon a") == (" time", 99)
    assert best("Once upon a", "--no-start") == (" time", 18)
    assert best("Once upon a ")[0] == "vern"


def test_likely_is_not_true(manuals):
    assert list(chances(manuals("F")).items())[:2] == [(" London", 8.1), (" Paris", 6.9)]
