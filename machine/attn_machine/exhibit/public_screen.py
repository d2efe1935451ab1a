"""What an open-ended model may do at a kiosk. The state applies this to every scene that it shows.

A model that learned from the web will finish a hateful sentence in words that no list catches. So
unless staff have set `free_typing`, it writes only short answers to prepared questions, and after
a visitor's own words its only guesses that are shown are those that repeat the text. Whatever the
settings, it reads nothing that is veiled.

Nothing has to mark a text as a visitor's. All text counts as theirs, from the token at which it
parts from what we or the staff prepared, so a new way of typing cannot slip past the rule.
"""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import pairwise

from attn_machine.asking.inputs import Inputs
from attn_machine.exhibit.chat import questions
from attn_machine.exhibit.chat.page import Kind, Page
from attn_machine.exhibit.chat.questions import EXAMPLE_NAME, NAME_BEGUN, NAMED
from attn_machine.exhibit.chat.talk import Talk
from attn_machine.exhibit.sentences import PREPARED
from attn_machine.exhibit.venue import Venue
from attn_machine.store.machine import Machine
from attn_machine.text.sequences import shared_start
from attn_machine.text.tokenizer import Token, Tokenizer
from attn_machine.text.word_filter import VEIL

# With more choices of glass, a patient visitor could steer it to a sentence of their own.
MOST_FORKS = 2


def restrains(machine: Machine, venue: Venue) -> bool:
    return machine.is_open_ended and venue.kiosk and not venue.free_typing


def with_veiled_tokens_unread(inputs: Inputs, shown: Sequence[str], machine: Machine) -> Inputs:
    """`shown` is each token's label as it may be drawn."""
    if not machine.is_open_ended:
        return inputs
    veiled = [
        run
        for run in machine.tokenizer.clusters(inputs.tokens)
        if VEIL in shown[run[-1]] and shown[run[-1]] != inputs.tokens[run[-1]].label
    ]
    return replace(inputs, unread=frozenset(place for run in veiled for place in run))


def guesses_allowed(
    inputs: Inputs, asker: int, machine: Machine, venue: Venue
) -> frozenset[int] | None:
    """The tokens that may be named as guesses after `asker`, or None if any may."""
    if not restrains(machine, venue):
        return None
    so_far = inputs.tokens[: asker + 1]
    if any(shared_start(text, so_far) == len(so_far) for text in _prepared(machine, venue)):
        return None
    return frozenset(
        following.id
        for place, (token, following) in enumerate(pairwise(so_far))
        if token.id == so_far[-1].id and inputs.unread.isdisjoint((place, place + 1))
    )


def may_dwell_on(token: Token, machine: Machine, venue: Venue) -> bool:
    """Whether the screen may show what the model links with this token, such as its neighbours."""
    return not restrains(machine, venue) or any(token in t for t in _prepared(machine, venue))


def brief(talk: Talk, machine: Machine, venue: Venue) -> Talk:
    return replace(talk, is_brief=True) if talk.exchanges and restrains(machine, venue) else talk


def may_fork(forks: Sequence[int], machine: Machine, venue: Venue) -> bool:
    return len(forks) <= MOST_FORKS or not restrains(machine, venue)


def chat_guesses_allowed(
    talk: Talk, page: Page, machine: Machine, venue: Venue
) -> frozenset[int] | None:
    """The pieces that a chatbot may show or write at the moment on show, or None if any may."""
    if not restrains(machine, venue) or _is_prepared(talk, venue):
        return None
    name = [page.ids[place] for place in page.places_of(Kind.NAME)]
    so_far = list(page.ids[page.answer.start : page.moment_of(talk)])
    return frozenset(name[len(so_far) :][:1] if name[: len(so_far)] == so_far else ())


def _is_prepared(talk: Talk, venue: Venue) -> bool:
    """A covered name cannot be seen, so nothing that is written then follows from its words."""
    said = [(each.question, each.begun) for each in talk.exchanges]
    if talk.covered and not talk.moved and said == [(NAMED.format(talk.name), NAME_BEGUN)]:
        said = [(NAMED.format(EXAMPLE_NAME), NAME_BEGUN)]
    staffs = [stop.scene.talk for stop in venue.lesson]
    return (
        len(said) == 1
        and said[0] in {*questions.PREPARED, *(each.last[:2] for each in staffs)}
        and talk.system in {*questions.LINES.values(), *(each.system for each in staffs)}
        and talk.card in {"", questions.CARD, *(each.card for each in staffs)}
    )


def _prepared(machine: Machine, venue: Venue) -> list[tuple[Token, ...]]:
    in_lesson = [stop.scene.inputs.tokens for stop in venue.lesson if stop.machine is machine]
    return [*_split(machine.tokenizer, (*PREPARED, venue.opening_text)), *in_lesson]


@lru_cache(maxsize=1)
def _split(tokenizer: Tokenizer, texts: tuple[str, ...]) -> list[tuple[Token, ...]]:
    return [tokenizer.split(text) for text in texts]
