"""A card with two texts that differ in one letter at its foot, each with its guess."""

from collections.abc import Sequence
from typing import TypeVar

from PySide6.QtCore import QPointF

from attn_machine.arrays import Floats
from attn_machine.exhibit import cards
from attn_machine.exhibit.measuring.patching import TwoTexts
from attn_machine_assets.dimensions import WIDEST_PITCH
from attn_machine_ui.cards.base.card import CardPart
from attn_machine_ui.drawing import theme
from attn_machine_ui.drawing.canvas import LEFT, RIGHT, Canvas
from attn_machine_ui.drawing.lettering import Style
from attn_machine_ui.drawing.view import View
from attn_machine_ui.i18n.words import percent
from attn_machine_ui.narration.captions import Facts, Figures
from attn_machine_ui.narration.patch_findings import Findings
from attn_machine_ui.staging.fittings import engrave
from attn_machine_ui.staging.sorts import draw_ghost

Kind = TypeVar("Kind", bound=cards.Patching)

ROW_LEFT, ROW_WIDTH = 184, 786
SECOND_FOOT, FIRST_FOOT, SORT_HEIGHT = 386, 458, 66
ROW_NAME = Style(20, theme.SMALL_PRINT)


class TextsCard(CardPart[Kind]):
    height = 470  # the most that stays at full size over the keyboard
    has_row = True
    sources = ("patching",)

    @staticmethod
    def figures(facts: Facts) -> Figures:
        return Findings(facts).figures

    def take_reading(self) -> None:
        self.texts = TwoTexts(self.state, self.card)
        self.patching = self.texts.test.patching(self.state.machine)
        self.second = self.texts.shown
        self._take_guess(self.second_chances())

    def second_chances(self) -> Floats:
        """What the second text's ghost goes by."""
        chances: Floats = self.patching.second.probs[self.asker]
        return chances

    def _take_guess(self, chances: Floats) -> None:
        first = self.state.guess_label(self.patching.answer), self.patching.first_chance
        second = self.texts.guess_label(int(chances.argmax())), float(chances.max())
        self._guesses = first, second

    @property
    def pitch(self) -> float:
        return min(WIDEST_PITCH, ROW_WIDTH / len(self.text))

    def x_of(self, slot: float) -> float:
        return ROW_LEFT + self.pitch * (slot + 0.5)

    def slot_at(self, point: QPointF) -> int:
        return max(0, min(int((point.x() - ROW_LEFT) // self.pitch), len(self.text) - 1))

    def draw_row_name(self, canvas: Canvas, name: str, middle: float) -> None:
        canvas.text(name, ROW_LEFT - 10, middle + 7, ROW_NAME, RIGHT, ROW_LEFT - 24)

    def draw_texts(self, canvas: Canvas) -> None:
        rows = ("first", self.text, FIRST_FOOT), ("second", self.second, SECOND_FOOT)
        for (name, text, foot), (guess, chance) in zip(rows, self._guesses, strict=True):
            self.draw_row_name(canvas, self.words(f"patch.{name}"), foot - SORT_HEIGHT / 2)
            self._draw_type(canvas, text, foot)
            x = self.x_of(len(text) - 0.5) + WIDEST_PITCH / 2 + 8
            with canvas.through(View(1, x, foot - 2)):
                draw_ghost(canvas, guess, WIDEST_PITCH, 56)
            canvas.text(percent(chance), x + 36, foot - 20, Style(30, theme.CHANCE, True), LEFT)

    def _draw_type(self, canvas: Canvas, text: Sequence[str], foot: float) -> None:
        across = self.pitch / WIDEST_PITCH
        size = max(16, round(6 + 42 * across))
        for slot, symbol in enumerate(text):
            asks, x = slot == self.asker, self.x_of(slot)
            with canvas.faded(1 if asks or slot == self.texts.changed else 0.72):
                canvas.sprite("sort-silver" if asks else "sort", x, foot + 2, across)
            engrave(canvas, symbol, x, foot - 21, size, theme.GLINT)
