"""The map of all the places, on which the answer can be seen crossing to the asker."""

from attn_machine.exhibit import cards
from attn_machine.model.sites import after_heads
from attn_machine.probes.patching import Place, Stretch
from attn_machine_ui.cards.base.places_card import PlacesCard
from attn_machine_ui.drawing import theme
from attn_machine_ui.drawing.canvas import Canvas
from attn_machine_ui.narration.captions import Facts
from attn_machine_ui.narration.patch_findings import Findings
from attn_machine_ui.staging.fittings import draw_arrow


class CrossingCard(PlacesCard[cards.Crossing]):
    @staticmethod
    def finding(facts: Facts) -> str:
        return Findings(facts).of_the_map()

    def take_reading(self) -> None:
        super().take_reading()
        self._map = self.texts.map

    def title(self) -> str:
        return super().title() if self._map else self.words("label.measuring")

    def chance_at(self, place: Place) -> float | None:
        return self._map.at(place) if self._map else None

    def draw_face(self, canvas: Canvas) -> None:
        super().draw_face(canvas)
        if self._map and (crossing := self.patching.crossing(self._map)):
            above = after_heads(crossing.layer).stage
            start = self.box(Stretch(above - 1, crossing.source)).center()
            end = self.box(Stretch(above, self.asker)).center()
            draw_arrow(canvas, start, end, theme.SILK, 4)
