"""Criticise a plan: first the core's checks, then a model's audit."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable, Sequence
from dataclasses import replace
from inspect import isawaitable
from typing import TypedDict

from quorum.nodes.solve.checks import core_findings
from quorum.nodes.solve.facts import Facts, facts_of
from quorum.nodes.solve.feedback import with_feedback
from quorum.nodes.solve.laws import Use, examine, laws_for, laws_in_view
from quorum.nodes.solve.routes.worked_plan import evaluate_plan
from quorum.nodes.solve.strategy import task_for
from quorum.nodes.stage import Node, limited_stage
from quorum.schemas.plan import Finding, Plan
from quorum.schemas.solve import SolveState
from quorum.tools.models.failures import CallFailed, Unreachable
from quorum.tools.session import Session

Critic = Callable[[str, Plan], Iterable[Finding] | Awaitable[Iterable[Finding]]]
"""A caller's own check of a plan, given the problem and the plan."""

NOT_AUDITED = "not_audited"
_TRIES = 2


class Update(TypedDict, total=False):
    findings: list[Finding]
    laws: list[str]


def critique_with(critics: Sequence[Critic]) -> Node[SolveState]:
    @limited_stage
    async def critique(state: SolveState, session: Session) -> Update:
        """Find what is wrong with the plan."""
        if state.plan is None or state.halt:
            return {}
        session.working("Checking the plan")
        laws = await asyncio.to_thread(laws_in_view, [state.plan])
        facts = await facts_of(state.problem)
        findings = await core_findings(state.plan, facts.problem)
        uses: list[Use] = []
        if not findings:
            findings, uses = await asyncio.to_thread(_examined, state.plan, facts)
        for critic in () if findings else critics:
            findings += await _ask(critic, facts.problem, state.plan)
        # A plan that code can fault is revised anyway, so its audit waits for the revision.
        if not findings and state.run.options.audit:
            session.working("Auditing the plan")
            findings = await _audit(state.plan, with_feedback(facts, state), laws, uses, session)
        session.finished(" ".join(finding.message for finding in findings) or "no fault found")
        return {"findings": findings, "laws": laws}

    return critique


def _examined(plan: Plan, facts: Facts) -> tuple[list[Finding], list[Use]]:
    """Its formulas give the values that the laws' ranges are tested on, as far as they reach."""
    return examine(plan, evaluate_plan("formulas", plan, facts).variables, facts)


async def _ask(critic: Critic, problem: str, plan: Plan) -> list[Finding]:
    found = await asyncio.to_thread(critic, problem, plan)  # it may block
    return [
        each.model_copy(update={"by": "critic"}) for each in (await found if isawaitable(found) else found)
    ]


async def _audit(
    plan: Plan, facts: Facts, laws: Sequence[str], uses: Sequence[Use], session: Session
) -> list[Finding]:
    others = laws_for([each for each in laws if all(each != use.match.law.id for use in uses)])
    for sample in range(_TRIES):
        task = task_for(facts, session, "critic", sample=sample, laws=others)
        try:
            return await task.speech.audit(replace(task, uses=uses), plan)
        except Unreachable:
            raise
        except CallFailed as error:
            failure = error
    return [Finding(kind=NOT_AUDITED, message=f"The plan could not be audited. {failure}", by="audit")]
