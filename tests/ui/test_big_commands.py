"""The commands on a folder of GPT-2's class, with Hugging Face's class as the judge."""

import json

import numpy as np
import pytest
import torch

from attn_machine.measure.repeats import repeated_tokens
from attn_machine.model.forward import forward
from attn_machine.probes.receipt import Receipt
from attn_machine.store.machine_file import load_machine
from tests.gpt2s import HEADS, LAYERS, in_transformers

TEXT, OTHER = "John gave 1 to Mary", "John gave 7 to Mary"


@pytest.fixture(scope="module")
def theirs(tiny_gpt2):
    return in_transformers(tiny_gpt2)[0]


@pytest.fixture
def ask(run, tiny_gpt2):
    def ask(*arguments):
        status, out, error = run(*arguments, "--json", "--machine", tiny_gpt2)
        assert (status, error) == (0, "")
        return json.loads(out)

    return ask


@pytest.mark.parametrize("start", [True, False])
def test_inspect_gives_pieces_numbers_and_a_receipt_less_the_mean(ask, theirs, start):
    told = ask("inspect", TEXT, *["--no-start"] * (not start))
    assert "".join(told["tokens"]) == "<|endoftext|>" * start + TEXT
    assert told["tokens"] == [told["alphabet"][number] for number in told["ids"]]
    assert (told["text"], told["asker"]) == (TEXT, len(told["ids"]))

    out = theirs(torch.tensor([told["ids"]]), output_attentions=True)
    logits = out.logits[0, -1]
    np.testing.assert_allclose(told["logits"], logits, atol=1e-4)
    np.testing.assert_allclose(told["probs"], logits.softmax(0), atol=1e-5)
    np.testing.assert_allclose(told["lens"][-1], told["probs"], atol=1e-5)
    np.testing.assert_allclose(told["pattern"], torch.cat(out.attentions), atol=1e-4)
    receipt = told["receipt"]
    assert receipt["letter"] == told["alphabet"][logits.argmax()]
    assert len(receipt["lines"]) == LAYERS * (HEADS + 1) + 3
    total = sum(line["amount"] for line in receipt["lines"])
    assert total == pytest.approx(float(logits.max() - logits.mean()), abs=1e-4)


def test_inspect_has_every_key_of_the_small_machines_and_takes_its_flags(ask, run):
    flags = "--pull", "l2h1", "--pull", "MLP1", "--ablation", "mean", "--aim", "L1H1:3:1"
    told, small = ask("inspect", TEXT, *flags), json.loads(run("inspect", "abc", "--json")[1])
    assert told.keys() == small.keys() | {"ids", "tokens"}
    assert (told["pulled"], told["pattern"][0][0][2][0]) == (["MLP1", "L2H1"], 1)
    total = sum(line["amount"] for line in told["receipt"]["lines"])
    assert total == pytest.approx(max(told["logits"]) - np.mean(told["logits"]), abs=1e-4)


@pytest.mark.parametrize("flags", [[], ["--no-cache"]])
def test_cold_writing_is_greedy_generation(ask, theirs, flags):
    ids = ask("inspect", TEXT)["ids"]
    told = ask("write", TEXT, "--letters", 8, "--temperature", 0, *flags)
    for _ in range(8):
        ids.append(int(theirs(torch.tensor([ids])).logits[0, -1].argmax()))
    assert (told["ids"], len(told["tokens"]), told["prompt"]) == (ids[-8:], 8, TEXT)


def test_patching_is_what_a_hook_does_in_hugging_face(ask, theirs):
    told = ask("patch", TEXT, OTHER)
    first, second = (torch.tensor([told[key]]) for key in ("ids", "other_ids"))
    answer = theirs(first).logits[0, -1].argmax()

    def carried(module, where):
        """The answer's chance when that much of the module's input is the first text's."""
        seen = []

        def carry(_, inputs):
            seen.append(inputs[0].clone())
            inputs[0][where] = seen[0][where]

        with module.register_forward_pre_hook(carry):
            theirs(first)
            return float(theirs(second).logits[0, -1].softmax(0)[answer])

    assert np.shape(told["stages"]) == (2 * LAYERS + 1, first.shape[1])
    assert np.ptp(told["heads"]) > 1e-3
    for layer, block in enumerate(theirs.transformer.h):
        tubes = [carried(block, np.s_[:, place]) for place in range(first.shape[1])]
        heads = [carried(block.attn.c_proj, np.s_[..., 8 * n : 8 * n + 8]) for n in range(HEADS)]
        assert told["stages"][2 * layer] == pytest.approx(tubes, abs=1e-5)
        assert told["heads"][layer] == pytest.approx(heads, abs=1e-5)


def test_report_measures_each_heads_shares(ask, theirs, tiny_gpt2):
    told = ask("report")
    rows = torch.tensor(repeated_tokens(load_machine(tiny_gpt2))[0])
    out, askers = theirs(rows, output_attentions=True), np.arange(26, 50)
    assert told["parameters"] == theirs.num_parameters()
    copied = out.logits[:, askers].argmax(-1) == rows[:, askers + 1]
    assert told["copy"] == pytest.approx(float(copied.float().mean()))
    places = {
        "previous": askers - 1,
        "induction": askers - 24,
        "duplicate": askers - 25,
        "start": 0,
    }
    patterns = torch.cat(out.attentions, dim=1).unbind(1)
    for number, (head, pattern) in enumerate(zip(told["heads"], patterns, strict=True)):
        shares = {role: float(pattern[:, askers, at].mean()) for role, at in places.items()}
        assert head["shares"] == pytest.approx(shares, abs=1e-4)
        assert (head["name"], head["role"]) == (f"L{number // 4 + 1}H{number % 4 + 1}", "none")


def test_what_a_head_writes_is_what_its_receipts_fetch_from_the_token_that_came_next(
    ask, tiny_gpt2
):
    machine = load_machine(tiny_gpt2)
    weights, fetched = machine.weights_at(0), []
    for row in repeated_tokens(machine)[0]:
        trace = forward(weights, row)
        for asker in range(26, 50):
            receipt = Receipt(weights, trace, asker, row[asker + 1])
            fetched.append([receipt.fetched(head)[asker - 24] for head in machine.shape.heads])
    writes = [head["writes"] for head in ask("report")["heads"]]
    assert writes == pytest.approx(np.mean(fetched, axis=0), abs=1e-4)
    assert np.ptp(writes) > 1e-3


@pytest.mark.parametrize("command", [["inspect", TEXT], ["patch", TEXT, OTHER], ["report"]])
def test_plain_answers_explain_both_ways_of_counting_heads(run, tiny_gpt2, command):
    status, out, _ = run(*command, "--machine", tiny_gpt2)
    assert (status, "Papers count from 0" in out) == (0, True)


def test_patch_names_no_best_heads_when_nothing_was_lost(run, tiny_gpt2):
    out = run("patch", TEXT, TEXT, "--machine", tiny_gpt2)[1]
    assert ("nothing much to bring back" in out, "Most comes back" in out) == (True, False)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["inspect", ""], "no letters"),
        (["inspect", TEXT, "--step", 100], "record of training"),
        (["inspect", TEXT, "--pull", "L4H1"], "L4H1"),
        (["patch", TEXT, TEXT + " and John"], "equal length"),
        (["export-gpt2", "out"], "copy its folder"),
        (["inspect", TEXT, "--machine", "gpt2"], "attn-machine get gpt2"),
        (["inspect", TEXT, "--machine", "someone/unheard-of"], "attn-machine get someone"),
        (["inspect", TEXT, "--machine", "books-only", "--no-start"], "no start token"),
    ],
)
def test_what_has_no_meaning_is_refused(run, tiny_gpt2, arguments, cause):
    status, out, error = run(arguments[0], "--machine", tiny_gpt2, *arguments[1:])
    assert (status, out, cause in error) == (2, "", True)
