"""The scene with which a beat opens, and what the visitor brings to it from the one before."""

from dataclasses import replace

from attn_machine.exhibit.changes import (
    game_actions,
    writing_actions,
)
from attn_machine.exhibit.chat import questions
from attn_machine.exhibit.chat.talk import Tray
from attn_machine.exhibit.library import SMALL, can_walk
from attn_machine.exhibit.scene import Drawer, Route, Scene
from attn_machine.exhibit.state import MachineState
from attn_machine.exhibit.tour.beat import Beat, Feature
from attn_machine.exhibit.tour.books import (
    beat_has,
    visited_at,
)
from attn_machine.exhibit.tour.minute import MINUTE
from attn_machine.store.machine import Machine
from attn_machine.text.alphabet import GIBBERISH_EXAMPLE
from attn_machine.text.folding import read_text
from attn_machine.text.own_word import nearly_twice


def example(state: MachineState, beat: Beat, route: Route, machine: Machine | None = None) -> Scene:
    machine = machine or machine_for(state, beat)
    scene = beat.scene(machine, word_given(state, beat))
    visited, nonsense = visited_at(beat, state.scene.tour.visited), state.scene.tour.nonsense
    scene = scene.having(replace(scene.tour, route=route, visited=visited, nonsense=nonsense))
    if nonsense and is_on_nonsense(beat, scene.inputs.text) and not beat.fresh:
        scene = _with_text(scene, machine, nearly_twice(nonsense))
    scene = with_the_story(suited(scene, state), state)
    last = state.beat
    if beat.carries_on and last and (last.book, last.chapter) == (beat.book, beat.chapter):
        scene = scene.having(state.scene.inputs)
        if last.tray in (Tray.QUESTIONS, Tray.LINES) and (asked := state.scene.talk.last.question):
            scene = scene.having(questions.asking(asked))
    if scene.at_desk:
        scene = with_machine_of(state.scene, scene)  # it waits in the other room
    return game_actions.with_the_game(scene, state)


def machine_for(state: MachineState, beat: Beat) -> Machine:
    """A beat stays on the machine that is on show, if that can walk it."""
    return state.machine if can_walk(state.machine, beat.machine) else state.library[beat.machine]


def warm_up(state: MachineState) -> None:
    """Fill the cache by writing the best guesses. They do not count as the visitor's own."""
    beat, scene = state.beat, state.scene
    if beat and beat.cranks and scene.inputs.text == beat.text_for(scene.tour.word):
        for _ in range(beat.cranks):
            writing_actions.crank(state, best=True)
        state.update(scene.writing)


def word_given(state: MachineState, beat: Beat = MINUTE[0]) -> str:
    """A name goes along from beat to beat. An experiment's word lasts as long as the experiment."""
    last, word = state.beat, state.scene.tour.word
    if state.machine.reads_pieces and beat.machine == SMALL:  # which reads fewer characters
        word = read_text(word, len(word)).text if word else ""
    lasts = bool(last and last.own_word) == beat.own_word
    return word if lasts and state.venue.word_filter.passes(word) else ""


def suited(scene: Scene, state: MachineState) -> Scene:
    """The drawn keyboard opens by itself only where there may be no real one."""
    around, selection = state.scene.surroundings, scene.selection
    if selection.drawer == Drawer.KEYBOARD and not (state.venue.kiosk or around.by_touch):
        selection = replace(selection, drawer=None)
    return scene.having(selection, around)


def with_the_story(scene: Scene, state: MachineState) -> Scene:
    """What the crank has just written stays in view at the doors, as the evidence."""
    has_story = beat_has(state.scene, Feature.CRANK | Feature.DOORS) and state.beat in MINUTE
    stays = has_story and beat_has(scene, Feature.DOORS)
    return scene.having(state.scene.inputs, state.scene.writing) if stays else scene


def is_on_nonsense(beat: Beat, text: str) -> bool:
    return beat.book == "chapter" and text == GIBBERISH_EXAMPLE


def _with_text(scene: Scene, machine: Machine, text: str) -> Scene:
    """An asker that the shorter text has no place for becomes its last letter."""
    tokens, letter = machine.tokenize(text), scene.selection.letter
    letter = None if letter is None or letter >= len(tokens) - 1 else letter
    return scene.having(
        replace(scene.inputs, tokens=tokens), replace(scene.selection, letter=letter)
    )


def with_machine_of(source: Scene, scene: Scene) -> Scene:
    old = source.selection
    kept = replace(scene.selection, letter=old.letter, lifted=old.lifted, open_mlps=old.open_mlps)
    return scene.having(source.inputs, kept)
