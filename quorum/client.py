"""`Quorum`: checks a caller's arguments, and hands the work to a local or a remote backend."""

import asyncio
from collections.abc import AsyncGenerator, Collection, Mapping, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any, Self, cast

from langchain_core.language_models import BaseChatModel
from langgraph.checkpoint.base import BaseCheckpointSaver

from quorum.backends import Runs
from quorum.backends.classes import Classes
from quorum.backends.local import Local
from quorum.errors import ConfigurationError, InputError
from quorum.nodes.solve.approve import read_decision
from quorum.nodes.solve.critique import Critic
from quorum.nodes.solve.intake import clean_problem
from quorum.offline import as_text, read_options
from quorum.runs.submissions import (
    Files,
    Key,
    ToCheck,
    ToGrade,
    ToResume,
    ToRework,
    ToSolve,
    ToTutor,
    text_of_key,
)
from quorum.schemas.check import CheckOptions, CheckResult
from quorum.schemas.classes import Posed
from quorum.schemas.decision import Decision
from quorum.schemas.flags import Flags
from quorum.schemas.followup import LONGEST_QUESTION, LONGEST_WORKING, Exchange
from quorum.schemas.gradebook import Gradebook
from quorum.schemas.options import Tier
from quorum.schemas.progress import OnProgress, Progress
from quorum.schemas.solution import Solution
from quorum.schemas.tutor import TutorTurn
from quorum.settings import Settings, load_credentials, load_settings
from quorum.tools.files.text import Source
from quorum.tools.resources import Resources

if TYPE_CHECKING:
    from quorum.batches.tables import Problems
    from quorum.schemas.batch import RowSolution


class Quorum:
    """Make one for a service. It is safe for concurrent calls on one event loop.

    `checkpointer` replaces the SQLite one, and `critics` join the critique of each plan. Other keyword
    arguments are the settings of `docs/settings.md`, and win over the environment. `model` and each role's
    `*_model` also take any LangChain chat model. With `url`, the same calls are made on a Quorum service.
    """

    def __init__(
        self,
        *,
        checkpointer: BaseCheckpointSaver[Any] | None = None,
        critics: Sequence[Critic] = (),
        **settings: Any,
    ) -> None:
        chats = {
            name: value
            for name, value in settings.items()
            if isinstance(value, BaseChatModel) and name in Settings.model_fields and name.endswith("model")
        }
        self._settings = load_settings(**{name: settings[name] for name in settings.keys() - chats})
        credentials = load_credentials()
        chat_ids = {name: id(chat) for name, chat in chats.items()}
        self._identity = (self._settings, credentials, chat_ids, checkpointer, tuple(critics))
        """Two clients for which this is equal behave alike."""
        if self._settings.url:
            from quorum.backends.remote import SENT_SETTINGS, Remote

            given = settings | {"checkpointer": checkpointer, "critics": critics or None}
            if unsent := {name for name in given if given[name] is not None} - {"url", *SENT_SETTINGS}:
                raise ConfigurationError(f"With a url, {min(unsent)} is the service's to set.")
            self._backend: Local | Remote = Remote(self._settings.url, credentials)
        else:
            self._backend = Local(
                partial(Resources, self._settings, credentials, chats), checkpointer, critics
            )
        self.runs: Runs = self._backend
        """List, show, export, fork and delete stored runs."""
        self.classes: Classes = self._backend.classes
        """Set a problem for a class, and see how the pupils get on."""

    async def solve(
        self,
        problem: str = "",
        *,
        image: Source | None = None,
        page: int | None = None,
        tier: Tier | None = None,
        approve: bool | None = None,
        timeout: float | None = None,
        budget_usd: float | None = None,
        on_progress: OnProgress = None,
    ) -> Solution:
        """Solve a problem. One that cannot be solved gives the status `failed`, not an exception.

        `image` is a path, bytes or a data URL, and `page` chooses one of a PDF's or a TIFF's, from 1.
        With `approve`, it returns `paused` with a plan, and `resume` takes the decision.
        Raises `InputError` for a problem or image that cannot be used, and `ConfigurationError` for a
        setting, key, model or sandbox that cannot be used.
        """
        problem = clean_problem("" if problem is None else problem, may_be_empty=image is not None)
        given = {"tier": tier, "approve": approve, "timeout": timeout, "budget_usd": budget_usd}
        work = ToSolve(problem, image, page, self._settings.run_options(given))
        return cast(Solution, await self._backend.run(work, on_progress))

    async def solve_many(
        self,
        problems: "Problems",
        *,
        tier: Tier | None = None,
        timeout: float | None = None,
        budget_usd: float | None = None,
        concurrency: int | None = None,
        name: str = "",
        fresh: bool = False,
        on_progress: OnProgress = None,
    ) -> list["RowSolution"]:
        """Solve a list of problems, a list of rows with a `problem`, or the rows of a file.

        The results keep their order, and each has its `row`. A row that cannot be used is `failed`.
        `timeout` is for each problem, and `budget_usd` for them all. The same file, the same list, or any
        with the same `name`, goes on from where it stopped and pays for no problem twice, unless `fresh`.
        """
        from quorum.batches.solving import solve_table
        from quorum.batches.tables import table_of

        given = {"tier": tier, "approve": False, "timeout": timeout, "budget_usd": budget_usd}
        options, table = self._settings.run_options(given), await asyncio.to_thread(table_of, problems)
        how: dict[str, Any] = {"name": as_text(name), "concurrency": concurrency, "fresh": fresh}
        return await solve_table(
            self._backend, self._settings, table, options, **how, on_progress=on_progress
        )

    async def stream(
        self,
        problem: str = "",
        *,
        image: Source | None = None,
        page: int | None = None,
        tier: Tier | None = None,
        approve: bool | None = None,
        timeout: float | None = None,
        budget_usd: float | None = None,
    ) -> AsyncGenerator[Progress | Solution]:
        """As `solve`, but yield each `Progress` as it happens, and the `Solution` last."""
        events = asyncio.Queue[Progress | None]()
        given: dict[str, Any] = {
            "tier": tier,
            "approve": approve,
            "timeout": timeout,
            "budget_usd": budget_usd,
        }
        solving = asyncio.create_task(
            self.solve(problem, image=image, page=page, **given, on_progress=events.put_nowait)
        )
        solving.add_done_callback(lambda _: events.put_nowait(None))
        try:
            while event := await events.get():
                yield event
            yield solving.result()
        finally:
            solving.cancel()
            await asyncio.wait([solving])

    async def grade(
        self,
        files: Files,
        *,
        blank: Files | None = None,
        sheet: str = "",
        key: Key | None = None,
        roster: Source | Sequence[str] | None = None,
        name: str = "",
        pages_per_paper: int | None = None,
        use_model: bool = True,
        send_pages: bool = False,
        timeout: float | None = None,
        budget_usd: float | None = None,
        on_progress: OnProgress = None,
    ) -> Gradebook:
        """Mark photos, PDFs, folders of them, or a table of typed answers.

        It returns `paused` while marks need review, and `resume` takes the decisions. A page that cannot be
        read is a warning. `timeout` is for each page's hosted reading. Without `use_model`, a question that
        neither the key nor the core answers goes to review.

        `blank` is the unfilled sheet, and `sheet` the id of an earlier class that had it. With neither, the
        sheet is worked out from the papers.

        Pages are read on this machine. With `send_pages`, crops of the answers also go to Mathpix or a vision
        model. A whole page never does.
        """
        options = self._settings.run_options({"timeout": timeout, "budget_usd": budget_usd})
        named: dict[str, Any] = {"name": as_text(name), "blank": blank, "sheet": as_text(sheet or "")}
        work = ToGrade(files, key, roster, pages_per_paper, use_model, send_pages, options, **named)
        return cast(Gradebook, await self._backend.run(work, on_progress))

    async def resume(
        self,
        run_id: str,
        decision: Decision | dict[str, Any] | str | None = None,
        *,
        key: Key | None = None,
        timeout: float | None = None,
        budget_usd: float | None = None,
        model: str | None = None,
        on_progress: OnProgress = None,
    ) -> Any:
        """Answer a paused run, or continue one that a crash, a limit or an outage stopped.

        It keeps its settings, models and cost, unless these arguments change them. A decision that cannot be
        used leaves it `paused`, with the reason in `review.error`. Raises `InputError` for a run that is
        unknown, finished or already running. A picture's reading can be corrected after the end too.

        It gives a `Solution`, or for a batch of worksheets a `Gradebook`. A batch takes decisions and a new
        `key` after it has finished too, and raises `InputError` for one that does not fit it.
        """
        if key is not None:
            if decision is not None:
                raise InputError("Give a decision or a new key, not both.")
            decision = Decision(action="remark", text=await asyncio.to_thread(text_of_key, key))
        try:
            decided = None if decision is None else read_decision(decision)
        except InputError as error:
            now = await self.runs.show(run_id)
            if not (isinstance(now, Solution) and now.review):
                raise
            return Solution(**dict(now) | {"review": now.review.model_copy(update={"error": str(error)})})
        limits = {"timeout": timeout, "budget_usd": budget_usd}
        return await self._backend.run(ToResume(run_id, decided, limits, model), on_progress)

    async def ask(
        self,
        run_id: str,
        question: str,
        *,
        timeout: float | None = None,
        budget_usd: float | None = None,
        on_progress: OnProgress = None,
    ) -> Exchange:
        """Answer a question from a solution's working. The core checks each calculation in the reply.

        The calls count towards the run's budget, and `budget_usd` is a new cap on the whole run. A limit or
        an outage gives the status `failed`. Raises `InputError` for a run that has no answer.
        """
        limits = {"timeout": timeout, "budget_usd": budget_usd}
        return await self._backend.ask(
            run_id, _typed(question, "question", LONGEST_QUESTION), limits, on_progress
        )

    async def rework(
        self, run_id: str, givens: Mapping[str, str | float], *, on_progress: OnProgress = None
    ) -> Solution:
        """Work a solution's plan out again with other givens, as in `{"F": "200 N"}`, and no model.

        It is a new run, and is `unconfirmed`, since no second route sees the new values. Raises `InputError`
        for a name or a value that does not fit.
        """
        if not isinstance(givens, Mapping) or not givens:
            raise InputError("Give at least one new value, by the name of its given.")
        work = ToRework(run_id, {as_text(name): as_text(value) for name, value in givens.items()})
        return cast(Solution, await self._backend.run(work, on_progress))

    async def check_mine(self, run_id: str, text: str | float) -> Exchange:
        """Say where one's own answer, or lines of working, part from a solution. It uses no model."""
        return await self._backend.check_mine(run_id, _typed(text, "answer", LONGEST_WORKING))

    async def check(
        self,
        statement: str,
        *,
        tolerance: float | None = None,
        figures: int | None = None,
        places: int | None = None,
        locale: str = "en",
        variables: Collection[str] = (),
        on_progress: OnProgress = None,
    ) -> CheckResult:
        """As `quorum.check`, but a model translates what the core cannot read. The core still decides."""
        given: dict[str, Any] = {"tolerance": tolerance, "figures": figures, "places": places}
        given |= {"locale": locale, "variables": variables}
        options = CheckOptions(**given | {"variables": list(read_options(**given).variables)})
        return cast(CheckResult, await self._backend.run(ToCheck(as_text(statement), options), on_progress))

    async def tutor(
        self,
        conversation_id: str,
        message: str,
        *,
        problem: str | None = None,
        answer: str | float | None = None,
        message_id: str | None = None,
        on_progress: OnProgress = None,
    ) -> TutorTurn:
        """Reply to a pupil's message. `problem` may be left out once the conversation has one."""
        work = ToTutor(conversation_id, message, problem, answer, message_id)
        return cast(TutorTurn, await self._backend.run(work, on_progress))

    async def greet(
        self, conversation_id: str, problem: str | None = None, *, on_progress: OnProgress = None
    ) -> TutorTurn:
        """What to show a pupil as a chat opens: who can read it, or where to find help.

        It screens `problem`, which a pupil may have typed. If the embedded model is the one that screens,
        it then waits for that to be downloaded and loaded.
        """
        return await self._backend.greet(conversation_id, problem, on_progress)

    async def pose(
        self,
        conversation_id: str,
        problem: str,
        *,
        answer: str | float | None = None,
        on_progress: OnProgress = None,
    ) -> Posed:
        """Put a conversation on a problem and prepare its lesson, so that the first message need not wait.

        It screens the problem. Raises `InputError` for an `answer` that is not the checked one.
        """
        key = None if answer is None else as_text(answer)
        return await self._backend.pose(conversation_id, problem, key, on_progress)

    async def similar(self, conversation_id: str) -> Posed:
        """Go on to a problem like the last, with a checked answer. Raises `InputError` if there is none."""
        return await self._backend.similar(conversation_id)

    async def flags(self) -> Flags:
        """What pupils wrote that was flagged or could not be screened. It is for the safeguarding lead."""
        return await self._backend.flags()

    async def dismiss(self, flag_id: str) -> None:
        """Delete a flag that has been dealt with."""
        await self._backend.dismiss(flag_id)

    async def forget(self, conversation_id: str) -> None:
        """Delete a tutoring conversation. Its flags stay."""
        await self._backend.forget(conversation_id)

    async def aclose(self) -> None:
        """Stop the sandbox and the embedded model, and close the store."""
        await self._backend.aclose()

    async def __aenter__(self) -> Self:
        await self._open()
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.aclose()

    async def _finish_preparing(self) -> None:
        """Wait for any lesson that a turn left being prepared, which closing would lose."""
        if isinstance(self._backend, Local):
            await self._backend.finish_preparing()

    async def _open(self) -> Any:
        """With no `url`, it gives the `Runner`."""
        return await self._backend.open()


def _typed(given: str | float, what: str, longest: int) -> str:
    text = as_text(given).encode(errors="replace").decode().replace("\0", "")
    if not text.strip():
        raise InputError(f"The {what} is empty.")
    if len(text) > longest:
        raise InputError(f"The {what} has {len(text):,} characters; the limit is {longest:,}.")
    return text
