"""`attn-machine desk`: the six-word example worked both ways, or a worksheet of it."""

import json
import secrets
from argparse import Namespace
from dataclasses import replace
from typing import Any

from attn_machine.desk.exercise import SEEDS, exercise
from attn_machine.desk.sheet import WORDS, Sheet
from attn_machine.errors import InputError
from attn_machine.files import check_writable, write_atomically
from attn_machine_ui.commands.flags import load_words
from attn_machine_ui.commands.progress_bar import progress_bar
from attn_machine_ui.exports.desk_numbers import desk_numbers
from attn_machine_ui.i18n.words import FALLBACK, words_in
from attn_machine_ui.window.system.application import start_qt


def run(options: Namespace) -> int:
    _check_worksheet_flags(options)
    simple = Sheet(
        stable=False
    )  # with numbers this small, a pencil need not take off the top score
    sheets = {"simple": simple, "projected": replace(simple, projected=True, scaled=True)}
    if options.worksheet is not None:
        _write_worksheet(options, sheets["projected" if options.projected else "simple"])
    if options.seed is not None:
        sheets = {name: exercise(sheet, options.seed) for name, sheet in sheets.items()}
    worked = {name: desk_numbers(sheet) for name, sheet in sheets.items()}
    if options.json:
        print(json.dumps(worked))
    elif options.worksheet is None:
        print("\n\n".join(_in_words(name, numbers) for name, numbers in worked.items()))
        if options.seed is None:
            print(f"\n{words_in(FALLBACK)('desk.credit')}")
    return 0


def _check_worksheet_flags(options: Namespace) -> None:
    for flag in ("no_answers", "no_seed", "class_set"):
        if getattr(options, flag) and options.worksheet is None:
            raise InputError(f"--{flag.replace('_', '-')} needs --worksheet OUT.pdf")
    if options.class_set and options.json:
        raise InputError("--json works one exercise, so it cannot go with --class-set")


def _in_words(name: str, numbers: dict[str, Any]) -> str:
    lines = [
        f'{name.capitalize()}, for "{numbers["asker"]}"',
        " " * 8 + "".join(f"{word:>9}" for word in WORDS),
    ]
    for row in ("scores", "weights", "query", "context"):
        lines.append(f"{row:8}" + "".join(f"{number:9.4f}" for number in numbers[row]))
    return "\n".join(lines)


def _write_worksheet(options: Namespace, sheet: Sheet) -> None:
    if options.worksheet.suffix.lower() != ".pdf":
        raise InputError(f"cannot write {options.worksheet}: the name must end in .pdf")
    check_writable(options.worksheet)
    load_words(options)
    start_qt(on_screen=False)

    from attn_machine_ui.exports.worksheet_order import Answers, WorksheetOrder

    by_lot = options.class_set and options.seed is None
    order = WorksheetOrder(
        sheet,
        options.lang or FALLBACK,
        options.paper,
        secrets.randbelow(SEEDS) if by_lot else options.seed,
        options.class_set,
        Answers.LEFT_OUT if options.no_answers else Answers.AT_THE_END,
        shows_seed=not options.no_seed,
    )
    with progress_bar("page") as progress:
        write_atomically(options.worksheet, order.files(progress)["pdf"])
    if by_lot:
        print(f"To print this class set again, add --seed {order.seed}")
