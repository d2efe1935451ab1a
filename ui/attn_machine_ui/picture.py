"""The whole picture: its parts in order of depth, drawn at any size and asked what a touch hits."""

from PySide6.QtCore import QPoint, QPointF, QRect, QSize
from PySide6.QtGui import QImage, QPainter, QRegion

from attn_machine.exhibit import cards
from attn_machine.exhibit.close_up import Subject
from attn_machine.exhibit.scene import Scene
from attn_machine.exhibit.state import MachineState
from attn_machine.exhibit.surroundings import Curtain
from attn_machine_ui.action_table.action import Request
from attn_machine_ui.cabinet.assembly import cabinet_parts
from attn_machine_ui.cabinet.layout import CaseLayout
from attn_machine_ui.cards.catalogue import part_for, size_of
from attn_machine_ui.controls.heading import Heading
from attn_machine_ui.drawing.canvas import PIXELS, Canvas
from attn_machine_ui.drawing.lettering import prefer_font
from attn_machine_ui.drawing.motion import Glide, Motion
from attn_machine_ui.drawing.silk import Beads
from attn_machine_ui.drawing.stamps import Stamps
from attn_machine_ui.drawing.theme import THEMES, Theme
from attn_machine_ui.drawing.view import View
from attn_machine_ui.i18n.words import words_in
from attn_machine_ui.inventory import CONTROLS, OF_THE_SMALL_MACHINE
from attn_machine_ui.staging.backdrop import draw_board, draw_wall
from attn_machine_ui.staging.compositor import Compositor, Shot
from attn_machine_ui.staging.layout import DRAWER_TOP, HEIGHT, WIDTH, Bed
from attn_machine_ui.staging.part import BOARD, FIXED, Context, Layer, Part, Room, Target
from attn_machine_ui.staging.regions import (
    DESK,
    ON_THE_MACHINE,
    WORDS_BESIDE,
    Box,
    Regions,
    point_of,
)
from attn_machine_ui.staging.staging import Staging
from attn_machine_ui.supported_shapes import check_room_for

ZOOM = 2
GLASSES_LEFT = 1090  # Over the cabinet, the words stand to the left of this line.


def view_for(size: QSize, zoom: tuple[float, float] | None = None) -> View:
    """As large as fits, in the middle, with the controls at the bottom; or zoomed on a point."""
    scale = min(size.width() / WIDTH, size.height() / HEIGHT)
    left, top = (size.width() - WIDTH * scale) / 2, size.height() - HEIGHT * scale
    if zoom:
        spare = 1 - 1 / ZOOM
        left -= ZOOM * scale * max(0, min(zoom[0] - WIDTH / ZOOM / 2, WIDTH * spare))
        top -= ZOOM * scale * max(0, min(zoom[1] - HEIGHT / ZOOM / 2, HEIGHT * spare))
    return View(scale * (ZOOM if zoom else 1), round(left), round(top))


def room_of(scene: Scene) -> Room:
    if scene.shows_a_slide:
        return Room.SLIDE
    return Room.DESK if scene.at_desk else Room.MACHINE if scene.from_above else Room.CABINET


class Picture:
    printed = False

    def __init__(self, state: MachineState, request: Request = lambda *_: None) -> None:
        self.state, self._request = state, request
        self.motion = Motion()
        self.room = room_of(state.scene)
        self.flows: list[tuple[Beads, View, QRegion]] = []  # the beads, and where they may be drawn
        self._glides: set[Glide] = set()
        self._build()
        state.subscribe(self._follow)
        self.motion.settle()

    def _build(self) -> None:
        """Every part takes its sizes from the machine."""
        state, motion = self.state, self.motion
        check_room_for(state.machine)
        motion.forget(self._glides)
        others = set(motion.glides)
        self._built_for = state.machine.shape, state.machine.tokenizer
        self.bed = Bed(state, motion)
        self._scenery = set(motion.glides) - others  # those of the whole machine
        self.staging = Staging(state, motion, size_of)
        self.case = CaseLayout(state, motion, self.staging)
        context = Context(
            state,
            motion,
            self.bed,
            self.staging,
            self.targets,
            self._request,
            lambda: self.case.moving,
            self.printed,
        )
        kinds = (*OF_THE_SMALL_MACHINE * state.drawn_whole, *CONTROLS)
        self.parts = [
            *cabinet_parts(context, self.case),
            *(self._build_part(kind, context) for kind in kinds),
        ]
        needed = (kind for kind in cards.kinds() if kind.needs.met_by(state.machine))
        self.cards = [part_for(kind)(context, kind) for kind in needed]
        self._cards_in_sight = self.cards
        self._glides = set(motion.glides) - others
        self._parts_in = {room: [part for part in self.parts if room in part.room] for room in Room}
        self.layers = {part: part.layers() for part in (*self.parts, *self.cards)}
        self._layers_in = {
            room: sorted(
                (layer for part in (*parts, *self.cards) for layer in self._shown_of(part)),
                key=lambda layer: -layer.depth,
            )
            for room, parts in self._parts_in.items()
        }
        self.compositor: Compositor | None = None
        self._composing_for: object = None

    def _shown_of(self, part: Part) -> list[Layer]:
        """Return all of its layers. An export may leave some out."""
        return self.layers[part]

    @property
    def heading(self) -> Heading:
        return next(part for part in self.parts if isinstance(part, Heading))

    @property
    def _theme(self) -> Theme:
        return THEMES[self.state.scene.surroundings.theme]

    def _build_part(self, kind: type[Part], context: Context) -> Part:
        earlier, part = len(self.motion.glides), kind(context)
        if any(layer.depth > FIXED for layer in part.layers()):
            self._scenery.update(self.motion.glides[earlier:])
        return part

    def advance(self, seconds: float) -> None:
        if not self.staging.lift.moving:
            self.motion.release()
        self.motion.advance(seconds)

    def _follow(self) -> None:
        """Only the room that is in sight follows the state."""
        scene, left, machine = self.state.scene, self.room, self.state.machine
        if rebuilt := self._built_for != (machine.shape, machine.tokenizer):
            self._build()
        self.room = room_of(scene)
        self.staging.follow()
        (self.case if self.room in Room.CABINET | Room.SLIDE else self.bed).follow()
        for part in self._parts_in[self.room]:
            part.follow()
        may_show = self.cards if scene.staged_card else self._cards_in_sight
        self._cards_in_sight = [card for card in may_show if card.is_in_sight]
        for card in self._cards_in_sight:
            card.follow()
        if scene.surroundings.reduced_motion or self.room != left or rebuilt:
            self.motion.settle()
            if self.room == Room.CABINET and left == Room.MACHINE and not rebuilt:
                self._open_up()
        elif self.staging.lift.moving:
            self.motion.hold(self._scenery)  # so that one image of it serves the whole slide

    def _open_up(self) -> None:
        scene = self.state.scene
        if not (scene.surroundings.reduced_motion or scene.staged_card):
            self.case.arrive()

    def view(self, size: QSize) -> View:
        zoom = self.state.scene.surroundings.podium.zoom
        return view_for(size, zoom and point_of(zoom, self.regions()))

    def regions(self) -> Regions:
        """Say where each subject of a close-up comes to rest."""
        placement, case = self.staging.rest, self.case.rest
        card, floor = placement.card, placement.floor
        found = {Subject.CONTROLS: Box(0, floor, WIDTH, HEIGHT)}
        if not card.isEmpty():
            found[Subject.CARD] = Box(card.left(), card.top(), card.right(), card.bottom())
        if self.room == Room.SLIDE:
            return {Subject.WORKS: Box(0, 0, WIDTH, HEIGHT)}
        if self.room == Room.DESK:
            return found | {Subject.WORDS: WORDS_BESIDE, Subject.WORKS: DESK}
        if self.room == Room.MACHINE:
            parts = {name: box.lowered(floor - DRAWER_TOP) for name, box in ON_THE_MACHINE.items()}
            return found | {Subject.WORDS: WORDS_BESIDE} | parts
        return found | {
            Subject.TYPE: Box(case.inner_left, case.type_top, case.inner_right, floor),
            Subject.WORKS: Box(case.inner_left, case.ceiling, case.inner_right, case.type_top),
            Subject.SIDE: Box(0, case.ceiling, case.inner_left, floor),
            Subject.WORDS: Box(0, 0, GLASSES_LEFT, case.ceiling),
            Subject.GLASSES: Box(GLASSES_LEFT, 0, WIDTH, case.ceiling),
        }

    def refresh(self, size: QSize) -> list[QRect]:
        """Bring `frame` up to date, and say which of its pixels that touched."""
        around, view = self.state.scene.surroundings, self.view(size)
        words = words_in(around.language)
        prefer_font(words.font)
        composing_for, last = (self.room, size, view, words.font, around.theme), self.compositor
        if self.compositor is None or self._composing_for != composing_for:
            self._composing_for = composing_for
            self.compositor = Compositor(self._layers_in[self.room], size, view, self._theme)
        self.flows = self._find_flows(view)
        changed = self.compositor.refresh(self._shot(view), (self.state.machine, words))
        return changed if self.compositor is last else [QRect(QPoint(), size)]

    @property
    def frame(self) -> QImage:
        """Everything but the beads, as of the last refresh."""
        return self.compositor.composition.image if self.compositor else QImage()

    @property
    def size(self) -> QSize:
        return self.compositor.composition.size if self.compositor else QSize()

    def paint(self, painter: QPainter, whole: bool) -> None:
        """Paint `frame`. The painter may be clipped, unless it is to paint the `whole`."""
        assert self.compositor is not None
        self.compositor.composition.paint(painter, fleeting=whole and self.motion.moving)

    def draw_afresh(self, painter: QPainter, size: QSize) -> None:
        """For a PDF or SVG, in which the narration, the cards and the desk stay words and lines."""
        view, theme = self.view(size), self._theme
        shot, layers = self._shot(view), self._layers_in[self.room]
        prefer_font(words_in(self.state.scene.surroundings.language).font)
        if self.room != Room.MACHINE:
            draw_wall(painter, size, view, theme)
            with Canvas(painter, shot.seen).borrowed() as canvas:
                for layer in layers:
                    if layer.depth > FIXED and not shot.covered:
                        layer.draw(canvas)
        else:
            # The machine is glass and glow, which PDF readers do not draw alike: it is one image.
            behind = Compositor([each for each in layers if each.depth > FIXED], size, view, theme)
            behind.refresh(shot, None)
            painter.drawImage(0, 0, behind.composition.image)
        with Canvas(painter, view).borrowed() as canvas:
            for layer in (each for each in layers if FIXED > each.depth > BOARD):
                layer.draw(canvas)
            if shot.board < HEIGHT:
                draw_board(canvas, size.width(), shot.board)
            for layer in (each for each in layers if each.depth <= BOARD):
                layer.draw(canvas)
        for beads, through, region in self._find_flows(view):
            painter.save()
            painter.setClipRegion(region)
            beads.draw(Canvas(painter, through, Stamps(10**6)), self.motion.time)
            painter.restore()

    def _shot(self, view: View) -> Shot:
        staging, on_machine = self.staging, self.room == Room.MACHINE
        seen = view.within(staging.lifted) if on_machine else view
        covered = self.room == Room.DESK and self.state.scene.staged_card is not None
        return Shot(seen, on_machine and staging.lift.moving, covered, float(staging.board))

    def _find_flows(self, view: View) -> list[tuple[Beads, View, QRegion]]:
        if self.state.scene.surroundings.curtain not in (Curtain.NONE, Curtain.ATTRACT):
            return []
        shot, flows = self._shot(view), []
        for part in (*self._parts_in[self.room], *(card for card in self.cards if card.is_open)):
            own = part.beads_view
            is_still = not (shot.sliding or shot.covered)
            if (own or is_still) and (beads := part.beads()) and self._shown_of(part):
                through = view.within(own) if own else shot.seen
                region = QRegion(through.transform.mapRect(beads.area).toRect())
                for hidden in part.in_front_of_beads:
                    region -= QRegion(view.transform.mapRect(hidden).toRect())
                flows.append((beads, through, region))
        return flows

    def draw_beads(self, painter: QPainter) -> None:
        """Draw them over the picture as it was last drawn."""
        for beads, view, region in self.flows:
            assert self.compositor is not None
            painter.save()
            painter.setClipRegion(region)
            beads.draw(Canvas(painter, view, self.compositor.stamps, PIXELS), self.motion.time)
            painter.restore()

    def image(self, size: QSize) -> QImage:
        self.refresh(size)
        image = self.frame.copy()
        with QPainter(image) as painter:
            self.draw_beads(painter)
        return image

    def targets(self) -> list[Target]:
        """The nearest come first, each where it is in the picture."""
        shot, found = self._shot(View(1)), []
        for layer in sorted(self._layers_in[self.room], key=lambda layer: layer.depth):
            if layer.depth <= FIXED:
                found += layer.targets()
            elif not shot.covered:
                found += (target.through(shot.seen.transform) for target in layer.targets())
        return found

    def targets_in_reach(self) -> list[Target]:
        """The targets, without those behind a curtain."""
        targets = self.targets()
        names = [target.name for target in targets]
        return targets[: names.index("curtain") + 1] if "curtain" in names else targets

    def target_at(self, point: QPointF) -> Target | None:
        return next((target for target in self.targets() if target.contains(point)), None)
