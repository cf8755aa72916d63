"""What became of one problem under one method, and whether that is right."""

import re
from collections.abc import Sequence
from typing import Literal

from quorum.bench.options import Baseline
from quorum.bench.problems import Problem
from quorum.core.judging.compare import ComparisonStatus, compare
from quorum.core.judging.options import Options
from quorum.schemas.options import Tier
from quorum.schemas.record import Record
from quorum.schemas.solution import Answer, Routing, Solution, Status
from quorum.schemas.usage import Totals

Method = Literal["quorum"] | Baseline
Cause = Literal[
    "wrong answer", "cannot be compared", "no answer", "program failed", "limit", "outage", "error"
]


class Result(Record):
    source: str
    id: str
    method: Method
    cause: Cause | None = None
    """Why it is a miss. None if it is right."""
    expected: str = ""
    answer: str = ""
    detail: str = ""
    usage: Totals = Totals()
    seconds: float = 0.0
    run_id: str | None = None
    status: Status | None = None
    tier: Tier | None = None
    routing: Routing | None = None


def missed(problem: Problem, method: Method, cause: Cause, detail: str, **fields: object) -> Result:
    return _result(problem, method, cause=cause, detail=detail[:500], **fields)


def marked(problem: Problem, method: Method, value: str, unit: str = "", **fields: object) -> Result:
    """A unit on one side alone is ignored, so 25% and 25 both answer a key of 25."""
    status, given = _status(problem, value, unit), f"{value} {unit}".strip()
    cause = {"equivalent": None, "cannot_verify": "cannot be compared"}.get(status, "wrong answer")
    shown = given if len(given) < 200 else "…" + given[-200:]
    return _result(problem, method, cause=cause, answer=shown, **fields)


def of_solution(problem: Problem, solution: Solution) -> Result:
    fields = solution.model_dump(include={"run_id", "status", "tier", "routing", "usage", "seconds"})
    if solution.answers:
        answer = _meant(solution.answers, problem)
        roots = [each for each in solution.answers if solution.status == "exact" and each.name == answer.name]
        value = ", ".join(map(_as_marked, roots or [answer]))
        doubts = " ".join(solution.doubts)[:500]
        return marked(problem, "quorum", value, answer.unit or "", detail=doubts, **fields)
    error = solution.error or ""
    stopped: Cause = "limit" if "limit" in error or "cap of" in error else "outage"
    return missed(problem, "quorum", stopped if solution.resumable else "no answer", error, **fields)


def _as_marked(answer: Answer) -> str:
    """A number unrounded, and a list without the brackets that would make it an interval."""
    if answer.value is not None:
        return repr(answer.value)
    return answer.text.strip("[]") if answer.kind == "list" else answer.text


def _result(problem: Problem, method: Method, **fields: object) -> Result:
    known = {"source": problem.source, "id": problem.id, "method": method}
    return Result.model_validate(known | fields | {"expected": f"{problem.answer} {problem.unit}".strip()})


def _status(problem: Problem, value: str, unit: str) -> ComparisonStatus:
    options = Options(tolerance=problem.tolerance)
    status = compare(f"{problem.answer} {problem.unit}", f"{value} {unit}", options=options).status
    percent_on_one_side = bool(problem.unit) != bool(unit) and re.search("%|percent", problem.unit + unit)
    if status != "equivalent" and percent_on_one_side:
        return compare(problem.answer, value, options=options).status
    if status != "equivalent" and not problem.unit and re.search(r"\d ?\\?%\W*$", value):
        return compare(f"{problem.answer}%", value, options=options).status  # a reply that ends in 25%
    return status


def _meant(answers: Sequence[Answer], problem: Problem) -> Answer:
    """Of several parts, the last that has the key's dimension. Its value plays no part in the choice."""

    def fits(answer: Answer) -> bool:
        if not (problem.unit and answer.unit):
            return False
        return compare(f"0 {problem.unit}", f"0 {answer.unit}").status == "equivalent"

    return max(reversed(answers), key=lambda each: (each.value is not None, fits(each)))
