"""A lamp for each head: a row for each layer, from the first at the bottom."""

import math

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QBrush, QRadialGradient

from attn_machine.exhibit.changes import actions
from attn_machine.exhibit.measuring.subjects import brightness
from attn_machine.exhibit.scene import Lamps
from attn_machine.model.shape import Head
from attn_machine_assets.dimensions import LAMP_BOARD_PANEL, LAMP_RADIUS
from attn_machine_ui.drawing import theme
from attn_machine_ui.drawing.canvas import RIGHT, Canvas, Surface
from attn_machine_ui.drawing.inks import colour, pen
from attn_machine_ui.drawing.lettering import Style
from attn_machine_ui.narration.captions import head_name
from attn_machine_ui.staging.fittings import stamp_figure
from attn_machine_ui.staging.part import FACE, Context, Layer, Part, Target
from attn_machine_ui.staging.staging import has_lamps

BOARD_X = 425
PANEL = QRectF(*LAMP_BOARD_PANEL).translated(BOARD_X, 0)  # from the bench's line
GRID = PANEL.adjusted(48, 40, -10, -4)
LEVELS = 24  # of brightness, so that a glide changes few lamps in each frame
AROUND = QRectF(-30, -30, 60, 60)


class LampBoard(Part):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        layers, heads = self.shape.n_layers, self.shape.n_heads
        self._levels = self.motion.quick(np.zeros((layers, heads)))
        self._standing = self.motion.stately(seconds=0.3)
        self._pitch = QPointF(GRID.width() / heads, GRID.height() / layers)
        self._size = round(min(1.2, 0.44 * min(self._pitch.toTuple()) / LAMP_RADIUS), 2)
        self._title, self._chosen = "", frozenset[Head]()

    def follow(self) -> None:
        state, stands = self.state, has_lamps(self.state.scene)
        self._standing.to(stands)
        if stands:
            self._levels.to(brightness(state))
            self._title, self._chosen = self._title_now(), frozenset(state.chosen_heads())

    def _title_now(self) -> str:
        state, words, lamps = self.state, self.words, self.selection.lamps
        if lamps == Lamps.WRITES and not state.working:
            return words("lamps.writes", guess=words.symbol(state.best_guess().symbol))
        if lamps == Lamps.LOOKS and (end := state.thread_end(state.asker)) is not None:
            return words("lamps.looks", key=words.symbol(state.pieces[end]))
        return words(f"lamps.{lamps}" if lamps and lamps.is_role else "lamps.title")

    def describe(self) -> dict[str, str]:
        names = (head_name(head, self.words) for head in sorted(self._chosen))
        return {self._title: ", ".join(names)} if self._standing.target else {}

    def layers(self) -> list[Layer]:
        """Most lamps are dark most of the time, so they are drawn apart from the lit ones."""
        return [
            Layer(FACE, self._draw_board, self._stands),
            Layer(FACE - 0.05, self._draw_lights, self._lights, self._targets),
        ]

    def _stands(self) -> object:
        return float(self._standing) and (float(self._standing), self._bench)

    def _lights(self) -> object:
        details = self._title, self._chosen, self.inputs.pulled
        return float(self._standing) and (self._stands(), self._levels.version, details)

    @property
    def _bench(self) -> float:
        return float(self.staging.bench.now[0])

    def _place(self, head: Head) -> QPointF:
        x = GRID.left() + self._pitch.x() * (head.number + 0.5)
        return QPointF(x, self._bench + GRID.bottom() - self._pitch.y() * (head.layer + 0.5))

    def _draw_board(self, surface: Surface) -> None:
        if not (standing := float(self._standing)):
            return
        with surface.faded(standing):
            surface.sprite("lamp-board", BOARD_X, self._bench)
            every = math.ceil(20 / self._pitch.y())
            for layer in range(0, self.shape.n_layers, every):
                y = self._place(Head(layer, 0)).y() + 7
                stamp_figure(
                    surface, str(layer + 1), GRID.left() - 8, y, Style(21, theme.GILT), RIGHT
                )
            for head in self.shape.heads:
                surface.sprite("lamp", *self._place(head).toTuple(), self._size, self._size)

    def _draw_lights(self, surface: Surface) -> None:
        if not (standing := float(self._standing)):
            return
        levels = np.rint(LEVELS * self._levels.now).astype(int)
        pulled = {part for part in self.inputs.pulled if isinstance(part, Head)}
        lit = {Head(*place) for place in np.argwhere(levels).tolist()} - pulled
        with surface.faded(standing):
            baseline, style = self._bench + PANEL.top() + 30, Style(28, theme.IVORY)
            surface.text(self._title, BOARD_X, baseline, style, room=PANEL.width() - 30)
            for head in sorted(lit):
                at = self._place(head)
                surface.stamp(AROUND, at.x(), at.y(), _draw_light, int(levels[head]), self._size)
            for heads, draw in ((pulled, _draw_socket), (self._chosen, _draw_ring)):
                for at in map(self._place, sorted(heads)):
                    surface.stamp(AROUND, at.x(), at.y(), draw, self._size)

    def _targets(self) -> list[Target]:
        if not self._standing.target:
            return []
        shape, state = self.shape, self.state

        def choose(point: QPointF) -> None:
            """The lamps are smaller than a fingertip, so a finger can slide to the right one."""
            layer = (self._bench + GRID.bottom() - point.y()) // self._pitch.y()
            number = (point.x() - GRID.left()) // self._pitch.x()
            head = Head(
                int(np.clip(layer, 0, shape.n_layers - 1)),
                int(np.clip(number, 0, shape.n_heads - 1)),
            )
            if [head] != state.chosen_heads():
                actions.choose_head(state, head)

        levels = self._levels.target
        others = [head for head in shape.heads if head not in self._chosen] or shape.heads
        return [
            Target(
                "lamps",
                PANEL.translated(0, self._bench),
                choose,
                choose,
                focusable=True,
                step=lambda by: actions.step_lifted(state, by),
                label=self._title,
                spot=self._place(max(others, key=lambda head: float(levels[head]))),
            )
        ]


def _draw_light(canvas: Canvas, level: int, size: float) -> None:
    """Blue is a head that writes against the guess."""
    share, ink = abs(level) / LEVELS, theme.SILK_GLOW if level > 0 else theme.NEGATIVE
    halo = QRadialGradient(0, 0, 2.1 * LAMP_RADIUS * size)
    halo.setStops([(0.4, colour(ink, round(170 * share**2))), (1, colour(ink, 0))])
    canvas.wash(AROUND, QBrush(halo))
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
