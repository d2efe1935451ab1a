"""The red gap where an MLP, or the waves, have been pulled out. A rack draws its heads' own."""

from functools import partial

from PySide6.QtCore import QRectF

from attn_machine.model.ablation import POSITIONS, Ablation, Mlp, Positions
from attn_machine.model.sites import after_heads
from attn_machine_assets.dimensions import BARREL_Z, BED_WIDTH, TUBE_Z
from attn_machine_ui.drawing import theme
from attn_machine_ui.drawing.canvas import Canvas, Surface
from attn_machine_ui.drawing.inks import colour, pen
from attn_machine_ui.drawing.lettering import Style, width_of
from attn_machine_ui.narration.captions import part_name
from attn_machine_ui.staging.layout import TUBES_START, place
from attn_machine_ui.staging.part import Layer, Part, stretch_depth

OVER_A_BARREL = QRectF(-50, -34, BED_WIDTH + 110, 68)
OVER_THE_INPUT = QRectF(-30, -15, BED_WIDTH + 60, 30)
LETTERING = Style(24, theme.WHITE, bold=True)
SMOKED = "#160303"  # over the part that is out


class Gaps(Part):
    def layers(self) -> list[Layer]:
        stages: dict[Mlp | Positions, int] = {POSITIONS: 0}
        stages |= {Mlp(layer): after_heads(layer).stage for layer in range(self.shape.n_layers)}
        return [
            Layer(stretch_depth(stage) - 3, partial(self._draw, part), partial(self._depends, part))
            for part, stage in stages.items()
        ]

    def _depends(self, part: Mlp | Positions) -> object:
        return part in self.inputs.pulled and (self.inputs.ablation, self.bed.version)

    def _draw(self, part: Mlp | Positions, surface: Surface) -> None:
        if part not in self.inputs.pulled:
            return
        area, at = OVER_THE_INPUT, place(0, TUBES_START + 20, TUBE_Z)
        if isinstance(part, Mlp):
            area, at = OVER_A_BARREL, place(0, self.bed.mlp(part.layer), BARREL_Z)
        entry = "label.part_mean" if self.inputs.ablation == Ablation.MEAN else "label.part_out"
        label = self.words(entry, part=part_name(part, self.words))
        surface.stamp(area.adjusted(-4, -4, 4, 4), *at, _draw_gap, isinstance(part, Mlp), label)


def _draw_gap(canvas: Canvas, of_an_mlp: bool, label: str) -> None:
    area, rim = OVER_A_BARREL if of_an_mlp else OVER_THE_INPUT, pen(theme.REMOVED_RIM, 3)
    rim.setDashPattern([6, 3])
    canvas.shape(colour(SMOKED, 195), rim).drawRoundedRect(area, 8, 8)
    width = min(width_of(label, LETTERING) + 28, BED_WIDTH)
    plate = QRectF((BED_WIDTH - width) / 2, -15, width, 30)
    canvas.shape(colour(theme.REMOVED_INK)).drawRoundedRect(plate, 5, 5)
    canvas.text(label, BED_WIDTH / 2, 8, LETTERING, room=width - 20)
