"""The curves of forgetting: a name and a fact, as the copying heads or as many others come out."""

from dataclasses import dataclass
from enum import StrEnum, auto

import numpy as np

from attn_machine.exhibit.chat.page import Kind, page_of
from attn_machine.exhibit.chat.questions import FACT, FACT_ANSWER
from attn_machine.exhibit.chat.sight import copiers_of, first_of
from attn_machine.exhibit.chat.talk import PULLS, Talk
from attn_machine.exhibit.measuring.measurements import Job
from attn_machine.measure.lean import final_tubes
from attn_machine.measure.repeats import as_many_others
from attn_machine.measure.slices import Sliced
from attn_machine.model.forward import read_out, softmax
from attn_machine.store.machine import Machine
from attn_machine.text.chat import Part


class Curve(StrEnum):
    NAME = auto()
    CONTROL = auto()  # This is the name too, but the heads that come out do not copy.
    FACT = auto()


@dataclass(frozen=True)
class AnswerChance(Job[float]):
    """The chance that the machine writes the whole of an answer, with the job's heads out."""

    prompt: tuple[int, ...]
    answer: tuple[int, ...]

    def work(self, machine: Machine) -> Sliced[float]:
        weights, text = machine.weights_for_chat, np.array((*self.prompt, *self.answer[:-1]))
        tubes = yield from final_tubes(weights, text, self.edit(machine))
        chances = softmax(read_out(tubes[-len(self.answer) :], weights)[1])
        return float(chances[range(len(self.answer)), self.answer].prod())


def tests_of_forgetting(talk: Talk, machine: Machine) -> list[dict[Curve, AnswerChance]]:
    """There is one test for each curve at each number of pulls."""
    named, fact = page_of(talk.afresh, machine), page_of(Talk((FACT,), talk.system), machine)
    name = named.ids, tuple(named.ids[place] for place in named.places_of(Kind.NAME))
    paris = fact.ids, tuple(n for n, _ in machine.tokenizer.split_parts([Part(FACT_ANSWER)]))
    copiers = copiers_of(machine)
    stand_ins = dict(zip(sorted(copiers), as_many_others(machine.shape, copiers), strict=False))
    others = [stand_ins[head] for head in copiers if head in stand_ins]
    return [
        {
            Curve.NAME: AnswerChance(0, first_of(copiers, pulls), *name),
            Curve.CONTROL: AnswerChance(0, first_of(others, pulls), *name),
            Curve.FACT: AnswerChance(0, first_of(copiers, pulls), *paris),
        }
        for pulls in range(PULLS + 1)
    ]
