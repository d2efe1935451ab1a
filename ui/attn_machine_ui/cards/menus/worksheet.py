"""Making a worksheet to print, or a set of them for a class."""

from collections.abc import Iterable
from dataclasses import replace

from PySide6.QtCore import QRectF

from attn_machine.exhibit import cards
from attn_machine.exhibit.export_sizes import CLASS_SIZES, PAPERS
from attn_machine_ui.action_table.action import Action, WindowRequest
from attn_machine_ui.cards.base.saving_card import SavingCard
from attn_machine_ui.staging.buttons import Scale, Slider


class WorksheetCard(SavingCard[cards.Worksheet]):
    def choices(self) -> tuple[Iterable[Action], Iterable[Action]]:
        card, answers = self.card, {"worksheet.together": False, "worksheet.apart": True}
        return (
            [self.option(f"worksheet.{p}", replace(card, paper=p), "papers") for p in PAPERS],
            [self.option(n, replace(card, apart=apart), "answers") for n, apart in answers.items()],
        )

    def slider(self, track: QRectF) -> Slider:
        made = [replace(self.card, students=count) for count in CLASS_SIZES]
        scale = Scale(made.index(self.card), len(made), lambda stop: self.choose(made[stop]))
        label = self.words("worksheet.students", count=self.card.students)
        return Slider("worksheet.students", track, scale, label)

    def ways(self) -> Iterable[Action]:
        return [
            Action(f"worksheet.{name}", request, f"worksheet.{name}")
            for name, request in (
                ("this", WindowRequest.WORKSHEET),
                ("fresh", WindowRequest.EXERCISE),
                ("set", WindowRequest.CLASS_SET),
            )
        ]
