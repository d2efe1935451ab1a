"""The one observable: a scene, and the trace that the model computes from it."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import lru_cache
from itertools import accumulate, pairwise
from random import Random
from typing import NamedTuple

import numpy as np

from attn_machine.arrays import Floats, Tokens
from attn_machine.asking.inputs import Inputs
from attn_machine.exhibit import public_screen
from attn_machine.exhibit.cabinet.arrangement import POOLED
from attn_machine.exhibit.cabinet.travel import WORKED
from attn_machine.exhibit.chat.page import page_of
from attn_machine.exhibit.chat.sight import Sight, asked_by
from attn_machine.exhibit.chat.talk import Talk
from attn_machine.exhibit.game.score import Scorekeeper
from attn_machine.exhibit.library import Library
from attn_machine.exhibit.limits import made_possible
from attn_machine.exhibit.measuring.measurements import Measurements
from attn_machine.exhibit.piece_names import END, pieces_of
from attn_machine.exhibit.scene import Focus, Group, Scene, opening_scene
from attn_machine.exhibit.tour.beat import Beat
from attn_machine.exhibit.tour.books import current_beat
from attn_machine.exhibit.tracing import run, still_true, without_beads
from attn_machine.exhibit.traits import has_one_layer, is_drawn_whole
from attn_machine.exhibit.venue import Venue
from attn_machine.measure.roles import NO_ROLE, Shares, role_of, strongest, with_role
from attn_machine.model.edits import Edits
from attn_machine.model.forward import forward
from attn_machine.model.generation import Writer
from attn_machine.model.sampling import Sampling
from attn_machine.model.shape import Head
from attn_machine.model.trace import Trace
from attn_machine.model.weights import Weights
from attn_machine.probes import readings
from attn_machine.probes.lens import lens
from attn_machine.probes.readings import Guess
from attn_machine.store.machine import Machine, Moment, Survey
from attn_machine.text.tokenizer import Token, text_of
from attn_machine.text.word_filter import VEIL, WordFilter

WITHHELD = "<withheld>"  # a guess that a public screen does not name


class Hold(NamedTuple):
    """Something that was just touched, which stays at that point until something else is done."""

    letter: int | None  # None is the guess
    x: float
    y: float


class MachineState:
    def __init__(
        self,
        machine: Machine,
        scene: Scene | None = None,
        venue: Venue | None = None,
        trace: Trace | None = None,
    ) -> None:
        """`trace` spares working out a slow machine's scene again, as far as it reaches."""
        self.machine = self.first_machine = machine
        self.library = Library()
        self.library.add(machine)
        self.has_worker = False  # then a slow machine's trace is left to it
        self.venue = venue or Venue()
        # `shown` is each token's label, as it may be drawn.
        self.scene, self.shown = self._admitted(scene or opening_scene(machine))
        inputs = self.scene.inputs
        self.trace = run(machine, inputs) if trace is None else self._finished(trace, inputs)
        self.measurements = Measurements(machine)
        self.scorekeeper = Scorekeeper()
        self.dice = Random()
        self.writer = Writer(self.dice)
        self._sight: Sight | None = None
        self.hold: Hold | None = None  # no part of the scene: undo and lessons do not bring it back
        self._taking_hold: Hold | None = None
        self._listeners: list[Callable[[], None]] = []
        self._notifying = False

    # Changing it.

    def subscribe(self, listener: Callable[[], None]) -> None:
        """Call `listener` now and after every update, so the first picture is no special case."""
        self._listeners.append(listener)
        listener()

    def update(self, *groups: Group) -> None:
        self.show(self.scene.having(*groups))

    def show(
        self, scene: Scene, machine: Machine | None = None, measured: Measurements | None = None
    ) -> None:
        """Recompute at most once, and notify once. A `machine` takes the present one's place."""
        if self._notifying:
            raise RuntimeError("a listener may not update the state that it is being told about")
        if swapped := machine not in (None, self.machine):
            self._sight = None
        self.machine = machine or self.machine
        self.library.add(self.machine)
        self.measurements = Measurements(self.machine) if swapped else measured or self.measurements
        old, (scene, self.shown) = self.scene, self._admitted(scene)
        if swapped or scene.inputs != old.inputs:
            self.trace = self._trace_after(None if swapped else old.inputs, scene.inputs)
        if self._taking_hold or swapped or _without_notices(scene) != _without_notices(old):
            self.hold = self._taking_hold
        self.scene = scene

        self._notifying = True
        try:
            for listener in self._listeners:
                listener()
        finally:
            self._notifying = False

    def _admitted(self, scene: Scene) -> tuple[Scene, tuple[str, ...]]:
        """The scene as this machine and this venue can have it, and its tokens' labels."""
        scene = made_possible(scene, self.machine)
        shown = _veiled(scene.inputs.tokens, self.venue.word_filter)
        inputs = public_screen.with_veiled_tokens_unread(scene.inputs, shown, self.machine)
        return scene.having(
            inputs, public_screen.brief(scene.talk, self.machine, self.venue)
        ), shown

    def take_trace(self, trace: Trace, inputs: Inputs) -> None:
        """Take the worker's trace, or as much as still holds if the scene has moved on since."""
        trace = still_true(trace, inputs, self.scene.inputs)
        if len(trace.tokens) > len(self.trace.tokens):
            self.trace = trace
            self.show(self.scene)

    def take_sight(self, talk: Talk, sight: Sight) -> None:
        self._sight = sight
        self.update(talk)

    def _trace_after(self, old: Inputs | None, new: Inputs) -> Trace:
        if not self.machine.is_slow:
            return self.trace_of(new)
        start = still_true(self.trace, old, new) if old else None
        if start is None or len(start.tokens) <= 1:  # so little is not worth the old one's memory
            start = self.trace_of(replace(new, tokens=()))
        return start if self.has_worker else self._finished(start, new)

    def _finished(self, start: Trace, inputs: Inputs) -> Trace:
        whole = len(start.tokens) == len(inputs.tokens)
        return start if whole else run(self.machine, inputs, start)

    @contextmanager
    def holding(self, hold: Hold) -> Iterator[None]:
        """An update within this leaves `hold` in place. Any other change of scene lets go."""
        self._taking_hold = hold
        try:
            yield
        finally:
            self._taking_hold = None

    def snapshot(self, *groups: Group) -> "MachineState":
        """A copy that nobody is listening to, for making a picture of."""
        scene, _ = self._admitted(self.scene.having(*groups))
        slow = self.machine.is_slow
        start = still_true(self.trace, self.scene.inputs, scene.inputs) if slow else None
        other = MachineState(self.machine, scene, self.venue, start)
        other.library = Library(self.library)
        other.first_machine, other.writer = self.first_machine, self.writer
        other.measurements, other._sight = self.measurements, self._sight
        other.hold = None if groups else self.hold
        return other

    # Reading it.

    @property
    def working(self) -> bool:
        """A slow machine's trace holds only the start of the text, until the worker is done."""
        return len(self.trace.tokens) < len(self.scene.inputs.tokens)

    @property
    def sight(self) -> Sight | None:
        """The chat's numbers for the moment on show, or None until the worker has brought them."""
        talk, sight = self.scene.talk, self._sight
        is_fresh = sight and sight.asked == asked_by(
            talk, page_of(talk, self.machine), self.machine
        )
        return sight if is_fresh else None

    @property
    def restrained(self) -> bool:
        """Visitors can give this machine only a name, and it does not write."""
        return public_screen.restrains(self.machine, self.venue)

    @property
    def drawn_whole(self) -> bool:
        return is_drawn_whole(self.machine)

    @property
    def weights(self) -> Weights:
        return self.scene.inputs.weights(self.machine)

    @property
    def edit(self) -> Edits:
        return self.scene.inputs.edit(self.machine)

    @property
    def moment(self) -> Moment | Survey:
        return self.machine.measured_at(self.scene.inputs.step)

    @property
    def roles(self) -> Shares:
        """How well each head fits each role, at the drum's step and with nothing pulled."""
        return self.moment.heads

    @property
    def shares(self) -> Shares | None:
        """The same with the pulled parts out, or None until that is measured."""
        inputs = self.scene.inputs
        return self.measurements.shares(inputs.step, inputs.pulled, inputs.ablation)

    @property
    def copy_score(self) -> float | None:
        inputs = self.scene.inputs
        return self.measurements.copy_score(inputs.step, inputs.pulled, inputs.ablation)

    @property
    def beat(self) -> Beat | None:
        return current_beat(self.scene)

    @property
    def asker(self) -> int | None:
        return self.scene.asker

    @property
    def chances(self) -> Floats:
        """What the glasses hold: the asker's guess, as the lens or the temperature shapes it."""
        asker, selection, sampling = self.asker, self.scene.selection, self.scene.writing.sampling
        if asker is None or self.working:
            return np.zeros(self.machine.shape.d_vocab, dtype=np.float32)
        if selection.focus == Focus.LENS:
            return np.asarray(lens(self.weights, self.trace, asker)[selection.notch])
        if sampling == Sampling():
            return np.asarray(self.trace_shown.probs[asker])
        return sampling.chances(self.trace.logits[asker])

    @property
    def trace_shown(self) -> Trace:
        """Until the crank has brought its beads home, a layer's heads add nothing to the asker."""
        scene, asker = self.scene, self.asker
        head, notch = scene.selection.lifted, scene.selection.notch
        waits = scene.selection.focus == Focus.BEADS and notch <= WORKED and not scene.staged_card
        if not (waits and self.drawn_whole) or head is None or asker is None:
            return self.trace
        return without_beads(self.machine, scene.inputs, self.trace, head.layer, asker)

    def label(self, token: int) -> str:
        return self.machine.tokenizer.labels[token]

    @property
    def pieces(self) -> tuple[str, ...]:
        """Each token alone, as it may be drawn."""
        return pieces_of(self.scene.inputs.tokens, self.shown, self.machine)

    def guess_label(self, token: int) -> str:
        """Its label as the asker's guess, or the veil if that would give a veiled word away."""
        return self.guess_label_in(self.scene.inputs, self.shown, token)

    def guess_label_in(self, inputs: Inputs, shown: Sequence[str], token: int) -> str:
        """Do the same for any text that is as long. `shown` is its labels as they may be drawn."""
        label, tokens = self.label(token), inputs.tokens
        place = 0 if self.asker is None else self.asker + 1
        allowed = public_screen.guesses_allowed(inputs, self.asker or 0, self.machine, self.venue)
        if allowed is not None and token not in allowed:
            return WITHHELD
        if (start := self.machine.tokenizer.start) and token == start.id:
            return END
        # From within a veiled word, the text so far may still be innocent.
        veiled_there = place < len(tokens) and tokens[place].label == label != shown[place]
        if veiled_there or self.venue.word_filter.helps_to_spell(text_of(tokens[:place]), label):
            return VEIL
        return self.machine.tokenizer.label_after(tokens[:place], token)

    def guesses(self, count: int, chances: Floats | None = None) -> list[Guess]:
        """The likeliest tokens in the glasses, or by some other `chances`.

        A `symbol` is for showing, and may be the veil. To type or compare one, use its `token`.
        """
        chances = self.chances if chances is None else chances
        return self.labelled(readings.guesses(chances, count, self.machine.tokenizer.labels))

    def labelled(self, guesses: list[Guess]) -> list[Guess]:
        return [replace(guess, symbol=self.guess_label(guess.token)) for guess in guesses]

    def best_guess(self, chances: Floats | None = None) -> Guess:
        return self.guesses(1, chances)[0]

    def heads_doing(self, role: str) -> list[Head] | None:
        """The heads that are in the rack and have this role, or None until that is measured."""
        if (shares := self.shares) is None:
            return None
        pulled = self.scene.inputs.pulled
        return [head for head in with_role(shares, self.machine.shape, role) if head not in pulled]

    @property
    def copiers(self) -> frozenset[Head]:
        return frozenset(with_role(self.roles, self.machine.shape, "induction"))

    def circuit_heads(self) -> tuple[Head, Head]:
        """The best heads for induction's two steps. A lifted head stands in for its layer's."""
        note_taker, fetcher = (
            strongest(self.roles, self.machine.shape, role) for role in ("previous", "induction")
        )
        if lifted := self.scene.selection.lifted:
            fetches = lifted.layer or has_one_layer(self.machine)
            return (note_taker, lifted) if fetches else (lifted, fetcher)
        return note_taker, fetcher

    def aimed_together(self) -> list[Head]:
        """The lifted head, and the others of its layer that share its role."""
        lifted, shares = self.scene.selection.lifted, self.roles
        if not self.drawn_whole:  # there the role is the one that lights the lamps
            lamps = self.scene.selection.lamps
            return with_role(shares, self.machine.shape, lamps) if lamps and lamps.is_role else []
        if lifted is None:
            return []
        role = role_of(shares[lifted.name])
        fellows = with_role(shares, self.machine.shape, role) if role != NO_ROLE else [lifted]
        return [head for head in fellows if head.layer == lifted.layer]

    def thread_heads(self) -> list[Head]:
        """What the cabinet's one thread stands for."""
        return [head for head in self.chosen_heads() if head not in self.scene.inputs.pulled]

    def chosen_heads(self) -> list[Head]:
        """Where one thread is shown, and on a lamp board, these can be all that share a job."""
        selection = self.scene.selection
        if selection.together and (not self.drawn_whole or selection.focus in POOLED):
            return self.aimed_together()
        return [selection.lifted] if selection.lifted else []

    def thread(self, letter: int | None) -> Floats | None:
        """The mean attention of those heads, from `letter` to itself and to each earlier one."""
        heads = self.thread_heads()
        if letter is None or not heads or not 0 <= letter < len(self.trace.tokens):
            return None
        return self.as_shown(readings.pooled_weights(self.trace, heads, letter))

    def as_shown(self, weights: Floats) -> Floats:
        """Half of a large model's attention rests on the first token, which can be left out."""
        return readings.without_first(weights) if self.scene.selection.skips_first else weights

    def thread_end(self, letter: int | None) -> int | None:
        weights = self.thread(letter)
        return None if weights is None else int(weights.argmax())

    def trace_of(self, inputs: Inputs, start: Trace | None = None) -> Trace:
        """What the machine would compute from these. The state stays as it is."""
        return run(self.machine, inputs, start)

    def trace_of_rows(self, rows: Tokens) -> Trace:
        """What the machine as it stands makes of other texts. Moved threads belong to this one."""
        return forward(self.weights, rows, replace(self.edit, aims=(), hidden=(), turns=()))

    def trace_unaimed(self) -> Trace:
        return self.trace_of(self.scene.inputs.unsteered)


@lru_cache(maxsize=4)
def _veiled(tokens: tuple[Token, ...], word_filter: WordFilter) -> tuple[str, ...]:
    veiled = word_filter.veiled(text_of(tokens))
    ends = accumulate((len(token.label) for token in tokens), initial=0)
    return tuple(veiled[start:end] for start, end in pairwise(ends))


def _without_notices(scene: Scene) -> Scene:
    return scene.having(scene.last_action.quietly)
