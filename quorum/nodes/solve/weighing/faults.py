"""Put each fault with the attempt that made it."""

from collections.abc import Sequence

from quorum.core.plans.faults import given_faults
from quorum.nodes.solve.attempts import (
    PLANS,
    has_values,
    is_a_doubt,
    is_sound,
    is_traced,
    method_of,
    objections,
    summary,
)
from quorum.nodes.solve.critique import NOT_AUDITED
from quorum.nodes.solve.plan_checks import COPYING
from quorum.nodes.solve.weighing.camps import Camp, Panel
from quorum.nodes.solve.weighing.confirmation import seconder
from quorum.schemas.plan import Finding, Plan
from quorum.schemas.solution import Check, OtherAttempt
from quorum.schemas.solve import Attempt, Route

_OF_THE_METHOD = ("laws", "audit", "limiting_case", "unused", COPYING)
"""Checks that fault a way of reaching an answer, and so every route that reached the same one."""


def unresolved(findings: Sequence[Finding]) -> list[Check]:
    """What critique still holds against a plan, as its failed checks."""
    names = {"laws": "laws", NOT_AUDITED: NOT_AUDITED}
    return [
        Check(name=names.get(each.kind, "audit"), passed=False, detail=f"Unresolved: {each.message}")
        for each in findings
    ]


def cleared(attempt: Attempt, panel: Panel) -> Attempt:
    """Tracing may not see how a program came by a number, such as the complement of a stated angle.

    If a sound plan reaches the same answer from the problem's own values, the number was right.
    """
    if attempt.route != "program" or is_sound(attempt, "givens"):
        return attempt
    if any(given_faults(Plan(knowns=attempt.declared), panel.facts.problem)):
        return attempt
    plans = (each for each in panel.attempts if each.route in PLANS and each.answers and each.can_confirm)
    if not any(is_traced(each) and not objections(each) and panel.agree(attempt, each) for each in plans):
        return attempt
    return attempt.model_copy(update={"checks": [each for each in attempt.checks if each.name != "givens"]})


def shared_slips(attempt: Attempt, camp: Camp) -> list[Check]:
    """Routes that agree with a misquoted or misapplied law have made the same slip."""
    own = {check.name for check in attempt.checks if check.passed is False}
    return [
        check.model_copy(
            update={"detail": f"{check.detail} That was in {method_of(each)}, with the same answer."}
        )
        for each in camp
        for check in each.checks
        if check.name in _OF_THE_METHOD and check.passed is False and check.name not in own
    ][:1]


def sound_routes(panel: Panel) -> list[Route]:
    """Those that need not be asked again, because the fault is the other's. If neither has one, both are."""
    plans = [each for each in panel.attempts if each.route in PLANS]
    programs = [each for each in panel.attempts if each.route == "program"]
    if not (plans and programs):
        return []
    plan, program = plans[-1], programs[-1]
    if not all(each.error or has_values(each) for each in (plan, program)):
        return []  # they differ on whether there is anything to calculate

    def is_at_fault(attempt: Attempt) -> bool:
        if attempt.error or not attempt.can_confirm or objections(attempt):
            return True
        return bool(shared_slips(attempt, panel.camp_of(attempt, plans)))

    if is_at_fault(plan) == is_at_fault(program):
        return []
    return ["program"] if is_at_fault(plan) else [*PLANS]


def other_attempts(panel: Panel, lead: Attempt | None) -> list[OtherAttempt]:
    """Each with its own doubts, and first the one that seconds the lead. Repeats are left out."""
    others = []
    first = lead and seconder(lead, panel.camp_of(lead, panel.usable()))
    for attempt in sorted(panel.attempts, key=lambda each: each is not first):
        if attempt is lead:
            continue
        agrees = bool(lead and attempt.answers and panel.agree(lead, attempt))
        doubts = [
            attempt.error,
            attempt.refusal,
            *(each.detail for each in attempt.checks if is_a_doubt(each)),
        ]
        if attempt.reading and not agrees:
            doubts.append(f"It read the question so: {attempt.reading}")
        other = OtherAttempt(
            method=method_of(attempt),
            answer=summary(attempt) if attempt.answers else "",
            agrees=agrees,
            doubts=list(dict.fromkeys(filter(None, doubts))),
        )
        if other not in others:
            others.append(other)
    return others
