"""Respell what a pupil typed, where beside the key it can mean only one thing."""

import re

from quorum.core.exercises.attempts import (
    is_right,
)
from quorum.core.exercises.task import Task
from quorum.core.exercises.whole_answer import as_meant
from quorum.core.expressions.tree import (
    is_call,
)
from quorum.core.judging.words import in_full
from quorum.core.marking.accounting import (
    unit_named,
)
from quorum.core.marking.shapes import may_be_a_time
from quorum.core.prose.chat import without_hedges
from quorum.core.prose.clock import time_of, times_in
from quorum.core.prose.mentions import lone_number
from quorum.core.prose.precision import split_precision

ARROW = re.compile(r"(?<=\d) ?(?:->|→) ?(?=\d)")
_KEYBOARD = (
    ("", r"^(£\d+\.\d\d) ?p$", r"\1"),
    ("", r"(?<=[\d ])kgm(?=/?s)", "kg m "),
    ("√|sqrt", r"(?<![A-Za-z])(?:root|rt ?)(?=[\d(])", "√"),
    (r"[£$€].+[£$€]", r"(?<=\d) (?=[£$€])", ", "),
    (r"\d\.\d", r"^([^\d·]*\d+)·(?=\d+[^\d·]*$)", r"\1."),
    ("", r"^(\d+) ?(?:½| 1/2) ?%$", r"\1.5%"),
    ("", r"^(\d+) ?(?:¼| 1/4) ?%$", r"\1.25%"),
    ("", r"^(\d+) ?(?:¾| 3/4) ?%$", r"\1.75%"),
    ("°$", r"(?<=\d)o$", "°"),
    ("", r"(?i)(?<=\d) ?(newton|joule|watt|volt|amp|ohm|pascal|metre|gram)['’]s$", r" \1s"),
    ("^y ?=", r"^Y(?= ?=)", "y"),
    ("n", r"(?i)^(?:the )?nth term ?(?:=|:|is) ?", ""),
    ("%", r"(?<=\d)( ?[x×*] ?100)(?= ?= ?[\d.]+ ?%$)", r"\1%"),
)
"""What the key must have, something that pupils type, and the one thing that it can mean there."""
_FORMULA = re.compile(r"[A-Za-z] ?= ?(?:[A-Za-z]{2,3}|[A-Za-z] ?[×*/] ?[A-Za-z])")
_MEASURE = re.compile(r"(?P<number>-?\d[\d., ]*?) ?(?P<unit>[A-Za-z][\w/^]*)")


def tidied(task: Task, given: str) -> str:
    """Without slips of typing, or the words around the mathematics of "I got 3 remainder 2"."""
    given = in_full(as_meant(given, task.dialect.variables, task.problem), task.key)
    given = _as_the_formula(task.key, given)
    for beside, typed, meant in _KEYBOARD:
        given = re.sub(typed, meant, given) if re.search(beside, task.key) else given
    is_a_ratio = task.answer and is_call(task.answer, "ratio") and not may_be_a_time(task)
    if is_a_ratio and re.fullmatch(r"\d+(?: to \d+)+", given):
        given = given.replace(" to ", ":")
    if task.size is not None:
        *steps, last = ARROW.split(given)  # One arrow may round, and several show steps.
        are_steps = len(steps) > 1 and all(lone_number(each) is not None for each in steps)
        given = last if are_steps and is_right(task, last) else ARROW.sub(" ≈ ", given)
    if time_of(task.key) and times_in(task.problem) and "ratio" not in task.problem:
        given = re.sub(r"^(\d\d?)\.(?=[0-5]\d$)", r"\1:", given)
    if "unit" not in task.problem.lower():
        given = _with_unit_respelt(task.key, given)
    value, precision = split_precision(given)
    given = value if precision and task.read(value) and is_right(task, value) else given
    rest = without_hedges(given)
    return rest if rest != given and not task.read(given) and is_right(task, rest) else given


def _as_the_formula(key: str, given: str) -> str:
    """`f=ma` and `F = m x a` are `F = ma`, whose letters leave no other reading."""
    letters = set(re.findall("[A-Za-z]", key))
    cases = {each.lower(): each for each in letters}
    if not (_FORMULA.fullmatch(key) and "=" in given) or "x" in cases or len(cases) < len(letters):
        return given
    typed = re.sub(r"(?<=\w) x (?=\w)", " × ", given)
    if not set(re.findall("[a-z]", typed.lower())) <= set(cases):
        return given
    return typed.translate(str.maketrans(cases)) if typed.islower() else typed


def _with_unit_respelt(key: str, given: str) -> str:
    """`360kj` and `12.5 M/S` are typed all in one case. Only its case tells milli from mega."""
    wanted, found = _MEASURE.fullmatch(key), _MEASURE.fullmatch(given)
    if not (wanted and found and unit_named(wanted["unit"])):
        return given
    unit, typed = wanted["unit"], found["unit"]
    is_caseless = typed.isupper() or (typed.islower() and not unit_named(typed))  # nm is not Nm
    if re.match(r"(?i)[mp][^\W\d]", unit) or not is_caseless:
        return given
    spellings = (each for each in (unit, f"k{unit}") if each.lower() == typed.lower() and each != typed)
    meant = next(filter(unit_named, spellings), None)
    return f"{found['number']} {meant}" if meant else given
