"""The Windows installer and the zip, under Wine, in a path with spaces and Chinese.

Wine is not Windows: these show that the files are whole, and that the code for Windows runs.
"""

import json
import os
import signal
import zipfile
from contextlib import suppress

import numpy as np
import psutil
import pytest
from PIL import Image

from attn_machine import load
from attn_machine_assets import ICON
from tests.platforms.installed import (
    FAULT_TITLE,
    SIZE,
    STAFF_CHORD,
    built,
    focus_on,
    rendered_here,
    share_unlike,
    wait_for_screen,
    wait_until,
)
from tests.platforms.wine import Wine
from tests.ui.x11 import x_server, xdotool

pytestmark = pytest.mark.timeout(1800)
TITLE = "The Attention Machine"
KEY = r"HKCU\Software\Microsoft\Windows\CurrentVersion\Uninstall\attn-machine"
RUNNING = 3


@pytest.fixture(scope="module")
def made(tmp_path_factory):
    return built("windows", tmp_path_factory.mktemp("made"))


@pytest.fixture(scope="module")
def wine(tmp_path_factory):
    with x_server(SIZE) as display:
        wine = Wine(tmp_path_factory.mktemp("wine"), display)
        try:
            wine.prepare()
            yield wine
        finally:
            wine.end()


class Installation:
    def __init__(self, wine, made):
        self.wine, self.setup = wine, next(made.glob("*-setup.exe"))
        self.folder = wine.drive / "博物馆 展品" / "Attention Machine"
        self.launcher = self.folder / "Attention Machine.exe"
        self.python = self.folder / "attn-machine-files/python.exe"
        user = wine.drive / "users/curator/AppData"
        self.own = user / "Local/attn-machine"
        self.menu = user / "Roaming/Microsoft/Windows/Start Menu/Programs"
        self.at_login = self.menu / f"StartUp/{TITLE}.lnk"

    def install(self, *switches):
        status, said = self.wine.run(self.setup, "/S", *switches)
        assert not said  # it has no console, so any words are Wine's own trouble
        return status

    def command(self, *arguments):
        status, said = self.wine.run(self.folder / "attn-machine.exe", *arguments)
        assert status == 0, said
        return said

    def processes(self, name="pythonw.exe"):
        """Of this Wine, oldest first."""
        found = []
        for process in psutil.process_iter():
            with suppress(psutil.Error):
                ours = process.environ().get("WINEPREFIX") == self.wine.environment["WINEPREFIX"]
                if ours and process.name() == name and process.status() != psutil.STATUS_ZOMBIE:
                    found.append(process)
        return sorted(found, key=psutil.Process.create_time)

    def log(self):
        path = self.own / "Logs/kiosk.log"
        return path.read_text("utf-8") if path.exists() else ""


@pytest.fixture
def program(wine, made):
    program = Installation(wine, made)
    if not program.launcher.exists():
        # /D takes the rest of the line, and no quotes.
        assert program.install("/KIOSK", *f"/D={wine.path(program.folder)}".split()) == 0
    yield program
    if program.processes():
        wine.restart()


def test_it_is_whole_and_brings_its_icon_and_licences(program):
    assert "FAULT" not in program.command("doctor")
    engines = "from PySide6.QtTextToSpeech import *; print(QTextToSpeech.availableEngines())"
    assert "sapi" in program.wine.run(program.python, "-c", engines)[1]
    icon = program.python.with_name("icon.ico")
    assert share_unlike(Image.open(icon), Image.open(ICON)) == 0
    for executable in (program.setup, program.launcher):
        assert icon.read_bytes()[-2000:] in executable.read_bytes()
    licences = (program.folder / "Licences.txt").read_text("utf-8")
    for owed in ("LESSER GENERAL", "SIL OPEN FONT", "PYTHON SOFTWARE", "MICROSOFT", "harfbuzz"):
        assert owed in licences


def test_another_python_on_the_computer_cannot_get_in(program, tmp_path, monkeypatch):
    (tmp_path / "numpy.py").write_text("raise SystemExit('the wrong numpy')")
    for name in ("PYTHONPATH", "PYTHONHOME"):
        monkeypatch.setitem(program.wine.environment, name, program.wine.path(tmp_path))
    program.command("inspect", "the qu")


@pytest.mark.parametrize(
    "flags", ["--chapter 1 --beat 3", "--chapter 9 --beat 2", "--chapter 9 --beat 2 --lang zh"]
)
def test_render_draws_what_it_draws_on_linux(program, tmp_path, flags):
    out = program.wine.drive / "图 片.png"
    program.command("render", out, "--size", SIZE, *flags.split())
    here = rendered_here(tmp_path / "here.png", *flags.split())
    assert share_unlike(Image.open(out), here) < 0.001


def test_render_keeps_english_quotes_narrow(program, tmp_path):
    (tmp_path / "en.toml").write_text('try.machine = "“Don’t” “go” … “Don’t” “go”"', "utf-8")
    program.command("render", tmp_path / "there.png", "--size", SIZE, "--words", tmp_path)
    here = rendered_here(tmp_path / "here.png", "--words", tmp_path)
    assert share_unlike(here, rendered_here(tmp_path / "usual.png")) > 0.001
    assert share_unlike(Image.open(tmp_path / "there.png"), here) < 0.0003


def test_the_launcher_opens_a_window_that_answers_keys(program, tmp_path):
    wine = program.wine
    wine.start(program.launcher)
    focus_on(wine.display, f"^{TITLE}$")
    xdotool("key", "F11", display=wine.display)
    wait_for_screen(wine.display, rendered_here(tmp_path / "first.png"))
    xdotool("type", "een. the queen. off with her head", display=wine.display)
    text = "the queen. the queen. the queen. off with her head"
    wait_for_screen(wine.display, rendered_here(tmp_path / "then.png", "--text", text))


def test_the_kiosk_restarts_and_lets_staff_out(program, tmp_path):
    wine, picture = program.wine, rendered_here(tmp_path / "kiosk.png", "--kiosk")
    wine.start(program.launcher, "--kiosk")
    wait_for_screen(wine.display, picture)
    assert program.install() == RUNNING

    window = next(p for p in program.processes() if "attn_machine_ui" in p.cmdline())
    os.kill(window.pid, signal.SIGKILL)
    wait_until(lambda: program.log().count("started the exhibit") == 2, "it started again")
    assert "frozen" not in program.log()  # its death was noticed, and not only its silence
    wait_for_screen(wine.display, picture)

    focus_on(wine.display, f"^{TITLE}$")
    xdotool("key", STAFF_CHORD, display=wine.display)
    wait_until(lambda: not program.processes(), "nothing was left running")
    assert "ended by staff" in program.log()


@pytest.mark.parametrize("venue", ["--present", "--kiosk"])
def test_a_fault_in_the_settings_opens_a_window(program, venue):
    wine, settings = program.wine, program.wine.drive / "设 置.toml"
    settings.write_text("idle_seconds = 3")
    launcher = wine.start(program.launcher, venue, "--config", settings)
    focus_on(wine.display, FAULT_TITLE)
    shown = " ".join(program.processes()[-1].cmdline())
    assert "设 置.toml: idle_seconds is 3" in shown
    xdotool("key", "Escape", display=wine.display)
    assert launcher.wait() == 2


def test_a_file_is_replaced_once_its_reader_lets_go(program, tmp_path):
    script = """
import os, pathlib, sys, time
from attn_machine.files import write_atomically
path = pathlib.Path(sys.argv[1])
reader = path.open()
time.sleep = lambda _: print("waited", reader.close())
write_atomically(path, b"new")
"""
    (tmp_path / "script.py").write_text(script)
    (machine := tmp_path / "machine").write_text("old")
    status, said = program.wine.run(program.python, tmp_path / "script.py", machine)
    assert (status, said.count("waited"), machine.read_text()) == (0, 1, "new")


def test_it_downloads_and_runs_gpt2(program, real_gpt2):
    program.command("get", "gpt2")
    told = json.loads(
        program.command("inspect", "The Eiffel Tower is in", "--machine", "gpt2", "--json")
    )
    here = load(real_gpt2).run("The Eiffel Tower is in")
    np.testing.assert_allclose(told["probs"], here.probs[-1], atol=1e-4)


def test_an_upgrade_replaces_the_program_and_keeps_the_choices(program):
    stale = program.python.with_name("from-the-last-version.dll")
    stale.touch()
    shortcut = program.at_login.read_bytes() + b"\0\0\0\0"  # as if staff had changed it
    program.at_login.write_bytes(shortcut)
    assert program.install() == 0  # it finds its own folder
    assert not stale.exists()
    assert [path.name for path in program.folder.iterdir() if path.is_dir()] == [stale.parent.name]
    assert program.at_login.read_bytes() == shortcut
    program.command("--version")
    assert (program.install("/NOKIOSK"), program.at_login.exists()) == (0, False)
    assert (program.install("/KIOSK"), program.at_login.exists()) == (0, True)


def test_removal_leaves_only_the_users_files(program):
    program.command("settings")
    (lesson := program.folder / "我的课.toml").write_text("mine")
    assert program.wine.run("reg", "query", KEY)[0] == 0
    program.wine.run(program.folder / "Uninstall.exe", "/S")  # which hands over to a copy of itself
    wait_until(lambda: program.wine.run("reg", "query", KEY)[0], "Windows forgot the program")
    assert list(program.folder.iterdir()) == [lesson]
    assert not list(program.menu.rglob("*Attention*"))
    assert (program.own / "settings.toml").exists()


def test_the_shortcut_at_login_opens_the_kiosk(wine, made, tmp_path):
    """In the usual folder, since Wine cannot follow a shortcut that has Chinese in it."""
    program = Installation(wine, made)
    folder = program.own.with_name("Programs") / "Attention Machine"
    assert program.install("/KIOSK", *f"/D={wine.path(folder)}".split()) == 0
    wine.start("start", program.at_login).wait()
    try:
        wait_for_screen(wine.display, rendered_here(tmp_path / "kiosk.png", "--kiosk"))
    finally:
        wine.restart()


def test_the_zip_runs_from_any_folder_and_says_when_it_is_not_whole(wine, made, tmp_path):
    with zipfile.ZipFile(next(made.glob("*-portable.zip"))) as archive:
        lone = archive.extract("Attention Machine/Attention Machine.exe", tmp_path)
        launcher = wine.start(tmp_path / lone)
        focus_on(wine.display, f"^{TITLE}$")
        xdotool("key", "Return", display=wine.display)
        assert launcher.wait() != 0
        archive.extractall(tmp_path / "优 盘")
    command = tmp_path / "优 盘/Attention Machine/attn-machine.exe"
    assert wine.run(command, "render", tmp_path / "zip.png", "--size", SIZE) == (0, "")
    here = rendered_here(tmp_path / "here.png")
    assert share_unlike(Image.open(tmp_path / "zip.png"), here) < 0.001
