import asyncio
import logging
import os
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

import quorum
from quorum import ConfigurationError, InputError, Progress, Quorum, Solution
from quorum.graphs.solve import build
from quorum.tools.storage import open_storage
from tests.support.llm import KEY, Http
from tests.support.replies import CAR, CAR_SCRIPT


def test_every_public_name_loads():
    assert all(getattr(quorum, name).__name__ == name for name in quorum.__all__)


async def test_a_stream_gives_progress_by_stage_and_then_the_solution(models, warm_sandbox):
    models.script(**CAR_SCRIPT)

    async with Quorum() as client:
        *progress, solution = [event async for event in client.stream(CAR, tier="hard")]

    assert isinstance(solution, Solution) and all(isinstance(event, Progress) for event in progress)
    finished = [event.stage for event in progress if event.finished and event.stage != "second_route"]
    assert finished == ["route", "plan", "critique", "tally", "verify"]
    assert {event.run_id for event in progress} == {solution.run_id}


async def test_concurrent_runs_do_not_mix(models, warm_sandbox):
    models.script(**CAR_SCRIPT)
    problems = [f"{CAR} The car is number {number}." for number in range(12)]

    async with Quorum() as client:
        solutions = await asyncio.gather(*map(client.solve, problems))

    assert [(each.problem, each.status, each.usage.model_calls) for each in solutions] == [
        (problem, "confirmed", 3) for problem in problems
    ]


async def test_a_run_is_checkpointed_privately_and_without_the_key(models, solve, caplog):
    models.script(**CAR_SCRIPT | {"route": Http(500, f"Failed for {KEY}")})
    home = Path(os.environ["QUORUM_HOME"])

    solution = await solve(CAR)

    async with open_storage(home) as storage:
        with caplog.at_level(logging.WARNING):
            state = await build(storage.checkpointer).aget_state(
                {"configurable": {"thread_id": solution.run_id}}
            )
        program = await storage.store.aget(
            ("quorum", solution.run_id, "texts"), state.values["attempts"]["0:program"].program
        )
    assert (state.values["solution"], caplog.records) == (solution, [])
    assert program.value["text"] == CAR_SCRIPT["program"]["program"]
    for file in home.iterdir():
        assert file.is_dir() or KEY.encode() not in file.read_bytes()
        assert file.stat().st_mode & 0o077 == 0


async def test_a_store_from_a_newer_release_is_refused_untouched(tmp_path):
    file = tmp_path / "runs.sqlite"
    with closing(sqlite3.connect(file)) as connection:
        connection.execute("PRAGMA user_version = 99")
    before = file.read_bytes()

    with pytest.raises(ConfigurationError, match="newer Quorum"):
        await Quorum(home=tmp_path).solve("1 + 1")

    assert file.read_bytes() == before


@pytest.mark.parametrize(
    ("problem", "reason"),
    [(" \n\u200b", "empty"), ("x" * 20_001, "limit is 20,000"), (5, "text"), ("\udcff", "UTF-8")],
    ids=["empty", "long", "number", "bytes"],
)
async def test_bad_input_is_refused(problem, reason):
    with pytest.raises(InputError, match=reason):
        await Quorum().solve(problem)


def test_the_blocking_call_works_inside_an_event_loop_and_exits_cleanly(models):
    models.script(**CAR_SCRIPT)
    script = f"""
import asyncio, quorum
async def notebook():
    print(quorum.solve({CAR!r}).status)
asyncio.run(notebook())
print(quorum.solve({CAR!r}, audit=False, tier="hard").status, quorum.solve("2 + 2").answers[0].text)
"""

    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, timeout=120)

    assert (done.stdout, done.stderr) == ("confirmed\nconfirmed 4\n", "")


def test_a_client_that_is_never_closed_does_not_hang_the_program(models):
    models.script(**CAR_SCRIPT)
    script = f"import asyncio, quorum; print(asyncio.run(quorum.Quorum().solve({CAR!r})).status)"

    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, timeout=120)

    assert (done.stdout, done.stderr) == ("confirmed\n", "")
