"""This process's service, for the graphs that Aegra runs outside any request."""

import asyncio

from quorum.web.service import Service

SERVICE_USER = "quorum service"
"""No token's user can have a space in their name."""

_open: list[Service] = []
_ready = asyncio.Event()


def opened(service: Service) -> None:
    _open[:] = [service]
    _ready.set()


def closed() -> None:
    _ready.clear()


async def service() -> Service:
    """Aegra's workers start before the service opens, and stop after it closes."""
    await _ready.wait()
    return _open[0]
