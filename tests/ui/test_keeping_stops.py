"""A kept stop comes back with the visitor's name, the drawer, and the card where it was."""

import tomllib
from dataclasses import replace

import pytest

from attn_machine.exhibit import cards
from attn_machine.exhibit.changes import (
    actions,
    cabinet_actions,
    card_actions,
    own_name,
    text_actions,
    writing_actions,
)
from attn_machine.exhibit.changes.desk_actions import free_scene
from attn_machine.exhibit.scene import Drawer, Focus, Running
from attn_machine.exhibit.state import MachineState
from attn_machine.exhibit.tour import lesson_stops, route
from attn_machine.exhibit.tour.books import SMALL_BEATS
from attn_machine.exhibit.tour.minute import MINUTE
from attn_machine.exhibit.venue import Venue, VenueKind
from attn_machine_ui.user_files.lessons import read_lesson, shipped_lessons
from attn_machine_ui.user_files.stops import PARTS
from tests.helpers import keep_stop

NAMES = ["omar", "al", "mary jane", "o'neil", "abcdefghi jklmnopq"]


@pytest.fixture
def kept(state, tmp_path):
    def kept():
        """The keys that are written, which must bring the same scene back."""
        path = tmp_path / "kept.toml"
        path.unlink(missing_ok=True)
        back = MachineState(state.machine, venue=Venue(lesson=keep_stop(path, state)))
        lesson_stops.go_to_stop(back, 0)
        for group in ("tour", "sheet") if state.scene.at_desk else ("inputs", "tour", "writing"):
            assert getattr(back.scene, group) == getattr(state.scene, group), path.read_text()
        assert back.scene.staged_card == state.scene.staged_card
        for field in ("focus", "notch", "dial"):
            assert getattr(back.scene.selection, field) == getattr(state.scene.selection, field)
        assert state.scene.selection.drawer in (back.scene.selection.drawer, Drawer.KEYBOARD)
        assert back.asker == state.asker
        (entries,) = tomllib.loads(path.read_text())["stop"]
        return {key: entries[key] for key in entries.keys() - {"title", "notes", "beat"}}

    return kept


def give_name(state, name):
    route.go_to(state, MINUTE[0])
    text_actions.type_text(state, name)
    own_name.plant(state)


@pytest.mark.parametrize("by_touch", [False, True])
def test_a_beat_as_it_opens_needs_only_its_number(state, kept, by_touch):
    state.update(replace(state.scene.surroundings, by_touch=by_touch))
    for beat in SMALL_BEATS:
        if not beat.cranks:
            state.show(beat.scene(state.machine).having(state.scene.surroundings))
            route.go_to(state, beat)
            assert kept() == {beat.book.removesuffix("_lesson"): beat.chapter}


@pytest.mark.parametrize("typed", ["m", "mary ", "o'"])
def test_a_name_half_typed_goes_on_being_typed(state, kept, typed):
    route.go_to(state, MINUTE[0])
    text_actions.type_text(state, typed)
    assert kept() == {"minute": 1, "word": typed}


@pytest.mark.parametrize("name", NAMES)
def test_a_name_is_kept_at_every_letter_of_its_finishing(state, kept, name):
    give_name(state, name)
    while state.scene.tour.running == Running.FINISHING:
        own_name.set_next_letter(state)
        assert kept()["word"] == name


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize("beat", ["fool", "crank", "matters", "score", "baffle", "gauge"])
def test_a_name_is_kept_where_it_is_carried(state, kept, name, beat):
    give_name(state, name)
    route.go_to(state, route.BEAT_NAMED[beat])
    assert kept()["word"] == name


def test_our_example_of_a_name_is_not_kept_so_that_the_rooms_own_can_stand_in(state, tmp_path):
    give_name(state, "")
    route.go_to(state, route.BEAT_NAMED["fool"])
    assert (state.scene.tour.word, keep_stop(tmp_path / "a.toml", state)[0].scene.tour.word) == (
        "maya",
        "",
    )


def test_free_play_at_the_desk_needs_only_its_room(state, kept):
    state.show(free_scene(state.scene))
    assert kept() == {"room": "desk"}


@pytest.mark.parametrize(
    ("turn", "beat"), list(enumerate([None, "size", "writing", "threads", "mix", "mlp"]))
)
def test_each_part_of_the_cabinet_is_kept_open_and_so_is_the_view_from_above(
    state, kept, turn, beat
):
    if beat:
        route.go_to(state, route.BEAT_NAMED[beat])
    for number, part in enumerate(PARTS, turn):  # Each part meets each layer on two of the beats.
        cabinet_actions.open_part(state, part, (None, 1, 0)[number % 3])
        cabinet_actions.step_travel(state, 1)
        kept()
        cabinet_actions.turn_over(state)
        kept()


def test_a_turned_dial_and_a_hidden_letter_are_kept(state, kept):
    cabinet_actions.open_part(state, Focus.DIALS)
    state.update(
        replace(state.scene.selection, together=False),
        replace(state.scene.inputs, hidden=frozenset({3})),
    )
    cabinet_actions.turn_dial(state, 1, -12.25)
    entries, head = kept(), state.scene.selection.lifted.name
    assert [entries[key] for key in ("open", "dial", "turn", "hide")] == [
        "dials",
        2,
        [f"{head}:17:2=-12.25"],
        [4],
    ]


def test_a_drawer_is_kept_open_or_shut(state, kept):
    card_actions.toggle_drawer(state, Drawer.WRITING)
    writing_actions.set_sampling(state, replace(state.scene.writing.sampling, temperature=1.5))
    assert kept() == {"drawer": "writing", "temperature": 1.5}
    route.go_to(state, route.BEAT_NAMED["writing"])
    card_actions.toggle_drawer(state, Drawer.WRITING)
    assert kept() == {"chapter": 11, "drawer": "none"}


def test_a_card_is_kept_aside_or_on_the_stage(state, kept):
    route.go_to(state, route.BEAT_NAMED["mlp"])
    card_actions.toggle_aside(state)
    assert kept() == {"chapter": 6, "aside": False}
    card_actions.set_card(state, cards.Addition(column=7, mlp=0))
    card_actions.toggle_aside(state)
    assert kept() == {"chapter": 6, "column": 7, "aside": True}
    card_actions.magnify(state, cards.Tube(2))
    assert kept() == {"chapter": 6, "card": "tube", "item": 2}


def test_what_an_old_stop_would_mean_otherwise_is_spelled_out(state, kept):
    route.go_to(state, route.BEAT_NAMED["glasses"])
    actions.ask(state, 5)
    assert kept() == {"chapter": 1, "letter": 6, "text": state.scene.inputs.text}
    route.go_to(state, route.BEAT_NAMED["gibberish"])
    text_actions.type_text(state, "abc")
    actions.toggle_mlp(state, 0)
    assert kept() == {"chapter": 8, "text": "abc", "mlps": [1], "wide": False}


def test_the_short_lesson_carries_a_name_from_the_room_into_its_chapters(machine):
    lesson = read_lesson(shipped_lessons()["10-minutes"], machine)
    state = MachineState(machine, venue=Venue(VenueKind.LECTURE, lesson=lesson))
    lesson_stops.go_to_stop(state, 0)
    text_actions.type_text(state, "li na")
    for _ in range(4):
        route.step(state, 1)
    assert (state.scene.tour.beat, state.scene.inputs.text) == ("route", "hi li na, bye li")
