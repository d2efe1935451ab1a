"""What was last done, for the caption. Its figures are read from the machine as it stands."""

from dataclasses import dataclass
from enum import StrEnum, auto

from attn_machine.text.folding import Note


class Topic(StrEnum):
    """What the caption is about. Each has a heading and a paragraph in a language file."""

    MACHINE = auto()
    TYPE = auto()
    TUBES = auto()
    HEADS = auto()
    DIALS = auto()
    BAFFLE = auto()
    THREADS = auto()
    PULLING = auto()
    MLP = auto()
    NORM = auto()
    READ_OUT = auto()
    GUESSES = auto()
    DRUM = auto()
    FINISHED = auto()


class Event(StrEnum):
    """What the caption's news is of."""

    GUESS = auto()
    ASKED = auto()
    LOOKS = auto()
    SCORED = auto()
    MAGNIFIED = auto()
    AIMED = auto()
    PULLED = auto()
    FIRING = auto()
    SHUT = auto()
    CHANCE = auto()
    BET = auto()
    TURNED = auto()


class Success(StrEnum):
    """These and the refusals are named as in a language file's notices."""

    UNDONE = auto()
    SAVED = auto()
    KEPT = auto()
    COPIED = auto()
    CANCELLED = auto()
    PRESS_T = auto()
    ONE_SCREEN = auto()
    HOW_TO_END = auto()
    HOW_TO_END_BESIDE_NOTES = auto()
    RELOADED = auto()
    SKIPPED_GPT2 = auto()
    ENDS_WITHOUT_GPT2 = auto()
    SKIPPED_CHATBOT = auto()
    ENDS_WITHOUT_CHATBOT = auto()


class Refusal(StrEnum):
    NOT_A_NUMBER = auto()
    TOO_LARGE = auto()
    TOO_LONG = auto()
    BAFFLE = auto()
    LETTERS_ONLY = auto()
    WORD_FULL = auto()
    NAME_FULL = auto()
    NOT_A_TILE = auto()
    WRONG_PIN = auto()
    NO_SUCH_STOP = auto()
    LESSON_BROKEN = auto()
    LESSON_GONE = auto()
    NOT_OPENED = auto()
    NOT_ADDED = auto()
    NAME_TAKEN = auto()
    BAD_NAME = auto()
    WORDS_FULL = auto()
    FAILED = auto()
    BUSY = auto()
    AIMS_LEFT_OUT = auto()
    GPT2_LEFT_OUT = auto()
    STOPS_LEFT_OUT = auto()
    NO_BEADS = auto()
    NO_WRITING = auto()
    EXPORT_DIED = auto()
    TILES_ONLY = auto()
    QUESTION_FULL = auto()
    NOT_ASKED = auto()
    NOT_WRITTEN = auto()
    FORKS_FULL = auto()
    END_OF_CHAT = auto()


@dataclass(frozen=True)
class LastAction:
    topic: Topic = Topic.MACHINE
    event: Event = Event.GUESS
    token: int | None = None  # whose glass was touched, or that was bet on
    mlp: int | None = None  # the layer of the one that was opened
    # What the visitor is told about the action.
    notes: tuple[Note, ...] = ()
    success: Success | None = None
    refusal: Refusal | None = None
    detail: str = ""  # the file or the cause that either names

    @property
    def bet(self) -> int | None:
        return self.token if self.event == Event.BET else None

    @property
    def quietly(self) -> "LastAction":
        """Without its notices."""
        return LastAction(self.topic, self.event, self.token, self.mlp)
