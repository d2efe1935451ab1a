"""Moving along a route: the first minute, a door, a tour, the desk, an experiment, a lesson."""

from dataclasses import replace

from attn_machine.exhibit import cards
from attn_machine.exhibit.changes import (
    actions,
    card_actions,
    game_actions,
    own_name,
    writing_actions,
)
from attn_machine.exhibit.game.table import awaits_pick
from attn_machine.exhibit.last_action import LastAction, Success, Topic
from attn_machine.exhibit.library import SMALL, name_of
from attn_machine.exhibit.measuring.patching import with_the_texts_of
from attn_machine.exhibit.scene import Drawer, Focus, Route, Scene, Tour, opening_scene
from attn_machine.exhibit.state import MachineState
from attn_machine.exhibit.tour.beat import Beat, Feature
from attn_machine.exhibit.tour.books import (
    BEAT_NAMED,
    DOOR_NAMES,
    DOORS,
    ROUTE_OF,
    beat_has,
    current_beat,
    visited_at,
)
from attn_machine.exhibit.tour.doors.game import GAME
from attn_machine.exhibit.tour.minute import HUB, MINUTE
from attn_machine.exhibit.venue import Stop, Venue, VenueKind
from attn_machine.store.machine import Machine
from attn_machine.text.alphabet import GIBBERISH_EXAMPLE
from attn_machine.text.folding import read_text
from attn_machine.text.greeting import SHORTEST_NAME, as_an_answer, broken_off
from attn_machine.text.own_word import nearly_twice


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
    if beat.book == "minute":
        return True
    if beat.book == "door":  # All but the first go when the chapter that they lead to is left out.
        last = next(beats[-1] for beats in DOORS if beat in beats)
        deeper = BEAT_NAMED.get(last.leads_to)
        return beat.chapter == 1 or deeper is None or offers(venue, deeper)
    if beat.book == "chapter":
        return venue.chapters is None or beat.chapter in venue.chapters
    return ROUTE_OF[beat.book] in venue.rooms and (beat.in_kiosk or not venue.kiosk)


def go_to(
    state: MachineState, beat: Beat, route: Route | None = None, walking: bool = False
) -> None:
    """A visitor who is `walking` from beat to beat takes an experiment's two texts along."""
    scene = example(state, beat, route or ROUTE_OF[beat.book])
    state.writer.forget()
    scene = with_the_texts_of(state.scene, scene) if walking else scene
    state.show(scene, state.library[beat.machine])
    warm_up(state)


def first_steps(state: MachineState) -> Route:
    return Route.MINUTE if state.drawn_whole else Route.GPT2


def go_to_patching(state: MachineState) -> None:
    """Open the patching experiment on the text and the machine as the visitor has them."""
    if not state.drawn_whole:
        card_actions.show_card(state, cards.Swap())
        return
    scene = example(state, BEAT_NAMED["pair"], Route.EXPERIMENTS)
    asked = replace(scene.selection, letter=state.scene.selection.letter)
    state.show(scene.having(state.scene.inputs, asked))


def warm_up(state: MachineState) -> None:
    """Fill the cache by writing the best guesses. The counters are left for the visitor's work."""
    beat, scene = state.beat, state.scene
    if beat and beat.cranks and scene.inputs.text == beat.text_for(scene.tour.word):
        for _ in range(beat.cranks):
            writing_actions.crank(state, best=True)
        state.update(scene.writing)


def begin(state: MachineState, route: Route) -> None:
    if beats := beats_on(route, state.venue):
        go_to(state, beats[0], route)


def start_over(state: MachineState) -> None:
    """Go back to the machine that the exhibit began with, or keep one that stands in for it."""
    astray = name_of(state.machine) != name_of(state.first_machine)
    open_up(state, state.first_machine if astray else state.machine)
    if state.venue.kiosk:
        begin(state, first_steps(state))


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
        _step_in_lesson(state, by)
        return
    if beat is None:
        if by > 0 and scene.at_desk:
            free_play(state)
            actions.explain(state, Topic.FINISHED)
        elif by > 0 and scene.tour.visited and scene.last_action.topic != Topic.FINISHED:
            go_to_hub(state)
        elif by > 0 and scene.last_action.topic != Topic.FINISHED:
            lectures = state.venue.kind == VenueKind.LECTURE and state.drawn_whole
            begin(state, Route.WHOLE if lectures else first_steps(state))
        return
    if beat.fresh and _is_on_nonsense(beat, beat.text):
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
        go_to_hub(state)
    elif by > 0:
        _finish(state)


def _is_on_nonsense(beat: Beat, text: str) -> bool:
    return beat.book == "chapter" and text == GIBBERISH_EXAMPLE


def _nonsense_typed(scene: Scene) -> str:
    """Our example does not count, even with letters added to it or taken away."""
    text = scene.inputs.text.strip()
    is_ours = text.startswith(GIBBERISH_EXAMPLE) or GIBBERISH_EXAMPLE.startswith(text)
    return scene.tour.nonsense if is_ours or len(text) < SHORTEST_NAME else text


def _step_in_lesson(state: MachineState, by: int) -> None:
    beside, index = (state.scene.surroundings.podium.stop or 0) + by, next_stop(state, by)
    if index is not None:
        go_to_stop(state, index)
    if index != beside and 0 <= beside < len(state.venue.lesson):
        ends = index is None and by > 0
        actions.tell(state, Success.ENDS_WITHOUT_GPT2 if ends else Success.SKIPPED_GPT2)


def next_stop(state: MachineState, by: int) -> int | None:
    """Stops that await GPT-2 are passed over, unless it is on its way."""
    lesson, around = state.venue.lesson, state.scene.surroundings
    onward = range((around.podium.stop or 0) + by, len(lesson) if by > 0 else -1, by)
    return next((n for n in onward if around.fetch.busy or not lesson[n].awaits_gpt2), None)


def _finish(state: MachineState) -> None:
    """End in free play, with the visitor's name still in the machine."""
    scene, name = opening_scene(state.machine), _word_given(state)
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
    tour = replace(scene.tour, word=_word_given(state), visited=visited)
    return scene.having(tour) if visited else scene


def _is_done_already(state: MachineState, beat: Beat) -> bool:
    """The visitor has pulled out the very heads that this beat would."""
    pulled = beat.scene(state.library[beat.machine]).inputs.pulled
    return bool(pulled) and pulled == state.scene.inputs.pulled


def ask_for_another_name(state: MachineState) -> None:
    state.update(replace(state.scene.tour, word=""))
    go_to(state, MINUTE[0])


def doors_on_offer(venue: Venue) -> list[str]:
    own = [DOOR_NAMES[beats[0].chapter] for beats in DOORS if offers(venue, beats[0])]
    return [*own, "gpt2"] if Route.GPT2 in venue.rooms else own


def next_door(state: MachineState) -> str | None:
    """Name the first door that is yet to be opened."""
    visited = state.scene.tour.visited
    return next((name for name in doors_on_offer(state.venue) if name not in visited), None)


def go_to_hub(state: MachineState) -> None:
    go_to(state, HUB)


def play_again(state: MachineState) -> None:
    game_actions.deal_again(state)
    go_to(state, GAME[0])


def go_deeper(state: MachineState) -> None:
    if beat := deeper_beat(state):
        go_to(state, beat)


def deeper_beat(state: MachineState) -> Beat | None:
    """The beat of the tour that a door ends by offering, if this venue has its chapter."""
    beat = BEAT_NAMED.get(state.beat.leads_to) if state.beat else None
    return beat if beat and offers(state.venue, beat) else None


def awaits_bet(scene: Scene) -> bool:
    """The way on first uncovers the answer."""
    return scene.tour.covered and scene.shows(cards.Rivals)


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
        state.show(_scene_at(stop, state).having(around), stop.machine)
        warm_up(state)


def _scene_at(stop: Stop, state: MachineState) -> Scene:
    """A word that the room has just given stands in for the example, if the stop has none."""
    scene, beat = _suited(stop.scene, state), current_beat(stop.scene)
    if beat and beat.round:
        named = replace(scene.tour, word=_word_given(state))
        return game_actions.with_the_game(scene.having(named), state)
    if stop.awaits_gpt2:
        return scene.having(Tour(word=_word_given(state)))
    if beat is None or scene.tour.word or scene.inputs.text != beat.text_for(""):
        own = scene.tour.word or (beat and (beat.own_word or beat.book == "minute"))
        waiting = replace(scene.tour, word=_word_given(state))  # for a later stop
        return scene if own else scene.having(waiting)
    word = _word_given(state, beat)
    tokens = stop.machine.tokenize(beat.text_for(word))
    taught = scene.inputs.taught and replace(scene.inputs.taught, answer=as_an_answer(word))
    inputs = replace(scene.inputs, tokens=tokens, taught=taught)
    scene = scene.having(replace(scene.tour, word=word), inputs)
    return _with_the_story(scene, state)


def _with_the_story(scene: Scene, state: MachineState) -> Scene:
    """What the crank has just written stays in view at the doors, as the evidence."""
    has_story = beat_has(state.scene, Feature.CRANK | Feature.DOORS) and state.beat in MINUTE
    stays = has_story and beat_has(scene, Feature.DOORS)
    return scene.having(state.scene.inputs, state.scene.writing) if stays else scene


def _word_given(state: MachineState, beat: Beat = MINUTE[0]) -> str:
    """A name goes along from beat to beat. An experiment's word lasts as long as the experiment."""
    last, word = state.beat, state.scene.tour.word
    if state.machine.reads_pieces and beat.machine == SMALL:  # which reads fewer characters
        word = read_text(word, len(word)).text if word else ""
    lasts = bool(last and last.own_word) == beat.own_word
    return word if lasts and state.venue.word_filter.passes(word) else ""


def _suited(scene: Scene, state: MachineState) -> Scene:
    """The drawn keyboard opens by itself only where there may be no real one."""
    around, selection = state.scene.surroundings, scene.selection
    if selection.drawer == Drawer.KEYBOARD and not (state.venue.kiosk or around.by_touch):
        selection = replace(selection, drawer=None)
    return scene.having(selection, around)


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
        wanted = _scene_at(state.venue.lesson[scene.surroundings.podium.stop or 0], state)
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
    expected = len(beat.text_for(scene.tour.word)) + beat.cranks + letters if beat else 0
    untyped = count == min(expected, state.machine.shape.n_ctx)
    return range(max(0, count - letters), count) if untyped else range(0)


def free_play(state: MachineState) -> None:
    """Leave the route, with the machine as the visitor has it."""
    scene = state.scene
    if not state.drawn_whole:
        opening, tour = opening_scene(state.machine), replace(scene.tour, beat=None)
        state.show(replace(opening, inputs=scene.inputs).having(tour, scene.surroundings))
        return
    if scene.tour.route == Route.MINUTE:  # it opens out with the thread that the visitor knows
        scene = scene.having(opening_scene(state.machine).selection)
    scene = _with_machine_of(scene, Scene(scene.inputs, surroundings=scene.surroundings))
    state.show(_with_the_way_back(scene, state))


def example(state: MachineState, beat: Beat, route: Route) -> Scene:
    scene = beat.scene(state.library[beat.machine], _word_given(state, beat))
    visited, nonsense = visited_at(beat, state.scene.tour.visited), state.scene.tour.nonsense
    scene = scene.having(replace(scene.tour, route=route, visited=visited, nonsense=nonsense))
    if nonsense and _is_on_nonsense(beat, scene.inputs.text) and not beat.fresh:
        scene = _with_text(scene, state.library[beat.machine], nearly_twice(nonsense))
    scene = _with_the_story(_suited(scene, state), state)
    last = state.beat
    if beat.carries_on and last and (last.book, last.chapter) == (beat.book, beat.chapter):
        scene = scene.having(state.scene.inputs)
    if scene.at_desk:
        scene = _with_machine_of(state.scene, scene)  # it waits in the other room
    return game_actions.with_the_game(scene, state)


def _with_text(scene: Scene, machine: Machine, text: str) -> Scene:
    """An asker that the shorter text has no place for becomes its last letter."""
    tokens, letter = machine.tokenize(text), scene.selection.letter
    letter = None if letter is None or letter >= len(tokens) - 1 else letter
    return scene.having(
        replace(scene.inputs, tokens=tokens), replace(scene.selection, letter=letter)
    )


def _with_machine_of(source: Scene, scene: Scene) -> Scene:
    old = source.selection
    kept = replace(scene.selection, letter=old.letter, lifted=old.lifted, open_mlps=old.open_mlps)
    return scene.having(source.inputs, kept)
