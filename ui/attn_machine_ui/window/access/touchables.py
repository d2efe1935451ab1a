"""What a screen reader calls each thing that can be touched, and how it works it.

A button brings its words from the action table. The rest is said here and not by the parts, so
that none of it is worked out while nobody is listening.
"""

from functools import partial
from typing import NamedTuple

from attn_machine.asking.taught import RATES
from attn_machine.desk.sheet import WORDS
from attn_machine.exhibit import cards
from attn_machine.exhibit.cabinet.clocks import clocks_of
from attn_machine.exhibit.cabinet.reading import Reading
from attn_machine.exhibit.cabinet.travel import TURN, last_notch
from attn_machine.exhibit.changes import (
    actions,
    cabinet_actions,
    card_actions,
    desk_actions,
    teaching_actions,
)
from attn_machine.exhibit.changes.actions import choose_head
from attn_machine.exhibit.measuring.subjects import place_sought
from attn_machine.exhibit.scene import Focus
from attn_machine.exhibit.state import MachineState
from attn_machine.probes.neurons import tallest
from attn_machine.probes.patching import Stretch
from attn_machine_ui.cabinet.dials import A_STEP
from attn_machine_ui.desk_parts.why import ENGLISH
from attn_machine_ui.i18n.words import percent, signed, words_of
from attn_machine_ui.narration.captions import head_name, stage_name
from attn_machine_ui.picture import Picture
from attn_machine_ui.staging.buttons import Button, Scale, Slider
from attn_machine_ui.staging.part import Target
from attn_machine_ui.staging.scales import drum_scale
from attn_machine_ui.window.access.news import best_guess

# These only keep touches from what is behind them, or are a second way to touch a neighbour.
UNNAMED = "board", "wall.", "thread", "doorway.", "ghost's tag", "ghost.held", "type.", "tab."
SECOND_WAYS = (
    "keys",
    "dials",
    "handles",
    "tubes",
    "slots",
    "held ghost",
    "typing",
)  # On the cabinet, these are too.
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


def is_unnamed(target: Target, state: MachineState) -> bool:
    kind, dot, _ = target.name.partition(".")
    under_the_thread = target.name == "row" and target.drag is not None and not target.focusable
    on_the_cabinet = not state.scene.from_above and target.name in SECOND_WAYS
    return kind + dot in UNNAMED or under_the_thread or on_the_cabinet


def naming_of(target: Target, picture: Picture) -> Naming:
    """Its name is empty if it is unknown here."""
    control, state = target.control, picture.state
    if isinstance(control, Slider):
        return Naming(control.label, control.reading, control.scale)
    if isinstance(control, Button):
        struck = words_of(state)("label.gap") if control.struck else ""
        return Naming(_button(control, state), struck)
    if state.scene.at_desk:
        return _at_the_desk(target, state)
    own = None if state.scene.from_above else _on_the_cabinet(target, picture.case.reading)
    return own or _on_the_machine(target, state)


def _button(button: Button, state: MachineState) -> str:
    """A figure or an arrow is clear only to someone who sees what it stands beside."""
    words, (kind, _, which) = words_of(state), button.name.rpartition(".")
    label = words(f"sign.{button.sign}") if button.sign else " ".join(button.label.split())
    head = next((head for head in state.machine.shape.heads if head.name == which), None)
    if head:
        name = head_name(head, words)
        return name if kind == "head" else f"{words('heading.pulling')}: {name}"
    if button.sign in ("back", "on", "earlier", "later") and kind:
        return f"{words(STEPPED.get(kind, 'access.card'))}: {label}"
    return (
        words("access.language") if button.name == "language" and button.lit is not None else label
    )


def _on_the_cabinet(target: Target, reading: Reading) -> Naming | None:
    """Return None for a part that the whole machine has too."""
    state, name = reading.state, target.label
    words, selection, asker = words_of(state), state.scene.selection, state.asker or 0

    def letter(place: int) -> str:
        return words.symbol(state.pieces[place]) if state.pieces else ""

    def stepping(place: int, count: int) -> Scale | None:
        step = target.step
        return Scale(place, count, lambda wanted: step(wanted - place)) if step else None

    match target.name.split(".", 1):
        case ["row"] if reading.twins:
            place = reading.twins.changed
            told = f"{letter(place)} → {words.symbol(reading.twins.shown[place])}"
            return Naming(words("access.changed"), told, stepping(place, len(state.shown)))
        case ["row"] if reading.focus == Focus.LOOKERS and not state.scene.staged_card:
            place = place_sought(state) or 0
            return Naming(words("deep.sought"), letter(place), stepping(place, asker + 1))
        case ["clocks"] if clocks := clocks_of(state):
            place = min(clocks.key, asker)
            return Naming(name, letter(clocks.key), stepping(place, asker + 1))
        case ["leaves"]:
            count = state.machine.shape.n_layers + 1
            return Naming(name, str(selection.notch), stepping(selection.notch, count))
        case ["fold", _]:
            told = words("cabinet.layer", layer=reading.layer + 1)
            return Naming(name, told, stepping(reading.layer, state.machine.shape.n_layers))
        case ["studs"] if head := selection.lifted:
            scale = stepping(head.number, state.machine.shape.n_heads)
            return Naming(name, head_name(head, words), scale)
        case ["query"]:
            place = asker - selection.notch
            slide = Scale(place, asker + 1, lambda to: cabinet_actions.travel_to(state, asker - to))
            return Naming(name, letter(place), slide)
        case ["baffle"]:
            hidden = words("access.hidden", count=max(0, len(state.shown) - asker - 1))
            return Naming(name, hidden, stepping(asker, len(state.shown)))
        case ["dial" | "large dial"] if reading.dial is not None and reading.scores is not None:
            score = float(reading.scores[reading.dial])
            told = words("cabinet.scores", key=letter(reading.dial), score=signed(score, 1))
            if target.name == "dial":
                return Naming(name, told, stepping(reading.dial, asker + 1))
            reach = round(cabinet_actions.FURTHEST_TURN / A_STEP)
            place = actions.within(reach + round(score / A_STEP), 2 * reach + 1)
            return Naming(name, told, stepping(place, 2 * reach + 1))
        case ["rate"]:
            scale = stepping(teaching_actions.mark_on_dial(state), len(RATES))
            return Naming(name, f"{selection.rate:g}", scale)
        case ["crank" | "towers"] if target.step:
            notches = TURN if target.name == "crank" else 1
            place, last = (
                selection.notch // notches,
                last_notch(selection.focus, asker, state.machine.shape) // notches,
            )
            travel = Scale(
                place, last + 1, lambda to: cabinet_actions.travel_to(state, to * notches)
            )
            return Naming(name, words("access.step", number=place, count=last), travel)
        case ["handle", which]:
            head = next(head for head in state.machine.shape.heads if head.name == which)
            standing = "access.chosen" if head in state.chosen_heads() else "access.in"
            return Naming(
                name, words("label.gap" if head in state.scene.inputs.pulled else standing)
            )
        case ["storey", which]:
            is_open = (
                reading.focus == Focus.RODS
                if which == "rods"
                else int(which) in reading.open_storeys
            )
            return Naming(name, words("access.open" if is_open else "access.shut"))
        case ["needles"]:
            count, card = state.machine.shape.d_mlp, state.scene.card_of(cards.Neuron)
            place = tallest(state.trace, reading.layer, asker).number
            place = place if card is None or card.index is None else card.index % count
            return Naming(name, words("access.needle", number=place + 1), stepping(place, count))
        case ["lens"]:
            place, count = state.scene.selection.notch, len(state.machine.shape.stream)
            return Naming(name, words("access.tubes", number=place + 1), stepping(place, count))
        case ["path"] if reading.swap:
            carried, levels = reading.swap.carried, state.machine.shape.n_layers + 1
            if not isinstance(carried, Stretch):
                return Naming(name, words("access.nothing"), stepping(0, len(state.shown) * levels))
            told = f"{letter(carried.letter)}, {stage_name(state, carried.stage, words)}"
            place = carried.letter * levels + (carried.stage + 1) // 2
            return Naming(name, told, stepping(place, len(state.shown) * levels))
        case ["twins"] if reading.twins:
            carried, stages = reading.twins.carried, len(state.machine.shape.stream)
            if not isinstance(carried, Stretch):
                return Naming(name, words("access.nothing"), stepping(0, len(state.shown) * stages))
            told = f"{letter(carried.letter)}, {words('access.tubes', number=carried.stage + 1)}"
            place = carried.letter * stages + carried.stage
            return Naming(name, told, stepping(place, len(state.shown) * stages))
    return None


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
            choose = partial(card_actions.touch_letter, state)
            return letter("label.asker", state.asker or 0, len(state.shown), choose)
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
        case ["needles", *layer]:
            name = (
                words("access.needles", layer=int(layer[0]) + 1) if layer else words("heading.mlp")
            )
            return Naming(name)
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
