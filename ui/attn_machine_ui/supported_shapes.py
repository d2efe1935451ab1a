"""Which machines the picture can show. It is asked before Qt starts."""

from attn_machine.errors import InputError
from attn_machine.exhibit.traits import is_drawn_whole
from attn_machine.model.shape import Shape
from attn_machine.store.machine import Machine


def check_room_for(machine: Machine) -> None:
    built_for, shape = Shape(), machine.shape
    if not is_drawn_whole(machine):  # Its cabinet has a lamp for each head, however many.
        return
    if shape.n_layers > built_for.n_layers or shape.n_heads != built_for.n_heads:
        raise InputError(
            f"the picture has racks for 1 or {built_for.n_layers} layers of {built_for.n_heads} "
            f"heads, and this machine has {shape.n_layers} of {shape.n_heads}"
        )
    if shape.d_vocab != built_for.d_vocab:
        raise InputError(
            f"the picture has {built_for.d_vocab} glasses, and this machine needs {shape.d_vocab:,}"
        )
