import asyncio
import gc
import os
import re
import sys
import threading
from pathlib import Path

import pytest

from quorum import Quorum
from tests.support.llm import Slow
from tests.support.replies import CLEAN, gives, known, plan, routed, step, step_asked, vote


def children():
    return {pid for file in Path("/proc/self").glob("task/*/children") for pid in file.read_text().split()}


def descriptors(server):
    """Apart from the loopback server's, which is in this process and closes its ends in its own time."""
    for thread in threading.enumerate():
        if "process_request_thread" in thread.name:
            thread.join(10)
    gc.collect()
    return len(list(Path("/proc/self/fd").iterdir()))


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
async def test_100_concurrent_solves_do_not_mix_or_leak(server, use):
    use("openai")

    def seconds(request):
        return re.search(r"for (\d+) s", request.question)[1]

    def knowns(request):
        return [known("a", "2", "m/s^2"), known("t", seconds(request), "s")]

    server.script(
        route=Slow(0.2, routed("medium")),
        program=lambda request: Slow(0.2, gives(f"2 * {seconds(request)}", "m/s")),
        plan=lambda request: Slow(0.2, plan(knowns(request), [step("v", "a*t", "m/s")])),
    )

    async def solve_all(times):
        async with Quorum() as quorum:
            problems = [f"A car accelerates from rest at 2 m/s² for {t} s. Find its speed." for t in times]
            return await asyncio.gather(*map(quorum.solve, problems))

    await solve_all([3])
    before = children(), descriptors(server)
    solutions = await solve_all(range(3, 103))

    assert [(s.status, s.answers[0].value, s.usage.model_calls) for s in solutions] == [
        ("confirmed", 2 * t, 3) for t in range(3, 103)
    ]
    assert len({solution.run_id for solution in solutions}) == 100
    assert server.most_at_once > 1
    assert children() <= before[0]
    assert descriptors(server) <= before[1]
    assert not list(Path(os.environ["QUORUM_HOME"], "locks").iterdir())


@pytest.mark.parametrize(("steps", "megabytes"), [(12, 1), (120, 20)])
async def test_a_run_of_steps_in_sequence_stores_little(models, solve, steps, megabytes):
    chain = [step(f"x{n}", f"x{n - 1} + d", "m") for n in range(1, steps - 1)]
    models.script(
        plan=plan([known("x0", "5", "m"), known("d", "2", "m")], chain),
        audit=CLEAN,
        program=gives(5 + 2 * len(chain), "m"),
        voter=lambda request: vote(5 + 2 * int(step_asked(request)[1:]), "m"),
    )

    solution = await solve(
        "A frog starts 5 m from a wall, and hops 2 m many times. How far is it?", tier="hard"
    )

    stored = sum(file.stat().st_size for file in Path(os.environ["QUORUM_HOME"]).rglob("*"))
    print(f"{steps} steps: {stored / 1e6:.2f} MB")
    assert (solution.status, len(solution.variables)) == ("confirmed", steps)
    assert stored < megabytes * 1e6
