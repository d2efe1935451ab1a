"""Everything that one run of the model worked out, under TransformerLens's names.

Axes always come in the order head, letter, number. A run on several texts at once puts one more
axis in front of them. Queries and keys are as they were scored: after any norm and rotation. Keys
and values that several heads share are repeated, so that each head has its own.
"""

from dataclasses import dataclass, field
from functools import cached_property

from attn_machine.arrays import Floats, Tokens
from attn_machine.model.edits import Edits
from attn_machine.model.sites import Kind, Site


@dataclass(frozen=True)
class AttentionTrace:
    normalized: Floats  # [letter, d_model]     what the heads read
    q: Floats  # [head, letter, d_head]         what each letter looks for
    k: Floats  # [head, letter, d_head]         what each letter can be found by
    v: Floats  # [head, letter, d_head]         what each letter hands over
    scores: Floats  # [head, query, key]        q·k / √d_head, before the mask
    pattern: Floats  # [head, query, key]       the weights: each row sums to 1
    z: Floats  # [head, letter, d_head]         the weighted sum of values
    out: Floats  # [letter, d_model]            all heads together
    # `result` would be the largest array of all, so it is made from these when it is asked for.
    W_O: Floats = field(repr=False)
    layer: int
    edit: Edits = field(repr=False)

    @cached_property
    def result(self) -> Floats:
        """[head, letter, d_model]: what each head adds; its stand-in if it is pulled."""
        return self.edit(Site(self.layer, Kind.RESULT), self.z @ self.W_O)

    def result_at(self, letter: int) -> Floats:
        """[head, d_model]"""
        return self.edit(Site(self.layer, Kind.RESULT), self.z[:, letter, None] @ self.W_O)[:, 0]


@dataclass(frozen=True)
class MlpTrace:
    normalized: Floats  # [letter, d_model]
    pre: Floats  # [letter, d_mlp]              the neurons before the bend
    post: Floats  # [letter, d_mlp]             and after it, and any valve
    out: Floats  # [letter, d_model]


@dataclass(frozen=True)
class BlockTrace:
    resid_pre: Floats  # [letter, d_model]
    attn: AttentionTrace
    resid_mid: Floats  # [letter, d_model]
    mlp: MlpTrace
    resid_post: Floats  # [letter, d_model]


@dataclass(frozen=True, eq=False)
class Trace:
    tokens: Tokens  # [letter]
    embed: Floats  # [letter, d_model]
    pos_embed: Floats  # [letter, d_model]      zeros under rotary positions
    blocks: tuple[BlockTrace, ...]
    normalized: Floats  # [letter, d_model]     after the final norm
    logits: Floats  # [letter, d_vocab]
    probs: Floats  # [letter, d_vocab]          the guess at the letter that comes next

    @property
    def stages(self) -> list[Floats]:
        """A tube's contents in order: the input, after each rack and MLP, after the final norm."""
        stages = [self.blocks[0].resid_pre]
        for block in self.blocks:
            stages += [block.resid_mid, block.resid_post]
        return [*stages, self.normalized]
