"""Keeps a screen reader abreast of a window: its objects, its focus, and what is new.

Until Qt says that one is running, nothing is loaded, built or worked out.
"""

import sys
from collections.abc import Callable
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent, QInputMethodEvent, QKeyEvent
from PySide6.QtWidgets import QApplication, QWidget
from shiboken6 import isValid

from attn_machine.exhibit.scene import Running
from attn_machine_ui.window.access.news import PAUSE_MS, News

if TYPE_CHECKING:
    from attn_machine_ui.window.access.stand_ins import StandIns
    from attn_machine_ui.window.exhibit import ExhibitWindow


IS_FOR_ORCA = sys.platform == "linux"


def reader_is_running() -> bool:
    return QAccessible.isActive()


class Reader(QObject):
    def __init__(self, window: "ExhibitWindow") -> None:
        super().__init__(window)
        self._window, self._state = window, window.state
        self._news = News(window.picture, with_the_machine=True)
        self.stand_ins: StandIns | None = None
        self._seen: object = None  # the scene at the last look
        self._spoke_through: QWidget | None = None
        self._pause = QTimer(self, interval=PAUSE_MS, singleShot=True)
        self._pause.timeout.connect(self._look)
        window.picture_changed.connect(self.look_soon)

    @property
    def has_focus(self) -> bool:
        """The picture has it, and not a widget beside it."""
        focused = self._window.focusWidget()
        return focused in (None, self._window) or focused.parent() is self.stand_ins

    def look_soon(self) -> None:
        if not self._pause.isActive():
            self._pause.start()

    def _look(self) -> None:
        if not self.catch_up():
            return
        scene, seen = self._state.scene, self._seen
        self._seen = scene
        if scene is seen or scene.tour.running != Running.NOTHING:
            self._announce(self._news.take().text)
        else:
            self.look_soon()

    def catch_up(self) -> bool:
        """Whether there is a reader, and a picture to tell it of."""
        window = self._window
        if not reader_is_running() or not window.isVisible() or window.picture.compositor is None:
            return False
        from attn_machine_ui.window.access.stand_ins import StandIns
        from attn_machine_ui.window.access.things import Survey

        if self.stand_ins is None:
            self.stand_ins = StandIns(window)
            self.stand_ins.worked.connect(self._work)
            self.stand_ins.made.connect(lambda widget: widget.installEventFilter(self))
            if isinstance(application := QApplication.instance(), QApplication):
                application.focusChanged.connect(self._fall_silent)
        self.stand_ins.setAccessibleName(window.windowTitle())
        things = Survey(window.picture, window.devicePixelRatioF()).things()
        self.stand_ins.follow(things, window.picture_area)
        self._follow_focus(self.stand_ins)
        return True

    def _follow_focus(self, stand_ins: "StandIns") -> None:
        window, target = self._window, self._window.keys.focused
        widget = stand_ins.widgets.get(target.name if target else "")
        wanted = widget if widget and widget.isEnabled() else window
        if self.has_focus and window.focusWidget() is not wanted:
            typing = Qt.WidgetAttribute.WA_InputMethodEnabled
            wanted.setAttribute(typing, window.testAttribute(typing))
            wanted.setInputMethodHints(window.inputMethodHints())
            wanted.setFocus(Qt.FocusReason.TabFocusReason)

    def _work(self, act: Callable[[], object]) -> None:
        self._window.work(act)
        self.look_soon()

    def eventFilter(self, stand_in: QObject, event: QEvent) -> bool:
        """Keys mean the same whichever stand-in has the focus."""
        window = self._window
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress:
            window.keyPressEvent(event)
            self.look_soon()
            event.accept()
            return True
        if isinstance(event, QInputMethodEvent):
            window.inputMethodEvent(event)
            return True
        if event.type() == QEvent.Type.FocusIn:  # the reader may have moved it
            window.keys.focus_on(stand_in.objectName())
            window.ask_for_frame()
        return False

    def _announce(self, message: str) -> None:
        if not message:
            return
        if not IS_FOR_ORCA:
            QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(self._window, message))
            return
        # Orca 43 ignores announcements, but reads out a new description of whatever has the focus.
        self._fall_silent()
        self._spoke_through = self._window.focusWidget() or self._window
        self._spoke_through.setAccessibleDescription(message)

    def _fall_silent(self) -> None:
        """Or old news would be read again when the focus next came that way."""
        if self._spoke_through is not None and isValid(self._spoke_through):
            self._spoke_through.setAccessibleDescription("")
        self._spoke_through = None
