"""The edit of a paused plan that has not been carried out: one that was saved, or sent and refused."""

from langgraph.store.base import BaseStore

from quorum.errors import RunConflict
from quorum.schemas.decision import Decision
from quorum.schemas.plan import Plan

_WOULD_DROP_DRAFT = (
    "You have changes to the plan that are saved and not yet sent. A new reading makes a new plan, so "
    "discard them first."
)
_WOULD_DROP_EDIT = (
    "You made changes to this plan. A new reading makes a new plan without them, so say that they may be "
    "discarded."
)


async def saved_draft(store: BaseStore, run_id: str, review: int) -> Plan | None:
    item = await store.aget(("quorum", run_id, "drafts"), "plan")
    return Plan(**item.value["plan"]) if item and item.value["review"] == review else None


async def save_draft(store: BaseStore, run_id: str, review: int, plan: Plan | None) -> None:
    """With no plan, the saved one is forgotten."""
    at = ("quorum", run_id, "drafts")
    if plan is None:
        await store.adelete(at, "plan")
    else:
        await store.aput(at, "plan", {"review": review, "plan": plan.model_dump(mode="json")}, index=False)


def with_draft(decision: Decision, draft: Plan | None, shown: Plan | None) -> Decision:
    """A draft goes along with an approval or a rejection that brings no plan of its own.

    Raises `RunConflict` for a decision that would drop an edit, unless it says that it may.
    """
    if decision.discard_draft:
        return decision
    if decision.action == "correct" and (draft or (shown and shown.decided)):
        raise RunConflict(_WOULD_DROP_DRAFT if draft else _WOULD_DROP_EDIT)
    if decision.action in ("approve", "reject") and decision.plan is None:
        return decision.model_copy(update={"plan": draft})
    return decision
