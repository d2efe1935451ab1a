"""The experiment of the screen on show, done one step at a time, as a clicker does it.

A deck of slides takes every step, so that it can print a stop before and after.
"""

from attn_machine.exhibit.changes import actions, game_actions, own_name, presenting
from attn_machine.exhibit.game.table import awaits_pick
from attn_machine.exhibit.scene import Focus
from attn_machine.exhibit.state import MachineState
from attn_machine.exhibit.tour.chat_performing import Step, next_chat_step


def can_perform(state: MachineState) -> bool:
    """It must become false after a finite number of steps, since a deck takes them all."""
    return _next_step(state) is not None


def perform(state: MachineState) -> None:
    """Take the next step. It may leave something running, such as a crank, or to be measured."""
    if step := _next_step(state):
        step(state)


def _next_step(state: MachineState) -> Step | None:
    scene = state.scene
    if scene.selection.focus == Focus.CHAT:
        return next_chat_step(state)
    if scene.tour.naming:
        return own_name.plant if own_name.can_plant(state) else None
    if awaits_pick(scene):
        return game_actions.pick_or_pass
    if scene.tour.covered:
        return actions.uncover
    return presenting.take_motion_on if presenting.works_a_motion(state) else None
