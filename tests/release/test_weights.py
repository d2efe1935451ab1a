"""Weights never change under a name, since lessons and handouts quote their figures.

A machine that is trained again is shipped under a new name, and its checksum is added here.
"""

import hashlib
from importlib.resources import files

CHECKSUMS = {
    "books-and-drills": "30a9790364b978720a4e9d48d1808fe5b6bd5f0683f36bef4e1061a63ffba195",
    "books-and-drills-v1": "b6b7e5207b3b82accb110a1d81edf1f82be97d64bfe13a3cb63f3d96c9b4aa7c",
    "books-only": "dfa0309eacceb1fad0e45d8765c4be4d2df522f92e52a6adb46149bc5b668910",
    "one-layer": "0e22c1cbc335b01e500a0efe4a1bd649afd339bd0c1b2813f4ecb8953c324d6c",
}


def test_each_shipped_machine_keeps_its_weights():
    shipped = {
        file.name.removesuffix(".safetensors"): hashlib.sha256(file.read_bytes()).hexdigest()
        for file in files("attn_machine_weights").iterdir()
        if file.name.endswith(".safetensors")
    }
    assert shipped == CHECKSUMS
