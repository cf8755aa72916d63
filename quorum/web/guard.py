"""What every request passes before a route sees it, and how each error is answered."""

import ipaddress
import time
from collections.abc import MutableMapping
from typing import Any
from urllib.parse import urlsplit

from starlette.datastructures import MutableHeaders
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Receive, Scope, Send

from quorum.errors import QuorumError, TooBusy
from quorum.schemas.api import ERROR_STATUSES
from quorum.settings import Settings
from quorum.web.links import visit_of
from quorum.web.logs import OWN_FAULT, log, log_failure
from quorum.web.refused import body_of, is_from_a_pupil, support_instead
from quorum.web.users import NotSignedIn, Users

_STATUSES: dict[type[QuorumError], int] = ERROR_STATUSES | {NotSignedIn: 401}
_OPEN = ("/", "/health", "/ready", "/openapi.json")
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' blob:; base-uri 'none'; form-action 'none'; "
        "frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Cache-Control": "no-store",
}


def is_loopback(host: str) -> bool:
    try:
        return host == "localhost" or ipaddress.ip_address(host).is_loopback
    except ValueError:
        return False


def fault(error: Exception) -> JSONResponse:
    if isinstance(error, HTTPException):
        return JSONResponse({"error": error.detail}, error.status_code, error.headers)
    status = next((status for kind, status in _STATUSES.items() if isinstance(error, kind)), 400)
    headers = {"Retry-After": str(error.retry_after)} if isinstance(error, TooBusy) else {}
    if status == 401:
        headers["WWW-Authenticate"] = "Bearer"
    return JSONResponse({"error": str(error).encode(errors="replace").decode()}, status, headers)


class Guard:
    """It refuses a request before its body is read, but for a pupil's message that is over the rate."""

    def __init__(self, app: ASGIApp, settings: Settings, users: Users) -> None:
        self._app, self._users = app, users
        self._hosts = {each.strip().lower() for each in settings.allowed_hosts.split(",") if each.strip()}
        self._most_bytes = int(settings.upload_mb * 10**6)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            if scope["type"] == "lifespan":  # a WebSocket is ignored
                await self._app(scope, receive, send)
            return
        started, status, received = time.monotonic(), 0, 0
        state = scope.setdefault("state", {})

        async def counted() -> MutableMapping[str, Any]:
            nonlocal received
            message = await receive()
            self._refuse_large(received := received + len(message.get("body", b"")))
            return message

        async def stamped(message: MutableMapping[str, Any]) -> None:
            nonlocal status
            if message["type"] == "http.response.start":
                status = message["status"]
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        try:
            respond = await self._responder(Request(scope, counted))
            await respond(scope, counted, stamped)
        except Exception as error:
            if not isinstance(error, QuorumError | HTTPException):
                log_failure(error)
                error = HTTPException(500, OWN_FAULT)
            if not status:
                await fault(error)(scope, receive, stamped)
        route = getattr(scope.get("route"), "path", None)  # the path itself may hold a pupil's name
        method, milliseconds = scope["method"][:10], round(1000 * (time.monotonic() - started), 1)
        log("request", method=method, route=route, status=status, user=state.get("user"), ms=milliseconds)

    async def _responder(self, request: Request) -> ASGIApp:
        """The application, or a ready reply for a pupil in trouble. Any other refusal is raised."""
        try:
            await self._admit(request)
        except TooBusy:
            if not (is_from_a_pupil(request) and await self._users.may_still_be_screened(request.state.user)):
                raise
            if support := await support_instead(request, await body_of(request)):
                return support
            raise
        return self._app

    async def _admit(self, request: Request) -> None:
        scope, headers = request.scope, request.headers
        host = headers.get("host", "").lower()
        try:
            name = urlsplit(f"//{host}").hostname or ""
            origin = urlsplit(headers.get("origin", f"//{host}").lower())
        except ValueError:
            raise HTTPException(400, "The Host or Origin header is malformed.") from None
        # A page on another site can point its own name at this machine, but it has no token.
        if not (is_loopback(name) or name in self._hosts or (self._users.need_tokens and not self._hosts)):
            raise HTTPException(
                400, "This service does not answer to that host name. See QUORUM_ALLOWED_HOSTS."
            )
        if origin.netloc != host and origin.hostname not in self._hosts:
            raise HTTPException(403, "Requests from other sites are refused.")
        if scope["path"] not in _OPEN and not scope["path"].startswith("/static/"):
            visit = request.state.visit = await visit_of(request)
            request.state.user = (
                visit.counted_as if visit else self._users.identify(headers.get("authorization"))
            )
            await self._users.admit(request.state.user)
        length = headers.get("content-length", "")
        self._refuse_large(int(length) if length.isdecimal() else 0)

    def _refuse_large(self, size: int) -> None:
        if size > self._most_bytes:
            raise HTTPException(413, f"A request may have at most {self._most_bytes / 10**6:g} MB.")
