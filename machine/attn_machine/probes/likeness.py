"""How alike two lists of numbers are: the cosine of the angle between them."""

import numpy as np

from attn_machine.arrays import Floats


def likeness(rows: Floats, other: Floats) -> Floats:
    """Compare each row with `other`, or with its own row of it. 1 is the very same direction."""

    def dots(first: Floats, second: Floats) -> Floats:
        return np.asarray(np.einsum("...i,...i", first, second))

    lengths = np.sqrt(dots(rows, rows) * dots(other, other))
    return np.asarray((dots(rows, other) / np.maximum(lengths, 1e-12)).clip(-1, 1))
