"""Five large glasses, for the five likeliest next letters. They fly out of the machine's thirty."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QBrush, QRadialGradient, QTransform

from attn_machine.exhibit.state import WITHHELD
from attn_machine.probes.readings import Guess
from attn_machine_assets import dimensions as size
from attn_machine_ui.drawing import theme
from attn_machine_ui.drawing.canvas import Canvas, Surface
from attn_machine_ui.drawing.inks import colour
from attn_machine_ui.drawing.lettering import Style
from attn_machine_ui.drawing.motion import clamp, mix
from attn_machine_ui.i18n.words import WORKING, percent
from attn_machine_ui.narration.sums import side_by_side
from attn_machine_ui.staging.fittings import stamp_figure, stamp_symbol
from attn_machine_ui.staging.layout import WIDTH, vial_foot
from attn_machine_ui.staging.part import FACE, Context, Layer, Part
from attn_machine_ui.staging.pieces import write_piece
from attn_machine_ui.staging.staging import has_glasses, has_lamps

RADIUS, FULL = size.FACE_GLASS_RADIUS, size.FACE_GLASS_HEIGHT
BULGE = RADIUS * size.FACE_TILT
GLOW = QRectF(-110, -170, 220, 340)
BEAM = QRectF(*size.FACE_BEAM_PANEL)
BESIDE_THE_LAMPS = 1360
PIECE = QRectF(-size.FACE_GLASS_PITCH / 2, -56, size.FACE_GLASS_PITCH, 80)


class Glasses(Part):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._levels = self.motion.quick(np.zeros(size.FACE_GLASSES))
        self._standing = self.motion.stately()
        self._middle = self.motion.stately(WIDTH / 2, 0.5)
        self._guesses: list[Guess] = []
        self._withholds = False

    def follow(self) -> None:
        state = self.state
        stands = has_glasses(state)
        self._standing.seconds = (
            self.staging.row_out.seconds if self.staging.row_out.moving else 0.3
        )
        self._standing.to(stands)
        if stands:
            self._middle.to(BESIDE_THE_LAMPS if has_lamps(state.scene) else WIDTH / 2)
            hidden = state.asker is None or state.scene.tour.covered or state.working
            likeliest = [] if hidden else side_by_side(state.guesses(size.FACE_GLASSES))
            self._guesses = [guess for guess in likeliest if guess.symbol != WITHHELD]
            self._withholds = self._guesses != likeliest
            empty = [0.0] * (size.FACE_GLASSES - len(self._guesses))
            self._levels.to([guess.chance for guess in self._guesses] + empty)

    def describe(self) -> dict[str, str]:
        guesses = (f"{self.words.symbol(g.symbol)} {percent(g.chance)}" for g in self._guesses)
        return {self.words("name.guesses"): ", ".join(guesses) or self._sign}

    @property
    def _sign(self) -> str:
        """It says why every glass is empty."""
        return self.words("face.withheld") if self._withholds and not self._guesses else ""

    def layers(self) -> list[Layer]:
        return [Layer(FACE, self._draw, self._depends)]

    def _depends(self) -> object:
        staging = self.staging
        glides = (
            self._levels.version,
            self._standing.version,
            self._middle.version,
            staging.bench.version,
            staging.row_out.version,
        )
        return float(self._standing) and (self._guesses, self._sign, glides)

    def _draw(self, surface: Surface) -> None:
        standing, bench = float(self._standing), float(self.staging.bench.now[0])
        if not standing:
            return
        out = float(self.staging.row_out)
        solid = standing if out == 1 else clamp(2 * standing - 1)
        xs = [
            float(self._middle) + size.FACE_GLASS_PITCH * (n - size.FACE_GLASSES // 2)
            for n in range(size.FACE_GLASSES)
        ]
        with surface.faded(solid):
            surface.sprite("face-stand", float(self._middle), bench)
            if sign := self._sign:
                baseline, room = bench + BEAM.center().y() + 11, BEAM.width() - 30
                surface.text(sign, float(self._middle), baseline, Style(34, theme.IVORY), room=room)
            else:
                for rank, x in enumerate(xs):
                    self._draw_labels(surface, rank, x, bench)
        with surface.faded(standing if out == 1 else clamp(5 * standing)):
            for guess, x, level in zip(self._guesses, xs, self._levels.now.tolist(), strict=False):
                vial = self.camera.transform.map(QPointF(*vial_foot(guess.token)))
                foot = mix(vial.x(), x, out), mix(vial.y(), bench + size.FACE_GLASS_FLOOR, out)
                self._draw_liquid(surface, *foot, level, out)

    def _draw_labels(self, surface: Surface, rank: int, x: float, bench: float) -> None:
        baseline = bench + BEAM.center().y() + 14
        if rank >= len(self._guesses):
            stamp_symbol(
                surface,
                "–" if self._withholds else WORKING if self.state.machine.is_slow else "?",
                x,
                baseline + 3,
                Style(50, theme.FADED),
            )
            return
        guess, best = self._guesses[rank], rank == 0
        letter = Style(60 if best else 52, theme.CHANCE if best else theme.IVORY, bold=True)
        figure = Style(48 if best else 32, self.theme.chance if best else self.theme.body, best)
        if not self.state.drawn_whole:
            look = self.words.piece(guess.symbol), 0, 0, letter._replace(size=46 if best else 40)
            surface.stamp(PIECE, x, baseline - 2, write_piece, *look, PIECE.width() - 14)
        else:
            stamp_symbol(surface, guess.symbol, x, baseline, letter)
        stamp_figure(surface, percent(guess.chance), x, bench + size.FACE_GLASS_TOP - 10, figure)

    def _draw_liquid(self, surface: Surface, x: float, y: float, level: float, out: float) -> None:
        height = round(FULL * level)
        if level > 0.1:
            with surface.faded(level * out):
                surface.stamp(GLOW, x, y - height * out / 2, _draw_glow)
        if height:
            bounds = QRectF(-RADIUS - 2, -height - 10, 2 * RADIUS + 4, height + 20)
            with surface.squashed(mix((size.VIAL_Z[1] - size.VIAL_Z[0]) / FULL, 1, out)):
                squeeze = mix(size.VIAL_RADIUS / RADIUS, 1, out)
                surface.stamp(bounds, x, y, _draw_column, height, squeeze=squeeze)


def _draw_glow(canvas: Canvas) -> None:
    glow = QRadialGradient(0, 0, 1)
    glow.setStops(
        [(at, colour(theme.LIQUID_GLOW, alpha)) for at, alpha in ((0, 110), (0.5, 40), (1, 0))]
    )
    oval = QBrush(glow)
    oval.setTransform(QTransform.fromScale(GLOW.right(), GLOW.bottom()))
    canvas.wash(GLOW, oval)


def _draw_column(canvas: Canvas, height: int) -> None:
    # A trace of liquid is only a faint stain, for its whole surface would overstate it.
    with canvas.faded(min(1, 0.3 + height / 10)):
        canvas.shape(colour(theme.LIQUID)).drawEllipse(QPointF(), RADIUS, BULGE)
    with canvas.clipped(QRectF(-2 * RADIUS, -height, 4 * RADIUS, height)):
        canvas.sprite("face-liquid", 0, 0)
    with (
        canvas.clipped(QRectF(-2 * RADIUS, -FULL, 4 * RADIUS, 2 * FULL)),
        canvas.faded(min(1, height / 12)),
    ):
        canvas.shape(colour(theme.CHANCE_PALE)).drawEllipse(QPointF(0, -height), RADIUS, BULGE)
