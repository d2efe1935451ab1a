"""GPT-2's class: LayerNorm, learned positions, GELU, and a bias on everything."""

from collections.abc import Mapping
from typing import Any, ClassVar, Self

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

# transformers takes these newer names too, and they outrank the older ones.
ALIASES = {
    "hidden_size": "n_embd",
    "max_position_embeddings": "n_positions",
    "num_attention_heads": "n_head",
    "num_hidden_layers": "n_layer",
}


class Gpt2(Family, kw_only=True):
    PREFIX, EMBEDDING, TOKENIZER = "transformer.", "wte.weight", "GPT2Tokenizer"
    FOLLOWED: ClassVar[Mapping[str, tuple[object, ...]]] = {
        "activation_function": ("gelu_new", "gelu_pytorch_tanh", "gelu_fast"),  # all the same
        "scale_attn_weights": (True,),
        "scale_attn_by_inverse_layer_idx": (False,),
        "add_cross_attention": (False,),
    }

    vocab_size: Vocabulary = 50257
    tie_word_embeddings: bool = True
    n_positions: Context = 1024
    n_embd: Size = 768
    n_layer: Count = 12
    n_head: Count = 12
    n_inner: Size | None = None
    layer_norm_epsilon: Positive = 1e-5

    @classmethod
    def of(cls, settings: dict[str, Any]) -> Self:
        renamed = {old: settings[new] for new, old in ALIASES.items() if new in settings}
        return super().of(settings | renamed)

    def __post_init__(self) -> None:
        if self.n_embd % self.n_head:
            raise ValueError("n_embd cannot be shared out among n_head heads")

    def shape(self) -> Shape:
        return Shape(
            d_vocab=self.vocab_size,
            n_ctx=self.n_positions,
            d_model=self.n_embd,
            n_layers=self.n_layer,
            n_heads=self.n_head,
            d_head=self.n_embd // self.n_head,
            d_mlp=self.n_inner or 4 * self.n_embd,
        )

    def arithmetic(self) -> Arithmetic:
        return Arithmetic(epsilon=self.layer_norm_epsilon)

    def tensors(self) -> dict[str, Stored]:
        """The file may hold more: `h.N.attn.bias` is the mask, and no weight."""
        width, heads, d_mlp = self.n_embd, self.n_head, self.shape().d_mlp

        def q_k_and_v(matrix: Floats) -> Floats:
            return by_columns(matrix).reshape(width, 3, heads, -1).transpose(1, 2, 0, 3)

        tensors = {
            self.EMBEDDING: Stored((self.vocab_size, width), "embed.W_E"),
            "wpe.weight": Stored((self.n_positions, width), "pos_embed.W_pos"),
            "ln_f.weight": Stored((width,), "ln_final.w"),
            "ln_f.bias": Stored((width,), "ln_final.b"),
        }
        for layer in range(self.n_layer):
            at = f"blocks.{layer}"
            matrices, biases = (tuple(f"{at}.attn.{w}_{n}" for n in "QKV") for w in "Wb")
            block = {
                "ln_1.weight": Stored((width,), f"{at}.ln1.w"),
                "ln_1.bias": Stored((width,), f"{at}.ln1.b"),
                "attn.c_attn.weight": Stored((width, 3 * width), matrices, q_k_and_v),
                "attn.c_attn.bias": Stored((3 * width,), biases, lambda b: b.reshape(3, heads, -1)),
                "attn.c_proj.weight": Stored(
                    (width, width), f"{at}.attn.W_O", lambda w: w.reshape(heads, -1, width)
                ),
                "attn.c_proj.bias": Stored((width,), f"{at}.attn.b_O"),
                "ln_2.weight": Stored((width,), f"{at}.ln2.w"),
                "ln_2.bias": Stored((width,), f"{at}.ln2.b"),
                "mlp.c_fc.weight": Stored((width, d_mlp), f"{at}.mlp.W_in", by_columns),
                "mlp.c_fc.bias": Stored((d_mlp,), f"{at}.mlp.b_in"),
                "mlp.c_proj.weight": Stored((d_mlp, width), f"{at}.mlp.W_out", by_columns),
                "mlp.c_proj.bias": Stored((width,), f"{at}.mlp.b_out"),
            }
            tensors |= {f"h.{layer}.{name}": stored for name, stored in block.items()}
        return tensors
