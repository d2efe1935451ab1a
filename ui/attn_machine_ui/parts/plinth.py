"""The walnut plinth on which everything stands, and the plaque that names it or its English."""

from attn_machine.store.locating import DEFAULT_MACHINE
from attn_machine_assets.dimensions import BED_WIDTH
from attn_machine_ui.drawing.canvas import Surface
from attn_machine_ui.drawing.lettering import Style, showable, width_of
from attn_machine_ui.narration.meanings import meaning_of_row
from attn_machine_ui.staging.fittings import stamp_plaque
from attn_machine_ui.staging.layout import place
from attn_machine_ui.staging.part import BACKDROP, Layer, Part

LONGEST_NAME = 30
LETTERING = 20


class Plinth(Part):
    def layers(self) -> list[Layer]:
        return [
            Layer(BACKDROP + 1, lambda canvas: canvas.sprite("plinth", *place(0, 0))),
            Layer(BACKDROP - 1, self._draw_plaque, lambda: meaning_of_row(self.state)),
        ]

    def describe(self) -> dict[str, str]:
        meaning = meaning_of_row(self.state)
        return {self.words("meaning.name"): meaning} if meaning else {}

    def _draw_plaque(self, surface: Surface) -> None:
        """The meaning takes the place of our name for the exhibit, but not of a museum's."""
        meaning, name = showable(meaning_of_row(self.state)), self.state.machine.name
        if self.state.venue.title:
            phrases = self.state.venue.title, meaning
        else:
            own_name = name[:LONGEST_NAME] * (name != DEFAULT_MACHINE)
            phrases = meaning or self.words("name.machine"), own_name
        title = " · ".join(filter(None, phrases))
        width = min(
            max(400, width_of(title, Style(LETTERING, "", bold=True, spacing=1)) + 60), BED_WIDTH
        )
        stamp_plaque(surface, title, *place(BED_WIDTH / 2, 0, -2), width, 30, LETTERING)
