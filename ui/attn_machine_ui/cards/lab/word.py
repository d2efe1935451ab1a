"""Where a visitor spells out a word of their own. While it is open, the keys type into it."""

from attn_machine.exhibit import cards
from attn_machine.text.own_word import LONGEST_WORD, SHORTEST_WORD
from attn_machine_ui.cards.base.card import CardPart
from attn_machine_ui.drawing import theme
from attn_machine_ui.drawing.canvas import Canvas
from attn_machine_ui.staging.card_sizes import CARD_WIDTH, SHORT
from attn_machine_ui.staging.enamel import GLOSS
from attn_machine_ui.staging.fittings import engrave

LEFT_SLOT, PITCH, FOOT = 208, 68, 180
LARGER = 1.25


class WordCard(CardPart[cards.Word]):
    height = SHORT
    needs_letter = False
    steps = False

    def draw_face(self, canvas: Canvas) -> None:
        word = self.state.venue.word_filter.veiled(self.scene.tour.word)
        for slot in range(LONGEST_WORD):
            x = LEFT_SLOT + PITCH * slot
            canvas.sprite("sort" if slot < len(word) else "blank", x, FOOT, LARGER, LARGER)
            if slot < len(word):
                engrave(canvas, word[slot], x, FOOT - 29, 60, theme.GLINT)
        hint = self.words("word.hint", shortest=SHORTEST_WORD, longest=LONGEST_WORD)
        style = GLOSS._replace(size=23, colour=theme.SMALL_PRINT)
        canvas.text(hint, CARD_WIDTH / 2, FOOT + 40, style, room=1100)
