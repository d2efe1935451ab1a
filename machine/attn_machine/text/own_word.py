"""A visitor's own word, planted twice in a sentence. `benchmarks/sentences.py` chose that."""

SENTENCE = "if you see {0} tell {0}"
EXAMPLE_WORD = "zorblat"
SHORTEST_WORD, LONGEST_WORD = 2, 12
LONGEST_NONSENSE = 30  # Twice this many letters still fit in the machine.
LETTERS_GIVEN = 2  # of the second appearance


def usable(word: str) -> str:
    return word if len(word) >= SHORTEST_WORD else EXAMPLE_WORD


def planted(word: str, sentence: str = SENTENCE) -> str:
    """The sentence, broken off in the word's second appearance."""
    word = usable(word)
    return sentence.format(word).removesuffix(word[min(LETTERS_GIVEN, len(word) - 1) :])


def letter_due(word: str, text: str) -> str | None:
    """What would carry the word on, if `text` is still the sentence with more or less of it."""
    whole = SENTENCE.format(usable(word))
    carries_on = whole.startswith(text) and len(whole) - len(usable(word)) <= len(text) < len(whole)
    return whole[len(text)] if carries_on else None


def nearly_twice(typed: str) -> str:
    """Take what was typed before it began again, and repeat it but for its last two letters."""
    first_word = typed.split()[0]
    repeats = (n for n in range(1, len(typed)) if typed[n - 1] == " ")
    again = (n for n in repeats if first_word.startswith(typed[n:].partition(" ")[0] or " "))
    once = typed[: next(again, None)][:LONGEST_NONSENSE].strip()
    return f"{once} {once[: max(1, len(once) - 2)]}"
