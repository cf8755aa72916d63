"""The warm Linux server, which forks one confined child for each program. `forks.py` is the other end."""

import contextlib
import os
import selectors
import signal
import socket
import sys
import time
from collections.abc import Callable
from typing import Any, NoReturn

from . import linux, seccomp
from .harness import Harness
from .job import serve_one, warm_up


def main(config: dict[str, Any]) -> None:
    linux.die_with_parent()
    signal.signal(signal.SIGCHLD, signal.SIG_DFL)  # An inherited "ignore" would lose exit statuses.
    try:  # Before the slow imports, so that the host soon moves on to another kind of confinement.
        program = seccomp.build(seccomp.machine()) if config["seccomp"] else None
        if config["landlock"]:
            linux.landlock_abi()
    except OSError as error:
        sys.exit(str(error))

    def confine() -> None:
        if config["landlock"]:
            linux.allow_only_reading(config["landlock"])
        if program:
            linux.drop_capabilities()
            linux.filter_system_calls(program)

    _serve(warm_up(config["path"]), confine)
    os._exit(0)  # Tearing the libraries down would only keep the host waiting.


def _serve(harness: Harness, confine: Callable[[], None]) -> None:
    control = socket.socket(fileno=0)
    selector = selectors.PollSelector()
    selector.register(control, selectors.EVENT_READ)
    children: dict[int, int] = {}  # Process ids, by leash.
    server = os.getpid()
    while True:
        for key, _ in selector.select():
            if key.fd in children:
                selector.unregister(key.fd)
                _reap(children.pop(key.fd), key.fd)
                continue
            message, descriptors, _, _ = socket.recv_fds(control, 1, 2)
            if not message:
                for leash, pid in children.items():
                    _reap(pid, leash)
                return
            channel, leash = descriptors
            if (pid := os.fork()) == 0:
                _become_child(server, channel, max(channel, leash, *children), harness, confine)
            os.close(channel)
            children[leash] = pid
            selector.register(leash, selectors.EVENT_READ)


def _become_child(
    server: int, channel: int, highest: int, harness: Harness, confine: Callable[[], None]
) -> NoReturn:
    try:
        os.setsid()
        linux.die_with_parent()
        os.dup2(channel, 0)
        os.dup2(channel, 1)
        # Not up to the limit on descriptors: some containers set a billion, and this may be a loop.
        os.closerange(3, max(highest + 1, 256))
        if os.getppid() == server:  # Otherwise it died before we asked to die with it.
            serve_one(harness, confine, _hang_up)
    finally:
        os._exit(1)


def _hang_up() -> None:
    """Exiting would close the channel only after unmapping our memory, and the host would wait for that."""
    os.closerange(0, 2)
    time.sleep(1)  # Leaves the core to the host, which soon has us killed.


def _reap(pid: int, leash: int) -> None:
    os.kill(pid, signal.SIGKILL)
    with contextlib.suppress(ProcessLookupError):
        os.killpg(pid, signal.SIGKILL)  # An unconfined program may have children.
    _, status = os.waitpid(pid, 0)
    with contextlib.suppress(OSError):  # The host does not wait for a cancelled program's status.
        os.write(leash, str(os.waitstatus_to_exitcode(status)).encode())
    os.close(leash)
