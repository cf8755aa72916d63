"""Have the solve graph answer one of the class's questions."""

from typing import Any, TypedDict

from langgraph.pregel import Pregel

from quorum.core.marking.posing import sameness
from quorum.errors import QuorumError
from quorum.nodes.grade.read_page import HOSTED_SECONDS
from quorum.nodes.solving import key_of, solve_aside
from quorum.nodes.stage import Node, stage
from quorum.schemas.grade import AnswerTask, Solved
from quorum.schemas.solution import Check
from quorum.tools.resources import Supplied
from quorum.tools.session import Session


class Update(TypedDict):
    solved: dict[str, Solved]


def find_answer_with(solver: Pregel[Any, Any, Any, Any]) -> Node[AnswerTask]:
    async def find_answer(task: AnswerTask, session: Session) -> Update:
        """Once for each distinct question. The solver sees no pupil's answer."""
        problem, options = task.solved.problem, session.run.options
        try:
            local = session.model("solver").is_local
            timeout = options.timeout or (None if local else HOSTED_SECONDS)
            limits = {"approve": False, "tier": None, "timeout": timeout}
            context = Supplied(session.resources, options.model_copy(update=limits), "", session.models)
            async with session.resources.processor_slots if local else session.resources.page_slots:
                solution = await solve_aside(solver, problem, context, session.emit, account=session.ledger)
        except QuorumError as error:
            return {"solved": {sameness(problem): Solved(problem=problem, error=str(error), may_retry=True)}}
        answer, computed = key_of(solution)
        solved = Solved(
            problem=problem,
            answer=answer,
            computed=computed,
            steps=solution.steps,
            confirmed=solution.status in ("exact", "confirmed"),
            disputed=next((check.detail for check in solution.checks if _disputes(check)), ""),
            error="" if answer else solution.error or "",
            may_retry=solution.resumable,
        )
        session.finished(f"{problem[:50]}: {answer or 'no answer'}")
        return {"solved": {sameness(problem): solved}}

    return stage(find_answer)


def _disputes(check: Check) -> bool:
    """A second route that only failed to finish disputes nothing. One that "gives 3, but" does."""
    has_other_answer = ", but" in check.detail.partition("gives")[2]
    return check.passed is False and (check.name != "second route" or has_other_answer)
