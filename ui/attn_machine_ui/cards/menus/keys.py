"""The list of keys."""

from attn_machine.exhibit import cards
from attn_machine_ui.action_table.table import keys_card
from attn_machine_ui.cards.base.card import ChoicesCard
from attn_machine_ui.drawing import theme
from attn_machine_ui.drawing.canvas import LEFT, Canvas
from attn_machine_ui.drawing.lettering import Style
from attn_machine_ui.staging.card_sizes import TALL
from attn_machine_ui.staging.enamel import LABEL

COLUMNS = (24, 250, 670), (670, 810, 1170)  # where the keys and their meanings begin, and the end
FIRST_LINE, LINE, GUTTER = 88, 35, 26
KEY, DOES = LABEL._replace(colour=theme.GILT), Style(24, theme.IVORY)


class KeysCard(ChoicesCard[cards.Keys]):
    height = TALL

    def draw_face(self, canvas: Canvas) -> None:
        for (left, middle, right), names in zip(COLUMNS, keys_card(self.state), strict=True):
            pitch = min(LINE, (self.height - 20 - FIRST_LINE) / max(1, len(names) - 1))
            for line, name in enumerate(names):
                baseline = FIRST_LINE + pitch * line
                key, meaning = self.words(f"keys.{name}"), self.words(f"keys.{name}_does")
                canvas.text(key, left, baseline, KEY, LEFT, middle - left - GUTTER)
                canvas.text(meaning, middle, baseline, DOES, LEFT, right - middle - GUTTER)
