"""A talk as the one long text that the model reads."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property, lru_cache

from attn_machine.exhibit.chat.talk import Exchange, Talk
from attn_machine.store.machine import Machine
from attn_machine.text.chat import Part
from attn_machine.text.tokenizer import Token, Tokenizer, text_of

BRIEF, LONGEST_ANSWER = 32, 128  # pieces


class Kind(Enum):
    MARKER = auto()
    SYSTEM = auto()
    CARD = auto()
    QUESTION = auto()
    NAME = auto()
    BEGUN = auto()
    WRITTEN = auto()


HIDDEN = Kind.MARKER, Kind.SYSTEM  # A chat's own window never shows these.
Spelled = list[tuple[int, Kind]]


@dataclass(frozen=True)
class Page:
    tokens: tuple[Token, ...]
    kinds: tuple[Kind, ...]
    answer: range  # These are the places of what has been written of the last answer.
    room: int  # The last answer may have this many pieces.
    fallen: int  # This many exchanges have fallen off the start.
    is_cut: bool  # Even the rest was too long, as with a wordy template, and has lost its start.

    @cached_property
    def ids(self) -> tuple[int, ...]:
        return tuple(token.id for token in self.tokens)

    @property
    def answer_text(self) -> str:
        return text_of(self.tokens[self.answer.start :])

    def places_of(self, *kinds: Kind) -> list[int]:
        return [place for place, kind in enumerate(self.kinds) if kind in kinds]

    def moment_of(self, talk: Talk) -> int:
        """The place of the piece that is being chosen. One not yet set is past the end."""
        if talk.moment is not None:
            return talk.moment
        return len(self.tokens) - (talk.last.ended and bool(self.answer))


def page_of(talk: Talk, machine: Machine) -> Page:
    return _page(talk, machine.tokenizer, machine.weights_for_chat.shape.n_ctx)


@lru_cache(maxsize=8)
def _page(talk: Talk, tokenizer: Tokenizer, limit: int) -> Page:
    """Whole exchanges fall off until the answer has room, so nothing slides while it writes."""
    wanted, written = min(LONGEST_ANSWER, limit // 4), talk.last.written
    for fallen in range(max(1, len(talk.exchanges))):
        spelled = [each for run in _runs(talk, fallen, tokenizer) for each in run]
        if (start := len(spelled) - len(written)) + wanted <= limit:
            break
    lost = max(0, start + wanted - limit) if start >= limit - 1 else 0
    spelled, start = spelled[lost:], start - lost
    return Page(
        tokenizer.spelled(number for number, _ in spelled),
        tuple(kind for _, kind in spelled),
        range(start, len(spelled)),
        min(BRIEF if talk.is_brief else wanted, limit - 1 - start),
        fallen,
        bool(lost),
    )


def _runs(talk: Talk, fallen: int, tokenizer: Tokenizer) -> Iterator[Spelled]:
    """What the model wrote keeps its own pieces. All the rest is cut as the template's text is."""
    frame = tokenizer.frame
    assert frame
    parts = [(frame.opening, Kind.MARKER), (talk.system, Kind.SYSTEM)]
    if not talk.exchanges:
        yield _cut(tuple(parts), tokenizer)
    parts.append((frame.to_first_question, Kind.MARKER))
    for number, exchange in enumerate(talk.exchanges[fallen:], start=fallen):
        parts += _first_question(talk, exchange) if number == 0 else [_asked(exchange.question)]
        parts += (frame.to_answer, Kind.MARKER), (exchange.begun, Kind.BEGUN)
        yield _cut(tuple(parts), tokenizer)
        yield [(token, Kind.WRITTEN) for token in exchange.written]
        parts = [(frame.to_next_question, Kind.MARKER)]


def _first_question(talk: Talk, exchange: Exchange) -> list[tuple[str, Kind]]:
    card = [(talk.card, Kind.CARD), ("\n", Kind.MARKER)] if talk.card else []
    if not talk.name:
        return [*card, _asked(exchange.question)]
    before, name, after = exchange.question.partition(f" {talk.name}.")
    return [*card, _asked(before), (name[:-1], Kind.NAME), _asked(name[-1:] + after)]


def _asked(text: str) -> tuple[str, Kind]:
    return text, Kind.QUESTION


@lru_cache(maxsize=64)
def _cut(parts: tuple[tuple[str, Kind], ...], tokenizer: Tokenizer) -> Spelled:
    found = tokenizer.split_parts([Part(text, kind is Kind.MARKER) for text, kind in parts])
    return [(token, parts[part][1]) for token, part in found]
