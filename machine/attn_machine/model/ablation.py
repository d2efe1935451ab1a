"""The parts that can be pulled out, and what is added to the tubes in their place."""

from collections.abc import Iterable
from enum import StrEnum, auto
from typing import NamedTuple

from attn_machine.errors import InputError
from attn_machine.model.shape import Head, Shape
from attn_machine.model.sites import BEFORE_LAYERS


class Mlp(NamedTuple):
    layer: int

    @property
    def name(self) -> str:
        return f"MLP{self.layer + 1}"


class Positions(NamedTuple):
    layer: int = BEFORE_LAYERS

    @property
    def name(self) -> str:
        return "positions"


POSITIONS = Positions()
Component = Head | Mlp | Positions  # all are tuples, so any set of them can be sorted


class Ablation(StrEnum):
    ZERO = auto()
    MEAN = auto()  # see `measure/means.py`


def components(shape: Shape) -> list[Component]:
    return [POSITIONS, *shape.heads, *map(Mlp, range(shape.n_layers))]


def component_named(name: str, shape: Shape) -> Component:
    """Read `L2H4`, `MLP1` or `positions`, in any letter case."""
    for component in components(shape):
        if component.name.lower() == name.strip().lower():
            return component
    try:
        return shape.head_named(name)
    except InputError as error:
        mlps = f"MLP1 to {Mlp(shape.n_layers - 1).name}" if shape.n_layers > 1 else "MLP1"
        raise InputError(f"{error}, and can also lose {mlps} or positions") from None


def only_heads(pulled: Iterable[Component]) -> bool:
    return all(isinstance(component, Head) for component in pulled)
