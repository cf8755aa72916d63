"""A loopback stand-in for E2B, for driving the real SDK.

Its contexts really run the cells they are sent, **unconfined**: give it only a test's own fixed code.
Like E2B's template, they have NumPy, SciPy and SymPy but no Pint. Run as a script, this file is the
process from which contexts are forked.
"""

import contextlib
import email
import importlib
import importlib.util
import io
import itertools
import json
import os
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import threading
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any, Self

KEY = "e2b_" + "0123456789" * 4


@dataclass
class Machine:
    """One sandbox: what was asked for, its folder, and the process and socket of each context."""

    request: dict[str, Any]
    home: Path
    contexts: dict[str, tuple[int, socket.socket]] = field(default_factory=dict)
    renewals: int = 0


class FakeE2B:
    """Use as a context manager, with `url` as both of the SDK's addresses and `KEY` as the key."""

    def __init__(self) -> None:
        self.machines: dict[str, Machine] = {}  # Those alive now.
        self.created = 0
        self.cells: list[tuple[str, str]] = []  # Context id and code.
        self.failures: dict[str, int] = {}  # A status to answer with, by path.
        self.lock = threading.RLock()
        self._ids = itertools.count(1)

    def __enter__(self) -> Self:
        self._root = Path(tempfile.mkdtemp(prefix="fake-e2b-"))
        self._control, theirs = socket.socketpair()
        numpy = importlib.util.find_spec("numpy")
        assert numpy and numpy.origin
        with theirs:
            command = [sys.executable, "-I", "-S", __file__, str(Path(numpy.origin).parents[1])]
            self._template = subprocess.Popen(command, stdin=theirs, env={"OPENBLAS_NUM_THREADS": "1"})
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), lambda *args: _Handler(self, *args))
        self.url = f"http://127.0.0.1:{self._server.server_port}"
        threading.Thread(target=self._server.serve_forever, args=(0.02,), daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        self._server.shutdown()
        self._server.server_close()
        self.expire()
        self._control.close()
        self._template.wait()
        shutil.rmtree(self._root, ignore_errors=True)

    def expire(self, *names: str) -> None:
        """End the named sandboxes, or all, as E2B does when their time is up."""
        with self.lock:
            for name in names or list(self.machines):
                machine = self.machines.pop(name)
                for context in list(machine.contexts):
                    self.remove_context(machine, context)

    def create(self, request: dict[str, Any]) -> str:
        name = f"sandbox{next(self._ids)}"
        (self._root / name).mkdir()
        self.machines[name] = Machine(request, self._root / name)
        self.created += 1
        return name

    def create_context(self, machine: Machine) -> str:
        ours, theirs = socket.socketpair()
        with theirs:
            socket.send_fds(self._control, [b"!"], [theirs.fileno()])
        name = f"context{next(self._ids)}"
        machine.contexts[name] = int(self._control.recv(16)), ours
        return name

    def remove_context(self, machine: Machine, name: str) -> None:
        pid, channel = machine.contexts.pop(name)
        os.kill(pid, signal.SIGKILL)  # Still ours: the template reaps nothing until it exits.
        channel.close()


class _Handler(BaseHTTPRequestHandler):
    """Every connection carries one request, so that closing it ends a streamed reply."""

    def __init__(self, fake: FakeE2B, *args: Any) -> None:
        self.fake = fake
        with contextlib.suppress(ConnectionError):  # The client hangs up on a program that it stops.
            super().__init__(*args)

    def log_message(self, format: str, *args: Any) -> None:
        """Keep test output quiet."""

    def do_POST(self) -> None:
        body, path = self._body(), self.path.partition("?")[0]
        with self.fake.lock:
            if status := self.fake.failures.get(path):
                reply = status, {"code": status, "message": "scripted failure"}
            elif "/sandboxes" in path:
                reply = self._control_plane(path, body)
            else:
                reply = self._inside_sandbox(path, body)
        status, content = reply
        self.send_response(status)
        self.send_header("Content-Type", "application/json")
        self.send_header("Connection", "close")
        self.end_headers()
        if isinstance(content, io.IOBase):
            with content:
                for line in itertools.takewhile(bytes.strip, content):
                    self.wfile.write(line)
        elif content is not None:
            self.wfile.write(json.dumps(content).encode())

    do_GET = do_DELETE = do_POST

    def _body(self) -> bytes:
        if self.headers["Transfer-Encoding"] != "chunked":
            return self.rfile.read(int(self.headers["Content-Length"] or 0))
        body = b""
        while chunk := self.rfile.read(int(self.rfile.readline() or b"0", 16) + 2)[:-2]:
            body += chunk
        return body

    def _control_plane(self, path: str, body: bytes) -> tuple[int, Any]:
        if self.headers["X-API-Key"] != KEY:
            return 401, {"code": 401, "message": f"Invalid API key {self.headers['X-API-Key']}"}
        facts = {"templateID": "code-interpreter-v1", "clientID": "client", "envdVersion": "0.5.0"}
        if path == "/v2/sandboxes":
            return 201, {**facts, "sandboxID": self.fake.create(json.loads(body))}
        name = path.split("/")[2]
        if (machine := self.fake.machines.get(name)) is None:
            return 404, {"code": 404, "message": "sandbox not found"}
        if self.command == "GET":
            facts |= dict.fromkeys(("startedAt", "endAt", "expiresAt"), "2026-01-01T00:00:00Z")
            sizes = dict.fromkeys(("cpuCount", "memoryMB", "diskSizeMB", "pausedRetentionSeconds"), 1)
            internet = {"allowInternetAccess": machine.request.get("allow_internet_access", True)}
            return 200, {**facts, **sizes, **internet, "sandboxID": name, "state": "running"}
        if self.command == "DELETE":
            self.fake.expire(name)
        else:
            machine.renewals += 1
        return 204, None

    def _inside_sandbox(self, path: str, body: bytes) -> tuple[int, Any]:
        if (machine := self.fake.machines.get(self.headers["E2b-Sandbox-Id"])) is None:
            return 502, {"code": 502, "message": "The sandbox was not found"}
        if path == "/files":
            head = f"Content-Type: {self.headers['Content-Type']}\r\n\r\n".encode()
            _, part = email.message_from_bytes(head + body).walk()
            file = machine.home / Path(part.get_filename("")).name
            file.write_bytes(part.get_payload(decode=True))
            return 200, [{"name": file.name, "type": "file", "path": str(file)}]
        if path == "/contexts":
            return 200, {"id": self.fake.create_context(machine), "language": "python", "cwd": "/home/user"}
        if path == "/execute":
            request = json.loads(body)
            self.fake.cells.append((request["context_id"], request["code"]))
            _, channel = machine.contexts[request["context_id"]]
            channel.sendall(json.dumps(request["code"]).encode() + b"\n")
            return 200, channel.makefile("rb")
        if self.command == "DELETE":
            self.fake.remove_context(machine, path.rpartition("/")[2])
        return 204, None


class _KernelOutput(io.TextIOBase):
    def __init__(self, channel: socket.socket) -> None:
        self._channel = channel

    def send(self, **message: object) -> None:
        self._channel.sendall(json.dumps(message).encode() + b"\n")

    def write(self, text: str) -> int:
        self.send(type="stdout", text=text, timestamp=0)
        return len(text)


def _be_context(channel: socket.socket) -> None:
    """Run cells in one namespace, as a Jupyter kernel does. A blank line ends each reply."""
    sys.stdout = output = _KernelOutput(channel)
    names: dict[str, Any] = {}
    for line in channel.makefile("rb"):
        try:
            exec(json.loads(line), names)
        except Exception as error:
            output.send(type="error", name=type(error).__name__, value=str(error), traceback="")
        channel.sendall(b"\n")


def _be_template(packages: str) -> None:
    sys.path.append(packages)
    for name in ("scipy.constants", "scipy.integrate", "scipy.optimize"):
        importlib.import_module(name)
    sympy = importlib.import_module("sympy")
    x = sympy.Symbol("x")
    sympy.simplify(sympy.integrate(x * sympy.sin(x), (x, 0, 1)) + sympy.solve(x**2 - 2.5)[0])  # For speed.
    sys.path.remove(packages)
    control = socket.socket(fileno=0)
    while descriptors := socket.recv_fds(control, 1, 1)[1]:
        with socket.socket(fileno=descriptors[0]) as channel:
            if (pid := os.fork()) == 0:
                try:
                    _be_context(channel)
                finally:
                    os._exit(0)
        control.sendall(str(pid).encode())
    with contextlib.suppress(ChildProcessError):
        while True:
            os.wait()
    os._exit(0)


if __name__ == "__main__":
    _be_template(sys.argv[1])
