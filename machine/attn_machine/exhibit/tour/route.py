"""Walking from beat to beat of the first minute, a door, a tour, the desk or an experiment."""

from dataclasses import replace

from attn_machine.exhibit import cards
from attn_machine.exhibit.changes import (
    actions,
    chat_actions,
    game_actions,
    own_name,
    swap_actions,
)
from attn_machine.exhibit.game.table import awaits_pick
from attn_machine.exhibit.last_action import LastAction, Topic
from attn_machine.exhibit.library import SMALL, can_walk, name_of
from attn_machine.exhibit.measuring.patching import with_the_texts_of
from attn_machine.exhibit.scene import Drawer, Focus, Route, Running, Scene, Tour, opening_scene
from attn_machine.exhibit.state import MachineState
from attn_machine.exhibit.tour.beat import Beat
from attn_machine.exhibit.tour.beat_scenes import (
    example,
    is_on_nonsense,
    machine_for,
    warm_up,
    with_machine_of,
    word_given,
)
from attn_machine.exhibit.tour.books import (
    BEAT_NAMED,
    DOORS,
    ROUTE_OF,
)
from attn_machine.exhibit.tour.doors.chatbot import CHATBOT_BEATS
from attn_machine.exhibit.tour.lesson_stops import (
    go_to_stop,
    in_lesson,
    scene_at,
    step_in_lesson,
    walks_lesson,
)
from attn_machine.exhibit.tour.minute import HUB, MINUTE
from attn_machine.exhibit.venue import Venue, VenueKind
from attn_machine.store.catalogue import CHATBOT
from attn_machine.store.machine import Machine
from attn_machine.text.alphabet import GIBBERISH_EXAMPLE
from attn_machine.text.greeting import SHORTEST_NAME, broken_off


def beats_on(route: Route, venue: Venue) -> list[Beat]:
    """The beats that "Next" walks, without those that this venue does not offer."""
    return [
        beat
        for beat in BEAT_NAMED.values()
        if (beat.on_short_route if route == Route.SHORT else ROUTE_OF[beat.book] == route)
        and not beat.passed_by
        and offers(venue, beat)
    ]


def beats_walked(state: MachineState) -> list[Beat]:
    """Those of the route that the visitor is on. Behind a door, they are that door's alone."""
    beat, beats = state.beat, beats_on(state.scene.tour.route, state.venue)
    if beat and beat.book == "door":
        return [other for other in beats if other.chapter == beat.chapter]
    return beats


def passed_by_in(beat: Beat, venue: Venue) -> list[Beat]:
    """The other beats of its chapter that "Next" does not walk."""
    return [
        other
        for other in BEAT_NAMED.values()
        if (other.book, other.chapter) == (beat.book, beat.chapter)
        and other.passed_by
        and other is not beat
        and offers(venue, other)
    ]


def offers(venue: Venue, beat: Beat) -> bool:
    if beat.machine != SMALL:
        return beat.machine in venue.models and (beat.in_kiosk or not venue.kiosk)
    if beat.book == "minute":
        return True
    if beat.book == "door":  # All but the first go when the chapter that they lead to is left out.
        deeper = BEAT_NAMED.get(DOORS[beat.chapter - 1][-1].leads_to)
        return beat.chapter == 1 or deeper is None or offers(venue, deeper)
    if beat.book == "chapter":
        return venue.chapters is None or beat.chapter in venue.chapters
    return ROUTE_OF[beat.book] in venue.rooms and (beat.in_kiosk or not venue.kiosk)


def go_to(
    state: MachineState,
    beat: Beat,
    route: Route | None = None,
    walking: bool = False,
    machine: Machine | None = None,
) -> None:
    """A visitor who is `walking` from beat to beat takes an experiment's two texts along."""
    machine = machine or machine_for(state, beat)
    scene = example(state, beat, route or ROUTE_OF[beat.book], machine)
    state.writer.forget()
    scene = with_the_texts_of(state.scene, scene) if walking else scene
    state.show(scene, machine)
    warm_up(state)


def first_steps(state: MachineState) -> None:
    """Begin the tour that introduces the machine on show. A chatbot's is behind its door."""
    if state.drawn_whole:
        begin(state, Route.MINUTE)
    elif not can_walk(state.machine, CHATBOT):
        begin(state, Route.GPT2)
    elif offers(state.venue, CHATBOT_BEATS[0]):
        go_to(state, CHATBOT_BEATS[0])


def enter(state: MachineState, name: str, question: str = "") -> None:
    """Begin the tour of the open model so named. One with no tour writes on from any `question`."""
    machine = state.library[name]
    if beat := next((beat for beat in BEAT_NAMED.values() if beat.machine == name), None):
        go_to(state, beat, machine=machine)
    elif question and not state.venue.kiosk:
        scene = opening_scene(machine)
        asked = replace(scene.inputs, tokens=machine.tokenize(question))
        writing = replace(scene.selection, drawer=Drawer.WRITING), Tour(running=Running.WRITING)
        state.show(scene.having(asked, *writing, state.scene.surroundings), machine)
    else:
        open_up(state, machine)


def go_to_patching(state: MachineState) -> None:
    """Open the patching experiment on the text and the machine as the visitor has them."""
    if not state.drawn_whole:
        swap_actions.toggle(state)
        return
    scene = example(state, BEAT_NAMED["pair"], Route.EXPERIMENTS)
    asked = replace(scene.selection, letter=state.scene.selection.letter)
    state.show(scene.having(state.scene.inputs, asked))


def begin(state: MachineState, route: Route) -> None:
    if beats := beats_on(route, state.venue):
        go_to(state, beats[0], route)


def start_over(state: MachineState) -> None:
    """Go back to the machine that the exhibit began with, or keep one that stands in for it."""
    astray = name_of(state.machine) != name_of(state.first_machine)
    open_up(state, state.first_machine if astray else state.machine)
    if state.venue.kiosk:
        first_steps(state)


def open_up(state: MachineState, machine: Machine) -> None:
    state.show(opening_scene(machine).having(state.scene.surroundings), machine)


def step(state: MachineState, by: int) -> None:
    """From free play, forwards begins a tour. Past a route's last beat is free play again."""
    scene, beat = state.scene, state.beat
    if by > 0 and awaits_bet(scene):
        actions.uncover(state)  # the room has had its bet
        return
    if by > 0 and awaits_pick(scene):
        game_actions.pick_or_pass(state)
        return
    if by < 0 and game_actions.can_point(state) and game_actions.point_on(state):
        return
    if by > 0 and scene.tour.naming:
        own_name.plant(state)
        return
    if walks_lesson(state):
        step_in_lesson(state, by)
        return
    if beat is None:
        if by > 0 and scene.at_desk:
            free_play(state)
            actions.explain(state, Topic.FINISHED)
        elif by > 0 and scene.tour.visited and scene.last_action.topic != Topic.FINISHED:
            go_to(state, HUB)
        elif by > 0 and scene.last_action.topic != Topic.FINISHED:
            if state.venue.kind == VenueKind.LECTURE and state.drawn_whole:
                begin(state, Route.WHOLE)
            else:
                first_steps(state)
        return
    if beat.fresh and is_on_nonsense(beat, beat.text):
        state.update(replace(scene.tour, nonsense=_nonsense_typed(scene)))
    beats = beats_walked(state)
    # A flag or "More" can lead to a beat that lies between two of the route's own.
    order = list(BEAT_NAMED.values()).index
    earlier = sum(order(other) < order(beat) for other in beats)
    wanted = earlier + by - (by > 0 and beat not in beats)
    if by > 0 and wanted < len(beats) and _is_done_already(state, beats[wanted]):
        wanted += 1
    if 0 <= wanted < len(beats):
        go_to(state, beats[wanted], scene.tour.route, walking=True)
    elif by > 0 and state.venue.lesson and not scene.surroundings.editing:
        go_to_stop(state, scene.surroundings.podium.stop or 0)
    elif beat.book == "door" or (by > 0 and scene.tour.visited and beat is not HUB):
        go_to(state, HUB)
    elif by > 0:
        _finish(state)


def _nonsense_typed(scene: Scene) -> str:
    """Our example does not count, even with letters added to it or taken away."""
    text = scene.inputs.text.strip()
    is_ours = text.startswith(GIBBERISH_EXAMPLE) or GIBBERISH_EXAMPLE.startswith(text)
    return scene.tour.nonsense if is_ours or len(text) < SHORTEST_NAME else text


def _finish(state: MachineState) -> None:
    """End in free play, with the visitor's name still in the machine."""
    scene, name = opening_scene(state.machine), word_given(state)
    if name:
        sentence = scene.tour.sentence
        text = sentence.about(name) if sentence else broken_off(name)
        scene = scene.having(replace(scene.inputs, tokens=state.machine.tokenize(text)))
        scene = scene.having(replace(scene.tour, word=name, fresh=True)) if sentence else scene
    on_the_cabinet = replace(scene.selection, focus=Focus.THREAD)  # That is the view they know.
    scene = scene.having(on_the_cabinet, LastAction(Topic.FINISHED), state.scene.surroundings)
    state.show(_with_the_way_back(scene, state))


def _with_the_way_back(scene: Scene, state: MachineState) -> Scene:
    """Free play remembers the name and the doors of a visitor who came by way of the hub."""
    visited = state.scene.tour.visited
    tour = replace(scene.tour, word=word_given(state), visited=visited)
    return scene.having(tour) if visited else scene


def _is_done_already(state: MachineState, beat: Beat) -> bool:
    """The visitor has pulled out the very heads that this beat would."""
    pulled = beat.scene(machine_for(state, beat)).inputs.pulled
    return bool(pulled) and pulled == state.scene.inputs.pulled


def ask_for_another_name(state: MachineState) -> None:
    state.update(replace(state.scene.tour, word=""))
    go_to(state, MINUTE[0])


def awaits_bet(scene: Scene) -> bool:
    """The way on first uncovers the answer."""
    return scene.tour.covered and scene.shows(cards.Rivals)


def back_to_example(state: MachineState) -> None:
    if in_lesson(state):
        go_to_stop(state, state.scene.surroundings.podium.stop or 0)
    elif beat := state.beat:
        go_to(state, beat, state.scene.tour.route)


def at_example(state: MachineState) -> bool:
    scene, beat = state.scene, state.beat
    if beat is None:
        return True
    wanted = example(state, beat, scene.tour.route)
    if in_lesson(state):
        wanted = scene_at(state.venue.lesson[scene.surroundings.podium.stop or 0], state)
    if beat.cranks and len(scene.inputs.tokens) == len(wanted.inputs.tokens) + beat.cranks:
        scene = scene.having(replace(scene.inputs, tokens=scene.inputs.tokens[: -beat.cranks]))
    shown = replace(scene.selection, overlay=None, drawer=wanted.selection.drawer)
    return scene.having(wanted.last_action, shown) == wanted


def written(state: MachineState) -> range:
    """The places of the letters that a crank has added to the example, unless it was typed on."""
    scene, beat, count = state.scene, state.beat, len(state.shown)
    letters = scene.writing.letters
    if not state.drawn_whole:
        return range(0)
    examples = [len(beat.text_for(scene.tour.word)) + beat.cranks] if beat else []
    if (index := scene.surroundings.podium.stop) is not None:
        kept = (stop.scene for stop in state.venue.lesson[index : index + 1])
        examples += (len(each.inputs.tokens) - each.writing.letters for each in kept)
    untyped = any(count == min(each + letters, state.machine.shape.n_ctx) for each in examples)
    return range(max(0, count - letters), count) if untyped else range(0)


def free_play(state: MachineState) -> None:
    """Leave the route, with the machine as the visitor has it."""
    scene = state.scene
    if scene.in_chat:
        chat_actions.open_chat(state)
        return
    if not state.drawn_whole:
        opening, tour = opening_scene(state.machine), replace(scene.tour, beat=None)
        state.show(replace(opening, inputs=scene.inputs).having(tour, scene.surroundings))
        return
    if scene.tour.route == Route.MINUTE:  # it opens out with the thread that the visitor knows
        scene = scene.having(opening_scene(state.machine).selection)
    scene = with_machine_of(scene, Scene(scene.inputs, surroundings=scene.surroundings))
    state.show(_with_the_way_back(scene, state))
