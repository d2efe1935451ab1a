"""One neuron: its answer to each letter, to every pair of letters, and what it votes for."""

from collections.abc import Sequence

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from attn_machine.exhibit import cards
from attn_machine.exhibit.changes import actions
from attn_machine.exhibit.measuring import subjects
from attn_machine.model.ablation import Mlp
from attn_machine.probes import neurons
from attn_machine.probes.neurons import Neuron
from attn_machine_ui.cards.base.card import CardPart
from attn_machine_ui.drawing import theme
from attn_machine_ui.drawing.canvas import LEFT, RIGHT, Canvas
from attn_machine_ui.drawing.inks import colour
from attn_machine_ui.drawing.letter_tile import ADVANCE, draw_blank_tile, tile_face
from attn_machine_ui.drawing.lettering import Style
from attn_machine_ui.drawing.numbers import CELL, draw_bar, draw_grid
from attn_machine_ui.i18n.words import signed
from attn_machine_ui.narration.captions import Facts, Figures
from attn_machine_ui.staging.buttons import Control, Scale
from attn_machine_ui.staging.enamel import GLOSS, LABEL
from attn_machine_ui.staging.fittings import draw_symbol
from attn_machine_ui.staging.rows import button

BARS = QRectF(20, 108, 490, 180)
PAIRS = QRectF(548, 108, 180, 180)
LIST_LEFT, VOTES_LEFT, ROWS, ROW = 744, 900, 6, 33
HEADINGS = 96  # their baseline
VOTE_ZERO, LONGEST_VOTE, VOTES_RIGHT = VOTES_LEFT + 106, 72, VOTES_LEFT + 248
TALLEST_BUTTON = 930, 9, 224  # its left, top and width
TILE_SIZE = 28
FIGURE = Style(23, theme.IVORY)


class NeuronCard(CardPart[cards.Neuron]):
    beside_title = 230
    sources = ("gelu",)

    @staticmethod
    def finding(facts: Facts) -> str:
        neuron = subjects.neuron_shown(facts.state)
        if Mlp(neuron.layer) in facts.scene.inputs.pulled:
            return facts.say("news.mlp_out")
        pairs = subjects.pairs_of(facts.state, neuron)
        ((first, second),) = neurons.best_pairs(pairs, 1)
        vote = facts.symbol(int(subjects.votes_of(facts.state, neuron).argmax()))
        of_pairs = facts.say(
            "finding.neuron" if pairs[first, second] > 0 else "finding.silent_neuron",
            first=facts.symbol(first),
            second=facts.symbol(second),
            vote=vote,
        )
        # A longer text can excite it in other ways than any pair does, so this text comes first.
        answers = neurons.answers(facts.trace, neuron)
        peak = int(answers.argmax())
        here = facts.say(
            "works.peak" if answers[peak] > 0 else "works.no_peak",
            key=facts.letter(peak),
            key_place=peak + 1,
        )
        return facts.say("works.neuron", here=here, pairs=of_pairs, vote=vote)

    @staticmethod
    def figures(facts: Facts) -> Figures:
        layer, number = subjects.neuron_shown(facts.state)
        mlp = facts.trace.blocks[layer].mlp
        before, after = (signed(float(rows[facts.asker, number])) for rows in (mlp.pre, mlp.post))
        return {"neuron": number + 1, "before": before, "after": after}

    def take_reading(self) -> None:
        self._neuron = neuron = subjects.neuron_shown(self.state)
        self._pairs = subjects.pairs_of(self.state, neuron)
        self._votes = subjects.votes_of(self.state, neuron)

    def title(self) -> str:
        return self.words(
            "neuron.title", layer=self._neuron.layer + 1, neuron=self._neuron.number + 1
        )

    def scale(self) -> Scale:
        (layer, number), state = self._neuron, self.state
        return Scale(
            number, self.shape.d_mlp, lambda n: actions.show_neuron(state, Neuron(layer, n))
        )

    def controls(self) -> Sequence[Control]:
        tallest = self.option("tallest", cards.Neuron(), "", "neuron.tallest")
        return [button(self, tallest, *TALLEST_BUTTON)]

    @property
    def _pitch(self) -> float:
        return BARS.width() / max(len(self.text), 12)

    def touch(self, point: QPointF) -> None:
        if BARS.adjusted(0, 0, 0, 40).contains(point):
            actions.ask(self.state, int((point.x() - BARS.left()) // self._pitch))

    def draw_face(self, canvas: Canvas) -> None:
        headings = (
            (BARS.left(), "answers", BARS.width()),
            (PAIRS.left(), "pairs", 330),
            (VOTES_LEFT, "votes", 250),
        )
        for x, name, room in headings:
            canvas.text(
                self.words(f"neuron.{name}", count=self._pairs.size), x, HEADINGS, LABEL, LEFT, room
            )
        self._draw_answers(canvas)
        self._draw_pairs(canvas)
        self._draw_votes(canvas)

    def _draw_answers(self, canvas: Canvas) -> None:
        answers, pitch = neurons.answers(self.trace, self._neuron).tolist(), self._pitch
        canvas.painter.fillRect(BARS, colour(CELL))
        foot, per_unit = BARS.bottom() - 26, (BARS.height() - 54) / max(1, *answers)
        for slot, answer in enumerate(answers):
            x = BARS.left() + pitch * (slot + 0.5)
            bar = QRectF(x - pitch * 0.3, foot, pitch * 0.6, -answer * per_unit or -0.6)
            draw_bar(canvas, bar, answer)
            if slot == self.asker:
                inside = max(BARS.left() + 26, min(x, BARS.right() - 26))
                canvas.text(
                    signed(answer), inside, BARS.top() + 21, Style(21, theme.SILVER, bold=True)
                )
            if pitch > 14 or slot == self.asker:
                style = Style(
                    24 if pitch > 20 or pitch <= 14 else 19,
                    theme.SILVER if slot == self.asker else theme.PLAIN_LETTER,
                    bold=slot == self.asker,
                )
                draw_symbol(canvas, self.text[slot], x, BARS.bottom() + 24, style)

    def _draw_pairs(self, canvas: Canvas) -> None:
        draw_grid(canvas, PAIRS, self._pairs)
        canvas.text(self.words("neuron.grid"), PAIRS.left(), PAIRS.bottom() + 26, GLOSS, LEFT, 340)
        for row, pair in enumerate(neurons.best_pairs(self._pairs, ROWS - 1)):
            baseline = PAIRS.top() + 26 + (ROW + 3) * row
            for column, token in enumerate(pair):
                _draw_sort(canvas, self.state.label(token), LIST_LEFT + 10 + 28 * column, baseline)
            canvas.text(signed(float(self._pairs[pair])), LIST_LEFT + 116, baseline, FIGURE, RIGHT)

    def _draw_votes(self, canvas: Canvas) -> None:
        ranked = np.argsort(-self._votes, stable=True).tolist()
        most = float(np.abs(self._votes).max()) or 1
        for row, token in enumerate([*ranked[: ROWS - 2], *ranked[-2:]]):
            vote, baseline = float(self._votes[token]), PAIRS.top() + 24 + ROW * row
            _draw_sort(canvas, self.state.label(token), VOTES_LEFT + 10, baseline)
            bar = QRectF(VOTE_ZERO, baseline - 16, LONGEST_VOTE * vote / most, 16)
            draw_bar(canvas, bar, vote)
            canvas.text(signed(vote), VOTES_RIGHT, baseline, FIGURE, RIGHT, room=64)


def _draw_sort(canvas: Canvas, symbol: str, x: float, baseline: float) -> None:
    """On a tile, or a comma would be a speck."""
    draw_blank_tile(canvas.painter, tile_face(x - ADVANCE * TILE_SIZE / 2, baseline, TILE_SIZE))
    draw_symbol(canvas, symbol, x, baseline - 1, Style(TILE_SIZE - 2, theme.ENGRAVING, bold=True))
