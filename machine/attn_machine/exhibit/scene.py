"""All that a visitor can change, as plain data. The same scene gives the same picture."""

from dataclasses import dataclass, field, replace
from enum import StrEnum, auto
from typing import Any, TypeVar

from attn_machine.asking.inputs import Inputs
from attn_machine.desk.sheet import Sheet
from attn_machine.exhibit.card import Card, CardKind, Family
from attn_machine.exhibit.chat.talk import ChatView, Talk
from attn_machine.exhibit.game.score import Game
from attn_machine.exhibit.last_action import LastAction
from attn_machine.exhibit.sentences import COPYING, SENSES, Sentence
from attn_machine.exhibit.surroundings import Surroundings
from attn_machine.exhibit.traits import Needs, is_drawn_whole
from attn_machine.measure.roles import strongest
from attn_machine.model.descent_limits import USUAL_RATE
from attn_machine.model.sampling import Sampling
from attn_machine.model.shape import Head
from attn_machine.store.machine import Machine
from attn_machine.text.alphabet import QUEEN_EXAMPLE

Kind = TypeVar("Kind", bound=Card)


class Focus(StrEnum):
    """What is on show. All but the first two are the cabinet, with that part of it open."""

    WHOLE = auto()  # the machine from above
    DESK = auto()  # the other room
    FACE = auto()  # every storey is shut
    RODS = auto()  # a letter's numbers, its place's, and their sum
    QUERY = auto()
    DIALS = auto()
    THREAD = auto()  # one thread, for all the heads that share a job
    BEADS = auto()
    MLP = auto()
    ROUTE = auto()  # a crank carries the asker from its tile to the glasses
    JOBS = auto()  # one head's threads, over the whole text
    COPYING = auto()  # both storeys of heads, with the tags between them
    DRUM = auto()  # the same, beside the drum
    PULLING = auto()  # the same, beside the gauges
    TEACHING = auto()  # a crank takes steps of gradient descent
    PRACTICE = auto()  # what it wrote at each step of the drum, and the books that it read
    THICKET = auto()  # every pair of letters that is scored
    TOWERS = auto()  # the cabinet beside its larger relatives
    LENS = auto()
    RECEIPT = auto()
    CHAT = auto()  # A page of type takes the place of the storeys.
    TWINS = auto()  # two texts, for patching
    LOOKERS = auto()  # the heads that look at one word
    CLOCKS = auto()  # the angles of rotary positions
    NEIGHBOURS = auto()  # the pieces whose embeddings are nearest
    SENSES = auto()  # one word rising through the layers in three sentences
    LAYERS = auto()  # the lens, on a tube too long to show


# A machine that is drawn whole lacks these parts, and any other has only those of the second list.
ONLY_DEEP = Focus.LOOKERS, Focus.CLOCKS, Focus.NEIGHBOURS, Focus.SENSES, Focus.LAYERS
OF_A_DEEP_MACHINE = (
    Focus.FACE, Focus.THREAD, Focus.DIALS, Focus.MLP,
    Focus.RODS, Focus.QUERY, Focus.BEADS, Focus.RECEIPT, Focus.TWINS, *ONLY_DEEP,
)  # fmt: skip


class Drawer(StrEnum):
    """A set of controls that slides out of the console. One is open at a time."""

    KEYBOARD = auto()
    SENTENCES = auto()
    HEADS = auto()
    TRAINING = auto()
    WRITING = auto()
    LABELS = auto()
    NUMBERS = auto()
    STEPS = auto()
    SWITCHES = auto()
    PAGES = auto()

    @property
    def needs(self) -> Needs:
        own = {Drawer.SENTENCES: Needs.LAMP_BOARD, Drawer.TRAINING: Needs.WHOLE_MACHINE}
        return own.get(self, Needs.NOTHING)


DESK_DRAWERS = Drawer.NUMBERS, Drawer.STEPS, Drawer.SWITCHES, Drawer.PAGES


class Lamps(StrEnum):
    """What lights the lamp board. All but the first two are roles."""

    LOOKS = auto()  # each head's attention to the piece at the thread's end
    WRITES = auto()  # what each head adds to the best guess's score
    INDUCTION = auto()
    PREVIOUS = auto()
    DUPLICATE = auto()
    START = auto()

    @property
    def is_role(self) -> bool:
        return self not in (Lamps.LOOKS, Lamps.WRITES)


@dataclass(frozen=True)
class Selection:
    """What is shown of the model's work."""

    letter: int | None = None  # the one that asks; None is the last
    lifted: Head | None = None
    open_mlps: frozenset[int] = frozenset()
    card: Card | None = None
    overlay: Card | None = None  # laid over the card, which comes back when this is closed
    aside: bool = False  # the card is open, but has left the stage to the machine
    focus: Focus = Focus.WHOLE
    notch: int = 0  # how far the hand has taken the motion on show; see `cabinet/travel.py`
    dial: int | None = None  # the one in hand; None is the one with the highest score
    rate: float = USUAL_RATE  # the size of the next step in teaching
    drawer: Drawer | None = None
    tags: bool = False  # the letters wear their notes
    together: bool = True  # heads that share a role are aimed as one
    lamps: Lamps | None = None  # None puts the board away
    sought: int | None = None  # the place of the word in hand; None is the thread's end
    skips_first: bool = False  # Threads and lamps leave out the attention on the first token.
    why_not: str = ""  # The receipt is for the best guess's lead over this answer.
    senses: tuple[str, str] = SENSES[1:]  # Their last pieces are compared with the asker.
    key_page: int = 0  # of the drawn keys under a lamp board: small letters, capitals or digits

    def less_its_top_card(self) -> "Selection":
        return replace(self, card=self.card if self.overlay else None, overlay=None)


class Route(StrEnum):
    MINUTE = auto()
    DOOR = auto()
    WHOLE = auto()
    SHORT = auto()
    DESK = auto()
    EXPERIMENTS = auto()
    GPT2 = auto()


class Running(StrEnum):
    NOTHING = auto()
    TRAINING = auto()
    WRITING = auto()
    WORD = auto()  # writing, as far as the next space
    FINISHING = auto()  # the visitor's name
    TURNING = auto()  # the crank, as far as its next station
    REWINDING = auto()


@dataclass(frozen=True)
class Tour:
    beat: str | None = None
    route: Route = Route.WHOLE
    covered: bool = False  # the guess is hidden until the visitor has made their own
    running: Running = Running.NOTHING
    word: str = ""  # the visitor's own
    naming: bool = False  # keys spell that word
    fresh: bool = False  # the first key takes the example away
    sentence: Sentence | None = None  # the prepared one that the word stands in
    slide: bool = False  # The instructor's own words or picture stand in the machine's place.
    # A stop that has no beat is told from other free play by this, which a fresh scene lacks.
    is_a_stop: bool = field(default=False, compare=False)
    clicks: int = field(default=0, compare=False)  # A clicker is this far through the experiment.
    # These two follow a visitor from beat to beat, and lessons do not store them.
    visited: frozenset[str] = field(default=frozenset(), compare=False)  # doors, and "hub"
    nonsense: str = field(
        default="", compare=False
    )  # They typed it, and it takes the place of ours.


@dataclass(frozen=True)
class Writing:
    sampling: Sampling = field(default_factory=Sampling)
    cache: bool = True
    letters: int = 0  # The crank has written this many.


Group = (
    Inputs | Selection | Tour | Writing | Sheet | Game | Talk | ChatView | Surroundings | LastAction
)


@dataclass(frozen=True)
class Scene:
    inputs: Inputs
    selection: Selection = Selection()
    tour: Tour = Tour()
    writing: Writing = Writing()
    sheet: Sheet = field(default_factory=Sheet)
    surroundings: Surroundings = field(default_factory=Surroundings)
    last_action: LastAction = field(default_factory=LastAction)
    game: Game = field(default_factory=Game)
    talk: Talk = field(default_factory=Talk)
    chat_view: ChatView = field(default_factory=ChatView)

    def having(self, *groups: Group) -> "Scene":
        """Each group takes the place of the one of its own type."""
        new: dict[type, Any] = {type(group): group for group in groups}
        return Scene(*[new.get(type(old), old) for old in vars(self).values()])

    @property
    def asker(self) -> int | None:
        """The place of the token that asks, or None in an empty machine."""
        if not self.inputs.tokens:
            return None
        letter = self.selection.letter
        return len(self.inputs.tokens) - 1 if letter is None else letter

    @property
    def at_desk(self) -> bool:
        return self.selection.focus == Focus.DESK

    @property
    def in_chat(self) -> bool:
        """The step back from a chatbot still shows its chat."""
        focus = self.selection.focus
        return focus == Focus.CHAT or (focus == Focus.TOWERS and bool(self.talk.exchanges))

    @property
    def from_above(self) -> bool:
        """The whole machine is on show. A card always stands before the cabinet."""
        return self.selection.focus == Focus.WHOLE and self.staged_card is None

    @property
    def shows_a_slide(self) -> bool:
        return self.tour.slide and self.staged_card is None

    @property
    def top_card(self) -> Card | None:
        return self.selection.overlay or self.selection.card

    @property
    def staged_card(self) -> Card | None:
        selection = self.selection
        return selection.overlay or (None if selection.aside else selection.card)

    def shows(self, *kinds: CardKind) -> bool:
        return isinstance(self.top_card, kinds)

    @property
    def shows_a_menu(self) -> bool:
        return self.top_card is not None and self.top_card.family == Family.MENU

    @property
    def hides_drawers(self) -> bool:
        """A menu or "More" needs their room."""
        return self.top_card is not None and self.top_card.family in (Family.MENU, Family.ASIDE)

    def card_of(self, kind: type[Kind]) -> Kind | None:
        """The open card if it is of this kind, even under an overlay."""
        return self.selection.card if isinstance(self.selection.card, kind) else None


def opening_scene(machine: Machine) -> Scene:
    """The finished machine on the example, with its keenest copier lifted."""
    measured = machine.record[-1] if machine.record else machine.survey
    copier = strongest(measured.heads, machine.shape, "induction") if measured else None
    if not is_drawn_whole(machine):
        return Scene(
            Inputs(machine.steps[-1], machine.tokenize(COPYING.about(""))),
            Selection(
                lifted=copier,
                focus=Focus.THREAD,
                together=False,
                lamps=Lamps.LOOKS,
                skips_first=True,
            ),
            Tour(sentence=COPYING),
        )
    return Scene(
        Inputs(machine.steps[-1], machine.tokenizer.split(QUEEN_EXAMPLE)),
        Selection(lifted=copier, open_mlps=frozenset({0})),
    )
