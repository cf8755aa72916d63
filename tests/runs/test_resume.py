import asyncio
from collections import Counter

import pytest

from quorum import ConfigurationError, InputError, Quorum
from tests.support.llm import Http, Slow
from tests.support.replies import CAR, CAR_SCRIPT, CART, CART_CALLS, CART_SCRIPT, CART_VOTES, voters


def repeats(server):
    counts = Counter((request.stage, request.text) for request in server.requests)
    return {stage for (stage, _), times in counts.items() if times > 1}


async def test_a_spent_budget_is_raised_and_nothing_is_paid_for_twice(models, client):
    models.script(**CART_SCRIPT)
    stopped = await client.solve(CART, budget_usd=0.011)
    still = await client.resume(stopped.run_id)

    assert (stopped.resumable, "spending cap" in stopped.error) == (True, True)
    assert (still.resumable, still.usage) == (True, stopped.usage), "the cap carries over"

    async with Quorum() as other:
        done = await other.resume(stopped.run_id, budget_usd=1)

    assert (done.status, done.error, done.resumable) == ("confirmed", None, False)
    assert done.usage.model_calls == len(models.requests) == CART_CALLS
    assert done.usage.cost_usd > stopped.usage.cost_usd > 0


async def test_after_a_timeout_the_clock_starts_again(models, client):
    models.script(**CART_SCRIPT)
    await client.solve(CART)  # so that no import is on the clock
    models.requests.clear()
    models.script(audit=Slow(60))
    stopped = await client.solve(CART, timeout=3)
    models.script(**CART_SCRIPT)

    done = await client.resume(stopped.run_id, timeout=120)

    assert "time limit of 3 s" in stopped.error
    assert (done.status, repeats(models)) == ("confirmed", {"audit"})
    assert done.seconds > stopped.seconds >= 3


@pytest.mark.parametrize(
    ("stage", "outage"),
    [
        ("plan", Http(503)),
        ("audit", Http(429)),
        ("program", Http(503)),
        ("voter", voters(**CART_VOTES | {"v": Http(503)})),
    ],
)
async def test_after_an_outage_only_the_lost_calls_are_made_again(models, warm_sandbox, stage, outage):
    models.script(**CART_SCRIPT | {stage: outage})
    async with Quorum(retries=0) as client:
        stopped = await client.solve(CART)
        models.script(**CART_SCRIPT)
        done = await client.resume(stopped.run_id)

    assert (stopped.status in ("failed", "unconfirmed"), stopped.resumable) == (True, True)
    assert (done.status, done.answers[0].text, repeats(models)) == ("confirmed", "0.096 kJ", {stage})
    assert done.usage.model_calls - done.usage.failed_calls == CART_CALLS


async def test_a_run_keeps_its_models_and_settings_unless_told_otherwise(models, warm_sandbox):
    models.script(**CAR_SCRIPT)
    async with Quorum(model="openai:gpt-6.1-terra", swarm_width=5) as first:
        runs = [await first.solve(CAR, approve=True) for _ in range(2)]
    async with Quorum() as second:
        kept = await second.resume(runs[0].run_id, "approve")
        changed = await second.resume(runs[1].run_id, "approve", model="gemini-3.8-flash")

    assert (kept.usage.models, len(kept.variables[-1].votes)) == (["openai:gpt-6.1-terra"], 5)
    assert changed.usage.models == ["openai:gpt-6.1-terra", "google:gemini-3.8-flash"]


async def test_a_missing_key_loses_neither_the_run_nor_its_approval(models, use, client, monkeypatch):
    models.script(**CAR_SCRIPT)
    paused = await client.solve(CAR, approve=True)
    monkeypatch.delenv("OPENAI_API_KEY")
    async with Quorum() as keyless:
        with pytest.raises(ConfigurationError, match="OPENAI_API_KEY"):
            await keyless.resume(paused.run_id, "approve")

    assert (await client.resume(paused.run_id)).status == "confirmed"


async def test_only_one_of_two_resumes_executes(models, client):
    models.script(**CAR_SCRIPT | {"program": Slow(1, CAR_SCRIPT["program"])})
    run_id = (await client.solve(CAR, approve=True)).run_id

    async with Quorum() as other:
        both = [each.resume(run_id, "approve") for each in (client, other, client)]
        results = await asyncio.gather(*both, return_exceptions=True)

    assert sorted(isinstance(each, InputError) for each in results) == [False, True, True]
    assert repeats(models) == set()


async def test_a_cancelled_task_leaves_a_run_that_can_be_resumed_or_cancelled(models, client):
    models.script(**CAR_SCRIPT | {"program": Slow(60)})
    tasks = [asyncio.create_task(client.solve(CAR)) for _ in range(2)]
    while len(models.asked("program")) < 2:  # noqa: ASYNC110
        await asyncio.sleep(0.02)
    assert [run.status for run in await client.runs.list()] == ["running"] * 2
    for task in tasks:
        task.cancel()
    await asyncio.wait(tasks)
    first, second = await client.runs.list()
    models.script(**CAR_SCRIPT)

    assert (first.status, first.resumable) == ("failed", True)
    with pytest.raises(InputError, match="not waiting for a decision"):
        await client.resume(first.run_id, {"action": "reject", "feedback": "No."})
    assert (await client.resume(first.run_id)).status == "confirmed"
    assert (await client.resume(second.run_id, "cancel")).status == "cancelled"
    assert [run.status for run in await client.runs.list()] == ["confirmed", "cancelled"]


async def test_an_unknown_or_finished_run_gets_a_clear_message(client):
    finished = await client.solve("What is 6 * 7?")

    with pytest.raises(InputError, match=r"has finished \(exact\)"):
        await client.resume(finished.run_id)
    for unknown in ("0123456789ab", "../etc", "", "%"):
        with pytest.raises(InputError, match="There is no run"):
            await client.resume(unknown)
