"""The public Python interface, with `attn_machine.load` as its way in. See `docs/python.md`."""

import math
import os
import reprlib
import warnings
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import numpy as np

from attn_machine.arrays import Floats
from attn_machine.errors import InputError
from attn_machine.measure.means import pulling
from attn_machine.model.ablation import Ablation, component_named
from attn_machine.model.aims import aims_named
from attn_machine.model.forward import forward
from attn_machine.model.shape import Shape
from attn_machine.model.sites import Site
from attn_machine.model.trace import Trace
from attn_machine.store.machine_file import DEFAULT_MACHINE, MOST_TOKENS, load_machine
from attn_machine.text.alphabet import ALPHABET
from attn_machine.text.folding import Change


class Model:
    """A machine, ready to run at any of its recorded steps."""

    alphabet: Sequence[str] = ALPHABET

    def __init__(self, name_or_path: str | Path = DEFAULT_MACHINE, *, start: bool = True) -> None:
        if not isinstance(name_or_path, str | os.PathLike):
            raise _refusal("machine", name_or_path, "a shipped machine's name, or a file's path")
        if not isinstance(start, bool | np.bool_):
            raise _refusal("start", start, "True or False")
        named = name_or_path if isinstance(name_or_path, str) else Path(os.fsdecode(name_or_path))
        self._machine = load_machine(named, start, MOST_TOKENS)
        self.alphabet = self._machine.tokenizer.labels

    @property
    def steps(self) -> list[int]:
        return list(self._machine.steps)

    def weights(self, step: int | None = None) -> dict[str, Floats]:
        """Copies of the learned parameters at one step, under the machine file's names."""
        machine = self._machine
        index = -1 if step is None else machine.nearest_index(self._checked_step(step))
        return {name: tensor[index].copy() for name, tensor in machine.tensors.items()}

    def run(
        self,
        text: str,
        *,
        step: int | None = None,
        pull: Iterable[str] = (),
        aim: Iterable[str] = (),
        ablation: str = "zero",
        patch: Mapping[int, Floats] | None = None,
    ) -> Trace:
        """The text is read as a visitor's is, with a warning for whatever is dropped or cut."""
        machine, shape = self._machine, self._machine.shape
        if not isinstance(text, str):
            raise _refusal("text", text, "a string")
        reading = machine.tokenizer.read(text, shape.n_ctx)
        if not reading.text:
            raise InputError("the text has no letters that the machine can read")
        for note in reading.notes:
            if note.change != Change.FOLDED:
                warnings.warn(str(note), stacklevel=2)
        step = machine.steps[-1] if step is None else self._checked_step(step)
        ids = [token.id for token in machine.tokenizer.split(reading.text)]
        pulled = [component_named(name, shape) for name in _listed("pull", pull, "L2H4")]
        edit = replace(
            pulling(machine, step, pulled, _checked_ablation(ablation)),
            aims=aims_named(_listed("aim", aim, "L2H4:17:2"), shape, len(ids), machine.unit),
            patches={} if patch is None else _checked_patches(patch, shape, len(ids)),
        )
        return forward(machine.weights_at(step), np.array(ids, np.int64), edit)

    def _checked_step(self, step: int) -> int:
        """Any kind of number will do, numpy's included. NaN fails the comparison."""
        with suppress(TypeError, ValueError, ArithmeticError):
            if not isinstance(step, bool | np.bool_ | np.complexfloating) and 0 <= step < math.inf:
                if step and self._machine.big:
                    raise _refusal("step", step, "None: this model has no record of its training")
                return step
        raise _refusal("step", step, "a number of 0 or more, or None for the last step")


def _checked_ablation(ablation: str) -> Ablation:
    if isinstance(ablation, str) and ablation.lower() in list(Ablation):
        return Ablation(ablation.lower())
    raise _refusal("ablation", ablation, "'zero' or 'mean'")


def _checked_patches(patch: Mapping[int, Floats], shape: Shape, tokens: int) -> dict[Site, Floats]:
    last, size = len(shape.stream) - 1, (tokens, shape.d_model)
    with suppress(TypeError, ValueError):
        if isinstance(patch, Mapping) and all(stage in range(last + 1) for stage in patch):
            copies = {
                shape.stream[int(stage)]: np.array(tubes, np.float32)
                for stage, tubes in patch.items()
            }
            if all(tubes.shape == size and np.isfinite(tubes).all() for tubes in copies.values()):
                return copies
    allowed = f"a dict from stages, 0 to {last}, to arrays of finite numbers with the shape {size}"
    raise _refusal("patch", patch, allowed)


def _listed(argument: str, names: Iterable[str], example: str) -> list[str]:
    with suppress(TypeError):
        listed = [names] if isinstance(names, str) else list(names)
        if all(isinstance(name, str) for name in listed):
            return listed
    raise _refusal(argument, names, f"a name such as {example!r}, or a list of them")


def _refusal(argument: str, value: object, allowed: str) -> InputError:
    return InputError(f"{argument} is {reprlib.repr(value)}, and must be {allowed}")
