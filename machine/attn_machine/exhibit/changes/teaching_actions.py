"""Teaching by hand. Each whole turn of the crank is one step of gradient descent."""

from dataclasses import replace

from attn_machine.asking.taught import MOST_TURNS, RATES
from attn_machine.exhibit.changes.actions import within
from attn_machine.exhibit.last_action import LastAction
from attn_machine.exhibit.measuring.learning import pupil_of
from attn_machine.exhibit.scene import Running
from attn_machine.exhibit.state import MachineState
from attn_machine.model.descent_limits import USUAL_STEPS


def take_a_step(state: MachineState, running: Running = Running.NOTHING) -> None:
    """Move the weights, and leave the crank at the start of its next turn."""
    scene = state.scene
    if taught := scene.inputs.taught:
        rates = (*taught.rates, scene.selection.rate) if len(taught.rates) < MOST_TURNS else ()
        state.update(
            replace(scene.inputs, taught=replace(taught, rates=rates)),
            replace(scene.selection, notch=0),
            replace(scene.tour, running=running),
            LastAction(),
        )


def has_had_enough(state: MachineState) -> bool:
    """It has learned the answer, or has had as many turns as that should take."""
    pupil, taught = pupil_of(state), state.scene.inputs.taught
    return pupil is None or taught is None or pupil.has_learned or len(taught.rates) >= USUAL_STEPS


def mark_on_dial(state: MachineState) -> int:
    return RATES.index(state.scene.selection.rate)


def set_rate(state: MachineState, mark: int) -> None:
    state.update(replace(state.scene.selection, rate=RATES[within(mark, len(RATES))]))
