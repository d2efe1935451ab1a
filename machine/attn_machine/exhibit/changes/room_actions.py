"""What a visitor, a presenter or the program can do to the surroundings."""

from dataclasses import replace

from attn_machine.exhibit.state import MachineState
from attn_machine.exhibit.surroundings import Curtain, Growth, Podium


def set_language(state: MachineState, language: str) -> None:
    state.update(replace(state.scene.surroundings, language=language))


def set_theme(state: MachineState, theme: str) -> None:
    state.update(replace(state.scene.surroundings, theme=theme))


def reduce_motion(state: MachineState, reduced: bool) -> None:
    state.update(replace(state.scene.surroundings, reduced_motion=reduced))


def toggle_larger_text(state: MachineState) -> None:
    around = state.scene.surroundings
    state.update(replace(around, larger_text=not around.larger_text))


def toggle_listening(state: MachineState) -> None:
    around = state.scene.surroundings
    state.update(replace(around, listening=not around.listening))


def set_voices(state: MachineState, languages: tuple[str, ...]) -> None:
    if languages != state.venue.voices:
        state.venue = replace(state.venue, voices=languages)
        state.update()


def compose(state: MachineState, letters: str) -> None:
    if letters != state.scene.surroundings.composing:
        state.update(replace(state.scene.surroundings, composing=letters))


def note_a_finger(state: MachineState) -> None:
    if not state.scene.surroundings.by_touch:
        state.update(replace(state.scene.surroundings, by_touch=True))


def hang(state: MachineState, curtain: Curtain, seconds_left: int = 0, digits: int = 0) -> None:
    around = state.scene.surroundings
    state.update(replace(around, curtain=curtain, seconds_left=seconds_left, digits_entered=digits))


def raise_curtain(state: MachineState) -> None:
    hang(state, Curtain.NONE)


def set_podium(state: MachineState, podium: Podium) -> None:
    state.update(replace(state.scene.surroundings, podium=podium))


def set_growth(state: MachineState, growth: Growth) -> None:
    state.update(replace(state.scene.surroundings, growth=growth))


def set_saving(state: MachineState, percent: int | None) -> None:
    if percent != state.scene.surroundings.saving:
        state.update(replace(state.scene.surroundings, saving=percent))
