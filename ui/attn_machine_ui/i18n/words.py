"""Every word that the window shows, from one TOML file a language, and figures set as text."""

import math
import re
import sys
import tomllib
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import accumulate
from pathlib import Path

from attn_machine.exhibit.piece_names import END, PART, START
from attn_machine.exhibit.state import WITHHELD, MachineState
from attn_machine.exhibit.traits import has_one_layer
from attn_machine.exhibit.venue import VenueKind
from attn_machine.text.word_filter import VEIL
from attn_machine_assets import WORDS
from attn_machine_ui.i18n.language_files import LanguageFile, read_folder, read_language_file

FALLBACK = "en"
SHORT = "_short"  # ends the name of the form that stands on the stage
BIG = "_big"  # ends the name of the form for a machine that has a lamp board
ONE_LAYER = "_one_layer"  # ends the name of the form for a machine that has no upstairs
PRINTED = "_printed"  # ends the name of the form for paper or a hall, where nobody touches
# Instructions that the first release lacked, each with the entry of its files that can stand in.
STAND_INS = {
    "try.machine": "label.invitation",
    "try.touch": "label.invitation",
    "try.finished": "heading.finished",
}
WORKING = "…"  # stands where a number is still being worked out
CHARACTERS_A_WORD = 1.7  # in Chinese
_NAMED_SYMBOLS = {
    " ": "space", ".": "stop", ",": "comma", "'": "apostrophe", "\n": "new_line", VEIL: "veiled",
    START: "start", END: "end", WITHHELD: "withheld", "\xa0": "hard_space", "\t": "tab",
}  # fmt: skip
_BYTE = re.compile(r"\\x[0-9A-F]{2}")
_RAISED = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")

_curated: dict[str, LanguageFile] = {}


@dataclass(frozen=True, eq=False)
class Words:
    entries: dict[str, str]
    font: Path | None = None

    def __call__(self, key: str, /, **values: object) -> str:
        return self.entries[key].format_map(values)

    def shortened(self, key: str) -> str:
        return key + SHORT if key + SHORT in self.entries else key

    def symbol(self, symbol: str, spaced: bool = False) -> str:
        """One of the machine's symbols as it is named in a sentence, `spaced` as on its tile."""
        if (part := PART.fullmatch(symbol)) and part["number"] != part["count"]:
            return self(
                "symbol.part", number=part["number"], letter=self.piece(part["text"].strip())
            )
        if _BYTE.search(symbol):
            return self("symbol.fragment")
        symbol = part["text"] if part else symbol  # With its last part, the character is whole.
        gap = " " * (spaced and symbol.startswith(" "))
        symbol = VEIL if VEIL in symbol else symbol.lstrip(" ") or symbol
        return self(
            f"symbol.{_NAMED_SYMBOLS.get(symbol, 'letter')}", letter=gap + self.piece(symbol)
        )

    def piece(self, piece: str) -> str:
        """A word piece as it stands on its tile, with nothing in it left invisible."""
        if piece == WITHHELD:
            return "–"
        if piece in (START, END):
            return self(f"piece.{_NAMED_SYMBOLS[piece]}")
        if (bare := piece.removeprefix(" ")) in ("\xa0", "\t"):
            return "␣" * (bare != piece) + self(f"piece.{_NAMED_SYMBOLS[bare]}")
        if part := PART.fullmatch(piece):
            return self.piece(part["text"]) + part["number"].translate(_RAISED)
        if _BYTE.search(piece):
            return self("piece.part")
        marked = re.sub("[ \xa0]", "␣", piece).replace("\n", "¶")
        return "".join(c if c.isprintable() else f"U+{ord(c):04X}" for c in marked)

    @cached_property
    def for_lamp_board(self) -> "Words":
        return self._preferring(BIG)

    @cached_property
    def for_one_layer(self) -> "Words":
        return self._preferring(ONE_LAYER)

    @cached_property
    def for_print(self) -> "Words":
        return self._preferring(PRINTED)

    def _preferring(self, ending: str) -> "Words":
        forms = self.entries.items()
        own = {key.removesuffix(ending): text for key, text in forms if key.endswith(ending)}
        return Words(self.entries | own, self.font)


def use_curators_words(folder: Path | None) -> list[str]:
    """Lay the folder's files over the shipped ones. Returns the warnings about them."""
    files = read_folder(folder, own_entries(FALLBACK)) if folder else {}
    use_curated_files(files)
    return [warning for file in files.values() for warning in file.warnings]


def curated_files() -> dict[str, LanguageFile]:
    return dict(_curated)


def use_curated_files(files: dict[str, LanguageFile]) -> None:
    _curated.clear()
    _curated.update(files)
    words_in.cache_clear()
    language_name.cache_clear()
    languages.cache_clear()


@cache
def languages() -> list[str]:
    return sorted({path.stem for path in WORDS.glob("*.toml")} | set(_curated))


@cache
def own_entries(language: str) -> dict[str, str]:
    path = WORDS / f"{language}.toml"
    return read_language_file(path).entries if path.exists() else {}


@cache
def language_name(language: str) -> str:
    """Read only the top of a shipped file, since the whole of it would hold up the first frame."""
    path = WORDS / f"{language}.toml"
    if language in _curated or not path.exists():
        return words_in(language)("language.name")
    top, _, _ = path.read_text(encoding="utf-8").partition("[symbol]")
    return str(tomllib.loads(top)["language"]["name"])


@cache
def words_in(language: str) -> Words:
    entries: dict[str, str] = {}
    for name in (FALLBACK, language):
        # A language that forgot to name itself must not pass for English on its button.
        entries |= {"language.name": name} | own_entries(name)
        own = _curated[name].entries if name in _curated else {}
        entries |= {new: own[old] for new, old in STAND_INS.items() if old in own}
        # What a curator has written is shown, and not our other forms of what it replaced.
        endings = SHORT, PRINTED, SHORT + PRINTED
        forms = ((key + ending, text) for key, text in own.items() for ending in endings)
        entries |= {key: text for key, text in forms if key in entries} | own
    if sys.platform == "darwin":  # where Qt gives each Ctrl shortcut to the Command key
        entries = {key: text.replace("Ctrl+", "Cmd+") for key, text in entries.items()}
    return Words(entries, _curated[language].font if language in _curated else None)


def words_of(state: MachineState, printed: bool = False) -> Words:
    words = words_in(state.scene.surroundings.language)
    words = words.for_print if printed or state.venue.kind == VenueKind.LECTURE else words
    if has_one_layer(state.machine):
        return words.for_one_layer
    return words if state.drawn_whole else words.for_lamp_board


def word_count(text: str) -> float:
    spaced, characters = re.subn(r"[\u4e00-\u9fff]", " ", text)
    return characters / CHARACTERS_A_WORD + sum(any(map(str.isalnum, w)) for w in spaced.split())


def width_of(text: str) -> float:
    """Estimate it in English letters, of which a Chinese character is as wide as several."""
    return sum(2.4 if character >= "\u2e80" else 1 for character in text)


# Control characters have signs of their own in Unicode. The others are not characters at all.
_SIGNS = {code: 0x2400 + code for code in range(32) if chr(code) not in "\t\n"} | dict.fromkeys(
    (*range(0xD800, 0xE000), 0xFFFE, 0xFFFF), 0xFFFD
)


def legible(text: str) -> str:
    """Put a sign in the place of each character that can be neither drawn nor stored in XML."""
    return text.translate(_SIGNS)


def cut_short(text: str, letters: int) -> str:
    """On one line, and cut between words to about the width of that many letters."""
    text = " ".join(text.split())
    widths = accumulate(map(width_of, text))
    count = sum(width <= letters for width in widths)
    if count == len(text):
        return text
    return re.sub(r" [A-Za-z]{0,11}$", "", text[: count - 1]) + "…"


def as_sentences(phrases: Iterable[str]) -> str:
    """Each ends in a stop, at which a voice pauses."""
    tidy = (" ".join(phrase.split()) for phrase in phrases)
    return " ".join(
        phrase
        if phrase[-1] in ".?!:…。？！："
        else phrase + ("。" if max(phrase) >= "\u2e80" else ".")
        for phrase in tidy
        if phrase
    )


def percent(share: float) -> str:
    """Never 100% or 0% for something that is merely close to it."""
    if 0.995 <= share < 1:
        return ">99%"
    return "<1%" if 0 < share <= 0.005 else f"{share:.0%}"


def signed(value: float, decimals: int = 2) -> str:
    """With a true minus sign, and none before a zero."""
    return f"{value:z.{decimals}f}".replace("-", "−")


def with_sign(value: float, decimals: int = 2) -> str:
    """A gain or a loss: with a plus sign too, and neither before a zero."""
    return "+" * (round(value, decimals) > 0) + signed(value, decimals)


def in_bytes(count: int) -> str:
    units = ("GB", 10**9), ("MB", 10**6)
    unit, size = next((unit for unit in units if count >= unit[1]), ("kB", 10**3))
    return f"{count / size:.1f} {unit}"


def decimal(value: float, decimals: int = 4) -> str:
    """A figure at the desk, where numbers can be huge, infinite or missing."""
    if not math.isfinite(value):
        return "?" if math.isnan(value) else "−∞" if value < 0 else "∞"
    if abs(value) >= 1e5:
        return scientific(value)
    return signed(value, decimals if abs(value) < 100 else 1)


def scientific(value: float) -> str:
    digits, power = f"{value:.1e}".split("e")
    return f"{digits.replace('-', '−')}×10{str(int(power)).translate(_RAISED)}"


def entered(value: float) -> str:
    """An input of the desk, with the decimals that it needs, from two to four."""
    return signed(value, next((n for n in (2, 3) if round(value, n) == value), 4))
