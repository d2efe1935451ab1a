"""The part of a scene that outlasts a change of beat, and is never undone."""

from dataclasses import dataclass
from enum import StrEnum, auto

from attn_machine.exhibit.close_up import CloseUp


class Curtain(StrEnum):
    """What hangs in front of everything, and takes every touch."""

    NONE = auto()
    COUNTDOWN = auto()
    ATTRACT = auto()
    PIN = auto()
    BLANK = auto()


@dataclass(frozen=True)
class Podium:
    """The presenter's own switches."""

    typing: bool = False  # keys go to the machine, and are not a clicker's
    awaiting: bool = False  # the scene has asked for typing, and none has come yet
    dialled: str = ""  # the number of a stop, as far as it has been typed
    console: bool = False
    spotlight: bool = False
    zoom: CloseUp | None = None
    stop: int | None = None  # the place in the lesson


class Phase(StrEnum):
    READY = auto()
    STARTING = auto()
    GROWING = auto()
    ENDED = auto()
    FAILED = auto()


@dataclass(frozen=True)
class Growth:
    """How the training of the visitor's own machine stands."""

    phase: Phase = Phase.READY
    reason: str = ""  # why it failed, by its name in a language file
    detail: str = ""  # the file that it is saved in, or what the reason is about

    @property
    def busy(self) -> bool:
        return self.phase in (Phase.STARTING, Phase.GROWING)


class Arrival(StrEnum):
    OFFERED = auto()
    DOWNLOADING = auto()
    OPENING = auto()  # Its weights are being read.
    SURVEYING = auto()  # Its heads are being tested, which only the first opening needs.
    FAILED = auto()


@dataclass(frozen=True)
class Fetch:
    """How far a large model has come on its way to the stage."""

    model: str = ""  # This is the download's name.
    arrival: Arrival = Arrival.OFFERED
    share: float = 0  # of that stage
    reason: str = ""  # why it failed, by its name in a language file
    detail: str = ""
    memory: tuple[float, float] = 0, 0  # If it did not fit, these gigabytes were needed and free.

    @property
    def busy(self) -> bool:
        return self.arrival not in (Arrival.OFFERED, Arrival.FAILED)

    def of(self, model: str) -> "Fetch":
        """How things stand with this model, of which news of another says nothing."""
        return self if self.model == model else Fetch(model)


@dataclass(frozen=True)
class Surroundings:
    language: str = "en"
    theme: str = "gallery"
    reduced_motion: bool = False
    larger_text: bool = False
    listening: bool = False  # each screen is read aloud
    by_touch: bool = False  # a finger has been used, so there may be no real keyboard
    composing: str = ""  # An input method holds these letters until a word is chosen for them.
    curtain: Curtain = Curtain.NONE
    seconds_left: int = 0  # of the countdown
    digits_entered: int = 0  # of the PIN
    editing: bool = False  # the lesson's strip is open
    podium: Podium = Podium()
    growth: Growth = Growth()
    fetch: Fetch = Fetch()
    saving: int | None = None  # how much of an export is made, in per cent
