"""A launcher has no terminal, so it shows whatever goes wrong in a window."""

import os
import signal
import subprocess
import sys

import psutil
import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QLabel, QPlainTextEdit

from attn_machine_ui import launch
from attn_machine_ui.commands import launchers
from attn_machine_ui.i18n.words import languages, words_in
from attn_machine_ui.window.system.fault import FaultWindow
from tests.ui.x11 import running, window_named, x_server, xdotool

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs Xvfb and a shell")
LAUNCHER = [sys.executable, *launchers.RUN]


def test_a_fault_in_the_settings_is_shown_and_can_be_tried_again(tmp_path):
    settings = tmp_path / "设置.toml"
    settings.write_text("idle_seconds = 3")
    with x_server("800x600") as display:
        environment = os.environ | {"DISPLAY": display, "QT_QPA_PLATFORM": "xcb", "LANGUAGE": "en"}
        with running(*LAUNCHER, "--config", settings, env=environment) as launcher:
            xdotool("windowfocus", "--sync", window_named("cannot run", display), display=display)
            (fault,) = psutil.Process(launcher.pid).children()
            assert fault.cmdline()[-1].startswith(f"{settings}: idle_seconds is 3, and must be")
            settings.write_text("idle_seconds = 30")
            xdotool("key", "Return", display=display)
            window_named("^The Attention Machine$", display)
            (exhibit,) = psutil.Process(launcher.pid).children()
            launcher.send_signal(signal.SIGTERM)  # as at a log-out
            assert (launcher.wait(60), exhibit.is_running()) == (0, False)


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        ("raise ImportError('numpy 已损坏')", "ImportError: numpy 已损坏"),
        ("import os; os.kill(os.getpid(), 9)", "The program was ended: Killed"),
    ],
)
def test_with_a_damaged_installation_the_system_shows_the_cause(tmp_path, damage, cause):
    (tmp_path / "numpy.py").write_text(damage, "utf-8")
    (dialog := tmp_path / "kdialog").write_text(f'#!/bin/sh\necho "$@" > {tmp_path}/shown')
    dialog.chmod(0o755)
    paths = os.pathsep.join([str(tmp_path), *sys.path])
    environment = os.environ | {"PYTHONPATH": paths, "PATH": str(tmp_path)}
    assert subprocess.run(LAUNCHER, env=environment, capture_output=True).returncode == 2
    shown = (tmp_path / "shown").read_text("utf-8")
    assert cause in shown
    assert "Install the program again" in shown


def test_warnings_before_the_fault_are_left_out():
    said = [
        "attn-machine: save it as UTF-8",
        "attn-machine: no display.",
        "Start it from a desktop",
    ]
    assert launch.cause_of(2, said) == "no display.\nStart it from a desktop"


@pytest.mark.qt_log_ignore("propagateSizeHints")  # of the platform that has no screen
@pytest.mark.parametrize("language", languages())
@pytest.mark.parametrize("kind", ["refusal", "crash"])
def test_the_window_gives_the_cause_as_it_is_and_fits_a_small_screen(qtbot, language, kind):
    words, cause = words_in(language), "<b>" + "x" * 900
    qtbot.addWidget(window := FaultWindow(words, kind, cause))
    window.show()
    assert window.findChild(QPlainTextEdit).toPlainText() == cause
    assert words(f"fault.{kind}") in [label.text() for label in window.findChildren(QLabel)]
    assert window.width() <= 800
    assert window.height() <= 600
    qtbot.keyClick(window, Qt.Key.Key_Escape)
    assert (window.isVisible(), window.result()) == (False, QDialog.DialogCode.Rejected)
