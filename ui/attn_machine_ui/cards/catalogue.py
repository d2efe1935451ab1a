"""Finds each card's drawing by its name, for whatever must ask a card about itself."""

from functools import cache
from importlib import import_module
from pathlib import Path
from pkgutil import walk_packages
from typing import Any

from attn_machine.exhibit.card import Card, CardKind, Family
from attn_machine.exhibit.state import MachineState
from attn_machine.exhibit.tour.beat import Beat
from attn_machine_ui.cards.base.card import CardPart
from attn_machine_ui.i18n.words import Words
from attn_machine_ui.narration import findings
from attn_machine_ui.narration.captions import Facts
from attn_machine_ui.narration.deeper import Deeper, told_deeper
from attn_machine_ui.staging.staging import CardSize


@cache
def _import_every_card() -> None:
    for module in walk_packages([str(Path(__file__).parent)], f"{__package__}."):
        import_module(module.name)


def part_for(kind: CardKind) -> type[CardPart[Any]]:
    _import_every_card()
    return CardPart.named[f"{kind.__name__}Card"]


def size_of(card: Card) -> CardSize:
    part = part_for(type(card))
    return CardSize(part.height, part.has_row or card.family == Family.MENU)


def finding(beat: Beat, facts: Facts) -> str:
    """The beat's measured sentence."""
    return findings.finding(beat, facts, _part_of(beat).finding)


def deeper(state: MachineState, words: Words) -> Deeper:
    beat, facts = state.beat, Facts(state, words)
    part = _part_of(beat)
    formula = (part.figures, part.sources) if part.sources else None
    return told_deeper(facts, finding(beat, facts) if beat else "", formula)


def _part_of(beat: Beat | None) -> type[CardPart[Any]]:
    return part_for(type(beat.card)) if beat and beat.card else CardPart
