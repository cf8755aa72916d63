"""Two workers on Aegra, Postgres and Redis."""

import asyncio
import uuid
from contextlib import ExitStack
from types import SimpleNamespace

import httpx
import pytest
from langgraph_sdk import get_client

from quorum import Quorum
from tests.support.cluster import cluster_python, running_redis, worker
from tests.support.llm import KEY, FakeModels, Slow
from tests.support.postgres import running_postgres
from tests.support.pupils import Pupil, assign, report
from tests.support.replies import CAR, CAR_SCRIPT, routed
from tests.support.service import TOKENS, Http, until
from tests.web.calls import every_call

pytestmark = pytest.mark.xdist_group("cluster")

QUICK_LEASES = {
    "LEASE_DURATION_SECONDS": "9",
    "HEARTBEAT_INTERVAL_SECONDS": "2",
    "REAPER_INTERVAL_SECONDS": "2",
}


@pytest.fixture(scope="module")
def _cluster(tmp_path_factory):
    cluster_python()
    with ExitStack() as stack:
        models = stack.enter_context(FakeModels())
        addresses = (
            stack.enter_context(running_postgres()) + "/postgres",
            stack.enter_context(running_redis()),
        )

        def start():
            variables = {"OPENAI_API_KEY": KEY, "OPENAI_BASE_URL": f"{models.url}/v1", "QUORUM_SLOTS": "6"}
            variables |= {"QUORUM_HOME": str(tmp_path_factory.mktemp("worker")), "QUORUM_BUDGET_USD": "1"}
            return stack.enter_context(worker(*addresses, **variables, **QUICK_LEASES))

        yield SimpleNamespace(models=models, start=start, workers=[])


@pytest.fixture
def cluster(_cluster, monkeypatch):
    _cluster.workers = [each for each in _cluster.workers if each.process.poll() is None]
    _cluster.workers += [_cluster.start() for _ in range(2 - len(_cluster.workers))]
    _cluster.models.requests.clear()
    _cluster.models.script(**CAR_SCRIPT)
    monkeypatch.setenv("QUORUM_TOKEN", TOKENS["ann"])
    return _cluster


def sdk(worker, user="ann"):
    return get_client(url=worker.url, api_key=None, headers={"Authorization": f"Bearer {TOKENS[user]}"})


async def test_the_client_makes_the_same_calls_images_included(cluster, server, use, warm_sandbox):
    async with Quorum(url=cluster.workers[0].url) as remote:
        served = await every_call(remote, cluster.models)

    use("openai")
    async with Quorum(budget_usd=1) as local:
        assert served == await every_call(local, server)


async def test_a_double_submission_runs_once(cluster):
    first, second = (Http(each.url, "ann") for each in cluster.workers)
    asked = {"json": {"problem": CAR, "approve": True}, "headers": {"Idempotency-Key": "twice"}}
    async with first, second:
        made = await asyncio.gather(*(each.post("/v1/solve", **asked) for each in (first, second) * 2))
        [run_id] = {each.json()["run_id"] for each in made}
        paused = await second.result(run_id)
        approval = {"decision": {"action": "approve"}}
        decided = await asyncio.gather(
            *(each.post(f"/v1/runs/{run_id}/decide", json=approval) for each in (first, second))
        )
        done = await first.result(run_id)

    assert sorted(each.status_code for each in decided) == [202, 409]
    assert len(cluster.models.asked("plan")) == 1
    assert done["usage"]["model_calls"] == len(cluster.models.requests)
    assert (paused["status"], done["status"]) == ("paused", "confirmed")


async def test_users_own_their_runs_and_threads(cluster):
    first, second = cluster.workers
    async with Http(first.url, "ann") as ann, Http(second.url, "bob") as bob, Http(second.url) as nobody:
        run_id = (await ann.run("solve", problem="6 × 7"))["run_id"]
        thread = (await sdk(first).threads.create())["thread_id"]
        state = await sdk(first).runs.wait(thread, "check", input={"statement": "6 × 7 = 42"})
        work = {"assistant_id": "check", "input": {"statement": "1 = 1"}}

        assert state["result"]["status"] == "verified_true"
        for path in (
            f"/v1/runs/{run_id}",
            f"/threads/{thread}",
            f"/threads/{thread}/state",
            f"/threads/{run_id}/state",
        ):
            assert ((await bob.get(path)).status_code, (await nobody.get(path)).status_code) == (404, 401)
        for path, body, status in (
            (f"/threads/{thread}/runs", work, 404),
            (f"/threads/{run_id}/runs", work, 404),
            ("/threads", {"thread_id": run_id}, 404),
            (f"/threads/{uuid.uuid4()}/runs", {"assistant_id": "job", "input": {"run_id": run_id}}, 403),
            ("/store/items/search", {"namespace_prefix": ["quorum"]}, 403),
            ("/assistants", {"graph_id": "job"}, 403),
        ):
            assert (await bob.post(path, json=body)).status_code == status, path
        assert (await bob.post("/threads/search", json={})).json() == []


async def test_langgraphs_sdk_gets_one_run_a_thread_and_the_services_limits(cluster):
    first, second = map(sdk, cluster.workers)
    cluster.models.script(route=Slow(2, routed("easy")))
    thread = (await first.threads.create())["thread_id"]
    asked = {"input": {"problem": CAR}, "context": {"approve": True, "budget_usd": 500}}

    run = await first.runs.create(thread, "solve", **asked)
    with pytest.raises(httpx.HTTPStatusError) as refusal:
        await second.runs.create(thread, "solve", **asked)
    await first.runs.join(thread, run["run_id"])
    done = await second.runs.wait(thread, "solve", command={"resume": {"action": "approve"}})

    assert (refusal.value.response.status_code, run["context"]["budget_usd"]) == (409, 1)
    assert done["solution"]["answers"][0]["text"] == "10 m/s"
    assert len(cluster.models.asked("plan")) == 1


async def test_a_chat_is_paused_on_one_worker_and_goes_on_at_the_other(cluster):
    first, second = map(sdk, cluster.workers)
    cluster.models.script(text="MINE")
    thread = (await first.threads.create())["thread_id"]

    def saying(text):
        return {"messages": [{"role": "user", "content": text}]}

    await first.runs.wait(thread, "chat", input=saying(CAR), context={"approve": True})
    done = await second.runs.wait(thread, "chat", command={"resume": {"decisions": [{"type": "approve"}]}})
    later = await first.runs.wait(thread, "chat", input=saying("10 m/s"))

    assert "**Answer:** 10 m/s" in done["messages"][1]["content"]
    assert "agrees with the solution" in later["messages"][3]["content"]


async def test_fifty_runs_finish_though_a_worker_is_killed_and_its_plan_is_approved_on_the_other(cluster):
    doomed, survivor = cluster.workers
    cluster.models.script(route=Slow(0.5, routed("easy")))
    async with Http(doomed.url, "ann") as first, Http(survivor.url, "ann") as second:
        paused = await first.run("solve", problem=CAR, approve=True)
        runs = await asyncio.gather(*((first, second)[n % 2].start("solve", problem=CAR) for n in range(50)))
        await until(lambda: len(cluster.models.asked("plan")) > 20, 120)
        doomed.kill()

        results = [await second.result(each) for each in runs]
        results.append(await second.run(f"runs/{paused['run_id']}/decide", decision={"action": "approve"}))

    assert 0 < doomed.logged().count('"event": "run"') < 50
    assert {(each["status"], each["answers"][0]["text"]) for each in results} == {("confirmed", "10 m/s")}
    assert "final velocity" not in doomed.logged() + survivor.logged()


async def test_a_pupil_with_a_link_is_served_by_any_worker_and_reaches_no_thread(cluster):
    first, second = cluster.workers
    async with Http(first.url, "ann") as teacher, Http(second.url) as http:
        assignment = await assign(teacher)
        pupil = await Pupil.joining(http, assignment, "Tom")
        await pupil.say("2/5", "5/6")
        secrets = [{"Authorization": f"Bearer {each}"} for each in pupil.path.split("/")[3::2]]
        refusals = [await http.post("/threads/search", json={}, headers=each) for each in secrets]

        assert [each["standing"] for each in (await report(teacher, assignment))["pupils"]] == ["solved"]
        assert [each.status_code for each in refusals] == [401, 401]
