"""A lesson's pages: each stop as its audience sees it, before and after its experiment."""

import gc
import math
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from attn_machine.asking.inputs import Inputs
from attn_machine.errors import InputError
from attn_machine.exhibit.changes.presenting import stop_on_show
from attn_machine.exhibit.measuring.worker import Worker
from attn_machine.exhibit.scene import Scene
from attn_machine.exhibit.state import MachineState
from attn_machine.exhibit.surroundings import Podium
from attn_machine.exhibit.tour import lesson_stops, performing
from attn_machine.exhibit.unattended.autoplay import Autoplay
from attn_machine.exhibit.venue import VenueKind
from attn_machine_ui.exports.page import Page
from attn_machine_ui.exports.pictures import Size, at_rest, pages_of, picture_of
from attn_machine_ui.exports.progress import Progress
from attn_machine_ui.exports.slim_pdf import slimmed
from attn_machine_ui.i18n.words import words_of
from attn_machine_ui.picture import Picture
from attn_machine_ui.user_files.lesson_models import lacking, open_now

SEED = 0  # Whatever the machine writes is then the same in every deck.
MOST_STEPS = 2000  # An experiment with no end of its own, such as writing on, is stopped here.


class Take(NamedTuple):
    """A stop at one moment, which makes one page."""

    state: MachineState
    moment: str = ""  # "before" or "after", if the stop has an experiment

    def picture(self, bare: bool) -> Picture:
        if bare:
            return picture_of(self.state, bare=True)
        return Page(self.state, self.moment and words_of(self.state)(f"source.{self.moment}"))


def as_deck(state: MachineState, size: Size, bare: bool, progress: Progress) -> Iterator[bytes]:
    """The PDF in pieces. Each page is drawn only when its piece is asked for."""
    takes = takes_of(state, progress, keeps_old_numbers=True)
    return slimmed(pages_of(map(partial(Take.picture, bare=bare), takes), size))


def takes_of(
    state: MachineState, progress: Progress, keeps_old_numbers: bool = False
) -> Iterator[Take]:
    """Keep no take while asking for the next, whose model may need the memory of this one's."""
    absent = lacking(state.venue)
    indices = [index for index, stop in enumerate(state.venue.lesson) if stop.awaits not in absent]
    if not indices:
        raise InputError("the lesson has no stop that can be shown")
    for done, index in enumerate(indices, 1):
        if name := state.venue.lesson[index].awaits:
            open_now(state, name)
        for take in _takes_at(index, state, keeps_old_numbers):
            yield take
            del take
            gc.collect()  # Python cannot see how large a picture's images are, and would wait.
        progress(done, len(indices))


def _takes_at(index: int, source: MachineState, keeps_old_numbers: bool) -> list[Take]:
    """Earlier releases gave a PDF one page for each stop, and their lessons may rely on that."""
    stop = _arrived_at(index, source)
    before, *later = map(at_rest, _moments(stop))
    if later[-1].scene == before.scene and not source.venue.lesson[index].then:
        return [Take(before)]
    if keeps_old_numbers and source.venue.lesson[index].is_old and len(later) == 1:
        asks_the_room = before.scene.tour.covered or before.scene.tour.naming
        return [Take(before if asks_the_room else later[0])]
    return [Take(before, "before"), *(Take(each, "after") for each in later)]


def _moments(state: MachineState) -> Iterator[MachineState]:
    """Yield the state on arriving, and then after the experiment or each change of `then`."""
    stop = stop_on_show(state)
    yield state
    for _ in stop.then[1:] if stop and stop.then else ():
        yield _performed(state, clicks=1)
    yield _performed(state)


def _arrived_at(index: int, source: MachineState) -> MachineState:
    """Start from a fresh state, so that nothing typed in the window gets into the deck."""
    venue = replace(source.venue, kind=VenueKind.LECTURE)
    state = MachineState(venue.lesson[index].machine, Scene(Inputs(0)), venue)
    state.dice.seed(SEED)
    state.update(replace(source.scene.surroundings, podium=Podium(), editing=False))
    lesson_stops.go_to_stop(state, index)
    return state


def _performed(state: MachineState, clicks: int = MOST_STEPS) -> MachineState:
    """Take so many clicks of the experiment, each once all running and measuring has ended."""
    worker, autoplay = Worker(state), Autoplay(state)
    for _ in range(MOST_STEPS):
        if state.working or not autoplay.busy:
            worker.finish()
        if autoplay.busy:
            autoplay.advance(math.inf)
        elif clicks and performing.can_perform(state):
            clicks -= 1
            performing.perform(state)
        else:
            break
    return state
