"""The doors that stand after the first minute, and the ways out of what lies behind them."""

from attn_machine.exhibit.changes import (
    game_actions,
)
from attn_machine.exhibit.state import MachineState
from attn_machine.exhibit.tour.beat import Beat
from attn_machine.exhibit.tour.books import (
    BEAT_NAMED,
    DOOR_NAMES,
    DOORS,
)
from attn_machine.exhibit.tour.doors.game import GAME
from attn_machine.exhibit.tour.minute import HUB
from attn_machine.exhibit.tour.route import go_to, offers
from attn_machine.exhibit.venue import Venue
from attn_machine.store.catalogue import GPT2


def doors_on_offer(venue: Venue) -> list[str]:
    own = [DOOR_NAMES[beats[0].chapter] for beats in DOORS if offers(venue, beats[0])]
    return [*own, "gpt2"] if GPT2 in venue.models else own


def next_door(state: MachineState) -> str | None:
    """Name the first door that is yet to be opened."""
    visited = state.scene.tour.visited
    return next((name for name in doors_on_offer(state.venue) if name not in visited), None)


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
