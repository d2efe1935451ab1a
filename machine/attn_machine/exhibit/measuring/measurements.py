"""Measurements that take too long for one frame: the jobs, and those that have been done."""

from abc import ABC, abstractmethod
from collections.abc import Generator, Mapping
from dataclasses import dataclass, field
from enum import Flag, auto
from typing import Any, Generic

from attn_machine.measure.copying import copy_exam
from attn_machine.measure.english import english_exam
from attn_machine.measure.means import pulling
from attn_machine.measure.repeats import marking_repeats
from attn_machine.measure.roles import Shares, measuring_shares, strongest, with_role
from attn_machine.measure.slices import Result, Sliced
from attn_machine.model.ablation import Ablation, Component, components
from attn_machine.model.edits import Edits
from attn_machine.model.weights import Weights
from attn_machine.store.machine import Machine, Moment, Survey

MOST_REMEMBERED = 600
Pulled = frozenset[Component]


@dataclass(frozen=True)
class Job(ABC, Generic[Result]):
    step: int
    pulled: Pulled
    ablation: Ablation = field(default=Ablation.ZERO, kw_only=True)

    def weights(self, machine: Machine) -> Weights:
        return machine.weights_at(self.step)

    def edit(self, machine: Machine) -> Edits:
        return pulling(machine, self.step, self.pulled, self.ablation)

    @abstractmethod
    def work(self, machine: Machine) -> Generator[Result | None, None, Result]:
        """At a pause, it may give its result as far as that has got."""

    def as_name(self) -> "Job[Result]":
        """An equal job, without whatever only its work needs, to keep its result under."""
        return self

    def recorded(self, moment: Moment | Survey) -> Result | None:
        """The result with nothing pulled, if training or the survey has found it already."""
        return None


class CopyTest(Job[float]):
    def work(self, machine: Machine) -> Sliced[float]:
        if not machine.has_record:
            return (yield from marking_repeats(machine, self.pulled, self.ablation)).copy
        return (yield from copy_exam().marking(self.weights(machine), self.edit(machine)))

    def recorded(self, moment: Moment | Survey) -> float:
        return moment.copy


class EnglishTest(Job[float]):
    def work(self, machine: Machine) -> Sliced[float]:
        return english_exam(machine).marking(self.weights(machine), self.edit(machine))


class RoleTest(Job[Shares]):
    def work(self, machine: Machine) -> Sliced[Shares]:
        if not machine.has_record:
            return (yield from marking_repeats(machine, self.pulled, self.ablation)).shares
        return (yield from measuring_shares(self.weights(machine), self.edit(machine)))

    def recorded(self, moment: Moment | Survey) -> Shares:
        return moment.heads


class Measures(Flag):
    """What a card or a beat needs measured."""

    NOTHING = 0
    ROLES = auto()
    COPYING = auto()
    ENGLISH = auto()
    COSTS = auto()  # of each part's absence
    COVER = auto()  # copying without the keenest copier, and without all of them
    PATCH_MAP = auto()  # it depends on the text, so the worker asks `patching.py` for its job
    GAUGES = COPYING | ENGLISH

    def jobs(
        self, machine: Machine, step: int, pulled: Pulled, ablation: Ablation = Ablation.ZERO
    ) -> list[Job[Any]]:
        without = [pulled, frozenset()] if Measures.COPYING in self else []
        in_english = [pulled, frozenset()] if Measures.ENGLISH in self else []
        if Measures.COVER in self:
            shares, shape = machine.measured_at(step).heads, machine.shape
            copiers = [strongest(shares, shape, "induction")], with_role(shares, shape, "induction")
            without += map(frozenset, copiers)
            in_english.append(frozenset(copiers[-1]))
        if Measures.COSTS in self:
            without += [pulled ^ {part} for part in components(machine.shape)]
        roles = [RoleTest(step, pulled, ablation=ablation)] if Measures.ROLES in self else []
        return [
            *roles,
            *(EnglishTest(step, parts, ablation=ablation) for parts in in_english),
            *(CopyTest(step, parts, ablation=ablation) for parts in without),
        ]


@dataclass(frozen=True, eq=False)
class Measurements:
    """What is known of one machine. Reading starts no work: a result that is not in yet is None."""

    machine: Machine
    _done: Mapping[Job[Any], Any] = field(default_factory=dict)
    begun: Mapping[Job[Any], Any] = field(default_factory=dict)  # These results are unfinished.

    def plus(
        self, results: Mapping[Job[Any], Any], begun: Mapping[Job[Any], Any] | None = None
    ) -> "Measurements":
        named = [(job.as_name(), result) for job, result in results.items()]
        newest = [*self._done.items(), *named][-MOST_REMEMBERED:]
        return Measurements(
            self.machine, dict(newest), {job.as_name(): part for job, part in (begun or {}).items()}
        )

    def of(self, job: Job[Result]) -> Result | None:
        if (self.machine.record or self.machine.survey) and not job.pulled:
            recorded = job.recorded(self.machine.measured_at(job.step))
            if recorded is not None:
                return recorded
        return self._done.get(job)

    def copy_score(
        self, step: int, pulled: Pulled, ablation: Ablation = Ablation.ZERO
    ) -> float | None:
        return self.of(CopyTest(step, pulled, ablation=ablation))

    def english_score(
        self, step: int, pulled: Pulled, ablation: Ablation = Ablation.ZERO
    ) -> float | None:
        return self.of(EnglishTest(step, pulled, ablation=ablation))

    def shares(
        self, step: int, pulled: Pulled, ablation: Ablation = Ablation.ZERO
    ) -> Shares | None:
        return self.of(RoleTest(step, pulled, ablation=ablation))

    def cost_of(
        self, part: Component, step: int, pulled: Pulled, ablation: Ablation = Ablation.ZERO
    ) -> int | None:
        """The points lost by this part's absence, between scores rounded as they are shown."""
        present, absent = (
            self.copy_score(step, parts, ablation) for parts in (pulled - {part}, pulled | {part})
        )
        if present is None or absent is None:
            return None
        return round(100 * present) - round(100 * absent)
