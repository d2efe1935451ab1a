"""From the flags, and the files that they name, to the state that they describe."""

import os
import sys
from argparse import Namespace
from collections.abc import Container
from contextlib import suppress
from dataclasses import replace
from typing import Any

from attn_machine.errors import InputError
from attn_machine.exhibit.last_action import LastAction
from attn_machine.exhibit.library import SMALL, can_walk, name_of, open_download
from attn_machine.exhibit.scene import Scene
from attn_machine.exhibit.state import MachineState
from attn_machine.exhibit.surveys import surveyed
from attn_machine.exhibit.tour import lesson_stops, route
from attn_machine.exhibit.tour.beat import Beat
from attn_machine.exhibit.tour.beat_scenes import example, machine_for, warm_up
from attn_machine.exhibit.tour.books import ROUTE_OF, beat_numbered
from attn_machine.exhibit.traits import is_drawn_whole
from attn_machine.exhibit.venue import Venue, VenueKind
from attn_machine.store.catalogue import CHATBOT, DOWNLOADS, GPT2, titles_of
from attn_machine.store.locating import DEFAULT_MACHINE, is_pretrained
from attn_machine.store.machine import Machine
from attn_machine.store.machine_file import WINDOW_TOKENS, load_machine
from attn_machine.store.memory import NoRoomError
from attn_machine_ui.i18n.words import languages, use_curators_words
from attn_machine_ui.supported_shapes import check_room_for
from attn_machine_ui.toml_files import encoding_warnings, read_text_file
from attn_machine_ui.user_files.folders import config_folder
from attn_machine_ui.user_files.lesson_models import lacking, open_now, take_up
from attn_machine_ui.user_files.lessons import locate_lesson, parse_lesson
from attn_machine_ui.user_files.settings import Settings, read_settings, usual_settings
from attn_machine_ui.user_files.stop_starts import BOOKS


def machine_from(options: Namespace, context: int = WINDOW_TOKENS) -> Machine:
    name = DEFAULT_MACHINE if options.machine is None else options.machine
    if options.step and is_pretrained(name):
        raise InputError(f"--step needs a record of training, and {name} came without one")
    machine = load_machine(name, not options.no_start, context)
    if options.no_start and machine.has_record:
        raise InputError(f"--no-start is for a pretrained model: {machine.name} has no start token")
    return machine


def warn(warnings: list[str]) -> None:
    for warning in warnings:
        print(f"attn-machine: {warning}", file=sys.stderr)


def load_words(options: Namespace) -> None:
    usual = config_folder() / "words"
    warn(use_curators_words(options.words or (usual if os.path.isdir(usual) else None)))
    if options.lang is not None and options.lang not in languages():
        raise InputError(
            f"there is no language {options.lang!r}: choose from {', '.join(languages())}"
        )


def settings_from(options: Namespace, or_usual: bool) -> Settings:
    """A curator's words are loaded first, because the settings may name their language."""
    load_words(options)
    if options.config is None and not (or_usual and os.path.exists(usual_settings())):
        return Settings()
    warn(encoding_warnings(options.config or usual_settings()))
    return read_settings(options.config or usual_settings())


def state_to_show(
    options: Namespace, settings: Settings, looks: dict[str, Any] | None = None
) -> MachineState:
    """A flag outranks the settings, and they outrank `looks`."""
    machine = (
        settings.machine if settings.machine and options.machine is None else machine_from(options)
    )
    if options.no_start and machine.tokenizer.start:  # the settings opened it
        machine = load_machine(machine.source, start=False)
    check_room_for(machine)
    machine = surveyed(machine)
    # A model that is put on GPT-2's tour, or has no tour of its own, stands in for GPT-2.
    stands_in = can_walk(machine, GPT2) and (options.gpt2 or name_of(machine) != CHATBOT)
    at_hand = {name_of(machine): machine} | ({GPT2: machine} if stands_in else {})
    state = MachineState(machine, venue=_venue(options, settings, machine, at_hand))
    state.library.update(at_hand)
    for stop in state.venue.lesson:
        if not is_drawn_whole(stop.machine):
            state.library.setdefault(name_of(stop.machine), stop.machine)
    _open_the_lessons_models(options, state)
    if beat := _beat(options):
        if beat.machine not in (SMALL, *at_hand):
            open_now(state, beat.machine)
        scene = example(state, beat, ROUTE_OF[beat.book])
        state.show(scene, machine_for(state, beat))
    elif (options.stop or 0) > len(state.venue.lesson):
        raise InputError(
            f"there is no stop {options.stop}: "
            + (
                f"the lesson has {len(state.venue.lesson)}"
                if options.lesson
                else "--stop needs --lesson"
            )
        )
    elif options.kiosk and not options.lesson and not _sets_the_machine(options):
        route.start_over(state)
    else:
        lesson_stops.go_to_stop(state, (options.stop or 1) - 1)
    flagged = {"language": options.lang, "theme": options.theme}
    looks = (
        (looks or {}) | settings.looks | {name: value for name, value in flagged.items() if value}
    )
    scene = changed_by(options, state.scene, state.machine)
    state.show(scene.having(replace(scene.surroundings, **looks)))
    print_notes(state)
    warm_up(state)
    return state


def _sets_the_machine(options: Namespace) -> bool:
    flags = "text", "letter", "lift", "step", "pull", "ablation", "aim", "turn", "hide"
    return any(getattr(options, flag) is not None for flag in flags)


def print_notes(state: MachineState) -> None:
    for note in state.scene.last_action.notes:
        print(f"attn-machine: {note}", file=sys.stderr)


def _venue(
    options: Namespace, settings: Settings, machine: Machine, at_hand: Container[str]
) -> Venue:
    venue = settings.venue
    if options.kiosk and options.present:  # one on each side of the command gets past argparse
        raise InputError("--present is not allowed with --kiosk: give one")
    if options.kiosk:
        venue = replace(
            venue,
            kind=VenueKind.KIOSK,
            word_filter=settings.word_filter(),
            opening_text=options.text or "",
        )
        absent = (name for name, each in DOWNLOADS.items() if not (name in at_hand or each.is_here))
        venue = venue.without(*absent)  # A kiosk offers no download.
    elif options.present:
        venue = replace(venue, kind=VenueKind.LECTURE)
    if options.lesson is not None:
        path = locate_lesson(options.lesson)
        warn(encoding_warnings(path))
        text = read_text_file(path, "lesson")
        stops = parse_lesson(text, path, machine)
        venue = replace(venue, lesson=stops, lesson_file=path, lesson_text=text)
        barred = [
            name for name in venue.awaited if name not in venue.models or name in lacking(venue)
        ]
        if venue.kiosk and barred:
            warn([f"{path}: the stops on {titles_of(barred)} are left out: this kiosk lacks that"])
            venue = replace(venue, lesson=tuple(s for s in stops if s.awaits not in barred))
    return venue


def _open_the_lessons_models(options: Namespace, state: MachineState) -> None:
    """The first stop's is needed at once. A window opens the others in the background.

    A kiosk opens all that fit now, so that their faults are found while staff are there.
    """
    for stop in state.venue.lesson[(options.stop or 1) - 1 :][:1]:
        if stop.awaits and DOWNLOADS[stop.awaits].is_here:
            open_now(state, stop.awaits)
    for name in state.venue.awaited if state.venue.kiosk else ():
        with suppress(NoRoomError):
            take_up(state, open_download(name))


def _beat(options: Namespace) -> Beat | None:
    flags = [flag for flag in BOOKS if getattr(options, flag) is not None]
    if len(flags) > 1:
        raise InputError(f"--{flags[0]} and --{flags[1]} cannot both be shown: give one")
    if not flags and options.beat is not None:
        raise InputError("--beat needs --chapter, --door, --desk, --experiment or --gpt2")
    return (
        beat_numbered(getattr(options, flags[0]), options.beat or 1, BOOKS[flags[0]])
        if flags
        else None
    )


def changed_by(options: Namespace, scene: Scene, machine: Machine) -> Scene:
    shape, tokenizer = machine.shape, machine.tokenizer
    inputs, selection = scene.inputs, scene.selection
    if options.text is not None:
        reading = tokenizer.read(options.text, shape.n_ctx)
        inputs = replace(inputs, tokens=tokenizer.split(reading.text))
        selection = replace(selection, letter=None)
        scene = scene.having(LastAction(notes=reading.notes))
    count = len(inputs.tokens)
    if options.letter is not None and options.letter > count:
        raise InputError(f"there is no {machine.unit} {options.letter}: the text has {count}")
    inputs = inputs.tampered(
        machine, options.pull, options.aim, options.turn, options.hide, options.ablation
    )
    return scene.having(
        replace(inputs, step=inputs.step if options.step is None else options.step),
        replace(
            selection,
            letter=selection.letter if options.letter is None else options.letter - 1,
            lifted=selection.lifted if options.lift is None else shape.head_named(options.lift),
        ),
    )
