"""Where the grade graph goes next."""

from functools import partial
from typing import Literal

from langgraph.types import Send

from quorum.nodes.grade.redraw import regions_in_force
from quorum.schemas.grade import AnswerTask, GradeState, PageTask, Solved


def after_intake(state: GradeState) -> Literal["amend", "find_sheet"]:
    return "find_sheet" if state.decision is None else "amend"


def after_amend(state: GradeState) -> Literal["redraw", "classify"]:
    return "redraw" if state.sheet and state.sheet.regions != regions_in_force(state) else "classify"


def to_unread_pages(state: GradeState) -> list[Send] | Literal["classify"]:
    unread = [page for page in state.pages.values() if not page.reading and not page.error]
    batch = partial(
        PageTask, run=state.run, pages=len(state.pages), roster=state.roster, sheet=state.sheet_hash
    )
    tasks = [batch(page=page, send_pages=state.pages_may_leave) for page in unread]
    return [Send("read_page", task) for task in tasks] or "classify"


def after_classify(state: GradeState) -> list[Send] | Literal["mark"]:
    tasks = [AnswerTask(run=state.run, solved=Solved(problem=each)) for each in state.wanted]
    return [Send("find_answer", task) for task in tasks] or "mark"


async def gather(state: GradeState) -> None:
    """Wait for every answer."""


def after_gather(state: GradeState) -> list[Send] | Literal["mark"]:
    found = [each for each in state.solved.values() if each.answer and each.verification is None]
    return [Send("verify_answer", AnswerTask(run=state.run, solved=each)) for each in found] or "mark"


def after_mark(state: GradeState) -> Literal["review", "__end__"]:
    return "review" if state.gradebook and state.gradebook.status == "paused" else "__end__"
