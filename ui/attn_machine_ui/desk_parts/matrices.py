"""The three learned matrices. Parameters are engraved in brass; attention weights are silk."""

from functools import partial

from PySide6.QtCore import QPointF, QRectF

from attn_machine.desk.sheet import CELLS, MATRICES, Cell
from attn_machine.exhibit.changes import desk_actions as actions
from attn_machine_ui.desk_parts.base import MATRICES_AT, DeskPart
from attn_machine_ui.drawing import theme
from attn_machine_ui.drawing.canvas import Canvas, Surface
from attn_machine_ui.drawing.inks import colour, pen
from attn_machine_ui.drawing.lettering import Style
from attn_machine_ui.i18n.words import decimal
from attn_machine_ui.staging.figures import within
from attn_machine_ui.staging.part import Target

PITCH, HEADING, CELL_WIDTH, CELL_HEIGHT = 209, 27, 99, 33
BOXES = {
    cell: QRectF(
        MATRICES_AT.left() + PITCH * MATRICES.index(cell.table) + CELL_WIDTH * cell.column,
        MATRICES_AT.top() + HEADING + CELL_HEIGHT * cell.row,
        CELL_WIDTH,
        CELL_HEIGHT,
    )
    for cell in CELLS
    if cell.table in MATRICES
}


def _rivet(box: QRectF) -> QPointF:
    return QPointF(box.right() - 8, box.center().y())


class Matrices(DeskPart):
    @property
    def is_showing(self) -> bool:
        return super().is_showing and actions.has_matrices(self.state.scene)

    def draw(self, surface: Surface) -> None:
        sheet = self.sheet
        shown = sheet.w_query, sheet.w_key, sheet.w_value, sheet.cell, sheet.projected
        with surface.faded(self.strength("matrices")):
            surface.kept(MATRICES_AT.adjusted(-4, -2, 4, 4), 0, 0, self._draw_all, shown)

    def _draw_all(self, canvas: Canvas) -> None:
        sheet = self.sheet
        for index, name in enumerate(MATRICES):
            heading = self.words(
                "desk.parameters" if sheet.projected else "desk.unused",
                matrix=self.words(f"desk.{name}"),
            )
            x = MATRICES_AT.left() + PITCH * index + CELL_WIDTH
            canvas.text(heading, x, MATRICES_AT.top() + 20, Style(21, theme.IVORY), room=PITCH - 6)
        with canvas.faded(1 if sheet.projected else 0.6):
            for cell, box in BOXES.items():
                canvas.stretched("plaque", box.adjusted(0, -1, 0, 1), ends=14)
                if cell == sheet.cell:
                    canvas.shape(colour(theme.CHOSEN), pen(theme.ENGRAVING, 2)).drawRoundedRect(
                        box.adjusted(2, 2, -2, -1), 4, 4
                    )
                style = Style(23, theme.ENGRAVING, bold=True)
                number, room = sheet.number_in(cell), CELL_WIDTH - 28
                canvas.text(
                    within(room, decimal(number), number, style),
                    box.center().x(),
                    box.bottom() - 8,
                    style,
                    room=room,
                )

    def targets(self) -> list[Target]:
        def choose(cell: Cell, _: QPointF) -> None:
            actions.choose_cell(self.state, cell)

        return [
            Target(".".join(map(str, cell)), box, partial(choose, cell), spot=_rivet(box))
            for cell, box in BOXES.items()
        ]
