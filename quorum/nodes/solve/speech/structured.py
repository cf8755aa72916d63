"""Speak to a large model: instructions in prose, and replies in JSON."""

from collections.abc import Sequence

from quorum.core.text.readable import readable
from quorum.nodes.prompting import tagged
from quorum.nodes.solve.laws import LAWS, describe_laws
from quorum.nodes.solve.revision import merge
from quorum.nodes.solve.speech import Refusal, Speech, Task, Written, conditions, instructions, programs
from quorum.nodes.solve.speech.drafts import (
    AuditReply,
    PlanDraft,
    RevisionDraft,
    RouteReply,
    principle_of,
)
from quorum.schemas.plan import Finding, Plan, Unknown
from quorum.schemas.solution import Routing
from quorum.schemas.solve import Assignment, Try
from quorum.tools.models.prompt import Prompt
from quorum.tools.session import Session


class Structured(Speech):
    async def route(self, problem: str, session: Session) -> Routing:
        prompt = Prompt(instructions.ROUTE, tagged(problem=problem))
        reply = await session.ask_for(RouteReply, "router", prompt)
        return Routing(
            tier=reply.tier,
            by="model",
            confidence=min(1.0, max(0.0, reply.confidence)),
            reasoning=readable(reply.reasoning),
            key_indicators=reply.key_indicators,
        )

    async def plan(self, task: Task, *, voted_on: bool) -> Plan | Refusal:
        question = tagged(problem=task.facts.problem, laws=describe_laws(task.laws))
        if not voted_on:
            question += "\n\nEvery calculate or derive step needs a formula."
        prompt = Prompt(instructions.PLAN, question, sample=task.sample)
        draft = await task.session.ask_for(PlanDraft, task.role, prompt)
        refusal = draft.refusal()
        return Refusal(refusal) if refusal else draft.plan()

    async def audit(self, task: Task, plan: Plan) -> list[Finding]:
        laws = f"{conditions.describe_uses(task.uses)}\n{describe_laws(task.laws)}".strip()
        question = tagged(problem=task.facts.problem, plan=_describe(plan), laws=laws)
        prompt = Prompt(instructions.AUDIT, question, sample=task.sample)
        reply = await task.session.ask_for(AuditReply, task.role, prompt)
        outputs = {step.output for step in plan.steps}
        breaches = [each for each in reply.findings if each.kind == LAWS]
        return [one for b in breaches for one in conditions.if_quoted(b.step, b.quote, b.message, task)] + [
            Finding(
                step=each.step if each.step in outputs else None,
                kind=each.kind,
                message=readable(each.message),
                by="audit",
            )
            for each in reply.findings
            if each not in breaches
        ]

    async def conditions(self, task: Task, plan: Plan) -> list[Finding]:
        return await conditions.read_all(task, plan, _describe(plan))

    async def revise(self, task: Task, plan: Plan, findings: Sequence[Finding]) -> Plan | Refusal:
        listed = "\n".join(f"{each.step or 'whole plan'} ({each.kind}): {each.message}" for each in findings)
        question = tagged(
            problem=task.facts.problem, plan=_describe(plan), findings=listed, laws=describe_laws(task.laws)
        )
        prompt = Prompt(instructions.REVISE, question, sample=task.sample)
        draft = await task.session.ask_for(RevisionDraft, task.role, prompt)
        if refusal := draft.refusal():
            return Refusal(refusal)
        changes = Plan(
            principle=principle_of(draft.steps),
            assumptions=draft.assumptions,
            knowns=[known.known() for known in draft.knowns],
            steps=[step.step() for step in draft.steps],
            unknowns=[Unknown(**unknown.model_dump()) for unknown in draft.unknowns],
            cases=[case.case() for case in draft.cases],
        )
        return merge(plan, changes, findings)

    async def program(self, task: Task, failed: Sequence[Try]) -> Written | Refusal:
        return await programs.for_problem(task, failed)

    async def step_program(self, assignment: Assignment, session: Session) -> str:
        return await programs.for_step(assignment, session)


def _describe(plan: Plan) -> str:
    """Extract steps only repeat the knowns."""
    steps = [step for step in plan.steps if step.kind != "extract"]
    return plan.model_copy(update={"steps": steps}).model_dump_json(exclude={"worded_answers"})
