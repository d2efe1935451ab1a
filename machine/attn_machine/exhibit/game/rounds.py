"""Deals the five rounds of a game. The same deal always gives the same rounds."""

from dataclasses import dataclass
from enum import StrEnum, auto
from functools import lru_cache
from random import Random

from attn_machine.exhibit.game.passages import COMMON_SENSE, TRAPS

TILES = 4
CONSONANTS = "bcdfghjklmnpqrstvwxz"  # With no vowels, nonsense cannot spell a rude word.


class Kind(StrEnum):
    """These are the rounds, in their order."""

    SENSE = auto()
    WORDS = auto()  # Made-up words are followed by the start of one of them.
    JUMBLE = auto()  # A long run of letters is followed by a piece from its middle.
    TRAP = auto()
    LOOK_ALIKES = auto()  # The last letter has come twice before, and only one of the two fits.

    @property
    def needs_meaning(self) -> bool:
        return self in (Kind.SENSE, Kind.TRAP)


ROUNDS = len(Kind)


@dataclass(frozen=True)
class Round:
    kind: Kind
    text: str
    ending: str
    decoys: str
    meaning: tuple[str, str] = ("", "")  # These are the text and its ending in Chinese.

    @property
    def answer(self) -> str:
        return self.ending[0]

    def tiles(self, machines_guess: str) -> list[str]:
        """The machine's guess is always among them, so it has the same choice as the players."""
        return sorted(list(dict.fromkeys(self.answer + machines_guess + self.decoys))[:TILES])


@lru_cache(maxsize=4 * ROUNDS)
def round_of(deal: int, number: int, language: str) -> Round:
    """Rounds count from 1. Deals go through the passages in turn, so the next game's differ."""
    kind = list(Kind)[number - 1]
    if not kind.needs_meaning:
        return _nonsense(kind, Random(ROUNDS * deal + number))
    pools = COMMON_SENSE if kind == Kind.SENSE else TRAPS
    pool = pools.get(language, pools["en"])
    passage, decoys, *meaning = pool[deal % len(pool)]
    text, ending = passage.split("|")
    begun, _, ended = "".join(meaning).partition("|")
    return Round(kind, text, ending, decoys, (begun, ended))


def _nonsense(kind: Kind, dice: Random) -> Round:
    letters = "".join(dice.sample(CONSONANTS, len(CONSONANTS)))
    if kind == Kind.JUMBLE:
        start = dice.randrange(3, len(letters) - 8)
        text, ending = letters + letters[start : start + 4], letters[start + 4]
        return Round(kind, text, ending, letters[start - 1] + letters[start + 5 : start + 7])
    words = [letters[start : start + 5] for start in range(0, 15 if kind == Kind.WORDS else 20, 5)]
    again, other = dice.sample(range(len(words)), 2)
    if kind == Kind.LOOK_ALIKES:
        words[other] = words[other][:2] + words[again][2] + words[other][3:]
    decoys = "".join(word[3] for word in words) + words[again][4]
    return Round(kind, " ".join([*words, words[again][:3]]), words[again][3:], decoys)
