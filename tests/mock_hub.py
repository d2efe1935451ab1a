"""A Hugging Face hub, its file server and a SOCKS proxy, all on this computer."""

import hashlib
import json
import select
import socket
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from socketserver import StreamRequestHandler, ThreadingTCPServer
from threading import Thread
from typing import NamedTuple

COMMIT = "c0ffee" + "0" * 34


class Request(NamedTuple):
    path: str
    start: int
    token: str | None


@contextmanager
def serving(server):
    server.daemon_threads, server.requests = True, []
    server.handle_error = lambda *_: None  # A client that gives up hangs up.
    server.address = f"127.0.0.1:{server.server_address[1]}"
    Thread(target=server.serve_forever, args=[0.005]).start()
    try:
        yield server
    finally:
        server.shutdown()
        server.server_close()


@contextmanager
def mock_hub(files):
    """Like the real hub, it sends its clients on to another host for a file's bytes.

    Each of its `faults` answers one request for weights, in place of that host.
    """
    with (
        serving(ThreadingHTTPServer(("127.0.0.1", 0), _Hub)) as hub,
        serving(ThreadingHTTPServer(("127.0.0.1", 0), _Store)) as store,
    ):
        hub.files, hub.faults, hub.store, store.hub = files, [], store, hub
        yield hub


def socks_proxy():
    return serving(ThreadingTCPServer(("127.0.0.1", 0), _Socks))


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.name = self.path.rpartition("/")[2]
        self.start = int(self.headers.get("Range", "bytes=0-")[6:-1])
        if self.command == "GET":
            request = Request(self.path, self.start, self.headers["Authorization"])
            self.server.requests.append(request)
        self.respond()

    def do_HEAD(self):
        self.do_GET()

    def answer(self, status, body=b"", headers=None):
        self.send_response(status)
        for name, value in ({"Content-Length": len(body)} | (headers or {})).items():
            self.send_header(name, value)
        self.end_headers()
        if self.command == "GET":
            self.wfile.write(body)

    def log_message(self, *_):
        pass


class _Hub(_Handler):
    def respond(self):
        files = self.server.files
        if "/nobody/" in self.path:
            self.answer(401, headers={"X-Error-Code": "RepoNotFound"})
        elif self.path.startswith("/api/models/"):
            siblings = [{"rfilename": name, "size": len(data)} for name, data in files.items()]
            self.answer(200, json.dumps({"id": "a/b", "siblings": siblings}).encode())
        else:
            headers = {
                "Location": f"http://{self.server.store.address}/{self.name}",
                "X-Repo-Commit": COMMIT,
                "X-Linked-Etag": hashlib.sha256(files[self.name]).hexdigest(),
                "X-Linked-Size": len(files[self.name]),
            }
            self.answer(302, headers=headers)


class _Store(_Handler):
    def respond(self):
        hub = self.server.hub
        faulty = hub.faults and self.name.endswith(".safetensors")
        (hub.faults.pop(0) if faulty else _Store.send)(self, hub.files[self.name])

    def send(self, data, only=None):
        """Promise the range that was asked for, and send all of it or `only` so many bytes."""
        rest, size = data[self.start :], len(data)
        headers = {"Content-Length": len(rest)}
        if self.start:
            headers["Content-Range"] = f"bytes {self.start}-{size - 1}/{size}"
        self.answer(206 if self.start else 200, rest[:only], headers)


class _Socks(StreamRequestHandler):
    def handle(self):
        self.rfile.read(self.rfile.read(2)[1])
        self.wfile.write(b"\5\0")
        port = int.from_bytes(self.rfile.read(10)[-2:])
        self.server.requests.append(port)
        self.wfile.write(b"\5\0\0\1" + bytes(6))
        with socket.create_connection(("127.0.0.1", port)) as far:
            other = {far: self.connection, self.connection: far}
            while data := (end := select.select(other, [], [])[0][0]).recv(2**16):
                other[end].sendall(data)
