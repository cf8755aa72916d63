"""Who may call, what they see, and how much they may ask for."""

import asyncio
import re

import pytest

from quorum import Quorum
from quorum.errors import ConfigurationError
from quorum.web.app import create_app
from quorum.web.serving import serve as start
from tests.support.classes import table
from tests.support.llm import Slow
from tests.support.replies import CAR, CAR_SCRIPT
from tests.support.service import TOKENS, data_url


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Host": "localhost:8000"}, 200),
        ({"Host": "[::1]:8000", "Origin": "http://[::1]:8000"}, 200),
        ({"Host": "school.example", "Origin": "https://school.example"}, 200),
        ({"Host": "other.example"}, 400),
        ({"Host": "127.0.0.1.other.example"}, 400),
        ({"Host": "[::1"}, 400),
        ({"Origin": "http://other.example"}, 403),
        ({"Origin": "http://127.0.0.1:1"}, 403),
        ({"Origin": "null"}, 403),
    ],
)
async def test_host_and_origin_are_checked(serve, headers, status):
    http = await serve(allowed_hosts="school.example")

    assert (await http.get("/v1/runs", headers=headers)).status_code == status


def test_any_address_but_loopback_needs_tokens():
    with pytest.raises(ConfigurationError, match="QUORUM_TOKENS"):
        start("0.0.0.0", 0, cluster=False, as_json=False)


@pytest.mark.parametrize("tokens", ["ann:short", "x" * 30, f"ann:{'x' * 20},bob:{'x' * 20}", ","])
def test_weak_or_malformed_tokens_are_refused(monkeypatch, tokens):
    monkeypatch.setenv("QUORUM_TOKENS", tokens)

    with pytest.raises(ConfigurationError, match="name:token"):
        create_app()


async def routes_of(http):
    paths = (await http.get("/openapi.json")).json()["paths"] | {"/page/runs/{run_id}": {"get": {}}}
    return [(method, path) for path, methods in paths.items() for method in methods]


async def test_only_the_page_and_health_are_open_without_a_token(serve):
    ann, _ = await serve(tokens=True)
    wrong = ["", "Bearer", f"Bearer {TOKENS['ann']}x", f"Basic {TOKENS['ann']}"]

    for method, path in [*await routes_of(ann), ("get", "/"), ("get", "/static/main.js")]:
        statuses = {
            (await ann.request(method, path, headers={"Authorization": each})).status_code for each in wrong
        }
        refusal = 404 if path.startswith("/v1/join/") else 401  # a pupil's link takes the place of a token
        assert statuses == ({refusal} if path.startswith(("/v1", "/page")) else {200}), path


async def test_another_users_run_is_missing_on_every_route(models, serve):
    models.script(**CAR_SCRIPT)
    ann, bob = await serve(tokens=True)
    marked = await ann.run(
        "grade", files=[data_url(*table(["Name", "Problem", "Answer"], ["Tom", "2 + 3", 5]))]
    )
    paused = await ann.run("solve", problem=CAR, approve=True)
    await ann.post("/v1/tutor", json={"conversation_id": "c", "problem": "What is 7 × 8?", "message": "54"})
    (chat,) = (await ann.get("/v1/runs?kind=tutor")).json()["runs"]
    routes = [each for each in await routes_of(ann) if "{run_id}" in each[1]]

    for method, path in routes:
        for run_id in (paused["run_id"], marked["run_id"], chat["run_id"], "0123456789ab"):
            address = path.format(run_id=run_id, format="html", page=1) + "?mark=1:1"
            response = await bob.request(method, address, json={} if method in ("post", "put") else None)
            unknown = (await bob.get("/v1/runs/0123456789ab")).text.replace("0123456789ab", run_id)
            assert (response.status_code, response.text) == (404, unknown), address

    assert len(routes) == 20
    assert (
        (await bob.get("/v1/runs")).json()
        == (await bob.get("/v1/runs?kind=tutor")).json()
        == {"runs": [], "total": 0}
    )
    assert [each["status"] for each in (await ann.get("/v1/runs")).json()["runs"]] == ["paused", "confirmed"]


async def test_without_tokens_no_visitor_sees_a_conversation(http):
    await http.post("/v1/tutor", json={"conversation_id": "c", "problem": "What is 7 × 8?", "message": "54"})
    async with Quorum() as local:
        (chat,) = await local.runs.list(kind="tutor")

    paths = ("", "?kind=tutor", f"/{chat.run_id}", f"/{chat.run_id}/export/html", f"/{chat.run_id}/events")
    responses = [await http.get(f"/v1/runs{path}") for path in paths]

    assert [each.status_code for each in responses] == [200, 403, 404, 404, 404]
    assert responses[0].json() == {"runs": [], "total": 0}


async def test_users_share_no_conversation_or_idempotency_key(serve):
    ann, bob = users = await serve(tokens=True)
    await ann.post("/v1/tutor", json={"conversation_id": "c", "problem": "What is 7 × 8?", "message": "54"})
    await bob.delete("/v1/tutor/c")
    again = {"conversation_id": "c", "message": "56"}
    made = [
        await each.post("/v1/solve", json={"problem": "1+1"}, headers={"Idempotency-Key": "k"})
        for each in users
    ]

    assert (await bob.post("/v1/tutor", json=again)).status_code == 422
    assert (await ann.post("/v1/tutor", json=again)).json()["attempt_count"] == 2
    assert len({each.json()["run_id"] for each in made}) == 2


async def test_each_user_has_a_rate(serve):
    ann, bob = await serve(tokens=True, rate_per_minute=3)

    responses = [await ann.get("/v1/runs") for _ in range(7)]  # a minute may end among them
    refused = next(each for each in responses if each.status_code == 429)

    assert 0 < int(refused.headers["Retry-After"]) <= 60
    assert (await bob.get("/v1/runs")).status_code == (await ann.get("/health")).status_code == 200


async def test_a_caller_cannot_raise_the_services_budget(models, serve):
    models.script(**CAR_SCRIPT)

    result = await (await serve(budget_usd=1e-6)).run("solve", problem=CAR, budget_usd=100)

    assert result["status"] == "failed"
    assert re.search("budget|spending", result["error"])


async def test_a_large_upload_is_refused_with_or_without_its_length(serve):
    http = await serve(upload_mb=0.01)

    async def chunks():
        for _ in range(4):
            yield b" " * 5000

    for content in (b" " * 20_000, chunks()):
        response = await http.post("/v1/solve", content=content, headers={"Content-Type": "application/json"})
        assert (response.status_code, response.json()) == (
            413,
            {"error": "A request may have at most 0.01 MB."},
        )


async def test_a_full_queue_answers_429_until_it_has_room(models, serve):
    models.script(route=Slow(60))
    http = await serve(slots=1, queue_size=3)

    responses = await asyncio.gather(*(http.post("/v1/solve", json={"problem": CAR}) for _ in range(8)))
    accepted = [each.json()["run_id"] for each in responses if each.is_success]
    await http.post(f"/v1/runs/{accepted[0]}/cancel")

    assert sorted(each.status_code for each in responses) == [202] * 3 + [429] * 5
    assert (await http.post("/v1/solve", json={"problem": CAR})).status_code == 202
