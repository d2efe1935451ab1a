"""All of a large model's layers as the leaves of one tall fold, with something to slide up it."""

import math
from typing import ClassVar

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainterPath

from attn_machine.exhibit.cabinet.reading import Reading, sliced
from attn_machine.exhibit.changes import cabinet_actions, deep_actions
from attn_machine.exhibit.measuring.lens import Glimpse, glimpses
from attn_machine.exhibit.measuring.meaning import Parting, parting, rising
from attn_machine.exhibit.scene import Focus
from attn_machine_assets.dimensions import CASE_LENS_RADIUS
from attn_machine_ui.cabinet.base import IN_FRONT, VELVET, CabinetPart, around, send
from attn_machine_ui.cabinet.case import STAND_X
from attn_machine_ui.cabinet.rods import draw_hose
from attn_machine_ui.cabinet.storeys import CORNICE, Frame
from attn_machine_ui.drawing import theme
from attn_machine_ui.drawing.canvas import LEFT, RIGHT, Canvas, Surface
from attn_machine_ui.drawing.inks import colour, pen
from attn_machine_ui.drawing.lettering import Style
from attn_machine_ui.drawing.motion import clamp
from attn_machine_ui.drawing.silk import draw_marble, stripes_of
from attn_machine_ui.i18n.words import percent, signed
from attn_machine_ui.staging.fittings import stamp_figure, tag
from attn_machine_ui.staging.part import Target
from attn_machine_ui.staging.pieces import text_width, write_piece

NUMERALS, ABOVE, BELOW = 64, 44, 96  # These lie between the fold's edges and its leaves.
LINE = 27  # Words on the leaves keep this far apart.
BAR, MARBLE, WIDEST = 640, 30, 600
WIDE_ANGLE = 45  # Unless they part by more degrees than this, the threads keep one scale.


class Leaves(CabinetPart):
    """The scene's notch is the number of layers that have been passed."""

    depth = IN_FRONT
    focus: ClassVar[Focus]

    def is_wanted(self, reading: Reading) -> bool:
        is_free = self.state.asker is not None and not self.state.scene.staged_card
        return reading.focus == self.focus and is_free

    def x(self, frame: Frame) -> float:
        """The asker's tube is led to this line."""
        return frame.works.center().x()

    def y(self, frame: Frame, passed: float) -> float:
        fold = frame.storeys[0]
        rise = max(0, fold.height() - ABOVE - BELOW)
        return fold.bottom() - BELOW - rise * passed / self.shape.n_layers

    @property
    def opacity(self) -> float:
        return super().opacity * clamp((self.layout.frame.storeys[0].height() - 200) / 80)

    @property
    def passed(self) -> float:
        return clamp(float(self.layout.notch), 0, self.shape.n_layers)

    def draw_body(self, surface: Surface) -> None:
        frame, layers = self.layout.frame, self.shape.n_layers
        fold = frame.storeys[0]
        surface.fill(fold, colour(theme.DULL_BRASS))
        surface.fill(fold.adjusted(0, 3, 0, -3), colour(VELVET))
        every = math.ceil(LINE / max(1, self.y(frame, 0) - self.y(frame, 1)))
        for passed in range(layers + 1):
            y, is_named = self.y(frame, passed), passed % every == 0
            leaf = QRectF(fold.left() + NUMERALS, y - 1, fold.width() - NUMERALS - 12, 2)
            surface.fill(leaf, colour(theme.DULL_BRASS, 130 if is_named else 60))
            if is_named:
                style = Style(22, theme.GILT)
                stamp_figure(surface, str(passed), leaf.left() - 12, y + 7, style, RIGHT)

    def draw_feed(self, surface: Surface) -> None:
        frame = self.layout.frame
        fold, x = frame.storeys[0], self.x(frame)
        ends = QPointF(self.layout.asker_x, fold.bottom()), QPointF(x, fold.bottom() - 28)
        surface.once(fold, lambda on: draw_hose(on, *ends))
        draw_pipe(surface, x, fold.bottom() - 26, self.y(frame, 0))

    def targets(self) -> list[Target]:
        state, rest, notch = self.state, self.layout.rest, self.selection.notch
        pitch = self.y(rest, 0) - self.y(rest, 1)

        def slide(point: QPointF) -> None:
            cabinet_actions.travel_to(state, round((self.y(rest, 0) - point.y()) / pitch))

        return [
            Target(
                "leaves",
                rest.storeys[0],
                slide,
                slide,
                focusable=True,
                step=lambda by: cabinet_actions.step_travel(state, by),
                label=self.words("deep.passed"),
                spot=QPointF(self.x(rest), self.y(rest, notch)),
            )
        ]


class LongLens(Leaves):
    """Each leaf is green as far as the final guess's chance there, and bears its own best guess."""

    focus = Focus.LAYERS

    def set_up(self) -> None:
        self.chances = self.glide()
        self._seen: list[Glimpse] = []
        self._stripes: tuple[int, ...] = ()
        self._legend = ""

    def take_reading(self, reading: Reading) -> None:
        state = self.state
        self._seen = [] if state.working else glimpses(state, 1)
        send(self.chances, [each.final for each in self._seen] or [0.0] * (self.shape.n_layers + 1))
        self._stripes, self._legend = (), ""
        if self._seen:
            self._stripes = stripes_of(sliced(rising(state)[self.selection.notch]))
            final = self.words.symbol(self._seen[-1].likeliest[0].symbol)
            self._legend = self.words("deep.chance_of", guess=final)

    def x(self, frame: Frame) -> float:
        return STAND_X

    def draw(self, surface: Surface) -> None:
        frame, words = self.layout.frame, self.words
        left, y = frame.storeys[0].left() + NUMERALS, self.y(frame, self.passed)
        thick = min(18, 0.7 * (self.y(frame, 0) - self.y(frame, 1)))
        for passed, chance in enumerate(self.chances.now.tolist()):
            bar = QRectF(left, self.y(frame, passed) - thick / 2, BAR * max(0, chance), thick)
            surface.fill(
                bar, colour(theme.CHANCE if passed == round(self.passed) else theme.LIQUID)
            )
        if self._legend:
            top = self.y(frame, self.shape.n_layers) - 14
            full = QRectF(left + BAR, top, 2, self.y(frame, 0) + 14 - top)
            surface.fill(full, colour(theme.CHANCE_INK))
            stamp_figure(surface, percent(1), full.left(), top - 4, Style(22, theme.CHANCE_PALE))
            foot, style = self.y(frame, 0) + 48, Style(26, theme.CHANCE_PALE)
            surface.text(self._legend, left, foot, style, LEFT, BAR)
            surface.text(words("layers.best"), left + BAR + 180, foot, Style(26, theme.GILT))
        for passed in self._named(frame):
            piece = words.piece(self._seen[passed].likeliest[0].symbol)
            style = Style(26, theme.SILK_CORE if passed == round(self.passed) else theme.FADED)
            at = QPointF(left + BAR + 180, self.y(frame, passed))
            half = min(150, text_width(piece, 26) / 2) + 10
            surface.fill(QRectF(at.x() - half, at.y() - 12, 2 * half, 24), colour(VELVET))
            bounds = QRectF(-160, -30, 320, 44)
            surface.stamp(bounds, at.x(), at.y() + 7, write_piece, piece, 0, 0, style, 300)
        self.draw_feed(surface)
        draw_pipe(surface, STAND_X, self.y(frame, 0), frame.ceiling - CORNICE)
        if self._stripes:
            glass = CASE_LENS_RADIUS + 2, self._stripes, False
            surface.stamp(around(QPointF(), 60), STAND_X, y, draw_marble, *glass)
        surface.sprite("case-lens", STAND_X, y)

    def _named(self, frame: Frame) -> list[int]:
        """The lens's own leaf comes first, and then as many others as fit, from the top down."""
        named: list[int] = []
        for passed in (round(self.passed), *reversed(range(len(self._seen)))) * bool(self._seen):
            if all(abs(self.y(frame, passed) - self.y(frame, n)) >= LINE for n in named):
                named.append(passed)
        return named


class Senses(Leaves):
    """The asker rises up the middle. The other two stand off from it by the angle between them."""

    focus = Focus.SENSES

    def set_up(self) -> None:
        self.offsets = self.glide()  # [sentence, layers passed]
        self._parting: Parting | None = None
        self._marbles: list[tuple[int, ...]] = []
        self._figures: list[str] = []

    def take_reading(self, reading: Reading) -> None:
        self._parting = found = parting(self.state)
        if found:
            angles, notch = np.degrees(np.arccos(found.likeness)), self.selection.notch
            send(self.offsets, angles * [[-1], [1]] * WIDEST / max(WIDE_ANGLE, angles.max()))
            self._marbles = list(map(stripes_of, sliced(found.tubes[:, notch])))
            self._figures = [signed(each) for each in found.likeness[:, notch].tolist()]

    def _plate(self, frame: Frame, which: int) -> QRectF:
        left = self.x(frame) + (70 if which else -770)
        return QRectF(left, self.y(frame, 0) + 20, 700, 48)

    def draw(self, surface: Surface) -> None:
        frame, found = self.layout.frame, self._parting
        self.draw_feed(surface)
        if found is None:
            return
        fold, x, y = frame.storeys[0], self.x(frame), self.y(frame, self.passed)
        surface.once(fold, self._draw_threads)
        draw_pipe(surface, x, self.y(frame, 0), y)
        rail = QRectF(fold.left() + NUMERALS, y - 10, fold.width() - NUMERALS - 12, 24)
        with surface.clipped(rail):
            surface.sprite("case-rail", rail.left() - 20, y - 3)
        bounds = around(QPointF(), MARBLE + 4)
        for which, offsets in enumerate(self.offsets.now):
            at = x + float(np.interp(self.passed, range(len(offsets)), offsets))
            surface.stamp(bounds, at, y, draw_marble, MARBLE, self._marbles[which + 1])
            label = QRectF(at + (MARBLE + 8 if which else -MARBLE - 108), y - 24, 100, 46)
            tag(surface, label, theme.ENAMEL)
            style = Style(38, theme.SILK_CORE)
            stamp_figure(surface, self._figures[which], label.center().x(), y + 11, style)
            plate = self._plate(frame, which).adjusted(0, 6, 0, 6)
            tag(surface, plate, theme.PAPER)
            sentence = _ending_of(found.sentences[which])
            style = Style(34, theme.ENGRAVING)
            surface.text(sentence, plate.center().x(), plate.bottom() - 14, style, room=680)
        surface.stamp(bounds, x, y, draw_marble, MARBLE, self._marbles[0])

    def _draw_threads(self, canvas: Canvas) -> None:
        frame = self.layout.frame
        risen = [*range(math.ceil(self.passed)), self.passed]
        for offsets in self.offsets.now:
            xs = self.x(frame) + np.interp(risen, range(len(offsets)), offsets)
            path = QPainterPath(QPointF(xs[0], self.y(frame, 0)))
            for x, passed in zip(xs.tolist(), risen, strict=True):
                path.lineTo(x, self.y(frame, passed))
            for stroke in (pen(theme.DULL_BRASS, 9), pen(theme.GILT, 4)):
                canvas.shape(None, stroke).drawPath(path)

    def targets(self) -> list[Target]:
        def plate(which: int, sentence: str) -> Target:
            return Target(
                f"sense.{which}",
                self._plate(self.layout.rest, which).adjusted(0, 4, 0, 16),
                lambda _: deep_actions.swap_sentence(self.state, which),
                focusable=True,
                label=f"{sentence}: {self._figures[which]}",
            )

        sentences = self._parting.sentences if self._parting else []
        return [*(plate(*each) for each in enumerate(sentences)), *super().targets()]


def draw_pipe(surface: Surface, x: float, foot: float, top: float) -> None:
    for half, ink in ((5, theme.DARK_SILVER), (2, theme.SILVER)):
        surface.fill(QRectF(x - half, top, 2 * half, foot - top), colour(ink))


def _ending_of(sentence: str, longest: int = 50) -> str:
    line = " ".join(sentence.split())
    return line if len(line) <= longest else "…" + line[-longest:]
