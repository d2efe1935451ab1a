"""The tag that each letter wears: its note, as read from the machine as it stands."""

from dataclasses import dataclass
from functools import lru_cache

from attn_machine.exhibit.state import MachineState
from attn_machine.probes import notes
from attn_machine.store.machine import Machine
from attn_machine.text.word_filter import VEIL

LEAST_SURE = 0.5  # a tag that is less sure than this is left blank


@dataclass(frozen=True)
class Tag:
    token: int | None  # None if it is blank
    symbol: str  # as it may be shown
    sure: float
    right: bool


@lru_cache(maxsize=128)
def _reader(machine: Machine, step: int) -> notes.NoteReader:
    """Fitted to the whole machine, so that tampering spoils the notes and not their reader."""
    return notes.fit_reader(machine.weights_at(step))


def tags(state: MachineState) -> dict[int, Tag]:
    """By the place of the letter that wears it. The first has nothing before it, and no tag."""
    inputs, found = state.scene.inputs, {}
    chances = _reader(state.machine, inputs.step).chances(state.trace)
    for place in range(1, len(chances)):
        token, sure = int(chances[place].argmax()), float(chances[place].max())
        if sure < LEAST_SURE:
            found[place] = Tag(None, "", sure, False)
        else:
            symbol = VEIL if VEIL in state.shown[place - 1] else state.label(token)
            found[place] = Tag(token, symbol, sure, token == inputs.tokens[place - 1].id)
    return found


def tested(state: MachineState) -> tuple[int, int]:
    """The notes read rightly in unseen strings, and their count, with the machine as it stands."""
    unseen = notes.strings(state.weights, "testing")
    return notes.marked(
        _reader(state.machine, state.scene.inputs.step), state.trace_of_rows(unseen)
    )
