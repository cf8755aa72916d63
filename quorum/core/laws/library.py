"""The laws, read from the TOML files in topics/."""

import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from importlib.resources import files
from typing import Any

from quorum.core.laws.kinds import Kind, kinds, split
from quorum.core.laws.loading import one_copy
from quorum.core.laws.passage import Passage
from quorum.core.laws.phrases import Phrases
from quorum.core.units import Dimension


@dataclass(frozen=True)
class Symbol:
    """One letter of an equation. It stands for any of its kinds, and is named after the first."""

    name: str
    meaning: str
    kinds: tuple[Kind, ...] = field(repr=False)

    @property
    def unit(self) -> str:
        """Its SI unit; empty for a pure number."""
        return self.kinds[0].unit

    @property
    def dimension(self) -> Dimension:
        return self.kinds[0].dimension

    @property
    def constant(self) -> str | None:
        """The name of the constant that it stands for, if it is one."""
        return self.kinds[0].constant


@dataclass(frozen=True, eq=False)
class Law:
    """An equation, what its symbols mean, and when it holds. docs/laws.md describes the other fields."""

    id: str
    name: str
    topic: str
    equation: str
    conditions: str = field(repr=False)
    symbols: tuple[Symbol, ...] = field(repr=False)
    needs: tuple[Phrases, ...] = field(repr=False)
    signals: Phrases = field(repr=False)
    unless: Phrases = field(repr=False)
    definition: bool = field(repr=False)
    solves: tuple[str, ...] = field(repr=False)
    ignores: tuple[Kind, ...] = field(repr=False)
    ascending: tuple[str, ...] = field(repr=False)
    in_order: tuple[str, ...] = field(repr=False)
    about: str | None = field(repr=False)

    def applies(self, passage: Passage) -> bool:
        """Whether the wording has all that the law and its symbols need, and nothing that rules it out."""
        return (
            all(group.occur(passage.words) for group in self.needs)
            and not self.unless.occur(passage.words)
            and not any(passage.out_of_place.issuperset(symbol.kinds) for symbol in self.symbols)
        )

    def accounts_for(self, words: Sequence[str]) -> set[str]:
        """The words of a problem that this law explains."""
        return {word for phrases in (*self.needs, self.signals) for word in phrases.cover(words)}


def _symbol(name: str, text: str) -> Symbol:
    accepted, _, meaning = text.partition(":")
    found = tuple(kinds()[kind] for kind in accepted.split("|"))
    return Symbol(name, meaning.strip() or found[0].meaning, found)


def _law(name: str, topic: str, entry: Mapping[str, Any]) -> Law:
    return Law(
        id=name,
        name=entry["name"],
        topic=topic,
        equation=entry["equation"],
        conditions=entry["conditions"],
        symbols=tuple(_symbol(*item) for item in entry["symbols"].items()),
        needs=tuple(Phrases(group) for group in entry.get("needs", ())),
        signals=Phrases(entry.get("signals", "")),
        unless=Phrases(entry.get("unless", "")),
        definition=entry.get("definition", False),
        solves=tuple(split(entry.get("solves", "")) or entry["symbols"]),
        ignores=tuple(kinds()[kind] for kind in split(entry.get("ignores", ""))),
        ascending=tuple(split(entry.get("ascending", ""))),
        in_order=tuple(split(entry.get("in_order", ""))),
        about=entry.get("about"),
    )


@one_copy
def all_laws() -> tuple[Law, ...]:
    """Every law, by topic and then in the order of its file."""
    paths = sorted((files(__package__) / "topics").iterdir(), key=lambda path: path.name)
    return tuple(
        _law(name, path.name.removesuffix(".toml"), entry)
        for path in paths
        if path.name.endswith(".toml")
        for name, entry in tomllib.loads(path.read_text("utf-8")).items()
    )
