"""What a piece's numbers are like: in the embedding, and on their way up in other sentences."""

from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

import numpy as np

from attn_machine.arrays import Floats
from attn_machine.exhibit import public_screen
from attn_machine.exhibit.measuring.measurements import Job
from attn_machine.exhibit.sentences import SENSES
from attn_machine.exhibit.state import MachineState
from attn_machine.measure.slices import Sliced
from attn_machine.model.forward import embedded, layers
from attn_machine.probes.likeness import likeness
from attn_machine.store.machine import Machine
from attn_machine.text.tokenizer import Token, text_of

NEIGHBOURS, CANDIDATES, ROWS_AT_ONCE = 6, 60, 2048
CLEARLY_APART = 0.05  # One likeness must fall this far below the other for a conclusion.


class Neighbour(NamedTuple):
    token: Token
    likeness: float


@dataclass(frozen=True)
class NeighbourTest(Job[list[Neighbour]]):
    """Find the pieces whose embeddings are most like this one's, with each word only once.

    All embeddings share a common part, and pieces that were hardly trained have little else. They
    would be everyone's neighbours, so the mean embedding is taken off first.
    """

    token: int

    def work(self, machine: Machine) -> Sliced[list[Neighbour]]:
        table, tokenizer = self.weights(machine).W_E, machine.tokenizer
        mean, parts = table.mean(axis=0), []
        for first in range(0, len(table), ROWS_AT_ONCE):
            parts.append(
                likeness(table[first : first + ROWS_AT_ONCE] - mean, table[self.token] - mean)
            )
            yield
        alike, found = np.concatenate(parts), list[Neighbour]()
        seen = {"", _bare(tokenizer.labels[self.token])}
        for number in np.argsort(-alike).tolist():
            token = tokenizer.token(number)
            if tokenizer.is_whole(number) and _bare(token.label) not in seen:
                seen.add(_bare(token.label))
                found.append(Neighbour(token, float(alike[number])))
            if len(found) == CANDIDATES:
                break
        return found


def _bare(label: str) -> str:
    return label.strip().lower()


def neighbour_test(state: MachineState) -> NeighbourTest | None:
    """There is none for a veiled piece, nor at a kiosk for a piece of a visitor's own."""
    inputs, asker = state.scene.inputs, state.asker
    if asker is None or asker in inputs.unread:
        return None
    token = inputs.tokens[asker]
    allowed = public_screen.may_dwell_on(token, state.machine, state.venue)
    return NeighbourTest(inputs.step, frozenset(), token.id) if allowed else None


def neighbours(state: MachineState) -> list[Neighbour]:
    """The nearest comes first. There are none until the worker has found them."""
    job, passes = neighbour_test(state), state.venue.word_filter.passes
    found = state.measurements.of(job) if job else None
    return list(islice((each for each in found or () if passes(each.token.label)), NEIGHBOURS))


@dataclass(frozen=True)
class RiseTest(Job[Floats]):
    """[layers passed, d_model]: a text's last piece as it enters, and after each layer."""

    tokens: tuple[Token, ...]

    def work(self, machine: Machine) -> Sliced[Floats]:
        weights, edit = self.weights(machine), self.edit(machine)
        entering = np.add(*embedded(weights, np.array([t.id for t in self.tokens]), edit))
        tubes = [entering[-1]]
        for block in layers(weights, entering, edit):
            tubes.append(block.resid_post[-1])
            yield
        return np.stack(tubes)


def rise_tests(state: MachineState) -> list[RiseTest]:
    """There is one for each of the two sentences that stand beside the text."""
    inputs, veiled = state.scene.inputs, state.venue.word_filter.veiled
    texts = (state.machine.tokenize(veiled(text)) for text in state.scene.selection.senses)
    return [RiseTest(inputs.step, inputs.pulled, t, ablation=inputs.ablation) for t in texts]


def rising(state: MachineState) -> Floats:
    """[layers passed, d_model]: the asker's own tube, once the trace is whole."""
    blocks = state.trace.blocks
    stream = blocks[0].resid_pre, *(block.resid_post for block in blocks)
    return np.stack([tubes[state.asker or 0] for tubes in stream])


class Parting(NamedTuple):
    """The asker, beside the last piece of each of two other sentences."""

    sentences: list[str]
    tubes: Floats  # [the asker's and then theirs, layers passed, d_model]
    likeness: Floats  # [sentence, layers passed]
    is_prepared: bool  # Only then is it known that the first has another sense, and the second not.

    def senses_part_at(self, passed: int) -> bool:
        other, same = self.likeness[:, passed].tolist()
        return self.is_prepared and bool(other <= same - CLEARLY_APART)


def parting(state: MachineState) -> Parting | None:
    """It is None until all three sentences have been run."""
    jobs, inputs = rise_tests(state), state.scene.inputs
    theirs = [tubes for job in jobs if (tubes := state.measurements.of(job)) is not None]
    if state.asker is None or state.working or len(theirs) < len(jobs):
        return None
    own, read = rising(state), text_of(inputs.tokens[: state.asker + 1])
    return Parting(
        [text_of(job.tokens) for job in jobs],
        np.stack([own, *theirs]),
        np.stack([likeness(tubes, own) for tubes in theirs]),
        (read, *state.scene.selection.senses) == SENSES,
    )
