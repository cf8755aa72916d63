"""The equations route: a model sets the problem up as a plan, and the core alone works through it."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from quorum.nodes.solve.checks import core_findings
from quorum.nodes.solve.laws import LAWS, examine, failed, has_unmatched_step
from quorum.nodes.solve.plan_checks import COPYING
from quorum.nodes.solve.routes.worked_plan import evaluate_plan
from quorum.nodes.solve.speech import Refusal, Task, Underspecified
from quorum.schemas.plan import Finding, Plan
from quorum.schemas.solution import Check
from quorum.schemas.solve import Attempt
from quorum.tools.models.failures import CallFailed

_REFUTING = ("limiting_case", "root", COPYING)
"""The other checks whose failure shows that an equation is wrong."""


async def by_equations(task: Task) -> Attempt:
    """With tries to spare, the model may mend the plan's form once, and its use of the laws once."""
    task.session.working("Setting up the equations")
    problem = task.facts.problem
    try:
        plan = await task.speech.plan(task, voted_on=False)
    except Underspecified as error:
        return Attempt(route="formulas", error=str(error), checks=[_without_givens(str(error))])
    if task.tries > 1 and not isinstance(plan, Refusal) and (findings := await core_findings(plan, problem)):
        plan = await task.speech.revise(replace(task, sample=task.sample + 1), plan, findings)
    if isinstance(plan, Refusal):
        return Attempt(route="formulas", refusal=plan.reason)
    attempt, findings = await _held_to_its_laws(await _worked(plan, task), task)
    if findings and task.tries > 1:
        with suppress(CallFailed):  # the attempt stands, with its failed check
            return await _mended(attempt, plan, findings, replace(task, sample=task.sample + 2))
    return attempt


async def _worked(plan: Plan, task: Task) -> Attempt:
    if findings := await core_findings(plan, task.facts.problem):
        invented = [each.message for each in findings if each.kind == "invented_given"]
        checks = [_without_givens(" ".join(invented))] if invented else []
        return Attempt(route="formulas", error=findings[0].message, plan=plan, checks=checks)
    return await asyncio.to_thread(evaluate_plan, "formulas", plan, task.facts)


async def _held_to_its_laws(attempt: Attempt, task: Task) -> tuple[Attempt, list[Finding]]:
    """What code finds is among the checks already. If that is nothing, a model reads the steps."""
    if attempt.error or not attempt.plan:
        return attempt, []
    findings, uses = await asyncio.to_thread(examine, attempt.plan, attempt.variables, task.facts)
    refuted = (each for each in attempt.checks if each.name in _REFUTING and each.passed is False)
    findings += [Finding(kind=each.name, message=each.detail) for each in refuted]
    if findings:
        return attempt, findings
    worked = attempt.plan, attempt.variables, task.facts.problem
    if not uses and not await asyncio.to_thread(has_unmatched_step, *worked):
        return attempt, []
    try:
        findings = await task.speech.conditions(replace(task, uses=uses), attempt.plan)
    except CallFailed as error:
        detail = f"The laws' conditions could not be held against the problem. {error}"
        checks = [*attempt.checks, Check(name="conditions", passed=None, detail=detail)]
    else:
        checks = [each for each in attempt.checks if each.name != LAWS or not findings] + failed(findings)
    return attempt.model_copy(update={"checks": checks}), findings


async def _mended(attempt: Attempt, plan: Plan, findings: Sequence[Finding], task: Task) -> Attempt:
    """A revision that cannot be worked, or that leaves a breach where it was, mends nothing."""
    task.session.working("Mending the equations")
    revised = await task.speech.revise(task, plan, findings)
    if isinstance(revised, Refusal) or revised == plan:
        return attempt
    again = await _worked(revised, task)
    is_breach = any(each.by != "core" for each in findings)
    if again.error or (is_breach and again.answers == attempt.answers):
        return attempt
    return (await _held_to_its_laws(again, task))[0]


def _without_givens(detail: str) -> Check:
    """It tells verification that the problem may lack data."""
    return Check(name="givens", passed=False, detail=detail)
