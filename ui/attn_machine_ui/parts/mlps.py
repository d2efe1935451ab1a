"""The MLP housings. Each letter has a cell of its own, and the asker's opens on its needles."""

import math
from functools import partial
from itertools import repeat

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QLinearGradient, QPainterPath, QRadialGradient

from attn_machine.exhibit import cards
from attn_machine.exhibit.changes import actions, cabinet_actions
from attn_machine.exhibit.last_action import Event
from attn_machine.exhibit.measuring.subjects import neuron_shown
from attn_machine.exhibit.scene import Focus
from attn_machine.probes.neurons import Neuron
from attn_machine_assets.dimensions import BARREL_Z, BED_WIDTH, CUTAWAY_WIDTH, SHEAR, TUBE_Z
from attn_machine_ui.drawing import theme
from attn_machine_ui.drawing.canvas import Canvas, Surface
from attn_machine_ui.drawing.glass import tube_radius
from attn_machine_ui.drawing.inks import colour, pen
from attn_machine_ui.drawing.lettering import Style
from attn_machine_ui.drawing.motion import clamp, mix
from attn_machine_ui.drawing.sprites import sprite_box
from attn_machine_ui.narration.captions import Facts, news
from attn_machine_ui.staging.fittings import engrave, sprite_row, stamp_figure
from attn_machine_ui.staging.layout import Slots, place
from attn_machine_ui.staging.part import Context, Layer, Part, Target, stretch_depth

# From the cutaway's left end, on the axis of the barrel.
NEEDLES_LEFT, NEEDLES_RIGHT = 72, CUTAWAY_WIDTH - 56
NEEDLE_FOOT = 13
NEEDLE_HEIGHT = 34
FIRING_STEM, FIRING_TIP, SILENT = "#f6b27a", "#ffdcae", "#8d8790"  # a needle's colours
SHADOW_BOUNDS, HOPPER_BOUNDS = QRectF(-12, -72, CUTAWAY_WIDTH + 34, 100), QRectF(-76, -62, 152, 118)
SCALE = Style(20, theme.ENGRAVING, bold=True)


class Mlps(Part):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._open = self.motion.stately(np.zeros(self.shape.n_layers))
        self._needles = self.motion.quick(np.zeros((self.shape.n_layers, self.shape.d_mlp)))
        self._scales = [1] * self.shape.n_layers

    def follow(self) -> None:
        asker, opened = self.state.asker, self.selection.open_mlps
        self._open.to([asker is not None and n in opened for n in range(self.shape.n_layers)])
        if asker is not None:
            neurons = np.array([block.mlp.post[asker] for block in self.state.trace.blocks])
            self._scales = [max(1, math.ceil(row.max())) for row in neurons]
            self._needles.to(neurons / np.array(self._scales)[:, None])

    def describe(self) -> dict[str, str]:
        return {self.words("heading.mlp"): news(Facts(self.state, self.words), Event.FIRING)}

    def layers(self) -> list[Layer]:
        layers = []
        for n in range(self.shape.n_layers):
            layers += [
                Layer(
                    stretch_depth(2 * n + 1) + 5,
                    partial(self._draw_barrel, n),
                    self._barrel_depends,
                ),
                Layer(
                    stretch_depth(2 * n + 1) - 2,
                    partial(self._draw_cutaway, n),
                    partial(self._cutaway_depends, n),
                    partial(self._targets, n),
                ),
            ]
        return layers

    def _barrel_depends(self) -> object:
        return self.state.asker is None, self.bed.version

    def _cutaway_depends(self, layer: int) -> object:
        glides = self._open.version, self._needles.version, self.bed.version
        return float(self._open.now[layer]) and (self.inputs, self.selection, glides)

    def _draw_barrel(self, layer: int, surface: Surface) -> None:
        bed = self.bed
        x, y = place(0, bed.mlp(layer))
        surface.group(
            sprite_box("barrel"), x, y, _draw_hooped, bed.division, moving=bed.squeeze != 1
        )
        if self.state.asker is not None:
            surface.stamp(sprite_box("cell-silver"), x + bed.asker_x, y, _draw_cell, bed.size)

    @property
    def _cutaway_left(self) -> float:
        return clamp(self.bed.asker_x - CUTAWAY_WIDTH / 2, -8, BED_WIDTH + 8 - CUTAWAY_WIDTH)

    def _draw_cutaway(self, layer: int, surface: Surface) -> None:
        opened, bed = float(self._open.now[layer]), self.bed
        if not opened:
            return
        left = self._cutaway_left
        x, y = surface.snap(*place(left, bed.mlp(layer)))
        asker_x = x - left + bed.asker_x
        # It is drawn out from the asker's own cell.
        start, end = mix(asker_x, x - 20, opened), mix(asker_x, x + CUTAWAY_WIDTH + 14, opened)
        with (
            surface.clipped(QRectF(start, y - 100, end - start, 140)),
            surface.faded(clamp(5 * opened)),
        ):
            surface.stamp(SHADOW_BOUNDS, x, y, _draw_shadow)
            neck = tube_radius(bed.size) * 1.25
            surface.stamp(
                HOPPER_BOUNDS,
                asker_x + SHEAR * (BARREL_Z - TUBE_Z),
                y - BARREL_Z,
                _draw_hoppers,
                neck,
            )
            surface.sprite("cutaway", x, y)
            self._draw_needles(surface, layer, x, y - BARREL_Z)

    def _draw_needles(self, surface: Surface, layer: int, x: float, y: float) -> None:
        heights = (self._needles.now[layer] * NEEDLE_HEIGHT).round().astype(int).tolist()
        places = np.linspace(x + NEEDLES_LEFT, x + NEEDLES_RIGHT, len(heights)).tolist()
        if (
            self.state.scene.shows(cards.Neuron)
            and (shown := neuron_shown(self.state)).layer == layer
        ):
            ring = QRectF(
                places[shown.number] - 5,
                y + NEEDLE_FOOT - NEEDLE_HEIGHT - 7,
                10,
                NEEDLE_HEIGHT + 14,
            )
            path = QPainterPath()
            path.addRoundedRect(ring, 5, 5)
            surface.outline(path, pen(theme.CHOSEN, 2))
        bounds = QRectF(-6, -NEEDLE_HEIGHT - 6, 12, NEEDLE_HEIGHT + 18)
        placings = zip(heights, places, repeat(y + NEEDLE_FOOT))
        # They all move together, so they are one piece of the picture.
        row = bounds.adjusted(places[0], y + NEEDLE_FOOT, places[-1], y + NEEDLE_FOOT)
        surface.once(row, lambda on: on.scatter(bounds, placings, _draw_needle))

        if self.state.asker is not None:
            symbol = self.state.shown[self.state.asker]
            surface.stamp(
                QRectF(-22, -36, 44, 52), x + 25, y + 11, engrave, symbol, 0, 0, 44, theme.WHITE
            )
        stamp_figure(surface, str(self._scales[layer]), x + CUTAWAY_WIDTH - 26, y - 12, SCALE)
        stamp_figure(surface, "0", x + CUTAWAY_WIDTH - 34, y + NEEDLE_FOOT + 6, SCALE)

    def _targets(self, layer: int) -> list[Target]:
        x, y = place(0, self.bed.mlp(layer), BARREL_Z)
        area = QRectF(x - 50, y - 28, BED_WIDTH + 110, 52)
        scene = self.state.scene
        if scene.shows(cards.Neuron) and layer in scene.selection.open_mlps:

            def choose(point: QPointF) -> None:
                along = (point.x() - x - self._cutaway_left - NEEDLES_LEFT) / (
                    NEEDLES_RIGHT - NEEDLES_LEFT
                )
                actions.show_neuron(
                    self.state, Neuron(layer, round(clamp(along) * (self.shape.d_mlp - 1)))
                )

            return [Target("needles", area, choose, drag=choose)]
        barrel = Target(f"mlp.{layer}", area, lambda _: actions.toggle_mlp(self.state, layer))
        if layer not in scene.selection.open_mlps or self.state.asker is None:
            return [barrel]
        left = x + self._cutaway_left + NEEDLES_LEFT
        needles = QRectF(left, area.top(), NEEDLES_RIGHT - NEEDLES_LEFT, area.height())
        return [
            Target(
                f"needles.{layer}",
                needles,
                lambda _: cabinet_actions.open_part(self.state, Focus.MLP, layer),
            ),
            barrel,
        ]


def _draw_hooped(surface: Surface, x: float, y: float, slots: Slots) -> None:
    surface.sprite("barrel", x, y)
    sprite_row(surface, slots, "hoop", x, y, 1, 1, offset=0.5)


def _draw_cell(canvas: Canvas, size: float) -> None:
    """Its two rims keep their curve, however narrow it is."""
    box = sprite_box("cell-silver")
    narrower = (1 - size) * 25
    for shift, left in ((narrower, -box.width()), (-narrower, 0)):
        with canvas.clipped(QRectF(left, box.top(), box.width(), box.height())):
            canvas.sprite("cell-silver", shift, 0)


def _draw_shadow(canvas: Canvas) -> None:
    """The open cell stands out in front of the others, whose tubes pass behind it."""
    for spread in range(0, 20, 2):
        shadow = QRectF(0, -BARREL_Z - 32, CUTAWAY_WIDTH, 66).adjusted(
            -spread / 2, -spread / 2, spread, spread
        )
        canvas.shape(colour(theme.BLACK, 52)).drawRoundedRect(shadow, 14, 14)


def _draw_hoppers(canvas: Canvas, neck: float) -> None:
    """Only the asker's tube widens into the housing, and only it comes out again."""
    shades = (0, "#aeb5c0"), (0.2, "#6f7681"), (0.4, "#ffffff"), (0.75, "#50555f"), (1, "#aeb5c0")
    for side in (-1, 1):
        tip, mouth = (QPointF(SHEAR, -1) * side * reach for reach in (52, 29))
        narrow, wide = QPointF(neck, 0), QPointF(58, 0)
        horn = QPainterPath(mouth - wide)
        horn.quadTo(mouth - narrow, tip - narrow)
        horn.quadTo(tip - QPointF(0, 7), tip + narrow)
        horn.quadTo(mouth + narrow, mouth + wide)
        across = QPointF(1, SHEAR) * (neck + 12)  # the metal's bands lean as the tubes do
        metal = QLinearGradient(tip - across, tip + across)
        metal.setStops([(at, colour(shade)) for at, shade in shades])
        painter = canvas.shape(None, pen("#dde2ea", 0.8))
        painter.setBrush(metal)
        painter.drawPath(horn)


def _draw_needle(canvas: Canvas, height: int) -> None:
    stem, tip = (FIRING_STEM, FIRING_TIP) if height > 0 else (theme.NEGATIVE, theme.NEGATIVE)
    if height == 0:
        stem = tip = SILENT
    if height > NEEDLE_HEIGHT / 5:
        glow = QRadialGradient(0, -height, 6)
        glow.setStops([(0, colour(theme.POSITIVE, 220)), (1, colour(theme.POSITIVE, 0))])
        canvas.painter.fillRect(QRectF(-6, -height - 6, 12, 12), glow)
    canvas.line(0, 0, 0, -height, pen(stem, 1.9))
    radius = 2.2 if height > 0 else 1.6
    canvas.shape(colour(tip)).drawEllipse(QPointF(0, -height), radius, radius)
