"""The sheet of paper with the working: a row for each word, and a column for each result."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF

from attn_machine.desk.sheet import WORDS, Cell, Page, Step
from attn_machine.desk.steps import covers, is_written
from attn_machine.exhibit.changes import desk_actions as actions
from attn_machine_ui.desk_parts.base import FAINT, PAPER, PENCIL, DeskPart, lay_paper
from attn_machine_ui.drawing import theme
from attn_machine_ui.drawing.canvas import LEFT, RIGHT, Canvas, Surface
from attn_machine_ui.drawing.inks import colour, pen
from attn_machine_ui.drawing.lettering import Style
from attn_machine_ui.drawing.numbers import draw_hatching
from attn_machine_ui.i18n.words import decimal, entered
from attn_machine_ui.narration.ledger import Columns, ledger, so_far
from attn_machine_ui.staging.figures import within
from attn_machine_ui.staging.part import Target

NAMES_WIDTH, GAP = 104, 7
FIRST_ROW, ROW = PAPER.top() + 93, 41
QUERY_ROW, TOTAL_ROW = -1, len(WORDS)
ROOMY = 95  # a column this wide has large figures
ASKING_ROW, ASKING_CHIP, INPUT_CHIP = "#d3d9e2", "#e6ebf3", "#152123"


class Entry(NamedTuple):
    place: Step
    box: QRectF
    number: float
    hidden: bool = False


def _beside(box: QRectF) -> QPointF:
    """Where a hand hides little of the figure, and stays within the picture."""
    return QPointF(
        min(box.right() - 6, box.center().x() + 56, PAPER.right() - 78), box.bottom() - 3
    )


class Ledger(DeskPart):
    def follow(self) -> None:
        self._table = table = so_far(ledger(self.sheet, self.words), self.state.scene)
        count = sum(columns.numbers.shape[1] for columns in table)
        self._width = (PAPER.width() - NAMES_WIDTH - GAP * len(table)) / count
        self._lefts: dict[str, float] = {}
        left = PAPER.left() + NAMES_WIDTH
        for columns in table:
            self._lefts[columns.result] = left
            left += self._width * columns.numbers.shape[1] + GAP

    def _strength_of(self, columns: Columns) -> float:
        """The column of the figure that is being spelled out is never dim."""
        step = self.sheet.step
        spelled = step and any(covers(step, entry.place) for entry in self._entries(columns))
        return 1 if spelled else self.strength(columns.result)

    def describe(self) -> dict[str, str]:
        context = self.working.context[self.sheet.asker].tolist()
        return {self.words("ledger.context"): ", ".join(map(decimal, context))}

    def _entries(self, columns: Columns) -> Iterator[Entry]:
        left = self._lefts[columns.result]
        for column, numbers in enumerate(columns.numbers.T.tolist()):
            box = QRectF(left + self._width * column, FIRST_ROW, self._width, ROW)
            for row, number in enumerate(numbers):
                place, hidden = Step(columns.result, row, column), columns.is_hidden(row, column)
                yield Entry(place, box.translated(0, ROW * row), number, hidden)
            if columns.query is not None:
                place = Step("queries", -1, column)
                yield Entry(place, box.translated(0, -ROW + 1), columns.query[column])
            if columns.total is not None:
                place = Step("context" if columns.result == "weighted" else "total", -1, column)
                yield Entry(place, box.translated(0, ROW * TOTAL_ROW + 2), columns.total[column])

    def draw(self, surface: Surface) -> None:
        lay_paper(surface, PAPER)
        shown = replace(self.sheet, entry="", turn=0), self.state.scene.tour.beat
        surface.kept(PAPER, 0, 0, self._draw_working, shown)

    def _draw_working(self, canvas: Canvas) -> None:
        sheet, words = self.sheet, self.words
        asking = QRectF(PAPER.left() + 1, FIRST_ROW + ROW * sheet.asker, PAPER.width() - 2, ROW)
        canvas.painter.fillRect(asking, colour(ASKING_ROW))
        for row in range(len(WORDS) + 1):
            y = FIRST_ROW + ROW * row
            ruling = (
                pen(theme.RULING, 1.4, 220) if row in (0, len(WORDS)) else pen(theme.RULING, 0, 110)
            )
            canvas.line(PAPER.left() + 8, y, PAPER.right() - 8, y, ruling)
        names = dict(enumerate(WORDS))
        if sheet.page == Page.ONE_WORD:
            names[QUERY_ROW] = words("ledger.query")
        if any(columns.total is not None for columns in self._table):
            names[TOTAL_ROW] = words("ledger.total")
        for row, name in names.items():
            style = (
                Style(25, PENCIL, bold=row == sheet.asker)
                if 0 <= row < TOTAL_ROW
                else Style(22, FAINT, italic=True)
            )
            canvas.text(
                name, PAPER.left() + 12, FIRST_ROW + ROW * row + 28, style, LEFT, NAMES_WIDTH - 18
            )
        for columns in self._table:
            with canvas.faded(strength := self._strength_of(columns)):
                self._draw_heading(canvas, columns, self._lefts[columns.result])
                for entry in self._entries(columns):
                    self._draw_entry(canvas, entry, dim=strength < 1)
        if sheet.page == Page.ALL_WORDS:
            canvas.text(
                words("ledger.rows_masked" if sheet.masked else "ledger.rows_ask"),
                PAPER.left() + 12,
                PAPER.bottom() - 15,
                Style(22, FAINT, italic=True),
                LEFT,
                room=1300,
            )

    def _draw_heading(self, canvas: Canvas, columns: Columns, left: float) -> None:
        width, x = self._width * columns.numbers.shape[1], left - GAP / 2
        canvas.line(x, PAPER.top() + 8, x, FIRST_ROW + ROW * len(WORDS), pen(theme.RULING, 0, 170))
        for line, text in enumerate(columns.heading.splitlines()[:2]):
            style = Style(20, FAINT, italic=True) if line else Style(22, PENCIL, bold=True)
            canvas.text(text, left + width / 2, PAPER.top() + 24 + 23 * line, style, room=width + 4)
        if self.sheet.page == Page.ALL_WORDS and columns.result != "context":
            for column, word in enumerate(WORDS):
                canvas.text(
                    word, left + self._width * (column + 0.5), FIRST_ROW - 10, Style(22, PENCIL)
                )
        elif columns.result == "keys":
            canvas.text(
                self.words("ledger.query_is"),
                left - 8,
                FIRST_ROW - 15,
                Style(21, PENCIL, italic=True),
                RIGHT,
                3 * self._width - 8,
            )
        elif columns.result == "weighted":
            label = Style(21, PENCIL, italic=True)
            room = self._width * (3 if self.sheet.projected else 1) + GAP
            canvas.text(
                self.words("ledger.context"), left - 8, PAPER.bottom() - 15, label, RIGHT, room
            )

    def _draw_entry(self, canvas: Canvas, entry: Entry, dim: bool) -> None:
        sheet, (place, box, number, hidden) = self.sheet, entry
        chip, figure = box.adjusted(2, 3, -2, -3), decimal(number)
        style = Style(29 if self._width >= ROOMY else 24, PENCIL, bold=True)
        if place.result == "inputs":
            chosen = sheet.cell == Cell(*place)
            canvas.shape(
                colour(theme.CHOSEN if chosen else INPUT_CHIP),
                pen(theme.ENGRAVING if chosen else theme.BRASS, 3 if chosen else 1.4),
            ).drawRoundedRect(chip, 6, 6)
            style, figure = (
                style._replace(colour=PENCIL if chosen else theme.IVORY),
                entered(number),
            )
        elif not is_written(sheet, place):
            return
        elif hidden:
            draw_hatching(canvas, chip)
            return
        elif place.result == "weights" and not dim:
            canvas.shape(colour(theme.SILK_GROUND)).drawRoundedRect(chip, 4, 4)
            share = min(number, 1) if number > 0 else 0
            silk = QRectF(chip.left(), chip.bottom() - 6, chip.width() * share, 5)
            canvas.painter.fillRect(silk, colour(theme.SILK_GLOW))
            style = style._replace(colour=theme.SILK if number >= 0 else theme.REMOVED)
        elif place.result in ("queries", "context") and place.row < 0:
            canvas.shape(colour(ASKING_CHIP), pen(theme.DARK_SILVER, 1.4)).drawRoundedRect(
                chip, 4, 4
            )
            figure = (
                entered(number) if place.result == "queries" and not sheet.projected else figure
            )
        if figure in ("∞", "?") and place.result != "weights":
            style = style._replace(colour=theme.REMOVED_INK)
        room, baseline = chip.width() - 3, box.top() + 20 + 0.29 * style.size
        canvas.text(
            within(room, figure, number, style), box.center().x(), baseline, style, room=room
        )
        if sheet.step and covers(sheet.step, place):
            canvas.shape(None, pen(theme.COPY_INK, 3)).drawRoundedRect(
                box.adjusted(0, 1, 0, -1), 7, 7
            )

    def targets(self) -> list[Target]:
        def ask(point: QPointF) -> None:
            actions.ask(self.state, int((point.y() - FIRST_ROW) // ROW))

        def choose(place: Step, _: QPointF) -> None:
            if place.result == "inputs":
                actions.choose_cell(self.state, Cell(*place))
            else:
                actions.spell_out(self.state, place)

        names = QRectF(PAPER.left(), FIRST_ROW, NAMES_WIDTH, ROW * len(WORDS))
        cells = [
            Target(".".join(map(str, place)), box, partial(choose, place), spot=_beside(box))
            for columns in self._table
            for place, box, *_ in self._entries(columns)
        ]
        spot = QPointF(names.right() - 24, FIRST_ROW + 3.5 * ROW)
        return [Target("desk words", names, ask, drag=ask, spot=spot), *cells]
