"""What the cards about writing share: the crank, and the cache's switch and counters."""

import math
from collections.abc import Sequence
from dataclasses import replace

from PySide6.QtCore import QPointF, QRectF

from attn_machine.exhibit.changes import writing_actions
from attn_machine.exhibit.scene import Kind
from attn_machine_ui.action_table.machine import CACHE, ONE_LETTER, RUN_ON
from attn_machine_ui.cards.base.card import CardPart
from attn_machine_ui.drawing import theme
from attn_machine_ui.drawing.canvas import LEFT, RIGHT, Canvas
from attn_machine_ui.drawing.inks import pen
from attn_machine_ui.drawing.lettering import Style
from attn_machine_ui.staging.buttons import Control
from attn_machine_ui.staging.enamel import GLOSS
from attn_machine_ui.staging.rows import rows

CRANK = QPointF(86, 132)
CRANK_REACH = 46
ARM = ("#2e1d0a", 13), (theme.BRASS, 9), (theme.GLINT, 2.5)  # its shade, body and glint
BLOCK_WIDTH = 460
CRANK_TOUCH, CRANK_SWEEP = QRectF(-66, -66, 132, 132), QRectF(-72, -72, 144, 144)
BUTTONS_LEFT, BUTTON_TOPS, BUTTONS_WIDTH = 160, (70, 132), 282
# The counters' table: each column's right edge and its heading's room, then the baselines.
COLUMNS = {"letters": (224, 88), "products": (344, 110), "latest": (442, 88)}
HEADINGS, FIRST_ROW, ROW = 228, 266, 38


class CrankCard(CardPart[Kind]):
    needs_letter = False
    steps = False
    counts = True  # it has the cache's switch and the counters

    def prepare(self) -> None:
        self._turns = self.motion.stately(seconds=0.3)
        self.glides = (self._turns,)

    def take_reading(self) -> None:
        self._turns.to(self.scene.writing.letters / 2)

    def controls(self) -> Sequence[Control]:
        lines = [ONE_LETTER, RUN_ON], [replace(CACHE, shows=self.counts)]
        return rows(self, lines, BUTTONS_LEFT, BUTTON_TOPS, BUTTONS_WIDTH)

    def touch(self, point: QPointF) -> None:
        if CRANK_TOUCH.contains(point - CRANK):
            writing_actions.crank(self.state)

    def drag(self, point: QPointF) -> None:
        """One touch is one letter, however the finger wanders."""

    def moving_area(self) -> QRectF:
        return CRANK_SWEEP.translated(CRANK)

    def draw_moving(self, canvas: Canvas) -> None:
        x, y, angle = CRANK.x(), CRANK.y(), math.tau * float(self._turns) - 0.6
        canvas.sprite("wheel", x, y)
        tip_x, tip_y = x + CRANK_REACH * math.cos(angle), y + CRANK_REACH * math.sin(angle)
        for ink, width in ARM:
            canvas.line(x, y, tip_x, tip_y, pen(ink, width))
        canvas.sprite("tab", x, y)
        canvas.sprite("key", tip_x, tip_y, 0.6, 0.6)

    def draw_counters(self, canvas: Canvas) -> None:
        words, writing = self.words, self.scene.writing
        for heading, (x, room) in COLUMNS.items():
            canvas.text(words(f"counter.{heading}"), x, HEADINGS, GLOSS, RIGHT, room)
        ways = ("with", writing.with_cache, True), ("without", writing.without_cache, False)
        for row, (way, tally, cached) in enumerate(ways):
            baseline = FIRST_ROW + ROW * row
            style = Style(24, theme.IVORY if cached == writing.cache else theme.FADED, bold=True)
            canvas.text(words(f"counter.{way}"), 24, baseline, style, LEFT, room=140)
            figures = tally.letters, tally.dot_products, tally.latest
            for (x, _), figure in zip(COLUMNS.values(), figures, strict=True):
                canvas.text(f"{figure:,}", x, baseline, style, RIGHT, room=110)
