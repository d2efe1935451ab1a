"""A tokenizer cuts text into the pieces that a machine reads. Each machine brings its own."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from typing import NamedTuple

from attn_machine.errors import InputError
from attn_machine.text.alphabet import ALPHABET
from attn_machine.text.chat import Chat, Frame, Part, Template
from attn_machine.text.folding import Reading, read_text


class Token(NamedTuple):
    id: int  # its row in the embedding
    label: str  # its part of the text


def text_of(tokens: Iterable[Token]) -> str:
    return "".join(token.label for token in tokens)


class Tokenizer(ABC):
    labels: Sequence[str]  # by id: each token alone, as a guess shows it
    start: Token | None = None  # stands before every text, and is no part of it
    ends: frozenset[int] = frozenset()  # A model writes one of these when it has finished.
    rowless: Sequence[str] = ()  # The tokenizer has these pieces, and the model does not.
    template: Template | None = None  # Only a chatbot has one.

    @abstractmethod
    def read(self, typed: str, limit: int, after: str = "") -> Reading:
        """Add what it can of `typed` to the text `after`, keeping the last `limit` tokens."""

    @abstractmethod
    def split(self, text: str) -> tuple[Token, ...]:
        """The tokens of a text that `read` has passed, from the start token on."""

    def split_chat(self, text: str, chat: Chat) -> tuple[Token, ...]:
        """Put a user's words through the `template`, which there must be."""
        raise NotImplementedError

    @cached_property
    def frame(self) -> Frame | None:
        """A machine can hold a conversation if it has a template that works for one."""
        with suppress(InputError):
            return self.template and self.template.frame()
        return None

    def split_parts(self, parts: Sequence[Part]) -> list[tuple[int, int]]:
        """Cut the parts as one text, and give each token's id with the part in which it ends."""
        raise NotImplementedError

    def spelling(self, ids: Iterable[int]) -> Iterator[str]:
        """Give out the text of these tokens as they come, in whole characters."""
        return (self.labels[number] for number in ids)

    def token(self, number: int) -> Token:
        return Token(number, self.labels[number])

    def spelled(self, ids: Iterable[int]) -> tuple[Token, ...]:
        """Where several tokens make whole characters together, the last has them as its label."""
        return tuple(map(self.token, ids))

    def label_after(self, tokens: Sequence[Token], number: int) -> str:
        """Return what this token would add to the text, as a guess shows it."""
        return self.labels[number]

    def clusters(self, tokens: Sequence[Token]) -> list[range]:
        """The places of the tokens, in runs that make whole characters."""
        return [range(place, place + 1) for place in range(len(tokens))]

    def is_whole(self, number: int) -> bool:
        """Whether this token is whole characters by itself."""
        return True

    def newest(self, ids: Sequence[int], limit: int) -> list[int]:
        """What a full machine keeps of a text that it is writing. The start token stays."""
        if self.start and len(ids) > limit:
            return [self.start.id, *ids[len(ids) - limit + 1 :]]
        return list(ids[-limit:])

    def owns(self, tokens: Iterable[Token]) -> bool:
        labels = self.labels
        return all(number < len(labels) and labels[number] == label for number, label in tokens)


class LetterTokenizer(Tokenizer):
    """The small machine's: one token a letter."""

    labels = ALPHABET

    def read(self, typed: str, limit: int, after: str = "") -> Reading:
        return read_text(typed, limit, after)

    def split(self, text: str) -> tuple[Token, ...]:
        return tuple(Token(ALPHABET.index(symbol), symbol) for symbol in text)


BY_LETTER = LetterTokenizer()
