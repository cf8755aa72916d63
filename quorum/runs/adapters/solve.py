"""A solve: it can pause for its plan to be approved, go on after any stop, and be forked."""

import asyncio
from collections.abc import Mapping, Sequence
from contextlib import nullcontext
from typing import Any

from langgraph.graph import END
from langgraph.types import Command, StateSnapshot

from quorum.errors import InputError, RunConflict
from quorum.graphs import solve
from quorum.nodes.followup.rework import reworked
from quorum.nodes.solve.approve import NO_PICTURE, corrected, read_decision
from quorum.nodes.solve.edits import usable_edit, with_names
from quorum.nodes.solve.facts import facts_of
from quorum.nodes.solve.finish import solution_so_far
from quorum.nodes.solve.intake import clean_problem
from quorum.nodes.solve.revision import revision_of
from quorum.nodes.solve.saved_draft import with_draft
from quorum.runs import history
from quorum.runs.adapters import NOTHING_TO_DO, Resumable
from quorum.runs.followups import require_answer
from quorum.runs.runner import Runner
from quorum.runs.submissions import ToFork, ToRework, ToSolve
from quorum.schemas.decision import Decision, Review
from quorum.schemas.plan import Plan
from quorum.schemas.progress import OnProgress
from quorum.schemas.runs import RunRecord
from quorum.schemas.solution import Solution
from quorum.schemas.solve import Run, SolveState
from quorum.tools.models.ledger import Ledger
from quorum.tools.pages.uploads import keep_image, open_problem

_KEPT_WITH_A_NEW_PLAN = ("problem", "image", "typed", "transcription", "routing")


class Solving(Resumable[Solution]):
    def __init__(self, runner: Runner) -> None:
        super().__init__(runner)
        self.graph = solve.build(self.storage.checkpointer, self.storage.store, critics=runner.critics)

    async def take_in(
        self, record: RunRecord, work: ToSolve | ToFork | ToRework, on_progress: OnProgress
    ) -> RunRecord:
        if isinstance(work, ToFork):
            return await self._fork(record, work)
        if isinstance(work, ToRework):
            return await self._rework(record, work)
        async with nullcontext() if work.image is None else self.resources.processor_slots:
            opened = await open_problem(work.image, work.page)
        # Only a reference is the graph's input, or the picture would be copied into the first checkpoints.
        image = await keep_image(opened, Ledger(record.run_id, self.storage.store)) if opened else None
        return await self.catalogue.put(
            record, problem=work.problem, image=image, options=work.options, models=self.models_now()
        )

    async def check_decision(self, decision: Decision | None, now: Solution) -> None:
        run_id = now.run_id
        if decision and decision.action == "correct" and not decision.marks and not now.review:
            if not (await self.catalogue.get(run_id)).image:
                raise InputError(NO_PICTURE)
            clean_problem(decision.text)
            return
        if not now.resumable:
            raise RunConflict(f"Run {run_id} has finished ({now.status}).")
        # An approval may be repeated, by a caller who cannot know whether it arrived before a crash.
        if decision and not now.review and (decision.action != "approve" or decision.plan):
            raise RunConflict(f"Run {run_id} is not waiting for a decision. It can only be continued.")

    def completed(self, decision: Decision, now: Solution) -> Decision:
        review = now.review
        return with_draft(decision, review.draft if review else None, review.plan if review else now.plan)

    async def next_input(self, record: RunRecord, on_progress: OnProgress) -> Any:
        snapshot = await self.snapshot(record.run_id)
        decision = self.pending(record, snapshot)
        if decision and decision.action == "correct" and not snapshot.interrupts:
            await self._start_again(record, snapshot, decision.text)
            return None
        if not history.has_begun(snapshot):
            if snapshot.created_at:  # it was killed during intake
                await self.storage.checkpointer.adelete_thread(record.run_id)
            return {"problem": record.problem, "image": record.image}
        if snapshot.interrupts:
            return Command(resume=decision.model_dump(mode="json")) if decision else NOTHING_TO_DO
        if (solution := snapshot.values.get("solution")) and not solution.resumable:
            return NOTHING_TO_DO
        if _is_stopped(snapshot):
            # The stages that were stopped run again. The ledger answers the calls that they had finished.
            earlier = await history.checkpoints(self.graph, record.run_id)
            if sound := [each for each in earlier if each.next and not _is_stopped(each)]:
                await history.branch(self.graph, sound[-1], record.run_id, {})
        return None

    async def conclude(self, record: RunRecord, state: Mapping[str, Any]) -> Solution:
        solution = await super().conclude(record, state)
        if solution.review:
            await self.resources.rest_sandbox()
        return solution

    async def result(self, record: RunRecord, *, running: bool) -> Solution:
        snapshot, ledger = await self.snapshot(record.run_id), await self.catalogue.ledger(record.run_id)
        state = history.state_of(snapshot, record)
        if record.status == "cancelled":
            return solution_so_far(state, ledger, "cancelled")
        if running:
            return solution_so_far(state, ledger, "running")
        if state.solution:
            return state.solution.model_copy(update={"based_on": record.based_on})
        if snapshot.interrupts:
            review = Review(**snapshot.interrupts[0].value)
            draft = await self.catalogue.draft(record.run_id, review.number)
            waiting = {"review": review.model_copy(update={"draft": draft}), "resumable": True}
            return solution_so_far(state, ledger, "paused").model_copy(update=waiting)
        stopped = {"error": record.error or history.INTERRUPTED, "resumable": True}
        return solution_so_far(state, ledger, "failed").model_copy(update=stopped)

    def summary(self, result: Solution) -> dict[str, Any]:
        answer = ", ".join(each.text for each in result.answers)
        return super().summary(result) | {"problem": result.problem, "answer": answer}

    async def _start_again(self, record: RunRecord, snapshot: StateSnapshot, text: str) -> None:
        """Put a corrected reading into a run that is not paused, as `approve` does for one that is."""
        thread = history.thread(record.run_id)
        state = history.state_of(snapshot, record).model_copy(update={"image": record.image})
        if not history.has_begun(snapshot):
            state = state.model_copy(update={"typed": record.problem})
        if snapshot.next:  # the stages that it was stopped at must not run
            await self.graph.aupdate_state(thread, None, as_node=END)
        await self.graph.aupdate_state(thread, corrected(state, text), as_node="approve")

    async def _rework(self, record: RunRecord, work: ToRework) -> RunRecord:
        """Ready a new run that has its answer already, and has only to finish."""
        first = await self.catalogue.get(work.run_id)
        if first.kind != "solve":
            raise InputError("Only a solved problem has givens to change.")
        require_answer(await self.result(first, running=await self.catalogue.is_running(first.run_id)))
        before = history.state_of(await self.snapshot(first.run_id), first)
        run, facts = Run(id=record.run_id, options=first.options), await facts_of(before.problem)
        state = await asyncio.to_thread(reworked, before, work.givens, facts, run)
        inherited = {name: getattr(first, name) for name in ("owner", "options", "models")}
        record = await self.catalogue.put(record, **inherited, problem=state.problem, based_on=first.run_id)
        await self.graph.aupdate_state(history.thread(run.id), dict(state), as_node="verify")
        return record

    async def _fork(self, record: RunRecord, work: ToFork) -> RunRecord:
        """Ready a new run to go on from a checkpoint of another."""
        parent = await self.catalogue.get(work.run_id)
        if parent.kind != "solve":
            raise InputError("Only a solve can be forked. To mark a batch again, resume it with a new key.")
        plan = None if work.plan is None else read_decision({"action": "edit", "plan": work.plan}).plan
        source = _chosen(await history.checkpoints(self.graph, parent.run_id), work.checkpoint)
        before = history.state_of(source, parent)
        if not source.next and not plan:
            raise InputError("Nothing follows that checkpoint. Choose an earlier one, or give a plan.")
        if plan and before.image and before.problem == before.typed:
            raise InputError("The picture was not read by that checkpoint. Choose a later one for a plan.")
        shown = before.plan or (await self.result(parent, running=False)).plan or Plan()
        edit = await asyncio.to_thread(usable_edit, shown, plan, before.problem) if plan else None

        inherited = {
            name: getattr(parent, name) for name in ("problem", "image", "owner", "options", "models")
        }
        record = await self.catalogue.put(record, **inherited, forked_from=parent.run_id)
        run, store = Run(id=record.run_id, options=record.options), self.storage.store
        await Ledger(run.id, store).copy_texts(Ledger(parent.run_id, store))
        if edit:
            edited = edit.plan
            revisions = [*before.revisions, revision_of(shown, edited, [])]
            kept = {name: getattr(before, name) for name in _KEPT_WITH_A_NEW_PLAN}
            kept["proposed"] = with_names(before.proposed or shown, edit.renamed)
            state = SolveState(**kept, revisions=revisions, run=run, tier="hard", plan=edited, approved=True)
            await self.graph.aupdate_state(history.thread(run.id), dict(state), as_node="approve")
        else:
            await history.branch(self.graph, source, run.id, {"run": run})
        return record


def _is_stopped(snapshot: StateSnapshot) -> bool:
    return bool(snapshot.values.get("halt") or snapshot.values.get("outage"))


def _chosen(snapshots: Sequence[StateSnapshot], checkpoint: int | str | None) -> StateSnapshot:
    if not snapshots:
        raise InputError("That run has no checkpoint yet. Resume it.")
    if checkpoint is None:
        planned = [each for each in snapshots if {"approve", "swarm"} & set(each.next)]
        return planned[-1] if planned else snapshots[0]
    for number, each in enumerate(snapshots, 1):
        if str(checkpoint) in (str(number), history.checkpoint_id(each)):
            return each
    raise InputError(f"There is no checkpoint {checkpoint!r}. This run has 1 to {len(snapshots)}.")
