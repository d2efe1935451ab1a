"""Stops that were made before the cabinet, when many beats showed a card or the whole machine.

A stop that only names a beat opens that beat as it is today. One that speaks of its picture, or
chooses something in it, keeps the card, the view and the head that it was made with, unless the
card is in `old_cards.py`. The table here is that of release 0.2.0, and never changes.
"""

from typing import Any

from attn_machine_ui.toml_files import Table, one_of
from attn_machine_ui.user_files.old_cards import replaced_card
from attn_machine_ui.user_files.stop_cards import CARD_KEYS, NONE
from attn_machine_ui.user_files.stop_questions import DEEP_KEYS
from attn_machine_ui.user_files.stop_starts import beat_of

CABINET_FORMAT = 3
CABINET_KEYS = "open", "notch", "dial", "turn", "hide", "taught", "rate"
_OF_THE_PICTURE = (
    "notes", "instruction", "prose", *CARD_KEYS, "aside", "lift", "aim", "mlps", "tags", "wide",
    "zoom", "close_up",
)  # fmt: skip

_BEATS_SHOWING = {  # Every other beat showed the face, or the desk.
    "whole": "size lookup waves twins racks route jump drills surprise gauge weak_link cover parts "
    "cost cache memory move_thread move_note receipt lens own_word rivals grow notebook pair "
    "carry crossing",
    "plate": "query score plate threads softmax baffle triangle mix stream gallery no_jobs rest "
    "matches",
    "mlp": "mlp neuron",
    "glasses": "glasses read_out",
    "drum": "drum",
}
VIEW_THEN = {beat: view for view, beats in _BEATS_SHOWING.items() for beat in beats.split()}
CARD_WAS_ASIDE = "mlp", "circuit"
_HAD_NO_CARD = "racks", "query", "threads", "baffle", "route", "gibberish", "note", "rest", "drum"
_CHOSEN_THEN: dict[str, dict[str, Any]] = {
    "score": {"item": 15},
    "drills": {"card": "chart"},
    "receipt": {"contributions": False},
}
_LIFTED_THEN = {
    **dict.fromkeys(("racks", "query", "score", "plate", "softmax", "baffle"), "previous"),
    **dict.fromkeys(("triangle", "mix", "stream", "gallery", "no_jobs", "note"), "previous"),
    **dict.fromkeys(("lookup", "waves", "twins", "route", "cost", "cache", "memory"), NONE),
}


def has_a_point(table: Table) -> bool:
    return "zoom" in table or isinstance(table.raw("close_up"), list)


def needs_the_cabinet(table: Table) -> bool:
    """It has a key that no earlier release knows."""
    return any(
        key in table for key in (*CABINET_KEYS, *DEEP_KEYS, "instead", "door", "then")
    ) or isinstance(table.raw("close_up"), str)


def left_unsaid(table: Table) -> dict[str, Any]:
    """Return the entries that a stop of that time must be given, to show what it showed."""
    beat = beat_of(table)
    if not beat or needs_the_cabinet(table) or not any(key in table for key in _OF_THE_PICTURE):
        return {}
    named, chooses = table.raw("card"), any(key in table for key in CARD_KEYS)
    unsaid = dict(_CHOSEN_THEN.get(beat.name, {})) if named is None else {}
    is_replaced = replaced_card(table) is not None
    had_card = is_replaced or (beat.card is not None and beat.name not in _HAD_NO_CARD)
    has_card = had_card if named is None else not one_of([NONE])(named)
    aside = (
        table.switch("aside") if "aside" in table else beat.name in CARD_WAS_ASIDE and not chooses
    )
    if is_replaced and not aside:  # Its part is shown, and no key brings up today's card.
        unsaid |= {"aside": True} if beat.card and chooses and named is None else {}
    elif has_card and not aside:
        unsaid |= {"aside": False} if beat.aside and not chooses else {}
    elif VIEW_THEN.get(beat.name) == "whole":
        unsaid["wide"] = True
    if beat.card and not has_card and (chooses or "aside" in table):
        unsaid["card"] = NONE  # These keys were passed over, and must not bring up today's card.
    if (lifted := _LIFTED_THEN.get(beat.name)) and lifted != (beat.lift or NONE):
        unsaid["lift"] = lifted
    return {key: value for key, value in unsaid.items() if key not in table}
