"""How today's chatbots differ: their size, their further training, and how they know places."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF

from attn_machine.exhibit import cards
from attn_machine.exhibit.library import SMALL
from attn_machine_ui.cards.base.card import CardPart
from attn_machine_ui.drawing import theme
from attn_machine_ui.drawing.canvas import LEFT, RIGHT, Canvas
from attn_machine_ui.drawing.lettering import Style, flow
from attn_machine_ui.narration.captions import Facts
from attn_machine_ui.staging.buttons import LARGE, Control
from attn_machine_ui.staging.card_sizes import CARD_WIDTH
from attn_machine_ui.staging.rows import row

WAYS = "size", "training", "places"
BODY = QRectF(40, 156, CARD_WIDTH - 80, 160)
NAMES_LEFT, COUNTS_RIGHT = 170, 740
# From Brown and others (2020), and Grattafiori and others (2024).
PUBLISHED = {"GPT-3 (2020)": 175 * 10**9, "Llama 3.1 (2024)": 405 * 10**9}


class ChatbotsCard(CardPart[cards.Chatbots]):
    needs_letter = False
    steps = False

    def legend(self) -> Sequence[Control]:
        return self.controls()

    def controls(self) -> Sequence[Control]:
        made = {f"chatbots.{name}": cards.Chatbots(way) for way, name in enumerate(WAYS)}
        ways = (self.option(name, card, "differences") for name, card in made.items())
        return row(self, ways, 20, 66, CARD_WIDTH - 40, 10, LARGE)

    def draw_face(self, canvas: Canvas) -> None:
        facts, way = Facts(self.state, self.words), WAYS[self.card.way]
        if way != "size":
            canvas.paragraphs(
                flow([(facts.say(f"chatbots.of_{way}"), Style(32, theme.IVORY))], BODY)
            )
            return
        counts = {
            self.words("beside.name"): self.state.library[SMALL].parameters,
            facts.say("chatbots.this"): self.state.machine.parameters,
        }
        for line, (name, count) in enumerate((counts | PUBLISHED).items()):
            y = BODY.top() + 26 + 41 * line
            style = Style(32, theme.SILK if line == 1 else theme.IVORY)
            canvas.text(name, NAMES_LEFT, y, style, LEFT, room=300)
            canvas.text(f"{count:,}", COUNTS_RIGHT, y, style, RIGHT)
            canvas.text(
                self.words("chatbots.numbers"), COUNTS_RIGHT + 16, y, Style(26, theme.FADED), LEFT
            )
