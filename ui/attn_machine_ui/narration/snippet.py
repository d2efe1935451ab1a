"""The lines of Python that give the numbers on the screen."""

from attn_machine.exhibit.state import MachineState
from attn_machine.model.ablation import Ablation
from attn_machine.store.locating import DEFAULT_MACHINE


def python_for(state: MachineState) -> str:
    scene, machine = state.scene, state.machine
    arguments = [repr(scene.inputs.text)]
    arguments += [f"step={scene.inputs.step}"] * (scene.inputs.step != machine.steps[-1])
    inputs = scene.inputs
    for name, named in (("pull", inputs.pulled), ("aim", inputs.aims), ("turn", inputs.turns)):
        arguments += [f"{name}={sorted(each.name for each in named)}"] * bool(named)
    if scene.inputs.hidden:
        arguments.append(f"hide={sorted(place + 1 for place in scene.inputs.hidden)}")
    if scene.inputs.pulled and scene.inputs.ablation != Ablation.ZERO:
        arguments.append(f"ablation={scene.inputs.ablation.value!r}")
    source = "" if machine.source == DEFAULT_MACHINE else repr(machine.source)
    return (
        "import attn_machine\n"
        f"model = attn_machine.load({source})\n"
        f"trace = model.run({', '.join(arguments)})\n"
        f"print(trace.probs[{-1 if scene.selection.letter is None else scene.selection.letter}])"
    )
