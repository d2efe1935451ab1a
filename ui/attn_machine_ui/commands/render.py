"""`attn-machine render`: the window's picture, by the window's own drawing code."""

from argparse import Namespace

from attn_machine.errors import InputError
from attn_machine.exhibit.changes.presenting import waits_for_a_model
from attn_machine.exhibit.export_sizes import ANIMATIONS, DECKS, STILLS, Play
from attn_machine.files import check_writable, write_atomically
from attn_machine.store.catalogue import DOWNLOADS
from attn_machine_ui.commands.flags import settings_from, state_to_show, warn
from attn_machine_ui.commands.progress_bar import progress_bar
from attn_machine_ui.user_files.lesson_models import lacking
from attn_machine_ui.window.system.application import start_qt

GET = "run `attn-machine get {}` to download it"
SCENE_FLAGS = (
    "stop", "minute", "door", "chapter", "desk", "experiment", "beat", "text", "letter", "lift",
    "step", "pull", "ablation", "aim", "turn", "hide", "gpt2",
)  # fmt: skip


def run(options: Namespace) -> int:
    suffix = options.out.suffix.lower().removeprefix(".")
    if fault := _fault_in(options, suffix):
        raise InputError(f"cannot write {options.out}: {fault}")
    check_writable(options.out)
    looks = {"theme": "projector"} if options.present else {}
    state = state_to_show(options, settings_from(options, or_usual=False), looks)
    if options.all_stops:
        for name in lacking(state.venue):
            warn([f"the stops on {DOWNLOADS[name].title} are left out: {GET.format(name)}"])
    elif waits_for_a_model(state):
        name = state.venue.lesson[(number := options.stop or 1) - 1].awaits
        raise InputError(f"stop {number} is on {DOWNLOADS[name].title}: {GET.format(name)}")
    start_qt(on_screen=False)

    from attn_machine_ui.exports.order import PictureOrder

    play = options.play and Play(options.play)
    order = PictureOrder(state, suffix, options.size, options.bare, options.all_stops, play)
    with progress_bar("frame" if play else "stop") as progress:
        write_atomically(options.out, order.pieces(progress))
    return 0


def _fault_in(options: Namespace, suffix: str) -> str:
    setting_a_scene = [flag for flag in SCENE_FLAGS if getattr(options, flag) is not None]
    if suffix not in (*STILLS, "json", *ANIMATIONS, *DECKS):
        return "the name must end in .png, .pdf, .svg, .json, .gif, .webp or .pptx"
    if options.bare and suffix == "json":
        return "with --bare there are no words or controls to list"
    if options.all_stops and options.play:
        return "--all-stops and --play cannot go together: give one"
    if options.play and suffix not in ANIMATIONS:
        return "with --play, the name must end in .gif or .webp"
    if options.all_stops and suffix not in DECKS:
        return "with --all-stops, the name must end in .pdf or .pptx"
    if suffix == "pptx" and not options.all_stops:
        return "a PowerPoint deck needs --lesson and --all-stops"
    if suffix in ANIMATIONS and not options.play:
        return "an animation needs --play training, --play writing or --play beads"
    if options.all_stops and options.lesson is None:
        return "--all-stops needs --lesson"
    if options.all_stops and setting_a_scene:
        return f"--all-stops draws each stop as the lesson has it: leave out --{setting_a_scene[0]}"
    return ""
