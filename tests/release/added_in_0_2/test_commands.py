"""The new commands, flags and keys of the JSON."""

import json
import shlex
from pathlib import Path

import pytest
from PIL import Image
from pypdf import PdfReader
from safetensors import safe_open
from safetensors.numpy import load_file

import attn_machine
from tests.release.added_in_0_2 import stored
from tests.release.pins import MACHINE, assert_holds, assert_prints, flags_of, saved

OUTPUTS = stored("outputs.json")
STATE = "--ablation --no-start"
PICTURE = f"{STATE} --minute --gpt2 --kiosk --present"
FLAGS = {
    "": PICTURE,
    "inspect": STATE,
    "patch": f"--json --machine --step --pull --aim {STATE}",
    "write": STATE,
    "render": f"--bare --all-stops --play {PICTURE}",
    "report": "--no-start",
    "desk": "--no-answers --no-seed --class-set",
    "train": "--from --step",
    "export-gpt2": "--ablation",
    "bench": "--soak-events --with-gpt2",
}


@pytest.mark.parametrize("command", FLAGS)
def test_each_command_offers_its_flags(run, command):
    assert set(FLAGS[command].split()) <= flags_of(run, command)


@pytest.mark.parametrize("call", OUTPUTS)
def test_json_keeps_its_keys_and_figures(run, call):
    assert_prints(run, call, OUTPUTS[call])


def test_patch_answers_in_words_too(run):
    status, out, _ = run("patch", "qzxv kplw qzxv kp", "qzxv kpmw qzxv kp")
    assert (status, "'l'" in out) == (0, True)


def test_get_torch_fetches_nothing_if_it_is_there(run, tmp_path, monkeypatch):
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    assert (run("get", "torch")[0], list(tmp_path.iterdir())) == (0, [])


def test_render_lists_the_screens_words_and_controls(screen):
    listed = screen("--minute", 1)
    assert_holds(listed, stored("screen.json"), figures=False)
    assert {len(thing["box"]) for thing in listed["texts"]} == {4}
    assert {len(thing["box"]) for thing in (*listed["controls"], listed["marked"])} == {4}


def test_each_flag_changes_the_picture(picture):
    calls = [
        "--minute 1", "--minute 4", "--minute 4 --kiosk", "--minute 4 --present",
        "--pull MLP1", "--pull MLP1 --ablation mean", "--lesson 75-minutes --stop 30",
    ]  # fmt: skip
    drawn = {picture(*call.split()): call for call in calls}
    assert list(drawn.values()) == calls


def test_bare_leaves_out_the_words(run):
    lesson = saved("a.toml", {"format": 2, "stop": [{"card": "map", "instruction": "Quimble"}]})
    for flags, is_said in ([], True), (["--bare"], False):
        assert run("render", "a.pdf", "--size", "320x180", "--lesson", lesson, *flags)[0] == 0
        assert ("Quimble" in PdfReader("a.pdf").pages[0].extract_text()) == is_said


def test_slides_have_a_page_for_each_stop_that_this_computer_can_show(run):
    lesson = saved("a.toml", {"format": 2, "stop": [{"minute": 1}, {"gpt2": 1}, {"desk": 1}]})
    status, _, said = run("render", "a.pdf", "--size", "320x180", "--lesson", lesson, "--all-stops")
    assert (status, len(PdfReader("a.pdf").pages), "GPT-2" in said) == (0, 2, True)


@pytest.mark.parametrize(
    ("name", "flags"),
    [
        ("a.gif", f"--play training --bare --machine {shlex.quote(str(MACHINE))}"),
        ("a.webp", "--play writing --minute 3"),
        ("a.gif", "--play beads --minute 2"),
    ],
)
def test_an_animation_moves_and_loops(run, name, flags):
    assert run("render", name, "--size", "160x90", *shlex.split(flags))[0] == 0
    with Image.open(name) as film:
        assert (film.format.lower(), film.is_animated, film.info["loop"]) == (name[2:], True, 0)


def test_the_worksheet_follows_its_flags(run):
    def pages(*flags):
        assert run("desk", "--worksheet", "a.pdf", "--seed", 4711, *flags)[0] == 0
        return [page.extract_text() for page in PdfReader("a.pdf").pages]

    blank, _answers = pages()
    (unseeded,) = pages("--no-answers", "--no-seed")
    assert ("4711" in blank, "4711" in unseeded) == (True, False)
    assert len(set(pages("--class-set", 3))) == 4


def test_export_gpt2_puts_a_parts_mean_in_its_place(run):
    def bias(*flags):
        assert run("export-gpt2", "out", "--machine", MACHINE, "--pull", "MLP1", *flags)[0] == 0
        return load_file("out/model.safetensors")["transformer.h.0.mlp.c_proj.bias"].copy()

    assert (bias().any(), bias("--ablation", "mean").any()) == (False, True)


def test_train_carries_on_from_a_step_and_says_so_in_the_file(run):
    flags = "--from", "books-and-drills", "--step", 25, "--steps", 27
    assert run("train", "--out", "m.safetensors", *flags)[0] == 0
    steps = attn_machine.load("m.safetensors").steps
    assert (steps[:2], steps[-1]) == ([0, 25], 27)
    with safe_open("m.safetensors", "numpy") as file:
        earlier = json.loads(file.metadata()["attn_machine"])["recipe"]["earlier"]
    assert_holds(earlier, {"step": 25, "recipe": {}, "same_books": False, "last_step": 9000})
    assert_holds(earlier, {"last_loss": 0.0}, figures=False)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        ("patch abc abcd --json", "4"),
        ("inspect abc --json --pull MLP3", "MLP3"),
        ("inspect abc --json --ablation half", "half"),
        ("inspect abc --json --machine gpt2", "get gpt2"),
        ("render a.png --gpt2 1", "get gpt2"),
        ("render a.pdf --all-stops", "--lesson"),
        ("render a.gif", "--play"),
        ("get nothing", "nothing"),
        ("train --out m.safetensors --step 25", "--from"),
    ],
)
def test_bad_input_exits_2_with_its_cause(run, call, cause):
    status, out, error = run(*call.split())
    assert (status, out, list(Path().iterdir())) == (2, "", [])
    assert cause in error
