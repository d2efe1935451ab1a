import hashlib
import json
import os
from dataclasses import replace
from importlib import resources

import numpy as np
import pytest
import safetensors.numpy
from hypothesis import given
from hypothesis import strategies as st
from safetensors import safe_open

from attn_machine.errors import InputError
from attn_machine.store.locating import SHIPPED
from attn_machine.store.machine_file import load_machine, save_machine


@pytest.fixture(scope="module")
def small(machine, tmp_path_factory):
    path = tmp_path_factory.mktemp("machines") / "small.safetensors"
    description = replace(machine.description, record=machine.record[:2], own_word_test=[])
    tensors = {name: tensor[:2] for name, tensor in machine.tensors.items()}
    save_machine(replace(machine, description=description, tensors=tensors), path)
    return path


def rewritten(source, folder, change):
    tensors = safetensors.numpy.load_file(source)
    with safe_open(source, "numpy") as file:
        described = json.loads(file.metadata()["attn_machine"])
    change(tensors, described)
    path = folder / "changed.safetensors"
    safetensors.numpy.save_file(tensors, path, {"attn_machine": json.dumps(described)})
    return path


@pytest.mark.parametrize("name", SHIPPED)
def test_shipped_files_keep_to_the_format(name):
    path = resources.files("attn_machine_weights") / f"{name}.safetensors"
    assert path.stat().st_size <= 10**7
    with safe_open(path, "numpy") as file:
        assert list(file.metadata()) == ["attn_machine"]
        described = json.loads(file.metadata()["attn_machine"])
        steps = file.get_tensor("steps")
        top = described["shape"]["n_layers"] - 1
        assert file.get_tensor(f"blocks.{top}.attn.W_O").shape == (len(steps), 4, 8, 32)
        assert file.get_tensor("unembed.W_U").dtype == np.float32
    assert described["format"] == 1
    assert len(described["books"]) == 6
    assert (steps.dtype, steps[0], steps[-1]) == (np.int64, 0, 9000)
    assert len(steps) == len(described["record"]) >= 70


def test_the_first_release_stays_byte_for_byte():
    path = resources.files("attn_machine_weights") / "books-and-drills-v1.safetensors"
    checksum = "b6b7e5207b3b82accb110a1d81edf1f82be97d64bfe13a3cb63f3d96c9b4aa7c"
    assert hashlib.sha256(path.read_bytes()).hexdigest() == checksum


def test_a_transposed_array_survives_saving(machine, tmp_path):
    tensors = {name: np.asfortranarray(tensor) for name, tensor in machine.tensors.items()}
    save_machine(replace(machine, tensors=tensors), tmp_path / "m.safetensors")
    again = load_machine(tmp_path / "m.safetensors")
    assert again.description == machine.description
    assert all(np.array_equal(again.tensors[name], tensors[name]) for name in tensors)
    assert [path.name for path in tmp_path.iterdir()] == ["m.safetensors"]


@pytest.mark.skipif(os.name != "posix", reason="permissions as bits are POSIX's")
def test_a_saved_file_has_ordinary_permissions(small):
    ordinary = small.with_name("ordinary")
    ordinary.touch()
    assert small.stat().st_mode == ordinary.stat().st_mode


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda t, d: d.update(format=2, record="anything"), "format 2, newer"),
        (lambda t, d: d.update(format=0), "unknown format"),
        (lambda t, d: t["blocks.1.mlp.W_in"].put(5, np.nan), "NaN .* blocks.1.mlp.W_in"),
        (lambda t, d: t["embed.W_E"].put(5, np.inf), "infinite"),
        (lambda t, d: t["embed.W_E"].put(5, 1e30), "too large"),
        (lambda t, d: t.pop("ln_final.b"), "ln_final.b is missing"),
        (lambda t, d: t.update({"embed.W_E": t["embed.W_E"].astype(np.float16)}), "F16"),
        (lambda t, d: t["steps"].put(1, 7), "do not match"),
        (lambda t, d: d["shape"].update(d_mlp=10**12), "W_in is F32"),
        (lambda t, d: d["shape"].update(n_layers=10**12), "sizes"),
        (lambda t, d: d.update(alphabet="abc"), "alphabet"),
        (lambda t, d: d.pop("record"), "record"),
        (lambda t, d: d["record"].reverse(), "do not rise"),
        (lambda t, d: d["record"][1].update(loss=float("nan")), "step 25 .* NaN"),
        (lambda t, d: d["record"][1]["heads"].pop("L2H1"), "missing"),
        (lambda t, d: d.update(own_word_test=[{"passage": "A", "word": "A"}]), "own-word"),
    ],
)
def test_a_faulty_file_is_refused_by_its_cause(small, tmp_path, change, cause):
    with pytest.raises(InputError, match=f"changed.safetensors .*{cause}"):
        load_machine(rewritten(small, tmp_path, change))


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda data: b"", "empty"),
        (lambda data: data[:100], "cut off"),
        (lambda data: data[:-1], "cut off"),
        (lambda data: data + b"x", "damaged"),
        (lambda data: b"%PDF-1.7 and so on", "not a machine file"),
        (lambda data: safetensors.numpy.save({"w": np.zeros(3)}), "some other model"),
    ],
)
def test_cut_off_and_foreign_files_are_told_apart(small, tmp_path, spoil, cause):
    (tmp_path / "m").write_bytes(spoil(small.read_bytes()))
    with pytest.raises(InputError, match=cause):
        load_machine(tmp_path / "m")


def test_what_is_not_a_file_is_named(tmp_path):
    with pytest.raises(InputError, match="does not exist"):
        load_machine(tmp_path / "none.safetensors")
    with pytest.raises(InputError, match="folder"):
        load_machine(tmp_path)
    with pytest.raises(InputError, match="books-only"):
        load_machine("books-onyl")


@given(st.integers(0, 5000), st.sampled_from(b'0179-"{}[],:e \xff'))
def test_a_spoilt_header_is_read_or_refused_by_name(small, place, byte):
    data = bytearray(small.read_bytes())
    data[place] = byte
    path = small.with_name("spoilt.safetensors")
    path.write_bytes(data)
    try:
        outcome = f"{load_machine(path).name}.safetensors"
    except InputError as error:
        outcome = str(error)
    assert "spoilt.safetensors" in outcome


def test_a_shipped_machine_with_zeros_in_its_weights_is_refused(tmp_path, monkeypatch):
    data = (resources.files("attn_machine_weights") / "books-only.safetensors").read_bytes()
    (tmp_path / "books-only.safetensors").write_bytes(data[:-9000] + bytes(4000) + data[-5000:])
    monkeypatch.setattr(resources, "files", lambda _: tmp_path)
    with pytest.raises(InputError, match="fails its checksum"):
        load_machine("books-only")
