import asyncio
import os
import random
import signal
import sys
from collections import Counter
from pathlib import Path

import pytest

from tests.support.llm import Slow
from tests.support.replies import CART, CART_SCRIPT, step_asked

ORDER = ["route", "plan", "audit", "a", "v", "K"]


def place(request):
    return step_asked(request) if request.stage == "voter" else request.stage


async def once_stopped(client, run_id):
    """A child that the victim was starting shares its lock, until that child's own program is loaded."""
    async with asyncio.timeout(30):
        while (stored := await client.runs.show(run_id)).status == "running":  # noqa: ASYNC110
            await asyncio.sleep(0.02)
    return stored


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork and SIGKILL")
async def test_a_run_killed_at_any_of_30_points_resumes_and_repeats_only_calls_in_flight(models, client):
    chance = random.Random(4)
    for stage, reply in CART_SCRIPT.items():
        models.script(**{stage: lambda request, r=reply: Slow(0.02, r(request) if callable(r) else r)})
    events = len([event async for event in client.stream(CART)])
    pipe = asyncio.subprocess.PIPE
    parent = await asyncio.create_subprocess_exec(
        sys.executable, Path(__file__).with_name("victim.py"), stdin=pipe, stdout=pipe, start_new_session=True
    )
    reached = set()
    try:
        for point in range(30):
            models.requests.clear()
            parent.stdin.write(f"{CART}\n".encode())
            for _ in range(1 + point * events // 30):
                pid, run_id = (await asyncio.wait_for(parent.stdout.readline(), 120)).decode().split()
            await asyncio.sleep(chance.random() * 0.04 * (point > 0))
            os.kill(int(pid), signal.SIGKILL)
            await asyncio.wait_for(parent.stdout.readuntil(b"dead\n"), 120)
            before = [place(request) for request in models.requests]
            latest = max((each for each in before if each in ORDER), key=ORDER.index, default=None)
            reached.add(latest)

            stored = await once_stopped(client, run_id)
            solution = await client.resume(run_id) if stored.resumable else stored

            assert solution.status == "confirmed", (point, stored.status, solution.status, solution.error)
            assert solution.answers[0].text == "0.096 kJ"
            counts = Counter((place(request), request.text) for request in models.requests)
            repeated = [name for (name, _), times in counts.items() for _ in range(times - 1)]
            assert set(repeated) <= {latest, "program"}, point
            assert len(models.requests) - len(repeated) == solution.usage.model_calls, point
    finally:
        os.killpg(parent.pid, signal.SIGKILL)
        await parent.wait()

    assert len(reached) >= 5, "the points are spread over the run"
