"""The tour, walked by real input, with each figure that it states held against the model."""

import re
from functools import cache
from itertools import product

import numpy as np
import pytest

import attn_machine
from attn_machine.exhibit import cards
from attn_machine.exhibit.cabinet.travel import TURN
from attn_machine.exhibit.changes import cabinet_actions
from attn_machine.exhibit.scene import Focus, Route
from attn_machine.exhibit.state import MachineState
from attn_machine.exhibit.tour import route
from attn_machine.exhibit.tour.beats import BEATS, CHAPTERS, UNSEEN
from attn_machine.exhibit.tour.minute import MINUTE
from attn_machine.exhibit.tour.route import BEAT_NAMED
from attn_machine.measure.copying import copy_exam
from attn_machine.measure.english import english_exam
from attn_machine.measure.roles import role_of, role_shares
from attn_machine.model.edits import Edits
from attn_machine.model.forward import forward
from attn_machine.model.shape import Head
from attn_machine.probes.notes import fit_reader
from attn_machine.text.alphabet import ALPHABET, encode
from attn_machine.text.greeting import FRIEND
from attn_machine_ui.cabinet.towers import OF_THE_SMALL_MACHINE
from attn_machine_ui.cards.catalogue import deeper, finding
from attn_machine_ui.controls.heading import Heading
from attn_machine_ui.i18n.words import languages, percent, signed, words_in
from attn_machine_ui.narration.captions import Facts
from attn_machine_ui.narration.script import script
from attn_machine_ui.window.exhibit import ExhibitWindow
from tests.conftest import LONG_TEXT
from tests.helpers import as_long_as, change, described, finish_measuring
from tests.machine.test_weights import table_by_hand
from tests.ui.places import dial_at, go, shrink, sort_at

FIGURE = re.compile(r"[<>−]?\d+(?:,\d{3})*(?:\.\d+)?%?")
# What the fixed sentences may state besides the machine's own sizes: dates, GPT-3 and definitions.
PUBLISHED = {"2017", "2021", "2022", "3", "175", "96", "2,048", "100%", "200", "1", "2"}


@cache
def copying(machine, step, pulled):
    return percent(copy_exam().score(machine.weights_at(step), Edits(pulled)))


@cache
def shares_at(machine, step):
    return role_shares(machine.weights_at(step))


def without_beads(trace, weights):
    """The last letter's chances if layer 2's heads brought it nothing."""
    pulled = Edits([Head(1, number) for number in range(4)])
    return forward(weights, trace.tokens, pulled).probs[-1]


def true_figures(visitor, beat):
    """The figures of a beat's measured sentence, in order, worked out here from the model.

    The first list is for the long form, and the last for the short one.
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
        scores = attention.k[head.number] @ attention.q[head.number, at] / 8**0.5
        score = signed(scores[key])
    match beat.name:
        case "glasses" | "size" | "gibberish":
            return [[chance]]
        case "route":  # Behind "More" the glasses hold the guess, wherever the crank is.
            return [chance], []
        case "drills":
            return [6, copying(machine, 9000, frozenset())], [6]
        case "lookup":
            return [[17]]
        case "waves":
            return [[17, signed(np.sin(16)), signed(np.sin(16 / 10000 ** (12 / 32)))]]
        case "twins":
            return [6, 17], []
        case "query":
            return [[signed(float(scores[at]), 1)]]
        case "score":
            return [[score, weight]]
        case "plate":
            query = signed(attention.q[head.number, at, 0])
            return [*names, 32, query, 1], [32, query]
        case "matches":
            table = table_by_hand(machine, step, Head(0, 1), head)
            return [[275, (table.argmax(axis=1) == np.arange(26)).sum(), 26]]
        case "threads":
            return [[signed(float(scores[key]), 1), weight]]
        case "racks" | "softmax" | "triangle":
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
        case "mix" | "stream":
            before = without_beads(trace, weights)
            without = [percent(float(before.max()))]
            home = [*without * int(before.argmax() == trace.probs[at].argmax()), chance]
            return home, without if beat.name == "mix" else home
        case "mlp":
            firing = (trace.blocks[0].mlp.pre[at] > 0.0).sum()
            return [[firing, 128]]
        case "read_out":
            return [[signed(trace.logits[at].max()), chance]]
        case "gallery":
            assert roles()[head.name] == "previous"
            return [[]]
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
            return [["9,000", f"{machine.moment_at(9000).loss:.2f}", chance]]
        case "jump":
            return [[275, copies()]]
        case "descent" | "one_weight":
            return [[]]
        case "blame":
            return [[f"{attn_machine.load().teach(FRIEND, 'maya.', steps=0)['losses'][0]:.2f}"]]
        case "rate":
            return [["0.1"]]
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
            return [[17, sum(range(18))]]
        case "cache":
            return [[20, 20, sum(range(21))]]
        case "scale":
            return [[8, "27,166"]]
        case "memory":
            return [[128, "0.5", 64, "32.8"]]
    raise AssertionError(f"the test has no figures for {beat.name}")


def assert_states(sentence, figures):
    assert FIGURE.findall(sentence) == [str(figure) for figure in figures], sentence


@pytest.mark.parametrize("chapter", CHAPTERS)
def test_the_tour_states_only_the_models_figures_on_the_stage_and_behind_more(visitor, chapter):
    shrink(visitor)
    fixed = {"27,166", "30", "32", "8", "128", "9,000"} | PUBLISHED
    for beat in (beat for beat in BEATS if beat.chapter == chapter):
        go(visitor, beat.name)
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


def test_next_walks_the_cabinet_and_a_passed_beat_leads_to_its_walked_neighbours(state):
    walk = route.beats_on(Route.WHOLE, state.venue)
    assert (len(walk), {beat.chapter for beat in walk}) == (26, set(CHAPTERS))
    route.begin(state, Route.WHOLE)
    for beat in walk:
        assert (state.beat, state.scene.staged_card, state.scene.from_above) == (beat, None, False)
        route.step(state, 1)
    assert state.beat is None
    for number, beat in enumerate(BEATS):
        for by, others in ((1, BEATS[number + 1 :]), (-1, BEATS[:number][::-1])):
            if beat.passed_by:
                route.go_to(state, beat)
                route.step(state, by)
                assert state.beat == next(other for other in others if not other.passed_by)


def test_one_head_is_followed_on_the_visitors_name_through_chapters_3_to_5(machine):
    scenes = [beat.scene(machine, "omar") for beat in BEATS if 3 <= beat.chapter <= 5]
    assert {(scene.selection.lifted, scene.inputs.text) for scene in scenes} == {
        (Head(1, 2), "hi omar, bye om")
    }


def on_name(visitor, name):
    change(visitor.state, word="maya")
    route.go_to(visitor.state, BEAT_NAMED[name])
    visitor.wait()


@pytest.mark.parametrize(
    ("name", "real_name"),
    [
        ("size", "transformer"), ("lookup", "token"), ("lookup", "embedding"),
        ("racks", "called attention"), ("query", "a key"), ("threads", "softmax"),
        ("baffle", "mask"), ("mix", "value"), ("stream", "residual stream"), ("mlp", "MLP"),
        ("circuit", "induction heads"), ("drum", "loss"), ("cache", "KV cache"),
    ],
)  # fmt: skip
def test_working_the_marked_part_earns_its_real_name(visitor, name, real_name):
    shrink(visitor)
    on_name(visitor, name)
    assert real_name not in visitor.caption()
    heading = next(part for part in visitor.window.picture.parts if isinstance(part, Heading))
    start = (heading.mark.fingertip or heading.mark.box.center()).toTuple()
    if name in ("lookup", "query", "baffle"):
        visitor.drag(start, (sort_at(visitor, 4)[0], start[1]))
    elif name == "drum":
        visitor.drag(start, (start[0] - 60, start[1]))
    else:
        visitor.touch(start)
        visitor.let_run()
    assert real_name in visitor.caption()
    assert heading.mark.name == "next"
    for language in languages():  # The name must not be left out for want of room.
        change(visitor.state, language=language)
        assert script(Facts(visitor.state, words_in(language), True), finding).finding.endswith(
            words_in(language)(f"tour.{name}.named")
        )


def test_a_turned_dial_takes_its_share_from_the_others(visitor):
    on_name(visitor, "threads")
    visitor.touch(dial_at(visitor, 9))
    edits = Edits(turns=visitor.scene.inputs.turns)
    trace = forward(visitor.state.weights, encode("hi maya, bye ma"), edits)
    share = float(trace.blocks[1].attn.pattern[2, -1, 9])
    assert 0.3 < share < 0.5
    told = f"“b” gets {percent(share)} of the attention, leaving {percent(1 - share)}"
    assert told in visitor.caption()


def test_only_the_best_key_is_said_to_fit_best(visitor):
    on_name(visitor, "query")
    scores = visitor.expected("hi maya, bye ma").blocks[1].attn.scores[2, -1]
    for notch, score in enumerate(scores[::-1].tolist()):
        cabinet_actions.travel_to(visitor.state, notch)
        said = finding(visitor.state.beat, Facts(visitor.state, words_in("en"), briefly=True))
        assert signed(score, 1) in said
        assert ("No letter in the row scores more" in said) == (score == scores.max())


def test_each_leg_of_the_route_has_its_line_and_only_the_last_tells_the_guess(visitor):
    shrink(visitor)
    on_name(visitor, "route")
    trace, lines = visitor.expected("hi maya, bye ma"), []
    for _ in range(6):
        visitor.touch("crank")
        visitor.let_run()
        lines.append(visitor.caption())
    firing = [(block.mlp.post[-1] > 0).sum() for block in trace.blocks]
    wanted = (
        "32 numbers",
        "Layer 1’s rails, called heads, look back. One looks most at “m”",
        f"layer 1’s barrel, {firing[0]} of 128",
        "Layer 2’s rails, called heads, look back. One looks most at “y”",
        f"layer 2’s barrel, {firing[1]} of 128",
        "it guesses “y”",
    )
    assert all(part in line for part, line in zip(wanted, lines, strict=True)), lines
    assert not any("%" in line for line in lines[:-1])


@pytest.mark.parametrize("changes", [{}, {"step": 0}, {"text": "the qu"}, {"text": "a"}])
def test_the_beads_are_said_to_turn_the_guess_only_if_they_do(state, changes):
    change(state, word="maya")
    _, said = both_forms(state, "mix", notch=TURN, **changes)
    before, after = without_beads(state.trace, state.weights), state.trace.probs[-1]
    assert ("turn its guess" in said) == (before.argmax() != after.argmax())
    assert words_in("en").symbol(ALPHABET[before.argmax()]) in said


def test_each_step_back_names_the_tower_that_comes_into_view(visitor):
    shrink(visitor)
    go(visitor, "scale")
    for tower in OF_THE_SMALL_MACHINE.towers:
        visitor.touch("towers")
        assert f"has {tower.layers * tower.heads:,} heads" in visitor.caption()
    assert "Finish" in visitor.reads()


@pytest.mark.parametrize(
    ("focus", "line"),
    [
        (Focus.FACE, "it guesses “e”"), (Focus.RODS, "Place 17"), (Focus.DIALS, "of the attention"),
        (Focus.MLP, "needles stand up"), (Focus.DRUM, "copying test"), (Focus.PULLING, "It copies"),
    ],
)  # fmt: skip
def test_in_free_play_each_part_has_its_line(visitor, focus, line):
    shrink(visitor)
    cabinet_actions.open_part(visitor.state, focus)
    visitor.wait()
    assert line in visitor.caption()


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
            "thread": bool(visitor.case.reading.open_storeys),
            "spoken": "of the attention" in " ".join(described(picture).values()),
        }

    route.go_to(visitor.state, BEAT_NAMED[name])
    change(visitor.state, lifted=Head(1, 2))
    visitor.wait()
    assert not any(given_away().values()), given_away()
    assert "aside" not in visitor.names()  # the machine's own threads would tell
    visitor.type("q")
    assert ("aside" in visitor.names()) == (name == "rivals")
    change(visitor.state, focus=Focus.THREAD)
    visitor.wait()
    assert all(given_away().values()), given_away()


def test_the_short_route_and_going_back(visitor):
    visitor.choose("short_tour")
    seen = []
    for _ in as_long_as(lambda: visitor.scene.tour.beat):
        seen.append(visitor.scene.tour.beat)
        visitor.key("PageDown")
    assert seen == ["bet", "threads", "route", "circuit", "jump", "gauge", "scale"]
    go(visitor, "racks")
    visitor.key("PageUp")
    visitor.touch("back")
    assert visitor.scene.tour.beat == "size"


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


@pytest.mark.parametrize(("heads", "following"), [("123", "writing"), ("1", "cover")])
def test_the_beat_after_the_gauge_does_not_repeat_what_the_visitor_did(visitor, heads, following):
    go(visitor, "gauge")
    for number in heads:
        visitor.touch(f"handle.L2H{number}")
    visitor.touch("next")
    assert visitor.scene.tour.beat == following


def test_the_circuit_claims_no_success_when_the_guess_is_wrong(visit, v1):
    text, visitor = "the cat sat on the mat. the cat s", visit(ExhibitWindow(MachineState(v1)))
    go(visitor, "circuit")
    visitor.retype(text)
    guess = ALPHABET[visitor.expected(text).probs[-1].argmax()]
    assert guess != "a"
    assert f"yet it guesses “{guess}”" in visitor.caption()


def test_a_visitor_can_wander_and_come_back_to_the_example(visitor):
    go(visitor, "threads")
    example = visitor.scene
    visitor.touch(dial_at(visitor, 6))
    assert visitor.scene.inputs.turns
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


def test_f11_fills_the_screen(visitor):
    visitor.key("F11")
    assert visitor.window.isFullScreen()
    visitor.key("F11")
    assert not visitor.window.isFullScreen()


def both_forms(state, name, language="en", **changes):
    """A beat's measured sentence, long and then short."""
    route.go_to(state, BEAT_NAMED[name])
    change(state, covered=False, **changes)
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


@pytest.mark.parametrize("name", ["rest", "cover"])
def test_where_there_is_no_induction_head_the_words_say_so(state, twin, name):
    assert says("no induction head", MachineState(twin), name)
    assert says("no induction head", state, name, step=0)


def test_the_words_follow_the_machine_and_the_text(state, twin):
    books_only = MachineState(twin)
    assert says("is blank|but the letter before is", state, "note", pulled=frozenset({Head(0, 1)}))
    assert says("finds", state, "circuit")
    assert not says("finds", state, "circuit", text="abcdef")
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
    states += [{"step": 0, "lifted": None, "notch": 40}, {"aside": False}, {"focus": Focus.WHOLE}]
    states += [{"pulled": everything, "card": None, "notch": 30}]
    for changes in states:
        for beat, language in product(BEATS, languages()):
            sentences = [
                *both_forms(state, beat.name, language, **changes),
                deeper(state, words_in(language)).worked,
                " ".join(script(Facts(state, words_in(language), True), finding).sentences),
            ]
            assert all(sentences)
            assert words_in(language)("label.measuring") not in " ".join(sentences)
            assert not re.search(r"nan|inf\b|None|[{}]", " ".join(sentences))
