"""The work that can be submitted, as the caller gave it. No file has been opened yet."""

import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, ClassVar

from quorum.errors import InputError
from quorum.schemas.check import CheckOptions
from quorum.schemas.decision import Decision
from quorum.schemas.options import RunOptions
from quorum.schemas.plan import Plan
from quorum.tools.files.tables import key_text, key_with_cells, roster_with_aliases
from quorum.tools.files.text import Source, bytes_of
from quorum.tools.pages.worksheets import Named, named_sources

Files = Source | Iterable[Source | Named]
Key = Source | Mapping[Any, Any] | Sequence[Any]
"""A file, or what a JSON one would hold: answers by number, or a list of answers or of rows."""


@dataclass(frozen=True)
class ToSolve:
    kind: ClassVar = "solve"
    problem: str
    image: Source | None
    page: int | None
    options: RunOptions
    ticket: str = ""
    """A service takes the same work with the same ticket only once, and names the same run each time."""


@dataclass(frozen=True)
class ToFork:
    kind: ClassVar = "solve"
    run_id: str
    checkpoint: int | str | None
    plan: Plan | dict[str, Any] | None


@dataclass(frozen=True)
class ToRework:
    kind: ClassVar = "solve"
    run_id: str
    givens: dict[str, str]


@dataclass(frozen=True)
class ToCheck:
    kind: ClassVar = "check"
    statement: str
    options: CheckOptions


@dataclass(frozen=True)
class ToTutor:
    kind: ClassVar = "tutor"
    conversation_id: str
    message: str
    problem: str | None
    answer: str | float | None
    message_id: str | None


@dataclass(frozen=True)
class ToGrade:
    kind: ClassVar = "grade"
    files: Files
    key: Key | None
    roster: Source | Sequence[str] | None
    pages_per_paper: int | None
    use_model: bool
    send_pages: bool
    options: RunOptions
    name: str = ""
    blank: Files | None = None
    sheet: str = ""
    """The id of an earlier class."""

    @property
    def blank_pages(self) -> list[Named]:
        return [] if self.blank is None or self.blank == [] else named_sources(self.blank)

    @property
    def roster_file(self) -> tuple[bytes, str] | None:
        return None if self.roster is None or self.roster == [] else _file(self.roster)

    def read(self) -> tuple[list[Named], dict[str, Any]]:
        """The files by name, and the rest of the grade graph's input. It blocks on the key and the roster."""
        pages = self.pages_per_paper
        if pages is not None and not (isinstance(pages, int) and pages > 0):
            raise InputError("The number of pages in a paper must be 1 or more.")
        if not isinstance(self.send_pages, bool):  # "no" must not be taken for a yes
            raise InputError("send_pages must be True or False.")
        roster, aliases = roster_with_aliases(*file) if (file := self.roster_file) else ([], {})
        given = {
            "key": "" if self.key is None else text_of_key(self.key),
            "roster": roster,
            "aliases": aliases,
            "name": self.name,
            "pages_per_paper": pages,
            "use_model": self.use_model,
            "send_pages": self.send_pages,
        }
        blank = [
            source for _, source in self.blank_pages if isinstance(source, Path)
        ]  # it may lie among the scans
        return named_sources([each for each in named_sources(self.files) if each[1] not in blank]), given


@dataclass(frozen=True)
class ToResume:
    """For a stored run. With no decision, one that was stopped goes on."""

    run_id: str
    decision: Decision | None
    limits: dict[str, float | None]
    model: str | None = None


Submission = ToSolve | ToFork | ToRework | ToCheck | ToTutor | ToGrade


def text_of_key(key: Key) -> str:
    return key_text(*key_with_cells(*_file(key)))


def _file(given: Key) -> tuple[bytes, str]:
    """Its content, and its name if it has one."""
    if isinstance(given, str) and "\n" in given.strip() and not given.startswith("data:"):
        return given.encode(errors="replace"), ""
    is_named_file = isinstance(given, tuple) and len(given) == 2 and isinstance(given[1], bytes)
    if isinstance(given, Mapping | list | tuple) and not is_named_file:
        plain = dict(given) if isinstance(given, Mapping) else given
        return json.dumps(plain, default=str).encode(), "data.json"
    name, source = named_sources([given])[0]  # type: ignore[list-item]
    return bytes_of(source), name
