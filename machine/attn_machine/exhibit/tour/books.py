"""Every beat, by its name, and what the beat on show declares."""

from itertools import chain

from attn_machine.errors import InputError
from attn_machine.exhibit.scene import Drawer, Focus, Route, Scene
from attn_machine.exhibit.tour.beat import Beat, Feature, Typing
from attn_machine.exhibit.tour.beats import BEATS
from attn_machine.exhibit.tour.desk_beats import DESK_BEATS
from attn_machine.exhibit.tour.doors.breaking import BREAKING
from attn_machine.exhibit.tour.doors.chatbot import CHATBOT_BEATS
from attn_machine.exhibit.tour.doors.game import GAME
from attn_machine.exhibit.tour.doors.inside import INSIDE
from attn_machine.exhibit.tour.doors.teaching import TEACHING
from attn_machine.exhibit.tour.experiments import EXPERIMENTS
from attn_machine.exhibit.tour.gpt2_beats import GPT2_BEATS
from attn_machine.exhibit.tour.minute import HUB, MINUTE

# The beats behind each of the small machine's doors, in the order in which the doors stand.
DOORS: tuple[tuple[Beat, ...], ...] = (
    INSIDE,
    BREAKING,
    TEACHING,
    GAME,
)
DOOR_NAMES = {1: "inside", 2: "break", 3: "teach", 4: "beat", 5: "chat"}
SMALL_BEATS = *MINUTE, *BEATS, *DESK_BEATS, *EXPERIMENTS, *chain(*DOORS)
BEAT_NAMED = {beat.name: beat for beat in (*SMALL_BEATS, *GPT2_BEATS, *CHATBOT_BEATS)}
ROUTE_OF = {
    "minute": Route.MINUTE,
    "door": Route.DOOR,
    "chapter": Route.WHOLE,
    "desk_lesson": Route.DESK,
    "experiment": Route.EXPERIMENTS,
    "gpt2": Route.GPT2,
}


def current_beat(scene: Scene) -> Beat | None:
    return BEAT_NAMED[scene.tour.beat] if scene.tour.beat else None


def beat_has(scene: Scene, feature: Feature) -> bool:
    beat = current_beat(scene)
    return beat is not None and bool(beat.features & feature)


def beat_typing(scene: Scene) -> Typing:
    beat = current_beat(scene)
    return beat.typing if beat else Typing.TEXT


def has_crank(scene: Scene) -> bool:
    """Whether a crank that writes is on show."""
    selection = scene.selection
    is_out = selection.focus == Focus.THICKET or selection.drawer == Drawer.WRITING
    return is_out or beat_has(scene, Feature.CRANK)


def beat_numbered(chapter: int, number: int = 1, book: str = "chapter") -> Beat:
    in_book = [beat for beat in BEAT_NAMED.values() if beat.book == book]
    beats, kind = [beat for beat in in_book if beat.chapter == chapter], book.replace("_", " ")
    if not beats:
        raise InputError(f"there is no {kind} {chapter}: the exhibit has {in_book[-1].chapter}")
    if not 1 <= number <= len(beats):
        raise InputError(f"there is no beat {number}: {kind} {chapter} has {len(beats)}")
    return beats[number - 1]


def visited_at(beat: Beat, visited: frozenset[str]) -> frozenset[str]:
    """Add this beat's door, or the hub. GPT-2 is a door only for someone who has seen the hub."""
    if beat.book == "door":
        return visited | {DOOR_NAMES[beat.chapter]}
    if beat.book == "gpt2" and visited:
        return visited | {"gpt2"}
    return visited | {"hub"} if beat is HUB else visited


def title_of(beat: Beat) -> str:
    """Name the entry of a language file that holds its chapter's title."""
    return f"{beat.book}.{DOOR_NAMES[beat.chapter] if beat.book == 'door' else beat.chapter}"


def number_of(beat: Beat) -> int:
    """Its place in its chapter, from 1."""
    fellows = (b for b in BEAT_NAMED.values() if (b.book, b.chapter) == (beat.book, beat.chapter))
    return list(fellows).index(beat) + 1
