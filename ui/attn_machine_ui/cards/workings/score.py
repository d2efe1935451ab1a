"""The card behind a dial: query and key, their products, the sum, and its division."""

from functools import partial

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from attn_machine.exhibit import cards
from attn_machine.exhibit.changes import card_actions
from attn_machine.exhibit.changes.cabinet_actions import is_turned
from attn_machine.probes import readings
from attn_machine_assets.dimensions import CASE_DIAL_RADIUS
from attn_machine_ui.cards.base.card import CardPart
from attn_machine_ui.drawing import theme
from attn_machine_ui.drawing.canvas import LEFT, RIGHT, Canvas
from attn_machine_ui.drawing.inks import pen
from attn_machine_ui.drawing.lettering import Style
from attn_machine_ui.drawing.numbers import (
    draw_bands,
    draw_cells,
)
from attn_machine_ui.drawing.scales import dial_angle
from attn_machine_ui.i18n.words import percent, signed
from attn_machine_ui.narration import sums
from attn_machine_ui.staging.buttons import Scale
from attn_machine_ui.staging.card_sizes import SHORT
from attn_machine_ui.staging.enamel import GLOSS, LABEL
from attn_machine_ui.staging.fittings import draw_needle

CELLS_LEFT, CELLS_WIDTH = 196, 560
MOST_FIGURES = 12  # in a row; more are shown as bands
ROWS = (70, 126, 182)  # the tops of the query, the key and their products
SUM_LEFT, SUM_RIGHT, SUM_TOP, SUM_ROW, SUM_RULE = 774, 998, 98, 40, 150
DIAL, DIAL_SIZE = QPointF(1084, 156), 72


class ScoreCard(CardPart[cards.Score]):
    height = SHORT
    needs_head = True

    def title(self) -> str:
        key, entry = self.card.key, self.words.shortened("score.title")
        return self.say(entry, key=self.letter(key), key_place=key + 1)

    def scale(self) -> Scale:
        return Scale(self.card.key, self.asker + 1, partial(card_actions.show_score, self.state))

    def draw_face(self, canvas: Canvas) -> None:
        words = self.words
        working = readings.score_working(self.trace, self.head, self.asker, self.card.key)
        letter, key = self.letter(self.asker), self.letter(self.card.key)
        products = np.array(sums.products_of(working), dtype=np.float32)
        rows = (
            (words("score.query", letter=letter), "score.query_is", theme.SILVER, working.query),
            (words("score.key", key=key), "score.key_is", theme.SILK, working.key),
            (words("score.products"), "score.products_are", theme.IVORY, products),
        )
        for top, (label, gloss, ink, numbers) in zip(ROWS, rows, strict=True):
            canvas.text(label, 24, top + 15, LABEL._replace(size=22, colour=ink), LEFT, room=164)
            canvas.text(words(gloss), 24, top + 43, GLOSS, LEFT, room=164)
            cells = QRectF(CELLS_LEFT, top, CELLS_WIDTH, 44)
            if len(numbers) <= MOST_FIGURES:
                draw_cells(canvas, cells, numbers)
            else:
                draw_bands(canvas, cells.adjusted(0, 0, -4, 0), numbers[None])
        rule = pen(theme.BRASS, 1.5)
        canvas.line(CELLS_LEFT, ROWS[2] - 6, CELLS_LEFT + CELLS_WIDTH - 4, ROWS[2] - 6, rule)

        division, score = f"÷{working.divisor:.3f}", words("score.score")
        if turned := is_turned(self.state, self.card.key):  # The score is no longer the quotient.
            division, score = signed(working.total / working.divisor), words("score.turned")
        lines = (
            (words("score.sum"), signed(working.total), theme.IVORY),
            (words("score.divide", size=len(working.query)), division, theme.IVORY),
            (score, signed(working.score), theme.REMOVED if turned else theme.IVORY),
            (words("score.weight"), percent(working.weight), theme.SILK),
        )
        for row, (label, figure, ink) in enumerate(lines):
            baseline = SUM_TOP + SUM_ROW * row
            canvas.text(label, SUM_LEFT, baseline, Style(22, ink), LEFT, room=140)
            canvas.text(figure, SUM_RIGHT, baseline, Style(27, ink, bold=True), RIGHT, room=86)
        canvas.line(SUM_LEFT, SUM_RULE, SUM_RIGHT - 2, SUM_RULE, rule)
        canvas.stamp(QRectF(), DIAL.x(), DIAL.y(), _draw_dial, working.score, turned)


def _draw_dial(canvas: Canvas, score: float, turned: bool) -> None:
    """It has the same scale as the cabinet's."""
    share = DIAL_SIZE / CASE_DIAL_RADIUS
    canvas.sprite("case-dial", 0, 0, share, share)
    draw_needle(canvas, round(dial_angle(score)), DIAL_SIZE, turned)
