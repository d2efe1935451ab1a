"""The order in which Tab and a screen reader meet the parts: that in which a letter does."""

from collections.abc import Iterable

from attn_machine_ui.staging.part import Target

# A name that ends in a full stop stands for all that begin so. The storeys and what stands beside
# the case come after the works.
PARTS = (
    "row", "ghost", "move.", "query", "baffle", "dial", "large dial", "handle", "needles", "lens",
    "leaves", "sense.", "clocks", "neighbour.", "glass.", "twins", "crank", "rate", "drum", "lamps",
    "handle.", "lever.", "studs", "first", "storey.rods", "storey.", "fold.", "towers",
)  # fmt: skip


def in_working_order(targets: Iterable[Target]) -> list[Target]:
    """All else comes first, in the order that it had."""
    return sorted(targets, key=_rank)


def _rank(target: Target) -> int:
    kind, dot, _ = target.name.partition(".")
    return next((PARTS.index(name) for name in (target.name, kind + dot) if name in PARTS), -1)
