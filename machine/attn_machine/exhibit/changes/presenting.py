"""What a presenter needs: the stop on show, the way to any other, and when to take typing."""

from dataclasses import replace

from attn_machine.exhibit import cards
from attn_machine.exhibit.changes import actions, room_actions
from attn_machine.exhibit.game.table import awaits_pick
from attn_machine.exhibit.last_action import Refusal
from attn_machine.exhibit.library import name_of
from attn_machine.exhibit.scene import Route, Scene
from attn_machine.exhibit.state import MachineState
from attn_machine.exhibit.tour import lesson_stops, route
from attn_machine.exhibit.tour.beat import Beat, Typing
from attn_machine.exhibit.venue import Stop, VenueKind
from attn_machine.store.machine import Machine

MOST_DIGITS = 3


def stop_on_show(state: MachineState) -> Stop | None:
    """There is none once the presenter has left for another beat, room or model, or free play."""
    scene, index = state.scene, state.scene.surroundings.podium.stop
    if index is None:
        return None
    stop = state.venue.lesson[index]
    same = _whereabouts(stop.scene, stop.machine) == _whereabouts(scene, state.machine)
    return stop if same and (scene.tour.beat or scene.tour.is_a_stop) else None


def _whereabouts(scene: Scene, machine: Machine) -> tuple[object, ...]:
    return scene.tour.beat, scene.at_desk, scene.tour.slide or name_of(machine)


def slide_on_show(state: MachineState) -> Stop | None:
    return stop_on_show(state) if state.scene.shows_a_slide else None


def waits_for_a_model(state: MachineState) -> bool:
    """The presenter has come to a stop that cannot be shown yet."""
    index = state.scene.surroundings.podium.stop
    awaited = "" if index is None else state.venue.lesson[index].awaits
    return state.scene.selection.overlay == cards.Download(awaited)


def beats_at_hand(state: MachineState) -> list[Beat]:
    """What a clicker walks when there is no lesson."""
    tour = state.scene.tour
    return route.beats_walked(state) if tour.beat else route.beats_on(Route.WHOLE, state.venue)


def jump(state: MachineState, index: int) -> None:
    """Go to a stop of the lesson, or without one to a beat of the route. The last is -1."""
    lesson, beats, scene = state.venue.lesson, beats_at_hand(state), state.scene
    places = range(len(lesson or beats))
    if not -len(places) <= index < len(places):
        actions.tell(state, refusal=Refusal.NO_SUCH_STOP, detail=str(len(places)))
    elif lesson:
        lesson_stops.go_to_stop(state, places[index])
    else:
        room_actions.set_podium(state, replace(scene.surroundings.podium, zoom=None))
        route.go_to(state, beats[index], scene.tour.route if scene.tour.beat else Route.WHOLE)


def begin_lesson(state: MachineState) -> None:
    """Forget any name that was tried in preparing it, since the room will give its own."""
    if state.venue.lesson:
        state.update(replace(state.scene.tour, word=""))
        lesson_stops.go_to_stop(state, 0)


def is_presenting(state: MachineState) -> bool:
    return state.venue.kind == VenueKind.LECTURE and not state.scene.surroundings.editing


def dial(state: MachineState, digit: str) -> None:
    podium = state.scene.surroundings.podium
    number = (podium.dialled + digit).lstrip("0")[:MOST_DIGITS]
    room_actions.set_podium(state, replace(podium, dialled=number))


def jump_to_dialled(state: MachineState) -> None:
    podium = state.scene.surroundings.podium
    room_actions.set_podium(state, replace(podium, dialled=""))
    jump(state, int(podium.dialled) - 1)


def asks_for_typing(state: MachineState) -> bool:
    scene, beat, stop = state.scene, state.beat, stop_on_show(state)
    if stop and stop.awaits:
        return False
    if stop and stop.typing is not None:
        return stop.typing
    if beat is None:
        return stop is not None and not (scene.inputs.tokens or scene.talk.exchanges)
    if beat.typing == Typing.GREETING:
        return scene.tour.naming
    return awaits_pick(scene) or (beat.mark == "keyboard" and scene.tour.covered == beat.covered)
