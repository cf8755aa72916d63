"""The checks that one route's answers must pass on their own."""

import asyncio
from collections.abc import Mapping, Sequence

from quorum.core.expressions.quantity import format_number, format_quantity
from quorum.core.plans.faults import find_faults, given_faults
from quorum.core.plans.givens import looked_up, origin, quantity_of
from quorum.core.plans.held import entries
from quorum.core.plans.plausibility import impossibility
from quorum.nodes.quantities import quantity, show
from quorum.nodes.solve.attempts import ASSUMPTIONS
from quorum.nodes.solve.facts import Facts
from quorum.nodes.solve.shifted_changes import shifted_changes
from quorum.schemas.plan import Finding, Plan
from quorum.schemas.solution import Check
from quorum.schemas.values import Value

_TRACED = "Every starting value is in the problem or is a known constant."


async def core_findings(plan: Plan, problem: str) -> list[Finding]:
    if plan.worded_answers and not plan.unknowns:
        return []
    faults = await asyncio.to_thread(find_faults, plan, problem)
    findings = [Finding(step=fault.step, kind=fault.kind, message=fault.message) for fault in faults]
    return findings + await asyncio.to_thread(shifted_changes, plan, problem)


def check_answers(answers: Sequence[Value], meanings: Mapping[str, str]) -> list[Check]:
    """`meanings` has what the model says that each answer is, by name."""
    numbers = [answer for answer in answers if answer.kind == "number"]
    impossible = [
        f"{show(answer)} is not possible: {reason}."
        for answer in numbers
        if (reason := impossibility(quantity(answer), f"{answer.name} {meanings.get(answer.name, '')}"))
    ]
    detail = " ".join(impossible) or "Every value is finite and physically possible."
    return [Check(name="possible", passed=not impossible, detail=detail)] if numbers else []


def check_possible(answers: Sequence[Value], plan: Plan) -> list[Check]:
    """With a person's values, an answer that some situation has may still not be this one's."""
    checks = check_answers(answers, {each.name: each.meaning for each in plan.unknowns})
    if not any(each.source == "person" for each in plan.knowns):
        return checks
    unproven = Check(name=ASSUMPTIONS, passed=None, detail=not_established(plan))
    return [*(each for each in checks if not each.passed), unproven]


def not_established(plan: Plan) -> str:
    assumed = "; ".join(each.rstrip(".") for each in plan.assumptions)
    return f"The plan's assumptions were not established for the new values{assumed and f' ({assumed})'}."


def check_numbers(unsourced: Sequence[float]) -> Check:
    """For working or a program, which has bare numbers in place of a list of givens."""
    if not unsourced:
        return Check(name="givens", passed=True, detail=_TRACED)
    values = ", ".join(format_number(each, 6) for each in unsourced)
    return Check(
        name="givens", passed=None, detail=f"The model brought in {values}, which the problem does not state."
    )


def check_givens(plan: Plan, facts: Facts) -> list[Check]:
    if faults := list(given_faults(plan, facts.problem)):
        return [Check(name="givens", passed=False, detail=" ".join(fault.message for fault in faults))]
    valued = [known for whole in plan.knowns for known in entries(whole) if known.value is not None]
    origins = [(known, origin(known, facts.mentions)) for known in valued]
    recalled = [known for known, source in origins if source == "recalled"]
    tabled = dict.fromkeys(looked_up(known) for known, source in origins if source == "constant")
    edited = [f"{each.name} = {each.value} {each.unit}".strip() for each in valued if each.source == "person"]
    said = [f"You set {', '.join(edited)}."] if edited else []
    if recalled:
        values = ", ".join(f"{k.meaning or k.name} = {format_quantity(quantity_of(k), 6)}" for k in recalled)
        said.append(f"A model recalled {values}; Quorum's tables lack it, so it is an assumption.")
    else:
        said.append(_TRACED.replace("Every", "Every other") if edited else _TRACED)
    if tabled:
        said.append(f"The tables have: {'; '.join(filter(None, tabled))}.")
    return [Check(name="givens", passed=None if recalled else True, detail=" ".join(said))] if valued else []
