"""The page about √d: measured saturation and gradient, against the length of the vectors."""

import math
from dataclasses import replace
from functools import cached_property

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPen

from attn_machine.desk.saturation import TRIALS, saturation
from attn_machine.desk.sheet import DIMENSIONS, Page
from attn_machine.exhibit.changes import desk_actions as actions
from attn_machine_ui.desk_parts.base import (
    FAINT,
    PANES,
    PAPER,
    PENCIL,
    STRIP,
    WIDE_STRIP,
    DeskPart,
    draw_pane,
    lay_paper,
)
from attn_machine_ui.drawing import theme
from attn_machine_ui.drawing.canvas import LEFT, RIGHT, Canvas, Surface
from attn_machine_ui.drawing.inks import pen
from attn_machine_ui.drawing.lettering import Style
from attn_machine_ui.drawing.plots import Paper, Plot
from attn_machine_ui.i18n.words import percent
from attn_machine_ui.narration.desk_findings import small
from attn_machine_ui.staging.buttons import Scale, Slider
from attn_machine_ui.staging.enamel import GLOSS, LABEL
from attn_machine_ui.staging.fittings import error_pen
from attn_machine_ui.staging.part import Context, Target

MEASURES = "top_weight", "gradient"
READINGS = PANES[0] | PANES[1]
TRACK = QRectF(PAPER.left() + 300, STRIP.top() + 40, 970, 10)
FIRST_PLOT, PLOT_PITCH = QRectF(PAPER.left() + 84, PAPER.top() + 56, 540, 232), 660
HEADINGS, FIRST_READING, READING_ROW = READINGS.top() + 100, READINGS.top() + 156, 56


def _stroke(scaled: bool) -> QPen:
    return pen(theme.ERROR_INK, 3) if scaled else error_pen()


class Dimensions(DeskPart):
    pages = (Page.DIMENSIONS,)

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._stop = self.motion.quick()
        self.glides = (self._stop,)

    def follow(self) -> None:
        self._stop.to(DIMENSIONS.index(self.sheet.dimension))

    @cached_property
    def _paper(self) -> Paper:
        stops = range(len(DIMENSIONS))
        scales = [(x, percent(x)) for x in (0, 0.5, 1)], [(x, f"{x:g}") for x in (0, 0.25, 0.5)]
        plots = [
            Plot(
                FIRST_PLOT.translated(PLOT_PITCH * index, 0),
                (0, stops[-1]),
                (-0.02 * scale[-1][0], 1.02 * scale[-1][0]),
                curves=[
                    (
                        stops,
                        [getattr(saturation(d, scaled), measure) for d in DIMENSIONS],
                        _stroke(scaled),
                    )
                    for scaled in (False, True)
                ],
                ticks={"left": scale, "bottom": [(i, f"{d:,}") for i, d in enumerate(DIMENSIONS)]},
            )
            for index, (measure, scale) in enumerate(zip(MEASURES, scales, strict=True))
        ]
        return Paper(PAPER.adjusted(4, 20, -4, -4), plots)

    def _slider(self) -> Slider:
        def choose(stop: int) -> None:
            actions.show(self.state, replace(self.sheet, dimension=DIMENSIONS[stop]))

        scale = Scale(float(self._stop), len(DIMENSIONS), choose)
        name, d = self.words("dimensions.slider"), str(self.sheet.dimension)
        return Slider("dimension", TRACK, scale, name, reading=d)

    def draw(self, surface: Surface) -> None:
        sheet = self.sheet
        lay_paper(surface, PAPER)
        for pane in (READINGS, WIDE_STRIP):
            draw_pane(surface, pane)
        surface.kept(PAPER | WIDE_STRIP, 0, 0, self._draw_plots, None)
        surface.kept(READINGS, 0, 0, self._draw_readings, (sheet.dimension, sheet.scaled))
        surface.once(PAPER, self._draw_cursors)
        if self.printed:
            x = TRACK.left() + TRACK.width() * float(self._stop) / (len(DIMENSIONS) - 1)
            surface.line(x, TRACK.top(), x, TRACK.bottom() + 18, pen(theme.GILT, 4))
        else:
            self._slider().draw(surface)

    def _draw_cursors(self, canvas: Canvas) -> None:
        measured = saturation(self.sheet.dimension, self.sheet.scaled)
        for plot, measure in zip(self._paper.plots, MEASURES, strict=True):
            dot = getattr(measured, measure), theme.COPY_INK
            plot.draw_cursor(canvas, float(self._stop), [dot])

    def _draw_plots(self, canvas: Canvas) -> None:
        words = self.words
        self._paper.draw(canvas)
        for plot, measure in zip(self._paper.plots, MEASURES, strict=True):
            middle = plot.area.center().x()
            canvas.text(
                words(f"dimensions.{measure}"),
                middle,
                PAPER.top() + 38,
                Style(25, PENCIL, bold=True),
                room=600,
            )
            canvas.text(
                words("dimensions.axis"),
                middle,
                plot.area.bottom() + 52,
                Style(21, FAINT, italic=True),
                room=540,
            )
        y = PAPER.bottom() - 14
        for x, scaled in ((PAPER.left() + 30, False), (PAPER.left() + 300, True)):
            canvas.line(x, y - 6, x + 36, y - 6, _stroke(scaled))
            canvas.text(
                words("dimensions.on" if scaled else "dimensions.off"),
                x + 44,
                y,
                Style(22, PENCIL),
                LEFT,
                room=210,
            )
        canvas.text(
            words("dimensions.method", trials=TRIALS),
            PAPER.right() - 20,
            y,
            Style(21, FAINT, italic=True),
            RIGHT,
            room=740,
        )
        canvas.text(
            words("dimensions.slider"),
            STRIP.left() + 22,
            TRACK.top() + 26,
            LABEL._replace(size=26),
            LEFT,
            room=240,
        )
        for stop, dimension in enumerate(DIMENSIONS):
            x = TRACK.left() + TRACK.width() * stop / (len(DIMENSIONS) - 1)
            canvas.text(f"{dimension:,}", x, TRACK.bottom() + 46, LABEL)

    def _draw_readings(self, canvas: Canvas) -> None:
        words, sheet = self.words, self.sheet
        columns = READINGS.right() - 210, READINGS.right() - 24
        title = words(
            "dimensions.title", d=f"{sheet.dimension:,}", root=f"{math.sqrt(sheet.dimension):.3g}"
        )
        canvas.text(
            title, READINGS.left() + 22, READINGS.top() + 44, LABEL._replace(size=28), LEFT, 600
        )
        for row, name in enumerate(("spread", *MEASURES)):
            canvas.text(
                words(f"dimensions.{name}_is"),
                READINGS.left() + 22,
                FIRST_READING + READING_ROW * row,
                LABEL,
                LEFT,
                room=250,
            )
        for x, scaled in zip(columns, (False, True), strict=True):
            measured, chosen = saturation(sheet.dimension, scaled), scaled == sheet.scaled
            style = Style(34, theme.IVORY if chosen else theme.FADED, bold=chosen)
            canvas.text(
                words("dimensions.on" if scaled else "dimensions.off"),
                x,
                HEADINGS,
                GLOSS._replace(size=23, colour=style.colour),
                RIGHT,
                room=170,
            )
            figures = (
                f"±{measured.spread:.1f}",
                percent(measured.top_weight),
                small(measured.gradient),
            )
            for row, figure in enumerate(figures):
                canvas.text(figure, x, FIRST_READING + 2 + READING_ROW * row, style, RIGHT, 160)

    def targets(self) -> list[Target]:
        return [self._slider().target()]
