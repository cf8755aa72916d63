"""The program route: one agent writes Python for the whole problem, and the sandbox runs it."""

import asyncio
from collections.abc import Sequence

from pydantic import Field

from quorum.core.errors import CoreError
from quorum.core.readable import readable
from quorum.nodes.prompting import DATA_RULE, SANDBOX_RULES, tagged
from quorum.nodes.solve.checks import check_answers, check_givens, match_asked
from quorum.nodes.solve.compact.writing import write
from quorum.nodes.solve.drafts import KnownDraft, Outcome, WordedDraft, worded
from quorum.nodes.solve.reading import Reading, describe_laws
from quorum.nodes.solve.routes.small import judge_small
from quorum.nodes.solve.routes.worked_plan import evaluate_plan
from quorum.nodes.values import from_output
from quorum.schemas.plan import Plan
from quorum.schemas.solve import Attempt, Try
from quorum.schemas.values import Value
from quorum.tools.models.choice import Role
from quorum.tools.models.failures import CallFailed, Unreachable
from quorum.tools.models.prompt import Prompt
from quorum.tools.session import Session

TRIES = 3

_SYSTEM = f"""\
Solve a physics or mathematics problem by writing a Python program. Leave all arithmetic to the program.

{SANDBOX_RULES}
- Set `result` to a dict with one entry for each thing asked, in order, and nothing else: \
`result = {{"final_speed": speed.to("m/s")}}`. An entry may also be a short string, such as a yes or no.
- Use the unit that is asked for. Give angles in degrees unless asked otherwise.
- Never make up a value. If the problem lacks one that is not a standard constant, say so.
- If it asks only for words or a proof, leave the program empty and give a worded answer.
- The listed laws were found by keyword. Use one only if its conditions hold.

{DATA_RULE}"""


class ProgramReply(Outcome):
    knowns: list[KnownDraft] = Field(description="Every value that the program starts from.")
    steps: list[str] = Field(description="The method, one short plain sentence a step, without results.")
    program: str
    worded_answers: list[WordedDraft] = Field(description="Only for parts that ask for words or a proof.")


async def try_program(
    reading: Reading, session: Session, role: Role, tries: Sequence[Try], round_: int
) -> Attempt | Try:
    """One try. A `Try` comes back when it failed and the agent has tries left."""
    sample = round_ * TRIES + len(tries)
    try:
        if session.profile(role).compact:
            attempt = await _compact(reading, session, role, tries, sample)
        else:
            attempt = await _free(reading, session, role, tries, sample)
    except Unreachable:
        raise
    except CallFailed as error:
        attempt = Attempt(route="program", error=str(error))
    fault = attempt.error or next((c.detail for c in attempt.checks if c.passed is False), None)
    if fault and len(tries) + 1 < TRIES:
        return Try(program=attempt.program, error=fault)
    return attempt


async def _free(reading: Reading, session: Session, role: Role, tries: Sequence[Try], sample: int) -> Attempt:
    question = tagged(problem=reading.problem, laws=describe_laws(reading.laws))
    for failed in tries:
        earlier = tagged(program=await session.ledger.text(failed.program), error=failed.error)
        question += f"\n\nAn earlier try failed. Put it right.\n{earlier}"
    reply = await session.ask_for(ProgramReply, role, Prompt(_SYSTEM, question, sample=sample))
    if refusal := reply.refusal():
        return Attempt(route="program", refusal=refusal)
    words = worded(reply.worded_answers)
    steps = [readable(step) for step in reply.steps]
    if words and not reply.program.strip():
        return Attempt(route="program", answers=words, steps=steps)
    attempt = await _run(reply.program, session)
    if attempt.error:
        return attempt
    answers = attempt.answers + words
    for answer, part in zip(answers, match_asked(answers, reading.question.asked), strict=True):
        if part and part.is_angle and answer.kind == "number" and not answer.unit:
            error = f'{answer.name} is an angle with no unit. Give it one, as in Q(x, "rad").to("deg").'
            return Attempt(route="program", error=error, program=attempt.program)
    givens = Plan(knowns=[known.known() for known in reply.knowns])
    checks = await asyncio.to_thread(lambda: check_givens(givens, reading) + check_answers(answers, reading))
    return attempt.model_copy(update={"answers": answers, "steps": steps, "checks": checks})


async def _compact(
    reading: Reading, session: Session, role: Role, tries: Sequence[Try], sample: int
) -> Attempt:
    """The agent is not shown the laws, which keeps it independent of the routes that rest on them."""
    mistake = tries[-1].error if tries else ""
    written = await write(reading, session, role, with_laws=False, mistake=mistake, sample=sample)
    if written.refusal:
        return Attempt(route="program", refusal=written.refusal)
    plan = written.plan()
    if written.words:
        return Attempt(route="program", answers=plan.worded_answers)
    attempt = await _run(written.program(), session)
    if attempt.error:
        return attempt
    if any(answer.kind == "words" for answer in attempt.answers):
        return Attempt(route="program", error="The answer is not a number.", program=attempt.program)
    shown = await asyncio.to_thread(evaluate_plan, "program", plan, reading)
    attempt = attempt.model_copy(update={"steps": shown.steps, "plan": plan, "variables": shown.variables})
    return await asyncio.to_thread(judge_small, attempt, reading)


async def _run(program: str, session: Session) -> Attempt:
    reference = await session.ledger.keep(program)
    execution = await session.execute(program)
    error = execution.error or (None if execution.outputs else "The program set no `result`.")
    answers: list[Value] = []
    if not error:
        try:
            answers = await asyncio.to_thread(lambda: [from_output(output) for output in execution.outputs])
        except CoreError as fault:
            error = f"The program's result cannot be used: {fault}"
    return Attempt(route="program", answers=answers, error=error, program=reference)
