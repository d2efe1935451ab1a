"""A page of a deck: the audience's screen without its controls, over a plate that names it."""

from PySide6.QtCore import QRectF, QSize

from attn_machine.exhibit.state import MachineState
from attn_machine_ui.drawing import theme
from attn_machine_ui.drawing.canvas import LEFT, RIGHT, Surface
from attn_machine_ui.drawing.lettering import Style, showable
from attn_machine_ui.drawing.view import View
from attn_machine_ui.narration.sources import source_of
from attn_machine_ui.picture import Picture
from attn_machine_ui.staging.fittings import tag
from attn_machine_ui.staging.layout import HEIGHT, WIDTH
from attn_machine_ui.staging.part import BOARD, MARK, Layer, Part

PLATE = QRectF(108, 984, 1704, 72)  # It covers the enamel of the cabinet's plinth.
INSET, MOMENT_WIDTH = 20, 150


class Page(Picture):
    printed = True

    def __init__(self, state: MachineState, moment: str = "") -> None:
        """`moment` is the word for before or after, on a stop that has an experiment."""
        self._moment = moment
        super().__init__(state)

    def _shown_of(self, part: Part) -> list[Layer]:
        shown = [layer for layer in self.layers[part] if layer.depth > BOARD]
        has_plate = part is self.heading and not self.state.scene.shows_a_slide
        return [*shown, Layer(MARK, self._draw_plate)] if has_plate else shown

    def _draw_plate(self, surface: Surface) -> None:
        """It keeps its size and its place on the page of a close-up."""
        zoom = self.view(QSize(WIDTH, HEIGHT))
        text, model = map(showable, source_of(self.state))
        left, top = PLATE.left() + INSET, PLATE.top()
        room = PLATE.width() - 2 * INSET - MOMENT_WIDTH * bool(self._moment)
        with surface.through(View(1 / zoom.scale, -zoom.left / zoom.scale, -zoom.top / zoom.scale)):
            tag(surface, PLATE, theme.ENAMEL)
            surface.text(text, left, top + 33, Style(30, theme.IVORY), LEFT, room)
            surface.text(model, left, top + 62, Style(22, theme.GILT), LEFT, room)
            moment = Style(42, theme.GILT, italic=True)
            surface.text(self._moment, PLATE.right() - INSET, top + 49, moment, RIGHT, MOMENT_WIDTH)
