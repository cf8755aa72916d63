"""What the HTTP service takes and gives. A request can name no model, address, path or sandbox."""

from typing import Annotated, Any, Literal

from pydantic import ConfigDict, Field, model_validator

from quorum.errors import ConfigurationError, InputError, QuorumError, RunConflict, TooBusy, UnknownRun
from quorum.schemas.check import CheckResult
from quorum.schemas.decision import Decision
from quorum.schemas.followup import LONGEST_QUESTION, LONGEST_WORKING
from quorum.schemas.options import Tier
from quorum.schemas.plan import Plan
from quorum.schemas.record import Record
from quorum.schemas.runs import ConversationStatus, RunSummary
from quorum.schemas.solution import Status

ERROR_STATUSES: dict[type[QuorumError], int] = {
    UnknownRun: 404,
    RunConflict: 409,
    TooBusy: 429,
    InputError: 422,
    ConfigurationError: 424,
}
"""The service answers an error with the first status that fits, and the client raises that error again."""

DataUrl = Annotated[
    str, Field(pattern=r"^data:", description="As in data:image/jpeg;name=ann.jpg;base64,...")
]
_Text = Annotated[str, Field(max_length=100_000)]
_Name = Annotated[str, Field(min_length=1, max_length=200)]


class Request(Record):
    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)

    @model_validator(mode="before")
    @classmethod
    def _is_storable(cls, given: Any) -> Any:
        pending = [given]
        while pending:
            each = pending.pop()
            if isinstance(each, dict | list):
                pending += each.values() if isinstance(each, dict) else each
            elif isinstance(each, str) and ("\0" in each or not (each.isascii() or _encodes(each))):
                raise ValueError("it holds characters that are not text")
        return given


def _encodes(text: str) -> bool:
    return text.encode(errors="ignore").decode() == text


class Limited(Request):
    timeout: float | None = Field(default=None, gt=0, le=86_400)
    budget_usd: float | None = Field(default=None, ge=0, le=1e6)
    """Neither can exceed the service's own setting."""

    @property
    def limits(self) -> dict[str, float | None]:
        return {"timeout": self.timeout, "budget_usd": self.budget_usd}


class SolveRequest(Limited):
    problem: str = Field(default="", max_length=20_000, examples=["Convert 72 km/h to m/s"])
    image: DataUrl | None = None
    page: int | None = Field(default=None, ge=1, le=1000)
    tier: Tier | None = None
    approve: bool | None = None


class GradeRequest(Limited):
    files: list[DataUrl] = Field(min_length=1, max_length=1000)
    blank: list[DataUrl] = Field(default=[], max_length=20)
    """The unfilled sheet: a PDF, or a picture of each page."""
    sheet: str = Field(default="", max_length=100)
    """In place of a blank: the id of an earlier class, whose sheet is used."""
    key: str = ""
    """The answer key's text, or a data URL."""
    roster: list[_Name] | DataUrl = []
    name: str = Field(default="", max_length=200)
    """The class's, for the list of runs and the report."""
    pages_per_paper: int | None = Field(default=None, ge=1, le=1000)
    use_model: bool = True
    send_pages: bool = False
    """Send crops of answers to hosted readers."""


class ResumeRequest(Limited):
    decision: Decision | None = None
    """Leave it out to continue a run that a limit or an outage stopped."""


class ForkRequest(Request):
    checkpoint: int | _Name | None = None
    plan: Plan | None = None


class DraftRequest(Request):
    plan: Plan
    review: int | None = None
    """The number of the review whose plan was edited."""


class AskRequest(Limited):
    question: str = Field(
        pattern=r"\S", max_length=LONGEST_QUESTION, examples=["Why is the friction negative?"]
    )


class MineRequest(Request):
    text: str = Field(pattern=r"\S", max_length=LONGEST_WORKING, examples=["31.8 MPa"])
    """An answer, or lines of working."""


class ReworkRequest(Request):
    givens: dict[_Name, _Name | float] = Field(min_length=1, max_length=200, examples=[{"F": "200 N"}])
    """New values by name or symbol. A bare number is in the given's own unit."""


class Precision(Request):
    tolerance: float | None = None
    figures: int | None = None
    places: int | None = None
    locale: _Name = "en"
    variables: list[_Name] = Field(default=[], max_length=100)


class CheckRequest(Precision):
    statement: _Text = Field(examples=["10/3 = 3.33"])
    use_model: bool = False
    """Let a model translate what the core cannot read."""


class DocumentRequest(Precision):
    text: str = Field(max_length=20_000)
    layout: Literal["list", "document", "solution"] | None = None


class CompareRequest(Precision):
    expected: _Text = Field(examples=["1 m"])
    given: _Text = Field(examples=["100 cm"])
    require_units: bool = False
    form: Literal["simplest_fraction", "decimal", "mixed_number", "factored", "expanded"] | None = None
    problem: _Text = ""


class TutorRequest(Request):
    conversation_id: _Name
    message: str = Field(max_length=2000)
    problem: str | None = Field(default=None, max_length=4000, examples=["What is -3 + 5?"])
    answer: _Name | None = None
    message_id: _Name | None = None
    """The `Idempotency-Key` header does the same."""


class GreetRequest(Request):
    conversation_id: _Name
    problem: str | None = Field(default=None, max_length=4000)


class ChatRequest(Request):
    problem: str = Field(max_length=4000, examples=["What is -3 + 5?"])
    answer: _Name | None = None


class PoseRequest(ChatRequest):
    conversation_id: _Name


class SimilarRequest(Request):
    conversation_id: _Name


class AssignmentRequest(ChatRequest):
    title: str = Field(default="", max_length=200)
    """Pupils see it too."""
    wait: bool = True
    """False answers at once. Ask for the assignment again while it is `preparing`."""


class JoinRequest(Request):
    name: str = Field(pattern=r"\S", max_length=60, examples=["Ann Lee"])


class VersionRequest(Request):
    version: int | None = None
    """That of the chat on the pupil's screen."""


class MessageRequest(VersionRequest):
    message: str = Field(max_length=2000)
    message_id: _Name | None = None
    """The `Idempotency-Key` header does the same."""


class Accepted(Record):
    run_id: str
    status: Status | ConversationStatus


class RunList(Record):
    runs: list[RunSummary]
    total: int = 0
    """How many match, on all pages."""


class LineResult(CheckResult):
    line: int
    text: str
    slip: str | None = None
    """The known slip that would give this false line."""
    carried_from: int | None = None
    """The false line that this one rightly follows from."""


class DocumentResult(Record):
    status: Literal["verified_true", "verified_false", "cannot_verify"]
    explanation: str
    method: str
    first_false_line: int | None
    unchecked_lines: list[int] = []
    """Lines with mathematics that was not checked. The status is `verified_true` only if there are none."""
    given_lines: list[int] = []
    """Lines that state a question, a formula or a value. They are used, and are not checked."""
    findings: list[LineResult]


class Fault(Record):
    error: str
