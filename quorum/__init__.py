"""Checked answers in physics and mathematics. The public names load on first use."""

import importlib
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from quorum.blocking import ask as ask
    from quorum.blocking import check_mine as check_mine
    from quorum.blocking import resume as resume
    from quorum.blocking import rework as rework
    from quorum.blocking import solve as solve
    from quorum.blocking import solve_many as solve_many
    from quorum.client import Quorum as Quorum
    from quorum.core.judging.check import Verdict as Verdict
    from quorum.core.judging.compare import Comparison as Comparison
    from quorum.errors import ConfigurationError as ConfigurationError
    from quorum.errors import InputError as InputError
    from quorum.errors import QuorumError as QuorumError
    from quorum.exports.plots import save_plot as save_plot
    from quorum.offline import check as check
    from quorum.offline import compare as compare
    from quorum.schemas.batch import RowSolution as RowSolution
    from quorum.schemas.check import CheckResult as CheckResult
    from quorum.schemas.classes import Assignment as Assignment
    from quorum.schemas.decision import Decision as Decision
    from quorum.schemas.flags import Flags as Flags
    from quorum.schemas.followup import Exchange as Exchange
    from quorum.schemas.gradebook import Gradebook as Gradebook
    from quorum.schemas.options import RunOptions as RunOptions
    from quorum.schemas.plan import Finding as Finding
    from quorum.schemas.plan import Plan as Plan
    from quorum.schemas.progress import Progress as Progress
    from quorum.schemas.runs import Transcript as Transcript
    from quorum.schemas.solution import Solution as Solution
    from quorum.schemas.tutor import TutorTurn as TutorTurn

_HOMES = {
    "solve": "blocking",
    "solve_many": "blocking",
    "resume": "blocking",
    "ask": "blocking",
    "rework": "blocking",
    "check_mine": "blocking",
    "Quorum": "client",
    "Verdict": "core.judging.check",
    "Comparison": "core.judging.compare",
    "ConfigurationError": "errors",
    "InputError": "errors",
    "QuorumError": "errors",
    "save_plot": "exports.plots",
    "check": "offline",
    "compare": "offline",
    "RowSolution": "schemas.batch",
    "CheckResult": "schemas.check",
    "Assignment": "schemas.classes",
    "Decision": "schemas.decision",
    "Flags": "schemas.flags",
    "Exchange": "schemas.followup",
    "Gradebook": "schemas.gradebook",
    "RunOptions": "schemas.options",
    "Finding": "schemas.plan",
    "Plan": "schemas.plan",
    "Progress": "schemas.progress",
    "Transcript": "schemas.runs",
    "Solution": "schemas.solution",
    "TutorTurn": "schemas.tutor",
}
__all__ = sorted(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'quorum' has no attribute {name!r}")
    globals()[name] = getattr(importlib.import_module(f"quorum.{_HOMES[name]}"), name)
    return globals()[name]


def __dir__() -> list[str]:
    return __all__
