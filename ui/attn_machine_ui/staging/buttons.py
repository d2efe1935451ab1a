"""Finger-sized buttons of enamel and brass."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt

from attn_machine_assets.dimensions import KEY_SIZE
from attn_machine_ui.drawing import theme
from attn_machine_ui.drawing.canvas import Canvas, Surface
from attn_machine_ui.drawing.inks import colour, pen
from attn_machine_ui.drawing.lettering import Style, fitted, has_chinese, width_of
from attn_machine_ui.staging.part import Target

ROWS = (899, 959, 1019)  # the tops of a keyboard's three rows
CONSOLE_ROW, DRAWER_ROW = 998, 908
PLAINLY_LETTERED = KEY_SIZE + 1  # the least height at which a label is set large
LARGE = 68  # the height of buttons in those two
LEGEND = Style(30, theme.IVORY)
SIGN_ROOM = 56  # before a label
UNDER_DISABLED, LAMPLIGHT, GROOVE = "#1f140c", "#80500f", "#070b0d"

# Signs are drawn as lines about the button's middle, and need no translating.
SIGNS: dict[str, Sequence[Sequence[tuple[float, float]]]] = {
    "back": [[(4, -10), (-6, 0), (4, 10)]],
    "on": [[(-4, -10), (6, 0), (-4, 10)]],
    # These two step through a card. Each is a tile and an arrow, unlike the tour's Back.
    "earlier": [
        [(16, -9), (16, 9), (6, 9), (6, -9), (16, -9)],
        [(0, 0), (-16, 0)],
        [(-10, -6), (-16, 0), (-10, 6)],
    ],
    "later": [
        [(-16, -9), (-16, 9), (-6, 9), (-6, -9), (-16, -9)],
        [(0, 0), (16, 0)],
        [(10, -6), (16, 0), (10, 6)],
    ],
    "close": [[(-9, -9), (9, 9)], [(-9, 9), (9, -9)]],
    "listen": [
        [(-14, -5), (-8, -5), (0, -12), (0, 12), (-8, 5), (-14, 5), (-14, -5)],
        [(5.5, -5), (7, -2), (7, 2), (5.5, 5)],
        [(10.5, -11), (13, -6), (14, 0), (13, 6), (10.5, 11)],
    ],
    "menu": [[(-12, y), (12, y)] for y in (-9, 0, 9)],
    "options": [
        line
        for y, knob in ((-9, 5), (0, -5), (9, 3))
        for line in ([(-12, y), (12, y)], [(knob, y - 3), (knob, y + 3)])
    ],
}


@dataclass(frozen=True)
class Button:
    name: str
    x: float
    y: float
    act: Callable[[], object] = field(compare=False)
    label: str = ""
    sign: str = ""
    width: float = KEY_SIZE
    height: float = KEY_SIZE
    group: str = ""
    way_on: bool = False
    lit: bool | None = None  # None is for one that is neither on nor off
    struck: bool = False  # what it stands for has been taken out
    enabled: bool = True
    repeats: bool = False
    larger_text: bool = False
    is_label: bool = False  # It only names something, and does not look as if it could be pressed.

    def target(self) -> Target:
        # The gaps between buttons belong to them too: fingers are not exact.
        area = QRectF(self.x, self.y, self.width, self.height).adjusted(-2, -2, 2, 2)
        return Target(
            self.name,
            area,
            lambda _: self.act(),
            focusable=True,
            sign=self.sign,
            repeats=self.repeats,
            label=self.label.replace("\n", " "),
            group=self.group or self.name,
            control=self,
        )

    @property
    def bounds(self) -> QRectF:
        return QRectF(-2, -2, self.width + 4, self.height + 4)

    def draw(self, surface: Surface) -> None:
        surface.stamp(self.bounds, self.x, self.y, _draw_button, self)


def as_labels(controls: Iterable["Control"]) -> list[Button]:
    """In print, a button that says what a figure shows keeps its words and loses its body."""
    worded = (each for each in controls if isinstance(each, Button) and each.label)
    return [replace(each, is_label=True, way_on=False, enabled=True, sign="") for each in worded]


def width_for(label: str) -> float:
    """A large button needs this much to set its label at full size."""
    return width_of(label.replace("\n", " "), Style(30, theme.IVORY, True)) + 26


def _draw_button(canvas: Canvas, look: Button) -> None:
    """Only the way on is cream. One that is chosen glows like a lamp behind the enamel."""
    bounds, cream = look.bounds, look.way_on and look.enabled
    ink = theme.ENGRAVING if cream else theme.SILK_CORE if look.lit else theme.IVORY
    ink = theme.REMOVED if look.struck else ink
    middle, size = bounds.center(), look.height / KEY_SIZE
    if look.is_label:
        ink = theme.REMOVED if look.struck else theme.GILT if look.lit else theme.IVORY
        _draw_label(canvas, look, ink)
        if look.lit or look.struck:
            y = middle.y() if look.struck else look.height - 6
            canvas.line(12, y, look.width - 12, y, pen(ink, 2))
        return
    if not look.enabled:  # or in a light room it would fade to a stock grey
        canvas.shape(colour(UNDER_DISABLED)).drawRoundedRect(bounds.adjusted(3, 3, -3, -3), 10, 10)
    with canvas.faded(1 if look.enabled else 0.4):
        canvas.stretched("button-lit" if cream else "button", bounds)
        if look.lit and not cream:
            glow = canvas.shape(colour(LAMPLIGHT), pen(theme.SILK, 2))
            glow.drawRoundedRect(bounds.adjusted(7, 7, -7, -7), 5, 5)
        _draw_label(canvas, look, ink)
        if look.sign and look.label:
            middle.setX(SIGN_ROOM - 14)
        stroke = pen(ink, 3 * size)
        stroke.setCapStyle(Qt.PenCapStyle.RoundCap)
        for corners in SIGNS.get(look.sign, []):
            canvas.shape(None, stroke).drawPolyline([middle + QPointF(*p) * size for p in corners])
        if look.struck:
            slope = 19 if look.width == look.height or "\n" in look.label else 0
            canvas.line(9, middle.y() + slope, look.width - 9, middle.y() - slope, pen(ink, 2))


def _draw_label(canvas: Canvas, look: Button, ink: str) -> None:
    """On one line, unless it has a place to break and would not fit."""
    middle, room, large = look.bounds.center(), look.width - 18, look.height > KEY_SIZE
    style = Style((34 if large else 30) if len(look.label) == 1 else 30 if large else 23, ink, True)
    chinese = has_chinese(look.label)
    lines = [look.label.replace("\n", "" if chinese else " ")]
    if look.sign:
        middle, room = middle + QPointF(SIGN_ROOM / 2 - 4, 0), room - SIGN_ROOM
    if "\n" in look.label and width_of(lines[0], style) > room:
        lines, style = look.label.splitlines()[:2], style._replace(size=24 if large else 20)
    elif look.larger_text:
        style = fitted(lines[0], style._replace(size=round(1.2 * style.size)), room)
    for row, line in enumerate(lines):
        # Chinese characters stand taller than letters.
        rise = (0.38 if chinese else 0.31) + 1.1 * (row - (len(lines) - 1) / 2)
        canvas.text(line, middle.x(), middle.y() + style.size * rise, style, room=room)


@dataclass(frozen=True)
class Scale:
    """What a slider, a card's arrows or a screen reader's arrow keys move along."""

    place: float  # from 0
    stops: int
    choose: Callable[[int], object] = field(compare=False)

    def reaches(self, by: int) -> bool:
        return 0 <= self.place + by < self.stops

    def go_to(self, place: float) -> None:
        self.choose(max(0, min(round(place), self.stops - 1)))


@dataclass(frozen=True)
class Slider:
    name: str
    track: QRectF
    scale: Scale
    label: str = ""
    group: str = ""
    reading: str = ""  # for a screen reader: what it is set to

    @property
    def _knob(self) -> QPointF:
        share = self.scale.place / max(1, self.scale.stops - 1)
        return QPointF(self.track.left() + self.track.width() * share, self.track.center().y())

    def target(self) -> Target:
        track, scale = self.track, self.scale

        def slide(point: QPointF) -> None:
            scale.go_to((point.x() - track.left()) / track.width() * (scale.stops - 1))

        return Target(
            self.name,
            track.adjusted(-24, -23, 24, 23),
            slide,
            drag=slide,
            focusable=True,
            step=lambda by: scale.go_to(scale.place + by),
            spot=self._knob,
            label=self.label,
            group=self.group or self.name,
            control=self,
        )

    def draw(self, surface: Surface) -> None:
        corner, width, height = self.track.topLeft(), self.track.width(), self.track.height()
        bounds = QRectF(-2, -2, width + 4, height + 4)
        surface.stamp(bounds, corner.x(), corner.y(), _draw_groove, width, height)
        surface.sprite("dial", self._knob.x(), self._knob.y(), 0.7, 0.7)


def _draw_groove(canvas: Canvas, width: float, height: float) -> None:
    groove = QRectF(0, 0, width, height)
    canvas.shape(colour(GROOVE), pen(theme.BRASS, 2)).drawRoundedRect(groove, 5, 5)


class Legend(NamedTuple):
    """Words that stand among a console's controls."""

    text: str
    left: float
    width: float
    top: float = DRAWER_ROW

    def draw(self, surface: Surface) -> None:
        surface.text(self.text, self.left + self.width / 2, self.top + 44, LEGEND, room=self.width)


Control = Button | Slider
Fitting = Control | Legend


def draw_fittings(surface: Surface, fittings: Iterable[Fitting], opacity: float) -> None:
    with surface.faded(opacity):
        for each in fittings:
            each.draw(surface)


def targets_of(fittings: Iterable[Fitting]) -> list[Target]:
    return [each.target() for each in fittings if not isinstance(each, Legend)]
