"""Read whatever was typed or pasted as the machine's 30 symbols, and say what had to change."""

import unicodedata
from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache

from attn_machine.text.alphabet import ALPHABET

APOSTROPHES = "‘’‛ʼ′`´"
# Letters that Unicode does not take apart into a plain letter and an accent.
SPELLED_OUT = {
    "ß": "ss", "æ": "ae", "œ": "oe", "ø": "o", "ł": "l", "đ": "d", "ð": "d", "þ": "th", "ı": "i",
    "ħ": "h",
}  # fmt: skip
_READ_AS = {
    **SPELLED_OUT,
    **dict.fromkeys(APOSTROPHES, "'"),
    # The books were read the same way, so this is what the machine saw in their place.
    **dict.fromkeys("。!?", "."),
    **dict.fromkeys("、;:", ","),
}
# A pasted book must answer at once, so only this many characters at its end are looked at.
LONGEST_READ = 10_000
MOST_EXAMPLES = 6


class Change(StrEnum):
    FOLDED = "folded"  # read as its obvious equivalent
    DIGIT = "digit"  # turned away, as are the next two
    SCRIPT = "script"
    SYMBOL = "symbol"
    CUT = "cut"  # fell off the front of a full machine


_REASONS = {
    Change.DIGIT: "the machine has no digits",
    Change.SCRIPT: "the machine reads only the English letters a to z",
    Change.SYMBOL: "the machine's only marks are space, full stop, comma and apostrophe",
}


@dataclass(frozen=True)
class Note:
    change: Change
    count: int
    examples: tuple[str, ...] = ()  # the first few different characters that it happened to

    def __str__(self) -> str:
        if self.change is Change.CUT:
            return f"cut {self.count:,} from the start: the machine keeps only the end of a text"
        if self.change is Change.FOLDED:
            pairs = (f"{typed!r} to {fold_character(typed)!r}" for typed in self.examples)
            return f"folded {self.count:,}: {', '.join(pairs)}"
        examples = ", ".join(map(repr, self.examples))
        return f"dropped {self.count:,} ({examples}): {_REASONS[self.change]}"


@dataclass(frozen=True)
class Reading:
    text: str
    notes: tuple[Note, ...]
    taken: int  # how many letters the input came to


def read_text(typed: str, limit: int, after: str = "") -> Reading:
    """Add `typed` to the text `after`, keeping the last `limit` letters."""
    unread = max(0, len(typed) - LONGEST_READ)
    letters = [after]
    changed: dict[Change, list[str]] = {}
    for character in unicodedata.normalize("NFC", typed[unread:].replace("\r\n", "\n")):
        folded = fold_character(character)
        letters.append(folded or "")
        if folded != character:
            change = _refusal(character) if folded is None else Change.FOLDED
            changed.setdefault(change, []).append(character)

    notes = [
        Note(change, len(characters), tuple(dict.fromkeys(characters))[:MOST_EXAMPLES])
        for change, characters in changed.items()
    ]
    text = "".join(letters)
    if cut := unread + max(0, len(text) - limit):
        notes.append(Note(Change.CUT, cut))
    return Reading(text[-limit:], tuple(notes), len(text) - len(after))


@lru_cache(maxsize=4096)
def fold_character(character: str) -> str | None:
    """The symbols that a character obviously stands for, or None if there are none."""
    if character.isspace():
        return " "
    if character in _READ_AS:
        return _READ_AS[character]
    if unicodedata.category(character).startswith("S"):
        return None  # ™ and ₨ come apart into letters, but nobody means them so
    pieces = unicodedata.normalize("NFKD", character).lower()
    plain = "".join(_READ_AS.get(c, c) for c in pieces if not unicodedata.combining(c))
    return plain if set(plain) <= set(ALPHABET) else None


def _refusal(character: str) -> Change:
    if character.isalpha():
        return Change.SCRIPT
    return Change.DIGIT if character.isnumeric() else Change.SYMBOL
