"""The lens, which slides up the asker's tube and sends what it finds there to the glasses."""

from itertools import pairwise

from PySide6.QtCore import QPointF, QRectF

from attn_machine.exhibit.cabinet.reading import Reading
from attn_machine.exhibit.changes import actions, cabinet_actions
from attn_machine.exhibit.scene import Focus
from attn_machine_assets.dimensions import CASE_LENS_RADIUS, CASE_LENS_REACH
from attn_machine_ui.cabinet.base import IN_FRONT, CabinetPart
from attn_machine_ui.cabinet.case import STAND_X
from attn_machine_ui.cabinet.storeys import CORNICE
from attn_machine_ui.drawing import theme
from attn_machine_ui.drawing.canvas import Canvas, Surface
from attn_machine_ui.drawing.inks import colour
from attn_machine_ui.drawing.silk import draw_marble, stripes_of
from attn_machine_ui.staging.part import Target

GLASS = QRectF(-60, -60, 120, 120)


class Lens(CabinetPart):
    depth = IN_FRONT

    def set_up(self) -> None:
        self._stretch = self.glide()
        self._stretch.seconds = 0.4
        self.stripes: tuple[int, ...] = ()

    def is_wanted(self, reading: Reading) -> bool:
        held = reading.focus == Focus.LENS and reading.asker is not None
        return held and not self.state.scene.staged_card

    def take_reading(self, reading: Reading) -> None:
        stage = self.selection.notch
        self._stretch.to(stage)
        self.stripes = stripes_of(reading.bands[stage, reading.asker or 0])

    def _y(self, stretches: list[QRectF], place: float) -> float:
        below = min(int(place), len(stretches) - 2)
        low, high = (stretch.center().y() for stretch in stretches[below : below + 2])
        return low + (high - low) * (place - below)

    def draw(self, surface: Surface) -> None:
        frame, x = self.layout.frame, self.layout.asker_x
        y, top = self._y(frame.stretches, float(self._stretch)), frame.ceiling - CORNICE / 2
        side = x + CASE_LENS_RADIUS + 26  # Its own pipe goes round whatever stands above it.
        corners = [
            (x + CASE_LENS_RADIUS, y),
            (side, y),
            (side, top),
            (STAND_X, top),
            (STAND_X, top - CORNICE / 2),
        ]
        runs = [QRectF(QPointF(*a), QPointF(*b)).normalized() for a, b in pairwise(corners)]
        for half, ink in ((5, theme.DARK_SILVER), (3, theme.SILVER)):
            for run in runs:
                surface.fill(run.adjusted(-half, -half, half, half), colour(ink))
        surface.stamp(GLASS, x, y, _draw_magnified, self.stripes)
        surface.sprite("case-lens", x, y)

    def targets(self) -> list[Target]:
        state, stretches = self.state, self.layout.rest.stretches
        x, now = self.layout.box_at_rest(state.asker or 0).center().x(), int(self._stretch.target)

        def slide(point: QPointF) -> None:
            nearest = min(
                range(len(stretches)), key=lambda n: abs(stretches[n].center().y() - point.y())
            )
            cabinet_actions.slide_lens(state, nearest)

        def step(by: int) -> None:
            cabinet_actions.slide_lens(state, actions.within(now + by, len(stretches)))

        y, works = stretches[now].center().y(), self.layout.rest.works
        lens = QRectF(x - CASE_LENS_REACH, y - 60, CASE_LENS_REACH + 60, 120)
        label, spot = self.words("cabinet.lens"), QPointF(x - 120, y)
        return [
            Target("lens", lens, lambda _: None, slide, True, step, label=label, spot=spot),
            Target("tubes", works, slide, slide),
        ]


def _draw_magnified(canvas: Canvas, stripes: tuple[int, ...]) -> None:
    draw_marble(canvas, CASE_LENS_RADIUS + 2, stripes, upright=False)
