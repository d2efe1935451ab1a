"""Experiment 8, worked by touch, and the `patch` command."""

import json
import re
from dataclasses import replace

import pytest

from attn_machine.exhibit import cards
from attn_machine.exhibit.changes import actions
from attn_machine.exhibit.measuring.patching import TwoTexts
from attn_machine.exhibit.state import MachineState
from attn_machine.exhibit.tour import lesson_stops, route
from attn_machine.exhibit.venue import Venue, VenueKind
from attn_machine.model.shape import Head
from attn_machine.probes.patching import Stretch
from attn_machine.probes.receipt import Receipt
from attn_machine.text.alphabet import ALPHABET, GIBBERISH_EXAMPLE
from attn_machine.text.word_filter import VEIL, WordFilter
from attn_machine_ui.cards.catalogue import finding
from attn_machine_ui.i18n.words import languages, percent, words_in
from attn_machine_ui.narration.captions import Facts
from attn_machine_ui.picture import Picture
from tests.conftest import LONG_TEXT
from tests.helpers import change, finish_measuring, keep_stop
from tests.ui.places import card_point, on_card, shrink, sort_at
from tests.ui.test_stage_rules import breaches, picture_in
from tests.ui.visitor import lettering_of

OTHER = "qzxv kpmw qzxv kp"


def open_card(visitor):
    return next(card for card in visitor.window.picture.cards if card.is_open)


def carry(visitor, place):
    visitor.touch(card_point(visitor, *open_card(visitor).box(place).center().toTuple()))


def said(state, name, **changes):
    route.go_to(state, route.BEAT_NAMED[name])
    change(state, **changes)
    finish_measuring(state)
    return finding(route.BEAT_NAMED[name], Facts(state, words_in("en"), briefly=True))


def test_the_command_gives_the_map_and_refuses_unequal_texts(run):
    told = json.loads(run("patch", GIBBERISH_EXAMPLE, OTHER, "--json", "--pull", "L2H3")[1])
    assert (told["answer"], told["other"], told["pulled"]) == ("l", OTHER, ["L2H3"])
    assert [told["stages"][0][7], told["stages"][4][16]] == pytest.approx(
        [told["chance"]] * 2, rel=1e-4
    )
    assert told["heads"][1][2] == pytest.approx(told["other_chance"], rel=1e-3)
    assert re.search(r" 8 'l' for 'm' +99\.\d%", run("patch", GIBBERISH_EXAMPLE, OTHER)[1])
    for text, other in (("abc", "abcd"), ("abc", "123"), ("a" * 70, "a" * 80)):
        status, out, error = run("patch", text, other)
        assert (status, out, "equal length" in error) == (2, "", True)


def test_the_card_has_the_map_of_every_place_and_head(visitor):
    shrink(visitor)
    visitor.choose("experiments", "experiment.8")
    for name in (sort_at(visitor, 7), "next", "next", "aside"):
        visitor.touch(name)
    first = percent(float(visitor.expected(GIBBERISH_EXAMPLE).probs[-1, ALPHABET.index("l")]))
    assert "from letter 8 to the silver letter at layer 2’s heads" in visitor.caption()
    carry(visitor, Head(1, 2))
    assert visitor.says("Layer 2, head 3, carried over")
    carry(visitor, Stretch(4, 16))
    assert visitor.says(f"after layer 2’s MLP, carried over: “l” gets {first}")
    assert "n" in on_card(visitor)


def test_a_letter_is_changed_and_places_are_carried_on_the_twin_cabinets(visitor):
    def stretch(stage, slot):
        return sort_at(visitor, slot)[0], visitor.case.rest.stretches[stage].center().y()

    shrink(visitor)
    visitor.choose("experiments", "experiment.8")
    visitor.touch(sort_at(visitor, 7))
    guess = ALPHABET[visitor.expected("qzxv kpnw qzxv kp").probs[-1].argmax()]
    assert f"answer is “l”. The second guesses “{guess}”" in visitor.caption()
    visitor.touch("next")
    for stage, slot, comes_back in ((0, 7, True), (0, 3, False), (4, 7, False), (4, 16, True)):
        visitor.touch(stretch(stage, slot))
        assert ("The answer comes back" in visitor.caption()) == comes_back
        assert (visitor.case.reading.guesses(1)[0].symbol == "l") == comes_back


def test_the_receipt_explains_its_mlp_and_leads_here_with_the_visitors_text(visitor):
    shrink(visitor)
    visitor.choose("experiments", "experiment.2")
    visitor.touch("aside")
    without = visitor.expected(GIBBERISH_EXAMPLE, pulled=[Head(1, n) for n in range(4)])
    lines = Receipt(visitor.state.weights, without, 16, ALPHABET.index("l")).lines
    stated = re.search(r"without them it adds (\d\.\d\d)", visitor.caption())[1]
    assert float(stated) == pytest.approx(lines[-2].amount, abs=0.011)
    visitor.retype("hi maya, bye ma")
    visitor.touch("line.MLP2")
    visitor.touch("receipt.patch")
    texts = TwoTexts(visitor.state, visitor.scene.selection.card)
    assert "".join(texts.shown) == "hi maza, bye ma"


def test_the_sentences_follow_the_machine_and_the_text(state, twin):
    layer_2 = frozenset(Head(1, number) for number in range(4))
    for each, changes in (
        (MachineState(twin), {}),
        (state, {"step": 0}),
        (state, {"pulled": layer_2}),
    ):
        assert said(each, "pair", **changes).startswith("Both texts guess")
        for name in ("carry", "crossing"):
            assert said(each, name, **changes).startswith("Little to bring back")
        assert "needs layer 2" not in said(each, "receipt", aside=False, **changes)
    assert "partly" in said(state, "carry", card=cards.Crossing(row=11))
    assert "itself was changed" in said(state, "crossing", card=cards.Crossing(changed=16))
    change(state, text="abc abc ab", card=cards.Crossing(changed=2, becomes=25))
    assert finding(route.BEAT_NAMED["crossing"], Facts(state, words_in("en"))) == "Measuring…"
    assert said(state, "crossing", text="") == words_in("en")("news.empty")
    assert said(state, "crossing", text="a")


@pytest.mark.parametrize("text", ["a darn dar", "a darm dar"])
def test_a_word_is_veiled_whichever_text_has_it(qapp, machine, text):
    venue = Venue(VenueKind.KIOSK, word_filter=WordFilter(["darn"]))
    picture = Picture(state := MachineState(machine, venue=venue))
    for name in ("pair", "carry", "crossing"):
        sentence = said(state, name, text=text)
        texts = TwoTexts(state, state.scene.selection.card)
        assert "".join(texts.shown) == f"a {VEIL * 4} dar"
        assert texts.guess_label(ALPHABET.index("n")) == VEIL
        picture.motion.settle()
        assert "“n”" not in sentence + "".join(line.text for line in lettering_of(picture))


def test_a_lesson_keeps_both_texts_and_the_place(state, tmp_path):
    route.go_to(state, route.BEAT_NAMED["carry"])
    change(state, text="hi maya, bye ma", card=cards.Crossing(0, 0, row=0, letter=3))
    back = MachineState(state.machine, venue=Venue(lesson=keep_stop(tmp_path / "a.toml", state)))
    lesson_stops.go_to_stop(back, 0)
    assert (back.scene.inputs, back.scene.selection) == (state.scene.inputs, state.scene.selection)


@pytest.mark.parametrize("language", languages())
def test_the_screens_that_a_touch_leads_to_keep_the_rules(qapp, machine, language):
    picture = picture_in(machine, language)
    state = picture.state
    for name, row in (("carry", 0), ("crossing", 11)):
        route.go_to(state, route.BEAT_NAMED[name])
        card = replace(state.scene.selection.card, row=row, letter=20)
        change(state, text=LONG_TEXT, card=card, aside=False)
        assert breaches(picture) == []
    route.go_to(state, route.BEAT_NAMED["receipt"])
    actions.lift(state, None)
    assert breaches(picture) == []


@pytest.mark.parametrize("ablation", ["zero", "mean"])
def test_the_command_follows_whatever_is_pulled(run, ablation):
    flags = "--json", "--pull", "MLP2", "--pull", "positions", "--ablation", ablation
    told = json.loads(run("patch", GIBBERISH_EXAMPLE, OTHER, *flags)[1])
    first, second = (
        json.loads(run("inspect", text, *flags)[1])["probs"][ALPHABET.index(told["answer"])]
        for text in (GIBBERISH_EXAMPLE, OTHER)
    )
    assert told["stages"][0][7] == pytest.approx(first, rel=1e-4)
    assert told["stages"][0][0] == pytest.approx(second, rel=1e-4)
