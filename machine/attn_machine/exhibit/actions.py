"""What a visitor can do to the text, the heads and the MLPs, by key, touch or drawn button."""

from collections.abc import Iterable
from dataclasses import replace

from attn_machine.exhibit import cards, own_name
from attn_machine.exhibit.big import actions as big
from attn_machine.exhibit.last_action import Event, LastAction, Refusal, Success, Topic
from attn_machine.exhibit.scene import Group
from attn_machine.exhibit.state import MachineState
from attn_machine.model.ablation import Ablation, Component
from attn_machine.model.aims import Aim
from attn_machine.model.shape import Head
from attn_machine.probes.neurons import Neuron, tallest
from attn_machine.store.machine import Machine
from attn_machine.text.alphabet import LETTERS
from attn_machine.text.folding import Change, read_text
from attn_machine.text.own_word import LONGEST_WORD, planted

# The text.


def type_text(state: MachineState, typed: str, replacing: int = 0) -> None:
    """Add `typed` at the end, in place of the last `replacing` characters."""
    if state.scene.shows_a_menu:  # it hides the text
        state.update(state.scene.selection.less_its_top_card())
    scene, text, tokenizer = state.scene, state.scene.inputs.text, state.machine.tokenizer
    if scene.shows(cards.Word):
        _type_word(state, typed, replacing)
        return
    if scene.tour.beat == own_name.BEAT:
        own_name.spell(state, typed, replacing)
        return
    if big.keys_spell_a_name(state):
        big.spell(state, typed, replacing)
        return
    begins_anew = scene.tour.fresh and typed.isalpha() and state.drawn_whole
    kept = "" if begins_anew else text[: max(0, len(text) - replacing)]
    reading = tokenizer.read(typed, state.machine.shape.n_ctx, after=kept)
    if scene.tour.covered and len(typed) == reading.taken == 1 and not replacing:
        # While the guess is covered, a key is the visitor's own bet.
        state.update(
            replace(scene.tour, covered=False),
            replace(scene.selection, letter=None),
            LastAction(Topic.GUESSES, Event.BET, token=tokenizer.split(reading.text[-1])[0].id),
        )
        return
    # Input that was turned away whole changes nothing, not even which letter asks.
    if reading.text == kept and not reading.taken and not replacing:
        state.update(LastAction(Topic.TYPE, notes=reading.notes))
        return
    state.update(
        scene.inputs.edited(tokenizer.split(reading.text)),
        replace(scene.selection, letter=None),
        replace(scene.tour, fresh=False),
        LastAction(Topic.TYPE, notes=reading.notes),
    )


def _type_word(state: MachineState, typed: str, replacing: int) -> None:
    scene, word = state.scene, state.scene.tour.word
    reading = read_text(typed, 10 * LONGEST_WORD, after=word[: max(0, len(word) - replacing)])
    letters = "".join(symbol for symbol in reading.text if symbol in LETTERS)
    refusal = Refusal.LETTERS_ONLY if letters != reading.text else None
    text = planted(letters[:LONGEST_WORD] if state.venue.word_filter.passes(letters) else "")
    state.update(
        replace(scene.tour, word=letters[:LONGEST_WORD]),
        replace(scene.inputs, tokens=state.machine.tokenizer.split(text)),
        replace(scene.selection, letter=None),
        LastAction(
            notes=tuple(note for note in reading.notes if note.change != Change.CUT),
            refusal=Refusal.WORD_FULL if len(letters) > LONGEST_WORD else refusal,
        ),
    )


def erase(state: MachineState) -> None:
    type_text(state, "", replacing=1)


def clear(state: MachineState) -> None:
    type_text(state, "", replacing=len(state.scene.inputs.text))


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
    """At the newest step, unless the visitor has turned the drum back on a run that has grown."""
    inputs, old = state.scene.inputs, state.machine
    if machine.source != old.source or inputs.step >= old.steps[-1]:
        inputs = replace(inputs, step=machine.steps[-1])
    if machine.tokenizer is not old.tokenizer:
        inputs = replace(inputs, tokens=machine.tokenize(inputs.text), aims=frozenset())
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
    state.update(replace(selection, lifted=head, card=card), LastAction(Topic.HEADS, Event.LOOKS))


def toggle_lifted(state: MachineState, head: Head) -> None:
    lift(state, None if state.scene.selection.lifted == head else head)


def step_lifted(state: MachineState, by: int) -> None:
    if not state.drawn_whole:
        heads, lifted = state.machine.shape.heads, state.scene.selection.lifted
        big.choose_head(state, heads[(heads.index(lifted) + by) % len(heads) if lifted else 0])
        return
    choices = [None, *state.machine.shape.heads]
    lift(state, choices[(choices.index(state.scene.selection.lifted) + by) % len(choices)])


def toggle_pulled(state: MachineState, part: Component) -> None:
    pull_only(state, state.scene.inputs.pulled ^ {part})


def pull_only(state: MachineState, parts: Iterable[Component]) -> None:
    inputs = replace(state.scene.inputs, pulled=frozenset(parts))
    state.update(inputs, LastAction(Topic.PULLING, Event.PULLED))


def set_ablation(state: MachineState, ablation: Ablation) -> None:
    inputs = replace(state.scene.inputs, ablation=ablation)
    state.update(inputs, LastAction(Topic.PULLING, Event.PULLED))


def restore(state: MachineState) -> None:
    """Undo all tampering."""
    inputs = replace(state.scene.inputs, pulled=frozenset(), aims=frozenset())
    state.update(inputs, LastAction(Topic.PULLING, Event.PULLED))


def aim(state: MachineState, key: int) -> None:
    """Send all of the lifted head's attention from the asker to `key`, or as far as the baffle."""
    inputs, selection, asker = state.scene.inputs, state.scene.selection, state.asker
    if selection.lifted is None or asker is None:
        return
    heads = state.aimed_together() if selection.together else [selection.lifted]
    aims = {old for old in inputs.aims if old.query != asker or old.head not in heads}
    aims |= {Aim(head, asker, within(key, asker + 1)) for head in heads}
    state.update(
        replace(inputs, aims=frozenset(aims)),
        replace(selection, card=cards.Aim()) if holding_a_thread(state) else selection,
        LastAction(Topic.THREADS, Event.AIMED, refusal=Refusal.BAFFLE if key > asker else None),
    )


def aim_together(state: MachineState, together: bool) -> None:
    """A thread that is moved already takes its fellows along, or lets them go."""
    inputs, selection, fellows = state.scene.inputs, state.scene.selection, state.aimed_together()
    ours = {old for old in inputs.aims if old.query == state.asker and old.head in fellows}
    state.update(replace(selection, together=together), replace(inputs, aims=inputs.aims - ours))
    if moved := [old.key for old in ours if old.head == selection.lifted]:
        aim(state, moved[0])


def holding_a_thread(state: MachineState) -> bool:
    return state.scene.selection.card == cards.Aim(holding=True)


def take_thread(state: MachineState) -> None:
    """Only in its experiment does a touched thread wait for a letter."""
    card = cards.Aim(holding=not holding_a_thread(state))
    state.update(replace(state.scene.selection, card=card), LastAction(Topic.THREADS, Event.LOOKS))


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
