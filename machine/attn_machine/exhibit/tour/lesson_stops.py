"""Moving from stop to stop of a lesson."""

from dataclasses import replace

from attn_machine.exhibit.changes import (
    actions,
    game_actions,
)
from attn_machine.exhibit.chat.twin import can_run_beside
from attn_machine.exhibit.last_action import Success
from attn_machine.exhibit.scene import Scene, Tour
from attn_machine.exhibit.state import MachineState
from attn_machine.exhibit.surroundings import Arrival
from attn_machine.exhibit.tour.beat_scenes import (
    suited,
    warm_up,
    with_the_story,
    word_given,
)
from attn_machine.exhibit.tour.books import (
    current_beat,
)
from attn_machine.exhibit.venue import Stop
from attn_machine.store.catalogue import DOWNLOADS, GPT2
from attn_machine.text.greeting import as_an_answer


def in_lesson(state: MachineState) -> bool:
    """A presenter who has opened some other chapter walks that one, until it ends or is left."""
    beat, stop = state.scene.tour.beat, state.scene.surroundings.podium.stop
    return stop is not None and beat in (None, state.venue.lesson[stop].scene.tour.beat)


def walks_lesson(state: MachineState) -> bool:
    """While a lesson is edited, the ways on and back walk the tour, to gather its screens."""
    return in_lesson(state) and not state.scene.surroundings.editing


def go_to_stop(state: MachineState, index: int) -> None:
    lesson, scene = state.venue.lesson, state.scene
    if 0 <= index < len(lesson):
        state.writer.forget()
        podium = replace(
            scene.surroundings.podium, stop=index, zoom=lesson[index].scene.surroundings.podium.zoom
        )
        stop = lesson[index]
        around = replace(scene.surroundings, podium=podium)
        state.show(scene_at(stop, state).having(around), stop.machine)
        warm_up(state)


def show_change(state: MachineState, stop: Stop) -> None:
    """Show the stop as its `then` has it, after the clicks that the scene has counted."""
    clicks, around = state.scene.tour.clicks, state.scene.surroundings
    changed = stop.after(clicks)
    scene, zoom = scene_at(changed, state), changed.scene.surroundings.podium.zoom
    around = replace(around, podium=replace(around.podium, zoom=zoom))
    state.show(scene.having(around, replace(scene.tour, clicks=clicks)), stop.machine)


def step_in_lesson(state: MachineState, by: int) -> None:
    beside, index = (state.scene.surroundings.podium.stop or 0) + by, next_stop(state, by)
    if index is not None:
        go_to_stop(state, index)
    if index != beside and 0 <= beside < len(state.venue.lesson):
        ends = index is None and by > 0
        if state.venue.lesson[beside].awaits == GPT2:
            actions.tell(state, Success.ENDS_WITHOUT_GPT2 if ends else Success.SKIPPED_GPT2)
        else:
            actions.tell(state, Success.ENDS_WITHOUT_CHATBOT if ends else Success.SKIPPED_CHATBOT)


def next_stop(state: MachineState, by: int) -> int | None:
    """Stops are passed over if the model that they await cannot be had."""
    lesson, around = state.venue.lesson, state.scene.surroundings
    onward = range((around.podium.stop or 0) + by, len(lesson) if by > 0 else -1, by)
    return next((n for n in onward if can_be_shown(lesson[n], state)), None)


def can_be_shown(stop: Stop, state: MachineState) -> bool:
    """Its model is open, or is on its way, or can be opened when the stop is reached."""
    if not stop.awaits:
        return True
    if state.venue.kiosk and stop.awaits not in state.venue.models:
        return False
    fetch = state.scene.surroundings.fetch.of(stop.awaits)
    return fetch.busy or (fetch.arrival != Arrival.FAILED and DOWNLOADS[stop.awaits].is_here)


def scene_at(stop: Stop, state: MachineState) -> Scene:
    """A word that the room has just given stands in for the example, if the stop has none."""
    scene, beat = suited(stop.scene, state), current_beat(stop.scene)
    if scene.chat_view.shows_twin and not can_run_beside():
        scene = scene.having(replace(scene.chat_view, shows_twin=False))
    if beat and beat.round:
        named = replace(scene.tour, word=word_given(state))
        return game_actions.with_the_game(scene.having(named), state)
    if stop.awaits:
        return scene.having(Tour(word=word_given(state), is_a_stop=True))
    if beat and beat.talk:
        word = scene.tour.word or word_given(state, beat)
        talk = beat.talk(word) if scene.talk == beat.talk("") else scene.talk
        return scene.having(replace(scene.tour, word=word), talk)
    if beat is None or scene.tour.word or scene.inputs.text != beat.text_for(""):
        own = scene.tour.word or (beat and (beat.own_word or beat.book == "minute"))
        waiting = replace(scene.tour, word=word_given(state))  # for a later stop
        return scene if own else scene.having(waiting)
    word = word_given(state, beat)
    tokens = stop.machine.tokenize(beat.text_for(word))
    taught = scene.inputs.taught and replace(scene.inputs.taught, answer=as_an_answer(word))
    inputs = replace(scene.inputs, tokens=tokens, taught=taught)
    scene = scene.having(replace(scene.tour, word=word), inputs)
    return with_the_story(scene, state)
