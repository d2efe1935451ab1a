"""The languages on offer, each under its own name, where there are three or more."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF

from attn_machine.exhibit import cards
from attn_machine_ui.action_table.menu import languages_offered, speak
from attn_machine_ui.cards.base.card import ChoicesCard
from attn_machine_ui.staging.buttons import Control
from attn_machine_ui.staging.card_sizes import CARD_WIDTH
from attn_machine_ui.staging.rows import columns

DEEPEST = 4


class LanguagesCard(ChoicesCard[cards.Languages]):
    def controls(self) -> Sequence[Control]:
        offered = languages_offered(self.state)
        across = max(3, -(-len(offered) // DEEPEST))
        cell = QRectF(20, 68, (CARD_WIDTH - 30) / across, 63)
        return columns(self, map(speak, offered), cell, -(-len(offered) // across))
