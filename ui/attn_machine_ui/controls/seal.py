"""The red seal on a machine whose threads were moved, or that lacks an MLP or the waves.

A touch restores the machine.
"""

from PySide6.QtCore import QRectF

from attn_machine_ui.action_table.machine import RESTORE
from attn_machine_ui.drawing import theme
from attn_machine_ui.drawing.canvas import Surface
from attn_machine_ui.drawing.lettering import Style
from attn_machine_ui.staging.fittings import tag
from attn_machine_ui.staging.part import PANEL, Layer, Part, Room, Target
from attn_machine_ui.staging.staging import has_seal

AREA = QRectF(1716, 6, 196, 60)


class Seal(Part):
    room = Room.MACHINE | Room.CABINET

    def layers(self) -> list[Layer]:
        return [Layer(PANEL, self._draw, lambda: self._shows and self._label, self._targets)]

    @property
    def _shows(self) -> bool:
        return has_seal(self.state.scene)

    @property
    def _label(self) -> str:
        return self.words("label.tampered" if self.inputs.aims else "label.parts_out")

    def describe(self) -> dict[str, str]:
        aims = sorted(aim.name for aim in self.inputs.aims)
        return {self.words("label.tampered"): " ".join(aims)} if aims else {}

    def _draw(self, surface: Surface) -> None:
        if self._shows:
            x, room = AREA.center().x(), AREA.width() - 14
            tag(surface, AREA, theme.REMOVED_INK, theme.IVORY)
            surface.text(
                self._label,
                x,
                AREA.top() + 27,
                Style(24, theme.WHITE, bold=True),
                room=room,
            )
            surface.text(
                self.words("label.restore"), x, AREA.top() + 51, Style(21, theme.WHITE), room=room
            )

    def _targets(self) -> list[Target]:
        return [Target("seal", AREA, lambda _: self.perform(RESTORE))] if self._shows else []
