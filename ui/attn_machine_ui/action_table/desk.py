"""Working the desk."""

from functools import partial

from attn_machine.desk.sheet import WORDS, Page, Switch
from attn_machine.desk.steps import steps_of
from attn_machine.exhibit.changes import card_actions
from attn_machine.exhibit.changes import desk_actions as desk
from attn_machine.exhibit.scene import DESK_DRAWERS, Drawer
from attn_machine.exhibit.state import MachineState
from attn_machine_ui.action_table.action import Action, at_desk, literally
from attn_machine_ui.action_table.machine import ENTER
from attn_machine_ui.i18n.words import Words

_action = partial(Action, offered=at_desk)
_on_pad = partial(_action, group="pad")


def _step_working(sign: str, by: int, key: str) -> Action:
    return _action(
        f"working.{sign}",
        partial(desk.step_working, by=by),
        sign=sign,
        enabled=lambda state: by > 0 or state.scene.sheet.step != steps_of(state.scene.sheet)[0],
        group="steps",
        repeats=True,
        typing_keys=(key,),
    )


def _step_word(sign: str, by: int, key: str) -> Action:
    def moves(state: MachineState) -> bool:
        sheet = state.scene.sheet
        return 0 <= sheet.asker + by < len(WORDS) and sheet.page != Page.DIMENSIONS

    step = partial(desk.step_asker, by=by)
    return _action(
        f"word.{sign}", step, sign=sign, enabled=moves, group="asker", typing_keys=(key,)
    )


def _toggle_working(state: MachineState) -> None:
    sheet = state.scene.sheet
    if sheet.step:
        desk.turn_to(state, sheet.page)
    else:
        desk.step_working(state, 1)


def _working_label(state: MachineState, words: Words) -> str:
    sheet = state.scene.sheet
    entry = "desk.show_all" if sheet.step else words.shortened("desk.by_steps")
    return words(entry, count=len(steps_of(sheet)))


def _has_entry(state: MachineState) -> bool:
    return bool(state.scene.sheet.entry)


def turn_to(page: Page) -> Action:
    turn = partial(desk.turn_to, page=page)
    return _action(
        f"page.{page}",
        turn,
        f"desk.{page}",
        group="pages",
        lit=lambda s: s.scene.sheet.page == page,
    )


def pad(symbol: str) -> Action:
    return _on_pad(f"pad.{symbol}", partial(desk.type_entry, typed=symbol), literally(symbol))


def switch(name: Switch, on: bool) -> Action:
    def is_set(state: MachineState) -> bool:
        sheet = state.scene.sheet
        return getattr(sheet, name) == on and (name != "stable" or sheet.softmax)

    way = "on" if on else "off"
    throw = partial(desk.switch, name=name, on=on)
    return _action(f"{name}.{way}", throw, f"switch.{name}_{way}", group="switches", lit=is_set)


def _tab(drawer: Drawer) -> Action:
    def is_open(state: MachineState) -> bool:
        return state.scene.selection.drawer == drawer

    return _action(
        f"drawer.{drawer}",
        partial(card_actions.toggle_drawer, drawer=drawer),
        f"desk.{drawer}",
        shows=lambda state: state.scene.tour.beat is None or is_open(state),
        group="drawers",
        lit=is_open,
    )


TABS = tuple(map(_tab, DESK_DRAWERS))
WORKING_BACK, WORKING_ON = _step_working("back", -1, "Left"), _step_working("on", 1, "Right")
WORKING = _action("working", _toggle_working, _working_label, group="steps")
WORD_BACK, WORD_ON = _step_word("back", -1, "Up"), _step_word("on", 1, "Down")
CELL_BACK, CELL_ON = (
    _on_pad(f"cell.{sign}", partial(desk.step_cell, by=by), sign=sign, repeats=True)
    for sign, by in (("back", -1), ("on", 1))
)
LESS, MORE = (
    _on_pad(name, partial(desk.nudge, by=by), literally(f"{sign}{desk.NUDGE}"), repeats=True)
    for name, by, sign in (("less", -1, "−"), ("more", 1, "+"))
)
ERASE = _on_pad(
    "pad.erase", desk.erase, "button.erase", enabled=_has_entry, typing_keys=("Backspace", "Del")
)
SET = _on_pad(
    "pad.set", desk.set_entry, "desk.set", enabled=_has_entry, lit=_has_entry, typing_keys=ENTER
)
RESTORE = _on_pad(
    "numbers",
    desk.restore,
    lambda _, words: words(words.shortened("desk.restore")),
    enabled=lambda s: not s.scene.sheet.holds_example,
)
