"""Each student's own texts and settings. The same student number always draws the same ones."""

from collections.abc import Sequence
from random import Random
from string import ascii_lowercase
from typing import Any, NamedTuple

from checks import require

N = 25  # A text of the copy test is this many random tokens, said twice.
OPENINGS = "my friend is ", "the cat is ", "her name was ", "we sailed to ", "the king of "


class Attention(NamedTuple):
    text: str
    layer: int  # This and the head count from 0.
    head: int
    temperature: float
    top_k: int
    seed: int


class Pair(NamedTuple):
    clean: str
    corrupted: str
    changed: int  # This is the one position at which the two differ.


class Lesson(NamedTuple):
    text: str
    answer: str
    rate: float


class Bridge(NamedTuple):
    question: str
    fact: str
    builder: str
    seed: int


def attention(student: str) -> Attention:
    rng = _generator(student, "attention")
    name = _name(rng)
    return Attention(
        text=f"{rng.choice(OPENINGS)}{name}. {name[:2]}",
        layer=rng.randrange(2),
        head=rng.randrange(4),
        temperature=rng.choice([0.6, 0.7, 0.8, 1.2, 1.3, 1.4]),
        top_k=rng.randint(4, 8),
        seed=rng.randrange(10**6),
    )


def said_twice(student: str, tokens: Sequence[str], count: int) -> list[str]:
    rng = _generator(student, "copying")
    return ["".join(rng.sample(tokens, N)) * 2 for _ in range(count)]


def common_words(alphabet: Sequence[str]) -> list[str]:
    """A token that is a whole word stays one token, whatever word stands beside it."""
    return [token for token in alphabet[1000:10000] if token[0] == " " and token[1:].isalpha()]


def pair(student: str, model: Any) -> Pair:
    """Draw until the model copies both texts well, since there is otherwise nothing to trace."""
    rng = _generator(student, "patching")
    while True:
        letters = "".join(rng.sample(ascii_lowercase, 9))
        first, second, other = letters[:4], letters[4:8], letters[8]
        clean = f"{first} {second} {first} {second[:2]}"
        corrupted = clean.replace(second[2], other)
        answers = {clean: second[2], corrupted: other}
        if all(model.run(t).probs[-1, model.alphabet.index(a)] > 0.8 for t, a in answers.items()):
            return Pair(clean, corrupted, clean.index(second[2]))


def lesson(student: str) -> Lesson:
    rng = _generator(student, "learning")
    return Lesson(rng.choice(OPENINGS), f"{_name(rng)}.", rng.randint(10, 20) / 100)


def bridge(student: str) -> Bridge:
    rng = _generator(student, "chatbot")
    place, builder = _name(rng).title(), f"{_name(rng)} {_name(rng)}".title()
    fact = f"The {place} Bridge was built by {builder}."
    return Bridge(f"Who built the {place} Bridge?", fact, builder, rng.randrange(10**6))


def _generator(student: str, purpose: str) -> Random:
    number = str(student).strip().upper()
    require(number and student is not ..., "Put your student number between the quotes of STUDENT.")
    return Random(f"{purpose} {number}")


def _name(rng: Random) -> str:
    consonants, vowels = rng.sample("bdflmnstvz", 3), rng.sample("aeiou", 3)
    return "".join(first + second for first, second in zip(consonants, vowels, strict=True))
