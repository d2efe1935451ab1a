"""Many altered runs of one text go up the layers together, and each does only the work it must.

A run joins at the layer in which it was altered, and holds only the letters from the altered one to
the asker. The text's own keys and values serve for the letters before those. Large products are
several times quicker, row for row, than small ones, so the runs share one pass through each MLP.
"""

from collections.abc import Generator, Sequence
from typing import NamedTuple

import numpy as np

from attn_machine.arrays import Floats
from attn_machine.model.edits import Edits
from attn_machine.model.forward import KVCache, attention, mlp, norm, read_out, rotation
from attn_machine.model.sites import BEFORE_LAYERS, Kind, Site
from attn_machine.model.trace import Trace
from attn_machine.model.weights import Weights


class Run(NamedTuple):
    site: Site  # on the stream
    tubes: Floats  # [letter, d_model]: the stream there, in the letters that end with the asker


def climbing(
    runs: Sequence[Run], text: Trace, asker: int, weights: Weights, edit: Edits
) -> Generator[None, None, Floats]:
    """Return the asker's logits in each run. It pauses after every layer."""
    rising = {n: run.tubes for n, run in enumerate(runs) if run.site.layer == BEFORE_LAYERS}

    def joining(site: Site) -> dict[int, Floats]:
        return {n: run.tubes for n, run in enumerate(runs) if run.site == site}

    for layer, block in enumerate(weights.blocks):
        for length in {len(tubes) for tubes in rising.values()}:
            alike = {n: tubes for n, tubes in rising.items() if len(tubes) == length}
            letters = slice(asker + 1 - length, asker + 1)
            heard = _after_heads(np.stack([*alike.values()]), letters, layer, text, weights, edit)
            rising.update(zip(alike, heard, strict=True))
        rising |= joining(Site(layer, Kind.AFTER_HEADS))
        if block is weights.blocks[-1]:  # No head is left to read the other letters.
            rising = {n: tubes[-1:] for n, tubes in rising.items()}
        if rising:
            rows = np.concatenate([*rising.values()])
            rows += mlp(norm(rows, block.ln2), block.mlp, layer, edit).out
            ends = np.cumsum([len(tubes) for tubes in rising.values()])
            rising = dict(zip(rising, np.split(rows, ends[:-1]), strict=True))
            yield
        rising |= joining(Site(layer, Kind.AFTER_MLP))
    return read_out(np.stack([rising[n][-1] for n in range(len(runs))]), weights)[1]


def _after_heads(
    tubes: Floats, letters: slice, layer: int, text: Trace, weights: Weights, edit: Edits
) -> Floats:
    """Add a layer's heads to `tubes`, which is [run, letter, d_model]."""
    block, own, turn = weights.blocks[layer], text.blocks[layer].attn, None
    if weights.angles is not None:
        turn = rotation(edit(Site(BEFORE_LAYERS, Kind.ANGLES), weights.angles[letters]))
    kept = KVCache(own.k[:, : letters.start], own.v[:, : letters.start])
    return tubes + attention(norm(tubes, block.ln1), block.attn, turn, kept, layer, edit).out
