"""A head's plate opened: one of its four matrices, and a letter going through it.

Every matrix is drawn with a column for each of the tube's numbers and a row for each of the head's,
so nothing moves when another is chosen. The output's is read the other way, from right to top.
"""

from collections.abc import Hashable, Sequence
from dataclasses import replace
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF

from attn_machine.exhibit import cards
from attn_machine.exhibit.last_action import Event
from attn_machine.exhibit.state import MachineState
from attn_machine.model.shape import Head
from attn_machine.probes.matrices import Matrix, Passage, passage
from attn_machine_ui.cards.base.card import CardPart
from attn_machine_ui.drawing import theme
from attn_machine_ui.drawing.canvas import LEFT, RIGHT, Canvas
from attn_machine_ui.drawing.inks import colour, pen
from attn_machine_ui.drawing.lettering import Style
from attn_machine_ui.drawing.numbers import CELL, draw_bands, draw_cells, draw_table
from attn_machine_ui.drawing.scales import band_colour
from attn_machine_ui.i18n.words import signed
from attn_machine_ui.narration import sums
from attn_machine_ui.narration.captions import Facts, Figures, head_name, news
from attn_machine_ui.narration.formulas import summed
from attn_machine_ui.staging.buttons import Control, Scale
from attn_machine_ui.staging.card_sizes import TALLEST
from attn_machine_ui.staging.enamel import GLOSS, LABEL
from attn_machine_ui.staging.rows import button

TUBE = QRectF(262, 66, 768, 24)
GRID = QRectF(262, 105, 768, 172)
HEAD = QRectF(1052, GRID.top(), 98, GRID.height())
PRODUCTS = QRectF(262, 287, 768, 24)
SUM, SUM_PITCH = QRectF(346, 340, 116, 54), 172  # its first cell
BUTTON, BUTTON_GAP = QRectF(20, 320, 138, 57), 4  # the first of two rows of two
SYMBOLS = "Wq", "Wk", "Wv", "Wo"


class Reading(NamedTuple):
    matrix: Matrix
    passage: Passage
    taken: int  # which of the numbers that go in
    made: int  # and of those that come out
    withheld: bool  # it is the output of a head that is pulled out

    @property
    def name(self) -> str:
        return self.matrix.name.lower()

    @property
    def terms(self) -> list[float]:
        return sums.terms_of(self.passage, self.made, self.taken)

    @property
    def total(self) -> float:
        return float(self.passage.made[self.made])


def _read(state: MachineState, card: cards.Plate, head: Head) -> Reading:
    inputs, matrix = state.scene.inputs, Matrix(card.matrix)
    weights, outward = state.machine.weights_at(inputs.step), matrix == Matrix.OUTPUT
    withheld = outward and head in inputs.pulled
    through = passage(weights, state.trace, head, state.asker or 0, matrix, withheld)
    taken, made = (card.row, card.column) if outward else (card.column, card.row)
    return Reading(matrix, through, taken, made, withheld)


def _spoken_of(facts: Facts) -> Reading:
    card = facts.card if isinstance(facts.card, cards.Plate) else facts.scene.card_of(cards.Plate)
    return _read(facts.state, card or cards.Plate(), facts.head)


class PlateCard(CardPart[cards.Plate]):
    height = TALLEST
    needs_head = True
    sources = ("transformer", "circuits")

    @staticmethod
    def finding(facts: Facts) -> str:
        if facts.scene.selection.lifted is None:
            return news(facts, Event.LOOKS)
        reading = _spoken_of(facts)
        return facts.say(
            "plate.finding_withheld" if reading.withheld else "plate.finding",
            head=head_name(facts.head, facts.words),
            count=len(reading.terms),
            total=signed(reading.total),
            number=reading.made + 1,
            made=facts.words(f"plate.{reading.name}_word"),
        )

    @staticmethod
    def figures(facts: Facts) -> Figures:
        reading = _spoken_of(facts)
        return {
            "matrix": SYMBOLS[reading.matrix],
            "head": head_name(facts.head, facts.words),
            "products": summed(reading.terms),
            "total": signed(reading.total),
        }

    def take_reading(self) -> None:
        self._shown = _read(self.state, self.card, self.head)
        self._outward = self._shown.matrix == Matrix.OUTPUT

    def reads(self) -> Hashable:
        return self.scene.inputs, self.card, self.head, self.asker

    def title(self) -> str:
        entry = "withheld" if self._shown.withheld else self._shown.name
        return self.say(f"plate.{entry}_title")

    def controls(self) -> Sequence[Control]:
        width, height, buttons = BUTTON.width(), BUTTON.height(), []
        for matrix in Matrix:
            name, made = f"plate.{matrix.name.lower()}", replace(self.card, matrix=matrix.value)
            way = self.option(name, made, f"{self.name}.steps")  # It jumps along the arrows' scale.
            left = BUTTON.left() + (width + BUTTON_GAP) * (matrix % 2)
            top = BUTTON.top() + (height + BUTTON_GAP) * (matrix // 2)
            buttons.append(button(self, way, left, top, width, height))
        return buttons

    def spot(self) -> QPointF:
        return GRID.center()

    def touch(self, point: QPointF) -> None:
        """A strip chooses only along its own length."""
        card, (width, rows) = self.card, (self.shape.d_model, self.shape.d_head)
        if point.x() < GRID.left() - 20 or not TUBE.top() - 10 < point.y() < SUM.top() - 10:
            return
        across = (point.x() - GRID.left()) / GRID.width()
        down = (point.y() - GRID.top()) / GRID.height()
        if point.y() > PRODUCTS.top() and self._outward:
            card = replace(card, row=int(across * rows))
        elif point.x() < HEAD.left():
            card = replace(card, column=int(across * width))
        if TUBE.bottom() < point.y() < PRODUCTS.top():
            card = replace(card, row=int(down * rows))
        self.choose(card)

    def scale(self) -> Scale:
        """It runs on through the products of all four matrices."""
        shown, size = self._shown, self._shown.passage.matrix.size
        place = shown.matrix * size + shown.made * len(shown.passage.taken) + shown.taken
        return Scale(place, len(Matrix) * size, self._choose_product)

    def _choose_product(self, place: int) -> None:
        matrix, product = divmod(place, self._shown.passage.matrix.size)
        if matrix == Matrix.OUTPUT:
            column, row = divmod(product, self.shape.d_head)
        else:
            row, column = divmod(product, self.shape.d_model)
        self.choose(cards.Plate(matrix, column, row))

    def draw_face(self, canvas: Canvas) -> None:
        self._draw_labels(canvas)
        self._draw_numbers(canvas)
        self._draw_choice(canvas)
        self._draw_sum(canvas)

    def _draw_labels(self, canvas: Canvas) -> None:
        words, shown, letter = self.words, self._shown, self.letter(self.asker)
        made, taken = f"plate.{shown.name}", "plate.fetched" if self._outward else "plate.tube"
        of_tube, of_head = (made, taken) if self._outward else (taken, made)
        labels = (
            (words(of_tube, letter=letter), TUBE.bottom() - 4),
            (words("plate.weights", matrix=SYMBOLS[shown.matrix]), GRID.center().y() - 4),
            (words("plate.products"), PRODUCTS.bottom() - 5),
        )
        for label, baseline in labels:
            canvas.text(label, 24, baseline, LABEL, LEFT, room=226)
        if not self._outward:
            canvas.text(words("plate.tube_is"), 24, TUBE.bottom() + 23, GLOSS, LEFT, room=226)
        canvas.text(words("plate.weights_are"), 24, GRID.center().y() + 23, GLOSS, LEFT, room=226)
        canvas.text(words(of_head), HEAD.center().x(), TUBE.bottom() - 1, LABEL, room=110)

    def _draw_numbers(self, canvas: Canvas) -> None:
        through = self._shown.passage
        of_tube, of_head, matrix = through.taken, through.made, through.matrix.T
        if self._outward:
            of_tube, of_head, matrix = through.made, through.taken, through.matrix
        draw_bands(canvas, TUBE, of_tube[None])
        draw_table(canvas, GRID, matrix)
        draw_bands(canvas, PRODUCTS, through.products(self._shown.made)[None])
        for row, number in enumerate(of_head.tolist()):
            cell = _row_of(HEAD, row, len(of_head)).adjusted(0, 1, 0, -1)
            canvas.painter.fillRect(cell, colour(CELL))
            canvas.painter.fillRect(cell.adjusted(0, 0, 22 - cell.width(), 0), band_colour(number))
            style = Style(20, theme.IVORY, bold=True)
            canvas.text(signed(number), cell.right() - 8, cell.center().y() + 6, style, RIGHT, 64)

    def _draw_choice(self, canvas: Canvas) -> None:
        """The line of weights that makes one number is framed, and one product is picked out."""
        card, shown, width, rows = self.card, self._shown, self.shape.d_model, self.shape.d_head
        in_tube, in_head = _column_of(TUBE, card.column, width), _row_of(HEAD, card.row, rows)
        column, row = _column_of(GRID, card.column, width), _row_of(GRID, card.row, rows)
        line, taken = (column | in_tube, in_head) if self._outward else (row | in_head, in_tube)
        product = _column_of(PRODUCTS, shown.taken, len(shown.passage.taken))
        canvas.shape(None, pen(theme.GILT, 2)).drawRoundedRect(line.adjusted(-2, -2, 2, 2), 4, 4)
        for cell in (taken, column & row, product):
            canvas.shape(None, pen(theme.CHOSEN, 2.5)).drawRoundedRect(cell, 3, 3)
        if self._outward:
            _draw_arrow(canvas, QPointF(GRID.right() + 6, row.center().y()), QPointF(-1, 0))
        else:
            _draw_arrow(canvas, QPointF(column.center().x(), GRID.top() - 3), QPointF(0, 1))

    def _draw_sum(self, canvas: Canvas) -> None:
        words, shown, terms = self.words, self._shown, self._shown.terms
        product = terms[shown.taken]
        cells = (
            ("", float(shown.passage.taken[shown.taken]), "number"),
            ("×", float(shown.passage.matrix[shown.taken, shown.made]), "weight"),
            ("→", product, "product"),
            ("+", sum(terms) - product, "others"),
            ("=", shown.total, "total"),
        )
        for index, (sign, number, name) in enumerate(cells):
            cell = SUM.translated(SUM_PITCH * index, 0)
            between = cell.left() - (SUM_PITCH - cell.width() + 4) / 2
            canvas.text(sign, between, cell.top() + 34, Style(32, theme.GILT, bold=True))
            draw_cells(canvas, cell, [number], 29)
            if index < 3 or name == "total":
                stroke = pen(theme.GILT, 2) if name == "total" else pen(theme.CHOSEN, 1.5)
                canvas.shape(None, stroke).drawRoundedRect(cell.adjusted(-1, -1, -3, 1), 3, 3)
            label = words(f"plate.{name}", count=len(terms) - 1)
            canvas.text(label, cell.center().x() - 2, cell.bottom() + 30, GLOSS, room=140)


def _column_of(area: QRectF, index: int, count: int) -> QRectF:
    width = area.width() / count
    return QRectF(area.left() + width * index, area.top(), width, area.height())


def _row_of(area: QRectF, index: int, count: int) -> QRectF:
    height = area.height() / count
    return QRectF(area.left(), area.top() + height * index, area.width(), height)


def _draw_arrow(canvas: Canvas, tip: QPointF, way: QPointF) -> None:
    base, side = tip - way * 10, way.transposed() * 6
    canvas.shape(colour(theme.CHOSEN)).drawPolygon([tip, base + side, base - side])
