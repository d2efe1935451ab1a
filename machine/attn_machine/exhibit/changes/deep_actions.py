"""What a visitor's hand can do only to the cabinet of a large model."""

from dataclasses import replace

import numpy as np

from attn_machine.exhibit.changes.actions import ask, within
from attn_machine.exhibit.changes.cabinet_actions import can_rearrange, with_part_open
from attn_machine.exhibit.changes.text_actions import set_inputs
from attn_machine.exhibit.last_action import Event, LastAction, Topic
from attn_machine.exhibit.measuring.subjects import lookers, place_sought
from attn_machine.exhibit.scene import Focus, Lamps, Selection
from attn_machine.exhibit.sentences import SENSES
from attn_machine.exhibit.state import MachineState
from attn_machine.model.shape import Head

_LOOKS = LastAction(Topic.HEADS, Event.LOOKS)


def toggle_part(state: MachineState, focus: Focus) -> None:
    """Open that part of the cabinet, or go back to the thread if it is open."""
    scene = state.scene
    is_open = scene.selection.focus == focus and not scene.staged_card
    selection = with_part_open(state, Focus.THREAD if is_open else focus)
    selection = replace(selection, together=False, lamps=Lamps.LOOKS)
    if selection.focus == Focus.LOOKERS:
        selection = replace(selection, sought=place_sought(state) or None, skips_first=True)
    inputs = scene.inputs
    if selection.focus == Focus.SENSES:  # It needs a word that the other sentences end in too.
        inputs = replace(inputs.unsteered, tokens=state.machine.tokenize(SENSES[0]))
        selection = replace(selection, letter=None, senses=Selection.senses)
    state.update(inputs, replace(selection, card=None), LastAction())


def go_to_layer(state: MachineState, layer: int) -> None:
    """Bring that layer into the case, with the same part of it open."""
    selection = state.scene.selection
    stays = selection.focus not in (Focus.FACE, Focus.RODS, Focus.NEIGHBOURS)
    head = Head(within(layer, state.machine.shape.n_layers), (selection.lifted or (0, 0))[1])
    focus = selection.focus if stays else Focus.DIALS
    state.update(replace(selection, lifted=head, together=False, dial=None, focus=focus), _LOOKS)


def seek(state: MachineState, place: int) -> None:
    """Light the heads that look at this word, and take the brightest in hand."""
    selection, asker = state.scene.selection, state.asker or 0
    selection = replace(selection, sought=within(place, asker + 1))
    if selection.focus == Focus.LOOKERS and not state.working:
        levels = lookers(state, selection.sought or 0)
        if levels.any():
            selection = replace(selection, lifted=state.machine.shape.heads[np.argmax(levels)])
    state.update(selection, _LOOKS)


def touch_word(state: MachineState, place: int) -> None:
    """A word that the asker cannot see, or one that is touched a second time, becomes the asker."""
    if place > (state.asker or 0) or place == state.scene.selection.sought:
        ask(state, place)
    else:
        seek(state, place)


def toggle_first(state: MachineState) -> None:
    """The first token cannot be both left out and the word in hand."""
    selection = state.scene.selection
    skips, sought = not selection.skips_first, selection.sought or None
    state.update(replace(selection, skips_first=skips, sought=sought), _LOOKS)


def ask_why_not(state: MachineState, token: int) -> None:
    """Touching the same glass again, or the best guess's own, takes the question back."""
    selection, answer = state.scene.selection, state.label(token)
    is_over = answer == selection.why_not or token == state.best_guess().token
    state.update(replace(selection, why_not="" if is_over else answer), LastAction())


def put_in(state: MachineState, token: int) -> None:
    """Set this piece in the asker's place."""
    inputs, asker = state.scene.inputs, state.asker
    if asker is not None and can_rearrange(state):
        ids = [token if at == asker else each.id for at, each in enumerate(inputs.tokens)]
        state.update(inputs.edited(state.machine.tokenizer.spelled(ids)), LastAction())


def swap_sentence(state: MachineState, which: int) -> None:
    """Exchange the text with one of the two sentences beside it, so that that can be retyped."""
    selection, text = state.scene.selection, "".join(state.shown).rstrip()
    if text and not state.restrained:
        first, second = selection.senses
        inputs = state.scene.inputs.unsteered
        inputs = replace(inputs, tokens=state.machine.tokenize(selection.senses[which]))
        senses = (first, text) if which else (text, second)
        set_inputs(state, inputs, replace(selection, letter=None, senses=senses), LastAction())
