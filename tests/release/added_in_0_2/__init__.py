"""What release 0.2.0 added. These tests use only the command line and `attn_machine.load`.

They pin no picture and no sentence. Where a flag or a key must show, two pictures are compared.
"""

import json
import tomllib
from pathlib import Path

STORED = Path(__file__).parent / "stored"


def stored(name):
    parse = json.loads if name.endswith(".json") else tomllib.loads
    return parse((STORED / name).read_text("utf-8"))
