"""What marking a class's worksheets returns."""

import statistics
from datetime import datetime
from decimal import ROUND_HALF_UP, Decimal
from typing import Literal

from pydantic import computed_field

from quorum.displayed import Displayed
from quorum.schemas.decision import Decision, Outcome
from quorum.schemas.record import Record
from quorum.schemas.solution import Status
from quorum.schemas.tables import KeyLine, LeftOut, TableReading
from quorum.schemas.usage import Usage

SheetReader = Literal["mathpix", "vision model", "ocr", "typed", "teacher"]
Difficulty = Literal["simple", "moderate", "complex"]
Standing = Literal["correct", "partial", "incorrect", "wrong_form", "blank", "unmarked"]
Place = list[float]
"""Left, top, right and bottom, as shares of the page's width and height."""


class Verification(Record):
    method: Literal["none", "core", "steps", "wolfram", "sympy", "second route"] = "none"
    result: Literal["agreed", "conflict", "unverified"] = "unverified"
    detail: str = ""
    link: str | None = None
    """Wolfram|Alpha's page for the query. Its result is never kept."""


class Mark(Record):
    id: str
    """The page's number and the question's, as in `3:7`."""
    number: str
    page: int
    problem: str = ""
    latex: str = ""
    difficulty: Difficulty = "complex"
    working: list[str] = []
    student_answer: str = ""
    expected_answer: str | None = None
    expected_from: Literal["key", "core", "model"] | None = None
    expected_working: list[str] = []
    verification: Verification = Verification()
    outcome: Outcome = "unreadable"
    """`unreadable` is any answer that could not be marked. It is never counted wrong."""
    explanation: str = ""
    misconception: str | None = None
    first_wrong_line: int | None = None
    """In `working`, from 1."""
    points_awarded: float | None = None
    """None until the mark is settled."""
    points_possible: float = 1.0
    reader: SheetReader = "ocr"
    legibility: float = 0.0
    """The reader's confidence in the answer."""
    confidence: float = 0.0
    needs_review: bool = False
    review_reasons: list[str] = []
    overridden: bool = False
    box: Place | None = None
    answer_box: Place | None = None
    cell: str = ""
    """Where it is in its table or on its sheet. Decisions follow it there if its question is renumbered."""
    basis: str = ""
    """The hash of all that the mark rests on. While that is the same, it is not made again."""

    @computed_field  # type: ignore[prop-decorator]
    @property
    def standing(self) -> Standing:
        """What to show. A mark that is not settled is neither right nor wrong."""
        if self.points_awarded is None or self.outcome == "unreadable":
            return "unmarked"
        return "partial" if 0 < self.points_awarded < self.points_possible else self.outcome


class Paper(Record):
    student: str
    identity: str = ""
    """The email address or id in a table."""
    pages: list[int] = []
    score: float = 0.0
    out_of: float = 0.0
    """The points of the settled marks."""
    unmarked: float = 0.0
    """The points of those that wait for review or could not be marked."""
    questions: list[Mark] = []
    notes: list[str] = []

    @property
    def not_marked(self) -> int:
        """How many answers have no points yet. Every view gives this count."""
        return sum(mark.points_awarded is None for mark in self.questions)

    @computed_field  # type: ignore[prop-decorator]
    @property
    def percent(self) -> float | None:
        """None while an answer is not marked, since the others are no fair sample of the paper."""
        if not self.out_of or self.unmarked or any(mark.needs_review for mark in self.questions):
            return None
        return _to_one_place(100 * self.score / self.out_of)


class PageSummary(Record):
    number: int
    source: str
    reader: SheetReader | None = None
    has_picture: bool = False
    seconds: float = 0.0
    notes: list[str] = []
    error: str | None = None


class Amendment(Record):
    """One line of the log of what the teacher changed."""

    time: datetime
    action: Literal[
        "override", "accept", "answer", "problem", "student", "key",
        "key_line", "column", "remove", "leave_out", "keep", "rename", "choose", "undo", "redraw",
    ]  # fmt: skip
    mark: str = ""
    """What was changed: a mark's id, a page's or a key line's number, a query's id, or `table:column`."""
    was: str = ""
    now: str = ""
    points: float | None = None
    out_of: float | None = None
    """What the question was worth when the points were given."""
    note: str = ""
    reasons: list[str] = []
    """For `accept`: the doubts that the teacher saw."""
    in_bulk: bool = False
    """For `accept`: no mark was named, so it gives no zero."""
    with_question: bool = False
    """For a `key_line` that removes its line: the question that the line marked goes too."""
    cell: str = ""
    detail: str = ""
    """As JSON: a new key, a change to one of its lines, or regions. For `column`: the question's number."""
    step: int = 0
    """Counts the decisions, from 1. One decision may make many lines."""
    undone: bool = False


class Option(Record):
    value: str
    label: str
    decision: Decision | None = None
    """What choosing it does."""
    more: list[Decision] = []
    """What else it does."""


class Query(Record):
    """A question to the teacher. The first choice is the likeliest, and `approve` may take it."""

    id: str
    text: str
    choices: list[Option]
    pages: list[int] = []
    """The pages or rows that it is about."""
    no_default: bool = False
    """No choice is safe to take unseen."""

    @property
    def outlasts_approval(self) -> bool:
        """Whose a row or a page is, and whether it counts, is never settled in passing either."""
        return self.no_default or bool(self.pages)


class LikeAnswers(Record):
    """The same answer to one question, marked the same way."""

    answer: str
    standing: Standing
    points: float | None
    needs_review: bool
    reasons: list[str]
    explanation: str
    marks: list[str]


class Question(Record):
    label: str
    """Its number. Where the numbering starts again, the second 1 is `1 (2)`."""
    number: str
    problem: str
    expected: str | None
    points: float
    counts: dict[Standing, int]
    waiting: int
    groups: list[LikeAnswers]
    """Those that wait come first, and then the largest."""


class Gradebook(Record, Displayed):
    run_id: str
    kind: Literal["grade"] = "grade"
    name: str = ""
    status: Status
    """`paused` while marks or queries wait, then `confirmed`, or `unconfirmed` if any could not be made."""
    papers: list[Paper] = []
    absent: list[str] = []
    """The pupils on the roster who have no paper."""
    pages: list[PageSummary] = []
    warnings: list[str] = []
    """Wrong keys, pages that are doubled, missing or unread, and names that are not on the roster."""
    queries: list[Query] = []
    tables: list[TableReading] = []
    left_out: list[LeftOut] = []
    """Each row, sheet and page that is on no paper."""
    key: list[KeyLine] = []
    questions: list[Question] = []
    log: list[Amendment] = []
    usage: Usage = Usage()
    seconds: float = 0.0
    error: str | None = None
    resumable: bool = False

    @computed_field  # type: ignore[prop-decorator]
    @property
    def mean(self) -> float | None:
        """Of the percentages of the papers that are wholly marked."""
        return _to_one_place(statistics.mean(shares)) if (shares := self._percentages()) else None

    @computed_field  # type: ignore[prop-decorator]
    @property
    def median(self) -> float | None:
        return _to_one_place(statistics.median(shares)) if (shares := self._percentages()) else None

    def _percentages(self) -> list[float]:
        return [100 * paper.score / paper.out_of for paper in self.papers if paper.percent is not None]

    @property
    def marks(self) -> list[Mark]:
        return [mark for paper in self.papers for mark in paper.questions]

    @property
    def review(self) -> list[Mark]:
        """The marks that wait for the teacher."""
        return [mark for mark in self.marks if mark.needs_review]


def _to_one_place(share: float) -> float:
    """A half goes up, as it does in a spreadsheet."""
    return float(Decimal(f"{share:.9f}").quantize(Decimal("0.1"), ROUND_HALF_UP))
