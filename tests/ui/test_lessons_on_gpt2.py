"""Stops on GPT-2: when it is opened, what is done without it, and how such a stop is kept."""

import json
from dataclasses import replace
from pathlib import Path
from threading import Event

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from attn_machine.errors import InputError
from attn_machine.exhibit.library import open_download
from attn_machine.exhibit.scene import Focus
from attn_machine.exhibit.state import MachineState
from attn_machine.exhibit.tour import route
from attn_machine.exhibit.tour.books import number_of
from attn_machine.exhibit.tour.gpt2_beats import GPT2_BEATS
from attn_machine.store.catalogue import GPT2
from attn_machine_ui.cue import cue
from attn_machine_ui.i18n.words import WORKING, percent, words_in
from attn_machine_ui.user_files.lessons import parse_lesson, read_lesson
from attn_machine_ui.window import opener
from attn_machine_ui.window.exhibit import ExhibitWindow
from tests.helpers import keep_stop, pages
from tests.ui.places import stop_of

CONTROL = Qt.KeyboardModifier.ControlModifier
STOPS = "minute = 1", "gpt2 = 3", 'machine = "GPT2"\ntext = "R2-D2 said 你好"', "chapter = 2"


@pytest.fixture
def path(tmp_path):
    path = tmp_path / "talk.toml"
    path.write_text("".join(f"[[stop]]\n{stop}\n" for stop in STOPS), "utf-8")
    return path


@pytest.fixture
def downloaded(tiny_gpt2, monkeypatch):
    monkeypatch.setenv("ATTN_MACHINE_GPT2", str(tiny_gpt2))


@pytest.fixture
def gpt2(downloaded):
    return open_download(GPT2)


def go(lecture, stop):
    lecture.key("Escape")
    lecture.type(str(stop))
    lecture.key("Return")


def test_the_talk_goes_on_while_gpt2_opens_and_its_stop_then_comes_up_with_the_rooms_name(
    open_lecture, path, downloaded, monkeypatch, qtbot
):
    release = Event()
    monkeypatch.setattr(
        opener, "open_download", lambda name, _: release.wait(60) and open_download(name)
    )
    lecture = open_lecture(path)
    qtbot.waitUntil(lambda: lecture.window.opener.busy, timeout=60_000)
    lecture.type("omar")
    lecture.key("PageDown")
    lecture.let_run()
    assert cue(lecture.state, words_in("en")).next_title == "Next: The same trick"
    lecture.key("PageDown")
    assert (stop_of(lecture), lecture.says("Opening it")) == (2, True)
    release.set()
    qtbot.waitUntil(lambda: lecture.state.machine.is_slow, timeout=60_000)
    assert lecture.scene.inputs.text.startswith("My name is Omar Zorblat")
    lecture.key("PageDown", wait=False)
    assert cue(lecture.state, words_in("en")).measured == WORKING
    lecture.wait()
    assert lecture.scene.inputs.text == "R2-D2 said 你好"
    assert percent(lecture.state.best_guess().chance) in cue(lecture.state, words_in("en")).measured
    lecture.key("PageDown")
    assert (stop_of(lecture), lecture.state.machine.is_slow) == (4, False)
    lecture.key("Z", CONTROL)
    assert (stop_of(lecture), lecture.scene.inputs.text) == (3, "R2-D2 said 你好")


def test_gpt2_is_opened_only_once_a_stop_needs_it(open_lecture, path, downloaded, qtbot):
    path.write_text("[[stop]]\nchapter = 2\n")
    lecture = open_lecture(path)
    for _ in "the first frame", "what follows it":
        QApplication.processEvents()
    assert (lecture.window.opener.busy, lecture.state.library.get(GPT2)) == (False, None)
    path.write_text("[[stop]]\nchapter = 2\n[[stop]]\ngpt2 = 2\n")
    qtbot.waitUntil(lambda: lecture.state.venue.lesson[-1].machine.is_slow, timeout=60_000)
    assert lecture.scene.tour.beat == "lookup"


def test_without_it_the_clicker_skips_its_stops_and_a_jump_offers_the_download(open_lecture, path):
    lecture = open_lecture(path)
    go(lecture, 4)
    lecture.key("PageUp")
    assert (stop_of(lecture), lecture.says("Skipping the stops on GPT-2")) == (1, True)
    assert "copying heads" not in cue(lecture.state, words_in("en")).next_title
    go(lecture, 2)
    assert (lecture.says("Download 549 MB"), lecture.window.opener.busy) == (True, False)
    lecture.key("PageDown")
    assert stop_of(lecture) == 4


def test_a_fault_that_shows_only_once_gpt2_is_open_is_named_and_can_be_mended(
    open_lecture, path, downloaded, qtbot
):
    path.write_text('[[stop]]\ngpt2 = 2\nlift = "L9H9"\n')
    lecture = open_lecture(path)
    qtbot.waitUntil(lambda: lecture.scene.surroundings.fetch.arrival == "failed", timeout=60_000)
    lecture.wait()
    assert (lecture.says("talk.toml: stop 1: lift"), lecture.state.machine.is_slow) == (True, False)
    path.write_text('[[stop]]\ngpt2 = 2\nlift = "duplicate"\n')
    qtbot.waitUntil(lambda: lecture.state.machine.is_slow, timeout=60_000)


@pytest.mark.parametrize(
    ("stop", "cause"),
    [
        ('gpt2 = 2\ncard = "Lens"', "the card lens is only for the small one"),
        ('card = "layers"', "the card layers is only for GPT-2"),
        ('machine = "gpt2"\nchapter = 3', "chapter is only for the small one"),
        ('machine = "gpt2"\nroom = "desk"', "the desk is only for the small one"),
        ('machine = "books-only"\ngpt2 = 1', "gpt2 is only for GPT-2"),
        ('lamps = "looks"', "lamps is only for GPT-2"),
        ("gpt2 = 1\nstep = 500", "step is only for the small one"),
        ("gpt2 = 8", "there is no gpt2 8"),
    ],
)
def test_what_does_not_fit_the_machine_is_refused_by_name_even_without_it(machine, stop, cause):
    with pytest.raises(InputError, match=f"talk.toml: stop 1: .*{cause}"):
        parse_lesson(f"[[stop]]\n{stop}", Path("talk.toml"), machine)


def test_a_text_that_is_too_long_is_refused(machine, gpt2):
    with pytest.raises(InputError, match="at most 64 tokens"):
        parse_lesson(
            f'[[stop]]\ngpt2 = 2\ntext = "{"Q7 " * 70}"', Path("a"), machine, opened=[gpt2]
        )


def test_each_beat_is_kept_as_just_its_number(state, gpt2, tmp_path):
    state.library.add(gpt2)
    path = tmp_path / "kept.toml"
    for beat in GPT2_BEATS:
        route.go_to(state, beat)
        keep_stop(path, state)
        assert path.read_text().endswith(f"gpt2 = {beat.chapter}\nbeat = {number_of(beat)}\n")


@pytest.mark.parametrize("starts_big", [False, True])
def test_a_kept_scene_comes_back_with_its_capitals_lamps_and_card(
    visit, machine, gpt2, tmp_path, starts_big
):
    state = MachineState(gpt2 if starts_big else machine)
    state.library.add(gpt2)
    it = visit(ExhibitWindow(state))

    def comes_back():
        path = tmp_path / "kept.toml"
        keep_stop(path, state)
        stop = read_lesson(path, state.first_machine, gpt2)[-1]
        kept = replace(stop.scene.selection, drawer=it.scene.selection.drawer)
        assert (stop.machine.source, stop.scene.inputs) == (state.machine.source, it.scene.inputs)
        assert (kept, stop.scene.tour.beat) == (it.scene.selection, it.scene.tour.beat)

    it.choose("gpt2")
    it.type("McCoy")
    comes_back()
    route.free_play(state)
    it.retype('Zoë said: "你好"\\n')
    for name in ("drawer.heads", "lamps.writes", "pull", "drawer.labels", "open.layers"):
        it.touch(name)
        comes_back()
    assert it.scene.selection.focus == Focus.LAYERS
    it.choose("minute")
    comes_back()


def test_the_commands_do_without_it_and_say_so(run, path):
    status, _, said = run("render", "a.pdf", "--lesson", path, "--all-stops", "--size", "320x180")
    assert (status, len(pages("a.pdf")), "left out" in said) == (0, 2, True)
    assert "stop 3 is on GPT-2" in run("render", "a.png", "--lesson", path, "--stop", 3)[2]
    assert "the lesson has 2" in run("render", "a.png", "--lesson", path, "--kiosk", "--stop", 3)[2]
    assert "2 will be skipped without GPT-2" in run("doctor", "--lesson", path)[1]


@pytest.mark.parametrize("flags", [[], ["--machine", "gpt2"], ["--kiosk"]])
def test_the_commands_use_it_when_it_is_there(run, path, downloaded, flags):
    for stop, words in ((3, "said"), (4, "32 numbers")):
        assert run("render", "a.json", "--lesson", path, "--stop", stop, *flags)[0] == 0
        screen = json.loads(Path("a.json").read_text("utf-8"))
        assert words in "".join(line["text"] for line in screen["texts"])


def test_the_windows_deck_has_its_stops_or_says_that_it_lacks_them(
    open_lecture, path, documents, tiny_gpt2, monkeypatch, qtbot
):
    lecture = open_lecture(path)
    lecture.key("S", CONTROL)
    lecture.touch("export.lesson")
    lecture.save("export.deck")
    assert (len(pages(documents / "slides-1.pdf")), lecture.says("are not in it")) == (2, True)
    monkeypatch.setenv("ATTN_MACHINE_GPT2", str(tiny_gpt2))
    lecture.touch("export.lesson")
    qtbot.waitUntil(lambda: not lecture.state.venue.awaited, timeout=60_000)
    lecture.save("export.deck")
    assert "STOP 2 OF 4" in pages(documents / "slides-2.pdf")[1]
