"""A card of aligned strips of bands, one column of which is read out in figures."""

from dataclasses import dataclass, replace
from typing import TypeVar

from PySide6.QtCore import QPointF, QRectF

from attn_machine.arrays import Floats
from attn_machine.exhibit import cards
from attn_machine_ui.cards.base.card import CardPart
from attn_machine_ui.drawing import theme
from attn_machine_ui.drawing.canvas import LEFT, RIGHT, Canvas
from attn_machine_ui.drawing.inks import pen
from attn_machine_ui.drawing.lettering import Style
from attn_machine_ui.drawing.numbers import draw_bands
from attn_machine_ui.i18n.words import signed
from attn_machine_ui.staging.buttons import Scale
from attn_machine_ui.staging.enamel import LABEL

STRIPS_LEFT, STRIPS_WIDTH, STRIPS_TOP = 286, 768, 76


@dataclass(frozen=True)
class Strip:
    sign: str
    label: str
    numbers: Floats
    figure: float  # of the chosen column, as it is to read


Kind = TypeVar("Kind", bound=cards.Strips)


class StripsCard(CardPart[Kind]):
    def strips(self) -> list[Strip]:
        raise NotImplementedError

    def scale(self) -> Scale:
        return Scale(self.card.column, self.shape.d_model, self._choose)

    def touch(self, point: QPointF) -> None:
        self._choose(int((point.x() - STRIPS_LEFT) / STRIPS_WIDTH * self.shape.d_model))

    def _choose(self, column: int) -> None:
        self.choose(replace(self.card, column=column))

    def draw_face(self, canvas: Canvas) -> None:
        strips, column = self.strips(), self.card.column
        if not strips:
            return
        pitch = (self.height - STRIPS_TOP - 6) / len(strips)
        for row, strip in enumerate(strips):
            area = QRectF(STRIPS_LEFT, STRIPS_TOP + pitch * row, STRIPS_WIDTH, min(pitch - 14, 50))
            baseline = area.center().y() + 8
            canvas.text(strip.label, 24, baseline, LABEL, LEFT, room=218)
            canvas.text(
                strip.sign, STRIPS_LEFT - 22, baseline + 2, Style(34, theme.GILT, bold=True)
            )
            draw_bands(canvas, area, strip.numbers[None])
            figure = signed(strip.figure)
            canvas.text(figure, 1148, baseline, Style(28, theme.IVORY, bold=True), RIGHT, room=84)
        width = STRIPS_WIDTH / self.shape.d_model
        chosen = QRectF(
            STRIPS_LEFT + width * column, STRIPS_TOP - 5, width, area.bottom() - STRIPS_TOP + 10
        )
        canvas.shape(None, pen(theme.CHOSEN, 2.5)).drawRoundedRect(chosen, 4, 4)
