from contextlib import AsyncExitStack

import pytest

from tests.support.service import TOKENS, TOKENS_SETTING, Http, serving


@pytest.fixture
async def serve(models, warm_sandbox, monkeypatch):
    """Start the service with these settings, and give a client for each user."""
    async with AsyncExitStack() as stack:

        async def serve(tokens=False, **settings):
            for name, value in (settings | ({"tokens": TOKENS_SETTING} if tokens else {})).items():
                monkeypatch.setenv(f"QUORUM_{name.upper()}", str(value))
            url = await stack.enter_async_context(serving())
            clients = [await stack.enter_async_context(Http(url, each)) for each in TOKENS if tokens]
            return clients or await stack.enter_async_context(Http(url))

        yield serve


@pytest.fixture
async def http(serve):
    return await serve()
