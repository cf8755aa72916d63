"""Put a conversation on a problem between turns, so that it is ready before the pupil's first message."""

import asyncio
from typing import TYPE_CHECKING

from quorum.core.tutoring.lesson import Lesson
from quorum.core.tutoring.similar import similar_problem
from quorum.errors import InputError
from quorum.graphs import solve
from quorum.nodes.tutor.intake import cleaned, is_on, lesson_for, put_on
from quorum.nodes.tutor.lessons import Prepared, prepare_lesson
from quorum.offline import as_text
from quorum.runs.transcripts import read_lines
from quorum.schemas.classes import Posed
from quorum.schemas.progress import OnProgress
from quorum.schemas.tutor import Conversation
from quorum.tools.models.prompt import digest

if TYPE_CHECKING:
    from quorum.runs.runner import Runner

DISPUTED = (
    "The answer that was given does not agree with the checked one. Start again without it, or correct it."
)
"""Whoever typed it may be the pupil, so the checked one is not told."""
DOUBTED = "The model reached another answer than yours. Yours is used, so check it."
_TRIES_AT_A_NEW_PROBLEM = 8


class Posing:
    def __init__(self, runner: "Runner") -> None:
        self._runner, self._tutoring = runner, runner.tutoring

    async def prepare(self, problem: str, key: str, on_progress: OnProgress) -> Prepared:
        return await prepare_lesson(
            problem,
            key,
            solver=solve.graph.copy({"checkpointer": False}),
            resources=self._runner.resources,
            store=self._runner.storage.store,
            on_progress=on_progress,
            may_solve=self._runner.resources.settings.tutor_use_model or not key,
        )

    async def pose(
        self,
        conversation_id: str,
        owner: str,
        problem: str,
        answer: str | float | None,
        on_progress: OnProgress = None,
        *,
        prepare: bool = True,
    ) -> Posed:
        """A pupil may have typed it, so it is screened first. One that is flagged is kept only as a flag."""
        given = {"conversation_id": conversation_id, "problem": problem, "answer": answer}
        screened = await self._runner.safeguarding.screen(given, on_progress)
        if screened.flagged:
            return Posed(reply=screened.reply, flagged=True)
        problem, key = cleaned_problem(problem, answer)
        lesson = await asyncio.to_thread(lesson_for, problem, key)
        if prepare:
            lesson = (await self.prepare(problem, key, on_progress)).lesson
        if lesson.material.dispute and not lesson.material.rival:
            raise InputError(DISPUTED)
        async with self._tutoring.opened(conversation_id, owner) as (record, conversation):
            if not is_on(conversation, problem, key):
                conversation = put_on(conversation, problem, lesson)
                await self._tutoring.save(record, conversation)
        note = DOUBTED if lesson.material.rival else ""
        return Posed(problem=problem, question=conversation.lesson.question, note=note)

    async def similar(self, conversation_id: str, owner: str, version: int | None = None) -> Posed:
        """With a `version` that is out of date, the conversation has gone on already, and is left there."""
        async with self._tutoring.opened(conversation_id, owner) as (record, conversation):
            if not conversation.problem:
                raise InputError("This conversation has no problem yet.")
            if version not in (None, version_of(conversation)):
                return Posed(problem=conversation.problem, question=conversation.lesson.question)
            lines = await read_lines(self._runner.storage.store, record.run_id, conversation)
            found = await asyncio.to_thread(another_like, conversation, {line.problem for line in lines})
            if not found and conversation.lesson.material.basis == "pending":
                raise InputError("This problem's method is not ready yet. Ask again after your next message.")
            if not found:
                raise InputError("There is no similar problem with a checked answer for this one.")
            await self._tutoring.save(record, put_on(conversation, *found))
        return Posed(problem=found[0])


def cleaned_problem(problem: str, answer: str | float | None) -> tuple[str, str]:
    """And its answer, which is empty if none was given."""
    key = "" if answer is None else as_text(answer).strip()
    return cleaned("problem", problem), key and cleaned("answer", key)


def another_like(conversation: Conversation, seen: set[str]) -> tuple[str, Lesson] | None:
    """One that the pupil has not had, if any can be found. Each pupil of a class gets their own."""
    found = None
    for attempt in range(_TRIES_AT_A_NEW_PROBLEM):
        seed = int(digest(conversation.id, conversation.totals.problems, attempt)[:8], 16)
        found = similar_problem(conversation.problem, conversation.lesson, seed) or found
        if not found or found[0] not in seen:
            break
    return found


def version_of(conversation: Conversation) -> int:
    return conversation.totals.turns + conversation.totals.problems
