"""What a visitor can do to the asker, the heads and the MLPs, by key, touch or drawn button."""

from collections.abc import Iterable
from dataclasses import replace

from attn_machine.exhibit import cards
from attn_machine.exhibit.last_action import Event, LastAction, Refusal, Success, Topic
from attn_machine.exhibit.scene import Focus, Group, Lamps
from attn_machine.exhibit.state import MachineState
from attn_machine.exhibit.tour.beat import Feature
from attn_machine.exhibit.tour.books import beat_has
from attn_machine.measure.roles import strongest
from attn_machine.model.ablation import Ablation, Component
from attn_machine.model.aims import Aim
from attn_machine.model.shape import Head
from attn_machine.probes.neurons import Neuron, tallest
from attn_machine.store.machine import Machine

# The asker and its guess.


def ask(state: MachineState, letter: int) -> None:
    count = len(state.scene.inputs.tokens)
    letter = within(letter, count)
    state.update(
        replace(state.scene.selection, letter=letter),
        LastAction(Topic.TYPE if letter >= count - 1 else Topic.BAFFLE, Event.ASKED),
    )


def step_asker(state: MachineState, by: int) -> None:
    ask(state, (state.asker or 0) + by)


def uncover(state: MachineState) -> None:
    state.update(replace(state.scene.tour, covered=False))


def choose_glass(state: MachineState, token: int) -> None:
    selection = state.scene.selection
    state.update(
        replace(selection, card=selection.card and selection.card.with_glass(token)),
        LastAction(Topic.GUESSES, Event.CHANCE, token=token),
    )


# The whole scene, and the caption.


def use_machine(state: MachineState, machine: Machine, *groups: Group) -> None:
    """Show its newest step, unless it has only grown and the visitor has turned the drum back."""
    inputs, old = state.scene.inputs, state.machine
    if machine.source != old.source or inputs.step >= old.steps[-1]:
        inputs = replace(inputs, step=machine.steps[-1])
    if machine.tokenizer is not old.tokenizer:
        inputs = replace(inputs.unsteered, tokens=machine.tokenize(inputs.text))
    state.show(state.scene.having(inputs, *groups), machine)


def tell(
    state: MachineState,
    success: Success | None = None,
    refusal: Refusal | None = None,
    detail: str = "",
) -> None:
    """Put up a notice, and leave the caption as it is."""
    quiet = state.scene.last_action.quietly
    state.update(replace(quiet, success=success, refusal=refusal, detail=detail))


def explain(state: MachineState, topic: Topic, event: Event = Event.GUESS) -> None:
    state.update(LastAction(topic, event))


# Heads and their threads.


def lift(state: MachineState, head: Head | None) -> None:
    selection = state.scene.selection
    card = selection.card and selection.card.with_a_head_lifted()
    state.update(
        replace(selection, lifted=head, card=card, dial=None), LastAction(Topic.HEADS, Event.LOOKS)
    )


def choose_head(state: MachineState, head: Head) -> None:
    """On a lamp board in free play, the head's dials come out with it."""
    selection = replace(state.scene.selection, lifted=head, together=False, dial=None)
    if state.beat is None and selection.focus in (Focus.FACE, Focus.THREAD):
        selection = replace(selection, focus=Focus.DIALS)
    state.update(selection, LastAction(Topic.HEADS, Event.LOOKS))


def light_by(state: MachineState, lamps: Lamps) -> None:
    """Choosing a role also chooses all the heads that have it."""
    selection = replace(state.scene.selection, lamps=lamps, together=lamps.is_role)
    if lamps != state.scene.selection.lamps and selection.focus not in (Focus.DIALS, Focus.MLP):
        selection = replace(selection, focus=Focus.THREAD)  # The other parts have no such lamps.
    if lamps.is_role:
        keenest = strongest(state.roles, state.machine.shape, lamps)
        selection = replace(selection, lifted=keenest, focus=Focus.THREAD)
    state.update(selection, LastAction(Topic.HEADS, Event.LOOKS))


def toggle_lifted(state: MachineState, head: Head) -> None:
    lift(state, None if state.scene.selection.lifted == head else head)


def step_lifted(state: MachineState, by: int) -> None:
    if not state.drawn_whole:
        heads, lifted = state.machine.shape.heads, state.scene.selection.lifted
        choose_head(state, heads[(heads.index(lifted) + by) % len(heads) if lifted else 0])
        return
    choices = [None, *state.machine.shape.heads]
    lift(state, choices[(choices.index(state.scene.selection.lifted) + by) % len(choices)])


def toggle_pulled(state: MachineState, part: Component) -> None:
    pull_only(state, state.scene.inputs.pulled ^ {part})


def chosen_are_out(state: MachineState) -> bool:
    return bool(state.chosen_heads()) and not state.thread_heads()


def toggle_chosen(state: MachineState) -> None:
    pulled, chosen = state.scene.inputs.pulled, set(state.chosen_heads())
    pull_only(state, pulled - chosen if chosen_are_out(state) else pulled | chosen)


def pull_only(state: MachineState, parts: Iterable[Component]) -> None:
    inputs = replace(state.scene.inputs, pulled=frozenset(parts))
    state.update(inputs, LastAction(Topic.PULLING, Event.PULLED))


def set_ablation(state: MachineState, ablation: Ablation) -> None:
    inputs = replace(state.scene.inputs, ablation=ablation)
    state.update(inputs, LastAction(Topic.PULLING, Event.PULLED))


def restore(state: MachineState) -> None:
    """Undo all tampering."""
    inputs = replace(state.scene.inputs.unsteered, pulled=frozenset())
    state.update(inputs, LastAction(Topic.PULLING, Event.PULLED))


def aim(state: MachineState, key: int) -> None:
    """Send all of the lifted head's attention from the asker to `key`, or as far as the baffle."""
    inputs, selection, asker = state.scene.inputs, state.scene.selection, state.asker
    if selection.lifted is None or asker is None:
        return
    if key >= asker and beat_has(state.scene, Feature.NAME_SLOTS):
        return  # The first minute is about looking back, and a thread to the asker cannot be seen.
    heads = state.aimed_together() if selection.together else [selection.lifted]
    aims = {old for old in inputs.aims if old.query != asker or old.head not in heads}
    aims |= {Aim(head, asker, within(key, asker + 1)) for head in heads}
    state.update(
        replace(inputs, aims=frozenset(aims)),
        LastAction(Topic.THREADS, Event.AIMED, refusal=Refusal.BAFFLE if key > asker else None),
    )


def aim_together(state: MachineState, together: bool) -> None:
    """A thread that is moved already takes its fellows along, or lets them go."""
    inputs, selection, fellows = state.scene.inputs, state.scene.selection, state.aimed_together()
    ours = {old for old in inputs.aims if old.query == state.asker and old.head in fellows}
    state.update(replace(selection, together=together), replace(inputs, aims=inputs.aims - ours))
    if moved := [old.key for old in ours if old.head == selection.lifted]:
        aim(state, moved[0])


# MLPs.


def show_neuron(state: MachineState, neuron: Neuron) -> None:
    card = cards.Neuron(neuron.layer * state.machine.shape.d_mlp + neuron.number)
    opened = frozenset({neuron.layer})
    state.update(replace(state.scene.selection, card=card, open_mlps=opened), LastAction())


def toggle_mlp(state: MachineState, layer: int) -> None:
    selection = replace(state.scene.selection, open_mlps=state.scene.selection.open_mlps ^ {layer})
    if layer not in selection.open_mlps:
        state.update(selection, LastAction(Topic.MLP, Event.SHUT))
    elif state.scene.shows(cards.Neuron):
        show_neuron(state, tallest(state.trace, layer, state.asker or 0))
    else:
        state.update(selection, LastAction(Topic.MLP, Event.FIRING, mlp=layer))


def within(index: int, count: int) -> int:
    return max(0, min(index, count - 1))
