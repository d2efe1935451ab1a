import ctypes
import gc
import os
import re
import sys
from functools import cache

os.environ["QT_QPA_PLATFORM"] = "offscreen"
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
os.environ.setdefault("QT_NO_GUI_THREADPOOL", "1")

import pytest
from hypothesis import settings

from attn_machine.exhibit import surveys
from attn_machine.exhibit.state import MachineState
from attn_machine.store.catalogue import DOWNLOADS
from attn_machine.store.machine_file import load_machine
from attn_machine_ui.commands.cli import main
from attn_machine_ui.drawing import sprites
from attn_machine_ui.i18n.words import use_curators_words
from attn_machine_ui.window.system import application, heap
from tests import families, gpt2s

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


@cache
def sharing_in(path):
    """Name the costly thing that this file's tests share, if there is one."""
    source = path.read_text(encoding="utf-8")
    if "release" in (path.parent.name, path.parent.parent.name):
        return "release"  # These start their slow commands once, in the background.
    if re.search(
        r"in_transformers|from transformers|Trainer|tiny_llama|make_model|real_gpt2", source
    ):
        return "models"  # The libraries take a quarter of a minute to import.
    return path.stem if 'scope="module"' in source else None


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Tests that share something costly go to one worker, so that it is made only once."""
    for item in items:
        if group := "models" if "real" in item.fixturenames else sharing_in(item.path):
            item.add_marker(pytest.mark.xdist_group(group))


@cache
def freeze_imports(with_transformers):
    gc.collect()
    gc.freeze()


@pytest.fixture(scope="module", autouse=True)
def quick_collections():
    """The product often collects garbage, which need not search all that the tests imported."""
    freeze_imports("transformers" in sys.modules)


@pytest.fixture(scope="session", autouse=True)
def memory_for_speed():
    """The product gives memory back at a cost in time. Here only child processes pay that."""
    if sys.platform == "linux":
        libc = ctypes.CDLL("libc.so.6")
        libc.mallopt(heap.M_MMAP_THRESHOLD, 32 * 2**20)
        libc.mallopt(heap.M_TRIM_THRESHOLD, 256 * 2**20)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(application, "keep_large_blocks_apart", lambda: None)
        patch.setattr(sprites, "_decode", cache(sprites._decode))
        yield


@pytest.fixture(autouse=True)
def no_curator(tmp_path, monkeypatch):
    """Keep the developer's own files out of the tests, and one test's out of the next."""
    for name in ("CONFIG_HOME", "DATA_HOME", "STATE_HOME", "DOCUMENTS_DIR"):
        monkeypatch.setenv(f"XDG_{name}", str(tmp_path / name.split("_")[0].lower()))
    for download in DOWNLOADS.values():
        monkeypatch.delenv(download.variable, raising=False)
    yield
    use_curators_words(None)


@pytest.fixture(scope="session", autouse=True)
def own_surveys(tmp_path_factory):
    """The rest of the cache folder stays the developer's, since it holds the real models."""
    folder = tmp_path_factory.mktemp("surveys")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(surveys, "surveys_folder", lambda: folder)
        yield


LONG_TEXT = "the queen. the queen said, off with her head. and then the queen"


@pytest.fixture(scope="session")
def machine():
    return load_machine()


@pytest.fixture(scope="session")
def twin():
    return load_machine("books-only")


@pytest.fixture(scope="session")
def one_layer():
    return load_machine("one-layer")


@pytest.fixture(scope="session")
def v1():
    return load_machine("books-and-drills-v1")


@pytest.fixture(scope="session")
def tiny_gpt2(tmp_path_factory):
    """A folder. Set ATTN_MACHINE_GPT2 to it, and it is the downloaded GPT-2."""
    return gpt2s.make_tiny(tmp_path_factory.mktemp("tiny-gpt2", numbered=False))


@pytest.fixture(scope="session")
def real_gpt2():
    return gpt2s.downloaded("openai-community/gpt2")


@pytest.fixture(scope="session")
def tiny_llama(tmp_path_factory):
    """A folder with a chat template, shared keys and values, and a read-out of its own."""
    folder = tmp_path_factory.mktemp("tiny-llama", numbered=False)
    return families.make_model(folder, "llama", tie_word_embeddings=False)


@pytest.fixture
def state(machine):
    return MachineState(machine)


@pytest.fixture
def run(capfd, qapp, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(*arguments):
        capfd.readouterr()  # Drop whatever the test's own preparations printed.
        try:
            status = main(list(map(str, arguments)))
        except SystemExit as refusal:
            status = refusal.code
        return status, *capfd.readouterr()

    return run
