"""Undo. One key, one whole gesture or one edit of the lesson is one change."""

from collections import deque
from collections.abc import Callable, Collection
from dataclasses import replace
from typing import NamedTuple

from attn_machine.exhibit.last_action import LastAction, Success
from attn_machine.exhibit.scene import Running, Scene
from attn_machine.exhibit.state import MachineState
from attn_machine.store.machine import Machine

DEPTH = 200


class _Checkpoint(NamedTuple):
    scene: Scene
    machine: Machine
    lesson_text: str


class History:
    def __init__(self, state: MachineState) -> None:
        self._state = state
        self._earlier: deque[_Checkpoint] = deque(maxlen=DEPTH)

    @property
    def can_undo(self) -> bool:
        return any(map(self._differs, reversed(self._earlier)))

    def checkpoint(self) -> None:
        """Call before each key or press."""
        state = self._state
        if not self._earlier or self._differs(self._earlier[-1]):
            self._earlier.append(_Checkpoint(state.scene, state.machine, state.venue.lesson_text))

    def forget(self) -> None:
        self._earlier.clear()

    def let_go(self, machines: Collection[Machine]) -> None:
        """What was done on these can no longer be undone, since that would keep them in memory."""
        kept = (each for each in self._earlier if each.machine not in machines)
        self._earlier = deque(kept, DEPTH)

    def undo(self, rewrite_lesson: Callable[[str], None] = lambda _: None) -> None:
        """If the lesson cannot be rewritten, the change stays, and can be undone later."""
        state = self._state
        while self._earlier and not self._differs(self._earlier[-1]):
            self._earlier.pop()
        if not self._earlier:
            return
        earlier, machine, text = self._earlier[-1]
        if edited := text != state.venue.lesson_text:
            rewrite_lesson(text)
        self._earlier.pop()
        around, stop = state.scene.surroundings, _stop_of(earlier)
        if edited and stop is not None:  # the lesson has been read again, with its machines
            machine = state.venue.lesson[stop].machine
        state.show(
            earlier.having(
                replace(around, podium=replace(around.podium, stop=stop)),
                replace(earlier.tour, running=Running.NOTHING),
                LastAction(success=Success.UNDONE),
            ),
            machine,
        )

    def _differs(self, earlier: _Checkpoint) -> bool:
        now = self._state.scene
        return (
            earlier.scene.having(now.surroundings, now.last_action) != now
            or _stop_of(earlier.scene) != _stop_of(now)
            or earlier.machine is not self._state.machine
            or earlier.lesson_text != self._state.venue.lesson_text
        )


def _stop_of(scene: Scene) -> int | None:
    return scene.surroundings.podium.stop
