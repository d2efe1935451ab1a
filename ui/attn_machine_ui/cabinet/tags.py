"""The tag that each letter wears upstairs from the first heads, which says what came before it."""

from PySide6.QtCore import QRectF

from attn_machine.exhibit.cabinet.arrangement import Opens
from attn_machine.exhibit.cabinet.reading import Reading
from attn_machine.exhibit.measuring.tags import Tag, tags
from attn_machine_assets.dimensions import CASE_TAG
from attn_machine_ui.cabinet.base import CabinetPart
from attn_machine_ui.drawing import theme
from attn_machine_ui.drawing.canvas import Canvas, Surface
from attn_machine_ui.drawing.inks import colour, pen
from attn_machine_ui.drawing.lettering import Style
from attn_machine_ui.drawing.motion import clamp, mix
from attn_machine_ui.staging.fittings import draw_symbol

WIDTH, HEIGHT = CASE_TAG


class Tags(CabinetPart):
    depth = CabinetPart.depth - 0.1

    def set_up(self) -> None:
        self.tags: dict[int, Tag] = {}
        self._sought: set[int] = set()
        self._hopping: set[int] = set()
        self._hopped = self.motion.stately(1, 0.9)
        self._glides.append(self._hopped)

    def is_wanted(self, reading: Reading) -> bool:
        return reading.arrangement.opens == Opens.ALL_HEADS and reading.asker is not None

    def take_reading(self, reading: Reading) -> None:
        state, asker = self.state, reading.asker or 0
        old, self.tags = self.tags if float(self._standing) > 0.5 else {}, tags(state)
        # Only a tag that is right has really come from the letter before.
        new = {n for n, tag in self.tags.items() if tag.right and not (n in old and old[n].right)}
        if new:
            self._hopping = new
            self._hopped.jump(-0.4 * (not old))  # At first they wait for the storey to open.
            self._hopped.to(1)
        # A head of a later layer can read the notes. It seeks one that names the asker.
        named = self.inputs.tokens[asker].id if reading.layer else None
        self._sought = {
            n for n, tag in self.tags.items() if n <= asker and tag.token == named and tag.symbol
        }

    def describe(self) -> dict[str, str]:
        read = "".join(tag.symbol or "?" for tag in self.tags.values())
        return {self.words("name.tags"): read} if self.stands else {}

    def draw(self, surface: Surface) -> None:
        layout, frame = self.layout, self.layout.frame
        zone, hopped = frame.stretches[1], clamp(float(self._hopped))
        xs, rest = layout.middles(range(len(self.tags) + 1)).tolist(), zone.top() + HEIGHT / 2 + 4
        with surface.faded(clamp((zone.height() - HEIGHT) / 30)):
            for place, tag in self.tags.items():
                x, y, width = xs[place], rest, min(WIDTH, layout.width(place) - 2)
                if place in self._hopping and hopped < 1:
                    x, y = (
                        mix(xs[place - 1], x, hopped**2),
                        mix(frame.type_top + 30, rest, hopped**0.6),
                    )
                bounds = QRectF(-width / 2 - 8, -HEIGHT / 2 - 8, width + 18, HEIGHT + 22)
                look = width, tag.symbol, tag.right, place in self._sought and hopped == 1
                with surface.faded(clamp(8 * hopped) if place in self._hopping else 1):
                    surface.stamp(bounds, x, y, _draw_tag, *look)


def _draw_tag(canvas: Canvas, width: int, symbol: str, right: bool, sought: bool) -> None:
    """One that names the silver letter is silver too, and a wrong one is written in red."""
    with canvas.faded(1 if symbol else 0.4):
        canvas.sprite("case-tag", 0, 0, width / WIDTH)
    if sought:
        face = QRectF(-width / 2, -HEIGHT / 2, width, HEIGHT)
        canvas.shape(colour(theme.SILVER), pen(theme.SILK_GLOW, 6)).drawRoundedRect(face, 6, 6)
    if symbol:
        ink = theme.ENGRAVING if right else theme.REMOVED_INK
        draw_symbol(canvas, symbol, 0, 15, Style(min(46, round(8 + 0.9 * width)), ink, True))
