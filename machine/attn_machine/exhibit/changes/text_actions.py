"""What a visitor can do to the text: type it, spell a word or a name into it, or choose it."""

from dataclasses import replace

from attn_machine.asking.inputs import Inputs
from attn_machine.exhibit import cards, sentences
from attn_machine.exhibit.changes import chat_actions, game_actions, swap_actions
from attn_machine.exhibit.last_action import Event, LastAction, Refusal, Topic
from attn_machine.exhibit.scene import Focus, Group, Running
from attn_machine.exhibit.sentences import Sentence
from attn_machine.exhibit.state import MachineState
from attn_machine.exhibit.tour.beat import Typing
from attn_machine.exhibit.tour.books import beat_typing
from attn_machine.text import greeting
from attn_machine.text.alphabet import LETTERS
from attn_machine.text.folding import Change, Reading, read_text
from attn_machine.text.own_word import LONGEST_WORD, planted

KEY_PAGES = 3
LONGEST_ANSWER = 24


def typing_of(state: MachineState) -> Typing:
    if state.scene.shows(cards.Word):
        return Typing.WORD
    if state.scene.in_chat:
        return Typing.CHAT
    if swap_actions.is_swapping(state) and not state.restrained:
        return Typing.SWAP
    return Typing.SLOT if state.restrained else beat_typing(state.scene)


def type_text(state: MachineState, typed: str, replacing: int = 0) -> None:
    """Add `typed` at the end, in place of the last `replacing` characters."""
    if state.scene.shows_a_menu:  # it hides the text
        state.update(state.scene.selection.less_its_top_card())
    if spells_an_answer(state):
        _spell_answer(state, typed, replacing)
        return
    {
        Typing.TEXT: _add_to_text,
        Typing.WORD: _spell_word,
        Typing.GREETING: _spell_greeting,
        Typing.SLOT: _spell_into_slot,
        Typing.CHAT: chat_actions.type_into_chat,
        Typing.SWAP: swap_actions.spell,
        Typing.PICK: game_actions.type_a_pick,
    }[typing_of(state)](state, typed, replacing)


def spells_an_answer(state: MachineState) -> bool:
    """At a large model's receipt, the keys ask "why not this?" and leave the text alone."""
    at_receipt = state.scene.selection.focus == Focus.RECEIPT and state.asker is not None
    return at_receipt and not (state.drawn_whole or state.restrained)


def _spell_answer(state: MachineState, typed: str, replacing: int) -> None:
    """A word brings its own space, so one is put before it if the best guess has one."""
    selection = state.scene.selection
    kept, typed = (
        _without_last(selection.why_not, replacing),
        "".join(filter(str.isprintable, typed)),
    )
    if not selection.why_not and typed[:1].isalnum():
        kept = " " * (state.working or state.label(state.best_guess().token).startswith(" "))
    refusal = Refusal.WORDS_FULL if len(kept + typed) > LONGEST_ANSWER else None
    done = LastAction(refusal=refusal, detail=str(LONGEST_ANSWER) if refusal else "")
    state.update(replace(selection, why_not=(kept + typed)[:LONGEST_ANSWER]), done)


def erase(state: MachineState) -> None:
    type_text(state, "", replacing=1)


def clear(state: MachineState) -> None:
    scene = state.scene
    typed = scene.inputs.text + scene.selection.why_not + scene.chat_view.draft + scene.talk.name
    type_text(state, "", replacing=len(typed) + cards.LONGEST_SWAP)


def _add_to_text(state: MachineState, typed: str, replacing: int) -> None:
    scene, tokenizer = state.scene, state.machine.tokenizer
    begins_anew = scene.tour.fresh and typed.isalpha() and state.drawn_whole
    kept = "" if begins_anew else _without_last(scene.inputs.text, replacing)
    if (last_bet := scene.last_action.bet) is not None and typed not in ("", state.label(last_bet)):
        kept += state.label(
            last_bet
        )  # The visitor is spelling on from the letter that they bet on.
    reading = tokenizer.read(typed, state.machine.shape.n_ctx, after=kept)
    done = LastAction(Topic.TYPE, notes=reading.notes)
    if scene.tour.covered and len(typed) == reading.taken == 1 and not replacing:
        # While the guess is covered, a key is the visitor's own bet.
        bet = LastAction(Topic.GUESSES, Event.BET, token=tokenizer.split(reading.text[-1])[0].id)
        set_inputs(state, scene.inputs, replace(scene.tour, covered=False), bet)
    elif reading.text == kept and not reading.taken and not replacing:
        state.update(done)  # It was turned away whole, so not even the asker changes.
    else:
        inputs = scene.inputs.edited(tokenizer.split(reading.text))
        set_inputs(state, inputs, replace(scene.tour, fresh=False), done)


def _spell_word(state: MachineState, typed: str, replacing: int) -> None:
    scene = state.scene
    reading = read_text(typed, 10 * LONGEST_WORD, after=_without_last(scene.tour.word, replacing))
    letters = "".join(symbol for symbol in reading.text if symbol in LETTERS)
    refusal = Refusal.LETTERS_ONLY if letters != reading.text else None
    text = planted(letters[:LONGEST_WORD] if state.venue.word_filter.passes(letters) else "")
    set_inputs(
        state,
        replace(scene.inputs, tokens=state.machine.tokenize(text)),
        replace(scene.tour, word=letters[:LONGEST_WORD]),
        _noting(reading, Refusal.WORD_FULL if len(letters) > LONGEST_WORD else refusal),
    )


def _spell_greeting(state: MachineState, typed: str, replacing: int) -> None:
    """Once a name has been finished, the next key begins another."""
    tour = state.scene.tour
    reading = read_text(typed, 1000, _without_last(tour.word if tour.naming else "", replacing))
    spaced = reading.text.replace(",", " ").replace(".", " ")
    name = " ".join(spaced.split()) + " " * (spaced.endswith(" ") and not spaced.isspace())
    full, name = len(name) > greeting.LONGEST_NAME, name[: greeting.LONGEST_NAME]
    tour = replace(tour, word=name, naming=True, running=Running.NOTHING)
    done = _noting(reading, Refusal.NAME_FULL if full else None)
    _set_text(state, greeting.begun(name), tour, done)


def _spell_into_slot(state: MachineState, typed: str, replacing: int) -> None:
    """The first key takes the last name away."""
    tour = state.scene.tour
    kept = "" if tour.fresh and typed else _without_last(tour.word, replacing)
    if state.restrained:  # only what the word list can read
        typed = read_text(typed, sentences.LONGEST_NAME + 1).text
    name = (kept + "".join(filter(str.isprintable, typed))).lstrip()
    full, name = len(name) > sentences.LONGEST_NAME, name[: sentences.LONGEST_NAME]
    sentence = tour.sentence or sentences.COPYING
    sentence = sentence if _takes_the_name(state, sentence) else sentences.COPYING
    tour = replace(tour, word=name, sentence=sentence, fresh=False)
    done = LastAction(refusal=Refusal.NAME_FULL if full else None)
    _set_text(state, worded(state, sentence, name), tour, done)


def _takes_the_name(state: MachineState, sentence: Sentence) -> bool:
    return sentence in sentences.FOR_ANY_NAME if state.restrained else sentence.has_slot


def worded(state: MachineState, sentence: Sentence, name: str) -> str:
    return sentence.about(name.strip() if _takes_the_name(state, sentence) else "")


def choose_sentence(state: MachineState, sentence: Sentence) -> None:
    tour = replace(state.scene.tour, sentence=sentence, fresh=True)
    _set_text(state, worded(state, sentence, tour.word), tour, LastAction())


def toggle_space(state: MachineState) -> None:
    inputs = state.scene.inputs
    text = inputs.text[:-1] if inputs.text.endswith(" ") else inputs.text + " "
    set_inputs(state, replace(inputs, tokens=state.machine.tokenize(text)))


def turn_key_page(state: MachineState) -> None:
    selection = state.scene.selection
    state.update(replace(selection, key_page=(selection.key_page + 1) % KEY_PAGES))


def set_inputs(state: MachineState, inputs: Inputs, *groups: Group) -> None:
    """After any change of the text, its last token asks."""
    state.update(inputs, replace(state.scene.selection, letter=None), *groups)


def _set_text(state: MachineState, text: str, *groups: Group) -> None:
    inputs = replace(state.scene.inputs, tokens=state.machine.tokenize(text), aims=frozenset())
    set_inputs(state, inputs, *groups)


def _without_last(text: str, count: int) -> str:
    return text[: max(0, len(text) - count)]


def _noting(reading: Reading, refusal: Refusal | None) -> LastAction:
    """A word that is too long is refused, so no note needs to say that it was cut."""
    notes = tuple(note for note in reading.notes if note.change != Change.CUT)
    return LastAction(notes=notes, refusal=refusal)
