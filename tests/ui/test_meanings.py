"""Beneath an English example stands its meaning, for as long as that is true of the row."""

from dataclasses import replace

import pytest
from PySide6.QtCore import QSize

from attn_machine.exhibit.changes import room_actions, text_actions
from attn_machine.exhibit.scene import Route
from attn_machine.exhibit.sentences import ON_OFFER
from attn_machine.exhibit.state import MachineState
from attn_machine.exhibit.tour import route
from attn_machine.exhibit.tour.books import SMALL_BEATS
from attn_machine.exhibit.tour.gpt2_beats import GPT2_BEATS
from attn_machine.exhibit.venue import Venue, VenueKind
from attn_machine.text.word_filter import VEIL, WordFilter
from attn_machine_ui.exports.screen import screen_of
from attn_machine_ui.i18n.words import use_curators_words, words_in
from attn_machine_ui.narration.meanings import glossed, meaning_of_row
from attn_machine_ui.picture import Picture
from attn_machine_ui.window.access.news import News
from tests.helpers import change, described


def reading(machine, language="zh", name="", venue=None):
    state = MachineState(machine, venue=venue)
    room_actions.set_language(state, language)
    state.update(replace(state.scene.tour, word=name))
    return state


@pytest.mark.parametrize("name", ["", "li", "xiao yu"])
def test_every_example_has_a_meaning_in_chinese_and_none_in_english(machine, tiny, name):
    own = [beat.text_for(name) for beat in SMALL_BEATS if not beat.sheet and not beat.round]
    big = [beat.text_for(name) for beat in GPT2_BEATS]
    big += [sentence.about(name) for sentence in ON_OFFER.values()]
    for model, texts in ((machine, own), (tiny, big)):
        chinese, english = reading(model, "zh", name), reading(model, "en", name)
        for text in set(texts):
            change(chinese, text=text)
            change(english, text=text)
            assert (text, bool(meaning_of_row(chinese)), meaning_of_row(english)) == (
                text,
                True,
                "",
            )


@pytest.mark.parametrize(
    ("text", "meaning"),
    [
        ("hi omar", "你好，omar"),
        ("hi omar, bye om", "你好，omar。再见，om……"),
        ("hi omar, bye omar", "你好，omar。再见，omar"),
        ("hi omar, bye oz", "开头是：你好，omar"),
        ("one day, omar said the", "开头是：有一天，omar 说……"),
        ("the queen. the queen", "女王。女王"),
        ("the queen. the quick", ""),
        ("the quick brown foxglove", ""),
        ("qzxv kplw qzxv kp", "瞎编的词，没有意思"),
        ("hi there", ""),
        ("hit", ""),
        ("", ""),
    ],
)
def test_a_meaning_claims_only_what_is_on_the_row(machine, text, meaning):
    state = reading(machine, name="omar")
    change(state, text=text)
    assert meaning_of_row(state) == meaning


def test_johns_name_is_spelled_as_on_the_tiles(tiny):
    state = reading(tiny, name="omar")
    change(state, text=ON_OFFER["drink"].about("omar"))
    assert meaning_of_row(state) == "Omar 和 John 去商店，John 把饮料递给了……"


def test_a_veiled_name_is_not_given_away(machine):
    state = reading(machine, venue=Venue(VenueKind.KIOSK, word_filter=WordFilter(["zorg"])))
    route.begin(state, Route.MINUTE)
    text_actions.type_text(state, "zorg")
    assert (VEIL in state.shown, meaning_of_row(state)) == (True, "")


@pytest.mark.parametrize("beat", ["fool", None], ids=["cabinet", "whole machine"])
def test_it_is_drawn_and_read_aloud_until_the_text_changes(qapp, machine, beat):
    state = reading(machine)
    picture = Picture(state)
    if beat:
        route.go_to(state, route.BEAT_NAMED[beat])

    def sizes_of(text):
        picture.motion.settle()
        lines = screen_of(picture, QSize(1920, 1080))["texts"]
        return [line["size"] for line in lines if line["text"] == text]

    meaning = meaning_of_row(state)
    (size,) = sizes_of(meaning)
    assert size >= 20
    assert described(picture)["英文的意思"] == meaning
    assert meaning in News(picture, with_the_machine=True).take().text
    change(state, text="something else")
    assert (sizes_of(meaning), "英文的意思" in described(picture)) == ([], False)


def test_any_language_may_supply_meanings_and_shows_only_its_own(machine, tmp_path):
    (tmp_path / "fr.toml").write_text('meaning.queen_begun = "La reine. La {begun}…"', "utf-8")
    try:
        assert use_curators_words(tmp_path) == []
        state = reading(machine, "fr")
        assert meaning_of_row(state) == "La reine. La qu…"
        change(state, text="my friend is ")
        assert meaning_of_row(state) == ""
    finally:
        use_curators_words(None)


def test_only_a_listed_word_is_glossed():
    assert glossed(" dog", words_in("zh")) == "“dog”（狗）"
    for language in ("en", "zh"):
        assert glossed(" guesses", words_in(language)) == "“guesses”"
