"""Check one line of prose on its own."""

import re
from contextlib import suppress
from fractions import Fraction

from quorum.core.bounds.errors import CoreError
from quorum.core.bounds.limits import budget
from quorum.core.expressions.tree import units_in
from quorum.core.judging.check import Verdict, check, doubted
from quorum.core.judging.options import Options
from quorum.core.judging.sentences import check_prose, judge_calculation
from quorum.core.judging.statements import is_statement
from quorum.core.prose.spans import try_read
from quorum.core.working.markers import Line
from quorum.core.working.report import Finding
from quorum.core.working.values import differs_by_a_conversion

_NUMBER_AND_DASH = re.compile(r"(\d{1,4}(?:\.\d+)?) ?[-–—] ?(?! ?[\d.,]+ ?= ?-?[\d.,]+$)(.+)")
_LENGTHS = re.compile(r"(\d+(?:\.\d+)?) ?(mm|cm|km|miles?) ?= ?(\d+(?:\.\d+)?) ?(m|km|miles?)")
_SCHOOL_MILE = Fraction(8, 5)
RATE = "It holds only as the scale of a map, or as a rule of thumb."


def may_be_a_rate(text: str) -> bool:
    """Whether it is like `1 cm = 5 km` or `5 miles = 8 km`, which are not meant as exact conversions."""
    if not (match := _LENGTHS.fullmatch(text)):
        return False
    left, right, units = Fraction(match[1]), Fraction(match[3]), (match[2][:2], match[4][:2])
    if units in (("mi", "km"), ("km", "mi")):
        return right == left * _SCHOOL_MILE ** (1 if units[0] == "mi" else -1)
    is_drawn = units[0] in ("mm", "cm") and bool(left)
    return is_drawn and (not differs_by_a_conversion(left, right) or (units[1] != "m" and right >= left))


def findings_in_prose(number: int, content: str, options: Options) -> list[Finding]:
    """A finding for each claim, and one for each sentence whose mathematics was not checked."""
    if verdict := _as_one_statement(content, options):
        return [Finding(number, content, unless_labelled(content, verdict, options))]
    found = check_prose(content, options)
    unchecked = Verdict("cannot_verify", "I could not check the mathematics in this sentence.", "none")
    return [
        *(
            Finding(number, each.text, unless_labelled(each.text, each.verdict, options))
            for each in found.claims
        ),
        *(Finding(number, sentence, unchecked) for sentence in found.unchecked),
    ]


def too_long(line: Line) -> Finding:
    return Finding(line.number, line.content, Verdict("cannot_verify", "It is too long.", "none", reading=""))


def unsourced(number: int, sentence: str) -> Finding:
    """For a sentence that states a result which no calculation gave."""
    return Finding.unchecked(number, sentence, "I cannot tell where its numbers come from.")


def _as_one_statement(content: str, options: Options) -> Verdict | None:
    with suppress(CoreError, RecursionError), budget():
        whole = try_read(content, options.dialect)
        if not whole or not is_statement(whole.tree) or re.search(r"\b(?:is|makes)\b", content):
            return None
        if not any(unit.labels for unit in units_in(whole.tree)):
            return judge_calculation(content, options)
    return None


def unless_labelled(text: str, verdict: Verdict, options: Options) -> Verdict:
    """In `3 - 12 × 3 = 36`, the first number may only number the line."""
    if verdict.status == "verified_false" and may_be_a_rate(text):
        return doubted(verdict, f"{RATE} As written,")
    label = _NUMBER_AND_DASH.fullmatch(text)
    if not label or verdict.status != "verified_false":
        return verdict
    if any(check(sign + label[2], options=options).status == "verified_true" for sign in ("", "-")):
        return doubted(verdict, f"It holds only if '{label[1]}' is a label. As written,")
    return verdict
