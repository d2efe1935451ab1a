"""What a scene knows of an open card: its kind, what is selected on it, and how it behaves."""

from collections.abc import Callable
from dataclasses import dataclass, field, fields, replace
from enum import Enum, auto
from typing import Any, ClassVar, NamedTuple, Self, TypeVar

from attn_machine.arrays import Floats
from attn_machine.exhibit.measuring.measurements import Measures
from attn_machine.exhibit.traits import Needs
from attn_machine.model.shape import Head, Shape
from attn_machine.model.trace import Trace
from attn_machine.model.weights import Weights

Value = TypeVar("Value")


class Family(Enum):
    PLAIN = auto()
    EXPERIMENT = auto()  # another card is laid over it, and does not replace it
    ASIDE = auto()  # it is laid over whatever else is open
    MENU = auto()  # likewise, and it only works the exhibit, so no export shows it


class Choice(NamedTuple):
    key: str  # in a lesson file
    among: Callable[[Shape], int] | None  # how many there are, from 0; None for a switch


def choice(default: Value, key: str, among: Callable[[Shape], int] | None = None) -> Value:
    """Declare a field of a card that a lesson can set, and its range."""
    return field(default=default, metadata={"choice": Choice(key, among)})


@dataclass(frozen=True)
class Card:
    family: ClassVar[Family] = Family.PLAIN
    measures: ClassVar[Measures] = Measures.NOTHING
    needs: ClassVar[Needs] = Needs.WHOLE_MACHINE
    name: ClassVar[str]  # in a lesson and in a language file

    def __init_subclass__(cls) -> None:
        cls.name = cls.__name__.lower()

    @classmethod
    def choices(cls) -> dict[str, Choice]:
        return {each.name: each.metadata["choice"] for each in fields(cls) if each.metadata}

    def within(self, shape: Shape) -> Self:
        """With every choice brought into its range."""
        clamped: dict[str, Any] = {
            name: max(0, min(value, among(shape) - 1))
            for name, (_, among) in self.choices().items()
            if among and (value := getattr(self, name)) is not None
        }
        return replace(self, **clamped)

    # How it answers the rest of the scene. Most cards take no notice.

    def still_open(self, asker: int | None, lifted: Head | None) -> Self | None:
        return self

    def with_a_head_lifted(self) -> Self:
        return self

    def with_glass(self, token: int) -> Self:
        return self

    # What it changes on the machine.

    @property
    def glass(self) -> int | None:
        """One that is labelled, however little it holds."""
        return None

    def bead_loads(self, weights: Weights, trace: Trace, letter: int, head: Head) -> Floats | None:
        """What sizes the beads, in place of attention."""
        return None


CardKind = type[Card]
