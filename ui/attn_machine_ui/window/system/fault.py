"""The window in which `launch.py` shows a fault's cause and its cure.

It reads none of the user's files, since one of them is usually the cause. Its widgets are Qt's
own, so that a screen reader reads them and the cause can be copied.
"""

import sys

from PySide6.QtCore import QLocale, Qt
from PySide6.QtGui import QIcon, QTextOption
from PySide6.QtWidgets import QDialog, QHBoxLayout, QLabel, QPlainTextEdit, QPushButton, QVBoxLayout

from attn_machine_assets import ICON
from attn_machine_ui.drawing import theme
from attn_machine_ui.drawing.lettering import font_of
from attn_machine_ui.i18n.words import Words, languages, words_in
from attn_machine_ui.window.system.application import start_qt

TRY_AGAIN = 75  # the exit status
_ROOM = theme.THEMES["gallery"]
_STYLE = f"""
QDialog {{ background: {_ROOM.wall_lit}; }}
QLabel {{ color: {_ROOM.heading}; }}
QPlainTextEdit, QPushButton {{
    background: {theme.ENAMEL}; color: {theme.IVORY};
    border: 2px solid {theme.BRASS}; border-radius: 10px; padding: 12px;
}}
QPushButton {{ min-width: 140px; outline: none; }}
QPushButton:default {{ background: {theme.IVORY}; color: {theme.ENGRAVING}; }}
QScrollBar {{ background: {theme.ENAMEL}; width: 12px; }}
QScrollBar::handle {{ background: {theme.BRASS}; border-radius: 6px; min-height: 30px; }}
QScrollBar::add-line, QScrollBar::sub-line, QScrollBar::add-page, QScrollBar::sub-page {{
    background: none; height: 0;
}}
"""


class FaultWindow(QDialog):
    def __init__(self, words: Words, kind: str, cause: str) -> None:
        super().__init__()
        self.setWindowTitle(words("fault.title"))
        self.setWindowIcon(QIcon(str(ICON)))
        self.setStyleSheet(_STYLE)
        heading, cure = QLabel(words("fault.title")), QLabel(words(f"fault.{kind}"), wordWrap=True)
        told = QPlainTextEdit(cause, readOnly=True, tabChangesFocus=True)
        told.setAccessibleName(words("fault.cause"))
        told.setWordWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
        told.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)
        close, again = QPushButton(words("fault.close")), QPushButton(words("fault.again"))
        close.clicked.connect(self.reject)
        again.clicked.connect(self.accept)
        for widget, size in ((heading, 36), (told, 22), (cure, 24), (close, 26), (again, 26)):
            widget.setFont(font_of(size))

        buttons = QHBoxLayout()
        buttons.addStretch()
        buttons.addWidget(close)
        buttons.addWidget(again)
        column = QVBoxLayout(self)
        column.setContentsMargins(32, 28, 32, 28)
        column.setSpacing(18)
        for part in (heading, told, cure):
            column.addWidget(part)
        column.addLayout(buttons)
        again.setDefault(True)
        again.setFocus()
        self.resize(780, 480)


def main(kind: str, cause: str) -> int:
    start_qt(on_screen=True)
    spoken = (tag.split("-")[0] for tag in QLocale.system().uiLanguages())
    words = words_in(next((name for name in spoken if name in languages()), "en"))
    return TRY_AGAIN if FaultWindow(words, kind, cause).exec() else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
