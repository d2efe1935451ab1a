"""Building the installers, and telling from outside what an installed program shows."""

import os
import subprocess
import sys
from pathlib import Path

import numpy as np
from PIL import Image, ImageGrab

from tests.ui.x11 import eventually, window_named, xdotool

ROOT = Path(__file__).parents[2]
SIZE = "1280x720"
FAULT_TITLE = "The Attention Machine cannot run"
STAFF_CHORD = "ctrl+alt+shift+q"


def built(system, folder):
    """The folder of that system's files. INSTALLERS may name one that holds them already."""
    if ready := os.environ.get("INSTALLERS"):
        return Path(ready).resolve()
    build = [sys.executable, "-m", "installers", "--quick", "--only", system, "--out", folder]
    subprocess.run(build, cwd=ROOT, check=True)
    return folder


def rendered_here(path, *flags):
    """What the checkout draws, for an installed program to be held against."""
    render = [sys.executable, "-m", "attn_machine_ui", "render", path, "--size", SIZE, *flags]
    subprocess.run(render, check=True)
    return Image.open(path)


def share_unlike(one, other):
    one, other = (np.asarray(picture.convert("L"), int) for picture in (one, other))
    return (np.abs(one - other) > 48).mean()


def wait_until(find, what):
    return eventually(find, what, turns=240, pause=0.5)


def wait_for_screen(display, picture):
    """Systems smooth letters differently, and beads move. A blank screen is over 10% unlike."""
    wait_until(
        lambda: share_unlike(ImageGrab.grab(xdisplay=display), picture) < 0.02,
        f"the screen looked like {picture.filename}",
    )


def focus_on(display, title):
    """With no window manager, nothing else gives a window the keys."""
    xdotool("windowfocus", "--sync", window_named(title, display, wait_until), display=display)
