"""Make the second text: choose the letter that differs, and what it becomes."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QPointF, QRectF

from attn_machine.exhibit import cards
from attn_machine.exhibit.changes import card_actions
from attn_machine.text.word_filter import VEIL
from attn_machine_ui.action_table.action import Action, literally
from attn_machine_ui.cards.base.texts_card import FIRST_FOOT, SECOND_FOOT, SORT_HEIGHT, TextsCard
from attn_machine_ui.drawing import theme
from attn_machine_ui.drawing.canvas import Canvas
from attn_machine_ui.drawing.inks import pen
from attn_machine_ui.drawing.lettering import Style
from attn_machine_ui.narration.captions import Facts
from attn_machine_ui.narration.patch_findings import Findings
from attn_machine_ui.staging.buttons import Control, Scale
from attn_machine_ui.staging.card_sizes import CARD_WIDTH
from attn_machine_ui.staging.rows import rows

KEY_TOPS, KEYS_LEFT = (160, 222), 100
TYPE_TOP = SECOND_FOOT - SORT_HEIGHT


class PairCard(TextsCard[cards.Pair]):
    @staticmethod
    def finding(facts: Facts) -> str:
        return Findings(facts).of_the_change()

    def touch(self, point: QPointF) -> None:
        if point.y() > TYPE_TOP - 10:
            self._change(self.slot_at(point))

    def scale(self) -> Scale:
        return Scale(self.texts.changed, len(self.text), self._change)

    def _change(self, place: int) -> None:
        self.choose(replace(self.card, changed=place))

    def controls(self) -> Sequence[Control]:
        changed = self.texts.changed
        keys = [
            Action(
                f"becomes.{token}",
                partial(card_actions.set_card, card=replace(self.card, becomes=token)),
                literally(label.replace(" ", "␣")),
                group="becomes",
                # These compare the letters as shown, so that no key gives a veiled one away.
                lit=label == self.second[changed] != VEIL,
                enabled=label != self.text[changed],
            )
            for token, label in enumerate(self.state.machine.tokenizer.labels)
        ]
        half = (len(keys) + 1) // 2
        return rows(
            self, (keys[:half], keys[half:]), KEYS_LEFT, KEY_TOPS, CARD_WIDTH - 2 * KEYS_LEFT
        )

    def draw_face(self, canvas: Canvas) -> None:
        changed = self.texts.changed
        old, new = self.letter(changed), self.words.symbol(self.second[changed])
        change = self.words("pair.change", place=changed + 1, old=old, new=new)
        canvas.text(change, CARD_WIDTH / 2, 122, Style(36, theme.IVORY), room=CARD_WIDTH - 48)
        self.draw_texts(canvas)
        both = QRectF(self.x_of(changed - 0.5), TYPE_TOP, self.pitch, FIRST_FOOT - TYPE_TOP)
        canvas.shape(None, pen(theme.IVORY, 2.5)).drawRoundedRect(both.adjusted(-1, -3, 1, 4), 5, 5)
