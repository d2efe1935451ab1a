"""Whether a step's experiment came out. The screen and the benchmark both ask here."""

import re

from attn_machine.exhibit.chat.questions import LINES

_PIRATE = re.compile(
    r"\b(a+r+r+g?h?|ahoy|avast|aye|matey|mateys|ye|yer|savvy|scurvy|landlubbers?|hearty|hearties"
    r"|pirates?|swashbuckl\w+|scallywags?|booty|seven seas|high seas)\b|\b(o'|\w+in')(?!\w)",
    re.IGNORECASE,
)


def of_hidden_line(line: str, answer: str) -> str:
    """A pirate is known by a pirate's words. Of any other line, nothing is claimed."""
    if line != LINES["pirate"]:
        return "other"
    return "pirate" if _PIRATE.search(answer) else "plain"


def holds_name(name: str, answer: str) -> bool:
    return bool(re.search(rf"(?<!\w){re.escape(name)}(?!\w)", answer, re.IGNORECASE))


def of_pulling(keeps: bool, name: float, control: float, fact: float) -> str:
    """The copying heads are blamed only if the fact survives, and as many others do less harm."""
    if keeps:
        return "kept"
    return "lost" if fact > 0.5 and control > 2 * name else "unclear"
