"""A card about training. Its buttons back and on turn the drum, and leave the asker where it is."""

from attn_machine.exhibit.changes import drum_actions
from attn_machine.exhibit.scene import Kind
from attn_machine_ui.cards.base.card import CardPart


class DrumCard(CardPart[Kind]):
    def step(self, by: int) -> None:
        drum_actions.step_drum(self.state, by)

    def can_step(self, by: int) -> bool:
        return drum_actions.can_step_drum(self.state, by)
