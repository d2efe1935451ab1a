"""The drum's paper unrolled: the whole run, and beside it the early steps magnified."""

import math
from collections.abc import Hashable

from PySide6.QtCore import QPointF, QRectF

from attn_machine.exhibit import cards
from attn_machine.exhibit.changes import drum_actions
from attn_machine.measure.jump import jump_of
from attn_machine_ui.cards.base.drum_card import DrumCard
from attn_machine_ui.drawing import theme
from attn_machine_ui.drawing.canvas import LEFT, RIGHT, Canvas
from attn_machine_ui.drawing.inks import colour
from attn_machine_ui.drawing.lettering import Style, width_of
from attn_machine_ui.drawing.plots import Paper, Plot
from attn_machine_ui.i18n.words import percent
from attn_machine_ui.staging.card_sizes import CARD_WIDTH, MIDDLING
from attn_machine_ui.staging.fittings import (
    copying_pen,
    error_pen,
)

SHEET = QRectF(9, 9, CARD_WIDTH - 18, MIDDLING - 18)
FIRST_PLOT = QRectF(72, 55, 464, 210)
SCALE_NAMES = 34  # their baseline
EARLY_STEPS = 1200


class ChartCard(DrumCard[cards.Chart]):
    needs_letter = False

    def prepare(self) -> None:
        self._step = self.motion.quick()
        self.glides = (self._step,)
        self.paper = Paper(SHEET, self._plots())
        self._held = self.paper.plots[0]

    def _plots(self) -> list[Plot]:
        self._machine = machine = self.state.machine
        self._top_error = max(1, math.ceil(max(moment.loss for moment in machine.record)))
        last = max(1, machine.planned_steps[-1])
        return [self._plot(0, last), self._plot(1, min(EARLY_STEPS, math.ceil(last / 2)))]

    def _plot(self, index: int, last: int) -> Plot:
        machine, top = self.state.machine, self._top_error
        return Plot(
            FIRST_PLOT.translated(index * SHEET.width() / 2, 0),
            (0, last),
            (0, 1),
            curves=[
                (machine.steps, [moment.loss / top for moment in machine.record], error_pen()),
                (machine.steps, [moment.copy for moment in machine.record], copying_pen()),
            ],
            ticks={
                "left": [(share, percent(share)) for share in (0, 0.5, 1)],
                "right": [
                    (nats / top, str(nats)) for nats in range(1, top + 1, math.ceil(top / 5))
                ],
                "bottom": [(step, f"{step:,}") for step in range(0, last + 1, max(1, last // 6))],
            },
            left_ink=theme.COPY_INK,
        )

    def title(self) -> str:
        return ""

    def take_reading(self) -> None:
        self._step.to(self.scene.inputs.step)
        if self.state.machine is not self._machine:
            self.paper.plots = self._plots()

    def reads(self) -> Hashable:
        return self._machine

    def touch(self, point: QPointF) -> None:
        self._held = self.paper.plots[point.x() > SHEET.center().x()]
        self.drag(point)

    def drag(self, point: QPointF) -> None:
        drum_actions.turn_drum(
            self.state, self.state.machine.nearest_index(round(self._held.x_at(point)))
        )

    def draw_face(self, canvas: Canvas) -> None:
        words, jump = self.words, jump_of(self.state.machine)
        self.paper.draw(canvas)
        for plot, axis in zip(self.paper.plots, ("chart.whole", "chart.early"), strict=True):
            area, last = plot.area, plot.x_range[1]
            ink = Style(21, theme.ERROR_INK, bold=True)
            green = ink._replace(colour=theme.COPY_INK)
            canvas.text(words("chart.copying"), area.left() - 50, SCALE_NAMES, green, LEFT, 250)
            canvas.text(words("chart.error"), area.right() + 28, SCALE_NAMES, ink, RIGHT, 250)
            plot.name_the_axis(canvas, words(axis, steps=f"{last:,}"), 49)
            if jump and jump.start < last:
                band = QRectF(plot.at(jump.start, 1), plot.at(min(jump.end, last), 0))
                canvas.painter.fillRect(band, colour(theme.COPY_INK, 40))

    def draw_moving(self, canvas: Canvas) -> None:
        step, moment = float(self._step), self.state.machine.moment_at(self.scene.inputs.step)
        dots = (moment.copy, theme.COPY_INK), (moment.loss / self._top_error, theme.ERROR_INK)
        for plot in self.paper.plots:
            if step <= plot.x_range[1]:
                plot.draw_cursor(canvas, step, dots)
        # The jump's name goes over the cursor, which would otherwise strike it through.
        if jump := jump_of(self.state.machine):
            early = self.paper.plots[1]
            at = early.at(jump.end, 0.2) + QPointF(8, 0)
            if at.x() < early.area.right() - 110:
                label, ink = self.words("label.jump"), Style(21, theme.COPY_INK, bold=True)
                behind = QRectF(at.x(), at.y() - 18, min(100, width_of(label, ink)), 25)
                canvas.painter.fillRect(behind, colour(theme.PAPER))
                canvas.text(label, at.x(), at.y(), ink, LEFT, room=100)
