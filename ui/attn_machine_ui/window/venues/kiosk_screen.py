"""Keeps a kiosk's window in front and filling its screen, as screens come, go and change size."""

from collections.abc import Callable

from PySide6.QtCore import QRect
from PySide6.QtGui import QGuiApplication, QScreen
from PySide6.QtWidgets import QWidget

from attn_machine_ui.window.venues.screens import fill

# After how many seconds out of place the window is put back. The tries thin out, so that the
# picture does not keep flickering under a window manager that refuses.
FIRST_TRIES, THEN_EVERY = (1, 2, 4, 8, 16, 32), 60


def screens_in_order() -> list[QScreen]:
    """As the settings count them: from the left, and then from the top."""
    return sorted(QGuiApplication.screens(), key=lambda s: (s.geometry().x(), s.geometry().y()))


def describe(screen: QScreen) -> str:
    size = screen.size() * screen.devicePixelRatio()
    return (
        f'{screens_in_order().index(screen) + 1} "{screen.name()}" {size.width()}x{size.height()}'
    )


def list_screens() -> str:
    return ", ".join(map(describe, screens_in_order()))


def find_screen(wanted: int | str | None) -> QScreen | None:
    numbered = enumerate(screens_in_order(), 1)
    name = str(wanted).casefold()
    return next((s for number, s in numbered if name in (str(number), s.name().casefold())), None)


class KioskScreen:
    def __init__(
        self, window: QWidget, wanted: int | str | None, note: Callable[[str], None]
    ) -> None:
        self._window, self._wanted, self._note = window, wanted, note
        self._aim: object = None
        self._misses = 0
        self._has_appeared = self._is_lost = False

    def note_appearance(self) -> None:
        """Until its first frame, a window that is out of sight is only slow, and not lost."""
        self._has_appeared = True

    def keep(self) -> None:
        """Call every second. Whatever the system or a key has done to the window is undone."""
        window, earlier_aim = self._window, self._aim
        screen = self._choose()
        self._misses = misses = 0 if self._holds(screen) else self._misses + 1
        if self._has_appeared and self._aim == earlier_aim and self._is_lost != bool(misses):
            self._is_lost = bool(misses)
            self._note("the window was hidden or moved" if misses else "the window is back")
        if misses in FIRST_TRIES or (misses and misses % THEN_EVERY == 0):
            fill(screen, window)
        if not _on_wayland() and not window.isActiveWindow():
            window.raise_()
            window.activateWindow()

    def _choose(self) -> QScreen:
        own = find_screen(self._wanted) if self._wanted else None
        screen = own or QGuiApplication.primaryScreen()
        if self._aim != (aim := (screen.name(), screen.geometry())):
            self._aim, self._misses = aim, 0
            if self._wanted and not own:
                self._note(f"there is no screen {self._wanted!r}; there are {list_screens()}")
            self._note(f"showing on screen {describe(screen)}")
        return screen

    def _holds(self, screen: QScreen) -> bool:
        window, whole = self._window, screen.geometry()
        if not window.isVisible() or window.isMinimized() or not window.isFullScreen():
            return False
        if _on_wayland():  # no window can raise itself there, but a newly shown one is put in front
            return window.screen() is screen and window.isActiveWindow()
        # Showing the desktop, or switching to another, leaves a window "visible" but unexposed.
        if not window.windowHandle().isExposed():
            return False
        # Scaling rounds, and a Mac keeps a strip clear for its camera.
        place = window.geometry()
        return whole.adjusted(-2, -2, 2, 2).contains(place) and _area(place) > 0.95 * _area(whole)


def _on_wayland() -> bool:
    return QGuiApplication.platformName().startswith("wayland")


def _area(rect: QRect) -> int:
    return rect.width() * rect.height()
