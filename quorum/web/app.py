"""The FastAPI application."""

import asyncio
import time
from collections.abc import AsyncIterator, Callable
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from importlib import metadata
from pathlib import Path
from typing import Any

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import FileResponse, JSONResponse
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException

from quorum.errors import ConfigurationError, InputError, QuorumError
from quorum.schemas.api import Fault
from quorum.settings import load_credentials, load_settings
from quorum.web.guard import Guard, fault
from quorum.web.logs import log_failure
from quorum.web.refused import is_from_a_pupil, support_instead
from quorum.web.routes import answers, assignments, chats, followups, page, runs, safeguarding, sheets, work
from quorum.web.service import Service, open_service
from quorum.web.users import Users

Working = Callable[[Service, Users], AbstractAsyncContextManager[None]]
"""Gives the service its queue, for as long as it is open."""

_STATIC = Path(__file__).with_name("static")
_FAULTS: dict[int | str, dict[str, Any]] = {
    status: {"model": Fault, "description": meaning}
    for status, meaning in {
        400: "The host name is not allowed, or the body cannot be read.",
        401: "A token is needed.",
        403: "The request came from another site, or asks for flags or conversations that it may not see.",
        404: "The caller has no such run, chat, assignment or link.",
        409: "The run is in no state for that, or the idempotency key was used for something else.",
        413: "The request is too large.",
        422: "The input cannot be used.",
        424: "A model, key or sandbox of the service cannot be used.",
        429: "The queue is full, or the caller's rate or spending limit is reached.",
    }.items()
}


@asynccontextmanager
async def _on_this_machine(service: Service, _: Users) -> AsyncIterator[None]:
    """The queue is tasks that wait for a slot. The runs' tickets are what survives a restart."""
    slots, tasks = asyncio.Semaphore(service.settings.slots), set[asyncio.Task[None]]()

    async def in_turn(run_id: str) -> None:
        try:
            async with slots:
                await service.jobs.work(run_id)
        except Exception as error:  # the store is out of order, and the ticket waits for a restart
            log_failure(error, run_id=run_id)

    async def queue(run_id: str) -> None:
        tasks.add(task := asyncio.create_task(in_turn(run_id)))
        task.add_done_callback(tasks.discard)

    service.jobs.queue = queue
    try:
        for run_id in await service.jobs.waiting():
            await queue(run_id)
        yield
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)


def create_app(working: Working = _on_this_machine) -> FastAPI:
    settings = load_settings()
    users = Users(load_credentials(), settings.rate_per_minute)
    if users.need_tokens and settings.safeguarding_lead and settings.safeguarding_lead not in users:
        raise ConfigurationError(
            f"QUORUM_SAFEGUARDING_LEAD names {settings.safeguarding_lead!r}, who is not in QUORUM_TOKENS and "
            "so could not read the flags."
        )

    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        async with open_service() as service, working(service, users):
            app.state.service = service
            # A service that never tutors should fetch no model for it, so the download waits for a chat.
            service.runner.safeguarding.warm_in_background(download=False)
            yield

    # The usual pages of documentation load their scripts from a CDN.
    app = FastAPI(
        title="Quorum",
        version=metadata.version("quorum-solver"),
        lifespan=lifespan,
        docs_url=None,
        redoc_url=None,
    )
    for routes in (work, answers, runs, followups, sheets, safeguarding, assignments):
        app.include_router(routes.router, responses=_FAULTS)
    for router in (chats.own, chats.linked):
        app.include_router(router, responses=_FAULTS)
    app.include_router(page.router)
    app.mount("/static", StaticFiles(directory=_STATIC))
    app.add_middleware(Guard, settings=settings, users=users)
    for kind in (QuorumError, HTTPException, RequestValidationError):
        app.add_exception_handler(kind, _refused)

    @app.get("/", include_in_schema=False)
    async def index() -> FileResponse:
        return FileResponse(_STATIC / "index.html")

    @app.get("/health", tags=["service"])
    async def health() -> dict[str, str]:
        """The process is alive."""
        return {"status": "ok"}

    @app.get("/ready", tags=["service"], responses={503: {"model": Fault}})
    async def ready() -> JSONResponse:
        """The store and, on a cluster, Redis both answer."""
        try:
            async with asyncio.timeout(3):
                await app.state.service.runner.catalogue.find("0")
                await users.count("/ready", int(time.time() // 60))
        except Exception:  # each backend has errors of its own
            return JSONResponse({"error": "The store or the queue does not answer."}, 503)
        return JSONResponse({"status": "ready"})

    return app


async def _refused(request: Request, error: Exception) -> JSONResponse:
    """FastAPI's own answer to a bad body would repeat it, pictures and all."""
    if isinstance(error, RequestValidationError):
        if is_from_a_pupil(request) and (support := await support_instead(request, error.body)):
            return support
        faults = (
            f"{'.'.join(str(part)[:40] for part in each['loc'][1:]) or 'The body'}: "
            f"{each['msg'].removeprefix('Value error, ')}."
            for each in list(error.errors())[:5]
        )
        error = InputError(" ".join(faults))
    return fault(error)
