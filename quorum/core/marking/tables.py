"""What teachers call their columns, and the table of their pupils."""

import re
from itertools import zip_longest

from quorum.core.bounds.errors import Unreadable
from quorum.core.text.notation import plain_characters

Rows = list[list[str]]
"""With no empty row, and no empty cell at the end of one."""

TOP_ROWS = 10
"""The headings are among these, under any title."""

_YOUR = r"(?:(?:what is |what's |(?:please )?(?:enter|type|write) )?your )?"
_COLUMNS = {
    "number": r"n|no|nr|num|number|#|q|qn|qu|item|id|(?:question|problem|q|item) ?(?:n|no|num|number|#|id)",
    "question": r"questions?|exercise|task",
    "problem": r"problems?|question text|prompt",
    "answer": (
        r"(?:(?:correct|expected|right|model|student'?s?|pupil'?s?|final) ?)?"
        r"(?:answers?|ans|solution|response)|(?:answer )?key|expected|correct|result"
    ),
    "points": r"(?:max(?:imum)? )?(?:points?|pts|marks?|score)(?: possible| available)?|max|weight|out of",
    "tolerance": r"tol|tolerance|precision|±|\+/",
    "form": r"(?:required? )?form(?:at)?",
    "unit": r"(?:required? )?units?(?: required)?",
    "working": r"workings?|work|steps",
    "student": (
        rf"{_YOUR}(?:(?:student|pupil|learner|child)(?:'?s)? ?)?(?:full ?|first and last )?name(?:s|\d)?"
        r"|students?|pupils?|learner|first name ?/ ?(?:sur|last )name"
    ),
    "first": rf"{_YOUR}(?:first|given|fore) ?name|first",
    "last": rf"{_YOUR}(?:last|family|sur) ?name|last",
    "identity": (
        rf"{_YOUR}(?:(?:school |student )?e ?mail(?: address)?|user ?name|id number|upn"
        r"|(?:student|pupil|candidate|admission|roll|user) ?(?:id|no|number|id number))"
    ),
    "aside": r"timestamp|date|time|class|group|period|total|notes?|comments?|topic|explanation|feedback",
}
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_MONTH = rf"(?:{'|'.join(_MONTHS)})[a-z]*\.?"
_DATE = re.compile(
    rf"\d\d?[-./ ]+{_MONTH}(?:[-/ ]\d{{2,4}})?|{_MONTH}[-/ ]\d{{1,4}}"
    r"|(?:(?:19|20)\d\d-\d\d-\d\d|\d\d?([/.])\d\d?\1(?:(?:19|20)\d\d|\d\d))(?:[ T]\d\d?:[\d:]+)?",
    re.I,
)


def words_of(heading: str) -> str:
    return " ".join(re.sub(r"\(.*\)|[_.:*?-]", " ", heading.lower().replace("’", "'")).split())


def column_of(heading: str) -> str:
    words = words_of(heading)
    return next((name for name, pattern in _COLUMNS.items() if re.fullmatch(pattern, words)), "")


def plain_number(number: str) -> str:
    """Q3 (a), 3a) and 3.a are one number, and so are 3 (a) (ii) and 3aii."""
    text = re.sub(r"(?i)^(?:question|problem|qu|q|no|#)\.? ?(?=\d)", "", plain_characters(number).strip())
    text = re.sub(r"\.0$", "", text)
    found = re.fullmatch(r"\(?0*(\d+)?[ .()-]*([A-Za-z]|(?<=[\d (])[ivx]{2,4})?[.):]*", text)
    found = found or re.fullmatch(r"0*(\d+)[ .(-]*([A-Ha-h])[ .()-]*([ivx]{1,4})[.):]*", text)
    return "".join(found.groups("")).lower() if found else text


def first_full_row(rows: Rows) -> int:
    """Where headings that are not known would be: under any title, which has a cell or two."""
    widths = [min(len(row), 3) if any(row[:-1]) else 1 for row in rows[:TOP_ROWS]]
    return widths.index(max(widths)) if widths else 0


def figure_in(cell: str) -> float | None:
    return float(cell) if re.fullmatch(r"-?\d{1,12}(?:\.\d+)?", cell) else None


def is_email(cell: str) -> bool:
    return bool(re.fullmatch(r"[^@\s]+@[^@\s]+\.[A-Za-z]{2,}", cell[:200]))


def is_date(cell: str) -> bool:
    return bool(_DATE.fullmatch(cell))


def date_advice(cell: str) -> str:
    month = next((str(at) for at, name in enumerate(_MONTHS, 1) if name in cell.lower()), None)
    parts = [str(int(each)) for each in re.findall(r"\b\d\d?\b", cell)][:2]
    parts = [month, *parts] if month else parts
    a, b = parts[:2] if len(parts) > 1 else ("1", "2")
    return (
        f"A spreadsheet turns a fraction such as {a}/{b} or {b}/{a} into a date. "
        "Format the column as text, or put ' before the fraction, and type it again."
    )


def roster_from_rows(rows: Rows) -> list[str]:
    start, names = _headings(rows)
    found = [_pupil_on(row, names) for row in (rows[start + 1 :] if names else rows)]
    if not (found := list(filter(None, found))):
        raise Unreadable("It has no names. Put one on each line, or in a column called name.")
    return found


def aliases_in(rows: Rows) -> list[tuple[str, str]]:
    """Each email address, id and preferred name on a roster, in lower case, with its pupil."""
    start, names = _headings(rows)
    found = []
    for row in rows[start + 1 :] if names else rows:
        cells = dict(zip(names, row, strict=False))
        pupil = _pupil_on(row, names)
        for heading, cell in zip_longest(rows[start] if names else [], row, fillvalue=""):
            is_long_id = words_of(heading) in ("id", "") and re.fullmatch(r"[A-Za-z]*\d{3,}", cell)
            if cell and (column_of(heading) == "identity" or is_long_id or is_email(cell)):
                found.append((cell.lower(), pupil))
            elif cell and re.match("preferred|known as|nick", words_of(heading)):
                found.append((_student(cells | {"first": cell}).lower(), pupil))
    return [(alias.replace("’", "'"), pupil) for alias, pupil in found]


def time_order(one: str, other: str) -> int:
    """1 if the first time is the later and -1 if it is the earlier, whether days or months are put first."""
    readings = [(_moment(one, is_us), _moment(other, is_us)) for is_us in (False, True)]
    orders = {(a > b) - (a < b) for a, b in readings if a and b}
    return orders.pop() if len(orders) == 1 else 0


def _moment(text: str, month_first: bool) -> list[int]:
    text = re.sub(r"(?i) ?(?:GMT|UTC).*", "", text)
    parts = [int(each) for each in re.findall(r"\d{1,4}", text)]
    month = next((at for at, name in enumerate(_MONTHS, 1) if name in text.lower()), 0)
    if month:
        parts.insert(1, month)
    if len(parts) < 3:
        return []
    if parts[0] < 100:
        parts[:3] = [parts[2], *(parts[:2] if month_first and not month else parts[1::-1])]
    if parts[3:] and (half := re.search(r"(?i)([ap])m\b", text)):
        parts[3] = parts[3] % 12 + (12 if half[1] in "pP" else 0)
    return parts if parts[1] <= 12 else []


def is_time(cell: str) -> bool:
    return bool(_DATE.match(cell) or re.match(r"\d{4}/\d\d/\d\d", cell))


def _headings(rows: Rows) -> tuple[int, list[str]]:
    for at, row in enumerate(rows[:TOP_ROWS]):
        names = [column_of(cell) for cell in row]
        if {"student", "first", "last"} & set(names):
            return at, names
    return 0, []


def _pupil_on(row: list[str], names: list[str]) -> str:
    """`names` say what the columns hold. With none, the name is all that is no id or address."""
    row = [re.sub(r"^\d+[.)] ", "", cell) for cell in row]
    if names:
        return _student(dict(zip(names, row, strict=False)))
    return ", ".join(cell for cell in row if cell and not re.search(r"[\d@]", cell))


def _student(cells: dict[str, str]) -> str:
    return " ".join(f"{cells.get('first') or cells.get('student', '')} {cells.get('last', '')}".split())[:200]
