"""What is measured of a big machine: its copying, its heads' roles, and which of them it needs."""

from dataclasses import dataclass

from attn_machine.measure.repeats import as_many_others, marking_repeats
from attn_machine.measure.roles import WRITES, copiers_by_strength, role_of, with_role
from attn_machine.measure.slices import finish
from attn_machine.store.machine import Machine


@dataclass(frozen=True)
class BigHead:
    name: str
    paper_name: str
    layer: int  # from 1
    role: str
    shares: dict[str, float]
    writes: float  # for the token that came next last time, in logits


@dataclass(frozen=True)
class Without:
    group: str
    pulled: list[str]
    copy: float


@dataclass(frozen=True)
class BigReport:
    machine: str
    parameters: int
    copy: float
    copy_without: list[Without]
    heads: list[BigHead]


def measure_big(machine: Machine) -> BigReport:
    shape = machine.shape
    copy, shares = finish(marking_repeats(machine))
    keenest = copiers_by_strength(shares, shape, 0)
    copiers = with_role(shares, shape, "induction")
    groups = {
        "the best induction head": keenest[:1],
        "the best five": keenest[:5],
        "all induction heads": copiers,
        "as many others": as_many_others(shape, copiers),
    }
    without = [
        Without(group, [head.name for head in heads], finish(marking_repeats(machine, heads)).copy)
        for group, heads in groups.items()
        if heads
    ]
    heads = []
    for head in shape.heads:
        looks, role = dict(shares[head.name]), role_of(shares[head.name])
        writes = looks.pop(WRITES)
        heads.append(BigHead(head.name, head.paper_name, head.layer + 1, role, looks, writes))
    return BigReport(machine.name, machine.parameters, copy, without, heads)
