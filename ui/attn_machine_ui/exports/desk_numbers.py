"""The desk's working, as JSON's values or as the lines of a CSV file."""

import math
from collections.abc import Iterator
from typing import Any

import numpy as np

from attn_machine.desk.sheet import EXAMPLE, SWITCHES, WORDS, Sheet
from attn_machine.desk.working import work


def desk_numbers(sheet: Sheet) -> dict[str, Any]:
    """The asker's working. What could not be worked out is None, and `trouble` says why."""
    working, asker = work(sheet), sheet.asker
    rows = {
        "query": working.queries,
        "scores": working.scores,
        "weights": working.weights,
        "context": working.context,
    }
    return {
        "words": WORDS,
        "asker": WORDS[asker],
        "switches": {name: getattr(sheet, name) for name in SWITCHES},
        "trouble": working.troubles[asker],
        **{name: getattr(sheet, name) for name in EXAMPLE},
        **{name: _finite(table[asker]) for name, table in rows.items()},
        "keys": working.keys.tolist(),
        "values": working.values.tolist(),
        **{
            f"all_{name}": [_finite(row) for row in rows[name]]
            for name in ("scores", "weights", "context")
        },
    }


def _finite(row: np.ndarray) -> list[float | None]:
    return [number if math.isfinite(number) else None for number in row.tolist()]


def desk_lines(sheet: Sheet) -> Iterator[tuple[object, ...]]:
    numbers = desk_numbers(sheet)
    for name in (*EXAMPLE, "keys", "values", "all_scores", "all_weights", "all_context"):
        for row, line in enumerate(numbers[name]):
            for column, number in enumerate(line):
                row_name = "" if name.startswith("w_") else WORDS[row]
                column_name = WORDS[column] if len(line) == len(WORDS) else ""
                yield (
                    name.removeprefix("all_"),
                    "",
                    row + 1,
                    row_name,
                    column + 1,
                    column_name,
                    number,
                )
