"""A conversation: one run, which each message advances by a turn."""

import asyncio
import time
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager
from datetime import UTC, datetime
from typing import Any, ClassVar, cast
from weakref import WeakValueDictionary

from quorum.core.tutoring.screening import is_exact_problem
from quorum.errors import QuorumError
from quorum.graphs import tutor
from quorum.nodes.tutor.intake import cleaned, cleaned_input
from quorum.nodes.tutor.screen import SuppliedTurn
from quorum.offline import as_text
from quorum.runs import history
from quorum.runs.adapters import Adapter
from quorum.runs.catalogue import CONVERSATION_PREFIX, SPARES
from quorum.runs.runner import Runner
from quorum.runs.submissions import ToTutor
from quorum.runs.transcripts import keep_lines, read_lines, said_in
from quorum.schemas.progress import OnProgress
from quorum.schemas.runs import RunRecord, Transcript
from quorum.schemas.tutor import Conversation, TutorOptions, TutorTurn
from quorum.tools.models.prompt import digest
from quorum.tools.resources import new_run_id
from quorum.tools.storage.threads import thread_ids

_TURNS_BETWEEN_TRIMS = 15
_PATIENCE = 1000.0
"""Another process may be finding the problem's answer, which can take as long as a solve does."""


class Tutoring(Adapter):
    streaming: ClassVar = {"durability": "exit"}

    def __init__(self, runner: Runner) -> None:
        super().__init__(runner)
        self.graph = tutor.build(self.storage.checkpointer, self.storage.store)
        self._safeguarding = runner.safeguarding
        self._queues: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    def run_id(self, work: ToTutor, owner: str) -> str:
        return run_id_of(work.conversation_id, owner)

    @asynccontextmanager
    async def claim(self, run_id: str) -> AsyncIterator[None]:
        """Messages wait their turn, in order of arrival within a process."""
        in_order = self._queues.setdefault(run_id, asyncio.Lock())
        async with in_order, self.catalogue.claim(run_id, patience=_PATIENCE):
            yield

    async def refuse(self, work: ToTutor, error: QuorumError, on_progress: OnProgress) -> TutorTurn:
        return await self._safeguarding.support_or_raise(vars(work), error, on_progress)

    async def take_in(self, record: RunRecord, work: ToTutor, on_progress: OnProgress) -> RunRecord:
        answer = None if work.answer is None else as_text(work.answer)
        stored_as = _stored_id(work.conversation_id, record.owner)
        given = cleaned_input(vars(work) | {"conversation_id": stored_as, "answer": answer})
        if spare := await self.storage.store.aget(SPARES, record.run_id):
            await self._rewrite(record.run_id, Conversation(**spare.value))
        record = await self._record(work.conversation_id, record.owner)
        return record.model_copy(update={"given": given})

    def context(self, record: RunRecord) -> SuppliedTurn:
        return SuppliedTurn(self.resources, TutorOptions(), new_run_id(), known_as=record.conversation_id)

    async def conclude(self, record: RunRecord, state: Mapping[str, Any]) -> TutorTurn:
        turn: TutorTurn = state["turn"]
        if not turn.repeated:
            conversation: Conversation = state["conversation"]
            await self._enter(record, conversation)
            if turn.totals.turns % _TURNS_BETWEEN_TRIMS == 0:
                await self._replace(record.run_id, conversation)
        if turn.screening == "unscreened":  # a download that was too slow for this turn goes on
            self._safeguarding.warm_in_background()
        return turn.model_copy(update={"conversation_id": record.conversation_id})

    async def result(self, record: RunRecord, *, running: bool) -> Transcript:
        """It holds only what the pupil has seen, so never the key, and only the work on the problems."""
        conversation = await self.conversation(record.run_id)
        lines = await read_lines(self.storage.store, record.run_id, conversation)
        withheld = await _withheld(
            record, conversation, {conversation.problem, *(line.problem for line in lines)}
        )
        return Transcript(
            run_id=record.run_id,
            conversation_id=record.conversation_id,
            pupil=record.pupil,
            turns=said_in(lines, withheld),
            **_summary(conversation, withheld),
        )

    def summary(self, result: Transcript) -> dict[str, Any]:
        return result.model_dump(include={"status", "problem", "cost_usd"})

    @asynccontextmanager
    async def opened(self, conversation_id: str, owner: str) -> AsyncIterator[tuple[RunRecord, Conversation]]:
        """Hold a conversation, which may be new, to `save` it between turns."""
        async with self.claim(run_id := run_id_of(conversation_id, owner)):
            record, conversation = await self._record(conversation_id, owner), await self.conversation(run_id)
            yield record, conversation.model_copy(update={"id": _stored_id(conversation_id, owner)})

    async def save(self, record: RunRecord, conversation: Conversation) -> None:
        await self._replace(record.run_id, conversation.model_copy(update={"last_seen": time.time()}))
        await self._enter(record, conversation)

    async def conversation(self, run_id: str) -> Conversation:
        """As it is stored. It needs no claim: a rewrite that began during the reading has left its spare."""
        for _ in range(2):
            if spare := await self.storage.store.aget(SPARES, run_id):
                return Conversation(**spare.value)
            if conversation := (await self.snapshot(run_id)).values.get("conversation"):
                return cast(Conversation, conversation)
        return Conversation()

    async def enter_unlisted(self) -> None:
        """Give a record to each conversation that an earlier release stored without one.

        Its owner was not stored, so it is nobody's on the service until its next message.
        """
        listed = {record.run_id for record in await self.catalogue.all("tutor")}
        for run_id in await thread_ids(self.storage.checkpointer, CONVERSATION_PREFIX) - listed:
            async with self.claim(run_id):
                conversation = await self.conversation(run_id)
                if conversation.id and not await self.catalogue.find(run_id):
                    seen = datetime.fromtimestamp(conversation.last_seen, UTC)
                    record = RunRecord(
                        run_id=run_id, kind="tutor", problem="", created=seen, conversation_id=conversation.id
                    )
                    await self._enter(record, conversation)

    async def _record(self, conversation_id: str, owner: str) -> RunRecord:
        """Dated now. What an earlier release stored goes into the transcript before a turn can drop it."""
        run_id = run_id_of(conversation_id, owner)
        known: dict[str, Any] = {
            "conversation_id": conversation_id,
            "owner": owner,
            "created": datetime.now(UTC),
        }
        record = await self.catalogue.find(run_id) or RunRecord(
            run_id=run_id, kind="tutor", problem="", **known
        )
        if not record.turns_kept and (values := (await self.snapshot(run_id)).values):
            conversation = values.get("conversation") or Conversation()
            await keep_lines(self.storage.store, run_id, conversation, 0)
            known["turns_kept"] = conversation.totals.turns
        return record.model_copy(update=known)

    async def _enter(self, record: RunRecord, conversation: Conversation) -> None:
        """The record outlasts the turn, so the pupil's message is left out of it."""
        await keep_lines(self.storage.store, record.run_id, conversation, record.turns_kept)
        summary = _summary(conversation, await _withheld(record, conversation, {conversation.problem}))
        await self.catalogue.put(record, **summary, given={}, turns_kept=conversation.totals.turns)

    async def _replace(self, run_id: str, conversation: Conversation) -> None:
        """A saver deletes only whole threads, so a spare copy covers a crash during the rewrite."""
        await self.storage.store.aput(SPARES, run_id, conversation.model_dump(mode="json"), index=False)
        await self._rewrite(run_id, conversation)

    async def _rewrite(self, run_id: str, conversation: Conversation) -> None:
        """Replace all its checkpoints with one."""
        await self.storage.checkpointer.adelete_thread(run_id)
        await self.graph.aupdate_state(history.thread(run_id), {"conversation": conversation}, as_node="save")
        await self.storage.store.adelete(SPARES, run_id)


def run_id_of(conversation_id: str, owner: str = "") -> str:
    """Safe as a file name, and never the id of another kind of run."""
    return CONVERSATION_PREFIX + digest(cleaned("conversation_id", _stored_id(conversation_id, owner)))


def _stored_id(conversation_id: str, owner: str) -> str:
    """Two users of the service may choose the same id."""
    return digest(owner, conversation_id) if owner else conversation_id


async def _withheld(record: RunRecord, conversation: Conversation, problems: set[str]) -> set[str]:
    """Flagged words may have been typed as a problem, unless a teacher set it or the core reads all of it."""
    if record.pupil or not conversation.totals.flagged:
        return set()
    return await asyncio.to_thread(lambda: {each for each in problems if not is_exact_problem(each)})


def _summary(conversation: Conversation, withheld: set[str]) -> dict[str, Any]:
    return {
        "status": "solved" if conversation.lesson.solved else "open",
        "problem": "" if conversation.problem in withheld else conversation.problem,
        "cost_usd": conversation.totals.cost_usd,
    }
