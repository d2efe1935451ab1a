"""`attn-machine get gpt2`, against a hub of our own that serves the tiny GPT-2."""

import hashlib
import os
import shutil
import socket
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import huggingface_hub.constants
import pytest

from attn_machine.store import download
from attn_machine.store.catalogue import DOWNLOADS, GPT2, WEIGHTS
from attn_machine.store.download import DownloadError, File, Reason, get_gpt2


class Hub(BaseHTTPRequestHandler):
    def do_GET(self):
        name = self.path.rpartition("/")[2]
        if "/resolve/" in self.path:  # the real one also sends its clients on to a file server
            self.server.asked.append(self.path)
            self.answer(302, b"", Location=f"/files/{name}")
        elif name == WEIGHTS and self.server.fault:
            self.server.fault(self, self.server.files[name])
        else:
            self.answer(200, self.server.files[name])

    def answer(self, status, body, length=None, **headers):
        self.send_response(status)
        for name, value in (headers | {"Content-Length": length or len(body)}).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


def point_at(port, monkeypatch):
    endpoint = f"http://127.0.0.1:{port}"
    template = endpoint + "/{repo_id}/resolve/{revision}/{filename}"
    monkeypatch.setattr(huggingface_hub.constants, "ENDPOINT", endpoint)
    monkeypatch.setattr(huggingface_hub.constants, "HUGGINGFACE_CO_URL_TEMPLATE", template)
    assert huggingface_hub.hf_hub_url("a/b", "c").startswith(endpoint)


@pytest.fixture
def hub(tiny_gpt2, monkeypatch):
    server = HTTPServer(("127.0.0.1", 0), Hub)
    server.files = {file.name: (tiny_gpt2 / file.name).read_bytes() for file in download.FILES}
    server.asked, server.fault = [], None
    server.handle_error = lambda *_: None  # a client that gives up hangs up
    files = [
        File(n, len(data), hashlib.sha256(data).hexdigest()) for n, data in server.files.items()
    ]
    monkeypatch.setattr(download, "FILES", files)
    monkeypatch.setattr(huggingface_hub.constants, "HF_HUB_OFFLINE", False)
    monkeypatch.setenv("no_proxy", "*")
    huggingface_hub.close_session()  # a session reads the proxies when it is made
    point_at(server.server_port, monkeypatch)
    threading.Thread(target=server.serve_forever, args=[0.01]).start()
    yield server
    server.shutdown()
    server.server_close()
    huggingface_hub.close_session()


def stored():
    return {path.name: path.read_bytes() for path in DOWNLOADS[GPT2].folder.glob("*")}


def reason_for_failing(progress=lambda *_: None, cancelled=lambda: False):
    with pytest.raises(DownloadError) as failure:
        get_gpt2(progress, cancelled)
    assert (stored(), DOWNLOADS[GPT2].is_here) == ({}, False)
    return failure.value.reason


def test_it_fetches_a_fixed_revision_once_and_nothing_else_asks_the_hub(run, hub):
    status, out, error = run("get", "gpt2")
    assert (status, stored()) == (0, hub.files)
    assert (str(DOWNLOADS[GPT2].folder) in out, "100%" in error) == (True, True)
    assert run("get", "GPT2") == (0, out, "")
    assert run("inspect", "Hello", "--machine", "gpt2")[1].startswith("gpt2, reading")
    at = f"/openai-community/gpt2/resolve/{download.REVISION}/"
    assert hub.asked == [at + name for name in hub.files]


def test_progress_counts_up_to_the_whole_size(hub):
    heard, total = [], sum(map(len, hub.files.values()))
    get_gpt2(lambda *counts: heard.append(counts), lambda: False)
    assert (heard[0], heard[-1], heard) == ((0, total), (total, total), sorted(heard))
    assert len(heard) > len(hub.files) + 1


FAULTS = {
    "one wrong byte": (lambda hub, data: hub.answer(200, b"!" + data[1:]), "wrong checksum"),
    "too long": (lambda hub, data: hub.answer(200, data * 2), "wrong checksum"),
    "a hotel's login page": (lambda hub, _: hub.answer(200, b"<html>"), "wrong checksum"),
    "cut off": (lambda hub, data: hub.answer(200, data[:9999], len(data)), "broke off"),
    "refused": (lambda hub, _: hub.answer(503, b""), "answered 503"),
}


@pytest.mark.parametrize(("fault", "cause"), FAULTS.values(), ids=FAULTS)
def test_a_fault_is_named_and_leaves_nothing_and_a_second_try_works(run, hub, fault, cause):
    hub.fault = fault
    status, out, error = run("get", "gpt2")
    assert (status, out, stored()) == (2, "", {})
    assert cause in error.splitlines()[-1]
    hub.fault = None
    assert (run("get", "gpt2")[0], stored()) == (0, hub.files)


def test_a_connection_that_falls_silent_is_given_up(hub, monkeypatch):
    def fall_silent(handler, data):
        handler.answer(200, data[:9999], len(data))
        handler.rfile.read()  # until the client hangs up

    hub.fault = fall_silent
    monkeypatch.setattr(download, "FILES", download.FILES[::-1])
    monkeypatch.setattr(huggingface_hub.constants, "HF_HUB_DOWNLOAD_TIMEOUT", 0.5)
    assert reason_for_failing() == Reason.INTERRUPTED


def test_no_network(run, hub, monkeypatch):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))  # and never listens
        point_at(deaf.getsockname()[1], monkeypatch)
        assert reason_for_failing() == Reason.NO_NETWORK
        assert "Check the network" in run("get", "gpt2")[2]


def test_a_disk_without_room_is_noticed_before_anything_is_fetched(run, hub, monkeypatch):
    usage = shutil.disk_usage(".")._replace(free=len(hub.files[WEIGHTS]))
    monkeypatch.setattr(shutil, "disk_usage", lambda _: usage)
    assert (reason_for_failing(), hub.asked) == (Reason.FULL_DISK, [])
    assert "the disk is full" in run("get", "gpt2")[2]


def test_a_disk_that_fills_on_the_way(hub):
    resource = pytest.importorskip("resource")
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (len(hub.files[WEIGHTS]) // 2, limits[1]))
    try:
        assert (reason_for_failing(), len(hub.asked)) == (Reason.FULL_DISK, 3)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


def test_cancelling_in_the_last_file_leaves_nothing(hub):
    assert reason_for_failing(cancelled=lambda: len(hub.asked) == 3) == Reason.CANCELLED


def test_ctrl_c_leaves_nothing(run, hub, monkeypatch):
    def update(*_):
        if len(hub.asked) == 3:
            raise KeyboardInterrupt

    monkeypatch.setattr("tqdm.tqdm.update", update)
    assert (run("get", "gpt2")[0], stored()) == (130, {})


def test_only_a_damaged_file_is_fetched_again_and_a_crashs_draft_goes(run, hub, tiny_gpt2):
    shutil.copytree(tiny_gpt2, DOWNLOADS[GPT2].folder)
    (DOWNLOADS[GPT2].folder / "tokenizer.json").write_text("{}")
    (DOWNLOADS[GPT2].folder / "0123.gpt2-part").write_text("half")
    assert (run("get", "gpt2")[0], stored(), len(hub.asked)) == (0, hub.files, 1)


def test_another_models_folder_is_left_alone(run, hub, tmp_path, monkeypatch):
    monkeypatch.setenv("ATTN_MACHINE_GPT2", str(tmp_path / "mine"))
    DOWNLOADS[GPT2].folder.mkdir()
    (DOWNLOADS[GPT2].folder / "config.json").write_text('{"model_type": "bert"}')
    assert "holds some other model" in run("get", "gpt2")[2]
    assert stored() == {"config.json": b'{"model_type": "bert"}'}


def test_a_folder_that_cannot_be_made_is_named(run, hub, tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("ATTN_MACHINE_GPT2", str(tmp_path / "file" / "gpt2"))
    status, _, error = run("get", "gpt2")
    assert (status, f"cannot write in {DOWNLOADS[GPT2].folder}" in error) == (2, True)


@pytest.mark.parametrize("name", ["config.json", "tokenizer.json", WEIGHTS])
def test_a_download_that_is_damaged_later_is_refused_though_its_size_and_time_stay(run, hub, name):
    run("get", "gpt2")
    assert run("inspect", "Hello", "--machine", "gpt2")[0] == 0
    path, data = DOWNLOADS[GPT2].folder / name, hub.files[name]
    before = path.stat()
    path.write_bytes(data[:-64] + bytes(32) + data[-32:])
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
    status, out, error = run("inspect", "Hello", "--machine", "gpt2")
    assert (status, out, f"{name} is damaged" in error) == (2, "", True)


def test_an_untouched_download_is_read_for_its_checksum_only_once(run, hub, monkeypatch):
    run("get", "gpt2")
    run("inspect", "Hello", "--machine", "gpt2")
    monkeypatch.setattr(hashlib, "file_digest", lambda *_: pytest.fail("it was read again"))
    assert run("inspect", "Hello", "--machine", "gpt2")[0] == 0
