"""The kiosk, the lecture and the launcher, as real processes under a real window manager."""

import os
import signal
import subprocess
import sys
from functools import cache

import numpy as np
import psutil
import pytest
from PIL import Image, ImageGrab

from tests.ui.x11 import eventually, geometry, running, x_server, xdotool

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs Xvfb")
COMMAND = sys.executable, "-m", "attn_machine_ui"
TITLE = "The Attention Machine"
FIRST_SORT = 400, 885, 401, 886  # on the whole machine: brass, until the type is cleared
KEYBOARD = 642, 918, 662, 938  # the q key
FIFTH_SORT = 520, 770, 521, 771  # on the face, over the keyboard: brass, once a name reaches it


@pytest.fixture
def desktop(monkeypatch):
    with x_server("1920x1080") as display:
        monkeypatch.setenv("DISPLAY", display)
        monkeypatch.setenv("QT_QPA_PLATFORM", "xcb")
        with running("openbox", stderr=subprocess.DEVNULL):
            eventually(lambda: xdotool("get_num_desktops"), "the window manager started")
            yield


def process_in_front():
    return int(xdotool("getactivewindow", "getwindowpid") or 0)


def windows():
    return len(xdotool("search", "--onlyvisible", "--class", "attn-machine").split())


def screen(box):
    return np.asarray(ImageGrab.grab(box, xdisplay=os.environ["DISPLAY"]).convert("RGB"), int)


def test_keys_do_not_close_the_kiosk_and_a_killed_or_stopped_one_comes_back(desktop, tmp_path):
    with running(*COMMAND, "--kiosk") as supervisor:
        first = eventually(process_in_front, "the kiosk opened")
        assert geometry(TITLE) == (0, 0, 1920, 1080)
        eventually(lambda: screen(KEYBOARD).max() > 200, "it was drawn")
        assert screen(FIFTH_SORT).max() < 150
        xdotool("key", "Escape", "alt+F4", "ctrl+w", "ctrl+q", *"omar")
        eventually(lambda: screen(FIFTH_SORT).max() > 150, "the last keys set a name in type")
        assert process_in_front() == first
        for ending in (signal.SIGKILL, signal.SIGSTOP):
            (exhibit,) = psutil.Process(supervisor.pid).children()
            exhibit.send_signal(ending)
            eventually(lambda old=exhibit.pid: process_in_front() not in (0, old), "it came back")
            eventually(
                lambda: screen(KEYBOARD).max() > 200 and screen(FIFTH_SORT).max() < 150,
                "it was at its defaults",
            )
        xdotool("key", "ctrl+alt+shift+q")
        assert supervisor.wait(60) == 0
    assert "ended by staff" in (tmp_path / "state/attn-machine/log/kiosk.log").read_text()


@pytest.mark.parametrize("keys", ["super+d", "ctrl+alt+Right"])
def test_the_kiosk_comes_back_from_the_bare_desktop_and_logs_it(desktop, tmp_path, keys):
    def logged(words):
        return (tmp_path / "state/attn-machine/log/kiosk.log").read_text().count(words)

    with running(*COMMAND, "--kiosk"):
        exhibit = eventually(process_in_front, "the kiosk opened")
        eventually(lambda: screen(KEYBOARD).max() > 200, "it was drawn")
        for times in (1, 2):
            xdotool("key", keys)
            eventually(lambda n=times: logged("the window is back") == n, "it came back")
            eventually(lambda: screen(KEYBOARD).max() > 200, "it was drawn again")
            assert logged("the window was hidden or moved") == times
        eventually(lambda: process_in_front() == exhibit, "it had the keyboard")
        xdotool("key", *"omar")
        eventually(lambda: screen(FIFTH_SORT).max() > 150, "it took a name")
        assert geometry(TITLE) == (0, 0, 1920, 1080)


def test_the_kiosk_resets_when_idle_in_the_middle_of_a_drag(desktop, tmp_path):
    (tmp_path / "kiosk.toml").write_text(
        "idle_seconds = 30\ncountdown_seconds = 3\n"
        "reduced_motion = true"  # Otherwise the beads are drawn all through the wait.
    )
    drum, keys = (20, 952, 380, 980), (60, 1015, 170, 1050)  # the plaque with its step; Start over
    banner = 300, 1015, 700, 1060
    # With a text of its own it wakes on the whole machine, where the drum is.
    with running(*COMMAND, "--kiosk", "--text", "abc", "--config", tmp_path / "kiosk.toml"):
        eventually(process_in_front, "the kiosk opened")
        eventually(lambda: screen(keys).max() > 200, "it was drawn")
        home = screen(drum)
        xdotool("mousemove", 320, 770, "mousedown", 1, "mousemove", 200, 770)
        eventually(lambda: (screen(drum) != home).any(), "the drum turned")
        # The countdown dims the button too, but only the invitation is bright beside it.
        eventually(
            lambda: screen(keys).max() < 100 and screen(banner).max() > 200,
            "it reset",
            turns=150,
            pause=1,  # Looking at the screen is costly.
        )
        xdotool("mousemove", 60, 770)
        xdotool("key", "shift")  # it arrives after the move, and wakes the screen
        eventually(lambda: screen(keys).max() > 200, "it woke")
        eventually(lambda: (screen(drum) == home).all(), "the drum was back")
        eventually(lambda: screen(FIRST_SORT).max() > 150, "its text was back")
        xdotool("mousemove", 120, 770, "key", "Delete")  # the button is still down
        eventually(lambda: screen(FIRST_SORT).max() < 150, "the type was cleared")
        assert (screen(drum) == home).all()


def test_notes_go_to_the_laptop_and_unplugging_the_projector_loses_nothing(desktop, tmp_path):
    at_home, projected = (15, 18, 250, 65), (975, 18, 1210, 65)  # the stop's heading

    @cache
    def heading(stop):
        flags = "--present", "--lesson", "45-minutes", "--stop", str(stop), "--theme", "projector"
        subprocess.run([*COMMAND, "render", tmp_path / "stop.png", "--size", "960x540", *flags])
        return np.asarray(Image.open(tmp_path / "stop.png").convert("RGB").crop(at_home))

    def monitor(*arguments):
        subprocess.run(["xrandr", *arguments], check=True, capture_output=True)

    monitor("--setmonitor", "*laptop", "960/300x540/170+0+0", "screen")
    monitor("--setmonitor", "projector", "960/300x540/170+960+0", "none")
    with running(*COMMAND, "--present", "--lesson", "45-minutes"):
        projector, laptop = (960, 0, 960, 540), (0, 0, 960, 540)
        eventually(lambda: (geometry(TITLE), windows()) == (projector, 2), "each had its screen")
        eventually(lambda: (screen(projected) == heading(1)).all(), "it showed the first stop")
        xdotool("key", "3", "Return")
        eventually(lambda: (screen(projected) == heading(3)).all(), "it stepped")
        monitor("--delmonitor", "projector")
        monitor("--output", "screen", "--primary")  # of this change, Xvfb does tell its clients
        eventually(lambda: (geometry(TITLE), windows()) == (laptop, 1), "it came home")
        eventually(lambda: (screen(at_home) == heading(3)).all(), "it showed the same stop")


def test_a_small_mirrored_projector_shows_it_all_and_extending_brings_up_the_notes(
    desktop, monkeypatch
):
    def monitor(*arguments):
        subprocess.run(["xrandr", *arguments], check=True, capture_output=True)

    monitor("--setmonitor", "*laptop", "800/300x600/170+0+0", "screen")
    monitor("--setmonitor", "projector", "800/300x600/170+0+0", "none")
    monkeypatch.setenv("QT_SCALE_FACTOR", "1.5")
    with running(*COMMAND, "--present") as lecture:
        eventually(lambda: (geometry(TITLE), windows()) == ((0, 0, 800, 600), 1), "it fitted")
        # Under Xvfb, Qt does not see a monitor move, so another takes its place.
        monitor("--delmonitor", "projector")
        monitor("--setmonitor", "extended", "800/300x600/170+800+0", "none")
        monitor("--output", "screen", "--primary")
        eventually(lambda: windows() == 2 and geometry(TITLE)[0] == 800, "each had its screen")
        xdotool("key", "ctrl+q")
        assert lecture.wait(60) == 0


def test_the_launcher_starts_the_program(desktop, tmp_path):
    settings = tmp_path / 'my "museum" $HOME 100%\\.toml'
    settings.write_text('title = "Launched"')
    subprocess.run([*COMMAND, "install-desktop", "--config", settings], check=True)
    subprocess.run(
        ["gio", "launch", tmp_path / "data/applications/attn-machine.desktop"], check=True
    )
    exhibit = psutil.Process(eventually(process_in_front, "a window opened"))
    try:
        assert geometry("Launched")
    finally:
        exhibit.terminate()
