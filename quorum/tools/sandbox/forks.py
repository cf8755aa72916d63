"""Run each program in a fork of one warm server (Linux).

The server is handed two sockets a program. Its child talks to us over the first, so the server never
holds a program or an answer that a later child could find in memory. The second is a leash: when we
let go of it, or die, the server kills the child and replies with its exit status.
"""

import asyncio
import contextlib
import socket
from asyncio.subprocess import Process
from collections.abc import Sequence
from typing import Self

from quorum.tools.sandbox.backend import BackendLost, Limits
from quorum.tools.sandbox.processes import converse, kill, spawn
from quorum.tools.sandbox.protocol import Execution

_PATIENCE = 10  # Seconds for the server to reap a child, or to exit.


class ForkServer:
    """Our end of the server in `guest/server.py`."""

    def __init__(self, process: Process, control: socket.socket) -> None:
        self._process = process
        self._control = control

    @classmethod
    async def start(cls, command: Sequence[str]) -> Self:
        control, theirs = _socket_pair()
        with theirs:
            try:
                return cls(await spawn(command, theirs.fileno()), control)
            except BaseException:
                control.close()
                raise

    async def run(self, code: str, limits: Limits) -> Execution:
        (channel, their_channel), (leash, their_leash) = _socket_pair(), _socket_pair()
        with channel, leash:
            with their_channel, their_leash:
                try:
                    socket.send_fds(self._control, [b"!"], [their_channel.fileno(), their_leash.fileno()])
                except OSError as error:
                    raise BackendLost("its server had ended") from error
            reader, writer = await asyncio.open_connection(sock=channel)
            try:
                transcript, seconds, stopped = await converse(reader, writer, code, limits)
            finally:
                writer.transport.abort()
                with contextlib.suppress(ConnectionError):
                    await writer.wait_closed()
            return transcript.execution(seconds, stopped=stopped, status=await _release(leash))

    async def aclose(self) -> None:
        self._control.close()
        with contextlib.suppress(TimeoutError):
            await asyncio.wait_for(self._process.wait(), _PATIENCE)
        await kill(self._process)


def _socket_pair() -> tuple[socket.socket, socket.socket]:
    ours, theirs = socket.socketpair()
    ours.setblocking(False)
    theirs.setblocking(True)  # Whatever the application's default timeout is.
    return ours, theirs


async def _release(leash: socket.socket) -> int:
    try:
        leash.shutdown(socket.SHUT_WR)
        async with asyncio.timeout(_PATIENCE):
            return int(await asyncio.get_running_loop().sock_recv(leash, 16))
    except (OSError, ValueError) as error:
        raise BackendLost("its server ended while a program ran") from error
