"""What every sandbox promises. Workers and E2B contexts are slow to warm, so each test runs few programs."""

import asyncio

import pytest

from quorum.tools.sandbox import Output, Sandbox
from tests.tools.sandbox.helpers import texts

PROGRAM = """
import pint, random
from scipy.integrate import quad
print("μ = 0.3")
result = {
    "v": (72 * pint.UnitRegistry().km / Q(1, "hour")).to("m/s"),
    "slope": sp.diff(sp.Symbol("x") ** 2),
    "area": round(quad(math.sin, 0, np.pi)[0]),
    "fresh": not hasattr(math, "seen"),
    "numpy's draw": np.random.rand(),
    "python's draw": random.random(),
}
math.seen = True
"""


@pytest.fixture(scope="module", params=["landlock", "bubblewrap", "workers", "e2b"])
def sandbox(request: pytest.FixtureRequest) -> Sandbox:
    return request.getfixturevalue(request.param)


async def test_programs_get_the_libraries_and_share_no_state_or_random_numbers(sandbox: Sandbox) -> None:
    first, second = await asyncio.gather(sandbox.run(PROGRAM), sandbox.run(PROGRAM))

    for execution in (first, second):
        assert (execution.error, execution.stdout) == (None, "μ = 0.3\n")
        assert execution.outputs[:4] == (
            Output("v", "number", "20.0", "meter / second"),
            Output("slope", "expression", "2*x", None),
            Output("area", "number", "2", None),
            Output("fresh", "choice", "True", None),
        )
        assert 0 < execution.seconds < 1
    assert len({*texts(first)[4:], *texts(second)[4:]}) == 4


@pytest.mark.parametrize(
    ("code", "error"),
    [
        (
            "speed = 1 // None",
            "TypeError: unsupported operand type(s) for //: 'int' and 'NoneType' (line 2: ",
        ),
        ("while True: pass", "TimeoutError: the program ran for more than 1 s"),
        ("import time; held = b'x' * 2**29; time.sleep(0.5)", "MemoryError: the program needed more"),
        ("while True: print('é' * 999)", "OutputError: the program printed more than 10000 bytes"),
        ("import os; os._exit(3)", "Crash: the program ended before giving a result"),
    ],
    ids=["exception", "time", "memory", "output", "crash"],
)
async def test_a_failure_is_a_result_that_keeps_what_was_printed(
    sandbox: Sandbox, code: str, error: str
) -> None:
    execution = await sandbox.run(f"result = 1; print('so far')\n{code}")

    assert execution.outputs == ()
    assert execution.error is not None and execution.error.startswith(error)
    assert execution.stdout.startswith("so far\n")
    assert len(execution.stdout.encode()) <= 10_000


async def test_a_cancelled_run_frees_its_place(sandbox: Sandbox) -> None:
    with pytest.raises(TimeoutError):
        await asyncio.wait_for(sandbox.run("while True: pass"), 0.1)

    assert texts(await sandbox.run("result = 7")) == ["7"]
