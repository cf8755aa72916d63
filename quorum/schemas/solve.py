"""The input, state and output of the solve graph and of its swarm."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict

from quorum.schemas.decision import EditFault
from quorum.schemas.options import RunOptions, Tier
from quorum.schemas.plan import Finding, Known, Plan, Revision, Step, Unknown
from quorum.schemas.record import Record, by_key
from quorum.schemas.solution import Answer, Check, ExplainedStep, OtherAttempt, Routing, Solution
from quorum.schemas.transcription import Transcription
from quorum.schemas.values import Value, Variable, Vote

Route = str
"""`formulas` (equations), `narration` (working), `program`, `swarm`, or one that the strategy table adds.

Runs of format 1 may also have `laws`.
"""
Worker = Literal["agent", "swarm", "second_route"]
"""The stages that carry out routes."""


def _first(old: str, new: str) -> str:
    """Parallel branches may each be stopped, or hand back nothing, in the same superstep."""
    return old or new


class Run(Record):
    """What is fixed when a run starts. It is kept in state because context is lost on resume."""

    id: str = ""
    options: RunOptions = RunOptions()


class Try(Record):
    """An agent's failed try, which its next one sees."""

    program: str | None = None
    error: str


class Attempt(Record):
    """What one route made of the problem: answers, a refusal or an error."""

    route: Route
    round: int = 0
    answers: list[Value] = []
    refusal: str | None = None
    """Why the problem cannot be solved, by this route's account."""
    error: str | None = None
    checks: list[Check] = []
    can_confirm: bool = True
    """False if it counts towards the likeliest answer, but is too weak to confirm it."""
    looks_values_up: bool = False
    """The values that it brings in are too precise to be made up, as 1.38 is and 10 is not."""
    steps: list[str] = []
    reading: str = ""
    """How it took the question, if that can be read in more than one way. A plan holds its own."""
    model: str = ""
    """Who wrote it. It is noted only where the keys at hand offer a second opinion."""
    declared: list[Known] = []
    """The values that a program's author says it starts from."""
    plan: Plan | None = None
    variables: list[Variable] = []
    open_votes: list[Vote] = []
    """Those cast on steps that were never settled."""
    program: str | None = None
    """The hash under which the store holds the program."""
    tries: list[Try] = []
    """The programs that failed before it."""


class Verdict(Record):
    status: Literal["exact", "confirmed", "unconfirmed", "failed", "cancelled"]
    answers: list[Answer] = []
    steps: list[str] = []
    explanation: list[ExplainedStep] = []
    reading: str = ""
    others: list[OtherAttempt] = []
    checks: list[Check] = []
    doubts: list[str] = []
    error: str | None = None
    attempt: str | None = None
    """The key of the attempt whose working is shown."""
    final: bool = False
    """More work would not change the status."""
    spared: list[Route] = []
    """The routes that are not asked again, because the fault is another's."""


class SolveInput(BaseModel):
    model_config = ConfigDict(use_attribute_docstrings=True)

    problem: str = ""
    image: str | None = None
    """A photo, scan or PDF of the problem, as a data URL."""
    page: int | None = None
    """Which page of a PDF or TIFF, from 1."""


class SolveOutput(BaseModel):
    solution: Solution | None = None


class SwarmInput(BaseModel):
    problem: str = ""
    run: Run = Run()
    round: int = 0
    """How often verification has sent the problem back."""
    plan: Plan | None = None
    findings: list[Finding] = []


class Stops(BaseModel):
    halt: Annotated[str, _first] = ""
    """The limit or outage that stopped the run, if any."""
    outage: Annotated[str, _first] = ""
    """An outage that cost the run a vote or a route, and that it carried on without."""


class SwarmOutput(Stops):
    attempts: Annotated[dict[str, Attempt], by_key] = {}


class SolveState(SolveInput, SwarmInput, SwarmOutput, SolveOutput):
    """After intake, `image` is a reference into the store."""

    typed: str = ""
    """What the user wrote beside the picture."""
    transcription: Transcription | None = None
    routing: Routing | None = None
    tier: Tier | None = None
    turn: int = 0
    """Which of the tier's rounds is under way, from 0."""
    workers: list[Worker] = []
    """The stages that this round runs side by side."""
    givens: list[Known] = []
    asked: list[Unknown] = []
    """These two are the problem as the leading attempt read it."""
    laws: list[str] = []
    """The ids of the laws that bear on the principles named so far."""
    tries: list[Try] = []
    """Runs of format 1 may keep failed programs here, and not with their attempt."""
    revisions: list[Revision] = []
    revisions_left: int = 0
    reviews: int = 0
    """How many plans a person has decided on."""
    approved: bool = False
    review_error: str | None = None
    review_feedback: str = ""
    """Feedback that came with a decision which was refused."""
    review_draft: Plan | None = None
    """A plan that came with one, where the graph has no store to save it in."""
    proposed: Plan | None = None
    """The plan before a person first edited it, under their names for its parts."""
    last_shown: Plan | None = None
    """The plan as the last decision left it."""
    review_faults: list[EditFault] = []
    """Where the last edit was refused."""
    sent_back: bool = False
    """Verification has had its one revision of the plan."""
    given_up: bool = False
    """There is doubt, but nothing is left to try."""
    verdict: Verdict | None = None


class Assignment(Record):
    """All that one agent of the swarm sees. The step comes without its formula."""

    run: Run
    problem: str
    assumptions: list[str] = []
    step: Step
    inputs: list[Value] = []
    meanings: dict[str, str] = {}
    number: int


class SwarmState(SwarmInput, SwarmOutput):
    variables: dict[str, Variable] = {}
    votes: Annotated[dict[str, Vote], by_key] = {}
    wanted: dict[str, list[int]] = {}
    """For each open step, the numbers of the agents to ask next."""
    failure: str | None = None
