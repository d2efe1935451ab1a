"""A large model's door: the offer to download it, how far that has come, and what went wrong."""

from collections.abc import Hashable, Sequence
from functools import partial

from PySide6.QtCore import QRectF

from attn_machine.exhibit import cards
from attn_machine.exhibit.surroundings import Arrival, Fetch
from attn_machine.store.catalogue import DOWNLOADS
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


class DownloadCard(ChoicesCard[cards.Download]):
    @property
    def _fetch(self) -> Fetch:
        return self.scene.surroundings.fetch.of(self.card.model)

    @property
    def _megabytes(self) -> int:
        return round(DOWNLOADS[self.card.model].size / 10**6)

    def take_reading(self) -> None:
        self._is_here = DOWNLOADS[self.card.model].is_here

    def title(self) -> str:
        return self.words(self.card.entry("title"))

    def controls(self) -> Sequence[Control]:
        failed, busy = self._fetch.arrival == Arrival.FAILED, self.scene.surroundings.fetch.busy
        label = "download.again" if self._is_here else "download.get"
        get = Action(
            "download.get",
            WindowRequest.GET_MODEL,
            literally(self.words(label, size=self._megabytes)),
            detail=self.card.model,
            offered=outside_kiosk,
            shows=failed or not (busy or self._is_here),
        )
        cancel = Action(
            "download.cancel",
            WindowRequest.CANCEL_DOWNLOAD,
            "download.cancel",
            shows=self._fetch.arrival == Arrival.DOWNLOADING,
        )
        # Each has a place of its own, so that a double click cannot start and cancel.
        placed = partial(row, self, top=236, width=400, height=LARGE)
        return placed([get], 24) + placed([cancel], 744)

    def reads(self) -> Hashable:
        return self.card, self.scene.surroundings.fetch, self._is_here

    def describe(self) -> dict[str, str]:
        return {self.title(): self._status()} if self.is_open else {}

    def _status(self) -> str:
        fetch, entry = self._fetch, self._fetch.reason or self._fetch.arrival
        if entry == Arrival.OFFERED and self.scene.surroundings.fetch.busy:
            entry = "queued"
        elif entry == Arrival.OFFERED and self._is_here:
            entry = Arrival.OPENING
        needed, free = (f"{gigabytes:.2f}" for gigabytes in fetch.memory)
        return self.words(
            f"download.{entry}",
            size=self._megabytes,
            done=round(self._megabytes * fetch.share),
            detail=fetch.detail,
            needed=needed,
            free=free,
        )

    def draw_face(self, canvas: Canvas) -> None:
        fetch = self._fetch
        ink = theme.REMOVED if fetch.arrival == Arrival.FAILED else theme.IVORY
        canvas.paragraphs(flow([(self._status(), Style(30, ink))], STATUS))
        if fetch.busy:
            canvas.shape(colour(CELL), pen(theme.BRASS, 2)).drawRoundedRect(BAR, 8, 8)
            filled = BAR.adjusted(4, 4, -4 - (BAR.width() - 8) * (1 - fetch.share), -4)
            canvas.shape(colour(theme.GILT)).drawRoundedRect(filled, 5, 5)
