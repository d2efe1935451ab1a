"""A card with a row of brass letters, and threads that are tied above and below it."""

from collections.abc import Collection

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from attn_machine.exhibit.scene import Kind
from attn_machine.model.shape import Head
from attn_machine.probes import readings
from attn_machine_assets.dimensions import WIDEST_PITCH
from attn_machine_ui.cards.base.card import CardPart
from attn_machine_ui.drawing import theme
from attn_machine_ui.drawing.canvas import LEFT, Canvas
from attn_machine_ui.drawing.lettering import Style
from attn_machine_ui.drawing.silk import Beads, Weave, draw_thread
from attn_machine_ui.drawing.view import View
from attn_machine_ui.i18n.words import percent
from attn_machine_ui.staging.card_sizes import CARD_WIDTH
from attn_machine_ui.staging.fittings import engrave
from attn_machine_ui.staging.sorts import draw_ghost

ROW_WIDTH = 1110
SORT_HEIGHT = 68
GUESS_ROOM = 140


class ThreadsCard(CardPart[Kind]):
    has_row = True
    foot: float  # of the row of letters
    arches: tuple[float, float]  # the heights of the threads above and below

    def tie(self, above: tuple[Head, int], *below: tuple[Head, int]) -> None:
        """Each is a head, and the letter that looks through it."""
        weaves = [self._weave(*above, self.foot - SORT_HEIGHT, -self.arches[0])]
        weaves += [self._weave(*looking, self.foot, self.arches[1]) for looking in below]
        weights, curves = zip(*((weave.weights, weave.curves) for weave in weaves), strict=True)
        self._threads = Weave(np.concatenate(weights), np.concatenate(curves), 1)

    def slot_at(self, point: QPointF) -> int:
        return round((point.x() - self._x(0)) / self._pitch)

    @property
    def _pitch(self) -> float:
        return min(WIDEST_PITCH, (ROW_WIDTH - GUESS_ROOM) / len(self.text))

    def _x(self, slot: float) -> float:
        return (CARD_WIDTH - GUESS_ROOM) / 2 + self._pitch * (slot + 0.5 - len(self.text) / 2)

    def _weave(self, head: Head, looker: int, foot: float, height: float) -> Weave:
        weights = readings.weights_of(self.trace, head, looker) * (
            head not in self.scene.inputs.pulled
        )
        curves = []
        for slot in range(looker + 1):
            start, end = self._x(slot), self._x(looker)
            top = foot + height * 4 / 3 * (0.6 + 0.4 * min(1, (end - start) / 500))
            loop = 40 * (slot == looker)
            curves.append([(start, foot), (start - loop, top), (end + loop, top), (end, foot)])
        return Weave(weights, np.array(curves, dtype=np.float32), 1)

    def beads(self) -> Beads | None:
        if not self.is_at_rest or self.state.asker is None:
            return None
        top = self.foot - SORT_HEIGHT - self.arches[0] - 16
        return Beads(self._threads, 1, QRectF(8, top, CARD_WIDTH - 16, self.height - 44 - top))

    def draw_row(self, canvas: Canvas, bright: Collection[int]) -> None:
        size, threads = self._pitch / WIDEST_PITCH, self._threads
        letter_size, baseline = round(13 + 35 * size), self.foot - 21  # descenders stay on the face
        for thread in np.argsort(threads.weights).tolist():
            draw_thread(canvas, threads.curves[thread].tolist(), float(threads.weights[thread]))
        for slot, symbol in enumerate(self.text):
            asks = slot == self.asker
            with canvas.faded(1 if asks or slot in bright else 0.6):
                canvas.sprite("sort-silver" if asks else "sort", self._x(slot), self.foot + 2, size)
                engrave(canvas, symbol, self._x(slot), baseline, letter_size, theme.GLINT)
        best, x = self.state.best_guess(), self._x(len(self.text) - 0.5) + WIDEST_PITCH / 2 + 4
        with canvas.through(View(1, x, self.foot - 2)):
            draw_ghost(canvas, best.symbol, WIDEST_PITCH, 56)
        canvas.text(
            percent(best.chance), x + 34, self.foot - 20, Style(30, theme.CHANCE, True), LEFT
        )
