"""What a person is shown when a run pauses, and what they answer."""

from typing import Literal, Self

from pydantic import AliasChoices, ConfigDict, Field, model_validator

from quorum.schemas.plan import Finding, Plan, Revision
from quorum.schemas.record import Record
from quorum.schemas.sheet import MOST_REGIONS, Region
from quorum.schemas.transcription import Transcription

Outcome = Literal["correct", "partial", "incorrect", "wrong_form", "blank", "unreadable"]

LONGEST_FEEDBACK = 4000


class EditFault(Record):
    """Why an edited plan cannot be used, and where in it."""

    part: Literal["known", "step", "unknown", "plan"] = "plan"
    name: str = ""
    index: int | None = None
    """The part's place in its list, in the plan as it was sent."""
    field: Literal["name", "value", "unit", "formula", ""] = ""
    message: str


class Review(Record):
    number: int = 1
    """Counts the plans shown in this run."""
    reason: str = ""
    """Why the run has paused again."""
    problem: str = ""
    transcription: Transcription | None = None
    plan: Plan
    steps: list[str] = []
    """The working that the core will give for an exact question."""
    findings: list[Finding] = []
    """What critique still holds against the plan."""
    revisions: list[Revision] = []
    expected_calls: int = 0
    """Model calls if the plan is approved and every vote settles at once."""
    most_calls: int = 0
    """The same, if every vote goes to the cap."""
    error: str | None = None
    """Why the last answer was not accepted, or could not be acted on."""
    faults: list[EditFault] = []
    """The same for an edit, field by field."""
    feedback: str = ""
    """Feedback that has not been acted on, to send again."""
    draft: Plan | None = None
    """An edit that was saved, or sent and refused. Approving or rejecting takes it along."""


class KeyChange(Record):
    """One line of a key. A field that is not given stays as it is."""

    model_config = ConfigDict(extra="forbid")

    number: str = Field(min_length=1, max_length=20)
    occurrence: int = Field(default=1, ge=1)
    """Which line it is, where the numbering starts again."""
    answer: str | None = None
    problem: str | None = None
    points: float | None = Field(default=None, ge=0, le=10_000)
    tolerance: str | None = None
    form: str | None = None
    """Empty for any form."""
    needs_unit: bool | None = Field(default=None, validation_alias=AliasChoices("needs_unit", "unit"))
    """It may be given as `unit`, which is the name of the key's column."""
    remove: bool = False


FOR_A_BATCH = {
    "override": ("marks",),
    "remark": (),
    "choose": ("query", "text"),
    "column": ("table", "column", "role"),
    "key_line": ("line",),
    "remove": ("marks",),
    "leave_out": ("pages",),
    "keep": ("pages",),
    "rename": ("text",),
    "undo": (),
    "redraw": ("regions",),
}
"""The actions that only a batch of worksheets takes, each with the fields that it needs."""


class Decision(Record):
    model_config = ConfigDict(extra="forbid")  # a misspelt field would be dropped without a word

    action: Literal[
        "approve", "edit", "reject", "cancel", "correct", "override", "remark",
        "choose", "column", "key_line", "remove", "leave_out", "keep", "rename", "undo", "redraw",
    ]  # fmt: skip
    plan: Plan | None = None
    """For `edit` and `approve`: the plan to run in place of the one shown. For `reject`: to revise."""
    discard_draft: bool = False
    """Decide without the edit that was saved."""
    feedback: str = ""
    """For `reject`: what revision should change. For `override`: a note for the log."""
    text: str = ""
    """For `correct`: what the picture really says. For `remark`: a new answer key's text, if any.

    For `choose`: the choice's value. For `rename`: the class's name.
    """
    marks: list[str] = []
    """In a batch of worksheets: the marks to approve, correct or override, as `3:7` or `Ann Lee:7`."""
    alike: bool = False
    """Also every like answer to the same question."""
    field: Literal["answer", "problem", "student"] = "answer"
    """What `correct` puts right on a worksheet."""
    outcome: Outcome | None = None
    points: float | None = Field(default=None, ge=0, allow_inf_nan=False)
    """For `override`, with `outcome` or in place of it."""
    query: str = ""
    """For `choose`: the id of the question that was put to the teacher."""
    table: str = ""
    column: int | None = Field(default=None, ge=1)
    role: str = ""
    number: str = Field(default="", max_length=20)
    """For `column`: a table's id, a column's index, what it holds, and the question that it belongs to."""
    line: KeyChange | None = None
    pages: list[int] = []
    """For `leave_out` and `keep`. A row of a table is a page."""
    regions: list[Region] = Field(default=[], max_length=MOST_REGIONS)
    """For `redraw`: all the regions of the class's sheet, in place of those that it has."""
    step: int | None = Field(default=None, ge=1)
    """For `undo`: which decision of the log. By default it is the last that stands."""
    review: int | None = None
    """The number of the review that this answers. If it is set, a newer plan is not decided unseen."""

    @model_validator(mode="after")
    def _is_complete(self) -> Self:
        if self.action == "edit" and self.plan is None:
            raise ValueError("edit needs the plan to run")
        if self.plan is not None and self.action not in ("edit", "approve", "reject"):
            raise ValueError("a plan goes with edit, approve or reject, and with no other action")
        if self.action == "reject" and not self.feedback.strip():
            raise ValueError("reject needs feedback that says what to change")
        takes_text = self.action in ("correct", "choose", "rename")
        if self.action != "remark" and takes_text != bool(self.text.strip()):
            raise ValueError("a text goes with correct, choose or rename, and with no other action")
        if (self.action == "override") != (self.outcome is not None or self.points is not None):
            raise ValueError("an outcome or points go with override, and with no other action")
        if lacking := [name for name in FOR_A_BATCH.get(self.action, ()) if not getattr(self, name)]:
            raise ValueError(f"{self.action} needs the {lacking[0]}")
        if len(self.feedback) > LONGEST_FEEDBACK:
            raise ValueError(f"feedback may have at most {LONGEST_FEEDBACK:,} characters")
        return self
