"""The two racks of head plates. Lamps on each plate's rail show where that head is looking."""

from functools import partial
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QLinearGradient, QRadialGradient

from attn_machine.exhibit.changes import actions
from attn_machine.model.shape import Head
from attn_machine.probes import readings
from attn_machine_assets.dimensions import BED_WIDTH, RACK_SPACING, RAIL_Z, SHEAR
from attn_machine_ui.drawing import theme
from attn_machine_ui.drawing.canvas import Canvas, Surface
from attn_machine_ui.drawing.inks import colour, pen
from attn_machine_ui.drawing.lettering import Style, width_of
from attn_machine_ui.drawing.motion import clamp
from attn_machine_ui.narration.captions import head_name, part_name
from attn_machine_ui.staging.fittings import stamp_figure, tag
from attn_machine_ui.staging.layout import place
from attn_machine_ui.staging.part import Context, Layer, Part, Target, stretch_depth

LAMP_LEVELS = 16
PULL_DISTANCE = 130  # how far a plate slides as it leaves
PULL_DRAG = 50  # how far a finger must drag it
PANE_HEIGHT = 22
PANE = QRectF(-32, -8, BED_WIDTH + 64, PANE_HEIGHT + 10)
RACK = QRectF(-64, -92, BED_WIDTH + 206, 117)
TAB = QRectF(-74, -16, 90, 32)
LAMP = QRectF(-17, -17, 34, 34)
GAP = QRectF(-26, -7, BED_WIDTH + 52, 14)
GAP_GLOW = 8
GAP_LABEL = Style(28, theme.WHITE, bold=True)
GLOW_RED, TROUGH = "#ff2a2a", "#050101"


class Racked(NamedTuple):
    """How one head's plate stands in its rack."""

    head: Head
    presence: float
    slid: float  # from 0 to 1, as it is pulled out
    lifted: bool
    pulled: bool


class Racks(Part):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        heads = self.shape.n_layers, self.shape.n_heads
        self._pulled = self.motion.stately(np.zeros(heads))
        self._weights = self.motion.quick(np.zeros((*heads, self.shape.n_ctx)))
        self._grip = 0.0

    def follow(self) -> None:
        asker = self.state.asker
        pulled, weights = np.zeros_like(self._pulled.target), np.zeros_like(self._weights.target)
        for head in self.shape.heads:
            pulled[head] = head in self.inputs.pulled
            if asker is not None:
                weights[head][: asker + 1] = readings.weights_of(self.state.trace, head, asker)
        self._pulled.to(pulled)
        self._weights.to(weights)

    def describe(self) -> dict[str, str]:
        scene, words = self.state.scene, self.words
        return {
            words("heading.heads"): head_name(scene.selection.lifted, words)
            if scene.selection.lifted
            else words("news.lowered"),
            words("heading.pulling"): "; ".join(
                part_name(part, words) for part in sorted(scene.inputs.pulled)
            ),
        }

    def layers(self) -> list[Layer]:
        return [
            Layer(
                stretch_depth(2 * n) - 4,
                partial(self._draw, n),
                partial(self._depends, n),
                partial(self._targets, n),
            )
            for n in range(self.shape.n_layers)
        ]

    def _rail(self, head: Head) -> tuple[float, float]:
        return _from_rack(head, *place(0, self.bed.rack(head.layer)))

    def _tab(self, head: Head) -> tuple[float, float]:
        x, y = self._rail(head)
        return x + _to_tab(head), y

    def _presence(self, head: Head) -> float:
        return (1 - float(self._pulled.now[head]) ** 2) * clamp(1 - 4 * self.bed.lift(head))

    def _depends(self, layer: int) -> object:
        glides = self._pulled.version, self._weights.version, self.bed.version
        return glides, self.selection.lifted, self.inputs.pulled

    def _draw(self, layer: int, surface: Surface) -> None:
        bed = self.bed
        plates = tuple(
            Racked(
                head,
                self._presence(head),
                float(self._pulled.now[head]),
                head == self.selection.lifted,
                head in self.inputs.pulled,
            )
            for head in (Head(layer, number) for number in reversed(range(self.shape.n_heads)))
        )
        shares = {share for each in plates for share in (each.presence, each.slid)}
        x, y = surface.snap(*place(0, bed.rack(layer)))
        surface.group(RACK, x, y, _draw_rack, plates, moving=not shares <= {0, 1})

        weights = self._weights.now[layer, :, : bed.slots_in_view]
        levels = (np.sqrt(weights.clip(0)) * LAMP_LEVELS).astype(int).tolist()
        for head, presence, slid, *_ in plates:
            left, height = _from_rack(head, x + PULL_DISTANCE * slid, y)
            lamps = (
                (level, left + bed.slot_x(slot), height)
                for slot, level in enumerate(levels[head.number])
                if level > 2
            )
            with surface.faded(presence):
                surface.scatter(LAMP, lamps, _draw_lamp)
        for plate in plates:
            if plate.slid and not plate.lifted:  # a lifted plate has a notice of its own
                with surface.faded(plate.slid):
                    self._label_gap(surface, plate.head)

    def _label_gap(self, surface: Surface, head: Head) -> None:
        """Each head's has its own place along the rack, so that all four can be read."""
        (x, y), label = self._rail(head), self.words("label.gap")
        x += BED_WIDTH * (head.number + 1) / (self.shape.n_heads + 1)
        y += 7 * head.number  # clear of the letters on a lifted plate
        width = width_of(label, GAP_LABEL) + 24
        tag(surface, QRectF(x - width / 2, y - 27, width, 36), theme.REMOVED_INK, theme.REMOVED)
        stamp_figure(surface, label, x, y, GAP_LABEL)

    def _targets(self, layer: int) -> list[Target]:
        targets = []
        for head in (Head(layer, number) for number in range(self.shape.n_heads)):
            x, y = self._rail(head)
            tab_x, _ = self._tab(head)
            press, drag = partial(self._take_hold, head), partial(self._drag, head)
            rail = QRectF(x - 40, y - RACK_SPACING / 2, BED_WIDTH + 80, RACK_SPACING)
            targets += [
                Target(f"tab.{head.name}", QRectF(tab_x - 12, y - 22, 24, 44), press, drag),
                Target(f"plate.{head.name}", rail, press, drag),
            ]
        return targets

    def _take_hold(self, head: Head, point: QPointF) -> None:
        self._grip = point.x()
        actions.lift(self.state, head)

    def _drag(self, head: Head, point: QPointF) -> None:
        moved = point.x() - self._grip
        if abs(moved) > PULL_DRAG and (moved > 0) != (head in self.inputs.pulled):
            actions.toggle_pulled(self.state, head)


def _from_rack(head: Head, x: float, y: float) -> tuple[float, float]:
    """The left end of a head's rail, given the rack's own origin."""
    rise = RACK_SPACING * head.number
    return x + SHEAR * rise, y - rise - RAIL_Z


def _to_tab(head: Head) -> float:
    """The tabs fan out sideways, because the rails are closer together than a tab is wide."""
    return BED_WIDTH + 54 + 17 * head.number


def _draw_rack(surface: Surface, x: float, y: float, plates: tuple[Racked, ...]) -> None:
    surface.sprite("rack", x, y)
    for head, presence, slid, lifted, pulled in plates:
        left, height = _from_rack(head, x, y)
        surface.stamp(TAB, left + _to_tab(head), height, _draw_tab, head.number, lifted, pulled)
        with surface.faded(slid):
            glow = GAP.adjusted(-GAP_GLOW, -GAP_GLOW, GAP_GLOW, GAP_GLOW)
            surface.stamp(glow, left, height, _draw_gap)
        with surface.faded(presence):
            surface.stamp(PANE, left + PULL_DISTANCE * slid, height, _draw_pane)


def _draw_gap(canvas: Canvas) -> None:
    """The empty slot, as a black trough with a red rim."""
    for reach in range(2, GAP_GLOW + 1, 2):
        glow = GAP.adjusted(-reach, -reach, reach, reach)
        canvas.shape(colour(GLOW_RED, 34)).drawRoundedRect(glow, 4 + reach, 4 + reach)
    rim = pen(theme.REMOVED_RIM, 3)
    rim.setDashPattern([6, 3])
    canvas.shape(colour(TROUGH), rim).drawRoundedRect(GAP, 4, 4)


def _draw_tab(canvas: Canvas, number: int, lifted: bool, pulled: bool) -> None:
    canvas.line(-18 - 17 * number, 0, 0, 0, pen(theme.DARK_BRASS, 4))
    canvas.line(-18 - 17 * number, -0.6, 0, -0.6, pen(theme.BRASS, 1.8))
    canvas.sprite("tab", 0, 0, 1.1, 1.1)
    if lifted or pulled:
        face = theme.IVORY if lifted else theme.REMOVED_INK
        rim = pen(theme.REMOVED, 2.4) if pulled else None
        canvas.shape(colour(face), rim).drawEllipse(QPointF(), 11, 11)
    ink = theme.ENGRAVING if lifted else theme.IVORY
    canvas.text(str(number + 1), 0, 6.5, Style(21, ink, bold=True))


def _draw_pane(canvas: Canvas) -> None:
    # Smoked glass, clear enough that the tubes still read as running through it.
    smoke = QLinearGradient(0, 0, 0, PANE_HEIGHT)
    smoke.setStops([(0, colour("#0a2020", 130)), (1, colour("#0a2020", 0))])
    canvas.painter.fillRect(QRectF(-22, 0, BED_WIDTH + 44, PANE_HEIGHT), smoke)
    with canvas.faded(0.7):  # the lamps matter more than what they stand on
        canvas.sprite("rail", 0, RAIL_Z)


def _draw_lamp(canvas: Canvas, level: int) -> None:
    strength = level / LAMP_LEVELS
    radius = 5 + 11 * strength
    glow = QRadialGradient(0, 0, radius)
    glow.setStops([
        (0, colour(theme.WHITE)),
        (0.25, colour(theme.SILK_CORE)),
        (0.42, colour(theme.SILK_GLOW, 190)),
        (1, colour(theme.SILK_GLOW, 0)),
    ])  # fmt: skip
    with canvas.faded(min(1, 0.3 + strength)):
        canvas.painter.fillRect(QRectF(-radius, -radius, 2 * radius, 2 * radius), glow)
