"""The cards of earlier releases that a part of the cabinet has replaced, as a fixed table."""

from typing import NamedTuple

from attn_machine.exhibit.close_up import Subject
from attn_machine.exhibit.scene import Drawer, Focus
from attn_machine.exhibit.traits import Needs
from attn_machine_ui.toml_files import Table, one_of
from attn_machine_ui.user_files.stop_starts import beat_of


class Replacement(NamedTuple):
    focus: Focus
    beats: str = ""  # These had the card as their own.
    subject: Subject = Subject.WORKS  # A close-up of the card goes here.
    drawer: Drawer | None = None
    needs: Needs = Needs.WHOLE_MACHINE


REPLACED = {
    "gallery": Replacement(Focus.JOBS, "gallery no_jobs"),
    "circuit": Replacement(Focus.COPYING, "circuit"),
    "gauge": Replacement(Focus.PULLING, "gauge weak_link cover", Subject.SIDE),
    "writing": Replacement(Focus.FACE, subject=Subject.SIDE, drawer=Drawer.WRITING),
    "cost": Replacement(Focus.THICKET, "cost"),
    "cache": Replacement(Focus.THICKET, "cache"),
    "aim": Replacement(Focus.DIALS, "move_thread move_note"),
    "lens": Replacement(Focus.LENS, "lens"),
    "layers": Replacement(Focus.LAYERS, needs=Needs.LAMP_BOARD),
    "pair": Replacement(Focus.TWINS, "pair"),
    "carry": Replacement(Focus.TWINS, "carry"),
}
_OF_BEAT = {beat: card for card, part in REPLACED.items() for beat in part.beats.split()}


def replaced_card(table: Table) -> str | None:
    """Name the replaced card that the stop asks for, or else the one that its beat had."""
    if "card" in table:
        return one_of(REPLACED)(table.raw("card"))
    beat = beat_of(table)
    return _OF_BEAT.get(beat.name) if beat else None


def part_asked_for(table: Table) -> Replacement | None:
    """Return what stands in for the card that the stop names. A beat's own keeps its own part."""
    card, beat = replaced_card(table) if "card" in table else None, beat_of(table)
    if card is None:
        return None
    part = REPLACED[card]
    return part._replace(focus=beat.focus) if beat and _OF_BEAT.get(beat.name) == card else part
