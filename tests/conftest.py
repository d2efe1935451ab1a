import os

os.environ["QT_QPA_PLATFORM"] = "offscreen"
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

import pytest
from hypothesis import settings

from attn_machine.exhibit import surveys
from attn_machine.exhibit.state import MachineState
from attn_machine.store.catalogue import DOWNLOADS
from attn_machine.store.machine_file import load_machine
from attn_machine_ui.commands.cli import main
from attn_machine_ui.i18n.words import use_curators_words
from tests import families, gpt2s

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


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
