"""The opening diagram: one vector for a whole sentence, beside looking back at every word."""

from PySide6.QtCore import QPointF, QRectF

from attn_machine.desk.sheet import Page
from attn_machine.exhibit.changes import desk_actions as actions
from attn_machine_ui.desk_parts.base import FAINT, PAPER, PENCIL, DeskPart, lay_paper
from attn_machine_ui.drawing import theme
from attn_machine_ui.drawing.canvas import LEFT, RIGHT, Canvas, Surface
from attn_machine_ui.drawing.inks import colour, pen
from attn_machine_ui.drawing.lettering import Style, flow
from attn_machine_ui.i18n.words import FALLBACK, Words, words_in
from attn_machine_ui.staging.fittings import draw_arrow, plaque
from attn_machine_ui.staging.part import Target

ENGLISH = ("I", "have", "read", "the", "red", "book")
SOURCE_OF = (0, 1, 5, 2, 3, 4)
VERB = ENGLISH.index("read")  # the word that changes places
SHEET = QRectF(PAPER.left(), 30, PAPER.width(), 828)
HALF, PITCH = SHEET.width() / 2, 104
READ, WRITTEN = 250, 600  # the baselines of the two sentences
TITLES, DIVIDER_TOP = 146, 110
WORD_GROUND = "#fffaea"
HELD_BANDS = "#d8c9a4", theme.PAPER_EDGE  # by turns, for the words that a box holds


def _x(side: int, word: float) -> float:
    return SHEET.left() + HALF * (side + 0.5) + PITCH * (word - 2.5)


class Why(DeskPart):
    pages = (Page.WHY,)

    def describe(self) -> dict[str, str]:
        return {self.words("why.diagram"): self._caption(1)} if self.is_showing else {}

    def draw(self, surface: Surface) -> None:
        lay_paper(surface, SHEET)
        surface.kept(SHEET, 0, 0, self._draw_diagram, self.sheet.asker)

    def _source(self, word: int, words: Words | None = None) -> str:
        return (words or self.words)(f"why.source_{word + 1}")

    def _caption(self, side: int) -> str:
        chosen = self.sheet.asker
        return self.words(
            f"why.caption_{side + 1}", word=ENGLISH[chosen], source=self._source(SOURCE_OF[chosen])
        )

    def _draw_diagram(self, canvas: Canvas) -> None:
        words, middle = self.words, SHEET.center().x()
        plaque(canvas, words("why.diagram"), QRectF(middle - 300, SHEET.top() + 18, 600, 38), 23)
        canvas.line(middle, DIVIDER_TOP, middle, SHEET.bottom() - 30, pen(theme.RULING, 1.2))
        # A language may bring a sentence of its own that ends with its verb.
        read = "german" if self._source(0) == self._source(0, words_in(FALLBACK)) else "own"
        for side in (0, 1):
            canvas.text(
                words(f"why.title_{side + 1}"),
                _x(side, 2.5),
                TITLES,
                Style(36, PENCIL, bold=True),
                room=HALF - 40,
            )
            for name, baseline in ((read, READ - 52), ("english", WRITTEN + 50)):
                canvas.text(
                    words(f"why.{name}"),
                    _x(side, 2.5),
                    baseline,
                    Style(23, FAINT, italic=True),
                    room=HALF - 40,
                )
            for word, english in enumerate(ENGLISH):
                needed = word == SOURCE_OF[self.sheet.asker]
                self._draw_word(canvas, self._source(word), _x(side, word), READ, needed)
                self._draw_word(canvas, english, _x(side, word), WRITTEN, word == self.sheet.asker)
            area = QRectF(_x(side, -0.4), WRITTEN + 82, PITCH * 5.8, 160)
            canvas.paragraphs(flow([(self._caption(side), Style(28, PENCIL))], area))
        self._draw_bottleneck(canvas)
        for word in range(len(ENGLISH)):
            needed = word == SOURCE_OF[self.sheet.asker]
            start, end = (
                QPointF(_x(1, word), READ + 16),
                QPointF(_x(1, self.sheet.asker) + 7 * (word - 2.5), WRITTEN - 36),
            )
            draw_arrow(
                canvas, start, end, theme.COPY_INK if needed else theme.RULING, 5 if needed else 1.2
            )
        if self.sheet.asker == VERB:
            beside_the_arrow = Style(23, theme.COPY_INK, italic=True)
            canvas.text(words("why.verb"), _x(1, 3.3), WRITTEN - 130, beside_the_arrow, LEFT, 230)

    def _draw_word(
        self, canvas: Canvas, word: str, x: float, baseline: float, chosen: bool
    ) -> None:
        box = QRectF(x - PITCH / 2 + 3, baseline - 32, PITCH - 6, 46)
        edge = pen(theme.COPY_INK, 3) if chosen else pen(theme.RULING, 1.2)
        canvas.shape(colour(WORD_GROUND), edge).drawRoundedRect(box, 6, 6)
        canvas.text(word, x, baseline, Style(29, PENCIL, bold=chosen))

    def _draw_bottleneck(self, canvas: Canvas) -> None:
        """Each box is the same size, so each new word leaves less room for the earlier ones."""
        for word in range(len(ENGLISH)):
            box = QRectF(_x(0, word) - 26, READ + 52, 52, 96)
            draw_arrow(
                canvas,
                QPointF(_x(0, word), READ + 16),
                QPointF(_x(0, word), box.top()),
                PENCIL,
                1.8,
            )
            if word:
                middle = box.center().y()
                draw_arrow(
                    canvas,
                    QPointF(box.right() - PITCH, middle),
                    QPointF(box.left(), middle),
                    PENCIL,
                    1.8,
                )
            for held in range(word + 1):
                band = box.adjusted(0, 0, 0, -box.height() * (1 - 0.6 ** (word - held)))
                needed = held == SOURCE_OF[self.sheet.asker]
                band.setTop(box.top() + box.height() * 0.6 ** (word - held + 1) * bool(held))
                canvas.shape(
                    colour(theme.COPY_INK if needed else HELD_BANDS[held % 2]),
                    pen(theme.PAPER, 1),
                ).drawRect(band)
            canvas.shape(None, pen(PENCIL, 3 if word == len(ENGLISH) - 1 else 1.4)).drawRect(box)
        neck = QPointF(box.center().x(), box.bottom())
        canvas.text(
            self.words("why.bottleneck"),
            neck.x() - 50,
            box.bottom() + 30,
            Style(23, FAINT, italic=True),
            RIGHT,
            room=440,
        )
        knee, foot = WRITTEN - 110, _x(0, self.sheet.asker)
        canvas.shape(None, pen(PENCIL, 3)).drawPolyline(
            [neck, QPointF(neck.x(), knee), QPointF(foot, knee)]
        )
        draw_arrow(canvas, QPointF(foot, knee - 1.5), QPointF(foot, WRITTEN - 36), PENCIL, 3)

    def targets(self) -> list[Target]:
        def choose(point: QPointF) -> None:
            side = int(point.x() > SHEET.center().x())
            word = max(0, min(round((point.x() - _x(side, 0)) / PITCH), len(ENGLISH) - 1))
            actions.ask(
                self.state, word if point.y() > (READ + WRITTEN) / 2 else SOURCE_OF.index(word)
            )

        spot = QPointF(_x(0, VERB), WRITTEN + 10)
        return [Target("diagram", SHEET, choose, drag=choose, spot=spot)]
