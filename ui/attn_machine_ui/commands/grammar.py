"""Every command and flag that `attn-machine` takes. `docs/command-line.md` describes them."""

import argparse
import math
import re
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from attn_machine import __version__
from attn_machine.exhibit.export_sizes import PAPERS
from attn_machine.model.descent_limits import HIGHEST_RATE, MOST_STEPS, USUAL_RATE, USUAL_STEPS
from attn_machine.store.catalogue import DOWNLOADS
from attn_machine_ui.commands.export_flags import render_flags, worksheet_flags
from attn_machine_ui.drawing.theme import THEMES

SIDE_LIMITS = (90, 8192)

Parser = argparse.ArgumentParser


def make_parser() -> Parser:
    parser = Parser(
        prog="attn-machine",
        description="A real, tiny transformer in brass and glass. With no command: its window.",
        allow_abbrev=False,
    )
    parser.add_argument("--version", action="version", version=f"attn-machine {__version__}")
    _picture_flags(parser)
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")

    def command(name: str, summary: str) -> Parser:
        # A flag that is not given here keeps the value that it had before the command's name.
        return commands.add_parser(
            name,
            help=summary,
            description=summary,
            allow_abbrev=False,
            argument_default=argparse.SUPPRESS,
        )

    inspect = command("inspect", "print the guesses after a text")
    inspect.add_argument("text", metavar="TEXT")
    _json_flag(inspect, "print every number, as JSON")
    inspect.add_argument(
        "--keys",
        type=lambda keys: keys.lower().replace(",", " ").split() or [keys],
        default=None,
        metavar="KEY,KEY",
        help="print only these keys of the JSON, such as probs,ids",
    )
    _answer_flags(inspect, "receipt")
    _chat_flags(inspect)
    _state_flags(inspect)

    patch = command("patch", "run one text with each place's numbers put back from another")
    patch.add_argument("text", metavar="TEXT", help="its best guess is the answer")
    patch.add_argument("other", metavar="OTHER", help="a text of the same length")
    _json_flag(patch)
    _answer_flags(patch, "map")
    _chat_flags(patch)
    _state_flags(patch)

    _teach_flags(command("teach", "teach a small machine one answer, by gradient descent"))

    render = command("render", "save the window's picture")
    render.add_argument("out", type=Path, metavar="OUT.png|.pdf|.svg|.json|.gif|.webp|.pptx")
    render_flags(render)
    _size_flag(render)
    _picture_flags(render)

    report = command("report", "measure a machine: copying, the jump and each head's role")
    _json_flag(report)
    _machine_flag(report)
    _start_flag(report)

    get = command("get", "download a language model, or torch for training")
    sizes = ", ".join(f"{name} ({entry.size / 1e6:,.0f} MB)" for name, entry in DOWNLOADS.items())
    get.add_argument("model", help=f"{sizes}, a model on Hugging Face as OWNER/NAME, or torch")

    _write_flags(command("write", "continue a text"))

    _desk_flags(command("desk", "work the six-word example, or print a worksheet"))
    _train_flags(command("train", "train and record a machine; needs torch"))

    export = command("export-gpt2", "write a folder that Hugging Face's GPT-2 class loads")
    export.add_argument("folder", type=Path, metavar="DIR")
    _machine_flag(export)
    _step_flag(export)
    _pull_flag(export)

    settings = command("settings", "write a commented settings file to start from")
    settings.add_argument(
        "file",
        nargs="?",
        default=None,
        type=Path,
        metavar="FILE",
        help="the usual one unless given",
    )

    doctor = command("doctor", "check libraries, display, fonts, settings and machine files")
    _machine_flag(doctor)
    _file_flags(doctor)

    install = command("install-desktop", "add a launcher for this user")
    how = install.add_mutually_exclusive_group()
    how.add_argument(
        "--autostart", action="store_true", default=False, help="also start the kiosk at login"
    )
    how.add_argument("--remove", action="store_true", default=False, help="take both away")
    _config_flag(install)

    bench = command("bench", "time the model and the window on this computer")
    _json_flag(bench)
    _size_flag(bench)
    bench.add_argument(
        "--rounds", type=_whole(1), default=120, metavar="N", help="how often each thing is timed"
    )
    length = bench.add_mutually_exclusive_group()
    length.add_argument(
        "--soak",
        type=_number(0.1, 10**7),
        default=None,
        metavar="SECONDS",
        help="send random input for this long, and watch for faults",
    )
    length.add_argument(
        "--soak-events", type=_whole(1), default=None, metavar="N", help="or for this many events"
    )
    for flag, model in (("--with-gpt2", "gpt2"), ("--with-chatbot", "smollm2")):
        bench.add_argument(
            flag, dest="soaked", action="store_const", const=model, default="",
            help=f"soak it mostly on {model}",
        )  # fmt: skip
    bench.add_argument("--seed", type=_whole(0), default=0, metavar="S", help="of that input")
    return parser


def _desk_flags(parser: Parser) -> None:
    add = parser.add_argument
    _json_flag(parser)
    add(
        "--worksheet",
        type=Path,
        default=None,
        metavar="OUT.pdf",
        help="blanks, and a page of answers",
    )
    add("--paper", type=str.lower, choices=PAPERS, default=PAPERS[0])
    add(
        "--projected",
        action="store_true",
        default=False,
        help="a worksheet with the three matrices",
    )
    add(
        "--seed",
        type=_whole(0),
        default=None,
        metavar="S",
        help="a fresh exercise with easy numbers",
    )
    worksheet_flags(parser, _whole)
    _language_flag(parser)
    _words_flag(parser)


def _train_flags(parser: Parser) -> None:
    add = parser.add_argument
    add("books", nargs="*", default=[], type=Path, metavar="BOOK", help="with none, drills alone")
    add("--out", required=True, type=Path, metavar="FILE")
    add(
        "--steps",
        type=_whole(1, 10**6),
        default=None,
        metavar="N",
        help="in all; 9000 unless given",
    )
    add("--seed", type=_whole(0, 2**32 - 1), default=None, metavar="S", help="4 unless given")
    add("--layers", type=_whole(1, 2), default=None, metavar="N", help="1 or 2; 2 unless given")
    add(
        "--from",
        dest="earlier",
        default=None,
        metavar="MACHINE",
        help="carry that machine on from its last step, or from --step, with echo rows",
    )
    _step_flag(parser)
    add("--books-only", action="store_true", default=False, help="leave out the copying drills")
    add("--force", action="store_true", default=False, help="replace FILE if it exists")


def _teach_flags(parser: Parser) -> None:
    add = parser.add_argument
    add("text", metavar="TEXT")
    add("answer", metavar="ANSWER", help="what should come after TEXT")
    usual = "%(default)s unless given"
    add("--steps", type=_whole(0, MOST_STEPS), default=USUAL_STEPS, metavar="N", help=usual)
    add("--rate", type=_number(0, HIGHEST_RATE), default=USUAL_RATE, metavar="R", help=usual)
    _json_flag(parser)
    _machine_flag(parser)
    _step_flag(parser)
    _pull_flag(parser)


def _write_flags(parser: Parser) -> None:
    add = parser.add_argument
    add("text", metavar="TEXT")
    add(
        "--letters",
        required=True,
        type=_whole(0, 100_000),
        metavar="N",
        help="the most to write; for a pretrained model, the most word pieces",
    )
    add(
        "--temperature",
        type=_number(0, math.inf),
        default=1.0,
        metavar="T",
        help="0 takes the best letter",
    )
    add("--top-k", type=_whole(1), default=None, metavar="K", help="choose among the K likeliest")
    add(
        "--top-p",
        type=_number(0, 1),
        default=1.0,
        metavar="P",
        help="choose among the fewest that add up to P",
    )
    add(
        "--seed",
        type=_whole(0),
        default=None,
        metavar="S",
        help="the same seed writes the same letters",
    )
    add("--no-cache", action="store_true", default=False, help="run the whole text for each letter")
    _json_flag(parser)
    _chat_flags(parser)
    _state_flags(parser)


def _chat_flags(parser: Parser) -> None:
    add = parser.add_argument
    add("--chat", action="store_true", default=False, help="put TEXT in the model's chat template")
    add("--system", default=None, metavar="S", help="the chat's system line")
    add("--reply", default=None, metavar="START", help="begin the chatbot's reply with this")


def _answer_flags(parser: Parser, shown: str) -> None:
    add = parser.add_argument
    add("--answer", default=None, metavar="PIECE", help=f"make the {shown} for this guess")
    add("--versus", default=None, metavar="PIECE", help="or for its lead in logits over this one")


def _json_flag(parser: Parser, summary: str = "print JSON") -> None:
    parser.add_argument("--json", action="store_true", default=False, help=summary)


def _size_flag(parser: Parser) -> None:
    parser.add_argument(
        "--size",
        type=_size,
        default=(1920, 1080),
        metavar="WxH",
        help="in pixels; 1920x1080 unless given",
    )


def _machine_flag(parser: Parser) -> None:
    parser.add_argument(
        "--machine",
        metavar="NAME|FILE|FOLDER|REPO_ID",
        help="books-and-drills (the default), books-only, one-layer, books-and-drills-v1, "
        "a machine file, "
        "a download such as gpt2 or smollm2, or a GPT-2, Llama or Qwen model in a folder or in "
        "your Hugging Face cache",
    )


def _start_flag(parser: Parser) -> None:
    parser.add_argument("--no-start", action="store_true", help="leave out the start token")


def _step_flag(parser: Parser) -> None:
    parser.add_argument("--step", type=_whole(0), metavar="N", help="the nearest recorded step")


def _pull_flag(parser: Parser) -> None:
    parser.add_argument(
        "--pull",
        action="append",
        metavar="L2H4",
        help="a head, an MLP (MLP1) or positions to take out; may be repeated",
    )
    parser.add_argument(
        "--ablation",
        type=str.lower,
        choices=("zero", "mean"),
        help="what takes a pulled part's place: zero, unless its mean is asked for",
    )


def _state_flags(parser: Parser) -> None:
    _machine_flag(parser)
    _start_flag(parser)
    _step_flag(parser)
    _pull_flag(parser)
    parser.add_argument(
        "--aim",
        action="append",
        metavar="L2H4:17:2",
        help="that head, from letter 17, looks only at letter 2; may be repeated",
    )
    parser.add_argument(
        "--turn",
        action="append",
        metavar="L2H3:17:2=12.5",
        help="that head, from letter 17, gives letter 2 that score; may be repeated",
    )
    parser.add_argument(
        "--hide",
        action="append",
        type=_whole(1),
        metavar="N",
        help="no later letter may look at letter N; may be repeated",
    )


def _language_flag(parser: Parser) -> None:
    parser.add_argument("--lang", type=str.lower, help="en, zh, or a language of your own")


def _words_flag(parser: Parser) -> None:
    parser.add_argument("--words", type=Path, metavar="FOLDER", help="your own language files")


def _config_flag(parser: Parser) -> None:
    parser.add_argument("--config", type=Path, metavar="FILE", help="a settings file")


def _file_flags(parser: Parser) -> None:
    _config_flag(parser)
    parser.add_argument("--lesson", metavar="NAME|FILE", help="10-, 45- or 75-minutes, or a file")
    _words_flag(parser)


def _picture_flags(parser: Parser) -> None:
    venue = parser.add_mutually_exclusive_group()
    venue.add_argument("--kiosk", action="store_true", help="unattended, on a museum's floor")
    venue.add_argument("--present", action="store_true", help="a lecture, with a clicker")
    _state_flags(parser)
    add = parser.add_argument
    add("--text", help="the letters in the machine")
    add("--letter", type=_whole(1), metavar="N", help="the letter that asks, counted from 1")
    add("--lift", metavar="L1H4", help="the head to lift")
    add("--gpt2", type=_whole(1), metavar="N", help="a stop of GPT-2's tour")
    add("--minute", type=_whole(1), metavar="N", help="a beat of the first minute")
    add("--door", type=_whole(1), metavar="N", help="the activity behind a door")
    add("--chapter", type=_whole(1), metavar="N", help="a chapter of the tour")
    add("--desk", type=_whole(1), metavar="N", help="a lesson at the desk")
    add("--experiment", type=_whole(1), metavar="N", help="an experiment")
    add("--beat", type=_whole(1), metavar="N", help="a beat of a door, chapter or the like")
    _file_flags(parser)
    add("--stop", type=_whole(1), metavar="N", help="a stop of that lesson")
    _language_flag(parser)
    add("--theme", type=str.lower, choices=list(THEMES))


def _whole(least: int, most: int | None = None) -> Callable[[str], int]:
    def read(text: str) -> int:
        number = int(text) if re.fullmatch(r"\s*[-+]?\d{1,18}\s*", text) else None
        if number is None or number < least or (most is not None and number > most):
            allowed = f"{least} or more" if most is None else f"from {least} to {most:,}"
            raise argparse.ArgumentTypeError(f"{text!r} is not a whole number {allowed}")
        return number

    return read


def _number(least: float, most: float) -> Callable[[str], float]:
    def read(text: str) -> float:
        with suppress(ValueError):
            if math.isfinite(number := float(text.replace(",", "."))) and least <= number <= most:
                return number
        allowed = f"of {least} or more" if most == math.inf else f"from {least} to {most}"
        raise argparse.ArgumentTypeError(f"{text!r} is not a number {allowed}")

    return read


def _size(text: str) -> tuple[int, int]:
    least, most = SIDE_LIMITS
    match = re.fullmatch(r"\s*(\d{1,9})\s*[xX×]\s*(\d{1,9})\s*", text)
    if not match or not all(least <= int(side) <= most for side in match.groups()):
        raise argparse.ArgumentTypeError(
            f"{text!r} is not a size such as 1920x1080, with each side from {least} to {most}"
        )
    return int(match[1]), int(match[2])
