"""`attn-machine get`, and what `doctor` says of it, against a hub of our own."""

import hashlib
import os
import shutil
import socket
import ssl
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from threading import Event
from types import SimpleNamespace

import huggingface_hub
import msgspec
import numpy as np
import pytest
import safetensors.numpy
from huggingface_hub import constants, hf_api

from attn_machine.errors import InputError
from attn_machine.store.catalogue import CONFIG, DOWNLOADS, GPT2, TOKENIZER, WEIGHTS, File
from attn_machine.store.download import DownloadError, Reason, check_download, get
from attn_machine_ui.commands import doctor
from tests.mock_hub import COMMIT, mock_hub, socks_proxy

PIECE = 2**16
EXTRA = "tokenizer_config.json"


def weights_of(seed, count=200_000):
    return safetensors.numpy.save({"w": np.random.default_rng(seed).random(count, np.float32)})


FILES = {CONFIG: b'{"n": 1}', TOKENIZER: b'{"t": 2}', EXTRA: b'{"e": 3}', WEIGHTS: weights_of(0)}


def point_at(address, monkeypatch):
    """The client reads HF_ENDPOINT only once, when it is imported."""
    template = f"http://{address}/{{repo_id}}/resolve/{{revision}}/{{filename}}"
    monkeypatch.setenv("HF_ENDPOINT", f"http://{address}")
    monkeypatch.setattr(constants, "ENDPOINT", f"http://{address}")
    monkeypatch.setattr(constants, "HUGGINGFACE_CO_URL_TEMPLATE", template)
    monkeypatch.setattr(hf_api.api, "endpoint", f"http://{address}")


def offer(files, monkeypatch):
    """Make these the files of every download."""
    listed = tuple(File(n, len(d), hashlib.sha256(d).hexdigest()) for n, d in files.items())
    for name, download in DOWNLOADS.items():
        monkeypatch.setitem(DOWNLOADS, name, msgspec.structs.replace(download, files=listed))


@pytest.fixture
def hub(tmp_path, monkeypatch):
    for name in list(os.environ):
        if name.lower().endswith("_proxy") or name.startswith("HF_"):
            monkeypatch.delenv(name)
    monkeypatch.setenv("HF_HOME", str(tmp_path / "hf"))
    monkeypatch.setattr(constants, "HF_HUB_CACHE", str(tmp_path / "hf" / "hub"))
    monkeypatch.setattr(constants, "HF_TOKEN_PATH", str(tmp_path / "hf" / "token"))
    monkeypatch.setattr(constants, "HF_HUB_OFFLINE", False)
    offer(FILES, monkeypatch)
    huggingface_hub.close_session()  # A session reads the proxies when it is made.
    with mock_hub(dict(FILES)) as server:
        point_at(server.address, monkeypatch)
        server.pauses = []  # The client's waits between tries are noted here, and take no time.
        for module in ("file_download", "utils._http"):
            clock = SimpleNamespace(sleep=server.pauses.append)
            monkeypatch.setattr(f"huggingface_hub.{module}.time", clock)
        yield server
    huggingface_hub.close_session()


@pytest.fixture
def no_network(hub, monkeypatch):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))  # It never listens.
        point_at(f"127.0.0.1:{deaf.getsockname()[1]}", monkeypatch)
        yield


@pytest.fixture
def run_doctor(run, monkeypatch):
    """Run `doctor` without its slow checks of other things."""
    for check in ("_display", "_fonts", "_voices"):
        monkeypatch.setattr(doctor, check, str)
    return lambda: run("doctor")[:2]


def stored(name=GPT2):
    return {path.name: path.read_bytes() for path in DOWNLOADS[name].folder.glob("*")}


def put(files, folder=None):
    folder = folder or DOWNLOADS[GPT2].folder
    folder.mkdir(parents=True, exist_ok=True)
    for name, data in files.items():
        (folder / name).write_bytes(data)


def starts(hub):
    """Where in the weights each request for them began."""
    return [request.start for request in hub.store.requests if WEIGHTS in request.path]


def fetch(progress=lambda *_: None, cancelled=lambda: False):
    return get(DOWNLOADS[GPT2], progress, cancelled)


def reason_for_failing(**callbacks):
    with pytest.raises(DownloadError) as failure:
        fetch(**callbacks)
    assert not stored().keys() & FILES.keys()
    return failure.value.reason


def cut(store, data):
    store.send(data, only=PIECE)


def hang_up(store, data):
    store.send(data, only=0)


def fall_silent(store, data):
    store.send(data, only=PIECE)
    store.connection.settimeout(30)
    store.rfile.read()  # This returns when the client hangs up.


def login_page(handler, _=None):
    handler.answer(200, b"<html>Welcome!</html>", {"Content-Type": "text/html; charset=utf-8"})


@pytest.mark.parametrize("name", DOWNLOADS)
def test_it_fetches_a_fixed_revision_once_and_doctor_reports_it(run, run_doctor, hub, name):
    download = DOWNLOADS[name]
    assert f"`attn-machine get {name}` puts it in {download.folder}\n" in run_doctor()[1]
    status, out, error = run("get", name)
    assert (status, stored(name)) == (0, FILES)
    assert (f"{download.title} is in {download.folder}," in out, "100%" in error) == (True, True)
    assert run("get", name.upper()) == (0, out, "")
    assert f"{download.folder}, with the right checksums" in run_doctor()[1]
    at = f"/{download.repository}/resolve/{download.revision}/"
    assert [request.path for request in hub.requests] == [at + file for file in FILES]


def test_what_was_fetched_opens(run, hub, tiny_gpt2, monkeypatch):
    hub.files = {name: (tiny_gpt2 / name).read_bytes() for name in (CONFIG, TOKENIZER, WEIGHTS)}
    offer(hub.files, monkeypatch)
    run("get", "gpt2")
    assert run("inspect", "Hello", "--machine", "gpt2")[1].startswith("gpt2, reading")
    put({WEIGHTS: hub.files[WEIGHTS][:-32] + bytes(32)})
    assert f"{WEIGHTS} is damaged" in run("inspect", "Hello", "--machine", "gpt2")[2]


def test_progress_counts_up_to_the_whole_size(hub):
    heard, total = [], DOWNLOADS[GPT2].size
    fetch(lambda *counts: heard.append(counts))
    assert (heard[0], heard[-1], heard) == ((0, total), (total, total), sorted(heard))
    assert len(set(heard)) > 2


# A bad line.


def test_it_resumes_after_each_of_many_cuts(hub):
    hub.faults = [cut] * 8
    fetch()
    assert (stored(), starts(hub)) == (FILES, [n * PIECE for n in range(9)])


def test_a_later_run_carries_on_from_where_one_gave_up(run, hub):
    hub.faults = [cut] + [hang_up] * 5
    assert reason_for_failing() == Reason.INTERRUPTED
    hub.store.requests.clear()
    assert (run("get", "gpt2")[0], stored()) == (0, FILES)
    assert [request[:2] for request in hub.store.requests] == [(f"/{WEIGHTS}", PIECE)]


def test_a_server_that_cannot_resume_sends_it_all_again(hub):
    hub.faults = [cut, lambda store, data: store.answer(200, data)]
    fetch()
    assert stored() == FILES


def test_it_outlasts_a_pause_that_is_longer_than_the_timeout(hub, monkeypatch):
    monkeypatch.setattr(constants, "HF_HUB_DOWNLOAD_TIMEOUT", 0.3)
    hub.faults = [fall_silent]
    fetch()
    assert (stored(), starts(hub)[-1]) == (FILES, PIECE)


def test_it_waits_as_long_as_a_busy_hub_asks(hub):
    hub.faults = [lambda store, _: store.answer(429, headers={"Retry-After": 30})]
    fetch()
    assert (stored(), sum(hub.pauses) >= 30) == (FILES, True)


FAULTS = {
    "one wrong byte": (lambda store, data: store.send(b"!" + data[1:]), "wrong checksum"),
    "too long": (lambda store, data: store.send(data * 2), "wrong checksum"),
    "too short": (lambda store, data: store.send(data[:-1]), "wrong checksum"),
    "a login page": (login_page, "Wi-Fi login page"),
    "a polite login page": (lambda store, _: store.answer(511), "Wi-Fi login page"),
    "down": (lambda store, _: store.answer(503), "answered 503"),
    "denied": (lambda store, _: store.answer(401), "HF_TOKEN"),
}


@pytest.mark.parametrize(("fault", "cause"), FAULTS.values(), ids=FAULTS)
def test_a_fault_is_named_and_a_second_try_works(run, hub, fault, cause):
    hub.faults = [fault]
    status, out, error = run("get", "smollm2")
    assert (status, out, DOWNLOADS["smollm2"].is_here) == (2, "", False)
    assert cause in error.partition("SmolLM2 was not downloaded: ")[2]
    assert (run("get", "smollm2")[0], stored("smollm2")) == (0, FILES)


def test_a_login_page_half_way_loses_nothing(hub):
    hub.faults = [cut, login_page]
    assert reason_for_failing() == Reason.LOGIN_PAGE
    fetch()
    assert (stored(), starts(hub)) == (FILES, [0, PIECE, PIECE])


def test_a_false_certificate_is_taken_for_a_login_page(hub, monkeypatch):
    def distrust(*_):
        raise ssl.SSLCertVerificationError("Each system has its own words for this.")

    monkeypatch.setattr(ssl.SSLSocket, "do_handshake", distrust)
    monkeypatch.setattr(constants, "HUGGINGFACE_CO_URL_TEMPLATE", f"https://{hub.address}/")
    assert reason_for_failing() == Reason.LOGIN_PAGE


@pytest.mark.parametrize("name", ["gpt2", "someone/tiny"])
def test_with_no_network_it_gives_up_at_the_first_try(run, hub, no_network, name):
    status, _, error = run("get", name)
    assert (status, "Check the network" in error, hub.pauses) == (2, True, [])


@pytest.mark.parametrize("stop", [DownloadError, KeyboardInterrupt])
def test_it_stops_while_the_line_is_silent_and_keeps_what_came(hub, stop):
    released, heard = Event(), [0]

    def stall(store, data):
        store.send(data, only=PIECE)
        released.wait(60)

    def cancelled():
        if heard[-1] >= PIECE and stop is KeyboardInterrupt:
            raise KeyboardInterrupt
        return heard[-1] >= PIECE

    hub.faults = [stall]
    with pytest.raises(stop):
        fetch(lambda done, _: heard.append(done), cancelled)
    assert starts(hub) == [0]
    fetch()
    assert (stored(), starts(hub)) == (FILES, [0, PIECE])
    released.set()  # The abandoned thread wakes now, and must leave the files alone.
    for thread in threading.enumerate():
        if thread.name == "download":
            thread.join()
    assert stored() == FILES


def test_a_second_get_waits_for_the_first_and_fetches_nothing(hub):
    half_way, second_waits, heard = Event(), Event(), []

    def stall(store, data):
        store.send(data, only=PIECE)
        half_way.set()
        second_waits.wait(60)
        store.wfile.write(data[PIECE:])

    def hear(done, _):
        heard.append(done)
        if len(heard) > 1:
            second_waits.set()

    hub.faults = [stall]
    with ThreadPoolExecutor() as threads:
        first = threads.submit(fetch)
        assert half_way.wait(60)
        assert fetch(hear) == first.result()
    assert (stored(), len(hub.requests)) == (FILES, len(FILES))


# Tokens, proxies and the cache.


@pytest.mark.parametrize("name", ["gpt2", "someone/tiny"])
def test_the_token_goes_to_the_hub_and_no_further(run, hub, monkeypatch, name):
    monkeypatch.setenv("HF_TOKEN", "hf_made_up")
    hub.faults = [cut]
    assert run("get", name)[0] == 0
    assert {request.token for request in hub.requests} == {"Bearer hf_made_up"}
    assert {request.token for request in hub.store.requests} == {None}


@pytest.mark.parametrize("scheme", ["socks5", "socks5h", "socks"])
def test_it_goes_through_a_socks_proxy(hub, monkeypatch, scheme):
    with socks_proxy() as proxy:
        monkeypatch.setenv("all_proxy", f"{scheme}://{proxy.address}")
        fetch()
    assert (stored(), set(proxy.requests)) == (FILES, {hub.server_port, hub.store.server_port})


@pytest.mark.parametrize(
    "setting",
    ["all_proxy=gopher://127.0.0.1", "all_proxy=http://127.0.0.1:port", "SSL_CERT_FILE=gone.pem"],
)
def test_a_senseless_setting_is_no_crash(hub, monkeypatch, setting):
    monkeypatch.setenv(*setting.split("="))
    assert reason_for_failing() == Reason.NO_NETWORK


def test_a_right_copy_in_the_cache_needs_no_network_and_becomes_real_files(no_network):
    cache = Path(constants.HF_HUB_CACHE)
    put(FILES | {WEIGHTS: weights_of(1)}, cache / "models--openai-community--gpt2/snapshots/new")
    put({"blob": FILES[WEIGHTS]}, cache / "models--gpt2/blobs")
    (snapshot := cache / "models--gpt2/snapshots/old").mkdir(parents=True)
    (snapshot / WEIGHTS).symlink_to("../../blobs/blob")
    put({f"{WEIGHTS}.part": FILES[WEIGHTS][:99]})
    fetch()
    shutil.rmtree(cache)
    assert stored() == FILES


def test_a_repository_brings_only_its_data_into_the_cache(hub):
    wanted = FILES | {"merges.txt": b"a b", "chat_template.jinja": b"{{ 1 }}"}
    hub.files = wanted | dict.fromkeys(["pytorch_model.bin", "own.py", "onnx/config.json"], b"no")
    command = [sys.executable, "-m", "attn_machine_ui", "get", "Someone/Tiny"]
    out = subprocess.check_output(command, text=True)
    folder = Path(huggingface_hub.try_to_load_from_cache("Someone/Tiny", CONFIG)).parent
    assert {path.name: path.read_bytes() for path in folder.iterdir()} == wanted
    assert (folder.name, f"{folder}. Try: attn-machine --machine Someone/Tiny" in out) == (
        COMMIT,
        True,
    )


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("smollm", "one of gpt2, smollm2"),
        ("../a/b", "OWNER/NAME"),
        ("nobody/nothing", "Check the name"),
        ("someone/pickled", "lacks config.json or safetensors weights"),
    ],
)
def test_a_name_that_brings_no_model_is_explained(run, hub, name, cause):
    hub.files["pytorch_model.bin"] = hub.files.pop(WEIGHTS)
    status, _, error = run("get", name)
    assert (status, name in error, cause in error, hub.store.requests) == (2, True, True, [])


# The disk.


def test_a_disk_without_room_is_noticed_before_anything_is_fetched(run, hub, monkeypatch):
    usage = shutil.disk_usage(".")._replace(free=len(FILES[WEIGHTS]))
    monkeypatch.setattr(shutil, "disk_usage", lambda _: usage)
    assert (reason_for_failing(), hub.requests) == (Reason.FULL_DISK, [])
    assert "the disk is full" in run("get", "gpt2")[2]
    put({f"{WEIGHTS}.part": FILES[WEIGHTS][:PIECE]})  # What has come needs no more room.
    assert run("get", "gpt2")[0] == 0


def test_a_disk_that_fills_on_the_way(hub):
    resource = pytest.importorskip("resource")
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (len(FILES[WEIGHTS]) // 2, limits[1]))
    try:
        assert reason_for_failing() == Reason.FULL_DISK
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    fetch()
    assert (stored(), starts(hub)[-1] > 0) == (FILES, True)


def test_a_folder_that_cannot_be_made_is_named(run, hub, tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("ATTN_MACHINE_SMOLLM2_BASE", str(tmp_path / "file" / "base"))
    status, _, error = run("get", "smollm2-base")
    assert (status, f"cannot write in {tmp_path / 'file' / 'base'}" in error) == (2, True)


# A folder that has changed since.

DAMAGE = {
    "a changed config": {CONFIG: b'{"n": 2}'},
    "an emptied tokenizer": {TOKENIZER: b"{}"},
    "a lost file": {EXTRA: None},
    "weights cut short": {WEIGHTS: FILES[WEIGHTS][:-9]},
    "a copy that broke off": {CONFIG: b"", WEIGHTS: FILES[WEIGHTS][:-9]},
}


@pytest.mark.parametrize("changes", DAMAGE.values(), ids=DAMAGE)
def test_damage_is_refused_and_doctors_advice_mends_just_that(run, run_doctor, hub, changes):
    put({name: data for name, data in (FILES | changes).items() if data is not None})
    with pytest.raises(InputError, match=f"GPT-2 .*{next(iter(changes))} is (damaged|missing)"):
        check_download(DOWNLOADS[GPT2])
    status, out = run_doctor()
    assert (status, "Run `attn-machine get gpt2`" in out) == (2, True)
    assert (run("get", "gpt2")[0], stored(), len(hub.requests)) == (0, FILES, len(changes))
    assert run_doctor()[0] == 0


OTHER_MODELS = {
    "only its config": {CONFIG: b'{"model_type": "bert"}'},
    "only its weights": {WEIGHTS: weights_of(1, 99)},
    "a fine-tune of the same size": FILES | {CONFIG: b'{"n": 2}', WEIGHTS: weights_of(1)},
    "with the very same config": FILES | {WEIGHTS: weights_of(1, 99)},
}


@pytest.mark.parametrize("files", OTHER_MODELS.values(), ids=OTHER_MODELS)
def test_another_model_in_the_folder_is_left_alone(run, run_doctor, hub, files):
    put(files)
    check_download(DOWNLOADS[GPT2])
    status, out = run_doctor()
    assert (status, "some other model" in out, "get gpt2" in out) == (0, True, False)
    assert ("holds some other model" in run("get", "gpt2")[2], stored()) == (True, files)


def test_weights_that_may_be_damaged_or_the_users_own_are_set_aside(run, hub):
    put(FILES | {WEIGHTS: weights_of(1)})
    assert "replaced-weights-1.bak holds weights" in run("get", "gpt2")[1]
    assert stored() == FILES | {"replaced-weights-1.bak": weights_of(1)}


@pytest.mark.parametrize("name", FILES)
def test_later_damage_is_noticed_though_the_size_and_time_stay(hub, name):
    path = fetch() / name
    check_download(DOWNLOADS[GPT2])
    before = path.stat()
    path.write_bytes(FILES[name][:-1] + b"!")
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
    with pytest.raises(InputError, match=f"{name} is damaged"):
        check_download(DOWNLOADS[GPT2])


def test_an_untouched_download_is_read_for_its_checksum_only_once(hub, monkeypatch):
    fetch()
    check_download(DOWNLOADS[GPT2])
    monkeypatch.setattr(hashlib, "file_digest", lambda *_: pytest.fail("it was read again"))
    check_download(DOWNLOADS[GPT2])
