"""A talk by clicker alone: each screen's experiment, and the headlines that state its claim."""

import re
from dataclasses import replace

import pytest
from PySide6.QtCore import QRectF, Qt

from attn_machine.errors import InputError
from attn_machine.exhibit.changes import actions, text_actions
from attn_machine.exhibit.state import MachineState
from attn_machine.exhibit.tour import lesson_stops, route
from attn_machine.exhibit.tour.books import BEAT_NAMED, SMALL_BEATS
from attn_machine.exhibit.tour.clicks import OF_A_BEAT
from attn_machine.exhibit.venue import Venue, VenueKind
from attn_machine.store.machine_file import load_machine
from attn_machine_ui.cards.catalogue import finding
from attn_machine_ui.cue import cue
from attn_machine_ui.drawing.lettering import Style, flow
from attn_machine_ui.exports.deck import takes_of
from attn_machine_ui.i18n.words import languages, own_entries, words_in, words_of
from attn_machine_ui.narration.captions import Facts
from attn_machine_ui.narration.script import script
from attn_machine_ui.user_files.lessons import read_lesson, shipped_lessons
from attn_machine_ui.user_files.open_lesson import OpenLesson
from tests.helpers import finish_measuring, perform_all

CHANGING = """format = 3
[[stop]]
instruction = "Whole"
text = "abc abc ab"
[[stop.then]]
pull = ["L1H2"]
[[stop.then]]
instruction = "Longer"
text = "abc abc abc"

[[stop]]
chapter = 10
"""


def talk_on(machine, lesson=()):
    return MachineState(machine, venue=Venue(VenueKind.LECTURE, lesson=lesson))


def headline(state):
    finish_measuring(state)
    return script(Facts(state, words_of(state), briefly=True), finding).instruction


def claimed(state):
    """Name the claim on show."""
    said, entries = headline(state), own_entries("en").items()
    return next((key[6:] for key, text in entries if key[:6] == "claim." and text == said), said)


@pytest.fixture
def path(tmp_path):
    (tmp_path / "talk.toml").write_text(CHANGING)
    return tmp_path / "talk.toml"


def test_every_beat_has_a_claim_and_an_experiment_of_few_clicks(machine):
    state, idle = talk_on(machine), set()
    for beat in SMALL_BEATS:
        route.go_to(state, beat)
        before, names = state.scene, perform_all(state)
        assert len(names) <= 6
        assert bool(names) == (state.scene != before), beat.name
        assert all(f"click.{name}" in own_entries("en") for name in names)
        idle |= set() if names else {beat.name}
        told = script(Facts(state, words_of(state)), lambda *_: "")
        assert not told.mark
        assert not re.match("Touch|Drag|Press|Type|Turn", told.instruction)
    closing = {"matters", "inside_seen", "broken", "taught", "game_over"}
    assert idle == {*closing, "own_word", "grow", "notebook"}
    assert OF_A_BEAT.keys() <= BEAT_NAMED.keys()


@pytest.mark.parametrize("language", languages())
def test_every_claim_fits_on_one_large_line(qapp, language):
    claims = [text for key, text in own_entries(language).items() if key.startswith("claim.")]
    set_out = {text: flow([(text, Style(62, "#000"))], QRectF(0, 0, 1030, 90)) for text in claims}
    assert [text for text, (line,) in set_out.items() if line.style.size < 56] == []


@pytest.mark.parametrize(
    ("name", "beat", "before", "after"),
    [
        ("books-and-drills", "name", "name", "name_copied"),
        ("books-and-drills", "fool", "fool", "fooled"),
        ("books-and-drills", "note", "tagged", "tagged"),
        ("books-and-drills", "circuit", "induction", "induction"),
        ("books-and-drills", "gauge", "gauge", "unfair"),
        ("books-and-drills", "break", "gauge", "needs_copiers"),
        ("books-and-drills", "cover", "needs_copiers", "survives"),
        ("books-and-drills", "jump", "jump", "jumped"),
        ("books-and-drills", "descent", "descent", "learned"),
        ("books-and-drills", "rate", "rate", "wrecked"),
        ("books-and-drills", "rivals", "rivals", "only_ours"),
        ("books-and-drills", "negative", "negative", "positive"),
        ("books-only", "name", "name", "name_missed"),
        ("books-only", "gibberish", "gibberish", "gibberish"),
        ("books-only", "circuit", "circuit", "circuit"),
        ("books-only", "gauge", "gauge", "never_copied"),
        ("one-layer", "circuit", "one_layer", "one_layer"),
        ("one-layer", "jump", "no_jump", "no_jump"),
    ],
)
def test_a_result_is_claimed_only_once_it_is_on_the_screen(machine, name, beat, before, after):
    state = talk_on(machine if name == machine.source else load_machine(name))
    route.go_to(state, BEAT_NAMED[beat])
    assert claimed(state) == before
    perform_all(state)
    assert claimed(state) == after


def test_the_long_lessons_notes_say_what_the_small_machine_does(machine):
    lesson = read_lesson(shipped_lessons()["75-minutes"], machine)
    state, beats = talk_on(machine, lesson), [stop.scene.tour.beat for stop in lesson]

    def guesses(index):
        lesson_stops.go_to_stop(state, index)
        before = state.best_guess().symbol
        perform_all(state)
        return before + state.best_guess().symbol

    assert guesses(beats.index("gibberish")) == guesses(beats.index("circuit")) == "lw"
    assert "l" not in guesses([stop.machine.source for stop in lesson].index("one-layer"))
    assert len(set(guesses(beats.index("mix")))) == 2
    assert {stop.awaits for stop in lesson} == {"", "smollm2"}


def test_a_room_is_not_spoken_to_as_one_visitor(machine):
    state = talk_on(machine)
    route.go_to(state, BEAT_NAMED["break"])
    told = script(Facts(state, words_of(state), briefly=True), finding)
    assert told.idea.startswith("A fair test")


def test_what_it_writes_after_a_stops_own_text_stands_out(machine, path):
    path.write_text('format = 3\n[[stop]]\nminute = 3\ntext = "the capital is "\n')
    state = talk_on(machine, read_lesson(path, machine))
    lesson_stops.go_to_stop(state, 0)
    perform_all(state)
    assert len(state.shown) > 15
    assert route.written(state) == range(15, len(state.shown))


def test_what_was_done_by_hand_is_not_done_again(machine):
    state = talk_on(machine)
    route.go_to(state, BEAT_NAMED["fool"])
    actions.aim(state, 3)
    assert perform_all(state) == []
    route.go_to(state, BEAT_NAMED["threads"])
    text_actions.clear(state)
    assert perform_all(state) == []


def test_then_changes_a_stop_at_each_click_and_back_starts_it_again(open_lecture, path):
    lecture = open_lecture(path)

    def shown():
        scene, said = lecture.scene, cue(lecture.state, words_in("en"))
        return headline(lecture.state), scene.inputs.text, len(scene.inputs.pulled), said.click

    start = shown()
    assert start == ("Whole", "abc abc ab", 0, "The next click makes this stop’s next change")
    lecture.key("PageDown")
    assert shown() == ("Whole", "abc abc ab", 1, start[3])
    lecture.key("PageDown")
    assert shown() == ("Longer", "abc abc abc", 1, "")
    lecture.key("Z", Qt.KeyboardModifier.ControlModifier)
    assert shown() == ("Whole", "abc abc ab", 1, start[3])
    lecture.key("PageUp")
    assert shown() == start
    lecture.key("PageDown", Qt.KeyboardModifier.ShiftModifier)
    lecture.key("N")
    assert shown()[3] == "The next click pulls the previous-token head"


def test_a_deck_has_a_page_for_each_change(machine, path):
    state = talk_on(machine, read_lesson(path, machine))
    pages = [(take.moment, headline(take.state)) for take in takes_of(state, lambda *_: None)]
    assert pages[:3] == [("before", "Whole"), ("after", "Whole"), ("after", "Longer")]
    assert pages[4] == ("after", "This ablation harms English as well")


@pytest.mark.parametrize(
    ("text", "clicks"),
    [
        ("format = 3\n[[stop]]\nchapter = 10", 1),
        ("format = 3\n[[stop]]\nchapter = 10\nthen = []", 0),
        ("format = 2\n[[stop]]\nchapter = 10", 0),
        ("format = 3\n[[stop]]\ndesk = 2\nsheet.asker = 3\nthen.sheet.masked = true", 1),
    ],
)
def test_a_stop_can_go_without_its_beats_experiment(machine, path, text, clicks):
    path.write_text(text)
    state = talk_on(machine, read_lesson(path, machine))
    lesson_stops.go_to_stop(state, 0)
    sheet = state.scene.sheet
    assert len(perform_all(state)) == clicks
    assert state.scene.sheet == replace(sheet, masked="masked" in text)


@pytest.mark.parametrize(
    ("then", "message"),
    [
        ("then = 3", "stop 1: then is 3, and must be a table"),
        ("then = [{}, {letter = 99}]", "stop 1: then 2: letter is 99"),
        ("then.chapter = 2", "stop 1: then 1.*chapter"),
        ("then.lamps = 'looks'", "then 1: lamps is only for"),
    ],
)
def test_a_fault_in_then_is_named(machine, path, then, message):
    path.write_text(f"format = 3\n[[stop]]\n{then}")
    with pytest.raises(InputError, match=message):
        read_lesson(path, machine)


def test_editing_a_stop_keeps_its_changes(machine, path):
    state = MachineState(machine)
    lesson = OpenLesson(state)
    lesson.open(path)
    lesson.reword("notes", "zh", "笔记")
    text_actions.type_text(state, "c")
    actions.ask(state, 2)
    lesson.replace_scene()
    lesson.move(1)
    stop = read_lesson(path, machine)[1]
    assert (stop.notes, stop.scene.selection.letter) == ({"zh": "笔记"}, 2)
    assert [each.scene.inputs.text for each in stop.then] == ["abc abc abc"] * 2
    assert [each.instruction[""] for each in stop.then] == ["Whole", "Longer"]
