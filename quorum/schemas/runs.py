"""Stored runs, as they are listed and inspected."""

from datetime import datetime
from typing import Any, Literal

from quorum.schemas.options import RunOptions
from quorum.schemas.record import Record
from quorum.schemas.solution import Solution, Status
from quorum.schemas.usage import Call
from quorum.schemas.values import Vote


class RunSummary(Record):
    run_id: str
    kind: Literal["solve", "grade"] = "solve"
    problem: str
    created: datetime
    status: Status = "running"
    resumable: bool = False
    answer: str = ""
    cost_usd: float | None = 0.0
    forked_from: str | None = None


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
    owner: str = ""
    """The user of the service who started it."""
    request: str = ""
    """The hash of the request that did, for telling a retry from a reused idempotency key."""
    error: str | None = None
    """What stopped it, where no caller was there to be told."""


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
    checkpoints: list[Checkpoint] = []
    stages: list[Stage] = []
    votes: list[Vote] = []
    """From every round, not only the one whose answer was given."""
    programs: list[Program] = []
    errors: list[str] = []
    calls: list[Call] = []
