"""Carry one place's numbers from the first text into the second, and see what it then guesses."""

from attn_machine.arrays import Floats
from attn_machine.exhibit import cards
from attn_machine.probes.patching import Place
from attn_machine_ui.cards.base.places_card import PlacesCard
from attn_machine_ui.narration.captions import Facts
from attn_machine_ui.narration.patch_findings import Findings


class CarryCard(PlacesCard[cards.Carry]):
    @staticmethod
    def finding(facts: Facts) -> str:
        return Findings(facts).of_the_place()

    def second_chances(self) -> Floats:
        place = self.texts.carried
        self._chances = self.patching.guesses(place) if place else super().second_chances()
        return self._chances

    def chance_at(self, place: Place) -> float | None:
        return float(self._chances[self.patching.answer]) if place == self.texts.carried else None
