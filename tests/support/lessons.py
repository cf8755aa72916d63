"""Checked methods for word problems, for tests of the tutor that script no solver."""

import pytest

from quorum.core.tutoring.recipes import Findings, Line, Recipe
from quorum.nodes.tutor import lessons
from quorum.tools.models.prompt import digest


def findings(result: str, formula: str, **givens: int) -> Findings:
    """A confirmed answer, reached by one calculation on plain numbers."""
    lines = (*(Line(name, value=str(value)) for name, value in givens.items()), Line("y", formula=formula))
    return Findings(result, result, (Recipe(lines, ("y",), result, result, is_bare=True, is_confirmed=True),))


def already_solved(monkeypatch: pytest.MonkeyPatch, problem: str, found: Findings) -> None:
    kept = lessons._kept

    async def with_this_one(store, name):
        return lessons._Outcome(findings=found) if name == digest(problem) else await kept(store, name)

    monkeypatch.setattr(lessons, "_kept", with_this_one)
