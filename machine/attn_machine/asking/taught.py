"""What a visitor has taught the machine. It is kept as the steps taken, and not as new weights."""

from dataclasses import dataclass
from functools import lru_cache

from attn_machine.model.descent import Pupil
from attn_machine.model.descent_limits import USUAL_RATE
from attn_machine.model.edits import Edits
from attn_machine.store.machine import Machine
from attn_machine.text.alphabet import encode

RATES = 0.01, 0.03, USUAL_RATE, 0.3, 1.0, 3.0  # These are the marks on the dial.
MOST_TURNS = 60


@dataclass(frozen=True)
class Taught:
    text: str
    answer: str
    rates: tuple[float, ...] = ()  # There is one for each step that has been taken.


@lru_cache(maxsize=8)
def pupil_after(machine: Machine, step: int, edit: Edits, taught: Taught) -> Pupil:
    """Each pupil comes from the one before, so a turn of the crank costs a single step."""
    if not taught.rates:
        ids = encode(taught.text), encode(taught.answer)
        return Pupil(machine.tensors_at(step), machine.shape, *ids, edit)
    earlier = Taught(taught.text, taught.answer, taught.rates[:-1])
    return pupil_after(machine, step, edit, earlier).after_a_step(taught.rates[-1])
