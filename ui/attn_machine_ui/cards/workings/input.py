"""A letter's input, taken apart into its own numbers and its place's."""

from attn_machine.exhibit import cards
from attn_machine_ui.cards.base.strips_card import Strip, StripsCard
from attn_machine_ui.narration import sums
from attn_machine_ui.staging.card_sizes import SHORT


class InputCard(StripsCard[cards.Input]):
    height = SHORT

    def title(self) -> str:
        return self.say("input.title", column=self.card.column + 1)

    def strips(self) -> list[Strip]:
        words, trace, asker = self.words, self.trace, self.asker
        own, waves, total = sums.input_sum(trace, asker, self.card.column)
        return [
            Strip("", words("input.letter", letter=self.letter(asker)), trace.embed[asker], own),
            Strip("+", words("input.place", place=asker + 1), trace.pos_embed[asker], waves),
            Strip("=", words("input.sum"), trace.stages[0][asker], total),
        ]
