"""File and describe attempts."""

from quorum.nodes.quantities import show
from quorum.nodes.solve.facts import Facts
from quorum.nodes.solve.presentation import in_asked_units, present
from quorum.schemas.solution import Check
from quorum.schemas.solve import Attempt, Route
from quorum.tools.session import Session

ROUTE_NAMES: dict[Route, str] = {
    "argument": "working in words",
    "program": "a program run in the sandbox",
    "formulas": "equations solved by the core",
    "laws": "a chain of laws found by the core",
    "swarm": "a plan voted on step by step",
    "narration": "working in words, recalculated by the core",
}
PLANS: tuple[Route, ...] = ("formulas", "swarm")
"""These rest on one choice of equations, whether or not agents voted on the steps."""
ASSUMPTIONS = "assumptions"
_ONLY_INFORM = ("givens", "unused", "arithmetic", "limiting_case", ASSUMPTIONS)
"""Checks that may be left open: a value is assumed, a given is spare, or there was nothing to test."""


def method_of(attempt: Attempt) -> str:
    if attempt.route == "narration" and not attempt.variables:
        return "working in words"
    return ROUTE_NAMES.get(attempt.route, f"the {attempt.route} route")


def filed(attempt: Attempt, round_: int) -> dict[str, Attempt]:
    return {f"{round_}:{attempt.route}": attempt.model_copy(update={"round": round_})}


def summary(attempt: Attempt) -> str:
    if not attempt.answers:
        return f"no answer. {attempt.refusal or attempt.error}"
    return ", ".join("in words" if answer.kind == "words" else show(answer) for answer in attempt.answers)


def is_sound(attempt: Attempt, *names: str) -> bool:
    """Whether it passes the named checks, or all of them."""
    return all(check.passed is not False for check in attempt.checks if not names or check.name in names)


def is_objection(check: Check) -> bool:
    """A check that did not settle is no pass."""
    return check.passed is False or (check.passed is None and check.name not in _ONLY_INFORM)


def is_a_doubt(check: Check) -> bool:
    """Whether it is worth saying against an attempt. A given that is merely spare may have cancelled."""
    return check.passed is False or (check.passed is None and check.name != "unused")


def objections(attempt: Attempt) -> list[str]:
    return [check.detail for check in attempt.checks if is_objection(check)]


def has_values(attempt: Attempt) -> bool:
    return any(answer.kind != "words" for answer in attempt.answers)


def are_unlike(first: Attempt, second: Attempt) -> bool:
    """Whether one can confirm the other."""
    return first.route != second.route and not (first.route in PLANS and second.route in PLANS)


def is_traced(attempt: Attempt) -> bool:
    """Whether every value that it starts from is in the problem or in Quorum's tables."""
    return all(check.passed for check in attempt.checks if check.name == "givens")


def announce(attempt: Attempt, facts: Facts, session: Session) -> None:
    """Show an answer before it is checked, unless it may rest on data that the model made up."""
    computed = [each for each in attempt.answers if each.kind != "words"]
    if computed and attempt.can_confirm and is_sound(attempt) and is_traced(attempt):
        converted = in_asked_units(computed, facts, attempt.plan)
        session.first_answer(", ".join(present(each, facts).text for each in converted))
