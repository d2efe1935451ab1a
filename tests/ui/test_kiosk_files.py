"""What a kiosk opens with when its files have been damaged, and that only one opens."""

import shutil
import subprocess
import sys

import pytest

from attn_machine.errors import InputError
from attn_machine_ui.commands.grammar import make_parser
from attn_machine_ui.commands.kiosk_files import open_kiosk
from attn_machine_ui.kiosk import only_one
from attn_machine_ui.kiosk.only_one import OnlyOne
from attn_machine_ui.kiosk.reporting import Start
from attn_machine_ui.user_files.settings import parse_settings
from tests.release.pins import MACHINE

SOUND = 'title = "Minds"\npin = "2468"\nmachine = "own.safetensors"\n'
SHIPPED = "books-and-drills"


@pytest.fixture
def settings(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copy(MACHINE, "own.safetensors")
    (tmp_path / "kiosk.toml").write_text(SOUND)
    return tmp_path / "kiosk.toml"


def start(*flags, how=Start.FIRST):
    """The title, the PIN, whether the machine is the shipped one, and the log."""
    options, log = make_parser().parse_args(["--kiosk", "--config", "kiosk.toml", *flags]), []
    state, rules, remember = open_kiosk(options, how, log.append)
    remember()
    return state.venue.title, rules.pin, state.machine.name == SHIPPED, "\n".join(log)


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (b'title = "Min', "not valid TOML"),
        (b"\0" * 50, "kiosk.toml"),
        (b"", "is empty"),
        (b"idle_seconds = 1", "idle_seconds is 1"),
        (None, "does not exist"),
    ],
)
def test_damaged_settings_give_way_to_the_last_good_ones_at_every_start(settings, damage, cause):
    assert start() == ("Minds", "2468", False, "")
    settings.unlink() if damage is None else settings.write_bytes(damage)
    for _ in range(2):
        *opened, log = start()
        assert opened == ["Minds", "2468", False]
        assert cause in log
        assert log.endswith("falling back to the last good settings")
    assert damage is None or settings.read_bytes() == damage


def test_a_damaged_machine_costs_nothing_else(settings, tmp_path):
    start()
    settings.write_text(SOUND.replace("2468", "1357"))
    (tmp_path / "own.safetensors").write_bytes(b"half")
    *opened, log = start()
    assert opened == ["Minds", "1357", True]
    assert "own.safetensors" in log
    assert log.endswith("falling back to the shipped machine")
    settings.write_text("[")
    assert start()[:3] == ("Minds", "1357", True)


def test_so_do_the_files_that_flags_name(settings, tmp_path):
    settings.write_text('pin = "2468"\nlanguages = ["fr"]')
    (words := tmp_path / "words").mkdir()
    (words / "fr.toml").write_text('[language]\nname = "Français"', "utf-8")
    (tmp_path / "talk.toml").write_text('[[stop]]\ntext = "abc"')
    flags = "--machine", "own.safetensors", "--lesson", "talk.toml", "--words", "words"
    assert start(*flags)[:3] == ("", "2468", False)
    for name in ("talk.toml", "words/fr.toml", "own.safetensors"):
        (tmp_path / name).write_text("[")
        _, pin, shipped, log = start(*flags)
        assert (pin, shipped, name in log) == ("2468", name == "own.safetensors", True)


def test_settings_that_have_never_worked_stop_a_first_start_but_no_restart(settings):
    settings.write_text("idle_seconds = 1")
    with pytest.raises(InputError, match="idle_seconds"):
        start()
    assert start(how=Start.AGAIN)[3].endswith("falling back to the default settings")


def test_an_exhibit_that_keeps_failing_does_without_its_own_machine(settings):
    assert start(how=Start.PLAIN) == ("Minds", "2468", True, "falling back to the shipped machine")


def test_a_disk_that_cannot_be_written_stops_nothing(settings, monkeypatch):
    monkeypatch.setenv("XDG_STATE_HOME", str(settings))
    assert (start(), OnlyOne().claim()) == (("Minds", "2468", False, ""), True)


def test_the_lock_keeps_out_a_second_copy_until_the_first_is_killed(monkeypatch):
    monkeypatch.setattr(only_one, "PATIENCE", 0)
    hold = (
        f"import {only_one.__name__} as m; o = m.OnlyOne(); print(o.claim(), flush=True); input()"
    )
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    assert OnlyOne().is_free()
    with subprocess.Popen([sys.executable, "-c", hold], **pipes) as first:
        assert (first.stdout.readline(), OnlyOne().is_free()) == ("True\n", False)
        first.kill()
    assert OnlyOne().is_free()


@pytest.mark.parametrize(
    ("written", "screen"),
    [("2", 2), ('" 2"', 2), ("2.0", 2), ('"HDMI-1 "', "HDMI-1"), ('""', None)],
)
def test_a_screen_is_a_number_or_a_name(tmp_path, written, screen):
    assert parse_settings(f"screen = {written}", tmp_path).rules.screen == screen


@pytest.mark.parametrize("written", ["0", '"0"', "-1", "1.5", "true", "[1, 2]"])
def test_any_other_screen_is_refused(tmp_path, written):
    with pytest.raises(InputError, match=r"screen is .* a number from 1 to 16"):
        parse_settings(f"screen = {written}", tmp_path)
