"""The residual tubes: one a letter, running through every stage, its numbers shown as bands.

All show their true numbers, but only the asker's and those that it reads from are bright. Past
the final norm, only the asker's goes on to the read-out.
"""

from functools import partial

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QLinearGradient, QPainter, QPainterPath

from attn_machine.exhibit.changes import card_actions
from attn_machine.probes import readings
from attn_machine_assets.dimensions import BED_WIDTH, TUBE_RADIUS, TUBE_Z
from attn_machine_ui.drawing import theme
from attn_machine_ui.drawing.canvas import Canvas, Surface
from attn_machine_ui.drawing.glass import TubeRow, loudness_of, tube_radius, tube_tiles
from attn_machine_ui.drawing.inks import colour
from attn_machine_ui.drawing.recorder import Recorder
from attn_machine_ui.drawing.scales import band_shade
from attn_machine_ui.drawing.sprites import sprite_box
from attn_machine_ui.i18n.words import signed
from attn_machine_ui.staging.layout import NORM, ORIGIN_Y, patch, place
from attn_machine_ui.staging.part import Context, Layer, Part, Target, stretch_depth

COLLAR_SHADE = "#0a0c0c"
PIPE = QRectF(-12, -6, BED_WIDTH + 24, 12)


class Tubes(Part):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._stages = len(self.state.trace.stages)
        self._shades = self.motion.quick(
            np.zeros((self._stages, self.shape.n_ctx, self.shape.d_model))
        )
        self._loudness: list[int] = []

    def follow(self) -> None:
        shades = np.zeros_like(self._shades.target)
        shades[:, : len(self.inputs.tokens)] = band_shade(self.state.trace.stages)
        self._shades.to(shades)
        self._loudness = [0] * len(self.inputs.tokens)
        # While the guess is covered, a bright tube would give it away.
        if (asker := self.state.asker) is not None and not self.state.scene.tour.covered:
            heads = [self.selection.lifted] if self.selection.lifted else self.shape.heads
            working = [head for head in heads if head not in self.inputs.pulled]
            shares = readings.pooled_weights(self.state.trace, working, asker)
            self._loudness[: asker + 1] = loudness_of(shares)

    def describe(self) -> dict[str, str]:
        asker = self.state.asker
        numbers = [] if asker is None else self.state.trace.stages[-1][asker].tolist()
        return {self.words("name.tubes"): " ".join(signed(number, 1) for number in numbers)}

    def layers(self) -> list[Layer]:
        stretches = [
            Layer(
                stretch_depth(stage),
                partial(self._draw, stage),
                self._depends,
                partial(self._targets, stage),
            )
            for stage in range(self._stages)
        ]
        return [*stretches, Layer(stretch_depth(self._stages - 1) - 5, self._draw_norm)]

    def _depends(self) -> object:
        return self._shades.version, self._loudness, self.bed.version

    def _draw(self, stage: int, surface: Surface) -> None:
        bed, stretch = self.bed, self.bed.stretch(stage)
        # Collars mark where a tube enters something solid. At a rack it only passes through.
        plugged = stage % 2 == 1 or stage == self._stages - 2
        overhang = 12 if stage else 36
        tubes = TubeRow(
            stage,
            overhang,
            length=round(stretch.end - stretch.start),
            banded=round(stretch.last_band - stretch.start),
            plugged=plugged,
            size=bed.size,
            pitch=bed.pitch,
            density=surface.view.scale,
        )
        slots = bed.slots_in_view
        shades = self._shades.now[stage, : min(len(self.inputs.tokens), slots)]
        is_last = stage == self._stages - 1
        tiles = tube_tiles(shades, self._loudness, slots, round(bed.asker), alone=is_last)
        assert isinstance(surface, Recorder)  # even in a PDF, the machine is one image
        surface.mosaic(tubes, tiles, *place(0, stretch.start - overhang, TUBE_Z))
        if is_last:
            self._draw_outlet(surface, stretch.end)
        elif plugged:
            self._draw_collars(surface, stretch.end)

    def _draw_outlet(self, surface: Surface, end: float) -> None:
        """The asker's tube feeds a pipe that runs under every glass, and so no one of them."""
        x, y = place(0, end, TUBE_Z)
        surface.stamp(PIPE.adjusted(-8, -8, 8, 8), x, y, _draw_pipe)
        if self.state.asker is not None:
            size = tube_radius(self.bed.size) / TUBE_RADIUS
            x, y = place(self.bed.asker_x, end - 3 * size, TUBE_Z)
            surface.sprite("collar-silver", x, y, size, size)

    def _draw_collars(self, surface: Surface, end: float) -> None:
        bed, asker = self.bed, round(self.bed.asker)
        size = tube_radius(bed.size) / TUBE_RADIUS
        x, y = place(0, end - 3 * size, TUBE_Z)
        bounds = sprite_box("collar", size, size)
        row = bounds.adjusted(0, 0, BED_WIDTH, 0)
        with surface.clipped(row.translated(x, y).adjusted(0, 0, -bed.settled_pitch / 2, 0)):
            surface.stamp(row, x, y, _draw_dull_collars, bed.slots, size, squeeze=bed.squeeze)
        for slot, loudness in enumerate(self._loudness[: bed.slots_in_view]):
            if loudness or slot == asker:
                name = "collar-silver" if slot == asker else "collar"
                surface.sprite(name, x + bed.slot_x(slot), y, size, size)

    def _draw_norm(self, surface: Surface) -> None:
        surface.sprite("norm-bar", *place(0, NORM))

    def _targets(self, stage: int) -> list[Target]:
        stretch = self.bed.stretch(stage)

        def open_tube(point: QPointF) -> None:
            letter = self.bed.slot_at(point.x(), ORIGIN_Y - TUBE_Z - point.y())
            card_actions.open_tube(self.state, stage, letter)

        area = patch(0, BED_WIDTH, stretch.start, stretch.end + 7)
        return [Target(f"tubes.{stage}", area, open_tube)]


def _draw_pipe(canvas: Canvas) -> None:
    silver = QLinearGradient(PIPE.topLeft(), PIPE.bottomLeft())
    silver.setStops(
        [
            (0, colour(theme.SLATE)),
            (0.3, colour(theme.WHITE)),
            (0.55, colour(theme.SILVER)),
            (1, colour(COLLAR_SHADE)),
        ]
    )
    pipe = QPainterPath()
    pipe.addRoundedRect(PIPE, 6, 6)
    canvas.painter.fillPath(pipe, silver)


def _draw_dull_collars(canvas: Canvas, slots: int, size: float) -> None:
    for slot in range(slots):
        canvas.sprite("collar", (slot + 0.5) * BED_WIDTH / slots, 0, size, size)
    with canvas.hard_edged() as painter:
        painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_SourceAtop)
        row = sprite_box("collar", size, size).adjusted(0, 0, BED_WIDTH, 0)
        painter.fillRect(row, colour(COLLAR_SHADE, 135))
