"""Calls, time and memory. Linux only.

python -m benchmarks.speed plan       a hard plan of 12 steps, on a loopback model that takes 1 s
python -m benchmarks.speed growth     ten times the steps, and ten times the problems, on an instant one
python -m benchmarks.speed exact      a whole exact-tier command, against importing LangGraph and SymPy
python -m benchmarks.speed embedded   a first and a second command on the embedded model, if downloaded
python -m benchmarks.speed pairs DATA processor time for a pair of answers, and for long solutions
"""

import asyncio
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

from benchmarks.core import pair_sets
from quorum import Quorum, compare
from quorum.settings import load_settings
from tests.support.llm import KEY, FakeModels, Slow
from tests.support.replies import CAR, CAR_SCRIPT, CLEAN, gives, known, plan, routed, step, step_asked, vote

CARTS = (
    "A force of 12 N pushes a 3 kg cart from rest for 2 s. A 4 kg cart moves at 5 m/s beside it. "
    "Find their total kinetic energy in kJ."
)
CARTS_PLAN = plan(
    [
        known("F", "12", "N"),
        known("m", "3", "kg"),
        known("t", "2", "s"),
        known("M", "4", "kg"),
        known("V", "5", "m/s"),
    ],
    [
        step("p", "F*t", "kg*m/s"),
        step("v", "F*t/m", "m/s"),
        step("P", "M*V", "kg*m/s"),
        step("K1", "p*v/2", "J"),
        step("K2", "P*V/2", "J"),
        step("K", "K1 + K2", "J"),
        step("K_kJ", None, "kJ", "convert", ["K"]),
    ],
)
CARTS_VOTES = {
    "p": (24, "kg*m/s"),
    "v": (8, "m/s"),
    "P": (20, "kg*m/s"),
    "K1": (96, "J"),
    "K2": (50, "J"),
    "K": (146, "J"),
}


def carts_script(delay):
    fixed = {"route": routed("hard"), "plan": CARTS_PLAN, "audit": CLEAN, "program": gives(146, "J")}
    return {stage: Slow(delay, reply) for stage, reply in fixed.items()} | {
        "voter": lambda request: Slow(delay, vote(*CARTS_VOTES[step_asked(request)]))
    }


def aim_at(models):
    os.environ.update(OPENAI_API_KEY=KEY, OPENAI_BASE_URL=f"{models.url}/v1")


async def hard_plan():
    with FakeModels() as models:
        aim_at(models)
        models.script(**carts_script(1.0))
        async with Quorum() as quorum:
            seconds = []
            for _ in range(6):
                started = time.perf_counter()
                solution = await quorum.solve(CARTS)
                seconds.append(time.perf_counter() - started)
                assert (solution.status, len(solution.variables)) == ("confirmed", 12), solution
    wall, waits = statistics.median(seconds[1:]), 6  # route, plan, audit and three waves of votes
    print(f"{solution.usage.model_calls} calls; {wall:.2f} s warm, {1 - waits / wall:.1%} of it Quorum's own")


class Took(NamedTuple):
    seconds: float
    megabytes: float
    printed: bytes
    processor_seconds: float
    """With those of the children that it waited for."""


def command(*arguments, **variables):
    started = time.perf_counter()
    process = subprocess.Popen(
        [sys.executable, *arguments], stdout=subprocess.PIPE, env=os.environ | variables
    )
    printed = process.stdout.read()
    _, status, usage = os.wait4(process.pid, 0)
    assert status == 0, printed
    return Took(
        time.perf_counter() - started, usage.ru_maxrss / 1024, printed, usage.ru_utime + usage.ru_stime
    )


def growth():
    with FakeModels() as models:
        aim_at(models)
        for steps in (12, 120):
            chain = [step(f"x{n}", f"x{n - 1} + d", "m") for n in range(1, steps - 1)]
            models.script(
                plan=plan([known("x0", "5", "m"), known("d", "2", "m")], chain),
                audit=CLEAN,
                program=gives(5 + 2 * len(chain), "m"),
                voter=lambda request: vote(5 + 2 * int(step_asked(request)[1:]), "m"),
            )
            problem = "A frog starts 5 m from a wall, and hops 2 m many times. How far is it?"
            seconds, megabytes, *_ = command("-m", "quorum", "solve", problem, "--tier", "hard", "--json")
            print(f"{steps} steps in sequence: {seconds:.1f} s, {megabytes:.0f} MB")
        models.script(**CAR_SCRIPT)
        for count in (50, 500):
            rows = ({"problem": CAR, "answer": "10 m/s"} for _ in range(count))
            (file := Path(os.environ["QUORUM_HOME"], f"{count}.jsonl")).write_text(
                "\n".join(map(json.dumps, rows))
            )
            seconds, megabytes, *_ = command(
                "-m", "quorum", "bench", file, "--baselines", "none", "--json", "--quiet"
            )
            print(f"{count} problems: {seconds:.1f} s, {megabytes:.0f} MB")


def exact():
    commands = {
        "import": ("-c", "import langgraph.graph, sympy"),
        "conversion": ("-m", "quorum", "solve", "Convert 72 km/h to m/s", "--json"),
        "equation": ("-m", "quorum", "solve", "solve x^2 - 5x + 6 = 0", "--json"),
        "integral": ("-m", "quorum", "solve", "Integrate x e^x", "--json"),
    }
    rounds = [{name: command(*each) for name, each in commands.items()} for _ in range(7)]
    for clock in ("seconds", "processor_seconds"):
        medians = {
            name: statistics.median(getattr(each[name], clock) for each in rounds) for name in commands
        }
        for name, seconds in medians.items():
            print(f"{name}: {seconds:.2f} {clock}, {seconds / medians['import']:.2f} times the import")


def embedded():
    (cache := Path(os.environ["QUORUM_HOME"], "cache")).mkdir()
    (cache / "models").symlink_to(load_settings().cache / "models")
    problems = (CAR, "A 3 kg trolley moves at 2 m/s. What is its momentum?")
    first, second = (
        command("-m", "quorum", "solve", each, "--json", "--model", "embedded", QUORUM_CACHE=str(cache))[0]
        for each in problems
    )
    print(f"first: {first:.1f} s; another problem: {second:.1f} s; {first / second:.1f} times as fast")


def pairs():
    """The long solutions come first, so that their total includes whatever has to be loaded."""
    sets = pair_sets(Path(sys.argv[2]))
    for name in ("competition, own solution", "competition, next solution", "answers"):
        seconds = []
        for pair in sets[name]:
            started = time.process_time()
            compare(pair.expected, pair.given)
            seconds.append(time.process_time() - started)
        print(f"{name}: median {statistics.median(seconds) * 1000:.2f} ms, total {sum(seconds):.2f} s")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["QUORUM_HOME"] = home
        measures = {"growth": growth, "exact": exact, "embedded": embedded, "pairs": pairs}
        {"plan": lambda: asyncio.run(hard_plan()), **measures}[sys.argv[1]]()
