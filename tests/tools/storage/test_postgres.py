import asyncio
import os
import secrets
from pathlib import Path

import psycopg
import pytest
from langgraph.checkpoint.postgres import PostgresSaver
from langgraph.checkpoint.postgres.aio import AsyncPostgresSaver

from quorum import ConfigurationError, InputError, Quorum
from quorum.runs.assignments import Assignments
from quorum.runs.chats import Chats
from tests.support.llm import Slow
from tests.support.postgres import PASSWORD, running_postgres
from tests.support.replies import CAR, CAR_SCRIPT, CART, CART_CALLS, CART_SCRIPT

pytestmark = [pytest.mark.xdist_group("postgres"), pytest.mark.usefixtures("warm_sandbox")]


@pytest.fixture(scope="module")
def postgres():
    with running_postgres() as address:
        yield address


@pytest.fixture
def database(postgres, monkeypatch):
    name = f"test_{secrets.token_hex(4)}"
    with psycopg.connect(f"{postgres}/postgres", autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name}")
    monkeypatch.setenv("QUORUM_POSTGRES_URL", f"{postgres}/{name}")
    return f"{postgres}/{name}"


async def test_clients_that_start_together_share_runs_and_only_one_resumes(models, database):
    models.script(**CAR_SCRIPT | {"program": Slow(1, CAR_SCRIPT["program"])})
    first, second = await asyncio.gather(Quorum().__aenter__(), Quorum().__aenter__())
    async with first, second:
        paused = await first.solve(CAR, approve=True)
        both = [each.resume(paused.run_id, "approve") for each in (second, first, second)]
        results = await asyncio.gather(*both, return_exceptions=True)
        listed = await second.runs.list()

    assert sorted(isinstance(each, InputError) for each in results) == [False, True, True]
    assert [(run.run_id, run.status) for run in listed] == [(paused.run_id, "confirmed")]
    assert not Path(os.environ["QUORUM_HOME"]).exists()


async def test_a_stopped_run_is_resumed_forked_and_deleted(models, database):
    models.script(**CART_SCRIPT)
    async with Quorum() as quorum:
        stopped = await quorum.solve(CART, budget_usd=0.011)
        done = await quorum.resume(stopped.run_id, budget_usd=1)
        assert (done.status, len(models.requests)) == ("confirmed", CART_CALLS)
        fork = await quorum.runs.fork(done.run_id)
        for run in (done, fork):
            await quorum.runs.delete(run.run_id)

    assert (stopped.resumable, fork.status) == (True, "confirmed")
    with psycopg.connect(database) as connection:
        for table in ("store", "checkpoints", "checkpoint_blobs", "checkpoint_writes"):
            assert connection.execute(f"SELECT count(*) FROM {table}").fetchone() == (0,)


async def test_a_checkpointer_can_be_passed_in(models, database, monkeypatch, caplog):
    models.script(**CAR_SCRIPT)
    monkeypatch.delenv("QUORUM_POSTGRES_URL")
    async with AsyncPostgresSaver.from_conn_string(database) as saver, Quorum(checkpointer=saver) as quorum:
        paused = await quorum.solve(CAR, approve=True)

    monkeypatch.setenv("QUORUM_POSTGRES_URL", database)
    async with Quorum() as quorum:
        done = await quorum.resume(paused.run_id, "approve")

    assert (done.status, done.usage.model_calls, caplog.records) == ("confirmed", 5, [])
    with (
        PostgresSaver.from_conn_string(database) as blocking,
        pytest.raises(ConfigurationError, match="Async"),
    ):
        await Quorum(checkpointer=blocking).solve(CAR)


async def test_a_newer_format_is_refused_untouched(database):
    with psycopg.connect(database, autocommit=True) as connection:
        connection.execute("CREATE TABLE quorum_format AS SELECT 2 AS version")
        with pytest.raises(ConfigurationError, match="format 2"):
            await Quorum().solve("1 + 1")
        assert connection.execute("SELECT to_regclass('checkpoints')").fetchone() == (None,)


@pytest.mark.parametrize(
    "spoil", [lambda url: url + "_missing", lambda url: url.replace("postgresql:", "pg ")]
)
async def test_a_bad_address_is_reported_without_its_password(database, monkeypatch, spoil):
    monkeypatch.setenv("QUORUM_POSTGRES_URL", spoil(database))

    with pytest.raises(ConfigurationError, match="Postgres") as raised:
        await Quorum().solve("1 + 1")

    assert PASSWORD not in str(raised.value)


async def test_a_conversation_with_no_record_is_found(database):
    async with Quorum() as quorum:
        await quorum.tutor("ann", "8", problem="What is -3 + 5?")
        with psycopg.connect(database) as connection:
            connection.execute("DELETE FROM store")

        assert [each.conversation_id for each in await quorum.runs.list(kind="tutor")] == ["ann"]


async def test_a_class_is_kept_and_deleted_whole(database):
    async with Quorum() as quorum:
        assignment = await quorum.classes.assign("What is 1/2 + 1/3?")
        runner = await quorum._open()
        stored = Assignments(runner)
        _, pupil = await stored.join(await stored.linked(assignment.link.rpartition("/")[2]), "Zoë")
        await Chats(runner).say(pupil, "2/5", None, None)
    async with Quorum() as quorum:
        (seen,) = (await quorum.classes.show(assignment.assignment_id)).pupils
        await quorum.classes.delete(assignment.assignment_id)

    assert (seen.name, seen.attempts, seen.misconceptions[0].name) == ("Zoë", 1, "added_tops_and_bottoms")
    with psycopg.connect(database) as connection:
        for table in ("store", "checkpoints"):
            assert connection.execute(f"SELECT count(*) FROM {table}").fetchone() == (0,)
