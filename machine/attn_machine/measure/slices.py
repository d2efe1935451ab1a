"""Long measurements pause after every few rows, so that one which is no longer wanted can stop."""

from collections.abc import Generator
from typing import TypeVar

ROWS_AT_ONCE = 8  # about two milliseconds, and a trace that fits in the processor's cache

Result = TypeVar("Result")
Sliced = Generator[None, None, Result]


def row_slices(rows: int, at_once: int = ROWS_AT_ONCE) -> list[slice]:
    return [slice(first, first + at_once) for first in range(0, rows, at_once)]


def finish(work: Generator[object, None, Result]) -> Result:
    """Do it all without pausing."""
    while True:
        try:
            next(work)
        except StopIteration as end:
            result: Result = end.value
            return result
