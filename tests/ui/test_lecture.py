"""The lecture's window and its lessons."""

from dataclasses import replace
from random import Random

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from attn_machine.exhibit import cards
from attn_machine.exhibit.changes import cabinet_actions
from attn_machine.exhibit.scene import Route
from attn_machine.exhibit.state import MachineState
from attn_machine.exhibit.surroundings import Curtain
from attn_machine.exhibit.tour import route
from attn_machine.exhibit.tour.books import SMALL_BEATS
from attn_machine_ui.action_table.navigation import NEXT
from attn_machine_ui.cue import cue
from attn_machine_ui.i18n.words import words_in
from attn_machine_ui.user_files.lessons import shipped_lessons
from tests.helpers import MENUS, as_long_as, keep_stop, perform_all
from tests.ui.places import dial_at

CONTROL = Qt.KeyboardModifier.ControlModifier


def click_on(lecture):
    """Click until the screen changes. The experiment's pictures are not waited for."""
    perform_all(lecture.state)
    lecture.key("PageDown")


@pytest.mark.parametrize(
    ("part", "notches"),
    [
        ("beads", [24]),
        ("route", [24, 48, 72, 96, 120, 144]),
        ("towers", [1, 2, 3]),
        ("query", [10, 16]),
    ],
)
def test_a_clicker_works_a_motion_before_it_goes_on(open_lecture, tmp_path, part, notches):
    (path := tmp_path / "a.toml").write_text("format = 3\n" + f"[[stop]]\nopen = '{part}'\n" * 2)
    lecture = open_lecture(path)
    for stop in (0, 1):  # The last stop's motion can be worked too.
        for notch in notches:
            lecture.key("PageDown")
            for _ in as_long_as(lambda: lecture.scene.tour.running == "turning"):
                cabinet_actions.turn_on(lecture.state)
            assert (lecture.scene.surroundings.podium.stop, lecture.scene.selection.notch) == (
                stop,
                notch,
            )
        lecture.key("PageDown")
    for stop in (1, 0):  # The back key first takes the experiment back.
        lecture.key("PageUp")
        assert (lecture.scene.surroundings.podium.stop, lecture.scene.selection.notch) == (stop, 0)


def test_a_second_click_while_the_crank_turns_skips_the_motion(open_lecture, tmp_path):
    (path := tmp_path / "a.toml").write_text("format = 3\n[[stop]]\nopen = 'route'\n[[stop]]")
    lecture = open_lecture(path)
    lecture.window.perform(NEXT)
    lecture.window.perform(NEXT)
    assert (lecture.scene.surroundings.podium.stop, lecture.scene.tour.running) == (1, "nothing")


def test_the_whole_tour_with_a_clickers_keys_alone(lecture):
    beats = route.beats_on(Route.WHOLE, lecture.state.venue)
    for beat in beats:
        click_on(lecture)
        shown = lecture.scene
        for key in ("F5", "Escape", "Period", "Period"):
            lecture.key(key)
        now = lecture.scene.having(shown.surroundings, lecture.scene.last_action.quietly)
        assert (now, shown.tour.beat) == (shown, beat.name)
        assert lecture.scene.surroundings.curtain == Curtain.NONE
    lecture.key("PageUp")
    assert (lecture.scene.tour.beat, lecture.window.isVisible()) == (beats[-2].name, True)


@pytest.mark.parametrize("by", ["key", "pointer"])
def test_there_is_no_console_until_it_is_asked_for(lecture, by):
    def controls():
        return {control["name"] for control in lecture.screen_read()["controls"]}

    bare = lecture.pixels()[1000:, :1800]
    assert (controls(), lecture.says("Start over")) == ({"console"}, False)
    lecture.key("C") if by == "key" else lecture.click("console")
    assert {"restart", "language", "menu", "drawer.heads", "show_me"} <= controls()
    assert lecture.says("Start over")
    lecture.click("drawer.heads")
    assert "pull" in controls()
    lecture.key("C")
    assert controls() == {"console"}
    assert np.array_equal(lecture.pixels()[1000:, :1800], bare)


def test_a_clicker_walks_the_first_minute(lecture):
    lecture.key("C")
    lecture.click("show_me")
    lecture.type("omar")
    for _ in range(2):  # a second click does not cut the name short
        lecture.key("PageDown")
    lecture.let_run()
    assert lecture.scene.inputs.text == "hi omar, bye omar"
    for key, beat in (
        ("Right", "fool"),
        ("Right", "fool"),  # This click drags the thread.
        ("Space", "crank"),
        ("PageUp", "fool"),
        ("Down", "fool"),
        ("Down", "crank"),
        ("PageDown", "crank"),  # It starts to write, and a second click cuts that short.
        ("PageDown", "matters"),
    ):
        lecture.key(key)
        assert (lecture.scene.tour.beat, "omar" in lecture.scene.inputs.text) == (beat, True)
    lecture.key("PageDown")
    assert lecture.says("The end. Keep playing")


def test_blank_is_black_and_any_key_brings_back_the_same_scene(lecture):
    before = lecture.scene
    lecture.key("B")
    assert lecture.pixels().max() == 0
    lecture.key("PageDown")
    assert lecture.scene == before


def test_typing_is_a_mode_that_shows(lecture):
    lecture.type("e")
    assert lecture.scene.inputs.text == "the queen. the qu"
    lecture.type("tb. ")
    assert (lecture.scene.inputs.text, lecture.scene.surroundings.curtain) == (
        "the queen. the qub. ",
        Curtain.NONE,
    )
    red, _, blue = lecture.pixels()[500, 1]
    assert blue > red + 100
    lecture.key("Escape")
    lecture.type("?")
    assert lecture.says("blank the screen")
    assert lecture.pixels()[500, 1].max() < 40


def test_the_spotlight_and_the_zoom_point_at_a_part_which_can_still_be_touched(lecture):
    x, y = map(round, dial_at(lecture, 6))
    lecture.window.ticker.blockSignals(True)
    plain = lecture.pixels()
    QTest.mouseMove(lecture.window, lecture.where((x, y)))
    lecture.key("S")
    lit = lecture.pixels()
    assert np.array_equal(
        lit[y - 20 : y + 20, x - 99 : x + 99], plain[y - 20 : y + 20, x - 99 : x + 99]
    )
    assert lit[800:].mean() < plain[800:].mean() / 2
    lecture.key("Z")
    assert lecture.window.to_widget.m11() == 2
    QTest.mouseClick(lecture.window, lecture.LEFT, pos=lecture.window.rect().center())
    assert lecture.scene.selection.dial == 6


def test_a_zoom_on_the_cabinet_is_kept_by_the_name_of_its_part(lecture, tmp_path):
    route.go_to(lecture.state, route.BEAT_NAMED["drum"])
    drum = next(t.box.center() for t in lecture.window.picture.targets() if t.name == "drum")
    QTest.mouseMove(lecture.window, lecture.where(drum.toTuple()))
    lecture.key("Z")
    assert lecture.window.rect().contains(lecture.window.to_widget.map(drum).toPoint())
    assert lecture.window.to_widget.m11() == 2
    (stop,) = keep_stop(tmp_path / "a.toml", lecture.state)
    assert stop.scene.surroundings.podium.zoom.subject == "side"


def test_undo_takes_back_one_key_or_one_whole_drag(lecture):
    lecture.key("C")
    scenes = [lecture.scene]
    for name in ("drawer.keyboard", "key.e", "drawer.keyboard", "drawer.heads", "pull"):
        lecture.touch(name)
        scenes.append(lecture.scene)
    for action, x in (("press", 320), ("move", 250), ("move", 100), ("release", 100)):
        lecture.finger(action, lecture.on_drum(x))
    assert lecture.scene.inputs.step < 9000
    lecture.touch("language")
    for scene in reversed(scenes):
        lecture.key("Z", CONTROL)
        assert (lecture.scene.inputs, lecture.scene.selection) == (scene.inputs, scene.selection)
    assert lecture.scene.surroundings.language == "zh"


@pytest.mark.parametrize("name", shipped_lessons())
def test_a_shipped_lesson_plays_through_with_notes_in_both_languages(open_lecture, name):
    lecture = open_lecture(shipped_lessons()[name])
    stops = lecture.state.venue.lesson
    for index, stop in enumerate(stops):
        if stop.awaits:
            continue
        assert (lecture.scene.surroundings.podium.stop, lecture.scene.tour.beat) == (
            index,
            stop.scene.tour.beat,
        )
        assert cue(lecture.state, words_in("en")).notes == stop.notes["en"] != stop.notes["zh"]
        assert lecture.scene.selection.focus == stop.scene.selection.focus
        click_on(lecture)
    assert lecture.scene.surroundings.podium.stop == len(stops) - 1


def test_the_rooms_own_word_goes_on_to_the_next_stop(open_lecture):
    lecture = open_lecture(shipped_lessons()["75-minutes"])
    beats = [stop.scene.tour.beat for stop in lecture.state.venue.lesson]
    lecture.type(str(beats.index("own_word") + 1))
    lecture.key("Return")
    lecture.type("grimble")
    lecture.key("PageDown")
    assert lecture.scene.inputs.text == "if you see grimble tell gr"


def test_one_key_appends_a_stop_and_leaves_the_authors_text_alone(open_lecture, tmp_path):
    path = tmp_path / "mine.toml"
    path.write_bytes(
        '# Mine\r\n[[stop]]\r\nnotes = "Café"  # slowly\r\ntext = "abc"'.encode("cp1252")
    )
    lecture = open_lecture(path)
    lecture.key("C")
    for drawer, name in (
        ("keyboard", "key.d"),
        ("heads", "head.L1H2"),
        ("heads", "pull"),
        ("training", "drum.back"),
    ):
        lecture.open(drawer)
        lecture.touch(name)
    lecture.key("K")
    assert path.read_text("utf-8").startswith(
        '# Mine\nformat = 2\n[[stop]]\nnotes = "Café"  # slowly\n'
    )
    kept = lecture.scene
    again = open_lecture(path)
    again.key("PageDown")
    assert (again.scene.inputs, again.scene.selection) == (kept.inputs, kept.selection)
    path.write_text("[[stop]\n")
    again.key("K")
    assert again.says("not valid TOML")
    assert path.read_text() == "[[stop]\n"


def test_any_scene_that_is_kept_comes_back_as_it_looked(lecture, tmp_path):
    rng, state, path = Random(5), lecture.state, tmp_path / "kept.toml"

    def shown(scene):
        selection, tour, writing = scene.selection, scene.tour, scene.writing
        return (
            (scene.inputs, tour.beat, tour.covered, writing.cache, writing.sampling),
            replace(selection, card=None, overlay=None, drawer=None, aside=False),
            scene.staged_card,  # one that waits aside under an overlay is not kept
            None if selection.drawer == "keyboard" else selection.drawer,  # that one is not kept
        )

    lecture.key("C")
    # The game is dealt afresh in a lesson, as `test_game.py` shows.
    for beat in [None, *(beat for beat in SMALL_BEATS if not beat.round)]:
        route.go_to(state, beat) if beat else None
        for _ in range(6):
            lecture.window.picture.motion.settle()
            near = [
                t
                for t in lecture.window.picture.targets()
                if t.name not in ("next", "back", "restart", "show_me", "menu", "board")
                and not t.name.startswith(("grow.", "notebook.", "worksheet", "door"))
            ]
            point = rng.choice(near).box.center().toTuple()
            for action in ("press", "release"):
                lecture.finger(action, point)
        path.unlink(missing_ok=True)
        (stop,) = keep_stop(path, state)
        back, scene = MachineState(state.machine, stop.scene).scene, state.scene
        assert shown(back) == shown(scene), path.read_text()
        assert replace(back.sheet, cell=scene.sheet.cell, entry=scene.sheet.entry) == scene.sheet
        if not scene.shows(*MENUS, cards.Tube):
            assert back.top_card == scene.top_card
