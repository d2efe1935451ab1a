"""The flags for chats, answers, hidden tokens and keys, and the real SmolLM2."""

import json
import shutil
import sys
from itertools import groupby

import numpy as np
import pytest
import torch

import attn_machine
from attn_machine.model.generation import Writer
from tests.families import FAMILIES, configure, make_model
from tests.gpt2s import AWKWARD, downloaded, hold_against, hold_ids_against, in_transformers

SMOLLM2 = "HuggingFaceTB/SmolLM2-135M-Instruct"
SKY = "Why is the sky blue?"


@pytest.fixture
def told(run):
    def told(*arguments):
        status, out, error = run(*arguments, "--json")
        assert (status, error) == (0, "")
        return json.loads(out)

    return told


def chat_ids(tokenizer, text):
    turns = [{"role": "user", "content": text}]
    return tokenizer.apply_chat_template(turns, add_generation_prompt=True)["input_ids"]


def test_the_real_smollm2_gives_transformers_ids_attention_logits_and_answer(run, monkeypatch):
    folder = downloaded(SMOLLM2, "tokenizer_config.json", "generation_config.json")
    ours, theirs = attn_machine.load(SMOLLM2), in_transformers(folder)
    for text in (*AWKWARD, "<|im_start|>user\nx\n\n1.  22"):
        hold_against(theirs, ours.run(text), text, atol=2e-3)
    model, tokenizer = theirs
    hold_ids_against(theirs, ours.run(SKY, chat=True), chat_ids(tokenizer, SKY), atol=2e-3)

    monkeypatch.setattr("attn_machine_ui.commands.flags.load_machine", lambda *_: ours._machine)
    for text, ends in ((SKY, False), ("What is the capital of France?", True)):
        ids = chat_ids(tokenizer, text)
        new = model.generate(torch.tensor([ids]), max_new_tokens=12, do_sample=False)[0, len(ids) :]
        assert (new[-1] == tokenizer.eos_token_id) == ends
        flags = "--chat", "--machine", SMOLLM2, "--letters", 12, "--temperature", 0
        answer = tokenizer.decode(new, skip_special_tokens=True)
        assert run("write", text, *flags) == (0, f"{answer}\n", "")


@pytest.mark.parametrize("family", FAMILIES)
def test_every_command_works_on_every_family(run, told, tmp_path, family):
    machine = "--machine", make_model(tmp_path / family, family)
    tampering = "--pull", "L1H2", "--pull", "MLP1", "--aim", "L2H1:3:2", "--ablation", "mean"
    assert told("inspect", "x,y.z", *machine, *tampering)["pattern"][1][0][2][1] == 1
    assert 0 <= told("report", *machine)["copy"] <= 1
    for command in (["inspect", "x,y.z"], ["patch", "x,y.z", "x;y.z"], ["report"]):
        status, out, _ = run(*command, *machine)
        assert (status, out.split()[0].strip(",:")) == (0, family)
    assert run("write", "x,y.z", "--letters", 3, *machine, *tampering)[1].startswith("x,y.z")


def test_the_flags_and_their_python_equivalents_agree(told, tiny_llama):
    ours = attn_machine.load(tiny_llama)
    state = {"chat": True, "system": "Be kind.", "reply": "It", "hide": [4]}
    flags = "--machine", tiny_llama, "--chat", "--system", "Be kind.", "--reply", "It", "--hide", 4
    pair, named = {"answer": " the", "versus": "a"}, ("--answer", " the", "--versus", "a")

    def plain(answer):
        return json.loads(json.dumps(answer, default=np.ndarray.tolist))

    inspected = told("inspect", "x,y", *flags, *named)
    assert inspected == plain(ours.inspect("x,y", **state, **pair))
    assert "".join(inspected["tokens"]).endswith("user\nx,y<|im_end|>\n<|im_start|>assistant\nIt")
    assert (inspected["text"], inspected["hidden"]) == ("x,y", [4])
    assert not np.array(inspected["pattern"])[:, :, 4:, 3].any()
    patched = told("patch", "x,y", "x;y", *flags, *named)
    assert patched == plain(ours.patch("x,y", "x;y", **state, **pair))
    written = told("write", "x,y", "--letters", 9, "--seed", 2, *flags)
    assert written["text"] == ours.write("x,y", 9, seed=2, **state)
    assert written["prompt_ids"] == inspected["ids"] == patched["ids"]


def test_the_small_machine_takes_them_too(told):
    text = "the queen. the qu"
    got = told(
        "inspect", text, "--answer", "E", "--versus", " ", "--keys", "receipt, logits,alphabet"
    )
    assert got.keys() == {"receipt", "logits", "alphabet"}
    e, space = (got["logits"][got["alphabet"].index(letter)] for letter in "e ")
    assert sum(n["amount"] for n in got["receipt"]["lines"]) == pytest.approx(e - space, abs=1e-3)
    gibberish = "write", "qzxv kplw qzxv kp", "--letters", 2, "--temperature", 0
    assert told(*gibberish)["text"] == "lw"
    for caching in ((), ("--no-cache",)):
        assert not told(*gibberish, "--hide", 8, "--hide", 9, *caching)["text"].startswith("l")


def test_each_piece_is_printed_before_the_next_is_worked_out(run, tiny_llama, monkeypatch):
    events, next_token, flush = [], Writer.next_token, sys.stdout.flush
    monkeypatch.setattr(Writer, "next_token", lambda *a: events.append("run") or next_token(*a))
    monkeypatch.setattr(sys.stdout, "flush", lambda: events.append("shown") or flush())
    run("write", "the qu", "--letters", 3)
    assert [event for event, _ in groupby(events)] == ["shown", *["run", "shown"] * 3]


def test_writing_stops_at_the_end_token_but_not_at_a_word_left_in_the_config(
    told, tiny_llama, tmp_path
):
    folder = shutil.copytree(tiny_llama, tmp_path / "model")
    command = (
        "write",
        "the",
        "--machine",
        folder,
        "--letters",
        300,
        "--temperature",
        50,
        "--seed",
        1,
    )
    configure(folder, "tokenizer_config.json", eos_token=None)
    configure(folder, "generation_config.json", eos_token_id=list(range(500)))
    endless = told(*command)
    assert (len(endless["ids"]), endless["ended"]) == (300, False)
    configure(folder, "generation_config.json", eos_token_id=[500, 501, 502])
    first = next(place for place, number in enumerate(endless["ids"]) if 500 <= number <= 502)
    assert (told(*command)["ids"], told(*command)["ended"]) == (endless["ids"][:first], True)


@pytest.mark.parametrize(
    ("cause", "flags"),
    [
        ("has no chat template", ["--chat"]),
        ("belongs to a chat", ["--system", "Be kind."]),
        ("belongs to a chat", ["--reply", ""]),
        ("must be one letter, and 'ab' is read as 'a' 'b'", ["--answer", "ab"]),
        ("'7' is read as nothing", ["--versus", "7"]),
        ("versus must be something else", ["--answer", "a", "--versus", "a"]),
        ("cannot hide letter 4: the text has 3", ["--hide", 4]),
        ("letter 1 is hidden", ["--hide", 1, "--aim", "L1H1:3:1"]),
        ("no key 'prob': choose from machine", ["--json", "--keys", "ids,prob"]),
        ("no key ''", ["--json", "--keys", ""]),
        ("give --json too", ["--keys", "ids"]),
    ],
)
def test_flags_that_cannot_be_followed_are_refused(run, cause, flags):
    status, out, error = run("inspect", "the", *flags)
    assert (status, out) == (2, "")
    assert cause in error


def test_a_chat_is_refused_whole_if_it_is_too_long(run, tiny_llama):
    status, _, error = run("inspect", "\x01" * 128, "--chat", "--machine", tiny_llama)
    assert (status, "too long" in error) == (2, True)


@pytest.mark.parametrize(
    "given",
    [
        {"letters": -1},
        {"letters": 1.5},
        {"temperature": np.inf},
        {"top_p": 2},
        {"top_k": True},
        {"hide": "1"},
        {"chat": "no"},
        {"system": 3},
    ],
)
def test_python_refuses_arguments_by_name(given):
    with pytest.raises(attn_machine.InputError, match=f"^{next(iter(given))} is"):
        attn_machine.load().write("the", **{"letters": 1} | given)
