"""Read an answer key from the rows of a table, or from plain lines."""

import re
from dataclasses import dataclass
from itertools import zip_longest

from quorum.core.bounds.errors import Unreadable
from quorum.core.judging.options import Form
from quorum.core.marking import cues
from quorum.core.marking.annotations import with_points_spelt_out, without_annotations
from quorum.core.marking.parts import with_parts_numbered
from quorum.core.marking.ranges import as_range
from quorum.core.marking.rubric import ALTERNATIVES, precision_of
from quorum.core.marking.tables import TOP_ROWS, Rows, column_of, date_advice, is_date, plain_number, words_of
from quorum.core.prose.mentions import lone_number

MOST_QUESTIONS = 500
LONGEST_CELL = 4000
ROLES = ("number", "problem", "answer", "points", "tolerance", "form", "unit", "ignored")

_FORMS: dict[Form, str] = {
    "simplest_fraction": r"simpl\w+(?: form| fraction)?|lowest terms|reduced|fraction",
    "decimal": r"decimals?",
    "mixed_number": r"mixed(?: numbers?)?",
    "factored": r"factor\w*",
    "expanded": r"expand\w*",
}
_YES = ("yes", "y", "true", "required", "1", "x")
_NO = ("", "no", "n", "false", "none", "optional", "0", "-", "any")
_NUMBERED = re.compile(
    r"(?:(?:q|question) ?)?\(?(\d{1,3} ?\(?(?:[a-h]?[ivx]{1,4}(?=\))|[a-h])\)?|\d{1,3}|[a-h])"
    r"(?:\) ?|[.:,] |\t| ?[-=] )\s*(.*)",
    re.I,
)
_STARTS_A_LINE = re.compile(
    r"(?i)(?:q(?:uestion)? ?)?\(?(?:\d{1,3}(?: ?\(?[a-z]{1,4})?|[a-h]|[ivx]{1,4}(?=\)))"
    r"(?:\) *|[.:] +| ?[-=] +| +(?=-?\d))[^\s,;|]"
)
_LOOSELY_NUMBERED = re.compile(r"q? ?(\d{1,3}[a-h]?)[.:]? +(.+)", re.I)
_ONE_NUMBER = re.compile(r"\d+ +(?:\d+/\d+|\d{3})(?: \D+)?")
_NEXT_ON_THE_LINE = re.compile(r"[,;]?\s+(?=Q?\d{1,3}[a-h]?[).:] )")
_ALSO_RIGHT = re.compile(r"(.+?)[,;]? \(?(?:also )?(?:accept|allow):? ([^()]+)\)?", re.I)
_TOTAL = re.compile(
    rf"(?i)[(\[]?(?:(?:total|max(?:imum)?|out of)(?: {cues.POINTS})?(?: available)?"
    rf"[-:=/ ]*\d+(?: ?{cues.POINTS})?"
    rf"|\d+ {cues.POINTS} (?:in )?total)[)\].]?"
)
_MOST_POINTS = 10_000
_NO_ANSWERS = "It has no answers. Give it a column named answer, or lines such as: 1) 85"


@dataclass(frozen=True)
class Entry:
    number: str
    answer: str
    problem: str = ""
    points: float = 1.0
    tolerance: str = ""
    form: Form | None = None
    needs_unit: bool = False


@dataclass(frozen=True)
class KeyTable:
    headings: list[str]
    roles: list[str]
    """One of `ROLES` for each column, or nothing if its heading is not known."""
    rows: Rows
    above: Rows
    """The rows before the headings, or the title and the total of a key in lines."""


def key_table(rows: Rows) -> KeyTable | None:
    """Under headings, or else a number, an answer and points. It may also run across, in two rows.

    None for one column with no heading, which is lines.
    """
    start = next((at for at, row in enumerate(rows[:TOP_ROWS]) if _is_heading(row)), None)
    numbers = [plain_number(cell) for cell in rows[0]] if rows else []
    runs_across = ["1", "2", "3"] in (numbers[:3], numbers[1:4]) or (rows and are_labels(rows[0]))
    if len(rows) < 6 and runs_across and rows[1:] and rows[1][0] != "2":
        return key_table([list(column) for column in zip_longest(*rows, fillvalue="")])
    if start is not None:
        return KeyTable(rows[start], _roles(rows[start], rows[start + 1 :]), rows[start + 1 :], rows[:start])
    if max(map(len, rows), default=0) <= 1:
        return None
    start = next(at for at, row in enumerate(rows) if len(row) > 1 or cues.has_digit(row[0][:2]))
    above, body, headings = rows[:start], rows[start:], []
    if body[1:] and not any(map(cues.has_digit, body[0])) and plain_number(body[1][0]) in ("1", "1a"):
        headings, *body = body
    width = max(map(len, body))
    asks = width > 2 and all(re.search(r"[-+×÷*=?]|[A-Za-z]{3}", "".join(row[1:2])[1:]) for row in body)
    roles = ["number", "problem", "answer", "points"] if asks else ["number", "answer", "points"]
    if headings:  # of words that are not known, so only the place of the answers is a fair guess
        roles = [*roles[:-1], *(_role(each) for each in headings[len(roles) - 1 :])]
    return KeyTable(headings or [""] * len(roles[:width]), roles[:width], body, above)


def are_labels(row: list[str]) -> bool:
    """Q1, Q2 or Question, 1, 2. A row such as Q1, 2 is a question and its answer."""
    cells = row[1:] if not cues.has_digit(row[0]) else row if all(each[:1].isalpha() for each in row) else []
    return cues.counts_up([plain_number(each) for each in cells])


def _role(heading: str) -> str:
    known = column_of(heading)
    return known if known in ROLES else "ignored" if known in ("aside", "working") else ""


def _roles(headings: list[str], rows: Rows) -> list[str]:
    roles = list(map(_role, headings))
    for at, heading in enumerate(headings):
        cells = [row[at] for row in rows if len(row) > at and row[at]]
        if column_of(heading) == "question":
            beside_answers = [row[at] for row in rows if len(row) > max(at, 1)]
            are_short = all(map(_is_short, beside_answers or cells))
            roles[at] = "number" if are_short and "number" not in roles else "problem"
        if re.fullmatch("notes?|comments?", words_of(heading)):  # they may say what else to accept
            roles[at] = ""
        if not cells and not roles[at]:
            roles[at] = "ignored"
        elif roles[at] != "ignored" and roles[at] in roles[:at]:
            roles[at] = ""
    return roles


def _is_short(number: str) -> bool:
    return bool(re.fullmatch(r"\w{0,6}|\d+\.\d+[a-z]?", plain_number(number)))


def is_numbered_list(text: str) -> bool:
    """Most lines have a number and then, before any delimiter, an answer. Their commas are the answers'."""
    lines = [line.strip() for line in text.splitlines() if line.strip()]
    is_quoted = any(line.startswith('"') for line in lines)
    return not is_quoted and 2 * sum(bool(_STARTS_A_LINE.match(each)) for each in lines) >= len(lines)


def key_from_lines(lines: list[str]) -> KeyTable:
    """`1) 85`, or answers alone, in order."""
    lines = [
        line.strip().rstrip(",;") for line in lines if line.strip(" ,;") and not line.lstrip().startswith("#")
    ]
    title = lines[:1] if len(lines) > 1 and _is_title(lines[:1]) else []
    body = lines[len(title) :]
    totals = [line for line in body[:1] + body[1:][-1:] if _is_total(line, body)]
    body = [line for line in body if line not in totals]
    lines = with_parts_numbered(body)
    has_parts = lines != body
    pieces = [_NUMBERED.fullmatch(each) for line in lines for each in _NEXT_ON_THE_LINE.split(line)]
    if all(pieces) and cues.counts_up([each[1] for each in pieces if each]):
        lines = [each[0] for each in pieces if each]
    found = [_NUMBERED.fullmatch(line) for line in lines]
    if not all(found):
        found = [_NUMBERED.fullmatch(line) or _LOOSELY_NUMBERED.fullmatch(line) for line in lines]
        if not (all(found) and cues.counts_up([each[1] for each in found if each])):
            if has_parts or sum(map(bool, map(_NUMBERED.fullmatch, lines))) > len(lines) / 2:
                odd = next(line for line in lines if not _NUMBERED.fullmatch(line))
                raise Unreadable(f"Most lines begin with a question's number, but not {odd[:40]!r}.")
            found = [None] * len(lines)
        elif all(_ONE_NUMBER.fullmatch(line) for line in lines):
            raise Unreadable(
                f"{lines[0]!r} may be one number, or a question's number and its answer. "
                f"Number the lines, as in: 1) {lines[0]}"
            )
    rows = []
    texts = [match[2] if match else line for line, match in zip(lines, found, strict=True)]
    for written, match in zip(with_points_spelt_out(texts), found, strict=True):
        text, points = without_annotations(written)
        problem, sign, answer = text.rpartition("=")
        if not (sign and cues.is_calculation(problem.strip())):
            problem, answer = "", text
        rows.append([match[1] if match else "", problem.strip(), answer.strip(), points])
    return KeyTable([], ["number", "problem", "answer", "points"], rows, [[line] for line in title + totals])


def _is_total(line: str, lines: list[str]) -> bool:
    """Among answers with no numbers, `Total: 20` may be one of them."""
    is_about_marks = re.search(rf"(?i)\b{cues.POINTS}", line) or any(map(_NUMBERED.fullmatch, lines))
    return bool(_TOTAL.fullmatch(line) and is_about_marks)


def _is_heading(row: list[str]) -> bool:
    names = {column_of(cell) for cell in row}
    return "answer" in names and (len(row) > 1 or row[0].lower() != "answer key")


def _is_title(row: list[str]) -> bool:
    return not any(row[1:]) and bool(re.search(r"(?i)\b(?:answers?|key|scheme|solutions)\b", row[0]))


def entries_in(names: list[str], rows: Rows) -> list[Entry]:
    """`names` are the columns' roles."""
    if "answer" not in names:
        raise Unreadable(_NO_ANSWERS)
    if len(rows) > MOST_QUESTIONS:
        raise Unreadable(f"It has {len(rows):,} rows; the limit is {MOST_QUESTIONS}.")
    entries: list[Entry] = []
    for row in rows:
        if (extra := len(row) - len(names)) > 0:  # commas that nobody put in quotes
            at = names.index("answer")
            pieces = row[at : at + extra + 1]
            are_thousands = all(re.fullmatch(r"\d{3}(?:\.\d+)?", each) for each in pieces[1:])
            row = [*row[:at], ("," if are_thousands else ", ").join(pieces), *row[at + extra + 1 :]]
        cells = dict(reversed(list(zip(names, row, strict=False))))
        number = plain_number(cells.get("number", "")) or str(len(entries) + 1)
        is_section = not any(row[1:]) and bool(re.match(r"[^\W\d]{3}", number))
        if (
            is_section
            or number.lower().startswith("total")
            or not any(map(cells.get, ("answer", "number", "problem")))
        ):
            continue
        try:
            entries.append(entry_of(number, cells))
        except ValueError as error:
            raise Unreadable(f"Question {number[:20]}: {error}") from None
    if not any(entry.answer for entry in entries):
        raise Unreadable(_NO_ANSWERS)
    return entries


def refuse_split_thousands(table: KeyTable) -> None:
    """Unquoted in a CSV file, the answer 1,000 spills into the next column."""
    at = table.roles.index("answer") if "answer" in table.roles else len(table.roles)
    pairs = [row[at : at + 2] for row in table.rows if at + 1 < len(row) <= len(table.roles)]
    spilt = [pair for pair in pairs if re.fullmatch(r"[-£$€]?\d{1,3},\d{3}", ",".join(pair))]
    if spilt and (len(spilt) < len(table.rows) or any(rest.startswith("0") for _, rest in spilt)):
        answer, rest = spilt[0]
        raise Unreadable(
            f"The answer {answer} may be {answer},{rest}. Put an answer with a comma in quotes, "
            f"or write the cell after it as {int(rest)}.0"
        )


def entry_of(number: str, cells: dict[str, str]) -> Entry:
    """From a line's cells, by role. Raises `ValueError`."""
    answer, unit, form = cells.get("answer", ""), cells.get("unit", ""), cells.get("form", "")
    if max(map(len, cells.values()), default=0) > LONGEST_CELL:
        raise ValueError(f"A cell has more than {LONGEST_CELL:,} characters.")
    answer, worth = without_annotations(answer)
    if is_date(answer):
        raise ValueError(f"The answer is the date {answer}. {date_advice(answer)}")
    if re.fullmatch(r"#[A-Z/0]+[!?]?|NaN|nan", answer):
        raise ValueError(f"The answer is the spreadsheet's error {answer}.")
    if tolerance := cells.get("tolerance", "").strip("-"):
        precision_of(tolerance)
    if (also := _ALSO_RIGHT.fullmatch(answer)) and not as_range(answer):
        answer = ALTERNATIVES.join([also[1], *also[2].split(" or ")])
        answer = ALTERNATIVES.join(without_annotations(each)[0] for each in answer.split(ALTERNATIVES))
    needs_unit = unit.lower() not in _NO
    if needs_unit and unit.lower() not in _YES:
        parts = answer.split(ALTERNATIVES)
        answer = ALTERNATIVES.join(
            f"{each} {unit}" if each[-1:].isdigit() and not each.endswith(unit) else each for each in parts
        )
    problem, points = cells.get("problem", ""), _points(cells.get("points") or worth or "1")
    return Entry(number, answer, problem, points, tolerance, _form(form), needs_unit)


def _points(cell: str) -> float:
    points = lone_number(re.sub(rf"(?i) ?{cues.POINTS}$", "", cell))
    if points is None or points > _MOST_POINTS:
        raise ValueError(f"Its points must be a number, not {cell[:30]!r}.")
    return points


def _form(cell: str) -> Form | None:
    wanted = cell.lower().replace("_", " ")
    form = next((name for name, words in _FORMS.items() if re.fullmatch(words, wanted)), None)
    if form is None and wanted not in _NO:
        raise ValueError(f"There is no form {cell[:30]!r}. Choose from {', '.join(_FORMS)}.")
    return form
