"""A number in a small space gives up digits before it becomes too small to read."""

import math
from collections.abc import Iterator

from attn_machine_ui.drawing.lettering import Style, width_of
from attn_machine_ui.i18n.words import scientific, signed

SMALLEST = 20


def within(room: float, figure: str, number: float, style: Style) -> str:
    """`figure`, or else the fullest rounding of its `number` that `room` can hold."""
    smallest = style._replace(size=SMALLEST)
    if not math.isfinite(number) or width_of(figure, smallest) <= room:
        return figure
    shorter = list(_roundings(number))
    return next((each for each in shorter if width_of(each, smallest) <= room), shorter[-1])


def _roundings(number: float) -> Iterator[str]:
    if abs(number) < 1e5:
        yield from (signed(number, decimals) for decimals in (3, 2, 1, 0))
    yield scientific(number)
    for decimals in (1, 0):
        digits, power = f"{number:.{decimals}e}".split("e")
        yield f"{digits}e{int(power)}".replace("-", "−")
