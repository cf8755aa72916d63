"""The exact tier: the core answers what it wholly understands, and no model is loaded."""

import asyncio
import logging
import time
from typing import TypedDict

from quorum.core.bounds.errors import CoreError
from quorum.core.exact import ExactAnswer, ExactValue, answer_exactly
from quorum.core.exact.explanation import Line, explain
from quorum.nodes.quantities import from_text
from quorum.nodes.stage import stage
from quorum.schemas.options import Tier
from quorum.schemas.plan import Plan, Step, Unknown
from quorum.schemas.solution import Answer, Check, ExplainedStep, Routing
from quorum.schemas.solve import SolveState, Verdict
from quorum.tools.session import Session

_STEPS_CHECKED = "Each step was checked against the one before, and the last against the answer."
_NOT_UNDERSTOOD = "The exact tier did not understand the whole question. Choose no tier to let a model try."
_CORE_PLAN = Plan(
    unknowns=[Unknown(name="answer")],
    steps=[Step(kind="derive", output="answer", goal="The core works this out exactly, with no model")],
)
"""What a reviewer is shown."""


class Update(TypedDict, total=False):
    routing: Routing
    tier: Tier
    verdict: Verdict
    plan: Plan


@stage
async def exact(state: SolveState, session: Session) -> Update:
    """Answer with the core alone, if it understands the whole question and no other tier is set."""
    if state.verdict or state.run.options.tier not in (None, "exact"):
        return {}
    started = time.time()
    forced = state.run.options.tier == "exact"
    session.working("Reading the problem")
    try:
        found = await asyncio.to_thread(answer_exactly, state.problem)
    except CoreError as error:
        found, verdict = None, Verdict(status="failed", error=str(error))
    else:
        if not found and not forced:
            return {}
        verdict = Verdict(status="failed", error=_NOT_UNDERSTOOD)
    if found:
        verdict = _verdict(found, await asyncio.to_thread(_explanation, found, state.problem))
        session.finished("answered by the core, with no model")
    routing = Routing(
        tier="exact",
        by="setting" if forced else "core",
        confidence=1.0,
        reasoning="The tier was set." if forced else "The core understood the whole question.",
        key_indicators=[found.kind] if found else [],
        seconds=round(time.time() - started, 3),
    )
    update: Update = {"routing": routing, "tier": "exact", "verdict": verdict}
    if found and state.run.options.approve:
        update["plan"] = _CORE_PLAN
    return update


def _explanation(found: ExactAnswer, question: str) -> tuple[Line, ...]:
    """A fault in explaining an answer must not lose the answer."""
    try:
        return explain(found, question)
    except Exception:
        logging.getLogger(__name__).exception("The steps of an exact answer could not be written.")
        return ()


def _answer(found: ExactValue) -> Answer:
    answer = Answer(name=found.name, text=found.text, value=found.value, unit=found.unit, confirmed=True)
    if found.value is None:
        return answer.model_copy(update={"kind": from_text(found.name, found.text).kind})
    return answer.model_copy(update={"kind": "quantity" if found.unit else "number"})


def _verdict(found: ExactAnswer, lines: tuple[Line, ...]) -> Verdict:
    checks = [Check(name="exact", passed=True, detail=detail) for detail in found.checks]
    if lines:
        checks.append(Check(name="steps", passed=True, detail=_STEPS_CHECKED))
    return Verdict(
        status="exact",
        answers=[_answer(each) for each in found.answers],
        steps=[str(line) for line in lines or found.steps],
        explanation=[ExplainedStep(reason=line.reason, text=line.text, latex=line.latex) for line in lines],
        checks=checks,
    )
