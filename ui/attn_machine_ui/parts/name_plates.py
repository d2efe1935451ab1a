"""Each part's name, down the machine's right side, and the legend of its colours."""

import math
from dataclasses import dataclass
from functools import partial

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from attn_machine.exhibit.changes import actions
from attn_machine.exhibit.last_action import Event, Topic
from attn_machine.exhibit.scene import Drawer
from attn_machine.probes import readings
from attn_machine_assets.dimensions import BED_LENGTH, BED_WIDTH, DECK_MARGIN, PLATE_HEIGHT
from attn_machine_ui.drawing import theme
from attn_machine_ui.drawing.canvas import LEFT, Canvas, Surface
from attn_machine_ui.drawing.inks import colour, pen
from attn_machine_ui.drawing.lettering import Style, fitted, width_of
from attn_machine_ui.drawing.motion import clamp
from attn_machine_ui.drawing.scales import band_colour, band_shade
from attn_machine_ui.i18n.words import signed
from attn_machine_ui.narration.captions import head_name
from attn_machine_ui.staging.fittings import stamp_figure
from attn_machine_ui.staging.layout import NORM, WIDTH, place
from attn_machine_ui.staging.part import FRONT, Layer, Part, Target
from attn_machine_ui.staging.staging import Mode

LEADER = 14  # the line from a part to its plate
LEGEND = QPointF(1694, 756)
LEGEND_BOUNDS, LEGEND_FRAME = QRectF(-14, -16, 236, 144), QRectF(-12, -14, 230, 138)
LEGEND_NAMES, LEGEND_ROW = QPointF(38, 65), 24  # the first sample's name, and the step to the next
MOST_ROOM, TOUCH_WIDTH = 240, 150  # of a plate's lettering
THREAD_EDGE = "#4a4036"  # which parts the legend's thread from a light wall


@dataclass(frozen=True)
class NamePlate:
    topic: Topic
    name: str
    x: float
    y: float
    gloss: str = ""
    opacity: float = 1

    @property
    def room(self) -> float:
        """It changes as the plate travels. Rounding spares setting the plate anew each frame."""
        return min(MOST_ROOM, (WIDTH - self.x - LEADER - 20) // 20 * 20)

    @property
    def lettering(self) -> QRectF:
        return QRectF(
            self.x + LEADER, self.y - 22, min(self.room, TOUCH_WIDTH), 60 if self.gloss else 44
        )


def _beside(height: float, further: float = 0) -> tuple[float, float]:
    return place(BED_WIDTH + DECK_MARGIN - 4 + further, height)


def _lettering_of(
    name: str, gloss: str, room: float, chosen: bool, green: bool
) -> tuple[Style, Style, float]:
    """The styles of a plate's two lines, and its width."""
    first = Style(23, theme.ENGRAVING if chosen else theme.IVORY, bold=chosen)
    second = fitted(gloss, first._replace(size=21, bold=False, italic=True), room)
    if green:
        first = Style(27, theme.CHANCE_INK if chosen else theme.CHANCE, bold=True)
    first = fitted(name, first, room)
    return (
        first,
        second,
        max(width_of(name, first), math.ceil(width_of(gloss, second) / 8) * 8) + 16,
    )


class NamePlates(Part):
    def layers(self) -> list[Layer]:
        return [Layer(FRONT, self._draw, self._depends, self._targets)]

    def _plates(self) -> list[NamePlate]:
        """Return the plate of the part in hand, or all of them on request."""
        topic = self.state.scene.last_action.topic
        in_hand = topic not in (Topic.TYPE, Topic.MACHINE)
        if self.staging.rest.mode != Mode.WHOLE or not (in_hand or self._asked_for):
            return []
        return [plate for plate in self._all_plates() if self._asked_for or plate.topic == topic]

    @property
    def _asked_for(self) -> bool:
        return self.selection.drawer == Drawer.LABELS

    def _all_plates(self) -> list[NamePlate]:
        words, bed, state = self.words, self.bed, self.state
        after = ""
        if state.asker is not None:
            after = words("gloss.guesses", letter=words.symbol(state.shown[state.asker]))
        x, y = _beside(BED_LENGTH + 8, -14)
        plates = [
            NamePlate(Topic.TYPE, words("name.type"), *_beside(24)),
            NamePlate(Topic.TUBES, words("name.tubes"), *_beside(72)),
            NamePlate(Topic.NORM, words("name.norm"), *_beside(NORM + 10)),
            NamePlate(Topic.READ_OUT, words("name.read_out"), x, y - 34),
            NamePlate(Topic.GUESSES, words("name.guesses"), x - 44, y - 118, after),
        ]
        for layer in range(self.shape.n_layers):
            heads = words("name.heads", layer=layer + 1)
            mlp = words("name.mlp", layer=layer + 1)
            plates += [
                NamePlate(Topic.HEADS, heads, *_beside(bed.rack(layer) + 44, 40)),
                NamePlate(Topic.MLP, mlp, *_beside(bed.mlp(layer) + 26)),
            ]
        if head := state.scene.selection.lifted:
            rise, opacity = bed.plate(head.layer), clamp(3 * bed.raised(head.layer) - 2)
            dials = ""
            if state.asker is not None:
                scores = readings.scores_of(state.trace, head, state.asker).tolist()
                dials = words(
                    "gloss.dials", low=signed(min(scores), 0), high=signed(max(scores), 0)
                )
            plates += [
                NamePlate(
                    Topic.DIALS, head_name(head, words), *_beside(rise + 72, -26), dials, opacity
                ),
                NamePlate(
                    Topic.THREADS,
                    words("name.threads"),
                    *_beside(rise + PLATE_HEIGHT + 56),
                    "",
                    opacity,
                ),
            ]
        return plates

    def _depends(self) -> object:
        return self._plates(), self.state.scene.last_action.topic, self._asked_for

    def _draw(self, surface: Surface) -> None:
        plates = self._plates()
        if plates and self._asked_for:
            surface.kept(LEGEND_BOUNDS.translated(LEGEND), 0, 0, self._draw_legend, None)
        for plate in plates:
            with surface.faded(plate.opacity):
                self._draw_plate(surface, plate)

    def _draw_plate(self, surface: Surface, plate: NamePlate) -> None:
        chosen = plate.topic == self.state.scene.last_action.topic
        name, gloss, width = _lettering_of(
            plate.name,
            plate.gloss,
            plate.room,
            chosen,
            plate.topic == Topic.GUESSES,
        )
        height = 58 if plate.gloss else 33
        bounds = QRectF(-4, -19, LEADER + width + 6, height + 4)
        surface.stamp(bounds, plate.x, plate.y, _draw_name, plate.name, name, width, height, chosen)
        if plate.gloss:  # it changes with most keys, but only among a few
            stamp_figure(surface, plate.gloss, plate.x + LEADER + 8, plate.y + 32, gloss, LEFT)

    def _draw_legend(self, canvas: Canvas) -> None:
        x, y, ink = LEGEND.x(), LEGEND.y(), Style(20, self.theme.body)
        canvas.shape(None, pen(self.theme.accent, 1, 150)).drawRoundedRect(
            LEGEND_FRAME.translated(LEGEND), 6, 6
        )
        canvas.text(self.words("legend.bands"), x + 102, y + 6, ink, room=206)
        shades = np.linspace(-0.95, 0.95, 39)
        for index, value in enumerate((shades / (1 - np.abs(shades))).tolist()):
            canvas.painter.fillRect(QRectF(x + 5 + 5 * index, y + 13, 5.6, 10), band_colour(value))
        for value in (-5, -1, 0, 1, 5):
            tick = x + 102.5 + 100 * float(band_shade(value))
            canvas.text(signed(value, 0), tick, y + 41, ink)
        # Each sample has its part's shape, for those who cannot tell the colours apart.
        canvas.sprite("sort-silver", x + 15, y + 70, 0.34, 0.3)
        canvas.text("u", x + 15, y + 65, Style(20, theme.ENGRAVING, bold=True))
        edge = pen(self.theme.body, 1)
        canvas.shape(colour(theme.SILK), pen(THREAD_EDGE, 0)).drawRoundedRect(
            QRectF(x + 4, y + 80, 24, 6), 3, 3
        )
        canvas.shape(colour(theme.ENAMEL), edge).drawRoundedRect(
            QRectF(x + 11, y + 95, 10, 23), 3, 3
        )
        canvas.painter.fillRect(QRectF(x + 12, y + 106, 8, 11), colour(theme.CHANCE))
        for row, key in enumerate(("asker", "attention", "chance")):
            at = LEGEND + LEGEND_NAMES + QPointF(0, LEGEND_ROW * row)
            canvas.text(self.words(f"legend.{key}"), at.x(), at.y(), ink, LEFT, room=174)

    def _targets(self) -> list[Target]:
        return [
            Target(
                f"name.{plate.name}",
                plate.lettering,
                partial(self._explain, plate.topic),
                focusable=True,
                label=plate.name,
            )
            for plate in self._plates()
        ]

    def _explain(self, topic: Topic, _: QPointF) -> None:
        of_a_head = topic in (Topic.HEADS, Topic.DIALS, Topic.THREADS)
        actions.explain(self.state, topic, Event.LOOKS if of_a_head else Event.GUESS)


def _draw_name(
    canvas: Canvas, name: str, style: Style, width: float, height: int, chosen: bool
) -> None:
    canvas.line(0, 0, LEADER, 0, pen(theme.BRASS, 1.6))
    canvas.shape(colour(theme.GILT)).drawEllipse(QPointF(), 2.6, 2.6)
    fill = colour(theme.PAPER if chosen else theme.ENAMEL)
    canvas.shape(fill, pen(theme.DULL_BRASS, 1.3)).drawRoundedRect(
        QRectF(LEADER, -17, width, height), 4, 4
    )
    canvas.text(name, LEADER + 8, 7, style, LEFT)
