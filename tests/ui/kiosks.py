"""A kiosk's window whose time is the test's to keep."""

from attn_machine.exhibit.state import MachineState
from attn_machine.exhibit.tour import route
from attn_machine.exhibit.unattended.attendant import Rules
from attn_machine.exhibit.venue import Venue, VenueKind
from attn_machine_ui.user_files.settings import Settings
from attn_machine_ui.window.venues.kiosk import KioskWindow


def open_in(visit, machine, pin="2468", running_for=0, **offer):
    offer.setdefault("models", ())  # as where nothing has been downloaded
    venue = Venue(VenueKind.KIOSK, word_filter=Settings().word_filter(), **offer)
    counts, left = [], []
    state = MachineState(machine, venue=venue)
    route.start_over(state)
    window = KioskWindow(state, Rules(30, 10, pin), counts.append, running_for)
    window.rounds.stop()
    window.staff_left.connect(lambda: left.append(True))
    visitor = visit(window)
    visitor.counts, visitor.left = counts, left
    return visitor


def pass_time(kiosk, seconds):
    for _ in range(round(2 * seconds)):
        kiosk.window.make_round(0.5)
        kiosk.window.autoplay.advance(0.5)
    kiosk.wait()
