"""`Quorum.classes`: set a problem for a class, and see how the pupils get on."""

import asyncio
import builtins
import re
from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable
from typing import TYPE_CHECKING, TypeVar

from quorum.errors import ConfigurationError
from quorum.offline import as_text
from quorum.schemas.classes import Assignment, AssignmentList, AssignmentSummary
from quorum.schemas.progress import OnProgress, Progress
from quorum.schemas.runs import Transcript

if TYPE_CHECKING:
    import httpx

    from quorum.runs.assignments import Assignments
    from quorum.runs.runner import Runner

_Shown = TypeVar("_Shown", bound=AssignmentSummary)
_SECONDS_BETWEEN_LOOKS = 0.3


class Classes(ABC):
    """An unknown id raises `InputError`."""

    async def assign(
        self,
        problem: str,
        *,
        answer: str | float | None = None,
        title: str = "",
        on_progress: OnProgress = None,
    ) -> Assignment:
        """Set a problem, and wait for its lesson. Read the `warnings` before sharing the `link`."""
        key = None if answer is None else as_text(answer)
        assignment = await self.show(
            await self._create(problem, key, as_text(title)), on_progress=on_progress
        )
        if assignment.status == "failed":
            await self.delete(assignment.assignment_id)
            raise ConfigurationError(assignment.error)
        return assignment

    async def show(self, assignment_id: str, *, on_progress: OnProgress = None) -> Assignment:
        """The lesson, and how each pupil is getting on. It waits for a lesson that is being prepared."""
        pause, said = 0.01, ""
        while (assignment := await self._show(assignment_id)).status == "preparing":
            if on_progress and assignment.progress != said:
                on_progress(Progress(run_id="", stage="lesson", message=(said := assignment.progress)))
            await asyncio.sleep(pause := min(2 * pause, _SECONDS_BETWEEN_LOOKS))
        return assignment

    @abstractmethod
    async def list(self) -> builtins.list[AssignmentSummary]:
        """Newest first."""

    @abstractmethod
    async def transcript(self, assignment_id: str, pupil_id: str) -> Transcript:
        """One pupil's work. It holds nothing that was flagged or off the topic."""

    @abstractmethod
    async def delete(self, assignment_id: str) -> None:
        """With its link and its pupils' conversations. Their flags stay."""

    @abstractmethod
    async def _create(self, problem: str, answer: str | None, title: str) -> str: ...

    @abstractmethod
    async def _show(self, assignment_id: str) -> Assignment: ...


class LocalClasses(Classes):
    def __init__(self, open_runner: Callable[[], Awaitable["Runner"]]) -> None:
        self._open_runner = open_runner

    async def list(self) -> builtins.list[AssignmentSummary]:
        return await (await self._open()).summaries(None)

    async def transcript(self, assignment_id: str, pupil_id: str) -> Transcript:
        stored = await self._open()
        return await stored.transcript(await stored.get(assignment_id, None), str(pupil_id))

    async def delete(self, assignment_id: str) -> None:
        stored = await self._open()
        await stored.delete(await stored.get(assignment_id, None))

    async def _create(self, problem: str, answer: str | None, title: str) -> str:
        return (await (await self._open()).create("", problem, answer, title)).assignment_id

    async def _show(self, assignment_id: str) -> Assignment:
        stored = await self._open()
        return await stored.show(await stored.get(assignment_id, None))

    async def _open(self) -> "Assignments":
        from quorum.runs.assignments import Assignments

        return Assignments(await self._open_runner())


class RemoteClasses(Classes):
    def __init__(self, url: str, send: Callable[..., Awaitable["httpx.Response"]]) -> None:
        self._url, self._send = url, send

    async def list(self) -> builtins.list[AssignmentSummary]:
        found = AssignmentList(**(await self._send("GET", "/assignments")).json())
        return [self._with_whole_link(each) for each in found.assignments]

    async def transcript(self, assignment_id: str, pupil_id: str) -> Transcript:
        return Transcript(**(await self._send("GET", _at(assignment_id, "pupils", pupil_id))).json())

    async def delete(self, assignment_id: str) -> None:
        await self._send("DELETE", _at(assignment_id))

    async def _create(self, problem: str, answer: str | None, title: str) -> str:
        body = {"problem": problem, "answer": answer or None, "title": title, "wait": False}
        return str((await self._send("POST", "/assignments", json=body)).json()["assignment_id"])

    async def _show(self, assignment_id: str) -> Assignment:
        return self._with_whole_link(Assignment(**(await self._send("GET", _at(assignment_id))).json()))

    def _with_whole_link(self, shown: _Shown) -> _Shown:
        return shown.model_copy(update={"link": shown.link and f"{self._url.rstrip('/')}/{shown.link}"})


def _at(*parts: str) -> str:
    return "/assignments/" + "/".join(re.sub(r"\W", "-", str(part).strip()[:100]) or "-" for part in parts)
