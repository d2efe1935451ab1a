"""The quick part of what `tests/platforms` tries on whole installers."""

import re
import subprocess
import sys
from pathlib import Path

import PySide6
import pytest

from attn_machine import InputError
from attn_machine_ui.window.system import preflight
from installers import PROJECT, contents, notices

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="Linux's libraries")
ON_EVERY_LINUX = re.compile(r"ld-linux|lib(c|m|dl|rt|pthread|gcc_s|stdc\+\+)\.so")


@on_linux
def test_the_check_at_start_knows_every_library_that_qt_is_linked_with():
    qt = Path(PySide6.__file__).parent / "Qt"
    parts = "Core", "Gui", "Widgets", "DBus", "XcbQpa", "WaylandClient"
    listing = ["objdump", "-p", *(qt / f"lib/libQt6{part}.so.6" for part in parts)]
    linked = re.findall(r"NEEDED +(\S+)", subprocess.check_output(listing, text=True))
    outside = {n for n in linked if not (qt / "lib" / n).exists() and not ON_EVERY_LINUX.match(n)}
    assert outside == set(preflight.ALL_LIBRARIES)


@on_linux
def test_waylands_libraries_are_needed_only_under_wayland(monkeypatch):
    monkeypatch.setitem(preflight.WAYLAND_LIBRARIES, "libnot-here.so.0", "libnot-here0")
    monkeypatch.delenv("QT_QPA_PLATFORM")
    monkeypatch.delenv("WAYLAND_DISPLAY", raising=False)
    preflight.check_libraries()
    monkeypatch.setenv("WAYLAND_DISPLAY", "wayland-0")
    with pytest.raises(InputError, match="libnot-here"):
        preflight.check_libraries()


def test_the_installers_keep_every_qt_module_that_the_program_imports():
    source = "".join(path.read_text("utf-8") for path in (PROJECT / "ui").rglob("*.py"))
    assert set(re.findall(r"PySide6\.Qt(\w+)", source)) <= set(contents.QT_MODULES)


@on_linux
def test_no_library_is_shipped_without_its_licence(tmp_path):
    (about := tmp_path / "thing-1.dist-info").mkdir()
    (about / "METADATA").write_text("Name: thing\nVersion: 1\n")
    with pytest.raises(SystemExit, match="thing 1 came without its licence"):
        notices.gather(tmp_path, {}, {}, {})
    (about / "LICENSE").write_text("The terms of thing")
    gathered = notices.gather(tmp_path, {}, {}, {})
    for owed in (
        "The terms of thing",
        "GNU LESSER GENERAL PUBLIC LICENSE\n   ",
        "Version 3, 29 June",
    ):
        assert owed in gathered
