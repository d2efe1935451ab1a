"""All that a screen holds, in the order in which a screen reader should meet it."""

from collections.abc import Iterable, Iterator
from functools import partial
from itertools import groupby
from typing import Any

from PySide6.QtCore import QRect, QRectF
from PySide6.QtGui import QTransform

from attn_machine.exhibit.surroundings import Curtain
from attn_machine_ui.cards.base.card import CardPart
from attn_machine_ui.controls.heading import Heading
from attn_machine_ui.drawing.stamps import Written
from attn_machine_ui.exports.screen import once_each
from attn_machine_ui.i18n.words import as_sentences, words_of
from attn_machine_ui.picture import Picture
from attn_machine_ui.staging.buttons import Button
from attn_machine_ui.staging.part import Target
from attn_machine_ui.window.access.news import narration
from attn_machine_ui.window.access.stand_ins import Thing
from attn_machine_ui.window.access.touchables import Naming, is_unnamed, naming_of
from attn_machine_ui.window.input.tab_order import in_working_order

LINE = 16  # texts whose feet are this near are on one line


class Survey:
    """Of the picture as it was last drawn. A window has `ratio` pixels to each of its own."""

    def __init__(self, picture: Picture, ratio: float) -> None:
        assert picture.compositor is not None
        self._picture, self._words = picture, words_of(picture.state)
        self._composition = picture.compositor.composition
        self._written = [
            (text, text.box.center().x(), text.box.center().y())
            for text in once_each(self._composition.written())
        ]
        self._to_pixels = picture.view(picture.size).transform
        self._from_pixels = QTransform.fromScale(1 / ratio, 1 / ratio)

    def things(self) -> list[Thing]:
        nearest: dict[str, Target] = {}
        for target in self._picture.targets_in_reach():
            nearest.setdefault(target.name, target)
        # The machine's parts come before the buttons, which keep the order of Tab.
        targets = sorted(in_working_order(nearest.values()), key=lambda target: bool(target.group))
        cards = {card.name: card for card in self._picture.cards}
        things = list(self._texts())
        for target in targets:
            if target.name in cards:
                things += self._card(cards[target.name], target, targets)
            elif not is_unnamed(target, self._picture.state):
                things.append(self._touchable(target))
        return things

    def _box(self, pixels: QRectF) -> QRect:
        return self._from_pixels.mapRect(pixels).toRect()

    def _texts(self) -> Iterator[Thing]:
        picture = self._picture
        if picture.state.scene.surroundings.curtain != Curtain.NONE:
            whole = QRectF(0, 0, *picture.size.toTuple())
            said = as_sentences(narration(picture))
            yield Thing("narration", self._words("access.narration"), self._box(whole), said)
            return
        parts = sorted(picture.parts, key=lambda part: not isinstance(part, Heading))
        for part in (*parts, *picture.cards):
            layers = picture.layers[part][: 1 if isinstance(part, Heading) else None]
            if area := self._composition.area_of(layers):  # or else it is not on the screen
                for name, reading in part.describe().items():
                    if reading:
                        key = "narration" if isinstance(part, Heading) else f"text.{name}"
                        yield Thing(key, name, self._box(QRectF(area)), reading)

    def _card(self, card: CardPart[Any], face: Target, targets: list[Target]) -> Iterator[Thing]:
        """All that is written on it, but for its buttons' labels, and nothing that it covers."""
        pixels = self._to_pixels.mapRect(face.box)
        buttons = [self._to_pixels.mapRect(target.box) for target in targets if target.control]
        own = self._composition.written(lambda layer: layer in self._picture.layers[card])
        written = (
            text
            for text in once_each(own)
            if text.text != card.title() and not any(b.contains(text.box.center()) for b in buttons)
        )
        if reading := self._line_by_line(written):
            yield Thing(f"text.{card.name}", "", self._box(pixels), reading)
        if card.takes_touches:
            name = card.title() or self._words("access.card")
            yield Thing(card.name, name, self._box(pixels), press=partial(self._press, card.name))

    def _touchable(self, target: Target) -> Thing:
        state, pixels = self._picture.state, self._to_pixels.mapRect(target.box)
        if target.name == "curtain":
            naming = Naming(self._words("access.curtain"))
        else:
            naming = naming_of(target, self._picture)
        if state.scene.at_desk and target.name.count(".") == 2 and not target.control:
            naming = naming._replace(reading=" ".join(t.text for t in self._written_in(pixels)))
        button = target.control if isinstance(target.control, Button) else None
        return Thing(
            target.name,
            naming.name,
            self._box(pixels),
            naming.reading,
            partial(self._press, target.name),
            naming.scale,
            enabled=button is None or button.enabled,
            checked=None if button is None else button.lit,
        )

    def _press(self, name: str) -> None:
        """It is looked up afresh, for the screen may have moved on since it was described."""
        for target in self._picture.targets_in_reach():
            if target.name == name:
                target.press(target.box.center())
                return

    def _written_in(self, pixels: QRectF) -> list[Written]:
        left, top, right, bottom = pixels.left(), pixels.top(), pixels.right(), pixels.bottom()
        return [text for text, x, y in self._written if left <= x <= right and top <= y <= bottom]

    def _line_by_line(self, written: Iterable[Written]) -> str:
        def line_of(text: Written) -> int:
            return round(text.box.bottom() / (LINE * self._to_pixels.m11()))

        in_order = sorted(written, key=lambda text: (line_of(text), text.box.left()))
        lines = (" ".join(text.text for text in line) for _, line in groupby(in_order, line_of))
        return as_sentences(lines)
