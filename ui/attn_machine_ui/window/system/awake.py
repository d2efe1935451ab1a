"""Keeps the screen from going dark, in a kiosk or a lecture."""

import ctypes
import logging
from contextlib import suppress
from threading import Event, Thread

from PySide6.QtCore import QObject, QTimer
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QWidget

from attn_machine_ui.window.system.wayland_idle import IdleInhibitor

NUDGE_MS = 20_000


def keep_awake(parent: QWidget) -> None:
    """For as long as `parent` lasts."""
    over = Event()
    parent.destroyed.connect(lambda: over.set())
    Thread(target=_ask_the_desktop, args=(over,), daemon=True).start()
    if QGuiApplication.platformName() == "xcb":
        _nudge_x11(parent)
    elif QGuiApplication.platformName().startswith("wayland"):
        with suppress(OSError, AttributeError):  # a library from before 2021 lacks the call
            IdleInhibitor(parent)


def _ask_the_desktop(over: Event) -> None:
    from wakepy import keep

    logging.getLogger("wakepy").setLevel(logging.CRITICAL)
    with keep.presenting(on_fail="pass"):
        over.wait()


def _nudge_x11(parent: QObject) -> None:
    """A bare X server has no desktop to ask, but its idle clock can be set back."""
    with suppress(OSError):
        x11 = ctypes.CDLL("libX11.so.6")
        x11.XOpenDisplay.restype = ctypes.c_void_p
        if display := x11.XOpenDisplay(None):

            def nudge() -> None:
                x11.XResetScreenSaver(ctypes.c_void_p(display))
                x11.XFlush(ctypes.c_void_p(display))

            timer = QTimer(parent, interval=NUDGE_MS)
            timer.timeout.connect(nudge)
            timer.start()
