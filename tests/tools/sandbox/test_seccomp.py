"""The filter for each machine, run through a small BPF interpreter, since only one can run for real."""

import errno
import os
import re
import struct
from pathlib import Path

import pytest

from quorum.tools.sandbox.guest import seccomp

ALLOW, REFUSE, KILL = 0x7FFF0000, 0x50000 | errno.EPERM, 0x80000000
ARCHITECTURES = {"x86_64": 0xC000003E, "aarch64": 0xC00000B7}
HEADERS = {"x86_64": ("asm/unistd_64.h", "*/asm/unistd_64.h"), "aarch64": ("asm-generic/unistd.h",)}
DANGEROUS = re.compile(
    r"socket.*|connect|bind|send.*|clone3?|v?fork|exec.*|.*kill|ptrace|process_vm.*|io_uring.*|ioctl|openat2"
    r"|creat|.*ch(mod|own).*|unlink.*|rename.*|mkdir.*|f?truncate|.*rlimit.*|prctl|mount|unshare|bpf|pidfd.*"
)

machines = pytest.mark.parametrize("machine", ARCHITECTURES)


def verdict(machine: str, number: int, *arguments: int, architecture: int | None = None) -> int:
    padded = [*arguments, *[0] * (6 - len(arguments))]
    data = struct.pack("<IIQ6Q", number, architecture or ARCHITECTURES[machine], 0, *padded)
    program = list(struct.iter_unpack("<HBBI", seccomp.build(machine)))
    counter = accumulator = 0
    while True:
        code, yes, no, operand = program[counter]
        counter += 1
        if code == 0x06:
            return operand
        if code == 0x20:
            (accumulator,) = struct.unpack_from("<I", data, operand)
        else:
            counter += yes if {0x15: accumulator == operand, 0x45: accumulator & operand}[code] else no


def table(machine: str) -> dict[str, int]:
    column = seccomp.MACHINES[machine][1]
    return {name: row[column] for name, row in seccomp.CALLS.items() if row[column] is not None}


@machines
def test_the_numbers_are_those_of_the_kernel_headers(machine: str) -> None:
    headers = [path for pattern in HEADERS[machine] for path in Path("/usr/include").glob(pattern)]
    if not headers:
        pytest.skip(f"the kernel headers for {machine} are not installed")
    defined = re.findall(r"#define __NR(?:3264)?_(\w+)\s+(\d+)", headers[0].read_text())
    numbers = {"newfstatat" if name == "fstatat" else name: int(n) for name, n in defined}

    assert table(machine).items() <= numbers.items()


@machines
def test_only_listed_calls_are_allowed_and_none_is_dangerous(machine: str) -> None:
    allowed = {number for number in range(600) if verdict(machine, number) == ALLOW}

    assert allowed == set(table(machine).values())
    assert [name for name in table(machine) if DANGEROUS.fullmatch(name)] == []
    assert verdict(machine, 0x40000000 | table(machine)["read"]) == REFUSE  # The x32 numbering.


@machines
@pytest.mark.parametrize("flag", [0o1, 0o2, 0o100, 0o1000, 0o2000])
def test_files_open_only_for_reading(machine: str, flag: int) -> None:
    calls, close_on_exec = table(machine), 0o2000000

    assert verdict(machine, calls["openat"], 0, 0, os.O_RDONLY | close_on_exec) == ALLOW
    assert verdict(machine, calls["openat"], 0, 0, flag | close_on_exec) == REFUSE
    if "open" in calls:
        assert verdict(machine, calls["open"], 0, flag) == REFUSE


@machines
def test_fcntl_cannot_aim_signals(machine: str) -> None:
    get_flags, set_owner = 3, 8

    assert verdict(machine, table(machine)["fcntl"], 0, get_flags) == ALLOW
    assert verdict(machine, table(machine)["fcntl"], 0, set_owner) == REFUSE


@machines
@pytest.mark.parametrize("architecture", [0x40000003, 0x40000028], ids=["i386", "arm32"])
def test_a_call_from_another_architecture_is_fatal(machine: str, architecture: int) -> None:
    assert verdict(machine, table(machine)["read"], architecture=architecture) == KILL


def test_an_unknown_machine_has_no_filter(monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setattr("platform.machine", lambda: "riscv64")

    with pytest.raises(OSError, match="riscv64"):
        seccomp.machine()
