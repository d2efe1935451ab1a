"""GPT-2's door: the offer to download it, how far that has come, and what went wrong."""

from collections.abc import Hashable, Sequence
from functools import partial

from PySide6.QtCore import QRectF

from attn_machine.exhibit import cards
from attn_machine.exhibit.surroundings import Arrival
from attn_machine.store.catalogue import DOWNLOADS, GPT2
from attn_machine_ui.action_table.action import Action, WindowRequest, literally, outside_kiosk
from attn_machine_ui.cards.base.card import ChoicesCard
from attn_machine_ui.drawing import theme
from attn_machine_ui.drawing.canvas import Canvas
from attn_machine_ui.drawing.inks import colour, pen
from attn_machine_ui.drawing.lettering import Style, flow
from attn_machine_ui.drawing.numbers import CELL
from attn_machine_ui.staging.buttons import LARGE, Control
from attn_machine_ui.staging.rows import row

STATUS, BAR = QRectF(24, 70, 1120, 150), QRectF(24, 164, 1120, 34)
MEGABYTES = round(DOWNLOADS[GPT2].size / 10**6)


class DownloadCard(ChoicesCard[cards.Download]):
    def controls(self) -> Sequence[Control]:
        arrival = self.scene.surroundings.fetch.arrival
        get = Action(
            "download.get",
            WindowRequest.GET_GPT2,
            literally(self.words("download.get", size=MEGABYTES)),
            offered=outside_kiosk,
            shows=arrival in (Arrival.OFFERED, Arrival.FAILED),
        )
        cancel = Action(
            "download.cancel",
            WindowRequest.CANCEL_GPT2,
            "download.cancel",
            shows=arrival == Arrival.DOWNLOADING,
        )
        # Each has a place of its own, so that a double click cannot start and cancel.
        placed = partial(row, self, top=236, width=400, height=LARGE)
        return placed([get], 24) + placed([cancel], 744)

    def reads(self) -> Hashable:
        return self.scene.surroundings.fetch

    def describe(self) -> dict[str, str]:
        return {self.title(): self._status()} if self.is_open else {}

    def _status(self) -> str:
        fetch = self.scene.surroundings.fetch
        return self.words(
            f"download.{fetch.reason or fetch.arrival}",
            size=MEGABYTES,
            done=round(MEGABYTES * fetch.share),
            detail=fetch.detail,
        )

    def draw_face(self, canvas: Canvas) -> None:
        fetch = self.scene.surroundings.fetch
        ink = theme.REMOVED if fetch.arrival == Arrival.FAILED else theme.IVORY
        canvas.paragraphs(flow([(self._status(), Style(30, ink))], STATUS))
        if fetch.arrival == Arrival.DOWNLOADING:
            canvas.shape(colour(CELL), pen(theme.BRASS, 2)).drawRoundedRect(BAR, 8, 8)
            filled = BAR.adjusted(4, 4, -4 - (BAR.width() - 8) * (1 - fetch.share), -4)
            canvas.shape(colour(theme.GILT)).drawRoundedRect(filled, 5, 5)
