"""A card's keys in a lesson. Each card declares its own, and they are translated only here.

A choice that can be left to the scene is written as 0 when it is, and otherwise counted from 1.
"""

from dataclasses import replace
from typing import Any

from attn_machine.exhibit import cards
from attn_machine.exhibit.card import Card, Family
from attn_machine.exhibit.scene import Focus
from attn_machine.model.shape import Shape
from attn_machine_ui.toml_files import Table
from attn_machine_ui.user_files.old_cards import part_asked_for

NONE = "none"
KINDS = {
    kind.name: kind for kind in cards.kinds() if kind.family not in (Family.ASIDE, Family.MENU)
}
# Each key, with the value that a stop need not write.
UNWRITTEN: dict[str, Any] = {
    key: 0 if among else False for kind in KINDS.values() for key, among in kind.choices().values()
} | {"instead": ""}
# A stop that has any of these is about its card, so the card does not wait aside.
CARD_KEYS = ("card", *UNWRITTEN)


def card_from(table: Table, card: Card | None, shape: Shape) -> Card | None:
    """`card` is the beat's own. Keys that belong to some other card are passed over."""
    if part := part_asked_for(table):  # Of those parts, only the twins need a card to hold them.
        name, card = None, cards.Crossing() if part.focus == Focus.TWINS else None
    else:
        name = table.choice("card", [*KINDS, NONE])
    card = card if name is None else None if name == NONE else KINDS[name]()
    if card is None:
        return None
    chosen: dict[str, Any] = {}
    if all(key != "item" for key, _ in card.choices().values()):
        table.whole("item", 0, 0)
    for field, (key, among) in card.choices().items():
        if key not in table:
            continue
        if among is None:
            chosen[field] = table.switch(key)
        elif _can_be_left(card, field):
            number = table.whole(key, 0, among(shape))
            chosen[field] = number - 1 if number else None
        else:
            chosen[field] = table.whole(key, 0, among(shape) - 1)
    if (
        isinstance(card, cards.Swap)
        and (typed := table.text("instead", cards.LONGEST_SWAP)) is not None
    ):
        chosen["instead"] = "".join(filter(str.isprintable, typed))
    return replace(card, **chosen)


def entries_of(card: Card | None) -> dict[str, Any]:
    entries: dict[str, Any] = {"card": card.name if card else NONE, **UNWRITTEN}
    for field, (key, _) in card.choices().items() if card else ():
        if card and (value := getattr(card, field)) is not None:
            entries[key] = value + 1 if _can_be_left(card, field) else value
    return entries | ({"instead": card.instead} if isinstance(card, cards.Swap) else {})


def _can_be_left(card: Card, field: str) -> bool:
    return getattr(type(card)(), field) is None
