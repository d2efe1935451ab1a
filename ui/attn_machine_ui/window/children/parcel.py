"""Pickling for a child process, in two steps, because a machine's weights may be large.

Packing is quick, and takes the state as it is at that instant. It sets the arrays aside, for they
never change, and so a thread can send them at leisure. A model's folder goes only by its name.
"""

import io
import pickle
from dataclasses import replace
from typing import IO, Any

import numpy as np

from attn_machine.store.machine import Machine, Survey
from attn_machine.store.machine_file import load_machine


class Parcel(pickle.Pickler):
    def __init__(self, contents: object) -> None:
        self._rest = io.BytesIO()
        self._aside: dict[int, np.ndarray | _Opening] = {}
        super().__init__(self._rest)
        self.dump(contents)

    def persistent_id(self, thing: object) -> int | None:
        if isinstance(thing, np.ndarray):
            self._aside[id(thing)] = thing
        elif isinstance(thing, Machine) and not thing.has_record:
            self._aside[id(thing)] = _Opening(thing)
        else:
            return None
        return id(thing)

    def send(self, pipe: IO[bytes]) -> None:
        pickle.dump((self._rest.getvalue(), list(self._aside)), pipe)
        for thing in self._aside.values():
            pickle.dump(thing, pipe, protocol=5)


class _Opening:
    """Unpickles as the machine, opened from its own folder and with its heads as measured."""

    def __init__(self, machine: Machine) -> None:
        starts = machine.tokenizer.start is not None
        self._arguments = machine.source, starts, machine.shape.n_ctx, machine.name, machine.survey

    def __reduce__(self) -> tuple[Any, ...]:
        return _open_again, self._arguments


def _open_again(
    source: str, starts: bool, context: int, name: str, survey: Survey | None
) -> Machine:
    return replace(load_machine(source, starts, context), name=name, survey=survey)


def receive(pipe: IO[bytes]) -> Any:
    rest, names = pickle.load(pipe)
    aside = {name: pickle.load(pipe) for name in names}

    class Unpacker(pickle.Unpickler):
        def persistent_load(self, name: int) -> Any:
            return aside[name]

    return Unpacker(io.BytesIO(rest)).load()
