"""Criticise a plan: first the core's checks, then a model's audit."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable, Sequence
from inspect import isawaitable
from typing import TypedDict

from pydantic import BaseModel, Field

from quorum.core.laws import all_laws
from quorum.core.plans.faults import find_faults
from quorum.core.readable import readable
from quorum.nodes.prompting import DATA_RULE, tagged
from quorum.nodes.solve.plan import describe_plan
from quorum.nodes.solve.reading import Reading, describe_laws, read
from quorum.nodes.stage import Node, limited_stage
from quorum.schemas.plan import AuditKind, Finding, Plan
from quorum.schemas.solve import SolveState
from quorum.tools.models.failures import CallFailed, Unreachable
from quorum.tools.models.prompt import Prompt
from quorum.tools.session import Session

Critic = Callable[[str, Plan], Iterable[Finding] | Awaitable[Iterable[Finding]]]
"""A caller's own check of a plan, given the problem and the plan."""

NOT_AUDITED = "not_audited"
_TRIES = 2

_SYSTEM = f"""\
Audit a plan for solving a physics or mathematics problem. Code has already checked its names and \
dimensions. Look for these kinds of error:

- reference_frame: velocities, signs or coordinates mix frames, or a frame is not inertial.
- variable_mass: mass is held constant while it changes, as in a rocket or a leaking cart.
- conservation: energy or momentum is conserved where it is not, or a term is left out.
- approximation: a limit, such as small angles or low speeds, is used outside its range.
- units: a scale, a prefix, degrees for radians, or a temperature for a difference.
- physical_constraint: a boundary condition or constraint is ignored, or a law is used where it does not hold.
- dependency: a step uses the wrong input, a value is not the problem's, or the plan finds the wrong thing.

Hold the plan against the conditions of the listed laws. Report only errors that would change the answer, \
and none if the plan is sound.

{DATA_RULE}"""


class AuditFinding(BaseModel):
    kind: AuditKind
    message: str = Field(description="What is wrong, and how to put it right.")
    step: str | None = Field(description="The output or known at fault. null for the plan as a whole.")


class AuditReply(BaseModel):
    findings: list[AuditFinding]


class Update(TypedDict):
    findings: list[Finding]


def critique_with(critics: Sequence[Critic]) -> Node[SolveState]:
    @limited_stage
    async def critique(state: SolveState, session: Session) -> Update:
        """Find what is wrong with the plan."""
        assert state.plan is not None
        session.working("Checking the plan")
        findings = await core_findings(state.plan, state.problem)
        for critic in () if findings else critics:
            findings += await _ask(critic, state.problem, state.plan)
        # A plan that code can fault is revised anyway, so its audit waits for the revision.
        if not findings and state.run.options.audit and session.profile("critic").judges:
            session.working("Auditing the plan")
            findings = await _audit(state.plan, await read(state.problem), session)
        session.finished(" ".join(finding.message for finding in findings) or "no fault found")
        return {"findings": findings}

    return critique


async def _ask(critic: Critic, problem: str, plan: Plan) -> list[Finding]:
    found = await asyncio.to_thread(critic, problem, plan)  # it may block
    return [
        each.model_copy(update={"by": "critic"}) for each in (await found if isawaitable(found) else found)
    ]


async def core_findings(plan: Plan, problem: str) -> list[Finding]:
    if plan.worded_answers and not plan.unknowns:
        return []
    faults = await asyncio.to_thread(find_faults, plan, problem)
    return [Finding(step=fault.step, kind=fault.kind, message=fault.message) for fault in faults]


async def _audit(plan: Plan, reading: Reading, session: Session) -> list[Finding]:
    cited = {step.law for step in plan.steps}
    laws = list(dict.fromkeys([*(law for law in all_laws() if law.id in cited), *reading.laws]))
    question = tagged(problem=reading.problem, plan=describe_plan(plan), laws=describe_laws(laws))
    outputs = {step.output for step in plan.steps}
    for sample in range(_TRIES):
        try:
            reply = await session.ask_for(AuditReply, "critic", Prompt(_SYSTEM, question, sample=sample))
        except Unreachable:
            raise
        except CallFailed as error:
            failure = error
        else:
            return [
                Finding(
                    step=f.step if f.step in outputs else None,
                    kind=f.kind,
                    message=readable(f.message),
                    by="audit",
                )
                for f in reply.findings
            ]
    return [Finding(kind=NOT_AUDITED, message=f"The plan could not be audited. {failure}", by="audit")]
