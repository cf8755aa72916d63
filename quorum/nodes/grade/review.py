"""Pause for the teacher, and add each decision to the log."""

from typing import Any, TypedDict

from langgraph.types import interrupt

from quorum.errors import InputError
from quorum.nodes.grade.amendments import amendments
from quorum.nodes.solve.approve import read_decision
from quorum.schemas.decision import Decision
from quorum.schemas.grade import GradeState
from quorum.schemas.gradebook import Amendment

_SHOWN = {"id", "problem", "student_answer", "expected_answer", "outcome", "review_reasons"}


class Update(TypedDict, total=False):
    decision: dict[str, Any]
    log: list[Amendment]
    cancelled: bool
    refusal: str | None


async def review(state: GradeState) -> Update:
    """Show the queries, and the marks that need a look."""
    assert state.gradebook is not None
    marks = [each.model_dump(include=_SHOWN) for each in state.gradebook.review]
    queries = [each.model_dump(mode="json", exclude_none=True) for each in state.gradebook.queries]
    shown = {"review": marks, "queries": queries, "error": state.refusal}
    answer = interrupt(shown, response_schema=Decision.model_json_schema())
    return {"decision": answer if isinstance(answer, dict) else {"action": answer}}


async def amend(state: GradeState) -> Update:
    """A decision that cannot be used changes nothing."""
    try:
        decision = read_decision(state.decision)
        log = await amendments(decision, state)
    except InputError as error:
        return {"refusal": str(error)}
    return {"log": [*state.log, *log], "cancelled": decision.action == "cancel", "refusal": None}
