"""The chat's text, set in type: brass for what it was given, and jade for what it wrote."""

from PySide6.QtCore import QPointF, QRectF, Qt

from attn_machine.exhibit.changes import chat_actions
from attn_machine.exhibit.chat.page import Kind
from attn_machine.exhibit.chat.reading import ChatReading, Look
from attn_machine_ui.cabinet.base import VELVET, WORKS, send
from attn_machine_ui.cabinet.chat.base import ChatPart
from attn_machine_ui.cabinet.chat.galley import MEANING, PLAQUE_ROOM, Sort
from attn_machine_ui.drawing import theme
from attn_machine_ui.drawing.canvas import LEFT, Canvas, Surface
from attn_machine_ui.drawing.inks import colour, pen
from attn_machine_ui.drawing.lettering import Style, showable
from attn_machine_ui.drawing.motion import clamp
from attn_machine_ui.staging.fittings import stamp_plaque, tag
from attn_machine_ui.staging.part import Target
from attn_machine_ui.staging.pieces import draw_ghost_piece, draw_tile
from attn_machine_ui.staging.sorts import sort_bounds

METALS = {
    Look.PLAIN: "face-sort", Look.UNSEEN: "face-sort-aged", Look.ASKER: "face-sort-silver",
    Look.WRITTEN: "face-sort-jade", Look.LATER: "face-sort-jade",
}  # fmt: skip
NOT_YET = 0.68  # What had not been written at the moment on show is this faint.
RAIL = 22  # The page is turned by a rail of this width.


class ChatPage(ChatPart):
    depth = WORKS

    def set_up(self) -> None:
        self._shutter = self.motion.stately(0, 0.45)
        self._glides.append(self._shutter)
        self._coverable: list[Sort] = []
        self._on_card: list[Sort] = []
        self._notice = ""

    def take_chat(self, chat: ChatReading) -> None:
        def sorts_of(*kinds: Kind) -> list[Sort]:
            return list(filter(None, map(self.galley.sort_at, chat.page.places_of(*kinds))))

        self._coverable, self._on_card = sorts_of(Kind.CARD, Kind.NAME), sorts_of(Kind.CARD)
        send(self._shutter, chat.talk.covered)
        limit = self.state.machine.weights_for_chat.shape.n_ctx
        fallen = self.words("chat.fallen", count=chat.page.fallen, limit=limit)
        cut = self.words("chat.cut", limit=limit)
        self._notice = cut if chat.page.is_cut else fallen if chat.page.fallen else ""

    def describe(self) -> dict[str, str]:
        if not self.stands:
            return {}
        told = (
            self.words(f"chat.{speaker or 'all'}") + ": " + "".join(tile.piece for tile in tiles)
            for speaker, tiles in self.chat.lines(self.chat.view.shows_all)
        )
        return {self.words("chat.page"): " ".join([self._notice, *told]).strip()}

    def draw_body(self, surface: Surface) -> None:
        frame = self.layout.frame
        surface.fill(frame.works.adjusted(-4, 0, 4, frame.type_height), colour(VELVET))

    def draw(self, surface: Surface) -> None:
        galley, setting = self.galley, self.galley.setting
        with surface.clipped(galley.area.adjusted(-20, 6, 20, 6)):
            for box in self.galley.runs(self._on_card):
                tag(surface, box.adjusted(-12, -9, 12, 8))
            for sort in setting.sorts:
                if (box := galley.box(sort)).intersects(galley.area):
                    self._draw_sort(surface, sort, box)
            self._draw_shutter(surface)
            with surface.faded(clamp(3 * float(galley.settled) - 2)):
                x = galley.area.left() + PLAQUE_ROOM / 2 - 12
                for speaker, y in setting.plaques:
                    name = self.words(f"chat.{speaker}")
                    stamp_plaque(surface, name, x, galley.top + y - 21, PLAQUE_ROOM - 18, 42, 26)
                for meaning, box in galley.meaning_boxes():
                    surface.fill(box, colour(VELVET))
                    at = box.bottomLeft() + QPointF(4, -7)
                    surface.text(showable(meaning), at.x(), at.y(), MEANING, LEFT, box.width())
        if self._notice:
            strip = QRectF(galley.area.left(), galley.area.top() + 8, galley.area.width(), 40)
            tag(surface, strip, edge=theme.REMOVED)
            style = Style(26, theme.REMOVED_INK)
            at = strip.center()
            surface.text(self._notice, at.x(), at.y() + 9, style, room=strip.width() - 20)
        if galley.rows_out:
            rail = self._rail
            surface.fill(rail.adjusted(8, 0, -8, 0), colour(theme.DULL_BRASS))
            y = rail.bottom() - rail.height() * galley.rows_back / galley.rows_out
            surface.sprite("dial", rail.center().x(), y, 0.5, 0.5)

    def _draw_sort(self, surface: Surface, sort: Sort, box: QRectF) -> None:
        look, size = sort.tile.look, self.galley.setting.size
        width, height = box.width(), box.height()
        place = sort_bounds(width, height), box.center().x(), box.bottom()
        with surface.faded(self.galley.opacity(sort) * (NOT_YET if look is Look.LATER else 1)):
            if look in METALS:
                surface.stamp(*place, draw_tile, METALS[look], sort.label, width, height, size)
            elif sort.label:
                surface.stamp(*place, draw_ghost_piece, sort.label, size, width, height, 8)
            else:
                surface.stamp(*place, _draw_hole, width, height)

    def _draw_shutter(self, surface: Surface) -> None:
        """It is smoked glass, so the visitor can still read what the machine cannot."""
        for run in self.galley.runs(self._coverable) * bool(share := float(self._shutter)):
            box = run.adjusted(-3, -5, 3, 3 - (run.height() + 8) * (1 - share))
            surface.fill(box, colour(theme.COVER, 205))
            for y in (box.top(), box.bottom() - 4):
                surface.fill(QRectF(box.left(), y, box.width(), 4), colour(theme.REMOVED_RIM))

    @property
    def _rail(self) -> QRectF:
        area = self.galley.area
        return QRectF(area.right() + 2, area.top() + 70, RAIL, area.height() - 100)

    def targets(self) -> list[Target]:
        galley, state, chat = self.galley, self.state, self.chat

        def touch(point: QPointF) -> None:
            sort = galley.nearest(point)
            is_on_it = sort and galley.box_at_rest(sort).adjusted(-8, -12, 8, 12).contains(point)
            if sort and is_on_it and sort.tile.place is not None:
                chat_actions.touch_piece(state, sort.tile.place)
            else:
                chat_actions.pause(state)

        def turn(point: QPointF) -> None:
            share = (self._rail.bottom() - point.y()) / self._rail.height()
            chat_actions.scroll(state, round(galley.rows_out * clamp(share)))

        found = []
        if self._coverable:
            box = self.galley.runs(self._coverable)[0]
            cover = Target(
                "cover",
                box,
                lambda _: chat_actions.toggle_cover(state),
                focusable=True,
                label=self.words("chat.uncover" if chat.talk.covered else "chat.cover"),
                spot=QPointF(box.center().x(), box.top() + 4),
            )
            found.append(cover)
        if galley.rows_out:
            rail = Target(
                "rail",
                self._rail.adjusted(-14, -20, 40, 20),
                turn,
                turn,
                focusable=True,
                step=lambda by: chat_actions.scroll(state, max(0, galley.rows_back + by)),
                label=self.words("chat.rail"),
            )
            found.append(rail)
        written = (s for s in galley.setting.sorts if s.tile.look in (Look.WRITTEN, Look.LATER))
        longest = max(written, key=lambda sort: len(sort.label), default=None)
        spot = galley.box_at_rest(longest) if longest else None
        page = Target(
            "page",
            galley.area,
            touch,
            focusable=bool(chat.talk.exchanges),
            step=lambda by: chat_actions.step_moment(state, by),
            label=self.words("chat.page"),
            spot=QPointF(spot.center().x(), spot.bottom() - 2) if spot else None,
        )
        for hole in (sort for sort in galley.setting.sorts[-1:] if sort.tile.place is None):
            found.append(Target("typing", galley.box_at_rest(hole), touch))
        return [*found, page]


def _draw_hole(canvas: Canvas, width: float, height: float) -> None:
    edge = pen(theme.SILVER, 2.5)
    edge.setStyle(Qt.PenStyle.DashLine)
    shape = QRectF(-width / 2 + 4, -height, width - 8, height - 1)
    canvas.shape(colour(theme.ENAMEL), edge).drawRoundedRect(shape, 6, 6)
