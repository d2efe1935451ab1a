"""The ways on, back and out, in both rooms."""

from dataclasses import replace
from functools import partial

from attn_machine.exhibit import cards
from attn_machine.exhibit.changes import (
    actions,
    card_actions,
    desk_actions,
    game_actions,
    own_name,
    presenting,
    room_actions,
)
from attn_machine.exhibit.game.table import awaits_pick
from attn_machine.exhibit.last_action import Topic
from attn_machine.exhibit.scene import Route, Running
from attn_machine.exhibit.state import MachineState
from attn_machine.exhibit.tour import hub, lesson_stops, performing, route
from attn_machine.exhibit.tour.beat import Beat, Feature, Typing
from attn_machine.exhibit.tour.books import DOOR_NAMES, DOORS, beat_has, beat_typing, current_beat
from attn_machine_ui.action_table.action import (
    Action,
    WindowRequest,
    in_lecture,
    opening,
    showing,
)
from attn_machine_ui.i18n.words import Words


def on_a_beat(state: MachineState) -> bool:
    return state.scene.tour.beat is not None


def _on_a_route(state: MachineState) -> bool:
    return on_a_beat(state) or lesson_stops.walks_lesson(state)


def _leads_on(state: MachineState) -> bool:
    """From free play at the desk, the way on is back to the machine."""
    return _on_a_route(state) or state.scene.at_desk


def _step(state: MachineState, by: int) -> None:
    """A clicker does the screen's experiment before it goes on, and undoes it before going back."""
    podium = state.scene.surroundings.podium
    if by > 0 and performing.next_click(state):
        room_actions.set_podium(state, replace(podium, typing=False))
        performing.perform(state)
    elif by < 0 and performing.can_start_again(state):
        route.back_to_example(state)
    else:
        if podium.typing or podium.zoom:
            room_actions.set_podium(state, replace(podium, typing=False, zoom=None))
        route.step(state, by)


def _is_at_end(state: MachineState, end: int) -> bool:
    """`end` is 0 for the first stop or beat, and -1 for the last."""
    scene, lesson = state.scene, state.venue.lesson
    if lesson_stops.walks_lesson(state):
        return (scene.surroundings.podium.stop or 0) == range(len(lesson))[end]
    beats = route.beats_walked(state)
    return bool(beats) and beats[end] == current_beat(scene)


def _is_behind_a_door(state: MachineState) -> bool:
    return (
        state.beat is not None
        and state.beat.book == "door"
        and not lesson_stops.walks_lesson(state)
    )


def _knows_the_hub(state: MachineState) -> bool:
    """The first minute leads to the hub anyway, and a lesson has an order of its own."""
    tour, beat = state.scene.tour, state.beat
    is_crowded = beat is not None and beat.own_word  # Its console has no room for another button.
    return bool(tour.visited) and not (
        tour.route == Route.MINUTE or state.venue.lesson or is_crowded
    )


def _ends_at_the_hub(state: MachineState) -> bool:
    return _knows_the_hub(state) and _is_at_end(state, -1)


def _next_label(state: MachineState, words: Words) -> str:
    tour = state.scene.tour
    if tour.naming:
        return words("button.try_name" if tour.word else "button.our_name")
    if state.scene.shows(cards.Word) and tour.word:
        return words("word.plant")
    if awaits_pick(state.scene):
        return words("game.pass" if state.scene.game.pointed is None else "game.take")
    if lesson_stops.walks_lesson(state):
        return words("button.next")
    if route.awaits_bet(state.scene):
        return words("button.uncover")
    if state.scene.at_desk and not tour.beat:
        return words("button.to_machine")
    if _ends_at_the_hub(state):
        return words("button.to_doors")
    return words("button.finish" if _is_at_end(state, -1) else "button.next")


def _can_go_on(state: MachineState) -> bool:
    scene = state.scene
    if scene.tour.naming:
        return own_name.can_plant(state)
    if scene.tour.running == Running.FINISHING:
        return False
    stays = route.awaits_bet(scene) or awaits_pick(scene) or performing.next_click(state)
    return bool(stays) or not (lesson_stops.walks_lesson(state) and _is_at_end(state, -1))


def at_the_doors(state: MachineState) -> bool:
    return beat_has(state.scene, Feature.DOORS) and not state.scene.staged_card


def _has_finished(state: MachineState) -> bool:
    return state.scene.last_action.topic == Topic.FINISHED and not _on_a_route(state)


def _doors_lead_on(state: MachineState) -> bool:
    return at_the_doors(state) and not lesson_stops.walks_lesson(state)


def _no_menu(state: MachineState) -> bool:
    return not state.scene.shows_a_menu


def _show_me(state: MachineState) -> None:
    if _knows_the_hub(state):
        hub.go_to_hub(state)
    else:
        route.first_steps(state)


NEXT = Action(
    "next",
    partial(_step, by=1),
    _next_label,
    shows=lambda state: _leads_on(state) and not _doors_lead_on(state) and _no_menu(state),
    enabled=_can_go_on,
    way_on=True,
    keys=("PgDown",),
    clicker_keys=("Right", "Down", "Space"),
    listed="page",
    listed_in_lecture="clicker",
)
BACK = Action(
    "back",
    partial(_step, by=-1),
    sign="back",
    shows=lambda state: _on_a_route(state) and not _is_at_end(state, 0) and _no_menu(state),
    enabled=lambda state: (
        not _is_at_end(state, 0)
        or game_actions.can_point(state)
        or performing.can_start_again(state)
    ),
    keys=("PgUp",),
    clicker_keys=("Left", "Up"),
)
SKIP = Action(
    "skip",
    performing.skip,
    offered=presenting.is_presenting,
    keys=("Shift+PgDown",),
    listed_in_lecture="skip",
)
SHOW_ME = Action(
    "show_me",
    _show_me,
    lambda state, words: words("button.to_doors" if _knows_the_hub(state) else "button.show_me"),
    shows=lambda state: not _leads_on(state) and not _has_finished(state) and _no_menu(state),
    way_on=True,
)
# It stands away from the corner, so that one tap too many on "Finish" does nothing.
PLAY_ON = Action(
    "play_on",
    partial(actions.explain, topic=Topic.MACHINE),
    "button.play_on",
    shows=lambda state: _has_finished(state) and not state.scene.staged_card,
    way_on=True,
)


ANOTHER_NAME = Action(
    "another_name",
    route.ask_for_another_name,
    "button.another_name",
    shows=lambda state: (
        beat_typing(state.scene) == Typing.GREETING
        and not state.scene.tour.naming
        and state.scene.tour.running == Running.NOTHING
    ),
)


JUST_PLAY = Action("just_play", route.free_play, "button.free_play", shows=at_the_doors)


TO_DOORS = Action(
    "doors",
    hub.go_to_hub,
    "button.doors",
    shows=lambda state: (
        _knows_the_hub(state) and on_a_beat(state) and not _is_at_end(state, -1) and _no_menu(state)
    ),
)
GO_DEEPER = Action(
    "go_deeper",
    hub.go_deeper,
    "button.go_deeper",
    shows=lambda state: _is_behind_a_door(state) and hub.deeper_beat(state),
)


def _is_next_door(name: str, state: MachineState) -> bool:
    """Once every door has been opened, the first is the way on again."""
    return _doors_lead_on(state) and (hub.next_door(state) or DOOR_NAMES[1]) == name


def _door(first: Beat) -> Action:
    name = DOOR_NAMES[first.chapter]
    return Action(
        f"door.{name}",
        partial(route.go_to, beat=first),
        f"door.{name}",
        way_on=partial(_is_next_door, name),
        group="doors",
    )


def _door_to(model: str, name: str) -> Action:
    return Action(
        f"door.{name}",
        WindowRequest.OPEN_MODEL,
        f"door.{name}",
        detail=model,
        shows=lambda state: model in state.venue.models,
        way_on=partial(_is_next_door, name),
        group="doors",
    )


DOOR_WAYS = {DOOR_NAMES[beats[0].chapter]: _door(beats[0]) for beats in DOORS}
DOOR_WAYS |= {name: _door_to(model, name) for model, name in hub.LAST_DOORS.items()}


DEEPER = Action(
    "deeper",
    opening(cards.Deeper()),
    "button.deeper",
    shows=lambda state: (
        _no_menu(state)
        and beat_typing(state.scene) != Typing.GREETING
        and not state.scene.tour.slide
    ),
    lit=showing(cards.Deeper()),
)


def can_close(state: MachineState) -> bool:
    """The card on which a bet is made stays until the bet is over."""
    scene = state.scene
    return scene.staged_card is not None and not (
        scene.tour.covered and not scene.selection.overlay
    )


def _close(state: MachineState) -> None:
    # A clicker sends Esc too, so it never takes away the card that a stop is about.
    of_the_stop = in_lecture(state) and _on_a_route(state) and not state.scene.selection.overlay
    if can_close(state) and not of_the_stop:
        card_actions.put_away(state)
    if state.scene.at_desk:
        desk_actions.show(state, replace(state.scene.sheet, entry=""))


CLOSE = Action("close", _close, keys=("Esc",), listed="close")
