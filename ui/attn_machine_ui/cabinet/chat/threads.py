"""The chat's threads, from the silver piece back to the words that the copying heads look at."""

from collections.abc import Hashable

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainterPath

from attn_machine.arrays import Floats
from attn_machine.exhibit.changes import chat_actions
from attn_machine.exhibit.chat.reading import ChatReading
from attn_machine.model.ranking import largest
from attn_machine_assets import dimensions as size
from attn_machine_ui.cabinet.base import WORKS, around
from attn_machine_ui.cabinet.chat.base import ChatPart
from attn_machine_ui.drawing import theme
from attn_machine_ui.drawing.canvas import Canvas, Surface
from attn_machine_ui.drawing.inks import pen
from attn_machine_ui.drawing.silk import (
    Beads,
    Weave,
    draw_strand,
    draw_thread,
    thread_path,
    thread_width,
)
from attn_machine_ui.drawing.view import View
from attn_machine_ui.i18n.words import percent
from attn_machine_ui.staging.part import Target

THICKER = View(1.7)
MOST, FAINTEST = 6, 0.02
KNOB = 0.72  # It is this much smaller than the first minute's.


class ChatThreads(ChatPart):
    """They pass behind the type, and the heaviest shows through it, so the text stays legible."""

    depth = WORKS - 0.05
    behind = 0.055

    def set_up(self) -> None:
        self._keys: list[int] = []  # The heaviest comes last.
        self._weights: Floats = np.zeros(0, np.float32)
        self._asker, self._has_knob = 0, False
        self._lit: int | None = None

    def take_chat(self, chat: ChatReading) -> None:
        thread = np.zeros(1, np.float32) if chat.thread is None else chat.thread
        heaviest = largest(thread, MOST // (1 + chat.talk.is_writing)).tolist()[::-1]
        self._keys = [key for key in heaviest if thread[key] > FAINTEST or key == chat.thread_end]
        self._weights, self._asker = thread[self._keys], chat.moment - 1
        self._lit = chat.lit_place
        self._has_knob = chat_actions.can_move_thread(chat) and bool(self._keys)

    def describe(self) -> dict[str, str]:
        if not (self.stands and self._keys):
            return {}
        key = self.words.symbol(self.chat.piece(self._keys[-1]))
        told = self.words("cabinet.thread", share=percent(float(self._weights[-1])), key=key)
        return {self.words("name.threads"): told}

    def _top_of(self, place: int) -> QPointF:
        """While the markers are hidden, a thread from one of them starts at the piece after it."""
        galley = self.galley
        sort = galley.sort_at(place) or galley.sort_at(place + 1) or galley.setting.sorts[-1]
        box = galley.box(sort)
        return QPointF(box.center().x(), max(box.top(), galley.area.top()))

    def _curves(self) -> Floats:
        """[thread, the four points of a cubic Bézier curve, xy]"""
        end, curves = self._top_of(self._asker), []
        for start in map(self._top_of, self._keys):
            span, highest = abs(end.x() - start.x()), min(start.y(), end.y())
            peak = highest - min(44 + 0.16 * span, 1.2 * (highest - self.galley.area.top() - 8))
            loop = 60 * (span < 60)  # A thread to the piece itself, or to one over it, bows out.
            corners = (
                (start.x() - loop * (start == end), peak),
                (end.x() + loop * (1 if start == end else -3), peak),
            )
            curves.append([start.toTuple(), *corners, end.toTuple()])
        return np.array(curves, np.float32).reshape(-1, 4, 2)

    def _bounds(self, first: int = 0) -> QRectF:
        points = self._curves()[first:].reshape(-1, 2)
        reach = QRectF(QPointF(*points.min(axis=0)), QPointF(*points.max(axis=0)))
        return reach.adjusted(-20, -20, 20, 16) & self.galley.area.adjusted(-20, 0, 20, 0)

    def body_look(self) -> Hashable:
        return self.version

    def draw_body(self, surface: Surface) -> None:
        if self._keys and not (bounds := self._bounds()).isEmpty():
            surface.once(bounds, self._draw_all)

    def draw(self, surface: Surface) -> None:
        galley = self.galley
        with surface.clipped(galley.area.adjusted(-20, 0, 20, 6)):
            if lit := galley.sort_at(self._lit):
                ring = QPainterPath()
                ring.addRoundedRect(galley.box(lit).adjusted(0, -3, 0, 2), 7, 7)
                surface.outline(ring, pen(theme.SILK_CORE, 4))
            if self._keys and not (bounds := self._bounds(self._first_in_front)).isEmpty():
                surface.once(bounds, self._draw_in_front)
            if self._has_knob:
                at = self._top_of(self._keys[-1])
                surface.sprite("face-handle", at.x(), at.y() + 6, KNOB, KNOB)

    @property
    def _is_draft(self) -> bool:
        return self.chat.talk.is_writing or self.galley.moving

    def _draw_all(self, canvas: Canvas) -> None:
        with canvas.through(THICKER):
            curves = (self._curves() / THICKER.scale).tolist()
            for weight, curve in zip(self._weights.tolist(), curves, strict=True):
                draw_thread(canvas, curve, weight, self._is_draft)

    @property
    def _first_in_front(self) -> int:
        """A thread that passed behind a cover would seem to come from the covered word."""
        return 0 if self.chat.talk.covered else -1

    def _draw_in_front(self, canvas: Canvas) -> None:
        first = self._first_in_front
        curves = (self._curves()[first:] / THICKER.scale).tolist()
        with canvas.through(THICKER):
            for weight, curve in zip(self._weights[first:].tolist(), curves, strict=True):
                stroke = pen(theme.SILK_CORE, max(1.5, thread_width(weight)), 70 if first else 110)
                draw_strand(canvas, thread_path(curve), stroke, self._is_draft)

    @property
    def beads_view(self) -> View:
        return THICKER

    @property
    def in_front_of_beads(self) -> list[QRectF]:
        knob = [self._knob().adjusted(8, 8, -8, 30)] if self._has_knob else []
        return [*knob, *self.galley.written_areas()]

    def beads(self) -> Beads | None:
        is_hidden = self.opacity < 1 or self.state.scene.staged_card or self.galley.settled.moving
        if is_hidden or not self._keys or (bounds := self._bounds(-1)).isEmpty():
            return None
        area = THICKER.transform.inverted()[0].mapRect(bounds)
        return Beads(Weave(self._weights[-1:], self._curves()[-1:] / THICKER.scale, 1), 1, area)

    def _knob(self) -> QRectF:
        middle = self._top_of(self._keys[-1]) + QPointF(0, 6 + KNOB * size.FACE_HANDLE_CENTRE)
        return around(middle, KNOB * size.FACE_HANDLE_RADIUS + 8)

    def targets(self) -> list[Target]:
        if not self._has_knob:
            return []
        state, end, knob = self.state, self._keys[-1], self._knob()
        reach = self._top_of(end).y() + self.galley.setting.size / 2 - knob.center().y()

        def follow_finger(point: QPointF) -> None:
            """The knob stands over its tile, so the finger is taken to be a little lower."""
            sort = self.galley.nearest(point + QPointF(0, 0.6 * reach))
            if sort and sort.tile.place is not None and [sort.tile.place] != self._keys[-1:]:
                chat_actions.move_thread(state, sort.tile.place)

        handle = Target(
            "handle",
            knob,
            lambda _: None,
            follow_finger,
            focusable=True,
            step=lambda by: chat_actions.move_thread(state, end + by),
            label=self.words("name.threads"),
        )
        return [handle]
