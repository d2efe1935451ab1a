"""Settings and lessons, as staff and instructors write them."""

from pathlib import Path

import pytest

from attn_machine.errors import InputError
from attn_machine.exhibit import cards
from attn_machine.exhibit.scene import Route
from attn_machine.model.shape import Head
from attn_machine_ui.user_files.lessons import read_lesson
from attn_machine_ui.user_files.settings import KEYS, Settings, read_settings, usual_settings

STORED = Path(__file__).parent / "stored"


def test_the_example_settings_show_every_key_at_its_default(run):
    assert run("settings")[0] == 0
    assert all(f"\n{key} = " in usual_settings().read_text() for key in KEYS)
    assert read_settings(usual_settings()).rules == Settings().rules
    usual_settings().write_text("# mine")
    run("settings")
    assert usual_settings().read_text() == "# mine"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "gbk"])
def test_settings_of_format_1_open_whole_however_notepad_saved_them(tmp_path, encoding):
    (tmp_path / "s.toml").write_bytes(
        (STORED / "settings-1.toml").read_text("utf-8").replace("\n", "\r\n").encode(encoding)
    )
    settings = read_settings(tmp_path / "s.toml")
    venue, rules = settings.venue, settings.rules
    assert (venue.title, venue.languages, venue.chapters, venue.rooms) == (
        "科学馆",
        ("zh", "en"),
        (1, 8),
        (Route.DESK,),
    )
    assert (rules.idle_seconds, rules.countdown_seconds, rules.pin) == (45, 5, "0420")
    assert (settings.looks, settings.machine.name) == (
        {"language": "zh", "theme": "projector", "reduced_motion": True},
        "books-only",
    )
    assert settings.word_filter().veiled("zorg, dick") == "××××, dick"


def test_settings_are_read_as_they_were_meant(tmp_path):
    path = tmp_path / "s.toml"
    path.write_bytes(
        'Title = "Musée"\nIdle-Seconds\xa0=\xa0"60"\n'
        'reduced_motion = True\nlanguages = "ZH "\npin = 1234'.encode("cp1252")
    )
    settings = read_settings(path)
    assert (settings.venue.title, settings.rules.idle_seconds, settings.rules.pin) == (
        "Musée",
        60,
        "1234",
    )
    assert settings.looks == {"language": "zh", "reduced_motion": True}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('theme = "dark"', "theme is 'dark', and must be one of gallery, projector"),
        ('them = "gallery"', "no key 'them'; did you mean theme?"),
        ("[idle]\nseconds = 60", "did you mean idle_seconds?"),
        ("idle_seconds = 5", "idle_seconds is 5, and must be a number from 30 to"),
        ("idle_seconds = nan", "idle_seconds is nan"),
        ('languages = ["fr"]', "languages is ['fr'], and must be a list of one or more of en, zh"),
        ("languages = []", "one or more of en, zh"),
        ("chapters = [0]", "numbers from 1 to 11"),
        ("chapters = [true]", "numbers from 1 to 11"),
        ('rooms = ["attic"]', "desk, experiments"),
        ('pin = "12"', "4 to 12 digits"),
        ("pin = 0123", "starts with 0, in quotation marks"),
        ("title = “Mine”", "straight quotation marks"),
        ('machine = "C:\\new\\x.safetensors"', "C:/new/x.safetensors does not exist"),
        ('blocked_words = ["b4d"]', "letters from a to z"),
        ("format = 2\ncolour = 1", "format 2, newer"),
    ],
)
def test_a_wrong_setting_is_named_with_its_file_key_and_allowed_values(run, tmp_path, text, cause):
    (tmp_path / "museum.toml").write_text(text, "utf-8")
    status, _, error = run("--config", "museum.toml")
    assert (status, "museum.toml" in error, cause in error) == (2, True, True), error


def test_a_kiosk_with_a_wrong_setting_exits_2_and_is_not_restarted(run, tmp_path):
    (tmp_path / "museum.toml").write_text("theme = 3")
    status, _, error = run("--kiosk", "--config", "museum.toml")
    assert (status, error.count("must be one of")) == (2, 1)


def test_a_lesson_of_format_1_opens_whole(machine):
    free, desk, writing, bill = read_lesson(STORED / "lesson-1.toml", machine)
    scene = free.scene
    assert (free.title, free.notes, free.machine.name) == (
        {"": "The twin"},
        {"en": "Ask first.", "zh": "先提问。"},
        "books-only",
    )
    assert (
        scene.inputs.text,
        scene.selection.letter,
        scene.inputs.step,
        scene.selection.lifted,
        scene.inputs.pulled,
    ) == (
        "abc abc",
        5,
        400,
        Head(0, 1),
        {Head(1, 3)},
    )
    assert (
        [aim.name for aim in scene.inputs.aims],
        scene.selection.open_mlps,
        scene.surroundings.podium.zoom.name,
    ) == (
        ["L2H1:6:2"],
        {1},
        "works left",
    )
    assert scene.selection.card == cards.Addition(mlp=1, column=7)
    sheet = desk.scene.sheet
    assert (
        desk.scene.tour.beat,
        sheet.inputs[0],
        sheet.asker,
        sheet.masked,
        sheet.step.result,
    ) == (
        "learnable",
        (1, 2, 3),
        3,
        True,
        "keys",
    )
    assert (
        writing.scene.tour.beat,
        writing.scene.writing.sampling.top_k,
        writing.scene.writing.cache,
        writing.scene.shows(cards.Deeper),
    ) == ("writing", 3, False, True)
    assert (bill.scene.selection.lifted, bill.scene.selection.card.sizes_beads) == (
        Head(0, 1),
        True,
    )


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("[[stop]]\n[[stop]]\nnote = ''", "stop 2: there is no key 'note'; did you mean notes?"),
        ("[stop]", "must be headed [[stop]]"),
        ("[[stop]]\nchapter = 12", "chapter: there is no chapter 12"),
        ("[[stop]]\nchapter = 1\ndesk = 1", "exactly one of minute, door, chapter, desk"),
        (
            "[[stop]]\ntext = 'route 66'",
            "text is 'route 66', and must be at most 64 of the letters",
        ),
        ("[[stop]]\nzoom = [1, 2]\nclose_up = [1, 2]", "left out of a stop that has close_up"),
        ("[[stop]]\nminute = 2\nzoom = [1, 2]", "must be written as close_up"),
        ("[[stop]]\nclose_up = [1]", "close_up is [1], and must be a list of two numbers"),
        ("[[stop]]\nminute = 5", "there is no minute 5"),
        ("[[stop]]\ndrawer = 'top'", "one of keyboard, sentences, heads"),
        ("[[stop]]\nletter = 18", "from 1 to 17"),
        ("[[stop]]\nlift = 'L3H1'", "L1H1 to L2H4, or name a role"),
        ("[[stop]]\naim = 'L1H1:2:3'", "the mask hides it"),
        ("[[stop]]\ncard = 'tube'\nitem = 6", "from 0 to 5"),
        ("[[stop]]\nsheet.inputs = [[1, 2, 3]]", "6 rows of 3 numbers"),
        ("[[stop]]\nclose_up = 'roof'", "one of words, glasses, works"),
        ("[[stop]]\nopen = 'roof'", "one of face, rods, query"),
        ("[[stop]]\nopen = 'rods'\nwide = true", "left out of a stop that shows the whole"),
        ("[[stop]]\nopen = 'beads'\nnotch = 25", "from 0 to 24"),
        ("[[stop]]\nletter = 4\ndial = 5", "from 1 to 4"),
        ("[[stop]]\nturn = 'L1H1:3:2=nan'", "not a turn such as"),
        ("[[stop]]\nturn = 'L1H1:3:2=1'\nhide = 2", "letter 2 is hidden"),
        ("[[stop]]\nhide = [18]", "from 1 to 17"),
        ("format = 4", "format 4, newer"),
    ],
)
def test_a_wrong_lesson_is_named_with_its_stop_key_and_allowed_values(
    tmp_path, machine, text, cause
):
    (tmp_path / "lesson.toml").write_text(text)
    with pytest.raises(InputError, match=r"lesson\.toml") as refusal:
        read_lesson(tmp_path / "lesson.toml", machine)
    assert cause in str(refusal.value)
