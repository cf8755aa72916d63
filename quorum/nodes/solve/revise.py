"""Revise the steps of a plan that were flagged, and no others."""

from collections.abc import Sequence
from contextlib import suppress
from typing import TypedDict

from pydantic import Field

from quorum.core.errors import CoreError
from quorum.core.plans.order import needed_for
from quorum.core.units import read_unit
from quorum.nodes.prompting import DATA_RULE, tagged
from quorum.nodes.solve.attempts import filed
from quorum.nodes.solve.compact.writing import write
from quorum.nodes.solve.drafts import KnownDraft, Outcome, StepDraft, UnknownDraft, assemble
from quorum.nodes.solve.plan import STEP_RULES, Refusal, describe_plan
from quorum.nodes.solve.reading import Reading, describe_laws, read
from quorum.nodes.stage import limited_stage
from quorum.schemas.plan import Finding, Known, Plan, Revision, Step, Unknown
from quorum.schemas.solve import Attempt, SolveState
from quorum.tools.models.choice import Role
from quorum.tools.models.failures import CallFailed, Unreachable
from quorum.tools.models.prompt import Prompt
from quorum.tools.session import Session

_SYSTEM = f"""\
Repair a plan for solving a physics or mathematics problem, in answer to the findings against it.

- Give only what changes. A known or step replaces the one of its name. One with a new name is inserted.
- Change only what is flagged. Keep the names and units that later steps use.
{STEP_RULES}

{DATA_RULE}"""


class RevisionDraft(Outcome):
    assumptions: list[str] = Field(description="The whole list if it changes, and otherwise empty.")
    knowns: list[KnownDraft]
    steps: list[StepDraft]
    unknowns: list[UnknownDraft] = Field(description="The whole list if it changes, and otherwise empty.")


class Update(TypedDict, total=False):
    plan: Plan | None
    revisions: list[Revision]
    revisions_left: int
    attempts: dict[str, Attempt]


@limited_stage
async def revise(state: SolveState, session: Session) -> Update:
    """Mend the flagged steps."""
    assert state.plan is not None
    session.working("Revising the plan")
    reading, sample = await read(state.problem), len(state.revisions) + 1
    try:
        plan = await revise_plan(state.plan, state.findings, reading, session, "planner", sample=sample)
    except Unreachable:
        raise
    except CallFailed:
        plan = state.plan
    if isinstance(plan, Refusal):
        session.finished(plan.reason)
        return {"plan": None, "attempts": filed(Attempt(route="swarm", refusal=plan.reason), state.round)}
    revision = revision_of(state.plan, plan, state.findings)
    session.finished(f"changed {', '.join(revision.changed) or 'nothing'}")
    return {
        "plan": plan,
        "revisions": [*state.revisions, revision],
        "revisions_left": max(0, state.revisions_left - 1),
    }


async def revise_plan(
    plan: Plan, findings: Sequence[Finding], reading: Reading, session: Session, role: Role, *, sample: int
) -> Plan | Refusal:
    flagged = _open_to_change(plan, findings)
    if session.profile(role).compact:
        mistake = findings[0].message
        written = await write(reading, session, role, with_laws=True, mistake=mistake, sample=sample)
        # Compact lines declare no units, so a fault shows only in the last step that it reaches.
        return merge(plan, written.plan(), flagged and needed_for(flagged, plan.steps))
    listed = "\n".join(
        f"{finding.step or 'whole plan'} ({finding.kind}): {finding.message}" for finding in findings
    )
    question = tagged(
        problem=reading.problem, plan=describe_plan(plan), findings=listed, laws=describe_laws(reading.laws)
    )
    draft = await session.ask_for(RevisionDraft, role, Prompt(_SYSTEM, question, sample=sample))
    if refusal := draft.refusal():
        return Refusal(refusal)
    changes = Plan(
        assumptions=draft.assumptions,
        knowns=[known.known() for known in draft.knowns],
        steps=[step.step() for step in draft.steps],
        unknowns=[Unknown(**unknown.model_dump()) for unknown in draft.unknowns],
    )
    return merge(plan, changes, flagged)


def merge(plan: Plan, changes: Plan, flagged: set[str] | None) -> Plan:
    """Take the changes to flagged names, and the new names. With `flagged` None, take them all."""
    old = {step.output: step for step in plan.steps}

    def allowed(name: str) -> bool:
        return flagged is None or name in flagged or name not in old

    knowns = [known for known in changes.knowns if allowed(known.name)]
    steps = [
        _keeping_unit(step, old.get(step.output))
        for step in changes.steps
        if step.kind != "extract" and allowed(step.output)
    ]
    replaced = {known.name for known in knowns} | {step.output for step in steps}
    unknowns_open = flagged is None or any(unknown.name in flagged for unknown in plan.unknowns)
    return assemble(
        Plan(
            assumptions=changes.assumptions or plan.assumptions,
            knowns=[known for known in plan.knowns if known.name not in replaced] + knowns,
            unknowns=changes.unknowns if changes.unknowns and unknowns_open else plan.unknowns,
            steps=[step for step in plan.steps if step.output not in replaced] + steps,
            worded_answers=plan.worded_answers,
        )
    )


def _open_to_change(plan: Plan, findings: Sequence[Finding]) -> set[str] | None:
    """The flagged names, or None if the whole plan is. A bad known also opens the steps that use it."""
    if any(finding.step is None for finding in findings):
        return None
    flagged = {finding.step for finding in findings if finding.step}
    knowns = {known.name for known in plan.knowns}
    users = {step.output for step in plan.steps if flagged & knowns & set(step.inputs)}
    # A formula that does not balance may be right, and the unit of one of its knowns wrong.
    unbalanced = {finding.step for finding in findings if finding.kind == "dimensions"}
    suspects = {name for step in plan.steps if step.output in unbalanced for name in step.inputs} & knowns
    return flagged | users | suspects


def _keeping_unit(step: Step, old: Step | None) -> Step:
    """Later steps expect the old unit, unless its dimension was the mistake."""
    with suppress(CoreError):
        if old and old.unit != step.unit:
            before, after = read_unit(old.unit), read_unit(step.unit)
            if (before.dimension, before.offset, before.is_angle) == (
                after.dimension,
                after.offset,
                after.is_angle,
            ):
                return step.model_copy(update={"unit": old.unit})
    return step


def revision_of(before: Plan, after: Plan, findings: Sequence[Finding]) -> Revision:
    old, new = (
        {step.output: step for step in plan.steps} | {known.name: known for known in plan.knowns}
        for plan in (before, after)
    )
    changed = [name for name in new | old if old.get(name) != new.get(name)]
    was = {name: _definition(old[name]) for name in changed if name in old}
    return Revision(findings=list(findings), changed=changed, was=was)


def _definition(part: Step | Known) -> str:
    if isinstance(part, Known):
        return f"{part.value or 'a symbol'} {part.unit}".rstrip()
    return part.formula or part.goal
