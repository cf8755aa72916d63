"""The input, state and output of the grade graph."""

from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field

from quorum.schemas.gradebook import Amendment, Gradebook, PageSummary, Place, SheetReader, Verification
from quorum.schemas.record import Record, by_key
from quorum.schemas.sheet import Region, Sheet
from quorum.schemas.solve import Run
from quorum.schemas.tables import Cells, KeyLine


class GradeOptions(Record):
    timeout: float | None = Field(default=None, gt=0, allow_inf_nan=False)
    """Seconds of hosted reading for a page, and of solving for a question. By default 30."""
    budget_usd: float | None = Field(default=None, ge=0, allow_inf_nan=False)
    """No paid call starts once the batch has cost this much."""


class KeyEntry(KeyLine):
    """A line of the key, as state holds it."""


class QuestionReading(Record):
    number: str
    reader: SheetReader
    problem: str = ""
    instruction: str = ""
    """What its section says to do."""
    working: list[str] = []
    answer: str = ""
    alternatives: list[str] = []
    """What else the answer might say."""
    inked: bool = False
    legibility: float = 1.0
    problem_confidence: float = 1.0
    hard_hand: bool = False
    """Many answers on its page read badly."""
    ruled_through: bool = False
    """It is written over the lines of squared paper."""
    other_problem: str = ""
    """What a second reader made of the problem, if that differs. Only stored batches have it."""
    has_diagram: bool = False
    box: Place | None = None
    answer_box: Place | None = None
    doubts: list[str] = []
    choices: dict[str, str] = {}
    """Each printed choice's text by its label. The answer is then a label."""
    unit: str = ""
    """What is printed after the answer's line, and so need not be written."""
    region: str = ""
    """The id of its region on the class's sheet."""


class PageReading(Record):
    name: str = ""
    has_name_field: bool = False
    questions: list[QuestionReading] = []
    typed: Cells | None = None
    """In place of the rest: a pupil's rows of a table, which are read each time that they are marked."""
    sheet_page: int = 0
    """Which page of the class's sheet it is a copy of, from 1. It is 0 if it was not aligned to any."""
    name_box: Place | None = None


class Page(PageSummary):
    """The store holds its pictures and its reading, under these hashes."""

    upload: str = ""
    picture: str = ""
    reading: str = ""
    sheet_page: int = 0
    homography: list[float] = []
    """From the upload to that page of the sheet, so that it is aligned only once."""


class Solved(Record):
    """What the solve graph made of a question that neither the key nor the core answers."""

    problem: str
    answer: str = ""
    computed: str = ""
    steps: list[str] = []
    confirmed: bool = False
    disputed: str = ""
    """How its routes disagreed."""
    error: str = ""
    may_retry: bool = False
    verification: Verification | None = None


class PageTask(Record):
    run: Run
    page: Page
    pages: int
    roster: list[str] = []
    send_pages: bool = False
    sheet: str = ""
    """The hash of the class's sheet, if it has one."""


class AnswerTask(Record):
    run: Run
    solved: Solved


class GradeInput(BaseModel):
    model_config = ConfigDict(use_attribute_docstrings=True)

    files: list[str] = []
    """Photos, PDFs or tables of typed answers, as data URLs, which may carry `;name=`."""
    blank: list[str] = []
    """The unfilled sheet, as the data URLs of a PDF or of a picture for each page."""
    key: str = ""
    """The answer key's text, or a data URL."""
    roster: list[str] = []
    aliases: dict[str, str] = {}
    """The roster's names, by email address, id or preferred name in lower case."""
    pages_per_paper: int | None = Field(default=None, ge=1)
    """By default pages are grouped by name."""
    use_model: bool = True
    """Have the solve graph answer what the key and the core do not."""
    send_pages: bool = False
    """Send crops of answers to hosted readers."""
    decision: dict[str, Any] | None = None
    """In place of files: a change to a batch that has finished on this thread."""


class GradeOutput(BaseModel):
    gradebook: Gradebook | None = None


class GradeState(GradeInput, GradeOutput):
    run: Run = Run()
    pages_may_leave: bool = False
    """Intake moves `send_pages` here, so that the next batch on the thread does not inherit it."""
    sheet: Sheet | None = None
    sheet_hash: str = ""
    """The store holds the sheet too, so that each page's task need not."""
    found_regions: list[Region] = []
    """The sheet's regions before the teacher drew any. The log has the changes to them."""
    entries: list[KeyEntry] = []
    """The key as it was first given. The log has the changes to it."""
    key_table: Cells = Cells()
    pages: Annotated[dict[str, Page], by_key] = {}
    solved: Annotated[dict[str, Solved], by_key] = {}
    wanted: list[str] = []
    """The problems to solve next."""
    log: list[Amendment] = []
    cancelled: bool = False
    refusal: str | None = None
    """Why the last decision was not accepted."""
