"""The numbers that the cabinet's parts show, each taken from the trace when it is first wanted."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from attn_machine.arrays import Floats
from attn_machine.exhibit.cabinet.arrangement import Kind, Opens, arrangement, storeys_of
from attn_machine.exhibit.cabinet.board import Board, board_of, board_of_swap
from attn_machine.exhibit.cabinet.travel import CRANKED, WORKED, leg_of, legs
from attn_machine.exhibit.chat.reading import ChatReading
from attn_machine.exhibit.measuring import learning
from attn_machine.exhibit.measuring.beads import unfed
from attn_machine.exhibit.measuring.lens import glimpses
from attn_machine.exhibit.measuring.patching import TwoTexts, two_texts
from attn_machine.exhibit.measuring.why_not import rival_of
from attn_machine.exhibit.scene import Focus
from attn_machine.exhibit.state import MachineState
from attn_machine.exhibit.tour.beat import Feature
from attn_machine.exhibit.tour.books import beat_has
from attn_machine.exhibit.tracing import written_on
from attn_machine.exhibit.traits import has_one_layer
from attn_machine.measure.roles import strongest
from attn_machine.model.shape import Head
from attn_machine.model.sites import INPUT
from attn_machine.model.trace import Trace
from attn_machine.probes import readings
from attn_machine.probes.readings import Guess
from attn_machine.text import greeting
from attn_machine.text.alphabet import encode

# A wider machine shows only this many of a tube's numbers, of a head's, and of an MLP's.
BANDS, STRIPES, NEEDLES = 32, 8, 128
FELLOWS = 3  # A wider layer shows only this many other heads' beads.
BETWEEN_TWINS = 2  # empty slots
USUAL_RUN_ON = 2  # letters


class Fan(NamedTuple):
    """The threads from the asker to each letter up to itself."""

    heads: tuple[Head, ...]  # If there are several, this is their mean.
    weights: Floats  # [key]
    values: Floats | None  # [key, stripe]; several heads have no one value
    mixed: Floats | None  # [stripe]: the values' weighted sum


def sliced(rows: Floats) -> Floats:
    """Keep the first few of each row's numbers, measured against their typical size."""
    bands = rows[..., :BANDS]
    return np.asarray(bands / max(float(np.median(np.abs(bands))), 1e-6))


@dataclass(eq=False)
class Reading:
    """It holds only until the state next changes."""

    state: MachineState

    def __post_init__(self) -> None:
        state, scene = self.state, self.state.scene
        self.focus, self.arrangement = scene.selection.focus, arrangement(scene)
        if self.arrangement.opens == Opens.ALL_HEADS and has_one_layer(state.machine):
            # No head can read its tags, so they are shown only when they are asked for.
            opens = Opens.ALL_HEADS if scene.selection.tags else Opens.HEADS
            self.arrangement = replace(self.arrangement, opens=opens)
        texts = two_texts(state) if self.focus == Focus.TWINS else None
        # The small machine's two texts stand side by side, and a large one's share a cabinet.
        self.twins: TwoTexts | None = texts if state.drawn_whole else None
        self.swap: TwoTexts | None = None if state.drawn_whole or scene.staged_card else texts
        self.chat = ChatReading(state) if scene.in_chat else None
        lifted = scene.selection.lifted
        self.layer = lifted.layer if lifted else state.machine.shape.n_layers - 1
        if self.focus == Focus.MLP and state.drawn_whole:
            self.layer = min(scene.selection.open_mlps, default=0)
        is_folded = self.arrangement.opens in (Opens.RODS, Opens.FOLD) and not state.drawn_whole
        self.storeys = storeys_of(state.machine.shape, None if is_folded else self.layer)
        self.trace = state.trace_shown
        # While a slow machine works, only the start of its text has numbers.
        self.asker = None if state.working else state.asker

    # The row, and the tubes over it.

    @cached_property
    def labels(self) -> tuple[str | None, ...]:
        """Each slot that has type in it. Between twins, two stand empty."""
        if self.twins:
            return *self.state.shown, *[None] * BETWEEN_TWINS, *self.twins.shown
        return self.state.pieces

    @property
    def twin_start(self) -> int:
        return len(self.state.shown) + BETWEEN_TWINS if self.twins else 0

    @property
    def askers_slot(self) -> int | None:
        """The tube over this slot goes on to the glasses."""
        return None if self.state.asker is None else self.twin_start + self.state.asker

    @cached_property
    def twin_trace(self) -> Trace | None:
        if self.twins is None:
            return None
        return self.twins.test.patching(self.state.machine, self.trace).carrying(self.twins.carried)

    @cached_property
    def bands(self) -> Floats:
        """[stretch, slot, band], from the lowest stretch of tube. NaN is an empty tube."""
        stages = [site.stage for site in (INPUT, *(storey.above for storey in self.storeys))]
        width = min(BANDS, self.state.machine.shape.d_model)
        bands = np.full((len(stages), len(self.labels), width), np.nan, np.float32)
        for first, trace in ((0, self.trace), (self.twin_start, self.twin_trace)):
            if trace:
                stream, slots = trace.stages, slice(first, first + len(trace.tokens))
                bands[:, slots] = [stream[stage][:, :width] for stage in stages]
        if self._waits_for_beads and (without := unfed(self.state)):
            bands[:, self.asker or 0] = without.tube[stages, :width]
        if not self.state.drawn_whole and len(self.trace.tokens) > 1:
            # A deep stream grows a hundredfold on its way up, and its first token's more still.
            typical = np.median(np.abs(bands[:, 1 : len(self.trace.tokens)]), axis=(1, 2))
            # One scale for all three stretches of the layer in hand shows what it adds.
            entry = next(n for n, storey in enumerate(self.storeys) if self.layer in storey.layers)
            if self.storeys[entry].kind != Kind.FOLDED:
                typical[entry + 1 : entry + 3] = typical[entry]
            bands /= np.maximum(typical, 1e-6)[:, None, None]
        return bands

    @property
    def _waits_for_beads(self) -> bool:
        """The small machine's trace shows this by itself. A large one's is left to the worker."""
        scene = self.state.scene
        waits = self.focus == Focus.BEADS and scene.selection.notch <= WORKED
        return waits and not (self.state.drawn_whole or scene.staged_card)

    # The storeys.

    @cached_property
    def open_storeys(self) -> list[int]:
        opens, storeys = self.arrangement.opens, list(enumerate(self.storeys))
        if opens == Opens.IN_TURN:  # The first leg is the rods', and the last is the glasses'.
            return [n for n, _ in storeys if n == leg_of(self.state.scene.selection.notch)[0] - 1]
        if opens == Opens.ALL_HEADS:
            # The trick is told from the bottom up, so upstairs stays shut until it is reached.
            top = self.layer if self.focus == Focus.COPYING else len(storeys)
            return [n for n, storey in storeys if storey.kind == Kind.HEADS and storey.layer <= top]
        kind = {Opens.HEADS: Kind.HEADS, Opens.MLP: Kind.MLP}.get(opens)
        return [n for n, storey in storeys if (storey.kind, storey.layer) == (kind, self.layer)]

    def head_in(self, layer: int) -> Head | None:
        """Return the lifted head if it is in this layer, or else the layer's part in copying."""
        state, lifted = self.state, self.state.scene.selection.lifted
        if lifted is None or lifted.layer == layer:
            return lifted
        finished = state.machine.measured_at(state.machine.steps[-1]).heads
        head = strongest(finished, state.machine.shape, "induction" if layer else "previous")
        is_needed = layer < lifted.layer or self.focus == Focus.ROUTE or self._moves_a_note
        return head if head.layer == layer and is_needed else None

    def spans_the_text(self, layer: int) -> bool:
        """Whether every letter's threads are shown in this layer, and not the asker's alone."""
        takes_notes = self.arrangement.opens == Opens.ALL_HEADS and layer == 0
        of_every_letter = self.focus in (Focus.JOBS, Focus.THICKET)
        return (takes_notes and not self._moves_a_note) or of_every_letter

    @property
    def _moves_a_note(self) -> bool:
        return self.arrangement.knob and self.layer == 0

    def pattern(self, layer: int) -> Floats | None:
        """[query, key], or None if that layer's head is out."""
        head = self.head_in(layer)
        if head is None or head in self.state.scene.inputs.pulled:
            return None
        return np.asarray(self.trace.blocks[layer].attn.pattern[head.number])

    def fans(self, layer: int) -> list[Fan]:
        """The head in hand comes last. Where beads are cranked home, every head brings its own."""
        state, asker, head = self.state, self.asker, self.head_in(layer)
        if asker is None or head is None:
            return self._held_fan()
        groups = [state.chosen_heads() if head == state.scene.selection.lifted else [head]]
        if self.focus in CRANKED:
            fellows = [h for h in state.machine.shape.heads if h.layer == layer and h != head]
            groups = [*([fellow] for fellow in fellows[:FELLOWS]), [head]]
        present = ([h for h in group if h not in state.scene.inputs.pulled] for group in groups)
        return [self._fan(heads, asker) for heads in present if heads]

    def _fan(self, heads: list[Head], asker: int) -> Fan:
        weights = readings.pooled_weights(self.trace, heads, asker)
        weights = self.state.as_shown(weights)
        if len(heads) > 1:
            return Fan(tuple(heads), weights, None, None)
        attn, number = self.trace.blocks[heads[0].layer].attn, heads[0].number
        values, mixed = attn.v[number, : asker + 1, :STRIPES], attn.z[number, asker, :STRIPES]
        return Fan(tuple(heads), weights, values, mixed)

    def _held_fan(self) -> list[Fan]:
        """Where a finger has put the thread is known before a slow machine has worked it out."""
        state, heads = self.state, self.state.thread_heads()
        keys = {aim.head: aim.key for aim in state.scene.inputs.aims if aim.query == state.asker}
        if state.asker is None or not heads or not keys.keys() >= set(heads):
            return []
        weights = (np.arange(state.asker + 1) == keys[heads[0]]).astype(np.float32)
        return [Fan(tuple(heads), weights, None, None)]

    @cached_property
    def scores(self) -> Floats | None:
        """The lifted head's, from the asker to each letter up to itself."""
        head = self.state.scene.selection.lifted
        if head is None or self.asker is None or head in self.state.scene.inputs.pulled:
            return None
        return readings.scores_of(self.trace, head, self.asker)[: self.asker + 1]

    @property
    def dial(self) -> int | None:
        """The dial in hand, which under a sliding query is the one that it has reached."""
        selection = self.state.scene.selection
        if self.scores is None:
            return None
        if self.focus == Focus.QUERY:
            return len(self.scores) - 1 - selection.notch
        return int(self.scores.argmax()) if selection.dial is None else selection.dial

    def meeting(self) -> tuple[Floats, Floats, Floats] | None:
        """Return the asker's query, each letter's key, and their products at the dial in hand."""
        head = self.state.scene.selection.lifted
        if head is None or self.asker is None or self.dial is None:
            return None
        attn = self.trace.blocks[head.layer].attn
        query, keys = attn.q[head.number, self.asker], attn.k[head.number, : self.asker + 1]
        return query, keys, query * keys[self.dial]

    def needles(self, layer: int) -> Floats | None:
        if self.asker is None:
            return None
        return np.asarray(self.trace.blocks[layer].mlp.post[self.asker, :NEEDLES])

    def rods(self) -> Floats | None:
        """[3, band]: the asker's own numbers, its place's, and their sum."""
        trace, asker = self.trace, self.asker
        if asker is None:
            return None
        rods = np.stack([trace.embed[asker], trace.pos_embed[asker], trace.stages[0][asker]])
        return rods if self.state.drawn_whole else sliced(rods)

    def embeddings(self, tokens: list[int]) -> Floats:
        """[token, band]"""
        return sliced(self.state.weights.W_E[tokens])

    @property
    def sharing(self) -> int:
        """This many neighbouring heads use one set of keys and values."""
        heads = self.state.weights.blocks[0].attn
        return len(heads.W_Q) // len(heads.W_K)

    @property
    def is_gated(self) -> bool:
        """A gated MLP's neurons go as far below zero as above it."""
        return self.state.weights.blocks[0].mlp.W_gate is not None

    @cached_property
    def board(self) -> Board:
        if self.swap:
            return board_of_swap(self.swap, self.state)
        return self.chat.board if self.chat else board_of(self.state)

    # The guess.

    @property
    def hides_guess(self) -> bool:
        """It is hidden until a visitor has made their own, or the crank has reached the top."""
        scene = self.state.scene
        leg, notch = leg_of(scene.selection.notch)
        last_leg = legs(Focus.ROUTE, self.state.machine.shape) - 1
        on_its_way = self.focus == Focus.ROUTE and (leg, notch) < (last_leg, WORKED)
        return self.asker is None or scene.tour.covered or (on_its_way and not scene.staged_card)

    @property
    def is_hurried(self) -> bool:
        """A chatbot's pieces come faster than a glide, which would blur each into the next."""
        return bool(self.chat and self.chat.talk.is_writing and self.chat.sight)

    @property
    def is_waiting(self) -> bool:
        return self.chat.is_waiting if self.chat else self.state.working

    def guesses(self, count: int) -> list[Guess]:
        if self.chat:
            return self.chat.guesses[:count]
        if self.hides_guess:
            return []
        if self.swap:
            return self.swap.guesses()[:count]
        if self.twins and self.twin_trace:
            labels, chances = self.state.machine.tokenizer.labels, self.twin_trace.probs[self.asker]
            found = readings.guesses(chances, count, labels)
            return [replace(each, symbol=self.twins.guess_label(each.token)) for each in found]
        if self.focus == Focus.LAYERS:
            seen = glimpses(self.state, count)
            return seen[self.state.scene.selection.notch].likeliest if seen else []
        if self._waits_for_beads:
            without = unfed(self.state)
            return self.state.labelled(without.likeliest[:count]) if without else []
        found, wanted = self.state.guesses(count), self.wanted
        if count > 1 and wanted is not None and all(guess.token != wanted for guess in found):
            chance = float(self.state.chances[wanted])
            found[-1] = Guess(wanted, self.state.guess_label(wanted), chance)
        return found

    @property
    def wanted(self) -> int | None:
        """The letter that is being taught always has a glass, and so has a rival answer."""
        inputs, at_end = self.state.scene.inputs, self.state.scene.selection.letter is None
        if self.chat and self.chat.chosen:
            return self.chat.chosen.token
        if inputs.taught and at_end and learning.is_on_its_text(inputs):
            return int(encode(inputs.taught.answer)[0])
        rival = rival_of(self.state)
        return rival.token if rival else None

    @cached_property
    def run_on(self) -> tuple[str, str]:
        """Where it is broken or fooled, return how the machine goes on, and how the name does."""
        state, scene = self.state, self.state.scene
        if self.focus in (Focus.TEACHING, Focus.PRACTICE) and not self.hides_guess:
            return self._written_from_memory() if scene.selection.letter is None else ("", "")
        is_fooled = beat_has(scene, Feature.NAME_SLOTS) and bool(scene.inputs.aims)
        is_tested = is_fooled or self.focus == Focus.PULLING
        if not is_tested or self.hides_guess or scene.selection.letter is not None:
            return "", ""
        inputs, whole = scene.inputs, greeting.whole(scene.tour.word)
        rest = whole.removeprefix(inputs.text) if whole.startswith(inputs.text) else ""
        written = written_on(state.machine, inputs, len(rest) or USUAL_RUN_ON, self.trace)
        return state.venue.word_filter.veiled(inputs.text + written)[len(inputs.text) :], rest

    def _written_from_memory(self) -> tuple[str, str]:
        state, inputs = self.state, self.state.scene.inputs
        written = (learning.best_answer if inputs.taught else learning.sample)(
            state.machine, inputs
        )
        wanted = inputs.taught.answer if inputs.taught and learning.is_on_its_text(inputs) else ""
        return state.venue.word_filter.veiled(inputs.text + written)[len(inputs.text) :], wanted

    @property
    def name_written(self) -> str:
        """The visitor's name as the machine now finishes it, or nothing if the text is another."""
        written, wanted = self.run_on
        start = greeting.given(self.state.scene.tour.word) - 1
        return ("".join(self.state.shown[start:]) + written).strip() if wanted else ""
