"""How a model is spoken to. Each way of speaking can be asked for the same things."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass

from quorum.core.laws import Law
from quorum.nodes.solve.facts import Facts
from quorum.nodes.solve.laws import Use
from quorum.schemas.plan import Finding, Known, Plan
from quorum.schemas.solution import Routing
from quorum.schemas.solve import Assignment, Try
from quorum.schemas.values import Value
from quorum.tools.models.choice import Role
from quorum.tools.models.failures import CallFailed
from quorum.tools.session import Session


@dataclass(frozen=True)
class Task:
    """A problem to put to one model."""

    facts: Facts
    session: Session
    role: Role
    speech: "Speech"
    sample: int = 0
    """Tells repeats of one request apart."""
    tries: int = 1
    """How often a route may ask, when code finds a fault in the reply."""
    laws: Sequence[Law] = ()
    """Those to show the model."""
    uses: Sequence[Use] = ()
    """The steps whose laws have conditions for the model to read."""


@dataclass(frozen=True)
class Refusal:
    """The model's account of why there is nothing to solve."""

    reason: str


class Underspecified(CallFailed):
    """A set-up needs a value that it does not give. The problem may lack it, or the model left it out."""


@dataclass(frozen=True)
class Written:
    """A program, with what its author says about it."""

    source: str
    knowns: Sequence[Known] | None = None
    """The values that it starts from, or None if its author was not asked to list them."""
    steps: Sequence[str] = ()
    words: Sequence[Value] = ()
    reading: str = ""
    """How its author took the question, if that has two readings."""


class Speech(ABC):
    """Each method raises `CallFailed` for a reply that cannot be used."""

    @abstractmethod
    async def route(self, problem: str, session: Session) -> Routing: ...

    @abstractmethod
    async def plan(self, task: Task, *, voted_on: bool) -> Plan | Refusal:
        """A plan that is `voted_on` may leave a step's formula to the voters."""

    @abstractmethod
    async def audit(self, task: Task, plan: Plan) -> list[Finding]: ...

    @abstractmethod
    async def conditions(self, task: Task, plan: Plan) -> list[Finding]:
        """Where the problem breaks a condition of a law in `task.uses`. An audit looks for this too."""

    @abstractmethod
    async def revise(self, task: Task, plan: Plan, findings: Sequence[Finding]) -> Plan | Refusal: ...

    @abstractmethod
    async def program(self, task: Task, failed: Sequence[Try]) -> Written | Refusal: ...

    @abstractmethod
    async def step_program(self, assignment: Assignment, session: Session) -> str: ...
