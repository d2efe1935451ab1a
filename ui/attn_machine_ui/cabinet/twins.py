"""Patching: a stretch of tube is carried from one cabinet to the same place in its twin."""

import math

from PySide6.QtCore import QPointF, QRectF

from attn_machine.exhibit.cabinet.reading import Reading
from attn_machine.exhibit.changes import actions, cabinet_actions
from attn_machine.probes.patching import Stretch
from attn_machine_ui.cabinet.base import IN_FRONT, CabinetPart
from attn_machine_ui.drawing import theme
from attn_machine_ui.drawing.canvas import Canvas, Surface
from attn_machine_ui.drawing.inks import colour, pen
from attn_machine_ui.drawing.motion import mix
from attn_machine_ui.drawing.silk import draw_stripes, stripes_of
from attn_machine_ui.staging.part import Target


class Twins(CabinetPart):
    depth = IN_FRONT

    def set_up(self) -> None:
        self._flown = self.motion.stately(1, 0.6)
        self._glides.append(self._flown)
        self.carried: Stretch | None = None
        self.stripes: tuple[int, ...] = ()
        self._twin_start, self._changed = 0, 0

    def is_wanted(self, reading: Reading) -> bool:
        return reading.twins is not None and not self.state.scene.staged_card

    def take_reading(self, reading: Reading) -> None:
        assert reading.twins is not None
        carried = reading.twins.carried if isinstance(reading.twins.carried, Stretch) else None
        if carried != self.carried:
            self._flown.jump(0)
            self._flown.to(1)
        self.carried, self._twin_start, self._changed = (
            carried,
            reading.twin_start,
            reading.twins.changed,
        )
        self.stripes = stripes_of(reading.bands[carried.stage, carried.letter]) if carried else ()

    def draw(self, surface: Surface) -> None:
        if self.carried is None:
            return
        layout, (stage, letter), flown = (
            self.layout,
            (self.carried.stage, self.carried.letter),
            float(self._flown),
        )
        area, width = layout.frame.stretches[stage], min(40, layout.width(letter))
        start, end = layout.middles([letter, self._twin_start + letter]).tolist()
        height = round(layout.rest.stretches[stage].height())
        bounds, y = (
            QRectF(-width / 2 - 8, -height / 2 - 8, width + 16, height + 16),
            area.center().y(),
        )
        surface.fill(QRectF(start, y - 2, (end - start) * flown, 4), colour(theme.SILK_CORE, 190))
        for x, lift in ((start, 0.0), (mix(start, end, flown), 30 * math.sin(math.pi * flown))):
            surface.stamp(bounds, x, y - lift, _draw_stretch, self.stripes, width, height)

    def targets(self) -> list[Target]:
        state, rest, layout = self.state, self.layout.rest, self.layout
        count, stages, carried = len(state.shown), len(rest.stretches), self.carried

        def stretch_at(point: QPointF) -> Stretch:
            slot = layout.slot_at(point.x())
            letter = actions.within(slot - self._twin_start * (slot > count), count)
            stage = min(
                range(stages), key=lambda n: abs(rest.stretches[n].center().y() - point.y())
            )
            return Stretch(stage, letter)

        def touch(point: QPointF) -> None:
            wanted = stretch_at(point)
            cabinet_actions.carry(state, None if wanted == self.carried else wanted)

        def drag(point: QPointF) -> None:
            """A finger that crosses to the twin is carrying its stretch, and takes no other."""
            if layout.slot_at(point.x()) < count and stretch_at(point) != self.carried:
                cabinet_actions.carry(state, stretch_at(point))

        def step(by: int) -> None:
            if carried and not by:
                cabinet_actions.carry(state, None)
                return
            place = (
                carried.letter * stages + carried.stage + by if carried else self._changed * stages
            )
            letter, stage = divmod(place % (count * stages), stages)
            cabinet_actions.carry(state, Stretch(stage, letter))

        spot = QPointF(
            layout.box_at_rest(self._changed).center().x(), rest.stretches[0].center().y()
        )
        label = self.words("cabinet.twins")
        return [Target("twins", rest.works, touch, drag, True, step, label=label, spot=spot)]


def _draw_stretch(canvas: Canvas, stripes: tuple[int, ...], width: int, height: int) -> None:
    area = QRectF(-width / 2, -height / 2, width, height)
    draw_stripes(canvas, area, stripes, upright=False)
    canvas.shape(None, pen(theme.SILK_CORE, 4)).drawRoundedRect(area, 5, 5)
