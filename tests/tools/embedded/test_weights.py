"""Fetching weights, through the real hub client and a loopback hub."""

import asyncio
import os
import shutil
import subprocess
import sys
import time
from pathlib import Path
from types import SimpleNamespace

import gguf
import psutil
import pytest

from quorum import ConfigurationError
from quorum.settings import DEFAULT_EMBEDDED_MODEL as DEFAULT
from quorum.settings import load_settings
from quorum.tools.diagnosis import diagnose
from quorum.tools.embedded import machine, prepare
from quorum.tools.embedded.server import EmbeddedServer
from quorum.tools.embedded.weights import fetch_weights

WEIGHTS = b"GGUF" + bytes(range(256)) * 8192
HALF = len(WEIGHTS) // 2
PUBLISHER, PUBLISHED = "ggml-org/SmolLM3-3B-GGUF", "SmolLM3-Q4_K_M.gguf"
SOURCE = f"{DEFAULT}@fcdab600285a1a9288ed2b08a38e2499bb9cca79"
FETCH = f"""
import sys, pathlib
from quorum.tools.embedded.weights import fetch_weights
print(fetch_weights("{DEFAULT}", pathlib.Path("cache"), lambda *event: print(*event, file=sys.stderr)))
"""


@pytest.fixture(autouse=True)
def stocked(hub, tiny_model, monkeypatch):
    hub.repositories = {
        f"{PUBLISHER}@main": {"SmolLM3-f16.gguf": b"GGUF big", PUBLISHED: WEIGHTS},
        SOURCE: tiny_model(),
        "owner/gguf@main": {"README.md": b"", "m-Q4_K_M.gguf": WEIGHTS, "eight/m-Q8_0.gguf": b"GGUF 8"},
        "owner/other@main": tiny_model("mamba"),
    }
    monkeypatch.setattr(prepare, "require_engine", lambda: None)  # child processes still check it


def fetch(source=DEFAULT, reports=None):
    reports = [] if reports is None else reports
    return fetch_weights(source, Path("cache"), lambda *event: reports.append(event))


def fetching():
    return subprocess.Popen(
        [sys.executable, "-c", FETCH], stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
    )


def fetched(process):
    out, err = process.communicate(timeout=60)
    assert process.returncode == 0, err
    return Path(out.strip()).read_bytes()


def wait_for_half(name, size):
    deadline = time.monotonic() + 60
    while [part.stat().st_size for part in Path("cache").rglob(f"{name}.part")] != [size // 2]:
        assert time.monotonic() < deadline
        time.sleep(0.02)


def kept():
    """Every large file in Quorum's cache and the hub's."""
    return [path.name for path in Path().rglob("*") if path.is_file() and path.stat().st_size > 100_000]


def free_disk(monkeypatch, size):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=size))


def test_the_default_is_the_published_file_where_the_hub_serves_it(hub):
    reports = []

    assert fetch(reports=reports).read_bytes() == fetch().read_bytes() == WEIGHTS
    assert hub.served == {PUBLISHED: len(WEIGHTS)}
    assert reports[-1] == ("Downloading SmolLM3-3B, 2 MB, once only", len(WEIGHTS), len(WEIGHTS))


@pytest.mark.parametrize("refused", [PUBLISHER, PUBLISHED])
def test_where_it_is_refused_the_pinned_safetensors_are_converted_and_not_kept(hub, refused):
    hub.statuses[refused], reports = 403, []

    converted = gguf.GGUFReader(fetch(reports=reports))

    assert converted.fields["general.architecture"].contents() == "smollm3" and len(converted.tensors) == 11
    assert kept() == ["HuggingFaceTB--SmolLM3-3B.gguf"]
    size = sum(map(len, hub.repositories[SOURCE].values()))
    bar = [
        (done, total) for text, done, total in reports if text == "Downloading SmolLM3-3B, 1 MB, once only"
    ]
    assert (bar[0], bar[-1]) == ((0, size), (size, size)) and bar == sorted(bar)


@pytest.mark.parametrize("mishaps", [["cut"] * 5, ["cut", 503], ["cut", 403], [429]])
def test_a_passing_fault_costs_no_bytes(hub, mishaps):
    hub.mishaps[PUBLISHED] = mishaps

    assert fetch().read_bytes() == WEIGHTS
    assert hub.served == {PUBLISHED: len(WEIGHTS)}


def test_an_outage_keeps_what_arrived_and_does_not_start_the_larger_download(hub):
    hub.mishaps[PUBLISHED] = ["cut", 503, 503]
    with pytest.raises(ConfigurationError, match="What has arrived is kept"):
        fetch()
    hub.statuses[PUBLISHER] = 520  # a fault that the hub's library does not itself wait out
    with pytest.raises(ConfigurationError, match="the hub answered 520"):
        fetch()
    hub.statuses.clear()

    assert fetch().read_bytes() == WEIGHTS
    assert hub.served == {PUBLISHED: len(WEIGHTS)}


def test_a_server_that_ignores_the_range_still_gives_the_right_file(hub):
    hub.mishaps[PUBLISHED] = ["cut", "whole"]

    assert fetch().read_bytes() == WEIGHTS


def test_a_file_that_changed_on_the_hub_is_not_joined_to_its_old_half(hub):
    hub.mishaps[PUBLISHED] = ["cut", 503, 503]
    with pytest.raises(ConfigurationError):
        fetch()
    hub.repositories[f"{PUBLISHER}@main"][PUBLISHED] = newer = b"GGUF" + WEIGHTS[:3:-1]

    assert fetch().read_bytes() == newer


def test_a_damaged_download_is_deleted(hub):
    hub.mishaps[PUBLISHED] = ["cut", "garble"]

    with pytest.raises(ConfigurationError, match="arrived damaged"):
        fetch()

    assert kept() == []
    assert fetch().read_bytes() == WEIGHTS


def test_two_first_runs_at_once_download_once(hub):
    hub.mishaps[PUBLISHED] = ["stall"]
    first = fetching()
    wait_for_half(PUBLISHED, len(WEIGHTS))
    second = fetching()
    assert "Waiting for another process" in second.stderr.readline()
    hub.may_finish.set()

    assert fetched(first) == fetched(second) == WEIGHTS
    assert hub.served == {PUBLISHED: len(WEIGHTS)}


def test_a_killed_download_goes_on_from_the_byte_that_it_reached(hub):
    files, shard = hub.repositories[SOURCE], "model-2.safetensors"
    hub.statuses[PUBLISHER], hub.mishaps[shard] = 403, ["stall"]
    with fetching() as killed:
        wait_for_half(shard, len(files[shard]))
        killed.kill()
    assert list(Path("cache/models").glob("*.gguf")) == []

    assert fetched(fetching()).startswith(b"GGUF")
    assert hub.served == {name: len(data) for name, data in files.items()}
    assert kept() == ["HuggingFaceTB--SmolLM3-3B.gguf"]


def test_source_weights_left_by_a_kill_at_the_very_end_are_removed():
    target = fetch()
    (staging := target.with_name(target.name + ".partial")).mkdir()
    (staging / "model.safetensors").write_bytes(WEIGHTS)

    fetch()

    assert kept() == [target.name]


def test_the_disk_must_hold_only_what_is_still_to_come(hub, monkeypatch):
    hub.mishaps[PUBLISHED] = ["cut", 503, 503]
    with pytest.raises(ConfigurationError, match="is kept"):
        fetch()
    free_disk(monkeypatch, HALF - 1)
    with pytest.raises(ConfigurationError, match=r"needs 1 MB of disk .* set QUORUM_CACHE"):
        fetch()
    free_disk(monkeypatch, HALF)

    assert fetch().read_bytes() == WEIGHTS


def test_a_conversion_needs_room_for_its_result_too(hub, monkeypatch):
    hub.statuses[PUBLISHER] = 403
    free_disk(monkeypatch, sum(map(len, hub.repositories[SOURCE].values())) + 1000)

    with pytest.raises(ConfigurationError, match="of disk"):
        fetch()

    assert hub.served == {}


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="This system has no device that is always full.")
def test_a_disk_that_fills_up_is_named(hub):
    hub.mishaps[PUBLISHED] = [503] * 3
    with pytest.raises(ConfigurationError):
        fetch()
    (part,) = Path("cache").rglob("*.part")
    part.unlink()
    part.symlink_to("/dev/full")

    with pytest.raises(ConfigurationError, match=r"The disk that holds cache is full\. Make room"):
        fetch()


@pytest.mark.parametrize(
    ("limit", "free", "cause"), [("3000000", 10**10, "limited to 3 MB"), ("max", 2_000_000, "2 MB is free")]
)
def test_too_little_memory_is_said_before_any_download(hub, monkeypatch, limit, free, cause):
    Path("memory.max").write_text(f"{limit}\n")
    monkeypatch.setattr(machine, "_CONTAINER_LIMITS", [Path("memory.max")])
    monkeypatch.setattr(psutil, "virtual_memory", lambda: SimpleNamespace(total=free, available=free))
    monkeypatch.setattr(psutil, "swap_memory", lambda: SimpleNamespace(free=0))

    with pytest.raises(ConfigurationError, match=f"needs about 4 MB of memory, .*{cause}"):
        fetch()

    assert hub.served == {}


@pytest.mark.parametrize(
    ("engine", "cause"),
    [
        ("raise ImportError('libgomp.so.1 is missing')", "does not load (ImportError: libgomp.so.1 is"),
        ("import signal; signal.raise_signal(signal.SIGILL)", "instructions that this processor lacks"),
    ],
)
async def test_a_broken_engine_is_named_before_any_download(hub, monkeypatch, engine, cause):
    Path("xllamacpp.py").write_text(engine)
    monkeypatch.setenv("PYTHONPATH", str(Path.cwd()), prepend=os.pathsep)

    with pytest.raises(ConfigurationError) as raised:
        await EmbeddedServer(DEFAULT, load_settings()).start(lambda *_: None)

    assert cause in str(raised.value) and hub.served == {}


async def test_the_doctor_gives_the_size_and_checks_the_memory_without_asking_the_hub(hub, monkeypatch):
    Path("memory.max").write_text("2000000000")
    monkeypatch.setattr(machine, "_CONTAINER_LIMITS", [Path("memory.max")])
    monkeypatch.delenv("QUORUM_EMBEDDED_MODEL")

    found = await diagnose()

    assert "needs about 3.0 GB of memory, and this container is limited to 2.0 GB" in found.problems[0]
    assert any("1.9 GB" in note for note in found.notes) and hub.served == {}


def test_another_repository_gives_its_four_bit_file_or_the_one_named():
    assert fetch("owner/gguf").read_bytes() == WEIGHTS
    assert fetch("owner/gguf:Q8_0").read_bytes() == b"GGUF 8"


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("owner/missing", "Could not download owner/missing"),
        ("owner/gguf:Q2", "holds no Q2"),
        ("owner/other", "Name a GGUF file"),
    ],
)
def test_a_model_that_cannot_be_fetched_says_why(hub, source, cause):
    with pytest.raises(ConfigurationError, match=cause):
        fetch(source)

    assert not any(name.endswith(".safetensors") for name in hub.served)


async def test_a_model_that_cannot_be_loaded_says_so():
    server = EmbeddedServer("owner/gguf", load_settings())

    with pytest.raises(ConfigurationError, match=r"could not be loaded|stopped as it loaded"):
        await asyncio.wait_for(server.start(lambda *_: None), 60)

    assert not server.running


def test_a_file_that_is_not_gguf_is_refused():
    Path("notes.gguf").write_text("hello")

    with pytest.raises(ConfigurationError, match="not a GGUF file"):
        fetch("notes.gguf")


def test_four_bit_single_files_are_preferred():
    files = ["mmproj-q4_0.gguf", "m-q4_k_m-00001-of-00002.gguf", "m-f16.gguf", "m-q8_0.gguf", "m-q4_0.gguf"]

    assert prepare.choose_gguf(files) == "m-q4_0.gguf"
    assert prepare.choose_gguf(files, "Q8_0") == "m-q8_0.gguf"
    assert prepare.choose_gguf(["a.bin"]) is None
