"""What a kiosk does while nobody is there: the first minute, worked by the real machine."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import cycle

from attn_machine.exhibit.changes import actions, own_name, text_actions, writing_actions
from attn_machine.exhibit.scene import Running, Tour
from attn_machine.exhibit.state import MachineState
from attn_machine.exhibit.tour import route
from attn_machine.exhibit.tour.minute import MINUTE

NAMES = "maya", "omar", "xiaoyu", "sofia", "kwame"
KEYSTROKE, PAUSE = 0.5, 3.0  # seconds
WORDS_WRITTEN = 4


def demonstration(state: MachineState) -> Iterator[float]:
    """Yield the seconds to wait after each thing that it does."""
    naming, fooling, writing, _ = MINUTE
    for name in cycle(NAMES):
        state.update(Tour())
        route.go_to(state, naming)
        state.update(replace(state.scene.selection, drawer=None))
        yield PAUSE / 2
        for letter in name:
            text_actions.type_text(state, letter)
            yield KEYSTROKE
        own_name.plant(state)
        yield from _until_still(state)
        yield PAUSE

        route.go_to(state, fooling)
        yield PAUSE
        for _ in range(3):
            actions.aim(state, max(1, (state.thread_end(state.asker) or 0) - 1))
            yield PAUSE / 2

        route.go_to(state, writing)
        yield PAUSE / 2
        for _ in range(WORDS_WRITTEN):
            writing_actions.write_a_word(state)
            yield from _until_still(state)
        yield PAUSE

        route.go_to(state, fooling)
        route.free_play(state)
        yield 2 * PAUSE


def _until_still(state: MachineState) -> Iterator[float]:
    yield KEYSTROKE
    while state.scene.tour.running != Running.NOTHING:
        yield KEYSTROKE
