"""The value of an expression, alone or with values for its letters. This takes what no other task does."""

import re
from dataclasses import replace

from quorum.core.exact import equations, expressions, numbers, operands, rewriting
from quorum.core.exact.angles import counted_in_degrees
from quorum.core.exact.answers import ExactAnswer, NotUnderstood, Presentation
from quorum.core.exact.qualifiers import Question
from quorum.core.exact.tasks.task import ASK, DEFINED, GIVEN, THE, Tasks, by_algebra, described
from quorum.core.expressions.evaluation import evaluate
from quorum.core.expressions.grammar import Reading
from quorum.core.expressions.grammar.habits import RECURRING
from quorum.core.expressions.printing import show
from quorum.core.expressions.tree import (
    BINDERS,
    CALCULUS,
    INFINITY,
    Measure,
    Name,
    Number,
    call,
    contains,
    is_call,
    names,
    number,
    substitute,
    units_in,
    unknowns,
    walk,
)
from quorum.core.units import NO_UNIT
from quorum.core.units.unit import PERCENT

TASKS = Tasks()

_OBJECT = described("expression|polynomial|function|formula", "algebraic|rational")
_VALUE_OF = rf"(?:(?:evaluate|{THE}value of){_OBJECT}:? |{ASK}){DEFINED}"


@TASKS.asked(
    rf"{_VALUE_OF}(?P<body>.+?),? (?:at|{GIVEN}):? (?P<values>.+=.+)",
    rf"(?:{GIVEN}|let) (?P<values>.+=.+?)[,.] (?=what|find|calc|eval|comp|work){_VALUE_OF}(?P<body>.+)",
    rf"substitute (?P<values>.+=.+?) into{_OBJECT} {DEFINED}(?P<body>.+)",
)
def _substitution(match: re.Match[str], question: Question) -> ExactAnswer:
    read = operands.expression(match["body"])
    given = operands.algebra(match["values"].replace(", and ", ", ")).tree
    relations = operands.conditions(given)
    values = {
        each.args[0].name: each.args[1]
        for each in relations
        if each.signs == ("=",) and isinstance(each.args[0], Name)
    }
    filled = substitute(read.tree, values)
    if len(values) != len(relations) or values.keys() != unknowns(read.tree) or unknowns(filled):
        raise NotUnderstood
    if match["declared"] and match["declared"] not in values:
        raise NotUnderstood
    if not units_in(given):
        read = counted_in_degrees(read)
        filled = substitute(read.tree, values)
    operands.require_clear_angles(filled)
    may_be_function = re.search(r"(?<![a-z])[a-z]\([a-z]\)", match["body"], re.I)
    if contains(given, "or") or contains(filled, *CALCULUS) or may_be_function:
        raise NotUnderstood
    return numbers.calculated(replace(read, tree=filled), question.wanted)


_NUMBER = described(
    "number|fraction|decimal|percent|percentage|expression|logarithm", "mixed|improper|repeating|recurring"
)


@TASKS.asked(
    rf"(?:(?P<verb>convert|express|write|rewrite|round(?: off)?|change|approximate){_NUMBER}:? "
    rf"|evaluate{_NUMBER}:? |{ASK})"
    rf"(?:the (?:(?P<exact>exact )?value|result) of{_NUMBER}:? )?(?P<body>.+?)(?: equal(?: to)?)?",
)
def value(match: re.Match[str], question: Question) -> ExactAnswer:
    text, bare, wanted = match["body"], match[0] == match["body"], question.wanted
    verb = (match.groupdict().get("verb") or "").lower()
    if question.has_conditions or (verb.startswith(("round", "approximate")) and not wanted.is_rounded):
        raise NotUnderstood
    if verb and wanted == Presentation():
        raise NotUnderstood  # It does not say what to write the value as.
    if verb == "convert" and wanted.form == "decimal" and text.isdigit():
        raise NotUnderstood  # It may be in binary.
    is_to_fraction = wanted.form in ("fraction", "mixed") and RECURRING.pattern.fullmatch(text.lstrip("-"))
    if is_to_fraction or re.search("repeating|recurring", match[0], re.IGNORECASE):
        text = RECURRING.respelled(text)
    try:
        read = _in_degrees(text) or operands.arithmetic(text)
    except NotUnderstood:
        return _not_arithmetic(text, question, bare=bare)
    node = read.tree
    if contains(node, *CALCULUS) or INFINITY in walk(node):
        return of_notation(read, question)
    literal = isinstance(node.value if isinstance(node, Measure) else node, Number | Name)
    if literal and wanted == Presentation() and (bare or not isinstance(node, Name) or node == Name("i")):
        raise NotUnderstood  # "42" and "What is 5 m?" ask for no calculation.
    wants_exact = wanted.form in ("exact", "complex") or wanted.exact_too or match.groupdict().get("exact")
    if (wants_exact or "i" in names(node)) and all(unit.text == "deg" for unit in units_in(node)):
        if contains(node, "asin", "acos", "atan") or isinstance(node, Measure):
            raise NotUnderstood
        if wants_exact:
            return by_algebra(lambda: rewriting.simplified(read, wanted), node)
        return rewriting.worked_out(read, wanted)
    wants_plain_number = wanted.unit is None and wanted.form in ("fraction", "decimal", "mixed")
    if wants_plain_number and units_in(node) == [PERCENT]:
        wanted = replace(wanted, unit=NO_UNIT)
    return numbers.calculated(read, wanted)


def _in_degrees(text: str) -> Reading | None:
    """A question that is only sin 30 or the like, whose angle is a whole number of 15°."""
    match = re.fullmatch(r"(sin|cos|tan) ?(?:([1-9]\d*)|\(([1-9]\d*)\))", text)
    if not match or (angle := int(match[2] or match[3])) % 15:
        return None
    in_radians = show(evaluate(call(match[1], number(angle))), 4)
    note = f"the angle is in degrees. In radians, the value would be {in_radians}"
    return replace(operands.arithmetic(f"{match[1]}({angle}°)"), notes=(note,))


def of_notation(read: Reading, question: Question) -> ExactAnswer:
    """A derivative, integral, limit or sum that is written in symbols."""
    if is_call(read.tree, "sum") and not unknowns(read.tree) and INFINITY not in walk(read.tree):
        return numbers.calculated(read, question.wanted)
    return by_algebra(lambda: expressions.calculus(read, question.wanted), read.tree)


def _not_arithmetic(text: str, question: Question, *, bare: bool) -> ExactAnswer:
    if not re.search(r"[\d=<>∫\\(]", text):
        if bare and len(text) < 4:
            raise NotUnderstood
        return numbers.constant(re.sub(r"^the ", "", text, flags=re.I), question.wanted)
    read = operands.algebra(text)
    if is_call(read.tree, *BINDERS):
        return of_notation(read, question)
    relations = operands.conditions(read.tree)
    if not bare or (len(relations) == 1 and isinstance(relations[0].args[0], Name)):
        raise NotUnderstood  # "x = 5" and "E = mc^2" ask nothing.
    return by_algebra(lambda: equations.solve(read, [], question.wanted), read.tree)
