"""What a family of models must say about itself. It holds no arithmetic: `forward` has that."""

from collections.abc import Callable, Mapping
from typing import Annotated, Any, ClassVar, NamedTuple, Self

import msgspec
import numpy as np

from attn_machine.arrays import Floats
from attn_machine.model.shape import Shape
from attn_machine.model.weights import Arithmetic

Size = Annotated[int, msgspec.Meta(ge=1, le=10**7)]
Vocabulary = Annotated[int, msgspec.Meta(ge=2, le=10**7)]
Context = Annotated[int, msgspec.Meta(ge=8)]
Count = Annotated[int, msgspec.Meta(ge=1, le=128)]
Positive = Annotated[float, msgspec.Meta(gt=0, le=1e30)]

READ_OUT = "lm_head.weight"


class Stored(NamedTuple):
    """One tensor of their file, and what it becomes under TransformerLens's names."""

    size: tuple[int, ...]
    ours: str | tuple[str, ...]  # Several names share out the first axis that `arrange` gives.
    arrange: Callable[[Floats], Floats] = np.asarray


class Family(msgspec.Struct, kw_only=True):
    """The fields are keys of `config.json`, with the defaults of Hugging Face's class.

    A subclass raises ValueError from `__post_init__` for settings that do not fit together.
    """

    PREFIX: ClassVar[str]  # Tensors' names may or may not start with this.
    EMBEDDING: ClassVar[str]
    TOKENIZER: ClassVar[str]  # transformers uses this class if the folder names none.
    # These settings change the arithmetic, and `forward` follows only the values given. The first
    # is the class's default.
    FOLLOWED: ClassVar[Mapping[str, tuple[object, ...]]]

    vocab_size: Vocabulary
    tie_word_embeddings: bool = False

    @classmethod
    def of(cls, settings: dict[str, Any]) -> Self:
        return msgspec.convert(settings, cls)

    def shape(self) -> Shape:
        raise NotImplementedError

    def arithmetic(self) -> Arithmetic:
        raise NotImplementedError

    def tensors(self) -> dict[str, Stored]:
        """List all but the read-out, which every family stores alike."""
        raise NotImplementedError
