"""How the exhibit draws a machine, and what a card or a drawer needs of it."""

from enum import Enum, auto

from attn_machine.store.machine import Machine


def is_drawn_whole(machine: Machine) -> bool:
    """Only a machine trained here is seen from above too. Any other has its cabinet alone."""
    return machine.has_record


def has_one_layer(machine: Machine) -> bool:
    """Such a machine has no upstairs, where a head could read what another head has fetched."""
    return is_drawn_whole(machine) and machine.shape.n_layers == 1


class Needs(Enum):
    NOTHING = auto()
    WHOLE_MACHINE = auto()
    LAMP_BOARD = auto()  # A machine that is not drawn whole has a lamp for each head.

    @classmethod
    def on_offer(cls, machine: Machine) -> "Needs":
        return cls.WHOLE_MACHINE if is_drawn_whole(machine) else cls.LAMP_BOARD

    def met_by(self, machine: Machine) -> bool:
        return self in (Needs.NOTHING, Needs.on_offer(machine))
