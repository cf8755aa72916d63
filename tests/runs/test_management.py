import os
from datetime import timedelta
from pathlib import Path

import pytest

from quorum import InputError
from tests.support.replies import CAR, CAR_SCRIPT, CART, CART_SCRIPT, CART_VOTES, program, vote, voters


async def test_show_has_the_stages_votes_programs_errors_cost_and_time(models, client):
    votes = CART_VOTES | {"v": [{"program": "result = 1/0"}, vote(8, "m/s")]}
    models.script(**CART_SCRIPT | {"voter": voters(**votes)})
    solution = await client.solve(CART)

    report = await client.runs.show(solution.run_id)

    stages = {stage.name: stage for stage in report.stages}
    assert (report.status, report.answers, report.usage) == ("confirmed", solution.answers, solution.usage)
    assert (stages["voter"].model_calls, stages["plan"].model_calls) == (6, 1)
    assert sum(stage.cost_usd for stage in report.stages) == pytest.approx(report.usage.cost_usd)
    assert 0 < stages["plan"].seconds < report.seconds
    assert (len(report.votes), sum(each.agrees for each in report.votes)) == (9, 8)
    assert "result = 1/0" in [each.source for each in report.programs]
    assert "ZeroDivisionError" in report.errors[0]


async def test_show_keeps_an_agents_failed_tries(models, client):
    models.script(**CAR_SCRIPT | {"program": [program("result = speed"), CAR_SCRIPT["program"]]})

    report = await client.runs.show((await client.solve(CAR)).run_id)

    assert [each.outcome[:9] for each in report.programs] == ["NameError", "10 m/s"]


async def test_a_fork_from_any_checkpoint_is_a_new_run_that_leaves_the_old_alone(models, client):
    models.script(**CAR_SCRIPT)
    run_id = (await client.solve(CAR, tier="hard")).run_id
    before = await client.runs.show(run_id)

    forks = [await client.runs.fork(run_id, checkpoint=each.number) for each in before.checkpoints[:-1]]

    assert {(fork.status, fork.answers[0].text) for fork in forks} == {("confirmed", "10 m/s")}
    assert [fork.usage.model_calls for fork in forks] == [5, 5, 5, 5, 4, 3, 3, 0, 0]
    assert len({run_id, *(fork.run_id for fork in forks)}) == len(forks) + 1
    assert await client.runs.show(run_id) == before
    await client.runs.delete(run_id)
    last = await client.runs.show(forks[-1].run_id)
    assert (last.forked_from, last.programs) == (run_id, before.programs)


async def test_a_fork_carries_out_an_edited_plan_once_the_core_passes_it(models, client):
    models.script(**CAR_SCRIPT)
    solution = await client.solve(CAR)
    plan = solution.plan.model_dump()

    plan["steps"][-1]["formula"] = "a/t"
    with pytest.raises(InputError, match="core's checks"):
        await client.runs.fork(solution.run_id, plan=plan)
    with pytest.raises(InputError, match="1 to"):
        await client.runs.fork(solution.run_id, checkpoint=99)
    assert len(await client.runs.list()) == 1

    plan["steps"][-1]["formula"] = "t*a"
    fork = await client.runs.fork(solution.run_id, plan=plan)

    assert (fork.status, fork.plan.steps[-1].formula, fork.plan.decided) == (
        "confirmed",
        "t*a",
        ["v"],
    )


async def test_delete_leaves_nothing_of_a_run(models, client):
    models.script(**CAR_SCRIPT)
    kept = await client.solve("What is 6 * 7?")
    gone = await client.solve(CAR.replace("A car", "Wilhelmina's car"))
    assert [run.run_id for run in await client.runs.list()] == [gone.run_id, kept.run_id]

    assert await client.runs.delete(older_than=timedelta(hours=1)) == []
    assert await client.runs.delete(gone.run_id) == [gone.run_id]

    stored = b"".join(file.read_bytes() for file in Path(os.environ["QUORUM_HOME"]).glob("runs.*"))
    assert b"Wilhelmina" not in stored and gone.run_id.encode() not in stored
    with pytest.raises(InputError, match="There is no run"):
        await client.runs.show(gone.run_id)
    with pytest.raises(InputError, match="either"):
        await client.runs.delete()
    assert await client.runs.delete(older_than=timedelta(0)) == [kept.run_id]
