"""What each wrong rule is called, and what a teacher says about it."""

import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from importlib.resources import files


@dataclass(frozen=True)
class Misconception:
    """`question`, `hint` and `concept` are one sentence each, and give away more in that order."""

    name: str
    description: str
    question: str
    hint: str
    concept: str


@cache
def catalogue() -> Mapping[str, Misconception]:
    """By name, the likeliest first: that order decides between rules that give the same value."""
    entries = tomllib.loads(files(__package__).joinpath("catalogue.toml").read_text(encoding="utf-8"))
    return {name: Misconception(name, **entry) for name, entry in entries.items()}
