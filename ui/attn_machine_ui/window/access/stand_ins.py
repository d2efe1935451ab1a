"""Real widgets that stand unseen over what is painted, since those are what a screen reader finds.

They paint nothing and take no touches, and Qt makes them known to every system in its own way.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from PySide6.QtCore import QRect, Qt, QTimer, Signal
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QLabel, QPushButton, QSlider, QWidget

from attn_machine_ui.staging.buttons import Scale

LINGER_MS = 5000  # a reader lags behind, and goes on asking about what has just gone


@dataclass(frozen=True)
class Thing:
    """With a `scale` it is a slider, with a `press` a button, and with neither a text."""

    key: str
    name: str
    box: QRect
    reading: str = ""  # what it shows at present
    press: Callable[[], object] | None = None
    scale: Scale | None = None
    enabled: bool = True
    checked: bool | None = None


class _Text(QLabel):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setTextFormat(Qt.TextFormat.PlainText)

    def paintEvent(self, event: QPaintEvent) -> None: ...


class _Button(QPushButton):
    def paintEvent(self, event: QPaintEvent) -> None: ...

    def nextCheckState(self) -> None:
        """Only the scene says whether it is on."""


class _Slider(QSlider):
    def paintEvent(self, event: QPaintEvent) -> None: ...


class StandIns(QWidget):
    worked = Signal(object)  # by the screen reader: what is to be done
    made = Signal(QWidget)

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.widgets: dict[str, QWidget] = {}
        self._things: dict[str, Thing] = {}
        self._following = False
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.lower()
        self.show()

    def follow(self, things: Sequence[Thing], area: QRect) -> None:
        """They are read in this order. One that stays keeps its widget, and so a reader's place."""
        old, self._things = self._things, {thing.key: thing for thing in things}
        self._following = True
        self.setGeometry(area)
        for key, was in old.items():
            if key not in self._things or _kind(was) != _kind(self._things[key]):
                gone = self.widgets.pop(key)
                self._give_up_focus(gone)
                gone.hide()
                gone.setEnabled(False)
                QTimer.singleShot(LINGER_MS, gone, gone.deleteLater)
        for key, thing in self._things.items():
            if key not in self.widgets:
                self.widgets[key] = self._make(thing)
            self._dress(self.widgets[key], thing)
            if list(old) != list(self._things):
                self.widgets[key].raise_()
        self._following = False

    def _make(self, thing: Thing) -> QWidget:
        widget: QWidget
        key = thing.key
        if thing.scale:
            widget = _Slider(Qt.Orientation.Horizontal, self)
            widget.valueChanged.connect(lambda value: self._slide(key, value - 1))
        elif thing.press:
            widget = _Button(self)
            widget.setCheckable(thing.checked is not None)
            widget.clicked.connect(lambda: self._press(key))
            widget.toggled.connect(lambda: self._press(key))
        else:
            widget = _Text(self)
        widget.setObjectName(key)
        # A reader may focus it, but Qt's own Tab passes it by: the picture has an order of its own.
        is_text = isinstance(widget, _Text)
        widget.setFocusPolicy(Qt.FocusPolicy.NoFocus if is_text else Qt.FocusPolicy.ClickFocus)
        self.made.emit(widget)
        return widget

    def _dress(self, widget: QWidget, thing: Thing) -> None:
        if isinstance(widget, _Text):
            widget.setText(": ".join(filter(None, (thing.name, thing.reading))))
        else:
            widget.setAccessibleName(", ".join(filter(None, (thing.name, thing.reading))))
        if isinstance(widget, _Button):
            widget.setChecked(bool(thing.checked))
        if isinstance(widget, _Slider) and thing.scale:
            widget.setRange(1, thing.scale.stops)
            widget.setValue(round(thing.scale.place) + 1)
        if not thing.enabled:
            self._give_up_focus(widget)
        widget.setEnabled(thing.enabled)
        widget.setGeometry(thing.box & self.rect())
        widget.show()

    def _give_up_focus(self, widget: QWidget) -> None:
        """Or Qt would hand it to a neighbour, and the next Enter would press that."""
        if self.window().focusWidget() is widget:
            self.window().setFocus()

    def _press(self, key: str) -> None:
        if not self._following and (thing := self._things.get(key)) and thing.press:
            self.worked.emit(thing.press)

    def _slide(self, key: str, place: int) -> None:
        if not self._following and (thing := self._things.get(key)) and (scale := thing.scale):
            self.worked.emit(lambda: scale.choose(place))


def _kind(thing: Thing) -> object:
    return thing.scale is None, thing.press is None, thing.checked is None
