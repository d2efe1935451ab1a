"""Two texts that differ in one letter, and over them every place that can be carried across."""

from collections.abc import Sequence
from itertools import product, starmap

from PySide6.QtCore import QPointF, QRectF

from attn_machine.exhibit import cards
from attn_machine.exhibit.measuring.patching import TwoTexts
from attn_machine.model.shape import Head
from attn_machine.model.sites import after_heads
from attn_machine.probes.patching import Place, Stretch, stage_of
from attn_machine_assets.dimensions import WIDEST_PITCH
from attn_machine_ui.cards.base.card import CardPart
from attn_machine_ui.drawing import theme
from attn_machine_ui.drawing.canvas import LEFT, RIGHT, Canvas
from attn_machine_ui.drawing.inks import colour, pen
from attn_machine_ui.drawing.lettering import Style
from attn_machine_ui.drawing.numbers import CELL
from attn_machine_ui.drawing.view import View
from attn_machine_ui.i18n.words import percent
from attn_machine_ui.narration.captions import Facts, Figures, stage_name
from attn_machine_ui.narration.patch_findings import Findings, place_name
from attn_machine_ui.staging.buttons import Scale
from attn_machine_ui.staging.enamel import GLOSS
from attn_machine_ui.staging.fittings import draw_arrow, engrave
from attn_machine_ui.staging.sorts import draw_ghost

ROW_LEFT, ROW_WIDTH = 184, 786
SECOND_FOOT, FIRST_FOOT, SORT_HEIGHT = 386, 458, 66
ROW_NAME = Style(20, theme.SMALL_PRINT)
TOP, FOOT = 62, 316
HEADS_LEFT, HEADS_WIDTH = ROW_LEFT + ROW_WIDTH + 12, 176
HEAD_EDGE = "#8a6a2c"


class CrossingCard(CardPart[cards.Crossing]):
    height = 470  # the most that stays at full size over the keyboard
    has_row = True
    sources = ("patching",)

    @staticmethod
    def figures(facts: Facts) -> Figures:
        return Findings(facts).figures

    @staticmethod
    def finding(facts: Facts) -> str:
        return Findings(facts).of_the_map()

    def prepare(self) -> None:
        self._stages = len(self.shape.stream)
        self._rise = (FOOT - TOP) / self._stages

    def take_reading(self) -> None:
        self.texts = texts = TwoTexts(self.state, self.card)
        self.patching = patching = texts.test.patching(self.state.machine)
        self._map, place = texts.map, texts.carried
        stretches = product(range(self._stages), range(len(self.text)))
        self._places: list[Place] = [*starmap(Stretch, stretches), *self.shape.heads]
        self._carried = place and place_name(place, Facts(self.state, self.words))
        answer, chances = self.state.guess_label(patching.answer), patching.second.probs[self.asker]
        self._answer = self.words.symbol(answer)
        self._guesses = (
            (answer, patching.first_chance),
            (texts.guess_label(int(chances.argmax())), float(chances.max())),
        )

    def title(self) -> str:
        if self._map is None:
            return self.words("label.measuring")
        if (place := self.texts.carried) is None:
            return self.words("crossing.title", answer=self._answer)
        chance = percent(self._map.at(place))
        return self.words("patch.carried", place=self._carried, answer=self._answer, chance=chance)

    @property
    def pitch(self) -> float:
        return min(WIDEST_PITCH, ROW_WIDTH / len(self.text))

    def x_of(self, slot: float) -> float:
        return ROW_LEFT + self.pitch * (slot + 0.5)

    def box(self, place: Place) -> QRectF:
        top = FOOT - self._rise * (stage_of(place) + 1)
        if isinstance(place, Head):
            width = HEADS_WIDTH / self.shape.n_heads
            return QRectF(HEADS_LEFT + width * place.number, top, width, self._rise)
        return QRectF(self.x_of(place.letter - 0.5), top, self.pitch, self._rise)

    def spot(self) -> QPointF:
        return self.box(Stretch(1, self.texts.changed)).center()

    def touch(self, point: QPointF) -> None:
        for place in self._places:
            if self.box(place).contains(point):
                self._carry(place)
                return

    def scale(self) -> Scale:
        place, places = self.texts.carried, self._places
        if place is None:  # The first step carries over the letter that was changed.
            return Scale(-1, 1, lambda _: self._carry(Stretch(0, self.texts.changed)))
        return Scale(places.index(place), len(places), lambda index: self._carry(places[index]))

    def _carry(self, place: Place) -> None:
        self.choose(self.card.carrying(place, self.shape))

    def draw_face(self, canvas: Canvas) -> None:
        for stage in range(self._stages):
            middle = self.box(Stretch(stage, 0)).center().y()
            self.draw_row_name(canvas, stage_name(self.state, stage, self.words, "lens"), middle)
        for layer in range(self.shape.n_layers):
            canvas.text(
                self.words("patch.heads", layer=layer + 1),
                HEADS_LEFT + HEADS_WIDTH / 2,
                self.box(Head(layer, 0)).top() - 7,
                GLOSS,
                room=HEADS_WIDTH,
            )
        for place in self._places:
            self._draw_place(canvas, place)
        self.draw_texts(canvas)
        if self._map and (crossing := self.patching.crossing(self._map)):
            above = after_heads(crossing.layer).stage
            start = self.box(Stretch(above - 1, crossing.source)).center()
            end = self.box(Stretch(above, self.asker)).center()
            draw_arrow(canvas, start, end, theme.SILK, 4)

    def _draw_place(self, canvas: Canvas, place: Place) -> None:
        """A small glass, as full as the answer's chance. Only what the place adds is bright."""
        is_head, box = isinstance(place, Head), self.box(place)
        inset = 2 if is_head else box.width() * 0.13
        glass = box.adjusted(inset, 2, -inset, -2)
        corner = min(6, glass.width() / 4)
        edge = pen(HEAD_EDGE, 1.6) if is_head else pen(theme.DARK_SLATE, 1)
        canvas.shape(colour(CELL), edge).drawRoundedRect(glass, corner, corner)
        if self._map and (chance := self._map.at(place)):
            anyway = min(chance, self.patching.second_chance)
            for ink, low, high in ((theme.HAD_ANYWAY, 0, anyway), (theme.LIQUID, anyway, chance)):
                liquid = glass.adjusted(0, glass.height() * (1 - high), 0, -glass.height() * low)
                if liquid.height() > 0.3:
                    with canvas.clipped(liquid):
                        canvas.shape(colour(ink)).drawRoundedRect(glass, corner, corner)
        if isinstance(place, Head):
            ink = theme.REMOVED if place in self.scene.inputs.pulled else theme.IVORY
            canvas.text(
                str(place.number + 1), box.center().x(), box.center().y() + 8, Style(24, ink)
            )
        else:
            glint = QRectF(glass.left() + glass.width() * 0.2, glass.top() + 5, inset / 2, 0)
            glint.setBottom(glass.bottom() - 5)
            canvas.painter.fillRect(glint, colour(theme.WHITE, 34))
        if place == self.texts.carried:
            canvas.shape(None, pen(theme.IVORY, 3)).drawRoundedRect(glass, corner, corner)

    def draw_row_name(self, canvas: Canvas, name: str, middle: float) -> None:
        canvas.text(name, ROW_LEFT - 10, middle + 7, ROW_NAME, RIGHT, ROW_LEFT - 24)

    def draw_texts(self, canvas: Canvas) -> None:
        rows = ("first", self.text, FIRST_FOOT), ("second", self.texts.shown, SECOND_FOOT)
        for (name, text, foot), (guess, chance) in zip(rows, self._guesses, strict=True):
            self.draw_row_name(canvas, self.words(f"patch.{name}"), foot - SORT_HEIGHT / 2)
            self._draw_type(canvas, text, foot)
            x = self.x_of(len(text) - 0.5) + WIDEST_PITCH / 2 + 8
            with canvas.through(View(1, x, foot - 2)):
                draw_ghost(canvas, guess, WIDEST_PITCH, 56)
            canvas.text(percent(chance), x + 36, foot - 20, Style(30, theme.CHANCE, True), LEFT)

    def _draw_type(self, canvas: Canvas, text: Sequence[str], foot: float) -> None:
        across = self.pitch / WIDEST_PITCH
        size = max(16, round(6 + 42 * across))
        for slot, symbol in enumerate(text):
            asks, x = slot == self.asker, self.x_of(slot)
            with canvas.faded(1 if asks or slot == self.texts.changed else 0.72):
                canvas.sprite("sort-silver" if asks else "sort", x, foot + 2, across)
            engrave(canvas, symbol, x, foot - 21, size, theme.GLINT)
