"""The lifted head's attention: a thread from each letter, and beads into the asker's tube."""

from functools import partial

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QLinearGradient

from attn_machine.arrays import Floats
from attn_machine.exhibit.changes import actions
from attn_machine.exhibit.last_action import Event, Topic
from attn_machine.exhibit.scene import Route
from attn_machine.model.sites import after_heads
from attn_machine.probes import readings
from attn_machine_assets.dimensions import BED_WIDTH, PLATE_HEIGHT, TUBE_Z
from attn_machine_ui.drawing import theme
from attn_machine_ui.drawing.canvas import Canvas, Surface
from attn_machine_ui.drawing.glass import tube_radius
from attn_machine_ui.drawing.inks import colour, pen
from attn_machine_ui.drawing.lettering import Style
from attn_machine_ui.drawing.motion import clamp
from attn_machine_ui.drawing.silk import Beads, Weave, draw_thread, thread_path
from attn_machine_ui.i18n.rounding import within_the_whole
from attn_machine_ui.i18n.words import percent
from attn_machine_ui.narration.captions import Facts, news
from attn_machine_ui.staging.fittings import WEIGHT_LABEL, sprite_row, tag, weight_label
from attn_machine_ui.staging.layout import patch, place
from attn_machine_ui.staging.part import Context, Layer, Part, Target, stretch_depth

LABEL_ABOVE = 0.07
PIN_HEIGHT = 6
FUNNEL_HEIGHT = 28
TALLEST_ARCH = 88


class Threads(Part):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._weights = self.motion.quick(np.zeros((self.shape.n_layers, self.shape.n_ctx)))
        self._cut = self.motion.quick()  # 1 while the lifted head is pulled out
        self._loads: Floats | None = None  # what the beads bring, if that is what sizes them

    def follow(self) -> None:
        head, asker = self.selection.lifted, self.state.asker
        if head is None:
            return  # the threads keep their weights while they fade
        weights = self._weights.target.copy()
        weights[head.layer] = 0
        if asker is not None:
            weights[head.layer, : asker + 1] = readings.weights_of(self.state.trace, head, asker)
        self._weights.to(weights)
        self._cut.to(head in self.inputs.pulled)
        self._loads = None
        if (card := self.selection.card) and asker is not None:
            self._loads = card.bead_loads(self.state.weights, self.state.trace, asker, head)

    def describe(self) -> dict[str, str]:
        if self.state.scene.tour.covered:
            return {self.words("name.threads"): self.words("label.covered")}
        return {self.words("name.threads"): news(Facts(self.state, self.words), Event.LOOKS)}

    def layers(self) -> list[Layer]:
        layers = []
        for n in range(self.shape.n_layers):
            layers += [
                Layer(
                    stretch_depth(2 * n + 1) - 1,
                    partial(self._shade, n),
                    partial(self._shade_depends, n),
                ),
                Layer(
                    stretch_depth(2 * n) - 3,
                    partial(self._draw, n),
                    partial(self._depends, n),
                    partial(self._targets, n),
                ),
            ]
        return layers

    def _pins(self, layer: int) -> tuple[float, float]:
        return place(0, self.bed.plate(layer), TUBE_Z + PLATE_HEIGHT + PIN_HEIGHT)

    def _funnel(self, layer: int) -> tuple[float, float]:
        """It stands on the asker's tube, just where the tube's bands take on what was added."""
        rise = self.bed.plate(layer) + PLATE_HEIGHT + 2
        return place(self.bed.asker_x, rise, TUBE_Z + FUNNEL_HEIGHT)

    def _weave(self, layer: int) -> Weave | None:
        opacity = clamp(5 * self.bed.raised(layer) - 4)
        if not opacity or self.state.asker is None:
            return None
        count = min(max(self.state.asker, round(self.bed.asker)) + 1, self.bed.slots_in_view)
        (left, foot), (end_x, end_y) = self._pins(layer), self._funnel(layer)
        starts = left + (np.arange(count) + 0.5) * self.bed.pitch
        spans = end_x - starts
        # A Bézier curve reaches three quarters of the way to its two middle points.
        tops = foot - (36 + (TALLEST_ARCH - 36) * (np.abs(spans) / BED_WIDTH) ** 0.55) * 4 / 3
        curves = np.empty((count, 4, 2), dtype=np.float32)
        curves[:, :, 0] = starts[:, None] + spans[:, None] * (0, 0.14, 0.93, 1)
        curves[:, :, 1] = foot, 0, 0, end_y
        curves[:, 1:3, 1] = tops[:, None]
        return Weave(self._weights.now[layer, :count].clip(0), curves, opacity)

    def _shade_depends(self, layer: int) -> object:
        return self.bed.raised(layer) and self.bed.version

    def _depends(self, layer: int) -> object:
        glides = self._weights.version, self._cut.version, self.bed.version
        return self.bed.raised(layer) and (self.inputs, self.selection, glides)

    def _shade(self, layer: int, surface: Surface) -> None:
        if self.bed.raised(layer):
            stretch = self.bed.stretch(after_heads(layer).stage)
            bounds = patch(-12, BED_WIDTH + 12, stretch.start - 1, stretch.end + 1).boundingRect()
            surface.once(bounds, partial(self._draw_shade, layer))

    def _draw_shade(self, layer: int, canvas: Canvas) -> None:
        """Darken every tube behind the threads but the asker's."""
        bed, raised = self.bed, self.bed.raised(layer)
        stretch = bed.stretch(after_heads(layer).stage)
        shade = QLinearGradient(
            QPointF(*place(0, 0, TUBE_Z + stretch.start)),
            QPointF(*place(0, 0, TUBE_Z + stretch.end)),
        )
        shade.setStops(
            [
                (at, colour("#020506", round(alpha * raised)))
                for at, alpha in ((0, 140), (0.72, 130), (1, 0))
            ]
        )
        painter = canvas.shape(None)
        painter.setBrush(shade)
        half = tube_radius(bed.size) * 1.12
        sides = [(-10, bed.asker_x - half), (bed.asker_x + half, BED_WIDTH + 10)]
        for left, right in sides if bed.asker > -0.5 else [(-10, BED_WIDTH + 10)]:
            painter.drawPolygon(patch(left, right, stretch.start, stretch.end))

    def _draw(self, layer: int, surface: Surface) -> None:
        weave = self._weave(layer)
        if weave is None:
            return
        with surface.faded(weave.opacity):
            x, y = self._pins(layer)
            pin = 0.55 + 0.45 * self.bed.size
            with surface.clipped(QRectF(x, y - 10, self.bed.asker_x + self.bed.pitch / 2, 20)):
                sprite_row(surface, self.bed.division, "pin", x, y, pin, 1)
            surface.sprite("funnel", *self._funnel(layer))
            right = max(float(weave.curves[:, :, 0].max()), x) + 14
            arches = QRectF(QPointF(x - 14, y - TALLEST_ARCH - 34), QPointF(right, y + 14))
            surface.once(arches, partial(self._draw_threads, weave))
            self._draw_labels(surface, layer)
            self._draw_knot(surface, weave)

    def _draw_threads(self, weave: Weave, canvas: Canvas) -> None:
        curves, weights = weave.curves.tolist(), weave.weights.tolist()
        draft = self._weights.moving or self.bed.moving
        with canvas.faded(1 - 0.72 * float(self._cut)):
            for thread in np.argsort(weave.weights).tolist():
                draw_thread(canvas, curves[thread], weights[thread], draft)

    def _draw_knot(self, surface: Surface, weave: Weave) -> None:
        """A thread that was moved by hand is marked in red."""
        scene = self.state.scene
        moved = any(
            aim[:2] == (scene.selection.lifted, self.state.asker) for aim in scene.inputs.aims
        )
        if moved:
            mark = pen(theme.REMOVED_INK, 5)
            mark.setDashPattern([2, 2])
            path = thread_path(weave.curves[weave.weights.argmax()].tolist())
            surface.outline(path, mark)

    def _labels(self, layer: int) -> list[tuple[str, QRectF]]:
        """The heaviest weights, each on the pin of its own letter."""
        head, asker = self.selection.lifted, self.state.asker
        if head is None or head.layer != layer or asker is None:
            return []
        weights = readings.weights_of(self.state.trace, head, asker)
        x, y = self._pins(layer)
        labels: list[tuple[str, QRectF]] = []
        heaviest = np.argsort(-weights, stable=True)[:4].tolist()
        for slot, share in zip(heaviest, within_the_whole(weights[heaviest]), strict=True):
            box = WEIGHT_LABEL.translated(x + self.bed.slot_x(slot), y + 7)
            crowded = any(box.intersects(other) for _, other in labels)
            if not crowded and (not labels or weights[slot] > LABEL_ABOVE):
                labels.append((percent(share), box))
        return labels

    def _draw_labels(self, surface: Surface, layer: int) -> None:
        for label, box in self._labels(layer):
            weight_label(surface, label, box.center().x(), box.bottom())
        if self.selection.lifted in self.inputs.pulled and self._labels(layer):
            x, y = self._pins(layer)
            box = QRectF(x + BED_WIDTH / 2 - 190, y - 76, 440, 38)
            with surface.faded(float(self._cut)):
                tag(surface, box, edge=theme.REMOVED)
                style = Style(25, theme.REMOVED_INK, bold=True)
                surface.text(self.words("label.pulled"), box.center().x(), y - 49, style, room=420)

    def beads(self) -> Beads | None:
        head = self.selection.lifted
        weave = self._weave(head.layer) if head else None
        if head is None or weave is None or float(self._cut) == 1:
            return None
        (left, foot), (right, _) = self._pins(head.layer), self._funnel(head.layer)
        # The area ends above the labels, so beads come out from behind one and never cover it.
        area = QRectF(QPointF(left - 14, foot - TALLEST_ARCH - 28), QPointF(right + 22, foot - 18))
        opacity = weave.opacity * (1 - float(self._cut))
        if self._loads is None:
            return Beads(weave, opacity, area)
        loads = self._loads[: len(weave.curves)]
        return Beads(Weave(np.abs(loads), weave.curves, 1), opacity, area, np.sign(loads))

    def _targets(self, layer: int) -> list[Target]:
        lifted = self.selection.lifted
        if lifted is None or lifted.layer != layer:
            return []
        bed, stretch = self.bed, self.bed.stretch(after_heads(layer).stage)

        def touch(_: QPointF) -> None:
            actions.explain(self.state, Topic.THREADS, Event.LOOKS)

        def drag(point: QPointF) -> None:
            if Route.EXPERIMENTS in self.state.venue.rooms:
                actions.aim(self.state, bed.slot_at(point.x(), bed.plate(layer)))

        # The asker's own tube, and all of the tubes beyond the threads, stay free to be magnified.
        area = patch(-20, bed.asker_x - bed.pitch / 2, stretch.start, stretch.start + TALLEST_ARCH)
        return [Target("threads", area, touch, drag)]
