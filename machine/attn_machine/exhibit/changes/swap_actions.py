"""What a visitor can do to a large model's second text, and to the place carried into it."""

from dataclasses import replace

from attn_machine.exhibit import cards
from attn_machine.exhibit.last_action import LastAction, Refusal
from attn_machine.exhibit.measuring.patching import two_texts
from attn_machine.exhibit.scene import Focus
from attn_machine.exhibit.state import MachineState
from attn_machine.probes.patching import Place


def is_swapping(state: MachineState) -> bool:
    return state.scene.card_of(cards.Swap) is not None


def toggle(state: MachineState) -> None:
    """Show the answer's path on the cabinet, or go back to the thread."""
    selection = replace(state.scene.selection, card=None, overlay=None, focus=Focus.THREAD)
    if not is_swapping(state):
        selection = replace(selection, card=cards.Swap(), aside=True, focus=Focus.TWINS)
    state.update(selection, LastAction())


def choose_piece(state: MachineState, place: int) -> None:
    """A second touch swaps in the next of the pieces that are like it, which needs no keyboard."""
    card, texts = cards.Swap(changed=place), two_texts(state)
    if texts and texts.changed == place and texts.becomes in texts.choices and not texts.typed:
        following = (texts.choices.index(texts.becomes) + 1) % len(texts.choices)
        card = replace(card, becomes=texts.choices[following])
    state.update(replace(state.scene.selection, card=card), LastAction())


def spell(state: MachineState, typed: str, replacing: int) -> None:
    """Spell what stands in the second text. The first key takes a beat's example away."""
    card, beat = state.scene.card_of(cards.Swap), state.beat
    if card is None:
        return
    is_example = beat is not None and state.scene.tour.fresh
    kept = "" if is_example and typed else card.instead[: max(0, len(card.instead) - replacing)]
    instead = kept + "".join(filter(str.isprintable, typed))
    done = LastAction()
    if len(instead) > cards.LONGEST_SWAP:
        done = LastAction(refusal=Refusal.WORDS_FULL, detail=str(cards.LONGEST_SWAP))
    card = replace(card, instead=instead[: cards.LONGEST_SWAP], row=None, letter=0)
    tour = replace(state.scene.tour, fresh=False) if is_example else state.scene.tour
    state.update(replace(state.scene.selection, card=card), tour, done)


def carry(state: MachineState, place: Place) -> None:
    card, texts = state.scene.card_of(cards.Swap), two_texts(state)
    if card and texts and place != texts.carried:
        card = card.carrying(place, state.machine.shape)
        state.update(replace(state.scene.selection, card=card), LastAction())
