"""`attn-machine inspect` for a big machine, which has too many numbers to show them all alike."""

import json
from collections.abc import Iterator
from typing import Any

import numpy as np

from attn_machine.model.continuing import continued
from attn_machine.probes.lens import lens
from attn_machine.probes.readings import guesses
from attn_machine.probes.receipt import Line, Receipt
from attn_machine_ui.commands.question import Question

GUESSES_SHOWN, HEADS_SHOWN = 5, 5
BAR = 40
BOTH_NUMBERINGS = "Heads count from 1, as in L6H6. Papers count from 0, and call that one 5.5."


def inspect_big(question: Question, as_json: bool) -> None:
    inputs = question.inputs
    weights = question.machine.weights_at(inputs.step)
    trace = continued(weights, None, np.array(inputs.ids), inputs.edit(question.machine))
    receipt = Receipt(weights, trace, question.asker, int(trace.logits[question.asker].argmax()))
    if as_json:
        for part in _in_parts(_numbers(question, receipt)):
            print(part, end="")
        print()
    else:
        _print_words(question, receipt)


def _numbers(question: Question, receipt: Receipt) -> dict[str, Any]:
    trace, labels = receipt.trace, question.machine.tokenizer.labels
    return question.as_json() | {
        "alphabet": list(labels),
        "asker": receipt.letter + 1,
        "probs": trace.probs[receipt.letter],
        "logits": trace.logits[receipt.letter],
        "embed": trace.embed,
        "pos_embed": trace.pos_embed,
        "stages": tuple(trace.stages),
        **{
            name: tuple(getattr(block.attn, name) for block in trace.blocks)
            for name in ("q", "k", "v", "scores", "pattern", "z")
        },
        "neurons": tuple(block.mlp.post for block in trace.blocks),
        "lens": tuple(lens(receipt.weights, trace, receipt.letter)),
        "receipt": {
            "letter": labels[receipt.token],
            "lines": [{"source": line.source, "amount": line.amount} for line in receipt.lines],
        },
    }


def _in_parts(value: Any) -> Iterator[str]:
    """JSON, an array at a time. As Python's own numbers, all of them could take gigabytes."""
    if isinstance(value, dict):
        for place, (key, item) in enumerate(value.items()):
            yield f"{', ' if place else '{'}{json.dumps(key)}: "
            yield from _in_parts(item)
        yield "}"
    elif isinstance(value, tuple):
        for place, item in enumerate(value):
            yield ", " if place else "["
            yield from _in_parts(item)
        yield "]"
    else:
        yield json.dumps(value, default=np.ndarray.tolist)


def _print_words(question: Question, receipt: Receipt) -> None:
    labels = question.machine.tokenizer.labels
    print(f"{question.in_words()}, reading {' '.join(map(repr, question.pieces))}")
    for note in question.notes:
        print(f"note: {note}")
    for guess in guesses(receipt.trace.probs[receipt.letter], GUESSES_SHOWN, labels):
        bar = "#" * round(guess.chance * BAR)
        print(f"{guess.symbol!r:>16} {guess.chance:6.1%} {bar}".rstrip())

    print(f"\nThe score of {labels[receipt.token]!r} less the mean score, by direct effects only")
    for name, amount in _rows(receipt.lines):
        print(f"{name:>16} {amount:+z6.2f}")
    print(f"{'total':>16} {receipt.score:+z6.2f}\n\n{BOTH_NUMBERINGS}")


def _rows(lines: list[Line]) -> list[tuple[str, float]]:
    """The heads that write most for the answer and most against it, and then all the rest."""
    heads = sorted(
        ((line.head.both_names, line.amount) for line in lines if line.head),
        key=lambda row: -row[1],
    )
    if len(heads) > 2 * HEADS_SHOWN:
        others = slice(HEADS_SHOWN, -HEADS_SHOWN)
        heads[others] = [
            (f"{len(heads[others])} other heads", sum(row[1] for row in heads[others]))
        ]
    return [
        *heads,
        ("all MLPs", sum(line.amount for line in lines if line.is_mlp)),
        *((line.source, line.amount) for line in lines if not line.head and not line.is_mlp),
    ]
