"""A whole lesson as slides: a page a stop, as its audience would see it."""

import gc
from collections.abc import Iterator
from dataclasses import replace

from attn_machine.asking.inputs import Inputs
from attn_machine.errors import InputError
from attn_machine.exhibit.cabinet.travel import last_notch
from attn_machine.exhibit.changes import cabinet_actions, presenting
from attn_machine.exhibit.scene import Focus, Scene
from attn_machine.exhibit.state import MachineState
from attn_machine.exhibit.surroundings import Podium
from attn_machine.exhibit.tour import lesson_stops
from attn_machine.exhibit.venue import VenueKind
from attn_machine_ui.exports.figure import Slide
from attn_machine_ui.exports.pictures import Size, at_rest, pages_of, picture_of
from attn_machine_ui.exports.progress import Progress
from attn_machine_ui.exports.slim_pdf import slimmed
from attn_machine_ui.picture import Picture


def as_deck(state: MachineState, size: Size, bare: bool, progress: Progress) -> Iterator[bytes]:
    """The PDF in pieces. Each page is drawn only when its piece is asked for."""
    venue = replace(state.venue, kind=VenueKind.LECTURE)
    pages = [index for index, stop in enumerate(venue.lesson) if not stop.awaits_gpt2]
    if not pages:
        raise InputError("the lesson has no stop that can be shown")
    around = replace(state.scene.surroundings, podium=Podium())

    def slides() -> Iterator[Picture]:
        for done, index in enumerate(pages, 1):
            # Each from a fresh state, so that nothing typed in the window gets into the deck.
            stop = MachineState(venue.lesson[index].machine, Scene(Inputs(0)), venue)
            stop.update(around)
            lesson_stops.go_to_stop(stop, index)
            _finish_the_motion(stop)
            yield picture_of(stop, bare=True) if bare else Slide(at_rest(stop))
            gc.collect()  # Python cannot see how large a picture's images are, and would wait
            progress(done, len(pages))

    return slimmed(pages_of(slides(), size))


def _finish_the_motion(state: MachineState) -> None:
    """Nobody can crank a slide, so a motion that has not begun is shown with its outcome."""
    selection = state.scene.selection
    if selection.notch:
        return
    if selection.focus == Focus.QUERY:
        presenting.take_motion_on(state)
    else:
        cabinet_actions.travel_to(
            state, last_notch(selection.focus, state.asker, state.machine.shape)
        )
