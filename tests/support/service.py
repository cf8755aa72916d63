"""The service on a free port: in this process, or as a user starts it."""

import asyncio
import base64
import json
import os
import signal
import socket
import ssl
import subprocess
import sys
import tempfile
from contextlib import asynccontextmanager, contextmanager
from types import SimpleNamespace

import httpx
import uvicorn

from quorum.web.app import create_app

TOKENS = {"ann": "ann-0123456789abcdef", "bob": "bob-0123456789abcdef"}
TOKENS_SETTING = ",".join(f"{name}:{token}" for name, token in TOKENS.items())
_TLS = ssl.create_default_context()  # making one for each client takes longer than its requests


class Http(httpx.AsyncClient):
    def __init__(self, url, user=None):
        headers = {"Authorization": f"Bearer {TOKENS[user]}"} if user else {}
        super().__init__(base_url=url, headers=headers, timeout=120, verify=_TLS)

    async def start(self, path, **body):
        response = await self.post(f"/v1/{path}", json=body)
        assert response.status_code == 202, response.text
        return response.json()["run_id"]

    async def result(self, run_id):
        return json.loads((await self.get(f"/v1/runs/{run_id}/events")).text.rpartition("\ndata: ")[2])

    async def run(self, path, **body):
        return await self.result(await self.start(path, **body))


def data_url(name, data):
    return f"data:application/octet-stream;name={name};base64,{base64.b64encode(data).decode()}"


async def until(condition, seconds=60):
    async with asyncio.timeout(seconds):
        while not condition():  # noqa: ASYNC110
            await asyncio.sleep(0.02)


@asynccontextmanager
async def serving():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        server = uvicorn.Server(uvicorn.Config(create_app(), log_config=None, timeout_graceful_shutdown=1))
        task = asyncio.create_task(server._serve([listener]))  # `serve` would take over the signals
        await until(lambda: server.started or task.done())
        try:
            yield f"http://127.0.0.1:{listener.getsockname()[1]}"
        finally:
            server.should_exit = True
            await task


@contextmanager
def service_process(*flags, python=sys.executable, **variables):
    with tempfile.NamedTemporaryFile("a+") as log:
        command = [python, "-m", "quorum", "serve", "--port", "0", "--json", *flags]
        process = subprocess.Popen(
            command, stdout=subprocess.PIPE, stderr=log, env=os.environ | variables, start_new_session=True
        )

        def logged():
            log.seek(0)
            return log.read()

        def kill():
            if process.poll() is None:
                os.killpg(process.pid, signal.SIGKILL)
            process.wait()

        try:
            announced = process.stdout.readline().decode()
            assert '"url"' in announced, announced + logged()
            url = json.loads(announced)["url"]
            assert httpx.get(f"{url}/ready", timeout=120).is_success, logged()
            yield SimpleNamespace(url=url, process=process, logged=logged, kill=kill)
        finally:
            kill()
            process.stdout.close()
