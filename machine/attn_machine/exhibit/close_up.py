"""What a presenter has zoomed in on. It is a part, and so outlasts any change of layout."""

from enum import StrEnum, auto
from itertools import product
from typing import NamedTuple


class Subject(StrEnum):
    WORDS = auto()
    GLASSES = auto()
    WORKS = auto()  # This is all that lies between the type and the glasses, or the whole desk.
    TYPE = auto()
    SIDE = auto()  # The drum, a crank, the large dial, the gauges or the lamps stand here.
    CARD = auto()
    CONTROLS = auto()


class CloseUp(NamedTuple):
    """`across` and `down` are shares of the subject's width and height."""

    subject: Subject
    across: float = 0.5
    down: float = 0.5

    @property
    def name(self) -> str:
        """A name such as "card top left" tells the nearest of three places each way."""
        row, column = (max(0, min(round(4 * share) - 1, 2)) for share in (self.down, self.across))
        words = self.subject, ("top", "", "bottom")[row], ("left", "", "right")[column]
        return " ".join(filter(None, words))


_PLACES = 0.25, 0.5, 0.75
CLOSE_UP_NAMED = {
    each.name: each for each in map(CloseUp._make, product(Subject, _PLACES, _PLACES))
}
