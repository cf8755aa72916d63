"""Work out what each column of a table of typed answers holds."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from quorum.core.bounds.errors import Unreadable
from quorum.core.marking.cues import POINTS, counts_up, has_digit, leading_numbers
from quorum.core.marking.posing import as_printed, sameness
from quorum.core.marking.tables import (
    TOP_ROWS,
    Rows,
    column_of,
    first_full_row,
    is_email,
    is_time,
    plain_number,
    words_of,
)

ROLES = (
    "question", "name", "first name", "last name", "id", "status", "ignored",
    "number", "problem", "answer", "working", "right answer",
)  # fmt: skip
"""A table has either a `question` column for each question, or an `answer` column and a row for each."""

_WHO = {"student": "name", "first": "first name", "last": "last name", "identity": "id"}
_NUMBER = r"\d{1,3}(?:[a-h]?[ivx]{1,4}|[a-z])?"
_BOOKKEEPING = re.compile(
    r"timestamp|(?:start|completion|last modified|submission) time|started(?: on)?|completed|submitted.*"
    r"|total (?:score|points|marks)|(?:quiz )?feedback|institution|department|school|teacher|notes?|comments?"
    r"|(?:grade|q \d+) ?/ ?[\d ,]+|.* \[(?:score|feedback)\]"
    r"|(?:which|what) \w+(?: group)? are you in|(?:what is )?your (?:class|group|year|form|set|teacher)"
    r"|(?:tutor|form|teaching|year|class) group"
)
_ABOUT_A_COLUMN = re.compile(r"(?:Points|Feedback) - .+", re.S)
_BOOKKEEPING_OR_QUESTION = re.compile(
    rf"date|time(?: taken)?|duration|class|group|period|year|form|set|section|attempt|no|#|%|percent(?:age)?"
    rf"|(?:total|score|grade|{POINTS})(?: ?/ ?\d+| out of \d+)?"
)
"""In physics, Time and Period may be what was asked."""
_QUANTITY = re.compile(r"-?[\d.,/]+(?: [^\d\s]+)?")
_LABELLED = re.compile(
    r"(?i)(?P<word>right answer|correct answer|answer|ans|response|working|question|qu|q)[ _.]?"
    rf"(?P<number>{_NUMBER})\b[\s.):_-]*(?P<rest>.*)",
    re.S,
)
_WORTH = re.compile(rf"(?i)[(\[/] ?[\d.]+ ?(?:{POINTS})?[)\]]?")
_POINTS_AT_THE_END = re.compile(rf"(?i)[(\[/] ?(\d\d?(?:\.\d+)?) ?({POINTS})?[)\]]?$")
_ANY_LABEL = re.compile(rf"([^\W\d_]{{2,}})\.? ?({_NUMBER})")
_RATING = re.compile(r".*\([01] ?(?:[-–]|to) ?(?:[3-7]|10)\)\??", re.S)
_WITH_POINTS = re.compile(rf"({_NUMBER}) [(\[][\d.]+ ?(?:{POINTS})?[)\]]")


@dataclass(frozen=True)
class Column:
    role: str
    number: str = ""
    problem: str = ""
    by_position: bool = False
    """Only its place among the questions gives it its number."""
    unsure: bool = False
    set_aside: bool = False
    """The teacher has it ignored, and with it the key's line of its number."""


def heading_row(rows: Rows, *, by_cells: bool = False) -> int:
    """Raises `Unreadable` if no row can be the headings of a table of answers.

    With `by_cells` they may be in any language: the first full row, unless it has answers in it.
    """
    top = range(min(len(rows), TOP_ROWS))
    named = [at for at in top if {*_WHO, "answer"} & set(map(column_of, rows[at]))]
    labelled = [at for at in top if labels_questions(rows[at][1:])]
    full = first_full_row(rows)
    unknown = [full] if by_cells and rows and rows[full][1:] and not has_a_quantity(rows[full][1:]) else []
    start = max(named or labelled[:1] or unknown, key=lambda at: min(len(rows[at]), 3), default=None)
    if start is None or not rows[start + 1 :]:
        raise Unreadable(
            "It needs a column called name, and a column for each question or one called answer."
        )
    roles = {each.role for each in read_columns(rows[start], rows[start + 1 :])}
    if not roles & {"question", "answer"}:
        raise Unreadable("It has no column of answers. From Moodle, export the responses, not the grades.")
    if "question" in roles and not roles & set(_WHO.values()):
        raise Unreadable("It needs a column called name, and a row for each pupil.")
    return start


def read_columns(
    headings: list[str],
    rows: Rows,
    key: Sequence[tuple[str, str]] = (),
    chosen: Mapping[int, Column] | None = None,
) -> list[Column]:
    """`key` has each line's number and problem. `chosen` is what the teacher has said, by position."""
    cells = [[row[at] for row in rows if at < len(row) and row[at]] for at in range(len(headings))]
    columns = [_by_heading(heading, own, headings) for heading, own in zip(headings, cells, strict=True)]
    if _has_a_row_for_each_answer(columns):
        columns = [_in_a_long_table(*each) for each in zip(columns, headings, strict=True)]
        # Names come again and again, and before the answers.
        before = range(next((at for at, each in enumerate(columns) if each.role == "answer"), 0))
        repeated = [at for at in before if columns[at].unsure and len(set(cells[at])) < len(cells[at])]
        columns = _with_names(columns, [at for at in repeated if _are_words(cells[at])][:1])
    else:
        columns = _in_a_wide_table(columns, headings, cells, len(key))
    for at, choice in (chosen or {}).items():
        if at < len(columns):
            was = columns[at]
            number = choice.number or was.number
            aside = choice.role == "ignored" and bool(choice.number or (number and was.role == "question"))
            columns[at] = replace(was, role=choice.role, number=number, unsure=False, set_aside=aside)
    return _numbered(columns, key)


def lines_set_aside(columns: list[Column]) -> set[str]:
    asked = {each.number for each in columns if each.role == "question"}
    return {each.number for each in columns if each.set_aside} - asked


def pupil_in(columns: list[Column], row: list[str]) -> tuple[str, str]:
    """A row's name, and its email or id."""
    found: dict[str, list[str]] = {role: [] for role in _WHO.values()}
    for column, cell in zip(columns, row, strict=False):
        if column.role in found and cell.lower() not in ("", "-", "anonymous"):
            found[column.role].append(" ".join(cell.split())[:200])
    identity = max(found["id"], key=lambda each: "@" in each, default="")
    first = found["first name"] if found["last name"] else []
    name = " ".join([*(first or found["name"] or found["first name"])[:1], *found["last name"][:1]])
    return name or identity, identity.lower()


def rows_by_pupil(headings: list[str], rows: Rows) -> list[list[int]]:
    """With a row for each answer, a row with no name is the last pupil's.

    A question that comes again under one name starts another paper: a namesake's, or a second attempt.
    """
    columns = read_columns(headings, rows)
    if any(each.role == "question" for each in columns):
        return [[at] for at in range(len(rows))]
    papers: list[list[int]] = []
    latest: dict[tuple[str, str], tuple[list[int], set[tuple[str, ...]]]] = {}
    pupil = ("", "")
    for at, row in enumerate(rows):
        name, identity = pupil_in(columns, row)
        pupil = (name.casefold(), identity) if name else pupil
        cells = zip(columns, row, strict=False)
        asked = tuple(cell for each, cell in cells if cell and each.role in ("number", "problem"))
        if pupil not in latest or (asked and asked in latest[pupil][1]):
            latest[pupil] = ([], set())
            papers.append(latest[pupil][0])
        latest[pupil][0].append(at)
        latest[pupil][1].add(asked)
    return papers


def labels_questions(cells: list[str]) -> bool:
    return counts_up([plain_number(each) for each in cells]) or any(
        _LABELLED.fullmatch(each) or each.endswith("?") for each in cells
    )


def has_a_quantity(cells: list[str]) -> bool:
    return any(map(_QUANTITY.fullmatch, cells))


def points_in_heading(heading: str, column: Column) -> str:
    """After a question's wording, a number in brackets is points only if it says so."""
    found = _POINTS_AT_THE_END.search(heading[-40:])
    return found[1] if found and (found[2] or not column.problem) and column.role == "question" else ""


def _by_heading(heading: str, cells: list[str], headings: list[str]) -> Column:
    """The role is empty where the heading alone does not tell, and `either` where it may be bookkeeping."""
    words, known = words_of(heading), column_of(heading)
    if _BOOKKEEPING.fullmatch(words) or _ABOUT_A_COLUMN.fullmatch(heading) or not (heading or cells):
        return Column("ignored", problem=heading)
    if words == "id":  # Microsoft Forms numbers the responses
        return Column("ignored" if "Completion time" in headings else "id")
    if known in _WHO:
        return Column(_WHO[known], problem=heading)
    if cells and all(map(is_email, cells)):
        return Column("id")
    if cells and all(is_time(each) and ":" in each for each in cells):
        return Column("ignored", problem=heading)
    if words in ("state", "status") and any(each.lower() in ("finished", "in progress") for each in cells):
        return Column("status")
    if _BOOKKEEPING_OR_QUESTION.fullmatch(words):
        return Column("either" if any(map(_QUANTITY.fullmatch, cells)) else "ignored", problem=heading)
    if re.fullmatch(_NUMBER, plain_number(heading)) and not heading.lower().startswith("question"):
        return Column("question", plain_number(heading))
    own = _WITH_POINTS.fullmatch(heading)
    if own and counts_up([found[1] for found in map(_WITH_POINTS.fullmatch, headings) if found]):
        return Column("question", own[1])
    if labelled := _LABELLED.fullmatch(heading):
        return _labelled(labelled, headings)
    if both := re.fullmatch(rf"(?i)\(?({_NUMBER})[.):] +(.+)", heading, re.S):
        return Column("question", both[1].lower(), both[2])
    return Column("", problem=heading)


def _labelled(found: re.Match[str], headings: list[str]) -> Column:
    """Q3, with what follows it. Moodle has Question 3, Response 3 and Right answer 3."""
    word, number, rest = found["word"].lower(), plain_number(found["number"]), found["rest"]
    if re.fullmatch(_NUMBER, whole := plain_number(found[0])):  # Question 3 (a)
        number, rest = whole, ""
    answered_in = {f"{each} {number}" for each in ("response", "answer")}
    if word.endswith(" answer"):
        return Column("right answer", number)
    if word == "working" or column_of(rest) == "working":
        return Column("working", number)
    if column_of(rest) == "points" or _BOOKKEEPING.fullmatch(words_of(rest)):
        return Column("ignored", number)
    if word == "question" and answered_in & set(map(str.lower, headings)):
        return Column("problem", number)
    return Column("question", number, "" if column_of(rest) or _WORTH.fullmatch(rest) else rest)


def _has_a_row_for_each_answer(columns: list[Column]) -> bool:
    others = [column_of(each.problem) for each in columns if each.role in ("", "either")]
    says_which = bool({"number", "question", "problem"} & set(others)) or all(others)
    return "answer" in others and says_which and not any(each.role == "question" for each in columns)


def _in_a_long_table(column: Column, heading: str) -> Column:
    known = column_of(heading)
    if column.role not in ("", "either") and known != "number":
        return column
    if known == "answer" and re.match("(?i)correct|expected|right|model|key", heading):
        return Column("right answer" if "answer" in heading.lower() else "ignored")
    if known in ("number", "question", "problem", "answer", "working") and column.role != "id":
        return Column("number" if known == "question" else known)
    return replace(column, role=column.role.replace("either", "") or "ignored", unsure=not column.role)


def _in_a_wide_table(columns: list[Column], headings: list[str], cells: Rows, lines: int) -> list[Column]:
    columns = _with_any_labels(columns, headings)
    unknown = [at for at, each in enumerate(columns) if not each.role]
    names = _likely_names(unknown, headings, cells)
    key_needs_the_rest = len(unknown) - 1 + sum(each.role == "question" for each in columns) == lines
    columns = _with_names(columns, names[:1] if key_needs_the_rest else names)
    name = next((at for at, each in enumerate(columns) if each.role in _WHO.values()), 0)
    unknown = [at for at in unknown if not columns[at].role]
    spare = [
        at for at in unknown if at < name and all(map(str.isdecimal, cells[at])) and _counts_rows(cells[at])
    ]
    ratings = [at for at in unknown if _RATING.fullmatch(headings[at])]
    numbered = sum(each.role == "question" for each in columns)
    if lines and numbered + len(unknown) - len(spare) - len(ratings) == lines:
        spare += ratings
    for at in spare:
        columns[at] = replace(columns[at], role="ignored")
    unknown = [at for at in unknown if at not in spare]
    are_numbered = any(each.role == "question" for each in columns)
    are_labels = not are_numbered and not any(re.search(r"[\d?]", headings[at]) for at in unknown)
    either = [at for at, each in enumerate(columns) if each.role == "either"]
    key_has_them = are_labels and len(unknown) + len(either) == lines
    for at in either:
        role = "question" if key_has_them else "ignored"
        columns[at] = replace(columns[at], role=role, unsure=are_labels and not key_has_them)
    for at in unknown:
        asks = bool(re.search(r"[\d?]", headings[at]) if are_numbered else headings[at])
        is_beyond_the_key = numbered == lines and not has_digit(headings[at]) and _are_words(cells[at])
        asks = asks and not (are_numbered and is_beyond_the_key)
        role = "question" if asks else "ignored"
        columns[at] = replace(columns[at], role=role, unsure=are_numbered if asks else bool(cells[at]))
    return columns


def _counts_rows(cells: list[str]) -> bool:
    return len(cells) > 1 and cells == [str(count) for count in range(1, len(cells) + 1)]


def _with_any_labels(columns: list[Column], headings: list[str]) -> list[Column]:
    """One word with numbers that count up, as in Aufgabe 1 and Aufgabe 2, is a word for question."""
    found = {
        at: own
        for at, each in enumerate(headings)
        if not columns[at].role and (own := _ANY_LABEL.fullmatch(each))
    }
    are_labels = len({each[1] for each in found.values()}) == 1 and counts_up([e[2] for e in found.values()])
    if not are_labels or any(each.role == "question" for each in columns):
        return list(columns)
    return [Column("question", found[at][2]) if at in found else each for at, each in enumerate(columns)]


def _are_words(cells: list[str]) -> bool:
    return bool(cells) and 4 * sum(map(has_digit, cells)) <= len(cells)


def _likely_names(unknown: list[int], headings: list[str], cells: Rows) -> list[int]:
    """The first column of words, and the next if most of its words differ too and it asks nothing."""
    first = next((at for at in unknown[:3] if _are_words(cells[at])), None)
    if first is None:
        return []
    own = cells[first + 1] if first + 1 in unknown and headings[first + 1].isalpha() else []
    are_names = _are_words(own) and all(len(each) > 1 and each[0].isupper() for each in own)
    return [first, first + 1] if are_names and 3 * len(set(own)) > 2 * len(own) else [first]


def _with_names(columns: list[Column], places: list[int]) -> list[Column]:
    """Where no heading says whose a row is, the one or two columns at `places` are taken to."""
    if any(each.role in _WHO.values() for each in columns):
        return columns
    roles = dict(zip(places, ["first name", "last name"] if places[1:] else ["name"], strict=False))
    return [
        replace(each, role=roles[at], unsure=bool(each.problem)) if at in roles else each
        for at, each in enumerate(columns)
    ]


def _numbered(columns: list[Column], key: Sequence[tuple[str, str]]) -> list[Column]:
    """A question with no number takes that of the key's line with its wording, or else of the next line."""
    columns = list(columns)
    by_problem = {sameness(as_printed(problem)): number for number, problem in key if problem}
    asked = [at for at, each in enumerate(columns) if each.role == "question"]
    for at in asked:
        if not columns[at].number and (own := plain_number(columns[at].problem)) in dict(key):  # as 2.10
            columns[at] = replace(columns[at], number=own, problem="")
        number = columns[at].number or by_problem.get(sameness(as_printed(columns[at].problem)), "")
        columns[at] = replace(columns[at], number=number)
    taken = {columns[at].number for at in asked}
    aside = {each.number for each in columns if each.set_aside} - taken if len(asked) < len(key) else set()
    numbers = [number for number, _ in key]
    if len(key) != len(asked) + len(aside) and all(map(str.isdecimal, numbers)):
        numbers = []  # the key may leave questions out
    taken |= aside
    start = max(leading_numbers(numbers), default=0) + 1
    further = map(str, range(start, start + len(taken) + len(asked)))
    free = (each for each in [*numbers, *further] if each not in taken)
    for at in asked:
        if not columns[at].number:
            columns[at] = replace(columns[at], number=next(free), by_position=True)
    return columns
