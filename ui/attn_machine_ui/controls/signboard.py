"""A kiosk's name, hung on chains in the room that an upright screen has above the machine."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QBrush, QRadialGradient

from attn_machine_ui.drawing import theme
from attn_machine_ui.drawing.canvas import CENTRE, Canvas, Surface
from attn_machine_ui.drawing.inks import colour, pen
from attn_machine_ui.drawing.lettering import Style, flow
from attn_machine_ui.drawing.view import View
from attn_machine_ui.i18n.words import languages, words_in
from attn_machine_ui.staging.enamel import frame
from attn_machine_ui.staging.layout import WIDTH
from attn_machine_ui.staging.part import PANEL, Layer, Part, Room

# The sign is drawn about the middle of its top edge.
BOARD = QRectF(-780, 0, 1560, 620)
LETTERING = BOARD.adjusted(110, 70, -110, -70)
WHEELS = (-505, -40, 1.15), (505, -40, 1.15), (0, -60, 3.1)  # each one's place and size
CREST = 470  # how far they rise
CHAINS, LINK = (-700, 700), 54
CLEARANCE = 110  # an open drawer pushes the machine this far up
LEAST_SIZE = 0.55  # a screen with no room for that much has no sign
LARGE, SMALL = Style(170, theme.IVORY), Style(104, theme.GILT)


class Signboard(Part):
    room = Room.ANY

    def layers(self) -> list[Layer]:
        return [Layer(PANEL, self._draw, lambda: self._names)]

    @property
    def _names(self) -> tuple[str, ...]:
        """The museum's title, or else the machine's name in the first two languages."""
        venue = self.state.venue
        if not venue.kiosk:
            return ()
        own = (words_in(language)("name.window") for language in venue.languages or languages())
        return (venue.title,) if venue.title else tuple(dict.fromkeys(own))[:2]

    def _draw(self, surface: Surface) -> None:
        ceiling = -surface.view.top / surface.view.scale
        room = -CLEARANCE - ceiling
        size = min(1, room / (CREST + BOARD.height() + 80))
        if not self._names or size < LEAST_SIZE:
            return
        top = ceiling + (room + size * (CREST - BOARD.height())) / 2
        drop = (top - ceiling) / size
        bounds = QRectF(0, ceiling, WIDTH, room).translated(-WIDTH / 2, -top)
        light = self.theme.wall_lit
        surface.stamp(bounds, WIDTH / 2, top, _draw_sign, self._names, size, drop, light)


def _draw_sign(
    canvas: Canvas, names: tuple[str, ...], size: float, drop: float, light: str
) -> None:
    with canvas.through(View(size)):
        reach = min(WIDTH / 2, drop + 75)
        pool = QRadialGradient(0, 75, reach)
        pool.setStops([(0.35, colour(light)), (1, colour(light, 0))])
        canvas.wash(QRectF(-reach, 75 - reach, 2 * reach, 2 * reach), QBrush(pool))
        for x, y, larger in WHEELS:
            canvas.sprite("face-crank-arm", x, y, larger, larger)
        for x in CHAINS:
            _draw_chain(canvas, x, drop)
        canvas.stretched("console", BOARD, 4)
        frame(canvas, BOARD.adjusted(44, 44, -44, -44))
        canvas.shape(None, pen(theme.BRASS, 6)).drawRoundedRect(BOARD, 4, 4)
        blocks = list(zip(names, (LARGE, SMALL), strict=False))
        spare = LETTERING.bottom() - flow(blocks, LETTERING, 0.3, CENTRE)[-1].box.bottom()
        canvas.paragraphs(flow(blocks, LETTERING.translated(0, spare / 2), 0.3, CENTRE))


def _draw_chain(canvas: Canvas, x: float, length: float) -> None:
    """Its links are seen flat and on edge by turns, and those on edge lie in front."""
    for first, width in ((0, 36), (1, 3)):
        for index in range(first, int(length / LINK) + 2, 2):
            link = QRectF(x - width / 2, -LINK * (index + 1) + 2, width, LINK + 14)
            for ink, breadth, shift in (
                (theme.DARK_BRASS, 12, 0),
                (theme.BRASS, 8, 1),
                (theme.GLINT, 2, 2),
            ):
                stroke = pen(ink, breadth)
                canvas.shape(None, stroke).drawRoundedRect(link.translated(-shift, -shift), 18, 18)
