"""Edits to a lesson leave the rest of its file as it was, and changes to the file are followed."""

import codecs
import shutil
import stat
import tomllib
from importlib import resources
from random import Random

import pytest

from attn_machine.errors import InputError
from attn_machine.exhibit.changes import text_actions
from attn_machine.exhibit.history import History
from attn_machine.exhibit.state import MachineState
from attn_machine.exhibit.tour import lesson_stops, route
from attn_machine_ui.user_files.lessons import read_lesson, shipped_lessons
from attn_machine_ui.user_files.open_lesson import OpenLesson
from tests.helpers import change

WORDED = "title", "instruction", "prose", "notes"

OPENING = "# Week 3\nformat = 1\n"
FIRST = '# Slowly.\n[[stop]] # 1\ntext = "a"   # short\nnotes = """\n[[stop]]\n# no comment"""\n'
SECOND = "# The desk\n# at last\n[[stop]]\ndesk = 2\n[stop.title]\nen = 'Two' # c\nzh = '二'\n"
THIRD = '[[stop]]\nnotes.en = "x"\nText = "c"\nnotes.ZH = "丙"\ntitle = { en = "Three" }\n'
TEXT = "\n".join([OPENING, FIRST, SECOND, THIRD])


@pytest.fixture
def path(tmp_path):
    return tmp_path / "talk.toml"


@pytest.fixture
def opened(state, path):
    def opened(data=TEXT, stop=0):
        path.write_bytes(data if isinstance(data, bytes) else data.encode())
        lesson = OpenLesson(state)
        lesson.open(path)
        lesson_stops.go_to_stop(state, stop)
        return lesson

    return opened


def test_a_stop_moves_and_goes_with_the_comments_above_it(opened, path):
    lesson = opened()
    lesson.move(2)
    assert (path.read_text("utf-8"), lesson.index) == (
        "\n".join([OPENING, SECOND, THIRD, FIRST]),
        2,
    )
    lesson.move(0)
    assert path.read_text("utf-8") == TEXT
    lesson.delete()
    assert path.read_text("utf-8") == "\n".join([OPENING, SECOND, THIRD])


@pytest.mark.parametrize(
    ("stop", "edit", "old", "new"),
    [
        (1, ("title", "en", "2"), "en = 'Two' # c", 'en = "2" # c'),
        (1, ("title", "zh", ""), "zh = '二'\n", ""),
        (2, ("notes", "zh", "丁"), "丙", "丁"),
        (2, ("title", "en", ""), 'title = { en = "Three" }\n', ""),
        (0, ("notes", "zh", "for all"), '"""\n[[stop]]\n# no comment"""', '"for all"'),
    ],
)
def test_new_words_change_only_their_own_line(opened, path, stop, edit, old, new):
    opened(stop=stop).reword(*edit)
    assert path.read_text("utf-8") == TEXT.replace(old, new)


@pytest.mark.parametrize(
    "words",
    ['"""', 'ends "', "\\frac \\", "a\n[[stop]]\n# b", "Q:\\no", "x\nplay = True", "𝑥 😀 你好"],
)
def test_whatever_is_typed_comes_back(opened, path, machine, words):
    lesson = opened(stop=1)
    lesson.reword("notes", "en", words)
    lesson.move(0)
    assert [stop.notes.get("en") for stop in read_lesson(path, machine)] == [words, None, "x"]


def test_a_typed_line_is_never_taken_for_a_lone_backslash(opened):
    lesson = opened(stop=1)
    lesson.reword("notes", "en", "see\neq. 3")
    assert lesson.stops[1].notes["en"].split() == ["see", "eq.", "3"]


def test_a_replaced_stop_keeps_its_words_and_comments(opened, state, path):
    lesson = opened()
    text_actions.type_text(state, "b")
    lesson.replace_scene()
    assert 'text = "ab"   # short\nnotes = """' in path.read_text("utf-8")
    lesson_stops.go_to_stop(state, 1)
    route.go_to(state, route.BEAT_NAMED["size"])
    lesson.replace_scene()
    assert (lesson.stops[1].scene.tour.beat, lesson.stops[1].title["zh"]) == ("size", "二")


def test_the_format_is_raised_only_by_a_key_that_the_first_release_lacks(opened, state, path):
    lesson = opened()
    lesson.reword("title", "en", "One")
    route.go_to(state, route.BEAT_NAMED["size"])
    lesson.keep()
    assert tomllib.loads(path.read_text("utf-8"))["format"] == 1
    lesson.reword("prose", "en", "Mine")
    assert path.read_text("utf-8").startswith("# Week 3\nformat = 2\n\n# Slowly")


@pytest.mark.parametrize("seed", range(4))
def test_random_edits_agree_with_a_plain_list_and_can_all_be_undone(opened, state, path, seed):
    rng, lesson, history = Random(seed), opened(), History(state)

    def plain(stops):
        return [
            [s.scene.inputs.text, *(getattr(s, key).get("fr") for key in WORDED)] for s in stops
        ]

    lesson.delete()  # its notes are for every language
    wanted, before = plain(lesson.stops), path.read_bytes()
    for turn in range(25):
        here, there = rng.randrange(len(wanted)), rng.randrange(len(wanted))
        lesson_stops.go_to_stop(state, here)
        history.checkpoint()
        match rng.randrange(5):
            case 0 if len(wanted) > 1:
                lesson.delete()
                del wanted[here]
            case 1:
                lesson.move(there)
                wanted.insert(there, wanted.pop(here))
            case 2:
                change(state, text="z" * turn)
                lesson.add()
                wanted.insert(here + 1, ["z" * turn, None, None, None, None])
            case 3:
                change(state, text="y" * turn)
                lesson.replace_scene()
                wanted[here][0] = "y" * turn
            case _:
                key, words = rng.randrange(4), rng.choice(["", "un", "deux\ntrois"])
                lesson.reword(WORDED[key], "fr", words)
                wanted[here][1 + key] = words or None
        assert plain(read_lesson(path, state.machine)) == wanted
    while history.can_undo:
        history.undo(lesson.rewrite)
    assert path.read_bytes() == before


def test_line_endings_a_mark_permissions_and_a_link_are_kept(opened, state, path):
    data = codecs.BOM_UTF8 + TEXT.replace("\n", "\r\n").encode()
    real = path.with_name("real.toml")
    path.symlink_to(real)
    lesson = opened(data)
    real.chmod(0o600)
    lesson.keep()
    assert real.read_bytes() == data + b'\r\n[[stop]]\r\ntext = "a"\r\n'
    assert (stat.S_IMODE(real.stat().st_mode), path.is_symlink()) == (0o600, True)


def test_a_read_only_lesson_is_left_alone(opened, path):
    lesson = opened()
    path.chmod(0o444)
    with pytest.raises(InputError, match=r"talk\.toml is read-only"):
        lesson.keep()
    assert (path.read_text("utf-8"), len(lesson.stops)) == (TEXT, 3)


@pytest.mark.parametrize(
    "text", ["[[Stop]]\nChapter = 2", '[[ "STOP" ]]\n\tdeeper\xa0= True\n\n\n', "", "# Soon"]
)
def test_a_file_as_people_write_it_can_be_added_to(opened, path, machine, text):
    lesson = opened(text)
    count = len(lesson.stops)
    if count:
        lesson.reword("prose", "en", "Mine")
    lesson.keep()
    assert len(read_lesson(path, machine)) == count + 1


def test_stops_in_one_list_are_played_but_not_edited(opened, path):
    with pytest.raises(InputError, match=r"headed \[\[stop\]\]"):
        opened("stop = [{ chapter = 2 }]").keep()
    assert path.read_text() == "stop = [{ chapter = 2 }]"


def test_a_machine_beside_the_lesson_travels_with_it(opened, path, machine, tmp_path):
    shipped = resources.files("attn_machine_weights") / "books-only.safetensors"
    shutil.copy(shipped, tmp_path / "mine.safetensors")
    lesson = opened('[[stop]]\nmachine = "mine.safetensors"\n')
    first = lesson.stops[0].machine
    lesson.keep()
    assert path.read_text().count('machine = "mine.safetensors"\n') == 2
    assert lesson.stops[1].machine is first


@pytest.mark.parametrize(
    "name", ["//host/share/m", r"\\host\share\m", r"\\?\UNC\host\share\m", r"\??\UNC\host\share\m"]
)
def test_a_lesson_cannot_send_windows_to_another_computer(path, machine, name):
    path.write_text(f"[[stop]]\nmachine = '{name}'\n")
    with pytest.raises(InputError, match="on the same share as the lesson"):
        read_lesson(path, machine)


def test_a_shipped_lesson_is_changed_in_a_copy(state, documents, machine):
    shipped, lesson = shipped_lessons()["10-minutes"], OpenLesson(state)
    before = shipped.read_bytes()
    lesson.open(shipped)
    lesson.delete()
    assert (shipped.read_bytes(), lesson.path) == (before, documents / "10-minutes-1.toml")
    assert read_lesson(lesson.path, machine) == read_lesson(shipped, machine)[1:]


def test_the_presenter_stays_with_their_stop_when_the_file_is_rearranged(opened, state, path):
    lesson = opened(stop=2)
    text_actions.type_text(state, "d")
    path.write_text("\n".join([OPENING, THIRD, FIRST]), "utf-8")
    lesson.reload()
    assert (lesson.index, state.scene.inputs.text) == (0, "cd")
    path.write_text("\n".join([OPENING, FIRST, THIRD.replace('"c"', '"e"')]), "utf-8")
    lesson.reload()
    assert (lesson.index, state.scene.inputs.text) == (1, "e")
    path.write_text(OPENING)
    lesson.reload()
    assert lesson.index is None


def test_an_edit_never_overwrites_what_was_just_written_by_hand(opened, path):
    lesson = opened()
    path.write_text(TEXT + "# by hand\n", "utf-8")
    lesson.reword("title", "en", "One")
    assert path.read_text("utf-8").endswith("# by hand\n")
    path.write_text("[[stop]]\nchapter = 99")
    with pytest.raises(InputError, match=r"^talk\.toml: stop 1: chapter"):
        lesson.delete()
    assert (path.read_text(), len(lesson.stops)) == ("[[stop]]\nchapter = 99", 3)


def test_undoing_a_step_brings_back_the_earlier_stops_machine(opened, state):
    opened('[[stop]]\n[[stop]]\nmachine = "books-only"')
    history = History(state)
    history.checkpoint()
    route.step(state, 1)
    history.undo()
    assert state.machine is state.first_machine


def test_keeping_a_stop_on_the_tour_does_not_end_the_tour(machine):
    state = MachineState(machine)
    route.go_to(state, route.BEAT_NAMED["size"])
    OpenLesson(state).keep()
    route.step(state, 1)
    assert state.scene.tour.beat == "lookup"
