"""The one sentence that says why a solution can or cannot be trusted."""

import re
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from quorum.schemas.solution import Solution

_LONGEST_REASON = 240
_WITHOUT_AN_ANSWER = {
    "running": "Running.",
    "paused": "Paused: the plan is waiting for a decision.",
    "cancelled": "Cancelled.",
    "failed": "No answer.",
}


def trust_in(solution: "Solution") -> str:
    if solution.status == "exact":
        return f"Exact: {_how_exact(solution)}."
    if solution.status == "confirmed":
        return f"Confirmed: {_agreement(solution)}."
    if solution.status == "unconfirmed":
        return f"Unconfirmed: {_doubt(solution)}."
    return " ".join(filter(None, [_WITHOUT_AN_ANSWER[solution.status], solution.error]))


def _how_exact(solution: "Solution") -> str:
    if solution.explanation:
        return "computed with no model, and checked step by step"
    if solution.checks:
        return "computed with no model, and checked in a second way"
    is_tabled = solution.routing and "constant" in solution.routing.key_indicators
    return "taken from a table of constants, with no model" if is_tabled else "computed with no model"


def _agreement(solution: "Solution") -> str:
    method = next((f" ({other.method})" for other in solution.others if other.agrees), "")
    agreed = f"a second method{method} reached the same answer"
    if solution.plan and solution.plan.decided:
        agreed += " as your edited plan"
    if any(other.answer and not other.agrees for other in solution.others):
        agreed += " (another attempt did not)"
    forms = [each.detail for each in solution.checks if each.name == "form"]
    if caveats := _edited(solution) + _recalled(solution)[:1] + forms[:1]:
        return f"{agreed}, but {'; also, '.join(map(_clause, caveats))}"
    unmade = any(each.passed is None for each in solution.checks)
    return f"{agreed}, and {'no check failed' if unmade else 'every check passed'}"


def _edited(solution: "Solution") -> list[str]:
    steps = ", ".join(solution.plan.edited_steps) if solution.plan else ""
    return [f"That confirms the answer only, and not your own working for {steps}."] if steps else []


def _recalled(solution: "Solution") -> list[str]:
    return [each.detail for each in solution.checks if each.name == "givens" and each.passed is None]


def _doubt(solution: "Solution") -> str:
    """The first doubt, and any value that was recalled and not looked up."""
    named = list(dict.fromkeys([*solution.doubts[:1], *_recalled(solution)[:1]]))
    reasons = "; also, ".join(map(_clause, named)) or "nothing confirms it"
    more = " (more doubts are under Checks)" if set(solution.doubts) - set(named) else ""
    if solution.plan and solution.plan.decided:
        lead = "this follows from your changes, and"
    elif solution.plan and solution.plan.feedback:
        lead = "this follows from your feedback, and"
    elif any(each.confirmed for each in solution.answers):
        lead = "part of this may be wrong, because"
    else:
        lead = "this may be wrong, because"
    return f"{lead} {reasons}{more}"


def _clause(text: str) -> str:
    """Its sentences, to stand inside another. Of a long text, only the first."""
    sentences = re.split(r"(?<=[.!?])\s+(?=[A-Z])", text.removeprefix("Unresolved: ").strip())
    return "; ".join(map(_uncapitalised, sentences if len(text) <= _LONGEST_REASON else sentences[:1]))


def _uncapitalised(sentence: str) -> str:
    begins_with_a_word = re.match(r"(?!Quorum|\w+'s)(?:[A-Z][a-z]+|A) (?![=≈])", sentence)
    return (sentence[0].lower() + sentence[1:] if begins_with_a_word else sentence).rstrip(".")
