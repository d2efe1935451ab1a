"""Saving or copying the present view, its figure, its numbers, an animation or the lesson."""

from collections.abc import Iterable
from dataclasses import replace

from PySide6.QtCore import QRectF

from attn_machine.exhibit import cards
from attn_machine.exhibit.export_sizes import ANIMATIONS, Play
from attn_machine_ui.action_table.action import Action, WindowRequest
from attn_machine_ui.action_table.window import COPY
from attn_machine_ui.cards.base.saving_card import SavingCard
from attn_machine_ui.drawing.theme import THEMES
from attn_machine_ui.staging.buttons import Scale, Slider

NUMBERS = Action("export.numbers", WindowRequest.SAVE_NUMBERS, "export.numbers")


def _saving(suffix: str, label: str = "") -> Action:
    name = f"export.{label or suffix}"
    return Action(name, WindowRequest.SAVE_PICTURE, name, detail=suffix)


class ExportCard(SavingCard[cards.Export]):
    def choices(self) -> tuple[Iterable[Action], Iterable[Action]]:
        card, state, at_machine = self.card, self.state, not self.scene.at_desk
        at_machine &= not self.scene.tour.slide
        view = replace(card, play=None, all_stops=False)
        subjects = (
            ("view", view, True),
            ("training", replace(view, play=Play.TRAINING), at_machine and state.machine.steps[1:]),
            ("writing", replace(view, play=Play.WRITING), at_machine),
            ("beads", replace(view, play=Play.BEADS), not self.scene.tour.slide),
            ("lesson", replace(view, all_stops=True), state.venue.lesson),
        )
        return (
            [self.option(f"export.{n}", made, "subjects") for n, made, shows in subjects if shows],
            [self._look(bare, theme) for bare in (False, True) for theme in THEMES],
        )

    def _look(self, bare: bool, theme: str) -> Action:
        card, name = self.card, f"export.{theme}" if bare else f"export.whole_{theme}"
        lit = (bare, theme) == (card.bare, card.theme_beside(self.scene.surroundings.theme))
        return replace(self.option(name, replace(card, bare=bare, theme=theme), "looks"), lit=lit)

    def slider(self, track: QRectF) -> Slider | None:
        card, sizes = self.card, self.card.sizes
        if card.all_stops:
            return None
        width, height = card.pixels
        label = "export.size_within" if card.bare else "export.size"
        made = [replace(card, size=size) for size in sizes]
        scale = Scale(sizes.index(card.pixels), len(sizes), lambda stop: self.choose(made[stop]))
        return Slider("export.size", track, scale, self.words(label, width=width, height=height))

    def ways(self) -> Iterable[Action]:
        if self.card.play:
            return map(_saving, ANIMATIONS)
        if self.card.all_stops:
            return [_saving("pdf", "deck"), _saving("pptx", "powerpoint")]
        svg = _saving("svg", "drawing" if self.card.bare else "")
        return _saving("png"), COPY, _saving("pdf"), svg, NUMBERS
