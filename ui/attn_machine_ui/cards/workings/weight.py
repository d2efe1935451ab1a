"""One weight's next step: its value, its gradient and its new value."""

from PySide6.QtCore import QPointF, QRectF

from attn_machine.exhibit import cards
from attn_machine.exhibit.changes import teaching_actions
from attn_machine_ui.cards.base.card import CardPart
from attn_machine_ui.drawing import theme
from attn_machine_ui.drawing.canvas import CENTRE, Canvas
from attn_machine_ui.drawing.lettering import Style, flow
from attn_machine_ui.narration.captions import Facts, Figures
from attn_machine_ui.narration.teaching_findings import one_weight, weight_figures
from attn_machine_ui.staging.card_sizes import CARD_WIDTH, SHORT

# Each term has its name, the sign before it, and its ink.
TERMS = (
    ("value", "", theme.IVORY),
    ("rate", "−", theme.GILT),
    ("gradient", "×", theme.REMOVED),
    ("clipping", "÷", theme.GILT),
    ("new", "=", theme.CHANCE),
)
PITCH = (CARD_WIDTH - 40) / len(TERMS)


class WeightCard(CardPart[cards.Weight]):
    height = SHORT
    needs_letter = False
    steps = False

    @staticmethod
    def finding(facts: Facts) -> str:
        return one_weight(facts)

    def prepare(self) -> None:
        self._figures: Figures = {"first": ""}

    def take_reading(self) -> None:
        self._figures = weight_figures(Facts(self.state, self.words))

    def title(self) -> str:
        return self.words("weight.title", first=self._figures["first"])

    def describe(self) -> dict[str, str]:
        if not self.is_open:
            return {}
        told = (f"{self.words(f'weight.{name}')} {self._figures[name]}" for name, *_ in TERMS)
        return {self.title(): ", ".join(told)}

    def draw_face(self, canvas: Canvas) -> None:
        for n, (name, sign, ink) in enumerate(TERMS):
            left = 20 + PITCH * n
            canvas.text(sign, left, 136, Style(40, theme.SMALL_PRINT))
            canvas.text(str(self._figures[name]), left + PITCH / 2, 136, Style(44, ink))
            label = self.words(f"weight.{name}"), Style(24, theme.SMALL_PRINT, italic=True)
            canvas.prose(flow([label], QRectF(left + 10, 152, PITCH - 20, 76), align=CENTRE))

    def spot(self) -> QPointF:
        return QPointF(CARD_WIDTH - PITCH / 2, SHORT - 34)

    def touch(self, point: QPointF) -> None:
        """The card stands where the crank did, so a touch on it takes the step."""
        teaching_actions.take_a_step(self.state)

    def drag(self, point: QPointF) -> None:
        """One touch is one step, however the finger slides."""
