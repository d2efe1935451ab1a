"""Count the names on which the conclusion of GPT-2's trial holds. None was used to design it.

Run `python -m benchmarks.gpt2_tour` after `attn-machine get gpt2`.
"""

from dataclasses import replace

from attn_machine.exhibit.changes import actions
from attn_machine.exhibit.library import surveyed
from attn_machine.exhibit.measuring.trial import control_group, trial
from attn_machine.exhibit.measuring.worker import measured
from attn_machine.exhibit.state import MachineState
from attn_machine.exhibit.tour import route
from attn_machine.exhibit.tour.books import BEAT_NAMED
from attn_machine.store.machine_file import load_machine

NAMES = (
    "Aisha", "Ben", "Carlos", "Dmitri", "Elena", "Fatima", "Giovanni", "Hana", "Ingrid", "Jamal",
    "Kwame", "Li Wei", "Mohammed", "Ngozi", "Priya", "Quentin", "Siobhan", "Takeshi", "Xiaoming",
    "Zoe",
)  # fmt: skip


def main() -> None:
    state, shared = MachineState(surveyed(load_machine("gpt2"))), 0
    for name in NAMES:
        state.update(replace(state.scene.tour, word=name))
        route.go_to(state, BEAT_NAMED["control"])
        actions.pull_only(state, control_group(state))
        found = trial(measured(state))
        assert found is not None
        shared += found.is_shared
        print(f"{name:10}", *(f"{part} {chance:.0%}" for part, chance in found._asdict().items()))
    print(f"The copiers share the job on {shared} of {len(NAMES)} names.")


if __name__ == "__main__":
    main()
