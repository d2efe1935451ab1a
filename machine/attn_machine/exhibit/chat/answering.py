"""How the chatbot answers: it reads the page, fills the glasses, takes one, and starts again."""

from collections.abc import Iterator
from dataclasses import replace
from random import Random
from typing import NamedTuple

from attn_machine.arrays import Floats
from attn_machine.exhibit import public_screen
from attn_machine.exhibit.chat.page import Kind, Page, page_of
from attn_machine.exhibit.chat.questions import year_in
from attn_machine.exhibit.chat.sight import Sight, asked_by
from attn_machine.exhibit.chat.talk import Talk
from attn_machine.exhibit.piece_names import END
from attn_machine.exhibit.state import WITHHELD
from attn_machine.exhibit.venue import Venue
from attn_machine.model.forward import softmax
from attn_machine.model.generation import Writer
from attn_machine.probes import readings
from attn_machine.probes.readings import Guess
from attn_machine.store.machine import Machine
from attn_machine.text.tokenizer import text_of
from attn_machine.text.word_filter import VEIL

GLASSES = 5
SHORTEST = {".": 6, "!": 12}  # A brief answer may end in this mark once it has this many pieces.


class Step(NamedTuple):
    talk: Talk
    sight: Sight


def answering(talk: Talk, machine: Machine, venue: Venue, writer: Writer) -> Iterator[Step | None]:
    """Give each step until the talk stops writing, with pauses between at which to drop it."""
    doubts: dict[int, float] = {}
    while True:
        page = page_of(talk, machine)
        asked = asked_by(talk, page, machine)
        for glance in writer.reading(machine.weights_for_chat, asked.edit, asked.ids):  # noqa: B007
            yield None
        assert glance
        guesses = glasses(glance.logits, talk, machine, venue)
        yield Step(talk, Sight(asked, guesses, glance.pattern))
        if not talk.is_writing:
            return
        doubts[len(asked.ids)] = _doubt(guesses)
        talk = written_on(talk, machine, chosen(guesses, talk))
        if not talk.is_writing and talk.is_brief:
            talk = replace(talk, moment=_resting_place(talk, page_of(talk, machine), doubts))


def glasses(logits: Floats, talk: Talk, machine: Machine, venue: Venue) -> list[Guess]:
    """Each piece is filtered here, before it can be shown or written."""
    tokenizer, page = machine.tokenizer, page_of(talk, machine)
    allowed = public_screen.chat_guesses_allowed(talk, page, machine, venue)
    so_far = text_of(page.tokens[page.answer.start : page.moment_of(talk)])

    def label(guess: Guess) -> str:
        if allowed is not None and guess.token not in allowed:
            return WITHHELD
        if guess.token in tokenizer.ends:
            return END
        return VEIL if venue.word_filter.helps_to_spell(so_far, guess.symbol) else guess.symbol

    likeliest = readings.guesses(softmax(logits), GLASSES, tokenizer.labels)
    return [replace(guess, symbol=label(guess)) for guess in likeliest]


def may_be_written(guess: Guess) -> bool:
    return guess.symbol not in (WITHHELD, VEIL)


def chosen(guesses: list[Guess], talk: Talk) -> Guess:
    """With a seed it draws among the glasses by their chances, so the piece is always on show."""
    if talk.seed is None:
        return guesses[0]
    dice = Random(f"{talk.seed} {talk.last.question} {len(talk.last.written)}")
    return dice.choices(guesses, [guess.chance for guess in guesses])[0]


def written_on(talk: Talk, machine: Machine, guess: Guess) -> Talk:
    """A piece that may not be shown ends the answer. No other is put in its place."""
    page, written = page_of(talk, machine), talk.last.written
    if guess.symbol == VEIL and not machine.tokenizer.labels[guess.token].startswith(" "):
        written = _without_last_word(written, machine)
    if guess.symbol == END or not may_be_written(guess):
        return replace(talk.with_answer(written, ended=True), is_writing=False)
    written += (guess.token,)
    mark = guess.symbol.rstrip("\"”'’")[-1:]
    closes = mark in SHORTEST and (len(written) >= SHORTEST[mark] or bool(talk.last.begun))
    ended = len(written) >= page.room or (talk.is_brief and closes)
    return replace(talk.with_answer(written, ended), is_writing=not ended)


def _without_last_word(written: tuple[int, ...], machine: Machine) -> tuple[int, ...]:
    """The start of a word that turns out to be veiled is taken back."""
    starts = (n for n, token in enumerate(written) if not machine.tokenizer.labels[token].isalpha())
    return written[: max(starts, default=0)]


def _doubt(guesses: list[Guess]) -> float:
    """A choice is worth resting on if it lay between two whole words."""
    words = [g for g in guesses[:2] if g.symbol[:1] == " " and g.symbol[1:].isalpha()]
    length = min((len(guess.symbol) for guess in words), default=0) if len(words) == 2 else 0
    return guesses[1].chance * (1 if length > 4 else 0.3 if length else 0.05)


def _resting_place(talk: Talk, page: Page, doubts: dict[int, float]) -> int | None:
    """A finished answer goes back to the moment that has the most to show."""
    if talk.forks or talk.moved:  # The glasses stay as they were under the finger.
        return min(len(page.ids), max([*talk.forks, talk.moved.place if talk.moved else 0]))
    if talk.name:  # It is the first piece that is not the name's, or else the name's first.
        name = [page.ids[place] for place in page.places_of(Kind.NAME)]
        same = (page.ids[page.answer.start + n :][:1] == (token,) for n, token in enumerate(name))
        return page.answer.start + next((n for n, holds in enumerate(same) if not holds), 0)
    if talk.seed is not None and (year := year_in(page.answer_text)):
        decade = page.answer_text.index(year) + 2
        before = (text_of(page.tokens[page.answer.start : place + 1]) for place in page.answer)
        return page.answer.start + next(n for n, text in enumerate(before) if len(text) > decade)
    return max(page.answer, key=lambda place: doubts.get(place, 0), default=None)
