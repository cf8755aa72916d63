"""Expand and condense logarithms, and pass between logarithmic and exponential form."""

import re
from contextlib import suppress
from fractions import Fraction

from quorum.core.exact import operands
from quorum.core.exact.answers import ExactAnswer, ExactValue, NotUnderstood, Presentation, symbolic
from quorum.core.exact.checks import require_same
from quorum.core.exact.qualifiers import Question
from quorum.core.exact.sums import CONSTANT, terms_of, written
from quorum.core.exact.tasks.task import Tasks, described
from quorum.core.expressions import schoolwork
from quorum.core.expressions.arithmetic import agree
from quorum.core.expressions.evaluation import evaluate
from quorum.core.expressions.grammar import Reading
from quorum.core.expressions.printing import pretty
from quorum.core.expressions.tree import (
    Call,
    Name,
    Node,
    Relation,
    call,
    contains,
    equation,
    is_call,
    joined,
    number,
    replaced,
    unknowns,
    walk,
)
from quorum.core.steps.shapes import LOGARITHMS, added, base_of_logarithm

TASKS = Tasks()

_OBJECT = described("logarithm|expression|equation", "logarithmic|exponential")
_Multiples = list[tuple[Fraction, Node]]


def _of(logarithm: Call, argument: Node) -> Call:
    return call(logarithm.head, argument, *logarithm.args[1:])


def _factors(node: Node, exponent: Fraction) -> _Multiples:
    """A product as its factors, each with its exponent."""
    if is_call(node, "*", "/"):
        return _factors(node.args[0], exponent) + _factors(
            node.args[1], exponent if node.head == "*" else -exponent
        )
    if is_call(node, "sqrt"):
        return _factors(node.args[0], exponent / 2)
    if is_call(node, "^", "root") and schoolwork.is_operand(node.args[1]) and (n := evaluate(node.args[1])):
        return _factors(node.args[0], exponent * n if node.head == "^" else exponent / n)
    return [(exponent, node)]


def _whole_value(node: Node) -> Fraction | None:
    """log₂ 8 is worked out, and log₂ 7 stays."""
    value = schoolwork.value_of(node)
    return Fraction(round(value)) if value is not None and agree(value, Fraction(round(value))) else None


def _answer(read: Reading, result: Node, question: Question) -> ExactAnswer:
    if result == read.tree or question.every_letter == "<" or question.conditions:
        raise NotUnderstood
    require_same(read.tree, result, positive=True)
    answer = symbolic("answer", result, question.wanted)
    reading = "Reading: the letters, and the argument of every logarithm, are positive."
    steps = (*operands.notes(read), reading, f"{pretty(read.tree)} = {answer.text}")
    return ExactAnswer("rewrite", (answer,), steps, ("Both forms agree at sample values.",), result)


@TASKS.asked(
    rf"expand{_OBJECT}:? (?P<body>.+)",
    rf"write{_OBJECT}:? (?P<body>.+) as a (?:sum|difference|sum or difference) of log(?:arithm)?s",
    honours_conditions=True,
)
def _expand(match: re.Match[str], question: Question) -> ExactAnswer:
    read = operands.expression(match["body"])
    if not is_call(logarithm := read.tree, *LOGARITHMS):
        raise NotUnderstood
    parts = []
    for exponent, factor in _factors(logarithm.args[0], Fraction(1)):
        part: Node = _of(logarithm, factor)
        if (
            value := Fraction(1) if factor == base_of_logarithm(logarithm) else _whole_value(part)
        ) is not None:
            exponent, part = exponent * value, number(1)
        if exponent:
            factors = [each for each in (number(abs(exponent)), part) if each != number(1)]
            multiple = joined("*", factors or [number(1)])
            parts.append(multiple if exponent > 0 else call("neg", multiple))
    return _answer(read, added(parts), question)


def _multiple(node: Node) -> tuple[Fraction, Call]:
    """A term as a number times a logarithm."""
    found = [part for part in walk(node) if is_call(part, *LOGARITHMS)]
    if len(found) != 1 or not isinstance(logarithm := found[0], Call):
        raise NotUnderstood
    stand_in = Name("logarithm")
    size = terms_of(call("/", replaced(node, logarithm, stand_in), stand_in))
    if size.keys() != {CONSTANT}:
        raise NotUnderstood
    return size[CONSTANT], logarithm


@TASKS.asked(
    rf"(?:condense|simplify){_OBJECT}:? (?P<body>.+)",
    rf"(?:write|rewrite|express|condense|combine){_OBJECT}:? (?P<body>.+)"
    rf" (?:as|to|into) (?:a single|one) log(?:arithm)?",
    rf"(?:write|rewrite|express|condense){_OBJECT} (?:as|to) (?:a single|one) log(?:arithm)?:? (?P<body>.+)",
    honours_conditions=True,
)
def _condense(match: re.Match[str], question: Question) -> ExactAnswer:
    read = operands.expression(match["body"])
    is_simplifying = match[0].lower().startswith("simplify")
    if not contains(read.tree, *LOGARITHMS) or (is_simplifying and not unknowns(read.tree)):
        raise NotUnderstood
    multiples = [_multiple(part) for part in schoolwork.terms(read.tree)]
    base, *other_bases = {base_of_logarithm(logarithm) for _, logarithm in multiples}
    may_vanish = any(part == base for _, logarithm in multiples for part in walk(logarithm.args[0]))
    if other_bases or (is_simplifying and (may_vanish or len(multiples) < 2)):
        raise NotUnderstood
    above: list[Node] = []
    below: list[Node] = []
    for size, logarithm in multiples:
        inside = logarithm.args[0]
        (above if size > 0 else below).append(
            inside if abs(size) == 1 else call("^", inside, number(abs(size)))
        )
    argument = joined("*", above or [number(1)])
    argument = call("/", argument, joined("*", below)) if below else argument
    with suppress(NotUnderstood):
        if len(terms := terms_of(argument)) == 1:
            argument = written(terms)
    return _answer(read, number(0) if argument == number(1) else _of(multiples[0][1], argument), question)


_FORM = r"(?:to|in|into) (?P<form>logarithmic|exponential) form"


@TASKS.asked(
    rf"(?:convert|write|rewrite|express){_OBJECT} {_FORM}:? (?P<body>.+)",
    rf"(?:convert|write|rewrite|express){_OBJECT}:? (?P<body>.+) {_FORM}",
)
def _other_form(match: re.Match[str], question: Question) -> ExactAnswer:
    node, is_to_logarithm = operands.algebra(match["body"]).tree, match["form"].lower() == "logarithmic"
    if not isinstance(node, Relation) or node.signs != ("=",) or question.wanted != Presentation():
        raise NotUnderstood
    heads = ("^",) if is_to_logarithm else LOGARITHMS
    sides = [(side, other) for side, other in (node.args, node.args[::-1]) if is_call(side, *heads)]
    if len(sides) != 1 or not isinstance(side := sides[0][0], Call):
        raise NotUnderstood
    other, base = sides[0][1], side.args[0] if is_to_logarithm else base_of_logarithm(side)
    if base is None or (not unknowns(base) and (evaluate(base) <= 0 or evaluate(base) == 1)):
        raise NotUnderstood
    if not unknowns(node):
        require_same(*node.args)
    if is_to_logarithm:
        result = equation(call("ln", other) if base == Name("e") else call("log", other, base), side.args[1])
    else:
        result = equation(call("^", base, other), side.args[0])
    steps = (f"{pretty(node)} says the same as {pretty(result)}.",)
    return ExactAnswer("property", (ExactValue("answer", pretty(result)),), steps, (), result)
