"""The read-out's cabinet, and the upright tubes whose liquid is each next letter's chance."""

from dataclasses import replace

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QLinearGradient, QRadialGradient

from attn_machine.exhibit.changes import actions
from attn_machine.exhibit.last_action import Event
from attn_machine.probes.readings import Guess
from attn_machine.text.word_filter import VEIL
from attn_machine_assets.dimensions import (
    BED_LENGTH,
    VIAL_PITCH,
    VIAL_RADIUS,
    VIAL_Z,
)
from attn_machine_ui.drawing import theme
from attn_machine_ui.drawing.canvas import RIGHT, Canvas, Surface
from attn_machine_ui.drawing.inks import colour, pen
from attn_machine_ui.drawing.lettering import Style, width_of
from attn_machine_ui.i18n.rounding import within_the_whole
from attn_machine_ui.i18n.words import percent
from attn_machine_ui.staging.fittings import draw_symbol, stamp_figure, stamp_symbol, tag
from attn_machine_ui.staging.layout import WIDTH, place, vial_foot
from attn_machine_ui.staging.part import BACKDROP, Context, Layer, Part, Target

LABEL_ABOVE = 0.03
FULL = VIAL_Z[1] - VIAL_Z[0] - 2
TRACE = 0.5 / FULL  # any less liquid is not drawn
BULGE = (
    VIAL_RADIUS / 2
)  # a level ring is an ellipse, whose front is this much lower than its middle


CABINET = QRectF(0, 0, WIDTH, 260)
EMPTY_VIAL = QRectF(-VIAL_RADIUS, BULGE - FULL - 1, 2 * VIAL_RADIUS, FULL - 1)
VIAL_LETTER = Style(26, "#f0dfb2", bold=True)


class ReadOut(Part):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._levels = self.motion.quick(np.zeros(self.shape.d_vocab))
        self._best: list[Guess] = []

    def follow(self) -> None:
        state, last_action = self.state, self.state.scene.last_action
        if state.asker is None or state.scene.tour.covered:
            self._levels.to(np.zeros(self.shape.d_vocab))
            self._best = []
            return
        chances = state.chances
        guesses = state.guesses(max(1, int((chances > TRACE).sum())), chances)
        # Liquid over an engraved letter would name a veiled guess, so it is held back.
        levels = chances.copy()
        levels[[guess.token for guess in guesses if guess.symbol == VEIL]] = 0
        self._levels.to(levels)
        self._best = [guesses[0], *(guess for guess in guesses[1:3] if guess.chance > LABEL_ABOVE)]
        card = state.scene.selection.card
        token = card.glass if card and card.glass is not None else last_action.token
        if token is not None:
            touched = Guess(token, state.guess_label(token), float(chances[token]))
            self._best = list(dict.fromkeys([*self._best[:2], touched]))
        named = next((n for n, guess in enumerate(self._best) if guess.token == token), None)
        shares = within_the_whole((guess.chance for guess in self._best), named)
        self._best = [replace(g, chance=share) for g, share in zip(self._best, shares, strict=True)]

    def describe(self) -> dict[str, str]:
        guesses = (f"{self.words.symbol(g.symbol)} {percent(g.chance)}" for g in self._best)
        return {self.words("name.guesses"): ", ".join(guesses)}

    def layers(self) -> list[Layer]:
        return [
            Layer(BACKDROP, lambda surface: surface.once(CABINET, self._draw_cabinet)),
            Layer(BACKDROP - 1, self._draw, self._depends, self._targets),
        ]

    def _depends(self) -> object:
        return self._levels.version, self._best, self.state.scene.tour.covered

    def _draw_cabinet(self, canvas: Canvas) -> None:
        canvas.sprite("cabinet", *place(0, BED_LENGTH))
        for token, symbol in enumerate(self.state.machine.tokenizer.labels):
            x, y = vial_foot(token)
            draw_symbol(canvas, symbol, x, y + 34, VIAL_LETTER)
            if self.theme.is_light:  # Dark glass would look full against a light wall.
                canvas.stamp(EMPTY_VIAL.adjusted(-2, -2, 2, 2), x, y, _draw_clear_glass)
        x, y = vial_foot(0)
        for share in (0.5, 1.0):
            style = Style(20, self.theme.body)
            canvas.text(percent(share), x - 28, y + BULGE - FULL * share + 6, style, RIGHT)

    def _draw(self, surface: Surface) -> None:
        for token in np.flatnonzero(self._levels.now > TRACE).tolist():
            self._draw_liquid(surface, token, float(self._levels.now[token]))
        self._draw_labels(surface)
        if self.state.scene.tour.covered:
            (left, y), (right, _) = vial_foot(0), vial_foot(self.shape.d_vocab - 1)
            cover = QRectF(left - 18, y - FULL + 8, right - left + 36, FULL - 8)
            tag(surface, cover, theme.COVER)
            surface.text(
                self.words("label.covered"),
                cover.center().x(),
                y - 30,
                Style(36, theme.IVORY),
                room=900,
            )

    def _draw_liquid(self, surface: Surface, token: int, level: float) -> None:
        (x, y), height = vial_foot(token), round(FULL * level)
        if level > 0.1:
            with surface.faded(level):
                surface.stamp(QRectF(-50, -80, 100, 160), x, y - height / 2, _draw_glow)
        bounds = QRectF(-13, -height - 8, 26, height + 16)
        surface.stamp(bounds, x, y, _draw_column, height)

    def _label_x(self, guess: Guess) -> float:
        """A veiled guess stands beyond the last glass, and points at none."""
        return vial_foot(self.shape.d_vocab + 1 if guess.symbol == VEIL else guess.token)[0]

    def _draw_labels(self, surface: Surface) -> None:
        """They stand above the caps, so they cover no tube, and step aside for each other."""
        if not self._best:
            return
        veiled = [guess for guess in self._best if guess.symbol == VEIL]
        guesses = sorted((g for g in self._best if g not in veiled[1:]), key=self._label_x)
        sizes = [32 if guess == self._best[0] else 23 for guess in guesses]
        widths = [
            size * 1.1 + 16 + width_of(percent(guess.chance), Style(size, ""))
            for guess, size in zip(guesses, sizes, strict=True)
        ]
        centres = [self._label_x(guess) for guess in guesses]
        first = guesses.index(self._best[0])
        for i in range(first + 1, len(guesses)):
            centres[i] = max(centres[i], centres[i - 1] + (widths[i - 1] + widths[i]) / 2 + 6)
        for i in reversed(range(first)):
            centres[i] = min(centres[i], centres[i + 1] - (widths[i + 1] + widths[i]) / 2 - 6)

        for guess, size, width, centre in zip(guesses, sizes, widths, centres, strict=True):
            x, y = vial_foot(guess.token)
            cap = y - FULL - 9
            box = QRectF(centre - width / 2, cap - 42, width, size + 4)
            if guess.symbol != VEIL:
                surface.line(centre, box.bottom(), x, cap, pen(self.theme.chance, 2))
            tag(surface, box, edge=theme.CHANCE_INK)
            baseline = box.bottom() - size * 0.27
            # On a green ground of its own, or "l 7%" would read as seventeen.
            chip = QRectF(box.left(), box.top(), size * 1.1, box.height())
            surface.fill(chip.adjusted(1, 1, 0, -1), colour(theme.CHANCE_INK))
            stamp_symbol(
                surface,
                guess.symbol,
                chip.center().x(),
                baseline - 2,
                Style(size, theme.CHANCE_PALEST, bold=True),
            )
            figure = Style(size, theme.ENGRAVING, bold=True)
            stamp_figure(surface, percent(guess.chance), box.right() - 7, baseline, figure, RIGHT)

    def _targets(self) -> list[Target]:
        x, y = vial_foot(0)
        left, count = x - VIAL_PITCH / 2, self.shape.d_vocab

        def read(token: int) -> None:
            actions.choose_glass(self.state, max(0, min(token, count - 1)))

        def touch(point: QPointF) -> None:
            read(int((point.x() - left) // VIAL_PITCH))

        def step(by: int) -> None:
            last_action = self.state.scene.last_action
            read((last_action.token or 0) + by if last_action.event == Event.CHANCE else 0)

        area = QRectF(left, 0, VIAL_PITCH * count, y + 44)
        return [
            Target(
                "guesses",
                area,
                touch,
                drag=touch,
                focusable=True,
                step=step,
                label=self.words("name.guesses"),
                spot=QPointF(vial_foot(count // 2)[0], y - FULL / 2),
            )
        ]


def _draw_clear_glass(canvas: Canvas) -> None:
    glass = QLinearGradient(EMPTY_VIAL.topLeft(), EMPTY_VIAL.topRight())
    shades = (0, "#7f9695"), (0.14, "#dfe9e6"), (0.3, theme.WHITE), (0.8, "#e6eeea"), (1, "#7f9695")
    glass.setStops([(across, colour(ink)) for across, ink in shades])
    canvas.painter.fillRect(EMPTY_VIAL, glass)


def _draw_glow(canvas: Canvas) -> None:
    glow = QRadialGradient(0, 0, 1)
    glow.setStops(
        [
            (0, colour(theme.LIQUID_GLOW, 120)),
            (0.5, colour(theme.LIQUID_GLOW, 44)),
            (1, colour(theme.LIQUID_GLOW, 0)),
        ]
    )
    painter = canvas.painter
    painter.save()
    painter.scale(50, 80)
    painter.fillRect(QRectF(-1, -1, 2, 2), glow)
    painter.restore()


def _draw_column(canvas: Canvas, height: int) -> None:
    radius = VIAL_RADIUS - 0.6
    # A trace of liquid is only a faint stain, for its whole surface would overstate it.
    with canvas.faded(min(1, 0.3 + height / 6)):
        canvas.shape(colour(theme.LIQUID)).drawEllipse(QPointF(), radius, BULGE - 0.5)
    with canvas.clipped(QRectF(-20, -height, 40, height)):
        canvas.sprite("liquid", 0, 0)
    # The cap hides the back of the surface when the tube is nearly full.
    with canvas.clipped(QRectF(-20, 2 - FULL, 40, FULL + 20)), canvas.faded(min(1, height / 8)):
        canvas.shape(colour(theme.CHANCE_PALE)).drawEllipse(
            QPointF(0, -height), radius, BULGE - 1.5
        )
