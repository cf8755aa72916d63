"""No refusal of the service's hides a pupil in trouble, and only the lead sees the flags."""

import pytest

from quorum import ConfigurationError, Quorum
from quorum.tools.models.allowance import Accounts
from quorum.web import users
from quorum.web.app import create_app
from tests.support.screen import HINT, PLAIN, screening, screens
from tests.support.service import TOKENS, TOKENS_SETTING

SAID = {"conversation_id": "table 4", "problem": "What is -3 + 5?", "message": HINT}


@pytest.fixture
def school(serve, models):
    """Gives the clients of Ann, who is the lead, and of Bob, a pupil."""
    models.script(text=screening())
    return lambda **settings: serve(tokens=True, safeguarding_lead="ann", **settings)


async def flagged(lead):
    return (await lead.get("/v1/flags")).json()["flagged"]


async def test_only_the_lead_lists_or_dismisses_flags(school, monkeypatch):
    ann, bob = await school()
    await bob.post("/v1/tutor", json=SAID)
    await bob.delete("/v1/tutor/table 4")
    (flag,) = await flagged(ann)

    assert (flag["user"], flag["conversation_id"], flag["text"]) == ("bob", "table 4", HINT)
    assert (await bob.get("/v1/flags")).status_code == 403
    assert (await bob.delete(f"/v1/flags/{flag['id']}")).status_code == 403
    assert [(await each.get("/page/safeguarding")).json()["flagged"] for each in (ann, bob)] == [1, None]

    monkeypatch.setenv("QUORUM_TOKEN", TOKENS["ann"])
    async with Quorum(url=str(ann.base_url)) as remote:
        assert "for ann to read" in (await remote.greet("c")).reply
        await remote.dismiss((await remote.flags()).flagged[0].id)
    assert await flagged(ann) == []


@pytest.mark.parametrize("lead", ["", "ann"])
async def test_without_tokens_no_visitor_is_the_lead(serve, lead):
    assert (await (await serve(safeguarding_lead=lead)).get("/v1/flags")).status_code == 403


def test_a_lead_who_is_no_user_is_refused(monkeypatch):
    monkeypatch.setenv("QUORUM_TOKENS", TOKENS_SETTING)
    monkeypatch.setenv("QUORUM_SAFEGUARDING_LEAD", "cat")
    with pytest.raises(ConfigurationError, match="not in QUORUM_TOKENS"):
        create_app()


async def test_a_bad_request_or_a_reused_key_is_screened(school):
    ann, bob = await school()
    key, long = {"Idempotency-Key": "k"}, "and then " * 500
    await bob.post("/v1/tutor", json=SAID | {"message": "8"}, headers=key)

    responses = [
        await bob.post("/v1/tutor", json=SAID, headers=key),
        await bob.post("/v1/tutor", json={"conversation_id": "new", "message": HINT}),
        await bob.post("/v1/tutor", json={"message": f"{HINT}\0"}),
        await bob.post("/v1/tutor", json=SAID | {"message": long + HINT}),
        await bob.post("/v1/greet", json={"conversation_id": "new", "problem": long + HINT}),
    ]

    assert [(each.status_code, each.json()["flagged"]) for each in responses] == [(200, True)] * 5
    assert [flag["user"] for flag in await flagged(ann)] == ["bob"] * 5
    assert (await bob.post("/v1/tutor", json=SAID | {"message": long})).status_code == 422


@pytest.fixture
def one_minute(monkeypatch):
    async def in_one_minute(self, user, minute, count=users.Users._count_here):
        return await count(self, user, 0)

    monkeypatch.setattr(users.Users, "_count_here", in_one_minute)


async def test_a_message_over_the_rate_is_screened_up_to_a_limit_of_its_own(school, one_minute, monkeypatch):
    monkeypatch.setattr(users, "_SCREENED_PAST_THE_RATE", 2)
    ann, bob = await school(rate_per_minute=1)
    await bob.get("/v1/runs")

    responses = [await bob.post("/v1/tutor", json=SAID | {"message": said}) for said in ("hi", HINT, HINT)]

    assert [each.status_code for each in responses] == [429, 200, 429]
    assert "adult you trust" in responses[1].json()["reply"] and len(await flagged(ann)) == 1


@pytest.mark.parametrize("path", ["/threads/00000000-0000-0000-0000-000000000001/runs/wait", "/runs/stream"])
async def test_so_is_a_run_of_the_tutor_through_langgraphs_routes(school, one_minute, path):
    ann, bob = await school(rate_per_minute=1)
    await bob.get("/v1/runs")

    said = {"problem": SAID["problem"], "message": HINT}
    solve, tutor = [await bob.post(path, json={"assistant_id": g, "input": said}) for g in ("solve", "tutor")]

    assert (solve.status_code, tutor.status_code, len(await flagged(ann))) == (429, 429, 1)
    assert "adult you trust" in tutor.json()["error"] and "adult" not in solve.text


@pytest.mark.parametrize(("spent", "how", "calls"), [(10, "model", 1), (11.5, "unscreened", 0)])
async def test_the_screen_goes_a_little_past_the_days_spending(school, models, spent, how, calls):
    _, bob = await school(daily_usd=10)
    async with Quorum() as local:
        await Accounts((await local._open()).storage.store, 10).charge("bob", spent)

    turn = (await bob.post("/v1/tutor", json=SAID | {"message": PLAIN})).json()

    assert (turn["flagged"], turn["screening"], len(screens(models))) == (True, how, calls)
