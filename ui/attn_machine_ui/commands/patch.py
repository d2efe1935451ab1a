"""`attn-machine patch`: run one text with each place's numbers put back from another."""

import json
import sys
from argparse import Namespace
from collections.abc import Iterable
from typing import Any

from attn_machine.errors import InputError
from attn_machine.exhibit.patching import PatchTest
from attn_machine.measure.slices import finish
from attn_machine.model.shape import Head
from attn_machine.store.machine import Machine
from attn_machine.store.machine_file import WINDOW_TOKENS
from attn_machine_ui.commands.inspect_big import BOTH_NUMBERINGS, HEADS_SHOWN
from attn_machine_ui.commands.question import Question

LITTLE_LOST = "OTHER costs the answer so little that there is nothing much to bring back."


def run(options: Namespace) -> int:
    question = Question.of(options, WINDOW_TOKENS)  # the work grows as the square of the length
    machine, tokenizer = question.machine, question.machine.tokenizer
    # Counted whole, since cutting both to the machine's length would hide a difference.
    _check_lengths(machine, options.text, options.other, sys.maxsize)
    # A cut keeps whole characters, so it may leave fewer pieces of one text than of the other.
    _check_lengths(machine, options.text, options.other, machine.shape.n_ctx)
    other = tokenizer.read(options.other, machine.shape.n_ctx)
    tokens = tokenizer.split(other.text)
    test = PatchTest.of(question.inputs, tokens, question.asker)
    patching, found = test.patching(machine), finish(test.work(machine))
    other_pieces = [tokenizer.labels[token.id] for token in tokens]
    told: dict[str, Any] = question.as_json() | {
        "other": other.text,
        "other_notes": [str(note) for note in other.notes],
        "answer": tokenizer.labels[patching.answer],
        "chance": patching.first_chance,
        "other_chance": patching.second_chance,
        "stages": found.stages.tolist(),
        "heads": found.heads.tolist(),
    }
    if machine.big:
        told |= {"other_ids": [token.id for token in tokens], "other_tokens": other_pieces}
    if options.json:
        print(json.dumps(told))
        return 0

    print(question.in_words())
    for name, key in (("TEXT", "notes"), ("OTHER", "other_notes")):
        for note in told[key]:
            print(f"note on {name}: {note}")
    print(f'TEXT  "{told["text"]}" gives {told["answer"]!r} {told["chance"]:.1%}')
    print(f'OTHER "{told["other"]}" gives it {told["other_chance"]:.1%}')
    names = [
        repr(first) if first == second else f"{first!r} for {second!r}"
        for first, second in zip(question.pieces, other_pieces, strict=True)
    ]
    if machine.big:
        _print_big_tables(told, names)
        print(f"\n{_best_heads(told) if patching.is_lost else LITTLE_LOST}\n{BOTH_NUMBERINGS}")
    else:
        _print_tables(told, names)
    return 0


def _check_lengths(machine: Machine, text: str, other: str, limit: int) -> None:
    tokenizer, unit = machine.tokenizer, machine.unit
    first, second = (len(tokenizer.split(tokenizer.read(t, limit).text)) for t in (text, other))
    if first != second:
        raise InputError(
            f"TEXT has {first} {unit}s and OTHER has {second}: they must be of equal "
            f"length, because each {unit}'s numbers are put back in the same place"
        )


def _stages(told: dict[str, Any]) -> list[str]:
    layers = range(1, len(told["heads"]) + 1)
    return ["input", *(f"{part} {layer}" for layer in layers for part in ("heads", "MLP"))]


def _print_tables(told: dict[str, Any], letters: list[str]) -> None:
    print("\nIts chance in OTHER, with one letter's tube put back from TEXT after each stage")
    _print_row("letter", _stages(told))
    for place, name in enumerate(letters):
        _print_row(f"{place + 1:>2} {name}", (f"{row[place]:.1%}" for row in told["stages"]))
    _print_heads(told, "letter")


def _print_big_tables(told: dict[str, Any], tokens: list[str]) -> None:
    """There are too many stages to stand side by side, so each has a row."""
    pairs = zip(told["ids"], told["other_ids"], strict=True)
    first = next((place for place, (one, other) in enumerate(pairs) if one != other), len(tokens))
    print("\nIts chance in OTHER, with one token's tube put back from TEXT after each stage")
    print("Tokens before the first that differs change nothing, and are left out.")
    for place in range(first, len(tokens)):
        print(f"{place + 1:>4} {tokens[place]}")
    _print_row("token", map(str, range(first + 1, len(tokens) + 1)))
    for stage, row in zip(_stages(told), told["stages"], strict=True):
        _print_row(stage, (f"{chance:.1%}" for chance in row[first:]))
    _print_heads(told, "token")


def _best_heads(told: dict[str, Any]) -> str:
    chances = {
        Head(layer, number): chance
        for layer, row in enumerate(told["heads"])
        for number, chance in enumerate(row)
    }
    best = sorted(chances, key=lambda head: -chances[head])[:HEADS_SHOWN]
    return f"Most comes back with {', '.join(head.both_names for head in best)}"


def _print_heads(told: dict[str, Any], unit: str) -> None:
    print(f"\nAnd with one head's output put back, at every {unit}")
    _print_row("", (f"head {number + 1}" for number in range(len(told["heads"][0]))))
    for layer, row in enumerate(told["heads"], start=1):
        _print_row(f"layer {layer}", (f"{chance:.1%}" for chance in row))


def _print_row(name: str, cells: Iterable[str]) -> None:
    print(f"{name:<15}" + "".join(f"{cell:>9}" for cell in cells))
