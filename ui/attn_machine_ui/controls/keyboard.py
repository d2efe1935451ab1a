"""The 30 drawn keys, round and dark so that nobody takes them for the brass type."""

from dataclasses import replace
from functools import partial

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from attn_machine.exhibit.scene import Drawer
from attn_machine.text.alphabet import ALPHABET
from attn_machine_assets.dimensions import KEY_SIZE
from attn_machine_ui.action_table import lamp_board, machine
from attn_machine_ui.action_table.action import holds
from attn_machine_ui.drawing import theme
from attn_machine_ui.drawing.canvas import Canvas, Surface
from attn_machine_ui.drawing.inks import colour
from attn_machine_ui.drawing.lettering import Style
from attn_machine_ui.staging.buttons import LARGE, PLAINLY_LETTERED, ROWS, Button
from attn_machine_ui.staging.fittings import draw_symbol
from attn_machine_ui.staging.layout import HEIGHT
from attn_machine_ui.staging.part import CONTROLS, Context, Layer, Part, Room, Target
from attn_machine_ui.staging.rows import button, row
from attn_machine_ui.staging.staging import open_drawer

LEFT_EDGE, PITCH, STAGGER = 622, 60, 14
KEY_ROWS = "qwertyuiop", "asdfghjkl'", "zxcvbnm,."
KEYS = {
    symbol: QPointF(LEFT_EDGE + STAGGER * line + PITCH * (column + 0.5), ROWS[line] + KEY_SIZE / 2)
    for line, symbols in enumerate(KEY_ROWS)
    for column, symbol in enumerate(symbols)
}
RIGHT_EDGE = 1364
# A machine with a lamp board has these further pages, key for key.
PAGES = (
    "".join(KEY_ROWS),
    'QWERTYUIOPASDFGHJKL"ZXCVBNM!?',
    "1234567890-+=*/():;'@#$%&!?,.",
)
PAGE_KEY = 430, ROWS[0] + 9, 178
ALL_KEYS = QRectF(QPointF(LEFT_EDGE - 6, ROWS[0] - 6), QPointF(RIGHT_EDGE, HEIGHT))


class Keyboard(Part):
    room = Room.MACHINE | Room.CABINET

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._text = self.inputs.text
        self._struck = self.motion.stately(np.zeros(len(ALPHABET)))

    def follow(self) -> None:
        """A key dips when its letter arrives, whether a finger or a real keyboard sent it."""
        old, self._text = self._text, self.inputs.text
        if self._text != old and self._text and self._text[:-1] in (old, old[1:]):
            self._struck.jump([symbol == self._text[-1] for symbol in ALPHABET])
            self._struck.to(np.zeros(len(ALPHABET)))

    @property
    def _is_out(self) -> bool:
        return open_drawer(self.state) == Drawer.KEYBOARD

    def layers(self) -> list[Layer]:
        return [Layer(CONTROLS, self._draw, self._depends, self._targets)]

    def _depends(self) -> object:
        return self._is_out and (
            self._struck.version,
            holds(machine.ERASE.enabled, self.state),
            self.selection.key_page,
            self.staging.drawn_out,
        )

    def _buttons(self) -> list[Button]:
        """Each fills the rest of its row of keys."""
        space = replace(
            machine.SPACE, lit=bool(self._struck.now[ALPHABET.index(" ")] > 0.6) or None
        )
        lefts = (LEFT_EDGE + STAGGER * n + PITCH * len(keys) + 6 for n, keys in enumerate(KEY_ROWS))
        return row(self, [lamp_board.KEY_PAGE], *PAGE_KEY, height=LARGE) + [
            button(self, action, left, top, RIGHT_EDGE - left, PLAINLY_LETTERED)
            for action, left, top in zip(
                (machine.ERASE, machine.CLEAR, space), lefts, ROWS, strict=True
            )
        ]

    def _draw(self, surface: Surface) -> None:
        if not self._is_out:
            return
        with surface.faded(self.staging.drawn_out):
            surface.stamp(ALL_KEYS, 0, 0, _draw_keys, self.selection.key_page)
            for token in np.flatnonzero(self._struck.now).tolist():
                if centre := KEYS.get(ALPHABET[token]):
                    with surface.faded(float(self._struck.now[token])):
                        surface.stamp(QRectF(-25, -25, 50, 50), centre.x(), centre.y(), _draw_dip)
            for each in self._buttons():
                each.draw(surface)

    def _targets(self) -> list[Target]:
        if not self._is_out:
            return []
        square = QRectF(-PITCH / 2, -PITCH / 2, PITCH, PITCH)
        keys = [
            Target(
                f"key.{symbol}",
                square.translated(centre),
                partial(self._strike, symbol),
                label=symbol,
                group="keyboard",
            )
            for symbol, centre in _keys_on(self.selection.key_page)
        ]
        return [*keys, *(each.target() for each in self._buttons())]

    def _strike(self, symbol: str, _: QPointF) -> None:
        self.perform(machine.strike(symbol))


def _draw_dip(canvas: Canvas) -> None:
    canvas.shape(colour(theme.SILK, 170)).drawEllipse(QPointF(), 24, 24)


def _keys_on(page: int) -> list[tuple[str, QPointF]]:
    return list(zip(PAGES[page], KEYS.values(), strict=True))


def _draw_keys(canvas: Canvas, page: int) -> None:
    for symbol, centre in _keys_on(page):
        canvas.shape(colour(theme.BLACK, 130)).drawEllipse(centre + QPointF(1.5, 3), 28, 28)
        canvas.sprite("key", centre.x(), centre.y())
        canvas.shape(colour(theme.ENAMEL)).drawEllipse(centre, 24, 24)
        size, drop = (
            (54, 26 if symbol == "'" else 4) if symbol in ",.'" else (34, 11) if page else (38, 10)
        )
        draw_symbol(
            canvas,
            symbol,
            centre.x(),
            centre.y() + drop,
            Style(size, theme.IVORY, bold=True),
        )
