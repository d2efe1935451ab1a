"""A dial for each letter's score, the baffle that hides later letters, and one large dial."""

import math
from collections.abc import Hashable

from PySide6.QtCore import QPointF, QRectF

from attn_machine.exhibit.cabinet.arrangement import Bay
from attn_machine.exhibit.cabinet.reading import Reading
from attn_machine.exhibit.changes import actions, cabinet_actions
from attn_machine.exhibit.scene import Focus
from attn_machine_assets import dimensions as size
from attn_machine_ui.cabinet.base import CabinetPart, around, cut_down, send
from attn_machine_ui.drawing import theme
from attn_machine_ui.drawing.canvas import Canvas, Surface
from attn_machine_ui.drawing.inks import colour, pen
from attn_machine_ui.drawing.lettering import Style
from attn_machine_ui.drawing.motion import clamp
from attn_machine_ui.drawing.scales import dial_angle
from attn_machine_ui.i18n.words import signed
from attn_machine_ui.staging.fittings import draw_needle, stamp_figure, stamp_symbol, tag
from attn_machine_ui.staging.part import Target
from attn_machine_ui.staging.pieces import write_piece

LARGE, LARGE_X = 122, 152  # These are the large dial's radius and its place in the bay.
AROUND_A_DIAL = around(QPointF(), size.CASE_DIAL_RADIUS + 6)
SMALL = 14  # A dial of less radius is one stamp with its needle.
AROUND_A_SMALL_DIAL = around(QPointF(), SMALL + 2)
NUMERALS = -40, -20, -10, 0, 10, 20, 40
DRAG_A_POINT = 24  # A finger travels this far for one point of score.
A_STEP = 0.5  # An arrow key turns a dial by this much.


class Dials(CabinetPart):
    def set_up(self) -> None:
        self.scores, self._large = self.glide(), self.glide()
        self._storey, self._asker, self._in_hand = 0, 0, -1
        self._unread = 0  # A sliding query has not yet reached this many dials.
        self._turned: set[int] = set()
        self._letter, self._figure, self._has_large = "", "", False
        self._grip: tuple[QPointF, int, float] = QPointF(), 0, 0

    def is_wanted(self, reading: Reading) -> bool:
        return reading.arrangement.dials and bool(reading.open_storeys and self.state.shown)

    def take_reading(self, reading: Reading) -> None:
        state, scores, dial = self.state, reading.scores, reading.dial
        self._storey, self._asker = reading.open_storeys[0], state.asker or 0
        self._in_hand = -1 if dial is None else dial
        self._unread = (
            self._asker + 1 if scores is None else self._in_hand * (reading.focus == Focus.QUERY)
        )
        shown = [0.0] * self._unread + ([] if scores is None else scores[self._unread :].tolist())
        send(self.scores, shown)
        self._turned = {n for n in range(len(shown)) if cabinet_actions.is_turned(state, n)}
        self._has_large = reading.arrangement.bay == Bay.DIAL
        self._letter = "" if dial is None else state.pieces[dial]
        self._figure = "" if dial is None else signed(shown[dial], 1)
        self._large.to(0 if dial is None else shown[dial])

    def describe(self) -> dict[str, str]:
        if not (self.stands and self._letter):
            return {}
        told = self.words("cabinet.scores", key=self.words.symbol(self._letter), score=self._figure)
        return {self.words("cabinet.dials"): told}

    def _radius(self, slot: int) -> int:
        return max(4, min(size.CASE_DIAL_RADIUS, self.layout.width(slot) // 2 - 1))

    def body_look(self) -> Hashable:
        return self._storey, self._has_large

    def draw_body(self, surface: Surface) -> None:
        frame = self.layout.frame
        with surface.clipped(frame.under_rack(self._storey)):
            self.strip(surface, frame.shelf(self._storey).center().y(), 48, self._draw_faces)
        with surface.faded(self._large_opacity):
            centre = self._large_centre
            draw_pedestal(surface, centre.x(), centre.y(), frame.foot)
            surface.stamp(around(QPointF(), LARGE + 24), centre.x(), centre.y(), _draw_large_face)

    def _draw_faces(self, surface: Surface, y: float = 0) -> None:
        for slot, x in enumerate(self.layout.middles(range(len(self.layout.widths))).tolist()):
            if (radius := self._radius(slot)) >= SMALL:
                _draw_face(surface, x, y, radius)

    def draw(self, surface: Surface) -> None:
        layout, frame, scores = self.layout, self.layout.frame, self.scores.now.tolist()
        shelf = frame.shelf(self._storey)
        xs, y = layout.middles(range(len(scores))).tolist(), shelf.center().y()
        with surface.clipped(frame.under_rack(self._storey)):
            share = self._radius(self._asker) / size.CASE_DIAL_RADIUS
            surface.sprite("case-dial-silver", layout.middle(self._asker), y, share, share)
            for slot, (x, score) in enumerate(zip(xs, scores, strict=True)):
                radius, angle = self._radius(slot), 2 * round(dial_angle(score) / 2)
                if radius < SMALL:
                    rough = None if slot < self._unread else 10 * round(angle / 10)
                    surface.stamp(AROUND_A_SMALL_DIAL, x, y, _draw_small_dial, rough, radius)
                elif slot < self._unread:
                    surface.stamp(AROUND_A_DIAL, x, y, _draw_shade, radius)
                else:
                    reach = around(QPointF(), 0.75 * radius + 1)
                    surface.stamp(reach, x, y, draw_needle, angle, radius, slot in self._turned)
            if 0 <= self._in_hand < len(xs):
                ring = self._radius(self._in_hand)
                surface.stamp(AROUND_A_DIAL, xs[self._in_hand], y, _draw_ring, ring)
            cut_down(surface, "case-baffle", size.CASE_BAFFLE, self._baffle(shelf, layout.asker_x))
        with surface.faded(self._large_opacity):
            self._draw_large(surface, self._large_centre)

    @property
    def _large_opacity(self) -> float:
        return self._has_large * clamp((self.layout.frame.left - LARGE_X - LARGE) / 20)

    def _baffle(self, shelf: QRectF, asker_x: float) -> QRectF:
        """It always runs on behind the post, so that its far end is never seen."""
        left = asker_x + self.layout.width(self._asker) / 2 + 2
        return QRectF(left, shelf.top() + 6, size.CASE_BAFFLE[0], size.CASE_BAFFLE[1])

    @property
    def _large_centre(self) -> QPointF:
        return QPointF(LARGE_X, self.layout.frame.foot - 350)

    def _draw_large(self, surface: Surface, centre: QPointF) -> None:
        x, y, bounds = centre.x(), centre.y(), around(QPointF(), 0.75 * LARGE)
        if self._letter:
            angle, is_turned = round(dial_angle(float(self._large))), self._in_hand in self._turned
            surface.stamp(bounds, x, y, draw_needle, angle, LARGE, is_turned)
            plate = QRectF(x - 100, y + LARGE + 20, 200, 96)
            tag(surface, plate, theme.ENAMEL)
            stamp_figure(
                surface, self.words("cabinet.score_for"), x, plate.top() + 30, Style(24, theme.GILT)
            )
            letter, foot = Style(48, theme.IVORY, True), plate.bottom() - 18
            if self.state.drawn_whole:
                stamp_symbol(surface, self._letter, x - 55, foot, letter)
            else:  # A piece needs a line to itself.
                tag(surface, QRectF(x - 125, plate.bottom() + 6, 250, 60), theme.ENAMEL)
                piece = self.words.piece(self._letter), 0, 0, letter._replace(size=40), 236
                surface.stamp(QRectF(-125, -46, 250, 64), x, foot + 66, write_piece, *piece)
            stamp_figure(
                surface,
                self._figure,
                x + 30 * self.state.drawn_whole,
                plate.bottom() - 18,
                Style(44, theme.SILK_CORE),
            )

    def targets(self) -> list[Target]:
        layout, state, words = self.layout, self.state, self.words
        shelf = layout.rest.shelf(self._storey)
        baffle = self._baffle(shelf, layout.box_at_rest(self._asker).center().x()) & shelf

        def move_baffle(point: QPointF) -> None:
            actions.ask(state, layout.slot_at(point.x() - layout.width(self._asker) / 2))

        def touch_baffle(point: QPointF) -> None:
            """A touch uncovers the letter under it. Where there is none, it covers one more."""
            slot = layout.slot_at(point.x())
            actions.ask(state, slot if self._asker < slot < len(state.shown) else self._asker - 1)

        found = [
            Target(
                "baffle",
                baffle,
                touch_baffle,
                move_baffle,
                focusable=True,
                step=lambda by: actions.step_asker(state, by),
                label=words("heading.baffle"),
                spot=QPointF(baffle.left() + 16, baffle.center().y()),
            )
        ]
        if self._in_hand < 0 or layout.reading.focus == Focus.QUERY:
            return found

        def dial_at(slot: int) -> QPointF:
            return QPointF(layout.box_at_rest(slot).center().x(), shelf.center().y())

        in_hand, scores = self._in_hand, self.scores.target
        # The hand points at a letter some way from the thread, where a turn has most to show.
        other = in_hand + 3 if in_hand + 3 < self._asker else max(0, in_hand - 3)
        found += [
            Target(
                "dial",
                around(dial_at(in_hand), self._radius(in_hand)),
                self._take_hold,
                self._turn,
                focusable=True,
                enter_presses=True,
                step=lambda by: cabinet_actions.choose_dial(state, in_hand + by),
                label=words("cabinet.dials"),
            ),
            Target("dials", shelf, self._take_hold, self._turn, spot=dial_at(other)),
        ]
        if self._has_large and not state.machine.is_slow:

            def turn(by: int) -> None:
                cabinet_actions.turn_dial(state, in_hand, float(scores[in_hand]) + A_STEP * by)

            found.append(
                Target(
                    "large dial",
                    around(self._large_centre, LARGE),
                    lambda point: self._take_hold(point, in_hand),
                    self._turn,
                    focusable=True,
                    enter_presses=True,
                    step=turn,
                    label=words("cabinet.turn"),
                )
            )
        return found

    def _take_hold(self, point: QPointF, slot: int | None = None) -> None:
        """A slow machine could not keep up with a drag, so there only a touch turns a dial."""
        state = self.state
        slot = (
            actions.within(self.layout.slot_at(point.x()), self._asker + 1)
            if slot is None
            else slot
        )
        if state.machine.is_slow:
            if not state.working:
                cabinet_actions.touch_dial(state, slot)
            return
        was, had_been_turned = float(self.scores.target[slot]), slot in self._turned
        cabinet_actions.touch_dial(state, slot)
        self._grip = point, slot, was if had_been_turned else float(self.scores.target[slot])

    def _turn(self, point: QPointF) -> None:
        """A drag up or to the right raises the score."""
        start, slot, score = self._grip
        moved = point - start
        if not self.state.machine.is_slow:
            cabinet_actions.turn_dial(
                self.state, slot, score + (moved.x() - moved.y()) / DRAG_A_POINT
            )


def draw_pedestal(surface: Surface, x: float, top: float, foot: float) -> None:
    """An instrument in the bay stands on a turned column."""
    with surface.clipped(QRectF(x - 150, top, 300, foot - top + 20)):
        surface.sprite("face-crank", x, foot - size.FACE_CRANK_DROP)


def _draw_face(surface: Surface, x: float, y: float, radius: int) -> None:
    share = radius / size.CASE_DIAL_RADIUS
    surface.sprite("case-dial", x, y, share, share)


def _draw_small_dial(canvas: Canvas, angle: int | None, radius: int) -> None:
    _draw_face(canvas, 0, 0, radius)
    if angle is None:
        _draw_shade(canvas, radius)
    else:
        draw_needle(canvas, angle, radius, False)


def _draw_shade(canvas: Canvas, radius: int) -> None:
    canvas.shape(colour(theme.ENAMEL, 185)).drawEllipse(QPointF(), radius + 0.5, radius + 0.5)


def _draw_ring(canvas: Canvas, radius: int) -> None:
    canvas.shape(None, pen(theme.SILK_CORE, 3)).drawEllipse(QPointF(), radius + 3, radius + 3)


def _draw_large_face(canvas: Canvas) -> None:
    share = LARGE / size.CASE_DIAL_RADIUS
    canvas.sprite("case-dial", 0, 0, share, share)
    for score in NUMERALS:
        angle, reach = math.radians(dial_angle(score)), 0.47 * LARGE
        at = QPointF(math.sin(angle), -math.cos(angle)) * reach
        canvas.text(signed(score, 0), at.x(), at.y() + 6, Style(20, theme.ENGRAVING))
