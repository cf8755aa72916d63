"""What is done with a solve besides running it: a draft of its plan, its picture, and questions about it.

All of it is stored under the run's id, so any process can answer for it, and it is deleted with the run.
"""

import asyncio
import base64
import uuid
from collections.abc import Mapping
from datetime import UTC, datetime
from typing import TYPE_CHECKING, Any

from quorum.errors import InputError, RunConflict, UnknownRun
from quorum.nodes.followup import question
from quorum.nodes.followup.explanation import Explanation
from quorum.nodes.followup.rework import answers_of
from quorum.nodes.solve.approve import OUT_OF_DATE
from quorum.nodes.solve.edits import read_edit
from quorum.nodes.solve.facts import facts_of
from quorum.nodes.solve.routes.worked_plan import evaluate_plan
from quorum.schemas.followup import DraftCheck, Exchange
from quorum.schemas.plan import Plan
from quorum.schemas.progress import OnProgress, Progress
from quorum.schemas.runs import RunRecord
from quorum.schemas.solution import Solution
from quorum.schemas.solve import Run
from quorum.schemas.usage import Totals
from quorum.settings import checked_options
from quorum.tools.models.failures import CallFailed
from quorum.tools.models.gateway import LimitReached
from quorum.tools.models.prompt import digest
from quorum.tools.pages.uploads import upload_at
from quorum.tools.session import Session

if TYPE_CHECKING:
    from quorum.runs.runner import Runner

_MOST_EXCHANGES = 200
_PATIENCE = 300.0
"""How long a question waits for the one before it to be answered."""
_OUTDATED = "This was about an earlier reading or plan, not the solution as it now is."
MEANINGS = {
    ("question", "explained"): (
        "A model wrote this, and it may be wrong. Code only redid the arithmetic that it could read."
    ),
    ("question", "failed"): "No reply.",
    ("mine", "agrees"): "Your answer agrees with the solution.",
    ("mine", "differs"): "Your work parts from the solution.",
    ("mine", "unchecked"): "It could not be told whether your answer is the solution's.",
}


class FollowUps:
    def __init__(self, runner: "Runner") -> None:
        self._runner, self._catalogue, self._store = runner, runner.catalogue, runner.storage.store

    async def check_draft(
        self, record: RunRecord, plan: Plan, review: int | None, *, save: bool
    ) -> DraftCheck:
        """What the core makes of an edit to the plan that is waiting. One with faults is saved too."""
        waiting = (solution := await self._solution(record)).review
        if waiting is None:
            raise RunConflict("This problem has no plan that is waiting for a decision.")
        if review not in (None, waiting.number):
            raise RunConflict(OUT_OF_DATE)
        edit = await asyncio.to_thread(read_edit, waiting.plan, plan, solution.problem)
        if save:
            is_an_edit = edit.changed or edit.faults or plan.assumptions != waiting.plan.assumptions
            await self._catalogue.keep_draft(record.run_id, waiting.number, plan if is_an_edit else None)
        if edit.faults:
            return DraftCheck(faults=edit.faults, decided=edit.plan.decided if edit.changed else [])
        facts = await facts_of(solution.problem)
        answers = await asyncio.to_thread(
            lambda: answers_of(evaluate_plan("formulas", edit.plan, facts), facts)
        )
        return DraftCheck(decided=edit.plan.decided, answers=answers)

    async def image(self, record: RunRecord) -> tuple[bytes, str]:
        """The picture as it was taken in, without its metadata, and its media type."""
        if not record.image:
            raise UnknownRun("This problem has no picture.")
        ledger = await self._catalogue.ledger(record.run_id)
        url = await ledger.text((await upload_at(record.image, ledger)).picture)
        header, _, data = url.partition(";base64,")
        return base64.b64decode(data), header.removeprefix("data:")

    async def ask(
        self,
        record: RunRecord,
        text: str,
        limits: Mapping[str, Any],
        on_progress: OnProgress = None,
        key: str | None = None,
    ) -> Exchange:
        """Its calls count towards the run's limits, which `limits` replace for this question."""
        run_id = record.run_id
        options = checked_options(dict(record.options) | {k: v for k, v in limits.items() if v is not None})
        async with self._catalogue.claim_questions(run_id, _PATIENCE):
            if answered := await self._kept(run_id, key, text):
                return answered
            solution, earlier = await self._answered(await self._catalogue.get(run_id))
            ledger = await self._catalogue.ledger(run_id)

            def emit(event: Progress) -> None:
                if on_progress:
                    on_progress(event)

            session = Session(
                "ask", Run(id=run_id, options=options), self._runner.resources, ledger, emit, {}
            )
            calls_before = len(ledger.calls)
            await session.start_clock([question.ROLE])
            session.working("Answering the question")
            outcome: dict[str, Any]
            try:
                async with asyncio.timeout(ledger.clock.left):
                    reply = await question.answer(text, solution, earlier, session)
            except TimeoutError:
                outcome = {
                    "status": "failed",
                    "reply": f"The time limit of {ledger.clock.allowed:g} s was reached.",
                }
            except (CallFailed, LimitReached) as error:
                outcome = {"status": "failed", "reply": str(error)}
            else:
                outcome = {"status": "explained", "reply": reply.text, "steps": reply.steps}
                outcome["warnings"] = warnings_of(reply, solution)
            usage = Totals.of(ledger.calls[calls_before:])
            return await self._keep(solution, key, kind="question", text=text, usage=usage, **outcome)

    async def check_mine(self, record: RunRecord, text: str, key: str | None = None) -> Exchange:
        from quorum.nodes.followup.own_work import parting_of

        if answered := await self._kept(record.run_id, key, text):
            return answered
        solution, _ = await self._answered(record)
        async with self._runner.resources.processor_slots:
            parting = await asyncio.to_thread(parting_of, text, solution)
        await self._catalogue.get(record.run_id)  # nothing is kept for a run that was deleted meanwhile
        return await self._keep(solution, key, kind="mine", text=text, **vars(parting))

    async def exchanges(self, solution: Solution) -> list[Exchange]:
        """Oldest first."""
        items = await self._store.asearch(_exchanges(solution.run_id), limit=2 * _MOST_EXCHANGES)
        kept = sorted((Exchange(**item.value) for item in items), key=lambda each: each.created)
        current, outdated = ("", _digest_of(solution)), {"outdated": True, "meaning": _OUTDATED}
        return [each if each.about in current else each.model_copy(update=outdated) for each in kept]

    async def _solution(self, record: RunRecord) -> Solution:
        if record.kind != "solve":
            raise InputError("That is not a solved problem.")
        solution = await self._runner.result(record)
        assert isinstance(solution, Solution)
        return solution

    async def _answered(self, record: RunRecord) -> tuple[Solution, list[Exchange]]:
        """The solution, which must have an answer, and what has been asked about it."""
        require_answer(solution := await self._solution(record))
        earlier = await self.exchanges(solution)
        if len(earlier) >= _MOST_EXCHANGES:
            raise RunConflict(
                f"A solution takes at most {_MOST_EXCHANGES} questions. Solve it again to go on."
            )
        return solution, earlier

    async def _kept(self, run_id: str, key: str | None, text: str) -> Exchange | None:
        item = await self._store.aget(_exchanges(run_id), digest(key, text)) if key else None
        return Exchange(**item.value) if item else None

    async def _keep(self, solution: Solution, key: str | None, **fields: Any) -> Exchange:
        meaning = MEANINGS[fields["kind"], fields["status"]]
        fields |= {"meaning": meaning, "about": _digest_of(solution)}
        exchange = Exchange(run_id=solution.run_id, created=datetime.now(UTC), **fields)
        name = digest(key, exchange.text) if key else uuid.uuid4().hex
        await self._store.aput(
            _exchanges(solution.run_id), name, exchange.model_dump(mode="json"), index=False
        )
        return exchange


def require_answer(solution: Solution) -> None:
    if not solution.answers:
        state = {"paused": "is waiting for a decision", "running": "is still being solved"}
        raise RunConflict(
            f"This problem {state.get(solution.status, 'has no answer')}, so there is nothing to go on from."
        )


def warnings_of(reply: Explanation, solution: Solution) -> list[str]:
    warnings = []
    if reply.taken_out:
        warnings.append("The model made a false calculation. For other values, change the givens instead.")
    if reply.other_values:
        warnings.append(f"Not part of the solution, and only the model's: {', '.join(reply.other_values)}.")
    if solution.status == "unconfirmed":
        warnings.append("The solution itself is not confirmed.")
    return warnings


def _digest_of(solution: Solution) -> str:
    return digest(solution.problem, *solution.steps, *(each.text for each in solution.answers))


def _exchanges(run_id: str) -> tuple[str, ...]:
    return ("quorum", run_id, "exchanges")
