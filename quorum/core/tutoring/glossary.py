"""Definitions, each with examples and check questions."""

import re
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

from quorum.core.tutoring.lesson import Step


@dataclass(frozen=True)
class Entry:
    pattern: re.Pattern[str]
    definition: str
    examples: tuple[tuple[str, Step], ...]
    """Several, because the numbers of one may be those of the pupil's problem."""


@cache
def glossary() -> Mapping[str, Entry]:
    entries = tomllib.loads(files(__package__).joinpath("glossary.toml").read_text(encoding="utf-8"))
    return {
        term: Entry(
            re.compile(rf"(?<!\w)(?:{entry['words']})(?!\w)"),
            entry["definition"],
            tuple(
                (example, Step(question, answer, hint=entry["definition"], found=f"it comes to {answer}"))
                for example, question, answer in entry["examples"]
            ),
        )
        for term, entry in entries.items()
    }


def term_in(text: str) -> str | None:
    """The most particular term that a lower-case text names."""
    return next((term for term, entry in glossary().items() if entry.pattern.search(text)), None)
