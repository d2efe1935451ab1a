"""Moving along a route: the first minute, either tour, the desk, the experiments, a lesson."""

from dataclasses import replace

from attn_machine.exhibit import cards
from attn_machine.exhibit.changes import actions, card_actions, own_name, writing_actions
from attn_machine.exhibit.last_action import LastAction, Success, Topic
from attn_machine.exhibit.library import SMALL, name_of
from attn_machine.exhibit.measuring.patching import with_the_texts_of
from attn_machine.exhibit.scene import Drawer, Route, Scene, Tour, opening_scene
from attn_machine.exhibit.state import MachineState
from attn_machine.exhibit.tour.beat import Beat, Feature
from attn_machine.exhibit.tour.books import BEAT_NAMED, ROUTE_OF, beat_has, current_beat
from attn_machine.exhibit.tour.minute import MINUTE
from attn_machine.exhibit.venue import Stop, Venue, VenueKind
from attn_machine.store.machine import Machine
from attn_machine.text.folding import read_text
from attn_machine.text.greeting import broken_off


def beats_on(route: Route, venue: Venue) -> list[Beat]:
    """The route's beats, without those that this venue does not offer."""
    return [
        beat
        for beat in BEAT_NAMED.values()
        if (beat.on_short_route if route == Route.SHORT else ROUTE_OF[beat.book] == route)
        and offers(venue, beat)
    ]


def offers(venue: Venue, beat: Beat) -> bool:
    if beat.book == "minute":
        return True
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
    """Write the beat's first letters. They are the best guesses, so they are always the same."""
    beat = state.beat
    if beat and state.scene.inputs.text == beat.text:
        for _ in range(beat.cranks):
            writing_actions.crank(state, best=True)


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
        elif by > 0 and scene.last_action.topic != Topic.FINISHED:
            lectures = state.venue.kind == VenueKind.LECTURE and state.drawn_whole
            begin(state, Route.WHOLE if lectures else first_steps(state))
        return
    beats = beats_on(scene.tour.route, state.venue)
    # A door or a flag can lead to a beat that lies between two of the route's own.
    order = list(BEAT_NAMED.values()).index
    earlier = sum(order(other) < order(beat) for other in beats)
    wanted = earlier + by - (by > 0 and beat not in beats)
    if by > 0 and wanted < len(beats) and _is_done_already(state, beats[wanted]):
        wanted += 1
    if 0 <= wanted < len(beats):
        go_to(state, beats[wanted], scene.tour.route, walking=True)
    elif by > 0 and state.venue.lesson and not scene.surroundings.editing:
        go_to_stop(state, scene.surroundings.podium.stop or 0)
    elif by > 0:
        _finish(state)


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
    state.show(scene.having(LastAction(Topic.FINISHED), state.scene.surroundings))


def _is_done_already(state: MachineState, beat: Beat) -> bool:
    """The visitor has pulled out the very heads that this beat would."""
    pulled = beat.scene(state.library[beat.machine]).inputs.pulled
    return bool(pulled) and pulled == state.scene.inputs.pulled


def ask_for_another_name(state: MachineState) -> None:
    state.update(replace(state.scene.tour, word=""))
    go_to(state, MINUTE[0])


def through_door(state: MachineState, beat: Beat) -> None:
    if offers(state.venue, beat):
        go_to(state, beat, Route.SHORT)
    else:
        free_play(state)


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
    if stop.awaits_gpt2:
        return scene.having(Tour(word=_word_given(state)))
    if beat is None or scene.tour.word or scene.inputs.text != beat.text_for(""):
        own = scene.tour.word or (beat and (beat.own_word or beat.book == "minute"))
        waiting = replace(scene.tour, word=_word_given(state))  # for a later stop
        return scene if own else scene.having(waiting)
    word = _word_given(state, beat)
    tokens = stop.machine.tokenize(beat.text_for(word))
    scene = scene.having(replace(scene.tour, word=word), replace(scene.inputs, tokens=tokens))
    return _with_the_story(scene, state)


def _with_the_story(scene: Scene, state: MachineState) -> Scene:
    """What the crank has just written stays in view at the doors, as the evidence."""
    stays = beat_has(scene, Feature.DOORS) and beat_has(state.scene, Feature.CRANK | Feature.DOORS)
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
    if beat.cranks and scene.writing.with_cache.letters == beat.cranks:
        scene = scene.having(
            replace(scene.inputs, tokens=scene.inputs.tokens[: -beat.cranks]),
            replace(scene.writing, with_cache=wanted.writing.with_cache),
        )
    shown = replace(scene.selection, overlay=None, drawer=wanted.selection.drawer)
    return scene.having(wanted.last_action, shown) == wanted


def written(state: MachineState) -> range:
    """The places of the letters that a crank has added to the example, unless it was typed on."""
    scene, beat, count = state.scene, state.beat, len(state.shown)
    letters = scene.writing.letters
    if not state.drawn_whole:
        return range(0)
    expected = len(beat.text_for(scene.tour.word)) + letters if beat else 0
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
    state.show(_with_machine_of(scene, Scene(scene.inputs, surroundings=scene.surroundings)))


def example(state: MachineState, beat: Beat, route: Route) -> Scene:
    scene = beat.scene(state.library[beat.machine], _word_given(state, beat))
    scene = _suited(scene.having(replace(scene.tour, route=route)), state)
    scene = _with_the_story(scene, state)
    if scene.at_desk:
        scene = _with_machine_of(state.scene, scene)  # it waits in the other room
    return scene


def _with_machine_of(source: Scene, scene: Scene) -> Scene:
    old = source.selection
    kept = replace(scene.selection, letter=old.letter, lifted=old.lifted, open_mlps=old.open_mlps)
    return scene.having(source.inputs, kept)
