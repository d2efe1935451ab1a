"""A deep machine's board of lamps: one for each head, and a row for each layer from the bottom."""

import math

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QBrush, QRadialGradient

from attn_machine.exhibit.cabinet.arrangement import Bay
from attn_machine.exhibit.cabinet.board import Phrase
from attn_machine.exhibit.cabinet.reading import Reading
from attn_machine.exhibit.changes import actions, swap_actions
from attn_machine.model.shape import Head
from attn_machine_assets.dimensions import CASE_BOARD, LAMP_RADIUS
from attn_machine_ui.cabinet.base import IN_FRONT, CabinetPart, around, cut_down
from attn_machine_ui.cabinet.storeys import CEILING
from attn_machine_ui.drawing import theme
from attn_machine_ui.drawing.canvas import CENTRE, RIGHT, Canvas, Surface, make_stamp
from attn_machine_ui.drawing.inks import colour, pen
from attn_machine_ui.drawing.lettering import Style, flow
from attn_machine_ui.drawing.motion import clamp
from attn_machine_ui.narration.captions import head_name
from attn_machine_ui.staging.fittings import stamp_figure
from attn_machine_ui.staging.part import Target

LEFT, WIDTH, TITLE, LEGEND = 20, 392, 88, 58
SHARING = 26  # This is the height of the line that says which heads share keys.
LEVELS = 24  # Brightness has only these steps, so that a glide changes few lamps in each frame.
DIMMEST = 2  # A fainter lamp could not be told from a dark one.
AROUND = QRectF(-30, -30, 60, 60)


class LampBoard(CabinetPart):
    depth = IN_FRONT
    stays_for_chat = True

    def set_up(self) -> None:
        self.levels = self.glide(np.zeros((self.shape.n_layers, self.shape.n_heads)))
        self._title, self._legend, self._sharing = "", "", 1
        self._chosen = self._pulled = frozenset[Head]()

    def is_wanted(self, reading: Reading) -> bool:
        return reading.arrangement.bay == Bay.LAMPS

    def take_reading(self, reading: Reading) -> None:
        board, self._sharing = reading.board, 1 if reading.chat else reading.sharing
        (self.levels.jump if reading.is_hurried else self.levels.to)(board.levels)
        self._title, self._chosen, self._pulled = self._say(board.title), board.chosen, board.pulled
        self._legend = self._say(board.legend) if board.legend else ""
        for head in board.named:
            ours = head_name(head, self.words)
            self._legend = self.words("lamps.named", head=ours, theirs=head.paper_name)

    def _say(self, phrase: Phrase) -> str:
        piece, rival = self.words.symbol(phrase.piece), self.words.symbol(phrase.rival)
        return self.words(phrase.entry, key=piece, guess=piece, count=phrase.number, rival=rival)

    def describe(self) -> dict[str, str]:
        names = (head_name(head, self.words) for head in sorted(self._chosen))
        return {self._title: ", ".join(names)} if self.stands else {}

    def _board(self, foot: float) -> QRectF:
        return QRectF(QPointF(LEFT, CEILING - 46), QPointF(LEFT + WIDTH, round(foot)))

    def _grid(self, foot: float) -> QRectF:
        return self._board(foot).adjusted(54, TITLE, -26, -LEGEND - SHARING * (self._sharing > 1))

    def _place(self, grid: QRectF, head: Head) -> QPointF:
        x = grid.left() + grid.width() * (head.number + 0.5) / self.shape.n_heads
        return QPointF(x, grid.bottom() - grid.height() * (head.layer + 0.5) / self.shape.n_layers)

    def _lamp_size(self) -> float:
        grid, shape = self._grid(self.layout.rest.foot), self.shape
        pitch = min(grid.width() / shape.n_heads, grid.height() / shape.n_layers)
        return round(min(1.2, 0.44 * pitch / LAMP_RADIUS), 2)

    def draw(self, surface: Surface) -> None:
        frame, size = self.layout.frame, self._lamp_size()
        board, grid = self._board(frame.foot), self._grid(frame.foot)
        levels = np.rint(LEVELS * self.levels.now).astype(int)
        lit = {
            Head(*place) for place in np.argwhere(np.abs(levels) >= DIMMEST).tolist()
        } - self._pulled
        with surface.faded(clamp((frame.left - 330) / 80)):
            cut_down(surface, "case-board", CASE_BOARD, board)
            # Most lamps are dark most of the time, so those are one stamp.
            surface.kept(grid.adjusted(-40, -8, 8, 8), 0, 0, self._draw_dark, (grid.toRect(), size))
            title = board.adjusted(28, 26, -28, 0)
            title.setHeight(TITLE - 26)
            surface.prose(
                flow([(self._title, Style(26, theme.IVORY))], title, align=CENTRE, smallest=20)
            )
            surface.text(
                self._legend,
                board.center().x(),
                board.bottom() - 32,
                Style(22, theme.GILT),
                room=WIDTH - 56,
            )
            if self._sharing > 1:
                note, style = (
                    self.words("lamps.sharing", count=self._sharing),
                    Style(20, theme.FADED),
                )
                surface.text(note, board.center().x(), grid.bottom() + 24, style, room=WIDTH - 56)
            lights = ((int(levels[h]), *self._place(grid, h).toTuple()) for h in sorted(lit))
            surface.scatter(_halo(size), lights, _draw_light, size)
            for heads, draw in ((self._pulled, _draw_socket), (self._chosen, _draw_ring)):
                for at in (self._place(grid, head) for head in sorted(heads)):
                    surface.stamp(AROUND, at.x(), at.y(), draw, size)

    def _draw_dark(self, canvas: Canvas) -> None:
        grid, size, layers = (
            self._grid(self.layout.frame.foot),
            self._lamp_size(),
            self.shape.n_layers,
        )
        for layer in range(0, layers, math.ceil(22 * layers / grid.height())):
            y = self._place(grid, Head(layer, 0)).y() + 7
            stamp_figure(canvas, str(layer + 1), grid.left() - 4, y, Style(21, theme.GILT), RIGHT)
        pitch = grid.width() / self.shape.n_heads
        for first in range(0, self.shape.n_heads, self._sharing) if self._sharing > 1 else ():
            frame = QRectF(
                grid.left() + pitch * first, grid.top(), pitch * self._sharing, grid.height()
            )
            edge = pen(theme.DULL_BRASS, 1.2)
            canvas.shape(None, edge).drawRoundedRect(frame.adjusted(1, -3, -1, 3), 6, 6)
        lamp = make_stamp(AROUND, canvas.view.scale, lambda on: on.sprite("lamp", 0, 0, size, size))
        for head in self.shape.heads:
            canvas.shrunk(lamp, AROUND.translated(self._place(grid, head)))

    def targets(self) -> list[Target]:
        shape, state, grid = self.shape, self.state, self._grid(self.layout.rest.foot)
        if state.scene.in_chat and state.beat:  # Its words are about the copying heads' thread.
            return []

        def choose(point: QPointF) -> None:
            """The lamps are smaller than a fingertip, so a finger can slide to the right one."""
            layer = (grid.bottom() - point.y()) / grid.height() * shape.n_layers
            number = (point.x() - grid.left()) / grid.width() * shape.n_heads
            head = Head(
                actions.within(int(layer), shape.n_layers),
                actions.within(int(number), shape.n_heads),
            )
            if self.layout.reading.swap:
                swap_actions.carry(state, head)
            elif {head} != self._chosen:
                actions.choose_head(state, head)

        def step(by: int) -> None:
            if self.layout.reading.swap:
                place = shape.heads.index(min(self._chosen)) + by if self._chosen else 0
                swap_actions.carry(state, shape.heads[place % len(shape.heads)])
            else:
                actions.step_lifted(state, by)

        others = [head for head in shape.heads if head not in self._chosen] or shape.heads
        brightest = max(others, key=lambda head: float(self.levels.target[head]))
        return [
            Target(
                "lamps",
                self._board(self.layout.rest.foot),
                choose,
                choose,
                focusable=True,
                step=step,
                label=self._title,
                spot=self._place(grid, brightest),
            )
        ]


def _halo(size: float) -> QRectF:
    return around(QPointF(), math.ceil(2.1 * LAMP_RADIUS * size))


def _draw_light(canvas: Canvas, level: int, size: float) -> None:
    """Blue is a head that writes against the guess."""
    share, ink = abs(level) / LEVELS, theme.SILK_GLOW if level > 0 else theme.NEGATIVE
    halo = QRadialGradient(0, 0, 2.1 * LAMP_RADIUS * size)
    halo.setStops([(0.4, colour(ink, round(170 * share**2))), (1, colour(ink, 0))])
    canvas.wash(_halo(size), QBrush(halo))
    with canvas.faded(share):
        if level > 0:
            canvas.sprite("lamp-lit", 0, 0, size, size)
        else:
            radius = (LAMP_RADIUS - 3) * size
            canvas.shape(colour(ink)).drawEllipse(QPointF(), radius, radius)


def _draw_socket(canvas: Canvas, size: float) -> None:
    radius = LAMP_RADIUS * size
    canvas.shape(colour(theme.REMOVED_INK)).drawEllipse(QPointF(), radius, radius)
    for rise in (-0.42 * radius, 0.42 * radius):
        canvas.line(-0.42 * radius, rise, 0.42 * radius, -rise, pen(theme.WHITE, 2.5))


def _draw_ring(canvas: Canvas, size: float) -> None:
    radius = LAMP_RADIUS * size + 3
    canvas.shape(None, pen(theme.SILVER, 2.5)).drawEllipse(QPointF(), radius, radius)
