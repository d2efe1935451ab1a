"""Loupes: a few full-sized sorts above a crowded row. Where they stand, and their frames."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF

from attn_machine_assets.dimensions import BED_WIDTH, SORT_RISE, SORT_Z, WIDEST_PITCH
from attn_machine_ui.drawing import theme
from attn_machine_ui.drawing.canvas import Canvas, Surface
from attn_machine_ui.drawing.inks import colour, pen
from attn_machine_ui.drawing.motion import clamp
from attn_machine_ui.parts.brass_type.sorts import HEIGHT, face
from attn_machine_ui.staging.layout import place

ROW_LEFT, ROW_TOP = place(0, SORT_RISE, SORT_Z[1])
TOP = ROW_TOP - HEIGHT + 2  # between the first rack's lamps and the row's own letters
LEFTMOST, RIGHTMOST = ROW_LEFT - 4, ROW_LEFT + BED_WIDTH + 40
REACH = 2  # letters on either side of the one that matters
RIM = 4
APART = 24


class Loupe(NamedTuple):
    slots: range
    left: float

    @property
    def box(self) -> QRectF:
        return QRectF(self.left, TOP, WIDEST_PITCH * len(self.slots), HEIGHT)

    def tile(self, slot: int) -> QRectF:
        return face(self.left + WIDEST_PITCH * (slot - self.slots.start + 0.5), TOP)


def lay_out(
    subjects: Sequence[int], count: int, pitch: float, pin: tuple[int, float] | None
) -> list[Loupe]:
    """For one or two subjects among `count` slots. A `pin` is a slot, and the x that it keeps."""
    spans = [range(max(0, s - REACH), min(count, s + REACH + 1)) for s in sorted(subjects)]
    if spans[0].stop >= spans[-1].start:
        spans = [range(spans[0].start, spans[-1].stop)]
    # The pinned loupe, or else the right-hand one, is placed first, and the other makes way.
    spans.sort(key=lambda span: (pin is not None and pin[0] in span, span.start), reverse=True)
    first = _pinned(spans[0], *pin) if pin and pin[0] in spans[0] else _over(spans[0], pitch)
    return [first, *(_beside(first, _over(span, pitch)) for span in spans[1:])]


def _over(slots: range, pitch: float) -> Loupe:
    width = WIDEST_PITCH * len(slots)
    middle = ROW_LEFT + pitch * (slots.start + slots.stop) / 2
    return Loupe(slots, clamp(middle - width / 2, LEFTMOST, RIGHTMOST - width))


def _pinned(slots: range, slot: int, x: float) -> Loupe:
    """It cannot slide, so it sheds the sorts that would hang over the bed's ends."""
    before, after = (max(0, int(room / WIDEST_PITCH)) for room in (x - LEFTMOST, RIGHTMOST - x))
    kept = range(max(slots.start, slot - before), min(slots.stop, slot + after + 1))
    return Loupe(kept, x - WIDEST_PITCH * (slot - kept.start + 0.5))


def _beside(first: Loupe, loupe: Loupe) -> Loupe:
    """On the side where its letters are, unless the bed has no room there."""
    width = loupe.box.width()
    before = min(loupe.left, first.left - APART - width)
    after = max(loupe.left, first.box.right() + APART)
    fits_before, fits_after = before >= LEFTMOST - WIDEST_PITCH, after + width <= RIGHTMOST
    earlier = loupe.slots.start < first.slots.start
    return loupe._replace(left=before if fits_before and (earlier or not fits_after) else after)


def draw_frame(surface: Surface, loupe: Loupe, pitch: float, ink: str) -> None:
    """Its rim, and the neck that ties it to the same letters in the row."""
    rim = loupe.box.adjusted(-RIM, -RIM, RIM, RIM)
    left, right = (ROW_LEFT + pitch * slot for slot in (loupe.slots.start, loupe.slots.stop))
    in_row = QRectF(QPointF(left, ROW_TOP + 18), QPointF(right, ROW_TOP + HEIGHT + 1))

    def draw(canvas: Canvas) -> None:
        neck = [rim.bottomLeft(), rim.bottomRight(), in_row.topRight(), in_row.topLeft()]
        canvas.shape(colour(theme.ENAMEL, 215)).drawPolygon(neck)
        canvas.shape(None, pen(theme.ENAMEL, 2.5)).drawRect(in_row)
        canvas.shape(colour(theme.ENAMEL), pen(ink, 2.5)).drawRoundedRect(rim, 6, 6)

    surface.once((rim | in_row).adjusted(-3, -3, 3, 3), draw)
