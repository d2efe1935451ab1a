"""The cache's memory bill, from this machine up to GPT-3."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF

from attn_machine.exhibit import cards
from attn_machine.model.generation import memory_bills
from attn_machine_ui.cards.base.card import CardPart
from attn_machine_ui.drawing import theme
from attn_machine_ui.drawing.canvas import Canvas
from attn_machine_ui.drawing.lettering import Style
from attn_machine_ui.i18n.words import in_bytes
from attn_machine_ui.staging.buttons import Control, Scale, Slider
from attn_machine_ui.staging.card_sizes import SHORT
from attn_machine_ui.staging.enamel import GLOSS, LABEL

TRACK = QRectF(100, 168, 970, 10)
FIRST_TERM, TERM_PITCH = 100.0, 190
FIGURES, GLOSSES, MODELS = 104, 132, 222  # baselines


class MemoryCard(CardPart[cards.Memory]):
    height = SHORT
    needs_letter = False
    steps = False

    def controls(self) -> Sequence[Control]:
        stops = len(memory_bills(self.shape))
        scale = Scale(self.card.bill, stops, lambda bill: self.choose(cards.Memory(bill)))
        return [Slider("model size", TRACK, scale, self.title())]

    def draw_face(self, canvas: Canvas) -> None:
        words, bills = self.words, memory_bills(self.shape)
        bill = bills[self.card.bill]
        terms = (
            ("2", "pair"),
            (f"{bill.layers}", "layers"),
            (f"{bill.width:,}", "width"),
            (f"{bill.bytes_each}", "bytes"),
            (f"{bill.tokens:,}", "tokens"),
            (in_bytes(bill.total_bytes), "total"),
        )
        for index, (figure, name) in enumerate(terms):
            x, last = FIRST_TERM + TERM_PITCH * index, name == "total"
            style = Style(42 if last else 34, theme.GILT if last else theme.IVORY, bold=True)
            canvas.text(figure, x, FIGURES, style)
            canvas.text(words(f"memory.{name}"), x, GLOSSES, GLOSS, room=170)
            if index:
                canvas.text("=" if last else "×", x - 100, FIGURES, Style(30, theme.GILT))
        for index, other in enumerate(bills):
            style = LABEL if other == bill else Style(22, theme.FADED)
            x = TRACK.left() + TRACK.width() * index / (len(bills) - 1)
            canvas.text(other.model or words("memory.ours"), x, MODELS, style, room=170)
