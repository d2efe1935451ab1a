"""Reading TOML as people save it, and refusing a wrong value by file, key and what is allowed."""

import math
import re
import tomllib
import unicodedata
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager, suppress
from difflib import get_close_matches
from pathlib import Path
from typing import Any, NoReturn, TypeVar

from attn_machine.errors import InputError
from attn_machine.files import decode_text, read_bytes

LIMIT_MB = 2
Value = TypeVar("Value")

PATH_KEYS = "machine", "picture"  # of settings and lessons
LONGEST_SHOWN = 60  # characters of a value that a refusal quotes

# Texts and comments are matched whole, so that a line inside one is never taken for an entry.
_ENTRY_OR_TEXT = re.compile(
    r"""
    ^(?P<start>[ \t\xa0]*(?P<key>[\w.-]+)[ \t\xa0]*=[ \t\xa0]*)
        (?: (?P<switch>True|False|TRUE|FALSE)\b
          | "(?P<path>[A-Za-z]:\\[^\\"\n](?:\\"(?=[^\n\#]*")|[^"\n])*)" )?
    | "{3}(?:\\.|[^\\])*?(?:"{3,5}|\\?\Z) | '{3}.*?(?:'{3,5}|\Z)
    | "(?:\\.|[^"\\\n])*"? | '[^'\n]*'? | \#[^\n]*
    """,
    re.MULTILINE | re.DOTALL | re.VERBOSE,
)
_HUGE_NUMBER = re.compile(r"\b0[xob][0-9a-fA-F_]{100}")
_THOUSANDS = re.compile(r"[1-9][0-9]{0,2}(?:[.,'’\s][0-9]{3})+")
# What TOML makes of \beta, \frac, \rho, \theta and \nabla. Other tabs and new lines are meant.
_SWALLOWED_BACKSLASH = re.compile(
    r"[\b\f\r][A-Za-z]+"
    r"|\t(?:heta|au|imes|anh|ilde|ext(?:bf|it|rm)?(?=\{))(?![a-z])"
    r"|\n(?:abla|eq|otin)(?![a-z])"
)
_ESCAPES = str.maketrans({"\b": r"\b", "\f": r"\f", "\r": r"\r", "\t": r"\t", "\n": r"\n"})
_BACKSLASH_HINT = r"write \\ for a backslash, or / in a path"
_HINTS = {
    r"= [“”‘’]": 'use straight quotation marks (")',
    r"\\": _BACKSLASH_HINT,
    rf"= {_THOUSANDS.pattern}\s*(#|$)": "write the number with no thousands separator",
    r"= (0[0-9]|[^\W\d])": 'put text, and a number that starts with 0, in quotation marks (")',
}


class _WrittenFloat(float):
    """It keeps its spelling, since 2.000 may mean two thousand."""

    def __init__(self, written: str) -> None:
        self._written = written

    def __repr__(self) -> str:
        return self._written


def read_text_file(path: Path, kind: str) -> str:
    return decode_text(read_bytes(path, kind, LIMIT_MB), path)


def encoding_warnings(path: Path) -> list[str]:
    """A file that cannot be read has none: its own reader refuses it."""
    warnings: list[str] = []
    with suppress(InputError):
        decode_text(read_bytes(path, "file", LIMIT_MB), path, warnings.append)
    return warnings


def parse_toml(text: str, path: Path, path_keys: Collection[str] = PATH_KEYS) -> dict[str, Any]:
    if _HUGE_NUMBER.search(text):  # Python would read it, and then refuse to print it
        raise InputError(f"{path} holds a number of more than 100 digits")
    text = mended(text, path_keys)
    try:
        return tomllib.loads(text, parse_float=_WrittenFloat)
    except (ValueError, RecursionError) as error:
        number = re.search(r"line (\d+)", str(error))
        line = text.split("\n")[int(number[1]) - 1][:100] if number else ""
        hint = next((f": {hint}" for sign, hint in _HINTS.items() if re.search(sign, line)), "")
        where = f", in `{line}`{hint}" if line else ""
        raise InputError(f"{path} is not valid TOML: {error}{where}") from error


def mended(text: str, path_keys: Collection[str] = PATH_KEYS) -> str:
    """Without those slips that can have only one meaning. In valid TOML, only paths change."""

    def mend(found: re.Match[str]) -> str:
        if not found["key"]:
            return found[0]
        start = found["start"].replace("\xa0", " ")  # pasting from a web page can leave these
        if not (path := found["path"]):
            return start + (found["switch"] or "").lower()
        if plain_key(found["key"]) in path_keys:
            path = path.replace("\\", "/")
        elif not _is_valid_text(path):
            path = path.replace("\\", "\\\\")
        return f'{start}"{path}"'

    return _ENTRY_OR_TEXT.sub(mend, text)


def _is_valid_text(quoted: str) -> bool:
    try:
        tomllib.loads(f'key = "{quoted}"')
    except tomllib.TOMLDecodeError:
        return False
    return True


def plain_key(written: str) -> str:
    return written.strip().lower().replace("-", "_")


def unmistakable(text: str) -> str:
    """A typed line that begins with "eq" is set in by a space, or it would pass for LaTeX."""
    return _SWALLOWED_BACKSLASH.sub(lambda found: f"{found[0][0]} {found[0][1:]}", text)


def check_backslashes(value: object, where: str) -> None:
    """In a text, or in the texts of a table, such as notes by language."""
    for text in value.values() if isinstance(value, dict) else [value]:
        if isinstance(text, str) and (found := _SWALLOWED_BACKSLASH.search(text)):
            written = found[0][:40].translate(_ESCAPES)
            raise InputError(
                f"{where} has {written}, and TOML reads {written[:2]} as a control character: "
                f"{_BACKSLASH_HINT}"
            )


class Table:
    """Keys are read in any letter case, with - for _. Each reader gives None for a missing key."""

    def __init__(self, entries: object, where: str, known: Collection[str]) -> None:
        if not isinstance(entries, dict):
            raise InputError(f"{where} must be a table of settings")
        self.where = where
        self._entries: dict[str, Any] = {}
        for written, value in entries.items():
            key = plain_key(written)
            if key in self._entries:
                raise InputError(f"{where}: {key} is set twice")
            if key not in known:
                inner = [*value] if isinstance(value, dict) else []
                near = get_close_matches("_".join([key, *inner[:1]])[:100], known, 1, 0.4)
                hint = f"did you mean {near[0]}?" if near else f"the keys are {', '.join(known)}"
                raise InputError(f"{where}: there is no key {written[:100]!r}; {hint}")
            self._entries[key] = value

    def __contains__(self, key: str) -> bool:
        return key in self._entries

    def __iter__(self) -> Iterator[str]:
        return iter(self._entries)

    def raw(self, key: str) -> Any:
        return self._entries.get(key)

    def refuse(self, key: str, allowed: str) -> NoReturn:
        raise InputError(f"{self.where}: {key} is {shown(self.raw(key))}, and must be {allowed}")

    @contextmanager
    def about(self, key: str) -> Iterator[None]:
        """Say which key a refusal from further in is about."""
        try:
            yield
        except InputError as error:
            if str(error).startswith(self.where):
                raise
            raise InputError(f"{self.where}: {key}: {error}") from error

    def read(self, key: str, convert: Callable[[Any], Value | None], allowed: str) -> Value | None:
        if key not in self:
            return None
        check_backslashes(self.raw(key), f"{self.where}: {key}")
        value = convert(self.raw(key))
        return self.refuse(key, allowed) if value is None else value

    def several(
        self, key: str, convert: Callable[[Any], Value | None], allowed: str
    ) -> list[Value] | None:
        """A list, or a single value in its place."""

        def each(value: Any) -> list[Value] | None:
            items = [convert(item) for item in (value if isinstance(value, list) else [value])]
            if None in items and isinstance(value, list) and not shown(value).startswith("["):
                place = items.index(None)  # the list is too long to quote, so point into it
                raise InputError(
                    f"{self.where}: item {place + 1:,} of {key} is {shown(value[place])}, "
                    f"and {key} must be a list of {allowed}"
                )
            return None if None in items else [item for item in items if item is not None]

        return self.read(key, each, f"a list of {allowed}")

    def text(self, key: str, longest: int) -> str | None:
        return self.read(key, text_up_to(longest), f"quoted text of at most {longest:,} characters")

    def whole(self, key: str, least: int, most: int) -> int | None:
        written = self.raw(key)
        if isinstance(written, str | float) and _THOUSANDS.fullmatch(str(written).strip()):
            digits = re.sub(r"\D", "", str(written))
            if whole_in(least, most)(digits) is not None:
                self.refuse(key, f"written with no thousands separator or decimals, as in {digits}")
        return self.read(key, whole_in(least, most), f"a whole number from {least:,} to {most:,}")

    def number(self, key: str, least: float, most: float) -> float | None:
        return self.read(key, number_in(least, most), f"a number from {least:,} to {most:,}")

    def choice(self, key: str, choices: Collection[str]) -> str | None:
        return self.read(key, one_of(choices), f"one of {', '.join(choices)}")

    def switch(self, key: str) -> bool | None:
        return self.read(
            key,
            lambda value: {"true": True, "false": False}.get(str(value).lower()),
            "true or false",
        )


def versioned(entries: dict[str, Any], path: Path, known: Collection[str], newest: int) -> Table:
    """The format is looked at first, since a newer one would have keys that are unknown here."""
    own = {key: value for key, value in entries.items() if key.lower() == "format"}
    version = Table(own, str(path), known).whole("format", 1, 10**9) or newest
    if version > newest:
        raise InputError(
            f"{path} is in format {version}, newer than this program's format {newest}: "
            "update attn-machine"
        )
    return Table(entries, str(path), known)


def text_up_to(longest: int) -> Callable[[Any], str | None]:
    return lambda value: (
        value if isinstance(value, str) and len(value) <= longest and "\0" not in value else None
    )


def one_of(choices: Collection[str]) -> Callable[[Any], str | None]:
    def convert(value: Any) -> str | None:
        plain = (
            unicodedata.normalize("NFKC", value).strip().lower() if isinstance(value, str) else ""
        )
        return plain if plain in choices else None

    return convert


def number_in(least: float, most: float) -> Callable[[Any], float | None]:
    def convert(value: Any) -> float | None:
        with suppress(ValueError, TypeError, OverflowError):
            if not isinstance(value, bool) and math.isfinite(number := float(value)):
                return number if least <= number <= most else None
        return None

    return convert


def whole_in(least: int, most: int) -> Callable[[Any], int | None]:
    def convert(value: Any) -> int | None:
        number = number_in(least, most)(value)
        return int(number) if number is not None and number.is_integer() else None

    return convert


def shown(value: object) -> str:
    """As it could be written in the file. What is too long for that is described."""
    if isinstance(value, dict):
        return "a table"
    if isinstance(value, list):
        flat = not any(isinstance(item, dict | list) for item in value)
        written = f"[{', '.join(map(shown, value))}]" if flat else ""
        short = written and len(written) <= LONGEST_SHOWN
        return written if short else f"a list of {len(value):,} item{'s' * (len(value) > 1)}"
    if isinstance(value, str):
        long = len(value) > LONGEST_SHOWN
        return f"a text of {len(value):,} characters" if long else repr(value)
    written = str(value).lower() if isinstance(value, bool) else str(value)
    return written if len(written) <= LONGEST_SHOWN else "a very long number"
