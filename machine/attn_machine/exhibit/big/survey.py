"""A big machine comes with no record, so its heads are measured once, before it takes the stage."""

import math
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from threading import Lock

from attn_machine.measure.repeats import marking_repeats
from attn_machine.measure.slices import finish
from attn_machine.model.ablation import Ablation
from attn_machine.store.catalogue import DOWNLOADS, GPT2
from attn_machine.store.machine import Machine, Moment
from attn_machine.store.machine_file import load_machine

_OPENING = Lock()


@lru_cache(maxsize=1)
def surveyed(machine: Machine) -> Machine:
    """With a record of one moment. Its error on unseen text is not known."""
    if machine.record:
        return machine
    found = finish(marking_repeats(machine, frozenset(), Ablation.ZERO))
    record = [Moment(machine.steps[-1], math.nan, found.copy, found.shares)]
    return replace(machine, description=replace(machine.description, record=record))


def opened_gpt2() -> Machine:
    """One copy serves every window and lesson, whichever thread asks first."""
    with _OPENING:
        return _opened(DOWNLOADS[GPT2].folder)


@lru_cache(maxsize=1)
def _opened(folder: Path) -> Machine:
    return surveyed(load_machine(GPT2))
