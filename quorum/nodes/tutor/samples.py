"""Have a small model try a problem again. It often gets right at another try what it got wrong at first."""

import asyncio
from collections.abc import Mapping
from contextlib import suppress

from quorum.nodes.solve.facts import Facts
from quorum.nodes.solve.strategy import ROUTES, task_for
from quorum.schemas.runs import ModelChoice
from quorum.schemas.solve import Attempt, Route, Run
from quorum.tools.models.failures import CallFailed
from quorum.tools.models.gateway import LimitReached
from quorum.tools.models.ledger import Ledger
from quorum.tools.resources import Resources
from quorum.tools.session import Session, default_seconds

_ROUTES: tuple[Route, ...] = ("narration", "formulas")
_FIRST_SAMPLE = 10
"""Beyond any that the solver uses."""


async def sampled(
    facts: Facts, resources: Resources, models: Mapping[str, ModelChoice], account: Ledger, round_: int
) -> dict[str, Attempt]:
    """One round of routes, which see only the problem. A route that fails or is stopped is left out."""
    options = resources.settings.run_options({"approve": False})
    # A pupil may be watching, so nothing that the routes say is passed on.
    session = Session("agent", Run(options=options), resources, account, lambda _: None, models, True)
    task = task_for(facts, session, "solver", sample=_FIRST_SAMPLE + round_)

    async def carry_out(route: Route) -> Attempt | None:
        with suppress(CallFailed, LimitReached, TimeoutError):
            async with asyncio.timeout(options.timeout or default_seconds([session.model("solver")])):
                return await ROUTES[route](task)
        return None

    return {each.route: each for each in await asyncio.gather(*map(carry_out, _ROUTES)) if each}
