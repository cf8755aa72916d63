"""Fetching weights, through the real hub client and a loopback hub."""

import asyncio
import hashlib
import json
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest

from quorum import ConfigurationError
from quorum.settings import load_settings
from quorum.tools.embedded.server import EmbeddedServer
from quorum.tools.embedded.weights import choose_gguf, fetch_weights

WEIGHTS = b"GGUF" + bytes(range(256)) * 4096
REPOSITORIES = {
    "owner/gguf": {"README.md": b"", "m-f16.gguf": b"GGUF big", "m-Q4_K_M.gguf": WEIGHTS},
    "owner/other": {
        "config.json": b'{"model_type": "mamba"}',
        "tokenizer.json": b"{}",
        "tokenizer_config.json": b"{}",
        "model.safetensors": b"never fetched",
    },
}
FETCH = """
import sys, pathlib
from quorum.tools.embedded.weights import fetch_weights
print(fetch_weights("owner/gguf", pathlib.Path("cache"), lambda *event: print(*event, file=sys.stderr)))
"""


class Hub(BaseHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def do_GET(self):
        parts = self.path.partition("?")[0].removeprefix("/api/models").strip("/").split("/")
        files = REPOSITORIES.get("/".join(parts[:2]))
        if files is None or len(parts) < 3:
            return self.send_error(404)
        listing = [
            {"type": "file", "path": name, "size": len(data), "oid": "0"} for name, data in files.items()
        ]
        data = json.dumps(listing).encode() if parts[2] == "tree" else files[parts[-1]]
        self.send_response(200)
        self.send_header("Content-Length", str(len(data)))
        self.send_header("ETag", hashlib.sha1(data).hexdigest())
        self.send_header("X-Repo-Commit", "a" * 40)
        self.end_headers()
        if self.command == "GET":
            self.wfile.write(data[: len(data) // 2])
            if parts[2] == "resolve":
                self.server.downloads.append(parts[-1])
                self.server.halfway.set()
                self.server.may_finish.wait(60)
            self.wfile.write(data[len(data) // 2 :])
        return None

    do_HEAD = do_GET


@pytest.fixture
def hub(monkeypatch):
    with ThreadingHTTPServer(("127.0.0.1", 0), Hub) as server:
        server.downloads, server.halfway, server.may_finish = [], threading.Event(), threading.Event()
        server.handle_error = lambda *_: None
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setenv("HF_HOME", str(Path("hub").absolute()))
        monkeypatch.delenv("HF_TOKEN", raising=False)
        yield server
        server.may_finish.set()
        server.shutdown()


def fetching():
    return subprocess.Popen(
        [sys.executable, "-c", FETCH], stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
    )


def fetched(process):
    out, err = process.communicate(timeout=60)
    assert process.returncode == 0, err
    return Path(out.strip()).read_bytes()


def test_two_first_runs_at_once_download_once(hub):
    first = fetching()
    assert hub.halfway.wait(60)
    second = fetching()
    assert "Waiting for another process" in second.stderr.readline()
    hub.may_finish.set()

    assert fetched(first) == fetched(second) == WEIGHTS
    assert hub.downloads == ["m-Q4_K_M.gguf"]


def test_a_killed_download_leaves_no_model_and_the_next_run_finishes_it(hub):
    with fetching() as killed:
        assert hub.halfway.wait(60)
        killed.kill()
    assert list(Path("cache/models").glob("*.gguf")) == []
    hub.may_finish.set()

    assert fetched(fetching()) == WEIGHTS
    assert [path.name for path in Path("cache/models").rglob("*") if path.suffix != ".lock"] == [
        "owner--gguf.gguf"
    ]


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("owner/missing", "Could not download owner/missing"),
        ("owner/gguf:Q2", "holds no Q2"),
        ("owner/other", "Name a GGUF file"),
        ("owner/gguf", "could not be loaded|stopped as it loaded"),
    ],
)
async def test_a_model_that_cannot_be_used_says_why(hub, source, cause):
    hub.may_finish.set()
    server = EmbeddedServer(source, load_settings())

    with pytest.raises(ConfigurationError, match=cause):
        await asyncio.wait_for(server.start(lambda *_: None), 60)

    assert not server.running and "model.safetensors" not in hub.downloads


def test_a_file_that_is_not_gguf_is_refused():
    Path("notes.gguf").write_text("hello")

    with pytest.raises(ConfigurationError, match="not a GGUF file"):
        fetch_weights("notes.gguf", Path("cache"), print)


def test_four_bit_single_files_are_preferred():
    files = ["mmproj-q4_0.gguf", "m-q4_k_m-00001-of-00002.gguf", "m-f16.gguf", "m-q8_0.gguf", "m-q4_0.gguf"]

    assert (choose_gguf(files), choose_gguf(files, "Q8_0"), choose_gguf(["a.bin"])) == (
        "m-q4_0.gguf",
        "m-q8_0.gguf",
        None,
    )
