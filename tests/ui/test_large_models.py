"""Large models come and go by name: their doors, their stops, and the memory that they take."""

import shutil
import weakref
from dataclasses import replace
from pathlib import Path

import pytest
from PySide6.QtCore import QSize

from attn_machine.errors import InputError
from attn_machine.exhibit import library, public_screen, surveys
from attn_machine.exhibit.state import MachineState
from attn_machine.exhibit.tour import hub, route
from attn_machine.exhibit.venue import Stop, Venue, VenueKind
from attn_machine.store import memory
from attn_machine.store.catalogue import CHATBOT, CHATBOT_BASE, DOWNLOADS, GPT2
from attn_machine.store.machine_file import load_machine
from attn_machine_ui.action_table.action import WindowRequest
from attn_machine_ui.commands.flags import state_to_show
from attn_machine_ui.commands.grammar import make_parser
from attn_machine_ui.user_files.lessons import parse_lesson
from attn_machine_ui.user_files.settings import Settings, parse_settings
from tests.helpers import pages
from tests.ui.places import stop_of

BOTH = "[[stop]]\nchapter = 2\n[[stop]]\ngpt2 = 2\n[[stop]]\ndoor = 5\n"


@pytest.fixture
def download(tiny_gpt2, tiny_llama, tmp_path, monkeypatch):
    """Each test has copies of its own, which no other test's window is holding open."""

    def download(*names):
        for name in names:
            folder = shutil.copytree(tiny_gpt2 if name == GPT2 else tiny_llama, tmp_path / name)
            monkeypatch.setenv(DOWNLOADS[name].variable, str(folder))

    return download


@pytest.fixture
def room_for_one(tmp_path, monkeypatch):
    """Memory is short for as long as any download is really alive."""

    def free_memory():
        return 10**8 if any(tmp_path in folder.parents for _, folder in library._OPEN) else 10**9

    monkeypatch.setattr(memory, "free_memory", free_memory)


@pytest.fixture
def arrives(qtbot):
    def arrives(visitor, name):
        qtbot.waitUntil(lambda: visitor.state.machine.source == name, timeout=60_000)
        visitor.wait()

    return arrives


@pytest.mark.parametrize(
    ("here", "on_a_desktop", "at_a_kiosk"),
    [((), "chat", "beat"), ((GPT2,), "gpt2", "gpt2"), ((GPT2, CHATBOT), "chat", "chat")],
)
def test_the_last_door_leads_to_what_is_there(machine, download, here, on_a_desktop, at_a_kiosk):
    download(*here)
    for kind, door in ((VenueKind.DESKTOP, on_a_desktop), (VenueKind.KIOSK, at_a_kiosk)):
        assert hub.doors_on_offer(MachineState(machine, venue=Venue(kind)))[-1] == door


@pytest.mark.parametrize(
    ("text", "models"),
    [
        ("", {GPT2, CHATBOT, CHATBOT_BASE}),
        ("gpt2 = false", set()),
        ("gpt2 = false\nchatbot = true", {CHATBOT, CHATBOT_BASE}),
        ("chatbot = false", {GPT2}),
    ],
)
def test_settings_that_kept_gpt2_out_keep_the_chatbot_out_too(text, models):
    assert set(parse_settings(text, Path("settings.toml")).venue.models) == models


def test_opening_one_model_frees_the_other(visitor, download, arrives):
    download(GPT2, CHATBOT, CHATBOT_BASE)
    for name in (GPT2, CHATBOT, CHATBOT_BASE):
        old = visitor.state.machine
        alive = [weakref.ref(each) for each in (old, old.weights_at(0))] * old.is_slow
        del old
        visitor.window.request(WindowRequest.OPEN_MODEL, name)
        arrives(visitor, name)
        assert not any(each() for each in alive)
        assert (visitor.state.beat and visitor.state.beat.machine) == (
            None if name == CHATBOT_BASE else name
        )
        visitor.type("Omar")
    for _ in range(20):
        visitor.window.history.undo()
        assert visitor.state.machine.source not in (GPT2, CHATBOT)


@pytest.mark.parametrize(("language", "words"), [("en", "only 0.10"), ("zh", "只剩 0.10")])
def test_with_too_little_memory_the_door_says_why_it_is_shut(
    visitor, download, arrives, qtbot, monkeypatch, language, words
):
    download(CHATBOT)
    visitor.state.update(replace(visitor.scene.surroundings, language=language))
    monkeypatch.setattr(memory, "free_memory", lambda: 10**8)
    visitor.choose("chatbot")
    qtbot.waitUntil(lambda: not visitor.window.opener.busy, timeout=60_000)
    visitor.wait()
    told = "".join(visitor.reads())
    assert words in told
    assert "0.15" in told
    monkeypatch.setattr(memory, "free_memory", lambda: 10**9)
    visitor.touch("download.get")
    arrives(visitor, CHATBOT)


def test_a_lesson_keeps_both_models_where_there_is_room(open_lecture, download, tmp_path, qtbot):
    download(GPT2, CHATBOT)
    (path := tmp_path / "talk.toml").write_text(BOTH)
    state = open_lecture(path).state
    qtbot.waitUntil(lambda: not state.venue.awaited, timeout=60_000)
    assert [stop.machine.source for stop in state.venue.lesson[1:]] == [GPT2, CHATBOT]


@pytest.mark.usefixtures("room_for_one")
def test_a_lesson_opens_its_models_in_turn_where_there_is_not(
    open_lecture, download, arrives, tmp_path, qtbot
):
    download(GPT2, CHATBOT)
    (path := tmp_path / "talk.toml").write_text(BOTH)
    lecture = open_lecture(path)
    lecture.window.set_editing(True)
    lecture.window.set_editing(False)
    thumbnails = lecture.window.editor.strip.thumbnails
    for stop, name, other in ((2, GPT2, CHATBOT), (3, CHATBOT, GPT2)):
        lecture.key("Escape")
        lecture.type(str(stop))
        lecture.key("Return")
        arrives(lecture, name)
        assert (stop_of(lecture), lecture.state.venue.awaited) == (stop, [other])
        thumbnails.want([stop - 1], QSize(64, 36))  # The editor has then held the model too.
        qtbot.waitUntil(lambda: not thumbnails.busy, timeout=60_000)


@pytest.mark.usefixtures("room_for_one")
def test_a_deck_and_the_doctor_open_them_in_turn_too(run, download, tmp_path):
    download(GPT2, CHATBOT)
    (path := tmp_path / "talk.toml").write_text("[[stop]]\ngpt2 = 2\n[[stop]]\nmachine = 'smollm2'")
    assert "has 2 stops\n" in run("doctor", "--lesson", path)[1]
    assert run("render", "a.pdf", "--lesson", path, "--all-stops", "--size", "320x180")[0] == 0
    assert len(pages("a.pdf")) == 2


def test_a_stop_awaits_its_download_by_name(machine):
    text = BOTH + '[[stop]]\nmachine = "SmolLM2-base"'
    stops = parse_lesson(text, Path("talk.toml"), machine)
    assert [stop.awaits for stop in stops] == ["", GPT2, CHATBOT, CHATBOT_BASE]
    for other in ("gpt2", "books-only"):
        with pytest.raises(InputError, match="stop 1: door 5 is only for a chatbot"):
            parse_lesson(f'[[stop]]\ndoor = 5\nmachine = "{other}"', Path("talk.toml"), machine)


@pytest.mark.parametrize(("flags", "tour"), [([], CHATBOT), (["--gpt2", "1"], GPT2)])
def test_any_chat_model_has_the_chatbots_door_and_can_walk_gpt2s_tour(tiny_llama, flags, tour):
    options = make_parser().parse_args(["--kiosk", "--machine", str(tiny_llama), *flags])
    state = state_to_show(options, Settings())
    assert (state.machine.source, state.beat.machine) == (str(tiny_llama), tour)
    assert state.beat in route.beats_walked(state)


def test_a_text_prepared_for_one_model_frees_nothing_on_another(tiny):
    other = replace(tiny, source="other")
    scene = MachineState(tiny).scene
    scene = scene.having(replace(scene.inputs, tokens=tiny.tokenize("Staff wrote this")))
    venue = Venue(VenueKind.KIOSK, lesson=(Stop(scene, tiny),))
    assert public_screen.guesses_allowed(scene.inputs, 2, tiny, venue) is None
    assert public_screen.guesses_allowed(scene.inputs, 2, other, venue) is not None


def test_a_survey_is_stored_until_anything_that_it_rests_on_changes(
    tiny_gpt2, tmp_path, monkeypatch
):
    folder, store = shutil.copytree(tiny_gpt2, tmp_path / "model"), tmp_path / "store"
    monkeypatch.setattr(surveys, "surveys_folder", lambda: store)
    first = surveys.surveyed(load_machine(folder)).survey

    def is_measured():
        shares = []
        assert surveys.surveyed(load_machine(folder), shares.append).survey == first
        return shares[-1:] == [1]

    assert not is_measured()
    (file,) = store.iterdir()
    file.write_bytes(file.read_bytes().replace(b":0.", b":1.", 1))
    assert [is_measured(), is_measured()] == [True, False]
    shutil.copyfile(tiny_gpt2 / "model.safetensors", folder / "model.safetensors")
    assert [is_measured(), is_measured()] == [True, False]
    monkeypatch.setattr(surveys, "_method", lambda: b"another")
    assert [is_measured(), is_measured()] == [True, False]
    shutil.rmtree(store)
    store.write_text("A file is in the folder's way.")
    assert [is_measured(), is_measured()] == [True, True]
