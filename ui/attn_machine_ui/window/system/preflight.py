"""Checks that run before Qt loads, so that a missing library or display is named with its cure."""

import ctypes
import os
import shutil
import sys

from attn_machine.errors import InputError

# What Qt loads on Linux, and the package that holds it on Debian and Ubuntu.
DRAWING_LIBRARIES = {
    "libEGL.so.1": "libegl1",
    "libGL.so.1": "libgl1",
    "libX11.so.6": "libx11-6",
    "libdbus-1.so.3": "libdbus-1-3",
    "libfontconfig.so.1": "libfontconfig1",
    "libfreetype.so.6": "libfreetype6",
    "libglib-2.0.so.0": "libglib2.0-0",
    "libgthread-2.0.so.0": "libglib2.0-0",
    "libxkbcommon.so.0": "libxkbcommon0",
    "libz.so.1": "zlib1g",
    "libzstd.so.1": "libzstd1",
}
X11_LIBRARIES = {
    "libX11-xcb.so.1": "libx11-xcb1",
    "libxcb-cursor.so.0": "libxcb-cursor0",
    "libxcb-icccm.so.4": "libxcb-icccm4",
    "libxcb-image.so.0": "libxcb-image0",
    "libxcb-keysyms.so.1": "libxcb-keysyms1",
    "libxcb-randr.so.0": "libxcb-randr0",
    "libxcb-render-util.so.0": "libxcb-render-util0",
    "libxcb-render.so.0": "libxcb-render0",
    "libxcb-shape.so.0": "libxcb-shape0",
    "libxcb-shm.so.0": "libxcb-shm0",
    "libxcb-sync.so.1": "libxcb-sync1",
    "libxcb-util.so.1": "libxcb-util1",
    "libxcb-xfixes.so.0": "libxcb-xfixes0",
    "libxcb-xkb.so.1": "libxcb-xkb1",
    "libxcb.so.1": "libxcb1",
    "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
}
WAYLAND_LIBRARIES = {
    "libwayland-client.so.0": "libwayland-client0",
    "libwayland-cursor.so.0": "libwayland-cursor0",
}
ALL_LIBRARIES = DRAWING_LIBRARIES | X11_LIBRARIES | WAYLAND_LIBRARIES
WITHOUT_A_DISPLAY = (
    "Start it from a desktop, or name the desktop's display: DISPLAY=:0 attn-machine\n"
    "A picture needs no display: attn-machine render picture.png"
)


def has_display() -> bool:
    names = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    return not sys.platform.startswith("linux") or any(map(os.environ.get, names))


def check_system() -> None:
    if not has_display():
        raise InputError(f"there is no display to open a window on.\n{WITHOUT_A_DISPLAY}")
    check_libraries()


def check_libraries() -> None:
    if not sys.platform.startswith("linux"):
        return
    platform = os.environ.get("QT_QPA_PLATFORM") or (
        "wayland" if os.environ.get("WAYLAND_DISPLAY") else "xcb"
    )
    needed = DRAWING_LIBRARIES | (X11_LIBRARIES if platform.startswith("xcb") else {})
    needed |= WAYLAND_LIBRARIES if platform.startswith("wayland") else {}
    if absent := missing(needed):
        raise InputError(
            f"these system libraries are missing: {', '.join(absent)}\n{_cure(absent)}"
        )


def missing(libraries: dict[str, str]) -> dict[str, str]:
    return {name: package for name, package in libraries.items() if not _loads(name)}


def _loads(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True


def _cure(absent: dict[str, str]) -> str:
    if shutil.which("dnf"):
        return "Install them with: sudo dnf install " + " ".join(f"'{n}()(64bit)'" for n in absent)
    return "On Debian or Ubuntu, install them with: sudo apt-get install " + " ".join(
        dict.fromkeys(absent.values())
    )


if __name__ == "__main__":
    # For the Makefile: the packages that are still to be installed.
    if sys.platform.startswith("linux"):
        print(*missing(ALL_LIBRARIES).values())
