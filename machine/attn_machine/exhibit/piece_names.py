"""What the exhibit calls a token that has no text of its own to show."""

import re
from collections.abc import Sequence

from attn_machine.store.machine import Machine
from attn_machine.text.tokenizer import Token
from attn_machine.text.word_filter import VEIL

START, END = "<start>", "<end>"  # the start token, in the text and as a guess
PART = re.compile(r"<part (?P<number>\d+)/(?P<count>\d+) of (?P<text>.+)>", re.DOTALL)


def pieces_of(tokens: Sequence[Token], shown: Sequence[str], machine: Machine) -> tuple[str, ...]:
    """Name each token. Those that share a character are numbered, since bytes say nothing.

    `shown` is each token's label as it may be drawn.
    """
    if not machine.reads_pieces:
        return tuple(shown)
    pieces = []
    for cluster in machine.tokenizer.clusters(tokens):
        text = shown[cluster[-1]]
        for number, place in enumerate(cluster, start=1):
            if tokens[place] == machine.tokenizer.start:
                pieces.append(END if place else START)
            elif len(cluster) == 1 or VEIL in text:
                pieces.append(text)
            else:
                pieces.append(f"<part {number}/{len(cluster)} of {text}>")
    return tuple(pieces)
