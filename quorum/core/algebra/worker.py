"""The child's main loop. It ends when its parent closes the pipe, even in the middle of a request."""

import faulthandler
import os
import pickle
import queue
import sys
import threading
from contextlib import suppress
from typing import Any

from quorum.core.errors import CoreError, TooLarge, Undefined

_MEMORY = 1 << 30


def _listen(requests: queue.SimpleQueue[Any]) -> None:
    try:
        while True:
            requests.put(pickle.load(sys.stdin.buffer))
    finally:
        os._exit(0)


def _cap_memory() -> None:
    with suppress(ImportError, ValueError, OSError):  # Windows has no such limit, and a lower one may be set.
        import resource

        resource.setrlimit(resource.RLIMIT_AS, (_MEMORY, _MEMORY))


def main() -> None:
    _cap_memory()
    requests: queue.SimpleQueue[Any] = queue.SimpleQueue()
    threading.Thread(target=_listen, args=(requests,), daemon=True).start()
    pipe, sys.stdout = sys.stdout.buffer, sys.stderr
    from quorum.core.algebra import operations

    reply: object = "ready"
    while True:
        pipe.write(pickle.dumps(reply))
        pipe.flush()
        operation, arguments, seconds = requests.get()
        # One huge multiplication would starve the listener. This watchdog does not need the interpreter.
        faulthandler.dump_traceback_later(seconds + 2, exit=True)
        try:
            reply = getattr(operations, operation)(*arguments)
        except CoreError as error:
            reply = error
        except (MemoryError, RecursionError):
            reply = TooLarge("The algebra grew too large.")
        except Exception as error:  # SymPy signals "I cannot" with many kinds of exception.
            reply = Undefined(f"I could not do that algebra ({type(error).__name__}).")
        faulthandler.cancel_dump_traceback_later()


if __name__ == "__main__":
    main()
