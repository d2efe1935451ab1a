"""Which query matches which note, from the weights alone. The arrows turn the drum."""

from collections.abc import Hashable
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF

from attn_machine.exhibit import cards
from attn_machine.exhibit.state import MachineState
from attn_machine.probes.matches import MatchTable, match_table, on_the_diagonal
from attn_machine.text.alphabet import LETTERS
from attn_machine_ui.cards.base.drum_card import DrumCard
from attn_machine_ui.drawing import theme
from attn_machine_ui.drawing.canvas import LEFT, RIGHT, Canvas
from attn_machine_ui.drawing.inks import colour, pen
from attn_machine_ui.drawing.lettering import Style
from attn_machine_ui.drawing.numbers import draw_shades
from attn_machine_ui.i18n.words import signed
from attn_machine_ui.narration import sums
from attn_machine_ui.narration.captions import Facts, Figures, head_name
from attn_machine_ui.narration.formulas import summed
from attn_machine_ui.staging.card_sizes import CARD_WIDTH, TALLEST
from attn_machine_ui.staging.enamel import GLOSS, LABEL

COUNT = len(LETTERS)
CELL = QRectF(0, 0, 23, 15)
TABLE = QRectF(552, 51, CELL.width() * COUNT, CELL.height() * COUNT)
PANEL_RIGHT = 400
RULE, CHOSEN_LINE, BEST_LINE = 268, 316, 362  # down the panel
FAINT = 12  # the colours' scale ends no lower, or an untrained table would look as sure as any


class Reading(NamedTuple):
    table: MatchTable
    query: int
    note: int
    best: int  # the note that this query likes most


def _read(state: MachineState, card: cards.Matches) -> Reading:
    table = match_table(state.machine.weights_at(state.scene.inputs.step), *state.circuit_heads())
    query = card.query
    if query is None:
        asking = "" if state.asker is None else state.shown[state.asker]
        query = max(0, LETTERS.find(asking[:1]))
    best = int(table.scores[query].argmax())
    return Reading(table, query, best if card.note is None else card.note, best)


def _spoken_of(facts: Facts) -> Reading:
    return _read(facts.state, facts.scene.card_of(cards.Matches) or cards.Matches())


def _cell(query: int, note: int) -> QRectF:
    return CELL.translated(TABLE.left() + CELL.width() * note, TABLE.top() + CELL.height() * query)


class MatchesCard(DrumCard[cards.Matches]):
    height = TALLEST
    needs_letter = False
    beside_title = CARD_WIDTH - 500
    sources = ("circuits",)

    @staticmethod
    def finding(facts: Facts) -> str:
        count = on_the_diagonal(_spoken_of(facts).table.scores)
        return facts.say("matches.finding", count=count, rows=COUNT)

    @staticmethod
    def figures(facts: Facts) -> Figures:
        (table, query, note, _), words = _spoken_of(facts), facts.words
        note_taker, fetcher = facts.state.circuit_heads()
        *terms, score = sums.match_sum(table, query, note)
        return {
            "note_taker": head_name(note_taker, words),
            "fetcher": head_name(fetcher, words),
            "query": words.symbol(LETTERS[query]),
            "note": words.symbol(LETTERS[note]),
            "terms": summed(terms),
            "score": signed(score),
            "count": on_the_diagonal(table.raw),
        }

    def take_reading(self) -> None:
        self._shown = _read(self.state, self.card)

    def reads(self) -> Hashable:
        shown = self._shown
        return self.scene.inputs.step, self.state.circuit_heads(), shown.query, shown.note

    def touch(self, point: QPointF) -> None:
        """A cell, or beside the table a row and the best of it."""
        if point.x() > PANEL_RIGHT:
            query = int((point.y() - TABLE.top()) / CELL.height())
            note = int((point.x() - TABLE.left()) / CELL.width())
            self.choose(cards.Matches(query, note if point.x() >= TABLE.left() else None))

    def draw_face(self, canvas: Canvas) -> None:
        self._draw_table(canvas)
        self._draw_panel(canvas)

    def _draw_table(self, canvas: Canvas) -> None:
        words, (table, query, note, _) = self.words, self._shown
        scores = table.scores
        shades = scores / max(FAINT, float(abs(scores).max()))
        draw_shades(canvas, TABLE, shades * abs(shades))  # squared, so that middling ones recede
        for row, best in enumerate(scores.argmax(axis=1).tolist()):
            dot = canvas.shape(colour(theme.SILK_CORE), pen(theme.ENGRAVING, 1.2))
            dot.drawEllipse(_cell(row, best).center(), 4, 4)
        canvas.shape(None, pen(theme.BRASS, 1)).drawRect(TABLE)
        canvas.shape(None, pen(theme.SILVER, 1, 150)).drawRect(
            _cell(query, 0) | _cell(query, COUNT - 1)
        )
        canvas.shape(None, pen(theme.CHOSEN, 2.5)).drawRoundedRect(_cell(query, note), 2, 2)

        plain, chosen = Style(20, theme.FADED), Style(20, theme.SILVER, bold=True)
        for index, letter in enumerate(LETTERS):
            middle = _cell(index, index).center()
            canvas.text(letter, middle.x(), TABLE.top() - 8, chosen if index == note else plain)
            # In two columns, for the rows are closer together than letters are tall.
            beside = TABLE.left() - 13 - 17 * (index % 2)
            canvas.text(letter, beside, middle.y() + 4, chosen if index == query else plain)
        canvas.text(words("matches.notes"), TABLE.center().x(), 25, GLOSS, room=TABLE.width())
        canvas.text(
            words("matches.queries"), TABLE.left() - 48, TABLE.center().y(), GLOSS, RIGHT, room=100
        )

    def _draw_panel(self, canvas: Canvas) -> None:
        words, (table, query, note, best) = self.words, self._shown
        room, scores = PANEL_RIGHT - 24, table.scores
        named = {
            "query": words.symbol(LETTERS[query]),
            "note": words.symbol(LETTERS[note]),
            "best": words.symbol(LETTERS[best]),
            "count": on_the_diagonal(scores),
            "rows": COUNT,
            "step": f"{self.scene.inputs.step:,}",
        }
        lines = (
            ("gloss", 74, GLOSS),
            ("step", 138, LABEL),
            ("count", 196, Style(56, theme.GILT, bold=True)),
            ("count_is", 230, GLOSS),
            ("cell", CHOSEN_LINE, LABEL),
            ("best", BEST_LINE, LABEL),
            ("key", 424, GLOSS),
        )
        for entry, baseline, style in lines:
            narrow = entry in ("cell", "best")
            text = words(f"matches.{entry}", **named)
            canvas.text(text, 24, baseline, style, LEFT, room - 84 if narrow else room + 90)
        canvas.line(24, RULE, PANEL_RIGHT, RULE, pen(theme.BRASS, 1.5))
        for column, baseline in ((note, CHOSEN_LINE), (best, BEST_LINE)):
            figure = signed(float(scores[query, column]))
            canvas.text(figure, PANEL_RIGHT, baseline, LABEL._replace(size=27), RIGHT, room=80)
