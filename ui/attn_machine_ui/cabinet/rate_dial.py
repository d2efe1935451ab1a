"""The dial that sets the size of a step, and under it the gauge of the machine's English."""

import math

from PySide6.QtCore import QPointF

from attn_machine.asking.taught import RATES
from attn_machine.exhibit.cabinet.reading import Reading
from attn_machine.exhibit.changes import teaching_actions
from attn_machine.exhibit.measuring.learning import english_scores
from attn_machine_assets.dimensions import CASE_GAUGE_RADIUS, CASE_GAUGE_SWING
from attn_machine_ui.cabinet.base import IN_FRONT, CabinetPart, around
from attn_machine_ui.cabinet.dials import draw_pedestal
from attn_machine_ui.cabinet.gauges import PITCH, draw_gauge, draw_name_plate
from attn_machine_ui.drawing import theme
from attn_machine_ui.drawing.canvas import Canvas, Surface
from attn_machine_ui.drawing.inks import colour
from attn_machine_ui.drawing.lettering import Style
from attn_machine_ui.drawing.motion import clamp
from attn_machine_ui.i18n.words import WORKING, percent
from attn_machine_ui.staging.fittings import draw_needle
from attn_machine_ui.staging.part import Target

X = 1780
LAST = len(RATES) - 1
BOUNDS = around(QPointF(), CASE_GAUGE_RADIUS + 14)


def _angle(mark: float) -> float:
    return CASE_GAUGE_SWING * (2 * mark / LAST - 1)


class RateDial(CabinetPart):
    depth = IN_FRONT

    def set_up(self) -> None:
        self._mark, self.english = self.glide(), self.glide()
        self.english.seconds = 0.7
        self._figure = WORKING

    def is_wanted(self, reading: Reading) -> bool:
        return reading.arrangement.rate_dial

    def take_reading(self, reading: Reading) -> None:
        self._mark.to(teaching_actions.mark_on_dial(self.state))
        _, score = english_scores(self.state)
        self._figure = WORKING if score is None else percent(score)
        self.english.to(self.english.target if score is None else score)

    def describe(self) -> dict[str, str]:
        rate, words = f"{self.selection.rate:g}", self.words
        told = {words("teaching.rate"): rate, words("gauge.english"): self._figure}
        return told if self.stands else {}

    def _centre(self, foot: float) -> QPointF:
        """The dial is the lower of the two, where a child can reach it."""
        return QPointF(X, foot - 176)

    def draw(self, surface: Surface) -> None:
        frame = self.layout.frame
        y = self._centre(frame.foot).y()
        with surface.faded(clamp((X - 60 - frame.right) / 70)):
            draw_pedestal(surface, X, y - PITCH + 100, frame.foot)
            name, share = self.words("gauge.english"), float(self.english)
            draw_gauge(surface, X, y - PITCH, share, self._figure, theme.ENGRAVING, name)
            surface.stamp(BOUNDS, X, y, _draw_face)
            angle = round(_angle(float(self._mark)))
            surface.stamp(BOUNDS, X, y, draw_needle, angle, CASE_GAUGE_RADIUS - 30, True)
            draw_name_plate(surface, X, y, self.words("teaching.rate"))

    def targets(self) -> list[Target]:
        state, centre = self.state, self._centre(self.layout.rest.foot)
        mark = teaching_actions.mark_on_dial(state)

        def point_at(point: QPointF) -> None:
            arm = point - centre
            bearing = math.degrees(math.atan2(arm.x(), -arm.y()))
            teaching_actions.set_rate(state, round((bearing / CASE_GAUGE_SWING + 1) * LAST / 2))

        return [
            Target(
                "rate",
                around(centre, CASE_GAUGE_RADIUS + 10),
                point_at,
                point_at,
                focusable=True,
                step=lambda by: teaching_actions.set_rate(state, mark + by),
                label=self.words("teaching.rate"),
                spot=centre + _on_the_scale(LAST, 66),
            )
        ]


def _on_the_scale(mark: int, reach: float) -> QPointF:
    angle = math.radians(_angle(mark))
    return QPointF(math.sin(angle), -math.cos(angle)) * reach


def _draw_face(canvas: Canvas) -> None:
    canvas.sprite("case-gauge", 0, 0)
    canvas.shape(colour(theme.PAPER)).drawEllipse(QPointF(), 90, 90)
    for mark, rate in enumerate(RATES):
        at = _on_the_scale(mark, 68)
        canvas.text(f"{rate:g}", at.x(), at.y() + 7, Style(25, theme.ENGRAVING, bold=True))
