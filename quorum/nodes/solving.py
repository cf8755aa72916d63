"""Run the solve graph from inside another, for an answer to mark against."""

from collections.abc import Callable, Sequence
from contextlib import aclosing
from dataclasses import replace
from typing import Any

from langgraph.pregel import Pregel

from quorum.schemas.progress import Progress
from quorum.schemas.solution import Answer, Solution
from quorum.schemas.solve import Attempt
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
    return (await attempts_aside(solver, problem, context, emit, account))[0]


async def attempts_aside(
    solver: Pregel[Any, Any, Any, Any],
    problem: str,
    context: Supplied,
    emit: Callable[[Progress], None],
    account: Ledger | None = None,
) -> tuple[Solution, dict[str, Attempt], str]:
    """The same, with every route's attempt and the key of the one that led. An attempt holds its program."""
    context = replace(context, run_id=new_run_id(), for_pupils=True)
    ledger = await context.resources.ledger(context.run_id, None)
    if account:
        ledger.charge_to(account)
    events: Any = solver.astream(
        {"problem": problem},
        context=context,
        stream_mode=["custom", "values"],
        output_keys=["solution", "attempts", "verdict"],
    )
    try:
        async with aclosing(events):
            async for mode, event in events:
                if mode == "values":
                    state = event
                elif not _may_tell_the_answer(event):
                    emit(event)
    finally:
        context.resources.release(context.run_id)
    attempts = {
        key: each.model_copy(update={"program": await ledger.text(each.program)})
        for key, each in state.get("attempts", {}).items()
    }
    return state["solution"], attempts, state["verdict"].attempt or ""


def _may_tell_the_answer(event: Progress) -> bool:
    """A pupil may be watching, and must see no stage's outcome, no working and no first answer."""
    return event.finished or event.reply is not None or event.first_answer is not None


def key_of(solution: Solution) -> tuple[str, str]:
    return key_in(solution.answers)


def key_in(answers: Sequence[Answer]) -> tuple[str, str]:
    """The answer as it is shown, and unrounded if it is one number."""
    only = answers[0] if len(answers) == 1 else None
    computed = f"{only.value:.12g} {only.unit or ''}".strip() if only and only.value is not None else ""
    return ", ".join(answer.text for answer in answers), computed
