"""What patching has found. Where there is nothing to bring back, the sentence says so."""

from attn_machine.exhibit import cards
from attn_machine.exhibit.measuring.patching import TwoTexts
from attn_machine.model.shape import Head
from attn_machine.probes.patching import LITTLE, MOST, Place
from attn_machine_ui.i18n.words import percent
from attn_machine_ui.narration.captions import Facts, Figures, head_name, stage_name


class Findings:
    def __init__(self, facts: Facts) -> None:
        self._facts, state = facts, facts.state
        self._texts = TwoTexts(state, facts.scene.card_of(cards.Patching) or cards.Crossing())
        self._patching = patching = self._texts.test.patching(state.machine)
        self.figures: Figures = {
            "answer": facts.symbol(patching.answer),
            "first": percent(patching.first_chance),
            "second": percent(patching.second_chance),
        }

    def of_the_change(self) -> str:
        guess = int(self._patching.second.probs[self._facts.asker].argmax())
        if guess == self._patching.answer:
            return self._say("patch_same")
        return self._say(
            "patch_other", other=self._facts.words.symbol(self._texts.guess_label(guess))
        )

    def of_the_place(self) -> str:
        patching, place = self._patching, self._texts.carried
        if not patching.is_lost:
            return self._say("patch_little")
        if place is None:
            return self._say("patch_nothing")
        chances = patching.guesses(place)
        now = float(chances[patching.answer])
        share = patching.regained(now)
        back = share >= MOST and chances.argmax() == patching.answer
        outcome = "back" if back else "partly" if share > LITTLE else "not_back"
        return self._say(f"patch_{outcome}", now=percent(now))

    def of_the_map(self) -> str:
        if not self._patching.is_lost:
            return self._say("patch_little")
        if (found := self._texts.map) is None:
            return self._facts.words("label.measuring")
        if self._texts.changed == self._facts.asker:
            return self._say("patch_own")
        if (crossing := self._patching.crossing(found)) is None:
            return self._say("patch_spread")
        return self._say("patch_crosses", source=crossing.source + 1, layer=crossing.layer + 1)

    def _say(self, entry: str, **more: object) -> str:
        return self._facts.say(f"finding.{entry}", **self.figures | more)


def place_name(place: Place, facts: Facts) -> str:
    words = facts.words
    if isinstance(place, Head):
        return head_name(place, words)
    stage = stage_name(facts.state, place.stage, words)
    return words("patch.stretch", place=place.letter + 1, stage=stage)
