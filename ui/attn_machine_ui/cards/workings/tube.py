"""One stretch of one tube, magnified, with the number that each band stands for."""

from functools import partial

from PySide6.QtCore import QRectF
from PySide6.QtGui import QBrush, QLinearGradient

from attn_machine.exhibit import cards
from attn_machine.exhibit.changes import card_actions
from attn_machine_ui.cards.base.card import CardPart
from attn_machine_ui.drawing import theme
from attn_machine_ui.drawing.canvas import Canvas
from attn_machine_ui.drawing.inks import colour, pen
from attn_machine_ui.drawing.lettering import Style
from attn_machine_ui.drawing.scales import band_colour
from attn_machine_ui.i18n.words import signed
from attn_machine_ui.narration import sums
from attn_machine_ui.narration.captions import stage_name
from attn_machine_ui.staging.buttons import Scale
from attn_machine_ui.staging.card_sizes import CARD_WIDTH, SHORT

TUBE = QRectF(48, 116, CARD_WIDTH - 96, 72)
GLASS = (
    (0, "#dcebe8", 170), (0.05, "#000000", 120), (0.18, "#ffffff", 10), (0.24, "#ffffff", 150),
    (0.32, "#ffffff", 0), (0.7, "#000000", 0), (0.94, "#000000", 150), (1, "#dcebe8", 130),
)  # fmt: skip
END_CAP = (0, "#6f7681"), (0.25, "#ffffff"), (0.6, "#6f7681"), (0.8, "#aeb5c0"), (1, "#33373f")


class TubeCard(CardPart[cards.Tube]):
    height = SHORT

    def title(self) -> str:
        return self.say("tube.title", stage=stage_name(self.state, self.card.stage, self.words))

    def scale(self) -> Scale:
        stops, magnify = len(self.trace.stages), partial(card_actions.magnify, self.state)
        return Scale(self.card.stage, stops, lambda stage: magnify(cards.Tube(stage)))

    def draw_face(self, canvas: Canvas) -> None:
        numbers = self.trace.stages[self.card.stage][self.asker].tolist()
        width = TUBE.width() / len(numbers)
        for band, number in enumerate(numbers):
            x = TUBE.left() + (band + 0.5) * width
            area = QRectF(x - width / 2, TUBE.top(), width - 1, TUBE.height())
            canvas.painter.fillRect(area, band_colour(number))
            # Above and below in turn, for a number is wider than its band.
            edge, side, baseline = (TUBE.bottom(), 1, 33) if band % 2 else (TUBE.top(), -1, -17)
            canvas.line(x, edge, x, edge + 11 * side, pen(theme.FADED, 1.2))
            style = Style(23, theme.POSITIVE_PALE if number > 0 else theme.NEGATIVE_PALE, bold=True)
            figure = signed(sums.band_by_stage(self.trace, self.asker, band)[self.card.stage])
            canvas.text(figure, x, edge + baseline, style, room=2 * width - 6)

        shine = QLinearGradient(TUBE.topLeft(), TUBE.bottomLeft())
        shine.setStops([(at, colour(shade, alpha)) for at, shade, alpha in GLASS])
        canvas.wash(TUBE, QBrush(shine))
        shine.setStops([(at, colour(shade)) for at, shade in END_CAP])
        painter = canvas.shape(None)
        painter.setBrush(shine)
        for x in (TUBE.left() - 20, TUBE.right() - 1):
            painter.drawRoundedRect(QRectF(x, TUBE.top() - 5, 20, TUBE.height() + 10), 5, 5)
