"""The machine writes: the crank, and the temperature that shapes the glasses."""

from collections.abc import Sequence
from dataclasses import replace

from PySide6.QtCore import QRectF

from attn_machine.exhibit import cards
from attn_machine.exhibit.changes import writing_actions
from attn_machine_ui.cards.base.crank_card import CrankCard
from attn_machine_ui.drawing import theme
from attn_machine_ui.drawing.canvas import Canvas
from attn_machine_ui.drawing.lettering import Style
from attn_machine_ui.staging.buttons import Control, Slider
from attn_machine_ui.staging.card_sizes import SHORT
from attn_machine_ui.staging.enamel import GLOSS, LABEL

TRACK = QRectF(540, 128, 560, 10)
READING, FIGURES, GLOSSES = 96, 184, 210  # baselines
HOTTEST = 2.0


class WritingCard(CrankCard[cards.Writing]):
    height = SHORT
    counts = False

    def controls(self, x: float, y: float) -> Sequence[Control]:
        share = self.scene.writing.sampling.temperature / HOTTEST
        slider = Slider(
            "temperature",
            TRACK.translated(x, y),
            share,
            self._set_temperature,
            21,
            self.words("access.temperature"),
            reading=f"{self.scene.writing.sampling.temperature:.1f}",
        )
        return [*super().controls(x, y), slider]

    def _set_temperature(self, stop: int) -> None:
        writing_actions.set_sampling(
            self.state, replace(self.state.scene.writing.sampling, temperature=stop / 10)
        )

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
