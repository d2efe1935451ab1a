"""Working the window: at a desktop, from the podium of a lecture, and as a kiosk's staff."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from attn_machine.exhibit import cards
from attn_machine.exhibit.changes import actions, presenting, room_actions
from attn_machine.exhibit.state import MachineState
from attn_machine.exhibit.surroundings import Curtain, Podium
from attn_machine.exhibit.venue import VenueKind
from attn_machine_ui.action_table.action import (
    Action,
    WindowRequest,
    in_lecture,
    literally,
    opening,
    outside_kiosk,
)

FOCUS_ON = Action(
    "focus.on", WindowRequest.FOCUS_ON, keys=("Tab",), through_curtain=True, listed="focus"
)
FOCUS_BACK = Action(
    "focus.back", WindowRequest.FOCUS_BACK, keys=("Backtab", "Shift+Tab"), through_curtain=True
)

_unlocked = partial(Action, offered=outside_kiosk)
UNDO = _unlocked("undo", WindowRequest.UNDO, keys=("Ctrl+Z",), listed="undo")
PASTE = _unlocked("paste", WindowRequest.PASTE, typing_keys=("Paste",))
COPY = _unlocked("export.copy", WindowRequest.COPY, "export.copy", keys=("Ctrl+C",), listed="copy")
EXPORT = _unlocked(
    "options.export", opening(cards.Export()), "options.export", keys=("Ctrl+S",), listed="save"
)
KEEP = _unlocked(
    "options.keep",
    WindowRequest.KEEP_STOP,
    "options.keep",
    keys=("Ctrl+K",),
    clicker_keys=("k",),
    listed="keep",
)
EDIT_LESSON = _unlocked(
    "lesson.edit",
    WindowRequest.EDIT_LESSON,
    "lesson.edit",
    keys=("Ctrl+L",),
    listed="lesson",
)
FOCUS_EDITOR = Action(
    "lesson.focus",
    WindowRequest.FOCUS_EDITOR,
    offered=lambda state: state.scene.surroundings.editing,
    keys=("F6",),
)
PRESENT = Action(
    "lesson.present",
    WindowRequest.PRESENT,
    offered=lambda state: state.venue.kind == VenueKind.DESKTOP,
    keys=("F5",),
    listed="present",
)
QUIT = _unlocked(
    "quit",
    WindowRequest.QUIT,
    "speaker.quit",
    shows=in_lecture,
    keys=("Ctrl+Q",),
    through_curtain=True,
    listed="quit",
    listed_in_lecture="end",
)
FULL_SCREEN = _unlocked("full", WindowRequest.TOGGLE_FULL_SCREEN, keys=("F11",), listed="full")
KEYS = _unlocked(
    "options.keys",
    opening(cards.Keys()),
    "options.keys",
    keys=("F1",),
    clicker_keys=("?",),
    listed="help",
)


def _podium(state: MachineState) -> Podium:
    return state.scene.surroundings.podium


def _switching(change: Callable[[Podium], Podium]) -> Callable[[MachineState], None]:
    return lambda state: room_actions.set_podium(state, change(_podium(state)))


def _begin_typing(state: MachineState) -> None:
    actions.tell(state)
    room_actions.set_podium(state, replace(_podium(state), typing=True, awaiting=False))


_presenting = partial(Action, offered=in_lecture)
START_SHOW = _presenting(
    "start_show", WindowRequest.FILL_SCREEN, keys=("F5",), through_curtain=True
)
BLANK = _presenting(
    "blank",
    partial(room_actions.hang, curtain=Curtain.BLANK),
    clicker_keys=(".", "b"),
    listed_in_lecture="blank",
)
TYPE = _presenting("type", _begin_typing, clicker_keys=("t",), listed_in_lecture="typing")
SPOTLIGHT = _presenting(
    "spotlight",
    _switching(lambda podium: replace(podium, spotlight=not podium.spotlight)),
    clicker_keys=("s",),
    listed_in_lecture="spotlight",
)
CONSOLE = _presenting(
    "console",
    _switching(lambda podium: replace(podium, console=not podium.console)),
    sign="options",
    clicker_keys=("c",),
    listed_in_lecture="console",
)
ZOOM = _presenting("zoom", WindowRequest.ZOOM, clicker_keys=("z",), listed_in_lecture="zoom")
SWAP_SCREENS = _presenting(
    "screens", WindowRequest.SWAP_SCREENS, clicker_keys=("x",), listed_in_lecture="screens"
)
FIRST_STOP, LAST_STOP = (
    _presenting(
        f"jump.{key}",
        partial(presenting.jump, index=index),
        clicker_keys=(key,),
        listed_in_lecture="jump",
    )
    for key, index in (("Home", 0), ("End", -1))
)
DIAL = tuple(
    _presenting(f"dial.{n}", partial(presenting.dial, digit=n), clicker_keys=(n,))
    for n in "1234567890"
)
JUMP = Action(
    "jump",
    presenting.jump_to_dialled,
    offered=lambda state: _podium(state).dialled,
    clicker_keys=("Return", "Enter"),
)
REHEARSE = _presenting(
    "rehearse", WindowRequest.REHEARSE, clicker_keys=("n",), listed_in_lecture="notes"
)
TURN_NOTES = _presenting("notes.turn", WindowRequest.TURN_NOTES, clicker_keys=("m",))
HOLD_TIMER = _presenting(
    "timer.hold", WindowRequest.HOLD_TIMER, clicker_keys=("h",), listed_in_lecture="timer"
)
RESET_TIMER = _presenting("timer.reset", WindowRequest.RESET_TIMER, clicker_keys=("r",))
END_SWITCHES = Action(
    "escape",
    _switching(lambda podium: Podium(stop=podium.stop)),
    offered=lambda state: in_lecture(state) and _podium(state) != Podium(stop=_podium(state).stop),
    keys=("Esc",),
    listed_in_lecture="escape",
)


def _asks_for_pin(state: MachineState) -> bool:
    return state.scene.surroundings.curtain == Curtain.PIN


_on_the_pad = partial(Action, offered=_asks_for_pin, through_curtain=True)
DIGITS = tuple(
    _on_the_pad(f"pin.{n}", WindowRequest.ENTER_DIGIT, literally(n), detail=n, keys=(n,))
    for n in "1234567890"
)
CANCEL_PIN = _on_the_pad("pin.cancel", room_actions.raise_curtain, "curtain.cancel", keys=("Esc",))
