"""The desk's top of walnut and velvet, on which the rest lies."""

from attn_machine_ui.desk_parts.base import CORNER
from attn_machine_ui.staging.part import BACKDROP, Layer, Part, Room


class Top(Part):
    room = Room.DESK

    def layers(self) -> list[Layer]:
        return [Layer(BACKDROP, lambda canvas: canvas.sprite("desk", CORNER.x(), CORNER.y()))]
