"""`attn-machine teach`: gradient descent on one answer, and what that costs the machine."""

from argparse import Namespace

from attn_machine.asking.question import Question
from attn_machine.asking.teaching import teach
from attn_machine.store.machine_file import MOST_TOKENS
from attn_machine_ui.commands.flags import machine_from, warn
from attn_machine_ui.commands.question import heading, print_json


def run(options: Namespace) -> int:
    machine = machine_from(options, MOST_TOKENS)
    question = Question.of(machine, options.text, MOST_TOKENS, options.step, None)
    question = question.tampered(pull=options.pull, ablation=options.ablation)
    told = teach(question, options.answer, options.steps, options.rate)
    if options.json:
        print_json(told)
        return 0
    warn(told["notes"])
    print(
        f"{heading(question)}: {told['answer']!r} after {told['text']!r}, at rate {options.rate:g}"
    )
    print("step    loss")
    for step, loss in enumerate(told["losses"]):
        print(f"{step:4} {loss:7.3f}" + "  learned" * (step == told["learned_after"]))
    if told["learned_after"] is None:
        print("It has not learned the answer.")
    for name, key in (("English", "english"), ("Copying", "copy")):
        print(f"{name} went from {told[key][0]:.0%} to {told[key][1]:.0%}.")
    return 0
