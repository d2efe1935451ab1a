"""Weight × value for each letter, their sum, and that sum widened for the tube."""

from PySide6.QtCore import QRectF

from attn_machine.exhibit import cards
from attn_machine.model.ablation import Ablation
from attn_machine.probes import workings
from attn_machine_ui.cards.base.card import CardPart
from attn_machine_ui.drawing import theme
from attn_machine_ui.drawing.canvas import LEFT, RIGHT, Canvas
from attn_machine_ui.drawing.inks import pen
from attn_machine_ui.drawing.lettering import Style
from attn_machine_ui.drawing.numbers import draw_bands, draw_cells
from attn_machine_ui.i18n.words import percent
from attn_machine_ui.narration import sums
from attn_machine_ui.staging.card_sizes import TALL
from attn_machine_ui.staging.enamel import GLOSS, LABEL
from attn_machine_ui.staging.fittings import draw_symbol

LISTED = 3
VALUES, WEIGHTED, CELLS_WIDTH = 206, 700, 456
TOP, ROW = 104, 46
WEIGHTS_RIGHT = 160
WIDENED = QRectF(384, 358, 768, 44)


class MixCard(CardPart[cards.Mix]):
    height = TALL
    needs_head = True

    def draw_face(self, canvas: Canvas) -> None:
        words, working = self.words, workings.mix_working(self.trace, self.head, self.asker, LISTED)
        mix = sums.mix_of(working)
        sign, weight = Style(28, theme.GILT, bold=True), Style(26, theme.SILK, bold=True)
        for x, heading in ((24, "weight"), (VALUES, "value"), (WEIGHTED, "weighted")):
            canvas.text(
                words(f"mix.{heading}"), x, TOP - 12, GLOSS, LEFT, 170 if x == 24 else CELLS_WIDTH
            )

        def cells(x: float, row: float) -> QRectF:
            return QRectF(x, TOP + ROW * row, CELLS_WIDTH, ROW - 6)

        for row, share in enumerate(working.heaviest):
            baseline = TOP + ROW * row + 28
            draw_symbol(canvas, self.text[share.letter], 44, baseline, Style(32, theme.IVORY, True))
            canvas.text(percent(mix.weights[row]), WEIGHTS_RIGHT, baseline, weight, RIGHT)
            canvas.text("×", VALUES - 22, baseline, sign)
            draw_cells(canvas, cells(VALUES, row), share.value, 21)
            canvas.text("=", WEIGHTED - 21, baseline, sign)
            draw_cells(canvas, cells(WEIGHTED, row), mix.weighted[row], 21)
        if self.asker >= LISTED:
            baseline = TOP + ROW * LISTED + 28
            canvas.text(percent(mix.weights[-1]), WEIGHTS_RIGHT, baseline, weight, RIGHT)
            canvas.text(words("mix.rest"), WEIGHTED - 40, baseline, GLOSS, RIGHT, CELLS_WIDTH)
            draw_cells(canvas, cells(WEIGHTED, LISTED), mix.weighted[-1], 21)

        total = cells(WEIGHTED, LISTED + 1.2)
        canvas.line(
            total.left(), total.top() - 7, total.right() - 4, total.top() - 7, pen(theme.BRASS, 1.5)
        )
        canvas.text(words("mix.sum"), WEIGHTED - 40, total.top() + 28, LABEL, RIGHT, room=600)
        draw_cells(canvas, total, working.total, 21)
        label = "label.pulled" if self.head in self.scene.inputs.pulled else "mix.widened"
        if label == "label.pulled" and self.scene.inputs.ablation == Ablation.MEAN:
            label = "label.pulled_mean"
        canvas.text(
            words(label, width=self.shape.d_model), 24, WIDENED.top() + 30, LABEL, LEFT, room=345
        )
        draw_bands(canvas, WIDENED, working.widened[None])
