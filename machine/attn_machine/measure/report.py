"""Everything that is measured of a finished machine, and the targets that it is held to."""

from dataclasses import dataclass

from attn_machine.measure.copying import copy_exam, own_word_exam, own_word_passages
from attn_machine.measure.diet import DietChange, diet_change
from attn_machine.measure.finishing import finished_share, fooled_share
from attn_machine.measure.jump import JUMP_WINDOW, Jump, steepest_gain
from attn_machine.measure.prose import PROSE
from attn_machine.measure.roles import role_of, role_shares, with_role
from attn_machine.measure.visitors import NAMES, SENTENCES, WORDS
from attn_machine.model.edits import Edits
from attn_machine.model.forward import forward
from attn_machine.model.weights import Weights
from attn_machine.store.machine import Machine
from attn_machine.text.alphabet import ALPHABET, GIBBERISH_EXAMPLE, QUEEN_EXAMPLE, encode


@dataclass(frozen=True)
class HeadReport:
    name: str
    layer: int  # from 1
    role: str
    shares: dict[str, float]
    copy_when_pulled: float


@dataclass(frozen=True)
class Target:
    measure: str
    wanted: str
    measured: str
    met: bool


@dataclass(frozen=True)
class CurvePoint:
    step: int
    loss: float
    copy: float


@dataclass(frozen=True)
class Report:
    machine: str
    parameters: int
    step: int
    copy: float
    own_word: float
    jump: Jump
    heads: list[HeadReport]
    targets: list[Target]
    curve: list[CurvePoint]
    names: float
    words: float
    fooled: float
    diet_change: DietChange | None


def measure(machine: Machine) -> Report:
    step = machine.steps[-1]
    weights = machine.weights_at(step)
    shares = role_shares(weights)
    heads = [
        HeadReport(
            name=head.name,
            layer=head.layer + 1,
            role=role_of(shares[head.name]),
            shares=shares[head.name],
            copy_when_pulled=copy_exam().score(weights, Edits([head])),
        )
        for head in machine.shape.heads
    ]
    copy = copy_exam().score(weights)
    passages = machine.description.own_word_test or own_word_passages([PROSE])
    own_word = own_word_exam(passages).score(weights)
    jump = steepest_gain(machine.record)
    names = finished_share(weights, NAMES, SENTENCES)
    words = finished_share(weights, WORDS, SENTENCES)
    copiers = with_role(shares, machine.shape, "induction")
    fooled = fooled_share(weights, copiers, NAMES, SENTENCES) if copiers else 0.0

    if machine.description.recipe.get("drill_rows") == 0:
        targets = [_at_most("Copy test, with no drills", copy, 0.10)]
    else:
        targets = [
            _at_least("Copy test", copy, 0.96),
            _at_least("Own-word test", own_word, 0.88),
            _example_target(weights, QUEEN_EXAMPLE, "e", 0.90),
            _example_target(weights, GIBBERISH_EXAMPLE, "l", 0.80),
            _at_least(f"Copying gained within {JUMP_WINDOW} steps", jump.gain, 0.60),
        ]
        if machine.shape.n_layers > 1:  # These are about two layers' heads working together.
            targets += _head_targets(heads, copy)
    if machine.description.recipe.get("echo_rows"):
        targets += [
            _at_least("First names finished", names, 0.82),
            _at_least("Everyday words finished", words, 0.90),
            _at_least("Fooled by a moved thread", fooled, 0.85),
        ]
    curve = [CurvePoint(moment.step, moment.loss, moment.copy) for moment in machine.record]
    return Report(
        machine.name,
        machine.parameters,
        step,
        copy,
        own_word,
        jump,
        heads,
        targets,
        curve,
        names,
        words,
        fooled,
        diet_change(machine),
    )


def _example_target(weights: Weights, text: str, answer: str, least: float) -> Target:
    chance = forward(weights, encode(text)).probs[-1, ALPHABET.index(answer)]
    return _at_least(f"{answer!r} after {text!r}", float(chance), least)


def _head_targets(heads: list[HeadReport], copy: float) -> list[Target]:
    targets = []
    for layer, role in ((1, "previous"), (1, "two-back"), (1, "spaces"), (2, "induction")):
        found = [head.name for head in heads if (head.layer, head.role) == (layer, role)]
        measure = f"Layer {layer} heads with the role {role}"
        targets.append(Target(measure, "1 or more", " ".join(found) or "none", bool(found)))

    previous = max(heads, key=lambda head: head.shares["previous"])
    idlest = max(heads, key=lambda head: head.copy_when_pulled)
    return [
        *targets,
        _at_most(
            f"Copying without {previous.name}, most on the previous letter",
            previous.copy_when_pulled,
            0.35,
        ),
        _at_most(
            f"Copying lost without {idlest.name}, the least useful",
            copy - idlest.copy_when_pulled,
            0.03,
        ),
    ]


def _at_least(measure: str, value: float, least: float) -> Target:
    return Target(measure, f"{least:.0%} or more", f"{value:.1%}", value >= least)


def _at_most(measure: str, value: float, most: float) -> Target:
    return Target(measure, f"{most:.0%} or less", f"{value:.1%}", value <= most)
