"""The twins and the machine of one layer side by side, on one text and at one training step."""

from PySide6.QtCore import QPointF, QRectF

from attn_machine.exhibit import cards
from attn_machine.exhibit.changes import actions
from attn_machine.exhibit.measuring import subjects
from attn_machine.text.own_word import letter_due
from attn_machine.text.tokenizer import text_of
from attn_machine_ui.cards.base.drum_card import DrumCard
from attn_machine_ui.drawing import theme
from attn_machine_ui.drawing.canvas import Canvas
from attn_machine_ui.drawing.inks import colour
from attn_machine_ui.drawing.lettering import Style
from attn_machine_ui.drawing.numbers import CELL
from attn_machine_ui.i18n.words import percent
from attn_machine_ui.narration import sums
from attn_machine_ui.staging.enamel import GLOSS, LABEL
from attn_machine_ui.staging.fittings import draw_guesses, tag

PANEL = QRectF(16, 72, 373, 246)
ROOM = PANEL.width() - 20
QUOTED = 34


class RivalsCard(DrumCard[cards.Rivals]):
    def take_reading(self) -> None:
        self._rivals = subjects.rivals(self.state)

    def title(self) -> str:
        step = f"{self._rivals[0].moment.step:,}"
        return self.words("rivals.title", step=step, ending=self._ending())

    def _ending(self) -> str:
        read = "".join(self.text[: self.asker + 1])
        return read if len(read) <= QUOTED else "…" + read[-QUOTED:]

    def touch(self, point: QPointF) -> None:
        if self.scene.tour.covered and point.y() > PANEL.top():
            actions.uncover(self.state)

    def draw_face(self, canvas: Canvas) -> None:
        words, inputs = self.words, self.scene.inputs
        due = letter_due(self.scene.tour.word, text_of(inputs.tokens[: self.asker + 1]))
        entry = "rivals.mark_tampered" if inputs.is_tampered else "rivals.mark"
        for side, rival in enumerate(self._rivals):
            panel = PANEL.translated((PANEL.width() + 10) * side, 0)
            middle, glasses = panel.center().x(), panel.adjusted(10, 48, -10, -66)
            canvas.shape(colour(CELL)).drawRoundedRect(panel, 6, 6)
            name = words(f"rivals.{rival.name}")
            canvas.text(name, middle, panel.top() + 34, LABEL._replace(size=26), room=ROOM)
            if self.scene.tour.covered:
                tag(canvas, glasses, theme.COVER)
                sign, style = words("rivals.covered"), Style(30, theme.IVORY)
                canvas.text(sign, middle, glasses.center().y() + 10, style, room=ROOM - 20)
                continue
            best = sums.side_by_side(self.state.guesses(3, rival.chances))
            draw_guesses(canvas, best, glasses)
            if due:
                right = self.state.label(best[0].token) == due
                verdict = words("rivals.right" if right else "rivals.wrong")
                style = Style(26, theme.IVORY if right else theme.REMOVED, bold=True)
                canvas.text(verdict, middle, panel.bottom() - 40, style, room=ROOM)
            score = words(entry, copy=percent(rival.moment.copy))
            canvas.text(score, middle, panel.bottom() - 12, GLOSS._replace(size=21), room=ROOM)
