import asyncio
import os
import re
import signal

import pytest

from quorum import Quorum
from quorum.settings import Credentials, Settings
from quorum.tools import resources
from quorum.tools.sandbox import make_sandbox
from tests.support.llm import KEY, FakeModels

_OURS = re.compile(
    r"(QUORUM|GOOGLE|GEMINI|OPENAI|OPEN_?ROUTER|ANTHROPIC|OLLAMA|E2B|MATHPIX|WOLFRAM|LANGSMITH|LANGCHAIN)_"
)


def pytest_configure():
    """A shell's background job ignores Ctrl-C, and so would every command that a test starts."""
    if signal.getsignal(signal.SIGINT) == signal.SIG_IGN:
        signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(scope="session", autouse=True)
def empty_ollama():
    """No test asks the developer's own Ollama. This stand-in has no models."""
    with FakeModels(poll_seconds=0.2) as fake, pytest.MonkeyPatch.context() as patch:
        patch.setenv("OLLAMA_HOST", fake.url)
        yield fake.url


@pytest.fixture(autouse=True)
def isolated(monkeypatch, tmp_path_factory, empty_ollama):
    """No test sees the developer's keys, `.env` or stored runs, or fetches a model unless it names one."""
    for name in filter(_OURS.match, list(os.environ)):
        monkeypatch.delenv(name)
    folder = tmp_path_factory.mktemp("user")
    monkeypatch.chdir(folder)
    monkeypatch.setenv("QUORUM_HOME", str(folder / "home"))
    monkeypatch.setenv("QUORUM_CACHE", str(folder / "cache"))
    monkeypatch.setenv("QUORUM_EMBEDDED_MODEL", "none.gguf")
    monkeypatch.setenv("OLLAMA_HOST", empty_ollama)
    monkeypatch.setenv("QUORUM_RETRY_DELAY", "0.01")


@pytest.fixture
async def bare_graph():
    """A graph that is run with no client reads the environment once a loop, and the tests share one loop."""

    async def forget_the_environment():
        for _, keeper in list(resources._defaults.values()):
            if keeper.get_loop() is asyncio.get_running_loop():
                keeper.cancel()
                await asyncio.wait([keeper])

    await forget_the_environment()
    yield
    await forget_the_environment()


@pytest.fixture
def server():
    with FakeModels() as fake:
        yield fake


@pytest.fixture
def use(server, monkeypatch):
    """Set the named providers' keys, and aim their SDKs at the loopback server."""

    def use(*providers, key=KEY):
        for provider in providers:
            key_name, address_name, path = {
                "openai": ("OPENAI_API_KEY", "OPENAI_BASE_URL", "/v1"),
                "google": ("GOOGLE_API_KEY", "GOOGLE_GEMINI_BASE_URL", ""),
                "openrouter": ("OPEN_ROUTER_KEY", "OPENROUTER_BASE_URL", "/v1"),
                "anthropic": ("ANTHROPIC_API_KEY", "ANTHROPIC_BASE_URL", ""),
            }[provider]
            monkeypatch.setenv(key_name, key)
            monkeypatch.setenv(address_name, server.url + path)

    return use


@pytest.fixture
def models(server, use):
    use("openai", "google")
    return server


@pytest.fixture(params=["openai", "google"])
def either(request, server, use):
    """Runs a test once through each SDK."""
    use(request.param)
    return server


@pytest.fixture(scope="session")
async def _shared_sandbox():
    sandbox = make_sandbox(Settings.model_construct(sandbox="local"), Credentials.model_construct())
    yield sandbox
    await sandbox.aclose()


@pytest.fixture
def warm_sandbox(_shared_sandbox, monkeypatch):
    """The real sandbox, started once for all tests in place of once each."""

    class Borrowed:
        start, run, report = _shared_sandbox.start, _shared_sandbox.run, _shared_sandbox.report

        async def aclose(self):
            pass

    monkeypatch.setattr(resources, "make_sandbox", lambda *_: Borrowed())


@pytest.fixture
def solve(warm_sandbox):
    async def solve(problem, **settings):
        async with Quorum(**settings) as quorum:
            return await quorum.solve(problem)

    return solve


@pytest.fixture
async def client(warm_sandbox, models):
    async with Quorum() as quorum:
        yield quorum
