"""Damages good files at random, and requires each to be read or refused by name.

python -m tests.fuzz ROUNDS [SEED [KIND ...]] damages that many files of each kind, or of the kinds
that are named. Memory is capped, and so is the processor's time for each file.
"""

import json
import os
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
from itertools import islice
from pathlib import Path
from random import Random
from typing import NamedTuple

import numpy as np
import safetensors.numpy
from PIL import Image
from tokenizers import Tokenizer

from attn_machine.errors import InputError
from attn_machine.exhibit.chat.answering import answering
from attn_machine.exhibit.chat.talk import Exchange, Talk
from attn_machine.exhibit.state import MachineState
from attn_machine.exhibit.tour import lesson_stops
from attn_machine.exhibit.tracing import run
from attn_machine.exhibit.venue import Venue, VenueKind
from attn_machine.measure.prose import PROSE
from attn_machine.model.generation import Writer
from attn_machine.store.families import described_by
from attn_machine.store.machine import Machine
from attn_machine.store.machine_file import load_machine, save_machine
from attn_machine.text.chat import Chat
from attn_machine.training.books import read_books
from attn_machine_assets import WORDS
from attn_machine_ui.commands.grammar import make_parser
from attn_machine_ui.commands.kiosk_files import open_kiosk
from attn_machine_ui.cue import cue
from attn_machine_ui.i18n.language_files import read_language_file
from attn_machine_ui.i18n.words import own_entries, words_in
from attn_machine_ui.kiosk.logbook import COLUMNS, Logbook
from attn_machine_ui.kiosk.reporting import Start
from attn_machine_ui.picture_files import read_picture
from attn_machine_ui.user_files import remembered
from attn_machine_ui.user_files.folders import config_folder, state_folder
from attn_machine_ui.user_files.lessons import read_lesson
from attn_machine_ui.user_files.open_lesson import OpenLesson
from attn_machine_ui.user_files.settings import read_settings
from tests import families
from tests.damage import (
    damaged,
    damaged_description,
    damaged_json,
    damaged_template,
    damaged_tensors,
    restyled,
)
from tests.gpt2s import AWKWARD, make_tiny

MEMORY_CAP, SECONDS_CAP = 2**30, 5
STORED = Path(__file__).parent / "ui/stored"
RELEASED = Path(__file__).parent / "release/stored"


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

    def picture(suffix):
        Image.radial_gradient("L").resize((32, 32)).convert("RGB").save(
            path := folder / f"picture.{suffix}"
        )
        return Kind(path, read_picture)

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
        "lesson-3": Kind(copied("lesson-3.toml"), lesson),
        "edited-lesson": Kind(copied("lesson-2.toml"), partial(edit, whole), restyled),
        "language": Kind(
            written(folder / "language", language),
            lambda path: read_language_file(path, own_entries("en")),
        ),
        "book": Kind(
            written(folder / "book", (PROSE * 4).encode("utf-16")), lambda path: read_books([path])
        ),
        **{suffix: picture(suffix) for suffix in ("png", "jpg", "gif", "webp", "bmp", "tiff")},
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


def make_chatbot(folder, family, seed):
    """`families.make_model` needs torch, which would not fit under the cap on memory."""
    config = families.random_settings(family, seed) | {"model_type": family}
    names = {"bos_token": families.MARKERS[0], "eos_token": {"content": families.MARKERS[2]}}
    listed = {
        str(500 + n): {"content": each, "special": True} for n, each in enumerate(families.MARKERS)
    }
    own = {"chat_template": families.TEMPLATE, "added_tokens_decoder": listed, "legacy": False}
    for name, contents in {
        "config": config,
        "tokenizer_config": names | own | {"tokenizer_class": "PreTrainedTokenizerFast"},
        "generation_config": {"eos_token_id": [500, 502]},
    }.items():
        written(folder / f"{name}.json", json.dumps(contents).encode())
    families.byte_level_cutter().save(str(folder / "tokenizer.json"))
    rng, wanted = np.random.default_rng(0), described_by(config, folder).tensors()
    sizes = {name: stored.size for name, stored in wanted.items()}
    tensors = {name: rng.normal(0, 0.3, size).astype(np.float32) for name, size in sizes.items()}
    safetensors.numpy.save_file(tensors, folder / "model.safetensors")
    return folder


def chatbot_folders(folder):
    """The files that Llama's class and a chatbot add. Each model then answers a second question."""
    llama, qwen = (
        make_chatbot(folder / "llama", "llama", 4),
        make_chatbot(folder / "qwen", "qwen3", 2),
    )
    shutil.copytree(llama, apart := folder / "template")
    template = written(apart / "chat_template.jinja", families.TEMPLATE.encode())

    def model(path):
        opened = load_machine(path)
        return MachineState(opened).best_guess()

    def chatbot(path):
        opened = load_machine(path)
        if opened.tokenizer.template and not opened.tokenizer.frame:
            opened.tokenizer.split_chat("Hi", Chat())  # The window offers no chat. This says why.
        if opened.tokenizer.frame:
            talk = Talk((Exchange("Hi", ended=True), Exchange("Why?")), is_writing=True)
            steps = filter(None, answering(talk, opened, Venue(), Writer(Random(0))))
            assert list(islice(steps, 3))

    kind = partial(Kind, read=chatbot, damage=damaged_json, in_a_folder=True)
    return {
        "llama-config": kind(llama / "config.json", read=model),
        "qwen-config": kind(qwen / "config.json", read=model),
        "tokenizer-config": kind(llama / "tokenizer_config.json"),
        "generation-config": kind(llama / "generation_config.json"),
        "template": kind(template, damage=damaged_template),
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
        table = path.read_bytes().replace(b"\0", b"")  # One with a stray zero is saved as UTF-16.
        assert b"2025-12-31" in table, "the visit was not counted"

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
        kinds = own_files(folder) | model_folders(folder) | chatbot_folders(folder)
        kinds |= kept_files(folder)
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
