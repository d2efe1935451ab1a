"""A model's sizes, and the names of its heads."""

import re
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from attn_machine.errors import InputError
from attn_machine.model.sites import INPUT, Site, after_heads, after_mlp
from attn_machine.text.alphabet import ALPHABET


class Head(NamedTuple):
    """One attention head. The fields count from 0, as arrays do; `name` counts from 1."""

    layer: int
    number: int

    @property
    def name(self) -> str:
        return f"L{self.layer + 1}H{self.number + 1}"

    @property
    def paper_name(self) -> str:
        """As papers on GPT-2 write it, counting from 0."""
        return f"{self.layer}.{self.number}"

    @property
    def both_names(self) -> str:
        return f"{self.name} ({self.paper_name})"


@cache
def _heads(layers: int, each: int) -> tuple[Head, ...]:
    return tuple(Head(layer, number) for layer in range(layers) for number in range(each))


@dataclass(frozen=True)
class Shape:
    """The defaults are the sizes of the default machine."""

    d_vocab: int = len(ALPHABET)
    n_ctx: int = 64
    d_model: int = 32
    n_layers: int = 2
    n_heads: int = 4
    d_head: int = 8
    d_mlp: int = 128

    @property
    def heads(self) -> list[Head]:
        return list(_heads(self.n_layers, self.n_heads))

    @property
    def stream(self) -> list[Site]:
        """The sites along the residual stream, one for each stage before the final norm."""
        layers = range(self.n_layers)
        return [INPUT, *(after(layer) for layer in layers for after in (after_heads, after_mlp))]

    def head_named(self, name: str) -> Head:
        """Read a name such as `L2H4`, in either letter case."""
        match = re.fullmatch(r"L([0-9]{1,4})H([0-9]{1,4})", name.strip(), re.IGNORECASE)
        head = Head(int(match[1]) - 1, int(match[2]) - 1) if match else None
        if head is None or head not in self.heads:
            first, last = self.heads[0].name, self.heads[-1].name
            raise InputError(f"there is no head {name!r}: this machine has {first} to {last}")
        return head


OWN_SHAPES = (Shape(n_layers=1), Shape())  # This program trains machines of these sizes.
