"""What a card or the lamp board is about in the scene, for its drawing and its sentence alike."""

from dataclasses import dataclass
from functools import cache, lru_cache

import numpy as np

from attn_machine.arrays import Floats
from attn_machine.asking.inputs import Inputs
from attn_machine.exhibit import cards
from attn_machine.exhibit.library import SMALL
from attn_machine.exhibit.limits import inputs_within
from attn_machine.exhibit.measuring.why_not import receipt_of
from attn_machine.exhibit.scene import Lamps, Route, Scene, Selection, Tour, opening_scene
from attn_machine.exhibit.state import MachineState
from attn_machine.measure.means import pulling
from attn_machine.measure.roles import fit
from attn_machine.model.ablation import Ablation, Component
from attn_machine.model.forward import forward
from attn_machine.model.shape import Head
from attn_machine.probes import neurons
from attn_machine.probes.neurons import Neuron
from attn_machine.store.machine import Machine, Moment
from attn_machine.store.machine_file import RIVALS, load_machine
from attn_machine.text.alphabet import encode
from attn_machine.text.tokenizer import text_of

RESTING = 0.9  # A head that gives the first token more than this is at rest.


def source_shown(scene: Scene) -> Head | int:
    """The head, or the layer of the MLP, whose addition to the tube the scene is about."""
    card = scene.card_of(cards.Addition)
    return card.mlp if card and card.mlp is not None else scene.selection.lifted or 0


def place_shown(scene: Scene, asker: int) -> int:
    """Where the waves are read. They run on past the end of the text."""
    card = scene.card_of(cards.Waves)
    return card.place if card and card.place is not None else asker


def neuron_shown(state: MachineState) -> Neuron:
    if (card := state.scene.card_of(cards.Neuron)) and card.index is not None:
        return Neuron(*divmod(card.index, state.machine.shape.d_mlp))
    return neurons.tallest(
        state.trace, min(state.scene.selection.open_mlps, default=0), state.asker or 0
    )


def pairs_of(state: MachineState, neuron: Neuron) -> Floats:
    """[first, second]"""
    inputs = state.scene.inputs
    pairs: Floats = _all_pairs(state.machine, inputs.step, inputs.pulled, inputs.ablation)[neuron]
    return pairs


@lru_cache(maxsize=1)
def _all_pairs(
    machine: Machine, step: int, pulled: frozenset[Component], ablation: Ablation
) -> Floats:
    return neurons.answers_to_pairs(
        machine.weights_at(step), pulling(machine, step, pulled, ablation)
    )


def votes_of(state: MachineState, neuron: Neuron) -> Floats:
    return neurons.votes(state.weights, neuron)


@dataclass(frozen=True)
class Rival:
    name: str
    moment: Moment
    chances: Floats


def rivals(state: MachineState) -> list[Rival]:
    """The twins and the machine of one layer, at the drum's step and tampered with alike."""
    scene, answers = state.scene, []
    for name in RIVALS:
        machine = state.first_machine if state.first_machine.source == name else _shipped(name)
        weights = machine.weights_at(scene.inputs.step)
        trace = forward(
            weights, encode(scene.inputs.text), inputs_within(scene.inputs, machine).edit(machine)
        )
        chances = trace.probs[state.asker or 0]
        answers.append(Rival(machine.name, machine.moment_at(scene.inputs.step), chances))
    return answers


_shipped = cache(load_machine)


def brightness(state: MachineState) -> Floats:
    """Each lamp's, [layer, head], up to 1. Only a head that writes against the guess is below 0."""
    lamps, shape, asker = state.scene.selection.lamps, state.machine.shape, state.asker
    lit = np.zeros((shape.n_layers, shape.n_heads), dtype=np.float32)
    if lamps and lamps.is_role:
        for head in shape.heads:
            lit[head] = fit(state.roles[head.name], lamps)
    elif asker is None or state.working:
        return lit
    elif lamps == Lamps.WRITES:
        for line in receipt_of(state).lines:
            if line.head:
                lit[line.head] = line.amount
        lit /= np.abs(lit).max() or 1
    elif (key := place_sought(state)) is not None:
        lit[:] = lookers(state, key)
    return lit


def place_sought(state: MachineState) -> int | None:
    """The word in hand, if the asker can see it, or else the one at the thread's end."""
    sought = state.scene.selection.sought
    is_seen = sought is not None and sought <= (state.asker or 0)
    return sought if is_seen else state.thread_end(state.asker)


def lookers(state: MachineState, key: int) -> Floats:
    """[layer, head]: the share of the asker's attention that goes to `key`.

    Without the first token, the crumbs that a resting head has left would look like keen
    interest. So such a head gets 0.
    """
    asker = state.asker or 0
    rows = np.stack([block.attn.pattern[:, asker, : asker + 1] for block in state.trace.blocks])
    if key == 0 or not state.scene.selection.skips_first:
        return np.asarray(rows[..., key])
    return np.asarray(state.as_shown(rows)[..., key] * (rows[..., 0] <= RESTING))


def small_machine_beside(state: MachineState) -> MachineState:
    """The small machine on the same text, with one thread for all the heads that copy."""
    small, tokens = state.library[SMALL], state.scene.inputs.tokens
    scene = opening_scene(small)
    inputs = Inputs(small.steps[-1], small.tokenize(text_of(tokens[: (state.asker or 0) + 1])))
    groups = inputs, Selection(lifted=scene.selection.lifted), Tour(route=Route.MINUTE)
    return MachineState(small, scene.having(*groups), state.venue)
