"""Scores become exponentials, and exponentials become weights: a row of bars for each step."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from attn_machine.exhibit import cards
from attn_machine.exhibit.changes import actions
from attn_machine.probes import workings
from attn_machine_ui.cards.base.card import CardPart
from attn_machine_ui.drawing import theme
from attn_machine_ui.drawing.canvas import LEFT, Canvas
from attn_machine_ui.drawing.inks import colour
from attn_machine_ui.drawing.lettering import Style
from attn_machine_ui.drawing.numbers import CELL, draw_hatching
from attn_machine_ui.drawing.scales import full_scale
from attn_machine_ui.i18n.rounding import adding_up, within_the_whole
from attn_machine_ui.i18n.words import percent, signed
from attn_machine_ui.staging.enamel import GLOSS, LABEL
from attn_machine_ui.staging.fittings import draw_symbol
from attn_machine_ui.staging.pieces import label_columns

BARS = QRectF(250, 70, 900, 222)
ROW = BARS.height() / 3
FIGURES_FROM = 44  # the narrowest column that has room for a figure of its own


class SoftmaxCard(CardPart[cards.Softmax]):
    needs_head = True

    def prepare(self) -> None:
        self._bars = self.motion.quick(np.zeros((3, self.shape.n_ctx)))
        self.glides = (self._bars,)

    def take_reading(self) -> None:
        self._working = working = workings.softmax_working(self.trace, self.head, self.asker)
        bars = np.zeros_like(self._bars.target)
        bars[:, : self.asker + 1] = (
            working.scores / full_scale(working.scores),
            working.exponentials,
            working.weights,
        )
        self._bars.to(bars)

    @property
    def _pitch(self) -> float:
        return BARS.width() / max(len(self.text), 12)

    def touch(self, point: QPointF) -> None:
        actions.ask(self.state, int((point.x() - BARS.left()) // self._pitch))

    def draw_face(self, canvas: Canvas) -> None:
        words, working, pitch, text = self.words, self._working, self._pitch, self.text
        exponentials = adding_up(working.exponentials, working.total)
        rows = (
            ("scores", [signed(score, 1) for score in working.scores.tolist()]),
            ("exponentials", [signed(e) if e else "<0.01" for e in exponentials]),
            ("weights", [percent(weight) for weight in within_the_whole(working.weights)]),
        )
        figured = (
            range(self.asker + 1) if pitch >= FIGURES_FROM else [int(working.weights.argmax())]
        )
        for row, (name, figures) in enumerate(rows):
            top = BARS.top() + ROW * row
            canvas.text(words(f"softmax.{name}"), 24, top + 30, LABEL, LEFT, room=214)
            gloss = words(
                f"softmax.{name}_are",
                total=signed(working.total),
                top=signed(float(working.scores.max()), 1),
            )
            canvas.text(gloss, 24, top + 55, GLOSS, LEFT, room=214)
            canvas.painter.fillRect(
                QRectF(BARS.left(), top, pitch * (self.asker + 1), ROW - 6), colour(CELL)
            )
            style, room = (
                Style(20, theme.IVORY, bold=True),
                pitch - 5 if pitch >= FIGURES_FROM else 0,
            )
            for slot in figured:
                canvas.text(figures[slot], self._x(slot + 0.5), top + 18, style, room=room)
        later = len(text) - self.asker - 1
        hidden = QRectF(self._x(self.asker + 1), BARS.top(), pitch * later, BARS.height() - 6)
        if not hidden.isEmpty():
            draw_hatching(canvas, hidden)
        if not self.state.drawn_whole:
            # The sentence names the heaviest piece, or the heaviest after the first.
            shown = self.state.as_shown(working.weights)
            first = self.asker, int(shown.argmax()), int(working.weights.argmax())
            label_columns(canvas, self.pieces, BARS, pitch, first)
            return
        for slot, symbol in enumerate(text):
            ink = theme.FADED if slot > self.asker else theme.IVORY
            style = Style(
                26 if pitch > 24 else 19, theme.SILVER if slot == self.asker else ink, True
            )
            draw_symbol(canvas, symbol, self._x(slot + 0.5), BARS.bottom() + 20, style)

    def _x(self, slot: float) -> float:
        return BARS.left() + self._pitch * slot

    def draw_moving(self, canvas: Canvas) -> None:
        pitch, painter = self._pitch, canvas.painter
        for row, bars in enumerate(self._bars.now[:, : self.asker + 1].tolist()):
            # Scores can be negative, so theirs grow either way from the middle.
            foot, full = (45, 21) if row == 0 else (ROW - 7, 43)
            for slot, bar in enumerate(bars):
                ink = theme.SILK if row == 2 else theme.POSITIVE if bar >= 0 else theme.NEGATIVE
                base = BARS.top() + ROW * row + foot
                area = QRectF(self._x(slot + 0.2), base, pitch * 0.6, -full * bar or -0.6)
                painter.fillRect(area.normalized(), colour(ink))
