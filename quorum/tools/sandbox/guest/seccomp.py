"""The system calls that a program may make, as a seccomp filter for x86-64 or 64-bit ARM.

Everything else fails with EPERM: sockets, processes, threads, signals to others and changes to files.
"""

import errno
import platform
import struct
import sys

# Each machine's AUDIT_ARCH value (linux/audit.h) and its column below.
MACHINES = {"x86_64": (0xC000003E, 0), "aarch64": (0xC00000B7, 1)}

# Numbers from asm/unistd_64.h and asm-generic/unistd.h. ARM lacks the oldest calls.
CALLS: dict[str, tuple[int, int | None]] = {
    # Descriptors that are already open, and opening for reading.
    "read": (0, 63),
    "readv": (19, 65),
    "pread64": (17, 67),
    "write": (1, 64),
    "writev": (20, 66),
    "lseek": (8, 62),
    "close": (3, 57),
    "fcntl": (72, 25),
    "getdents64": (217, 61),
    "open": (2, None),
    "openat": (257, 56),
    # File metadata, which importing needs.
    "stat": (4, None),
    "lstat": (6, None),
    "fstat": (5, 80),
    "newfstatat": (262, 79),
    "statx": (332, 291),
    "getcwd": (79, 17),
    # Memory.
    "brk": (12, 214),
    "mmap": (9, 222),
    "mprotect": (10, 226),
    "mremap": (25, 216),
    "munmap": (11, 215),
    "futex": (202, 98),
    # The process's own signals and timers.
    "rt_sigaction": (13, 134),
    "rt_sigprocmask": (14, 135),
    "rt_sigreturn": (15, 139),
    "sigaltstack": (131, 132),
    "restart_syscall": (219, 128),
    "alarm": (37, None),
    "setitimer": (38, 103),
    # Clocks and sleeping.
    "clock_gettime": (228, 113),
    "clock_getres": (229, 114),
    "gettimeofday": (96, 169),
    "times": (100, 153),
    "getrusage": (98, 165),
    "nanosleep": (35, 101),
    "clock_nanosleep": (230, 115),
    "sched_yield": (24, 124),
    # Facts about itself.
    "getpid": (39, 172),
    "gettid": (186, 178),
    "getuid": (102, 174),
    "geteuid": (107, 175),
    "getgid": (104, 176),
    "getegid": (108, 177),
    "uname": (63, 160),
    "sched_getaffinity": (204, 123),
    "getrandom": (318, 278),
    # Ending.
    "exit": (60, 93),
    "exit_group": (231, 94),
}

_LOAD, _JUMP_IF_EQUAL, _JUMP_IF_ANY_BIT, _RETURN = 0x20, 0x15, 0x45, 0x06
_NUMBER, _ARCHITECTURE, _ARGUMENTS = 0, 4, 16  # Offsets in struct seccomp_data.
_ALLOW, _REFUSE, _KILL = 0x7FFF0000, 0x00050000 | errno.EPERM, 0x80000000

# Calls that are refused when one argument has any of these bits. The values are the same on both machines.
_WRITING = 0o1 | 0o2 | 0o100 | 0o1000 | 0o2000  # O_WRONLY, O_RDWR, O_CREAT, O_TRUNC and O_APPEND.
_FORBIDDEN_BITS = {
    "open": (1, _WRITING),  # Early Landlock does not stop a file opened for reading from being truncated.
    "openat": (2, _WRITING),
    "fcntl": (1, 0xFFFFFFFC),  # Commands above F_GETFL can lock files and signal other processes.
}


def machine() -> str:
    """This machine's name, if there is a table for it."""
    name = platform.machine() if sys.maxsize > 2**32 else "32-bit Python"
    if name not in MACHINES:
        raise OSError(f"there is no system call filter for {name}")
    return name


def build(machine: str) -> bytes:
    """The filter, in classic BPF."""
    architecture, column = MACHINES[machine]
    program = [
        _instruction(_LOAD, _ARCHITECTURE),
        _instruction(_JUMP_IF_EQUAL, architecture, yes=1),
        _instruction(_RETURN, _KILL),  # The numbers mean other calls under another architecture.
        _instruction(_LOAD, _NUMBER),
    ]
    for name, numbers in CALLS.items():
        if (number := numbers[column]) is not None:
            verdict = _verdict(name)
            program += [_instruction(_JUMP_IF_EQUAL, number, no=len(verdict)), *verdict]
    return b"".join([*program, _instruction(_RETURN, _REFUSE)])


def _verdict(name: str) -> list[bytes]:
    if name not in _FORBIDDEN_BITS:
        return [_instruction(_RETURN, _ALLOW)]
    argument, bits = _FORBIDDEN_BITS[name]
    return [
        _instruction(_LOAD, _ARGUMENTS + 8 * argument),
        _instruction(_JUMP_IF_ANY_BIT, bits, no=1),
        _instruction(_RETURN, _REFUSE),
        _instruction(_RETURN, _ALLOW),
    ]


def _instruction(code: int, operand: int, *, yes: int = 0, no: int = 0) -> bytes:
    """`yes` and `no` count the instructions that a jump skips."""
    return struct.pack("<HBBI", code, yes, no, operand)
