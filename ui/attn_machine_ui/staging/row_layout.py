"""Where each letter stands in the face's row of type, at this instant."""

from collections.abc import Collection, Sequence
from dataclasses import replace

import numpy as np
from PySide6.QtCore import QRectF

from attn_machine.arrays import Doubles
from attn_machine.exhibit.state import MachineState
from attn_machine.exhibit.tour.beat import Feature
from attn_machine.exhibit.tour.books import beat_has
from attn_machine.text import greeting
from attn_machine_assets.dimensions import FACE_SORT_WIDTH, FACE_STICK_WIDTH
from attn_machine_ui.drawing.motion import Motion
from attn_machine_ui.i18n.words import words_of
from attn_machine_ui.staging.layout import WIDTH
from attn_machine_ui.staging.pieces import tile_widths
from attn_machine_ui.staging.staging import Mode, Staging, tells_of_heads

LEFT, RIGHT = (WIDTH - FACE_STICK_WIDTH) // 2, (WIDTH + FACE_STICK_WIDTH) // 2
LOW_WIDTH, CHANCE_ROOM = 76, 130  # a low row has the guess's chance beside it
TOUCHABLE, CROWDED = 54, 40
NEIGHBOURS = 2
NAME_SLOTS = 17
TAG_HEIGHT = 52
PIECE_SIZES, GHOST_WIDTHS = (58, 40), (200, 150)  # in a tall row, and in a low one


def slot_widths(count: int, room: float, widest: float, in_use: Collection[int]) -> list[int]:
    """In a crowded row, the letters round those `in_use` keep their size and the rest make way."""
    even = int(min(widest, room / count))
    if even >= CROWDED:
        return [even] * count
    large = {s for s in range(count) if any(abs(s - used) <= NEIGHBOURS for used in in_use)}
    small = int((room - TOUCHABLE * len(large)) / (count - len(large)))
    return [TOUCHABLE if slot in large else small for slot in range(count)]


class RowLayout:
    def __init__(self, state: MachineState, motion: Motion, staging: Staging) -> None:
        self._state, self._staging = state, staging
        self.widths: list[int] = []  # at rest, with the ghost's and any empty slots
        self.pieces: list[str] = []  # under a lamp board, as they are lettered
        self.piece_size = 0
        self.wide_end: int | None = None  # the tile that is kept wide for the thread
        self.edges = motion.quick(np.zeros(state.machine.shape.n_ctx + 2))
        self.tagged = motion.quick()  # 1 while the letters wear their notes

    @property
    def wears_tags(self) -> bool:
        """They would give a covered guess away, and a card leaves no room for them."""
        scene = self._state.scene
        wanted = scene.selection.tags and not scene.tour.covered
        if not self._state.drawn_whole:  # there the chosen head's dials stand in their place
            wanted = tells_of_heads(scene)
        return wanted and not scene.staged_card and self._staging.rest.has_row

    @property
    def holds_a_name(self) -> bool:
        return beat_has(self._state.scene, Feature.NAME_SLOTS)

    def follow(self) -> None:
        self.tagged.to(self.wears_tags)
        if not self._staging.rest.has_row:
            return
        state, tour = self._state, self._state.scene.tour
        count, low = len(state.shown) + 1, self._staging.rest.mode != Mode.FACE
        right, widest = (RIGHT - CHANCE_ROOM, LOW_WIDTH) if low else (RIGHT, FACE_SORT_WIDTH)
        if self.holds_a_name:  # there is a slot ready for each letter that is to come
            count = max(count, NAME_SLOTS, 0 if tour.naming else len(greeting.whole(tour.word)) + 1)
        if not state.drawn_whole:
            self._set_pieces(right - LEFT, low)
        else:
            self.widths = slot_widths(count, right - LEFT, widest, self._in_use())
        # Elsewhere the ghost keeps to the right end, so that it stays under a finger.
        left = (
            (LEFT + right - sum(self.widths)) // 2
            if self.holds_a_name
            else right - sum(self.widths)
        )
        edges = left + np.cumsum([0, *self.widths])
        edges = np.pad(edges, (0, len(self.edges.target) - len(edges)), "edge")
        (self.edges.to if float(self._staging.row_out) > 0.05 else self.edges.jump)(edges)

    def _set_pieces(self, room: float, low: bool) -> None:
        state, ghost = self._state, GHOST_WIDTHS[low]
        self.pieces = list(map(words_of(state).piece, state.pieces))
        if not (state.working or state.scene.inputs.aims):  # a drag must not move the row
            self.wide_end = state.thread_end(state.asker)
        in_use = [place for place in (state.asker, self.wide_end) if place is not None]
        self.piece_size, widths = tile_widths(self.pieces, room - ghost, PIECE_SIZES[low], in_use)
        self.widths = [*widths, ghost]

    def _in_use(self) -> list[int]:
        """The asker, and where its thread would end if left alone: a drag must not move the row."""
        state, inputs = self._state, self._state.scene.inputs
        if state.asker is None:
            return []
        unaimed = state.snapshot(replace(inputs, aims=frozenset())) if inputs.aims else state
        end = unaimed.thread_end(state.asker)
        return [state.asker] if end is None else [state.asker, end]

    @property
    def version(self) -> object:
        return self.edges.version, self._staging.bench.version, self.tagged.version

    def middle(self, slot: float) -> float:
        return float(self.middles([slot])[0])

    def middles(self, slots: Sequence[float]) -> Doubles:
        edges = self.edges.now
        return np.asarray(np.interp(np.add(slots, 0.5), np.arange(len(edges)), edges))

    def box(self, slot: int) -> QRectF:
        left, right = self.edges.now[slot : slot + 2].tolist()
        foot, height = self._staging.bench.now.tolist()
        return QRectF(left, foot - height, right - left, height)

    @property
    def top(self) -> float:
        foot, height = self._staging.bench.now.tolist()
        return float(foot - 1.035 * height)

    @property
    def summit(self) -> float:
        """The top of the type, or of its tags."""
        return self.top - TAG_HEIGHT * float(self.tagged)

    def slot_at(self, x: float) -> int:
        return int(np.searchsorted(self.edges.target, x)) - 1
