"""The client's calls, made on a Quorum service: one machine's, or a cluster's."""

import asyncio
import base64
import io
import json
import re
import secrets
import zipfile
from collections.abc import AsyncIterator, Iterator
from contextlib import contextmanager
from typing import Any
from urllib.parse import quote

import httpx
from pydantic import BaseModel
from tenacity import retry, retry_if_exception_type, stop_after_attempt, wait_exponential

from quorum.backends import Runs
from quorum.backends.classes import RemoteClasses
from quorum.errors import ConfigurationError, InputError, TooBusy
from quorum.offline import as_text
from quorum.runs.submissions import Submission, ToCheck, ToFork, ToGrade, ToResume, ToRework, ToSolve, ToTutor
from quorum.schemas.api import ERROR_STATUSES, RunList
from quorum.schemas.check import CheckResult
from quorum.schemas.classes import PREPARING, Posed
from quorum.schemas.flags import Flags
from quorum.schemas.followup import DraftCheck, Exchange
from quorum.schemas.gradebook import Gradebook
from quorum.schemas.plan import Plan
from quorum.schemas.progress import OnProgress, Progress
from quorum.schemas.runs import Format, RunReport, RunSummary, StoredKind, Transcript
from quorum.schemas.sheet import Sheet
from quorum.schemas.solution import Solution
from quorum.schemas.tutor import TutorTurn
from quorum.settings import Credentials
from quorum.tools.files.text import Source, bytes_of

SENT_SETTINGS = {"tier", "approve", "timeout", "budget_usd"}
"""Those that a service takes from its caller."""

_ERRORS = {status: kind for kind, status in ERROR_STATUSES.items()} | {413: InputError}
_RESULTS: dict[object, type[BaseModel]] = {"grade": Gradebook, "tutor": Transcript}
_RECONNECTIONS = 40
_SECONDS = httpx.Timeout(1000, connect=10)
"""A tutor's first turn may have to solve its problem."""


class _Away(ConfigurationError):
    """The service may be back in a moment."""


class Remote(Runs):
    def __init__(self, url: str, credentials: Credentials) -> None:
        self._url, token = url, credentials.token
        self._headers = {"Authorization": f"Bearer {token.get_secret_value()}"} if token else {}
        self._http: httpx.AsyncClient | None = None
        self._opening = asyncio.Lock()
        self.classes = RemoteClasses(url, self._send)

    async def open(self) -> httpx.AsyncClient:
        async with self._opening:
            if self._http is None:
                self._http = await asyncio.to_thread(  # making a client loads certificates
                    httpx.AsyncClient,
                    base_url=self._url.rstrip("/") + "/v1",
                    headers=self._headers,
                    timeout=_SECONDS,
                    limits=httpx.Limits(max_connections=None),
                )
            return self._http

    async def aclose(self) -> None:
        http, self._http, self._opening = self._http, None, asyncio.Lock()
        if http:
            await http.aclose()

    async def run(self, work: Submission | ToResume, on_progress: OnProgress) -> Any:
        body: dict[str, Any]
        match work:
            case ToCheck():
                options = work.options.model_dump(exclude={"timeout"})
                return CheckResult(**await self.post("/check", {"statement": work.statement, **options}))
            case ToTutor():
                answer = None if work.answer in (None, "") else as_text(work.answer)
                with _if_slow(on_progress, "Waiting for the tutor"):
                    return TutorTurn(**await self.post("/tutor", vars(work) | {"answer": answer}))
            case ToResume():
                if work.model:
                    raise ConfigurationError("With a url, model is the service's to set.")
                path, body = f"{_at(work.run_id)}/decide", {"decision": work.decision, **work.limits}
            case ToFork():
                path, body = f"{_at(work.run_id)}/fork", {"checkpoint": work.checkpoint, "plan": work.plan}
            case ToRework():
                path, body = f"{_at(work.run_id)}/rework", {"givens": work.givens}
            case _:
                path, body = f"/{work.kind}", await asyncio.to_thread(_with_files, work)
        ticket = work.ticket if isinstance(work, ToSolve) else ""
        return await self._follow(await self.post(path, body, ticket), on_progress)

    async def outcome(self, run_id: str) -> Any:
        return await self._follow({"run_id": run_id}, None)

    async def list(
        self, *, limit: int | None = None, kind: StoredKind | None = None, search: str = "", offset: int = 0
    ) -> list[RunSummary]:
        query = httpx.QueryParams(
            _without_nulls({"limit": limit, "kind": kind, "search": search, "offset": offset})
        )
        return RunList.model_validate_json((await self._send("GET", f"/runs?{query}")).content).runs

    async def show(self, run_id: str) -> Any:
        found = (await self._send("GET", _at(run_id))).json()
        return _RESULTS.get(found.get("kind"), RunReport).model_validate(found)

    async def image(self, run_id: str) -> bytes:
        return (await self._send("GET", f"{_at(run_id)}/image")).content

    async def sheet(self, run_id: str) -> Sheet:
        return Sheet(**(await self._send("GET", f"{_at(run_id)}/sheet")).json())

    async def sheet_picture(self, run_id: str, page: int = 1) -> bytes:
        return (await self._send("GET", f"{_at(run_id)}/sheet/{int(page)}")).content

    async def _draft(self, run_id: str, plan: Plan, review: int | None, *, save: bool) -> DraftCheck:
        method, path = ("PUT", "draft") if save else ("POST", "draft/check")
        body = {"plan": plan.model_dump(mode="json"), "review": review}
        return DraftCheck(**(await self._send(method, f"{_at(run_id)}/{path}", json=body)).json())

    async def discard_draft(self, run_id: str) -> None:
        await self._send("DELETE", f"{_at(run_id)}/draft")

    async def ask(
        self, run_id: str, question: str, limits: dict[str, float | None], on_progress: OnProgress
    ) -> Exchange:
        return Exchange(**await self.post(f"{_at(run_id)}/ask", {"question": question, **limits}))

    async def check_mine(self, run_id: str, text: str) -> Exchange:
        return Exchange(**await self.post(f"{_at(run_id)}/mine", {"text": text}))

    async def _export(self, run_id: str, format: Format) -> str | bytes:
        response = await self._send("GET", f"{_at(run_id)}/export/{_in_path(format)}")
        return response.content if format in ("xlsx", "pages") else response.content.decode()

    async def marked_pages(self, run_id: str) -> AsyncIterator[tuple[str, bytes]]:
        with zipfile.ZipFile(io.BytesIO(await self.export(run_id, "pages"))) as archive:
            for name in archive.namelist():
                yield name.replace("/", " ").replace("\\", " "), archive.read(name)

    async def _delete(self, run_id: str) -> None:
        await self._send("DELETE", _at(run_id))

    async def greet(self, conversation_id: str, problem: str | None, on_progress: OnProgress) -> TutorTurn:
        body = {"conversation_id": conversation_id, "problem": problem}
        return TutorTurn(**await self.post("/greet", body))

    async def pose(
        self, conversation_id: str, problem: str, answer: str | None, on_progress: OnProgress
    ) -> Posed:
        body = {"conversation_id": conversation_id, "problem": problem, "answer": answer or None}
        with _if_slow(on_progress, PREPARING):
            return Posed(**await self.post("/pose", body))

    async def similar(self, conversation_id: str) -> Posed:
        return Posed(**await self.post("/similar", {"conversation_id": conversation_id}))

    async def forget(self, conversation_id: str) -> None:
        await self._send("DELETE", f"/tutor/{_in_path(conversation_id)}")

    async def flags(self) -> Flags:
        return Flags(**(await self._send("GET", "/flags")).json())

    async def dismiss(self, flag_id: str) -> None:
        await self._send("DELETE", f"/flags/{_in_path(flag_id)}")

    async def post(self, path: str, body: dict[str, Any], key: str = "") -> Any:
        """Every try carries one idempotency key, so a request that did arrive is not carried out twice."""
        headers = {"Idempotency-Key": key or secrets.token_hex(16), "Content-Type": "application/json"}
        content = json.dumps(_without_nulls(body), default=_plain)
        return (await self._send("POST", path, content=content, headers=headers)).json()

    @retry(
        retry=retry_if_exception_type(_Away),
        stop=stop_after_attempt(4),
        wait=wait_exponential(0.3),
        reraise=True,
    )
    async def _send(self, method: str, path: str, **request: Any) -> httpx.Response:
        try:
            return await self._checked(await (await self.open()).request(method, path, **request))
        except httpx.HTTPError as error:
            raise _Away(f"Cannot reach Quorum at {self._url} ({type(error).__name__}).") from None

    async def _follow(self, accepted: dict[str, Any], on_progress: OnProgress) -> Any:
        """Pass on a run's progress, and give its result. The run goes on if this is stopped."""
        run_id, http, show = accepted["run_id"], await self.open(), on_progress or (lambda _: None)
        show(Progress(run_id=run_id, stage="intake", message="Waiting for the service"))
        seen, failures = {"Last-Event-ID": "0"}, 0
        while failures < _RECONNECTIONS:
            try:
                async with http.stream("GET", f"/runs/{run_id}/events", headers=seen) as response:
                    async for event in _events(await self._checked(response)):
                        data = json.loads(event["data"])
                        if event["event"] == "result":
                            return _RESULTS.get(data.get("kind"), Solution).model_validate(data)
                        seen, failures = {"Last-Event-ID": event["id"]}, 0
                        show(Progress(**data))
            except TooBusy as refusal:
                await asyncio.sleep(refusal.retry_after)
            except (httpx.HTTPError, _Away):
                pass
            failures += 1
            await asyncio.sleep(min(0.25 * failures, 2))
        raise ConfigurationError(f"Lost touch with Quorum at {self._url}. Run {run_id} goes on there.")

    async def _checked(self, response: httpx.Response) -> httpx.Response:
        if response.is_success:
            return response
        await response.aread()
        try:
            message = str(response.json()["error"])
        except (ValueError, KeyError, TypeError):
            message = f"{self._url} answered {response.status_code}, and may not be a Quorum service."
            raise (_Away if response.is_server_error else ConfigurationError)(message) from None
        if response.status_code == 401:
            message += " Set QUORUM_TOKEN."
        if response.status_code == 429 and (seconds := response.headers.get("Retry-After", "")).isdecimal():
            raise TooBusy(message, min(max(int(seconds), 1), 60))
        raise _ERRORS.get(response.status_code, ConfigurationError)(message)


@contextmanager
def _if_slow(on_progress: OnProgress, message: str) -> Iterator[None]:
    """For a route that tells no progress of its own."""
    event = Progress(run_id="", stage="lesson", message=message)
    timer = asyncio.get_running_loop().call_later(1, on_progress or (lambda _: None), event)
    try:
        yield
    finally:
        timer.cancel()


def _with_files(work: ToSolve | ToGrade) -> dict[str, Any]:
    """The request's body, with each file read here and sent as a data URL."""
    if isinstance(work, ToGrade):
        sources, given = work.read()
        if given.pop("aliases") and (roster := work.roster_file):  # its names alone would lose them
            given["roster"] = _data_url(roster[1], roster[0])
        limits = work.options.model_dump(include={"timeout", "budget_usd"})
        given |= {"blank": [_data_url(*each) for each in work.blank_pages], "sheet": work.sheet}
        return {"files": [_data_url(name, source) for name, source in sources], **given, **limits}
    image = None if work.image is None else _data_url("", work.image)
    options = work.options.model_dump(include=SENT_SETTINGS, exclude_defaults=True)
    return {"problem": work.problem, "image": image, "page": work.page, **options}


def _data_url(name: str, source: Source) -> str:
    named = f";name={quote(name, safe='', errors='replace')}" if name else ""
    return f"data:application/octet-stream{named};base64,{base64.b64encode(bytes_of(source)).decode()}"


def _at(run_id: str) -> str:
    return "/runs/" + (re.sub(r"[^A-Za-z0-9]", "-", str(run_id).strip()[:100]) or "-")


def _in_path(name: str) -> str:
    return quote(name, safe="").replace(".", "%2E")


def _without_nulls(fields: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in fields.items() if value is not None}


def _plain(value: object) -> object:
    if not isinstance(value, BaseModel):
        raise InputError(f"A {type(value).__name__} cannot be sent to the service.")
    return value.model_dump(mode="json")


async def _events(response: httpx.Response) -> AsyncIterator[dict[str, str]]:
    """The service writes each field of an event on one line, in ASCII."""
    fields: dict[str, str] = {}
    async for line in response.aiter_lines():
        if line:
            name, _, value = line.partition(": ")
            fields[name] = value
        elif "data" in fields:
            yield fields
            fields = {}
