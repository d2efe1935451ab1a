"""A slip of paper with the letters that an input method, such as Pinyin, is still composing."""

from PySide6.QtCore import QRectF

from attn_machine_ui.drawing import theme
from attn_machine_ui.drawing.canvas import Surface
from attn_machine_ui.drawing.inks import colour
from attn_machine_ui.drawing.lettering import Style, showable, width_of
from attn_machine_ui.staging.fittings import tag
from attn_machine_ui.staging.layout import CONSOLE_TOP, WIDTH
from attn_machine_ui.staging.part import CONTROLS, Layer, Part, Room, Target

LETTERING, MARGIN, TALL = Style(40, theme.ENGRAVING), 14, 60
MOST_SHOWN = 40  # letters


def point_of_typing(targets: list[Target]) -> QRectF:
    """A part that takes typing offers a target named "typing". Otherwise keys go to the row."""
    boxes = (each.box for name in ("typing", "ghost") for each in targets if each.name == name)
    return next(boxes, QRectF(WIDTH / 2, CONSOLE_TOP - TALL, 1, TALL))


class Composing(Part):
    room = Room.CABINET

    def layers(self) -> list[Layer]:
        return [Layer(CONTROLS, self._draw, self._look)]

    def _look(self) -> tuple[str, QRectF] | None:
        if not (letters := self.state.scene.surroundings.composing):
            return None
        letters = showable(self.state.venue.word_filter.veiled(letters)[-MOST_SHOWN:])
        at, width = (
            point_of_typing(self._context.targets()),
            width_of(letters, LETTERING) + 2 * MARGIN,
        )
        return letters, QRectF(
            min(at.left(), WIDTH - width), at.center().y() - TALL / 2, width, TALL
        )

    def _draw(self, surface: Surface) -> None:
        if look := self._look():
            letters, slip = look
            tag(surface, slip)
            surface.text(letters, slip.center().x(), slip.bottom() - 20, LETTERING)
            underline = slip.adjusted(MARGIN, TALL - 9, -MARGIN, -7)
            surface.fill(underline, colour(theme.ENGRAVING))
