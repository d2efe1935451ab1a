import json
import subprocess
import sys
from pathlib import Path

import pytest

QUICK_TO_READ = "machine", "settings", "lesson", "language", "book"
QUICK_TO_READ += "png", "jpg", "gif", "webp", "bmp", "tiff"
SLOW_TO_READ = "edited-lesson", "config", "tokenizer", "weights", "vocabulary", "merges", "shards"
SLOW_TO_READ += "lesson-3", "llama-config", "qwen-config"
OF_A_CHATBOT = "tokenizer-config", "generation-config", "template"  # Each reading starts a process.
KEPT = "last-good", "window", "visits"  # the program's own, which it does without and never refuses


@pytest.mark.skipif(sys.platform != "linux", reason="caps its memory as Linux does")
@pytest.mark.parametrize(
    ("rounds", "kinds"), [(300, QUICK_TO_READ), (30, SLOW_TO_READ + KEPT), (16, OF_A_CHATBOT)]
)
def test_every_damaged_file_is_read_or_refused_by_name(rounds, kinds):
    command = [sys.executable, "-m", "tests.fuzz", str(rounds), "0", *kinds]
    done = subprocess.run(command, cwd=Path(__file__).parents[1], capture_output=True, check=True)
    assert set(json.loads(done.stdout)) == {
        f"{kind} {end}" for kind in kinds for end in ("read",) + ("refused",) * (kind not in KEPT)
    }
