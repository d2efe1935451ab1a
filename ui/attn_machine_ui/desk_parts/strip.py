"""The pane under the paper, where one step of the working is spelled out."""

from PySide6.QtCore import QRectF

from attn_machine.desk.sheet import Page
from attn_machine.exhibit.changes.desk_actions import has_matrices
from attn_machine.exhibit.scene import Drawer
from attn_machine_ui.desk_parts.base import STRIP, WIDE_STRIP, DeskPart, draw_pane
from attn_machine_ui.drawing import theme
from attn_machine_ui.drawing.canvas import Canvas, Surface
from attn_machine_ui.drawing.lettering import Style, flow
from attn_machine_ui.narration.arithmetic import spelled_out
from attn_machine_ui.narration.entry import entry_of
from attn_machine_ui.staging.figures import SMALLEST
from attn_machine_ui.staging.staging import open_drawer


class Strip(DeskPart):
    @property
    def _area(self) -> QRectF:
        return STRIP if has_matrices(self.state.scene) else WIDE_STRIP

    @property
    def _shows_entry(self) -> bool:
        """A lecturer may type with no pad in sight."""
        return bool(self.sheet.entry) and open_drawer(self.state) != Drawer.NUMBERS

    def _lines(self) -> tuple[str, str]:
        if self._shows_entry:
            name, typed = entry_of(self.sheet, self.words)
            return name.replace("\n", " "), typed
        if step := self.sheet.step:
            return spelled_out(self.sheet, step, self.words)
        by_tables = self.sheet.page == Page.ALL_WORDS and not self.sheet.looped
        return self.words("step.none_by_tables" if by_tables else "step.none"), ""

    def describe(self) -> dict[str, str]:
        return {self.words("desk.working"): " ".join(self._lines())}

    def depends(self) -> object:
        return super().depends(), self._shows_entry

    def draw(self, surface: Surface) -> None:
        area = self._area
        draw_pane(surface, area)
        surface.kept(area, 0, 0, self._draw_lines, (self._lines(), area.width()))

    def _draw_lines(self, canvas: Canvas) -> None:
        what, how = self._lines()
        blocks = (what, Style(28, theme.SMALL_PRINT, italic=True)), (how, Style(36, theme.IVORY))
        room = self._area.adjusted(18, 12, -14, -4)
        canvas.paragraphs(flow(blocks, room, 0.2, smallest=SMALLEST))
