"""What `inspect`, `patch` and `write` share: their flags as a question, and its heading."""

from argparse import Namespace
from dataclasses import replace
from typing import Any

from attn_machine.asking.json_text import json_in_parts
from attn_machine.asking.question import Question
from attn_machine.errors import InputError
from attn_machine.text.chat import Chat
from attn_machine_ui.commands.flags import machine_from

HEADS_SHOWN = 5
BOTH_NUMBERINGS = "Heads count from 1, as in L6H6. Papers count from 0, and call that one 5.5."


def question_from(options: Namespace, longest: int) -> Question:
    chat = Chat.if_wanted(options.chat, options.system, options.reply)
    machine = machine_from(options, longest)
    question = Question.of(machine, options.text, longest, options.step, chat)
    if options.letter is not None:
        if options.letter > (count := len(question.inputs.tokens)):
            raise InputError(f"there is no {machine.unit} {options.letter}: the text has {count}")
        question = replace(question, letter=options.letter - 1)
    return question.tampered(
        pull=options.pull,
        aim=options.aim,
        turn=options.turn,
        hide=options.hide,
        ablation=options.ablation,
    )


def heading(question: Question) -> str:
    """Name the machine, and say how it was tampered with."""
    told, machine = question.as_json(), question.machine
    ways = {
        "pulled": "with the mean for" if told["ablation"] == "mean" else "without",
        "aims": "aimed",
        "turned": "turned",
        "hidden": f"hiding {machine.unit}",
    }
    tampering = (
        f", {how} {' '.join(map(str, told[key]))}" for key, how in ways.items() if told[key]
    )
    step = f" at step {told['step']:,}" if machine.has_record else ""
    return f"{machine.name}{step}{''.join(tampering)}"


def print_json(told: dict[str, Any]) -> None:
    for part in json_in_parts(told):
        print(part, end="")
    print()
