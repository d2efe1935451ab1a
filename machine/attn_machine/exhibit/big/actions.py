"""What a visitor can do only to a big machine, or does to it in another way."""

from dataclasses import replace

from attn_machine.exhibit import sentences
from attn_machine.exhibit.last_action import Event, LastAction, Refusal, Topic
from attn_machine.exhibit.scene import Group, Lamps, Tally
from attn_machine.exhibit.sentences import Sentence
from attn_machine.exhibit.state import MachineState
from attn_machine.measure.repeats import as_many_others
from attn_machine.measure.roles import strongest, with_role
from attn_machine.model.shape import Head
from attn_machine.text.folding import read_text

NAMING_BEAT = "pieces"
KEY_PAGES = 3

# The text.


def keys_spell_a_name(state: MachineState) -> bool:
    return state.restrained or state.scene.tour.beat == NAMING_BEAT


def spell(state: MachineState, typed: str, replacing: int) -> None:
    """Into the sentence's slot. The first key takes the last name away."""
    tour = state.scene.tour
    kept = "" if tour.fresh and typed else tour.word[: max(0, len(tour.word) - replacing)]
    if state.restrained:  # only what the word list can read
        typed = read_text(typed, sentences.LONGEST_NAME + 1).text
    name = (kept + "".join(filter(str.isprintable, typed))).lstrip()
    full, name = len(name) > sentences.LONGEST_NAME, name[: sentences.LONGEST_NAME]
    sentence = tour.sentence or sentences.COPYING
    sentence = sentence if _takes_the_name(state, sentence) else sentences.COPYING
    _set(state, sentence, name, False, LastAction(refusal=Refusal.NAME_FULL if full else None))


def _takes_the_name(state: MachineState, sentence: Sentence) -> bool:
    return sentence in sentences.FOR_ANY_NAME if state.restrained else sentence.has_slot


def worded(state: MachineState, sentence: Sentence, name: str) -> str:
    return sentence.about(name.strip() if _takes_the_name(state, sentence) else "")


def choose_sentence(state: MachineState, sentence: Sentence) -> None:
    _set(state, sentence, state.scene.tour.word, True, LastAction())


def _set(state: MachineState, sentence: Sentence, name: str, fresh: bool, done: LastAction) -> None:
    scene, tokens = state.scene, state.machine.tokenize(worded(state, sentence, name))
    state.update(
        replace(scene.inputs, tokens=tokens, aims=frozenset()),
        replace(scene.selection, letter=None),
        replace(scene.tour, word=name, sentence=sentence, fresh=fresh),
        done,
    )


def toggle_space(state: MachineState) -> None:
    inputs = state.scene.inputs
    text = inputs.text[:-1] if inputs.text.endswith(" ") else inputs.text + " "
    state.update(
        replace(inputs, tokens=state.machine.tokenize(text)),
        replace(state.scene.selection, letter=None),
    )


def write_piece(state: MachineState) -> None:
    writing = state.scene.writing
    token = writing.sampling.pick(state.trace.logits[-1], state.dice)
    add_piece(state, token, replace(writing, with_cache=Tally(writing.with_cache.letters + 1)))


def add_piece(state: MachineState, token: int, *groups: Group) -> None:
    """As it is, where typing its letters might have the text cut in another way."""
    scene, tokenizer = state.scene, state.machine.tokenizer
    ids = (each.id for each in scene.inputs.tokens)
    tokens = tokenizer.spelled(tokenizer.newest([*ids, token], state.machine.shape.n_ctx))
    state.update(
        scene.inputs.edited(tokens),
        replace(scene.selection, letter=None),
        LastAction(),
        *groups,
    )


def turn_key_page(state: MachineState) -> None:
    selection = state.scene.selection
    state.update(replace(selection, key_page=(selection.key_page + 1) % KEY_PAGES))


# The lamps.


def choose_head(state: MachineState, head: Head) -> None:
    selection = replace(state.scene.selection, lifted=head, together=False)
    state.update(selection, LastAction(Topic.HEADS, Event.LOOKS))


def light_by(state: MachineState, lamps: Lamps) -> None:
    """Choosing a role also chooses all the heads that have it."""
    selection = replace(state.scene.selection, lamps=lamps, together=lamps.is_role)
    if lamps.is_role:
        keenest = strongest(state.roles, state.machine.shape, lamps)
        selection = replace(selection, lifted=keenest)
    state.update(selection, LastAction(Topic.HEADS, Event.LOOKS))


def chosen_are_out(state: MachineState) -> bool:
    return bool(state.chosen_heads()) and not state.thread_heads()


def toggle_chosen(state: MachineState) -> None:
    inputs, chosen = state.scene.inputs, set(state.chosen_heads())
    pulled = inputs.pulled - chosen if chosen_are_out(state) else inputs.pulled | chosen
    state.update(replace(inputs, pulled=pulled), LastAction(Topic.PULLING, Event.PULLED))


def copiers(state: MachineState) -> frozenset[Head]:
    return frozenset(with_role(state.roles, state.machine.shape, Lamps.INDUCTION))


def others(state: MachineState) -> frozenset[Head]:
    """As many heads as copy, from among those that do not."""
    return frozenset(as_many_others(state.machine.shape, sorted(copiers(state))))
