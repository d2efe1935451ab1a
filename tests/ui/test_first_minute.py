"""The first minute, worked by touch on a kiosk."""

import math
from random import Random

import numpy as np
import pytest
from PySide6.QtCore import QPointF, QRectF

from attn_machine.exhibit.changes import own_name, text_actions
from attn_machine.exhibit.scene import Running
from attn_machine.exhibit.state import MachineState
from attn_machine.exhibit.surroundings import Curtain
from attn_machine.exhibit.tour import route
from attn_machine.exhibit.unattended.attendant import Rules
from attn_machine.exhibit.venue import Venue, VenueKind
from attn_machine.model.aims import Aim
from attn_machine.model.edits import Edits
from attn_machine.model.forward import forward
from attn_machine.model.generation import Writer
from attn_machine.model.shape import Head
from attn_machine.text.alphabet import ALPHABET, encode
from attn_machine.text.word_filter import WordFilter
from attn_machine_ui.i18n.words import percent, words_in
from attn_machine_ui.narration.captions import Facts
from attn_machine_ui.narration.prompts import beat_script
from attn_machine_ui.window.venues.kiosk import KioskWindow
from tests.conftest import LONG_TEXT
from tests.helpers import as_long_as, change
from tests.ui.places import sort_at

COPIERS = Head(1, 0), Head(1, 1), Head(1, 2)
GLASSES = QRectF(1090, 0, 830, 290)


def kiosk_state(machine, **venue):
    state = MachineState(machine, venue=Venue(VenueKind.KIOSK, **venue))
    route.start_over(state)
    return state


@pytest.fixture
def visitor(visit, machine):
    state = kiosk_state(machine, word_filter=WordFilter(["darn"]))
    window = KioskWindow(state, Rules(), lambda name: None)
    window.rounds.stop()
    window.ticker.blockSignals(True)  # here the test keeps the time
    return visit(window)


def let_it_run(visitor):
    """The seconds that it took."""
    seconds = 0
    for _ in as_long_as(lambda: visitor.scene.tour.running != Running.NOTHING):
        visitor.window.autoplay.advance(0.1)
        seconds += 0.1
    visitor.wait()
    return seconds


def finish(state, name):
    text_actions.type_text(state, name)
    route.step(state, 1)
    for _ in as_long_as(lambda: state.scene.tour.running != Running.NOTHING):
        own_name.set_next_letter(state)


def said(state):
    beat = state.beat
    return " ".join(beat_script(beat, Facts(state, words_in("en"), briefly=True), "").sentences[:2])


def go_on_to(visitor, beat, name="ivy"):
    visitor.type(name)
    for _ in as_long_as(lambda: visitor.scene.tour.beat != beat):
        visitor.touch("next")
        let_it_run(visitor)


def test_from_the_first_touch_a_name_takes_its_own_letters_and_one_more_tap(visitor):
    visitor.window.make_round(200)
    assert visitor.scene.surroundings.curtain == Curtain.ATTRACT
    visitor.touch((960, 500))
    assert visitor.caption().startswith("Type your name")
    for letter in "priya":
        visitor.touch(f"key.{letter}")
    visitor.touch("next")
    assert visitor.scene.tour.running == Running.FINISHING
    visitor.touch("next")  # one too many
    assert 4 < let_it_run(visitor) < 9
    assert visitor.scene.inputs.text == "hi priya, bye priya"
    assert visitor.caption().startswith("It finished your name!")


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("Li", "li"),
        ("Zoë", "zoe"),
        ("christopher", "christopher"),
        ("  mary   jane ", "mary jane"),
        ("Zhang Wei", "zhang wei"),
        ("xiaoming", "xiaoming"),
        ("o’neil", "o'neil"),
        ("j.r.", "j r"),
        ("abcdefghijklmnopqrstuvwxyz", "abcdefghijklmnopqr"),
        ("", "maya"),
    ],
)
@pytest.mark.parametrize("which", ["machine", "twin"])
def test_any_name_is_planted_twice_and_every_miss_is_owned_up_to(request, which, typed, name):
    machine = request.getfixturevalue(which)
    state = kiosk_state(machine)
    finish(state, typed)
    text = f"hi {name}, bye {name}"
    assert state.scene.inputs.text == text
    weights, left = (
        machine.weights_at(machine.steps[-1]),
        range(len(text) - len(name) + 1, len(text)),
    )
    right = [
        n
        for n in left
        if ALPHABET[forward(weights, encode(text[:n])).probs[-1].argmax()] == text[n]
    ]
    assert list(own_name.result(state).guessed) == right
    if len(right) == len(left):
        assert said(state).startswith("It finished your name!")
    else:
        assert f"It guessed {len(right)} of {len(left)} letters" in said(state)


def test_the_shipped_machine_finishes_short_long_and_pinyin_names(machine):
    for name in ("li", "bo", "christopher", "mary jane", "xiaoming", "zhang wei", "muhammad"):
        state = kiosk_state(machine)
        finish(state, name)
        assert own_name.result(state).missed == (), name


def test_fetching_is_claimed_only_where_the_thread_led_to_each_letter(machine):
    claims = {}
    for name in ("maya", "zhang wei"):
        state = kiosk_state(machine)
        finish(state, name)
        text, pattern = state.scene.inputs.text, state.trace.blocks[1].attn.pattern[:3].mean(axis=0)
        led = all(text[pattern[n - 1].argmax()] == text[n] for n in own_name.result(state).guessed)
        claims["fetched" in said(state)] = led
    assert claims == {True: True, False: False}


@pytest.mark.parametrize("name", ["a", "darn"])
def test_one_letter_or_a_veiled_word_is_not_planted(visitor, name):
    visitor.type(name)
    visitor.touch("next")
    visitor.key("Return")
    assert (visitor.scene.tour.naming, visitor.scene.tour.running) == (True, Running.NOTHING)
    assert not visitor.says("darn")


def test_the_next_key_or_the_button_begins_another_name(visitor):
    for begin_again in (lambda: None, lambda: visitor.touch("another_name")):
        visitor.type("zo")
        visitor.key("Return")
        let_it_run(visitor)
        begin_again()
        visitor.type("sam")
        assert visitor.scene.inputs.text == "hi sam"
        visitor.key("Delete")


def test_dragging_the_handle_moves_every_copier_and_fools_it(visitor):
    go_on_to(visitor, "fool", "maya")
    assert visitor.scene.inputs.text == "hi maya, bye ma"
    assert "Attention is looking back" in visitor.caption()
    before = [visitor.case.box_at_rest(slot) for slot in range(15)]
    visitor.finger("press", "handle")
    for slot in (6, 8, 9):
        x, _ = sort_at(visitor, slot)
        visitor.finger("move", (x, 700))
    visitor.finger("release", (x, 700))
    visitor.wait()
    aims = frozenset(Aim(head, 14, 9) for head in COPIERS)
    assert visitor.scene.inputs.aims == aims
    assert before == [visitor.case.box_at_rest(slot) for slot in range(15)]
    assert abs(visitor.where("handle").x() - x) < 2
    probs = forward(visitor.state.weights, encode("hi maya, bye ma"), Edits(aims=aims)).probs[-1]
    assert ALPHABET[probs.argmax()] == "b"
    last = forward(visitor.state.weights, encode("hi maya, bye mab"), Edits(aims=aims)).probs[-1]
    assert f"It copies “b”, and calls you “mab{ALPHABET[last.argmax()]}”" in visitor.caption()
    assert {"b", percent(float(probs.max()))} <= set(visitor.reads(GLASSES))

    visitor.touch(sort_at(visitor, 5))
    assert "It guesses “y”, as it did at first" in visitor.caption()


def test_the_crank_writes_a_word_at_a_touch_and_six_letters_at_a_turn(visitor):
    go_on_to(visitor, "crank")
    opening = visitor.scene.inputs.text
    assert opening == "one day, ivy said "
    visitor.state.writer = Writer(Random(1))
    visitor.touch("crank")
    let_it_run(visitor)
    word = visitor.scene.inputs.text.removeprefix(opening)
    assert word.endswith(" ")
    assert " " not in word[:-1]

    target = next(each for each in visitor.window.picture.targets() if each.name == "crank")
    axle, arm = target.box.center(), target.spot - target.box.center()
    start, length = math.atan2(arm.y(), arm.x()), len(visitor.scene.inputs.text)
    visitor.finger("press", target.spot.toTuple())
    for angle in np.linspace(start, start + math.tau, 25).tolist():
        point = (axle + QPointF(math.cos(angle), math.sin(angle)) * 110).toTuple()
        visitor.finger("move", point)
    visitor.finger("release", point)
    visitor.wait()
    assert len(visitor.scene.inputs.text) == length + 6
    (printed,) = (line for line in visitor.lettering() if line.text == visitor.scene.inputs.text)
    assert printed.size >= 48


def test_a_near_miss_rests_on_the_letter_that_went_wrong_and_says_why(machine):
    state = kiosk_state(machine)
    finish(state, "priyanka patel")
    (missed,) = own_name.result(state).missed
    assert (state.asker, state.best_guess().symbol) == (missed - 1, "a")
    assert said(state).startswith("Nearly!")
    assert "it chose “a”, which also followed “p”" in said(state)


def test_a_touch_on_the_guess_or_the_asker_does_not_count_as_fooling(visitor):
    go_on_to(visitor, "fool", "maya")
    for slot in (14, 15, 16):
        x, y = sort_at(visitor, slot)
        for point in ((x, y), (x, 600)):
            visitor.touch(point)
            assert not visitor.scene.inputs.aims
    assert "Attention is looking back" in visitor.caption()


def test_the_hub_keeps_the_chances_that_the_crank_left(visitor):
    go_on_to(visitor, "crank")
    chances = visitor.state.chances
    visitor.touch("next")
    visitor.touch("deeper")
    np.testing.assert_array_equal(visitor.state.chances, chances)


def test_the_cabinet_is_shut_while_the_name_is_typed_and_opens_for_the_thread(visitor):
    visitor.type("ivy")
    assert not visitor.case.reading.open_storeys
    visitor.touch("next")
    let_it_run(visitor)
    assert visitor.case.reading.open_storeys == [2]


def test_the_ghost_stays_under_the_finger(visitor):
    route.go_to(visitor.state, route.BEAT_NAMED["writing"])
    change(visitor.state, text="a")
    point = (
        visitor.window.to_widget.inverted()[0].map(visitor.where("ghost"))
        + QPointF(30, 0).toPoint()
    )
    for count in range(2, 65):
        visitor.finger("press", point.toTuple())
        visitor.finger("release", point.toTuple())
        assert len(visitor.state.shown) == count


def test_in_a_long_text_the_letters_in_use_stay_large(visitor):
    route.go_to(visitor.state, route.BEAT_NAMED["gibberish"])
    change(visitor.state, text=LONG_TEXT[:-2])
    end, widths = visitor.state.thread_end(61), visitor.case.widths
    assert min(widths[end], widths[61]) > 2 * max(widths[30:40])


def test_a_museums_title_is_on_the_first_screen(visit, machine):
    visitor = visit(
        KioskWindow(kiosk_state(machine, title="Science Hall"), Rules(), lambda name: None)
    )
    assert visitor.says("Science Hall")
