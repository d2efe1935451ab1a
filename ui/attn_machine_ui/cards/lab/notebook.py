"""Take it to a notebook: the Python that gives these very numbers, and the export for GPT-2."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF

from attn_machine.exhibit import cards
from attn_machine_ui.action_table.action import Action, WindowRequest
from attn_machine_ui.cards.base.card import CardPart
from attn_machine_ui.drawing import theme
from attn_machine_ui.drawing.canvas import Canvas
from attn_machine_ui.drawing.lettering import Style, flow
from attn_machine_ui.narration.captions import Facts
from attn_machine_ui.narration.snippet import python_for
from attn_machine_ui.staging.buttons import Control
from attn_machine_ui.staging.card_sizes import SHORT
from attn_machine_ui.staging.rows import columns

CODE, FIRST_BUTTON = QRectF(24, 76, 810, 156), QRectF(850, 92, 310, 66)


class NotebookCard(CardPart[cards.Notebook]):
    height = SHORT
    steps = False

    @staticmethod
    def finding(facts: Facts) -> str:
        return ""  # the card is all figures already

    def controls(self) -> Sequence[Control]:
        ways = (
            Action("notebook.copy", WindowRequest.COPY_PYTHON, "notebook.copy", group="notebook"),
            Action(
                "notebook.export", WindowRequest.EXPORT_GPT2, "notebook.export", group="notebook"
            ),
        )
        return columns(self, ways, FIRST_BUTTON, len(ways))

    def draw_face(self, canvas: Canvas) -> None:
        canvas.paragraphs(flow([(python_for(self.state), Style(27, theme.GILT))], CODE))
