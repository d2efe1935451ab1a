"""What an action is: its words, its keys, its effect, and the rules for when it applies."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto
from functools import partial

from attn_machine.exhibit.card import Card
from attn_machine.exhibit.changes import card_actions
from attn_machine.exhibit.state import MachineState
from attn_machine.exhibit.traits import Needs
from attn_machine.exhibit.venue import VenueKind
from attn_machine_ui.i18n.words import Words, words_of


class WindowRequest(Enum):
    """An effect that lies outside the scene, so only the window can bring it about."""

    UNDO = auto()
    PASTE = auto()
    FOCUS_ON = auto()
    FOCUS_BACK = auto()
    TOGGLE_FULL_SCREEN = auto()
    FILL_SCREEN = auto()
    SWAP_SCREENS = auto()
    ZOOM = auto()
    EDIT_LESSON = auto()
    FOCUS_EDITOR = auto()
    PRESENT = auto()
    REHEARSE = auto()
    TURN_NOTES = auto()
    HOLD_TIMER = auto()
    RESET_TIMER = auto()
    QUIT = auto()
    ENTER_DIGIT = auto()
    SAVE_PICTURE = auto()
    STOP_SAVING = auto()
    SAVE_NUMBERS = auto()
    COPY = auto()
    KEEP_STOP = auto()
    WORKSHEET = auto()
    EXERCISE = auto()
    CLASS_SET = auto()
    COPY_PYTHON = auto()
    EXPORT_GPT2 = auto()
    CHOOSE_BOOKS = auto()
    GROW = auto()
    STOP_GROWING = auto()
    OPEN_MODEL = auto()  # The detail of this and of the next is a download's name.
    GET_MODEL = auto()
    CANCEL_DOWNLOAD = auto()


Request = Callable[[WindowRequest, str], None]
Rule = bool | Callable[[MachineState], object]
Label = str | Callable[[MachineState, Words], str]  # a string names an entry of a language file


@dataclass(frozen=True)
class Action:
    name: str
    effect: Callable[[MachineState], object] | WindowRequest
    label: Label = ""
    sign: str = ""  # drawn in place of words, or before them
    detail: str = ""  # goes with a request

    offered: Rule = True  # by key or by button
    shows: Rule = True  # as a button
    enabled: Rule = True
    way_on: Rule = False  # only that one is cream
    group: str = ""  # like choices share one, and count as one control
    lit: Rule | None = None  # None is for one that is neither on nor off
    struck: Rule = False  # what it stands for has been taken out
    repeats: bool = False  # for as long as its button is held

    # Keys go by Qt's names, or by the small letter that they type.
    keys: tuple[str, ...] = ()
    typing_keys: tuple[str, ...] = ()  # only while keys go into the machine
    clicker_keys: tuple[str, ...] = ()  # only while they do not, in a lecture
    through_curtain: bool = False
    # Its line on the keys card, by its name in a language file.
    listed: str = ""
    listed_in_lecture: str = ""

    def words_for(self, state: MachineState) -> str:
        words = words_of(state)
        if callable(self.label):
            return self.label(state, words)
        return self.label and words(self.label)

    def perform(self, state: MachineState, request: Request) -> None:
        if not holds(self.offered, state) or not holds(self.enabled, state):
            return
        if isinstance(self.effect, WindowRequest):
            request(self.effect, self.detail)
        else:
            self.effect(state)


def holds(rule: Rule, state: MachineState) -> bool:
    return rule if isinstance(rule, bool) else bool(rule(state))


def literally(text: str) -> Label:
    return lambda *_: text


def opening(card: Card) -> Callable[[MachineState], None]:
    return partial(card_actions.toggle_overlay, card=card)


def showing(card: Card) -> Rule:
    return lambda state: state.scene.shows(type(card))


def at_desk(state: MachineState) -> bool:
    return state.scene.at_desk


def at_machine(state: MachineState) -> bool:
    return not state.scene.at_desk


def needing(needs: Needs) -> Rule:
    return lambda state: needs.met_by(state.machine)


def outside_kiosk(state: MachineState) -> bool:
    return not state.venue.kiosk


def in_lecture(state: MachineState) -> bool:
    return state.venue.kind == VenueKind.LECTURE


def takes_typing(state: MachineState) -> bool:
    return not in_lecture(state) or state.scene.surroundings.podium.typing
