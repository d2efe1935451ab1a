"""`attn-machine inspect`: the guesses after a text and, with `--json`, every number."""

from argparse import Namespace

from attn_machine.asking.inspecting import numbers, receipt_for
from attn_machine.asking.question import Question
from attn_machine.errors import InputError
from attn_machine.probes.readings import guesses
from attn_machine.probes.receipt import Line, Receipt
from attn_machine.store.machine_file import MOST_TOKENS
from attn_machine_ui.commands.question import (
    BOTH_NUMBERINGS,
    HEADS_SHOWN,
    heading,
    print_json,
    question_from,
)

GUESSES_SHOWN, BAR = 5, 40


def run(options: Namespace) -> int:
    if options.keys is not None and not options.json:
        raise InputError("--keys chooses among the keys of the JSON: give --json too")
    question = question_from(options, MOST_TOKENS)
    receipt = receipt_for(question, options.answer, options.versus)
    if options.json:
        print_json(numbers(question, receipt, options.keys))
    else:
        _print_guesses(question)
        _print_receipt(question, receipt)
    return 0


def _print_guesses(question: Question) -> None:
    in_pieces, labels = question.machine.reads_pieces, question.machine.tokenizer.labels
    read = " ".join(map(repr, question.pieces)) if in_pieces else f'"{question.text}"'
    print(f"{heading(question)}, reading {read}")
    for note in question.notes:
        print(f"note: {note}")
    for guess in guesses(question.trace.probs[question.asker], GUESSES_SHOWN, labels):
        name = f"{guess.symbol!r:>16}" if in_pieces else f"{guess.symbol.strip() or 'space':>7}"
        print(f"{name} {guess.chance:6.1%} {'#' * round(guess.chance * BAR)}".rstrip())


def _print_receipt(question: Question, receipt: Receipt) -> None:
    labels, has_record = question.machine.tokenizer.labels, question.machine.has_record
    less = "" if receipt.weights.mean_column is None else " less the mean score"
    if receipt.versus is not None:
        less = f" less that of {labels[receipt.versus]!r}"
    print(f"\nThe score of {labels[receipt.token]!r}{less}, by direct effects only")
    rows = [(n.source, n.amount) for n in receipt.lines] if has_record else _grouped(receipt.lines)
    for name, amount in (*rows, ("total", receipt.score)):
        print(f"{name:>9} {amount:+z7.2f}" if has_record else f"{name:>16} {amount:+z6.2f}")
    if not has_record:
        print(f"\n{BOTH_NUMBERINGS}")


def _grouped(lines: list[Line]) -> list[tuple[str, float]]:
    """Keep the heads that write most for the answer and most against it, and sum up the rest."""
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
