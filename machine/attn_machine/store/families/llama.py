"""Llama's class and the two Qwens: RMSNorm, rotary positions, shared keys and values, a gate."""

import math
from collections.abc import Mapping
from typing import Any, ClassVar, Self

import msgspec
import numpy as np

from attn_machine.arrays import Floats
from attn_machine.model.products import by_columns
from attn_machine.model.shape import Shape
from attn_machine.model.weights import Arithmetic
from attn_machine.store.families.family import (
    Context,
    Count,
    Family,
    Positive,
    Size,
    Stored,
    Vocabulary,
)

ROPE_TYPES = "default", "linear", "llama3"


class Rope(msgspec.Struct, kw_only=True):
    """How fast rotary positions turn each pair of a head's numbers."""

    rope_type: str
    rope_theta: Positive = 10_000
    partial_rotary_factor: float | None = None
    factor: Positive | None = None
    low_freq_factor: Positive | None = None
    high_freq_factor: Positive | None = None
    original_max_position_embeddings: Context | None = None

    def __post_init__(self) -> None:
        if self.rope_type not in ROPE_TYPES:
            raise ValueError(
                f"rope_type is {self.rope_type!r}, and only {', '.join(ROPE_TYPES)} are computed"
            )
        if self.partial_rotary_factor not in (None, 1):
            raise ValueError("partial_rotary_factor is not 1, and only whole heads are turned")
        if self.rope_type != "default" and not self.factor:
            raise ValueError(f"rope_type {self.rope_type!r} needs a factor")
        low, high = self.low_freq_factor, self.high_freq_factor
        if self.rope_type == "llama3" and not (low and high and low < high):
            raise ValueError("rope_type 'llama3' needs a low_freq_factor below a high_freq_factor")

    def turn_rates(self, d_head: int, context: int) -> Floats:
        """A model is stretched to longer texts by slowing them. Llama 3 spares the fast ones."""
        rates = self.rope_theta ** -(np.arange(0, d_head, 2) / d_head)
        slowed = rates if self.rope_type == "default" else rates / (self.factor or 1)
        if self.rope_type == "llama3":
            turns = rates * (self.original_max_position_embeddings or context) / math.tau
            spared = np.interp(
                turns, (self.low_freq_factor or 0, self.high_freq_factor or 0), (0, 1)
            )
            slowed += spared * (rates - slowed)
        return np.asarray(slowed, np.float32)


class Llama(Family, kw_only=True):
    PREFIX, EMBEDDING, TOKENIZER = "model.", "embed_tokens.weight", "PreTrainedTokenizer"
    FOLLOWED: ClassVar[Mapping[str, tuple[object, ...]]] = {"hidden_act": ("silu", "swish")}

    rope_parameters: Rope
    vocab_size: Vocabulary = 32000
    max_position_embeddings: Context = 2048
    hidden_size: Size = 4096
    intermediate_size: Size = 11008
    num_hidden_layers: Count = 32
    num_attention_heads: Count = 32
    num_key_value_heads: Count | None = None
    head_dim: Size | None = None
    rms_norm_eps: Positive = 1e-6
    attention_bias: bool = False
    mlp_bias: bool = False

    @classmethod
    def of(cls, settings: dict[str, Any]) -> Self:
        """Older folders have the rotary settings partly at the top level, under other names."""

        def top(*keys: str) -> dict[str, Any]:
            return {key: settings[key] for key in keys if key in settings}

        own = settings.get("rope_scaling") or settings.get("rope_parameters") or {}
        if isinstance(own, dict):
            if any(isinstance(value, dict) for value in own.values()):
                raise ValueError("rope_parameters differ from one kind of layer to another")
            usual = top("rope_theta", "partial_rotary_factor")
            own = usual | {"rope_type": own.get("type", "default")} | own
            own |= top("original_max_position_embeddings")
        return super().of(settings | {"rope_parameters": own})

    def __post_init__(self) -> None:
        if self.num_attention_heads % (self.num_key_value_heads or 1):
            raise ValueError("num_attention_heads cannot be shared out among num_key_value_heads")
        if (d_head := self.shape().d_head) % 2 or not d_head:
            raise ValueError("head_dim must be even, since its numbers are turned in pairs")

    def biased(self) -> str:
        """Name the projections that have a bias."""
        return "q k v o " * self.attention_bias + "gate up down" * self.mlp_bias

    def shape(self) -> Shape:
        return Shape(
            d_vocab=self.vocab_size,
            n_ctx=self.max_position_embeddings,
            d_model=self.hidden_size,
            n_layers=self.num_hidden_layers,
            n_heads=self.num_attention_heads,
            d_head=self.head_dim or self.hidden_size // self.num_attention_heads,
            d_mlp=self.intermediate_size,
        )

    def arithmetic(self) -> Arithmetic:
        rates = self.rope_parameters.turn_rates(self.shape().d_head, self.max_position_embeddings)
        return Arithmetic(centres=False, epsilon=self.rms_norm_eps, turn_rates=rates)

    def tensors(self) -> dict[str, Stored]:
        tensors = {
            self.EMBEDDING: Stored((self.vocab_size, self.hidden_size), "embed.W_E"),
            "norm.weight": Stored((self.hidden_size,), "ln_final.w"),
        }
        for layer in range(self.num_hidden_layers):
            block = self.block(f"blocks.{layer}")
            tensors |= {f"layers.{layer}.{name}": stored for name, stored in block.items()}
        return tensors

    def block(self, at: str) -> dict[str, Stored]:
        """torch stores a matrix as [out, in], and `forward` multiplies by [in, out]."""
        width, d_head, d_mlp = self.hidden_size, self.shape().d_head, self.intermediate_size
        asking = self.num_attention_heads * d_head
        shared = (self.num_key_value_heads or self.num_attention_heads) * d_head

        def into_heads(matrix: Floats) -> Floats:
            return matrix.reshape(-1, d_head, width).swapaxes(1, 2)

        def out_of_heads(matrix: Floats) -> Floats:
            return by_columns(matrix).T.reshape(-1, d_head, width)

        def by_head(bias: Floats) -> Floats:
            return bias.reshape(-1, d_head)

        block = {
            "input_layernorm.weight": Stored((width,), f"{at}.ln1.w"),
            "post_attention_layernorm.weight": Stored((width,), f"{at}.ln2.w"),
        }
        for theirs, ours, size, arrange in (
            ("self_attn.q", "attn.{}_Q", (asking, width), into_heads),
            ("self_attn.k", "attn.{}_K", (shared, width), into_heads),
            ("self_attn.v", "attn.{}_V", (shared, width), into_heads),
            ("self_attn.o", "attn.{}_O", (width, asking), out_of_heads),
            ("mlp.gate", "mlp.{}_gate", (d_mlp, width), np.transpose),
            ("mlp.up", "mlp.{}_in", (d_mlp, width), np.transpose),
            ("mlp.down", "mlp.{}_out", (width, d_mlp), np.transpose),
        ):
            block[f"{theirs}_proj.weight"] = Stored(size, f"{at}.{ours.format('W')}", arrange)
            if theirs.partition(".")[2] in self.biased().split():
                bias = Stored(size[:1], f"{at}.{ours.format('b')}")
                block[f"{theirs}_proj.bias"] = (
                    bias._replace(arrange=by_head) if arrange is into_heads else bias
                )
        return block


class Qwen2(Llama, kw_only=True):
    TOKENIZER = "Qwen2Tokenizer"
    FOLLOWED: ClassVar[Mapping[str, tuple[object, ...]]] = {
        **Llama.FOLLOWED,
        "use_sliding_window": (False,),
    }

    vocab_size: Vocabulary = 151936
    max_position_embeddings: Context = 32768
    intermediate_size: Size = 22016
    num_key_value_heads: Count | None = 32
    layer_types: list[str] | None = None

    def __post_init__(self) -> None:
        super().__post_init__()
        if set(self.layer_types or ()) - {"full_attention"}:
            raise ValueError("layer_types holds other layers than 'full_attention'")

    def biased(self) -> str:
        return "q k v"


class Qwen3(Qwen2, kw_only=True):
    head_dim: Size | None = 128

    def biased(self) -> str:
        return "q k v o" * self.attention_bias

    def block(self, at: str) -> dict[str, Stored]:
        size = (self.shape().d_head,)
        norms = {f"self_attn.{n}_norm.weight": Stored(size, f"{at}.{n}_norm.w") for n in "qk"}
        return super().block(at) | norms
