"""The lifted head's plate: a score dial for each letter, and the baffle over the later ones."""

from functools import partial

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from attn_machine.exhibit.changes import actions, cabinet_actions
from attn_machine.exhibit.last_action import Event, Topic
from attn_machine.model.shape import Head
from attn_machine.probes import readings
from attn_machine_assets.dimensions import (
    BED_WIDTH,
    CASE_DIAL_RADIUS,
    PLATE_HEIGHT,
    RACK_SPACING,
    RAIL_Z,
    TUBE_Z,
)
from attn_machine_ui.drawing import theme
from attn_machine_ui.drawing.canvas import Canvas, Surface
from attn_machine_ui.drawing.lettering import Style
from attn_machine_ui.drawing.motion import clamp, mix
from attn_machine_ui.drawing.scales import dial_angle
from attn_machine_ui.i18n.words import signed
from attn_machine_ui.staging.fittings import (
    draw_needle,
    stamp_plaque,
    stamp_symbol,
)
from attn_machine_ui.staging.layout import place
from attn_machine_ui.staging.part import Context, Layer, Part, Target, stretch_depth

BAFFLE_END = BED_WIDTH + 19
PLAQUE_WIDTH = 230


class LiftedPlate(Part):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        heads = self.shape.n_layers, self.shape.n_heads
        self._needles = self.motion.quick(np.zeros((*heads, self.shape.n_ctx)))
        self._grip = (0.0, 0)  # where the baffle was taken hold of, and which letter asked

    def follow(self) -> None:
        needles, asker = np.zeros_like(self._needles.target), self.state.asker
        if asker is not None:
            lifted = self.selection.lifted
            for head in (h for h in self.shape.heads if h == lifted or self.bed.lift(h)):
                scores = readings.scores_of(self.state.trace, head, asker)
                needles[head][: asker + 1] = list(map(dial_angle, scores.tolist()))
        self._needles.to(needles)

    def describe(self) -> dict[str, str]:
        head, asker, words = self.selection.lifted, self.state.asker, self.words
        if head is None or asker is None:
            return {}
        scores = readings.scores_of(self.state.trace, head, asker).tolist()
        return {
            words("heading.dials"): " ".join(signed(score, 1) for score in scores),
            words("heading.baffle"): str(len(self.state.shown) - asker - 1),
        }

    def layers(self) -> list[Layer]:
        return [
            Layer(
                stretch_depth(2 * n) - 2,
                partial(self._draw, n),
                partial(self._depends, n),
                partial(self._targets, n),
            )
            for n in range(self.shape.n_layers)
        ]

    def _depends(self, layer: int) -> object:
        return self.bed.raised(layer) and (self.inputs, self._needles.version, self.bed.version)

    def _draw(self, layer: int, surface: Surface) -> None:
        heads = [Head(layer, number) for number in range(self.shape.n_heads)]
        for head in sorted(heads, key=self.bed.lift):
            lift = self.bed.lift(head)
            if not lift:
                continue
            # The plate rises out of its slot in the rack, which hides what has not come up yet.
            rise = mix(
                self.bed.rack(layer) + RACK_SPACING * head.number, self.bed.plate(layer), lift
            )
            x, y = surface.snap(*place(0, rise, mix(RAIL_Z - PLATE_HEIGHT, TUBE_Z, lift)))
            slot_y = place(0, rise, TUBE_Z - 30 * lift**8)[1]
            with (
                surface.clipped(QRectF(0, 0, 2 * BED_WIDTH, slot_y)),
                surface.faded(clamp(4 * lift)),
            ):
                surface.sprite("plate", x, y)
                self._draw_dials(surface, head, x, y)
                self._draw_baffle(surface, x, y)

    def _draw_dials(self, surface: Surface, head: Head, x: float, y: float) -> None:
        bed, asker, text = self.bed, self.state.asker, self.state.shown
        if asker is None:
            return
        answerer = readings.most_attended(self.state.trace, head, asker)
        radius = bed.dial_radius
        face = QRectF(-radius - 4, -radius - 4, 2 * radius + 8, 2 * radius + 8)
        letter_size = max(20, round(16 + 12 * bed.size))
        plain = Style(letter_size, theme.PLAIN_LETTER, bold=True)
        inks = (answerer, theme.SILK), (asker, theme.SILVER)
        styles = {slot: Style(letter_size + 3, ink, bold=True) for slot, ink in inks}
        needles = (2 * (self._needles.now[head] / 2).round()).astype(int).tolist()  # for few stamps

        # Dials that the baffle is still closing over stay until it has covered them.
        slots = range(min(max(asker, round(bed.asker)) + 1, len(text), bed.slots_in_view))
        centres = [(x + bed.slot_x(slot), y - bed.dial_height(slot)) for slot in slots]
        faces = ((slot == asker, *centres[slot]) for slot in slots)
        surface.scatter(face, faces, _face, radius)
        pointers = ((needles[slot], *centres[slot]) for slot in slots)
        surface.scatter(face, pointers, _needle, radius)
        for slot, (dial_x, _) in enumerate(centres):
            stamp_symbol(surface, text[slot], dial_x, y - 13, styles.get(slot, plain))

    def _baffle_x(self) -> float:
        bed = self.bed
        return max(-24, bed.asker_x + max(bed.pitch / 2 - 9, bed.dial_radius - 6))

    def _draw_baffle(self, surface: Surface, x: float, y: float) -> None:
        edge = self._baffle_x()
        with surface.clipped(
            QRectF(x - 20, y - PLATE_HEIGHT - 4, BAFFLE_END + 21, PLATE_HEIGHT + 8)
        ):
            surface.sprite("baffle", x + edge, y)
        room = BAFFLE_END - edge - 26
        if room > PLAQUE_WIDTH:
            middle, top = x + BAFFLE_END - room / 2, y - PLATE_HEIGHT / 2 - 15
            with surface.faded(clamp((room - PLAQUE_WIDTH) / 12)):
                stamp_plaque(surface, self.words("label.baffle"), middle, top, PLAQUE_WIDTH, 30, 21)

    def _targets(self, layer: int) -> list[Target]:
        lifted = self.selection.lifted
        if lifted is None or lifted.layer != layer:
            return []
        rise = self.bed.plate(layer)
        x, y = place(0, rise, TUBE_Z + PLATE_HEIGHT)
        edge = x + self._baffle_x() + 12

        def open_dial(point: QPointF) -> None:
            cabinet_actions.open_dial(self.state, self.bed.slot_at(point.x(), rise))

        def slide_baffle(point: QPointF) -> None:
            grip_x, asker = self._grip
            actions.ask(self.state, asker + round((point.x() - grip_x) / self.bed.pitch))

        def take_baffle(point: QPointF) -> None:
            self._grip = point.x(), self.state.asker or 0
            actions.explain(self.state, Topic.BAFFLE, Event.ASKED)

        dials = QRectF(x - 30, y, edge - x + 30, PLATE_HEIGHT - 4)
        baffle = QRectF(edge, y, x + BAFFLE_END + 12 - edge, PLATE_HEIGHT - 4)
        return [
            Target("dials", dials, open_dial, spot=QPointF(x + self.bed.slot_x(2), y + 12)),
            Target(
                "baffle", baffle, take_baffle, drag=slide_baffle, spot=QPointF(edge + 34, y + 30)
            ),
        ]


def _face(canvas: Canvas, asks: int, radius: float) -> None:
    share = radius / CASE_DIAL_RADIUS
    canvas.sprite("case-dial-silver" if asks else "case-dial", 0, 0, share, share)


def _needle(canvas: Canvas, angle: int, radius: float) -> None:
    draw_needle(canvas, angle, round(radius), False)
