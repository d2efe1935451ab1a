"""The paper tag on each letter, which says what layer 1 has noted there of the letter before."""

from PySide6.QtCore import QPointF, QRectF

from attn_machine.exhibit.measuring.tags import Tag, tags
from attn_machine_ui.drawing import theme
from attn_machine_ui.drawing.canvas import Canvas, Surface
from attn_machine_ui.drawing.inks import colour, pen
from attn_machine_ui.drawing.lettering import Style
from attn_machine_ui.drawing.motion import clamp
from attn_machine_ui.staging.fittings import draw_symbol
from attn_machine_ui.staging.part import FACE, Context, Layer, Part
from attn_machine_ui.staging.row_layout import TAG_HEIGHT

WIDEST, PEG = 52, 5
SURE_STEPS = 20  # of the bar at its foot
MANILA, BLANK = "#e2cfa0", "#8f8468"


class NoteTags(Part):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._tags: dict[int, Tag] = {}
        self._sought: set[int] = set()
        self._widths: list[int] = []

    def follow(self) -> None:
        state, head = self.state, self.selection.lifted
        if self.row.wears_tags:
            self._tags, self._widths = tags(state), self.row.widths
            # A head of a later layer can read the notes. It seeks one that names the asker.
            asker = state.asker or 0
            seeks = head is not None and head.layer > 0 and state.asker is not None
            self._sought = {
                place
                for place, tag in self._tags.items()
                if seeks and place <= asker and tag.token == self.inputs.tokens[asker].id
            }

    def describe(self) -> dict[str, str]:
        read = "".join(tag.symbol or "?" for tag in self._tags.values())
        return {self.words("name.tags"): read} if self.row.wears_tags else {}

    def layers(self) -> list[Layer]:
        return [Layer(FACE - 0.35, self._draw, self._depends)]

    @property
    def _shown(self) -> float:
        return float(self.row.tagged) * clamp(5 * float(self.staging.row_out) - 4)

    def _depends(self) -> object:
        return self._shown and (
            self._shown,
            self._tags,
            self._sought,
            self._widths,
            self.row.version,
        )

    def _draw(self, surface: Surface) -> None:
        if not self._shown:
            return
        with surface.faded(self._shown):
            for place, tag in self._tags.items():
                width = min(WIDEST, self._widths[place] - 2)
                bounds = QRectF(-width / 2 - 6, -TAG_HEIGHT - 6, width + 12, TAG_HEIGHT + 12)
                look = tag.symbol, round(tag.sure * SURE_STEPS), tag.right, place in self._sought
                surface.stamp(bounds, self.row.middle(place), self.row.top, _draw_tag, width, *look)


def _draw_tag(
    canvas: Canvas, width: int, symbol: str, sure: int, right: bool, sought: bool
) -> None:
    """One that names the silver letter is silver too, and a wrong one is written in red."""
    top, foot, half = -TAG_HEIGHT, -PEG, width / 2
    corner = min(9, half / 2)
    outline = (
        (-half, foot),
        (-half, top + corner),
        (corner - half, top),
        (half - corner, top),
        (half, top + corner),
        (half, foot),
    )
    canvas.line(0, foot, 0, 4, pen(theme.BRASS, 4))
    paper = theme.SILVER if sought else MANILA if symbol else BLANK
    edge = pen(theme.CHOSEN, 3) if sought else pen(theme.DARK_BRASS, 1.5)
    canvas.shape(colour(paper), edge).drawPolygon([QPointF(*point) for point in outline])
    if symbol:
        ink = theme.ENGRAVING if right else theme.REMOVED_INK
        draw_symbol(canvas, symbol, 0, foot - 17, Style(min(38, round(8 + 0.9 * width)), ink, True))
    bar = QRectF(3 - half, foot - 6, width - 6, 3.5)
    canvas.painter.fillRect(bar, colour(theme.BLACK, 40))
    bar.setWidth(bar.width() * sure / SURE_STEPS)
    canvas.painter.fillRect(bar, colour(theme.DARK_BRASS))
