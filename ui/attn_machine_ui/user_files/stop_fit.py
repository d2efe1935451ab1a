"""Which of a stop's keys and cards belong to the small machine, and which to a lamp board."""

from attn_machine.errors import InputError
from attn_machine.exhibit.library import SMALL
from attn_machine.exhibit.scene import OF_A_DEEP_MACHINE, ONLY_DEEP, Focus
from attn_machine.exhibit.tour.beat import CHAT_DOOR
from attn_machine.exhibit.traits import Needs
from attn_machine.store.catalogue import CHATBOT
from attn_machine_ui.toml_files import Table, one_of
from attn_machine_ui.user_files.old_cards import REPLACED
from attn_machine_ui.user_files.stop_cards import KINDS, NONE
from attn_machine_ui.user_files.stop_questions import DEEP_KEYS
from attn_machine_ui.user_files.stop_starts import beat_of

SMALL_BOOKS = "minute", "door", "chapter", "desk", "experiment"
SMALL_KEYS = *SMALL_BOOKS, "step", "play", "mlps", "tags", "wide", "zoom", "sheet"
LAMP_BOARD_KEYS = "gpt2", "lamps", *DEEP_KEYS


def tour_of(table: Table) -> str | None:
    """Name the machine that the stop's beat or room belongs to, if it has either."""
    beat = beat_of(table)
    return beat.machine if beat else SMALL if _is_at_the_desk(table) else None


def check_fit(table: Table, machine: str) -> None:
    """`machine` is the name that the stop's machine goes by in the library."""
    whole, chats = machine == SMALL, tour_of(table) == CHATBOT
    if chats and machine != CHATBOT:
        raise InputError(
            f"{table.where}: door {CHAT_DOOR} is only for a chatbot, and this stop is not on one"
        )
    on_offer = Needs.WHOLE_MACHINE if whole else Needs.LAMP_BOARD
    on = "the small machine" if whole else "a big machine"
    other = "GPT-2 or another big machine" if whole else "the small one"
    reason = f"is only for {other}, and this stop is on {on}"
    for key in LAMP_BOARD_KEYS if whole else SMALL_KEYS:
        if key in table and not (chats and key == "door"):
            raise InputError(f"{table.where}: {key} {reason}")
    if not whole and _is_at_the_desk(table):
        raise InputError(f"{table.where}: the desk {reason}")
    part = one_of(list(Focus))(table.raw("open"))
    if whole and part in ONLY_DEEP:
        raise InputError(f"{table.where}: open = {part} {reason}")
    if not whole and part and part not in OF_A_DEEP_MACHINE:
        parts = ", ".join(OF_A_DEEP_MACHINE)
        raise InputError(f"{table.where}: open = {part} {reason}, whose parts are {parts}")
    fitting = [name for name, kind in KINDS.items() if kind.needs in (Needs.NOTHING, on_offer)]
    known = KINDS | REPLACED
    if (card := one_of(known)(table.raw("card"))) is None:
        table.choice("card", [*fitting, NONE])
    elif known[card].needs not in (Needs.NOTHING, on_offer):
        raise InputError(
            f"{table.where}: the card {card} {reason}, whose cards are {', '.join(fitting)}"
        )


def _is_at_the_desk(table: Table) -> bool:
    return bool(one_of(["desk"])(table.raw("room")))
