"""Five glasses on top of the case, for the five likeliest tokens to come next."""

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QBrush, QLinearGradient

from attn_machine.exhibit.cabinet.reading import Reading
from attn_machine.exhibit.changes import deep_actions
from attn_machine.exhibit.scene import Focus
from attn_machine.exhibit.state import WITHHELD
from attn_machine.probes.readings import Guess
from attn_machine_assets import dimensions as size
from attn_machine_ui.cabinet.base import FAR, IN_FRONT, CabinetPart
from attn_machine_ui.cabinet.case import STAND_X, stand_top
from attn_machine_ui.drawing import theme
from attn_machine_ui.drawing.canvas import Canvas, Surface
from attn_machine_ui.drawing.inks import colour, pen
from attn_machine_ui.drawing.lettering import Style
from attn_machine_ui.i18n.words import WORKING, percent
from attn_machine_ui.narration.sums import side_by_side
from attn_machine_ui.staging.fittings import stamp_figure, stamp_symbol
from attn_machine_ui.staging.part import Target
from attn_machine_ui.staging.pieces import write_piece

COUNT, PITCH, RADIUS = size.CASE_GLASSES, size.CASE_GLASS_PITCH, size.CASE_GLASS_RADIUS
XS = [STAND_X + PITCH * (rank - COUNT // 2) for rank in range(COUNT)]
FULL_AT = 68  # The glasses are cut down so that, however high they stand, they are full here.
PIECE = QRectF(-PITCH / 2, -50, PITCH, 70)
RING, WIDE_RING = QRectF(-44, -30, 88, 60), QRectF(-77, -30, 154, 60)
LIQUID = QRectF(-RADIUS, -size.CASE_GLASS_HEIGHT, 2 * RADIUS, size.CASE_GLASS_HEIGHT)


class Glasses(CabinetPart):
    depth = IN_FRONT
    stays_for_chat = True
    behind = -0.01  # The glass is in front of its liquid.

    def set_up(self) -> None:
        self.levels = self.glide(np.zeros(COUNT))
        self._guesses: list[Guess] = []
        self._withholds = self._is_waiting = False
        self._wanted: int | None = None

    def take_reading(self, reading: Reading) -> None:
        likeliest = side_by_side(reading.guesses(COUNT))
        self._guesses = [guess for guess in likeliest if guess.symbol != WITHHELD]
        self._withholds, self._wanted = self._guesses != likeliest, reading.wanted
        self._is_waiting = reading.is_waiting
        levels = [*(guess.chance for guess in self._guesses), *[0] * COUNT][:COUNT]
        (self.levels.jump if reading.is_hurried else self.levels.to)(levels)

    def describe(self) -> dict[str, str]:
        guesses = (f"{self.words.symbol(g.symbol)} {percent(g.chance)}" for g in self._guesses)
        return {self.words("name.guesses"): ", ".join(guesses) or self._sign} if self.stands else {}

    @property
    def _sign(self) -> str:
        """It says why every glass is empty."""
        entry = "chat.withheld" if self.state.scene.in_chat else "face.withheld"
        return self.words(entry) if self._withholds and not self._guesses else ""

    def targets(self) -> list[Target]:
        """At a large model's receipt, a touch on a glass asks why that was not the guess."""
        if self.state.drawn_whole or self.selection.focus != Focus.RECEIPT:
            return []

        def glass(rank: int, guess: Guess) -> Target:
            foot = stand_top(self.layout.rest) + size.CASE_STAND[1]
            return Target(
                f"glass.{rank}",
                QRectF(XS[rank] - PITCH / 2, FULL_AT, PITCH, foot - FULL_AT),
                lambda _: deep_actions.ask_why_not(self.state, guess.token),
                focusable=True,
                label=f"{self.words.symbol(guess.symbol)} {percent(guess.chance)}",
            )

        return [glass(*each) for each in enumerate(self._guesses)]

    def _floor_and_height(self) -> tuple[float, float]:
        floor = stand_top(self.layout.frame) - size.CASE_GLASS_FOOT
        return floor, min(size.CASE_GLASS_HEIGHT, floor - FULL_AT)

    def draw_body(self, surface: Surface) -> None:
        floor, tall = self._floor_and_height()
        cut, shortened = floor - tall / 2, size.CASE_GLASS_HEIGHT - tall
        for top, bottom, y in ((cut, FAR, floor), (-FAR, cut, floor + shortened)):
            with surface.clipped(QRectF(0, top, FAR, bottom - top)):
                for x in XS:
                    surface.sprite("case-glass", x, y)

    def draw(self, surface: Surface) -> None:
        stand, (floor, tall) = stand_top(self.layout.frame), self._floor_and_height()
        if sign := self._sign:
            surface.text(
                sign, STAND_X, stand + 43, Style(30, theme.IVORY), room=size.CASE_STAND[0] - 50
            )
        for x, level in zip(XS, self.levels.now.tolist(), strict=True):
            if depth := round(tall * level):
                with surface.clipped(QRectF(x - RADIUS, floor - depth, 2 * RADIUS, depth)):
                    surface.stamp(LIQUID, x, floor, _draw_liquid)
                surface.fill(
                    QRectF(x - RADIUS, floor - depth, 2 * RADIUS, 2), colour(theme.CHANCE_PALE)
                )
        for rank, x in enumerate(XS * (not sign)):
            self._draw_labels(surface, rank, x, stand + 46, floor - tall - size.CASE_GLASS_CAP - 6)

    def _draw_labels(
        self, surface: Surface, rank: int, x: float, under: float, over: float
    ) -> None:
        if rank >= len(self._guesses):
            blank = "–" if self._withholds else WORKING if self._is_waiting else "?"
            stamp_symbol(surface, blank, x, under, Style(42, theme.FADED))
            return
        guess, best = self._guesses[rank], rank == 0
        if guess.token == self._wanted:
            ring = RING if self.state.drawn_whole else WIDE_RING
            surface.stamp(ring, x, under - 15, _draw_ring, ring.width())
        letter = Style(50 if best else 44, theme.CHANCE if best else theme.IVORY, bold=True)
        if self.state.drawn_whole:
            stamp_symbol(surface, guess.symbol, x, under - 2, letter)
        else:
            look = self.words.piece(guess.symbol), 0, 0, letter._replace(size=38 if best else 34)
            surface.stamp(PIECE, x, under - 3, write_piece, *look, PITCH - 12)
        figure = Style(40 if best else 30, self.theme.chance if best else self.theme.body, best)
        stamp_figure(surface, percent(guess.chance), x, over, figure)


def _draw_ring(canvas: Canvas, width: float) -> None:
    ring = QRectF(4 - width / 2, RING.top() + 4, width - 8, RING.height() - 8)
    canvas.shape(None, pen(theme.SILK_CORE, 3)).drawRoundedRect(ring, 10, 10)


def _draw_liquid(canvas: Canvas) -> None:
    shading = QLinearGradient(LIQUID.topLeft(), LIQUID.topRight())
    inks = theme.CHANCE_INK, theme.CHANCE, theme.LIQUID_GLOW, theme.LIQUID, theme.CHANCE_INK
    shading.setStops([(n / 4, colour(ink)) for n, ink in enumerate(inks)])
    canvas.wash(LIQUID, QBrush(shading))
