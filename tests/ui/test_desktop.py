"""Launchers, the doctor, what the window remembers, and access without a pointer or sight."""

import io
import plistlib
import subprocess
import sys
from itertools import combinations

import numpy as np
import pytest
from PIL import Image
from PySide6.QtCore import QLocale, Qt

from attn_machine.exhibit import cards
from attn_machine.exhibit.tour import route
from attn_machine.exhibit.tour.beats import BEATS
from attn_machine.exhibit.tour.books import SMALL_BEATS
from attn_machine_ui.action_table.machine import DRAWERS
from attn_machine_ui.commands import launchers
from attn_machine_ui.commands.window import _own_looks
from attn_machine_ui.drawing import theme
from attn_machine_ui.user_files.folders import config_folder
from attn_machine_ui.window.venues.desktop import DesktopWindow


@pytest.mark.skipif(sys.platform != "linux", reason="Linux's launchers")
def test_the_launchers_are_valid_and_are_removed_again(run, tmp_path):
    awkward = tmp_path / 'my "museum" $HOME 100%\\.toml'
    awkward.touch()
    assert run("install-desktop", "--autostart", "--config", awkward)[0] == 0
    menu, login = (
        tmp_path / "data/applications/attn-machine.desktop",
        tmp_path / "config/autostart/attn-machine.desktop",
    )
    checked = subprocess.run(["desktop-file-validate", menu, login], capture_output=True, text=True)
    assert (checked.returncode, checked.stdout) == (0, "")
    assert ("--kiosk" in menu.read_text(), "--kiosk" in login.read_text()) == (False, True)
    assert run("install-desktop", "--remove")[0] == 0
    assert [path for path in tmp_path.rglob("*") if path.is_file()] == [awkward]


@pytest.fixture(params=["Linux", "Mac", "Windows"])
def system(request, monkeypatch, tmp_path):
    """Each system's launchers. Only Windows can make a shortcut, so here one is its arguments."""

    def powershell(script, **values):
        if script == launchers.Windows.WRITE:
            values["LINK_FILE"].write_text(values["LINK_ARGUMENTS"], "utf-8")
        else:
            values["LINK_ANSWER"].write_bytes(values["LINK_FILE"].read_bytes())

    monkeypatch.setattr(launchers, "_powershell", powershell)
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setattr(launchers, "for_system", lambda _: getattr(launchers, request.param)())
    return launchers.for_system(sys.platform)


def installed(run, system, *flags):
    status, _, error = run("install-desktop", *flags)
    assert (status, error) == (0, "")
    files = [path for place in system.places() for path in (place, *place.rglob("*"))]
    return {path: path.read_bytes() for path in files if path.is_file()}


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere it would write in the real home")
@pytest.mark.parametrize("name", ["plain.toml", 'my "博物馆\'s" $HOME `100%%`\\n\t.toml'])
def test_installing_again_keeps_the_settings_file_even_while_it_is_gone(
    run, system, tmp_path, name
):
    if isinstance(system, launchers.Windows):
        name = name.replace('"', "")  # No file's name can hold one there.
    for path in (settings := tmp_path / name, other := tmp_path / "other.toml"):
        path.touch()
    with_other = installed(run, system, "--autostart", "--config", other)
    wanted = installed(run, system, "--autostart", "--config", settings)
    assert wanted != with_other
    settings.unlink()
    for flags in (["--autostart"], [], ["--autostart"]):
        assert installed(run, system, *flags) == wanted
    assert str(settings) in run("install-desktop", "--autostart")[1]


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere it would write in the real home")
def test_the_login_keeps_its_own_file_or_else_takes_the_menus(run, system, tmp_path):
    for name in ("floor.toml", "office.toml"):
        (tmp_path / name).touch()
    on_the_floor = installed(run, system, "--autostart", "--config", "floor.toml")
    apart = installed(run, system, "--config", "office.toml")
    assert installed(run, system, "--autostart") == apart
    assert installed(run, system, "--remove") == {}
    assert not any(b".toml" in data for data in installed(run, system, "--autostart").values())
    installed(run, system, "--config", "floor.toml")
    assert installed(run, system, "--autostart") == on_the_floor


@pytest.mark.skipif(sys.platform != "linux", reason="Linux's launchers")
def test_a_file_that_staff_wrote_into_the_launcher_is_kept(run, tmp_path):
    (login := tmp_path / "config/autostart/attn-machine.desktop").parent.mkdir(parents=True)
    login.write_text("[Desktop Entry]\nExec = attn-machine --config='/srv/a b.toml' --kiosk\n")
    assert run("install-desktop", "--autostart")[0] == 0
    assert '--kiosk --config "/srv/a b.toml"\n' in login.read_text()


@pytest.mark.skipif(sys.platform != "linux", reason="Linux's launchers")
def test_a_launcher_that_cannot_be_read_is_left_as_it_is(run, tmp_path):
    (login := tmp_path / "config/autostart/attn-machine.desktop").parent.mkdir(parents=True)
    login.write_text(text := '[Desktop Entry]\nExec=attn-machine --config "/srv/a.toml\n')
    status, _, error = run("install-desktop", "--autostart")
    assert (status, "give --config" in error, login.read_text()) == (2, True, text)


def test_the_other_systems_files_are_well_formed(monkeypatch):
    mac = {
        path.name: data
        for path, data in (
            launchers.Mac().launcher([]) | launchers.Mac().autostart(["--kiosk"])
        ).items()
    }
    assert plistlib.loads(mac["Info.plist"])["CFBundleExecutable"] in mac
    assert plistlib.loads(mac["local.attn-machine.plist"])["ProgramArguments"][-1] == "--kiosk"
    assert plistlib.loads(mac["Info.plist"])["LSArchitecturePriority"][0] == "arm64"
    assert plistlib.loads(mac["local.attn-machine.plist"])["ProcessType"] == "Interactive"
    monkeypatch.setattr(launchers.Windows, "_shortcut", lambda *_, **__: b"")
    windows = {path.name: data for path, data in launchers.Windows().launcher([]).items()}
    for icon in (mac["icon.icns"], windows["icon.ico"]):
        assert Image.open(io.BytesIO(icon)).convert("RGBA").size == (256, 256)


def test_the_doctor_finds_each_fault_and_goes_on(run, tmp_path):
    assert run("doctor")[0] == 0
    (tmp_path / "words").mkdir()
    (tmp_path / "words/th.toml").write_text('button.next = "ต่อไป"', "utf-8")
    (tmp_path / "bad.toml").write_text("theme = 1")
    (tmp_path / "cut.safetensors").write_bytes(b"")
    status, out, error = run(
        "doctor", "--config", "bad.toml", "--machine", "cut.safetensors", "--words", "words"
    )
    assert (status, "fonts, settings, machines" in error) == (2, True)
    assert all(cure in out for cure in ("language.font", "one of gallery, projector", "is empty"))


def test_the_window_follows_the_system_at_first_and_then_opens_as_it_was_left(
    visit, state, qtbot, monkeypatch
):
    monkeypatch.setattr(QLocale, "system", lambda: QLocale("zh_CN"))
    assert _own_looks(presenting=False)["language"] == "zh"
    visitor = visit(DesktopWindow(state))
    visitor.choose("options", "options.projector", "options.still")
    visitor.window.resize(1000, 600)
    visitor.window.close()
    assert _own_looks(presenting=False) == {
        "larger_text": False,
        "language": "en",
        "theme": "projector",
        "reduced_motion": True,
    }
    again = DesktopWindow(state)
    qtbot.addWidget(again)
    assert (again._stored.size, again._stored.maximized) == ((1000, 600), False)
    (config_folder() / "window.json").write_text("{broken")
    assert _own_looks(presenting=False)["language"] == "zh"


def tab_to(visitor, name):
    for _ in visitor.names():
        if visitor.window.keys.focused and visitor.window.keys.focused.name == name:
            return
        visitor.key("Tab", wait=False)
    pytest.fail(f"Tab never reached {name}")


def test_the_whole_tour_by_keyboard_alone(visitor):
    for name in ("menu", "tour"):
        tab_to(visitor, name)
        visitor.key("Return")
    for beat in (beat for beat in BEATS if not beat.passed_by):
        assert visitor.scene.tour.beat == beat.name
        tab_to(visitor, "next")
        visitor.key("Return")
    assert visitor.says("The end. Keep playing")


def test_the_first_minute_by_keyboard_alone(visitor):
    def work(name, key="Return"):
        tab_to(visitor, name)
        visitor.key(key)

    work("show_me")
    visitor.type("omar")
    visitor.key("Return")
    visitor.let_run()
    assert visitor.scene.inputs.text == "hi omar, bye omar"
    work("next")
    work("handle", "Left")
    assert visitor.scene.inputs.aims
    work("next")
    work("crank")
    assert visitor.scene.writing.letters
    work("next")
    work("door.break")
    assert visitor.scene.tour.beat == "break"


def test_every_control_that_tab_reaches_has_a_name(visitor):
    def nameless():
        targets = visitor.window.picture.targets()
        return [t.name for t in targets if t.focusable and not (t.label or t.sign)]

    for drawer in DRAWERS.keys() - {"sentences", "numbers"}:  # those are a big machine's
        visitor.open(drawer)
        assert nameless() == []
    for beat in SMALL_BEATS:
        route.go_to(visitor.state, beat)
        assert nameless() == []
    visitor.touch("menu")
    assert nameless() == []


def test_with_reduced_motion_nothing_glides_and_the_beads_stand_still(visitor, qtbot):
    visitor.choose("options", "options.still", "options card.close")
    qtbot.keyClick(visitor.window, Qt.Key.Key_Up)
    assert not visitor.window.picture.motion.moving
    before = visitor.pixels()
    visitor.window.advance(0.3)
    assert np.array_equal(visitor.pixels(), before)
    qtbot.waitUntil(lambda: not visitor.window.ticker.isActive())


def test_f1_lists_the_keys(visitor):
    visitor.key("F1")
    assert visitor.scene.shows(cards.Keys)
    assert visitor.says("undo")


# Machado, Oliveira and Fernandes (2009), at full severity, for linear RGB.
SIGHTS = {
    "usual": np.eye(3),
    "protanopia": [
        [0.152286, 1.052583, -0.204868],
        [0.114503, 0.786281, 0.099216],
        [-0.003882, -0.048116, 1.051998],
    ],
    "deuteranopia": [
        [0.367322, 0.860646, -0.227968],
        [0.280085, 0.672501, 0.047413],
        [-0.011820, 0.042940, 0.968881],
    ],
}


def seen(ink, sight):
    rgb = np.array(list(bytes.fromhex(ink[1:]))) / 255
    return (
        SIGHTS[sight] @ np.where(rgb <= 0.04045, rgb / 12.92, ((rgb + 0.055) / 1.055) ** 2.4)
    ).clip(0, 1)


@pytest.mark.parametrize("sight", SIGHTS)
def test_text_has_contrast_and_signs_differ_with_red_green_colour_blindness(sight):
    pairs = [
        (ink, wall)
        for t in theme.THEMES.values()
        for wall in (t.wall, t.wall_lit)
        for ink in (t.heading, t.body, t.accent, t.news, t.invitation, t.chance)
    ]
    pairs += [
        (ink, "#1b2a2d")
        for ink in (theme.IVORY, theme.FADED, theme.SILK, theme.CHANCE, theme.REMOVED)
    ]
    pairs += [
        (ink, theme.PAPER)
        for ink in (theme.CHANCE_INK, theme.REMOVED_INK, theme.COPY_INK, theme.ERROR_INK)
    ]
    for pair in pairs:
        dark, light = sorted(seen(ink, sight) @ (0.2126, 0.7152, 0.0722) + 0.05 for ink in pair)
        assert light / dark >= 4.5, pair
    for one, other in combinations((theme.POSITIVE, theme.NEGATIVE, theme.SILVER), 2):
        assert np.linalg.norm(seen(one, sight) ** 0.45 - seen(other, sight) ** 0.45) > 0.4


def test_the_menus_main_ways_keep_their_places(visitor):
    def places():
        visitor.touch("menu")
        return [visitor.where(name) for name in ("minute", "tour", "experiments", "options")]

    in_free_play = places()
    visitor.touch("tour")
    assert places() == in_free_play
    visitor.touch("desk")
    assert places() == in_free_play
