"""`train` and `bench`. This file's name sorts last, by when they have mostly ended."""

import json

from safetensors import safe_open
from safetensors.numpy import load_file

from tests.release.pins import MACHINE, assert_holds

TIMED = ["forward", "blit", "key", "key64", "drum", "lift", "pull", "camera", "idle"]


def layout_of(path):
    with safe_open(path, "numpy") as file:
        description = json.loads(file.metadata()["attn_machine"])
    return {name: f"{t.dtype} {t.shape[1:]}" for name, t in load_file(path).items()}, description


def test_train_writes_all_that_format_1_holds(outcome):
    status, _, folder = outcome("train")
    assert status == 0
    tensors, description = layout_of(folder / "m.safetensors")
    released_tensors, released = layout_of(MACHINE)
    assert_holds(tensors, released_tensors)
    assert_holds(description, released | {"recipe": {}}, figures=False)
    assert_holds(description, {key: released[key] for key in ("format", "shape", "alphabet")})
    assert_holds(description["recipe"], {"steps": 2, "seed": 7})


def test_a_soak_keeps_its_keys_and_exits_1_on_a_fault(outcome):
    status, out, _ = outcome("faulty soak")
    kinds = {
        **dict.fromkeys(["seconds", "longest_ms", "growth_mb", "rss_mb", "peak_mb"], 0.0),
        **dict.fromkeys(["events", "beats_visited", "stalls", "faults"], 0),
        "platform": "",
        "events_by_kind": {},
    }
    assert status == 1
    assert_holds(json.loads(out), kinds, figures=False)
    assert "planted" in json.loads(out)["first_faults"][0]


def test_bench_keeps_its_keys(outcome):
    status, out, _ = outcome("bench")
    figures = [f"{name}_ms{twin}" for name in TIMED for twin in ("", "_p95")]
    figures += ["idle_cpu", "hidden_cpu", "rss_mb"]
    assert status == 0
    assert_holds(json.loads(out), {"platform": "offscreen", "size": "160x90"})
    assert_holds(json.loads(out), dict.fromkeys(figures, 0.0), figures=False)


def test_bench_and_a_soak_keep_the_keys_that_0_2_0_added(outcome):
    figures = [f"{name}_ms{twin}" for name in ("face_key", "glide") for twin in ("", "_p95")]
    figures += [f"{change}_stall_ms" for change in ("room", "language", "size")]
    assert_holds(json.loads(outcome("bench")[1]), dict.fromkeys(figures, 0.0), figures=False)
    soak = json.loads(outcome("faulty soak")[1])
    assert_holds(soak, {"drawers_opened": 0, "most_fingers": 0, "events_on_gpt2": 0}, figures=False)
