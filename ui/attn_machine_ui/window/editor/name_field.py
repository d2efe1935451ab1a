"""The slip of paper on which a lesson is renamed. It is there only while it has the focus."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QFocusEvent, QKeyEvent
from PySide6.QtWidgets import QWidget

from attn_machine_ui.window.editor.field import Field

LONGEST_NAME = 60


class NameField(Field):
    def __init__(self, parent: QWidget, rename: Callable[[str], bool]) -> None:
        super().__init__(parent, LONGEST_NAME, has_lines=False)
        self._rename = rename
        self.setObjectName("lesson.name")
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.hide()

    def offer(self, name: str, prompt: str) -> None:
        self.setAccessibleName(prompt)
        self.suggest(prompt)
        self.show_text(name)
        self.selectAll()
        self.show()
        self.setFocus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """A name that is refused stays in the field, to be mended."""
        if event.key() not in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            super().keyPressEvent(event)
        elif not self.toPlainText().strip() or self._rename(self.toPlainText()):
            self.window().setFocus()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        if event.reason() != Qt.FocusReason.ActiveWindowFocusReason:
            self.hide()
