"""`solve_many` and `quorum solve --batch`: order, one budget, resuming, and a busy service."""

import asyncio
import csv
import json
import sys
from collections import Counter
from pathlib import Path

import pytest

import quorum
from quorum import ConfigurationError, Quorum, cli
from quorum.backends.remote import Remote
from quorum.errors import TooBusy
from quorum.web.users import Users
from tests.support.llm import Http, Slow
from tests.support.replies import CAR, CAR_SCRIPT
from tests.support.service import serving, until

pytestmark = pytest.mark.usefixtures("warm_sandbox")

CARS = [
    CAR.replace("A car", f"A {colour} car") for colour in ("red", "blue", "green", "grey", "white", "black")
]


@pytest.fixture(autouse=True)
def a_cent_a_call(server, use, monkeypatch):
    use("openai")
    server.script(**CAR_SCRIPT)
    monkeypatch.setenv("QUORUM_PRICES", '{"gpt-6-luna": [10, 0], "gpt-6.2-sol": [10, 0]}')


def statuses(solutions):
    return [each.status for each in solutions]


def routed_cars(server):
    return Counter(next(car for car in CARS if car in each.text) for each in server.asked("route"))


async def test_rows_keep_their_order_and_columns_and_a_bad_one_stops_no_other(server):
    server.script(route=Slow(0.1, CAR_SCRIPT["route"]))
    rows, events = [{"problem": CAR, "status": "007"}, {"problem": None}, "What is 2 + 2?"], []

    async with Quorum() as client:
        solutions = await client.solve_many(rows, on_progress=events.append)

    assert statuses(solutions) == ["confirmed", "failed", "exact"]
    assert [each.row for each in solutions] == [*rows[:2], {"problem": "What is 2 + 2?"}]
    assert [event.fraction for event in events] == [1 / 3, 2 / 3, 1]


def test_the_command_writes_beside_the_input_and_never_over_it(capsys):
    Path("set.csv").write_text(given := "id,problem\n007,What is 2 + 2?\n008,\n")

    assert cli.run(["solve", "--batch", "set.csv"]) == 1
    assert "1 exact, 1 failed" in capsys.readouterr().out
    rows = list(csv.DictReader(Path("set-solved.csv").read_text().splitlines()))
    assert [(each["id"], each["answer"], each["note"]) for each in rows] == [
        ("007", "4", ""),
        ("008", "", "The problem is empty."),
    ]
    assert quorum.solve_many("set.csv")[0].run_id == rows[0]["run_id"]
    Path("link.csv").symlink_to("set.csv")
    assert cli.run(["solve", "--batch", "set.csv", "--out", "link.csv", "--overwrite"]) == 2
    assert Path("set.csv").read_text() == given


async def test_one_budget_finishes_some_rows_and_a_larger_one_the_rest(server):
    rows = [*CARS, "What is 2 + 2?"]
    async with Quorum() as client:
        short = await client.solve_many(rows, budget_usd=0.1)
        calls = len(server.requests)
        same = await client.solve_many(rows, budget_usd=0.1)
        assert (len(server.requests), statuses(same)) == (calls, statuses(short))
        whole = await client.solve_many(rows)

    assert 10 <= calls <= 13 and statuses(short).count("confirmed") >= 2
    assert (short[-2].error, short[-1].status) == ("The batch's budget of $0.1 was reached.", "exact")
    assert statuses(whole) == ["confirmed"] * 6 + ["exact"]
    assert (
        len(server.requests)
        == sum(each.usage.model_calls for each in whole)
        == 6 * whole[0].usage.model_calls
    )


async def test_a_row_that_needs_more_than_its_share_gets_it(monkeypatch):
    monkeypatch.setenv("QUORUM_PRICES", '{"gpt-6-luna": [1000, 0], "gpt-6.2-sol": [1000, 0]}')

    async with Quorum() as client:
        solutions = await client.solve_many([CAR, "1 + 1", "2 + 2", "3 + 3"], budget_usd=4)

    assert statuses(solutions) == ["confirmed", "exact", "exact", "exact"]


async def test_only_an_edited_row_is_solved_again_unless_the_model_changes(server):
    async with Quorum() as client:
        twice = await asyncio.gather(*(client.solve_many(["2 + 2", CAR], name="set") for _ in range(2)))
        edited = await client.solve_many([CAR, "2 + 3"], name="set")
        assert (twice[0], edited[0]) == (twice[1], twice[0][1])
        assert (edited[1].answers[0].value, len(server.asked("route"))) == (5, 1)
        await client.runs.delete(edited[0].run_id)
        await client.solve_many([CAR], name="set")
        await client.solve_many([CAR], name="set", fresh=True)
    async with Quorum(model="gpt-6.2-sol") as client:
        await client.solve_many([CAR], name="set")

    assert len(server.asked("route")) == 4


async def test_a_bad_key_stops_the_batch(server):
    server.script(route=Http(401))

    async with Quorum() as client:
        with pytest.raises(ConfigurationError, match="OPENAI_API_KEY"):
            await client.solve_many(CARS, concurrency=1)
    assert len(server.requests) == 1


async def test_with_no_model_a_row_that_needs_one_fails_in_its_place():
    async with Quorum(model="embedded", embedded_model="none.gguf") as client:
        solutions = await client.solve_many([CARS[0], "What is 2 + 2?", CARS[1]])

    assert statuses(solutions) == ["failed", "exact", "failed"]
    assert all("needs a model" in each.error and "none.gguf" in each.error for each in solutions[::2])


async def test_after_a_kill_only_the_call_in_flight_is_made_again(server, capsys):
    Path("set.jsonl").write_text(
        "\n".join(json.dumps({"problem": car, "n": n}) for n, car in enumerate(CARS[:3]))
    )
    server.script(plan=[CAR_SCRIPT["plan"], Slow(60), CAR_SCRIPT["plan"]])
    arguments = ["solve", "--batch", "set.jsonl", "--json", "--concurrency", "1"]
    victim = await asyncio.create_subprocess_exec(sys.executable, "-m", "quorum", *arguments)
    try:
        await until(lambda: len(server.asked("plan")) == 2)
    finally:
        victim.kill()
        await victim.wait()

    status = await asyncio.to_thread(cli.run, arguments)

    solutions = json.loads(capsys.readouterr().out)["solutions"]
    assert [(each["row"]["n"], each["status"]) for each in solutions] == [(n, "confirmed") for n in range(3)]
    assert (set(routed_cars(server).values()), len(server.asked("plan")), status) == ({1}, 4, 0)


async def test_a_service_with_a_short_queue_and_a_rate_limit_is_waited_for(server, monkeypatch):
    monkeypatch.setenv("QUORUM_QUEUE_SIZE", "3")
    server.script(route=Slow(0.3, CAR_SCRIPT["route"]))
    requests = iter(range(1000))

    async def admit(*_):
        if next(requests) in (1, 7):
            raise TooBusy("You may make 1 request a minute.", retry_after=1)

    monkeypatch.setattr(Users, "admit", admit)
    async with serving() as url, Quorum(url=url) as client:
        solutions = await client.solve_many(CARS[:5], budget_usd=5)

    assert (statuses(solutions), [each.problem for each in solutions]) == (["confirmed"] * 5, CARS[:5])
    assert set(routed_cars(server).values()) == {1} and server.most_at_once > 1


async def test_a_run_whose_acceptance_never_arrived_is_not_started_twice(server, monkeypatch):
    async def lost(*_):
        raise ConfigurationError("Stopped.")

    async with serving() as url, Quorum(url=url) as client:
        with monkeypatch.context() as patch, pytest.raises(ConfigurationError):
            patch.setattr(Remote, "_follow", lost)
            await client.solve_many([CAR], budget_usd=1)
        (solution,) = await client.solve_many([CAR], budget_usd=2)

        assert (solution.status, len(await client.runs.list())) == ("confirmed", 1)
    assert len(server.asked("route")) == 1
