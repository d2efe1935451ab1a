"""The asker's query, which slides along the row and meets each letter's key."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from attn_machine.exhibit.cabinet.reading import Reading
from attn_machine.exhibit.changes import cabinet_actions
from attn_machine.exhibit.scene import Focus
from attn_machine_ui.cabinet.base import CabinetPart
from attn_machine_ui.drawing import theme
from attn_machine_ui.drawing.canvas import Canvas, Surface
from attn_machine_ui.drawing.inks import colour, pen
from attn_machine_ui.drawing.lettering import Style
from attn_machine_ui.drawing.motion import clamp
from attn_machine_ui.drawing.silk import draw_stripes, stripes_of
from attn_machine_ui.staging.fittings import stamp_figure, tag
from attn_machine_ui.staging.part import Target

CALMER = 3  # Queries and keys run larger than a tube's numbers, and are divided by this.
BLOCK, CARRIAGE, LONGEST_BAR = 54, 270, 66  # These are widths.
BAR_KNEE = 20  # A product this large has a bar of half the longest.


class Query(CabinetPart):
    depth = CabinetPart.depth - 0.1

    def set_up(self) -> None:
        self._slot, self.products = self.glide(), self.glide(np.zeros(self.shape.d_head))
        self.query: tuple[int, ...] = ()
        self.keys: list[tuple[int, ...]] = []
        self._storey = 0

    def is_wanted(self, reading: Reading) -> bool:
        return (
            reading.focus == Focus.QUERY and reading.arrangement.dials and reading.dial is not None
        )

    def take_reading(self, reading: Reading) -> None:
        meeting = reading.meeting()
        assert meeting is not None
        query, keys, products = meeting
        self.query, self.keys = stripes_of(query / CALMER), [stripes_of(k / CALMER) for k in keys]
        self._storey = reading.open_storeys[0]
        self._slot.to(reading.dial or 0)
        self.products.to(products)

    def _carriage(self, zone: QRectF, x: float) -> QRectF:
        left = clamp(x - BLOCK / 2 - 12, zone.left(), zone.right() - CARRIAGE + 70)
        return QRectF(left, zone.top() + 6, CARRIAGE, zone.height() - 8)

    def draw(self, surface: Surface) -> None:
        layout, zone = self.layout, self.layout.frame.stretches[self._storey + 1]
        height = round(layout.rest.stretches[self._storey + 1].height() - 56)
        with surface.faded(clamp((zone.height() - height) / 30)):
            for slot, (x, key) in enumerate(
                zip(layout.middles(range(len(self.keys))).tolist(), self.keys, strict=True)
            ):
                width = min(BLOCK, round(0.6 * layout.width(slot)))
                _stamp_block(surface, x, zone.bottom() - 10, key, width, height, theme.BRASS)
            box = self._carriage(zone, layout.middle(float(self._slot)))
            tag(surface, QRectF(box.topLeft(), box.size().toSize()), theme.ENAMEL, theme.SILVER)
            left, right, foot = (
                box.left() + 12 + BLOCK / 2,
                box.right() - 12 - BLOCK / 2,
                zone.bottom() - 10,
            )
            key = self.keys[min(round(float(self._slot)), len(self.keys) - 1)]
            _stamp_block(surface, left, foot, key, BLOCK, height, theme.BRASS)
            _stamp_block(surface, right, foot, self.query, BLOCK, height, theme.SILVER)
            for entry, x, ink in (("key", left, theme.GILT), ("query", right - 8, theme.SILVER)):
                stamp_figure(
                    surface, self.words(f"cabinet.{entry}"), x, box.top() + 28, Style(26, ink)
                )
            self._draw_agreement(surface, box.center().x(), foot, height)

    def _draw_agreement(self, surface: Surface, x: float, foot: float, height: float) -> None:
        """A pair of stripes that agree adds to the score, in gold. One that clashes takes off."""
        pitch = height / len(self.products.now)
        gap = min(2, pitch / 8)
        for n, product in enumerate(self.products.now.tolist()):
            length = LONGEST_BAR * product / (abs(product) + BAR_KNEE)
            bar = QRectF(x, foot - pitch * (n + 1) + gap, length, pitch - 2 * gap).normalized()
            surface.fill(bar, colour(theme.SILK if product > 0 else theme.REMOVED))
        for sign, side, ink in (("−", -1, theme.REMOVED), ("+", 1, theme.SILK)):
            stamp_figure(surface, sign, x + 22 * side, foot - height - 10, Style(34, ink, True))
        surface.fill(QRectF(x - 1, foot - height, 2, height), colour(theme.SLATE))

    def targets(self) -> list[Target]:
        state, rest = self.state, self.layout.rest
        zone = rest.stretches[self._storey + 1]
        box = self._carriage(zone, self.layout.box_at_rest(int(self._slot.target)).center().x())

        def slide(point: QPointF) -> None:
            cabinet_actions.travel_to(state, (state.asker or 0) - self.layout.slot_at(point.x()))

        def take_hold(point: QPointF) -> None:
            self._grip = point.x() - self.layout.middle(float(self._slot.target))

        return [
            Target(
                "query",
                box,
                take_hold,
                lambda point: slide(point - QPointF(self._grip, 0)),
                focusable=True,
                step=lambda by: cabinet_actions.step_travel(state, -by),
                label=self.words("cabinet.query"),
                spot=QPointF(box.right() - 20, box.bottom() - 12),
            ),
            Target("keys", zone | rest.storeys[self._storey].adjusted(0, 0, 0, 0), slide, slide),
        ]


def _stamp_block(
    surface: Surface,
    x: float,
    foot: float,
    stripes: tuple[int, ...],
    width: int,
    height: int,
    rim: str,
) -> None:
    bounds = QRectF(-width / 2 - 3, -height - 3, width + 6, height + 6)
    surface.stamp(bounds, x, foot, _draw_block, stripes, width, height, rim)


def _draw_block(
    canvas: Canvas, stripes: tuple[int, ...], width: int, height: int, rim: str
) -> None:
    area = QRectF(-width / 2, -height, width, height)
    draw_stripes(canvas, area, stripes, upright=False)
    canvas.fill(QRectF(-0.3 * width, -height, 0.12 * width, height), colour(theme.WHITE, 60))
    canvas.shape(None, pen(rim, 3)).drawRoundedRect(area, 3, 3)
