"""A card about training. Its buttons back and on turn the drum, and leave the asker where it is."""

from attn_machine.exhibit.scene import Kind
from attn_machine_ui.cards.base.card import CardPart
from attn_machine_ui.staging.buttons import Scale
from attn_machine_ui.staging.scales import drum_scale


class DrumCard(CardPart[Kind]):
    def scale(self) -> Scale:
        return drum_scale(self.state)
