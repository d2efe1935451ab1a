"""The flags of `render` and `desk` that say what to export. It loads nothing slow."""

from argparse import ArgumentParser
from collections.abc import Callable

from attn_machine.exhibit.export_sizes import LARGEST_CLASS, Play


def render_flags(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--bare",
        action="store_true",
        default=False,
        help="the figure alone, without words or controls, as large as fits in --size",
    )
    parser.add_argument(
        "--all-stops",
        action="store_true",
        default=False,
        help="all of --lesson, as a PDF or a PowerPoint deck",
    )
    parser.add_argument(
        "--play",
        type=str.lower,
        choices=[play.value for play in Play],
        default=None,
        help="what moves in a GIF or WebP",
    )


def worksheet_flags(
    parser: ArgumentParser, whole: Callable[[int, int], Callable[[str], int]]
) -> None:
    parser.add_argument(
        "--no-answers", action="store_true", default=False, help="leave the answers out"
    )
    parser.add_argument(
        "--no-seed", action="store_true", default=False, help="keep the seed off the blank page"
    )
    parser.add_argument(
        "--class-set",
        type=whole(1, LARGEST_CLASS),
        default=None,
        metavar="N",
        help="N different exercises, numbered, and one sheet of their answers",
    )
