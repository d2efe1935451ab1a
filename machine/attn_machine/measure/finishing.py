"""Whether a word that comes again in a short sentence is finished, and a moved thread believed."""

from collections.abc import Collection, Iterable, Sequence
from itertools import cycle, product

from attn_machine.measure.copying import Exam
from attn_machine.measure.slices import row_slices
from attn_machine.model.aims import Aim
from attn_machine.model.edits import Edits
from attn_machine.model.forward import forward
from attn_machine.model.shape import Head
from attn_machine.model.weights import Weights
from attn_machine.text.alphabet import LETTERS, encode
from attn_machine.text.own_word import LETTERS_GIVEN, planted


def finished_share(
    weights: Weights, words: Iterable[str], sentences: Iterable[str], given: int = LETTERS_GIVEN
) -> float:
    """Each word in each sentence, which ends with it. One wrong letter after `given` fails it."""
    texts, spans = [], []
    for word, sentence in product(words, sentences):
        text = sentence.format(word)
        texts.append(text)
        spans.append((len(text) - len(word) + given, len(text)))
    exam, finished = Exam.of(texts, spans), 0
    for rows in row_slices(len(texts)):
        guesses = forward(weights, exam.tokens[rows, :-1]).logits.argmax(axis=-1)
        wrong = (guesses != exam.tokens[rows, 1:]) & exam.marked[rows, 1:]
        finished += int((~wrong.any(axis=-1)).sum())
    return finished / len(texts)


def fooled_share(
    weights: Weights, heads: Collection[Head], words: Sequence[str], sentences: Sequence[str]
) -> float:
    """The words take the sentences in turn, and the threads go to each earlier letter in turn.

    The text's first letter is left out: it follows nothing, so no induction head ever fetches it.
    """
    texts = [planted(word, sentence) for word, sentence in zip(words, cycle(sentences))]
    trials = [
        is_fooled(weights, heads, text, place)
        for text in texts
        for place in range(1, len(text) - 1)
        if text[place] in LETTERS
    ]
    return sum(trials) / len(trials)


def is_fooled(weights: Weights, heads: Collection[Head], text: str, place: int) -> bool:
    """Whether moving the last letter's threads to `place` makes that letter the guess."""
    tokens = encode(text)
    aims = [Aim(head, len(text) - 1, place) for head in heads]
    return bool(forward(weights, tokens, Edits(aims=aims)).logits[-1].argmax() == tokens[place])
