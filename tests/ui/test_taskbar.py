"""The ID by which Windows pins the window, given to an imitation of Windows's shell."""

import ctypes
from ctypes import CFUNCTYPE, c_int32, c_void_p
from types import SimpleNamespace
from uuid import UUID

import pytest

from attn_machine_ui.commands import launchers
from attn_machine_ui.window.system import taskbar


class Shell:
    """It keeps the calls on an IPropertyStore, whose methods are in the order of propsys.h."""

    def __init__(self):
        self.calls, self.refuses = [], False
        plain = CFUNCTYPE(c_int32, c_void_p)
        self._methods = {
            2: plain(lambda _: self._note("release")),
            6: CFUNCTYPE(c_int32, c_void_p, c_void_p, c_void_p)(self._set_value),
            7: plain(lambda _: self._note("commit")),
        }
        table = (ctypes.cast(self._methods.get(n), c_void_p) for n in range(8))
        self._store = ctypes.pointer((c_void_p * 8)(*table))

    def _note(self, call):
        self.calls.append(call)
        return 0

    def _set_value(self, _, key, value):
        name = str(UUID(bytes_le=ctypes.string_at(key, 16))), c_int32.from_address(key + 16).value
        kind, text = ctypes.c_uint16.from_address(value), ctypes.c_wchar_p.from_address(value + 8)
        return self._note((name, kind.value, text.value))

    def open_store(self, path, context, mode, interface, answer):
        if not self.refuses:
            ctypes.cast(answer, ctypes.POINTER(c_void_p))[0] = ctypes.addressof(self._store)


@pytest.fixture
def shell(monkeypatch):
    shell = Shell()
    shell32 = SimpleNamespace(
        SHGetPropertyStoreFromParsingName=shell.open_store,
        SetCurrentProcessExplicitAppUserModelID=shell.calls.append,
    )
    windll = SimpleNamespace(shell32=shell32, ole32=SimpleNamespace(CoInitialize=lambda _: 0))
    monkeypatch.setattr(ctypes, "windll", windll, raising=False)
    monkeypatch.setattr(taskbar, "sys", SimpleNamespace(platform="win32"))
    monkeypatch.setattr(launchers, "_powershell", lambda _, **values: values["LINK_FILE"].touch())
    return shell


def test_the_menus_shortcut_has_the_windows_id_and_the_logins_has_none(shell):
    taskbar.mark_this_process()
    launchers.Windows().launcher([])
    launchers.Windows().autostart(["--kiosk"])  # A pin must not start the kiosk.
    own_id, *calls = shell.calls
    key = "9f4c2855-9f79-4b39-a8d0-e1d42de1d5f3", 5
    assert calls == [(key, 31, own_id), "commit", "release"]


def test_a_shortcut_is_made_though_it_cannot_be_marked(shell):
    shell.refuses = True
    assert ".lnk" in [path.suffix for path in launchers.Windows().launcher([])]
    assert shell.calls == []
