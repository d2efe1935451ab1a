"""The files that users of the release have on their disks."""

import csv
import json
import shutil
import sys
import tomllib
from contextlib import closing
from datetime import date
from pathlib import Path

import numpy as np
import pytest
from PySide6.QtCore import QRect
from PySide6.QtGui import QScreen
from safetensors import safe_open
from safetensors.numpy import load_file, save_file

import attn_machine
from attn_machine_assets import FONTS
from attn_machine_ui.kiosk.logbook import Logbook
from tests.release.pins import MACHINE, STORED, assert_holds, language_file, saved, without

FRENCH = '[language]\nname = "Français"\n[name]\ntype = "Caractères {{mobiles}}\\nen laiton"\n'
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="the usual folder is Linux's")


def stored(name):
    return tomllib.loads((STORED / name).read_text("utf-8"))


@pytest.fixture
def usual_folder(tmp_path):
    (folder := tmp_path / "config" / "attn-machine").mkdir(parents=True)
    return folder


@pytest.fixture
def stop_picture(picture):
    shutil.copy(MACHINE, ".")
    return lambda stop, *flags: picture("--lesson", saved("a.toml", {"stop": [stop]}), *flags)


def machine_changed(path, change):
    with safe_open(MACHINE, "numpy") as file:
        description, tensors = json.loads(file.metadata()["attn_machine"]), load_file(MACHINE)
    change(description, tensors)
    save_file(tensors, path, {"attn_machine": json.dumps(description)})
    return path


def test_a_machine_file_may_have_unknown_keys_and_lack_the_optional_one(run):
    def change(description, tensors):
        del description["own_word_test"]
        description["unknown"], tensors["unknown"] = 1, np.zeros(3, np.float32)

    status, out, _ = run("report", "--json", "--machine", machine_changed("m.safetensors", change))
    assert (status, json.loads(out)["step"]) == (0, 25)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda description, _: description.update(format=999), "newer"),
        (lambda _, tensors: tensors["embed.W_E"].fill(np.nan), "NaN"),
    ],
)
def test_an_unfit_machine_file_is_refused_with_the_cause(tmp_path, change, cause):
    with pytest.raises(attn_machine.InputError, match=cause):
        attn_machine.load(machine_changed(tmp_path / "m.safetensors", change))


@pytest.mark.parametrize("name", ["10-minutes", "45-minutes", "every-key", "last-beats"])
def test_a_lesson_opens_to_its_last_stop(picture, name):
    path = STORED / f"{name}.toml"
    picture("--lesson", path, "--stop", len(stored(path)["stop"]))


def test_every_card_is_drawn_at_its_first_and_last_item(stop_picture):
    stops = stored("every-card.toml")["stop"]
    drawn = {stop_picture(stop): stop for stop in stops}
    # One part of the cabinet has taken the place of both `cost` and `cache`.
    assert list(drawn.values()) == [stop for stop in stops if stop["card"] != "cost"]


def test_a_stops_keys_mean_what_the_flags_do(stop_picture):
    stop = stored("every-key.toml")["stop"][0]
    flagged = {key: stop.pop(key) for key in ("text", "letter", "step", "lift", "pull", "aim")}
    flags = [
        f"--{key}={value[0] if isinstance(value, list) else value}"
        for key, value in flagged.items()
    ]
    assert stop_picture(stop | flagged) == stop_picture(stop, *flags)


@pytest.mark.parametrize(
    ("number", "keys"),
    [
        (1, "machine mlps covered"),
        (2, "pull zoom"),
        (3, "lift"),
        (4, "beat deeper"),
        (5, "word"),
        (6, "temperature top_p"),
        (8, "sheet.inputs sheet.w_query sheet.w_key sheet.w_value sheet.asker sheet.reached"),
        (9, "sheet.projected sheet.masked sheet.page"),
        (10, "sheet.dimension"),
    ],
)
def test_a_key_that_can_be_seen_changes_the_picture(stop_picture, number, keys):
    stop = stored("every-key.toml")["stop"][number - 1]
    whole = stop_picture(stop)
    assert [key for key in keys.split() if stop_picture(without(stop, key)) == whole] == []


def test_the_settings_template_holds_the_defaults(picture):
    assert picture("--config", STORED / "settings-template.toml") == picture()


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252", "gbk"]
)
def test_settings_are_read_however_notepad_saved_them(run, picture, encoding):
    title = "科学馆" if encoding == "gbk" else "Musée"
    text = (STORED / "settings-template.toml").read_text("utf-8")
    text = text.replace('title = ""', f'title = "{title}"').replace("\n", "\r\n")
    Path("a.toml").write_bytes(text.encode(encoding))
    assert run("render", "a.png", "--size", "320x180", "--config", "a.toml")[0] == 0
    assert Path("a.png").read_bytes() == picture("--config", saved("b.toml", {"title": title}))


def test_settings_mean_what_the_flags_do(picture):
    settings, flags = stored("every-setting.toml"), ["--lang", "zh", "--theme", "projector"]
    whole = picture("--config", STORED / "every-setting.toml")
    settings |= {"languages": ["en", "zh"], "theme": "gallery", "machine": "books-only"}
    flags += ["--machine", MACHINE]
    assert picture("--config", saved("a.toml", settings), *flags) == whole
    assert picture("--config", saved("b.toml", without(settings, "title")), *flags) != whole
    flags += ["--desk", 2]  # its heading counts the desk's lessons only if the room is open
    shut = picture("--config", "a.toml", *flags)
    assert picture("--config", saved("b.toml", without(settings, "rooms")), *flags) != shut


@on_linux
def test_the_window_reads_the_usual_settings_and_render_does_not(run, picture, usual_folder):
    (usual_folder / "settings.toml").write_text("theme = 3")
    status, _, error = run("--machine", "gone")  # so that no window could open and wait
    assert (status, "settings.toml" in error) == (2, True)
    picture()


@pytest.mark.parametrize("language", ["en", "zh", "fr"])
def test_every_entry_and_placeholder_is_taken_without_a_warning(picture, language):
    Path("words").mkdir()
    saved(f"words/{language}.toml", language_file(stored("entries.toml")))
    assert picture("--words", "words", "--lang", language) != picture()


@on_linux
def test_a_language_in_the_usual_folder_is_shown_in_its_own_font(picture, usual_folder):
    (folder := usual_folder / "words").mkdir()
    shutil.copy(next(FONTS.glob("Noto*.otf")), folder / "own.otf")
    pictures, labelled = set(), saved("a.toml", {"stop": [{"drawer": "labels"}]})
    for text in ("", FRENCH, FRENCH.replace("[name]", 'font = "own.otf"\n[name]')):
        (folder / "fr.toml").write_text(text, "utf-8")
        pictures.add(picture("--lang", "fr", "--lesson", labelled))
    assert len(pictures) == 3


@on_linux
def test_the_window_opens_as_it_was_left_and_saves_the_same_keys(
    open_window, usual_folder, monkeypatch
):
    monkeypatch.setattr(QScreen, "availableGeometry", lambda _: QRect(0, 0, 1920, 1080))

    def resize(window):
        size = list(window.size().toTuple())
        window.resize(1000, 600)  # so that it saves again, with the looks that it opened in
        return size

    path = Path(shutil.copy(STORED / "window.json", usual_folder))
    released = json.loads(path.read_text())
    assert open_window(resize) == released["size"]
    assert_holds(json.loads(path.read_text()), released | {"size": [1000, 600]})


def test_the_visit_counts_are_added_to(tmp_path):
    def rows(folder):
        return list(csv.DictReader((folder / "visits-2025.csv").read_text().splitlines()))

    shutil.copy(STORED / "visits-2025.csv", tmp_path)
    first, second = rows(STORED)
    counted = list(second)[1:]
    with closing(Logbook(tmp_path)) as logbook:
        for name in counted:
            logbook.count(name, date.fromisoformat(second["date"]))
    added = {name: str(int(second[name]) + 1) for name in counted}
    assert_holds(rows(tmp_path), [first, second | added])
