"""The exhibit on a machine of one layer, which has no upstairs and no induction head."""

import re
from random import Random

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from attn_machine.errors import InputError
from attn_machine.exhibit.cabinet.travel import TURN
from attn_machine.exhibit.changes import actions, cabinet_actions
from attn_machine.exhibit.scene import Focus, Running
from attn_machine.exhibit.state import MachineState
from attn_machine.exhibit.tour import route
from attn_machine.exhibit.tour.books import BEAT_NAMED, SMALL_BEATS
from attn_machine.exhibit.venue import VenueKind
from attn_machine.model.ablation import Ablation, Mlp
from attn_machine.model.forward import forward
from attn_machine.model.shape import Head
from attn_machine.text.alphabet import GIBBERISH_EXAMPLE, encode
from attn_machine_ui.cards.catalogue import deeper, finding
from attn_machine_ui.i18n.words import ONE_LAYER, own_entries, percent, words_of
from attn_machine_ui.narration.captions import Facts
from attn_machine_ui.narration.script import script
from attn_machine_ui.picture import Picture
from attn_machine_ui.supported_shapes import check_room_for
from attn_machine_ui.user_files.lessons import read_lesson, shipped_lessons
from attn_machine_ui.window.exhibit import ExhibitWindow
from tests.helpers import change, finish_measuring
from tests.machines import resized
from tests.ui.places import on_card, shrink
from tests.ui.test_stage_rules import breaches, picture_in
from tests.ui.visitor import as_array

UNTRUE = re.compile(
    r"[Ll]ayer 2|L2H|MLP ?2|1 layers|(upper|lower) (thread|layer|head)|[Ee]ight heads|"
    r"finds a tag|is a tag for|best at copying|every head that copies|called induction heads"
)


@pytest.fixture
def visitor(visit, one_layer):
    return visit(ExhibitWindow(MachineState(one_layer)))


def test_no_beat_speaks_of_what_it_lacks(one_layer):
    state = MachineState(one_layer)
    words = words_of(state)
    for beat in SMALL_BEATS:
        route.go_to(state, beat)
        for changes in ({}, {"text": "abc xyz abc x"}, {"aside": False}, {"tags": True}):
            change(state, **changes)
            finish_measuring(state)
            said = [script(Facts(state, words, brief), finding) for brief in (True, False)]
            assert not UNTRUE.search(f"{said} {deeper(state, words)}"), beat.name


@pytest.mark.parametrize("language", ["en", "zh"])
def test_the_beats_keep_the_rules_of_the_stage(qapp, one_layer, language):
    picture = picture_in(one_layer, language, VenueKind.KIOSK)
    reworded = {key.split(".")[1] for key in own_entries("en") if key.endswith(ONE_LAYER)}
    for beat in SMALL_BEATS:
        if not beat.sheet and (language == "en" or beat.name in reworded):
            route.go_to(picture.state, beat)
            assert breaches(picture) == [], beat.name


def test_each_form_for_one_layer_replaces_an_entry():
    entries = own_entries("en")
    replaced = {key.removesuffix(ONE_LAYER) for key in entries if key.endswith(ONE_LAYER)}
    assert replaced
    assert replaced <= entries.keys()


def test_the_crank_reaches_the_glasses_in_four_turns(visitor):
    route.go_to(visitor.state, BEAT_NAMED["route"])
    for turn in range(4):
        visitor.wait()
        assert visitor.scene.selection.notch == TURN * turn
        assert not visitor.says("%")
        visitor.touch("crank")
        visitor.let_run()
    assert cabinet_actions.has_arrived(visitor.state)
    assert visitor.says(percent(float(visitor.expected().probs[-1].max())))


@pytest.mark.parametrize("focus", [Focus.WHOLE, Focus.FACE])
def test_random_touches_end_in_the_picture_that_the_scene_gives_afresh(visitor, focus):
    rng, window = Random(focus.value), visitor.window
    shrink(visitor)
    route.free_play(visitor.state)
    for _ in range(60):
        if rng.random() < 0.2:
            change(visitor.state, focus=focus)
            QTest.keyClick(window, rng.choice([Qt.Key.Key_A, Qt.Key.Key_Left, Qt.Key.Key_Up]))
        works = [each.box for each in window.picture.targets() if each.box.top() < 980]
        box = rng.choice(works)
        point = rng.uniform(box.left(), box.right()), rng.uniform(box.top(), box.bottom())
        visitor.drag(point, (point[0] + rng.choice([0, 0, -300, 300]), point[1]))
        assert not UNTRUE.search(" ".join(visitor.reads()))
    change(visitor.state, running=Running.NOTHING)
    visitor.wait()
    afresh = Picture(visitor.state)
    afresh.refresh(window.pixels)
    assert (as_array(window.picture.frame) == as_array(afresh.frame)).all()


def test_it_answers_beside_the_twins_whatever_is_pulled_upstairs(visit, state, one_layer):
    visitor = visit(ExhibitWindow(state))
    route.go_to(state, BEAT_NAMED["drills"])
    change(state, step=9000)
    visitor.wait()
    assert f"Copying test: {percent(one_layer.record[-1].copy)} right" in on_card(visitor)
    change(state, pulled=frozenset({Head(1, 2), Mlp(1)}), ablation=Ablation.MEAN)
    actions.aim(state, 2)
    visitor.wait()
    chances = forward(one_layer.weights_at(9000), encode(GIBBERISH_EXAMPLE)).probs[-1]
    assert percent(float(chances.max())) in on_card(visitor)


def test_our_lessons_drop_their_words_about_two_layers(one_layer):
    for path in shipped_lessons().values():
        stops = read_lesson(path, one_layer)
        on_it = [stop for stop in stops if not stop.awaits]
        assert not UNTRUE.search(str([(stop.instruction, stop.notes) for stop in on_it]))
        assert all(stop.notes for stop in stops if stop.scene.at_desk)


def test_a_lesson_may_go_from_two_layers_to_one_and_back(open_lecture, tmp_path):
    path = tmp_path / "lesson.toml"
    stop = "[[stop]]\nchapter = 10\n"
    path.write_text(f'format = 3\n{stop}{stop}machine = "one-layer"\nnotes = "Mine."\n{stop}')
    lecture = open_lecture(path)
    assert lecture.state.venue.lesson[1].notes == {"": "Mine."}
    for layers in (2, 1, 2):
        assert sum(name.startswith("handle.") for name in lecture.names()) == 4 * layers
        lecture.key("PageDown", Qt.KeyboardModifier.ShiftModifier)


@pytest.mark.parametrize("sizes", [{"n_layers": 3}, {"n_layers": 1, "n_heads": 2}])
def test_a_shape_that_cannot_be_drawn_is_refused(machine, sizes):
    with pytest.raises(InputError, match="racks for 1 or 2 layers of 4 heads"):
        check_room_for(resized(machine, **sizes))
