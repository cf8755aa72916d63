"""The printed sheet that a class filled in, and where on it the answers are."""

from datetime import datetime
from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from quorum.schemas.record import Record

MOST_SHEET_PAGES, MOST_REGIONS = 20, 500


def _on_the_page(edges: list[float]) -> list[float]:
    if len(edges) != 4 or not (0 <= edges[0] < edges[2] <= 1 and 0 <= edges[1] < edges[3] <= 1):
        raise ValueError("a box is left, top, right and bottom, each from 0 to 1, with some width and height")
    return edges


Area = Annotated[list[float], AfterValidator(_on_the_page)]
"""Left, top, right and bottom, as shares of the page's width and height."""


class Choice(Record):
    label: str = Field(min_length=1, max_length=12)
    text: str = Field(default="", max_length=400)
    box: Area
    """Its letter or tick box, with its text."""


class Region(Record):
    """The place for one answer, or for the pupil's name."""

    id: str = Field(default="", max_length=40)
    """It stays the same when the region is moved or renumbered. A new region needs none."""
    page: int = Field(default=1, ge=1)
    kind: Literal["answer", "working", "fraction", "choice", "name"] = "answer"
    """The last line of `working` is its answer. A `fraction` has a printed bar across its middle."""
    number: str = Field(default="", max_length=12)
    box: Area
    problem: str = Field(default="", max_length=4000)
    instruction: str = Field(default="", max_length=4000)
    unit: str = Field(default="", max_length=20)
    """What is printed after the answer's line."""
    choices: list[Choice] = Field(default=[], max_length=26)
    question_box: Area | None = None
    """The print of its question."""
    problem_confidence: float = Field(default=1.0, ge=0, le=1)
    has_diagram: bool = False


class SheetPage(Record):
    picture: str
    """Its hash in the store."""
    width: int
    height: int


class Sheet(Record):
    name: str = ""
    source: Literal["blank", "stack"] = "blank"
    """With no blank, it is worked out from the stack of papers."""
    pages: list[SheetPage] = []
    regions: list[Region] = []
    uploads: list[str] = []
    """The hashes of the blank's pages as they came, by which the same file is known again."""


class SheetSummary(Record):
    run_id: str
    name: str
    created: datetime
    pages: int
    questions: int
