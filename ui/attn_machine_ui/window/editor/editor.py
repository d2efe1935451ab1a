"""The editor's two panels, and the room that they leave for the picture."""

from PySide6.QtCore import QRect, Qt
from PySide6.QtWidgets import QWidget

from attn_machine_ui.staging.layout import HEIGHT, WIDTH
from attn_machine_ui.window.editor.host import Host
from attn_machine_ui.window.editor.strip import STRIP_HEIGHT, Strip
from attn_machine_ui.window.editor.words_panel import PANEL_WIDTH, WordsPanel


class Editor:
    def __init__(self, host: Host) -> None:
        assert isinstance(host, QWidget)
        self._window: QWidget = host
        self._state = host.state
        self.strip, self.words = Strip(host, host), WordsPanel(host, host)
        for panel in (self.strip, self.words):
            panel.setAttribute(Qt.WidgetAttribute.WA_NoMousePropagation)
            panel.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
            panel.setCursor(Qt.CursorShape.ArrowCursor)
        self.picture_area = QRect()
        self.lay_out()
        self._state.subscribe(self._follow)

    def lay_out(self) -> None:
        width, height = self._window.width(), self._window.height()
        scale = min(width / WIDTH, height / HEIGHT)
        left, top = width - round(PANEL_WIDTH * scale), height - round(STRIP_HEIGHT * scale)
        self.picture_area = QRect(0, 0, left, top)
        self.words.lay_out(QRect(left, 0, width - left, top), scale)
        self.strip.lay_out(QRect(0, top, width, height - top), scale)

    def save_typing(self) -> None:
        self.words.save()

    def _follow(self) -> None:
        editing = self._state.scene.surroundings.editing
        for panel in (self.strip, self.words):
            panel.setVisible(editing)
            if editing:
                panel.follow()
