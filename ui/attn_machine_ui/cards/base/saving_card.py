"""A card that saves files. While one is being made, a row shows how far it is, and can stop it."""

from collections.abc import Hashable, Iterable
from dataclasses import replace

from PySide6.QtCore import QRectF

from attn_machine.exhibit.scene import Kind
from attn_machine_ui.action_table.action import Action, WindowRequest
from attn_machine_ui.cards.base.card import ChoicesCard
from attn_machine_ui.drawing import theme
from attn_machine_ui.drawing.canvas import LEFT, Canvas
from attn_machine_ui.drawing.inks import colour, pen
from attn_machine_ui.staging.buttons import Button, Control, Slider
from attn_machine_ui.staging.enamel import GLOSS, LABEL
from attn_machine_ui.staging.rows import button

FIRST_ROW, SECOND_ROW, SLIDER_ROW, SAVING_ROW = 64, 128, 192, 256
TRACK = QRectF(440, SLIDER_ROW + 23, 680, 10)
BAR = QRectF(300, SLIDER_ROW + 19, 600, 18)
CANCEL_LEFT, CANCEL_WIDTH, FOLDER_LINE = 930, 220, 342
CANCEL = Action("export.cancel", WindowRequest.STOP_SAVING, "curtain.cancel")


class SavingCard(ChoicesCard[Kind]):
    height = 360

    def choices(self) -> tuple[Iterable[Action], Iterable[Action]]:
        """The first two rows."""
        raise NotImplementedError

    def slider(self, track: QRectF) -> Slider | None:
        raise NotImplementedError

    def ways(self) -> Iterable[Action]:
        """The buttons that save."""
        raise NotImplementedError

    @property
    def _done(self) -> int | None:
        return self.scene.surroundings.saving

    def controls(self) -> list[Control]:
        idle, (first, second) = self._done is None, self.choices()
        ways = (replace(way, group="saving", enabled=idle) for way in self.ways())
        between: Slider | Button | None = (
            self.slider(TRACK)
            if idle
            else button(self, CANCEL, CANCEL_LEFT, SLIDER_ROW, CANCEL_WIDTH)
        )
        return [
            *self.row_of(first, FIRST_ROW),
            *self.row_of(second, SECOND_ROW),
            *([between] if between else []),
            *self.row_of(ways, SAVING_ROW),
        ]

    def reads(self) -> Hashable:
        return self.card, self._status()

    def describe(self) -> dict[str, str]:
        told = super().describe()
        return told | {self.title(): self._status()} if told and self._done is not None else told

    def _status(self) -> str:
        if self._done is None:
            return slider.label if (slider := self.slider(TRACK)) else ""
        return self.words("export.done" if self._done else "export.begun", percent=self._done)

    def draw_face(self, canvas: Canvas) -> None:
        room = (TRACK if self._done is None else BAR).left() - 60
        canvas.text(self._status(), 24, TRACK.bottom() + 3, LABEL._replace(size=26), LEFT, room)
        canvas.text(
            self.words("export.folder"), 24, FOLDER_LINE, GLOSS._replace(size=22), LEFT, 1120
        )
        if self._done is not None:
            filled = QRectF(BAR.left(), BAR.top(), BAR.width() * self._done / 100, BAR.height())
            canvas.shape(colour(theme.GILT)).drawRoundedRect(filled, 5, 5)
            canvas.shape(None, pen(theme.BRASS, 2)).drawRoundedRect(BAR, 5, 5)
