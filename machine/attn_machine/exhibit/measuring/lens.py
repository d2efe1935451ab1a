"""The lens on the machine as it stands: what the read-out would say on the way up a tube."""

from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from attn_machine.arrays import Floats
from attn_machine.asking.inputs import Inputs
from attn_machine.exhibit.measuring.measurements import Job
from attn_machine.exhibit.state import MachineState
from attn_machine.measure.slices import Sliced, finish
from attn_machine.model.forward import read_out, softmax
from attn_machine.model.sites import INPUT, after_mlp
from attn_machine.probes.readings import Guess, guesses
from attn_machine.store.machine import Machine

KEPT = 5  # The glasses hold this many guesses.


class Glimpse(NamedTuple):
    likeliest: list[Guess]
    final: float  # the chance of the guess that the machine ends with


@dataclass(frozen=True)
class LensTest(Job[list[Glimpse]]):
    inputs: Inputs
    asker: int
    tubes: Floats = field(compare=False)  # the asker's, at each site

    def work(self, machine: Machine) -> Sliced[list[Glimpse]]:
        yield
        rows = softmax(read_out(self.tubes, self.weights(machine))[1])
        final, labels = rows[-1].argmax(), machine.tokenizer.labels
        return [Glimpse(guesses(each, KEPT, labels), float(each[final])) for each in rows]


def lens_test(state: MachineState) -> LensTest:
    """A deep machine is read only between its layers."""
    shape = state.machine.shape
    sites = shape.stream if state.drawn_whole else [INPUT, *map(after_mlp, range(shape.n_layers))]
    inputs, asker, stages = state.scene.inputs, state.asker or 0, state.trace.stages
    tubes = np.stack([stages[site.stage][asker] for site in sites])
    return LensTest(inputs.step, inputs.pulled, inputs, asker, tubes, ablation=inputs.ablation)


def glimpses(state: MachineState, count: int = KEPT) -> list[Glimpse]:
    """Their guesses are labelled for showing. A slow machine has none until the worker is done."""
    job, machine = lens_test(state), state.machine
    found = state.measurements.of(job) if machine.is_slow else finish(job.work(machine))
    return [Glimpse(state.labelled(best[:count]), final) for best, final in found or ()]
