"""What a deep machine's board of lamps shows, and which parts lead on it."""

from typing import NamedTuple

import numpy as np

from attn_machine.arrays import Floats
from attn_machine.exhibit.measuring.patching import TwoTexts
from attn_machine.exhibit.measuring.subjects import brightness, place_sought
from attn_machine.exhibit.measuring.why_not import receipt_of
from attn_machine.exhibit.scene import Focus, Lamps
from attn_machine.exhibit.state import MachineState
from attn_machine.model.ablation import Component, component_named
from attn_machine.model.shape import Head

LEADERS = 5
FULL_LAMP = 0.1  # A smaller share of the loss never lights a lamp fully.


class Phrase(NamedTuple):
    """An entry of a language file. It may quote a token as {key} or {guess}, and a {rival}."""

    entry: str
    piece: str = ""
    number: int = 0  # It fills in {count}.
    rival: str = ""


class Board(NamedTuple):
    levels: Floats  # [layer, head], up to 1. A lamp below 0 is blue.
    title: Phrase
    legend: Phrase | None = None
    pulled: frozenset[Head] = frozenset()
    chosen: frozenset[Head] = frozenset()
    named: tuple[Head, ...] = ()  # These heads' names are written beside their lamps.


class Leader(NamedTuple):
    part: Component
    amount: float


def board_of(state: MachineState) -> Board:
    chosen, selection = state.chosen_heads(), state.scene.selection
    legend = Phrase("cabinet.pooled", number=len(chosen)) if len(chosen) > 1 else None
    key = place_sought(state) if selection.lamps == Lamps.LOOKS and not state.working else None
    return Board(
        brightness(state),
        _title(state, key),
        legend,
        frozenset(part for part in state.scene.inputs.pulled if isinstance(part, Head)),
        frozenset(chosen),
        tuple(chosen) if len(chosen) == 1 and state.beat is None else (),
    )


def board_of_swap(texts: TwoTexts, state: MachineState) -> Board:
    """One head seldom brings much back, so the lamps are measured against the best of them."""
    found, shape = texts.map_so_far, state.machine.shape
    shares = np.zeros((shape.n_layers, shape.n_heads), np.float32)
    shares = np.nan_to_num(found.regained(found.heads)) if found else shares
    most, title = round(100 * float(shares.max())), Phrase("lamps.title")
    if found and found.is_lost and not state.working:
        entry = "swap.no_lamps" if texts.map and most < 1 else "swap.lamps"
        title = Phrase(entry, state.best_guess().symbol)
    return Board(
        shares / max(float(np.abs(shares).max()), FULL_LAMP),
        title,
        Phrase("swap.brightest", number=most) if most > 0 and texts.map else None,
        frozenset(part for part in state.scene.inputs.pulled if isinstance(part, Head)),
        frozenset([texts.carried] if isinstance(texts.carried, Head) else []),
    )


def _title(state: MachineState, key: int | None) -> Phrase:
    selection, lamps = state.scene.selection, state.scene.selection.lamps
    if lamps == Lamps.WRITES and not state.working and state.asker is not None:
        receipt = receipt_of(state)
        rival = "" if receipt.versus is None else state.guess_label(receipt.versus)
        entry = "lamps.versus" if rival else "lamps.writes"
        return Phrase(entry, state.guess_label(receipt.token), rival=rival)
    if key is not None:
        entry = "lamps.looks_beyond" if key and selection.skips_first else "lamps.looks"
        return Phrase(entry, state.pieces[key])
    return Phrase(f"lamps.{lamps}" if lamps and lamps.is_role else "lamps.title")


def leaders(state: MachineState) -> list[Leader]:
    """List the heads that look hardest at the word in hand, or the receipt's largest items."""
    shape, focus = state.machine.shape, state.scene.selection.focus
    found: list[Leader] = []
    if state.asker is None or state.working:
        return found
    if focus == Focus.LOOKERS:
        levels = brightness(state).ravel().tolist()
        found = [Leader(*pair) for pair in zip(shape.heads, levels, strict=True)]
    elif focus == Focus.RECEIPT:
        for line in receipt_of(state).lines:
            if line.head or line.is_mlp:
                part = line.head or component_named(line.source, shape)
                found.append(Leader(part, line.amount))
    return sorted((each for each in found if each.amount), key=lambda e: -abs(e.amount))[:LEADERS]
