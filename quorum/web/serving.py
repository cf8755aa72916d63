"""Start the service on a socket."""

import asyncio
import json
import socket

import uvicorn
from fastapi import FastAPI

from quorum.errors import ConfigurationError
from quorum.settings import load_credentials
from quorum.web.guard import is_loopback
from quorum.web.logs import log_as_json

_GRACE_SECONDS = 3
"""A stream of progress never ends by itself, and its run continues after a restart."""


def serve(host: str, port: int, *, cluster: bool, as_json: bool) -> None:
    if (cluster or not is_loopback(host)) and not load_credentials().tokens:
        where = "A cluster" if cluster else f"Serving on {host}"
        raise ConfigurationError(
            f"{where} needs tokens. Set QUORUM_TOKENS=name:token, with a long random token."
        )
    try:
        listener = socket.create_server(
            (host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET, backlog=2048
        )
    except OSError as error:
        reason = str(error.strerror).partition(" (while")[0]
        raise ConfigurationError(f"Cannot listen on {host} port {port}: {reason}.") from None
    with listener:
        app = _application(cluster)
        log_as_json()
        address = f"http://{f'[{host}]' if ':' in host else host}:{listener.getsockname()[1]}"
        print(json.dumps({"url": address}) if as_json else f"Quorum is at {address}", flush=True)
        config = uvicorn.Config(
            app,
            log_config=None,
            access_log=False,
            server_header=False,
            timeout_graceful_shutdown=_GRACE_SECONDS,
            timeout_keep_alive=75,
            ws="none",
        )
        server = uvicorn.Server(config)
        server.run([listener])
    if not server.started:
        raise ConfigurationError("The service could not start. Its log says where it failed.")


def _application(cluster: bool) -> FastAPI:
    """Whatever is wrong with the store is found here, where it can be said plainly."""
    if cluster:
        from quorum.web.cluster.launch import aegra_application

        return aegra_application()
    from quorum.web.app import create_app
    from quorum.web.service import open_service

    async def try_the_store() -> None:
        async with open_service():
            pass

    asyncio.run(try_the_store())
    return create_app()
