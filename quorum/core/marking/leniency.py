"""Why a teacher might mark an answer otherwise than the rules do. Such a mark goes to review."""

import re
from collections import Counter
from dataclasses import replace
from fractions import Fraction
from math import gcd
from unicodedata import normalize

from quorum.core.exercises.attempts import (
    result_in,
    status_of,
    value_given,
)
from quorum.core.exercises.task import Task
from quorum.core.expressions.arithmetic import round_to
from quorum.core.expressions.schoolwork import is_decimal, is_percent, terms, value_of, whole
from quorum.core.expressions.tree import (
    Measure,
    Node,
    Relation,
    is_call,
    units_in,
    unknowns,
    unsigned,
    without_units,
)
from quorum.core.judging.compare import compare
from quorum.core.judging.items import items_of
from quorum.core.marking.commas import POINT_EITHER_WAY
from quorum.core.marking.rubric import Rubric
from quorum.core.marking.shapes import (
    SETS_PRECISION,
    has_more_places,
    is_cut_short,
    members,
)
from quorum.core.prose.mentions import numbers_in

_CONSTANT = re.compile(r" ?\+ ?[cCkK]$")
_TERM_OVER_A_NUMBER = re.compile(r"(?<![\d.^/])(\d{1,9})[a-z](?:\^\d+|[²³⁴-⁹])?\)? ?/ ?(\d{1,9})(?![\d.])")
_MAKESHIFTS = (
    (r"(?<=[a-z)])(?=\d)", "^"),
    (r"(?<=10|.[a-z)])\*(?=-?\d)", "^"),
    (r"(?<=10|.[a-z)])(?=\(-?\d+\))", "^"),
    (r"(?<=\d)(?:²|³|\^[23])(?= ?(?:[cmk]?m)?$)(?: ?[cmk]?m)?", ""),
    (r"(?<=\d)⁰", "°"),
    (r"(?<=\d)_(?=\d+/)", " "),
    (r"-{2,}", "-"),
    (r"^(\d+)\.([0-5]\d)(?: ?(?:h|hrs?|hours?))?$", r"\1 h \2 min"),
)
"""What pupils type for a sign that a keyboard lacks, and what it may stand for. 24² may be 24 cm²."""


def leniency(rubric: Rubric, given: str) -> str:
    """Why a teacher might accept what the rules do not."""
    task = rubric.task
    if re.fullmatch(r"-?\d+,\d+", given) and status_of(task, given.replace(",", ".")) == "equivalent":
        return "It is right if its comma is a decimal point."
    if POINT_EITHER_WAY.fullmatch(given) and status_of(task, given.replace(".", "")) == "equivalent":
        return "It is right if its point separates thousands."
    if "=" in given and task.size in (named := list(numbers_in(given))) and named[-1] in task.numbers:
        return "It may be a check of the right answer."
    if doubt := _nearly_written(task, given):
        return doubt
    if rubric.tolerance:
        return ""
    shown = re.fullmatch(r"(?:[a-z] ?= ?)?-?\d*\.(\d+)(?: ?[^\d\s]+)?", given)
    endless = bool(task.computed) or (task.size is not None and 10**6 % task.size.denominator != 0)
    if shown and endless:
        rounded = replace(task.options, places=len(shown[1]))
        if compare(task.computed or task.key, given, options=rounded).status == "equivalent":
            return "It is the answer, rounded."
    if differs_by_kelvin_rounding(task, given):
        return "One takes 0 °C as 273 K, and the other as 273.15 K."
    if is_cut_short(task, given) or _is_a_rounded_list(task, given):
        return "It is the answer, rounded."
    if has_more_places(task, given):
        return f"It rounds to {task.key}."
    if task.answer is None and not re.fullmatch(r"(?i)\(?[a-h]\)?|yes|no|true|false", task.key):
        return "An answer in words may be right in other words."
    return _nearly_measured(task, given)


def differs_by_kelvin_rounding(task: Task, given: str) -> bool:
    """Schools take 0 °C as 273 K."""
    answer = value_given(task, result_in(task, given))
    if not (answer and task.answer and re.search(r"\d ?°? ?K\b|(?i:kelvin)", f"{task.problem} {task.key}")):
        return False
    wanted, found = (value_of(without_units(each)) for each in (task.answer, answer))
    return wanted is not None and found is not None and abs(wanted - found) == Fraction("0.15")


def _is_a_rounded_list(task: Task, given: str) -> bool:
    """As `0.33, 0.35, 0.4` is for `1/3, 35%, 0.4`."""
    key, answer = task.read(task.key), task.read(given)
    if not (key and answer and len(members(key)) == len(members(answer)) > 1):
        return False
    pairs = zip(members(key), members(answer), strict=True)
    has_percent = "%" in task.key
    return all(_is_shown_as(*pair) or (has_percent and _is_in_hundredths(*pair)) for pair in pairs)


def _is_in_hundredths(exact: Node, shown: Node) -> bool:
    """A percentage, with or without its sign."""
    wanted, found = value_of(exact), value_of(without_units(shown))
    return wanted is not None and found is not None and abs(100 * wanted - found) < 1


def _is_shown_as(exact: Node, shown: Node) -> bool:
    """Equal, or rounded or cut short at its last digit."""
    wanted, found = value_of(exact), value_of(shown)
    if wanted is None or found is None:
        return False
    if is_percent(shown):
        return _is_in_hundredths(exact, shown)
    places = number.places if is_decimal(number := unsigned(shown)) else None
    return abs(wanted - found) * 10**places < 1 if places else wanted == found


def _has_lost_a_power(task: Task, given: str) -> bool:
    """A form drops the raising from what is pasted, so that (x+3)² comes as (x+3)2."""
    flat_key, flat = (re.sub(r"[\s^{}]", "", normalize("NFKC", each)) for each in (task.key, given))
    if not re.search("[\\^⁰¹²³⁴-⁹]", task.key):
        return False
    flat_key, flat = (re.sub("[×*]", "x", each).replace("−", "-") for each in (flat_key, flat))
    return flat_key == flat


def _nearly_written(task: Task, given: str) -> str:
    """It has the key's mathematics, but for a sign or a part that a pupil may not have thought to write."""
    has_dots = re.search(r"\d\.\d", given) and "." not in task.key and re.search("[x×*·]", task.key)
    if has_dots and status_of(task, given.replace(".", " × ")) == "equivalent":
        return "It is right if its dots are times signs."
    if _has_lost_a_power(task, given):
        return "It is right if one of its numbers is a power."
    for typed, sign in _MAKESHIFTS:
        meant = re.sub(typed, sign, given)
        is_plausible = sign or (task.answer and units_in(task.answer))
        if meant != given and is_plausible and status_of(task, meant) == "equivalent":
            return f"It is right if it means {meant}."
    constant = _CONSTANT.search(task.key)
    if constant and "x" in task.key and status_of(task, given + constant[0]) == "equivalent":
        return "It lacks only the constant."
    key, answer = task.read(task.key), task.read(given)
    if key and answer and "=" in task.key and "=" not in given and len(items_of(key)) > 1:
        wanted, found = ([value_of(each) for each in members(side)] for side in (key, answer))
        if None not in wanted and Counter(wanted) == Counter(found):
            return "It has the key's values, but does not say what they are."
    return ""


def _nearly_measured(task: Task, given: str) -> str:
    """The key is a measure, and the answer differs only in its kind of unit, its sign or its rounding."""
    key, answer = task.answer, value_given(task, result_in(task, given))
    if not (isinstance(key, Measure) and answer) or task.is_money:
        return ""
    wanted, found = value_of(without_units(key)), value_of(without_units(answer))
    if not (wanted and found):
        return ""
    if isinstance(answer, Measure) and answer.unit != key.unit:
        is_a_slip = wanted == found and answer.unit.dimension != key.unit.dimension
        return "The number is right, but its unit is not." if is_a_slip else ""
    if found == -wanted > 0 and not re.search("°|(?i:degree)", task.key):
        return "It has the right size, and its sign may depend on a direction."
    if task.kind in ("other", "story") and not SETS_PRECISION.search(task.problem):
        if re.search(r"(?i)\b(?:convert|change|write|exact\w*|how many)\b", task.problem):
            return ""
        places = len(str(int(abs(wanted)))) if abs(wanted) >= 1 else 0
        if any(round_to(wanted, figures - places) == found for figures in (2, 3)):
            return "It is the answer, rounded."
    return ""


def strictness(task: Task, given: str) -> str:
    """Why a teacher might refuse what the rules accept."""
    if given == task.key:
        return ""
    if re.search(r"° ?K\b", given) and "°" not in task.key:
        return "It has a degree sign, which the kelvin does not take."
    if "probability" in task.problem.lower() and re.search(r"\d (?:out of|in) \d", given):
        return "A probability is usually wanted as a fraction, a decimal or a percentage."
    label = re.match(r"(?:[a-z]|[a-z]\([a-z]\))(?= ?=)", given)
    if label and re.search(r"(?i)differentiate|derivative|d[a-z]/d[a-z]", task.problem):
        is_the_function = re.search(rf"(?<![\w/]){re.escape(label[0])} ?=", task.problem)
        if is_the_function and "=" not in task.key:
            return f"It calls the derivative {label[0]}, which is the function itself."
    fractions = _TERM_OVER_A_NUMBER.findall(given.rpartition("=")[2])
    if any(gcd(int(top), int(bottom)) > 1 for top, bottom in fractions):
        return "One of its terms is not cancelled."
    key, answer = task.read(task.key), task.read(result_in(task, given))
    if key and answer and _sums_left(answer) > _sums_left(key):
        return "It has the key's value, but it is not fully worked out."
    if key and answer and not task.problem:
        is_recast = is_decimal(key) and (is_percent(answer) or is_call(answer, "/"))
        if is_recast or (
            is_percent(key) and (is_call(answer, "/") or is_decimal(answer)) and _is_share(key, answer)
        ):
            return f"The question is not known, and it may ask for the form of {task.key}."
    return ""


def _sums_left(node: Node) -> int:
    """Its divisions that come out whole, as 12/3 does, and its numbers still to be added, as in x - 9 + 2."""
    count = 0
    for member in members(node):
        for side in member.args if isinstance(member, Relation) else [member]:
            numbers = [unsigned(without_units(each)) for each in terms(side) if not unknowns(each)]
            count += max(sum(whole(each) is not None for each in numbers) - 1, 0) if unknowns(side) else 0
            count += sum(is_call(each, "/") and _is_whole(each) for each in numbers)
    return count


def _is_whole(node: Node) -> bool:
    return (value := value_of(node)) is not None and value.denominator == 1


def _is_share(percentage: Node, answer: Node) -> bool:
    """0.375 is another form of 37.5%, while 37.5 only leaves out the sign."""
    return value_of(without_units(percentage)) != value_of(answer)
