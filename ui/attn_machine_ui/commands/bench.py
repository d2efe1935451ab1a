"""`attn-machine bench`: frame times and memory on this computer, or a soak in random input."""

import json
from argparse import Namespace
from typing import Any

from attn_machine_ui.window.system.application import start_qt
from attn_machine_ui.window.system.preflight import has_display

LABELS = {
    "forward_ms": "The model alone, 64 letters",
    "blit_ms": "One prepared image, flushed",
    "key_ms": "A key, 17 letters",
    "key64_ms": "A key, 64 letters",
    "drum_ms": "One step of the drum",
    "lift_ms": "A frame of lifting a head",
    "pull_ms": "A frame of pulling a head",
    "face_key_ms": "Cabinet shut: a key",
    "cabinet_key_ms": "Cabinet open: a key",
    "cabinet_key64_ms": "The same, 64 letters",
    "cabinet_drum_ms": "The same, a step of the drum",
    "teach_ms": "A step of teaching, and its frame",
    "camera_ms": "A frame of a storey opening",
    "cabinet_pull_ms": "A frame of a handle's pull",
    "crank_ms": "A frame of the crank",
    "glide_ms": "A frame of turning over",
    "idle_ms": "A frame of beads alone",
}


def run(options: Namespace) -> int:
    start_qt(on_screen=has_display())

    from PySide6.QtCore import QSize

    from attn_machine_ui.bench.soak import Soak
    from attn_machine_ui.bench.timing import measure

    if options.soak is None and options.soak_events is None:
        results = measure(QSize(*options.size), options.rounds)
        print(json.dumps(results) if options.json else _timings_in_words(results))
        return 0
    soak = Soak(QSize(*options.size), options.seed, options.soaked)
    results = soak.run(options.soak, options.soak_events)
    print(
        json.dumps(results) if options.json else "\n".join(f"{k:16}{v}" for k, v in results.items())
    )
    return int(bool(results["faults"]))


def _timings_in_words(results: dict[str, Any]) -> str:
    return "\n".join(
        [
            f"{results['size']} pixels, on Qt's {results['platform']} platform",
            f"{'':30}{'median':>9}{'95%':>9}",
            *(
                f"{label:30}{results[key]:6.1f} ms{results[key + '_p95']:6.1f} ms"
                for key, label in LABELS.items()
            ),
            *(
                f"{f'Longest stall, new {name}':30}{results[f'{name}_stall_ms']:6.0f} ms"
                for name in ("room", "language", "size")
            ),
            f"{'Of a core, with beads flowing':30}{results['idle_cpu']:8.1%}",
            f"{'Of a core, hidden':30}{results['hidden_cpu']:8.1%}",
            f"{'Memory, after every beat':30}{results['rss_mb']:6.0f} MB",
        ]
    )
