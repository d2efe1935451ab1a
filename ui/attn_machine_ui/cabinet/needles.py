"""An open barrel: the asker's tube widens to the MLP's needles, and narrows again."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPolygonF

from attn_machine.arrays import Doubles
from attn_machine.exhibit import cards
from attn_machine.exhibit.cabinet.arrangement import Kind
from attn_machine.exhibit.cabinet.reading import NEEDLES, Reading
from attn_machine.exhibit.changes import actions
from attn_machine.exhibit.measuring.subjects import neuron_shown
from attn_machine.model.ablation import Mlp
from attn_machine.probes.neurons import Neuron
from attn_machine_ui.cabinet.base import CabinetPart, send
from attn_machine_ui.cabinet.case import draw_plate
from attn_machine_ui.drawing import theme
from attn_machine_ui.drawing.canvas import Canvas, Surface
from attn_machine_ui.drawing.inks import colour, pen
from attn_machine_ui.drawing.motion import clamp
from attn_machine_ui.staging.part import Target

SIDE, LIP, SPREAD = 66, 20, 30  # These lie between the barrel's edge and its needles.
KNEE = 0.5  # A neuron at this value reaches half the height, and none reaches the top.
PIN = QRectF(-7, -7, 14, 14)


def needle_share(values: Doubles) -> Doubles:
    return np.asarray(values / (np.abs(values) + KNEE))


class Needles(CabinetPart):
    def set_up(self) -> None:
        self.values = self.glide()
        self._storey, self._layer, self._chosen = 0, 0, -1
        self._both_ways = self.layout.reading.is_gated

    def is_wanted(self, reading: Reading) -> bool:
        is_open = any(reading.storeys[n].kind == Kind.MLP for n in reading.open_storeys)
        return is_open and reading.asker is not None

    def take_reading(self, reading: Reading) -> None:
        self._storey = reading.open_storeys[0]
        self._layer = reading.storeys[self._storey].layer
        needles = reading.needles(self._layer)
        assert needles is not None
        send(self.values, needles * (Mlp(self._layer) not in self.inputs.pulled))
        chosen = neuron_shown(self.state) if self.state.scene.card_of(cards.Neuron) else None
        self._chosen = chosen.number if chosen and chosen.layer == self._layer else -1

    def describe(self) -> dict[str, str]:
        if not self.stands:
            return {}
        values = self.values.target
        told = self.words("cabinet.firing", firing=int((values > 0).sum()), count=len(values))
        return {self.words("name.mlp", layer=self._layer + 1): told}

    def _bed(self, barrel: QRectF) -> QRectF:
        return barrel.adjusted(SIDE, LIP + SPREAD, -SIDE, -LIP - SPREAD)

    def _xs(self, bed: QRectF) -> Doubles:
        count = len(self.values.now)
        return np.asarray(bed.left() + bed.width() * (np.arange(count) + 0.5) / count)

    def tips(self, bed: QRectF) -> list[tuple[float, float]]:
        done = self.layout.work_done(self._storey)
        risen = needle_share(self.values.now.astype(float)) * (1 if done is None else min(1, done))
        foot = self._foot(bed)
        tops = foot - (foot - bed.top()) * (risen if self._both_ways else risen.clip(-0.04))
        return list(zip(self._xs(bed).tolist(), tops.tolist(), strict=True))

    def _foot(self, bed: QRectF) -> float:
        return bed.center().y() if self._both_ways else bed.bottom()

    def draw(self, surface: Surface) -> None:
        barrel = self.layout.frame.storeys[self._storey]
        bed, x = self._bed(barrel), self.layout.asker_x
        with surface.faded(clamp(bed.height() / 30)):
            if bed.height() <= 0:
                return
            # The lower fan spreads the tube out to the needles, and the upper one gathers them in.
            for y, way in ((barrel.bottom() - LIP, -1), (barrel.top() + LIP, 1)):
                look = round(bed.left() - x), round(bed.right() - x), way
                bounds = QRectF(look[0] - 2, -SPREAD - 2, look[1] - look[0] + 4, 2 * SPREAD + 4)
                surface.stamp(
                    bounds.adjusted(0, SPREAD * (way > 0), 0, -SPREAD * (way < 0)),
                    x,
                    y,
                    _draw_fan,
                    *look,
                )
                surface.sprite("case-collar-silver", x, y - way * 10)
            tips, foot = self.tips(bed), self._foot(bed)
            surface.fill(QRectF(bed.left(), foot, bed.width(), 3), colour(theme.BRASS))
            for left, top in tips:
                if top < foot - 2:
                    surface.fill(QRectF(left - 2, top, 4, foot - top), colour(theme.GILT))
                    surface.fill(QRectF(left + 1, top, 2, foot - top), colour(theme.DARK_BRASS))
                elif self._both_ways and top > foot + 4:
                    surface.fill(QRectF(left - 2, foot, 4, top - foot), colour(theme.NEGATIVE))
            surface.scatter(PIN, ((y < foot, x, y) for x, y in tips), _draw_pin)
            if 0 <= self._chosen < len(tips):
                left, top = tips[self._chosen]
                surface.stamp(PIN.adjusted(-12, -12, 12, 12), left, top, _draw_ring)
            if self.shape.d_mlp > NEEDLES:
                label = self.words("cabinet.needles", shown=NEEDLES, count=f"{self.shape.d_mlp:,}")
                draw_plate(surface, label, bed.left(), barrel.top() + 2, 30)

    def targets(self) -> list[Target]:
        if self._chosen < 0:
            return []
        bed, count = self._bed(self.layout.rest.storeys[self._storey]), len(self.values.target)

        def show(number: int) -> None:
            actions.show_neuron(self.state, Neuron(self._layer, actions.within(number, count)))

        def touch(point: QPointF) -> None:
            """A needle is thinner than a finger, so the tallest under it is taken."""
            middle = int((point.x() - bed.left()) / bed.width() * count)
            near = (actions.within(middle + by, count) for by in (0, -1, 1))
            show(max(near, key=lambda number: float(self.values.target[number])))

        second = int(np.argsort(self.values.target)[-2])
        return [
            Target(
                "needles",
                bed,
                touch,
                touch,
                focusable=True,
                step=lambda by: show(self._chosen + by),
                label=self.words("name.mlp", layer=self._layer + 1),
                spot=QPointF(float(self._xs(bed)[second]), bed.bottom() - 8),
            )
        ]


def _draw_fan(canvas: Canvas, left: int, right: int, way: int) -> None:
    reach = way * (SPREAD - 3)
    corners = (-17, 0), (17, 0), (right, reach), (left, reach)
    canvas.shape(colour(theme.SILVER, 45)).drawPolygon(QPolygonF([QPointF(*at) for at in corners]))
    for share in np.linspace(0, 1, 17).tolist():
        canvas.line(
            34 * share - 17, 0, left + (right - left) * share, reach, pen(theme.SILVER, 0, 110)
        )


def _draw_pin(canvas: Canvas, fires: int) -> None:
    ink, radius = (theme.GLINT, 5.5) if fires else (theme.DARK_SILVER, 2.8)
    canvas.shape(colour(ink)).drawEllipse(QPointF(), radius, radius)


def _draw_ring(canvas: Canvas) -> None:
    canvas.shape(None, pen(theme.CHOSEN, 3)).drawEllipse(QPointF(), 13, 13)
