"""A text and the tampering with it, as plain data."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from attn_machine.asking.taught import Taught, pupil_after
from attn_machine.errors import InputError
from attn_machine.measure.means import pulling
from attn_machine.model.ablation import Ablation, Component, component_named
from attn_machine.model.aims import Aim, Turn, aims_named, carried, places_after_edit, turns_named
from attn_machine.model.descent import Pupil
from attn_machine.model.edits import Edits
from attn_machine.model.weights import Weights
from attn_machine.store.machine import Machine
from attn_machine.text.tokenizer import Token, text_of

BLANK = 0  # Every vocabulary has this token, and it is no word.


@dataclass(frozen=True)
class Inputs:
    """All that the model computes from."""

    step: int
    tokens: tuple[Token, ...] = ()
    pulled: frozenset[Component] = frozenset()
    aims: frozenset[Aim] = frozenset()
    ablation: Ablation = Ablation.ZERO  # what stands in for the pulled parts
    hidden: frozenset[int] = frozenset()  # No later token may look at these places.
    unread: frozenset[int] = frozenset()  # veiled places, at which the model is given `BLANK`
    turns: frozenset[Turn] = frozenset()
    taught: Taught | None = None

    @property
    def is_steered(self) -> bool:
        """Someone has told a head where to look, or where not to."""
        return bool(self.aims or self.turns or self.hidden)

    @property
    def is_tampered(self) -> bool:
        return bool(self.pulled) or self.is_steered

    @property
    def unsteered(self) -> "Inputs":
        return replace(self, aims=frozenset(), turns=frozenset(), hidden=frozenset())

    @property
    def text(self) -> str:
        return text_of(self.tokens)

    @property
    def ids(self) -> list[int]:
        """What the model reads."""
        return [BLANK if at in self.unread else token.id for at, token in enumerate(self.tokens)]

    def pupil(self, machine: Machine) -> Pupil | None:
        """The machine as it has been taught, with its pulled parts out all along."""
        if self.taught is None:
            return None
        edit = pulling(machine, self.step, self.pulled, self.ablation)
        return pupil_after(machine, self.step, edit, self.taught)

    def weights(self, machine: Machine) -> Weights:
        pupil = self.pupil(machine)
        return pupil.weights if pupil else machine.weights_at(self.step)

    def edit(self, machine: Machine) -> Edits:
        edit = pulling(machine, self.step, self.pulled, self.ablation)
        return replace(edit, aims=self.aims, hidden=self.hidden, turns=self.turns)

    def edited(self, tokens: tuple[Token, ...], fixed: int = 0) -> "Inputs":
        """Moved threads and hidden places go along with the tokens that survive."""
        now = places_after_edit(self.tokens, tokens, fixed)
        hidden = frozenset(now[place] for place in self.hidden if place in now)
        aims, turns = carried(self.aims, now), carried(self.turns, now)
        return replace(self, tokens=tokens, aims=aims, turns=turns, hidden=hidden)

    def tampered(
        self,
        machine: Machine,
        pull: Iterable[str] | None = None,
        aim: Iterable[str] | None = None,
        turn: Iterable[str] | None = None,
        hide: Iterable[int] | None = None,
        ablation: str | None = None,
    ) -> "Inputs":
        """Add what the flags of these names ask for. They count from 1."""
        shape, count, unit = machine.shape, len(self.tokens), machine.unit
        for place in hide or ():
            if not 1 <= place <= count:
                raise InputError(f"cannot hide {unit} {place}: the text has {count}")
        hidden = self.hidden | {place - 1 for place in hide or ()}
        aims = aims_named(aim, shape, count, unit) if aim else self.aims
        turns = turns_named(turn, shape, count, unit) if turn else self.turns
        for verb, links in (("aim", aims), ("turn", turns)):
            for each in links:
                if each.key in hidden and each.key != each.query:
                    raise InputError(f"cannot {verb} {each.name}: {unit} {each.key + 1} is hidden")
        return replace(
            self,
            pulled=self.pulled | {component_named(name, shape) for name in pull or ()},
            aims=aims,
            turns=turns,
            hidden=hidden,
            ablation=Ablation(ablation or self.ablation),
        )
