"""The numbers on the screen, as JSON and as CSV."""

import csv
import io
import json
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from attn_machine.arrays import Floats
from attn_machine.asking.inspecting import numbers
from attn_machine.asking.json_text import json_in_parts
from attn_machine.asking.question import Question
from attn_machine.exhibit import cards
from attn_machine.exhibit.measuring import worker
from attn_machine.exhibit.scene import Focus
from attn_machine.exhibit.state import MachineState
from attn_machine.model.ablation import components
from attn_machine.model.ranking import largest
from attn_machine.probes.receipt import Receipt
from attn_machine_ui.exports.desk_numbers import desk_lines, desk_numbers

# All of a slow machine's numbers would fill 100 MB, so only these are saved.
FEW_KEYS = "alphabet", "asker", "probs", "logits", "receipt"
LIKELIEST = 100  # The CSV has this many of its pieces.
# Spreadsheets take a leading apostrophe or space for something else, so marks go by name.
_MARKS = {" ": "space", ".": "stop", ",": "comma", "'": "apostrophe"}

Line = tuple[object, ...]


def as_json(state: MachineState) -> bytes:
    told = desk_numbers(state.scene.sheet) if state.scene.at_desk else _told(state.snapshot())
    return "".join(json_in_parts(told)).encode()


def as_csv(state: MachineState) -> bytes:
    """It has one number a line, with places counted from 1."""
    scene, text = state.scene, io.StringIO()
    writer = csv.writer(text)
    writer.writerow(("quantity", "part", "row", "row_name", "column", "column_name", "value"))
    writer.writerows(desk_lines(scene.sheet) if scene.at_desk else _lines(state.snapshot()))
    return text.getvalue().encode()


def _told(state: MachineState) -> dict[str, Any]:
    """It is given a snapshot, in which the whole text has been run."""
    scene, asker, head = state.scene, state.asker, state.scene.selection.lifted
    question = Question(state.machine, scene.inputs, scene.inputs.text, scene.last_action.notes)
    keys = [*question.as_json(), *FEW_KEYS] if state.machine.is_slow else None
    told = {"lifted": head and head.name, **_measurements(state)}
    if asker is None:
        return numbers(question, None, keys) | told
    card = scene.selection.card
    token = card.glass if card and card.glass is not None else state.best_guess().token
    receipt = Receipt(state.weights, state.trace, asker, token)
    if head and state.machine.is_slow:
        attention = state.trace.blocks[head.layer].attn
        told["lifted_scores"] = attention.scores[head.number]
        told["lifted_pattern"] = attention.pattern[head.number]
    return numbers(question, receipt, keys) | {"probs": state.chances} | told


def _measurements(state: MachineState) -> dict[str, Any]:
    """Give the drum's record and, with the gauges or the heads' jobs on show, their figures."""
    scene, focus = state.scene, state.scene.selection.focus
    gauges = focus == Focus.PULLING or bool(scene.card_of(cards.Parts))
    if state.machine.survey:
        return {"shares": state.machine.survey.heads}
    if gauges:  # Only this card has the costs measured.
        state = state.snapshot(replace(scene.selection, card=cards.Parts(), aside=False))
    marks = worker.measured(state).measurements
    now = scene.inputs.step, scene.inputs.pulled, scene.inputs.ablation
    curve = [{"step": m.step, "loss": m.loss, "copy": m.copy} for m in state.machine.record]
    if focus == Focus.JOBS:
        return {"curve": curve, "shares": marks.shares(*now)}
    if gauges:
        costs = {part.name: marks.cost_of(part, *now) for part in components(state.machine.shape)}
        scores = {"copy": marks.copy_score(*now), "english": marks.english_score(*now)}
        return {"curve": curve, **scores, "points_lost": costs}
    return {"curve": curve}


def _lines(state: MachineState) -> Iterator[Line]:
    told = _told(state)
    for part in told["pulled"]:
        yield "pulled", part, "", "", "", told["ablation"], 1
    for quantity in ("aims", "turned", "hidden"):
        yield from ((quantity, name, "", "", "", "", 1) for name in told[quantity])
    for point in told.get("curve", ()):
        for quantity in ("loss", "copy"):
            yield quantity, "drum", point["step"], "step", "", "", point[quantity]
    for test in ("copy", "english"):
        if test in told:
            yield test, "gauge", "", "", "", "", told[test]
    for name, points in told.get("points_lost", {}).items():
        yield "points_lost", name, "", "", "", "", points
    for name, shares in told.get("shares", {}).items():
        yield from (("share", name, "", "", "", role, share) for role, share in shares.items())
    if state.asker is not None:
        yield from _askers_lines(state, state.asker, told)


def _askers_lines(state: MachineState, asker: int, told: dict[str, Any]) -> Iterator[Line]:
    machine, trace, lifted = state.machine, state.trace, state.scene.selection.lifted

    def name_of(label: str) -> str:
        """A spreadsheet would drop a piece's space, or take "=" for a formula."""
        return json.dumps(label) if machine.reads_pieces else _MARKS.get(label, label)

    tokens = [name_of(label) for label in told["tokens"]]

    def row(
        quantity: str, part: str, place: int, values: Floats, names: Sequence[str] = ()
    ) -> Iterator[Line]:
        for column, value in enumerate(values.tolist()):
            name = names[column] if names else ""
            yield quantity, part, place + 1, tokens[place], column + 1, name, value

    at, billed = (asker + 1, tokens[asker]), name_of(told["receipt"]["letter"])
    for line in told["receipt"]["lines"]:
        yield "receipt", line["source"], *at, "", billed, line["amount"]
    logits = told["logits"]
    listed = largest(logits, LIKELIEST).tolist() if len(logits) > LIKELIEST else range(len(logits))
    for quantity, values in (("chance", told["probs"]), ("logit", logits)):
        for n in listed:
            yield quantity, "", *at, n + 1, name_of(told["alphabet"][n]), float(values[n])
    for index, stage in enumerate(told.get("stages", ())):
        yield from row("tube", f"stage {index + 1}", asker, stage[asker])
    for layer, neurons in enumerate(told.get("neurons", ())):
        yield from row("neuron", f"MLP{layer + 1}", asker, neurons[asker])
    for head in [lifted] if lifted else [] if machine.is_slow else machine.shape.heads:
        attention = trace.blocks[head.layer].attn
        for quantity, table in (("score", attention.scores), ("weight", attention.pattern)):
            for place, values in enumerate(table[head.number]):
                yield from row(quantity, head.name, place, values[: place + 1], tokens)
