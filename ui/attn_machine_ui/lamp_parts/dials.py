"""The chosen head's dials: over each piece, the score that the asker gives it."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from attn_machine.exhibit.changes import card_actions
from attn_machine.probes import readings
from attn_machine_ui.drawing import theme
from attn_machine_ui.drawing.canvas import Canvas, Surface
from attn_machine_ui.drawing.inks import pen
from attn_machine_ui.drawing.scales import full_scale
from attn_machine_ui.drawing.view import View
from attn_machine_ui.staging.fittings import dial_face, dial_needle
from attn_machine_ui.staging.part import FACE, Context, Layer, Part, Target
from attn_machine_ui.staging.row_layout import TAG_HEIGHT

RADIUS = 23
NOTCHES = 40  # either side of upright, so that a few stamps serve for every reading
BOUNDS = QRectF(-28, -TAG_HEIGHT - 4, 56, TAG_HEIGHT + 10)


class Dials(Part):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._readings = self.motion.quick(np.zeros(self.shape.n_ctx))
        self._radii: list[int] = []
        self._have_needles = False

    def follow(self) -> None:
        state, head, asker = self.state, self.selection.lifted, self.state.asker
        if not self.row.wears_tags:
            return
        widths = self.row.widths[: 0 if asker is None else asker + 1]
        self._radii = [min(RADIUS, width // 2 - 1) for width in widths]
        self._have_needles = head is not None and asker is not None and not state.working
        if head and asker is not None and self._have_needles:
            scores = readings.scores_of(state.trace, head, asker)
            self._readings.to(
                np.pad(scores / full_scale(scores), (0, self.shape.n_ctx - asker - 1))
            )

    def layers(self) -> list[Layer]:
        return [Layer(FACE - 0.35, self._draw, self._depends, self._targets)]

    def _depends(self) -> object:
        needles = self._have_needles and self._readings.version
        return float(self.row.tagged) and (
            self._radii,
            needles,
            self._have_needles,
            self.row.version,
        )

    def _draw(self, surface: Surface) -> None:
        if shown := float(self.row.tagged):
            with surface.faded(shown):
                xs, top = self.row.middles(range(len(self._radii))).tolist(), self.row.top
                for x, radius, reading in zip(
                    xs, self._radii, self._readings.now.tolist(), strict=False
                ):
                    look = radius, round(NOTCHES * reading) if self._have_needles else None
                    surface.stamp(BOUNDS, x, top, _draw_dial, *look)

    def _targets(self) -> list[Target]:
        if not self.row.wears_tags or not self._radii:
            return []
        area = self.row.box(0) | self.row.box(len(self._radii) - 1)
        area = QRectF(area.left(), self.row.top - TAG_HEIGHT, area.width(), TAG_HEIGHT)

        def open_dial(point: QPointF) -> None:
            card_actions.show_score(self.state, max(0, self.row.slot_at(point.x())))

        return [Target("dials", area, open_dial)]


def _draw_dial(canvas: Canvas, radius: int, notch: int | None) -> None:
    canvas.line(0, radius - TAG_HEIGHT, 0, 4, pen(theme.BRASS, 4))
    with canvas.through(View(1, 0, radius - TAG_HEIGHT)):
        dial_face(canvas, "dial", radius)
        if notch is not None:
            dial_needle(canvas, notch / NOTCHES, radius)
