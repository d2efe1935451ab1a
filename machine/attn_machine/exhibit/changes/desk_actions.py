"""What a visitor can do at the desk."""

import re
from dataclasses import replace

from attn_machine.desk.sheet import (
    CELLS,
    LARGEST_ENTRY,
    WORDS,
    Cell,
    Page,
    Sheet,
    Step,
    Switch,
)
from attn_machine.desk.steps import is_written, step_for, steps_of
from attn_machine.exhibit.last_action import LastAction, Refusal
from attn_machine.exhibit.scene import Drawer, Focus, Route, Scene, Tour
from attn_machine.exhibit.state import MachineState
from attn_machine.exhibit.tour.desk_beats import desk_beat

LONGEST_ENTRY = 12
NUDGE = 0.1
_NUMBER = re.compile(r"[-+]?([0-9]+\.?[0-9]*|\.[0-9]+)(e[-+]?[0-9]+)?")
_READ_AS = str.maketrans("０１２３４５６７８９＋－−–,，。．", "0123456789+---....")


def show(state: MachineState, sheet: Sheet) -> None:
    state.update(sheet, LastAction())


def free_scene(scene: Scene) -> Scene:
    """Free play at the desk, with the numbers and switches as they stand."""
    sheet = scene.sheet
    page = Page.ONE_WORD if sheet.page == Page.WHY else sheet.page
    return scene.having(
        replace(scene.selection, focus=Focus.DESK, card=None, overlay=None),
        Tour(route=Route.DESK),
        replace(sheet, page=page, reached=None),
        LastAction(),
    )


def play_freely(state: MachineState) -> None:
    scene = free_scene(state.scene)
    state.show(scene.having(replace(scene.selection, drawer=Drawer.SWITCHES)))


def turn_to(state: MachineState, page: Page) -> None:
    show(state, replace(state.scene.sheet, page=page, step=None, reached=None))


def ask(state: MachineState, word: int) -> None:
    show(state, replace(state.scene.sheet, asker=max(0, min(word, len(WORDS) - 1))))


def step_asker(state: MachineState, by: int) -> None:
    ask(state, state.scene.sheet.asker + by)


def switch(state: MachineState, name: Switch, on: bool) -> None:
    """Turn to a page that shows the consequence, with the working written out."""
    old = state.scene.sheet
    sheet = replace(old.with_switch(name, on), page=_working_page(old), step=None, reached=None)
    if name == "projected":
        sheet = replace(sheet, scaled=on)  # as in the two worked examples
    elif name == "stable":
        sheet = replace(sheet, softmax=True)
    elif name == "looped":
        sheet = replace(sheet, page=Page.ALL_WORDS)
    elif name == "scaled" and old.page == Page.DIMENSIONS:
        sheet = replace(sheet, page=old.page)
    lesson = desk_beat(state.scene)
    if lesson and lesson.sheet and lesson.sheet.reached:  # only as far as the lesson has come
        step = old.step if old.step in steps_of(sheet) else None
        reached = old.reached if old.reached in steps_of(sheet) else lesson.sheet.reached
        sheet = replace(sheet, step=step, reached=old.reached and reached)
    show(state, sheet)


# The working.


def step_working(state: MachineState, by: int) -> None:
    """The pencil writes and rubs out at the end of the working, and only points within it."""
    if _has_no_working(state.scene):
        return
    sheet = replace(state.scene.sheet, page=_working_page(state.scene.sheet))
    steps = steps_of(sheet)
    index = steps.index(sheet.step) + by if sheet.step else 0 if by > 0 else len(steps) - 1
    step = steps[max(0, index)] if index < len(steps) else None
    at_end = step is None or sheet.step in (None, sheet.reached)
    show(state, replace(sheet, step=step, reached=step if at_end else sheet.reached))


def spell_out(state: MachineState, place: Step) -> None:
    sheet = state.scene.sheet
    if step := step_for(sheet, place):
        asker = place.row if sheet.page == Page.ALL_WORDS else sheet.asker
        reached = sheet.reached if is_written(sheet, step) else step
        show(state, replace(state.scene.sheet, step=step, reached=reached, asker=asker))


# The numbers that can be changed.


def _show_with_pad(state: MachineState, sheet: Sheet) -> None:
    with_pad = replace(state.scene.selection, drawer=Drawer.NUMBERS)
    state.update(replace(sheet, page=_working_page(sheet)), with_pad, LastAction())


def choose_cell(state: MachineState, cell: Cell) -> None:
    if not set_entry(state):
        return
    if cell.table != "inputs" and not state.scene.sheet.projected:
        switch(state, "projected", True)
    _show_with_pad(state, replace(state.scene.sheet, cell=cell))


def step_cell(state: MachineState, by: int) -> None:
    sheet, everything = state.scene.sheet, has_matrices(state.scene)
    cells = [cell for cell in CELLS if everything or cell.table in ("inputs", sheet.cell.table)]
    choose_cell(state, cells[(cells.index(sheet.cell) + by) % len(cells)])


def has_matrices(scene: Scene) -> bool:
    """A lesson that does not use them has put them away."""
    return scene.sheet.projected or desk_beat(scene) is None


def type_entry(state: MachineState, typed: str) -> None:
    """One character too many is kept, so that a cut number is refused and not misread."""
    if _has_no_working(state.scene):
        return
    sheet = state.scene.sheet
    _show_with_pad(state, replace(sheet, entry=(sheet.entry + typed)[: LONGEST_ENTRY + 1]))


def erase(state: MachineState) -> None:
    show(state, replace(state.scene.sheet, entry=state.scene.sheet.entry[:-1]))


def set_entry(state: MachineState, pasted: str | None = None) -> bool:
    """Whether all went well. If not, the old number stays."""
    sheet = state.scene.sheet
    if (not sheet.entry and pasted is None) or _has_no_working(state.scene):
        return True
    number = read_number(sheet.entry if pasted is None else pasted)
    if len(sheet.entry) > LONGEST_ENTRY and pasted is None:
        refusal = Refusal.TOO_LONG
    elif number is None:
        refusal = Refusal.NOT_A_NUMBER
    elif abs(number) > LARGEST_ENTRY:
        refusal = Refusal.TOO_LARGE
    else:
        set_number(state, number)
        return True
    state.update(replace(sheet, entry=""), LastAction(refusal=refusal))
    return False


def set_number(state: MachineState, number: float) -> None:
    sheet = replace(state.scene.sheet, entry="", page=_working_page(state.scene.sheet))
    number = max(-LARGEST_ENTRY, min(round(number, 10), LARGEST_ENTRY))
    show(state, sheet.with_number(sheet.cell, number))


def nudge(state: MachineState, by: int) -> None:
    sheet = state.scene.sheet
    set_number(state, sheet.number_in(sheet.cell) + by * NUDGE)


def restore(state: MachineState) -> None:
    show(state, replace(state.scene.sheet.with_the_example(), entry=""))


def read_number(typed: str) -> float | None:
    """With a decimal point or comma, in plain or full-width digits."""
    plain = typed[:100].translate(_READ_AS).strip().lower()
    return float(plain) if len(typed) <= 100 and _NUMBER.fullmatch(plain) else None


def _has_no_working(scene: Scene) -> bool:
    """A stray key must not turn such a lesson's page, since it has no control to turn it back."""
    return desk_beat(scene) is not None and scene.sheet.page != _working_page(scene.sheet)


def _working_page(sheet: Sheet) -> Page:
    return sheet.page if sheet.page == Page.ALL_WORDS else Page.ONE_WORD
