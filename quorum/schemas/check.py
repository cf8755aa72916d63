"""The input, state and output of the check graph."""

from typing import Literal

from pydantic import BaseModel, Field

from quorum.displayed import Displayed
from quorum.schemas.record import Record
from quorum.schemas.solve import Run
from quorum.schemas.usage import Usage


class CheckOptions(Record):
    """The check graph's context schema. At most one of the first three sets the precision."""

    tolerance: float | None = None
    """Values agree within this fraction."""
    figures: int | None = None
    """Values agree when they round alike to this many significant figures."""
    places: int | None = None
    """Values agree when they round alike to this many decimal places."""
    locale: str = "en"
    variables: list[str] = []
    """Letters that are never units."""
    use_model: bool = True
    """Let a model translate what the core cannot read."""
    timeout: float = Field(default=60.0, gt=0, allow_inf_nan=False)
    """Seconds for the model."""


class CheckResult(Record, Displayed):
    """The fields of `quorum.Verdict`, and what a model added."""

    status: Literal["verified_true", "verified_false", "cannot_verify"]
    explanation: str
    method: str
    value: str | None = None
    steps: list[str] = []
    correction: str | None = None
    reading: str | None = None
    translation: str | None = None
    """The model's translation, if that is what the core judged."""
    usage: Usage = Usage()


class CheckInput(BaseModel):
    statement: str


class CheckOutput(BaseModel):
    result: CheckResult | None = None


class CheckState(CheckInput, CheckOutput):
    run: Run = Run()
    options: CheckOptions = CheckOptions()
    needs: Literal["algebra", "translation"] | None = None
    """What might yet decide the statement."""
    translation: str | None = None
    rejected: list[str] = []
    """Why each earlier translation was not judged."""
    halt: str = ""
