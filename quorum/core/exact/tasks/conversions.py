"""Conversions between units, and questions about percentages."""

import re
from dataclasses import replace
from fractions import Fraction

from quorum.core.exact import numbers, operands
from quorum.core.exact.answers import ExactAnswer, NotUnderstood, Presentation
from quorum.core.exact.qualifiers import Question
from quorum.core.exact.tasks.task import ASK, THE, Tasks
from quorum.core.expressions.grammar import Reading
from quorum.core.expressions.printing import show, with_unit
from quorum.core.expressions.schoolwork import is_operand, is_percent, value_of
from quorum.core.expressions.tree import Measure, Node, Number, call, number
from quorum.core.units.unit import PERCENT

TASKS = Tasks()

_FIT_IN = r"(?:are there in|are in|is in|is there in|are|is|in|make(?: up)?|equals?|per)"
_CONVERT = rf"(?:(?:convert|change|express|write|turn):? |{ASK})"
_ARTICLE_FOR_ONE = r"^(?:an?|each) (?=[a-z])(?!half|quarter|third|hundred|thousand|million|dozen)"


@TASKS.asked(
    rf"how many (?P<unit>.+?) {_FIT_IN} (?P<value>.+?)(?: equal to)?",
    r"(?P<value>.+?) (?:is|equals|=|is equal to) how many (?P<unit>.+)",
    rf"{_CONVERT}(?P<value>.+) (?:to|into|in|as|->|→) (?:units of )?(?P<unit>.+)",
    rf"(?:convert |{ASK})(?P<value>.+?) (?:to|into|in) (?P<unit>.+)",
    r"(?:convert|change|express|write) (?:to|into|in) (?P<unit>[^:]+): (?P<value>.+)",
)
def _conversion(match: re.Match[str], question: Question) -> ExactAnswer:
    unit = operands.unit_named(match["unit"])
    if question.wanted.unit not in (None, unit):
        raise NotUnderstood
    wanted = replace(question.wanted, unit=unit)
    value = re.sub(r" (?:expressed|converted)$", "", match["value"])
    counted = re.sub(_ARTICLE_FOR_ONE, "1 ", value, flags=re.I)
    if match[0].lower().startswith("how many") and " per " in match[0] and re.fullmatch("[a-z]+", counted):
        counted = f"1 {counted}"
    try:
        read = operands.arithmetic(re.sub(r"^half an? ", "1/2 ", counted, flags=re.I))
    except NotUnderstood:
        if alone := re.fullmatch(r"(-?[\d.,]+) (\D.*)", counted):  # Here "5 in" and "2 t" can only be units.
            read = Reading(Measure(operands.arithmetic(alone[1]).tree, operands.unit_named(alone[2])))
        else:
            return numbers.constant(re.sub(r"^the (?:value of (?:the )?)?", "", value, flags=re.I), wanted)
    if isinstance(read.tree, Number) and unit != PERCENT:
        raise NotUnderstood
    return numbers.calculated(read, wanted)


@TASKS.asked(
    rf"{_CONVERT}(?P<value>.+?) (?:to|into|in|as) "
    r"(?P<units>hours and minutes|minutes and seconds|days and hours|feet and inches)"
)
def _in_two_units(match: re.Match[str], question: Question) -> ExactAnswer:
    large, small = map(operands.unit_named, match["units"].lower().split(" and "))
    found = numbers.calculated(operands.arithmetic(match["value"]), Presentation(unit=small))
    total = Fraction(repr(found.answers[0].value or 0))
    if question.wanted != Presentation() or not 0 < total < 10**9 or (100 * total).denominator > 1:
        raise NotUnderstood
    count, rest = divmod(total, large.factor / small.factor)
    text = f"{with_unit(str(count), large)} {with_unit(show(rest), small)}"
    answers = (replace(found.answers[0], text=text),)
    return replace(found, kind="property", answers=answers, steps=(*found.steps, f"That is {text}."))


def _in_percent(share: Node, question: Question) -> ExactAnswer:
    if question.wanted.unit not in (None, PERCENT):
        raise NotUnderstood
    return numbers.calculated(Reading(share), replace(question.wanted, unit=PERCENT))


def _amount(text: str) -> Node:
    node = operands.arithmetic(text).tree
    if not is_operand(node) or is_percent(node):
        raise NotUnderstood
    return node


def _rate(text: str) -> Node:
    node = operands.arithmetic(text).tree
    if not is_percent(node):
        raise NotUnderstood
    return node


@TASKS.asked(
    r"what percent(?:age)? of (?P<whole>.+) is (?P<part>.+)",
    r"(?P<part>.+) is what percent(?:age)? of (?P<whole>.+)",
    r"what percent(?:age)? is (?P<part>.+?) (?:out )?of (?P<whole>.+)",
    rf"(?:express |write |{ASK})(?P<part>.+) as a percent(?:age)? of (?P<whole>.+)",
)
def _percentage(match: re.Match[str], question: Question) -> ExactAnswer:
    part, whole = operands.arithmetic(match["part"]).tree, operands.arithmetic(match["whole"]).tree
    return _in_percent(call("/", part, whole), question)


@TASKS.asked(
    r"what number is (?P<rate>.+?) of (?P<whole>.+)",
    r"(?P<rate>.+?) of (?P<whole>.+) is what(?: number)?",
)
def _part(match: re.Match[str], question: Question) -> ExactAnswer:
    part = call("*", _rate(match["rate"]), _amount(match["whole"]))
    return numbers.calculated(Reading(part), question.wanted)


@TASKS.asked(
    r"(?P<part>.+) is (?P<rate>.+?) of what(?: number| amount)?",
    r"(?P<rate>.+?) of what(?: number| amount)? is (?P<part>.+)",
)
def _whole(match: re.Match[str], question: Question) -> ExactAnswer:
    whole = call("/", _amount(match["part"]), _rate(match["rate"]))
    return numbers.calculated(Reading(whole), question.wanted)


@TASKS.asked(
    r"(?P<way>increase|decrease|reduce) (?P<amount>.+) by (?P<rate>.+)",
    rf"{ASK}(?P<amount>.+) (?P<way>increase|decrease|reduce)d by (?P<rate>.+)",
    rf"(?:what number is |{ASK})(?P<rate>.+?) (?P<way>more|less) than (?P<amount>.+)",
)
def _changed(match: re.Match[str], question: Question) -> ExactAnswer:
    factor = call(
        "+" if match["way"].lower() in ("increase", "more") else "-", number(1), _rate(match["rate"])
    )
    amount = _amount(match["amount"])
    if (value_of(amount) or 0) < 0:
        raise NotUnderstood
    return numbers.calculated(Reading(call("*", amount, factor)), question.wanted)


@TASKS.asked(THE + r"percent(?:age)? (?P<way>increase|decrease|change) from (?P<old>.+) to (?P<new>.+)")
def _change(match: re.Match[str], question: Question) -> ExactAnswer:
    old, new, way = _amount(match["old"]), _amount(match["new"]), match["way"].lower()
    change = call("-", old, new) if way == "decrease" else call("-", new, old)
    if (value_of(old) or 0) <= 0 or (way != "change" and (value_of(change) or 0) < 0):
        raise NotUnderstood
    return _in_percent(call("/", change, old), question)
