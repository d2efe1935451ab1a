"""What the next letter costs a head, with the cache and without, as the text grows."""

from PySide6.QtCore import QRectF

from attn_machine.exhibit import cards
from attn_machine.model.generation import whole_pass_cost
from attn_machine_ui.cards.base.crank_card import BLOCK_WIDTH, CrankCard
from attn_machine_ui.drawing import theme
from attn_machine_ui.drawing.canvas import LEFT, Canvas
from attn_machine_ui.drawing.inks import colour, pen
from attn_machine_ui.drawing.lettering import Style
from attn_machine_ui.drawing.plots import Paper, Plot
from attn_machine_ui.staging.card_sizes import CARD_WIDTH, MIDDLING
from attn_machine_ui.staging.fittings import error_pen

SHEET = QRectF(BLOCK_WIDTH + 10, 72, CARD_WIDTH - BLOCK_WIDTH - 19, MIDDLING - 81)
PLOT = QRectF(SHEET.left() + 76, 90, 570, 172)


class CostCard(CrankCard[cards.Cost]):
    def prepare(self) -> None:
        super().prepare()
        most = self.shape.n_ctx
        lengths = list(range(most + 1))
        top = whole_pass_cost(most)
        self._plot = Plot(
            PLOT,
            (0, most),
            (-0.01 * top, top),
            curves=[
                (lengths, [whole_pass_cost(n) for n in lengths], error_pen()),
                (lengths, lengths, pen(theme.ERROR_INK, 3)),
            ],
            ticks={
                "left": [(n, f"{n:,}") for n in (0, top // 2, top)],
                "bottom": [(n, str(n)) for n in range(0, most + 1, most // 4)],
            },
        )
        self._paper = Paper(SHEET, [self._plot])

    def draw_face(self, canvas: Canvas) -> None:
        words, area, letters = self.words, self._plot.area, len(self.scene.inputs.tokens)
        self.draw_counters(canvas)
        self._paper.draw(canvas)
        dots = [(cost, theme.ERROR_INK) for cost in (letters, whole_pass_cost(letters))]
        self._plot.draw_cursor(canvas, letters, dots)
        ink = Style(22, theme.ERROR_INK, bold=True)
        legend = (error_pen(), "cost.without"), (pen(theme.ERROR_INK, 3), "cost.with")
        for row, (stroke, key) in enumerate(legend):
            y = area.top() + 16 + 28 * row
            canvas.painter.fillRect(QRectF(area.left() + 14, y - 20, 340, 28), colour(theme.PAPER))
            canvas.line(area.left() + 20, y - 6, area.left() + 50, y - 6, stroke)
            canvas.text(words(key), area.left() + 58, y, ink, LEFT, room=290)
        self._plot.name_the_axis(canvas, words("cost.letters"), 50)
