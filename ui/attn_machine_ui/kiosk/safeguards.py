"""A kiosk keeps its PIN and staff's blocked words until its settings say otherwise.

A lost line or a cut can leave a file that is valid, so a missing key removes neither.
"""

from pathlib import Path
from typing import Any

from attn_machine.errors import InputError
from attn_machine_ui.kiosk.last_good import last_opened
from attn_machine_ui.user_files.settings import NO_PIN, stated_safeguards, with_entries

NAMES = {"pin": "PIN", "blocked_words": "blocked words"}
REMOVALS = {"pin": f'"{NO_PIN}"', "blocked_words": "[]"}


class Safeguards:
    def __init__(self, path: Path, last_good: str | None) -> None:
        self._path, self._last_good = path, last_good or ""
        self._earlier = _in_force(self._stated(last_opened() or "") | self._stated(self._last_good))

    def check_whole(self, text: str) -> None:
        """Refuse what a power cut or a full disk has left of the last good settings."""
        if self._last_good.strip() and not text.strip():
            raise InputError(f"{self._path} is empty")
        if text == self._last_good or not self._last_good.startswith(text):
            return
        rest_of_line = self._last_good[len(text) :].partition("\n")[0]
        ends_mid_line = rest_of_line.strip() and not text.endswith("\n")
        # Whole lines that held no safeguard may have been deleted on purpose.
        if self._lost_from(text) or ends_mid_line:
            raise InputError(f"{self._path} has been cut short")

    def restored(self, text: str) -> str:
        """These settings, with whichever safeguards they have lost."""
        lost = self._lost_from(text)
        return with_entries(text, self._path, lost) if lost else text

    def what_is_kept(self, text: str) -> list[str]:
        """A sentence for each safeguard that these settings have lost."""
        return [
            f"the kiosk keeps its last {NAMES[key]}, having read no other from {self._path}; "
            f"to do without, write {key} = {REMOVALS[key]} there"
            for key in self._lost_from(text)
        ]

    def what_has_changed(self, restored: str) -> list[str]:
        now, changes = _in_force(self._stated(restored)), []
        if "pin" in self._earlier and now.get("pin") != self._earlier["pin"]:
            changes.append(f"the PIN has been {'changed' if 'pin' in now else 'removed'}")
        if "blocked_words" in self._earlier and "blocked_words" not in now:
            changes.append("the blocked words have been removed")
        return changes

    def _stated(self, text: str) -> dict[str, Any]:
        return stated_safeguards(text, self._path)

    def _lost_from(self, text: str) -> dict[str, Any]:
        stated, earlier_pin = self._stated(text), self._earlier.get("pin", "")
        pin = stated.get("pin", "")
        if pin != earlier_pin and earlier_pin.startswith(pin) and text.endswith(pin):
            stated.pop("pin", None)  # A PIN without quotation marks may have been cut part way.
        return {key: value for key, value in self._earlier.items() if key not in stated}


def _in_force(stated: dict[str, Any]) -> dict[str, Any]:
    return {
        key: value for key, value in stated.items() if value and (key, value) != ("pin", NO_PIN)
    }
