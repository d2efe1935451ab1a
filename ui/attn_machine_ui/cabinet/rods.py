"""Letters become numbers: the letter's rod and its place's rod are added, and enter the tube."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainterPath

from attn_machine.exhibit.cabinet.arrangement import Opens
from attn_machine.exhibit.cabinet.reading import BANDS, Reading
from attn_machine.exhibit.cabinet.travel import leg_of
from attn_machine.exhibit.changes import cabinet_actions
from attn_machine.exhibit.scene import Focus
from attn_machine_assets import dimensions as size
from attn_machine_ui.cabinet.base import CabinetPart, around, cut_down
from attn_machine_ui.drawing import theme
from attn_machine_ui.drawing.canvas import Canvas, Surface
from attn_machine_ui.drawing.inks import pen
from attn_machine_ui.drawing.lettering import Style
from attn_machine_ui.drawing.motion import clamp, ease_both, mix
from attn_machine_ui.drawing.scales import band_level, band_shade
from attn_machine_ui.drawing.silk import draw_stripes
from attn_machine_ui.staging.fittings import stamp_figure, stamp_symbol
from attn_machine_ui.staging.part import Target
from attn_machine_ui.staging.pieces import write_piece

WIDTH, CAP = size.CASE_ROD[0], size.CASE_ROD_CAP
PLACES = -330, 60, 420  # These are the three rods' distances from the case's middle.
HOSE_ROOM = 26
NAME, SIGN = Style(28, theme.SMALL_PRINT), Style(76, theme.GILT)


class Rods(CabinetPart):
    def set_up(self) -> None:
        self.shades = self.glide(np.zeros((3, min(BANDS, self.shape.d_model))))
        self._added = self.motion.stately(1, 2.0)
        self._glides.append(self._added)
        self._letter, self._place, self._can_move = "", 0, False

    def is_wanted(self, reading: Reading) -> bool:
        opens = reading.arrangement.opens
        in_turn = opens == Opens.IN_TURN and leg_of(self.selection.notch)[0] == 0
        is_open = opens == Opens.RODS and reading.focus == Focus.RODS
        return (is_open or in_turn) and self.state.asker is not None

    def take_reading(self, reading: Reading) -> None:
        state, rods = self.state, reading.rods()
        if rods is None:  # A slow machine is at work, and the rods are left blank.
            rods = np.zeros_like(self.shades.now)
        letter = state.pieces[state.asker or 0]
        if letter != self._letter or float(self._standing) < 0.5:  # It is let out of its tile anew.
            self._added.jump(0)
            self._added.to(1)
            self.shades.jump(band_shade(rods))
        self.shades.to(band_shade(rods))
        self._letter, self._place = letter, state.asker or 0
        is_free = cabinet_actions.can_rearrange(state)
        self._can_move = is_free and reading.arrangement.opens == Opens.RODS

    def describe(self) -> dict[str, str]:
        if not self.stands:
            return {}
        told = self.words(
            "cabinet.rods_are", letter=self.words.symbol(self._letter), place=self._place + 1
        )
        return {self.words("cabinet.rods"): told}

    def _rod(self, zone: QRectF, number: float) -> QRectF:
        x = zone.center().x() + float(np.interp(number, range(3), PLACES))
        return QRectF(x - WIDTH / 2, zone.top() + HOSE_ROOM, WIDTH, zone.height() - 2 * HOSE_ROOM)

    def draw(self, surface: Surface) -> None:
        zone, cranked = self.layout.frame.rods, self.layout.work_done(-1)
        done = float(self._added) if cranked is None else min(1, cranked)
        risen, slid = clamp(done / 0.3), ease_both(clamp((done - 0.3) / 0.6))
        if zone.height() < 4 * HOSE_ROOM:
            return
        with surface.faded(clamp((zone.height() - 4 * HOSE_ROOM) / 40)):
            surface.once(zone, lambda on: self._draw_hoses(on, zone, done > 0.9))
            self._draw_labels(surface, zone)
            first = self._rod(zone, 0)
            with surface.clipped(first.adjusted(-9, first.height() * (1 - risen), 9, 0)):
                self._draw_rod(surface, first, 0)
            self._draw_rod(surface, self._rod(zone, 1), 1)
            if 0 < slid < 1:  # A copy of each slides over to where they are added.
                for number, opacity in ((0, 1.0), (1, 0.55)):
                    with surface.faded(opacity):
                        self._draw_rod(surface, self._rod(zone, mix(number, 2, slid)), number)
            with surface.faded(clamp(8 * slid - 7)):
                self._draw_rod(surface, self._rod(zone, 2), 2)

    def _draw_rod(self, surface: Surface, area: QRectF, number: int) -> None:
        draw_rod(surface, area, tuple(band_level(self.shades.now[number]).tolist()))

    def _draw_hoses(self, canvas: Canvas, zone: QRectF, enters: bool) -> None:
        """One runs from the tile to its rod, and one from the sum to the tube."""
        x, first, last = self.layout.asker_x, self._rod(zone, 0), self._rod(zone, 2)
        runs = [(zone.bottom(), first.center().x(), first.bottom())]
        runs += [(zone.top(), last.center().x(), last.top())] * enters
        for y, rod_x, rod_y in runs:
            draw_hose(canvas, QPointF(x, y), QPointF(rod_x, rod_y))

    def _draw_labels(self, surface: Surface, zone: QRectF) -> None:
        words, y = self.words, zone.center().y()
        own, place, total = (self._rod(zone, number) for number in range(3))
        for sign, rod in (("+", own), ("=", place)):
            stamp_figure(surface, sign, rod.right() + 44 + 76 * (sign == "="), y + 22, SIGN)
        large = Style(64, theme.SILVER, bold=True)
        for entry, rod in (("letter", own), ("place", place)):
            wider = 44 * (rod is own and not self.state.drawn_whole)
            stamp_figure(surface, words(f"cabinet.{entry}"), rod.left() - 76 - wider, y - 36, NAME)
        if self.state.drawn_whole:
            stamp_symbol(surface, self._letter, own.left() - 76, y + 26, large)
        else:
            piece = words.piece(self._letter), 0, 0, large._replace(size=52), 220
            surface.stamp(QRectF(-120, -60, 240, 84), own.left() - 120, y + 26, write_piece, *piece)
        stamp_figure(surface, str(self._place + 1), place.left() - 76, y + 26, large)
        stamp_figure(surface, words("cabinet.sum"), total.right() + 66, y + 8, NAME)
        for by, at in self._arrows(zone):
            surface.sprite("case-handle", at.x(), at.y())
            stamp_figure(
                surface, "‹" if by < 0 else "›", at.x(), at.y() + 10, Style(46, theme.IVORY, True)
            )

    def _arrows(self, zone: QRectF) -> list[tuple[int, QPointF]]:
        middle = QPointF(self._rod(zone, 1).left() - 76, zone.center().y() + 72)
        ways = (by for by in (-1, 1) if 0 <= self._place + by < len(self.state.shown))
        return [
            (by, middle + QPointF(32 * by, 0)) for by in ways if self._can_move and not self.printed
        ]

    def targets(self) -> list[Target]:
        """Touching an arrow does what dragging the tile does."""
        return [
            Target(
                f"move.{'back' if by < 0 else 'on'}",
                around(at, 32),
                lambda _, by=by: cabinet_actions.move_letter(self.state, self._place + by),  # type: ignore[misc]
                focusable=True,
                label=self.words("cabinet.move_back" if by < 0 else "cabinet.move_on"),
            )
            for by, at in self._arrows(self.layout.rest.rods)
        ]


def draw_rod(surface: Surface, area: QRectF, stripes: tuple[int, ...]) -> None:
    height = round(area.height())
    surface.stamp(
        QRectF(0, 0, WIDTH, height), area.left(), area.top(), _draw_bands, stripes, height
    )
    cut_down(surface, "case-rod", size.CASE_ROD, area)


def draw_hose(canvas: Canvas, start: QPointF, end: QPointF) -> None:
    hose, halfway = QPainterPath(start), (start.y() + end.y()) / 2
    for corner in (QPointF(start.x(), halfway), QPointF(end.x(), halfway), end):
        hose.lineTo(corner)
    for stroke in (pen(theme.DARK_SILVER, 9), pen(theme.SILVER, 4)):
        canvas.shape(None, stroke).drawPath(hose)


def _draw_bands(canvas: Canvas, stripes: tuple[int, ...], height: int) -> None:
    draw_stripes(canvas, QRectF(3, CAP, WIDTH - 6, height - 2 * CAP), stripes, upright=False)
