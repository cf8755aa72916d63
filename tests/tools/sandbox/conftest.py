import contextlib
import sys
from collections.abc import AsyncIterator, Iterator

import pytest

from quorum.tools.sandbox import Sandbox, launch, make_sandbox
from tests.support.e2b import FakeE2B
from tests.tools.sandbox.helpers import (
    OPTIONS,
    SECRET,
    bubblewrap_or_skip,
    e2b_options,
    landlock_or_skip,
    launched,
)


@pytest.fixture(scope="package")
def fake_e2b() -> Iterator[FakeE2B]:
    with FakeE2B() as fake:
        yield fake


@contextlib.asynccontextmanager
async def started(sandbox: Sandbox) -> AsyncIterator[Sandbox]:
    """Start a sandbox while a canary variable is set."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("QUORUM_TEST_CANARY", SECRET)
        await sandbox.start()
    async with contextlib.aclosing(sandbox):
        yield sandbox


@pytest.fixture(scope="package")
async def local() -> AsyncIterator[Sandbox]:
    async with started(make_sandbox(OPTIONS)) as sandbox:
        yield sandbox


@pytest.fixture(scope="package")
async def landlock() -> AsyncIterator[Sandbox]:
    async with started(launched(landlock_or_skip(), timeout=1)) as sandbox:
        yield sandbox


@pytest.fixture(scope="package")
async def bubblewrap() -> AsyncIterator[Sandbox]:
    """Reached as a user reaches it: after a better kind has failed."""
    broken = launch.Launch("broken", (sys.executable, "-c", "exit('no Landlock')"), forks=True)
    async with started(launched(broken, bubblewrap_or_skip(), timeout=1)) as sandbox:
        yield sandbox


@pytest.fixture(scope="module")
async def workers() -> AsyncIterator[Sandbox]:
    """The macOS runner. Elsewhere it is unconfined, which is safe for these tests' fixed code."""
    found = launch.Installation.find()
    kind = launch.seatbelt(found) if sys.platform == "darwin" else launch.unconfined(found, forks=False)
    async with started(launched(kind, allow_unconfined=True, timeout=1, max_parallel=1)) as sandbox:
        yield sandbox


@pytest.fixture(scope="module")
async def e2b(fake_e2b: FakeE2B) -> AsyncIterator[Sandbox]:
    async with started(make_sandbox(e2b_options(fake_e2b, timeout=1))) as sandbox:
        yield sandbox
