"""An interpreter that warms up, runs one program and exits. Any confinement is put on it from outside."""

import os
import threading
from typing import Any

from .job import serve_one, warm_up


def main(config: dict[str, Any]) -> None:
    serve_one(warm_up(config["path"]), threading.Thread(target=_exit_with_host, daemon=True).start)


def _exit_with_host() -> None:
    """The host sends nothing after the program, so this read returns only when the host is gone."""
    os.read(0, 1)
    os._exit(1)
