"""Both layers' threads at once: layer 2's above the letters, and layer 1's below them."""

from PySide6.QtCore import QPointF

from attn_machine.exhibit import cards
from attn_machine.exhibit.changes import actions
from attn_machine.probes import workings
from attn_machine_ui.cards.base.threads_card import ROW_WIDTH, ThreadsCard
from attn_machine_ui.drawing import theme
from attn_machine_ui.drawing.canvas import Canvas
from attn_machine_ui.drawing.lettering import Style
from attn_machine_ui.i18n.words import percent
from attn_machine_ui.narration.captions import head_name
from attn_machine_ui.staging.card_sizes import CARD_WIDTH, TALL


class CircuitCard(ThreadsCard[cards.Circuit]):
    height = TALL
    foot, arches = 276, (100, 86)

    def take_reading(self) -> None:
        self._circuit = circuit = workings.circuit(
            self.trace, *self.state.circuit_heads(), self.asker
        )
        self.tie((circuit.fetcher, self.asker), (circuit.note_taker, circuit.fetched))

    def touch(self, point: QPointF) -> None:
        actions.ask(self.state, self.slot_at(point))

    def draw_face(self, canvas: Canvas) -> None:
        words, circuit = self.words, self._circuit
        self.draw_row(canvas, (circuit.fetched, circuit.noted))
        steps = (
            (circuit.fetcher, self.asker, circuit.fetched, circuit.fetch_weight, 88),
            (circuit.note_taker, circuit.fetched, circuit.noted, circuit.note_weight, 400),
        )
        for head, looker, seen, weight, baseline in steps:
            line = words(
                words.shortened(
                    "news.idle" if head in self.scene.inputs.pulled else "circuit.step"
                ),
                head=head_name(head, words),
                letter=self.letter(looker),
                place=looker + 1,
                key=self.letter(seen),
                key_place=seen + 1,
                weight=percent(weight),
            )
            canvas.text(
                line, CARD_WIDTH / 2, baseline, Style(25, theme.SILK, bold=True), room=ROW_WIDTH
            )
