"""What a screen reader calls each thing that can be touched, and how it works it.

A button brings its words from the action table. The rest is said here and not by the parts, so
that none of it is worked out while nobody is listening.
"""

from functools import partial
from typing import NamedTuple

from attn_machine.desk.sheet import WORDS
from attn_machine.exhibit.changes import actions, card_actions, desk_actions
from attn_machine.exhibit.changes.actions import choose_head
from attn_machine.exhibit.state import MachineState
from attn_machine_ui.desk_parts.why import ENGLISH
from attn_machine_ui.i18n.words import percent, words_of
from attn_machine_ui.narration.captions import head_name
from attn_machine_ui.staging.buttons import Button, Scale, Slider
from attn_machine_ui.staging.part import Target
from attn_machine_ui.staging.scales import drum_scale
from attn_machine_ui.window.access.news import best_guess

# These only keep touches from what is behind them, or are a second way to touch a neighbour.
UNNAMED = "board", "wall.", "thread", "doorway.", "ghost's tag", "ghost.held", "type.", "tab."
# What a pair of arrows steps through, where it is not the open card.
STEPPED = {
    "asker": "label.asker",
    "drum": "heading.drum",
    "word": "access.word",
    "cell": "desk.entry",
    "working": "desk.working",
}


class Naming(NamedTuple):
    name: str
    reading: str = ""
    scale: Scale | None = None


def is_unnamed(target: Target) -> bool:
    kind, dot, _ = target.name.partition(".")
    under_the_thread = target.name == "row" and target.drag is not None
    return kind + dot in UNNAMED or under_the_thread


def naming_of(target: Target, state: MachineState) -> Naming:
    """Its name is empty if it is unknown here."""
    control = target.control
    if isinstance(control, Slider):
        return Naming(control.label, control.reading, control.scale)
    if isinstance(control, Button):
        struck = words_of(state)("label.gap") if control.struck else ""
        return Naming(_button(control, state), struck)
    return _at_the_desk(target, state) if state.scene.at_desk else _on_the_machine(target, state)


def _button(button: Button, state: MachineState) -> str:
    """A figure or an arrow is clear only to someone who sees what it stands beside."""
    words, (kind, _, which) = words_of(state), button.name.rpartition(".")
    label = words(f"sign.{button.sign}") if button.sign else " ".join(button.label.split())
    head = next((head for head in state.machine.shape.heads if head.name == which), None)
    if head:
        name = head_name(head, words)
        return name if kind == "head" else f"{words('heading.pulling')}: {name}"
    if button.sign in ("back", "on") and kind:
        return f"{words(STEPPED.get(kind, 'access.card'))}: {label}"
    return (
        words("access.language") if button.name == "language" and button.lit is not None else label
    )


def _on_the_machine(target: Target, state: MachineState) -> Naming:
    words, shape, lifted = words_of(state), state.machine.shape, state.scene.selection.lifted

    def letter(name: str, place: int, count: int, choose: partial[None]) -> Naming:
        if not count:
            return Naming(words(name))
        symbol = words.symbol(state.pieces[place])
        return Naming(words(name), symbol, Scale(place, count, choose))

    match target.name.split(".", 1):
        case ["key", symbol]:
            return Naming(symbol if symbol.isalnum() else words.symbol(symbol))
        case ["ghost"]:
            return Naming(words("access.ghost"), best_guess(state))
        case ["row" | "type"]:
            choose = actions.aim if actions.holding_a_thread(state) else card_actions.touch_letter
            return letter("label.asker", state.asker or 0, len(state.shown), partial(choose, state))
        case ["handle"]:
            end, count = state.thread_end(state.asker) or 0, (state.asker or 0) + 1
            return letter("access.handle", end, count, partial(actions.aim, state))
        case ["guesses"]:
            token, name = state.scene.last_action.token or 0, words("name.guesses")
            glass = Scale(token, shape.d_vocab, partial(actions.choose_glass, state))
            if state.asker is None or state.scene.tour.covered:
                return Naming(name, scale=glass)
            symbol, chance = words.symbol(state.guess_label(token)), float(state.chances[token])
            return Naming(name, f"{symbol} {percent(chance)}", glass)
        case ["drum"]:
            name = words("name.drum", step=f"{state.scene.inputs.step:,}")
            return Naming(name, scale=drum_scale(state))
        case ["lamps"]:
            heads = shape.heads
            place = heads.index(lifted) if lifted else 0
            scale = Scale(place, len(heads), lambda place: choose_head(state, heads[place]))
            return Naming(target.label, head_name(lifted, words) if lifted else "", scale)
        case ["plate", which]:
            head = next(head for head in shape.heads if head.name == which)
            out = words("label.gap") if head in state.scene.inputs.pulled else ""
            return Naming(words("access.lift", head=head_name(head, words)), out)
        case ["mlp", layer]:
            return Naming(words("name.an_mlp", layer=int(layer) + 1))
        case ["tubes", stage]:
            return Naming(words("access.tubes", number=int(stage) + 1))
        case ["threads" | "dials" | "baffle" as part]:
            return Naming(words(f"heading.{part}"))
        case ["name", _]:
            return Naming(words("access.about", name=target.label))
        case ["needles"]:
            return Naming(words("heading.mlp"))
        case ["seal"]:
            return Naming(words("button.restore"))
    return Naming(target.label)


def _at_the_desk(target: Target, state: MachineState) -> Naming:
    words, asker = words_of(state), state.scene.sheet.asker
    asking = Scale(asker, len(WORDS), partial(desk_actions.ask, state))
    match target.name.split("."):
        case ["desk plate"]:
            return Naming(words("heading.dials"), WORDS[asker], asking)
        case ["desk words"]:
            return Naming(words("access.word"), WORDS[asker], asking)
        case ["diagram"]:
            return Naming(words("access.word"), ENGLISH[asker], asking)
        case [table, row, column] if f"cell.{table}" in words.entries:
            of_a_word = not table.startswith("w_") and int(row) >= 0
            place = [WORDS[int(row)] if of_a_word else int(row) + 1, int(column) + 1]
            return Naming(", ".join(map(str, filter(None, [words(f"cell.{table}"), *place]))))
    return Naming(target.label)
