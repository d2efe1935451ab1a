"""The model, its measurements, its training and the observable state. Nothing here knows Qt."""

from pathlib import Path
from typing import TYPE_CHECKING

from attn_machine.errors import InputError

if TYPE_CHECKING:
    from attn_machine.api import Model

__version__ = "0.3.0"
__all__ = ["InputError", "__version__", "load"]


def load(machine: str | Path = "books-and-drills", *, start: bool = True) -> "Model":
    """Open a shipped machine or "gpt2" by name, or a machine file or a model's folder by path."""
    from attn_machine.api import Model  # here, so that the checks at start-up need no numpy

    return Model(machine, start=start)
