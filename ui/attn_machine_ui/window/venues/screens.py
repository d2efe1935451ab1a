"""Which screen the audience gets, and which the speaker, as screens come, go and are rearranged."""

from PySide6.QtCore import QObject, Qt, QTimer
from PySide6.QtGui import QGuiApplication, QScreen
from PySide6.QtWidgets import QWidget

SETTLE_MS = 300  # Qt is still moving windows about when it tells of a change


class Screens(QObject):
    def __init__(self, audience: QWidget, speaker: QWidget) -> None:
        super().__init__(audience)
        self._audience, self._speaker = audience, speaker
        self._swapped = False
        self._settling = QTimer(self, interval=SETTLE_MS, singleShot=True)
        self._settling.timeout.connect(self._rearrange)
        application = QGuiApplication.instance()
        assert isinstance(application, QGuiApplication)
        application.screenAdded.connect(self._watch)
        application.screenAdded.connect(self._changed)
        application.screenRemoved.connect(self._changed)
        application.primaryScreenChanged.connect(self._changed)
        for screen in application.screens():
            self._watch(screen)

    def _watch(self, screen: QScreen) -> None:
        """From mirrored to extended, no screen comes or goes: one only moves."""
        screen.geometryChanged.connect(self._changed)

    def _changed(self) -> None:
        self._settling.start()

    def _rearrange(self) -> None:
        if self._audience.isVisible():
            self.take()

    def swap(self) -> None:
        self._swapped = not self._swapped
        self.take()

    def take(self) -> None:
        """The audience gets a screen that is apart from the main one, if there is such a thing."""
        own = QGuiApplication.primaryScreen()
        apart = (
            s for s in QGuiApplication.screens() if not s.geometry().intersects(own.geometry())
        )
        audience = next(apart, own)
        if self._swapped:
            own, audience = audience, own
        if own is audience:
            self._speaker.hide()
        else:
            _keep_filling(own, self._speaker)
        _keep_filling(audience, self._audience)
        self._audience.activateWindow()


def _keep_filling(screen: QScreen, window: QWidget) -> None:
    if not (
        window.isVisible() and window.isFullScreen() and window.geometry() == screen.geometry()
    ):
        fill(screen, window)


def fill(screen: QScreen, window: QWidget) -> None:
    # A window manager will not move a window that fills a screen, and one that is merely hidden and
    # shown again can lose that state. So the system's window is made anew.
    window.hide()
    window.destroy()
    window.setWindowState(Qt.WindowState.WindowNoState)
    window.setScreen(screen)
    window.setGeometry(screen.geometry())
    window.showFullScreen()
