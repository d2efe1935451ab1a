"""Every action with a key, in the order of the keys card. Of two on one key, the earlier wins."""

from collections.abc import Iterable

from attn_machine.exhibit.state import MachineState
from attn_machine.exhibit.surroundings import Curtain
from attn_machine.text.alphabet import LETTERS
from attn_machine_ui.action_table import chat, desk, machine, navigation, window
from attn_machine_ui.action_table.action import Action, holds, in_lecture, takes_typing

# fmt: off
OF_THE_EXHIBIT = (
    navigation.NEXT, navigation.BACK, navigation.SKIP,
    window.FIRST_STOP, window.LAST_STOP, *window.DIAL, window.JUMP, window.PRESENT,
    window.BLANK, window.TYPE, window.CONSOLE, window.SPOTLIGHT, window.ZOOM, machine.PLAY,
    window.SWAP_SCREENS, window.END_SWITCHES, window.START_SHOW,
    *chat.KEYS, machine.ASKER_BACK, machine.ASKER_ON, machine.FIRST_LETTER, machine.LAST_LETTER,
    machine.HEAD_UP, machine.HEAD_DOWN, machine.ERASE, machine.CLEAR, machine.END_LINE,
    desk.WORKING_BACK, desk.WORKING_ON, desk.WORD_BACK, desk.WORD_ON, desk.ERASE, desk.SET,
    navigation.CLOSE, window.KEYS,
    *window.DIGITS, window.CANCEL_PIN,
)
OF_THE_WINDOW = (
    window.FOCUS_ON, window.FOCUS_BACK, window.UNDO, window.PASTE, window.COPY, window.EXPORT,
    window.KEEP, window.EDIT_LESSON, window.FOCUS_EDITOR, machine.TURN_OVER, window.FULL_SCREEN,
    window.REHEARSE, window.TURN_NOTES, window.HOLD_TIMER, window.RESET_TIMER, window.QUIT,
)
# fmt: on


def action_on(names: Iterable[str], state: MachineState) -> Action | None:
    """`names` are all those of one key press, the most exact first."""
    curtained = state.scene.surroundings.curtain != Curtain.NONE
    found = (
        action
        for name in names
        for action in (*OF_THE_EXHIBIT, *OF_THE_WINDOW)
        if name in action.keys + action.clicker_keys + action.typing_keys
        and name in _keys_of(action, state)
        and (action.through_curtain or not curtained)
        and holds(action.offered, state)
    )
    return next(found, None)


def _keys_of(action: Action, state: MachineState) -> tuple[str, ...]:
    """Until typing that was asked for has begun, a clicker's arrows and blank still work."""
    if not takes_typing(state):
        return action.keys + action.clicker_keys
    if not state.scene.surroundings.podium.awaiting:
        return action.keys + action.typing_keys
    unwritten = (key for key in action.clicker_keys if key not in (*LETTERS, "Space"))
    return (*action.keys, *unwritten, *action.typing_keys)


def keys_card(state: MachineState) -> tuple[list[str], list[str]]:
    """Its two columns, by their lines' names in a language file."""
    own = (each.listed_in_lecture if in_lecture(state) else each.listed for each in OF_THE_EXHIBIT)
    general = (each.listed_in_lecture * in_lecture(state) or each.listed for each in OF_THE_WINDOW)
    return _once_each(own), _once_each(general)


def _once_each(names: Iterable[str]) -> list[str]:
    return [name for name in dict.fromkeys(names) if name]
