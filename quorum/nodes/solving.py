"""Run the solve graph from inside another, for an answer to mark against."""

from collections.abc import Callable
from contextlib import aclosing
from dataclasses import replace
from typing import Any

from langgraph.pregel import Pregel

from quorum.schemas.progress import Progress
from quorum.schemas.solution import Solution
from quorum.tools.models.ledger import Ledger
from quorum.tools.resources import Supplied, new_run_id


async def solve_aside(
    solver: Pregel[Any, Any, Any, Any],
    problem: str,
    context: Supplied,
    emit: Callable[[Progress], None],
    account: Ledger | None = None,
) -> Solution:
    """It leaves nothing behind but its calls, which go to `account` if there is one."""
    context = replace(context, run_id=new_run_id(), for_pupils=True)
    ledger = await context.resources.ledger(context.run_id, None)
    if account:
        ledger.charge_to(account)
    events: Any = solver.astream({"problem": problem}, context=context, stream_mode=["custom", "values"])
    try:
        async with aclosing(events):
            async for mode, event in events:
                if mode == "values":
                    solution: Solution = event.get("solution")
                elif not _may_tell_the_answer(event):
                    emit(event)
    finally:
        context.resources.release(context.run_id)
    return solution


def _may_tell_the_answer(event: Progress) -> bool:
    """A pupil may be watching, and must see no stage's outcome, no working and no first answer."""
    return event.finished or event.reply is not None or event.first_answer is not None


def key_of(solution: Solution) -> tuple[str, str]:
    """The answer as it is shown, and unrounded if it is one number."""
    only = solution.answers[0] if len(solution.answers) == 1 else None
    computed = f"{only.value:.12g} {only.unit or ''}".strip() if only and only.value is not None else ""
    return ", ".join(answer.text for answer in solution.answers), computed
