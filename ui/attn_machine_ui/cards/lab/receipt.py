"""A symbol's score as an itemised bill, with the lifted head's line opened into its letters."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QPointF, QRectF

from attn_machine.exhibit import cards
from attn_machine.exhibit.changes import actions, card_actions
from attn_machine.exhibit.measuring.why_not import receipt_of
from attn_machine.exhibit.tour import route
from attn_machine.exhibit.tour.books import BEAT_NAMED
from attn_machine.probes.receipt import Line, Receipt
from attn_machine_ui.action_table.action import Action
from attn_machine_ui.cards.base.card import CardPart
from attn_machine_ui.drawing import theme
from attn_machine_ui.drawing.canvas import LEFT, Canvas
from attn_machine_ui.drawing.inks import colour, pen
from attn_machine_ui.drawing.lettering import Style, flow
from attn_machine_ui.drawing.numbers import CELL, draw_bar
from attn_machine_ui.i18n.words import signed, with_sign
from attn_machine_ui.narration import sums
from attn_machine_ui.narration.captions import Facts, Figures, line_name
from attn_machine_ui.narration.formulas import summed
from attn_machine_ui.staging.buttons import Control, Scale
from attn_machine_ui.staging.enamel import GLOSS
from attn_machine_ui.staging.part import Target
from attn_machine_ui.staging.rows import row

TILE, ACROSS = QRectF(16, 72, 163, 72), 7
MOST_LINES, MOST_RANKS = 2 * ACROSS - 1, 50
LETTER_TILE, LISTED = QRectF(16, 252, 163, 72), 6
LINK_LEFT = 800


class ReceiptCard(CardPart[cards.Receipt]):
    beside_title = 590
    sources = ("circuits",)

    @staticmethod
    def finding(facts: Facts) -> str:
        receipt = receipt_of(facts.state)
        largest = max(sums.items_of(receipt), key=lambda line: abs(line.amount))
        alone = _without_its_heads(facts, receipt, largest)
        return facts.say(
            "finding.receipt" if alone is None else "finding.receipt_mlp",
            alone=signed(alone or 0),
            layer=largest.source.removeprefix("MLP"),
            symbol=facts.symbol(receipt.token),
            score=signed(receipt.score),
            source=line_name(largest, facts.words),
            amount=signed(largest.amount),
        )

    @staticmethod
    def figures(facts: Facts) -> Figures:
        receipt = receipt_of(facts.state)
        amounts = (line.amount for line in sums.items_of(receipt))
        return {"amounts": summed(amounts), "score": signed(receipt.score)}

    def take_reading(self) -> None:
        receipt = receipt_of(self.state)
        self._token, self._versus, self._score = receipt.token, receipt.versus, receipt.score
        self._lines = sums.largest_of(sums.items_of(receipt), MOST_LINES)
        self._order: Sequence[int] = range(self.shape.d_vocab)
        if not self.state.drawn_whole:  # there the arrows go from the likeliest guess downwards
            ranked = (guess.token for guess in self.state.guesses(MOST_RANKS))
            self._order = list(dict.fromkeys([*ranked, self._token]))
        lifted = self.scene.selection.lifted
        self._largest, self._rest = (
            sums.fetched_of(receipt, lifted, LISTED) if lifted else ([], 0.0)
        )

    def title(self) -> str:
        symbol = self.words.symbol(self.state.guess_label(self._token))
        if self._versus is None:
            return self.say("receipt.title", symbol=symbol)
        rival = self.words.symbol(self.state.guess_label(self._versus))
        return self.say("deep.bill", symbol=symbol, rival=rival)

    def scale(self) -> Scale:
        order, choose = self._order, partial(actions.choose_glass, self.state)
        return Scale(order.index(self._token), len(order), lambda rank: choose(order[rank]))

    def controls(self) -> Sequence[Control]:
        if self.scene.selection.lifted is None:  # there are no beads, and the last row is free
            link = Action(
                "receipt.patch",
                route.go_to_patching,
                "receipt.patch",
                offered=route.offers(self.state.venue, BEAT_NAMED["pair"]),
            )
            return row(self, [link], LINK_LEFT, LETTER_TILE.top() + 6, 1154 - LINK_LEFT)
        ways = (
            self.option(f"beads.{n}", replace(self.card, sizes_beads=on), "beads", f"receipt.{n}")
            for n, on in (("looked", False), ("brought", True))
        )
        return row(self, ways, 576, 9, 580, gap=4)

    def face_targets(self) -> list[Target]:
        def target(name: str, box: QRectF, act: partial[None], label: str) -> Target:
            spot = box.topRight() + QPointF(-14, 8)
            return Target(name, box, lambda _: act(), focusable=True, label=label, spot=spot)

        targets = []
        for index, line in enumerate(self._lines):
            if line.head or line.is_mlp:
                lift, name = (
                    partial(actions.lift, self.state, line.head),
                    line_name(line, self.words),
                )
                targets.append(target(f"line.{line.source}", _tile(index), lift, name))
        for index, (place, _) in enumerate(self._largest):
            score, tile = partial(card_actions.show_score, self.state, place), _letter_tile(index)
            targets.append(target(f"fetched.{place}", tile, score, self._name(place)))
        return targets

    def _name(self, place: int) -> str:
        return self.words("receipt.from", letter=self.letter(place), place=place + 1)

    def draw_face(self, canvas: Canvas) -> None:
        words, lifted = self.words, self.scene.selection.lifted
        for index, line in enumerate(self._lines):
            edge = theme.DARK_BRASS if line.head or line.is_mlp else ""
            edge = theme.SILK if (line.head == lifted if lifted else line.is_mlp) else edge
            self._draw_tile(canvas, _tile(index), line_name(line, words), line.amount, edge)
        total = _tile(len(self._lines)).adjusted(2, 2, -2, -2)
        canvas.shape(colour(theme.PAPER)).drawRoundedRect(total, 6, 6)
        middle, top = total.center().x(), total.top()
        canvas.text(words("receipt.total"), middle, top + 23, Style(21, theme.ENGRAVING), room=150)
        canvas.text(signed(self._score), middle, top + 56, Style(34, theme.ENGRAVING, bold=True))

        opened = self.say("receipt.opened" if lifted else "receipt.closed")
        style = GLOSS._replace(size=22, colour=theme.SILK)
        canvas.text(opened, 20, LETTER_TILE.top() - 9, style, LEFT, room=1120)
        if not lifted:
            area = QRectF(20, LETTER_TILE.top() + 2, LINK_LEFT - 40, LETTER_TILE.height() - 4)
            canvas.paragraphs(flow([(words("receipt.mlp"), Style(23, theme.IVORY))], area))
        for index, (place, amount) in enumerate(self._largest):
            self._draw_tile(
                canvas, _letter_tile(index), self._name(place), amount, theme.DARK_BRASS
            )
        if lifted in self.scene.inputs.pulled and self._rest:
            self._draw_tile(canvas, _letter_tile(LISTED), words("receipt.mean"), self._rest, "")
        elif lifted and self.asker >= LISTED:
            self._draw_tile(canvas, _letter_tile(LISTED), words("receipt.rest"), self._rest, "")

    def _draw_tile(self, canvas: Canvas, tile: QRectF, name: str, amount: float, edge: str) -> None:
        box, middle = tile.adjusted(2, 2, -2, -2), tile.center().x()
        canvas.shape(colour(CELL), pen(edge, 2.5) if edge else None).drawRoundedRect(box, 6, 6)
        canvas.text(
            name, middle, box.top() + 22, Style(21, theme.SMALL_PRINT), room=box.width() - 10
        )
        canvas.text(with_sign(amount), middle, box.top() + 51, Style(28, theme.IVORY, bold=True))
        most = max(abs(amount), *(abs(line.amount) for line in self._lines), 1e-9)
        bar = QRectF(middle, box.bottom() - 11, amount / most * (box.width() / 2 - 6), 6)
        draw_bar(canvas, bar, amount)


def _without_its_heads(facts: Facts, receipt: Receipt, line: Line) -> float | None:
    """An MLP's item with its layer's heads pulled, if the item is mostly owed to them."""
    if not line.is_mlp or line.amount <= 0:
        return None
    inputs, layer = facts.scene.inputs, int(line.source.removeprefix("MLP")) - 1
    heads = {head for head in facts.shape.heads if head.layer == layer}
    trace = facts.state.trace_of(replace(inputs, pulled=inputs.pulled | heads))
    items = sums.items_of(replace(receipt, trace=trace))
    alone = next(item.amount for item in items if item.source == line.source)
    return alone if alone < line.amount / 2 else None


def _tile(index: int, first: QRectF = TILE) -> QRectF:
    down, across = divmod(index, ACROSS)
    return first.translated(first.width() * across, first.height() * down)


_letter_tile = partial(_tile, first=LETTER_TILE)
