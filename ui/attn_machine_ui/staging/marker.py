"""Marks the thing to touch: a ring round a control, and a hand on a part of the machine."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainterPath, QTransform

from attn_machine_ui.drawing import theme
from attn_machine_ui.drawing.canvas import Canvas, Surface
from attn_machine_ui.drawing.inks import colour, pen
from attn_machine_ui.staging.layout import HEIGHT
from attn_machine_ui.staging.part import Target

GLOW = "#3db8ff"  # a colour that means nothing on the machine
HALO, RIM = 16, 32
SMALL = 125  # a hand would hide so small a part, and its label
LOWEST_HAND = 760
KNOB = QRectF(-30, -30, 60, 60)
# A hand with its forefinger's tip at the origin, as rounded bars: left, top, width, height.
_FINGERS = (-8, 0, 16, 62), (7, 26, 15, 36), (21, 30, 14, 34), (34, 36, 13, 32)
_PALM, _THUMB = (-8, 44, 55, 44), (-8, -22, 16, 46)


class Mark(NamedTuple):
    name: str
    box: QRectF
    fingertip: QPointF | None  # None for a ring

    @property
    def points_down(self) -> bool:
        """At the top of a thing, or near the console, the hand comes from above and hides less."""
        y = self.fingertip.y() if self.fingertip else 0
        return y > LOWEST_HAND or y < self.box.top() + 0.2 * min(self.box.height(), 150)


def find_mark(name: str, targets: Sequence[Target]) -> Mark | None:
    """By a target's name or its group's. If that is put away, by the button that brings it out."""
    for wanted in (name, f"drawer.{name}", "console"):
        if found := [each for each in targets if wanted in (each.name, each.group)]:
            box, first = QRectF(), found[0]
            for each in found:
                box |= each.box
            box.setBottom(min(box.bottom(), HEIGHT - 6))
            if first.group and first.spot:  # a slider
                return Mark(wanted, KNOB.translated(first.spot), None)
            ringed = first.group or max(box.width(), box.height()) < SMALL
            return Mark(wanted, box, first.spot or (None if ringed else box.center()))
    return None


def draw_mark(surface: Surface, mark: Mark) -> None:
    if mark.fingertip is None:
        size = mark.box.width(), mark.box.height()
        bounds = QRectF(0, 0, *size).adjusted(-HALO, -HALO, HALO, HALO)
        surface.stamp(bounds, mark.box.left(), mark.box.top(), _draw_ring, *size)
    else:
        at = mark.fingertip
        surface.stamp(QRectF(-40, -116, 150, 232), at.x(), at.y(), _draw_hand, mark.points_down)


def _draw_ring(canvas: Canvas, width: float, height: float) -> None:
    ring = QRectF(0, 0, width, height).adjusted(-2, -2, 2, 2)
    for breadth, alpha in ((16, 30), (10, 50), (3, 255)):
        canvas.shape(None, pen(GLOW, breadth, alpha)).drawRoundedRect(ring, 15, 15)


def _draw_hand(canvas: Canvas, downwards: bool) -> None:
    """The finger stops at the rim of an open ring, so that what is inside stays in sight."""
    for breadth, alpha in ((10, 60), (3.5, 255)):
        canvas.shape(None, pen(GLOW, breadth, alpha)).drawEllipse(QPointF(), RIM, RIM)
    painter = canvas.painter
    painter.save()
    painter.scale(1, -1 if downwards else 1)
    painter.rotate(-28)
    painter.translate(0, RIM)
    painter.scale(0.85, 0.85)
    bars = [_bar(*finger) for finger in _FINGERS]
    thumb = QTransform().translate(-10, 62).rotate(-38).map(_bar(*_THUMB))
    hand = _bar(*_PALM, 18) | thumb
    for bar in bars:
        hand |= bar
    painter.fillPath(hand.translated(1, 5), colour(theme.BLACK, 110))
    canvas.shape(colour(theme.WHITE), pen(theme.ENGRAVING, 2.5)).drawPath(hand)
    for left, top, *_ in _FINGERS[1:]:
        canvas.line(left + 0.5, top + 6, left + 0.5, top + 20, pen(theme.ENGRAVING, 1.8))
    painter.restore()


def _bar(left: float, top: float, width: float, height: float, corner: float = 0) -> QPainterPath:
    bar, corner = QPainterPath(), corner or width / 2
    bar.addRoundedRect(left, top, width, height, corner, corner)
    return bar
