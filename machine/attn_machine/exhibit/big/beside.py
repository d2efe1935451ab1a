"""The small machine, given the text that the big one has."""

from attn_machine.exhibit.library import SMALL
from attn_machine.exhibit.scene import Inputs, Route, Selection, Tour, opening_scene
from attn_machine.exhibit.state import MachineState
from attn_machine.text.tokenizer import text_of


def small_machine_beside(state: MachineState) -> MachineState:
    """Its thread is the first minute's: that of all the heads that copy."""
    small, tokens = state.library[SMALL], state.scene.inputs.tokens
    scene = opening_scene(small)
    inputs = Inputs(small.steps[-1], small.tokenize(text_of(tokens[: (state.asker or 0) + 1])))
    groups = inputs, Selection(lifted=scene.selection.lifted), Tour(route=Route.MINUTE)
    return MachineState(small, scene.having(*groups), state.venue)
