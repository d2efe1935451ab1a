"""From the podium: jumps, remotes, keyboard layouts, typing, the timer and the notes."""

import sys

import numpy as np
import pytest
from PySide6.QtCore import QEvent, QPoint, QPointF, Qt
from PySide6.QtGui import QKeyEvent, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QWidget

from attn_machine.exhibit.changes import actions, text_actions
from attn_machine.exhibit.surroundings import Curtain
from attn_machine.exhibit.tour.beats import BEATS
from attn_machine.model.shape import Head
from attn_machine_ui.drawing.lettering import lacking_glyphs
from attn_machine_ui.user_files.lessons import WORDINGS, shipped_lessons
from attn_machine_ui.window.venues.note_pages import SMALLEST
from attn_machine_ui.window.venues.speaker import NOTES, PREVIEW
from attn_machine_ui.window.venues.stopwatch import Stopwatch
from tests.ui.places import stop_of
from tests.ui.visitor import as_array

Button, Modifier = Qt.MouseButton, Qt.KeyboardModifier
CONTROL, PLAIN = Modifier.ControlModifier, Modifier.NoModifier


@pytest.fixture
def path(tmp_path):
    return tmp_path / "talk.toml"


@pytest.fixture
def present(open_lecture, path):
    def present(*stops):
        path.write_text("".join(f"[[stop]]\n{stop}\n" for stop in stops), "utf-8")
        lecture = open_lecture(path)
        lecture.window.resize(960, 540)
        return lecture

    return present


@pytest.fixture
def twelve(present):
    return present(*(f'text = "{letter}"' for letter in "abcdefghijkl"))


def test_home_end_and_a_number_with_enter_jump(twelve):
    for keys, stop in (
        ("End", 12),
        ("Home", 1),
        ("Tab 1 1 Return", 11),
        ("0 3 Enter", 3),
        ("5 Escape 7 Return", 7),
        ("5 PageDown 2 Return", 2),
        ("1 3 Return", 2),
    ):
        for key in keys.split():
            twelve.key(key)
        assert stop_of(twelve) == stop, keys
    assert twelve.says("the last is 12")


def test_with_no_lesson_they_jump_along_the_tour(lecture):
    lecture.key("End")
    assert lecture.scene.tour.beat == BEATS[-1].name
    lecture.type("4")
    lecture.key("Return")
    assert lecture.scene.tour.beat == [beat for beat in BEATS if not beat.passed_by][3].name


def test_a_remote_that_is_a_mouse_steps_and_a_mouse_in_the_hand_still_touches(present):
    lecture = present(*["lift = 'none'"] * 4)
    window, (tab, *_) = lecture.window, (n for n in lecture.names() if "L2H4" in n)
    lecture.click(tab)
    assert (stop_of(lecture), lecture.scene.selection.lifted) == (1, Head(1, 3))
    lecture.key("PageDown")
    for button, stop in (
        (Button.LeftButton, 3),  # though the pointer was left over a head
        (Button.RightButton, 2),
        (Button.ForwardButton, 3),
        (Button.BackButton, 2),
    ):
        QTest.mouseClick(window, button, pos=lecture.where(tab))
        assert (stop_of(lecture), lecture.scene.selection.lifted) == (stop, None)
    lecture.click((300, 500))  # the bare wall
    lecture.key("C")
    lecture.click((300, 500))
    assert stop_of(lecture) == 3


def test_a_notch_of_a_wheel_or_a_flick_of_a_touchpad_is_one_step(twelve):
    def turn(by, when):
        phase = Qt.ScrollPhase.NoScrollPhase
        event = QWheelEvent(
            QPointF(), QPointF(), QPoint(), QPoint(0, by), Button.NoButton, PLAIN, phase, False
        )
        event.setTimestamp(when)
        QApplication.sendEvent(twelve.window, event)

    for when in range(1000, 1600, 10):
        turn(-30, when)
    for by, when in ((-120, 2000), (-120, 3000), (120, 4000)):
        turn(by, when)
    assert stop_of(twelve) == 3


def strike(lecture, text, place, modifier=PLAIN):
    """`place` is the key's scan code, as a clicker would send it."""
    key, text = ord(text.upper()), text * (modifier == PLAIN)
    event = QKeyEvent(QEvent.Type.KeyPress, key, modifier, place + 8, 0, 0, text)
    QApplication.sendEvent(lecture.window, event)


@pytest.mark.skipif(sys.platform != "linux", reason="the codes are X11's")
def test_keys_work_under_other_layouts(twelve):
    # The American full stop under French, Russian, Turkish and Dvorak; B under Russian and Greek.
    for text, place in ((":", 52), ("ю", 52), ("ç", 52), ("v", 52), ("и", 48), ("β", 48)):
        strike(twelve, text, place)
        assert twelve.scene.surroundings.curtain == Curtain.BLANK, text
        strike(twelve, text, place)
    strike(twelve, "w", 44)  # French has it where Z would zoom
    strike(twelve, "é", 3)
    twelve.key("Return")
    assert (stop_of(twelve), twelve.scene.surroundings.podium.zoom) == (2, None)
    strike(twelve, "я", 44, CONTROL)
    assert stop_of(twelve) == 1
    strike(twelve, "е", 20)
    strike(twelve, "é", 3)
    assert twelve.scene.inputs.text == "ae"


def test_a_stop_that_asks_for_a_name_takes_it_and_the_next_is_the_clickers_again(present, path):
    lecture = present("minute = 1", "minute = 2")
    before = path.read_text()
    lecture.type("mike smith")
    lecture.key("Return")
    lecture.let_run()
    assert (lecture.scene.inputs.text, path.read_text()) == (
        "hi mike smith, bye mike smith",
        before,
    )
    lecture.key("Space")
    lecture.key("S")
    assert (stop_of(lecture), lecture.scene.surroundings.podium.spotlight) == (2, True)


def test_the_rooms_name_waits_through_stops_with_texts_of_their_own(present):
    lecture = present("minute = 1", "text = 'a'", "chapter = 2\ntext = 'b'", "minute = 2")
    lecture.type("omar")
    lecture.key("PageDown")
    lecture.let_run()
    for text in ("a", "b", "hi omar, bye om"):
        lecture.key("PageDown")
        assert lecture.scene.inputs.text == text


def test_until_typing_begins_a_clicker_still_blanks_and_steps(present):
    asks = "chapter = 6\nbeat = 3"  # This beat asks for a letter.
    lecture = present(asks, asks, f"{asks}\ntyping = false", "typing = true")
    lecture.key("Period")
    assert lecture.scene.surroundings.curtain == Curtain.BLANK
    lecture.key("Period")
    lecture.key("Right")
    lecture.type("e. b")
    assert (stop_of(lecture), lecture.scene.inputs.text) == (2, "the queen. the que. b")
    for text in ("the queen. the qu", "the queen. the que"):
        lecture.key("PageDown")
        lecture.type("e")
        assert lecture.scene.inputs.text == text


@pytest.mark.parametrize(
    "act",
    [
        lambda state: actions.toggle_pulled(state, Head(0, 1)),
        lambda state: actions.choose_glass(state, 3),
        lambda state: actions.toggle_mlp(state, 1),
        lambda state: actions.ask(state, 3),
        lambda state: text_actions.type_text(state, "e"),
    ],
)
def test_a_scene_of_free_play_comes_back_with_its_caption(present, act):
    lecture = present("")
    welcome = lecture.caption()
    act(lecture.state)
    lecture.key("K")
    kept = lecture.caption()
    lecture.key("PageDown")
    assert (stop_of(lecture), lecture.caption()) == (2, kept)
    assert kept != welcome


def test_a_lesson_outlasts_its_file(twelve, path):
    before = path.read_text()
    for key in ("End", "Home"):
        twelve.key(key)
    path.unlink()
    twelve.key("K")
    assert len(twelve.state.venue.lesson) == 13
    for _ in range(2):
        twelve.key("Z", CONTROL)
    assert (twelve.says("STOP 12 OF 12"), path.read_text()) == (True, before)


def test_the_timer_is_held_and_reset_by_key_and_by_button(twelve):
    now = [0]
    watch = twelve.window.stopwatch = Stopwatch(lambda: now[0])
    twelve.key("N")
    for act, shown in (("", "1:01"), ("H", "1:01"), ("timer.hold", "2:02"), ("R", "1:01")):
        if "." in act:
            QTest.mouseClick(twelve.window.rehearsal.findChild(QWidget, act), Button.LeftButton)
        elif act:
            twelve.key(act)
        now[0] += 61
        assert str(watch) == shown


@pytest.mark.parametrize("sentence", ["Say all of this, slowly. ", "这些都要慢慢地说。", "a\n"])
def test_the_longest_notes_can_all_be_read_in_a_rehearsal(present, sentence):
    notes = (sentence * 5000)[: 200 if "\n" in sentence else WORDINGS["notes"]]
    lecture = present(f'notes = """{notes}"""', "notes = 'Short'")
    lecture.key("N")
    view, read = lecture.window.rehearsal, ""
    assert view.geometry() == lecture.window.rect()
    for _ in view.pages:
        assert (view.page.size, view.page.box.bottom() <= NOTES[1] + NOTES[3]) == (SMALLEST, True)
        read += view.page.text
        lecture.key("M", wait=False)
    assert "".join(read.split()) == "".join(notes.split())
    lecture.key("M")
    lecture.key("PageDown")
    assert view.page.text == "Short"
    lecture.key("N")
    assert not view.isVisible()


def test_the_preview_keeps_up_with_the_picture_and_can_be_touched(present, qtbot):
    lecture = present("lift = 'none'")
    window, speaker = lecture.window, lecture.window.speaker
    window.ticker.blockSignals(True)
    speaker.resize(1920, 1080)
    speaker.show()
    (tab, *_) = (name for name in lecture.names() if "L2H4" in name)
    spot = PREVIEW.topLeft() + QPointF(lecture.where(tab)) * (PREVIEW.width() / window.width())
    QTest.mouseClick(speaker, Button.LeftButton, pos=spot.toPoint())
    assert lecture.scene.selection.lifted == Head(1, 3)
    for _ in range(30):  # the head rises, and the state says nothing more
        window.advance(0.05)
        QApplication.processEvents()
    QApplication.processEvents()
    on_screen = speaker.screen().grabWindow(speaker.winId()).toImage()
    box = PREVIEW.toRect()
    assert np.array_equal(as_array(on_screen.copy(box)), as_array(speaker.grab(box).toImage()))


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize("scene", ["", "chapter = 3\nbeat = 4", "desk = 2"])
def test_the_longest_own_words_stay_clear_of_all_else(present, language, scene):
    sample = {"en": "Which heads matter most? ", "zh": "哪些头最重要？"}[language] * 99
    keys = "title", "instruction", "prose", "notes"
    words = "".join(f'\n{key} = "{sample[: WORDINGS[key]]}"' for key in keys)
    lines = present(scene + words).lettering()
    own = [line for line in lines if sample[:4] in line.text]
    assert len(own) == 3
    for line in own:
        assert line.size >= 20
        assert [o.text for o in lines if o is not line and o.box.intersects(line.box)] == []


@pytest.mark.parametrize("name", shipped_lessons())
def test_a_shipped_lesson_is_whole_in_both_languages_and_skips_no_idea(open_lecture, name):
    stops = open_lecture(shipped_lessons()[name]).state.venue.lesson
    for wording in (getattr(stop, key) for stop in stops for key in WORDINGS):
        assert set(wording) in (set(), {"en", "zh"})
        assert lacking_glyphs("".join(wording.values()), None) == []
    needs = {
        "query": "lookup", "threads": "query", "mix": "threads", "mlp": "route", "scale": "route",
        "note": "gibberish", "circuit": "note", "gauge": "circuit", "break": "gauge",
        "jump": "surprise", "one_weight": "descent", "rivals": "jump", "cover_name": "baffle",
        "one_text": "ask", "makes_up": "crank",
    }  # fmt: skip
    beats = [stop.scene.tour.beat for stop in stops]
    for place, beat in enumerate(beats):
        assert beat not in needs or needs[beat] in beats[:place], beat


def test_esc_closes_the_notes_and_then_says_for_a_moment_how_to_end(twelve):
    window = twelve.window
    for key in ("N", "Escape", "S", "Escape"):
        twelve.key(key)
        assert window.rehearsal.isVisible() == (key == "N")
        assert not twelve.says("Ctrl+Q")
    twelve.key("Escape")
    assert twelve.says("To end the talk, press Ctrl+Q")
    assert (window.isVisible(), stop_of(twelve)) == (True, 1)
    assert window.passing_notices.isActive()
    window.passing_notices.timeout.emit()
    twelve.wait()
    assert not twelve.says("Ctrl+Q")


@pytest.mark.parametrize("stop", ['text = "a"', "desk = 2"])
def test_the_controls_have_a_way_to_end_the_talk(present, stop):
    lecture = present(stop)
    assert "quit" not in lecture.names()
    lecture.key("C")
    lecture.click("quit")
    assert not lecture.window.isVisible()


def test_the_list_of_keys_says_how_to_leave_it_and_the_talk(twelve):
    twelve.key("F1")
    assert {"Press Esc to close this list", "end the talk"} <= set(twelve.reads())
    assert not twelve.says("close the program")
