"""Making a worksheet to print, or a set of them for a class."""

from collections.abc import Iterable
from dataclasses import replace

from PySide6.QtCore import QRectF

from attn_machine.exhibit import cards
from attn_machine.exhibit.export_sizes import CLASS_SIZES, PAPERS
from attn_machine_ui.action_table.action import Action, WindowRequest
from attn_machine_ui.cards.base.saving_card import SavingCard
from attn_machine_ui.staging.buttons import Slider


class WorksheetCard(SavingCard[cards.Worksheet]):
    def choices(self) -> tuple[Iterable[Action], Iterable[Action]]:
        card = self.card
        answers = (("together", False), ("apart", True))
        return (
            [self._choice(paper, replace(card, paper=paper), "papers") for paper in PAPERS],
            [self._choice(name, replace(card, apart=apart), "answers") for name, apart in answers],
        )

    def _choice(self, name: str, made: cards.Worksheet, group: str) -> Action:
        name = f"worksheet.{name}"
        return Action(name, lambda _: self.choose(made), name, group=group, lit=made == self.card)

    def slider(self, track: QRectF) -> Slider:
        return Slider(
            "worksheet.students",
            track,
            CLASS_SIZES.index(self.card.students) / (len(CLASS_SIZES) - 1),
            lambda stop: self.choose(replace(self.card, students=CLASS_SIZES[stop])),
            len(CLASS_SIZES),
            self.words("worksheet.students", count=self.card.students),
        )

    def ways(self) -> Iterable[Action]:
        return [
            Action(f"worksheet.{name}", request, f"worksheet.{name}")
            for name, request in (
                ("this", WindowRequest.WORKSHEET),
                ("fresh", WindowRequest.EXERCISE),
                ("set", WindowRequest.CLASS_SET),
            )
        ]
