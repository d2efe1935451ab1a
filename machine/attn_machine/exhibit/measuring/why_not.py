"""The receipt that the scene is about, which may be for one answer's lead over another."""

from functools import lru_cache
from typing import NamedTuple

from attn_machine.asking.inputs import Inputs
from attn_machine.exhibit import cards
from attn_machine.exhibit.state import WITHHELD, MachineState
from attn_machine.model.trace import Trace
from attn_machine.probes.receipt import Receipt
from attn_machine.store.machine import Machine
from attn_machine.text.word_filter import VEIL


class Rival(NamedTuple):
    """The machine guesses one piece at a time, so a longer answer stands by its first."""

    token: int
    pieces: int


def rival_of(state: MachineState) -> Rival | None:
    """Return the answer that was typed or touched, unless it may not be shown."""
    answer = state.scene.selection.why_not
    if not answer or state.asker is None or not state.venue.word_filter.passes(answer):
        return None
    rival = _cut(state.machine, answer)
    return None if rival is None or state.guess_label(rival.token) in (WITHHELD, VEIL) else rival


@lru_cache(maxsize=1)
def _cut(machine: Machine, answer: str) -> Rival | None:
    tokenizer = machine.tokenizer
    if answer in tokenizer.labels:  # A glass may hold a piece that no typing would give.
        return Rival(tokenizer.labels.index(answer), 1)
    tokens = machine.tokenize(answer)[tokenizer.start is not None :]
    return Rival(tokens[0].id, len(tokens)) if tokens else None


def receipt_of(state: MachineState) -> Receipt:
    """It is for the best guess, unless the card has stepped to another. The trace must be whole."""
    card, asker, rival = state.scene.card_of(cards.Receipt), state.asker or 0, rival_of(state)
    token = card.token if card else None
    token = int(state.trace.probs[asker].argmax()) if token is None else token
    versus = rival.token if rival and rival.token != token else None
    return _made_out(state.machine, state.scene.inputs, state.trace, asker, token, versus)


@lru_cache(maxsize=1)
def _made_out(
    machine: Machine, inputs: Inputs, trace: Trace, asker: int, token: int, versus: int | None
) -> Receipt:
    """The lamps, the handles and the sentence all ask for the same one."""
    return Receipt(inputs.weights(machine), trace, asker, token, versus)
