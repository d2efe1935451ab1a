"""Widgets that stand beside the picture, drawn as the exhibit is: in units, with its buttons."""

from collections.abc import Callable

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractButton, QWidget

from attn_machine_ui.drawing import theme
from attn_machine_ui.drawing.canvas import Canvas
from attn_machine_ui.drawing.inks import pen
from attn_machine_ui.drawing.view import View
from attn_machine_ui.staging.buttons import Button

RIM = 2  # a button's sprite is this much larger than its face


def canvas_on(widget: QWidget, painter: QPainter, view: View) -> Canvas:
    """`view` leads to the widget's coordinates. The canvas knows of the screen's finer pixels."""
    ratio = widget.devicePixelRatioF()
    painter.scale(1 / ratio, 1 / ratio)
    return Canvas(painter, View(view.scale * ratio, view.left * ratio, view.top * ratio))


def draw_focus(canvas: Canvas, box: QRectF) -> None:
    for ink, width in ((theme.BLACK, 7), (theme.WHITE, 3.5)):
        canvas.shape(None, pen(ink, width)).drawRoundedRect(box, 14, 14)


class PanelButton(QAbstractButton):
    def __init__(
        self, parent: QWidget, name: str, act: Callable[[], object], sign: str = ""
    ) -> None:
        super().__init__(parent)
        self._sign, self._lit, self._scale = sign, False, 1.0
        self.setObjectName(name)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.clicked.connect(lambda: act())

    def place(self, view: View, box: QRectF) -> None:
        self._scale = view.scale
        self.setGeometry(view.transform.mapRect(box.adjusted(-RIM, -RIM, RIM, RIM)).toRect())

    def follow(self, label: str, enabled: bool = True, lit: bool = False) -> None:
        """A button with a sign has its label only for a screen reader."""
        self.setText(label)
        self.setEnabled(enabled)
        if lit != self._lit:
            self._lit = lit
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        width, height = (side / self._scale - 2 * RIM for side in (self.width(), self.height()))
        look = Button(
            self.objectName(),
            RIM,
            RIM,
            self.click,
            "" if self._sign else self.text(),
            self._sign,
            width,
            height,
            lit=self._lit or self.isDown(),
            enabled=self.isEnabled(),
        )
        with QPainter(self) as painter:
            look.draw(canvas := canvas_on(self, painter, View(self._scale)))
            if self.hasFocus():
                draw_focus(canvas, QRectF(RIM + 2, RIM + 2, width - 4, height - 4))
