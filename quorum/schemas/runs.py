"""Stored runs, as they are listed and inspected."""

from datetime import datetime
from typing import Any, Literal

from quorum.schemas.decision import Decision
from quorum.schemas.followup import Exchange, Given
from quorum.schemas.options import RunOptions
from quorum.schemas.record import Record
from quorum.schemas.solution import Solution, Status
from quorum.schemas.usage import Call
from quorum.schemas.values import Vote

StoredKind = Literal["solve", "grade", "tutor"]
Format = Literal["markdown", "html", "python", "csv", "xlsx", "pages", "key"]
ConversationStatus = Literal["open", "solved"]


class RunSummary(Record):
    run_id: str
    kind: StoredKind | Literal["check"] = "solve"
    problem: str
    created: datetime
    """For a conversation, when its last message came."""
    status: Status | ConversationStatus = "running"
    resumable: bool = False
    answer: str = ""
    cost_usd: float | None = 0.0
    forked_from: str | None = None
    based_on: str | None = None
    """The run whose plan it works out again with other givens."""
    conversation_id: str = ""


class ModelChoice(Record):
    name: str
    profile: str


class RunRecord(RunSummary):
    """What another process needs to continue a run, even one that was killed before its first checkpoint."""

    image: str | None = None
    """The reference to its picture."""
    options: RunOptions = RunOptions()
    models: dict[str, ModelChoice] = {}
    given: dict[str, Any] = {}
    """A batch's input to the grade graph."""
    paths: list[list[str]] = []
    """The name and path of each of its files, until their pages are kept."""
    decision: Decision | None = None
    """One that the graph is yet to be given."""
    decided_at: str = ""
    """The id of the checkpoint that it answers."""
    owner: str = ""
    """The user of the service who started it."""
    request: str = ""
    """The hash of the request that did, for telling a retry from a reused idempotency key."""
    error: str | None = None
    """What stopped it, where no caller was there to be told."""
    pupil: str = ""
    """The name given by a pupil who came by an assignment's link."""
    joined: datetime | None = None
    turns_kept: int = 0
    """How many of a conversation's turns are in its transcript."""


class Job(Record):
    """What a cluster's queue holds."""

    run_id: str


class Checkpoint(Record):
    number: int
    id: str
    time: datetime
    next: list[str]
    """The stages that a fork from here begins with."""


class Stage(Record):
    """Every pass through one stage, added up. Stages that ran side by side overlap in time."""

    name: str
    passes: int
    seconds: float
    model_calls: int
    cost_usd: float | None


class Program(Record):
    author: str
    """`agent`, or a step and its voter."""
    source: str
    outcome: str


class RunReport(Solution):
    created: datetime
    forked_from: str | None = None
    has_image: bool = False
    givens: list[Given] = []
    """Those that can be changed, to work the plan out again."""
    exchanges: list[Exchange] = []
    """The questions asked about it and the work checked against it, oldest first."""
    checkpoints: list[Checkpoint] = []
    stages: list[Stage] = []
    votes: list[Vote] = []
    """From every round, not only the one whose answer was given."""
    programs: list[Program] = []
    errors: list[str] = []
    calls: list[Call] = []


class Said(Record):
    pupil: str
    tutor: str
    problem: str = ""
    """The one that was being worked on."""


class Transcript(Record):
    """A conversation's turns of work. It holds no answer key, and nothing that was off the topic."""

    run_id: str
    kind: Literal["tutor"] = "tutor"
    conversation_id: str
    status: ConversationStatus
    """Whether the pupil has found the answer to `problem`, which is the latest."""
    problem: str
    turns: list[Said]
    cost_usd: float | None
    pupil: str = ""
