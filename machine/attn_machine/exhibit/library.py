"""The machines that the exhibit has opened, under the names by which its tours ask for them."""

from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from threading import Lock

from attn_machine.exhibit.traits import is_drawn_whole
from attn_machine.measure.repeats import marking_repeats
from attn_machine.measure.slices import finish
from attn_machine.store.catalogue import CHATBOT, DOWNLOADS, GPT2
from attn_machine.store.machine import Machine, Survey
from attn_machine.store.machine_file import load_machine

SMALL = "small"
_OPENING = Lock()


def name_of(machine: Machine) -> str:
    """A download goes by its own name, and any other machine stands in for the one most like it."""
    if is_drawn_whole(machine):
        return SMALL
    if machine.source in DOWNLOADS:
        return machine.source
    return CHATBOT if machine.tokenizer.template else GPT2


def can_walk(machine: Machine, tour: str) -> bool:
    """Whether it can walk the tour of the machine so named. Any large model can walk GPT-2's."""
    return name_of(machine) == tour or (tour == GPT2 and not is_drawn_whole(machine))


class Library(dict[str, Machine]):
    """The latest machine to go by each name. The small one is loaded when it is first wanted."""

    def add(self, machine: Machine) -> None:
        self[name_of(machine)] = machine

    def __missing__(self, name: str) -> Machine:
        if name != SMALL:
            raise KeyError(name)
        return self.setdefault(SMALL, load_machine())


def open_download(name: str) -> Machine:
    """This takes seconds, so one copy serves every window and lesson, whichever asks first."""
    with _OPENING:
        return _opened(name, DOWNLOADS[name].folder)


@lru_cache(maxsize=1)
def _opened(name: str, folder: Path) -> Machine:
    return surveyed(load_machine(name))


def surveyed(machine: Machine) -> Machine:
    """The machine with its heads' roles measured, unless they are known already."""
    if machine.has_record or machine.survey:
        return machine
    found = finish(marking_repeats(machine))
    return replace(machine, survey=Survey(found.copy, found.shares))
