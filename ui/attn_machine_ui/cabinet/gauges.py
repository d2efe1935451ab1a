"""Two gauges beside the case: how often the machine copies rightly, and guesses English rightly."""

import math

from PySide6.QtCore import QPointF, QRectF, Qt

from attn_machine.exhibit.cabinet.arrangement import Bay
from attn_machine.exhibit.cabinet.reading import Reading
from attn_machine.exhibit.tour.beat import Feature
from attn_machine.exhibit.tour.books import beat_has
from attn_machine.model.ablation import Component
from attn_machine_assets.dimensions import CASE_GAUGE_RADIUS, CASE_GAUGE_SWING
from attn_machine_ui.cabinet.base import IN_FRONT, CabinetPart, around
from attn_machine_ui.cabinet.dials import draw_pedestal
from attn_machine_ui.drawing import theme
from attn_machine_ui.drawing.canvas import Canvas, Surface
from attn_machine_ui.drawing.inks import pen
from attn_machine_ui.drawing.lettering import Style
from attn_machine_ui.drawing.motion import clamp
from attn_machine_ui.i18n.words import WORKING, percent
from attn_machine_ui.narration.gauge_findings import SLIGHT, WRECKED
from attn_machine_ui.staging.fittings import draw_needle, stamp_figure, tag

X, PITCH = 150, 268
GAUGES = ("gauge.copying", theme.COPY_INK), ("gauge.english", theme.ENGRAVING)
NO_GOAL = 0.0, 0.0
GOAL_RADIUS = 84


class Gauges(CabinetPart):
    depth = IN_FRONT

    def set_up(self) -> None:
        self.needles = self.glide([0, 0])
        self.needles.seconds = 0.7
        self._figures = [WORKING, WORKING]
        self._goals = [NO_GOAL, NO_GOAL]

    def is_wanted(self, reading: Reading) -> bool:
        return reading.arrangement.bay == Bay.GAUGES

    def take_reading(self, reading: Reading) -> None:
        """While a test is being marked, its needle waits where it was, with no figure."""
        inputs, known = self.inputs, self.state.measurements
        now = inputs.step, inputs.pulled, inputs.ablation
        scores = known.copy_score(*now), known.english_score(*now)
        self._figures = [WORKING if score is None else percent(score) for score in scores]
        waiting = self.needles.target.tolist()
        self.needles.to(
            [old if new is None else new for old, new in zip(waiting, scores, strict=True)]
        )
        self._goals = self._goals_now()

    def _goals_now(self) -> list[tuple[float, float]]:
        """Behind door 2, copying is to be wrecked while English holds up."""
        known = self.state.measurements
        whole = self.inputs.step, frozenset[Component](), self.inputs.ablation
        if not beat_has(self.state.scene, Feature.GOALS):
            return [NO_GOAL, NO_GOAL]
        copying, english = known.copy_score(*whole), known.english_score(*whole)
        return [
            NO_GOAL if copying is None else (0, WRECKED * copying),
            NO_GOAL if english is None else (english - SLIGHT, 1),
        ]

    def describe(self) -> dict[str, str]:
        names = (self.words(entry) for entry, _ in GAUGES)
        return dict(zip(names, self._figures, strict=True)) if self.stands else {}

    def draw(self, surface: Surface) -> None:
        frame = self.layout.frame
        top = frame.foot - PITCH - 176
        with surface.faded(clamp((frame.left - X - 60) / 70)):
            draw_pedestal(surface, X, top + 100, frame.foot)
            for n, (entry, ink) in enumerate(GAUGES):
                share, name = float(self.needles.now[n]), self.words(entry)
                y, figure = top + PITCH * n, self._figures[n]
                draw_gauge(surface, X, y, share, figure, ink, name, self._goals[n])


def draw_gauge(
    surface: Surface,
    x: float,
    y: float,
    share: float,
    figure: str,
    ink: str,
    name: str,
    goal: tuple[float, float] = NO_GOAL,
) -> None:
    bounds, angle = around(QPointF(), CASE_GAUGE_RADIUS + 14), CASE_GAUGE_SWING * (2 * share - 1)
    surface.stamp(bounds, x, y, _draw_face, goal)
    stamp_figure(surface, figure, x, y + 74, Style(38, ink, bold=True))
    surface.stamp(bounds, x, y, draw_needle, round(angle), CASE_GAUGE_RADIUS, False)
    draw_name_plate(surface, x, y, name)


def draw_name_plate(surface: Surface, x: float, y: float, name: str) -> None:
    """It hangs under the gauge whose centre is given."""
    plate = QRectF(x - 116, y + CASE_GAUGE_RADIUS + 4, 232, 42)
    tag(surface, plate, theme.ENAMEL)
    surface.text(name, x, plate.bottom() - 12, Style(28, theme.IVORY), room=218)


def _draw_face(canvas: Canvas, goal: tuple[float, float]) -> None:
    canvas.sprite("case-gauge", 0, 0)
    if goal != NO_GOAL:
        # Qt counts sixteenths of a degree, anticlockwise from the right.
        start, end = (round(16 * (90 - CASE_GAUGE_SWING * (2 * share - 1))) for share in goal)
        band = pen(theme.LIQUID, 17, 170)
        band.setCapStyle(Qt.PenCapStyle.FlatCap)
        canvas.shape(None, band).drawArc(around(QPointF(), GOAL_RADIUS), start, end - start)
    for share in (0, 0.5, 1):
        angle = math.radians(CASE_GAUGE_SWING * (2 * share - 1))
        x, y = 56 * math.sin(angle), -56 * math.cos(angle)
        canvas.text(f"{100 * share:.0f}", x, y + 4, Style(20, theme.ENGRAVING))
