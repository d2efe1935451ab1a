"""A worksheet's page, with the inputs and blanks or with the answers, and its printing."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from PySide6.QtCore import QMarginsF, QRectF
from PySide6.QtGui import QPageLayout, QPageSize, QPainter, QPdfWriter

from attn_machine.desk.sheet import MATRICES, WORDS, Page, Sheet
from attn_machine.desk.working import work
from attn_machine_ui.drawing.canvas import LEFT, RIGHT, Canvas
from attn_machine_ui.drawing.inks import colour, pen
from attn_machine_ui.drawing.lettering import Style, flow, prefer_font
from attn_machine_ui.drawing.view import View
from attn_machine_ui.exports.pictures import contents, memory_file
from attn_machine_ui.i18n.words import Words, decimal, entered
from attn_machine_ui.narration.desk_findings import desk_finding
from attn_machine_ui.narration.ledger import Columns, ledger

PAGE_SIZES = {"a4": QPageSize.PageSizeId.A4, "letter": QPageSize.PageSizeId.Letter}
WIDTH, HEIGHT = 1500, 1040  # the units drawn in, which fit within the margins of either paper
MARGIN_MM = 13
TABLE_TOP, ROW, NAMES_WIDTH = 420, 62, 104
INK, GREY = "#000000", "#444444"
SHADED = "#eeeeee"
FIGURE = Style(24, INK)


Printing = Callable[[Canvas], None]  # draws one page


def one_page(
    sheet: Sheet, words: Words, foot: str = "", answers: bool = False, number: int | None = None
) -> Printing:
    """`number` is its place in a class set."""
    sheet = replace(sheet, page=Page.ONE_WORD)
    return lambda canvas: _Page(canvas, sheet, words, answers).draw(foot, number)


def printed(
    pages: Iterable[Printing], words: Words, paper: str, after_each: Callable[[], object]
) -> bytes:
    file = memory_file()
    writer = QPdfWriter(file)
    margins = QMarginsF(*[MARGIN_MM] * 4)
    writer.setPageLayout(
        QPageLayout(
            QPageSize(PAGE_SIZES[paper]),
            QPageLayout.Orientation.Landscape,
            margins,
            QPageLayout.Unit.Millimeter,
        )
    )
    writer.setResolution(300)
    writer.setTitle(words("sheet.title"))
    prefer_font(words.font)
    view = View(min(writer.width() / WIDTH, writer.height() / HEIGHT))
    with QPainter(writer) as painter:
        for index, draw in enumerate(pages):
            if index:
                writer.newPage()
            with Canvas(painter, view).borrowed() as canvas:
                draw(canvas)
            after_each()
    return contents(file)


class _Page:
    def __init__(self, canvas: Canvas, sheet: Sheet, words: Words, answers: bool) -> None:
        self._canvas, self._sheet, self._words, self._answers = canvas, sheet, words, answers

    def draw(self, foot: str, number: int | None) -> None:
        canvas, sheet, words = self._canvas, self._sheet, self._words
        canvas.text(
            words("sheet.answers" if self._answers else "sheet.title"),
            0,
            46,
            Style(50, INK),
            LEFT,
            1000 if number is None else 720,
        )
        if number is not None:
            label = words("sheet.number", number=number)
            canvas.text(label, 980, 46, Style(34, INK, bold=True), RIGHT, 240)
        if not self._answers:
            canvas.text(words("sheet.name"), 1130, 46, FIGURE, RIGHT, 120)
            canvas.line(1140, 48, WIDTH, 48, pen(INK, 1))
        width = 860 if sheet.projected else WIDTH
        canvas.paragraphs(
            flow(
                [(text, Style(27, INK)) for text in self._instructions()],
                QRectF(0, 84, width, TABLE_TOP - 100),
                0.3,
            )
        )
        if sheet.projected:
            self._draw_matrices()
        self._draw_table()
        canvas.text(foot, 0, HEIGHT - 8, Style(20, GREY), LEFT, 760)
        if self._answers:
            canvas.text(words("sheet.rounding"), WIDTH, HEIGHT - 8, Style(20, GREY), RIGHT, 720)

    def _instructions(self) -> list[str]:
        sheet, working = self._sheet, work(self._sheet)
        names = [
            "task",
            "projected" if sheet.projected else "simple",
            "score",
            *["scale"] * sheet.scaled,
            *["masked"] * sheet.masked,
            "by_sum" if not sheet.softmax else "stable" if sheet.stable else "naive",
            "mix_values" if sheet.projected else "mix",
        ]
        lines = [
            self._words(f"sheet.{name}", asker=WORDS[sheet.asker], d=working.keys.shape[1])
            for name in names
        ]
        if self._answers and working.troubles[sheet.asker]:
            lines.append(desk_finding("desk_weights", sheet, self._words))
        return lines

    def _draw_matrices(self) -> None:
        for index, name in enumerate(MATRICES):
            left = 900 + 208 * index
            self._canvas.text(
                self._words(f"desk.{name}"), left + 92, 130, FIGURE._replace(bold=True), room=184
            )
            for row, numbers in enumerate(getattr(self._sheet, name)):
                for column, number in enumerate(numbers):
                    self._cell(
                        QRectF(left + 92 * column, 146 + 50 * row, 92, 50),
                        _given(number),
                        given=True,
                    )

    def _draw_table(self) -> None:
        canvas, words, table = self._canvas, self._words, ledger(self._sheet, self._words)
        for row, name in enumerate((words("ledger.query"), *WORDS, words("ledger.total"))):
            style = Style(27, INK, bold=row == self._sheet.asker + 1, italic=name not in WORDS)
            canvas.text(name, 0, TABLE_TOP + 70 + ROW * row + 38, style, LEFT, NAMES_WIDTH - 8)
        gap, left = 8, float(NAMES_WIDTH)
        width = (WIDTH - NAMES_WIDTH - gap * (len(table) - 1)) / sum(
            c.numbers.shape[1] for c in table
        )
        for columns in table:
            self._draw_columns(columns, left, width)
            left += width * columns.numbers.shape[1] + gap

    def _draw_columns(self, columns: Columns, left: float, width: float) -> None:
        span, given = width * columns.numbers.shape[1], columns.result == "inputs"
        for line, text in enumerate(columns.heading.splitlines()[: 1 if given else 2]):
            style = Style(21, GREY, italic=True) if line else Style(25, INK, bold=True)
            self._canvas.text(
                text, left + span / 2, TABLE_TOP + 30 + 26 * line, style, room=span + 4
            )
        for row, numbers in enumerate([columns.query, *columns.numbers, columns.total]):
            for column, number in enumerate([] if numbers is None else numbers.tolist()):
                box = QRectF(left + width * column, TABLE_TOP + 70 + ROW * row, width, ROW)
                hidden = 1 <= row <= len(WORDS) and columns.is_hidden(row - 1, column)
                shown = given and row > 0
                figure = "—" if hidden else _given(number) if shown else as_answer(number)
                self._cell(box, figure if shown or self._answers else "", shown)
        if columns.result == "keys":
            label = self._words("ledger.query_is")
            self._canvas.text(
                label, left - 8, TABLE_TOP + 108, Style(23, INK, italic=True), RIGHT, 3 * width - 8
            )
        if columns.result == "weighted":
            label = self._words("ledger.context")
            self._canvas.text(
                label,
                left - 8,
                TABLE_TOP + 70 + ROW * 7 + 38,
                Style(24, INK, italic=True),
                RIGHT,
                width,
            )

    def _cell(self, box: QRectF, figure: str, given: bool) -> None:
        self._canvas.shape(colour(SHADED) if given else None, pen(GREY, 1)).drawRect(box)
        self._canvas.text(
            figure, box.center().x(), box.center().y() + 8, FIGURE, room=box.width() - 8
        )


def _given(number: float) -> str:
    return decimal(number, 0) if number.is_integer() else entered(number)


def as_answer(number: float) -> str:
    return decimal(number, 0 if number.is_integer() else 4)
