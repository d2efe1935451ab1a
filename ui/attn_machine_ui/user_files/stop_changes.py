"""A stop's `then`: the changes that a clicker makes to it, one at each click."""

from collections.abc import Collection, Iterator
from typing import Any

from attn_machine_ui.toml_files import Table, plain_key
from attn_machine_ui.user_files.stop_starts import BOOKS
from attn_machine_ui.user_files.stops import SCENE_KEYS

MOST_CHANGES = 20
# A change stays on its stop's beat and machine.
CHANGE_KEYS = (
    "instruction",
    "prose",
    *(key for key in SCENE_KEYS if key not in (*BOOKS, "beat", "room", "zoom")),
)
OF_SEVERAL_KEYS = "sheet", "chat", "caption"  # A change to one key of these keeps the others.


def changed_tables(stop: Table, keys: Collection[str]) -> Iterator[Table]:
    """Yield the whole stop as it stands after each click. `keys` are those that a stop may have."""
    written = stop.raw("then") if "then" in stop else []
    changes = [written] if isinstance(written, dict) else written
    is_a_list = isinstance(changes, list) and all(isinstance(each, dict) for each in changes)
    if not is_a_list or len(changes) > MOST_CHANGES:
        stop.refuse("then", f"a table of keys, or a list of at most {MOST_CHANGES} such tables")
    entries = {key: stop.raw(key) for key in stop if key != "then"}
    for number, each in enumerate(changes, start=1):
        change = Table(each, f"{stop.where}: then {number}", CHANGE_KEYS)
        entries |= {key: _merged(key, entries.get(key), change.raw(key)) for key in change}
        yield Table(entries, change.where, keys)


def _merged(key: str, old: Any, new: Any) -> Any:
    if key in OF_SEVERAL_KEYS and isinstance(old, dict) and isinstance(new, dict):
        return {plain_key(inner): value for inner, value in (*old.items(), *new.items())}
    return new
