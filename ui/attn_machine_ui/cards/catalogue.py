"""Finds each card's module by its name, for whatever must ask a card about itself."""

from importlib import import_module
from typing import Any

from attn_machine.exhibit.card import Card, CardKind, Family
from attn_machine.exhibit.state import MachineState
from attn_machine.exhibit.tour.beat import Beat
from attn_machine.exhibit.tour.route import current_beat
from attn_machine_ui.cards.base.card import CardPart
from attn_machine_ui.i18n.words import Words
from attn_machine_ui.narration import big_script, findings, formulas
from attn_machine_ui.narration.captions import Facts
from attn_machine_ui.stage.staging import CardSize


def part_for(kind: CardKind) -> type[CardPart[Any]]:
    part: type[CardPart[Any]] = getattr(
        import_module(f"attn_machine_ui.cards.{kind.name}"), f"{kind.__name__}Card"
    )
    return part


def size_of(card: Card) -> CardSize:
    part = part_for(type(card))
    return CardSize(part.height, part.has_row or card.family == Family.MENU)


def finding(beat: Beat, facts: Facts) -> str:
    """The beat's measured sentence."""
    return findings.finding(beat, facts, _part_of(beat).finding)


def deeper(state: MachineState, words: Words) -> formulas.Deeper:
    beat, facts = current_beat(state.scene), Facts(state, words)
    if not state.drawn_whole:
        return big_script.deeper(facts)
    part = _part_of(beat)
    formula = (part.figures, part.sources) if part.sources else None
    return formulas.deeper(facts, finding(beat, facts) if beat else "", formula)


def _part_of(beat: Beat | None) -> type[CardPart[Any]]:
    return part_for(type(beat.card)) if beat and beat.card else CardPart
