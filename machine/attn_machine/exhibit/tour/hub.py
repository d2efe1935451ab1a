"""The doors that stand after the first minute, and the ways out of what lies behind them."""

from attn_machine.exhibit.changes import (
    game_actions,
)
from attn_machine.exhibit.state import MachineState
from attn_machine.exhibit.tour.beat import CHAT_DOOR, Beat
from attn_machine.exhibit.tour.books import (
    BEAT_NAMED,
    DOOR_NAMES,
    DOORS,
)
from attn_machine.exhibit.tour.doors.game import GAME
from attn_machine.exhibit.tour.minute import HUB
from attn_machine.exhibit.tour.route import go_to, offers
from attn_machine.store.catalogue import CHATBOT, GPT2

# The last door leads to one of these large models, and has the name that goes with it.
LAST_DOORS = {CHATBOT: DOOR_NAMES[CHAT_DOOR], GPT2: "gpt2"}


def doors_on_offer(state: MachineState) -> list[str]:
    own = [DOOR_NAMES[beats[0].chapter] for beats in DOORS if offers(state.venue, beats[0])]
    return [*own, LAST_DOORS[model]] if (model := _behind_the_last_door(state)) else own


def _behind_the_last_door(state: MachineState) -> str | None:
    """A model that is on the computer comes first. Only away from a kiosk is a download offered."""
    allowed = [name for name in LAST_DOORS if name in state.venue.models]
    at_hand = [name for name in allowed if state.library.can_open(name)]
    return next(iter(at_hand if at_hand or state.venue.kiosk else allowed), None)


def next_door(state: MachineState) -> str | None:
    """Name the first door that is yet to be opened."""
    visited = state.scene.tour.visited
    return next((name for name in doors_on_offer(state) if name not in visited), None)


def go_to_hub(state: MachineState) -> None:
    go_to(state, HUB)


def play_again(state: MachineState) -> None:
    game_actions.deal_again(state)
    go_to(state, GAME[0])


def go_deeper(state: MachineState) -> None:
    if beat := deeper_beat(state):
        go_to(state, beat)


def deeper_beat(state: MachineState) -> Beat | None:
    """The beat of the tour that a door ends by offering, if this venue has its chapter."""
    beat = BEAT_NAMED.get(state.beat.leads_to) if state.beat else None
    return beat if beat and offers(state.venue, beat) else None
