"""On a large model's open rack: a stud for each head, and the switch for the first token."""

from PySide6.QtCore import QPointF, QRectF

from attn_machine.exhibit.cabinet.arrangement import Opens
from attn_machine.exhibit.cabinet.reading import Reading
from attn_machine.exhibit.changes import actions, deep_actions
from attn_machine.exhibit.scene import Focus
from attn_machine.model.shape import Head
from attn_machine_ui.cabinet.base import IN_FRONT, CabinetPart
from attn_machine_ui.cabinet.storeys import RACK, Frame
from attn_machine_ui.drawing import theme
from attn_machine_ui.drawing.canvas import LEFT, Surface
from attn_machine_ui.drawing.lettering import Style, width_of
from attn_machine_ui.staging.fittings import stamp_figure, tag
from attn_machine_ui.staging.part import Target

PITCH, LONGEST, NUMBERED_FROM, HEIGHT = 44, 660, 28, 34
NOTE = Style(24, theme.GILT)


def _has_open_rack(part: CabinetPart, reading: Reading, *foci: Focus) -> bool:
    is_free = part.state.beat is None and not part.state.scene.staged_card
    return is_free and reading.focus in foci and reading.arrangement.opens == Opens.HEADS


class Studs(CabinetPart):
    """Heads that share their keys and values stand on one plate."""

    depth = IN_FRONT

    def set_up(self) -> None:
        self._storey, self._sharing, self._note = 0, 1, ""
        self._head = Head(0, 0)
        self._pitch = min(PITCH, LONGEST // self.shape.n_heads)

    def is_wanted(self, reading: Reading) -> bool:
        has_head = self.selection.lifted is not None
        return has_head and _has_open_rack(self, reading, Focus.DIALS, Focus.QUERY)

    def take_reading(self, reading: Reading) -> None:
        self._storey, self._sharing = reading.open_storeys[0], reading.sharing
        self._head = self.selection.lifted or self._head
        first = self._head.number // self._sharing * self._sharing
        entry = "deep.shared_keys" if self._sharing > 1 else "deep.own_keys"
        self._note = self.words(entry, first=first + 1, last=first + self._sharing)

    def describe(self) -> dict[str, str]:
        return {self.words("deep.keys"): self._note} if self.stands else {}

    def _row(self, frame: Frame) -> QRectF:
        rack = frame.storeys[self._storey]
        top = rack.top() + (RACK - HEIGHT) / 2
        return QRectF(rack.left() + 6, top, self._pitch * self.shape.n_heads, HEIGHT)

    def draw(self, surface: Surface) -> None:
        row, pitch, sharing = self._row(self.layout.frame), self._pitch, self._sharing
        for first in range(0, self.shape.n_heads, sharing):
            plate = QRectF(row.left() + pitch * first + 3, row.top(), pitch * sharing - 8, HEIGHT)
            in_hand = first <= self._head.number < first + sharing
            tag(surface, plate, theme.DULL_BRASS if in_hand else theme.ENAMEL)
        for number in range(self.shape.n_heads):
            x, in_hand = row.left() + pitch * (number + 0.5) - 1, number == self._head.number
            if in_hand:
                surface.sprite("case-handle-lit", x, row.center().y(), 0.72, 0.72)
            if in_hand or pitch >= NUMBERED_FROM:
                style = Style(24, theme.ENGRAVING if in_hand else theme.IVORY, bold=True)
                stamp_figure(surface, str(number + 1), x, row.center().y() + 7, style)
        note = QRectF(row.right() + 8, row.top(), width_of(self._note, NOTE) + 24, HEIGHT)
        tag(surface, note, theme.ENAMEL)
        stamp_figure(surface, self._note, note.left() + 12, note.center().y() + 7, NOTE, LEFT)

    def targets(self) -> list[Target]:
        row, head = self._row(self.layout.rest), self._head

        def choose(number: int) -> None:
            wanted = Head(head.layer, actions.within(number, self.shape.n_heads))
            actions.choose_head(self.state, wanted)

        def touch(point: QPointF) -> None:
            choose(int((point.x() - row.left()) // self._pitch))

        return [
            Target(
                "studs",
                row.adjusted(0, -8, 0, 4),
                touch,
                touch,
                focusable=True,
                step=lambda by: choose(head.number + by),
                label=self.words("name.heads", layer=head.layer + 1),
            )
        ]


class FirstSwitch(CabinetPart):
    """It says whether the threads leave out the first token, and a touch changes that."""

    depth = IN_FRONT

    def set_up(self) -> None:
        self._storey, self._skips, self._label = 0, False, ""

    def is_wanted(self, reading: Reading) -> bool:
        foci = Focus.THREAD, Focus.DIALS, Focus.BEADS, Focus.LOOKERS, Focus.RECEIPT
        return self.state.asker is not None and _has_open_rack(self, reading, *foci)

    def take_reading(self, reading: Reading) -> None:
        self._storey, self._skips = reading.open_storeys[0], self.selection.skips_first
        self._label = self.words("deep.first_out" if self._skips else "deep.first_in")

    def _plate(self, frame: Frame) -> QRectF:
        zone = frame.stretches[self._storey + 1]
        return QRectF(zone.left() + 8, zone.top() + 8, width_of(self._label, NOTE) + 62, 40)

    def draw(self, surface: Surface) -> None:
        plate = self._plate(self.layout.frame)
        tag(surface, plate, theme.ENAMEL)
        knob = "case-handle-out" if self._skips else "case-handle-lit"
        surface.sprite(knob, plate.left() + 24, plate.center().y(), 0.5, 0.5)
        stamp_figure(surface, self._label, plate.left() + 48, plate.center().y() + 7, NOTE, LEFT)

    def targets(self) -> list[Target]:
        area = self._plate(self.layout.rest).adjusted(0, -8, 8, 12)
        toggle = deep_actions.toggle_first
        return [
            Target("first", area, lambda _: toggle(self.state), focusable=True, label=self._label)
        ]
