"""`attn-machine patch`: run one text with each place's numbers put back from another."""

from argparse import Namespace
from collections.abc import Iterable
from typing import Any

import numpy as np

from attn_machine.asking.patching import longest_patched, patch_map
from attn_machine.model.shape import Head
from attn_machine.probes.patching import LEAST_LOSS
from attn_machine.text.sequences import shared_start
from attn_machine_ui.commands.question import (
    BOTH_NUMBERINGS,
    HEADS_SHOWN,
    heading,
    print_json,
    question_from,
)

LITTLE_LOST = "OTHER costs the answer so little that there is nothing much to bring back."


def run(options: Namespace) -> int:
    question = question_from(options, longest_patched(options.chat))
    told = patch_map(question, options.text, options.other, options.answer, options.versus)
    if options.json:
        print_json(told)
        return 0

    print(heading(question))
    for name, key in (("TEXT", "notes"), ("OTHER", "other_notes")):
        for note in told[key]:
            print(f"note on {name}: {note}")
    before, after = (told[key] for key in _measure(told))
    lead = f" over {told['versus']!r}" if "versus" in told else ""
    print(f'TEXT  "{told["text"]}" gives {told["answer"]!r} {_cell(told, before)}{lead}')
    print(f'OTHER "{told["other"]}" gives it {_cell(told, after)}')
    unit, what = question.machine.unit, "lead in logits" if lead else "chance"
    print(f"\nIts {what} in OTHER, with one {unit}'s tube put back from TEXT after each stage")
    if question.machine.has_record:
        _print_by_letter(told)
        _print_heads(told, unit)
    else:
        _print_by_stage(told)
        _print_heads(told, unit)
        print(f"\n{_best_heads(told) if before - after >= LEAST_LOSS else LITTLE_LOST}")
        print(BOTH_NUMBERINGS)
    return 0


def _measure(told: dict[str, Any]) -> tuple[str, str]:
    return ("difference", "other_difference") if "versus" in told else ("chance", "other_chance")


def _cell(told: dict[str, Any], number: float) -> str:
    return f"{number:+z.2f}" if "versus" in told else f"{number:.1%}"


def _names(told: dict[str, Any]) -> list[str]:
    pairs = zip(told["tokens"], told["other_tokens"], strict=True)
    return [repr(one) if one == other else f"{one!r} for {other!r}" for one, other in pairs]


def _stages(told: dict[str, Any]) -> list[str]:
    layers = range(1, len(told["heads"]) + 1)
    return ["input", *(f"{part} {layer}" for layer in layers for part in ("heads", "MLP"))]


def _print_by_letter(told: dict[str, Any]) -> None:
    _print_row("letter", _stages(told))
    for place, name in enumerate(_names(told)):
        _print_row(f"{place + 1:>2} {name}", (_cell(told, n) for n in told["stages"][:, place]))


def _print_by_stage(told: dict[str, Any]) -> None:
    """A deep model has too many stages to stand side by side, so each has a row."""
    first, names = shared_start(told["ids"], told["other_ids"]), _names(told)
    print("Tokens before the first that differs change nothing, and are left out.")
    for place in range(first, len(names)):
        print(f"{place + 1:>4} {names[place]}")
    _print_row("token", map(str, range(first + 1, len(names) + 1)))
    for stage, row in zip(_stages(told), told["stages"], strict=True):
        _print_row(stage, (_cell(told, number) for number in row[first:]))


def _best_heads(told: dict[str, Any]) -> str:
    best = sorted(np.ndindex(told["heads"].shape), key=lambda head: -told["heads"][head])
    return f"Most comes back with {', '.join(Head(*h).both_names for h in best[:HEADS_SHOWN])}"


def _print_heads(told: dict[str, Any], unit: str) -> None:
    print(f"\nAnd with one head's output put back, at every {unit}")
    _print_row("", (f"head {number + 1}" for number in range(len(told["heads"][0]))))
    for layer, row in enumerate(told["heads"], start=1):
        _print_row(f"layer {layer}", (_cell(told, number) for number in row))


def _print_row(name: str, cells: Iterable[str]) -> None:
    print(f"{name:<15}" + "".join(f"{cell:>9}" for cell in cells))
