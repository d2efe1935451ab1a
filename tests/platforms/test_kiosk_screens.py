"""A real kiosk, as displays come late, change size and are taken from it."""

import shutil
import subprocess
import sys

import psutil
import pytest

from tests.platforms import displays
from tests.platforms.displays import COMMAND, QUIET, kiosk_log, on_x11, screenshot
from tests.release.pins import MACHINE
from tests.ui.x11 import eventually, geometry, running

KIOSK = *COMMAND, "--kiosk"
INTRUDER = """
from PySide6.QtWidgets import QApplication, QWidget
application = QApplication([])
application.setDesktopFileName("intruder")
window = QWidget()
window.showFullScreen()
application.exec()
"""


@pytest.fixture
def display():
    name = displays.unused_display()
    with displays.touch_screen(name):
        yield name


def run_on(display, command):
    done = subprocess.run(command.split(), env=on_x11(display), capture_output=True, text=True)
    return done.stdout


def shows_the_way_on(display, left=0, width=None, height=None):
    """The cream button is in the bottom right corner of that screen."""
    pixels = screenshot(display)
    height, width = height or len(pixels), width or pixels.shape[1] - left
    scale = min(width / 1920, height / 1080)
    x, y = left + width / 2 + 650 * scale, height - 45 * scale
    return pixels[round(y), round(x)].min() > 180


def resize(display, width, height):
    mode = f"{width}x{height}"
    timing = f"{width} {width + 8} {width + 16} {width + 24} {height} {height + 1} {height + 2}"
    run_on(display, f"xrandr --newmode own{mode} 100 {timing} {height + 3}")
    run_on(display, f"xrandr --addmode DUMMY0 own{mode}")
    run_on(display, f"xrandr --output DUMMY0 --mode own{mode}")


def test_it_waits_for_a_late_display_and_for_one_that_is_started_again():
    display = displays.unused_display()
    with running(*KIOSK, env=on_x11(display), **QUIET):
        for times in (1, 2):
            eventually(lambda n=times: kiosk_log().count("waiting for the") == n, "it waited")
            with displays.touch_screen(display):
                eventually(lambda: shows_the_way_on(display), "it was shown")


@pytest.mark.parametrize("window_manager", ["true", "openbox"])
def test_it_follows_the_resolution(display, window_manager):
    with (
        running(window_manager, env=on_x11(display), **QUIET),
        running(*KIOSK, env=on_x11(display)),
    ):
        eventually(lambda: shows_the_way_on(display), "it was shown")
        for size in ((1280, 720), (1080, 1920), (800, 600), (2560, 1080)):
            resize(display, *size)
            eventually(
                lambda s=size: geometry("Attention", display) == (0, 0, *s),
                f"it took the size {size}",
            )
            eventually(lambda: shows_the_way_on(display), "its controls were on the screen")
    assert kiosk_log().count("started the exhibit") == 1


@pytest.mark.parametrize("window_manager", ["true", "openbox"])
def test_it_makes_do_until_its_own_screen_is_plugged_in(display, window_manager, tmp_path):
    (tmp_path / "kiosk.toml").write_text('screen = "dummy1"')
    with (
        running(window_manager, env=on_x11(display), **QUIET),
        running(*KIOSK, "--config", tmp_path / "kiosk.toml", env=on_x11(display)),
    ):
        eventually(lambda: shows_the_way_on(display), "it was on the main screen")
        assert "there is no screen 'dummy1'; there are 1 \"DUMMY0\" 1920x1080" in kiosk_log()
        run_on(display, "xrandr --addmode DUMMY1 1920x1080")
        run_on(display, "xrandr --output DUMMY1 --mode 1920x1080 --right-of DUMMY0")
        eventually(lambda: geometry("Attention", display) == (1920, 0, 1920, 1080), "it moved over")
        eventually(lambda: shows_the_way_on(display, left=1920), "it was drawn there")
        run_on(display, "xrandr --output DUMMY1 --off")
        eventually(lambda: geometry("Attention", display) == (0, 0, 1920, 1080), "it came back")
    assert kiosk_log().count("started the exhibit") == 1


def test_it_comes_back_after_a_power_cut_has_damaged_its_files(display, tmp_path):
    settings, machine = tmp_path / "kiosk.toml", tmp_path / "own.safetensors"
    settings.write_text('title = "Attention, please"\nmachine = "own.safetensors"')
    shutil.copy(MACHINE, machine)
    for _ in range(2):
        with running(*KIOSK, "--config", settings, env=on_x11(display)):
            eventually(lambda: run_on(display, "xdotool search --name please"), "it had its title")
            eventually(lambda: shows_the_way_on(display), "it was shown")
        eventually(lambda: not geometry("Attention", display), "its window went")
        settings.write_text('title = "Att')
        machine.write_bytes(b"")
    told = "not valid TOML", "own.safetensors", "the last good settings and the shipped machine"
    assert [words for words in told if words not in kiosk_log()] == []


CONTROL, SHIFT, ALT, Q = 37, 50, 64, 24  # X11's numbers for the keys


@pytest.mark.parametrize(
    ("layout", "keys"),
    [
        ("ru", (CONTROL, ALT, SHIFT, Q)),
        ("us,ru -option grp:alt_shift_toggle", (CONTROL, ALT, SHIFT, Q)),
        ("us,ru -option grp:alt_shift_toggle", (SHIFT, ALT, CONTROL, Q)),
        ("us,gr -option grp:ctrl_shift_toggle", (CONTROL, SHIFT, ALT, Q)),
    ],
)
def test_the_staffs_chord_works_under_any_layout(display, layout, keys):
    run_on(display, "xdotool key shift")  # X takes up xdotool's keyboard, whose layout is then set
    run_on(display, f"setxkbmap {layout}")
    with running(*KIOSK, env=on_x11(display)) as kiosk:
        eventually(lambda: shows_the_way_on(display), "it was shown")
        run_on(display, "xdotool " + " ".join(f"keydown {key}" for key in keys))
        assert kiosk.wait(60) == 0
    assert "ended by staff" in kiosk_log()


def test_a_second_copy_gives_way_and_even_a_frozen_exhibit_is_no_orphan(display):
    with running(*KIOSK, env=on_x11(display)) as first:
        eventually(lambda: shows_the_way_on(display), "it was shown")
        second = subprocess.run(KIOSK, env=on_x11(display), capture_output=True, text=True)
        assert (second.returncode, "already running" in second.stderr) == (0, True)
        (exhibit,) = psutil.Process(first.pid).children()
        exhibit.suspend()
        first.kill()
        eventually(lambda: not geometry("Attention", display), "its window went")
    with running(*KIOSK, env=on_x11(display)):
        eventually(lambda: shows_the_way_on(display), "a new one was shown")


def test_under_sway_it_keeps_the_screen_lit_and_comes_back_to_the_front(display):
    def is_in_charge():
        told = sway.window()
        return all(map(told.get, ("visible", "focused", "fullscreen_mode", "inhibit_idle")))

    with displays.sway_in(display) as sway, running(*KIOSK, env=sway.environment):
        eventually(is_in_charge, "it was shown")
        for command in ("workspace 2", "fullscreen disable", "move scratchpad") * 2:
            sway.tell(command)
            eventually(is_in_charge, f"it undid {command}")
        with running(sys.executable, "-c", INTRUDER, env=sway.environment):
            eventually(lambda: sway.window("intruder"), "another program opened")
            eventually(is_in_charge, "it came back")
            eventually(lambda: shows_the_way_on(display), "it was drawn")
        sway.tell("output * resolution 1280x720")
        eventually(lambda: shows_the_way_on(display, 0, 1280, 720), "it took the new size")
    assert kiosk_log().count("started the exhibit") == 1


def test_under_sway_it_takes_the_screen_that_it_is_told(display, tmp_path):
    (tmp_path / "kiosk.toml").write_text("screen = 2")
    with displays.sway_in(display, outputs=2) as sway:
        eventually(lambda: len(sway.tell("-t", "get_outputs")) == 2, "there were two screens")
        with running(*KIOSK, "--config", tmp_path / "kiosk.toml", env=sway.environment):
            eventually(lambda: sway.window().get("rect", {}).get("x") == 1920, "it was there")
