"""What a visitor can do to the drum, which holds the recorded steps of training."""

from dataclasses import replace

from attn_machine.exhibit.changes.actions import within
from attn_machine.exhibit.last_action import Event, LastAction, Topic
from attn_machine.exhibit.scene import Running
from attn_machine.exhibit.state import MachineState


def turn_drum(state: MachineState, index: int, running: Running = Running.NOTHING) -> None:
    """Take the weights of the recorded step with this place in the record."""
    scene, steps = state.scene, state.machine.steps
    state.update(
        replace(scene.inputs, step=steps[within(index, len(steps))]),
        replace(scene.tour, running=running),
        LastAction(Topic.DRUM, Event.TURNED),
    )


def drum_index(state: MachineState) -> int:
    return state.machine.nearest_index(state.scene.inputs.step)


def step_drum(state: MachineState, by: int) -> None:
    turn_drum(state, drum_index(state) + by)


def can_step_drum(state: MachineState, by: int) -> bool:
    return 0 <= drum_index(state) + by < len(state.machine.steps)


def toggle_training(state: MachineState) -> None:
    """Play the training through from its first step, or stop it."""
    if state.scene.tour.running == Running.TRAINING:
        state.update(replace(state.scene.tour, running=Running.NOTHING))
    else:
        turn_drum(state, 0, Running.TRAINING)


def play_on(state: MachineState) -> None:
    more = can_step_drum(state, 2)
    turn_drum(state, drum_index(state) + 1, Running.TRAINING if more else Running.NOTHING)
