"""Two equal letters in different places, compared."""

from attn_machine.exhibit import cards
from attn_machine.probes import workings
from attn_machine_ui.cards.base.strips_card import Strip, StripsCard
from attn_machine_ui.narration import sums


class TwinsCard(StripsCard[cards.Twins]):
    def title(self) -> str:
        pair = workings.equal_letters(self.scene.inputs.tokens, self.asker)
        if pair is None:
            return self.words("finding.no_twins")
        return self.words("twins.title", letter=self.letter(pair[0]), column=self.card.column + 1)

    def strips(self) -> list[Strip]:
        pair = workings.equal_letters(self.scene.inputs.tokens, self.asker)
        if pair is None:
            return []
        stages = (
            ("twins.letter", self.trace.embed, "=", 0),
            ("twins.input", self.trace.stages[0], "≠", -1),
        )
        return [
            Strip(
                sign if place == pair[1] else "",
                self.words(label, place=place + 1),
                numbers[place],
                sums.input_sum(self.trace, place, self.card.column)[term],
            )
            for label, numbers, sign, term in stages
            for place in pair
        ]
