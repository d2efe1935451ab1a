"""Where the case and each slot of its row are at this instant. Every part of the cabinet asks."""

from collections.abc import Collection, Hashable, Sequence

import numpy as np
from PySide6.QtCore import QRectF

from attn_machine.arrays import Doubles
from attn_machine.exhibit.cabinet.arrangement import Opens
from attn_machine.exhibit.cabinet.reading import Reading
from attn_machine.exhibit.cabinet.travel import CRANKED, OPENED, TURN, WORKED, leg_of
from attn_machine.exhibit.scene import Focus
from attn_machine.exhibit.state import MachineState
from attn_machine.exhibit.tour.beat import Feature
from attn_machine.exhibit.tour.books import beat_has
from attn_machine.text import greeting
from attn_machine_assets.dimensions import FACE_SORT_WIDTH
from attn_machine_ui.action_table.navigation import at_the_doors
from attn_machine_ui.cabinet.chat.galley import Galley
from attn_machine_ui.cabinet.storeys import Frame, plan_for
from attn_machine_ui.drawing.motion import QUICK, Motion, clamp
from attn_machine_ui.i18n.words import words_of
from attn_machine_ui.staging.pieces import tile_widths
from attn_machine_ui.staging.staging import Staging

OPENING = 0.6  # seconds
MARGIN = 30  # The row keeps this clear of the posts.
LOW_WIDTH, TOUCHABLE, CROWDED = 92, 54, 36
NEIGHBOURS = 1
QUERY_ROOM = 2  # The query's carriage starts out over this many slots beyond the ghost.
SLOT_COUNTS = 16, 19, 23, 28, 34
PIECE_SIZES, GHOST_WIDTH = (54, 44), 150  # The sizes are for a tall row, and for a low one.


def slot_widths(count: int, room: float, widest: float, in_use: Collection[int]) -> list[int]:
    """Fill the room with slots. Their size seldom changes, so that a key moves no other letter.

    In a crowded row, the letters round those `in_use` keep their size and the rest make way.
    """
    even = int(min(widest, room / next((n for n in SLOT_COUNTS if n >= count), count)))
    if even >= CROWDED or room / count >= CROWDED:
        return [even := max(even, CROWDED)] * int(room // even)
    large = {s for s in range(count) if any(abs(s - used) <= NEIGHBOURS for used in in_use)}
    small = int((room - TOUCHABLE * len(large)) / (count - len(large)))
    return [TOUCHABLE if slot in large else small for slot in range(count)]


class CaseLayout:
    def __init__(self, state: MachineState, motion: Motion, staging: Staging) -> None:
        self._state, self._staging = state, staging
        self.reading = Reading(state)
        sizes = plan_for(self.reading, staging.rest.floor).flat()
        self._sizes, self.rest = motion.quick(sizes), Frame(sizes)
        self._frame = self._sizes.version, self.rest
        self._edges = motion.quick(np.zeros(2))  # They are shares of the case's inner width.
        self._placed: tuple[Hashable, Doubles] = None, np.zeros(0)
        self._asker = motion.quick()
        self.notch = motion.quick()
        self.stepped_back = motion.stately(seconds=1.1)
        self.galley = Galley(motion)
        self.widths: list[int] = []  # These are at rest, with the ghost's and any empty slots.
        self.pieces: list[str] = []
        self.piece_size = 0
        self._in_use: list[int] = []

    def follow(self) -> None:
        state, last = self._state, self.reading
        self.reading = reading = Reading(state)
        sizes = plan_for(reading, self._staging.rest.floor).flat()
        same_motion = last.focus == reading.focus
        self._sizes.seconds = QUICK if same_motion and reading.focus in CRANKED else OPENING
        self._sizes.to(sizes)
        self.rest = Frame(sizes)
        notch = state.scene.selection.notch
        (self.notch.to if same_motion else self.notch.jump)(notch)
        steps_back = reading.focus == Focus.TOWERS and not state.scene.staged_card
        (self.stepped_back.to if steps_back else self.stepped_back.jump)(notch * steps_back)
        self._asker.to(reading.askers_slot or 0)
        self._set_row()
        if reading.chat:
            inside = self.rest.works.adjusted(0, 0, 0, self.rest.type_height)
            self.galley.follow(reading.chat, words_of(state), inside)

    def arrive(self) -> None:
        """Start with every storey shut, so that the cabinet opens as it comes into view."""
        wanted = self._sizes.target
        shut = plan_for(self.reading, self._staging.rest.floor).flat()
        shut[4:] = np.minimum(shut[4:], 40)
        self._sizes.jump(shut)
        self._sizes.to(wanted)

    # What is on show.

    @property
    def shows_type(self) -> bool:
        return self._staging.rest.has_row

    @property
    def shows_works(self) -> bool:
        return self.shows_type and not at_the_doors(self._state)

    @property
    def holds_a_name(self) -> bool:
        return beat_has(self._state.scene, Feature.NAME_SLOTS)

    @property
    def moving(self) -> bool:
        return self._sizes.moving or self.stepped_back.moving or self.galley.moving

    @property
    def is_sliding(self) -> bool:
        """The slots are moving sideways."""
        frame, rest = self.frame, self.rest
        return self._edges.moving or (frame.left, frame.right) != (rest.left, rest.right)

    @property
    def geometry(self) -> Hashable:
        """It changes whenever the case or a slot moves."""
        return self._sizes.version, self._edges.version

    @property
    def version(self) -> Hashable:
        return self.geometry, self._asker.version

    @property
    def tube_slots(self) -> list[int]:
        """The small machine has a tube over each slot, full or empty, but none between twins."""
        labels = self.reading.labels
        count = len(self.widths) if self._state.drawn_whole else len(labels)
        return [n for n in range(count) if n >= len(labels) or labels[n] is not None]

    @property
    def frame(self) -> Frame:
        if self._frame[0] != self._sizes.version:
            self._frame = self._sizes.version, Frame(self._sizes.now)
        return self._frame[1]

    # The row.

    def _set_row(self) -> None:
        state, reading, rest = self._state, self.reading, self.rest
        inner, is_low = rest.works.width(), reading.arrangement.opens != Opens.NOTHING
        room, tour = inner - 2 * MARGIN, state.scene.tour
        count = len(reading.labels) + (0 if reading.twins else max(1, len(reading.run_on[0])))
        count += QUERY_ROOM * (reading.focus == Focus.QUERY)
        if self.holds_a_name:  # There is a slot ready for each letter that is to come.
            count = max(count, 0 if tour.naming else len(greeting.whole(tour.word)) + 1)
        self._choose_slots_in_use()
        if state.drawn_whole:
            widest = LOW_WIDTH if is_low else FACE_SORT_WIDTH
            self.widths = slot_widths(count, room, widest, [*self._in_use, len(reading.labels)])
            if reading.twins:  # The two cabinets share the case evenly.
                self.widths = self.widths[:count]
        else:
            self.pieces = list(map(words_of(state).piece, state.pieces))
            self.piece_size, widths = tile_widths(
                self.pieces, room - GHOST_WIDTH, PIECE_SIZES[is_low], self._in_use
            )
            self.widths = [*widths, GHOST_WIDTH]
        left = (inner - sum(self.widths)) // 2 if state.drawn_whole else MARGIN
        edges = (left + np.cumsum([0, *self.widths])) / inner
        if (more := len(edges) - len(self._edges.now)) != 0:
            self._edges.jump(np.pad(self._edges.now, (0, max(0, more)), "edge")[: len(edges)])
        self._edges.to(edges)

    def _choose_slots_in_use(self) -> None:
        """They are the asker and where its thread would end, for a drag must not move the row."""
        state, reading = self._state, self.reading
        if state.asker is None or reading.twins:
            changed = [reading.twins.changed] if reading.twins else []
            self._in_use = [*changed, *(reading.twin_start + place for place in changed)]
        elif not state.working:
            untouched = state.scene.inputs.is_steered and state.drawn_whole
            if untouched or not state.scene.inputs.is_steered:
                source = state.snapshot(state.scene.inputs.unsteered) if untouched else state
                end = None if state.scene.tour.covered else source.thread_end(state.asker)
                end = end if (sought := state.scene.selection.sought) is None else sought
                self._in_use = [state.asker] if end is None else [state.asker, end]

    @property
    def edges(self) -> Doubles:
        if self._placed[0] != self.geometry:
            frame = self.frame
            edges = frame.inner_left + self._edges.now.astype(float) * frame.works.width()
            self._placed = self.geometry, edges.round(2)
        return self._placed[1]

    def middles(self, slots: Sequence[float] | Doubles) -> Doubles:
        edges = self.edges
        return np.asarray(np.interp(np.add(slots, 0.5), np.arange(len(edges)), edges))

    def middle(self, slot: float) -> float:
        edges = self.edges
        before = max(0, min(int(slot + 0.5), len(edges) - 2))
        return float(
            edges[before] + (edges[before + 1] - edges[before]) * clamp(slot + 0.5 - before)
        )

    @property
    def asker_x(self) -> float:
        return self.middle(float(self._asker))

    def width(self, slot: int) -> int:
        return self.widths[max(0, min(slot, len(self.widths) - 1))]

    def box(self, slot: int) -> QRectF:
        edges, frame = self.edges, self.frame
        left, right = np.interp([slot, slot + 1], np.arange(len(edges)), edges).tolist()
        return QRectF(left, frame.type_top, right - left, frame.type_height)

    def box_at_rest(self, slot: int) -> QRectF:
        slot, rest = max(0, min(slot, len(self.widths) - 1)), self.rest
        left = rest.inner_left + float(self._edges.target[slot]) * rest.works.width()
        return QRectF(round(left), rest.type_top, self.widths[slot], rest.type_height)

    def slot_at(self, x: float) -> int:
        share = (x - self.rest.inner_left) / self.rest.works.width()
        return int(np.searchsorted(self._edges.target, share)) - 1

    # The crank.

    def work_done(self, storey: int) -> float | None:
        """How far the crank has taken that storey's work, or None if nothing is cranked.

        The rods count as storey -1. Past 1, the work is done and the tube above it is filling.
        """
        focus, notch = self.reading.focus, float(self.notch)
        if focus not in CRANKED or self._state.scene.staged_card:
            return None
        first = OPENED if focus == Focus.ROUTE else 0
        notch -= TURN * (storey + 1) * (focus == Focus.ROUTE)
        if notch > WORKED:
            return 1 + clamp((notch - WORKED) / (TURN - WORKED))
        return clamp((notch - first) / (WORKED - first))

    @property
    def level(self) -> float | None:
        """On the route, the tubes are still empty above this line."""
        if self.reading.focus != Focus.ROUTE or self._state.scene.staged_card:
            return None
        frame, (leg, notch) = self.frame, leg_of(float(self.notch))
        if leg >= len(frame.stretches):
            return frame.ceiling
        stretch = frame.stretches[leg]
        if notch > WORKED:
            return stretch.bottom() - stretch.height() * (notch - WORKED) / (TURN - WORKED)
        below = frame.storeys[leg - 1] if leg else frame.rods
        return below.bottom() - below.height() * notch / WORKED
