"""`attn-machine export-gpt2`: a folder that Hugging Face's GPT-2 class loads."""

from argparse import Namespace

from attn_machine.errors import InputError
from attn_machine.measure.means import pulling
from attn_machine.model.ablation import Ablation, component_named
from attn_machine.store.gpt2 import export_gpt2
from attn_machine.store.locating import is_pretrained
from attn_machine_ui.commands.flags import machine_from


def run(options: Namespace) -> int:
    if options.machine and is_pretrained(options.machine):
        raise InputError(f"{options.machine} is in Hugging Face's format already: copy its folder")
    machine = machine_from(options)
    step = machine.steps[-1] if options.step is None else machine.moment_at(options.step).step
    for flag in ("aim", "turn", "hide"):
        if getattr(options, flag):
            raise InputError(
                f"--{flag} cannot be exported: it belongs to one text, not to the weights"
            )
    pulled = [component_named(name, machine.shape) for name in options.pull or []]
    edit = pulling(machine, step, pulled, Ablation(options.ablation or Ablation.ZERO))
    export_gpt2(machine.weights_at(step), options.folder, edit)
    print(f"Saved {machine.name}, at step {step:,}, in {options.folder}")
    return 0
