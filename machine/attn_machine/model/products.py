"""Matrix products, arranged for speed. A reader may take each one as its docstring's formula.

With a few tokens and a matrix of megabytes, numpy's library spends most of its time rearranging
the matrix. It spends half as long if each column lies together in memory, as `by_columns` has it,
and if the columns are taken a strip at a time. The small machine needs none of this.
"""

import numpy as np

from attn_machine.arrays import Floats

LARGE = 100_000  # numbers in a matrix
STRIP = 64  # columns
FEW = 96  # tokens
MANY = 1_700_000  # With more numbers in the product, gathering the strips costs more than it saves.


def by_columns(matrix: Floats) -> Floats:
    """The same matrix, with each column together in memory."""
    columns = np.empty(matrix.shape[::-1], np.float32)
    for first in range(0, len(matrix), STRIP):  # a strip stays in the processor's cache
        columns[:, first : first + STRIP] = matrix[first : first + STRIP].T
    return columns.T


def product(x: Floats, matrix: Floats) -> Floats:
    """`x @ matrix`. A matrix for each head takes an `x` with one entry on the heads' axis."""
    if matrix.size < LARGE:
        return x @ matrix
    columns = matrix.swapaxes(-1, -2).reshape(-1, x.shape[-1])
    made = _with_columns(x.reshape(-1, x.shape[-1]), columns)
    if matrix.ndim == 2:
        return made.reshape(*x.shape[:-1], len(columns))
    heads, _, d_head = matrix.shape
    return made.reshape(*x.shape[:-3], x.shape[-2], heads, d_head).swapaxes(-2, -3)


def by_head(z: Floats, matrices: Floats) -> Floats:
    """`z @ matrices`, with a matrix for each head. The rows of several texts make one product."""
    if z.ndim != 4 or matrices.size < LARGE:
        return z @ matrices
    texts, heads, tokens, d_head = z.shape
    made = z.swapaxes(0, 1).reshape(heads, -1, d_head) @ matrices
    return made.reshape(heads, texts, tokens, -1).swapaxes(0, 1)


def _with_columns(rows: Floats, columns: Floats) -> Floats:
    if not 1 < len(rows) <= FEW or len(rows) * len(columns) > MANY:
        return rows @ columns.T
    tokens, whole = np.ascontiguousarray(rows.T), len(columns) // STRIP * STRIP
    strips = columns[:whole].reshape(-1, STRIP, len(tokens)) @ tokens
    made = np.empty((len(rows), len(columns)), np.float32)
    made[:, :whole].reshape(len(rows), -1, STRIP)[:] = strips.transpose(2, 0, 1)
    made[:, whole:] = rows @ columns[whole:].T
    return made
