"""The machine writes: the crank, and the temperature that shapes the glasses."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF

from attn_machine.exhibit import cards
from attn_machine_ui.cards.base.crank_card import CrankCard
from attn_machine_ui.drawing import theme
from attn_machine_ui.drawing.canvas import Canvas
from attn_machine_ui.drawing.lettering import Style
from attn_machine_ui.staging.buttons import Control
from attn_machine_ui.staging.card_sizes import SHORT
from attn_machine_ui.staging.enamel import GLOSS, LABEL
from attn_machine_ui.staging.scales import HOTTEST, temperature_slider

TRACK = QRectF(540, 128, 560, 10)
READING, FIGURES, GLOSSES = 96, 184, 210  # baselines


class WritingCard(CrankCard[cards.Writing]):
    height = SHORT
    counts = False

    def controls(self) -> Sequence[Control]:
        return [*super().controls(), temperature_slider(self.state, TRACK)]

    def draw_face(self, canvas: Canvas) -> None:
        words = self.words
        label = words(
            "writing.temperature", temperature=f"{self.scene.writing.sampling.temperature:.1f}"
        )
        canvas.text(label, TRACK.center().x(), READING, Style(27, theme.IVORY, bold=True), room=400)
        for index, name in enumerate(("cold", "plain", "hot")):
            x = TRACK.left() + TRACK.width() * index / 2
            canvas.text(f"{HOTTEST * index / 2:.0f}", x, FIGURES, LABEL)
            canvas.text(
                words(f"writing.{name}"), x, GLOSSES, GLOSS, room=126 if name == "hot" else 220
            )
