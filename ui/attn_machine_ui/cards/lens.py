"""The guess taking shape: what the read-out would say at each stage of the asker's tube."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF

from attn_machine.arrays import Floats
from attn_machine.exhibit import cards
from attn_machine.exhibit.last_action import Event
from attn_machine.probes.lens import lens
from attn_machine_ui.cards.base.card import CardPart
from attn_machine_ui.drawing import theme
from attn_machine_ui.drawing.canvas import Canvas
from attn_machine_ui.drawing.inks import colour, pen
from attn_machine_ui.drawing.numbers import CELL
from attn_machine_ui.i18n.words import percent
from attn_machine_ui.narration import sums
from attn_machine_ui.narration.captions import Facts, Figures, news, stage_name
from attn_machine_ui.stage.buttons import Control, Slider
from attn_machine_ui.stage.card_sizes import CARD_WIDTH
from attn_machine_ui.stage.enamel import LABEL
from attn_machine_ui.stage.fittings import draw_guesses

MARGIN = 14
LISTED = 3


def _as_listed(facts: Facts, chances: Floats, token: int) -> float:
    listed = sums.side_by_side(facts.state.guesses(LISTED, chances))
    return next((guess.chance for guess in listed if guess.token == token), float(chances[token]))


class LensCard(CardPart[cards.Lens]):
    sources = ("lens",)

    @staticmethod
    def finding(facts: Facts) -> str:
        card = facts.scene.card_of(cards.Lens)
        if card is None:
            return news(facts, Event.GUESS)
        if card.stage == len(facts.trace.stages) - 2:
            return facts.say("finding.lens_end")
        final = facts.state.best_guess(facts.trace.probs[facts.asker])
        return facts.say(
            "finding.lens",
            stage=stage_name(facts.state, card.stage, facts.words),
            final=facts.symbol(final.token),
            its_chance=percent(_as_listed(facts, facts.state.chances, final.token)),
        )

    @staticmethod
    def figures(facts: Facts) -> Figures:
        best = facts.state.best_guess(facts.trace.probs[facts.asker]).token
        stages = lens(facts.state.weights, facts.trace, facts.asker)
        chances = (_as_listed(facts, stage, best) for stage in stages)
        return {"symbol": facts.symbol(best), "stages": " → ".join(map(percent, chances))}

    def prepare(self) -> None:
        self._stages = len(self.trace.stages) - 1  # the read-out brings the final norm along
        self._width = (CARD_WIDTH - 2 * MARGIN) / self._stages

    def take_reading(self) -> None:
        self._chances = lens(self.state.weights, self.trace, self.asker)

    def title(self) -> str:
        return self.words("lens.title", letter=self.letter(self.asker))

    def _choose(self, stage: int) -> None:
        self.choose(cards.Lens(stage))

    def touch(self, point: QPointF) -> None:
        self._choose(int((point.x() - MARGIN) // self._width))

    def step(self, by: int) -> None:
        self._choose(self.card.stage + by)

    def can_step(self, by: int) -> bool:
        return 0 <= self.card.stage + by < self._stages

    def controls(self, x: float, y: float) -> Sequence[Control]:
        track = QRectF(x + MARGIN + self._width / 2, y + 288, self._width * (self._stages - 1), 10)
        share = self.card.stage / (self._stages - 1)
        return [
            Slider(
                "read-out", track, share, self._choose, self._stages, self.words("name.read_out")
            )
        ]

    def draw_face(self, canvas: Canvas) -> None:
        for stage, chances in enumerate(self._chances):
            column = QRectF(MARGIN + self._width * stage + 3, 72, self._width - 6, 196)
            chosen = stage == self.card.stage
            canvas.shape(colour(CELL), pen(theme.IVORY, 2.5) if chosen else None).drawRoundedRect(
                column, 6, 6
            )
            name = "lens.input" if stage == 0 else "lens.heads" if stage % 2 else "lens.mlp"
            canvas.text(
                self.words(name, layer=(stage + 1) // 2),
                column.center().x(),
                column.top() + 30,
                LABEL,
                room=column.width() - 12,
            )
            guesses = sums.side_by_side(self.state.guesses(LISTED, chances))
            draw_guesses(canvas, guesses, column.adjusted(10, 44, -10, -6))
