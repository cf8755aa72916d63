"""What solving a problem returns."""

from typing import Literal

from pydantic import computed_field

from quorum.displayed import Displayed
from quorum.schemas.decision import Review
from quorum.schemas.options import Tier
from quorum.schemas.plan import Finding, Plan, Revision
from quorum.schemas.record import Record
from quorum.schemas.transcription import Transcription
from quorum.schemas.trust import trust_in
from quorum.schemas.usage import Usage
from quorum.schemas.values import Kind, Variable
from quorum.schemas.working import WorkedStep

Status = Literal["exact", "confirmed", "unconfirmed", "running", "paused", "cancelled", "failed"]


class Answer(Record):
    name: str
    text: str
    """For display: rounded, with its unit."""
    value: float | None = None
    """The unrounded number in `unit`, or None for a symbolic or worded answer."""
    unit: str | None = None
    """A string that Pint reads."""
    kind: Kind | Literal["quantity", "exact"] = "number"
    """A `quantity` is a number with a unit. `exact` is a number shown as a fraction or a closed form."""
    part: str = ""
    """The label of the part of the problem that it answers, such as `a`."""
    latex: str = ""
    """`text` as LaTeX, or nothing for words."""
    confirmed: bool = False
    """This part was established, whether or not the others were."""


class Routing(Record):
    tier: Tier
    by: Literal["core", "model", "rules", "setting", "fallback"]
    confidence: float
    reasoning: str
    key_indicators: list[str] = []
    cost_usd: float | None = 0.0
    seconds: float = 0.0


class Check(Record):
    name: str
    passed: bool | None
    """None when the check could not be made."""
    detail: str


class ExplainedStep(Record):
    """A step of the exact tier, which the core has checked against the step before."""

    reason: str
    text: str = ""
    """The line of mathematics. A note, such as how the question was read, has none."""
    latex: str = ""


class OtherAttempt(Record):
    """An attempt whose working is not the one shown."""

    method: str
    answer: str = ""
    agrees: bool = False
    doubts: list[str] = []
    """What was found against this attempt, and not against the working shown."""


class Solution(Record, Displayed):
    run_id: str
    problem: str
    status: Status
    tier: Tier | None = None
    """The tier that the run ended at. `routing` has the one that it started at."""
    answers: list[Answer] = []
    steps: list[str] = []
    """The working, a line a step."""
    explanation: list[ExplainedStep] = []
    """The same steps in their parts, where the exact tier has worked the problem as a textbook would."""
    working: list[WorkedStep] = []
    """The same steps in their parts, as text and as LaTeX, whichever route led."""
    reading: str = ""
    """How the question was taken, if it can be read in more than one way."""
    others: list[OtherAttempt] = []
    based_on: str | None = None
    """The run whose plan was worked out again with other givens."""
    checks: list[Check] = []
    doubts: list[str] = []
    """Why the status is `unconfirmed`."""
    transcription: Transcription | None = None
    """What was read from the picture, if there was one."""
    routing: Routing | None = None
    plan: Plan | None = None
    findings: list[Finding] = []
    """What critique still holds against the plan."""
    revisions: list[Revision] = []
    variables: list[Variable] = []
    usage: Usage = Usage()
    seconds: float = 0.0
    notes: list[str] = []
    error: str | None = None
    review: Review | None = None
    """What a paused run is waiting to have decided."""
    resumable: bool = False
    """It is paused, or a limit, an outage or a crash stopped it, so `resume` can continue it."""

    @computed_field  # type: ignore[prop-decorator]
    @property
    def trust(self) -> str:
        """One sentence on why the answer can or cannot be trusted."""
        return trust_in(self)

    def checklist(self) -> list[tuple[bool | None, str]]:
        """Whether each check passed, and its detail. Then, as checks that were not made, the other doubts."""
        details = {check.detail for check in self.checks}
        doubts = [(None, doubt) for doubt in self.doubts if doubt not in details]
        return [*((check.passed, check.detail) for check in self.checks), *doubts]
