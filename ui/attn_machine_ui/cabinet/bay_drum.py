"""The training drum, where it stands beside the case."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QTransform

from attn_machine.exhibit.cabinet.arrangement import Bay
from attn_machine.exhibit.cabinet.reading import Reading
from attn_machine_ui.cabinet.base import IN_FRONT, CabinetPart
from attn_machine_ui.cabinet.layout import CaseLayout
from attn_machine_ui.drawing.canvas import Canvas, Surface
from attn_machine_ui.drawing.motion import clamp
from attn_machine_ui.drawing.view import View
from attn_machine_ui.staging.drum import CENTRE, FIGURES, Drum
from attn_machine_ui.staging.part import Context, Target

X = 204
TABLE = QRectF(-176, -6, 352, FIGURES.bottom() + 8).translated(*CENTRE)  # The drum stands on it.


class BayDrum(CabinetPart):
    depth = IN_FRONT

    def __init__(self, context: Context, layout: CaseLayout) -> None:
        super().__init__(context, layout)
        self._drum = Drum(context)
        self._layers = self._drum.layers()

    def is_wanted(self, reading: Reading) -> bool:
        return reading.arrangement.bay == Bay.DRUM

    def take_reading(self, reading: Reading) -> None:
        self._drum.follow()

    def describe(self) -> dict[str, str]:
        return self._drum.describe() if self.stands else {}

    def _depends(self) -> object:
        return self.opacity and (self.version, [layer.depends() for layer in self._layers])

    def _shift(self, foot: float) -> tuple[float, float]:
        return X - CENTRE[0], foot - FIGURES.bottom() - CENTRE[1]

    def draw(self, surface: Surface) -> None:
        frame = self.layout.frame
        with (
            surface.faded(clamp((frame.left - 300) / 80)),
            surface.through(View(1, *self._shift(frame.foot))),
        ):
            surface.stamp(TABLE, 0, 0, _draw_table)
            for layer in self._layers:
                layer.draw(surface)

    def targets(self) -> list[Target]:
        placing = QTransform.fromTranslate(*self._shift(self.layout.rest.foot))
        return [target.through(placing) for layer in self._layers for target in layer.targets()]


def _draw_table(canvas: Canvas) -> None:
    canvas.stretched("console", TABLE, 4)
