"""A teacher's tables: their cells, and how they were read."""

from typing import Literal

from quorum.schemas.record import Record


class LeftOut(Record):
    source: str
    reason: str
    page: int | None = None
    """If it is set, the decision `keep` brings it back."""


class Cells(Record):
    """Rows as they were given, so that they can be read another way: a key's, or one pupil's."""

    source: str = ""
    headings: list[str] = []
    rows: list[list[str]] = []
    roles: list[str] = []
    """What each of a key's columns holds. It is empty for a column that is not known."""
    left_out: list[LeftOut] = []
    """The parts of the file that are outside the table."""
    unnumbered: bool = False
    """Only their order numbers a key's lines."""
    ragged: bool = False
    """A key's rows have unequal numbers of commas."""
    set_apart: bool = False
    """A pupil's row is among the last few under an empty row, or has formulas over the other rows."""
    unread: str = ""
    """Why its sheet is left out. It has no rows, and the sheet's are marked only if it is kept."""
    instead_of: str = ""
    """With `unread`: the source whose rows are these same cells, read the other way."""
    turned: bool = False
    """Each pupil had a column."""
    guessed: bool = False
    """Nothing proves that the pupils run that way."""
    decimal_commas: bool = False
    """A key had them. Its answers now have points."""


class ColumnReading(Record):
    index: int
    """From 1."""
    heading: str
    role: str
    number: str = ""
    """The question that it belongs to, and so the line of the key that goes with it."""
    key: str = ""
    """That line's answer."""
    sample: list[str] = []


class TableReading(Record):
    id: str
    """1 for the first table of answers, and `key` for the key."""
    source: str
    kind: Literal["answers", "key"] = "answers"
    rows: int = 0
    columns: list[ColumnReading] = []
    roles: list[str] = []
    """Those that a column may be given."""


class KeyLine(Record):
    number: str
    answer: str
    problem: str = ""
    points: float = 1.0
    tolerance: str = ""
    form: Literal["simplest_fraction", "decimal", "mixed_number", "factored", "expanded"] | None = None
    needs_unit: bool = False
