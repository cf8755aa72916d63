"""Problems that a teacher sets, and the pupils who join by their links.

There are three secrets: the assignment's id for the teacher, its link for the class, and each pupil's code.
"""

import asyncio
import re
import secrets
from collections.abc import Awaitable
from datetime import UTC, datetime
from typing import TYPE_CHECKING

from quorum.core.tutoring.lesson import Step
from quorum.errors import QuorumError, RunConflict, UnknownRun
from quorum.nodes.tutor.intake import cleaned, lesson_for, put_on
from quorum.runs.adapters.tutor import run_id_of
from quorum.runs.chats import name_of
from quorum.runs.posing import Posing, cleaned_problem
from quorum.runs.standings import commonest_misconceptions, standing_of
from quorum.runs.transcripts import read_lines
from quorum.schemas.classes import (
    PREPARING,
    Assignment,
    AssignmentRecord,
    AssignmentSummary,
    Errand,
    LessonStep,
)
from quorum.schemas.progress import OnProgress
from quorum.schemas.runs import RunRecord, Transcript
from quorum.schemas.tutor import Conversation

if TYPE_CHECKING:
    from quorum.runs.runner import Runner

_ASSIGNMENTS, _LINKS = ("quorum", "assignments"), ("quorum", "links")
_ID = re.compile("[0-9a-f]{32}")
_MOST_ASSIGNMENTS, _MOST_PUPILS = 1_000_000, 500
_PATIENCE = 60.0
_CODE_LETTERS = "ABCDEFGHJKMNPQRSTVWXYZ23456789"
"""A pupil may copy a code by hand, so it has none that look alike. Sixteen of them hold 78 bits."""
_UNPREPARED = "The lesson could not be prepared. Set the problem again."


class Assignments:
    """Where a method takes an `owner`, None stands for whoever can open the store."""

    def __init__(self, runner: "Runner") -> None:
        self._runner, self._store, self._catalogue = runner, runner.storage.store, runner.catalogue
        self._errands = runner.errands

    async def create(
        self, owner: str, problem: str, answer: str | float | None, title: str
    ) -> AssignmentRecord:
        """Its lesson is yet to be prepared. Raises `InputError` for a problem that cannot be tutored."""
        problem, key = cleaned_problem(problem, answer)
        await asyncio.to_thread(lesson_for, problem, key)
        title = cleaned("title", title) if title.strip() else ""
        return await self._put(
            AssignmentRecord(
                assignment_id=secrets.token_hex(16), owner=owner, problem=problem, answer=key, title=title
            )
        )

    def prepare(self, assignment_id: str, on_progress: OnProgress = None) -> Awaitable[None]:
        """In the background, whether or not the caller waits."""
        return self._errands.start_lesson(assignment_id, lambda: self._prepare(assignment_id, on_progress))

    async def get(self, assignment_id: str, owner: str | None) -> AssignmentRecord:
        record = await self._find(str(assignment_id).strip())
        if not record or owner not in (None, record.owner):
            raise UnknownRun("There is no such assignment. It may have been deleted.")
        return record

    async def summaries(self, owner: str | None) -> list[AssignmentSummary]:
        """Newest first."""
        narrowed = {"owner": owner} if owner else None
        items = await self._store.asearch(_ASSIGNMENTS, filter=narrowed, limit=_MOST_ASSIGNMENTS)
        found = [AssignmentSummary(**item.value) for item in items if owner in (None, item.value["owner"])]
        return sorted(found, key=lambda each: each.created, reverse=True)

    async def show(self, record: AssignmentRecord) -> Assignment:
        """It also takes up a lesson that a stopped service left unprepared."""
        progress = ""
        if record.status == "preparing":
            errand = await self._errands.find(record.assignment_id, "lesson")
            progress = errand.progress if errand else PREPARING
            self.prepare(record.assignment_id)
        pupils = [
            standing_of(each, await read_lines(self._store, each.run_id))
            for each in await self._pupils(record)
        ]
        pupils.sort(key=lambda pupil: (pupil.name.casefold(), pupil.joined))
        return Assignment(
            **dict(record), progress=progress, pupils=pupils, misconceptions=commonest_misconceptions(pupils)
        )

    async def transcript(self, record: AssignmentRecord, pupil_id: str) -> Transcript:
        is_an_id = _ID.fullmatch(pupil_id)
        pupil = await self._catalogue.find(run_id_of(pupil_id, _class_of(record))) if is_an_id else None
        if not pupil:
            raise UnknownRun("That assignment has no such pupil.")
        return await self._runner.tutoring.result(pupil, running=False)

    async def delete(self, record: AssignmentRecord) -> None:
        """With its pupils' conversations, but not their flags. The link goes first and the record last."""
        assignment_id = record.assignment_id
        await self._errands.stop_lesson(assignment_id)
        async with self._catalogue.claim(assignment_id, patience=_PATIENCE):
            if (latest := await self._find(assignment_id)) and latest.link:
                await self._store.adelete(_LINKS, latest.link.rpartition("/")[2])
            for pupil in await self._pupils(record):
                await self._runner.delete(pupil.run_id)
            await self._errands.drop(assignment_id, "lesson")
            await self._store.adelete(_ASSIGNMENTS, assignment_id)
        await self._runner.storage.compact()

    async def linked(self, link: str) -> AssignmentRecord | None:
        item = await self._store.aget(_LINKS, link) if _ID.fullmatch(link) else None
        return await self._find(item.value["assignment_id"]) if item else None

    async def join(self, record: AssignmentRecord, name: str) -> tuple[str, RunRecord]:
        """A new pupil, whatever the name, and the code that opens their conversation."""
        name = cleaned("name", name)
        code = "-".join("".join(secrets.choice(_CODE_LETTERS) for _ in range(4)) for _ in range(4))
        tutoring = self._runner.tutoring
        async with self._catalogue.claim(record.assignment_id, patience=_PATIENCE):
            await self.get(record.assignment_id, None)  # it may have been deleted during the wait
            if len(await self._pupils(record)) >= _MOST_PUPILS:
                raise RunConflict("This class is full. Ask your teacher for a new link.")
            async with tutoring.opened(_pupil_id(code), _class_of(record)) as (pupil, blank):
                pupil = pupil.model_copy(update={"pupil": name, "joined": datetime.now(UTC)})
                await tutoring.save(pupil, record.start.model_copy(update={"id": blank.id}))
        return code, pupil

    async def pupil(self, record: AssignmentRecord, code: str) -> RunRecord | None:
        return await self._catalogue.find(run_id_of(_pupil_id(code), _class_of(record)))

    async def _prepare(self, assignment_id: str, on_progress: OnProgress) -> None:
        record = await self._find(assignment_id)
        if not record or record.status != "preparing":
            return
        try:
            outcome = await self._errands.attend(
                assignment_id,
                "lesson",
                Errand(progress=PREPARING),
                lambda show: self._lesson_of(record, show),
                on_progress,
            )
        except Exception as error:
            reason = str(error) if isinstance(error, QuorumError) else _UNPREPARED
            await self._settle(record, {"status": "failed", "error": reason})
            raise
        await self._settle(record, outcome)

    async def _lesson_of(self, record: AssignmentRecord, on_progress: OnProgress) -> dict[str, object]:
        prepared = await Posing(self._runner).prepare(record.problem, record.answer, on_progress)
        lesson, material = prepared.lesson, prepared.lesson.material
        steps = [*lesson.steps, *material.closing] if material.has_method else []
        if steps and not material.closing:
            last = next((each.rest for each in reversed(steps) if each.rest), record.problem)
            steps.append(Step(last, found=f"the answer is {material.key}"))
        return {
            "status": "ready",
            "link": f"#/join/{secrets.token_hex(16)}",
            "key": material.key,
            "key_disagrees": bool(material.dispute),
            "has_method": material.has_method,
            "steps": [LessonStep(question=step.question, found=step.found) for step in steps],
            "warnings": list(prepared.notes),
            "start": put_on(Conversation(), record.problem, lesson),
        }

    async def _settle(self, record: AssignmentRecord, outcome: dict[str, object]) -> None:
        record = record.model_copy(update=outcome)
        async with self._catalogue.claim(record.assignment_id, patience=_PATIENCE):
            if await self._find(record.assignment_id):  # or else another process has deleted it
                if record.link:
                    target = {"assignment_id": record.assignment_id}
                    await self._store.aput(_LINKS, record.link.rpartition("/")[2], target, index=False)
                await self._put(record)
            await self._errands.drop(record.assignment_id, "lesson")

    async def _pupils(self, record: AssignmentRecord) -> list[RunRecord]:
        return await self._catalogue.all("tutor", _class_of(record))

    async def _find(self, assignment_id: str) -> AssignmentRecord | None:
        item = await self._store.aget(_ASSIGNMENTS, assignment_id) if _ID.fullmatch(assignment_id) else None
        return AssignmentRecord(**item.value) if item else None

    async def _put(self, record: AssignmentRecord) -> AssignmentRecord:
        await self._store.aput(
            _ASSIGNMENTS, record.assignment_id, record.model_dump(mode="json"), index=False
        )
        return record


def _class_of(record: AssignmentRecord) -> str:
    """Owns the pupils' conversations. No user's name holds a space, so no route for runs reaches them."""
    return f"assignment {record.assignment_id}"


def _pupil_id(code: str) -> str:
    return name_of(re.sub(r"[\s-]", "", code).upper())
