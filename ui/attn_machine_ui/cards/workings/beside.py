"""The small machine's type and thread, on the text that the large model has below it."""

from PySide6.QtCore import QRectF

from attn_machine.exhibit import cards
from attn_machine.exhibit.measuring.subjects import small_machine_beside
from attn_machine_ui.cards.base.card import CardPart
from attn_machine_ui.drawing import theme
from attn_machine_ui.drawing.canvas import LEFT, Canvas
from attn_machine_ui.drawing.lettering import Style
from attn_machine_ui.drawing.silk import draw_thread
from attn_machine_ui.drawing.view import View
from attn_machine_ui.i18n.words import percent
from attn_machine_ui.staging.card_sizes import SHORT
from attn_machine_ui.staging.sorts import draw_ghost, draw_sort

ROW = QRectF(20, 172, 990, 52)
WIDEST, ARCH, FAINTEST = 46, 130, 0.02


class BesideCard(CardPart[cards.Beside]):
    height = SHORT
    needs_letter = False
    steps = False

    def take_reading(self) -> None:
        small = small_machine_beside(self.state)
        self._letters, self._weights = small.shown, small.thread(small.asker)
        self._guess = small.best_guess()

    def draw_face(self, canvas: Canvas) -> None:
        if not self._letters:
            return
        pitch, last = min(WIDEST, ROW.width() / len(self._letters)), len(self._letters) - 1
        xs = [ROW.right() - pitch * (last - place + 0.5) for place in range(last + 1)]
        top = ROW.top() - ARCH
        for x, weight in zip(
            xs, [] if self._weights is None else self._weights.tolist(), strict=False
        ):
            if weight > FAINTEST and x != xs[-1]:
                curve = [[x, ROW.top()], [x, top], [xs[-1], top], [xs[-1], ROW.top()]]
                draw_thread(canvas, curve, weight, False)
        for place, (x, letter) in enumerate(zip(xs, self._letters, strict=True)):
            with canvas.through(View(1, x, ROW.bottom())):
                sprite = "face-sort-silver" if place == last else "face-sort"
                draw_sort(canvas, sprite, letter, pitch, ROW.height())
        with canvas.through(View(1, ROW.right() + WIDEST / 2 + 2, ROW.bottom())):
            draw_ghost(canvas, self._guess.symbol, WIDEST, ROW.height())
        style = Style(34, theme.CHANCE, bold=True)
        x = ROW.right() + WIDEST + 12
        canvas.text(percent(self._guess.chance), x, ROW.bottom() - 14, style, LEFT, room=92)
