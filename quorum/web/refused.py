"""Screen a pupil's request that is about to be refused, because it may be a call for help."""

import json
import re

from starlette.requests import Request
from starlette.responses import JSONResponse

from quorum.runs.chats import Chats
from quorum.schemas.classes import Chat
from quorum.web.links import act_for
from quorum.web.service import Service

_PATHS = re.compile(
    r"/v1/(?:tutor|greet|pose|(?P<chats>chats)|(?:join/[^/]+/)?chats/(?P<chat>[^/]+)/messages)"
    r"|(?:/threads/(?P<thread>[^/]+))?(?P<run>/runs)(?:/wait|/stream)?"  # LangGraph's own, on a cluster
)
_MOST_BYTES = 1_000_000


def is_from_a_pupil(request: Request) -> bool:
    return request.method == "POST" and bool(_PATHS.fullmatch(request.scope["path"]))


async def body_of(request: Request) -> object:
    """None if it is not JSON, or is far more than anyone types."""
    body = b""
    async for chunk in request.stream():
        if len(body := body + chunk) > _MOST_BYTES:
            return None
    try:
        return json.loads(body)
    except (ValueError, RecursionError):
        return None


async def support_instead(request: Request, body: object) -> JSONResponse | None:
    """The reply that takes the refusal's place, if the body is flagged."""
    path, visit = _PATHS.fullmatch(request.scope["path"]), request.state.visit
    if not (path and isinstance(body, dict)):
        return None
    service: Service = request.app.state.service
    if path["run"]:
        if body.get("assistant_id") != "tutor" or not isinstance(body.get("input"), dict):
            return None
        body = {"conversation_id": path["thread"]} | body["input"]
    given = body | {"message_id": body.get("message_id") or request.headers.get("idempotency-key")}
    if path["chat"]:
        chat = visit.pupil if visit else await Chats(service.runner).find(request.state.user, path["chat"])
        if not chat:
            return None
        given["conversation_id"] = chat.conversation_id
    act_for(request)
    turn = await service.runner.safeguarding.screen(given)
    if path["run"]:  # a run cannot be answered from here, so the refusal carries the reply
        return JSONResponse({"error": turn.reply}, 429) if turn.flagged else None
    reply = Chat(support=turn.reply) if path["chat"] or path["chats"] else turn
    return JSONResponse(reply.model_dump(mode="json")) if turn.flagged else None
