"""The window on someone's own desktop, which opens as it was left."""

from dataclasses import replace

from PySide6.QtCore import QSize, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QResizeEvent

from attn_machine.exhibit.changes.presenting import begin_lesson
from attn_machine.exhibit.library import Library
from attn_machine.exhibit.state import MachineState
from attn_machine.exhibit.surroundings import Fetch, Podium
from attn_machine.exhibit.venue import VenueKind
from attn_machine_ui.staging.layout import HEIGHT, WIDTH
from attn_machine_ui.user_files.remembered import Remembered, recall, remember
from attn_machine_ui.window.system.awake import keep_awake
from attn_machine_ui.window.venues.lecture import LectureWindow
from attn_machine_ui.window.venues.teaching import TeachingWindow

PAUSE_MS = 1000


class DesktopWindow(TeachingWindow):
    def __init__(self, state: MachineState) -> None:
        super().__init__(state)
        self.lecture: LectureWindow | None = None
        self._stored = recall()
        self._pause = QTimer(self, interval=PAUSE_MS, singleShot=True)
        self._pause.timeout.connect(self._remember)
        state.subscribe(self._pause.start)

    def open_as_it_was(self) -> None:
        room = self.screen().availableGeometry().size()
        usual = QSize(WIDTH, HEIGHT).scaled(room, Qt.AspectRatioMode.KeepAspectRatio)
        self.setMinimumSize(self.minimumSize().boundedTo(usual))
        self.resize(QSize(*self._stored.size).boundedTo(room) if self._stored.size else usual)
        (self.showMaximized if self._stored.maximized else self.show)()

    def present(self) -> None:
        """The lecture gets a window of its own, after which this one comes back as it was."""
        scene, venue = self.state.scene, replace(self.state.venue, kind=VenueKind.LECTURE)
        hall = replace(scene.surroundings, theme="projector", editing=False, podium=Podium())
        hall = replace(hall, fetch=Fetch(), saving=None)  # that work is this window's
        state = MachineState(self.state.machine, scene.having(hall), venue, self.state.trace)
        state.first_machine, state.library = self.state.first_machine, Library(self.state.library)
        state.scorekeeper = self.state.scorekeeper
        begin_lesson(state)
        self.lecture = LectureWindow(state)
        self.lecture.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.lecture.opener.letting_go.connect(self.opener.let_go)
        self.lecture.closed.connect(self._come_back)
        self.lecture.screens.take()
        keep_awake(self.lecture)
        self.hide()

    def _come_back(self) -> None:
        assert self.lecture is not None
        path, self.lecture = self.lecture.lesson.path, None
        if path != self.lesson.path:
            self.open_lesson(path)
        self.show()
        self.activateWindow()

    def _remember(self) -> None:
        scene, filling = self.state.scene, self.isMaximized() or self.isFullScreen()
        size = self._stored.size if filling else (self.width(), self.height())
        now = Remembered(
            language=scene.surroundings.language,
            theme=scene.surroundings.theme,
            still=scene.surroundings.reduced_motion,
            larger_text=scene.surroundings.larger_text,
            size=size,
            maximized=filling,
        )
        if now != self._stored:
            self._stored = now
            remember(now)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._pause.start()

    def closeEvent(self, event: QCloseEvent) -> None:
        self._pause.stop()
        self._remember()
        super().closeEvent(event)
