"""The list of cards. `Score` is drawn by `ScoreCard`, in `attn_machine_ui/cards/`.

It stands here, apart from the drawings, because beats and lessons name cards before Qt is loaded.
"""

from dataclasses import dataclass, replace
from typing import Self

from attn_machine.arrays import Floats
from attn_machine.exhibit.card import Card, CardKind, Family, choice
from attn_machine.exhibit.export_sizes import LARGEST_ANIMATION, PAPERS, SIZES, USUAL_SIZE, Play
from attn_machine.exhibit.measuring.measurements import Measures
from attn_machine.exhibit.traits import Needs
from attn_machine.model.generation import memory_bills
from attn_machine.model.shape import Head, Shape
from attn_machine.model.trace import Trace
from attn_machine.model.weights import Weights
from attn_machine.probes import receipt
from attn_machine.probes.matrices import Matrix
from attn_machine.probes.patching import Place, Stretch
from attn_machine.store.catalogue import CHATBOT, GPT2
from attn_machine.text.alphabet import LETTERS


# fmt: off
class Chart(Card): ...
class Softmax(Card): needs = Needs.NOTHING
class Map(Card): needs = Needs.NOTHING
class Beside(Card): needs = Needs.LAMP_BOARD
class Mix(Card): ...
class Surprise(Card): ...
class Parts(Card): measures = Measures.GAUGES | Measures.COSTS
class Weight(Card): ...
class Word(Card): family = Family.EXPERIMENT
class Rivals(Card): family = Family.EXPERIMENT
class Grow(Card): family = Family.EXPERIMENT
class Notebook(Card): family = Family.EXPERIMENT
class Deeper(Card): family, needs = Family.ASIDE, Needs.NOTHING
class Chapters(Card): family, needs = Family.MENU, Needs.NOTHING
class Experiments(Card): family, needs = Family.MENU, Needs.NOTHING
class Menu(Card): family, needs = Family.MENU, Needs.NOTHING
class Languages(Card): family, needs = Family.MENU, Needs.NOTHING
class Options(Card): family, needs = Family.MENU, Needs.NOTHING
class Keys(Card): family, needs = Family.MENU, Needs.NOTHING
# fmt: on


@dataclass(frozen=True)
class Download(Card):
    """It stands at a large model's door, while that is offered, downloaded or opened."""

    family, needs = Family.MENU, Needs.NOTHING
    model: str = CHATBOT

    def entry(self, part: str) -> str:
        """Name its title or its idea in a language file. The plain names are GPT-2's."""
        return f"download.{part}" if self.model == GPT2 else f"download.{part}_{self.model}"


@dataclass(frozen=True)
class Score(Card):
    needs = Needs.NOTHING
    key: int = choice(0, "item", lambda shape: shape.n_ctx)

    def still_open(self, asker: int | None, lifted: Head | None) -> Self | None:
        return None if asker is None or lifted is None else replace(self, key=min(self.key, asker))


@dataclass(frozen=True)
class Plate(Card):
    matrix: int = choice(0, "item", lambda _: len(Matrix))
    column: int = choice(0, "column", lambda shape: shape.d_model)
    row: int = choice(0, "row", lambda shape: shape.d_head)


@dataclass(frozen=True)
class Matches(Card):
    query: int | None = choice(None, "row", lambda _: len(LETTERS))  # None follows the asker
    note: int | None = choice(None, "column", lambda _: len(LETTERS))  # None is the row's best


@dataclass(frozen=True)
class Tube(Card):
    stage: int = choice(
        0, "item", lambda shape: len(shape.stream) + 1
    )  # the last is after the norm

    def still_open(self, asker: int | None, lifted: Head | None) -> Self | None:
        return None if asker is None else self


@dataclass(frozen=True)
class Waves(Card):
    place: int | None = choice(None, "item", lambda shape: shape.n_ctx)  # None follows the asker


@dataclass(frozen=True)
class Strips(Card):
    """What the next three share."""

    column: int = choice(0, "column", lambda shape: shape.d_model)


class Input(Strips): ...


class Twins(Strips): ...


@dataclass(frozen=True)
class Addition(Strips):
    mlp: int | None = choice(None, "item", lambda shape: shape.n_layers)  # None is the lifted head

    def with_a_head_lifted(self) -> Self:
        return replace(self, mlp=None)


@dataclass(frozen=True)
class Memory(Card):
    bill: int = choice(0, "item", lambda shape: len(memory_bills(shape)))


@dataclass(frozen=True)
class Receipt(Card):
    family, needs = Family.EXPERIMENT, Needs.NOTHING
    token: int | None = choice(None, "item", lambda shape: shape.d_vocab)  # None is the best guess
    sizes_beads: bool = choice(False, "contributions")  # by what they bring

    def made_out(self, weights: Weights, trace: Trace, letter: int) -> receipt.Receipt:
        token = int(trace.probs[letter].argmax()) if self.token is None else self.token
        return receipt.Receipt(weights, trace, letter, token)

    def with_glass(self, token: int) -> Self:
        return replace(self, token=token)

    @property
    def glass(self) -> int | None:
        return self.token

    def bead_loads(self, weights: Weights, trace: Trace, letter: int, head: Head) -> Floats | None:
        return self.made_out(weights, trace, letter).loads(head) if self.sizes_beads else None


@dataclass(frozen=True)
class Chatbots(Card):
    needs = Needs.LAMP_BOARD
    way: int = choice(0, "item", lambda _: 3)  # in which they differ


@dataclass(frozen=True)
class Neuron(Card):
    family = Family.EXPERIMENT
    # The neurons of all the MLPs are numbered in one run. With None, the tallest needle's is shown.
    index: int | None = choice(None, "item", lambda shape: shape.n_layers * shape.d_mlp)


@dataclass(frozen=True)
class Patching(Card):
    """What the next two share: a second text, and a place that is carried into it."""

    family = Family.EXPERIMENT
    # With None, the letter that would be copied is changed, into the next symbol of the alphabet.
    changed: int | None = choice(None, "changed", lambda shape: shape.n_ctx)
    becomes: int | None = choice(None, "becomes", lambda shape: shape.d_vocab)
    # The rows are the tubes' stages and then the heads. With None, nothing is carried over.
    row: int | None = choice(None, "item", lambda shape: len(shape.stream) + len(shape.heads))
    letter: int = choice(0, "column", lambda shape: shape.n_ctx)

    def carrying(self, place: Place, shape: Shape) -> Self:
        if isinstance(place, Head):
            return replace(self, row=len(shape.stream) + shape.heads.index(place), letter=0)
        return replace(self, row=place.stage, letter=place.letter)

    def carried(self, shape: Shape, count: int) -> Place | None:
        """The place that is carried over, in a text of `count` tokens."""
        if self.row is None:
            return None
        if self.row < len(shape.stream):
            return Stretch(self.row, min(self.letter, count - 1))
        return shape.heads[self.row - len(shape.stream)]


class Crossing(Patching):
    measures = Measures.PATCH_MAP


LONGEST_SWAP = 40  # characters


@dataclass(frozen=True)
class Swap(Patching):
    """It does the work of the last one on a large model."""

    needs, measures = Needs.LAMP_BOARD, Measures.PATCH_MAP
    instead: str = ""  # These words were typed for the second text, and overrule `becomes`.


@dataclass(frozen=True)
class Export(Card):
    family, needs = Family.MENU, Needs.NOTHING
    size: tuple[int, int] = SIZES[USUAL_SIZE]
    bare: bool = False  # the figure alone, without its words
    theme: str | None = None  # until one is chosen
    play: Play | None = None
    all_stops: bool = False

    @property
    def sizes(self) -> list[tuple[int, int]]:
        return [size for size in SIZES if not self.play or size <= LARGEST_ANIMATION]

    @property
    def pixels(self) -> tuple[int, int]:
        return min(self.size, self.sizes[-1])

    def theme_beside(self, on_screen: str) -> str:
        """Slides are light at first, as a talk is."""
        return self.theme or ("projector" if self.all_stops else on_screen)


@dataclass(frozen=True)
class Worksheet(Card):
    family, needs = Family.MENU, Needs.NOTHING
    paper: str = PAPERS[0]
    apart: bool = False  # the answers and the seed are kept from the students' file
    students: int = 30


def kinds() -> list[CardKind]:
    """Every card in this file."""
    return [
        kind
        for kind in globals().values()
        if isinstance(kind, type)
        and issubclass(kind, Card)
        and kind not in (Card, Strips, Patching)
    ]


def column_of(card: Card | None) -> int:
    """Which of a letter's numbers is spoken of."""
    return card.column if isinstance(card, Strips) else 0
