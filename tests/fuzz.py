"""Damages good files at random, and requires each to be read or refused by name.

python -m tests.fuzz ROUNDS [SEED [KIND ...]] damages that many files of each kind, or of the kinds
that are named. Memory is capped, and so is the processor's time for each file.
"""

import json
import os
import re
import resource
import shutil
import signal
import sys
import tempfile
from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from datetime import date
from functools import partial
from pathlib import Path
from random import Random
from typing import NamedTuple

from tokenizers import Tokenizer

from attn_machine.errors import InputError
from attn_machine.exhibit.state import MachineState
from attn_machine.exhibit.tour import lesson_stops
from attn_machine.exhibit.tracing import run
from attn_machine.exhibit.venue import Venue, VenueKind
from attn_machine.measure.prose import PROSE
from attn_machine.store.machine import Machine
from attn_machine.store.machine_file import load_machine, save_machine
from attn_machine.training.books import read_books
from attn_machine_assets import WORDS
from attn_machine_ui.commands.grammar import make_parser
from attn_machine_ui.commands.kiosk_files import open_kiosk
from attn_machine_ui.cue import cue
from attn_machine_ui.i18n.language_files import read_language_file
from attn_machine_ui.i18n.words import own_entries, words_in
from attn_machine_ui.kiosk.logbook import COLUMNS, Logbook
from attn_machine_ui.kiosk.reporting import Start
from attn_machine_ui.user_files import remembered
from attn_machine_ui.user_files.folders import config_folder, state_folder
from attn_machine_ui.user_files.lessons import read_lesson
from attn_machine_ui.user_files.open_lesson import OpenLesson
from attn_machine_ui.user_files.settings import read_settings
from tests.gpt2s import AWKWARD, make_tiny

MEMORY_CAP, SECONDS_CAP = 2**30, 5
STORED = Path(__file__).parent / "ui/stored"
RELEASED = Path(__file__).parent / "release/stored"
VALUES = [
    "0", "-1", "1e999", "nan", "true", "null", '""', '"none"', "[]", "[[]]", "{}", "1.5", "64",
    "99999999999", "9" * 5000, "0x" + "f" * 5000, "[" * 3000, "1979-05-27", '"\\u0000"', '"{x.y}"',
    '"' + "a" * 5000 + '"', '"/"', '"' + "a/" * 400 + '"', "[1, 2]", '["a"]', '"*"',
]  # fmt: skip
JSON_VALUES = [
    None, 0, 0.5, 1, "", " ", "a", "##", "你", "\0", "..", "F16", "BF16", "WordLevel", [], {},
    {"type": "Lowercase"}, {"type": "Whitespace"}, {"type": "Sequence"},
    {"type": "Strip", "strip_left": True, "strip_right": True}, {"type": "Prepend", "prepend": "a"},
    {"type": "Precompiled", "precompiled_charsmap": ""},
]  # fmt: skip
LINES = [
    "", "[[stop]]", "[[ 'Stop' ]]", "# [[stop]]", "[stop.notes]", "[stop.prose]", "[stop.caption]",
    'notes = """\n[[stop]]\n# """', "notes = 'C:\\new'", 'notes = "C:\\users"', "notes = {}",
    'title.ZH = "a"', 'prose.en = "a"', 'instruction.fr = "a"', "sheet = {}", "sheet.step = 1",
    "# \u2028", "#\x85", "pull = [\n# none\n]",
]  # fmt: skip
_VALUE = re.compile(rb"""(?<=[=:,\[]) ?(-?[0-9][0-9.e-]*|"[^"\n]*"|true|false|\[[^][]*\])""")


def damaged(rng, data):
    for _ in range(rng.choice((1, 1, 2, 5))):
        at, kind = rng.randrange(len(data) + 1), rng.random()
        values = list(_VALUE.finditer(data))
        if kind < 0.6 and values:
            value = rng.choice(values)
            data = data[: value.start()] + rng.choice(VALUES).encode() + data[value.end() :]
        elif kind < 0.8:
            data = data[:at] + rng.randbytes(rng.randint(1, 4)) + data[at + rng.randint(0, 4) :]
        elif kind < 0.9:
            data = data[:at] + data[rng.randrange(at + 1) : at] * rng.choice((1, 20)) + data[at:]
        else:
            data = data[:at]
    return data


def damaged_json(rng, data):
    """Mostly left as JSON, with a value changed or gone, so that the checks behind it are tried."""
    if rng.random() < 0.2:
        return damaged(rng, data)
    whole = json.loads(data)
    holder, key = [whole], 0
    while isinstance(value := holder[key], dict | list) and value:
        if value is not whole and rng.random() < 0.15:
            break
        holder, key = (
            value,
            rng.choice(list(value if isinstance(value, dict) else range(len(value)))),
        )
    if rng.random() < 0.15:
        del holder[key]
    elif isinstance(value, bool):
        holder[key] = not value
    elif isinstance(value, int):
        holder[key] = rng.choice((0, 1, -1, value - 1, value + 1, 2 * value, 2**32 - 1, 2**64))
    else:
        holder[key] = rng.choice(JSON_VALUES)
    return json.dumps(whole).encode()


def damaged_tensors(rng, data, damage_header=damaged_json):
    """Mostly within the header, whose length is kept true so that the damage is reached."""
    if rng.random() < 0.15:
        end = rng.choice((2000, len(data)))  # looking for values among all the weights is slow
        return damaged(rng, data[:end]) + data[end:]
    end = 8 + int.from_bytes(data[:8], "little")
    header = damage_header(rng, data[8:end])
    return len(header).to_bytes(8, "little") + header + data[end:]


def damaged_description(rng, header):
    if rng.random() < 0.5:
        return damaged(rng, header)
    fields = json.loads(header)
    described = damaged(rng, fields["__metadata__"]["attn_machine"].encode())
    fields["__metadata__"]["attn_machine"] = described.decode(errors="replace")
    return json.dumps(fields).encode()


def restyled(rng, data):
    """Line by line, as another hand might have written it, so that most reach the editor."""
    lines = data.split(b"\n")
    for _ in range(rng.choice((1, 2, 5))):
        at = rng.randrange(len(lines))
        line = lines.pop(at)
        lines[at:at] = rng.choice(
            [
                [],
                [line, rng.choice(LINES).encode()],
                [line, rng.choice(lines)],
                [re.sub(rb"\w+", lambda key: key[0].upper(), line, count=1)],
                [re.sub(rb"\w+", rb'"\g<0>"', line, count=1)],
                [b"\t" + line + rng.choice((b"\r", b" # [[stop]]", "\u3000".encode()))],
                [line.replace(b'"', rng.choice(("'", "'''", '"""', "“")).encode())],
                [damaged(rng, line)],
            ]
        )
    return b"\n".join(lines)


class Kind(NamedTuple):
    path: Path  # a good file, which each round damages afresh
    read: Callable  # all that reading it entails
    damage: Callable = damaged
    in_a_folder: bool = False  # then it is the folder that is read, and named in a refusal


def written(path, data):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(data)
    return path


def own_files(folder):
    """The kinds that people write or pass around, each of which is one file."""
    whole = load_machine()
    description = vars(whole.description) | {
        "record": whole.record[:2],
        "own_word_test": whole.description.own_word_test[:2],
    }
    tensors = {name: tensor[:2] for name, tensor in whole.tensors.items()}
    save_machine(
        Machine("short", type(whole.description)(**description), tensors), folder / "short"
    )

    def machine(path):
        opened = load_machine(path)
        return opened.planned_steps, cue(MachineState(opened), words_in("en"))

    def lesson(path):
        return [
            cue(MachineState(stop.machine, stop.scene), words_in("en"))
            for stop in read_lesson(path, whole)
        ]

    def copied(name):
        return written(folder / name, (STORED / name).read_bytes())

    language = (WORDS / "zh.toml").read_bytes()[:3000].rpartition(b"\n")[0]
    return {
        "machine": Kind(
            folder / "short", machine, partial(damaged_tensors, damage_header=damaged_description)
        ),
        "settings": Kind(
            copied("settings-1.toml"),
            lambda path: read_settings(path).word_filter().veiled("a" * 64),
        ),
        "lesson": Kind(copied("lesson-1.toml"), lesson),
        "edited-lesson": Kind(copied("lesson-2.toml"), partial(edit, whole), restyled),
        "language": Kind(
            written(folder / "language", language),
            lambda path: read_language_file(path, own_entries("en")),
        ),
        "book": Kind(
            written(folder / "book", (PROSE * 4).encode("utf-16")), lambda path: read_books([path])
        ),
    }


def edit(machine, path):
    """Each of the editor's changes, at a stop that the file's contents pick."""
    stops, rng = read_lesson(path, machine), Random(path.read_bytes())
    state = MachineState(machine, venue=Venue(VenueKind.LECTURE, lesson=stops, lesson_file=path))
    lesson = OpenLesson(state)
    for change in (
        lambda: lesson.reword(rng.choice(("title", "instruction", "prose")), "zh", 'A "b" \\c'),
        lambda: lesson.reword(rng.choice(("title", "instruction", "prose")), "en", ""),
        lesson.replace_scene,
        lesson.add,
        lambda: lesson.move(0),
        lesson.delete,
    ):
        lesson_stops.go_to_stop(state, rng.randrange(len(lesson.stops) or 1))
        before = path.read_bytes()
        try:
            change()
        except InputError:
            assert path.read_bytes() == before, "a refused edit changed the file"
        assert [stop.source for stop in read_lesson(path, machine)] == [
            stop.source for stop in lesson.stops
        ], "the file and the editor disagree"


def model_folders(folder):
    """Each file of a model of GPT-2's class, in both of the forms that it may be saved in."""
    (whole := folder / "whole").mkdir()
    make_tiny(whole)
    shutil.copytree(whole, split := folder / "split")
    Tokenizer.from_file(str(split / "tokenizer.json")).model.save(str(split))
    (split / "tokenizer.json").unlink()
    (split / "model.safetensors").rename(split / "shard.safetensors")
    index = {"metadata": {"total_size": 1}, "weight_map": {"wte.weight": "shard.safetensors"}}
    (split / "model.safetensors.index.json").write_text(json.dumps(index))

    def model(path):
        opened = load_machine(path)
        inputs = MachineState(opened).scene.inputs
        text = opened.tokenizer.read("".join(AWKWARD), opened.shape.n_ctx).text
        return run(opened, replace(inputs, tokens=opened.tokenizer.split(text)))

    kind = partial(Kind, read=model, damage=damaged_json, in_a_folder=True)
    return {
        "config": kind(whole / "config.json"),
        "tokenizer": kind(whole / "tokenizer.json"),
        "weights": kind(whole / "model.safetensors", damage=damaged_tensors),
        "vocabulary": kind(split / "vocab.json"),
        "merges": kind(split / "merges.txt", damage=damaged),
        "shards": kind(split / "model.safetensors.index.json"),
    }


def kept_files(folder):
    """What the program keeps for itself. No damage to these is a reason to refuse."""
    settings = written(folder / "kiosk.toml", (STORED / "settings-1.toml").read_bytes())
    options = make_parser().parse_args(["--kiosk", "--config", str(settings)])
    open_kiosk(options, Start.FIRST, print).remember()
    settings.write_text("no longer = settings")
    (last_good,) = state_folder().glob("last-good-*")

    def count_a_visit(path):
        logbook = Logbook(path.parent)
        logbook.count(COLUMNS[0], date(2025, 12, 31))
        logbook.close()
        assert b"2025-12-31" in path.read_bytes(), "the visit was not counted"

    def released(name, into):
        return written(into / name, (RELEASED / name).read_bytes())

    return {
        "last-good": Kind(last_good, lambda _: open_kiosk(options, Start.AGAIN, lambda _: None)),
        "window": Kind(
            released(remembered.FILE, config_folder()),
            lambda _: remembered.recall().looks(),
            damaged_json,
        ),
        "visits": Kind(released("visits-2025.csv", folder / "log"), count_a_visit),
    }


def outcome(kind):
    source = kind.path.parent if kind.in_a_folder else kind.path
    try:
        kind.read(source)
    except InputError as refusal:
        return "refused" if str(source) in str(refusal) else f"unnamed: {str(refusal)[:80]}"
    except KeyboardInterrupt:
        raise
    except BaseException as fault:  # a panic in the tokenizer's Rust is no Exception
        return f"{type(fault).__name__}: {str(fault)[:80]}"
    return "read"


def fuzz(rounds, seed=0, *wanted):
    os.environ["TOKENIZERS_PARALLELISM"] = "false"  # each thread would take memory of its own
    resource.setrlimit(resource.RLIMIT_AS, (MEMORY_CAP, MEMORY_CAP))
    signal.signal(signal.SIGPROF, signal.SIG_DFL)  # which ends the process
    outcomes = Counter()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for home in ("CONFIG_HOME", "DATA_HOME", "STATE_HOME", "DOCUMENTS_DIR"):
            os.environ[f"XDG_{home}"] = str(folder / home)
        kinds = own_files(folder) | model_folders(folder) | kept_files(folder)
        for name in wanted or kinds:
            kind = kinds[name]
            good = kind.path.read_bytes()
            assert outcome(kind) == "read", f"the good {name}: {outcome(kind)}"
            for turn in range(int(rounds)):
                kind.path.write_bytes(kind.damage(Random(f"{seed} {name} {turn}"), good))
                signal.setitimer(signal.ITIMER_PROF, SECONDS_CAP)
                outcomes[f"{name} {outcome(kind)}"] += 1
            kind.path.write_bytes(good)
    return outcomes


if __name__ == "__main__":
    print(json.dumps(fuzz(*sys.argv[1:]), indent=1))
