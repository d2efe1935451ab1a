"""An order for a picture, a deck or an animation, from the command line or from the window."""

from collections.abc import Iterable
from dataclasses import dataclass

from attn_machine.exhibit.changes.presenting import stop_on_show
from attn_machine.exhibit.export_sizes import Play
from attn_machine.exhibit.state import MachineState
from attn_machine_ui.exports.deck import as_deck
from attn_machine_ui.exports.pictures import Size, as_pdf, as_png, as_svg
from attn_machine_ui.exports.progress import Progress
from attn_machine_ui.exports.screen import as_json
from attn_machine_ui.user_files.stop_slides import check_pictures

STILLS = {"png": as_png, "pdf": as_pdf, "svg": as_svg}


@dataclass(frozen=True)
class PictureOrder:
    state: MachineState
    suffix: str
    size: Size
    bare: bool = False
    all_stops: bool = False
    play: Play | None = None

    def files(self, progress: Progress) -> dict[str, bytes]:
        """The one file, under its suffix."""
        return {self.suffix: b"".join(self.pieces(progress))}

    def pieces(self, progress: Progress) -> Iterable[bytes]:
        """The file's bytes in order. A deck comes a page at a time."""
        state, size, bare = self.state, self.size, self.bare
        self._check_pictures()
        if self.play:
            from attn_machine_ui.exports.animation import as_animation  # Pillow is slow to load

            return [as_animation(state, size, bare, self.play, self.suffix, progress)]
        if self.suffix == "json":
            return [as_json(state, size)]
        if self.suffix == "pptx":
            from attn_machine_ui.exports.powerpoint import as_powerpoint  # So is python-pptx.

            return as_powerpoint(state, size, bare, progress)
        if self.all_stops:
            return as_deck(state, size, bare, progress)
        return [STILLS[self.suffix](state, size, bare)]

    def _check_pictures(self) -> None:
        """A file with a message in a picture's place might be handed out unread."""
        venue, shown = self.state.venue, stop_on_show(self.state)
        drawn = (each for each in enumerate(venue.lesson) if self.all_stops or each[1] is shown)
        if venue.lesson_file:
            check_pictures(venue.lesson_file, drawn)
