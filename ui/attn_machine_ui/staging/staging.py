"""What has the stage, and how the picture is shared among it, the words, the type and the console.

The whole machine and the desk stand beside the words. Anything else stands under the words and over
the face's row of type, so that the text and the guess stay in view. Only a menu stands without.
"""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF

from attn_machine.exhibit.card import Card
from attn_machine.exhibit.last_action import Topic
from attn_machine.exhibit.scene import Drawer, Focus, Route, Scene
from attn_machine.exhibit.state import MachineState
from attn_machine.exhibit.tour.beat import Feature
from attn_machine.exhibit.tour.books import beat_has, has_crank
from attn_machine.exhibit.venue import VenueKind
from attn_machine.model.ablation import only_heads
from attn_machine_assets.dimensions import FACE_BENCH_FOOT, FACE_SORT_HEIGHT
from attn_machine_ui.action_table.navigation import at_the_doors
from attn_machine_ui.drawing.motion import Motion, clamp
from attn_machine_ui.drawing.view import View
from attn_machine_ui.staging.card_sizes import CARD_WIDTH
from attn_machine_ui.staging.layout import CONSOLE_TOP, DRAWER_TOP, HEIGHT, WIDTH

HEADING_FOOT, HEADING_GAP = 200, 18
LOW_SORT, BENCH_LIP = 70, 20
LARGEST_CARD = 1.4
TAG_ROOM = 50  # over the type
LOWEST_ARCH, TALLEST_ARCH = 44, 136
LOW_REACH = 440  # in a kiosk, no button stands higher than this
TITLE_ROOM = 66  # on a menu, over its first button
SLIDE, JOURNEY = 0.3, 0.9  # seconds


class Mode(Enum):
    WHOLE = auto()
    CLOSE_UP = auto()
    FACE = auto()
    CARD = auto()
    DESK = auto()


class CardSize(NamedTuple):
    height: int
    alone: bool  # without the face's row of type: it has its own, or is a menu


def mode_of(scene: Scene) -> Mode:
    focus = scene.selection.focus
    if scene.staged_card:
        return Mode.CARD
    if focus == Focus.PLATE and scene.selection.lifted is None:
        return Mode.WHOLE
    modes = {Focus.WHOLE: Mode.WHOLE, Focus.FACE: Mode.FACE, Focus.DESK: Mode.DESK}
    return modes.get(focus, Mode.CLOSE_UP)


def has_glasses(state: MachineState) -> bool:
    wanted = not at_the_doors(state) and not beat_has(state.scene, Feature.NO_GLASSES)
    return wanted and mode_of(state.scene) == Mode.FACE


def has_lamps(scene: Scene) -> bool:
    """They give way to a card and to the crank."""
    return scene.selection.lamps is not None and not scene.staged_card and not has_crank(scene)


def tells_of_heads(scene: Scene) -> bool:
    """Under a lamp board, the dials and the head's name wait until heads are touched."""
    just_arrived = scene.last_action.topic in (Topic.MACHINE, Topic.FINISHED)
    return has_lamps(scene) and not scene.tour.beat and not just_arrived


def has_seal(scene: Scene) -> bool:
    """A seal shows tampering, except in the first minute, which has its own words for it."""
    tampered = bool(scene.inputs.aims) or not only_heads(scene.inputs.pulled)
    return tampered and scene.tour.route != Route.MINUTE and not scene.at_desk


def has_console(state: MachineState) -> bool:
    return state.venue.kind != VenueKind.LECTURE or state.scene.surroundings.podium.console


def open_drawer(state: MachineState) -> Drawer | None:
    scene = state.scene
    return None if scene.hides_drawers or not has_console(state) else scene.selection.drawer


@dataclass(frozen=True)
class Arrangement:
    """Where things come to rest."""

    mode: Mode
    floor: float  # the console's top, or where it would be
    card_size: CardSize | None
    ceiling: float = HEADING_FOOT

    @property
    def has_row(self) -> bool:
        alone = self.card_size is not None and self.card_size.alone
        return self.mode not in (Mode.WHOLE, Mode.DESK) and not alone

    @property
    def bench(self) -> float:
        """The line on which the type stands."""
        low = self.floor - BENCH_LIP
        return min(low, CONSOLE_TOP - FACE_BENCH_FOOT) if self.mode == Mode.FACE else low

    @property
    def sort_height(self) -> float:
        return FACE_SORT_HEIGHT if self.mode == Mode.FACE else LOW_SORT

    @property
    def room(self) -> QRectF:
        """Between the words and the type."""
        foot = self.bench - self.sort_height - TAG_ROOM if self.has_row else self.floor - 20
        return QRectF(QPointF(0, self.ceiling), QPointF(WIDTH, foot))

    @property
    def card_view(self) -> View:
        """From the card's own units to the picture's. Room is left under it for the thread."""
        room, height = self.room, self.card_size.height if self.card_size else 1
        scale = min(LARGEST_CARD, int(10 * room.height() / height + 0.01) / 10)
        spare = room.height() - scale * height - (TALLEST_ARCH - TAG_ROOM) * self.has_row
        gap = max(spare // 2, min(HEADING_GAP, room.height() - scale * height))
        return View(scale, round((WIDTH - scale * CARD_WIDTH) / 2), room.top() + round(gap))

    @property
    def card(self) -> QRectF:
        """Empty if no card has the stage."""
        if self.card_size is None:
            return QRectF()
        return self.card_view.transform.mapRect(QRectF(0, 0, CARD_WIDTH, self.card_size.height))

    @property
    def arch(self) -> float:
        """How high the thread over the type may rise, or 0 if there is no room for it."""
        if self.mode == Mode.FACE:
            return TALLEST_ARCH
        gap = self.bench - self.sort_height - self.card.bottom() - 26
        return min(gap, TALLEST_ARCH) if self.mode == Mode.CARD and gap >= LOWEST_ARCH else 0


class Staging:
    """The arrangement, and the glides that lead to it from the last one."""

    def __init__(
        self, state: MachineState, motion: Motion, size_of: Callable[[Card], CardSize]
    ) -> None:
        self._state, self._size_of = state, size_of
        self.rest = self._arranged()
        self.board = motion.stately(CONSOLE_TOP, SLIDE)  # the console's top
        self.cover = motion.stately(seconds=JOURNEY)  # 1 when the machine is out of sight
        self.row_out = motion.stately(seconds=JOURNEY)  # 0 while the type lies in the machine
        self.row_shown = motion.quick(1)  # 0 while a card stands alone
        self.bench = motion.stately((self.rest.bench, self.rest.sort_height), SLIDE)

    def _arranged(self) -> Arrangement:
        state, card = self._state, self._state.scene.staged_card
        floor = DRAWER_TOP if open_drawer(state) else CONSOLE_TOP
        low = state.venue.kiosk and state.scene.shows_a_menu
        ceiling = LOW_REACH - TITLE_ROOM if low else HEADING_FOOT
        return Arrangement(
            mode_of(state.scene), floor, self._size_of(card) if card else None, ceiling
        )

    def follow(self) -> None:
        last, self.rest = self.rest, self._arranged()
        rest = self.rest
        # Only the journey between the face and the machine is worth watching.
        seconds = JOURNEY if {last.mode, rest.mode} == {Mode.FACE, Mode.WHOLE} else 0.45
        if rest.mode != last.mode:
            self.cover.seconds = self.row_out.seconds = seconds
        self.board.to(rest.floor if has_console(self._state) else HEIGHT + 4)
        self.cover.to(rest.mode in (Mode.FACE, Mode.CARD))
        self.row_out.to(rest.mode not in (Mode.WHOLE, Mode.DESK))
        self.row_shown.to(rest.mode != Mode.CARD or rest.has_row)
        if rest.has_row:
            move = self.bench.to if last.has_row else self.bench.jump
            move((rest.bench, rest.sort_height))

    @property
    def drawn_out(self) -> float:
        """How plainly a drawer's contents show: they appear as it comes to the top."""
        return clamp(1 - (float(self.board) - DRAWER_TOP) / 30)

    @property
    def risen(self) -> float:
        """In a lecture the console's buttons appear as its board comes to rest."""
        return clamp(1 - (float(self.board) - CONSOLE_TOP) / 20)

    @property
    def moving(self) -> bool:
        return any(glide.moving for glide in (self.board, self.cover, self.row_out, self.bench))
