"""The drum's and the temperature's scales, which both a drawer and a card offer."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QRectF

from attn_machine.exhibit.changes.drum_actions import drum_index, turn_drum
from attn_machine.exhibit.changes.writing_actions import set_sampling
from attn_machine.exhibit.state import MachineState
from attn_machine_ui.i18n.words import words_of
from attn_machine_ui.staging.buttons import Scale, Slider

HOTTEST, NOTCHES = 2, 10  # The slider has this many notches for each degree.


def drum_scale(state: MachineState) -> Scale:
    return Scale(drum_index(state), len(state.machine.steps), partial(turn_drum, state))


def temperature_slider(state: MachineState, track: QRectF) -> Slider:
    def warm(stop: int) -> None:
        set_sampling(state, replace(state.scene.writing.sampling, temperature=stop / NOTCHES))

    now, name = state.scene.writing.sampling.temperature, words_of(state)("access.temperature")
    scale = Scale(now * NOTCHES, HOTTEST * NOTCHES + 1, warm)
    return Slider("temperature", track, scale, name, reading=f"{now:.1f}")
