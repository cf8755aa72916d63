"""A throwaway Redis, and workers on it."""

import os
import shutil
import subprocess
import sys
from contextlib import contextmanager
from importlib.util import find_spec

from tests.support.needs import absent
from tests.support.postgres import free_port
from tests.support.service import TOKENS_SETTING, service_process


def cluster_python():
    """CLUSTER_PYTHON names a Python that has the extra, for when this one is too old for it."""
    if find_spec("aegra_api"):
        return sys.executable
    return os.environ.get("CLUSTER_PYTHON") or absent("Aegra, which needs Python 3.12,")


@contextmanager
def running_redis():
    program, port = shutil.which("redis-server") or absent("Redis"), free_port()
    command = [program, "--bind", "127.0.0.1", "--port", str(port), "--save", "", "--loglevel", "notice"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            next(line for line in process.stdout if "ready to accept" in line.lower())
            yield f"redis://127.0.0.1:{port}/0"
        finally:
            process.kill()


def worker(postgres, redis, **variables):
    shared = {"QUORUM_POSTGRES_URL": postgres, "QUORUM_REDIS_URL": redis, "QUORUM_TOKENS": TOKENS_SETTING}
    return service_process("--cluster", python=cluster_python(), **shared | variables)
