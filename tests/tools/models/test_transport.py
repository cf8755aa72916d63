import httpx

from quorum import Quorum
from tests.support.replies import CAR, CAR_SCRIPT


async def test_gemini_is_reached_through_httpx_even_where_aiohttp_is_installed(server, use, monkeypatch):
    use("google")
    server.script(**CAR_SCRIPT)
    sent, send = [], httpx.AsyncClient.send

    async def recorded(pool, request, **options):
        sent.append(request.url.path)
        return await send(pool, request, **options)

    monkeypatch.setattr(httpx.AsyncClient, "send", recorded)
    async with Quorum() as quorum:
        await quorum.solve(CAR, approve=True)

    assert len(sent) == len(server.requests) > 0
    assert all(path.startswith("/v1beta/models/") for path in sent)
