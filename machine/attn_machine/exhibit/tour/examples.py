"""Tells which prepared text is on the row, so that a language may say what it means."""

from collections.abc import Iterator
from typing import NamedTuple

from attn_machine.exhibit.sentences import COPYING, ON_OFFER, PIECES, SENSES, TOWER
from attn_machine.exhibit.tour.beats import STORY_OPENING, TWICE
from attn_machine.exhibit.tour.doors.teaching import OPENING
from attn_machine.text import greeting, own_word


class Example(NamedTuple):
    key: str  # It names the meaning in a language file.
    lead: str
    last_word: str = ""  # The machine is often left to finish it.
    name: str = ""


class Found(NamedTuple):
    example: Example
    begun: str | None = None  # This much of an unfinished last word is on the row.
    goes_on: bool = False  # Other text follows, of which nothing is known.


def example_in(text: str, word: str) -> Found | None:
    """`word` is the visitor's own. An example that accounts for all of the text comes first."""
    opening = None
    for example in _examples(word.strip()):
        whole = (example.lead + example.last_word).rstrip()
        if text.rstrip() == whole:
            return Found(example)
        if whole.startswith(text) and text.startswith(example.lead.rstrip()):
            return Found(example, begun=text[len(example.lead) :])
        # One more letter would make its last word another word.
        if not opening and text.startswith(whole) and text[len(whole)] in " .,!?\n":
            opening = Found(example, goes_on=True)
    return opening


def _examples(word: str) -> Iterator[Example]:
    """Of two that begin alike, the longer comes first."""
    for name in filter(None, (word, greeting.EXAMPLE_NAME)):
        yield Example("greeting", greeting.begun(name) + greeting.GOODBYE, name, name)
        yield Example("hello", greeting.HELLO, name, name)
        yield Example("story", greeting.story_about(name), name=name)
    for name in (own_word.usable(word), own_word.EXAMPLE_WORD):
        yield Example("own_word", own_word.SENTENCE.format(name).removesuffix(name), name, name)
    yield Example("friend", greeting.FRIEND)
    yield Example("alice", OPENING)
    yield Example("once", STORY_OPENING)
    yield Example("once", "Once upon a ", "time")
    yield Example("zebra", "the zebra saw the ", "zebra")
    yield Example("queen", "the queen. the ", "queen")
    yield Example("money_bank", SENSES[0])
    yield Example("river_bank", SENSES[1])
    yield Example("loan_bank", SENSES[2])
    yield Example("fox", "the quick brown ", "fox")
    first_time = TWICE[: len(TWICE) // 2]
    yield Example("nonsense", f"{first_time} ", first_time)
    for key, sentence in {"pieces": PIECES, "tower": TOWER, **ON_OFFER}.items():
        for given in (word, ""):
            text, name = sentence.about(given), sentence.name_for(given)
            if sentence == COPYING:
                yield Example(key, text.removesuffix("Z"), "Zorblat", name)
            else:
                yield Example(key, text, name=name)
