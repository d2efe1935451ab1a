"""The tour, walked by real input, with each figure that it states held against the model."""

import re
from functools import cache
from itertools import product

import numpy as np
import pytest
from PySide6.QtCore import QRectF
from PySide6.QtTest import QTest

from attn_machine.exhibit import cards
from attn_machine.exhibit.scene import Route
from attn_machine.exhibit.state import MachineState
from attn_machine.exhibit.tour import route
from attn_machine.exhibit.tour.beats import BEATS, CHAPTERS, UNSEEN
from attn_machine.exhibit.tour.minute import MINUTE
from attn_machine.exhibit.tour.route import BEAT_NAMED
from attn_machine.measure.copying import copy_exam
from attn_machine.measure.english import english_exam
from attn_machine.measure.roles import role_of, role_shares
from attn_machine.model.edits import Edits
from attn_machine.model.shape import Head
from attn_machine.probes.notes import fit_reader
from attn_machine.text.alphabet import ALPHABET
from attn_machine_ui.cards.catalogue import deeper, finding
from attn_machine_ui.i18n.words import languages, percent, signed, words_in
from attn_machine_ui.narration.captions import Facts
from attn_machine_ui.window.exhibit import ExhibitWindow
from tests.conftest import LONG_TEXT
from tests.helpers import as_long_as, change, described, finish_measuring
from tests.machine.test_weights import table_by_hand
from tests.ui.places import dial_at, go, on_card, shrink

FIGURE = re.compile(r"[<>−]?\d+(?:,\d{3})*(?:\.\d+)?%?")
# What the fixed sentences may state besides the machine's own sizes: dates, GPT-3 and definitions.
PUBLISHED = {"2017", "2021", "2022", "3", "175", "96", "2,048", "100%", "200", "1", "2"}


@cache
def copying(machine, step, pulled):
    return percent(copy_exam().score(machine.weights_at(step), Edits(pulled)))


@cache
def shares_at(machine, step):
    return role_shares(machine.weights_at(step))


def true_figures(visitor, beat):
    """The figures of a beat's measured sentence, in order, worked out here from the model.

    The first list is for the long form, and the last for the short one. A float is a term of a sum.
    """
    scene, machine, at = visitor.scene, visitor.state.machine, visitor.state.asker
    step, pulled = scene.inputs.step, scene.inputs.pulled
    trace = visitor.expected(scene.inputs.text, step, pulled)
    weights, head = machine.weights_at(step), scene.selection.lifted
    chance = percent(float(trace.probs[at].max()))

    def copies(*out):
        return copying(machine, step, frozenset(out))

    def english(*out):
        return percent(english_exam(machine).score(weights, Edits(out)))

    def roles():
        return {name: role_of(shares) for name, shares in shares_at(machine, step).items()}

    if head:
        attention, names = trace.blocks[head.layer].attn, [head.layer + 1, head.number + 1]
        row = attention.pattern[head.number, at]
        key, weight = row.argmax(), percent(float(row.max()))
        score = signed(attention.q[head.number, at] @ attention.k[head.number, key] / 8**0.5)
    match beat.name:
        case "glasses" | "route" | "gibberish":
            return [[chance]]
        case "size" | "drills":
            return [6, copying(machine, 9000, frozenset())], [6]
        case "lookup":
            own, wave = float(weights.W_E[ALPHABET.index("u"), 0]), float(np.sin(16))
            return [[1, own, 17, wave, own + wave]]
        case "waves":
            return [[17, signed(np.sin(16)), signed(np.sin(16 / 10000 ** (12 / 32)))]]
        case "twins":
            return [6, 17], []
        case "query":
            assert (roles()[head.name], key) == ("previous", 15)
            return [*names, score, 16], [score]
        case "score":
            return [[score, weight]]
        case "plate":
            query = signed(attention.q[head.number, at, 0])
            return [*names, 32, query, 1], [32, query]
        case "matches":
            table = table_by_hand(machine, step, Head(0, 1), head)
            return [[275, (table.argmax(axis=1) == np.arange(26)).sum(), 26]]
        case "racks" | "threads" | "softmax" | "triangle" | "mix":
            return [*names, weight, key + 1], [weight]
        case "note":
            return [[percent(float(fit_reader(weights).chances(trace)[at].max()))]]
        case "surprise":
            ids, repeat = trace.tokens, scene.inputs.text.rindex("qzxv")
            nats = -np.log(trace.probs[np.arange(len(ids) - 1), ids[1:]])
            return [[signed(nats[repeat:].mean()), signed(nats[:repeat].mean())]]
        case "baffle":
            assert not row[9:].any()
            return [9, 8, 0], [8]
        case "stream":
            before, after = (float(stage[at, 0]) for stage in trace.stages[:2])
            own = float(attention.result[head.number, at, 0])
            return [[1, before, own, after - before - own, after]]
        case "mlp":
            firing = (trace.blocks[0].mlp.pre[at] > 0.0).sum()
            return [firing, 1, 128], [firing, 128]
        case "read_out":
            return [[signed(trace.logits[at].max()), chance]]
        case "gallery":
            count = sum(role != "none" for role in roles().values())
            share = percent(shares_at(machine, step)[head.name]["previous"])
            return ["9,000", count, 8, *names, share], [count, 8]
        case "no_jobs":
            assert set(roles().values()) == {"none"}
            return [[0]]
        case "circuit":
            noted = trace.blocks[0].attn.pattern[1, key].argmax()
            assert [scene.inputs.text[place] for place in (at, key, noted)] == ["p", "l", "p"]
            return [[]]
        case "rest":
            return [percent(float(row[0])), *names], [percent(float(row[0]))]
        case "drum":
            return ["9,000", "9,000", copies()], ["9,000", copies()]
        case "jump":
            losses = [f"{machine.moment_at(then).loss:.1f}" for then in (0, 275)]
            early, late = (copying(machine, then, frozenset()) for then in (275, 475))
            return [275, *losses, early, 475, late], [early, late, 275, 475]
        case "gauge" | "parts":
            return [copies(), percent(1 / 26), english()], [copies(), english()]
        case "weak_link":
            assert [roles()[out.name] for out in pulled] == ["previous"]
            return [1, 8, copies(*pulled), copies(), english(*pulled), english()], []
        case "cover":
            copiers = {name for name, role in roles().items() if role == "induction"}
            assert {out.name for out in pulled} == copiers
            count, whole, one, none = len(pulled), copies(), copies(head), copies(*pulled)
            return [count, whole, *names, one, none, english(*pulled), english()], [
                whole,
                one,
                none,
            ]
        case "writing":
            return [["1.0", chance]]
        case "cost":
            return [17, sum(range(18)), 17], [17, sum(range(18))]
        case "cache":
            return [[19, f"{19 * 2 * 2 * 32:,}"]]
        case "memory":
            return [[128, "0.5", 64, "32.8"]]
    raise AssertionError(f"the test has no figures for {beat.name}")


def assert_states(sentence, figures):
    """The terms of a sum may be rounded either way, but must then add up as they read."""
    stated, terms = FIGURE.findall(sentence), []
    assert len(stated) == len(figures), sentence
    for shown, true in zip(stated, figures, strict=True):
        if isinstance(true, float):
            terms.append(float(shown.replace("−", "-")))
            assert terms[-1] == pytest.approx(true, abs=0.01), sentence
        else:
            assert shown == str(true), sentence
    if terms:
        assert sum(terms[:-1]) == pytest.approx(terms[-1]), sentence


@pytest.mark.parametrize("chapter", CHAPTERS)
def test_the_tour_states_only_the_models_figures_on_the_stage_and_behind_more(visitor, chapter):
    shrink(visitor)
    visitor.choose("chapters", f"chapter.{chapter}")
    fixed = {"27,166", "30", "32", "8", "128", "9,000"} | PUBLISHED
    for number, beat in enumerate(BEATS):
        if beat.chapter != chapter:
            continue
        assert visitor.scene.tour.beat == beat.name
        if beat.covered:
            visitor.touch("key.i")
            chances = visitor.expected(UNSEEN).probs[-1]
            forms = [[percent(float(chance)) for chance in (chances[8], chances.max())]]
        else:
            forms = true_figures(visitor, beat)
        # Where there is no room for it at first, the short form comes with the visitor's touch.
        short = finding(beat, Facts(visitor.state, words_in("en"), briefly=True))
        assert_states(short, forms[-1])
        assert set(FIGURE.findall(visitor.caption().replace(short, ""))) <= fixed, beat.name
        paragraph, long, *_ = (line for line in visitor.more() if not line.startswith("Top-"))
        assert set(FIGURE.findall(paragraph)) <= fixed, beat.name
        assert_states(long, forms[0])
        visitor.touch("next") if number % 2 else visitor.key("PageDown")
    following = route.current_beat(visitor.scene)
    assert (following and following.chapter) == (chapter + 1 if chapter < 11 else None)


def test_an_idea_with_no_room_beside_it_gives_way_to_what_has_happened(visitor):
    go(visitor, "threads")
    assert "Thicker threads" in visitor.caption()
    visitor.touch("key.e")
    head, trace = visitor.scene.selection.lifted, visitor.expected("the queen. the que")
    weights = trace.blocks[head.layer].attn.pattern[head.number, -1]
    assert "Thicker threads" not in visitor.caption()
    assert_states(visitor.caption(), [percent(float(weights.max()))])


def test_the_tour_opens_with_the_guess_hidden_and_the_first_key_is_a_bet(visitor):
    answer = ALPHABET[visitor.expected(UNSEEN).probs[-1].argmax()]
    visitor.choose("tour")
    for lines in (visitor.reads(), visitor.more()):
        assert not any(re.search(rf"\d%|“{answer}”", line) for line in lines)
    assert f"“{answer}”" not in " ".join(described(visitor.window.picture).values())
    visitor.type(answer)
    assert visitor.scene.inputs.text == UNSEEN
    assert "so does the machine" in visitor.caption()
    visitor.type(answer)
    assert visitor.scene.inputs.text == UNSEEN + answer


def test_no_screen_before_the_bet_has_its_text(state):
    earlier = [state.scene, *(beat.scene(state.machine) for beat in MINUTE)]
    assert not any("ze" in scene.inputs.text for scene in earlier)
    assert BEAT_NAMED["bet"].text.endswith(" ze")


@pytest.mark.parametrize("name", ["bet", "rivals"])
def test_a_bet_draws_no_thread_and_no_chance_until_it_is_made(visitor, name):
    def given_away():
        lines, picture = visitor.reads(), visitor.window.picture
        chances = {line for line in lines if re.fullmatch(r"(next.*)?[<>]?\d+%", line)}
        return {
            "chances": bool(chances),
            "thread": any(beads._sizes.any() for beads, *_ in picture.flows),
            "spoken": "of its attention" in " ".join(described(picture).values()),
        }

    route.go_to(visitor.state, BEAT_NAMED[name])
    change(visitor.state, lifted=Head(1, 2))
    visitor.wait()
    assert not any(given_away().values()), given_away()
    assert "aside" not in visitor.names()  # the machine's own threads would tell
    visitor.type("q")
    assert ("aside" in visitor.names()) == (name == "rivals")
    assert all(given_away().values()), given_away()


def test_the_short_route_and_going_back(visitor):
    visitor.choose("short_tour")
    seen = []
    for _ in as_long_as(lambda: visitor.scene.tour.beat):
        seen.append(visitor.scene.tour.beat)
        visitor.key("PageDown")
    assert seen == ["bet", "threads", "gibberish", "circuit", "jump", "gauge", "writing"]
    go(visitor, "racks")
    visitor.key("PageUp")
    visitor.touch("back")
    assert visitor.scene.tour.beat == "waves"


@pytest.mark.parametrize("way", [Route.SHORT, Route.WHOLE])
def test_one_tap_too_many_on_finish_starts_nothing(visitor, way):
    route.go_to(visitor.state, route.beats_on(way, visitor.state.venue)[-1], way)
    visitor.wait()
    assert "Finish" in visitor.reads()
    finger = visitor.where("next").toTuple()
    visitor.touch(finger)
    finished = visitor.scene
    visitor.touch(finger)
    visitor.key("PageDown")
    assert visitor.scene == finished
    assert visitor.caption().startswith("The end. Keep playing")
    visitor.touch("play_on")
    assert (visitor.scene.tour.beat, "show_me" in visitor.names()) == (None, True)


@pytest.mark.parametrize(("head", "following"), [("L1H2", "cover"), ("L1H1", "weak_link")])
def test_the_beat_after_the_gauge_does_not_repeat_what_the_visitor_did(visitor, head, following):
    go(visitor, "gauge")
    visitor.touch(f"gauge.{head}")
    pulled = visitor.scene.inputs.pulled
    visitor.touch("next")
    assert visitor.scene.tour.beat == following
    assert visitor.scene.inputs.pulled != pulled


def test_the_circuit_claims_no_success_when_the_guess_is_wrong(visit, v1):
    text, visitor = "the cat sat on the mat. the cat s", visit(ExhibitWindow(MachineState(v1)))
    go(visitor, "circuit")
    visitor.retype(text)
    assert "yet it guesses" in visitor.caption()
    visitor.choose("aside")
    chances = visitor.expected(text).probs[-1]
    guess = ALPHABET[chances.argmax()]
    assert guess != "a"
    for sentence in (visitor.caption(), visitor.more()[1]):
        assert f"the “a” that followed “s” before, yet the machine guesses “{guess}”" in sentence
    assert percent(float(chances.max())) in on_card(visitor)


def test_a_visitor_can_wander_and_come_back_to_the_example(visitor):
    go(visitor, "threads")
    example = visitor.scene
    visitor.touch(dial_at(visitor, 6))
    assert visitor.scene.selection.card == cards.Score(6)
    visitor.type("en")
    visitor.open("heads")
    visitor.touch("pull")
    visitor.open("training")
    visitor.touch("drum.back")
    inputs = visitor.scene.inputs
    assert (inputs.text[-5:], len(inputs.pulled), inputs.step < 9000) == (" quen", 1, True)
    visitor.touch("language")
    assert visitor.scene.tour.beat == "threads"
    visitor.touch("language")
    visitor.choose("example")
    assert visitor.scene == example
    visitor.type("x")
    visitor.choose("free_play")
    assert (visitor.scene.tour.beat, visitor.scene.inputs.text) == (None, "the queen. the qux")


def test_the_camera_glides_in_and_the_rest_fades_into_the_wall(visitor):
    def brightest_above_the_plate():
        area = camera.transform.mapRect(QRectF(700, 405, 600, 25)).toRect()
        return visitor.pixels()[area.top() : area.bottom(), area.left() : area.right(), 0].max()

    camera, zooms = visitor.window.picture.camera, []
    go(visitor, "racks")
    whole = brightest_above_the_plate()
    QTest.mouseClick(visitor.window, visitor.LEFT, pos=visitor.where("next"))
    for _ in as_long_as(lambda: visitor.window.picture.motion.moving):
        visitor.window.advance(0.05)
        visitor.window.repaint()
        zooms.append(camera.transform.m11())
    assert zooms == sorted(zooms)
    assert len(set(zooms)) > 10
    assert zooms[-1] > 1.1
    assert brightest_above_the_plate() < whole / 4


def test_f11_fills_the_screen(visitor):
    visitor.key("F11")
    assert visitor.window.isFullScreen()
    visitor.key("F11")
    assert not visitor.window.isFullScreen()


def both_forms(state, name, language="en", **changes):
    """A beat's measured sentence, long and then short."""
    route.go_to(state, BEAT_NAMED[name])
    change(state, covered=False, aside=False, **changes)
    if state.scene.shows(cards.Parts):  # its own figures are slow, and no sentence has them
        change(state, card=None)
    finish_measuring(state)
    facts = (Facts(state, words_in(language), briefly) for briefly in (False, True))
    return [finding(BEAT_NAMED[name], each) for each in facts]


def says(pattern, state, name, **changes):
    """Whether both forms do. They may not disagree."""
    long, short = (bool(re.search(pattern, form)) for form in both_forms(state, name, **changes))
    assert long == short
    return long


@pytest.mark.parametrize("name", ["circuit", "rest", "cover"])
def test_where_there_is_no_induction_head_the_words_say_so(state, twin, name):
    assert says("no induction head", MachineState(twin), name)
    assert says("no induction head", state, name, step=0)


def test_the_words_follow_the_machine_and_the_text(state, twin):
    books_only = MachineState(twin)
    assert says("no induction head", state, "circuit", pulled=frozenset({Head(0, 1), Head(0, 2)}))
    assert says("is pulled out|a pulled head", state, "circuit", pulled=frozenset({Head(1, 2)}))
    assert says("is blank|but the letter before is", state, "note", pulled=frozenset({Head(0, 1)}))
    assert says("no earlier", state, "circuit", text="abcdef")
    assert says("whose note points back|and the machine guesses it", state, "circuit")
    assert says("Nothing to copy", state, "gibberish", text="abcdef")
    assert says("No letter appears twice", state, "twins", text="abc")
    assert says("parks", state, "rest")
    assert not says("parks", state, "rest", text="abc ab")
    assert says("does not copy|but it guesses", books_only, "gibberish")
    assert says("no such jump", books_only, "jump")
    assert says("with no (copying )?drills", books_only, "drills")


def test_every_beat_has_its_words_in_any_state(state):
    everything = frozenset(state.machine.shape.heads)
    states = [{"text": text, "letter": None} for text in ("", "a", LONG_TEXT)]
    states += [{"step": 0, "lifted": None}, {"pulled": everything, "card": None}]
    for changes in states:
        for beat, language in product(BEATS, languages()):
            sentences = [
                *both_forms(state, beat.name, language, **changes),
                deeper(state, words_in(language)).worked,
            ]
            assert all(sentences)
            assert words_in(language)("label.measuring") not in " ".join(sentences)
            assert not re.search(r"nan|inf\b|None|[{}]", " ".join(sentences))
