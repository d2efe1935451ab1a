"""The large models that a state holds, and how its lesson's stops gain and lose them."""

from collections.abc import Collection, Iterable
from dataclasses import replace

from attn_machine.exhibit.library import SMALL, open_download, sweep_up
from attn_machine.exhibit.scene import opening_scene
from attn_machine.exhibit.state import MachineState
from attn_machine.exhibit.venue import Stop, Venue
from attn_machine.store.catalogue import DOWNLOADS
from attn_machine.store.machine import Machine
from attn_machine.store.memory import NoRoomError
from attn_machine_ui.user_files.lessons import parse_lesson


def downloads_held(state: MachineState) -> set[Machine]:
    """Those that could be let go. The machine that the exhibit was started with always stays."""
    held = {*state.library.values(), *(stop.machine for stop in state.venue.lesson)}
    return {machine for machine in held if machine.source in DOWNLOADS} - {state.first_machine}


def lacking(venue: Venue) -> list[str]:
    """Name the models that the lesson needs and that have not been downloaded."""
    return [name for name in venue.awaited if not DOWNLOADS[name].is_here]


def take_up(state: MachineState, machine: Machine) -> None:
    """It has been opened, so the stops that awaited it can be read in full."""
    state.library.add(machine)
    if machine.source in state.venue.awaited:
        _read_again(state, state.venue.lesson)


def let_go(state: MachineState, machines: Collection[Machine]) -> None:
    """Their stops await them again. If one is on show, the small machine takes its place."""
    state.library.drop(machines)
    state.writer.forget()
    others = [stop for stop in state.venue.lesson if stop.machine not in machines]
    if len(others) < len(state.venue.lesson):
        _read_again(state, others, leaving=machines)
    if state.machine in machines:
        old, small = state.scene, state.library[SMALL]
        scene = opening_scene(small)
        selection = replace(scene.selection, overlay=old.selection.overlay)
        tour = replace(scene.tour, word=old.tour.word, visited=old.tour.visited)
        state.show(scene.having(selection, tour, old.surroundings), small)


def open_now(state: MachineState, name: str) -> None:
    """Open a model for the lesson and wait for it. If memory is short, the others make way."""
    try:
        machine = open_download(name)
    except NoRoomError:
        let_go(state, downloads_held(state))
        sweep_up()
        machine = open_download(name)
    take_up(state, machine)


def _read_again(
    state: MachineState, earlier: Iterable[Stop], leaving: Collection[Machine] = ()
) -> None:
    venue, opened = state.venue, downloads_held(state).difference(leaving)
    if venue.lesson_file:
        usual, kept = state.first_machine, {stop.source for stop in venue.lesson}
        stops = parse_lesson(venue.lesson_text, venue.lesson_file, usual, list(earlier), opened)
        # A kiosk has left out the stops on any model that it lacks, and they stay out.
        state.venue = replace(venue, lesson=tuple(stop for stop in stops if stop.source in kept))
