"""The hub, doors 1 and 2, and the attract loop, worked by touch on a kiosk."""

from dataclasses import replace

import pytest

from attn_machine.exhibit.cabinet.travel import TURN, last_notch
from attn_machine.exhibit.changes import actions, cabinet_actions, text_actions, writing_actions
from attn_machine.exhibit.scene import Focus, Route
from attn_machine.exhibit.state import MachineState
from attn_machine.exhibit.surroundings import Curtain
from attn_machine.exhibit.tour import hub, route
from attn_machine.exhibit.tour.books import BEAT_NAMED, DOOR_NAMES, DOORS
from attn_machine.exhibit.unattended.attendant import Rules
from attn_machine.exhibit.unattended.attract import demonstration
from attn_machine.exhibit.unattended.autoplay import Autoplay
from attn_machine.exhibit.venue import Venue, VenueKind
from attn_machine.model.shape import Head
from attn_machine.text.alphabet import ALPHABET, GIBBERISH_EXAMPLE
from attn_machine_ui.cabinet.doors import Doors
from attn_machine_ui.i18n.words import languages, percent, words_in
from attn_machine_ui.window.venues.kiosk import KioskWindow
from tests.helpers import as_long_as
from tests.ui.test_stage_rules import breaches, give_name, picture_in

NAMES = [DOOR_NAMES[beats[0].chapter] for beats in DOORS]


@pytest.fixture
def at_the_hub(visit, machine):
    def arrive(name="omar", on=machine, **venue):
        state = MachineState(on, venue=Venue(VenueKind.KIOSK, rooms=(), models=(), **venue))
        route.start_over(state)
        window = KioskWindow(state, Rules(), lambda name: None)
        window.rounds.stop()
        window.ticker.blockSignals(True)  # The test keeps the time.
        visitor = visit(window)
        state.update(replace(state.scene.tour, word=name))
        hub.go_to_hub(state)
        visitor.wait()
        return visitor

    return arrive


def ticked(visitor):
    (doors,) = (part for part in visitor.window.picture.parts if isinstance(part, Doors))
    return "".join(doors.describe().values())


def test_every_door_is_one_touch_from_the_hub_which_keeps_the_name_and_ticks_it(at_the_hub):
    visitor = at_the_hub()
    assert "ChatGPT" in visitor.caption()
    visitor.touch((1740, 1030))  # This is where the way on was.
    assert (visitor.scene.tour.beat, ticked(visitor)) == ("matters", "")
    for name, beats in zip(NAMES, DOORS, strict=True):
        assert visitor.screen_read()["marked"]["name"] == f"door.{name}"
        visitor.touch(f"doorway.{name}")
        assert visitor.state.beat == beats[0]
        for beat in beats:
            route.go_to(visitor.state, beat)
            visitor.wait()
            visitor.touch("next" if beat is beats[-1] else "doors")
            assert visitor.scene.inputs.text == "one day, omar said "
        assert ticked(visitor).endswith(words_in("en")(f"door.{name}"))
    assert visitor.caption().startswith("You have opened every door")
    visitor.touch("restart")
    assert (visitor.scene.tour.word, visitor.scene.tour.visited) == ("", frozenset())


def test_a_deeper_chapter_free_play_and_a_tours_end_all_lead_back(at_the_hub):
    visitor = at_the_hub()
    for name in ("door.break", "next", "go_deeper"):
        visitor.touch(name)
    assert (visitor.scene.tour.beat, visitor.scene.inputs.text) == ("gauge", "hi omar, bye om")
    for way_back in (["doors"], ["just_play", "show_me"]):
        for name in way_back:
            visitor.touch(name)
        assert (visitor.scene.inputs.text, ticked(visitor)) == ("one day, omar said ", "Break it")
    route.go_to(visitor.state, BEAT_NAMED["scale"], Route.SHORT)
    visitor.wait()
    assert visitor.target("next").label == "Back to the doors"
    visitor.touch("next")
    assert visitor.scene.tour.beat == "matters"


def test_a_door_does_not_offer_a_chapter_that_the_museum_has_left_out(at_the_hub):
    visitor = at_the_hub(chapters=(10,))
    for door, offered in (("inside", False), ("break", True)):
        visitor.touch(f"door.{door}")
        visitor.touch("next")
        assert ("go_deeper" in visitor.names()) == offered
        visitor.touch("next")


def test_door_1_leads_on_once_the_visitors_own_letter_has_reached_the_top(at_the_hub):
    visitor = at_the_hub()
    visitor.touch("door.inside")
    assert visitor.scene.inputs.text == "hi omar, bye om"
    for _ in range(last_notch(Focus.ROUTE, None, visitor.state.machine.shape) // TURN):
        assert visitor.screen_read()["marked"]["name"] == "crank"
        visitor.touch("crank")
        visitor.let_run()
    assert visitor.screen_read()["marked"]["name"] == "next"
    assert visitor.case.reading.guesses(1)[0].symbol == "a"


def test_door_2_is_won_only_when_the_name_is_lost_and_english_is_not(at_the_hub):
    visitor = at_the_hub("christopher")
    visitor.touch("door.break")
    visitor.touch("handle.L1H2")  # It wrecks copying, but English too.
    assert "you hurt its English" in visitor.caption()
    for _ in as_long_as(lambda: visitor.screen_read()["marked"]["name"] != "next", most=5):
        assert "You did it" not in visitor.caption()
        mark = visitor.screen_read()["marked"]["name"]
        visitor.touch("handle.L2H1" if mark == "handles" else mark)
    inputs, text = visitor.scene.inputs, "hi christopher, bye ch"
    assert inputs.pulled <= visitor.state.copiers
    for _ in "ristopher":
        text += ALPHABET[visitor.expected(text, pulled=inputs.pulled).probs[-1].argmax()]
    name = text.removeprefix("hi christopher, bye ").strip()
    assert name != "christopher"
    assert visitor.caption().startswith(f"You did it! Press Next It writes “{name}”.")
    assert f"Copying fell to {percent(visitor.state.copy_score)}" in visitor.caption()
    visitor.touch("next")
    assert visitor.scene.inputs == inputs  # The wreck stays in view under the last sentence.


def test_door_2_claims_no_win_for_a_name_that_is_still_spelt_or_a_machine_that_never_copied(
    at_the_hub, twin
):
    visitor = at_the_hub("li")
    visitor.touch("door.break")
    actions.pull_only(visitor.state, [Head(1, 1), Head(1, 2)])
    visitor.wait()
    assert visitor.caption().startswith("Pull another handle It still writes “li”.")
    visitor = at_the_hub(on=twin)
    visitor.touch("door.break")
    visitor.touch("handle.L2H1")
    assert "could hardly copy anyway" in visitor.caption()


@pytest.mark.parametrize("language", languages())
def test_the_doors_keep_the_rules_of_the_stage_while_they_are_worked(qapp, machine, language):
    picture = picture_in(machine, language, VenueKind.KIOSK)
    state, found = picture.state, {}
    give_name(state, "priyanka patel")
    found["a near miss"] = breaches(picture)
    route.step(state, 1)
    actions.aim(state, 1)
    found["fooled"] = breaches(picture)
    route.go_to(state, BEAT_NAMED["inside"])
    for notch in range(TURN // 2, last_notch(Focus.ROUTE, None, machine.shape) + 1, 2 * TURN):
        cabinet_actions.travel_to(state, notch)
        found[notch] = breaches(picture)
    route.go_to(state, BEAT_NAMED["break"])
    for head in Head(1, 0), Head(1, 1), Head(0, 1):
        actions.toggle_pulled(state, head)
        found[head] = breaches(picture)
    for name in ("matters", "gibberish", "jump", "cover"):
        route.go_to(state, BEAT_NAMED[name])
        found[name] = breaches(picture)
    assert {name: broken for name, broken in found.items() if broken} == {}


def test_the_attract_loop_works_every_door(machine):
    state = MachineState(machine, venue=Venue(VenueKind.KIOSK))
    loop, autoplay, worked = demonstration(state), Autoplay(state), set()
    for _ in as_long_as(lambda: state.scene.tour.word != "omar"):
        next(loop)
        for _ in range(TURN):
            autoplay.advance(2)
        is_worked = state.scene.game.has_begun or not route.at_example(state)
        if state.beat.book == "door" and is_worked:
            worked.add(DOOR_NAMES[state.beat.chapter])
    assert worked == set(NAMES)


def test_a_touch_on_an_invitation_begins_in_its_language(at_the_hub):
    visitor = at_the_hub()
    for place, language in (((1440, 1030), "zh"), ((960, 600), "en"), ((400, 200), "zh")):
        visitor.window.make_round(200)
        visitor.wait()
        assert visitor.says("Can you fool a tiny AI?")
        visitor.touch(place)
        around = visitor.scene.surroundings
        assert (around.language, around.curtain) == (language, Curtain.NONE)
        assert visitor.scene.inputs.text == "hi "


@pytest.mark.parametrize(
    ("keys", "text"), [("br", "the zebr"), ("bb", "the zeb"), ("xr", "the zexr"), ("b", "the ze")]
)
def test_typing_on_from_a_bet_keeps_the_letter_that_was_bet(machine, keys, text):
    state = MachineState(machine)
    route.go_to(state, BEAT_NAMED["bet"])
    for key in keys:
        text_actions.type_text(state, key)
    assert state.scene.inputs.text == f"the zebra saw {text}"


def test_the_green_letter_after_a_bet_is_the_machines_alone(machine):
    state = MachineState(machine)
    route.go_to(state, BEAT_NAMED["bet"])
    text_actions.type_text(state, "x")
    writing_actions.take_guess(state)
    assert state.scene.inputs.text == "the zebra saw the zeb"


@pytest.mark.parametrize(
    ("typed", "text"),
    [
        ("blorf blorf", "blorf blo"),
        ("blorf", "blorf blo"),
        ("zig zag zi", "zig zag zig z"),
        ("ab", "ab a"),
        ("q" * 64, f"{'q' * 30} {'q' * 28}"),
        ("", GIBBERISH_EXAMPLE),
    ],
)
def test_an_invented_word_goes_on_through_its_chapter(machine, typed, text):
    state = MachineState(machine)
    route.go_to(state, BEAT_NAMED["gibberish"])
    for key in typed:
        text_actions.type_text(state, key)
    for name in ("note", "circuit"):
        route.step(state, 1)
        assert (state.scene.tour.beat, state.scene.inputs.text) == (name, text)
        assert route.at_example(state)
