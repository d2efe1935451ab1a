"""What all cards share: a frame, a title, and buttons beside it to step and to close."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import partial
from typing import Any, ClassVar, Generic

from PySide6.QtCore import QPointF, QRectF

from attn_machine.exhibit.changes import actions, card_actions
from attn_machine.exhibit.scene import Kind
from attn_machine.model.shape import Head
from attn_machine_ui.action_table.action import Action, Label
from attn_machine_ui.action_table.navigation import can_close
from attn_machine_ui.drawing.canvas import LEFT, Canvas, Surface
from attn_machine_ui.drawing.motion import Glide
from attn_machine_ui.drawing.view import View
from attn_machine_ui.narration.captions import Facts, Figures, head_name
from attn_machine_ui.staging.buttons import LARGE, Button, Control, Scale, as_labels
from attn_machine_ui.staging.card_sizes import CARD_WIDTH, MIDDLING
from attn_machine_ui.staging.enamel import TITLE, frame
from attn_machine_ui.staging.part import CARDS, Context, Layer, Part, Room, Target
from attn_machine_ui.staging.rows import button, row
from attn_machine_ui.staging.staging import LOW_REACH


class CardPart(Part, Generic[Kind]):
    """A card draws about its own top left corner, from the last scene in which it was open.

    That scene is kept because the card goes on showing it while it fades.
    """

    height = MIDDLING
    needs_letter = True
    needs_head = False
    steps = True  # it has a button back and a button on
    has_row = False  # of type, with the guess
    titled = True  # if not, its title is only read aloud
    beside_title = 0  # the room that controls of its own take from the title
    glides: tuple[Glide, ...] = ()  # those that `draw_moving` reads
    sources: tuple[str, ...] = ()  # of its formula, if it brings one for "More"
    named: ClassVar[dict[str, type["CardPart[Any]"]]] = {}  # every subclass

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        CardPart.named[cls.__name__] = cls

    def __init__(self, context: Context, kind: type[Kind]) -> None:
        super().__init__(context)
        self.kind, self.name = kind, f"{kind.name} card"
        self.scene, self.trace, self.text = self.state.scene, self.state.trace, self.state.shown
        self.card, self.asker, self.head = kind(), 0, Head(0, 0)
        self._opened = self.motion.quick()
        self._view = View(1)
        self._controls: Sequence[Control] = ()
        self._beside: list[Button] = []
        self._lacking = ""
        self._reading: Hashable = None
        self.prepare()

    # For each card to fill in.

    def prepare(self) -> None:
        """Called once, for its glides and whatever else depends only on the machine's sizes."""

    @staticmethod
    def finding(facts: Facts) -> str:
        """The measured sentence of a beat that names none of its own."""
        raise NotImplementedError

    @staticmethod
    def figures(facts: Facts) -> Figures:
        """What its formula is filled in with."""
        raise NotImplementedError

    def title(self) -> str:
        return self.say(f"{self.kind.name}.title")

    def prose(self) -> Sequence[str]:
        """What is read aloud after its title."""
        told = self.describe()
        return [told[self.title()]] if self.title() in told else []

    def take_reading(self) -> None:
        """Called on each update while the card is open and has what it needs."""

    def draw_face(self, canvas: Canvas) -> None:
        """What changes only with what the card `reads`."""

    def reads(self) -> Hashable:
        """All of the state that its face shows."""
        scene = self.scene
        return scene.inputs, scene.selection, scene.tour, scene.writing, self.state.measurements

    @property
    def framed_height(self) -> float:
        """A card that does not always fill its place on the stage may end sooner."""
        return self.height

    @property
    def whole_height(self) -> float:
        """Away from the stage, a card may take more room."""
        return self.height

    def draw_whole(self, canvas: Canvas) -> None:
        """The card alone, about its corner and without its controls, for an export."""
        frame(canvas, QRectF(0, 0, CARD_WIDTH, self.whole_height))
        self._draw_face(canvas)
        if not self._lacking:
            self.draw_moving(canvas)
        for label in self._controls:
            label.draw(canvas)

    def legend(self) -> Sequence[Control]:
        """Those of its controls without which the card alone could not be read."""
        return []

    def draw_moving(self, canvas: Canvas) -> None:
        """Draw what glides."""

    def moving_area(self) -> QRectF:
        """Where on the card that is."""
        return QRectF(0, 0, CARD_WIDTH, self.height)

    def controls(self) -> Sequence[Control]:
        return []

    def face_targets(self) -> list[Target]:
        """What is drawn on the face and works as a button."""
        return []

    def touch(self, point: QPointF) -> None:
        """A press on the card's face, measured from its corner."""

    def drag(self, point: QPointF) -> None:
        self.touch(point)

    def scale(self) -> Scale:
        """What its arrows step through."""
        return Scale(self.asker, len(self.text), partial(actions.ask, self.state))

    def spot(self) -> QPointF | None:
        """Where on its face to point, if not at the middle."""
        return None

    # The rest is the same for all cards.

    def say(self, entry: str, /, **more: object) -> str:
        """Any entry may name the asker's `letter` and `place`, the `head` and the drum's `step`."""
        figures = {
            "letter": self.letter(self.asker) if self.text else "",
            "place": self.asker + 1,
            "head": head_name(self.head, self.words),
            "step": f"{self.scene.inputs.step:,}",
        }
        return self.words(entry, **figures | more)

    def choose(self, card: Kind) -> None:
        card_actions.set_card(self.state, card)

    def option(self, name: str, made: Kind, group: str, label: Label = "") -> Action:
        """Its button turns the card into `made`, and is lit while the card is that."""
        lit = made == self.card
        return Action(name, lambda _: self.choose(made), label or name, group=group, lit=lit)

    @property
    def is_open(self) -> bool:
        return isinstance(self.state.scene.staged_card, self.kind)

    @property
    def is_in_sight(self) -> bool:
        """Only such a card follows the state. A closed one then lets go of its old trace."""
        return (
            self.is_open
            or self._opened.moving
            or bool(self._opened.now)
            or self.state.machine.is_slow
        )

    @property
    def takes_touches(self) -> bool:
        return type(self).touch is not CardPart.touch

    @property
    def beads_view(self) -> View:
        return self._view

    def letter(self, place: int) -> str:
        return self.words.symbol(self.text[place])

    @property
    def pieces(self) -> list[str]:
        return list(map(self.words.piece, self.text))

    def follow(self) -> None:
        state, card = self.state, self.state.scene.staged_card
        self._opened.to(self.is_open)
        if not isinstance(card, self.kind):
            if not self._opened.now:  # a large model's old traces are too large to keep
                self.trace = state.trace
            return
        self._view = self.staging.rest.card_view
        self.scene, self.trace, self.card = state.scene, state.trace, card
        self.asker, self.head = state.asker or 0, state.scene.selection.lifted or self.head
        self.text = state.pieces
        self._lacking = ""
        if self.needs_letter and state.working:
            self._lacking = "label.working"
        elif self.needs_letter and state.asker is None:
            self._lacking = "news.empty"
        elif self.needs_head and state.scene.selection.lifted is None:
            self._lacking = "news.lowered"
        else:
            self.take_reading()
        self._reading = self._lacking or self.reads()
        self._controls = () if self._lacking else self.controls()
        self._beside = [] if self.printed else self._buttons_beside()
        if self.printed and self._controls:
            chosen = (each for each in self._controls if isinstance(each, Button) and each.lit)
            self._controls = as_labels(self.legend() or chosen)

    def layers(self) -> list[Layer]:
        return [Layer(CARDS, self._draw, self._depends, self._targets)]

    def describe(self) -> dict[str, str]:
        if not self.is_open:
            return {}
        return {
            self.words("access.card"): self.words(self._lacking) if self._lacking else self.title()
        }

    def _buttons_beside(self) -> list[Button]:
        area = self.staging.rest.card
        buttons: list[Button] = []
        left, right = area.left() - LARGE - 30, area.right() + 30

        def stepper(way: str, sign: str, by: int, x: float) -> Button:
            step = Action(
                f"{self.name}.{way}",
                lambda _: self.scale().go_to(self.scale().place + by),
                sign=sign,
                enabled=self.scale().reaches(by),
                group=f"{self.name}.steps",
                repeats=True,
            )
            return button(self, step, x, area.bottom() - LARGE, LARGE, LARGE)

        if self.steps and not self._lacking:
            buttons += stepper("back", "earlier", -1, left), stepper("on", "later", 1, right)
        if can_close(self.state):
            # On a beat, it is one more way to "Hide the numbers", and counts with that button.
            group = "drawers" if self.state.beat and not self.selection.overlay else ""
            close = Action(f"{self.name}.close", card_actions.put_away, sign="close", group=group)
            top = max(area.top(), LOW_REACH if self.state.venue.kiosk else 0)
            buttons.append(button(self, close, right, top, LARGE, LARGE))
        return buttons

    def _depends(self) -> object:
        if not self._opened.now:
            return None
        glides = [glide.version for glide in (self._opened, *self.glides)]
        return self.scene, self._reading, self._controls, self._beside, self._view, glides

    def _draw(self, surface: Surface) -> None:
        if not (opened := float(self._opened)):
            return
        face = QRectF(0, 0, CARD_WIDTH, self.framed_height)
        with surface.faded(opened):
            with surface.through(self._view):
                frame(surface, face)
                surface.kept(face, 0, 0, self._draw_face, self._reading)
                if self.glides and not self._lacking:
                    surface.once(self.moving_area(), self.draw_moving)
                for control in self._controls:
                    control.draw(surface)
            for each in self._beside:
                each.draw(surface)

    def _draw_face(self, canvas: Canvas) -> None:
        if self._lacking:
            canvas.text(
                self.words(self._lacking), CARD_WIDTH / 2, self.height / 2 + 10, TITLE, room=1000
            )
            return
        if self.titled:
            canvas.text(self.title(), 24, 44, TITLE, LEFT, room=CARD_WIDTH - 48 - self.beside_title)
        self.draw_face(canvas)

    def _targets(self) -> list[Target]:
        if not self.is_open:
            return []

        def on_face(act: Callable[[QPointF], None], point: QPointF) -> None:
            if self.is_open and not self._lacking:
                act(point)

        face = Target(
            self.name,
            QRectF(0, 0, CARD_WIDTH, self.height),
            partial(on_face, self.touch),
            partial(on_face, self.drag),
            spot=None if self._lacking else self.spot(),
        )
        own = [] if self._lacking else self.face_targets()
        on_card = *(control.target() for control in self._controls), *own, face
        return [
            *(each.target() for each in self._beside),
            *(target.through(self._view.transform) for target in on_card),
        ]


class ChoicesCard(CardPart[Kind]):
    """A card of choices, which needs nothing of the machine and opens in either room."""

    room = Room.ANY
    needs_letter = False
    steps = False

    def prose(self) -> Sequence[str]:
        return [*super().prose(), *(control.label for control in self._controls)]

    def row_of(self, choices: Iterable[Action], top: float) -> list[Button]:
        """The row runs from one side of the card to the other."""
        return row(self, choices, 20, top, CARD_WIDTH - 40, gap=8)
