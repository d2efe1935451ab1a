"""Actions become buttons here, and lay themselves out. One that does not show takes no room."""

from collections.abc import Iterable
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QRectF

from attn_machine_assets.dimensions import KEY_SIZE
from attn_machine_ui.action_table.action import Action, holds
from attn_machine_ui.staging.buttons import Button
from attn_machine_ui.staging.part import Part


class Sized(NamedTuple):
    """With no action it is a space, and with no width it shares what the row has left."""

    action: Action | None
    width: float | None = None


Item = Action | Sized
SPARE = Sized(None)
COLUMN_GAP = 10


def button(
    part: Part,
    action: Action,
    x: float,
    y: float,
    width: float = KEY_SIZE,
    height: float = KEY_SIZE,
) -> Button:
    state = part.state
    return Button(
        action.name,
        x,
        y,
        partial(part.perform, action),
        action.words_for(state),
        action.sign,
        width,
        height,
        action.group,
        way_on=holds(action.way_on, state),
        lit=None if action.lit is None else holds(action.lit, state),
        struck=holds(action.struck, state),
        enabled=holds(action.enabled, state),
        repeats=action.repeats,
        larger_text=state.scene.surroundings.larger_text,
    )


def row(
    part: Part,
    items: Iterable[Item],
    left: float,
    top: float,
    width: float,
    gap: float = 6,
    height: float = KEY_SIZE,
) -> list[Button]:
    """A button with a sign is square, and those with words share the rest of the row."""
    sized = (
        Sized(item, height if item.sign else None) if isinstance(item, Action) else item
        for item in items
    )
    shown = [item for item in sized if item.action is None or shows(item.action, part)]
    spare = width - gap * (len(shown) - 1) - sum(item.width or 0 for item in shown)
    share = spare / max(1, sum(item.width is None for item in shown))
    buttons = []
    for action, own in shown:
        if action:
            buttons.append(button(part, action, left, top, own or share, height))
        left += (own or share) + gap
    return buttons


def columns(
    part: Part,
    actions: Iterable[Action],
    cell: QRectF,
    deep: int,
    height: float = KEY_SIZE,
) -> list[Button]:
    """Downwards from the first `cell`, with `deep` in each column."""
    shown = (action for action in actions if shows(action, part))
    return [
        button(
            part,
            action,
            cell.left() + cell.width() * (index // deep),
            cell.top() + cell.height() * (index % deep),
            cell.width() - COLUMN_GAP,
            height,
        )
        for index, action in enumerate(shown)
    ]


def shows(action: Action, part: Part) -> bool:
    return holds(action.offered, part.state) and holds(action.shows, part.state)
