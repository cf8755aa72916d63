"""Choose the tier at which a problem starts."""

import re
import time
from typing import Literal, TypedDict

from pydantic import BaseModel, Field

from quorum.core.readable import readable
from quorum.nodes.prompting import DATA_RULE, tagged
from quorum.nodes.solve.reading import Reading, read
from quorum.nodes.stage import limited_stage
from quorum.schemas.options import Tier
from quorum.schemas.solution import Routing
from quorum.schemas.solve import SolveState
from quorum.schemas.usage import Totals
from quorum.tools.models.failures import CallFailed
from quorum.tools.models.prompt import Prompt
from quorum.tools.session import Session

_SYSTEM = f"""\
Sort a physics or mathematics problem by the work that it needs. Do not solve it.

- easy: recall, a look-up or one step.
- medium: a textbook problem of two to four steps.
- hard: advanced, ambiguous, a long derivation, or dependent on a diagram.

{DATA_RULE}"""

_ADVANCED = re.compile(
    r"\b(?:derive|prove|show that|differential equation|lagrangian|hamiltonian|eigen\w+|wave ?function"
    r"|figure|diagram)\b",
    re.IGNORECASE,
)
_MANY_GIVENS = 8


class RouteReply(BaseModel):
    key_indicators: list[str] = Field(description="The few features of the problem that decide it.")
    reasoning: str = Field(description="One sentence.")
    tier: Literal["easy", "medium", "hard"]
    confidence: float = Field(description="From 0 to 1.")


class Update(TypedDict):
    routing: Routing
    tier: Tier


@limited_stage
async def route(state: SolveState, session: Session) -> Update:
    """Sort the problem as easy, medium or hard."""
    started = time.time()
    session.working("Choosing a tier")
    if state.run.options.approve:
        routing = Routing(tier="hard", by="setting", confidence=1.0, reasoning="Approval needs a plan.")
    elif tier := state.run.options.tier:
        routing = Routing(tier=tier, by="setting", confidence=1.0, reasoning="The tier was set.")
    elif session.profile("router").judges:
        routing = await _by_model(state.problem, session)
    else:
        routing = _by_rules(await read(state.problem))
    cost = Totals.of([call for call in session.ledger.calls if call.stage == session.stage]).cost_usd
    routing = routing.model_copy(update={"cost_usd": cost, "seconds": round(time.time() - started, 3)})
    session.finished(f"{routing.tier}. {routing.reasoning}")
    return {"routing": routing, "tier": routing.tier}


async def _by_model(problem: str, session: Session) -> Routing:
    try:
        reply = await session.ask_for(RouteReply, "router", Prompt(_SYSTEM, tagged(problem=problem)))
    except CallFailed as error:
        return Routing(tier="medium", by="fallback", confidence=0.0, reasoning=f"The router failed: {error}")
    return Routing(
        tier=reply.tier,
        by="model",
        confidence=min(1.0, max(0.0, reply.confidence)),
        reasoning=readable(reply.reasoning),
        key_indicators=reply.key_indicators,
    )


def _by_rules(reading: Reading) -> Routing:
    """The confidence is fixed: counting values only hints at the number of steps."""
    givens, parts = len(reading.mentions), len(reading.question.asked)
    signs = list(dict.fromkeys(word.lower() for word in _ADVANCED.findall(reading.problem)))
    counted = [f"{givens} stated value{'s' * (givens != 1)}"] + [f"{parts} parts"] * (parts > 1)
    tier: Tier
    if signs or givens >= _MANY_GIVENS:
        tier, reasoning = "hard", "It looks advanced or long."
    elif givens <= 2 and parts <= 1:
        tier, reasoning = "easy", "It looks like recall or one step."
    else:
        tier, reasoning = "medium", "It looks like a few textbook steps."
    return Routing(tier=tier, by="rules", confidence=0.5, reasoning=reasoning, key_indicators=signs + counted)
