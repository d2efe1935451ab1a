"""The books that the machine practised on, in a pile above the drum."""

from PySide6.QtCore import QRectF

from attn_machine.exhibit.cabinet.reading import Reading
from attn_machine.exhibit.scene import Focus
from attn_machine_ui.cabinet.base import IN_FRONT, CabinetPart
from attn_machine_ui.drawing import theme
from attn_machine_ui.drawing.canvas import Canvas, Surface
from attn_machine_ui.drawing.inks import colour, pen
from attn_machine_ui.drawing.lettering import Style, showable
from attn_machine_ui.drawing.motion import clamp
from attn_machine_ui.i18n.words import cut_short

SHELF = QRectF(20, 0, 364, 10)
SPINE = QRectF(-172, -34, 344, 34)
CLOTHS = "#5b1a1c", "#17402f", "#1d2f52", "#4a2c14"
MOST, LONGEST_TITLE = 6, 32
ABOVE_THE_FOOT = 392


class Books(CabinetPart):
    depth = IN_FRONT

    def is_wanted(self, reading: Reading) -> bool:
        return reading.focus == Focus.PRACTICE and not self.state.scene.staged_card

    def take_reading(self, reading: Reading) -> None:
        titles = [showable(book.title) for book in self.state.machine.description.books]
        if len(titles) > MOST:
            titles[MOST - 1 :] = [self.words("teaching.more_books", count=len(titles) - MOST + 1)]
        self._titles = [cut_short(title, LONGEST_TITLE) for title in titles]

    def describe(self) -> dict[str, str]:
        return {self.words("teaching.books"): ", ".join(self._titles)} if self.stands else {}

    def draw(self, surface: Surface) -> None:
        frame = self.layout.frame
        y = frame.foot - ABOVE_THE_FOOT
        with surface.faded(clamp((frame.left - 300) / 80) * bool(self._titles)):
            surface.fill(SHELF.translated(0, y), colour(theme.BRASS))
            for n, title in enumerate(self._titles):
                x, cloth = SHELF.center().x() + 7 * (n % 3 - 1), CLOTHS[n % len(CLOTHS)]
                bounds = SPINE.adjusted(-2, -2, 2, 2)
                surface.stamp(bounds, x, y - SPINE.height() * n, _draw_spine, title, cloth)


def _draw_spine(canvas: Canvas, title: str, cloth: str) -> None:
    canvas.shape(colour(cloth), pen(theme.ENGRAVING, 1.5)).drawRoundedRect(SPINE, 5, 5)
    canvas.fill(
        QRectF(SPINE.left() + 3, SPINE.top() + 4, SPINE.width() - 6, 7), colour(theme.WHITE, 26)
    )
    for x in (SPINE.left() + 10, SPINE.right() - 13):
        canvas.fill(QRectF(x, SPINE.top() + 1, 3, SPINE.height() - 2), colour(theme.GILT))
    canvas.text(title, 0, -10, Style(22, theme.GILT), room=SPINE.width() - 34)
