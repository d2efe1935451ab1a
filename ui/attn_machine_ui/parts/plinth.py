"""The walnut plinth on which everything stands, and the plaque that names it."""

from attn_machine.store.machine_file import DEFAULT_MACHINE
from attn_machine_assets.dimensions import BED_WIDTH
from attn_machine_ui.drawing.canvas import Surface
from attn_machine_ui.drawing.lettering import Style, width_of
from attn_machine_ui.staging.fittings import stamp_plaque
from attn_machine_ui.staging.layout import place
from attn_machine_ui.staging.part import BACKDROP, Layer, Part

LONGEST_NAME = 30
LETTERING = 20


class Plinth(Part):
    def layers(self) -> list[Layer]:
        return [
            Layer(BACKDROP + 1, lambda canvas: canvas.sprite("plinth", *place(0, 0))),
            Layer(BACKDROP - 1, self._draw_plaque),
        ]

    def _draw_plaque(self, surface: Surface) -> None:
        title, name = self.state.venue.title or self.words("name.machine"), self.state.machine.name
        if name != DEFAULT_MACHINE and not self.state.venue.title:
            title += f" · {name[:LONGEST_NAME]}"
        width = min(max(400, width_of(title, Style(LETTERING, "", spacing=1)) + 60), BED_WIDTH)
        stamp_plaque(surface, title, *place(BED_WIDTH / 2, 0, -2), width, 30, LETTERING)
