"""Windows pins a window by the Start menu's shortcut that has the same AppUserModelID.

The installer runs this module with the path of its own shortcut.
"""

import ctypes
import sys
from ctypes import CFUNCTYPE, POINTER, byref, c_int32, c_uint16, c_void_p, c_wchar_p
from pathlib import Path
from uuid import UUID

APP_ID = "attn-machine"
# These are Windows's numbers for IPropertyStore, PKEY_AppUserModel_ID, GPS_READWRITE and VT_LPWSTR.
_STORE = UUID("886d8eeb-8cf2-4446-8d02-cdba1dbdcf99").bytes_le
_ID_KEY = UUID("9f4c2855-9f79-4b39-a8d0-e1d42de1d5f3").bytes_le + (5).to_bytes(4, "little")
_READ_WRITE, _TEXT = 2, 31
_RELEASE, _SET_VALUE, _COMMIT = 2, 6, 7  # places in the store's table of methods


class _Value(ctypes.Structure):
    """A PROPVARIANT that holds text."""

    _fields_ = (
        ("kind", c_uint16),
        ("reserved", c_uint16 * 3),
        ("text", c_wchar_p),
        ("unused", c_void_p),
    )


def mark_this_process() -> None:
    """Without an ID of its own, the window would stand under Python's icon."""
    if sys.platform == "win32":
        ctypes.windll.shell32.SetCurrentProcessExplicitAppUserModelID(APP_ID)


def mark_shortcut(link: Path) -> None:
    """If Windows refuses, as Wine does, the shortcut still starts the program."""
    if sys.platform == "win32":
        store = c_void_p()
        ctypes.windll.ole32.CoInitialize(None)
        ctypes.windll.shell32.SHGetPropertyStoreFromParsingName(
            str(link), None, _READ_WRITE, _STORE, byref(store)
        )
        if store:
            _call(store, _SET_VALUE, _ID_KEY, byref(_Value(kind=_TEXT, text=APP_ID)))
            _call(store, _COMMIT)
            _call(store, _RELEASE)


def _call(store: c_void_p, method: int, *pointers: object) -> None:
    """A COM object begins with the address of its table of methods."""
    methods = ctypes.cast(store, POINTER(POINTER(c_void_p)))[0]
    signature = CFUNCTYPE(c_int32, c_void_p, *[c_void_p] * len(pointers))
    signature(methods[method])(store, *pointers)


if __name__ == "__main__":
    mark_shortcut(Path(sys.argv[1]))
