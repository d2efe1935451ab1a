"""Where things lie on the desk, and what its parts share."""

from PySide6.QtCore import QPointF, QRectF

from attn_machine.desk.sheet import Page, Sheet
from attn_machine.desk.working import Working, work
from attn_machine.exhibit.tour.desk_beats import DeskBeat, desk_beat
from attn_machine_ui.drawing import theme
from attn_machine_ui.drawing.canvas import Canvas, Surface
from attn_machine_ui.drawing.inks import colour, pen
from attn_machine_ui.drawing.motion import Glide
from attn_machine_ui.staging.part import Layer, Part, Room, Target

CORNER = QPointF(536, 9)
PLATE_FOOT = QPointF(590, 314)
PANES = QRectF(1240, 30, 320, 304), QRectF(1568, 30, 320, 304)
PAPER = QRectF(556, 346, 1332, 384)
STRIP = QRectF(556, 740, 704, 120)
WIDE_STRIP = QRectF(STRIP.topLeft(), QPointF(PAPER.right(), STRIP.bottom()))
MATRICES_AT = QRectF(1272, 736, 616, 126)
PENCIL, FAINT = "#26221e", "#5f5140"
PANE_GLASS = "#070d0f"
DIM = 0.36  # the opacity of what a lesson is not about


class DeskPart(Part):
    room = Room.DESK
    glides: tuple[Glide, ...] = ()  # with the sheet and the lesson, all that it draws from
    pages: tuple[Page, ...] = (Page.ONE_WORD, Page.ALL_WORDS)

    @property
    def sheet(self) -> Sheet:
        return self.state.scene.sheet

    @property
    def working(self) -> Working:
        return work(self.sheet)

    @property
    def lesson(self) -> DeskBeat | None:
        return desk_beat(self.state.scene)

    def strength(self, name: str) -> float:
        return DIM if self.lesson and name in self.lesson.dim else 1

    @property
    def is_showing(self) -> bool:
        return self.sheet.page in self.pages

    def draw(self, surface: Surface) -> None:
        raise NotImplementedError

    def targets(self) -> list[Target]:
        return []

    def depends(self) -> object:
        return self.sheet, self.state.scene.tour.beat, [glide.version for glide in self.glides]

    def layers(self) -> list[Layer]:
        return [
            Layer(
                0,
                lambda surface: self.draw(surface) if self.is_showing else None,
                lambda: self.is_showing and self.depends(),
                lambda: self.targets() if self.is_showing else [],
            )
        ]


def lay_paper(surface: Surface, area: QRectF) -> None:
    size = area.width(), area.height()
    surface.stamp(
        QRectF(-2, -2, size[0] + 10, size[1] + 11), area.left(), area.top(), _draw_paper, *size
    )


def _draw_paper(canvas: Canvas, width: float, height: float) -> None:
    area = QRectF(0, 0, width, height)
    for spread in range(1, 7):
        shadow = area.adjusted(0, 1, spread, spread + 1)
        canvas.shape(colour(theme.BLACK, 40)).drawRoundedRect(shadow, 6, 6)
    canvas.shape(colour(theme.PAPER), pen(theme.PAPER_EDGE, 1)).drawRoundedRect(area, 4, 4)
    for x in (11, width - 11):
        canvas.sprite("tab", x, 11, 0.5, 0.5)


def draw_pane(surface: Surface, area: QRectF) -> None:
    size = area.width(), area.height()
    surface.stamp(
        QRectF(-3, -3, size[0] + 6, size[1] + 6), area.left(), area.top(), _draw_pane, *size
    )


def _draw_pane(canvas: Canvas, width: float, height: float) -> None:
    area = QRectF(0, 0, width, height)
    canvas.shape(colour(PANE_GLASS), pen(theme.DARK_BRASS, 4)).drawRoundedRect(area, 8, 8)
    canvas.shape(None, pen(theme.BRASS, 1.6)).drawRoundedRect(area.translated(-0.5, -0.5), 8, 8)
