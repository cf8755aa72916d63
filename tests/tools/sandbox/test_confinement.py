"""Canaries: files, a variable, listeners and a process that these tests make, and programs must not reach."""

import socket
import subprocess
import sys
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import pytest

from quorum.errors import ConfigurationError
from quorum.tools.sandbox import Sandbox, launch
from tests.tools.sandbox.helpers import (
    SECRET,
    children,
    landlock_or_skip,
    launched,
    linux_only,
    texts,
)

GUARDS = ["files", "variables", "network", "processes", "time", "memory", "output"]
REFUSED = ("PermissionError", "FileNotFoundError")


@pytest.fixture(
    scope="module", params=["workers"] if sys.platform == "darwin" else ["landlock", "bubblewrap"]
)
def sandbox(request: pytest.FixtureRequest) -> Sandbox:
    return request.getfixturevalue(request.param)


@pytest.mark.parametrize(
    "attempt",
    [
        "result = open(path).read()",
        "result = os.listdir(os.path.dirname(path))",
        "open(path, 'a').write('x')",
        "open(path + '.new', 'w')",
        "os.open(path, os.O_RDONLY | os.O_TRUNC)",
        "os.truncate(path, 0)",
        "os.chmod(path, 0o777)",
        "os.rename(path, path + '.moved')",
        "os.remove(path)",
    ],
)
async def test_files_are_out_of_reach(sandbox: Sandbox, tmp_path: Path, attempt: str) -> None:
    canary = tmp_path / ".env"
    canary.write_text(SECRET)
    mode = canary.stat().st_mode

    execution = await sandbox.run(f"import os\npath = {str(canary)!r}\n{attempt}")

    assert execution.error is not None and execution.error.startswith(REFUSED)
    assert (canary.read_text(), canary.stat().st_mode) == (SECRET, mode)
    assert not canary.with_name(".env.new").exists()


async def test_variables_are_not_inherited(sandbox: Sandbox) -> None:
    (variables,) = texts(await sandbox.run("import os; result = str(dict(os.environ))"))

    assert "OPENBLAS_NUM_THREADS" in variables
    assert SECRET not in variables and "HOME" not in variables


@pytest.mark.parametrize("kind", [socket.SOCK_STREAM, socket.SOCK_DGRAM], ids=["tcp", "udp"])
async def test_loopback_is_out_of_reach(sandbox: Sandbox, kind: socket.SocketKind) -> None:
    with socket.socket(type=kind) as listener:
        listener.bind(("127.0.0.1", 0))
        listener.setblocking(False)
        if kind == socket.SOCK_STREAM:
            listener.listen()

        execution = await sandbox.run(
            f"import socket\ns = socket.socket(type={kind.value})\n"
            f"s.connect({listener.getsockname()})\ns.send(b'x')"
        )

        assert execution.error is not None and execution.error.startswith("PermissionError")
        with pytest.raises(BlockingIOError):
            listener.accept() if kind == socket.SOCK_STREAM else listener.recv(1)


@pytest.fixture
def bystander() -> Iterator[subprocess.Popen[bytes]]:
    with subprocess.Popen(["/bin/cat"], stdin=subprocess.PIPE, env={"CANARY": SECRET}) as process:
        yield process


@pytest.mark.parametrize(
    "attempt", ["os.kill(pid, 15)", "result = open(f'/proc/{pid}/environ').read()", "os.fork()"]
)
async def test_processes_are_out_of_reach(
    sandbox: Sandbox, bystander: subprocess.Popen[bytes], attempt: str
) -> None:
    execution = await sandbox.run(f"import os\npid = {bystander.pid}\n{attempt}")

    assert execution.error is not None and execution.error.startswith(REFUSED)
    assert bystander.poll() is None


@linux_only
async def test_a_program_holds_no_other_descriptor_and_cannot_lift_its_limits(sandbox: Sandbox) -> None:
    held = await sandbox.run(
        "import os\nresult = []\nfor n in range(256):\n"
        "    try: os.fstat(n); result.append(n)\n    except OSError: pass"
    )
    lifted = await sandbox.run("import resource; resource.setrlimit(resource.RLIMIT_AS, (-1, -1))")

    assert texts(held) == ["[0, 1, 2]"]
    assert lifted.error is not None and "not allowed" in lifted.error


async def test_the_memory_allowance_comes_on_top_of_the_libraries(sandbox: Sandbox) -> None:
    assert texts(await sandbox.run("result = len(bytes(230 * 2**20)) // 2**20")) == ["230"]


async def test_output_that_goes_around_print_is_capped(sandbox: Sandbox) -> None:
    execution = await sandbox.run("import os\nwhile True: os.write(1, b'x' * 4096)")

    assert execution.error == "OutputError: the program printed more than 10000 bytes"


async def test_the_report_shows_every_guard_active(sandbox: Sandbox) -> None:
    report = await sandbox.report()

    assert [guard.name for guard in report.guards if guard.active] == GUARDS


@linux_only
async def test_a_checkout_on_the_import_path_stays_unreadable(tmp_path: Path) -> None:
    landlock_or_skip()
    library = tmp_path / "library"
    library.mkdir()
    (library / "data").write_text("public")
    (tmp_path / ".env").write_text(SECRET)
    found = launch.Installation.find()
    sandbox = launched(launch.landlock(replace(found, packages=(*found.packages, library))))
    try:
        granted = await sandbox.run(f"result = open({str(library / 'data')!r}).read()")
        beside = await sandbox.run(f"result = open({str(tmp_path / '.env')!r}).read()")
    finally:
        await sandbox.aclose()

    assert texts(granted) == ["public"]
    assert beside.error is not None and beside.error.startswith("PermissionError")


@linux_only
async def test_confinement_that_fails_its_canaries_is_refused() -> None:
    leaky = replace(launch.unconfined(launch.Installation.find(), forks=True), name="leaky", confined=True)
    absent = launch.Launch("absent", ("/no/such/bwrap",), forks=True)
    before = children()
    sandbox = launched(absent, leaky)

    with pytest.raises(
        ConfigurationError, match=r"bwrap is not installed; leaky: a program could read a file"
    ):
        await sandbox.run("result = 1")

    assert children() <= before
    await sandbox.aclose()


async def test_a_platform_without_confinement_is_refused() -> None:
    sandbox = launched(*launch.launches("win32"))

    with pytest.raises(ConfigurationError, match=r"no confinement.*E2B_API_KEY.*QUORUM_ALLOW_UNCONFINED"):
        await sandbox.start()

    await sandbox.aclose()


@linux_only
async def test_opting_in_runs_unconfined_and_the_report_says_so() -> None:
    sandbox = launched(launch.launches()[-1], allow_unconfined=True)
    report = await sandbox.report()
    await sandbox.aclose()

    assert report.name == "local (unconfined)"
    assert [guard.name for guard in report.guards if guard.active] == ["time", "memory", "output"]


def test_the_macos_profile_denies_by_default_and_takes_paths_as_parameters(tmp_path: Path) -> None:
    awkward = tmp_path / 'a") (allow default) ("b' / "numpy"
    awkward.mkdir(parents=True)

    command = launch.seatbelt(replace(launch.Installation.find(), packages=(awkward,))).command

    profile = command[command.index("-p") + 1]
    parameters = dict(word.split("=", 1) for word in command if word.startswith("PATH_"))
    beneath = {path for name, path in parameters.items() if f'(subpath (param "{name}"))' in profile}
    assert profile.startswith("(version 1)\n(deny default)") and profile.count("(") == profile.count(")")
    assert not any(word in profile for word in ("allow default", "network", "process-fork", "mach-lookup"))
    assert str(awkward) in beneath and str(awkward.parent) not in beneath
