"""Where things are in the window, what is written there, and the way to a beat."""

from PySide6.QtCore import QPointF

from attn_machine.exhibit.tour.route import BEAT_NAMED
from attn_machine_assets import dimensions as size
from attn_machine_ui.staging.layout import place
from tests.helpers import as_long_as
from tests.ui.visitor import lettering_of


def sort_at(visitor, slot):
    """In the cabinet's row of type or on the whole machine, whichever is on show."""
    if not visitor.scene.from_above:
        return visitor.case.box_at_rest(slot).center().toTuple()
    return visitor.on_machine(place(visitor.bed.slot_x(slot), size.SORT_RISE, 30))


def dial_at(visitor, slot):
    """On the cabinet's open shelf or on the lifted plate, whichever is on show."""
    bed, case = visitor.bed, visitor.case
    if not visitor.scene.from_above:
        shelf = case.rest.shelf(case.reading.open_storeys[0])
        return case.box_at_rest(slot).center().x(), shelf.center().y()
    return visitor.on_machine(
        place(
            bed.slot_x(slot),
            bed.plate(visitor.scene.selection.lifted.layer),
            size.TUBE_Z + bed.dial_height(slot),
        )
    )


def on_card(visitor):
    area = visitor.window.picture.staging.rest.card
    return [line.text for line in lettering_of(visitor.window.picture) if area.contains(line.box)]


def card_point(visitor, x, y):
    """Where the stage shows this point of the card."""
    return visitor.window.picture.staging.rest.card_view.transform.map(QPointF(x, y)).toTuple()


def card_lines(visitor):
    """All that is written on the card, in the card's own units."""
    rest = visitor.window.picture.staging.rest
    view = rest.card_view
    back = view.transform.inverted()[0]
    return [
        line._replace(size=round(line.size / view.scale), box=back.mapRect(line.box))
        for line in visitor.lettering()
        if rest.card.contains(line.box)
    ]


def shrink(visitor):
    """To the smallest window, for a test that reads many screens and no pixels."""
    visitor.window.resize(visitor.window.minimumSize())
    visitor.window.picture.refresh(visitor.window.pixels)


def go(visitor, name):
    """Walk there from the start of its chapter. A beat that "Next" passes by is behind "More"."""
    beat = BEAT_NAMED[name]
    visitor.choose("chapters", f"chapter.{beat.chapter}")
    if beat.passed_by:
        visitor.touch("deeper")
        visitor.touch(f"further.{name}")
    for _ in as_long_as(lambda: visitor.scene.tour.beat != name):
        visitor.key("PageDown")


def stop_of(lecture):
    return lecture.scene.surroundings.podium.stop + 1


def from_drawer(desk, drawer, *names):
    if desk.scene.selection.drawer != drawer:
        desk.touch(f"drawer.{drawer}")
    for name in names:
        desk.touch(name)


def cell(desk, name):
    return "".join(desk.reads(desk.target(name).box))
