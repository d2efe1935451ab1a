"""The two gauges, and a button for each head that says what its job is."""

from collections.abc import Sequence

from attn_machine.exhibit import cards
from attn_machine.measure.roles import role_of
from attn_machine_ui.cards.base.gauges_card import BUTTONS_LEFT, BUTTONS_WIDTH, GaugesCard
from attn_machine_ui.staging.buttons import Control
from attn_machine_ui.staging.rows import row

TOP, PITCH, GAP = 62, 92, 10


class GaugeCard(GaugesCard[cards.Gauge]):
    def controls(self) -> Sequence[Control]:
        shares, left = self.state.roles, BUTTONS_LEFT
        controls: list[Control] = []
        for layer in range(self.shape.n_layers):
            heads = (
                self.toggle(head, self.words(f"job.{role_of(shares[head.name])}"))
                for head in self.shape.heads
                if head.layer == layer
            )
            top = TOP + PITCH * (self.shape.n_layers - 1 - layer)
            controls += row(self, heads, left, top, BUTTONS_WIDTH, GAP, PITCH - GAP)
        copiers = self.state.copiers
        sets = (
            self.pull_only("pull_copiers", copiers, bool(copiers)),
            self.pull_only("restore", frozenset()),
        )
        return [*controls, *row(self, sets, left, 256, BUTTONS_WIDTH, GAP)]
