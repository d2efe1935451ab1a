"""The machines that the exhibit has opened, under the names by which its tours ask for them."""

import gc
import sys
from collections.abc import Callable, Collection
from functools import partial
from pathlib import Path
from threading import Lock
from weakref import WeakValueDictionary

from attn_machine.exhibit.surroundings import Arrival
from attn_machine.exhibit.surveys import surveyed
from attn_machine.exhibit.traits import is_drawn_whole
from attn_machine.store.catalogue import CHATBOT, DOWNLOADS, GPT2
from attn_machine.store.machine import Machine
from attn_machine.store.machine_file import load_machine

SMALL = "small"
_OPENING = Lock()
_OPEN: WeakValueDictionary[tuple[str, Path], Machine] = WeakValueDictionary()


def name_of(machine: Machine) -> str:
    """A download goes by its own name, and any other machine stands in for the one most like it."""
    if is_drawn_whole(machine):
        return SMALL
    if machine.source in DOWNLOADS:
        return machine.source
    return CHATBOT if machine.tokenizer.frame else GPT2


def can_walk(machine: Machine, tour: str) -> bool:
    """Whether it can walk the tour of the machine so named. Any large model can walk GPT-2's."""
    return name_of(machine) == tour or (tour == GPT2 and not is_drawn_whole(machine))


class Library(dict[str, Machine]):
    """The latest machine to go by each name. The small one is loaded when it is first wanted."""

    def add(self, machine: Machine) -> None:
        self[name_of(machine)] = machine

    def can_open(self, name: str) -> bool:
        """Whether the large model of this name can be had without downloading it."""
        return name in self or DOWNLOADS[name].is_here

    def drop(self, machines: Collection[Machine]) -> None:
        for name in [name for name, machine in self.items() if machine in machines]:
            del self[name]

    def __missing__(self, name: str) -> Machine:
        if name != SMALL:
            raise KeyError(name)
        return self.setdefault(SMALL, load_machine())


def open_download(
    name: str, progress: Callable[[Arrival, float], None] = lambda *_: None
) -> Machine:
    """This takes seconds, so one copy serves everyone for as long as anyone holds on to it."""
    key = name, DOWNLOADS[name].folder
    with _OPENING:
        if (machine := _OPEN.get(key)) is None:
            machine = load_machine(name, progress=partial(progress, Arrival.OPENING))
            machine = _OPEN[key] = surveyed(machine, partial(progress, Arrival.SURVEYING))
            machine.weights_at(0)  # This is done now, while whoever opened it is waiting anyway.
    return machine


def sweep_up() -> None:
    """Free the machines that were let go. Any of the package's caches may have one as a key."""
    for name, module in list(sys.modules.items()):
        if name.startswith("attn_machine."):
            for function in list(vars(module).values()):
                if callable(function) and hasattr(function, "cache_clear"):
                    function.cache_clear()
    gc.collect()
