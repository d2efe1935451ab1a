"""What a visitor's hand can do to the cabinet."""

from dataclasses import replace

from attn_machine.exhibit import cards
from attn_machine.exhibit.cabinet.travel import (
    CRANKED,
    ENDLESS,
    TURN,
    comes_round,
    is_at_end,
    legs,
    next_station,
)
from attn_machine.exhibit.changes import teaching_actions
from attn_machine.exhibit.changes.actions import within
from attn_machine.exhibit.last_action import Event, LastAction, Topic
from attn_machine.exhibit.measuring.patching import two_texts
from attn_machine.exhibit.scene import Drawer, Focus, Running, Selection, opening_scene
from attn_machine.exhibit.state import MachineState
from attn_machine.model.aims import Turn
from attn_machine.model.shape import Head
from attn_machine.probes.patching import Stretch
from attn_machine.probes.readings import scores_of

FURTHEST_TURN = 60.0  # A dial cannot be turned beyond this score, either way.
_ABOUT = {
    Focus.RODS: LastAction(Topic.TUBES),
    Focus.QUERY: LastAction(Topic.DIALS),
    Focus.DIALS: LastAction(Topic.DIALS, Event.LOOKS),
    Focus.THREAD: LastAction(Topic.HEADS, Event.LOOKS),
    Focus.MLP: LastAction(Topic.MLP, Event.FIRING),
    Focus.DRUM: LastAction(Topic.DRUM, Event.TURNED),
    Focus.PULLING: LastAction(Topic.PULLING, Event.PULLED),
}


# Opening and shutting.


def open_part(state: MachineState, focus: Focus, layer: int | None = None) -> None:
    """Open that part of the cabinet, in this layer if one is given."""
    about = replace(_ABOUT.get(focus, LastAction()), mlp=layer if focus == Focus.MLP else None)
    state.update(with_part_open(state, focus, layer), about)


def open_dial(state: MachineState, key: int) -> None:
    dial = within(key, (state.asker or 0) + 1)
    state.update(replace(with_part_open(state, Focus.DIALS), dial=dial), _ABOUT[Focus.DIALS])


def with_part_open(state: MachineState, focus: Focus, layer: int | None = None) -> Selection:
    selection = replace(_leaving_its_part(state), focus=focus, notch=0, dial=None)
    lifted = selection.lifted or opening_scene(state.machine).selection.lifted
    if layer is not None and focus == Focus.MLP and state.drawn_whole:
        selection = replace(selection, open_mlps=frozenset({layer}))
    if layer is not None and (focus != Focus.MLP or not state.drawn_whole):
        if lifted is None or lifted.layer != layer:
            lifted = next((h for h in state.circuit_heads() if h.layer == layer), Head(layer, 0))
        selection = replace(selection, together=selection.together and state.drawn_whole)
    return replace(selection, lifted=lifted)


def _leaving_its_part(state: MachineState) -> Selection:
    """A beat's card waits aside. Any other belonged to the part that is being left."""
    beat, card = state.beat, state.scene.selection.card
    if beat is None or type(card) is not type(beat.card):
        card = beat.card if beat else None
    return replace(state.scene.selection, card=card, aside=True, overlay=None)


def turn_over(state: MachineState) -> None:
    """Turn from the cabinet to the same machine seen from above, or back."""
    selection, beat = _leaving_its_part(state), state.beat
    if selection.focus != Focus.WHOLE:
        focus = Focus.WHOLE
    elif beat and beat.focus != Focus.WHOLE:
        focus = beat.focus
    elif selection.drawer == Drawer.TRAINING:
        focus = Focus.DRUM
    else:
        focus = (
            Focus.DIALS if selection.lifted else Focus.MLP if selection.open_mlps else Focus.FACE
        )
    state.update(replace(selection, focus=focus))


# The crank, the query and the step back.


def travel_to(state: MachineState, notch: int, running: Running = Running.NOTHING) -> None:
    scene = state.scene
    if comes_round(scene.selection.focus, notch):
        teaching_actions.take_a_step(state, running)
    else:
        state.update(replace(scene.selection, notch=notch), replace(scene.tour, running=running))


def step_travel(state: MachineState, by: int) -> None:
    """A crank goes to its next station. Anything else goes one notch."""
    selection = state.scene.selection
    cranks = selection.focus in CRANKED
    travel_to(state, next_station(selection.notch, by) if cranks else selection.notch + by)


def has_arrived(state: MachineState) -> bool:
    """A crank with no end has arrived once it has been turned enough."""
    is_endless = state.scene.selection.focus in ENDLESS
    return teaching_actions.has_had_enough(state) if is_endless else _is_at_end(state)


def _is_at_end(state: MachineState) -> bool:
    selection = state.scene.selection
    return is_at_end(selection.focus, selection.notch, state.asker, state.machine.shape)


def travel_on(state: MachineState) -> None:
    """Do what a touch does: go on a step, or from the end go back to the start."""
    scene = state.scene
    if scene.tour.running == Running.TURNING:  # A quick tap finishes this turn, and is not lost.
        step_travel(state, 1)
        if _is_at_end(state):
            return
    arrived = _is_at_end(state)
    if scene.selection.focus in CRANKED and not scene.surroundings.reduced_motion:
        (rewind if arrived else turn_on)(state)
    elif arrived:
        travel_to(state, 0)
    else:
        step_travel(state, 1)


def turn_on(state: MachineState) -> None:
    notch = state.scene.selection.notch + 1
    goes_on = notch % TURN and state.scene.selection.focus in CRANKED
    travel_to(state, notch, Running.TURNING if goes_on else Running.NOTHING)


def rewind(state: MachineState) -> None:
    selection = state.scene.selection
    notch = max(0, selection.notch - (legs(selection.focus, state.machine.shape) or 1))
    travel_to(state, notch, Running.REWINDING if notch else Running.NOTHING)


# Letters and stretches of tube.


def can_rearrange(state: MachineState) -> bool:
    """The start token stays first, and at a kiosk visitors make no sentences of their own."""
    first = state.machine.tokenizer.start is not None
    return not state.restrained and state.asker is not None and state.asker >= first


def move_letter(state: MachineState, place: int) -> None:
    """Take the asker out of the text and put it back at this place. The word in hand stays so."""
    inputs, tokenizer, asker = state.scene.inputs, state.machine.tokenizer, state.asker or 0
    place = max(int(tokenizer.start is not None), within(place, len(inputs.tokens)))
    if place == asker or not can_rearrange(state):
        return
    order = list(range(len(inputs.tokens)))
    order.insert(place, order.pop(asker))
    selection = state.scene.selection
    sought = None if selection.sought is None else order.index(selection.sought)
    state.update(
        inputs.edited(tokenizer.spelled(inputs.tokens[at].id for at in order)),
        replace(selection, letter=place, sought=sought),
        LastAction(Topic.TUBES, Event.ASKED),
    )


def slide_lens(state: MachineState, stage: int) -> None:
    state.update(replace(state.scene.selection, notch=stage), LastAction())


def change_letter(state: MachineState, place: int) -> None:
    """Choose the letter in which the twins differ. A second touch makes it the next symbol."""
    if (card := state.scene.card_of(cards.Patching)) and (texts := two_texts(state)):
        place = within(place, len(state.shown))
        becomes = (
            (texts.becomes + 1) % state.machine.shape.d_vocab if place == texts.changed else None
        )
        changed = replace(card, changed=place, becomes=becomes)
        state.update(replace(state.scene.selection, card=changed), LastAction())


def carry(state: MachineState, stretch: Stretch | None) -> None:
    """Carry a stretch of tube from the first text to its twin, or with None put it back."""
    if card := state.scene.card_of(cards.Patching):
        card = card.carrying(stretch, state.machine.shape) if stretch else replace(card, row=None)
        state.update(replace(state.scene.selection, card=card), LastAction())


# Dials.


def choose_dial(state: MachineState, key: int) -> None:
    dial = within(key, (state.asker or 0) + 1)
    state.update(replace(state.scene.selection, dial=dial), LastAction(Topic.DIALS, Event.LOOKS))


def is_turned(state: MachineState, key: int) -> bool:
    head, turns = state.scene.selection.lifted, state.scene.inputs.turns
    return any((turn.head, turn.query, turn.key) == (head, state.asker, key) for turn in turns)


def touch_dial(state: MachineState, key: int) -> None:
    """Turn it until it ties with its strongest rival, or let it go if it has been turned."""
    if (head := state.scene.selection.lifted) and state.asker is not None:
        turn_dial(state, key, None if is_turned(state, key) else _best_rival(state, head, key))


def turn_dial(state: MachineState, key: int, score: float | None) -> None:
    """Set the lifted head's score for `key`, or with None let it go.

    Heads that share its job would otherwise cover for it, so theirs are given the same lead.
    """
    inputs, selection, asker = state.scene.inputs, state.scene.selection, state.asker
    if selection.lifted is None or asker is None or key > asker:
        return
    heads = state.aimed_together() if selection.together else [selection.lifted]
    turns = {t for t in inputs.turns if (t.query, t.key) != (asker, key) or t.head not in heads}
    if score is not None:
        score = max(-FURTHEST_TURN, min(score, FURTHEST_TURN))
        lead = score - _best_rival(state, selection.lifted, key)
        turns |= {Turn(h, asker, key, round(_best_rival(state, h, key) + lead, 2)) for h in heads}
    # A thread that was moved by hand would overrule the dials.
    aims = frozenset(aim for aim in inputs.aims if aim.query != asker or aim.head not in heads)
    state.update(
        replace(inputs, turns=frozenset(turns), aims=aims),
        replace(selection, dial=key),
        LastAction(Topic.DIALS, Event.LOOKS),
    )


def _best_rival(state: MachineState, head: Head, key: int) -> float:
    asker = state.asker or 0
    scores = scores_of(state.trace, head, asker)[: asker + 1].tolist()
    return float(max(scores[:key] + scores[key + 1 :], default=scores[key]))
