"""The `.env` in the working directory, and the record of what its owner has consented to.

The folder may be a stranger's. So the file's variables are never exported, where SDKs would read them, and
consent is kept outside the folder.
"""

import hashlib
import io
import json
import os
from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import platformdirs
from dotenv import dotenv_values

from quorum.core.text.encodings import decoded
from quorum.errors import ConfigurationError

_COARSEST_CLOCK = 2
"""Seconds between the times that a FAT disk can record."""


@dataclass(frozen=True)
class EnvFile:
    path: Path
    written: dict[str, str]
    """Each variable that has a value, in capitals, as the file spells it."""
    values: dict[str, str]
    """The same, with each `${NAME}` filled in."""

    @property
    def came_with_the_folder(self) -> bool:
        """Whether it was cloned or unpacked here, so that even its keys may be someone else's."""
        return _is_in_git(self.path) or _was_unpacked(self.path)

    def is_trusted(self, variables: Collection[str]) -> bool:
        """Whether `trust` was called for this file, with these variables at their present values."""
        try:
            return self._record.read_text() == self._digest(variables)
        except OSError:
            return False

    def trust(self, variables: Collection[str]) -> None:
        try:
            self._record.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            self._record.write_text(self._digest(variables))
        except OSError as error:
            raise ConfigurationError(f"Cannot write in {self._record.parent}: {error.strerror}.") from None

    @property
    def _record(self) -> Path:
        name = hashlib.sha256(bytes(self.path)).hexdigest()
        return platformdirs.user_config_path("quorum") / "trusted" / name

    def _digest(self, variables: Collection[str]) -> str:
        settings = {name: self.values.get(name) for name in variables}
        return hashlib.sha256(json.dumps(settings, sort_keys=True).encode()).hexdigest()


def read_env_file() -> EnvFile:
    path = Path(".env").absolute()
    try:
        text = decoded(path.read_bytes()) if path.is_file() else ""
    except OSError as error:
        raise ConfigurationError(f"Cannot read .env: {error.strerror}.") from None
    if text is None or "\0" in text.rstrip("\0"):
        raise ConfigurationError("Cannot read .env. Save it as UTF-8 text.")
    return EnvFile(path, _variables(text, filled_in=False), _variables(text, filled_in=True))


def _is_in_git(path: Path) -> bool:
    """The index is read directly, because git would obey the folder's own configuration."""
    for folder in path.parents:
        with suppress(OSError):
            name = os.fsencode(path.relative_to(folder).as_posix())
            return len(name).to_bytes(2) + name + b"\0" in (folder / ".git" / "index").read_bytes()
    return False


def _was_unpacked(path: Path) -> bool:
    """An archive dates its files to a whole second, before they arrived. An editor dates them more finely."""
    status = path.stat()
    return status.st_mtime_ns % 10**9 == 0 and status.st_ctime - status.st_mtime > _COARSEST_CLOCK


def _variables(text: str, *, filled_in: bool) -> dict[str, str]:
    found = dotenv_values(stream=io.StringIO(text), interpolate=filled_in)
    return {name.upper(): value for name, value in found.items() if value}
