"""Where the client's work is done: on this machine by the `Runner`, or on a service by its routes.

`Local` and `Remote` have the same methods, and each opens on first use.
"""

import builtins
from abc import ABC, abstractmethod
from collections.abc import AsyncIterator
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from typing import Any, Literal, overload

from quorum.errors import InputError, RunConflict, UnknownRun
from quorum.nodes.solve.approve import read_decision
from quorum.runs.submissions import Submission, ToFork, ToResume
from quorum.schemas.followup import DraftCheck
from quorum.schemas.plan import Plan
from quorum.schemas.progress import OnProgress
from quorum.schemas.runs import Format, RunSummary, StoredKind
from quorum.schemas.sheet import Sheet
from quorum.schemas.solution import Solution


class Runs(ABC):
    """`Quorum.runs`: what is done with stored runs. An unknown id raises `InputError`."""

    @abstractmethod
    async def list(
        self, *, limit: int | None = None, kind: StoredKind | None = None, search: str = "", offset: int = 0
    ) -> list[RunSummary]:
        """Newest first. Conversations are listed only with `kind="tutor"`.

        Each word of `search` must be in a run's problem, answer, status or id. `offset` skips so many.
        """

    @abstractmethod
    async def show(self, run_id: str) -> Any:
        """A solution with its checkpoints, stages, votes and calls, a `Gradebook`, or a `Transcript`."""

    @abstractmethod
    async def image(self, run_id: str) -> bytes:
        """The picture that a problem was read from, as a PNG or a JPEG."""

    @abstractmethod
    async def sheet(self, run_id: str) -> Sheet:
        """A class's printed sheet, with the regions that are read. A `redraw` decision replaces them."""

    @abstractmethod
    async def sheet_picture(self, run_id: str, page: int = 1) -> bytes:
        """One page of that sheet, as a PNG or a JPEG."""

    async def draft(
        self, run_id: str, plan: Plan | dict[str, Any], *, review: int | None = None, save: bool = True
    ) -> DraftCheck:
        """Check an edit of a paused run's plan, with no model. A saved one goes with the next decision."""
        edited = read_decision({"action": "edit", "plan": plan}).plan
        assert edited is not None
        return await self._draft(run_id, edited, review, save=save)

    @abstractmethod
    async def discard_draft(self, run_id: str) -> None:
        """Forget the edit that was saved."""

    @overload
    async def export(
        self, run_id: str, format: Literal["markdown", "html", "python", "csv", "key"]
    ) -> str: ...

    @overload
    async def export(self, run_id: str, format: Literal["xlsx", "pages"]) -> bytes: ...

    async def export(self, run_id: str, format: Format) -> str | bytes:
        """A worked solution as `markdown`, as one `html` page, or as a `python` script that needs no Quorum.

        A conversation has `markdown` and `html`. A batch has the gradebook as `csv` or `xlsx`, the `html`
        report, a zip of the marked `pages`, and its `key` as CSV. `xlsx` and `pages` are bytes.
        """
        return await self._export(run_id, format)

    async def fork(
        self,
        run_id: str,
        *,
        checkpoint: int | str | None = None,
        plan: Plan | dict[str, Any] | None = None,
        on_progress: OnProgress = None,
    ) -> Solution:
        """Run again from a checkpoint, given by number or id, as a new run. The old one is left as it is.

        The default checkpoint is the one before the last plan was carried out, or else the first.
        With `plan`, that plan is carried out, once it has passed the core's checks.
        """
        solution: Solution = await self.run(ToFork(run_id, checkpoint, plan), on_progress)
        return solution

    async def delete(
        self,
        run_id: str | None = None,
        *,
        older_than: timedelta | None = None,
        kind: StoredKind | None = None,
    ) -> builtins.list[str]:
        """Delete one run, or all of those in `list(kind=kind)` that are idle and so old. Gives their ids."""
        if (run_id is None) == (older_than is None):
            raise InputError("Give either a run's id or an age.")
        if run_id is not None:
            await self._delete(run_id)
            return [run_id]
        if not isinstance(older_than, timedelta) or older_than < timedelta():
            raise InputError("The age must be a timedelta, and not negative.")
        deleted = []
        for run in await self.list(kind=kind):
            if run.status != "running" and datetime.now(UTC) - run.created > older_than:
                with suppress(RunConflict, UnknownRun):  # it was resumed or deleted after the listing
                    await self._delete(run.run_id)
                    deleted.append(run.run_id)
        return deleted

    @abstractmethod
    async def _draft(self, run_id: str, plan: Plan, review: int | None, *, save: bool) -> DraftCheck: ...

    @abstractmethod
    async def _export(self, run_id: str, format: Format) -> str | bytes: ...

    @abstractmethod
    async def _delete(self, run_id: str) -> None: ...

    @abstractmethod
    async def run(self, work: Submission | ToResume, on_progress: OnProgress) -> Any: ...

    @abstractmethod
    async def outcome(self, run_id: str) -> Solution:
        """A solve's result, without its history. One that a service is working on is waited for."""

    @abstractmethod
    def marked_pages(self, run_id: str) -> AsyncIterator[tuple[str, bytes]]: ...
