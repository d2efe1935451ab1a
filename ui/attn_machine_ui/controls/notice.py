"""A tag that says what was turned away, changed, cut or saved."""

from PySide6.QtCore import QRectF

from attn_machine.desk.sheet import LARGEST_ENTRY
from attn_machine.exhibit import cards
from attn_machine.exhibit.cabinet.arrangement import Opens, arrangement
from attn_machine.exhibit.last_action import Refusal
from attn_machine.text.folding import Change, Note, fold_character
from attn_machine.text.greeting import LONGEST_NAME
from attn_machine.text.own_word import LONGEST_WORD
from attn_machine.text.word_filter import VEIL
from attn_machine_ui.drawing import theme
from attn_machine_ui.drawing.canvas import Surface
from attn_machine_ui.drawing.lettering import Style, can_show, width_of
from attn_machine_ui.staging.fittings import tag
from attn_machine_ui.staging.layout import WIDTH
from attn_machine_ui.staging.part import CARDS, Context, Layer, Part, Room
from attn_machine_ui.staging.staging import WORKS_TOP, Mode

LARGER = 38  # the size of larger text
ROOM = 1700
PLAIN, REFUSED = Style(28, theme.ENGRAVING), Style(28, theme.REMOVED_INK, bold=True)


class Notice(Part):
    room = Room.ANY

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._shown = self.motion.quick()
        self._lines: list[tuple[str, Style]] = []

    def follow(self) -> None:
        last_action = self.state.scene.last_action
        lines = [self._line(note) for note in last_action.notes]
        for name, style in ((last_action.success, PLAIN), (last_action.refusal, REFUSED)):
            if name:
                figures = {
                    "detail": last_action.detail,
                    "largest": f"{LARGEST_ENTRY:,}",
                    "longest": LONGEST_NAME if name == Refusal.NAME_FULL else LONGEST_WORD,
                }
                lines.append((self.words(f"notice.{name}", **figures), style))
        if (
            VEIL
            in "".join(self.state.shown)
            + self.state.venue.word_filter.veiled(self.state.scene.tour.word)
            and not self.state.scene.at_desk
        ):
            lines.append((self.words("notice.veiled"), PLAIN))
        saving, card = self.state.scene.surroundings.saving, self.state.scene.top_card
        if saving is not None and not isinstance(card, cards.Export | cards.Worksheet):
            entry = "export.done" if saving else "export.begun"
            lines.append((self.words(entry, percent=saving), PLAIN))
        if self.state.scene.surroundings.larger_text:
            lines = [(text, style._replace(size=LARGER)) for text, style in lines]
        self._lines = lines or self._lines
        self._shown.to(bool(lines))

    def describe(self) -> dict[str, str]:
        shown = self._shown.target.item()
        return (
            {self.words("access.notice"): " ".join(text for text, _ in self._lines)}
            if shown
            else {}
        )

    def layers(self) -> list[Layer]:
        return [Layer(CARDS - 1, self._draw, self._depends)]

    def _depends(self) -> object:
        shown = float(self._shown)
        return shown and (shown, self._lines, self.staging.rest, self._hangs_high)

    @property
    def _hangs_high(self) -> bool:
        """With a storey open it hangs on the cornice, where it hides nothing that is in use."""
        is_cabinet = self.staging.rest.mode == Mode.CABINET
        return is_cabinet and arrangement(self.state.scene).opens != Opens.NOTHING

    def _line(self, note: Note) -> tuple[str, Style]:
        words = self.words
        visible = [c for c in note.examples if c.isprintable() and not c.isspace() and can_show(c)]
        if self.state.venue.kiosk:
            visible = []  # they would get past the word list
        if note.change is Change.CUT:
            kept, longest = self.shape.n_ctx, self.state.machine.longest_text
            entry = "notice.cut_window" if longest > kept else "notice.cut"
            text = words(entry, letters=kept, longest=f"{longest:,}")
        elif note.change is Change.FOLDED:
            pairs = [f"{c} → {(fold_character(c) or '').replace(' ', '␣')}" for c in visible]
            text = words("notice.folded" if pairs else "notice.tidied", pairs="    ".join(pairs))
        else:
            what = (
                words("notice.these", characters=" ".join(visible))
                if visible
                else words("notice.that")
            )
            return words(f"notice.{note.change}", what=what), REFUSED
        return text, PLAIN

    def _draw(self, surface: Surface) -> None:
        shown = float(self._shown)
        if not shown:
            return
        rest = self.staging.rest
        clear = (
            rest.room.bottom() + 24
            if rest.has_row
            else rest.floor - 150 * (rest.mode == Mode.WHOLE)
        )
        x, bottom = WIDTH / 2, clear - 10 * shown
        width = min(ROOM, max(width_of(*line) for line in self._lines)) + 36
        pitch = self._lines[0][1].size + 10
        height = pitch * len(self._lines) + 8
        if self._hangs_high:
            bottom = WORKS_TOP - 18 + height + 10 * shown
        refused = any(style.colour == theme.REMOVED_INK for _, style in self._lines)
        with surface.faded(shown):
            area = QRectF(x - width / 2, bottom - height, width, height)
            tag(surface, area, edge=theme.REMOVED if refused else theme.BRASS)
            for row, (text, style) in enumerate(self._lines):
                surface.text(
                    text, x, area.top() + round(0.85 * pitch) + pitch * row, style, room=ROOM
                )
