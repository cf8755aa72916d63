"""A conversation as a pupil's screen sees it. Nothing here gives out the key, the lesson or a judgement."""

import asyncio
import secrets
import time
from collections.abc import Awaitable
from contextlib import suppress
from typing import TYPE_CHECKING

from quorum.core.tutoring.support import TEACHER_READS
from quorum.errors import InputError, QuorumError, RunConflict, StorageError
from quorum.nodes.tutor.find_answer import needs_preparing
from quorum.nodes.tutor.intake import id_mark
from quorum.runs.adapters.tutor import run_id_of
from quorum.runs.posing import DISPUTED, DOUBTED, Posing, another_like, version_of
from quorum.runs.submissions import ToTutor
from quorum.runs.transcripts import bubbles_of, read_lines
from quorum.schemas.classes import PREPARING, Chat, Errand
from quorum.schemas.progress import OnProgress
from quorum.schemas.runs import RunRecord
from quorum.schemas.tutor import Conversation
from quorum.tools.models.prompt import digest

if TYPE_CHECKING:
    from quorum.runs.runner import Runner

_VISITOR = "a visitor"
"""Owns the chats of callers with no token. No user's name holds a space, so `/v1/tutor` cannot reach them."""
_MOVED_ON = "This chat went on in another window. Read the latest question, and then send your message again."
_FAILED = "The tutor could not answer that. Try again in a moment."


def name_of(secret: str) -> str:
    """The id of the conversation that a secret opens. It is listed and flagged, and opens nothing."""
    return digest("chat", secret)


class Chats:
    def __init__(self, runner: "Runner") -> None:
        self._runner, self._tutoring, self._errands = runner, runner.tutoring, runner.errands
        self._catalogue, self._posing = runner.catalogue, Posing(runner)

    def notice(self, *, is_in_a_class: bool) -> str:
        notice = self._runner.safeguarding.notice
        return f"{TEACHER_READS} {notice}" if is_in_a_class else notice

    async def start(self, user: str, problem: str, answer: str | None) -> Chat:
        """A chat of one's own. Its lesson is prepared in the background."""
        secret, owner = secrets.token_hex(16), user or _VISITOR
        posed = await self._posing.pose(name_of(secret), owner, problem, answer, prepare=False)
        if posed.flagged:
            return Chat(support=posed.reply)
        record = await self._catalogue.get(run_id_of(name_of(secret), owner))
        if needs_preparing(await self._tutoring.conversation(record.run_id)):
            await self._errands.put(record.run_id, "lesson", Errand(progress=PREPARING))
        return (await self.show(record)).model_copy(update={"chat_id": record.run_id if user else secret})

    async def find(self, user: str, chat_id: str) -> RunRecord | None:
        """A user's own conversation by its run's id, or a visitor's by its secret."""
        record = await self._catalogue.find(chat_id if user else run_id_of(name_of(chat_id), _VISITOR))
        return record if record and (record.kind, record.owner) == ("tutor", user or _VISITOR) else None

    async def show(self, record: RunRecord) -> Chat:
        """It also takes up whatever a stopped service left undone."""
        run_id, idle_seconds = record.run_id, 60 * self._runner.resources.settings.tutor_idle_minutes
        # The errands are read first: one that ends meanwhile has then left its turn in the conversation.
        reply, lesson = await self._errands.find(run_id, "reply"), await self._errands.find(run_id, "lesson")
        conversation = await self._tutoring.conversation(run_id)
        lines = await read_lines(self._runner.storage.store, run_id, conversation)
        if reply and not reply.error and not await self._catalogue.is_running(run_id):
            self._start_answering(record, reply)
        if reply and _has_answered(conversation, reply):
            reply = None
        if lesson and not lesson.error:
            self._errands.start_lesson(run_id, lambda: self._prepare(run_id, conversation))
        errands = [each for each in (reply, lesson) if each]
        return Chat(
            pupil=record.pupil,
            notice=self.notice(is_in_a_class=bool(record.pupil)),
            problem=conversation.problem,
            bubbles=bubbles_of(lines, conversation, idle_seconds),
            version=version_of(conversation),
            busy=bool(reply and not reply.error),
            progress=next((each.progress for each in errands if each.progress), ""),
            error=next((each.error for each in errands if each.error), ""),
            unanswered=reply.message if reply else "",
            idle=time.time() - conversation.last_seen > idle_seconds,
            may_go_on=_is_over(conversation)
            and bool(await asyncio.to_thread(another_like, conversation, set())),
        )

    async def say(self, record: RunRecord, message: str, message_id: str | None, version: int | None) -> Chat:
        """Raises `RunConflict` unless the pupil was looking at the latest `version`."""
        errand = Errand(message=message, message_id=message_id or secrets.token_hex(16), version=version)
        support = await self._start_answering(record, errand)
        return Chat(support=support) if support else await self.show(record)

    async def go_on(self, record: RunRecord, version: int | None) -> Chat:
        """To a similar problem. In a class, the one that was set cannot be skipped."""
        conversation = await self._tutoring.conversation(record.run_id)
        now = version_of(conversation)
        if version in (None, now):
            if record.pupil and not _is_over(conversation):
                raise RunConflict("Finish this problem first.")
            await self._posing.similar(record.conversation_id, record.owner, now)
        return await self.show(record)

    def _start_answering(self, record: RunRecord, errand: Errand) -> Awaitable[str]:
        name = digest(errand.message_id, errand.message)  # a reused id may come with other words to screen
        return self._errands.start(record.run_id, name, lambda: self._answer(record, errand))

    async def _answer(self, record: RunRecord, errand: Errand) -> str:
        """It gives a pointer to help if the message was flagged and could not be taken in."""
        work = ToTutor(record.conversation_id, errand.message, None, None, errand.message_id)
        try:
            async with self._tutoring.claim(record.run_id):
                await self._catalogue.get(record.run_id)  # it may have been deleted during the wait
                conversation = await self._tutoring.conversation(record.run_id)
                is_stale = errand.version not in (None, version_of(conversation))
                if is_stale and not _has_answered(conversation, errand):
                    if await self._errands.find(record.run_id, "reply") == errand:  # a restart left it
                        await self._fail(record, errand, _MOVED_ON)
                    raise RunConflict(_MOVED_ON)
                await self._take_turn(await self._runner.submit(work, record.run_id, record.owner), errand)
                return ""
        except (InputError, StorageError) as refusal:
            return (await self._tutoring.refuse(work, refusal, None)).reply

    async def _take_turn(self, record: RunRecord, errand: Errand) -> None:
        try:
            await self._errands.attend(
                record.run_id, "reply", errand, lambda show: self._runner.advance(record, show)
            )
        except Exception as error:
            is_ours = isinstance(error, QuorumError)
            await self._fail(record, errand, str(error) if is_ours and not record.pupil else _FAILED)
            if is_ours and record.pupil:  # an error of the graph's is for whoever set the problem
                raise QuorumError(_FAILED) from error
            raise
        await self._errands.drop(record.run_id, "reply")

    async def _fail(self, record: RunRecord, errand: Errand, reason: str) -> None:
        failed = errand.model_copy(update={"error": reason, "progress": ""})
        await self._errands.put(record.run_id, "reply", failed)

    async def _prepare(self, run_id: str, conversation: Conversation) -> None:
        """The lesson is only left in the store. The next turn takes it from there, or reports what failed."""
        dispute = ""

        async def prepare(show: OnProgress) -> str:
            key = conversation.lesson.material.set_key
            material = (await self._posing.prepare(conversation.problem, key, show)).lesson.material
            return material.dispute and (DOUBTED if material.rival else DISPUTED)

        with suppress(Exception):
            dispute = await self._errands.attend(run_id, "lesson", Errand(progress=PREPARING), prepare)
        if dispute and await self._catalogue.find(run_id):
            await self._errands.put(run_id, "lesson", Errand(error=dispute))
        else:
            await self._errands.drop(run_id, "lesson")


def _has_answered(conversation: Conversation, errand: Errand) -> bool:
    return id_mark(errand.message_id) in conversation.message_marks


def _is_over(conversation: Conversation) -> bool:
    return conversation.lesson.solved or conversation.lesson.taught
