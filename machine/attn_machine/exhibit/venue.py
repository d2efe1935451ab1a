"""Where the exhibit stands, and what it offers there. Only the lesson and the voices change."""

from dataclasses import dataclass, field, replace
from enum import StrEnum, auto
from pathlib import Path

from attn_machine.exhibit.scene import Route, Scene
from attn_machine.store.catalogue import DOWNLOADS
from attn_machine.store.machine import Machine
from attn_machine.text.word_filter import WordFilter

Wording = dict[str, str]  # by language; the first serves for any other


class VenueKind(StrEnum):
    DESKTOP = auto()
    KIOSK = auto()
    LECTURE = auto()


@dataclass(frozen=True)
class Stop:
    """One scene of a lesson."""

    scene: Scene
    machine: Machine
    title: Wording = field(default_factory=dict)
    notes: Wording = field(default_factory=dict)
    # The audience reads these in place of the exhibit's own.
    instruction: Wording = field(default_factory=dict)
    prose: Wording = field(default_factory=dict)
    # Only a slide has these three. Its picture is named from the lesson's folder.
    lines: Wording = field(default_factory=dict)
    picture: str = ""
    description: Wording = field(default_factory=dict)
    typing: bool | None = None  # whether it takes typing at once; None leaves that to its scene
    # This is the stop after each click. With None, the clicker does the scene's own experiment.
    then: tuple["Stop", ...] | None = None
    # It is on the download of this name, which is not open. Until then its scene is that door.
    awaits: str = ""
    is_old: bool = field(default=False, compare=False)  # Its lesson is from before the cabinet.
    source: str = field(default="", compare=False, repr=False)  # the entries that it was read from

    def after(self, clicks: int) -> "Stop":
        return (self, *(self.then or ())[:clicks])[-1]


def in_language(wording: Wording, language: str) -> str:
    return wording.get(language) or next(filter(None, wording.values()), "")


@dataclass(frozen=True)
class Venue:
    kind: VenueKind = VenueKind.DESKTOP
    title: str = ""  # the museum's own
    languages: tuple[str, ...] = ()  # none named is all of them
    voices: tuple[str, ...] = ()  # the languages that this computer can speak
    chapters: tuple[int, ...] | None = None  # None is all of them
    rooms: tuple[Route, ...] = (Route.DESK, Route.EXPERIMENTS)
    models: tuple[str, ...] = tuple(DOWNLOADS)  # These downloads may be opened.
    free_typing: bool = False  # into an open-ended machine, at a kiosk
    opening_text: str = ""  # which staff gave with a flag
    word_filter: WordFilter = field(default_factory=WordFilter)
    lesson: tuple[Stop, ...] = ()
    lesson_file: Path | None = None
    lesson_text: str = ""  # as in that file, to be edited or read again

    @property
    def kiosk(self) -> bool:
        return self.kind == VenueKind.KIOSK

    def without(self, *models: str) -> "Venue":
        return replace(self, models=tuple(name for name in self.models if name not in models))

    @property
    def awaited(self) -> list[str]:
        """The downloads that the lesson's stops are waiting for, in the order of the stops."""
        return list(dict.fromkeys(stop.awaits for stop in self.lesson if stop.awaits))
