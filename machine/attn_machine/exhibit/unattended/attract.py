"""What a kiosk does while nobody is there: it works the first minute, and then each door."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import cycle

from attn_machine.exhibit.changes import (
    actions,
    cabinet_actions,
    game_actions,
    own_name,
    text_actions,
)
from attn_machine.exhibit.game.table import round_on_show
from attn_machine.exhibit.scene import Running, Tour
from attn_machine.exhibit.state import MachineState
from attn_machine.exhibit.tour import route
from attn_machine.exhibit.tour.books import DOOR_NAMES, DOORS
from attn_machine.exhibit.tour.minute import MINUTE

NAMES = "maya", "omar", "xiaoyu", "sofia", "kwame"
KEYSTROKE, PAUSE = 0.5, 3.0  # seconds
Scenario = Iterator[float]  # It yields the seconds to wait after each thing that it does.


def demonstration(state: MachineState) -> Scenario:
    for name in cycle(NAMES):
        yield from _naming(state, name)
        yield from _fooling(state)
        for first in (beats[0] for beats in DOORS if route.offers(state.venue, beats[0])):
            route.go_to(state, first)
            state.update(replace(state.scene.selection, drawer=None))
            yield PAUSE / 2
            if best_moment := _BEST_MOMENTS.get(DOOR_NAMES[first.chapter]):
                yield from best_moment(state)
            yield PAUSE


def _naming(state: MachineState, name: str) -> Scenario:
    state.update(Tour())
    route.go_to(state, MINUTE[0])
    state.update(replace(state.scene.selection, drawer=None))
    yield PAUSE / 2
    for letter in name:
        text_actions.type_text(state, letter)
        yield KEYSTROKE
    own_name.plant(state)
    yield from _until_still(state)
    yield PAUSE


def _fooling(state: MachineState) -> Scenario:
    route.go_to(state, MINUTE[1])
    yield PAUSE
    for _ in range(3):
        end = state.thread_end(state.asker) or 0
        actions.aim(state, end - 1 if end > 1 else (state.asker or 0) - 1)
        yield PAUSE / 2


def _cranking_through(state: MachineState) -> Scenario:
    while not cabinet_actions.has_arrived(state):
        cabinet_actions.travel_on(state)
        yield from _until_still(state)


def _pulling_the_copiers(state: MachineState) -> Scenario:
    for head in sorted(state.copiers) or state.thread_heads():
        actions.toggle_pulled(state, head)
        yield PAUSE / 2


def _playing_two_rounds(state: MachineState) -> Scenario:
    """A game that is not finished is never counted in the day's tally."""
    game_actions.pick(state, round_on_show(state.scene).answer)
    yield PAUSE
    route.step(state, 1)
    yield PAUSE
    game_actions.pick(state, round_on_show(state.scene).answer)


def _until_still(state: MachineState) -> Scenario:
    yield KEYSTROKE
    while state.scene.tour.running != Running.NOTHING:
        yield KEYSTROKE


_BEST_MOMENTS: dict[str, Callable[[MachineState], Scenario]] = {
    "inside": _cranking_through,
    "break": _pulling_the_copiers,
    "teach": _cranking_through,
    "beat": _playing_two_rounds,
}
