"""What has become of each problem is appended to a file as it happens, so that interrupted work resumes."""

import json
import os
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from quorum.errors import InputError

_FORMAT = 1


class InUse(InputError):
    """Another process or task holds the journal."""


class Journal:
    """A problem is filed under a hash of its text, so one that was edited is a new problem."""

    def __init__(self, file: Path, setup: dict[str, Any], *, fresh: bool) -> None:
        self._file = file
        self._notes: defaultdict[str, list[dict[str, Any]]] = defaultdict(list)
        if fresh and file.exists():
            file.replace(file.with_name(f"results-{file.stat().st_mtime_ns}.jsonl"))
        header = {"format": _FORMAT, "setup": json.loads(json.dumps(setup))}
        first, *lines = list(_lines(file)) or [None]
        if first not in (None, header):
            raise InputError(f"{file} was made with other settings or code. Give --fresh, or another --out.")
        for line in lines:
            self._notes[line["problem"]].append(line)
        if first is None:
            self._append(header)

    def note(self, problem: str, name: str, value: object) -> None:
        """A value that is already the latest is not written again."""
        if self.latest(problem, name) != value:
            self._append(line := {"problem": problem, name: value})
            self._notes[problem].append(line)

    def every(self, problem: str, name: str) -> list[Any]:
        return [line[name] for line in self._notes.get(problem, ()) if name in line]

    def latest(self, problem: str, name: str) -> Any:
        return next(reversed(self.every(problem, name)), None)

    def _append(self, line: dict[str, Any]) -> None:
        """Each line starts with its line break, so that one which a crash cut short spoils no other."""
        with os.fdopen(os.open(self._file, os.O_WRONLY | os.O_APPEND | os.O_CREAT, 0o600), "w") as stream:
            is_first = not os.fstat(stream.fileno()).st_size
            stream.write(json.dumps(line) if is_first else "\n" + json.dumps(line))


@contextmanager
def open_journal(folder: Path, setup: dict[str, Any], *, fresh: bool) -> Iterator[Journal]:
    lock = FileLock(folder / ".lock", timeout=0)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        lock.acquire()
    except Timeout:
        raise InUse(f"Another command is writing to {folder}.") from None
    except OSError as error:
        raise InputError(f"Cannot write to {folder}: {error.strerror}.") from None
    try:
        yield Journal(folder / "results.jsonl", setup, fresh=fresh)
    finally:
        lock.release()


def _lines(file: Path) -> Iterator[Any]:
    for line in file.read_bytes().splitlines() if file.exists() else ():
        with suppress(ValueError):
            yield json.loads(line)
