"""The whole map of a large model's swap, with a row for each stage and a square for each head."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from attn_machine.exhibit import cards
from attn_machine.exhibit.measuring.patching import two_texts
from attn_machine.model.shape import Head
from attn_machine.model.sites import after_mlp
from attn_machine.probes.patching import Place, Stretch
from attn_machine_ui.action_table.action import literally
from attn_machine_ui.cards.base.card import CardPart
from attn_machine_ui.drawing import theme
from attn_machine_ui.drawing.canvas import RIGHT, Canvas
from attn_machine_ui.drawing.inks import colour, pen
from attn_machine_ui.drawing.lettering import Style
from attn_machine_ui.drawing.numbers import CELL, draw_chances
from attn_machine_ui.i18n.words import WORKING, percent
from attn_machine_ui.staging.buttons import PLAINLY_LETTERED, Control
from attn_machine_ui.staging.card_sizes import TALL
from attn_machine_ui.staging.enamel import GLOSS
from attn_machine_ui.staging.pieces import label_columns
from attn_machine_ui.staging.rows import row

TUBES = QRectF(60, 104, 810, 280)
HEADS = QRectF(900, 104, 250, 280)


class SwapCard(CardPart[cards.Swap]):
    height = TALL
    steps = False
    beside_title = 640

    def take_reading(self) -> None:
        self._texts = two_texts(self.state)
        self._map = self._texts.map_so_far if self._texts else None

    def title(self) -> str:
        texts = self._texts
        return self.words("swap.title", piece=self.letter(texts.changed)) if texts else ""

    def legend(self) -> Sequence[Control]:
        return self.controls()

    def controls(self) -> Sequence[Control]:
        if (texts := self._texts) is None:
            return []
        ways = []
        for rank, token in enumerate(texts.choices):
            label, made = self.state.label(token), replace(self.card, becomes=token, instead="")
            shown = literally(label.strip() or self.words.piece(label))
            way = self.option(f"becomes.{rank}", made, "becomes", shown)
            ways.append(replace(way, lit=token == texts.becomes and not texts.typed))
        if texts.typed:
            typed = literally(self.state.venue.word_filter.veiled(texts.typed))
            ways[-1] = self.option("becomes.typed", self.card, "becomes", typed)
        return row(self, ways, 510, 8, 646, 6, PLAINLY_LETTERED)

    def _box(self, place: Place) -> QRectF:
        if isinstance(place, Head):
            area, across, up = HEADS, self.shape.n_heads, self.shape.n_layers
            at = place.number, place.layer
        else:
            area, across, up = TUBES, len(self.text), len(self.shape.stream)
            at = place.letter, place.stage
        width, height = area.width() / across, area.height() / up
        return QRectF(
            area.left() + width * at[0], area.bottom() - height * (at[1] + 1), width, height
        )

    def touch(self, point: QPointF) -> None:
        def cell(area: QRectF, across: int, up: int) -> tuple[int, int]:
            row = int((area.bottom() - point.y()) / area.height() * up)
            column = int((point.x() - area.left()) / area.width() * across)
            return min(row, up - 1), min(column, across - 1)

        shape = self.shape
        if TUBES.contains(point):
            stretch = Stretch(*cell(TUBES, len(self.text), len(shape.stream)))
            self.choose(self.card.carrying(stretch, shape))
        elif HEADS.contains(point):
            head = Head(*cell(HEADS, shape.n_heads, shape.n_layers))
            self.choose(self.card.carrying(head, shape))

    def draw_face(self, canvas: Canvas) -> None:
        if (texts := self._texts) is None:
            return
        words, layers = self.words, self.shape.n_layers
        answer = words.symbol(self.state.best_guess().symbol)
        found = self._map
        best = (
            percent(max(0, float(found.regained(found.heads).max())))
            if found and texts.map
            else WORKING
        )
        for area, name in ((TUBES, "tubes"), (HEADS, "heads")):
            canvas.painter.fillRect(area, colour(CELL))
            gloss, upright = (
                words(f"swap.{name}", answer=answer, best=best),
                GLOSS._replace(italic=False),
            )
            canvas.text(gloss, area.center().x(), area.top() - 9, upright, room=area.width())
        pitch = TUBES.width() / len(self.text)
        label_columns(canvas, self.pieces, TUBES, pitch, [self.asker, texts.changed])
        for layer in range(layers - 1, -1, -math.ceil(layers / 12)):
            y = self._box(Head(layer, 0)).center().y() + 6
            canvas.text(str(layer + 1), HEADS.left() - 4, y, Style(20, theme.GILT), RIGHT)
            y = self._box(Stretch(after_mlp(layer).stage, 0)).bottom() + 6
            canvas.text(str(layer + 1), TUBES.left() - 6, y, Style(20, theme.GILT), RIGHT)
        if found is None:
            middle = TUBES.center()
            canvas.text(words("label.measuring"), middle.x(), middle.y(), Style(32, theme.IVORY))
            return
        for area, table in ((TUBES, found.stages), (HEADS, found.heads)):
            draw_chances(canvas, area, np.flipud(np.nan_to_num(found.regained(table)).clip(0, 1)))
        if texts.carried:
            canvas.shape(None, pen(theme.IVORY, 3)).drawRect(self._box(texts.carried))
