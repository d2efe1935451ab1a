"""The words at the head of the screen: one instruction, and a sentence or two."""

from PySide6.QtCore import QRectF

from attn_machine.desk.sheet import Page
from attn_machine.exhibit.last_action import Topic
from attn_machine.exhibit.surroundings import Curtain
from attn_machine_ui.action_table.navigation import at_the_doors
from attn_machine_ui.cards.catalogue import finding
from attn_machine_ui.drawing.canvas import CENTRE, LEFT, Surface
from attn_machine_ui.drawing.lettering import Headline, Paragraph, Style, flow
from attn_machine_ui.drawing.motion import clamp
from attn_machine_ui.i18n.words import as_sentences
from attn_machine_ui.narration.captions import Facts
from attn_machine_ui.narration.prompts import Script
from attn_machine_ui.narration.script import script
from attn_machine_ui.staging.layout import WIDTH
from attn_machine_ui.staging.marker import Mark, draw_mark, find_mark
from attn_machine_ui.staging.part import MARK, PANEL, Context, Layer, Part, Room
from attn_machine_ui.staging.staging import HEADING_FOOT, Mode

OVERHEAD = QRectF(90, 0, WIDTH - 180, HEADING_FOOT - 2)
PLACE = QRectF(30, 30, 310, 80)  # beside the instruction, when that is overhead
BESIDE = {Mode.WHOLE: QRectF(40, 24, 570, 450), Mode.DESK: QRectF(40, 24, 470, 760)}
BY_THE_GLASSES = QRectF(48, 4, 1030, 268)
PROSE_WIDTH = 470  # beside the machine, which leans away from it
# Larger text takes all the room that there is, down to whatever stands under it.
LARGER_OVERHEAD, LARGER_BESIDE = 56, 46
LARGER_FEET = {Mode.WHOLE: 570, Mode.DESK: 784}
CREDIT = QRectF(40, 790, 470, 90)


class Heading(Part):
    room = Room.ANY

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.script = Script()
        self.writes_instruction = True  # PowerPoint is given it as text instead.
        self._area = OVERHEAD
        self._arrived, self._marked = self.motion.stately(1), self.motion.stately()

    def follow(self) -> None:
        last, area = self.script, self._area_now
        self.script = script(Facts(self.state, self.words, briefly=True), finding)
        if self.state.scene.surroundings.curtain == Curtain.ATTRACT:
            self.script = Script(mark=self.script.mark if self.script.mark == "crank" else "handle")
        if (self.script.instruction, area) != (last.instruction, self._area):
            moves = area != self._area  # then it waits until the machine has made way
            self._arrived.seconds = 0.8 if moves else 0.4
            self._arrived.jump(-1.5 if moves else 0.15)
            self._arrived.to(1)
        if self.script.mark != last.mark:
            self._marked.jump(0)
        self._marked.to(bool(self.script.mark))
        self._area = area

    @property
    def _area_now(self) -> QRectF:
        rest, scene = self.staging.rest, self.state.scene
        has_glasses = rest.has_row and not at_the_doors(self.state) and not scene.at_desk
        return BY_THE_GLASSES if has_glasses else BESIDE.get(rest.mode, OVERHEAD)

    def describe(self) -> dict[str, str]:
        return {self.words("access.narration"): as_sentences(self.script.sentences)}

    def layers(self) -> list[Layer]:
        return [
            Layer(
                PANEL,
                self._draw,
                lambda: (self.script, self._area, self._arrived.version, self._credits, self._foot),
            ),
            Layer(MARK, self._draw_mark, lambda: (self.mark, self._marked.version)),
        ]

    @property
    def mark(self) -> Mark | None:
        """Where the thing to touch is, once everything has come to rest."""
        if not self.script.mark or self.staging.moving or self._context.is_opening():
            return None
        return find_mark(self.script.mark, self._context.targets())

    def _draw_mark(self, surface: Surface) -> None:
        if mark := self.mark:
            with surface.faded(float(self._marked)):
                draw_mark(surface, mark)

    @property
    def _credits(self) -> bool:
        return self.staging.rest.mode == Mode.DESK and self.state.scene.sheet.page != Page.WHY

    @property
    def _foot(self) -> float | None:
        """How far down larger text may reach. None is for text of the usual size."""
        if not self.state.scene.surroundings.larger_text:
            return None
        has_finished = self.state.scene.last_action.topic == Topic.FINISHED
        if has_finished and self.staging.rest.mode == Mode.WHOLE:  # A button stands under it.
            return self._area.bottom() - 30
        if self._area == BY_THE_GLASSES:
            return BY_THE_GLASSES.bottom() + 4
        return LARGER_FEET.get(self.staging.rest.mode, HEADING_FOOT + 6)

    def _draw(self, surface: Surface) -> None:
        if self.state.scene.shows_a_slide:
            return
        instruction = self.instruction()
        with surface.faded(clamp(float(self._arrived))):
            self._draw_place(surface)
            surface.prose(instruction * self.writes_instruction + self._prose(instruction))
        if self._credits:
            surface.prose(flow([(self.words("desk.credit"), Style(21, self.theme.accent))], CREDIT))

    @property
    def _align(self) -> float:
        return CENTRE if self._area == OVERHEAD else LEFT

    def instruction(self) -> list[Paragraph]:
        room, style = self._setting()
        return flow([(self.script.instruction, style)], room, align=self._align, smallest=28)

    def headline(self) -> Headline:
        return Headline.of(self.instruction(), self._setting()[0], self._align)

    def _setting(self) -> tuple[QRectF, Style]:
        """Return the instruction's room, and its largest lettering."""
        area, style = self._area, Style(58, self.theme.heading)
        if area == OVERHEAD:
            room = QRectF(PLACE.right(), 22, WIDTH - 2 * PLACE.right(), 90)
            style = style._replace(size=64)
        elif area == BY_THE_GLASSES:
            room = QRectF(
                area.left(), area.top() + 20 + 20 * bool(self.script.place), area.width(), 90
            )
            style = style._replace(size=62)
        else:
            room = QRectF(
                area.left(), area.top() + 10 + 36 * bool(self.script.place), area.width(), 250
            )
        return room, style

    def _draw_place(self, surface: Surface) -> None:
        area, place, style = self._area, self.script.place, Style(22, self.theme.accent)
        if area == OVERHEAD:
            surface.prose(flow([("\n".join(place.rsplit(" · ", 1)), style)], PLACE, smallest=20))
        elif place:
            surface.text(place, area.left(), area.top() + 30, style, LEFT, area.width())

    def _prose(self, instruction: list[Paragraph]) -> list[Paragraph]:
        told, area, theme = self.script, QRectF(self._area), self.theme
        if not told.prose:
            return []
        overhead = area in (OVERHEAD, BY_THE_GLASSES)
        area.setTop(instruction[-1].box.bottom() + (16 if overhead else 20))
        if not overhead:
            area.setWidth(PROSE_WIDTH)
        size = 38 if overhead and not (told.idea and told.finding) else 34
        if self._foot:
            size = LARGER_OVERHEAD if overhead else LARGER_BESIDE
            area.setCoords(area.left(), area.top() - 6, area.right(), self._foot)
        inks = theme.body if told.finding else theme.news, theme.news
        blocks = zip((told.idea, told.finding), (Style(size, ink) for ink in inks), strict=True)
        return flow(list(blocks), area, 0 if overhead else 0.4, self._align, smallest=20)
