"""Going on from a run: a plan's draft as it is checked, givens to change, questions, and one's own work."""

from datetime import datetime
from typing import Literal

from quorum.schemas.decision import EditFault
from quorum.schemas.record import Record
from quorum.schemas.solution import Answer, Check
from quorum.schemas.usage import Totals

LONGEST_QUESTION = 2000
LONGEST_WORKING = 20_000

ExchangeStatus = Literal["explained", "agrees", "differs", "unchecked", "failed"]


class DraftCheck(Record):
    faults: list[EditFault] = []
    decided: list[str] = []
    """The givens and steps that differ from the model's plan."""
    answers: list[Answer] = []
    """What its formulas give, before any check. There are none if it has faults, or a step has no formula."""


class Given(Record):
    """A value that can be changed, to work the same plan out again."""

    name: str
    symbol: str
    meaning: str = ""
    value: str = ""
    unit: str = ""


class CitedStep(Record):
    """A step of the solution's working, as code prints it."""

    number: int
    text: str


class Exchange(Record):
    """A question about a solution, or the person's own answer or working, and the reply to it."""

    run_id: str
    kind: Literal["question", "mine"]
    text: str
    """What the person wrote."""
    reply: str
    """To a question, a model's explanation, which nothing establishes. To one's own work, code's."""
    status: ExchangeStatus
    """A question is `explained` or `failed`. Work `agrees`, `differs` or is `unchecked`."""
    meaning: str = ""
    """The status, as a sentence."""
    steps: list[CitedStep] = []
    """The working that an explanation rests on."""
    warnings: list[str] = []
    """What code has against an explanation. To have none is no sign that it is right."""
    checks: list[Check] = []
    """Of one's own work. An explanation has none."""
    line: int | None = None
    """The first line of the person's working that parts from the solution, from 1."""
    about: str = ""
    """A digest of the solution as it then was."""
    outdated: bool = False
    """It is about an earlier reading or plan, and not about the solution as it now is."""
    created: datetime
    usage: Totals = Totals()
