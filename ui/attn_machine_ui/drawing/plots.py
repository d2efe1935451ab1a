"""Curves on linear axes, plotted by pyqtgraph.

The plots live in a view that is never shown. They are drawn into the picture like any other part,
so they have no stock widget, menu or zoom, and a touch on them is the picture's to handle. The axes
are drawn here, because pyqtgraph sizes its own for the screen, and so wrongly in a PDF or an SVG.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPen

from attn_machine_ui.drawing import theme
from attn_machine_ui.drawing.canvas import CENTRE, LEFT, RIGHT, Canvas
from attn_machine_ui.drawing.inks import colour, pen
from attn_machine_ui.drawing.lettering import Style

TICK, FIGURE_GAP = 5, 8
Ticks = Sequence[tuple[float, str]]


@dataclass(frozen=True)
class Plot:
    area: QRectF  # within the axes
    x_range: tuple[float, float]
    y_range: tuple[float, float]
    curves: Sequence[tuple[ArrayLike, ArrayLike, QPen]] = ()
    ticks: dict[str, Ticks] = field(default_factory=dict)  # by side
    left_ink: str = theme.ERROR_INK

    def at(self, x: float, y: float) -> QPointF:
        across, up = float(_share(x, self.x_range)), float(_share(y, self.y_range))
        return self.area.bottomLeft() + QPointF(
            across * self.area.width(), -up * self.area.height()
        )

    def x_at(self, point: QPointF) -> float:
        return float(np.interp(point.x(), (self.area.left(), self.area.right()), self.x_range))

    def name_the_axis(self, canvas: Canvas, name: str, drop: float) -> None:
        area, style = self.area, Style(21, theme.ERROR_INK, italic=True)
        canvas.text(name, area.center().x(), area.bottom() + drop, style, room=area.width())

    def draw_cursor(self, canvas: Canvas, x: float, dots: Sequence[tuple[float, str]]) -> None:
        """Draw a line at `x`, with a dot of each ink at its y."""
        foot, top = (self.at(x, y) for y in self.y_range)
        canvas.line(foot.x(), foot.y(), top.x(), top.y(), pen(theme.DULL_BRASS, 2.5))
        for y, ink in dots:
            canvas.shape(colour(ink), pen(theme.PAPER, 1.5)).drawEllipse(self.at(x, y), 6, 6)

    def draw_axes(self, canvas: Canvas) -> None:
        """Each side that has ticks gets a rule, with the ticks inside and their figures outside."""
        (left, right), (foot, top), rule = self.x_range, self.y_range, pen(theme.RULING, 1)
        for side, ticks in self.ticks.items():
            if side == "bottom":
                places = [self.at(x, foot) for x in (left, right, *(x for x, _ in ticks))]
                inwards, to_figure, align = QPointF(0, -TICK), QPointF(0, FIGURE_GAP + 17), CENTRE
            else:
                x, outwards, align = (left, -1, RIGHT) if side == "left" else (right, 1, LEFT)
                places = [self.at(x, y) for y in (foot, top, *(y for y, _ in ticks))]
                inwards, to_figure = QPointF(-outwards * TICK, 0), QPointF(outwards * FIGURE_GAP, 6)
            style = Style(20, self.left_ink if side == "left" else theme.ERROR_INK)
            canvas.shape(None, rule).drawLine(places[0], places[1])
            for place, (_, figure) in zip(places[2:], ticks, strict=True):
                canvas.shape(None, rule).drawLine(place, place + inwards)
                canvas.text(
                    figure, place.x() + to_figure.x(), place.y() + to_figure.y(), style, align
                )


class Paper:
    """Some plots on one sheet. Their items are made once and refilled, for pyqtgraph leaks them."""

    def __init__(self, sheet: QRectF, plots: Sequence[Plot]) -> None:
        self.sheet = sheet
        self.plots = plots
        self._whole = QRectF(QPointF(), sheet.bottomRight())
        self._view: Any = None
        self._items: list[object] = []
        self._curves: list[Any] = []
        self._filled_from: Sequence[Plot] = ()

    def draw(self, canvas: Canvas) -> None:
        if self._view is None:
            self._build()
        if self.plots is not self._filled_from:
            self._fill()
        canvas.shape(colour(theme.PAPER)).drawRoundedRect(self.sheet, 5, 5)
        for plot in self.plots:
            plot.draw_axes(canvas)
        # With no brush, because pyqtgraph would fill its curves with whichever one it found.
        self._view.scene().render(canvas.shape(None), self._whole, self._whole)

    def _build(self) -> None:
        import pyqtgraph as pg  # slow to import, so the window warms it up after its first frame

        self._view = pg.GraphicsView(background=None)
        self._view.resize(self._whole.size().toSize())
        self._view.setRange(self._whole, padding=0)
        for plot in self.plots:
            area = plot.area
            box = pg.ViewBox(enableMouse=False, enableMenu=False)
            self._view.scene().addItem(box)
            box.setGeometry(area)
            self._items.append(box)
            # The curves are scaled to the picture's units, so that their pens grow with the window.
            box.setRange(xRange=(0, area.width()), yRange=(0, area.height()), padding=0)
            for _, _, stroke in plot.curves:
                curve = pg.PlotCurveItem(pen=stroke, antialias=True)
                self._curves.append(curve)
                curve.setSegmentedLineMode("off")
                box.addItem(curve)
            box.updateMatrix()

    def _fill(self) -> None:
        self._filled_from, curves = self.plots, iter(self._curves)
        for plot in self.plots:
            for xs, ys, _ in plot.curves:
                across, up = _share(xs, plot.x_range), _share(ys, plot.y_range)
                next(curves).setData(across * plot.area.width(), up * plot.area.height())


def _share(values: ArrayLike, span: tuple[float, float]) -> np.ndarray:
    return np.asarray((np.asarray(values) - span[0]) / (span[1] - span[0]))
