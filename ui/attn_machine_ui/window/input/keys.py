"""A real keyboard: typing, pasting, input methods, and a focus that reaches every control."""

from PySide6.QtCore import QKeyCombination, Qt
from PySide6.QtGui import QGuiApplication, QInputMethodEvent, QKeyEvent, QKeySequence

from attn_machine.exhibit.changes import actions, room_actions, text_actions
from attn_machine.exhibit.changes import desk_actions as desk
from attn_machine.exhibit.last_action import Success
from attn_machine.exhibit.state import MachineState
from attn_machine.exhibit.surroundings import Curtain
from attn_machine.text.alphabet import LETTERS
from attn_machine.text.folding import read_text
from attn_machine_ui.action_table.action import Action, Request, takes_typing
from attn_machine_ui.action_table.table import action_on
from attn_machine_ui.picture import Picture
from attn_machine_ui.staging.buttons import Button
from attn_machine_ui.staging.part import Target
from attn_machine_ui.window.input.key_places import american_key
from attn_machine_ui.window.input.tab_order import in_working_order

Key = Qt.Key
Modifier = Qt.KeyboardModifier
ENTER = Key.Key_Return, Key.Key_Enter
ARROWS: dict[int, int] = {Key.Key_Left: -1, Key.Key_Right: 1, Key.Key_Down: -1, Key.Key_Up: 1}


class Keys:
    def __init__(self, picture: Picture, request: Request) -> None:
        self._picture, self._request = picture, request
        self._state = picture.state
        self._focus = ""
        self._composing = ""  # the letters of an input method's unfinished word, already in type
        self._composed_text = ""

    @property
    def focused(self) -> Target | None:
        if not self._focus:
            return None
        return next((t for t in self._picture.targets_in_reach() if t.name == self._focus), None)

    def drop_focus(self) -> None:
        self._focus = ""

    def focus_on(self, name: str) -> None:
        self._focus = name

    def move_focus(self, by: int) -> None:
        """Past whatever is switched off, or behind a curtain."""
        targets = in_working_order(self._picture.targets_in_reach())
        stops = (t for t in targets if _is_a_stop(t) or t.name == self._focus)
        names = list(dict.fromkeys(target.name for target in stops)) or [""]
        start = names.index(self._focus) if self._focus in names else min(0, -by)
        self._focus = names[(start + by) % len(names)]

    def press(self, event: QKeyEvent) -> bool:
        """Whether the key meant anything."""
        state, key, focused = self._state, event.key(), self.focused
        self._composing = ""
        if key == Key.Key_Escape:
            self.drop_focus()

        steps = key in ARROWS or (key in ENTER and not (focused and focused.enter_presses))
        if focused and focused.step and steps:
            focused.step(ARROWS.get(key, 0))
        elif focused and key in ENTER:
            focused.press(focused.box.center())
        elif action := action_for(event, state):
            action.perform(state, self._request)
        elif not _types_a_character(event) or state.scene.surroundings.curtain != Curtain.NONE:
            return False
        elif takes_typing(state):
            self.drop_focus()
            (desk.type_entry if state.scene.at_desk else text_actions.type_text)(
                state, event.text()
            )
        elif event.text().isalnum():
            actions.tell(state, Success.PRESS_T)
        return True

    def paste(self) -> None:
        state, pasted = self._state, QGuiApplication.clipboard().text()
        (desk.set_entry if state.scene.at_desk else text_actions.type_text)(state, pasted)

    def compose(self, event: QInputMethodEvent) -> None:
        """Pinyin holds letters back until a word is chosen. A small machine takes them at once."""
        state = self._state
        if state.scene.at_desk:
            desk.type_entry(state, event.commitString())
            return
        if state.machine.reads_pieces:  # it reads Chinese, so it waits for the word to be chosen
            room_actions.compose(state, event.preeditString())
            if event.commitString():
                text_actions.type_text(state, event.commitString())
            return
        if state.scene.inputs.text != self._composed_text:
            self._composing = ""
        if committed := event.commitString():
            folded = read_text(committed, len(committed) * 2).text
            # Letters committed as they were typed are in type already.
            again = bool(self._composing) and folded.startswith(self._composing)
            text_actions.type_text(state, committed, replacing=len(self._composing) if again else 0)
            self._composing = ""
        letters = "".join(c for c in event.preeditString().lower() if c in LETTERS)
        if letters and letters != self._composing:
            edited = letters.startswith(self._composing) or self._composing.startswith(letters)
            text_actions.type_text(state, letters, replacing=len(self._composing) if edited else 0)
            self._composing = letters
        self._composed_text = state.scene.inputs.text


def _is_a_stop(target: Target) -> bool:
    return target.focusable and (not isinstance(target.control, Button) or target.control.enabled)


def action_for(event: QKeyEvent, state: MachineState) -> Action | None:
    held = event.modifiers() & ~Modifier.KeypadModifier
    names = ["Paste"] if event.matches(QKeySequence.StandardKey.Paste) else []
    if event.key():  # an input method's letter may come without a key
        exact = QKeySequence(QKeyCombination(held, Key(event.key())))
        names += exact.toString(), QKeySequence(event.key()).toString()
    names.append(event.text().lower())
    return action_on(names + _names_by_place(event, state), state)


def _names_by_place(event: QKeyEvent, state: MachineState) -> list[str]:
    """For layouts that lack our keys. One that gives a Latin letter keeps to that letter.

    A clicker blanks the screen by the place of the American full stop, whatever stands there.
    """
    place, is_latin = american_key(event), Key.Key_A <= event.key() <= Key.Key_Z
    held = event.modifiers() & ~Modifier.KeypadModifier
    if not place:
        return []
    if held & ~Modifier.ShiftModifier:
        chord = QKeySequence(QKeyCombination(held, Key(ord(place.upper()))))
        return [] if is_latin or _types_a_character(event) else [chord.toString()]
    if takes_typing(state):
        return [place] if place == "." and not is_latin else []
    return [place] if place == "." or not is_latin else []


def _types_a_character(event: QKeyEvent) -> bool:
    """Windows reports AltGr, which types letters, as Ctrl and Alt together."""
    held = event.modifiers()
    control = held & Modifier.ControlModifier and not held & Modifier.AltModifier
    shortcut = control or held & Modifier.MetaModifier
    return event.text() >= " " and event.text() != "\x7f" and not shortcut
