"""Rotary positions: over each piece, clocks whose hands its place has turned."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from attn_machine.exhibit.cabinet.arrangement import Bay
from attn_machine.exhibit.cabinet.clocks import Clocks, clocks_of
from attn_machine.exhibit.cabinet.reading import Reading
from attn_machine.exhibit.changes import cabinet_actions, deep_actions
from attn_machine_assets import dimensions as size
from attn_machine_ui.cabinet.base import CabinetPart, around, cut_down, send
from attn_machine_ui.cabinet.storeys import CEILING, LEFT_OF, Frame
from attn_machine_ui.drawing import theme
from attn_machine_ui.drawing.canvas import LEFT, Canvas, Surface
from attn_machine_ui.drawing.inks import colour, pen
from attn_machine_ui.drawing.lettering import Style
from attn_machine_ui.drawing.motion import clamp
from attn_machine_ui.staging.fittings import draw_needle, stamp_figure
from attn_machine_ui.staging.part import Target
from attn_machine_ui.staging.staging import has_seal

BOARD_LEFT, BOARD_WIDTH, ARROWS = 20, 392, 96
LARGE = 74  # This is the radius of a clock on the board.


class ClockFaces(CabinetPart):
    def set_up(self) -> None:
        self.angles, self._hands = self.glide(), self.glide()
        self._hands.seconds = 0.6
        self._clocks: Clocks | None = None
        self._storey, self._ways = 0, list[int]()

    def is_wanted(self, reading: Reading) -> bool:
        return reading.arrangement.bay == Bay.CLOCKS and self.state.asker is not None

    def take_reading(self, reading: Reading) -> None:
        state, self._storey = self.state, reading.open_storeys[0]
        self._clocks = clocks = clocks_of(state)
        assert clocks is not None
        send(self.angles, clocks.angles)
        send(self._hands, clocks.angles[:, [clocks.key, clocks.asker]])
        places = range(state.machine.tokenizer.start is not None, len(state.shown))
        can_move = cabinet_actions.can_rearrange(state)
        can_move = can_move and not self.printed
        self._ways = [by for by in (-1, 1) if can_move and clocks.asker + by in places]

    def describe(self) -> dict[str, str]:
        if not (self.stands and self._clocks):
            return {}
        gaps = ", ".join(f"{abs(gap):.0f}°" for gap in self._clocks.gaps)
        return {self.words("deep.between_hands"): gaps}

    def _board(self, frame: Frame) -> QRectF:
        return QRectF(BOARD_LEFT, CEILING - 46, BOARD_WIDTH, frame.foot - CEILING + 46)

    def _arrow(self, frame: Frame, by: int) -> QPointF:
        board = self._board(frame)
        return QPointF(board.center().x() + 134 * by, board.bottom() - 58)

    def draw(self, surface: Surface) -> None:
        if clocks := self._clocks:
            self._draw_rows(surface, clocks)
            with surface.faded(clamp(1 - (LEFT_OF[Bay.CLOCKS] - self.layout.frame.left) / 80)):
                self._draw_board(surface, clocks)

    def _draw_rows(self, surface: Surface, clocks: Clocks) -> None:
        layout, zone = self.layout, self.layout.frame.stretches[self._storey + 1]
        rows = self.angles.now
        pitch = layout.rest.stretches[self._storey + 1].height() / len(rows)
        xs = layout.middles(range(rows.shape[1])).tolist()
        with surface.clipped(zone):
            for row, angles in enumerate(np.rint(rows).astype(int).tolist()):
                y = zone.bottom() - pitch * (len(rows) - row - 0.5)
                for place, (x, angle) in enumerate(zip(xs, angles, strict=True)):
                    radius = max(4, int(min(38, pitch / 2 - 4, layout.width(place) / 2 - 1)))
                    bounds = around(QPointF(), radius + 8)
                    with surface.faded(1 if place in (clocks.key, clocks.asker) else 0.8):
                        is_asker, is_key = place == clocks.asker, place == clocks.key
                        surface.stamp(bounds, x, y, _draw_face, radius, is_asker, is_key)
                        surface.stamp(bounds, x, y, draw_needle, angle % 360, radius, False)

    def _draw_board(self, surface: Surface, clocks: Clocks) -> None:
        """Each of its clocks has both hands: the asker's, and that of the word in hand."""
        frame, words = self.layout.frame, self.words
        board = self._board(frame)
        cut_down(surface, "case-board", size.CASE_BOARD, board)
        rim = 66 if has_seal(self.state.scene) else 26  # The seal stands on the board's corner.
        pitch = (board.height() - ARROWS - rim) / len(clocks.pairs)
        radius = int(min(LARGE, pitch / 2 - 4))
        bounds, left = around(QPointF(), radius + 14), board.left() + 2 * LARGE + 50
        for row, (key, asker) in enumerate(np.rint(self._hands.now).astype(int).tolist()):
            x, y = board.left() + 34 + LARGE, board.top() + rim + pitch * (row + 0.5)
            surface.stamp(bounds, x, y, _draw_face, radius, False, False)
            surface.stamp(bounds, x, y, _draw_hands, key, asker, radius)
            pair = words("deep.pair", number=clocks.pairs[row] + 1, count=self.shape.d_head // 2)
            rate = words("deep.rate", degrees=f"{clocks.rates[row]:.1f}")
            gap = words("deep.gap", degrees=f"{abs(clocks.gaps[row]):.0f}")
            surface.text(pair, left, y - 32, Style(24, theme.GILT), LEFT, 172)
            surface.text(rate, left, y, Style(24, theme.SMALL_PRINT), LEFT, 172)
            surface.text(gap, left, y + 44, Style(36, theme.SILK_CORE), LEFT, 172)
        for by in self._ways:
            at, sign = self._arrow(frame, by), "‹" if by < 0 else "›"
            surface.sprite("case-handle", at.x(), at.y())
            stamp_figure(surface, sign, at.x(), at.y() + 10, Style(46, theme.IVORY, True))
        if self._ways:
            at = self._arrow(frame, 0)
            surface.text(words("deep.move"), at.x(), at.y() + 8, Style(26, theme.IVORY), room=200)

    def targets(self) -> list[Target]:
        state, layout, clocks = self.state, self.layout, self._clocks
        assert clocks is not None

        def choose(point: QPointF) -> None:
            deep_actions.seek(state, layout.slot_at(point.x()))

        def arrow(by: int) -> Target:
            return Target(
                f"move.{'back' if by < 0 else 'on'}",
                around(self._arrow(layout.rest, by), 36),
                lambda _: cabinet_actions.move_letter(state, clocks.asker + by),
                focusable=True,
                label=self.words("cabinet.move_back" if by < 0 else "cabinet.move_on"),
            )

        faces = Target(
            "clocks",
            layout.rest.stretches[self._storey + 1],
            choose,
            choose,
            focusable=True,
            step=lambda by: deep_actions.seek(state, clocks.key + by),
            label=self.words("deep.clocks"),
        )
        return [faces, *map(arrow, self._ways)]


def _draw_face(canvas: Canvas, radius: int, is_asker: bool, is_key: bool) -> None:
    """A clock goes all the way round, so it has twelve even marks in place of a dial's scale."""
    share = radius / size.CASE_DIAL_RADIUS
    canvas.sprite("case-dial-silver" if is_asker else "case-dial", 0, 0, share, share)
    face = share * (size.CASE_DIAL_FACE - 1)
    canvas.shape(colour(theme.SILVER if is_asker else theme.PAPER)).drawEllipse(
        QPointF(), face, face
    )
    for turn in np.radians(np.arange(0, 360, 30)) if radius >= 14 else ():
        x, y = face * np.sin(turn), face * np.cos(turn)
        canvas.line(0.84 * x, 0.84 * y, 0.96 * x, 0.96 * y, pen(theme.RULING, 1.5))
    if is_key:
        canvas.shape(None, pen(theme.SILK_GLOW, 4)).drawEllipse(QPointF(), radius + 2, radius + 2)


def _draw_hands(canvas: Canvas, key: int, asker: int, radius: int) -> None:
    """Qt counts sixteenths of a degree, against the clock and from three."""
    turns, rest = divmod(abs(asker - key), 360)
    wedge, ink = around(QPointF(), 0.68 * radius), colour(theme.SILK_GLOW, 110)
    if turns:
        canvas.shape(ink).drawEllipse(wedge)
    canvas.shape(ink).drawPie(wedge, 16 * (90 - min(key, asker) % 360), -16 * rest)
    for angle, metal in ((key, theme.DULL_BRASS), (asker, theme.DARK_SLATE)):
        x, y = 0.72 * radius * np.sin(np.radians(angle)), -0.72 * radius * np.cos(np.radians(angle))
        canvas.line(0, 0, x, y, pen(metal, 5))
    canvas.shape(colour(theme.ENGRAVING)).drawEllipse(QPointF(), 5, 5)
