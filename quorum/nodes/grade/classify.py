"""Find the distinct questions that neither the key nor the core can answer."""

import asyncio
from typing import TypedDict

from quorum.core.marking import cues
from quorum.core.marking.posing import core_answer, sameness
from quorum.nodes.grade.collate import Scripts, collated
from quorum.nodes.grade.items import PROBLEM_READ, Item
from quorum.nodes.stage import stage
from quorum.schemas.grade import GradeState
from quorum.tools.session import Session


class Update(TypedDict):
    wanted: list[str]


@stage
async def classify(state: GradeState, session: Session) -> Update:
    """Group the pages, correct each copy of a question by the others, and list what must be solved."""
    if not state.gradebook:
        read = sum(not page.error for page in state.pages.values())
        session.finished(f"read {read} of {len(state.pages)} pages")
    if not state.use_model or (state.decision or {}).get("action") in ("override", "approve", "rename"):
        return {"wanted": []}
    scripts = (await collated(state, session.ledger)).scripts
    return {"wanted": await asyncio.to_thread(_wanted, state, scripts)}


def _wanted(state: GradeState, scripts: Scripts) -> list[str]:
    items = (item for script in scripts.values() for item in script)
    distinct = {sameness(item.problem): item.problem for item in items if _is_for_a_model(item)}
    retry = bool(state.decision and state.decision.get("action") == "remark")
    return [
        problem
        for name, problem in distinct.items()
        if (name not in state.solved or (retry and state.solved[name].may_retry)) and not core_answer(problem)
    ]


def _is_for_a_model(item: Item) -> bool:
    """Not what was read badly, rests on a diagram, or was answered by nobody."""
    reading = item.reading
    is_whole = reading.problem_confidence >= PROBLEM_READ and not reading.has_diagram
    is_worded = cues.words_in(item.problem) > 1 or cues.is_instruction(item.problem)
    asks = is_worded and cues.has_digit(item.problem)
    return not (item.entry and item.entry.answer) and bool(reading.answer) and is_whole and asks
