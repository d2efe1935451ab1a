"""Lessons in format 2, and the settings and language files that users of the release have."""

import json
import shutil
import sys
from pathlib import Path

import pytest

from tests.release.added_in_0_2 import STORED, stored
from tests.release.pins import assert_holds, language_file, saved, without

EVERY_KEY = stored("every-key.toml")["stop"]
NEW_CARDS = "plate", "matches", "parts", "surprise", "pair", "carry", "crossing"


@pytest.fixture
def lesson_of(with_gpt2):
    return lambda stop: ("--lesson", saved("a.toml", {"format": 2, "stop": [stop]}))


@pytest.mark.parametrize(
    "name",
    [
        "10-minutes", "45-minutes", "75-minutes", "every-key", "every-card", "every-choice",
        "last-beats",
    ],
)  # fmt: skip
def test_a_lesson_opens_to_its_last_stop(picture, with_gpt2, name):
    """Every stop is checked as the lesson is read."""
    picture("--lesson", STORED / f"{name}.toml", "--stop", len(stored(f"{name}.toml")["stop"]))


def test_a_lesson_opens_without_gpt2_and_names_what_its_stops_there_need(run, picture):
    flags = "--lesson", STORED / "every-key.toml"
    picture(*flags)
    status, _, error = run("render", "a.png", *flags, "--stop", len(EVERY_KEY))
    assert (status, "get gpt2" in error) == (2, True)


def test_each_new_card_and_each_on_gpt2_is_drawn(picture, lesson_of):
    every = stored("every-card.toml")["stop"]
    stops = [stop for stop in every if stop["card"] in NEW_CARDS or "machine" in stop]
    drawn = {picture(*lesson_of(stop)): stop for stop in stops}
    # The twin cabinets have taken the place of both `pair` and `carry`.
    assert list(drawn.values()) == [stop for stop in stops if stop["card"] != "pair"]


@pytest.mark.parametrize(
    ("number", "keys"),
    [
        (1, "word"),
        (2, "ablation drawer close_up"),
        (3, "tags"),
        (4, "wide"),
        (5, "aside"),
        (7, "changed becomes"),
        (8, "row"),
        (9, "caption.topic caption.news"),
        (10, "room"),
        (12, "word"),
        (13, "text letter lift pull lamps"),
    ],
)
def test_a_key_that_can_be_seen_changes_the_picture(picture, lesson_of, number, keys):
    stop = EVERY_KEY[number - 1]
    whole = picture(*lesson_of(stop))
    assert [key for key in keys.split() if picture(*lesson_of(without(stop, key))) == whole] == []


@pytest.mark.parametrize(("number", "language"), [(1, "zh"), (2, "en"), (2, "zh")])
def test_the_audience_reads_a_stops_own_words(screen, lesson_of, number, language):
    stop = EVERY_KEY[number - 1]
    listed = screen(*lesson_of(stop), "--lang", language)
    for key in ("instruction", "prose"):
        assert listed[key] == (stop[key][language] if isinstance(stop[key], dict) else stop[key])


def test_a_stop_may_name_a_models_folder_beside_the_lesson(picture, tiny_gpt2):
    shutil.copytree(tiny_gpt2, "talk/model")
    lesson = saved("talk/a.toml", {"format": 2, "stop": [{"machine": "model", "text": "Mary"}]})
    picture("--lesson", lesson)


def test_the_settings_template_holds_the_defaults(picture, with_gpt2):
    flags = "--kiosk", "--gpt2", 2
    assert picture("--config", STORED / "settings-template.toml", *flags) == picture(*flags)


@pytest.mark.parametrize("change", [{}, {"screen": 2}, {"machine": "gpt2", "gpt2": True}])
def test_every_setting_is_taken_without_a_warning(picture, with_gpt2, change):
    picture("--kiosk", "--config", saved("a.toml", stored("every-setting.toml") | change))


@pytest.mark.parametrize(
    ("setting", "flags"), [({"gpt2": False}, "--minute 4"), ({"free_typing": True}, "--gpt2 2")]
)
def test_a_setting_for_gpt2_changes_what_a_kiosk_offers(screen, with_gpt2, setting, flags):
    usual = "--kiosk", *flags.split()
    assert screen(*usual, "--config", saved("a.toml", setting)) != screen(*usual)


@pytest.mark.parametrize("language", ["en", "zh", "fr"])
def test_every_entry_and_placeholder_is_taken_without_a_warning(screen, language):
    Path("words").mkdir()
    saved(f"words/{language}.toml", language_file(stored("entries.toml")))
    assert screen("--words", "words", "--lang", language, "--minute", 1)["instruction"][:1] == "x"


@pytest.mark.skipif(sys.platform != "linux", reason="the usual folder is Linux's")
def test_the_window_remembers_larger_text(open_window, tmp_path):
    (folder := tmp_path / "config" / "attn-machine").mkdir(parents=True)
    path = Path(shutil.copy(STORED / "window.json", folder))
    open_window(lambda window: window.resize(1000, 600))  # so that it saves again
    assert_holds(json.loads(path.read_text()), stored("window.json") | {"size": [1000, 600]})
