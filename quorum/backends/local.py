"""The client's calls, made on this machine: it submits to the `Runner`, and advances at once."""

import asyncio
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import AsyncExitStack, aclosing
from typing import Any

from langgraph.checkpoint.base import BaseCheckpointSaver

from quorum.backends import Runs
from quorum.backends.classes import LocalClasses
from quorum.errors import ConfigurationError, StorageError
from quorum.exports import stored
from quorum.nodes.solve.critique import Critic
from quorum.runs import sheets
from quorum.runs.runner import Runner, open_runner
from quorum.runs.submissions import Submission, ToResume, ToTutor
from quorum.schemas.classes import Posed
from quorum.schemas.flags import Flags
from quorum.schemas.followup import DraftCheck, Exchange
from quorum.schemas.plan import Plan
from quorum.schemas.progress import OnProgress
from quorum.schemas.runs import Format, RunSummary, StoredKind
from quorum.schemas.sheet import Sheet
from quorum.schemas.tutor import TutorTurn
from quorum.tools.resources import Resources


class Local(Runs):
    def __init__(
        self,
        new_resources: Callable[[], Resources],
        checkpointer: BaseCheckpointSaver[Any] | None,
        critics: Sequence[Critic],
    ) -> None:
        self._new_resources, self._checkpointer, self._critics = new_resources, checkpointer, critics
        self._cleanup, self._opening = AsyncExitStack(), asyncio.Lock()
        self._runner: Runner | None = None
        self._loop: asyncio.AbstractEventLoop | None = None
        self.classes = LocalClasses(self.open)

    async def open(self) -> Runner:
        if self._loop not in (None, asyncio.get_running_loop()):
            raise ConfigurationError(
                "This Quorum is open on another event loop. Use it in `async with`, or make one a loop."
            )
        async with self._opening:
            if self._runner is None:
                opening = open_runner(self._new_resources(), self._checkpointer, self._critics)
                self._runner = await self._cleanup.enter_async_context(opening)
                self._loop = asyncio.get_running_loop()
            return self._runner

    async def aclose(self) -> None:
        self._runner, self._loop, self._opening = None, None, asyncio.Lock()
        await self._cleanup.aclose()

    async def run(self, work: Submission | ToResume, on_progress: OnProgress) -> Any:
        try:
            runner = await self.open()
        except StorageError as fault:
            if not isinstance(work, ToTutor):
                raise
            from quorum.runs.safeguarding import Safeguarding

            async with aclosing(self._new_resources()) as resources:
                return await Safeguarding(resources, None).support_or_raise(vars(work), fault, on_progress)
        if isinstance(work, ToResume):
            return await runner.resume(work, on_progress)
        return await runner.run(work, on_progress)

    async def list(
        self, *, limit: int | None = None, kind: StoredKind | None = None, search: str = "", offset: int = 0
    ) -> list[RunSummary]:
        return (await (await self.open()).summaries(kind, limit, search=search, offset=offset)).runs

    async def show(self, run_id: str) -> Any:
        runner = await self.open()
        return await runner.report(await runner.catalogue.get(run_id))

    async def outcome(self, run_id: str) -> Any:
        runner = await self.open()
        return await runner.result(await runner.catalogue.get(run_id))

    async def image(self, run_id: str) -> bytes:
        runner = await self.open()
        return (await runner.followups.image(await runner.catalogue.get(run_id)))[0]

    async def sheet(self, run_id: str) -> Sheet:
        catalogue = (await self.open()).catalogue
        return await sheets.sheet_of(catalogue, await catalogue.get(run_id))

    async def sheet_picture(self, run_id: str, page: int = 1) -> bytes:
        catalogue = (await self.open()).catalogue
        return (await sheets.picture_of(catalogue, await catalogue.get(run_id), page))[0]

    async def _draft(self, run_id: str, plan: Plan, review: int | None, *, save: bool) -> DraftCheck:
        runner = await self.open()
        return await runner.followups.check_draft(await runner.catalogue.get(run_id), plan, review, save=save)

    async def discard_draft(self, run_id: str) -> None:
        catalogue = (await self.open()).catalogue
        await catalogue.keep_draft((await catalogue.get(run_id)).run_id, 0, None)

    async def ask(
        self, run_id: str, question: str, limits: dict[str, float | None], on_progress: OnProgress
    ) -> Exchange:
        runner = await self.open()
        return await runner.followups.ask(await runner.catalogue.get(run_id), question, limits, on_progress)

    async def check_mine(self, run_id: str, text: str) -> Exchange:
        runner = await self.open()
        return await runner.followups.check_mine(await runner.catalogue.get(run_id), text)

    async def _export(self, run_id: str, format: Format) -> str | bytes:
        return await stored.export(await self.open(), await self.show(run_id), format)

    async def marked_pages(self, run_id: str) -> AsyncIterator[tuple[str, bytes]]:
        from quorum.exports.classwork.files import Classwork

        classwork = await Classwork.of(await self.open(), await self.show(run_id))
        async for page in classwork.marked_pages():
            yield page

    async def _delete(self, run_id: str) -> None:
        runner = await self.open()
        await runner.delete((await runner.catalogue.get(run_id)).run_id)

    async def greet(self, conversation_id: str, problem: str | None, on_progress: OnProgress) -> TutorTurn:
        safeguarding = (await self.open()).safeguarding
        given = {"conversation_id": conversation_id, "problem": problem}
        turn = await safeguarding.screen(given, on_progress)
        if not turn.flagged:
            await safeguarding.warm(on_progress)
        return turn

    async def pose(
        self, conversation_id: str, problem: str, answer: str | None, on_progress: OnProgress
    ) -> Posed:
        from quorum.runs.posing import Posing

        return await Posing(await self.open()).pose(conversation_id, "", problem, answer, on_progress)

    async def similar(self, conversation_id: str) -> Posed:
        from quorum.runs.posing import Posing

        return await Posing(await self.open()).similar(conversation_id, "")

    async def finish_preparing(self) -> None:
        from quorum.nodes.tutor.lessons import finish_preparing

        if self._runner:
            await finish_preparing(self._runner.resources)

    async def forget(self, conversation_id: str) -> None:
        from quorum.runs.adapters.tutor import run_id_of

        await (await self.open()).delete(run_id_of(conversation_id))

    async def flags(self) -> Flags:
        return await (await self.open()).safeguarding.flags()

    async def dismiss(self, flag_id: str) -> None:
        await (await self.open()).safeguarding.dismiss(flag_id)
