"""Grow your own: start a training run, see how it stands, and stop it."""

from collections.abc import Hashable, Sequence
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QRectF

from attn_machine.exhibit import cards
from attn_machine.exhibit.changes import actions
from attn_machine.exhibit.surroundings import Phase
from attn_machine.training.books import FEWEST_LETTERS, LIMIT_MB
from attn_machine_ui.action_table.action import Action, WindowRequest
from attn_machine_ui.cards.base.card import CardPart
from attn_machine_ui.drawing import theme
from attn_machine_ui.drawing.canvas import Canvas
from attn_machine_ui.drawing.lettering import Style, flow
from attn_machine_ui.staging.buttons import Control
from attn_machine_ui.staging.card_sizes import SHORT
from attn_machine_ui.staging.rows import row

STATUS = QRectF(24, 70, 1120, 98)


class GrowCard(CardPart[cards.Grow]):
    height = SHORT
    needs_letter = False
    steps = False

    def controls(self) -> Sequence[Control]:
        busy, first = self.scene.surroundings.growth.busy, self.state.first_machine
        back = partial(actions.use_machine, machine=first)
        ways = (
            Action("grow.books", WindowRequest.CHOOSE_BOOKS, "grow.books", enabled=not busy),
            Action("grow.drills", WindowRequest.GROW, "grow.drills", enabled=not busy),
            Action("grow.stop", WindowRequest.STOP_GROWING, "grow.stop", enabled=busy),
            Action(
                "grow.back", back, "grow.back", enabled=not busy and self.state.machine is not first
            ),
        )
        return row(self, (replace(way, group="grow") for way in ways), 20, 176, 1130)

    def reads(self) -> Hashable:
        return self._status()

    def describe(self) -> dict[str, str]:
        return {self.title(): self._status()} if self.is_open else {}

    def _status(self) -> str:
        growth, machine = self.scene.surroundings.growth, self.state.machine
        return self.words(
            f"refusal.{growth.reason}"
            if growth.phase == Phase.FAILED
            else f"growth.{growth.phase}",
            detail=growth.detail,
            step=f"{machine.steps[-1]:,}",
            steps=f"{machine.planned_steps[-1]:,}",
            fewest=f"{FEWEST_LETTERS:,}",
            limit=LIMIT_MB,
        )

    def draw_face(self, canvas: Canvas) -> None:
        ink = theme.REMOVED if self.scene.surroundings.growth.phase == Phase.FAILED else theme.IVORY
        canvas.paragraphs(flow([(self._status(), Style(26, ink))], STATUS))
