"""Resource limits, which a process puts on itself just before it runs a program."""

import math
import mmap
import sys
import time
from pathlib import Path

if sys.platform != "win32":
    import resource

_MB = 2**20


def apply(timeout: float, memory_mb: int) -> None:
    """Cap memory and forbid core dumps. The processor cap backs up the host's clock."""
    if sys.platform == "win32":
        return
    _lower(resource.RLIMIT_CORE, 0, 0)
    seconds = math.ceil(time.process_time() + timeout) + 1
    _lower(resource.RLIMIT_CPU, seconds, seconds + 1)
    if sys.platform == "linux":
        size = _address_space() + memory_mb * _MB
        _lower(resource.RLIMIT_AS, size, size)


def _lower(kind: int, soft: int, hard: int) -> None:
    _, ceiling = resource.getrlimit(kind)
    if ceiling != resource.RLIM_INFINITY:
        soft, hard = min(soft, ceiling), min(hard, ceiling)
    resource.setrlimit(kind, (soft, hard))


def _address_space() -> int:
    """The bytes mapped now, so that the allowance comes on top of the loaded libraries."""
    try:
        return int(Path("/proc/self/statm").read_text().split()[0]) * mmap.PAGESIZE
    except OSError:
        return _probe_address_space()


def _probe_address_space() -> int:
    """Bubblewrap is given no /proc, so bisect for the lowest limit that lets one more page be mapped."""
    original = resource.getrlimit(resource.RLIMIT_AS)
    low, high = 0, 2**40 if original[1] == resource.RLIM_INFINITY else original[1]
    while high - low > _MB:
        middle = (low + high) // 2
        try:
            resource.setrlimit(resource.RLIMIT_AS, (middle, original[1]))
            mmap.mmap(-1, mmap.PAGESIZE).close()
            high = middle
        except (OSError, MemoryError):
            low = middle
        finally:
            resource.setrlimit(resource.RLIMIT_AS, original)
    return high
