"""What the teacher's decisions amount to now. Nothing is changed in place, so each can be undone."""

import json
from collections import defaultdict
from dataclasses import dataclass, field
from typing import Self

from quorum.core.marking.columns import Column
from quorum.nodes.grade.items import Item
from quorum.nodes.grade.key_lines import after_a_new_key, in_force, with_line
from quorum.schemas.decision import KeyChange
from quorum.schemas.grade import GradeState, KeyEntry
from quorum.schemas.gradebook import Amendment
from quorum.schemas.tables import Cells


@dataclass
class Changes:
    log: list[Amendment]
    """All of it, with each line's `step` and `undone`."""
    given: list[KeyEntry]
    """The key before any of its lines was changed."""
    key_table: Cells
    lines: list[KeyEntry] = field(default_factory=list)
    """The key, with each line that was `Dropped` still in its place."""
    entries: list[KeyEntry] = field(default_factory=list)
    """The key as it is now."""
    name: str = ""
    names: dict[int, str] = field(default_factory=dict)
    """The pupil's, by page."""
    columns: dict[str, dict[int, Column]] = field(default_factory=lambda: defaultdict(dict))
    """By table, and then by position from 0."""
    answered: dict[str, str] = field(default_factory=dict)
    """Each query's text, by its id."""
    _kept: dict[int, bool] = field(default_factory=dict)
    _by_mark: dict[str, list[Amendment]] = field(default_factory=lambda: defaultdict(list))
    _key_lines: list[Amendment] = field(default_factory=list)
    _earlier_key: list[KeyEntry] = field(default_factory=list)

    @classmethod
    def of(cls, state: GradeState) -> Self:
        changes = cls(with_steps(state.log), state.entries, state.key_table)
        for each in changes.log:
            if not each.undone:
                changes._take(each)
        changes.lines = changes._edited_key()
        changes.entries = in_force(changes.lines)
        return changes

    @property
    def points_set(self) -> set[str]:
        """The numbers of the lines whose points the teacher has changed."""
        return {each.mark for each in self._key_lines if json.loads(each.detail).get("points") is not None}

    def about(self, item: Item) -> list[Amendment]:
        """A question that had no region was marked by its number, and keeps that mark when it gets one."""
        earlier = self._by_mark.get(item.id, []) if item.cell and item.reading.region else []
        overrides = [each for each in earlier if each.action == "override"]
        return overrides + self._by_mark.get(item.cell or item.id, [])

    def is_kept(self, page: int) -> bool:
        return self._kept.get(page, False)

    def is_decided(self, page: int) -> bool:
        return page in self._kept

    def why_left_out(self, page: int, otherwise: str) -> str:
        if page not in self._kept:
            return otherwise
        return "" if self._kept[page] else "You left it out."

    def _take(self, line: Amendment) -> None:
        table, _, index = line.mark.partition(":")
        if line.action == "key" or (line.action == "column" and table == "key"):
            self._take_key(line)
        elif line.action == "column":
            self.columns[table][int(index) - 1] = Column(line.now, line.detail)
        elif line.action == "key_line":
            self._key_lines.append(line)
        elif line.action == "student":
            self.names[int(line.mark)] = line.now
        elif line.action in ("leave_out", "keep"):
            self._kept[int(line.mark)] = line.action == "keep"
        elif line.action == "rename":
            self.name = line.now
        elif line.action == "choose":
            self.answered[line.mark] = line.was
        elif line.action != "undo":
            self._by_mark[line.cell or line.mark].append(line)

    def _take_key(self, line: Amendment) -> None:
        """An earlier release put the new key in state, and none in the log."""
        if line.action == "key":
            self._earlier_key, self._key_lines = self._edited_key(), []
        if line.detail:
            found = json.loads(line.detail)
            self.given = [KeyEntry(**each) for each in found["entries"]]
            self.key_table = Cells(**found["cells"])

    def _edited_key(self) -> list[KeyEntry]:
        lines = after_a_new_key(self._earlier_key, self.given)
        for each in self._key_lines:
            change = KeyChange.model_validate_json(each.detail)
            lines = with_line(lines, change, with_question=each.with_question, checked=False)
        return lines


def with_steps(log: list[Amendment]) -> list[Amendment]:
    """An earlier release gave no step, but the lines of one decision have one time."""
    times = {time: step for step, time in enumerate(dict.fromkeys(each.time for each in log), 1)}
    undone: set[int] = set()
    lines = []
    for each in reversed(log):
        step = each.step or times[each.time]
        lines.append(each.model_copy(update={"step": step, "undone": step in undone}))
        if each.action == "undo" and step not in undone:
            undone.add(int(each.now))
    return lines[::-1]


def key_detail(entries: list[KeyEntry], cells: Cells) -> str:
    return json.dumps({"entries": [each.model_dump() for each in entries], "cells": cells.model_dump()})
