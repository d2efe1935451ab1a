"""Mean ablation: what each part of the whole machine adds to a tube, on average over `PROSE`."""

from collections.abc import Collection
from functools import lru_cache

from attn_machine.arrays import Floats
from attn_machine.measure.english import prose_rows
from attn_machine.model.ablation import POSITIONS, Ablation, Component, Mlp
from attn_machine.model.edits import Edits
from attn_machine.model.forward import embedded, layers
from attn_machine.model.shape import Head
from attn_machine.store.machine import Machine


def pulling(
    machine: Machine, step: int, pulled: Collection[Component], ablation: Ablation
) -> Edits:
    """Take these parts out of that step's weights, and leave zeros or their means."""
    if ablation == Ablation.ZERO or not pulled:
        return Edits(pulled)
    return Edits(pulled, stand_in=_means(machine, machine.nearest_step(step)).__getitem__)


@lru_cache(maxsize=8)
def _means(machine: Machine, step: int) -> dict[Component, Floats]:
    weights, rows = machine.weights_at(step), prose_rows(machine)
    # A start token's numbers are many times larger than any other's, and would swamp the mean.
    text = slice(1 if machine.tokenizer.start else 0, None)
    embed, pos_embed = embedded(weights, rows)
    means: dict[Component, Floats] = {POSITIONS: pos_embed[text].mean(axis=0)}
    for layer, block in enumerate(layers(weights, embed + pos_embed)):
        means[Mlp(layer)] = block.mlp.out[:, text].mean(axis=(0, 1))
        for number, z in enumerate(block.attn.z[:, :, text].mean(axis=(0, 2))):
            means[Head(layer, number)] = z @ block.attn.W_O[number]
    return means
