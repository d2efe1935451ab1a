"""What has the stage, and how the picture is shared among it, the words and the console.

The whole machine and the desk stand beside the words. The cabinet stands under them, with its
glasses beside them. A card stands before the cabinet's works, so that the text and the guess stay
in view. Only a menu, or a card with a text of its own, stands without the cabinet.
"""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF

from attn_machine.exhibit import cards
from attn_machine.exhibit.cabinet.arrangement import Bay, arrangement
from attn_machine.exhibit.card import Card
from attn_machine.exhibit.scene import Drawer, Focus, Route, Scene
from attn_machine.exhibit.state import MachineState
from attn_machine.exhibit.venue import VenueKind
from attn_machine.model.ablation import only_heads
from attn_machine_ui.drawing.motion import Motion, clamp
from attn_machine_ui.drawing.view import View
from attn_machine_ui.staging.card_sizes import CARD_WIDTH
from attn_machine_ui.staging.layout import CONSOLE_TOP, DRAWER_TOP, HEIGHT, WIDTH

HEADING_FOOT, HEADING_GAP = 200, 18
WORKS_TOP, TYPE_ROOM = (
    286,
    128,
)  # A card before the cabinet keeps clear of its glasses and its type.
LARGEST_CARD, LARGEST_BEFORE_WORKS = 1.4, 1.3
LOW_REACH = 440  # in a kiosk, no button stands higher than this
TITLE_ROOM, UNTITLED_ROOM = 66, 20  # on a menu, over its first button
ON_THE_CORNICE = 900
SLIDE = 0.3  # seconds


class Mode(Enum):
    WHOLE = auto()
    CABINET = auto()
    CARD = auto()
    DESK = auto()
    SLIDE = auto()


class CardSize(NamedTuple):
    height: int
    alone: bool  # without the cabinet: it has its own, or is a menu


def mode_of(scene: Scene) -> Mode:
    if scene.staged_card:
        return Mode.CARD
    if scene.tour.slide:
        return Mode.SLIDE
    return {Focus.WHOLE: Mode.WHOLE, Focus.DESK: Mode.DESK}.get(scene.selection.focus, Mode.CABINET)


def has_seal(scene: Scene) -> bool:
    """A seal shows tampering, except in the first minute, which has its own words for it.

    A pulled head is plain to see. It is sealed only in free play on the cabinet, where the console
    has no room for "Put all back" and the seal does that button's work.
    """
    inputs, is_free = scene.inputs, scene.tour.beat is None and not scene.from_above
    has_button = scene.selection.drawer == Drawer.HEADS
    pulled = not only_heads(inputs.pulled) or (bool(inputs.pulled) and is_free and not has_button)
    if scene.tour.route == Route.MINUTE or scene.at_desk or scene.shows_a_menu:
        return False
    return inputs.is_steered or pulled


def has_console(state: MachineState) -> bool:
    return state.venue.kind != VenueKind.LECTURE or state.scene.surroundings.podium.console


def open_drawer(state: MachineState) -> Drawer | None:
    scene = state.scene
    return None if scene.hides_drawers or not has_console(state) else scene.selection.drawer


@dataclass(frozen=True)
class Placement:
    """Where things come to rest."""

    mode: Mode
    floor: float  # the console's top, or where it would be
    card_size: CardSize | None
    ceiling: float = HEADING_FOOT
    has_lamps: bool = False  # Their board fills the bay to its top.

    @property
    def has_row(self) -> bool:
        alone = self.card_size is not None and self.card_size.alone
        return self.mode not in (Mode.WHOLE, Mode.DESK, Mode.SLIDE) and not alone

    @property
    def corner(self) -> QPointF:
        """The seal or the End button has its top left here, clear of the words and the glasses."""
        if not self.has_row:
            return QPointF(WIDTH - 196, 6)
        return QPointF(ON_THE_CORNICE if self.has_lamps else 6, WORKS_TOP - 6)

    @property
    def room(self) -> QRectF:
        """A card may take this much, between the words and the type."""
        if self.has_row:
            return QRectF(QPointF(0, WORKS_TOP), QPointF(WIDTH, self.floor - TYPE_ROOM))
        return QRectF(QPointF(0, self.ceiling), QPointF(WIDTH, self.floor - 20))

    @property
    def card_view(self) -> View:
        """From the card's own units to the picture's.

        Before the cabinet it stands high, so that a short one leaves the open part in sight.
        """
        room, height = self.room, self.card_size.height if self.card_size else 1
        largest = LARGEST_BEFORE_WORKS if self.has_row else LARGEST_CARD
        scale = min(largest, int(10 * room.height() / height + 0.01) / 10)
        spare = room.height() - scale * height
        gap = 0 if self.has_row else max(spare // 2, min(HEADING_GAP, spare))
        return View(scale, round((WIDTH - scale * CARD_WIDTH) / 2), room.top() + round(gap))

    @property
    def card(self) -> QRectF:
        """Empty if no card has the stage."""
        if self.card_size is None:
            return QRectF()
        return self.card_view.transform.mapRect(QRectF(0, 0, CARD_WIDTH, self.card_size.height))


class Staging:
    """The arrangement, and the glides that lead to it from the last one."""

    def __init__(
        self, state: MachineState, motion: Motion, size_of: Callable[[Card], CardSize]
    ) -> None:
        self._state, self._size_of = state, size_of
        self.rest = self._placement()
        self.board = motion.stately(CONSOLE_TOP, SLIDE)  # the console's top
        self.lift = motion.stately(
            CONSOLE_TOP - DRAWER_TOP, SLIDE
        )  # how far down the machine stands

    def _placement(self) -> Placement:
        state, card = self._state, self._state.scene.staged_card
        floor = DRAWER_TOP if open_drawer(state) else CONSOLE_TOP
        low = state.venue.kiosk and state.scene.shows_a_menu
        over_its_buttons = UNTITLED_ROOM if isinstance(card, cards.Menu) else TITLE_ROOM
        ceiling = LOW_REACH - over_its_buttons if low else HEADING_FOOT
        has_lamps = arrangement(state.scene).bay == Bay.LAMPS
        return Placement(
            mode_of(state.scene), floor, self._size_of(card) if card else None, ceiling, has_lamps
        )

    def follow(self) -> None:
        self.rest = rest = self._placement()
        self.board.to(rest.floor if has_console(self._state) else HEIGHT + 4)
        # The desk keeps clear of a drawer, which a touch on it can open.
        self.lift.to(0 if self._state.scene.at_desk else rest.floor - DRAWER_TOP)

    @property
    def lifted(self) -> View:
        """From where things are on the whole machine to where they are in the picture."""
        return View(1, 0, float(self.lift))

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
        return self.board.moving or self.lift.moving
