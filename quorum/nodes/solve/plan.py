"""Plan a hard problem: assumptions, knowns, unknowns and atomic steps."""

from dataclasses import dataclass
from typing import TypedDict

from quorum.nodes.prompting import DATA_RULE, tagged
from quorum.nodes.solve.attempts import filed
from quorum.nodes.solve.compact.writing import write
from quorum.nodes.solve.drafts import PlanDraft
from quorum.nodes.solve.reading import Reading, describe_laws, read
from quorum.nodes.stage import limited_stage
from quorum.schemas.plan import Plan
from quorum.schemas.solve import Attempt, SolveState, Try
from quorum.tools.models.choice import Role
from quorum.tools.models.failures import CallFailed, Unreachable
from quorum.tools.models.prompt import Prompt
from quorum.tools.session import Session

_TRIES = 3

STEP_RULES = """\
- Each step is atomic: one law or one operation, and one output with a new name.
- Write formulas as Python does, with `**`, `pi`, `sqrt`, `exp`, `log`, `sin`, `asin`, `abs`, `factorial` \
and `binomial`. They may also use `diff(f, x)`, `integrate(f, x, a, b)` and `limit(f, x, a)`.
- Formulas are worked with units. Put no conversion factor in one, and no bare number that has a unit: make \
that a known.
- A symbol, such as a variable of integration, is a known whose value is null.
- Never make up a value. If the problem lacks one that is not a standard constant, say so.
- The listed laws were found by keyword. Use one only if its conditions hold."""

_SYSTEM = f"""\
Plan the solution of a physics or mathematics problem. Do no arithmetic: code will work through the plan.

{STEP_RULES}
- Give each unknown the unit that is asked for, and angles in degrees unless asked otherwise.
- If the problem asks only for words or a proof, give a worded answer and no steps.

{DATA_RULE}"""


@dataclass(frozen=True)
class Refusal:
    reason: str


class Update(TypedDict, total=False):
    plan: Plan
    revisions_left: int
    tries: list[Try]
    attempts: dict[str, Attempt]


@limited_stage
async def plan(state: SolveState, session: Session) -> Update:
    """Break the problem into atomic steps."""
    session.working("Writing a plan")
    sample = state.round * _TRIES + len(state.tries)
    try:
        written = await write_plan(await read(state.problem), session, "planner", sample=sample)
    except Unreachable:
        raise
    except CallFailed as error:
        if len(state.tries) + 1 < _TRIES:
            return {"tries": [*state.tries, Try(error=str(error))]}
        ended = Attempt(route="swarm", error=f"No plan could be made. {error}")
    else:
        if isinstance(written, Refusal):
            ended = Attempt(route="swarm", refusal=written.reason)
        elif written.worded_answers and not written.unknowns:
            ended = Attempt(route="swarm", answers=written.worded_answers)
        else:
            session.finished(f"{len(written.steps)} steps")
            return {"plan": written, "tries": [], "revisions_left": state.run.options.max_revisions}
    return {"tries": [], "attempts": filed(ended, state.round)}


async def write_plan(
    reading: Reading, session: Session, role: Role, *, sample: int, agents_help: bool = True
) -> Plan | Refusal:
    if session.profile(role).compact:
        written = await write(reading, session, role, with_laws=True, mistake="", sample=sample)
        return Refusal(written.refusal) if written.refusal else written.plan()
    question = tagged(problem=reading.problem, laws=describe_laws(reading.laws))
    if not agents_help:
        question += "\n\nEvery calculate or derive step needs a formula."
    draft = await session.ask_for(PlanDraft, role, Prompt(_SYSTEM, question, sample=sample))
    refusal = draft.refusal()
    return Refusal(refusal) if refusal else draft.plan()


def describe_plan(plan: Plan) -> str:
    """For a prompt. Extract steps only repeat the knowns."""
    steps = [step for step in plan.steps if step.kind != "extract"]
    return plan.model_copy(update={"steps": steps}).model_dump_json(exclude={"worded_answers"})
