"""Under each letter, how surprised the machine was by it. The mean is what training lowers."""

import math

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from attn_machine.exhibit import cards
from attn_machine.exhibit.changes import actions
from attn_machine.probes.surprise import surprises
from attn_machine_ui.cards.base.drum_card import DrumCard
from attn_machine_ui.drawing import theme
from attn_machine_ui.drawing.canvas import LEFT, RIGHT, Canvas
from attn_machine_ui.drawing.inks import colour, pen
from attn_machine_ui.drawing.lettering import Style
from attn_machine_ui.drawing.view import View
from attn_machine_ui.i18n.words import percent, signed
from attn_machine_ui.narration.captions import Facts, Figures
from attn_machine_ui.staging.card_sizes import TALL
from attn_machine_ui.staging.fittings import error_pen
from attn_machine_ui.staging.sorts import draw_ghost, draw_sort

SHEET = QRectF(14, 132, 1142, 276)
BARS = QRectF(56, 140, 960, 222)
SECOND_KEY = 480  # the left of the legend's second sample
SORT_HEIGHT, WIDEST = 58, 56
LEAST_SCALE = 8  # nats; the scale stays put unless a bar outgrows it
INKS = {True: theme.COPY_INK, False: "#8d8270"}  # by whether the letter could be copied


class SurpriseCard(DrumCard[cards.Surprise]):
    height = TALL
    has_row = True
    sources = ("induction",)

    @staticmethod
    def finding(facts: Facts) -> str:
        if len(facts.scene.inputs.tokens) < 2:
            return facts.say("finding.no_surprise")
        found = surprises(facts.trace)
        if facts.asker and facts.scene.selection.letter is not None:
            return facts.say("surprise.one", nats=signed(float(found.nats[facts.asker - 1])))
        repeats, others = found.mean_of(True), found.mean_of(False)
        if repeats is None or others is None:
            return facts.say("finding.surprise", mean=signed(found.mean))
        return facts.say("finding.surprises", repeats=signed(repeats), others=signed(others))

    @staticmethod
    def figures(facts: Facts) -> Figures:
        found, place = surprises(facts.trace), facts.asker - 1
        if place < 0:
            return {"sum": facts.say("finding.no_surprise")}
        figures = {"given": percent(float(found.chances[place])), "mean": signed(found.mean)}
        return {"sum": facts.say("surprise.sum", nats=signed(float(found.nats[place])), **figures)}

    def prepare(self) -> None:
        self._depths = self.motion.quick(np.zeros(self.shape.n_ctx + 1))  # the last is the mean's
        self.glides = (self._depths,)

    def take_reading(self) -> None:
        self._found = found = surprises(self.trace)
        self._scale = max(LEAST_SCALE, 2 * math.ceil(float(found.nats.max(initial=0)) / 2))
        depths = np.zeros_like(self._depths.target)
        depths[1 : len(self.text)] = found.nats
        depths[-1] = found.mean if found.copyable else 0
        self._depths.to(depths / self._scale * BARS.height())

    @property
    def _pitch(self) -> float:
        return min(WIDEST, BARS.width() / len(self.text))

    def _x(self, slot: float) -> float:
        return BARS.left() + self._pitch * (slot + 0.5)

    def touch(self, point: QPointF) -> None:
        actions.ask(self.state, int((point.x() - BARS.left()) // self._pitch))

    def draw_face(self, canvas: Canvas) -> None:
        foot, best, ink = SHEET.top() - 4, self.state.best_guess(), Style(21, theme.ERROR_INK)
        for slot, symbol in enumerate(self.text):
            sprite = "face-sort-silver" if slot == self.asker else "face-sort"
            with canvas.through(View(1, self._x(slot), foot)):
                draw_sort(canvas, sprite, symbol, self._pitch, SORT_HEIGHT)
        x = self._x(len(self.text) - 0.5) + 28
        with canvas.through(View(1, x, foot)):
            draw_ghost(canvas, best.symbol, 50, SORT_HEIGHT)
        canvas.text(
            percent(best.chance), x + 30, foot - 18, Style(30, theme.CHANCE, True), LEFT, room=76
        )

        canvas.shape(colour(theme.PAPER)).drawRoundedRect(SHEET, 4, 4)
        for nats in (0, self._scale // 2, self._scale):
            y = BARS.top() + BARS.height() * nats / self._scale
            canvas.line(BARS.left(), y, BARS.right(), y, pen(theme.RULING, 0, 130))
            canvas.text(str(nats), BARS.left() - 10, y + (12 if nats == 0 else 7), ink, RIGHT)
        for left, copyable, name in ((BARS.left(), False, "new"), (SECOND_KEY, True, "repeat")):
            canvas.fill(QRectF(left, SHEET.bottom() - 30, 18, 18), colour(INKS[copyable]))
            canvas.text(
                self.words(f"surprise.{name}"), left + 26, SHEET.bottom() - 14, ink, LEFT, room=380
            )

    def moving_area(self) -> QRectF:
        return SHEET

    def draw_moving(self, canvas: Canvas) -> None:
        *depths, mean = self._depths.now.tolist()
        width = 0.7 * self._pitch
        for slot, copyable in enumerate(self._found.copyable, start=1):
            bar = QRectF(self._x(slot) - width / 2, BARS.top(), width, max(3, depths[slot]))
            canvas.fill(bar, colour(INKS[copyable]))
        if self._found.copyable:
            level, style = BARS.top() + mean, Style(23, theme.ERROR_INK, bold=True)
            canvas.line(BARS.left(), level, BARS.right(), level, error_pen())
            label = self.words("label.error", loss=signed(self._found.mean))
            canvas.text(label, BARS.right() + 10, max(level, BARS.top() + 10) + 7, style, LEFT, 122)
