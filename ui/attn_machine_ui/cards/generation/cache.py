"""The KV cache as a rack: for each letter so far, the keys and values that were kept."""

from collections.abc import Hashable
from itertools import product

import numpy as np
from PySide6.QtCore import QRectF

from attn_machine.exhibit import cards
from attn_machine_ui.cards.base.crank_card import CrankCard
from attn_machine_ui.drawing import theme
from attn_machine_ui.drawing.canvas import RIGHT, Canvas
from attn_machine_ui.drawing.inks import colour, pen
from attn_machine_ui.drawing.lettering import Style
from attn_machine_ui.drawing.numbers import CELL, draw_bands
from attn_machine_ui.staging.fittings import (
    draw_symbol,
)

RACK = QRectF(620, 72, 530, 220)
KEPT = "cache.keys", "cache.values"


class CacheCard(CrankCard[cards.Cache]):
    def take_reading(self) -> None:
        super().take_reading()
        self._kept = self.state.kept()

    def reads(self) -> Hashable:
        return super().reads(), self._kept[0].k.shape if self._kept else None

    def draw_face(self, canvas: Canvas) -> None:
        self.draw_counters(canvas)
        slots = min(self.shape.n_ctx, max(24, 8 * (len(self.text) // 8 + 1)))
        shelves = list(product(range(self.shape.n_layers), range(len(KEPT))))
        pitch, shelf = RACK.width() / slots, RACK.height() / len(shelves)
        for index, (layer, which) in enumerate(shelves):
            area = QRectF(RACK.left(), RACK.top() + shelf * index, RACK.width(), shelf - 9)
            label, style = self.words(KEPT[which], layer=layer + 1), Style(21, theme.IVORY)
            canvas.text(label, RACK.left() - 12, area.center().y() + 7, style, RIGHT, 140)
            canvas.painter.fillRect(area, colour(CELL))
            if self._kept:  # Each letter's column has every head's numbers.
                numbers = np.concatenate(self._kept[layer][which].swapaxes(1, 2))
                filled = QRectF(area.left(), area.top(), pitch * numbers.shape[1], area.height())
                draw_bands(canvas, filled, numbers)
            edge = area.bottom() + 2
            for ink, width in ((theme.BRASS, 4), (theme.GLINT, 1)):
                canvas.line(area.left() - 4, edge, area.right() + 4, edge, pen(ink, width))
        if pitch > 13:  # or the letters would run into each other
            style = Style(22 if pitch > 15 else 17, theme.IVORY, bold=True)
            for slot, symbol in enumerate(self.text):
                x = RACK.left() + pitch * (slot + 0.5)
                draw_symbol(canvas, symbol, x, RACK.bottom() + 18, style)
