"""The pause for approval, in the shapes that LangChain's `HumanInTheLoopMiddleware` sends and takes."""

import json
from contextlib import suppress
from typing import Any

from langgraph.types import interrupt

from quorum.errors import InputError
from quorum.nodes.solve.approve import pause_for_decision
from quorum.nodes.stage import stage
from quorum.schemas.decision import Review
from quorum.schemas.solve import SolveState
from quorum.tools.session import Session

ACTION = "carry_out_plan"
_ALLOWED = ["approve", "edit", "reject"]


@stage
async def approve(state: SolveState, session: Session) -> dict[str, Any]:
    """Show the plan, and act on the answer. One that cannot be used comes back here."""
    return await pause_for_decision(state, session, _ask)


def _ask(review: Review) -> dict[str, Any]:
    shown: dict[str, Any] = {"plan": (review.draft or review.plan).model_dump(mode="json")}
    if review.transcription:
        shown["reading"] = review.transcription.text
    answer = interrupt(
        {
            "action_requests": [{"name": ACTION, "args": shown, "description": _described(review)}],
            "review_configs": [{"action_name": ACTION, "allowed_decisions": _ALLOWED}],
        }
    )
    match answer:
        case {"decisions": [{"type": "approve"}]}:
            return {"action": "approve"}
        case {"decisions": [{"type": "reject", "message": str(feedback)}]} if feedback.strip():
            return {"action": "reject", "feedback": feedback}
        case {"decisions": [{"type": "reject"}]}:
            return {"action": "cancel"}
        case {"decisions": [{"type": "edit", "edited_action": {"args": dict(edited)}}]}:
            return _edit(shown, edited)
    raise InputError(
        f'Answer with one decision ({", ".join(_ALLOWED)}), as in {{"decisions": [{{"type": "approve"}}]}}.'
    )


def _edit(shown: dict[str, Any], edited: dict[str, Any]) -> dict[str, Any]:
    if not edited or edited.keys() - shown.keys():
        raise InputError(f"An edit's arguments are those that were shown: {', '.join(shown)}.")
    plan = edited.get("plan", shown["plan"])
    if isinstance(plan, str):  # a form sends each argument as text
        with suppress(ValueError):
            plan = json.loads(plan)
    if edited.get("reading", shown.get("reading")) == shown.get("reading"):
        return {"action": "edit", "plan": plan}
    if plan != shown["plan"]:
        raise InputError(
            "A new reading is planned afresh, so edit the reading first and the plan afterwards."
        )
    return {"action": "correct", "text": edited["reading"]}


def _described(review: Review) -> str:
    plan = review.draft or review.plan
    knowns = [f"{each.name} = {each.value} {each.unit}".strip() for each in plan.knowns if each.value]
    to_read = [each.goal or each.output for each in plan.steps if each.kind == "extract"]
    work = [each for each in plan.steps if each.kind != "extract"]
    steps = [": ".join(filter(None, [each.goal or each.output, each.formula])) for each in work]
    calls = {0: "no model calls", 1: "1 model call"}.get(review.expected_calls)
    paragraphs = [
        review.error,
        review.reason,
        review.problem,
        knowns and f"Given: {', '.join(knowns)}",
        to_read and f"To be read from the problem: {', '.join(to_read)}",
        "\n".join(f"{number}. {step}" for number, step in enumerate(review.steps or steps, 1)),
        *(f"Assumed: {each}" for each in plan.assumptions),
        *(f"Doubt: {each.message}" for each in review.findings),
        f"This should take {calls or f'{review.expected_calls} model calls'}. "
        "To stop, reject it with no message.",
    ]
    return "\n\n".join(each for each in paragraphs if each)
