"""Silk threads and the beads that travel along them, both sized by attention weight."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPainterPathStroker, QPen, QRadialGradient

from attn_machine.arrays import Floats
from attn_machine_assets.dimensions import CASE_BEAD_RADIUS
from attn_machine_ui.drawing import theme
from attn_machine_ui.drawing.canvas import Canvas
from attn_machine_ui.drawing.inks import colour, pen
from attn_machine_ui.drawing.scales import band_level, band_ramp, band_shade

HAIRLINE_BELOW = 0.04  # a wide pen is ten times slower, so it is kept for weights that matter
HALO_ABOVE = 0.2
BEADS_ABOVE = 0.012
BEAD_SIZES = 20
BEAD_SPACING = 84
BEAD_SPEED = 90  # units a second


@dataclass(frozen=True)
class Weave:
    """The threads at this instant."""

    weights: Floats  # [thread]
    curves: Floats  # [thread, the four points of a cubic Bézier curve, xy]
    opacity: float


class Beads:
    def __init__(
        self,
        weave: Weave,
        opacity: float,
        area: QRectF,
        signs: Floats | None = None,
        values: Floats | None = None,
    ) -> None:
        """With `signs`, each thread's beads are copper or blue. With `values`, they are striped."""
        carrying = np.flatnonzero(weave.weights > BEADS_ABOVE)
        lengths = np.abs(weave.curves[carrying, 3, 0] - weave.curves[carrying, 0, 0]) + 70
        # The counts do not follow the weights, so beads never jump along a thread as it swells.
        spacing = BEAD_SPACING * max(1 if values is None else 1.6, len(weave.weights) / 24)
        counts = np.maximum(1, lengths // spacing).astype(int)
        threads = np.repeat(carrying, counts)
        within = np.arange(len(threads)) - np.repeat(np.cumsum(counts) - counts, counts)
        self._phases = (within + 0.5) / np.repeat(counts, counts) + 0.37 * threads
        self._rates = np.repeat(BEAD_SPEED / lengths, counts)
        self._fellows = np.repeat(counts, counts)  # how many are on each bead's thread
        self._curves = weave.curves[threads]
        self._sizes = np.sqrt(weave.weights[threads]) * BEAD_SIZES  # area follows weight
        self._signs = [0] * len(threads) if signs is None else signs[threads].astype(int).tolist()
        self._stripes = None if values is None else [stripes_of(values[n]) for n in threads]
        self._opacity = opacity
        self.area = area

    def loop_every(self, seconds: float) -> None:
        """Bend each thread's pace, so that by then every bead has taken another's place."""
        places_on = np.maximum(1, (self._rates * self._fellows * seconds).round())
        self._rates = places_on / self._fellows / seconds

    def draw(self, canvas: Canvas, time: float) -> None:
        t = ((self._phases + time * self._rates) % 1)[:, None]
        points = points_along(self._curves, t)
        sizes = (self._sizes * np.minimum(1, (1 - t[:, 0]) / self._rates * 4)).round().astype(int)
        with canvas.clipped(self.area), canvas.faded(self._opacity):
            for n, ((x, y), size) in enumerate(zip(points.tolist(), sizes.tolist(), strict=True)):
                radius = 1 + size * (0.45 if self._stripes is None else 0.8)
                bounds = QRectF(-2 * radius, -2 * radius, 4 * radius, 4 * radius)
                if self._stripes is None:
                    canvas.stamp(bounds, x, y, _draw_pearl, radius, self._signs[n])
                else:
                    canvas.stamp(bounds, x, y, draw_marble, radius, self._stripes[n])


def points_along(curves: Floats, share: ArrayLike) -> Floats:
    """[curve, xy]: the point at this share of each curve's way."""
    t = np.reshape(share, (-1, 1))
    blend = np.hstack([(1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t * t * (1 - t), t**3])
    return np.asarray((blend[:, :, None] * curves).sum(axis=1))


def stripes_of(numbers: ArrayLike) -> tuple[int, ...]:
    """These are the numbers' places on the ramp of colours that the tubes use."""
    return tuple(band_level(band_shade(numbers)).tolist())


def draw_stripes(canvas: Canvas, area: QRectF, stripes: tuple[int, ...], upright: bool) -> None:
    """Upright stripes run from the left, and level ones from the bottom, as in a tube."""
    count, painter = len(stripes), canvas.painter
    for n, (red, green, blue) in enumerate(band_ramp()[list(stripes)].round().astype(int).tolist()):
        rest = 1 - n / count  # Each is painted to the far end, so that no seam shows.
        if upright:
            stripe = area.adjusted(area.width() * (1 - rest), 0, 0, 0)
        else:
            stripe = area.adjusted(0, 0, 0, -area.height() * (1 - rest))
        painter.fillRect(stripe, QColor(red, green, blue))


def draw_marble(
    canvas: Canvas, radius: float, stripes: tuple[int, ...], upright: bool = True
) -> None:
    """A glass bead holds a value's numbers as stripes."""
    inside, painter = QPainterPath(), canvas.painter
    inside.addEllipse(QPointF(), radius - 0.5, radius - 0.5)
    painter.save()
    painter.setClipPath(inside, Qt.ClipOperation.IntersectClip)
    draw_stripes(canvas, inside.boundingRect(), stripes, upright)
    painter.restore()
    canvas.sprite("case-bead", 0, 0, radius / CASE_BEAD_RADIUS, radius / CASE_BEAD_RADIUS)


def thread_path(curve: list[list[float]]) -> QPainterPath:
    path = QPainterPath(QPointF(*curve[0]))
    path.cubicTo(*curve[1], *curve[2], *curve[3])
    return path


def thread_width(weight: float) -> float:
    return 0 if weight < HAIRLINE_BELOW else round(0.9 + 7.5 * float(weight**0.8), 1)


def draw_thread(
    canvas: Canvas, curve: list[list[float]], weight: float, draft: bool = False
) -> None:
    """Smoothing a wide pen is slow, so a frame in motion makes do with a `draft`."""
    path = thread_path(curve)
    if weight < HAIRLINE_BELOW:
        alpha = min(255, (50 + 3400 * weight) * canvas.view.scale**0.5)
        canvas.shape(None, pen(theme.SILK, 0, alpha)).drawPath(path)
        return
    width, glows = thread_width(weight), weight > HALO_ABOVE
    if glows:
        _stroke(canvas, path, pen(theme.SILK_GLOW, width * 2.4, 80 * weight), smooth=not draft)
    draw_strand(canvas, path, pen(theme.SILK, width, min(255, 160 + 600 * weight)), draft)
    if glows:
        _stroke(canvas, path, pen(theme.SILK_CORE, width * 0.35), smooth=not draft)


def draw_strand(canvas: Canvas, path: QPainterPath, stroke: QPen, draft: bool) -> None:
    """A draft is a rough body with a smooth hairline round it, which takes a third of the time."""
    painter, inner = canvas.painter, stroke.widthF() - 1 / canvas.view.scale
    if not draft or inner <= 0:
        painter.strokePath(path, stroke)
        return
    stroke.setWidthF(inner)
    _stroke(canvas, path, stroke, smooth=False)
    outline = QPainterPathStroker(stroke).createStroke(path)
    stroke.setWidthF(0)
    painter.strokePath(outline, stroke)


def _stroke(canvas: Canvas, path: QPainterPath, stroke: QPen, smooth: bool) -> None:
    painter = canvas.painter
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, smooth)
    painter.strokePath(path, stroke)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)


def _draw_pearl(canvas: Canvas, radius: float, sign: int) -> None:
    glow = (theme.SILK_GLOW, theme.POSITIVE, theme.NEGATIVE)[sign]
    halo = QRadialGradient(0, 0, 2 * radius)
    halo.setStops([(0.4, colour(glow, 120)), (1, colour(glow, 0))])
    pearl = QRadialGradient(
        QPointF(-0.25, -0.3) * radius, 1.35 * radius, QPointF(-0.35, -0.45) * radius
    )
    shades = (0, "#ffffff"), (0.2, "#fff6e0"), (0.55, "#e2c49a"), (0.85, "#96703f"), (1, "#e6b36a")
    tinted = (0, "#ffffff"), (0.35, glow), (0.85, "#2a1c14"), (1, glow)
    pearl.setStops([(at, colour(shade)) for at, shade in (tinted if sign else shades)])
    painter = canvas.painter
    painter.setPen(Qt.PenStyle.NoPen)
    for brush, reach in ((halo, 2 * radius), (pearl, radius)):
        painter.setBrush(brush)
        painter.drawEllipse(QPointF(), reach, reach)
