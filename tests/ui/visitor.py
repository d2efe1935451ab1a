"""A visitor for the tests: sends real events to the window, and sees only what is drawn."""

import time

import numpy as np
from PySide6.QtCore import QEvent, QPointF, QSize, Qt
from PySide6.QtGui import QImage, QKeyEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from attn_machine.model.edits import Edits
from attn_machine.model.forward import forward
from attn_machine.text.alphabet import encode
from attn_machine_ui.drawing.stamps import Written
from attn_machine_ui.exports.screen import screen_of
from attn_machine_ui.picture import view_for
from tests.helpers import as_long_as


def as_array(image):
    image = image.convertToFormat(QImage.Format.Format_RGBX8888)
    pixels = np.frombuffer(image.constBits(), np.uint8).reshape(image.height(), image.width(), 4)
    return pixels[..., :3].astype(np.int16)


def lettering_of(picture):
    """Every line or paragraph in the kept picture, in its own units. Stale text is seen as such."""
    size = picture.size if picture.compositor else QSize(1920, 1080)
    picture.refresh(size)
    view = view_for(size)
    to_units = view.transform.inverted()[0]
    return [
        Written(text, round(pixels / view.scale, 3), to_units.mapRect(box))
        for text, pixels, box in picture.compositor.composition.written()
    ]


class Visitor:
    LEFT = Qt.MouseButton.LeftButton

    def __init__(self, window):
        self.window = window
        self.state = window.state
        self.screen = QTest.createTouchDevice()

    @property
    def bed(self):
        return self.window.picture.bed

    @property
    def case(self):
        return self.window.picture.case

    @property
    def scene(self):
        return self.state.scene

    def expected(self, text="the queen. the qu", step=9000, pulled=()):
        """The model's numbers, computed apart from the window's state."""
        return forward(self.state.machine.weights_at(step), encode(text), Edits(pulled))

    def wait(self):
        self.window.worker.finish()
        self.window.picture.motion.settle()
        self.window._redraw()

    def target(self, name):
        (target,) = (each for each in self.window.picture.targets() if each.name == name)
        return target

    def where(self, place):
        """`place` is a target's name, or a point in the picture's units."""
        if isinstance(place, str):
            place = self.target(place).box.center().toTuple()
        return self.window.to_widget.map(QPointF(*place)).toPoint()

    def click(self, place):
        QTest.mouseClick(self.window, Qt.MouseButton.LeftButton, pos=self.where(place))
        self.wait()

    def finger(self, action, place, number=0):
        sequence = QTest.touchEvent(self.window, self.screen, False)
        getattr(sequence, action)(number, self.where(place), self.window).commit(False)

    def touch(self, place):
        place = self.window.to_widget.inverted()[0].map(QPointF(self.where(place))).toTuple()
        self.finger("press", place)
        self.finger("release", place)
        self.wait()

    def drag(self, start, *places):
        """Press at `start`, move through `places`, and let go."""
        self.finger("press", start)
        for place in places:
            self.finger("move", place)
        self.finger("release", places[-1])
        self.wait()

    def on_drum(self, across):
        """A point on the whole machine's drum, this far from the machine's left edge."""
        return self.on_machine((across, 680))

    def let_run(self):
        """Until whatever is going on by itself has ended."""
        for _ in as_long_as(lambda: self.window.autoplay.busy):
            self.window.autoplay.advance(2)
        self.wait()

    def save(self, name):
        """Touch that button, and wait for the child process that makes the file."""
        self.touch(name)
        for _ in as_long_as(lambda: self.window.requests.saver.child, most=6000):
            time.sleep(0.02)  # Qt's own wait would keep Python's other threads from running
            QApplication.processEvents()
        self.wait()

    def open(self, drawer):
        """By its tab, or through the menu where a beat has put that away."""
        if self.scene.selection.drawer == drawer:
            return
        if self.scene.selection.drawer == "keyboard" and "drawer.keyboard" in self.names():
            self.touch("drawer.keyboard")
        if f"drawer.{drawer}" in self.names():
            self.touch(f"drawer.{drawer}")
        else:
            self.choose(f"tool.{drawer}")

    def choose(self, *entries):
        """From the menu, and from the cards that it leads to."""
        for name in ("menu", *entries):
            self.touch(name)

    def on_machine(self, point):
        """Where the picture shows this point of the whole machine, which a drawer pushes up."""
        return self.window.picture.staging.lifted.transform.map(*point)

    def type(self, text):
        for character in text:
            event = QKeyEvent(QEvent.Type.KeyPress, 0, Qt.KeyboardModifier.NoModifier, character)
            QApplication.sendEvent(self.window, event)
        self.wait()

    def key(self, name, modifier=Qt.KeyboardModifier.NoModifier, wait=True):
        QTest.keyClick(self.window, getattr(Qt.Key, f"Key_{name}"), modifier)
        if wait:
            self.wait()

    def paste(self, text):
        QApplication.clipboard().setText(text)
        self.key("V", Qt.KeyboardModifier.ControlModifier)

    def retype(self, text):
        self.key("Delete")
        self.paste(text)

    def pixels(self):
        """[y, x, rgb]"""
        return as_array(self.window.grab().toImage())

    def lettering(self):
        return lettering_of(self.window.picture)

    def names(self):
        return [target.name for target in self.window.picture.targets()]

    def says(self, words):
        return any(words in line for line in self.reads())

    def reads(self, area=None):
        """The lines of text whose middles are in `area`, from left to right."""
        lines = lettering_of(self.window.picture)
        inside = [line for line in lines if area is None or area.contains(line.box.center())]
        return [line.text for line in sorted(inside, key=lambda line: line.box.center().x())]

    def screen_read(self):
        """As `render OUT.json` reports it, and so as it stands in the kept picture."""
        return screen_of(self.window.picture, self.window.pixels)

    def caption(self):
        """The instruction and the prose, each checked to be really drawn."""
        screen = self.screen_read()
        drawn = "".join("".join(line["text"].split()) for line in screen["texts"])
        for said in (screen["instruction"], screen["prose"]):
            assert "".join(said.split()) in drawn
        return f"{screen['instruction']} {screen['prose']}"

    def more(self):
        """The paragraphs behind "More", from the top down and without the card's title."""
        self.touch("deeper")
        card = self.window.picture.staging.rest.card
        ways = {each.label for each in self.window.picture.targets() if each.group == "further"}
        lines = [line for line in self.lettering() if card.contains(line.box.center())]
        in_sight = {line["text"] for line in self.screen_read()["texts"]} - ways
        lines = [line for line in lines if line.text in in_sight]
        self.touch("deeper")
        return [line.text for line in sorted(lines, key=lambda line: line.box.top())][1:]


class Hands:
    """Several fingers. As from a real screen, each event names all of them that are down."""

    def __init__(self, visitor):
        self._visitor, self._down = visitor, {}
        self.clock = 0  # in milliseconds, for a test that puts it on the events

    def _send(self, action, points):
        window = self._visitor.window
        sequence = QTest.touchEvent(window, self._visitor.screen, False)
        for number, point in (self._down | points).items():
            getattr(sequence, action if number in points else "move")(number, point, window)
        self._down |= points
        sequence.commit(False)
        self._visitor.wait()

    def press(self, places, after_ms=200):
        self.clock += after_ms
        self._send("press", {n: self._visitor.where(place) for n, place in places.items()})

    def move(self, number, place):
        self._send("move", {number: self._visitor.where(place)})

    def release(self, *numbers):
        self._send("release", {number: self._down.pop(number) for number in numbers})
        for number in numbers:
            del self._down[number]
