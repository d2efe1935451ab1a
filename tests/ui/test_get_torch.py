"""`get torch` with the real pip, and a folder in place of the index on the network."""

import os
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from attn_machine.store import torch_folder

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="only there is /tmp often memory")


def publish(index, version):
    """A torch whose only file holds its version. Returns the index's address."""
    (folder := index / "torch").mkdir(parents=True)
    name = f"torch-{version}-py3-none-any.whl"
    (folder / "index.html").write_text(f'<!DOCTYPE html><a href="{name}">{name}</a>')
    with zipfile.ZipFile(folder / name, "w") as wheel:
        wheel.writestr("torch/__init__.py", version)
        about = f"Metadata-Version: 2.1\nName: torch\nVersion: {version}\n"
        for file, text in {"METADATA": about, "WHEEL": "Wheel-Version: 1.0", "RECORD": ""}.items():
            wheel.writestr(f"torch-{version}.dist-info/{file}", text)
    return index.as_uri()


def installed_version():
    return (torch_folder.torch_folder() / "torch" / "__init__.py").read_text()


@pytest.fixture(autouse=True)
def computer_without_torch(tmp_path, monkeypatch):
    """Its pip has no settings, and its usual index is a folder that starts empty."""
    really_run = subprocess.run

    def only_in_the_users_folder(name):
        places = [place for place in sys.path if place.startswith(str(tmp_path))]
        return next((place for place in places if Path(place, name).exists()), None)

    def run_with_our_pypi(command, **how):
        if "install" in command:
            how["env"] = {"PIP_INDEX_URL": (tmp_path / "pypi").as_uri()} | how["env"]
        return really_run(command, **how)

    monkeypatch.setattr(torch_folder, "find_spec", only_in_the_users_folder)
    monkeypatch.setattr(sys, "path", sys.path.copy())
    monkeypatch.setattr(subprocess, "run", run_with_our_pypi)
    for name in [name for name in os.environ if name.startswith("PIP_")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("PIP_CONFIG_FILE", os.devnull)


def test_a_failure_leaves_nothing(run):
    status, _, said = run("get", "torch")
    assert (status, list(torch_folder.torch_folder().parent.iterdir())) == (2, [])
    assert "torch was not installed" in said


def test_it_is_found_afterwards(run, tmp_path):
    publish(tmp_path / "pypi", "2.6")
    assert run("get", "torch")[0] == 0
    assert run("get", "torch")[1] == "torch is installed already.\n"
    assert sys.path[-1] == str(torch_folder.torch_folder())


@on_linux
def test_it_is_unpacked_beside_its_folder(run, tmp_path, monkeypatch):
    publish(tmp_path / "pypi", "2.6")
    (in_memory := tmp_path / "tmp").mkdir()
    os.utime(in_memory, (0, 0))  # any file that comes and goes would change this
    monkeypatch.setenv("TMPDIR", str(in_memory))
    assert (run("get", "torch")[0], installed_version()) == (0, "2.6")
    assert in_memory.stat().st_mtime == 0
    assert list(torch_folder.torch_folder().parent.iterdir()) == [torch_folder.torch_folder()]


@pytest.mark.parametrize("setting", ["PIP_INDEX_URL", "PIP_CONFIG_FILE"])
def test_the_users_own_index_can_supply_the_cpu_build(run, tmp_path, monkeypatch, setting):
    publish(tmp_path / "pypi", "2.6")
    own = publish(tmp_path / "own", "2.6+cpu")
    (file := tmp_path / "pip.conf").write_text(f"[install]\nextra_index_url = {own}\n")
    monkeypatch.setenv(setting, own if setting == "PIP_INDEX_URL" else str(file))
    assert (run("get", "torch")[0], installed_version()) == (0, "2.6+cpu")
