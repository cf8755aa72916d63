"""The program route: one agent writes Python for the whole problem, and the sandbox runs it."""

import asyncio
from collections.abc import Sequence
from dataclasses import replace

from quorum.core.bounds.errors import CoreError
from quorum.core.plans.sources import only_states, unsourced_in_program
from quorum.nodes.quantities import from_output
from quorum.nodes.solve.checks import check_answers, check_numbers
from quorum.nodes.solve.facts import Facts
from quorum.nodes.solve.speech import Refusal, Task, Written
from quorum.nodes.solve.tracing import check_program
from quorum.schemas.plan import Known
from quorum.schemas.solution import Check
from quorum.schemas.solve import Attempt, Try
from quorum.schemas.values import Value
from quorum.tools.models.failures import CallFailed, Unreachable
from quorum.tools.session import Session


async def by_program(task: Task) -> Attempt:
    """While it has tries left, the agent sees what went wrong and writes another."""
    failed: list[Try] = []
    while True:
        task.session.working(f"Try {len(failed) + 1} of {task.tries}" if failed else "Writing a program")
        try:
            attempt = await _try(replace(task, sample=task.sample * task.tries + len(failed)), failed)
        except Unreachable:
            raise
        except CallFailed as error:
            attempt = Attempt(route="program", error=str(error))
        fault = attempt.error or next((c.detail for c in attempt.checks if c.passed is False), None)
        if not fault or len(failed) + 1 == task.tries:
            return attempt.model_copy(update={"tries": failed})
        failed.append(Try(program=attempt.program, error=fault))


async def _try(task: Task, failed: Sequence[Try]) -> Attempt:
    written = await task.speech.program(task, failed)
    if isinstance(written, Refusal):
        return Attempt(route="program", refusal=written.reason)
    if written.words and not written.source.strip():
        return Attempt(route="program", answers=list(written.words), steps=list(written.steps))
    attempt = await _run(written.source, task.session)
    if attempt.error:
        return attempt
    answers = [*attempt.answers, *written.words]
    declared, checks = await asyncio.to_thread(_traced, written, task.facts)
    checks += await asyncio.to_thread(check_answers, answers, {})
    told = {"steps": list(written.steps), "reading": written.reading, "declared": declared}
    return attempt.model_copy(update={"answers": answers, "checks": checks, **told})


def _traced(written: Written, facts: Facts) -> tuple[list[Known], list[Check]]:
    if written.knowns is None and facts.is_algebra:
        stated = Check(name="computed", passed=None, detail="The program only states its result.")
        return [], [stated] if only_states(written.source) else []
    if written.knowns is None:
        return [], [check_numbers(unsourced_in_program(written.source, facts.mentions))]
    return check_program(written.source, written.knowns, facts)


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
