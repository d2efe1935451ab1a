"""Patching between two texts, under the keys that `docs/command-line.md` lists."""

from dataclasses import replace
from typing import Any

from attn_machine.asking.inspecting import answer_and_rival
from attn_machine.asking.question import Question
from attn_machine.errors import InputError
from attn_machine.measure.slices import finish
from attn_machine.probes.patching import Patching
from attn_machine.store.machine_file import MOST_TOKENS, WINDOW_TOKENS


def longest_patched(is_chat: bool) -> int:
    """The work grows as the square of the length, but a template's first lines cost nothing."""
    return MOST_TOKENS if is_chat else WINDOW_TOKENS


def patch_map(
    first: Question, text: str, other: str, answer: str | None, versus: str | None
) -> dict[str, Any]:
    """`first` was made of `text`. The other text is run with the same tampering."""
    machine, inputs, labels = first.machine, first.inputs, first.machine.tokenizer.labels
    if not first.chat:  # Cutting both to the machine's length would hide a difference.
        _check_lengths(machine.unit, first.count_tokens(text), first.count_tokens(other))
    second = Question.of(machine, other, longest_patched(bool(first.chat)), inputs.step, first.chat)
    # A cut keeps whole characters, so it may leave fewer pieces of one text than of the other.
    _check_lengths(machine.unit, len(inputs.tokens), len(second.inputs.tokens))
    second = replace(second, inputs=replace(inputs, tokens=second.inputs.tokens))

    token, rival = answer_and_rival(first, answer, versus)
    traces, edit = (first.trace, second.trace_after(first.trace)), inputs.edit(machine)
    patching = Patching(*traces, first.asker, first.weights, edit, token, rival)
    found = finish(patching.mapping())
    told = first.as_json() | {
        "other": second.text,
        "other_notes": [str(note) for note in second.notes],
        "other_ids": second.inputs.ids,
        "other_tokens": second.pieces,
        "answer": labels[token],
        "chance": patching.first_chance,
        "other_chance": patching.second_chance,
        "stages": found.stages,
        "heads": found.heads,
    }
    if rival is not None:
        leads = (float(patching.measured(trace.logits[first.asker])) for trace in traces)
        told["versus"], told["difference"], told["other_difference"] = labels[rival], *leads
    return told


def _check_lengths(unit: str, first: int, second: int) -> None:
    if first != second:
        raise InputError(
            f"TEXT has {first} {unit}s and OTHER has {second}: they must be of equal "
            f"length, because each {unit}'s numbers are put back in the same place"
        )
