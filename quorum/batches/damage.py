"""Tell a problem that its file has damaged. What is left of one often reads as another problem."""

import re
from collections.abc import Sequence

from quorum.core.marking.tables import date_advice, is_date

_SPREADSHEET_ERROR = re.compile(r"#(?:N/A|[A-Z/0]+[!?])")
_NUMBER = re.compile(r"-?\d{1,20}(?:\.\d{1,20})?(?:e[-+]\d{1,3})?")
_FORMULA = re.compile(r"(?=[^a-z]*$).*\b[A-Z]{1,3}\$?\d+\b.*")
_LOST_BACKSLASH = re.compile(
    r"[\a\b\f\v][A-Za-z]*|[\t\r][a-z]+|\n(?:eq|abla|ot|otin)\b|(?<=[ $\d{=])\n[eu]\b(?! =)|[\0-\6\x0e-\x1f]"
)
"""In JSON and in Python, `\\frac` is a form feed and "rac"."""
_DECIMAL_COMMA = re.compile(r"(?<!\S)(?<!, )-?\d+,\d\d?(?:$| ?[%°€]| (?!and|or)[A-Za-z])")
_DECIMAL_OR_THOUSANDS = re.compile(r"(?<![\d.,])[1-9]\d{0,2}[.,]\d{3}(?![.,]?\d)")
_CUT_NUMBER = re.compile(r".*(?<![\d.])\d{1,3}\n(?:\d\d\n)?\d{3}(?!\d)|.*\d\n\d+\S*(?: [A-Za-z]+){2}")
"""Thousands, lakhs, or figures that the problem's words go on after. A line break parts the cells."""
_ESCAPES = str.maketrans({"\a": "a", "\b": "b", "\f": "f", "\n": "n", "\r": "r", "\t": "t", "\v": "v"})


def by_escapes(problem: str) -> str:
    """What is wrong, or nothing."""
    if not (lost := _LOST_BACKSLASH.search(problem)):
        return ""
    if not (command := lost[0].translate(_ESCAPES)).isalpha():
        return f"The problem has a control character, U+{ord(command):04X}."
    return f"The problem has a control character, since \\{command} has one backslash. Write \\\\{command}."


def by_a_spreadsheet(problem: str, *, is_workbook: bool) -> str:
    """What is wrong, or nothing."""
    if is_date(problem):
        return f"The problem is a date. {date_advice(problem)}"
    if _SPREADSHEET_ERROR.fullmatch(problem):
        return f"The problem is a spreadsheet's error, {problem}"
    if _NUMBER.fullmatch(problem):
        return f"The problem is only a number, {problem}. If a spreadsheet worked it out, type ' before it."
    if is_workbook and _FORMULA.fullmatch(re.sub(r'"[^"]*"', "", problem)):
        return "The problem is a formula that was never calculated. Open the workbook, and save it."
    return ""


def cut_rows(headings: list[str], rows: Sequence[list[str]], column: int) -> set[int]:
    """The places of the rows whose problem may go on in the next cell, after a delimiter with no quotes."""
    following = {at: cells[column + 1] for at, cells in enumerate(rows) if "".join(cells[column + 1 :][:1])}
    # "2 + 3,500" is a problem and its answer where no row is short, and most have a number there.
    numbers = sum(bool(_NUMBER.match(each)) for each in following.values())
    has_numbers = numbers > max(1, len(rows) / 2) and all(len(cells) >= len(headings) for cells in rows)
    has_decimals = has_decimal_commas(rows)
    is_spaced = any(each.startswith(" ") for each in headings)

    def is_cut(cells: list[str], rest: str) -> bool:
        problem = cells[column].rstrip()
        if not problem or problem.endswith(("?", ".")):
            return False
        joined = "\n".join([problem.split()[-1], *cells[column + 1 :]])
        is_a_decimal = has_decimals and re.match(r".*\d\n\d", joined)
        is_in_a_number = is_a_decimal or _CUT_NUMBER.match(joined)
        return (
            len(cells) < len(headings)
            or sum(map(problem.count, "([{")) > sum(map(problem.count, ")]}"))
            or rest.rstrip().endswith("?")
            or (rest.startswith(" ") and not is_spaced and not cells[column].startswith(" "))
            or bool(is_in_a_number and not has_numbers)
        )

    return {at for at, rest in following.items() if is_cut(rows[at], rest)}


def has_decimal_commas(rows: Sequence[list[str]]) -> bool:
    return any(_DECIMAL_COMMA.search(cell) for cells in rows for cell in cells)


def by_a_decimal_comma(problem: str) -> str:
    """What is wrong, or nothing, in a table that has decimal commas."""
    if not (found := _DECIMAL_OR_THOUSANDS.search(problem)):
        return ""
    decimal, whole = (re.sub("[.,]", sign, found[0]) for sign in (".", ""))
    decimal = decimal[:-1] if decimal.endswith("0") else f"{decimal}0"  # three places would be as unclear
    doubt = "comma of {} may be a decimal sign" if "," in found[0] else "point of {} may mark thousands"
    return f"In this table, the {doubt.format(found[0])}. Write {decimal} or {whole}."
