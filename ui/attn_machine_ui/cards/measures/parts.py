"""The two gauges, with every part that can be pulled, its cost, and what takes its place."""

from collections.abc import Sequence
from functools import partial

from attn_machine.exhibit import cards
from attn_machine.exhibit.changes import actions
from attn_machine.model.ablation import Ablation, components
from attn_machine_ui.action_table.action import Action
from attn_machine_ui.cards.base.gauges_card import BUTTONS_LEFT, BUTTONS_WIDTH, GaugesCard
from attn_machine_ui.drawing import theme
from attn_machine_ui.drawing.canvas import Canvas
from attn_machine_ui.drawing.lettering import Style
from attn_machine_ui.i18n.words import with_sign
from attn_machine_ui.narration.captions import part_name
from attn_machine_ui.staging.buttons import Button, Control
from attn_machine_ui.staging.enamel import GLOSS
from attn_machine_ui.staging.rows import Item, Sized, row

HEADS_TOP, OTHERS_TOP, CHOICES_TOP = 82, 172, 262
LAYER_GAP = 20
DEAR = 20  # points


class PartsCard(GaugesCard[cards.Parts]):
    def take_reading(self) -> None:
        super().take_reading()
        known, inputs = self.state.measurements, self.scene.inputs
        self._costs = {
            f"parts.{part.name}": known.cost_of(part, inputs.step, inputs.pulled, inputs.ablation)
            for part in components(self.shape)
        }

    def controls(self) -> Sequence[Control]:
        choices = (
            Action(
                f"parts.{ablation}",
                partial(actions.set_ablation, ablation=ablation),
                f"parts.{ablation}",
                group="ablation",
                lit=ablation == self.scene.inputs.ablation,
            )
            for ablation in Ablation
        )
        last: list[Item] = [*choices, Sized(self.pull_only("restore", frozenset()), 160)]
        return [
            *self._toggles(),
            *row(self, last, BUTTONS_LEFT, CHOICES_TOP, BUTTONS_WIDTH),
        ]

    def _rack(self, layer: int) -> tuple[float, float]:
        """The left edge and the width of that layer's heads."""
        pitch = (BUTTONS_WIDTH + LAYER_GAP) / self.shape.n_layers
        return BUTTONS_LEFT + pitch * layer, pitch - LAYER_GAP

    def _toggles(self) -> list[Button]:
        buttons = []
        for layer in range(self.shape.n_layers):
            heads = (head for head in self.shape.heads if head.layer == layer)
            left, width = self._rack(layer)
            toggles = (self.toggle(head, str(head.number + 1)) for head in heads)
            buttons += row(self, toggles, left, HEADS_TOP, width)
        others = (
            self.toggle(part, part_name(part, self.words))
            for part in components(self.shape)
            if part not in self.shape.heads
        )
        return buttons + row(self, others, BUTTONS_LEFT, OTHERS_TOP, BUTTONS_WIDTH)

    def draw_face(self, canvas: Canvas) -> None:
        super().draw_face(canvas)
        for layer in range(self.shape.n_layers):
            (left, width), name = self._rack(layer), self.words("name.heads", layer=layer + 1)
            canvas.text(name, left + width / 2, HEADS_TOP - 9, GLOSS, room=width)
        for button in self._toggles():
            cost, figure = self._costs[button.name], "…"
            if cost is not None:
                entry = "gauge.cost_one" if abs(cost) == 1 else "gauge.cost"
                figure = self.words(entry, points=with_sign(-cost, 0))
            style = Style(20, theme.REMOVED if cost and cost > DEAR else theme.IVORY)
            middle, under = button.x + button.width / 2, button.y + button.height + 21
            canvas.text(figure, middle, under, style, room=button.width + 4)
