"""What a deep machine's board of lamps shows."""

from typing import NamedTuple

from attn_machine.arrays import Floats
from attn_machine.exhibit.measuring.subjects import brightness
from attn_machine.exhibit.scene import Lamps
from attn_machine.exhibit.state import MachineState
from attn_machine.model.shape import Head


class Phrase(NamedTuple):
    """An entry of a language file. It may quote a token as {key} or {guess}, and a {count}."""

    entry: str
    piece: str = ""
    count: int = 0


class Board(NamedTuple):
    levels: Floats  # [layer, head], up to 1. A lamp below 0 is blue.
    title: Phrase
    legend: Phrase | None = None
    pulled: frozenset[Head] = frozenset()
    chosen: frozenset[Head] = frozenset()
    named: tuple[Head, ...] = ()  # These heads' names are written beside their lamps.


def board_of(state: MachineState) -> Board:
    chosen = state.chosen_heads()
    return Board(
        brightness(state),
        _title(state),
        Phrase("cabinet.pooled", count=len(chosen)) if len(chosen) > 1 else None,
        frozenset(part for part in state.scene.inputs.pulled if isinstance(part, Head)),
        frozenset(chosen),
        tuple(chosen) if len(chosen) == 1 and state.beat is None else (),
    )


def _title(state: MachineState) -> Phrase:
    lamps = state.scene.selection.lamps
    if lamps == Lamps.WRITES and not state.working:
        return Phrase("lamps.writes", state.best_guess().symbol)
    if lamps == Lamps.LOOKS and (end := state.thread_end(state.asker)) is not None:
        return Phrase("lamps.looks", state.pieces[end])
    return Phrase(f"lamps.{lamps}" if lamps and lamps.is_role else "lamps.title")
