"""A beat is a recipe for a scene. It asks for heads and steps by what they do, not by number."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import Enum, Flag, auto
from typing import Literal

from attn_machine.asking.inputs import Inputs
from attn_machine.asking.taught import Taught
from attn_machine.desk.sheet import Sheet
from attn_machine.exhibit import cards
from attn_machine.exhibit.card import Card
from attn_machine.exhibit.chat.talk import Talk, Tray
from attn_machine.exhibit.last_action import Event
from attn_machine.exhibit.library import SMALL
from attn_machine.exhibit.measuring.measurements import Measures
from attn_machine.exhibit.scene import Drawer, Focus, Lamps, Scene, Selection, Tour, Writing
from attn_machine.exhibit.sentences import Sentence
from attn_machine.exhibit.traits import is_drawn_whole
from attn_machine.measure.jump import jump_of
from attn_machine.measure.roles import strongest, with_role
from attn_machine.model.sampling import Sampling
from attn_machine.model.shape import Head
from attn_machine.probes.workings import what_followed
from attn_machine.store.catalogue import CHATBOT, GPT2
from attn_machine.store.machine import Machine
from attn_machine.text.alphabet import QUEEN_EXAMPLE
from attn_machine.text.greeting import as_an_answer
from attn_machine.text.own_word import planted
from attn_machine.text.replacing import place_of_last

Book = Literal["minute", "door", "chapter", "desk_lesson", "experiment", "gpt2"]
CHAT_DOOR = 5


class Typing(Enum):
    """What the keys do."""

    TEXT = auto()  # They add to the machine's text.
    WORD = auto()  # They spell a made-up word, which is planted twice.
    GREETING = auto()  # They spell a name, which the machine is then left to finish.
    SLOT = auto()  # They spell the name in a prepared sentence.
    CHAT = auto()  # They write a question to the chatbot.
    SWAP = auto()  # They spell what stands in a large model's second text.
    PICK = auto()  # They choose one of the game's tiles.


class Feature(Flag):
    """What a beat adds to its screen."""

    NOTHING = 0
    NAME_SLOTS = auto()  # The row of type has a slot ready for each letter that is to come.
    HANDLE = auto()  # The thread has a handle to drag it by.
    STEERING = auto()  # A switch lets that handle move one head, or all that share its job.
    TAGS_BUTTON = auto()
    CRANK = auto()
    RATE_DIAL = auto()
    DOORS = auto()
    SPACE_BUTTON = auto()
    GOALS = auto()  # Each gauge shows where its needle is wanted.
    TALLY = auto()  # The game is over, and the day's tally is shown.
    TRIAL = auto()  # Buttons pull some of the copiers, all of them, or a control group.


@dataclass(frozen=True)
class Beat:
    chapter: int
    name: str  # also its section in a language file
    focus: Focus
    finding: Event | str | None = None  # its measured sentence: news, one by name, or its card's
    deeper: str = ""  # the formula behind it
    card: Card | None = None
    text: str = QUEEN_EXAMPLE
    letter: int | None = None
    lift: str | None = None  # the strongest head in this role
    pull: str | None = None  # likewise
    pull_all: bool = False  # and every other head that has the role
    moment: Literal["first", "before the jump", "after the jump", "last"] = "last"
    open_mlp: bool = False
    covered: bool = False
    cache: bool = True
    cranks: int = 0  # letters written on arriving
    plays: bool = False  # it offers to play the training through
    on_short_route: bool = False
    passed_by: bool = False  # "Next" skips it. "More", the menu or its number opens it
    notch: int = 0  # how far its crank has been turned on arriving
    alone: bool = False  # its thread is the lifted head's own, and not that of all with its job
    book: Book = "chapter"  # what `chapter` counts
    mark: str = ""  # the thing to touch: a target's name, or a group's
    drawer: Drawer | None = None  # the one that its instruction needs
    aside: bool = True  # it is about the cabinet, so its card waits behind "Show the numbers"
    tags: bool = False
    fresh: bool = False  # it asks for a new text, so the first key takes the example away
    named: Callable[[str], str] | None = None  # its text, once a visitor has given a name
    sentence: Sentence | None = None  # takes the place of `text`, and may have a slot for the name
    swaps: str = ""  # Its second text has another word where this one last stands.
    lamps: Lamps | None = None
    temperature: float = 1
    sheet: Sheet | None = None
    own_word: bool = False  # the text is the visitor's word, planted twice
    in_kiosk: bool = True
    measures: Measures = Measures.NOTHING  # for its sentence
    typing: Typing = Typing.TEXT
    features: Feature = Feature.NOTHING
    prompt: str = "guided"  # how its words follow the visitor. See `narration/prompts.py`
    sources: tuple[str, ...] = ()  # the papers behind a beat that has no formula
    round: int = 0  # This is its round of the game, which then sets its text.
    carries_on: bool = False  # It keeps the inputs that the beat before it was left with.
    talk: Callable[[str], Talk] | None = None  # This is its chat, given the visitor's name.
    tray: Tray = Tray.NOTHING
    leads_to: str = ""  # A door's last beat offers this beat of the tour, to go deeper.

    @property
    def machine(self) -> str:
        """The library's name for the machine that it is about."""
        if (self.book, self.chapter) == ("door", CHAT_DOOR):
            return CHATBOT
        return GPT2 if self.book == "gpt2" else SMALL

    @property
    def is_brief(self) -> bool:
        """It is for passers-by, who read only a few words."""
        return self.on_short_route or self.book == "door"

    def scene(self, machine: Machine, word: str = "") -> Scene:
        """The beat's example on this machine."""
        shares, shape = machine.measured_at(machine.steps[-1]).heads, machine.shape
        pulled: set[Head] = {strongest(shares, shape, self.pull)} if self.pull else set()
        if self.pull and self.pull_all:
            pulled.update(with_role(shares, shape, self.pull))
        tokens = () if self.talk else machine.tokenize(self.text_for(word))
        card = self.card
        if isinstance(card, cards.Score):  # It opens on the letter that would be copied.
            card = cards.Score(what_followed(tokens, len(tokens) - 1) or 0)
        if isinstance(card, cards.Swap):
            card = replace(card, changed=place_of_last(self.swaps, tokens))
        taught = Taught(self.text, as_an_answer(word)) if self.focus == Focus.TEACHING else None
        return Scene(
            Inputs(self._step(machine), tokens, frozenset(pulled), taught=taught),
            Selection(
                letter=self.letter,
                lifted=strongest(shares, shape, self.lift) if self.lift else None,
                open_mlps=frozenset({0} if self.open_mlp else ()),
                card=card,
                aside=self.aside and card is not None,
                focus=self.focus,
                notch=self.notch,
                drawer=self.drawer,
                tags=self.tags,
                lamps=self.lamps,
                together=is_drawn_whole(machine) and not self.alone,
            ),
            Tour(
                self.name,
                covered=self.covered,
                word=word,
                naming=self.typing == Typing.GREETING,
                fresh=self.fresh,
                sentence=self.sentence,
            ),
            Writing(Sampling(self.temperature), self.cache),
            self.sheet or Sheet(),
            talk=self.talk(word) if self.talk else Talk(),
        )

    def text_for(self, word: str) -> str:
        if self.sentence:
            return self.sentence.about(word.strip())
        if self.own_word:
            return planted(word)
        if self.named and (word or self.book in ("minute", "door")):
            return self.named(word)
        return self.text

    def _step(self, machine: Machine) -> int:
        jump, last = jump_of(machine), machine.steps[-1]
        return {
            "first": 0,
            "before the jump": jump.start if jump else 0,
            "after the jump": jump.end if jump else last,
            "last": last,
        }[self.moment]
