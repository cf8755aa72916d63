"""Who may do what through Aegra's own routes: the same tokens, and each user's threads to that user alone."""

import re
from contextlib import asynccontextmanager
from typing import Any

from aegra_api.core.orm import Run, get_session
from langgraph_sdk import Auth
from sqlalchemy import select

from quorum.settings import load_credentials
from quorum.tools.models.allowance import payer
from quorum.web.cluster import shared
from quorum.web.limits import lowered
from quorum.web.users import NotSignedIn, Users

auth = Auth()

_USERS = Users(load_credentials(), rate=0)
"""The guard has counted the request already."""
_UUID = re.compile(r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}")
_GRAPHS = ("solve", "check", "grade", "tutor", "chat")


def _refusal(status: int, reason: str) -> Exception:
    return Auth.exceptions.HTTPException(status_code=status, detail=reason)


@auth.authenticate
async def identify(headers: dict[Any, Any]) -> Auth.types.MinimalUserDict:
    try:
        if name := _USERS.identify(headers.get("authorization")):
            return {"identity": name}
    except NotSignedIn:
        pass
    raise _refusal(401, "A valid token is needed.")


@auth.on
async def authorise(ctx: Auth.types.AuthContext, value: Any) -> bool:
    """Aegra keeps each user to their own threads. This closes the ways round that, and round the limits."""
    if ctx.user.identity == shared.SERVICE_USER:
        return True
    if ctx.resource == "assistants":
        return ctx.action in ("read", "search")
    if ctx.resource != "threads" or (ctx.action == "update" and value.keys() & {"values", "as_node"}):
        return False
    # Checkpoints are found by thread id alone, and the ids of Quorum's own runs are never UUIDs.
    if not _UUID.fullmatch(str(value.get("thread_id") or "00000000-0000-0000-0000-000000000000")):
        raise _refusal(404, "There is no such thread. Its id must be a UUID.")
    if ctx.action == "create_run":
        await _limit(ctx.user.identity, value)
    return not value.get("supersteps")


async def _limit(user: str, value: dict[str, Any]) -> None:
    service = await shared.service()
    command = {name for name, each in (value.get("command") or {}).items() if each is not None}
    if value.get("assistant_id") not in _GRAPHS or value.get("webhook") or command - {"resume"}:
        raise _refusal(403, f"A run takes input or a resume command, for one of: {', '.join(_GRAPHS)}.")
    # Spending is not checked here: the gateway refuses each paid call, and other work may go on.
    try:
        await _refuse_if_busy(str(value["thread_id"]), service.settings.queue_size)
    except Auth.exceptions.HTTPException as refusal:
        if value["assistant_id"] == "tutor" and isinstance(given := value.get("input"), dict):
            payer.set((service.accounts, user))
            turn = await service.runner.safeguarding.screen({"conversation_id": value["thread_id"]} | given)
            if turn.flagged:  # a run cannot be answered from here, so the refusal carries the reply
                raise _refusal(refusal.status_code, turn.reply) from None
        raise
    asked = value.get("context") or (value.get("config") or {}).get("configurable") or {}
    value["context"] = lowered(asked, value["assistant_id"], service.runner.resources)


async def _refuse_if_busy(thread_id: str, most_waiting: int) -> None:
    async with asynccontextmanager(get_session)() as session:
        busy = list(
            await session.scalars(select(Run.thread_id).where(Run.status.in_(["pending", "running"])))
        )
    if thread_id in busy:
        raise _refusal(409, "That thread has a run under way.")
    if len(busy) >= most_waiting:
        raise _refusal(429, "The queue is full. Try again shortly.")
