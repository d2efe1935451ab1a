"""The keys of a stop that put a question to a large model's cabinet."""

from dataclasses import replace
from typing import Any

from attn_machine.exhibit.scene import Selection
from attn_machine_ui.toml_files import Table, text_up_to

DEEP_KEYS = "looked_at", "skip_first", "why_not", "senses"
LONGEST_ANSWER, LONGEST_SENTENCE = 300, 10_000


def with_deep_keys(table: Table, selection: Selection, usual: Selection, count: int) -> Selection:
    """`usual` is what the stop's beat shows, and `count` is the number of its tokens."""
    place, skips = table.whole("looked_at", 1, count), table.switch("skip_first")
    senses = table.several("senses", text_up_to(LONGEST_SENTENCE), "two sentences")
    if senses is not None and (len(senses) != 2 or not all(map(str.strip, senses))):
        table.refuse("senses", "a list of two sentences, each ending in the word to compare")
    return replace(
        selection,
        sought=place and place - 1,
        skips_first=usual.skips_first if skips is None else skips,
        why_not=table.text("why_not", LONGEST_ANSWER) or "",
        senses=(senses[0], senses[1]) if senses else usual.senses,
    )


def deep_entries(selection: Selection) -> dict[str, Any]:
    return {
        "looked_at": None if selection.sought is None else selection.sought + 1,
        "skip_first": selection.skips_first,
        "why_not": selection.why_not,
        "senses": list(selection.senses),
    }
