"""The red seal on a machine that has been tampered with.

A touch restores the machine.
"""

from PySide6.QtCore import QRectF, QSizeF

from attn_machine_ui.action_table.machine import RESTORE
from attn_machine_ui.drawing import theme
from attn_machine_ui.drawing.canvas import Surface
from attn_machine_ui.drawing.lettering import Style
from attn_machine_ui.staging.fittings import tag
from attn_machine_ui.staging.part import PANEL, Layer, Part, Room, Target
from attn_machine_ui.staging.staging import has_seal

SIZE = QSizeF(188, 62)


class Seal(Part):
    room = Room.MACHINE | Room.CABINET

    def layers(self) -> list[Layer]:
        return [
            Layer(
                PANEL, self._draw, lambda: self._shows and (self._label, self._area), self._targets
            )
        ]

    @property
    def _shows(self) -> bool:
        return has_seal(self.state.scene)

    @property
    def _label(self) -> str:
        if self.inputs.turns and not self.inputs.aims:
            return self.words("label.turned")
        return self.words("label.tampered" if self.inputs.is_steered else "label.parts_out")

    @property
    def _area(self) -> QRectF:
        return QRectF(self.staging.rest.corner, SIZE)

    def describe(self) -> dict[str, str]:
        inputs = self.inputs
        heads = sorted({turn.head.name for turn in inputs.turns})
        moved = [*sorted(aim.name for aim in inputs.aims), *heads]
        return {self.words("label.tampered"): " ".join(moved)} if moved else {}

    def _draw(self, surface: Surface) -> None:
        if self._shows:
            area = self._area
            x, room = area.center().x(), area.width() - 14
            tag(surface, area, theme.REMOVED_INK, theme.IVORY)
            baseline = area.top() + (39 if self.printed else 27)
            surface.text(self._label, x, baseline, Style(24, theme.WHITE, bold=True), room=room)
            if not self.printed:
                offer = self.words("label.restore")
                surface.text(offer, x, area.top() + 51, Style(21, theme.WHITE), room=room)

    def _targets(self) -> list[Target]:
        return (
            [Target("seal", self._area, lambda _: self.perform(RESTORE), focusable=True)]
            if self._shows
            else []
        )
