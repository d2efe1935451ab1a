"""What a head or an MLP adds to a tube."""

from attn_machine.exhibit import cards
from attn_machine.exhibit.changes import card_actions
from attn_machine.exhibit.measuring import subjects
from attn_machine.model.ablation import Mlp
from attn_machine.model.shape import Head
from attn_machine.probes import workings
from attn_machine_ui.cards.base.strips_card import Strip, StripsCard
from attn_machine_ui.narration import sums
from attn_machine_ui.narration.captions import part_name
from attn_machine_ui.staging.buttons import Scale


class AdditionCard(StripsCard[cards.Addition]):
    """Its arrows go through every head and MLP in the machine's order."""

    def title(self) -> str:
        source = subjects.source_shown(self.scene)
        name = part_name(source if isinstance(source, Head) else Mlp(source), self.words)
        return self.say("addition.title", part=name, column=self.card.column + 1)

    def strips(self) -> list[Strip]:
        words, source = self.words, subjects.source_shown(self.scene)
        working = workings.addition(self.trace, source, self.asker)
        before, *terms, after = sums.addition_sum(self.trace, source, self.asker, self.card.column)
        added = [Strip("+", words("addition.mlp"), working.added, terms[0])]
        if working.others is not None:
            added = [
                Strip("+", words("addition.head"), working.added, terms[0]),
                Strip("+", words("addition.others"), working.others, terms[1]),
            ]
        return [
            Strip("", words("addition.before"), working.before, before),
            *added,
            Strip("=", words("addition.after"), working.after, after),
        ]

    def scale(self) -> Scale:
        sources: list[Head | int] = []
        for layer in range(self.shape.n_layers):
            sources += [*(head for head in self.shape.heads if head.layer == layer), layer]
        place, show = sources.index(subjects.source_shown(self.scene)), card_actions.show_addition
        return Scale(place, len(sources), lambda place: show(self.state, sources[place]))
