"""What else a pupil may have meant. An answer is not wrong if one of these readings is right."""

import re
from collections.abc import Iterator

from quorum.core.exercises.task import Task
from quorum.core.expressions.schoolwork import written
from quorum.core.expressions.tree import Measure, Node, Number, unknowns
from quorum.core.judging.compare import compare

_UNIT_ASKED = re.compile(r"(?i)(?:\b(?:in|to|into|many)|_|□) (?=([^\s.,?]+))")
_USUAL_UNITS = (
    "mm", "cm", "m", "km", "inches", "feet", "mm^2", "cm^2", "m^2", "g", "kg", "ml", "litres",
    "seconds", "minutes", "hours", "days", "cents", "dollars", "£",
)  # fmt: skip
_SLIPS = (
    ("[£$€]", r"^[£$€]?(\d+)[-:£$€](\d\d)$", r"\1.\2"),
    (":", r"(?<=\d) ?[-;] ?(?=\d)", ":"),
    (r"\d ?(?:h|min)", r"^(\d+)\.([0-5]\d)$", r"\1 h \2 min"),
    ("", r"^(\d{1,3})\.(\d{3})$", r"\1\2"),
    ("", r"(?<=\d)[Oo]", "0"),
    ("x", r"×(?= ?(?:[-+=)^²]|$))", "x"),
    ("[a-z]", r"(?<=[\w)]) ?[xX] ?(?=[\w(])", " × "),
    ("[a-z]", r"(?<=[a-z)])\*(?=\d)", "^"),
    ("^[-−]", r"^\(([^()-]+)\)$", r"-\1"),
    (r"^\(0, ?[^,]+$", r"^(?:y ?= ?)?([-\d./]+)$", r"(0, \1)"),
    (r"^\([^,]+, ?0\)$", r"^(?:x ?= ?)?([-\d./]+)$", r"(\1, 0)"),
    ("%", r"(?<=\d)$", "%"),
    ("", r"^50[-/: ]50$", "1/2"),
    ("[a-z]", r"(?<=[a-z])(\d)", r"^\1"),
    ("[a-z]", r"\b([a-z])(\d+)", r"\2\1"),
    ("[a-z]", r"(?<=[a-z]) and ", " + "),
    ("", r"(?<=\d) ?[/+] ?(?=[a-z] ?=)", " or "),
    ("°", r"(?:\^[o0]|')$", "°"),
    ("%", r"°/o$", "%"),
    (r"\)\(", r"(?<=\)) ?(?:x|and|,) ?(?=\()| ?= ?0$", ""),
    (r"10\^|10[⁻²³⁴-⁹]", r"(?<=10) ?(-?\d+)$", r"^\1"),
    (",.+,", r"(?<=\d)[-/](?=\d)", ", "),
    ("", r"^(\d+)(?:[,.(]| wholes? and )(\d+/\d+|\w+ [a-z]+)\)?$", r"\1 and \2"),
    (r"^\d\d?:\d\d", r"^(\d\d?)[. ]?(\d\d)$", r"\1:\2"),
    (r"^\d\d?:\d\d", r"^(\d\d?)[. ]?(\d\d)$", r"\1:\2 pm"),
    (r"^\(.+,", r"^\(?(-?\d+) (-?\d+)\)?$", r"(\1, \2)"),
    (r"\d \d+/", r"^(\d+)(\d/\d+)$", r"\1 \2"),
)
"""What the key must have, a slip of the pen or the keyboard, and what it stands for."""


def right_reading(task: Task, given: str, value: Node | None) -> str:
    """Another reading that is equal to the key, or nothing. `value` is the result as it was written."""
    for each in _readings(task, given, value):
        if each != given and compare(task.key, each, options=task.options).status == "equivalent":
            return each
    return ""


def _readings(task: Task, given: str, value: Node | None) -> Iterator[str]:
    key = task.answer
    yield from (re.sub(slip, meant, given) for needs, slip, meant in _SLIPS if re.search(needs, task.key))
    if task.has_parts or ":" in task.key:  # £20 + £30 = £50 for the shares £20 and £30
        parts = re.split(r"(?<=\w) ?[-+/] ?", re.sub(r" ?= ?[^=a-z]+$|^[^-+/a-z]+= ?", "", given))
        if len(parts) > 1:
            yield from (sign.join(each) for sign in (" and ", " : ") for each in (parts, parts[::-1]))
    if given.isupper() and task.key.islower():
        yield given.lower()
    if key and not unknowns(key):
        yield re.sub(r"^[a-z] ?[-:] ?(?=\d)", "", given)  # x:5 for x = 5
    if isinstance(key, Measure) and isinstance(value, Number) and not sets_unit(task, key):
        yield from (f"{written(value)} {unit}" for unit in _USUAL_UNITS)  # 145 beside 1.45 m


def sets_unit(task: Task, key: Measure) -> bool:
    named = (task.read(f"1 {word}") for word in _UNIT_ASKED.findall(task.problem))
    return task.kind == "conversion" or any(
        isinstance(each, Measure) and each.unit == key.unit for each in named
    )
