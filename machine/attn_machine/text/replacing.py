"""Typing words in place of others, token for token, as activation patching needs."""

import re
from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from attn_machine.text.tokenizer import Token, Tokenizer, text_of

# Chinese has no spaces, so each of its characters counts as a word, and so does each mark.
_WORD = re.compile(r"[^\W\u2e80-\U0010ffff]+|\S")

MOST_TOKENS = 1000  # No typed swap comes near this, so nothing of one is cut.


class Replacement(NamedTuple):
    old: range  # These are the places of the tokens that go.
    new: tuple[Token, ...]

    @property
    def lines_up(self) -> bool:
        return len(self.old) == len(self.new)


def replacement(
    tokenizer: Tokenizer, tokens: Sequence[Token], place: int, typed: str
) -> Replacement:
    """From `place` on, as many words go as were typed. Inside a word, only that one piece goes.

    A word brings its own space, so `typed` gets one if the old word has one.
    """
    run = next(run for run in tokenizer.clusters(tokens) if place in run)
    before, rest = text_of(tokens[: run.start]), text_of(tokens[run.start :])
    typed = " " * rest.startswith(" ") + typed.strip() if typed.strip() else typed
    new = tokenizer.split(tokenizer.read(typed, MOST_TOKENS).text)[tokenizer.start is not None :]
    if before and _WORD.fullmatch(before[-1] + rest[:1]):
        return Replacement(run, new)
    words = [*_WORD.finditer(rest)][: len(_WORD.findall(typed))]
    end = words[-1].end() if words else 1
    ends = accumulate(len(token.label) for token in tokens[run.start :])
    count = next((n for n, so_far in enumerate(ends, start=1) if so_far >= end), len(run))
    return Replacement(range(run.start, run.start + count), new)


def place_of_last(word: str, tokens: Sequence[Token]) -> int | None:
    """Return the place of the token in which the word last begins."""
    begins = text_of(tokens).rfind(word)
    ends = accumulate(len(token.label) for token in tokens)
    return next((place for place, end in enumerate(ends) if 0 <= begins < end), None)
