"""The places in a run at which its numbers can be read or changed."""

from enum import Enum, auto
from typing import NamedTuple


class Kind(Enum):
    """They stand in the order in which a run reaches them."""

    POSITIONS = auto()  # [token, d_model]: each place's own numbers, which are added to its token's
    ANGLES = auto()  # [token, d_head / 2]: how far rotary positions turn queries and keys
    INPUT = auto()  # [token, d_model]: the stream as it enters the first layer
    SCORES = auto()  # [head, query, key]
    IN_VIEW = auto()  # [head, query, key]: the scores after the mask
    PATTERN = auto()  # [head, query, key]
    RESULT = auto()  # [head, token, d_model]: what each head adds to the stream
    AFTER_HEADS = auto()  # [token, d_model]: the stream
    MLP_OUT = auto()  # [token, d_model]: what the MLP adds to the stream
    AFTER_MLP = auto()  # [token, d_model]: the stream


class Site(NamedTuple):
    layer: int
    kind: Kind

    @property
    def stage(self) -> int:
        """A site on the stream has this index in `Trace.stages`."""
        return 2 * self.layer + (1 if self.kind is Kind.AFTER_HEADS else 2)


BEFORE_LAYERS = -1
INPUT = Site(BEFORE_LAYERS, Kind.INPUT)


def after_heads(layer: int) -> Site:
    return Site(layer, Kind.AFTER_HEADS)


def after_mlp(layer: int) -> Site:
    return Site(layer, Kind.AFTER_MLP)
