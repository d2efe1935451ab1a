"""Pinyin through the real Fcitx 5, on a display and a session bus of the test's own."""

import subprocess
import sys

import pytest

from tests.ui.x11 import eventually, running, window_named, x_server, xdotool

PINYIN_ONLY = """
[Groups/0]
Name=Default
Default Layout=us
DefaultIM=pinyin
[Groups/0/Items/0]
Name=pinyin
"""
# The lesson editor's fields are Qt's own, as this one is.
FIELD = """
import pathlib, sys
from attn_machine_ui.window.system.application import start_qt
application = start_qt(on_screen=True)
from PySide6.QtWidgets import QTextEdit
field = QTextEdit(windowTitle="field")
field.textChanged.connect(lambda: pathlib.Path(sys.argv[1]).write_text(field.toPlainText()))
field.show()
application.exec()
"""


def portal_is_open():
    """The bus itself is asked, since a call to Fcitx would start a second one."""
    bus = "--dest=org.freedesktop.DBus", "/", "org.freedesktop.DBus.ListNames"
    return b"portal.IBus" in subprocess.check_output(["dbus-send", "--print-reply", *bus])


@pytest.fixture
def display(tmp_path, monkeypatch):
    (folder := tmp_path / "config" / "fcitx5").mkdir(parents=True)
    (folder / "profile").write_text(PINYIN_ONLY)
    session = "dbus-daemon", "--session", "--print-address"
    with x_server() as display, running(*session, stdout=subprocess.PIPE, text=True) as bus:
        monkeypatch.setenv("DISPLAY", display)
        monkeypatch.setenv("QT_QPA_PLATFORM", "xcb")
        monkeypatch.setenv("DBUS_SESSION_BUS_ADDRESS", bus.stdout.readline().strip())
        with running("openbox"), running("fcitx5"):
            eventually(portal_is_open, "Fcitx started")
            yield display


@pytest.mark.parametrize(
    ("name", "value"), [("QT_IM_MODULE", "fcitx"), ("QT_IM_MODULES", "wayland;fcitx")]
)
def test_pinyin_becomes_chinese(display, tmp_path, monkeypatch, name, value):
    def types_chinese():
        xdotool("type", "nihao ")
        return typed.exists() and "你好" in typed.read_text()

    typed = tmp_path / "typed.txt"
    monkeypatch.setenv(name, value)
    with running(sys.executable, "-c", FIELD, typed):
        xdotool("windowactivate", "--sync", window_named("field", display))
        eventually(types_chinese, "Pinyin was converted", turns=50)
