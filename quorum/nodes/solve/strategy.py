"""What the solver does, in one table: for each profile and tier, the routes, and what follows doubt."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, replace

from quorum.core.laws import Law
from quorum.nodes.solve.facts import Facts
from quorum.nodes.solve.routes.argument import by_argument
from quorum.nodes.solve.routes.equations import by_equations
from quorum.nodes.solve.routes.program import by_program
from quorum.nodes.solve.routes.working import by_working
from quorum.nodes.solve.speech import Speech, Task
from quorum.nodes.solve.speech.lines import Lines
from quorum.nodes.solve.speech.structured import Structured
from quorum.schemas.options import Tier
from quorum.schemas.solve import Attempt, Route, Worker
from quorum.tools.models.choice import Role
from quorum.tools.session import Session

ROUTES: dict[Route, Callable[[Task], Awaitable[Attempt]]] = {
    "argument": by_argument,
    "formulas": by_equations,
    "narration": by_working,
    "program": by_program,
}
"""What carries out each route. The swarm is a graph of its own."""

Round = dict[Worker, Route]
"""The routes that run side by side, each under the stage that carries it out."""

MOST_TRIES = 3


@dataclass(frozen=True)
class Strategy:
    rounds: tuple[Round, ...]
    """Each after the first runs only while there is doubt, so this is the cap on samples."""
    climbs_to: Tier | None = None
    """Where doubt goes after the last round."""
    worth_climbing_to: bool = True
    revises: bool = False
    """Whether doubt after the last round sends the plan back for revision, once."""
    tries: int = MOST_TRIES
    """How often a route may ask within a round, showing the model what code found wrong."""
    counts_twice: Route | None = None
    """A route that this profile is much better at than at the others."""
    lead: int = 1
    """How many more votes an answer must have than any other, to be confirmed. A route is one vote."""
    repeats_vote: bool = False
    """Whether a route that gives its answer again has another vote. A large model repeats its slips too."""
    spares_sound: bool = True
    """Whether a sound route sits out the next round, when code has found the other at fault."""
    overrule_refusal: int = 1
    """How many routes must reach an answer from the problem's own values, if one says that none can."""
    trusts_memory: bool = True
    """Whether an answer can be confirmed that rests on a looked-up value which the tables lack."""
    needs_plan: bool = True
    """Whether the core must itself have worked a confirmed answer out. If not, a program must have."""
    note: str = ""
    """What every result says about the model."""


_PROGRAM_AND_EQUATIONS: Round = {"agent": "program", "second_route": "formulas"}

# A small model copies a mistake that it is shown, so its faults are met with another route.
# Its equations and programs tend to make the same mistakes, so they confirm nothing without its working.
_SMALL = Strategy(
    rounds=({"agent": "narration", "second_route": "formulas"}, {"agent": "program"}),
    climbs_to="hard",
    tries=1,
    counts_twice="narration",
    lead=3,
    repeats_vote=True,
    spares_sound=False,
    overrule_refusal=2,
    trusts_memory=False,
    note="This ran on a small model, which suits school and first-year problems. For harder ones, set "
    "GOOGLE_API_KEY, OPENAI_API_KEY, ANTHROPIC_API_KEY or OPENROUTER_API_KEY.",
)

# In algebra its set-ups can seldom be solved, and a second argument seldom mends the first.
_SMALL_ON_ALGEBRA = replace(
    _SMALL,
    rounds=({"agent": "argument", "second_route": "program"}, {"second_route": "program"}),
    counts_twice="argument",
    needs_plan=False,
)

_TABLE: dict[tuple[str, Tier], Strategy] = {
    ("large", "easy"): Strategy((_PROGRAM_AND_EQUATIONS,), climbs_to="medium"),
    ("large", "medium"): Strategy((_PROGRAM_AND_EQUATIONS,), climbs_to="hard"),
    ("large", "hard"): Strategy(({"swarm": "swarm", "second_route": "program"},), revises=True),
    ("small", "easy"): _SMALL,
    ("small", "medium"): _SMALL,
    ("small", "hard"): replace(
        _SMALL,
        rounds=({"swarm": "swarm", "second_route": "narration"},),
        climbs_to=None,
        worth_climbing_to=False,
    ),
}
_SPEECH: dict[str, Speech] = {"large": Structured(), "small": Lines()}


def role_at(tier: Tier) -> Role:
    """Who carries out a tier's routes."""
    return "easy" if tier == "easy" else "solver"


def strategy_at(tier: Tier, session: Session, facts: Facts) -> Strategy:
    """The hard tier is as strong as its planner."""
    strategy = _TABLE[session.profile("planner" if tier == "hard" else role_at(tier)).name, tier]
    return _SMALL_ON_ALGEBRA if strategy is _SMALL and facts.is_algebra else strategy


def speech_of(session: Session, role: Role) -> Speech:
    return _SPEECH[session.profile(role).name]


def task_for(
    facts: Facts, session: Session, role: Role, *, sample: int, tries: int = 1, laws: tuple[Law, ...] = ()
) -> Task:
    return Task(facts, session, role, speech_of(session, role), sample, tries, laws)
