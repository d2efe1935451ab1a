"""Over the second text, every place that can be carried into it: its tubes, and the heads."""

from itertools import product, starmap

from PySide6.QtCore import QPointF, QRectF

from attn_machine.model.shape import Head
from attn_machine.probes.patching import Place, Stretch, stage_of
from attn_machine_ui.cards.base.texts_card import ROW_LEFT, ROW_WIDTH, Kind, TextsCard
from attn_machine_ui.drawing import theme
from attn_machine_ui.drawing.canvas import Canvas
from attn_machine_ui.drawing.inks import colour, pen
from attn_machine_ui.drawing.lettering import Style
from attn_machine_ui.drawing.numbers import CELL
from attn_machine_ui.i18n.words import percent
from attn_machine_ui.narration.captions import Facts, stage_name
from attn_machine_ui.narration.patch_findings import place_name
from attn_machine_ui.staging.buttons import Scale
from attn_machine_ui.staging.enamel import GLOSS

TOP, FOOT = 62, 316
HEADS_LEFT, HEADS_WIDTH = ROW_LEFT + ROW_WIDTH + 12, 176
HEAD_EDGE = "#8a6a2c"


class PlacesCard(TextsCard[Kind]):
    def chance_at(self, place: Place) -> float | None:
        """The answer's chance with that place carried over, if the card shows it."""
        raise NotImplementedError

    def prepare(self) -> None:
        self._stages = len(self.shape.stream)
        self._rise = (FOOT - TOP) / self._stages

    def take_reading(self) -> None:
        super().take_reading()
        stretches = product(range(self._stages), range(len(self.text)))
        self._places: list[Place] = [*starmap(Stretch, stretches), *self.shape.heads]
        self._answer = self.words.symbol(self.state.guess_label(self.patching.answer))
        place = self.texts.carried
        self._carried = place and place_name(place, Facts(self.state, self.words))

    def title(self) -> str:
        place = self.texts.carried
        if place is None or (chance := self.chance_at(place)) is None:
            return self.words(f"{self.kind.name}.title", answer=self._answer)
        return self.words(
            "patch.carried", place=self._carried, answer=self._answer, chance=percent(chance)
        )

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

    def _draw_place(self, canvas: Canvas, place: Place) -> None:
        """A small glass, as full as the answer's chance. Only what the place adds is bright."""
        is_head, box = isinstance(place, Head), self.box(place)
        inset = 2 if is_head else box.width() * 0.13
        glass = box.adjusted(inset, 2, -inset, -2)
        corner = min(6, glass.width() / 4)
        edge = pen(HEAD_EDGE, 1.6) if is_head else pen(theme.DARK_SLATE, 1)
        canvas.shape(colour(CELL), edge).drawRoundedRect(glass, corner, corner)
        if chance := self.chance_at(place):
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
