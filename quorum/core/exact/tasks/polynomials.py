"""Polynomials: long division, the degree, the discriminant, completing the square and the common factor."""

import re
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from math import gcd

from quorum.core.algebra.polynomials import long_division
from quorum.core.exact import operands, rewriting
from quorum.core.exact.answers import ExactAnswer, NotUnderstood, Presentation, symbolic
from quorum.core.exact.checks import FORMS_AGREE, require_same
from quorum.core.exact.qualifiers import Question
from quorum.core.exact.sums import Terms, in_order, in_powers_of, minus, term, terms_of, written
from quorum.core.exact.tasks.task import DEFINED, EXPRESSION, THE, Tasks, by_algebra, described
from quorum.core.expressions.evaluation import evaluate
from quorum.core.expressions.grammar import Reading
from quorum.core.expressions.printing import pretty
from quorum.core.expressions.schoolwork import shifted
from quorum.core.expressions.tree import Name, Node, Relation, call, is_call, names, number, unknowns, walk

TASKS = Tasks()

_HIGHEST_DEGREE = 60


def polynomial(node: Node) -> Terms:
    """With rational coefficients, and no letter in any denominator as it is written."""
    terms = terms_of(node)
    powers = [each for product in terms for each in product]
    divides = any(is_call(part, "/") and names(part.args[1]) for part in walk(node))
    if (
        divides
        or not rewriting.is_rational(node)
        or any(base not in unknowns(node) or n < 0 for base, n in powers)
    ):
        raise NotUnderstood
    return terms


def coefficients(node: Node) -> tuple[Name, list[Fraction]]:
    """The only letter of a polynomial, and its coefficients from the constant upwards."""
    if len(unknowns(node)) != 1:
        raise NotUnderstood
    return Name(min(unknowns(node))), _sizes(node)


def _sizes(node: Node) -> list[Fraction]:
    by_power = {int(sum(n for _, n in powers)): size for powers, size in polynomial(node).items()}
    if not by_power or max(by_power) > _HIGHEST_DEGREE:
        raise NotUnderstood
    return [by_power.get(n, Fraction(0)) for n in range(max(by_power) + 1)]


def quadratic(node: Node) -> tuple[Name, Fraction, Fraction, Fraction]:
    """x, a, b and c of ax² + bx + c."""
    letter, sizes = coefficients(node)
    if len(sizes) != 3:
        raise NotUnderstood
    return letter, sizes[2], sizes[1], sizes[0]


def _long_division(above: Node, below: Node) -> tuple[Node, Node]:
    """The quotient and remainder of polynomials in one letter."""
    letter, _ = coefficients(call("*", above, below))
    quotient, rest = (
        in_powers_of(letter.name, sizes) for sizes in long_division(_sizes(above), _sizes(below))
    )
    require_same(above, call("+", call("*", quotient, below), rest))
    return quotient, rest


_MULTIPLIES_BACK = "The quotient times the divisor, plus the remainder, is the dividend at sample values."


def divided(read: Reading, wanted: Presentation) -> ExactAnswer | None:
    """A quotient of polynomials as a polynomial and a proper fraction. None if it is not such a quotient."""
    assert is_call(read.tree, "/")
    above, below = read.tree.args
    with suppress(NotUnderstood):
        if len(polynomial(below)) == 1 and len(polynomial(above)) > 1 and unknowns(above):
            return replace(rewriting.expanded(read, wanted), kind="division")
        quotient, rest = _long_division(above, below)
        if len(polynomial(below)) < 2 or quotient == number(0):
            return None
        result, fraction = quotient, terms_of(rest)
        if fraction:
            is_negative = fraction[in_order(fraction)[0]] < 0
            size = written(minus({}, fraction)) if is_negative else rest
            result = call("-" if is_negative else "+", quotient, call("/", size, below))
        answer = symbolic("answer", result, wanted)
        parts = f"The quotient is {pretty(quotient)}, and the remainder is {pretty(rest)}."
        steps = (*operands.notes(read), parts, f"{pretty(read.tree)} = {answer.text}")
        return ExactAnswer("division", (answer,), steps, (_MULTIPLIES_BACK,), call("apart", read.tree))
    return None


@TASKS.asked(
    THE
    + rf"(?P<both>quotient and (?:the )?)?remainder when {DEFINED}(?P<above>.+) is divided by (?P<below>.+)"
)
def _remainder(match: re.Match[str], question: Question) -> ExactAnswer:
    above, below = operands.expression(match["above"]).tree, operands.expression(match["below"]).tree
    if not unknowns(above) or not unknowns(below):
        raise NotUnderstood
    quotient, rest = _long_division(above, below)
    parts = {"quotient": quotient, "remainder": rest} if match["both"] else {"answer": rest}
    answers = tuple(symbolic(name, part, question.wanted) for name, part in parts.items())
    step = f"The quotient is {pretty(quotient)}, and the remainder is {pretty(rest)}."
    recipe = call("div" if match["both"] else "rem", above, below)
    return ExactAnswer("property", answers, (step,), (_MULTIPLIES_BACK,), recipe)


@TASKS.asked(THE + rf"(?P<what>degree|leading coefficient)(?: of)?{EXPRESSION}:? {DEFINED}(?P<body>.+)")
def _degree(match: re.Match[str], question: Question) -> ExactAnswer:
    node, what = operands.expression(match["body"]).tree, match["what"].lower()
    terms = polynomial(node)
    if not terms or not unknowns(node) or (match["declared"] and unknowns(node) != {match["declared"]}):
        raise NotUnderstood
    if "x" in unknowns(node) and not unknowns(node) <= set("wxyz"):
        raise NotUnderstood  # In ax² + b, a and b may be constants.
    if what == "degree":
        value = max(sum((n for _, n in powers), Fraction(0)) for powers in terms)
    else:
        value = coefficients(node)[1][-1]
    answer = symbolic("answer", number(value), question.wanted)
    steps = (f"In order of falling powers it is {pretty(written(terms))}.", f"The {what} is {answer.text}.")
    require_same(node, written(terms))
    check = "The polynomial in order of falling powers agrees with the one given at sample values."
    recipe = call("total_degree" if what == "degree" else "LC", call("expand", node))
    return ExactAnswer("property", (answer,), steps, (check,), recipe)


@TASKS.asked(THE + r"coefficient of (?P<power>\S+) in(?: the (?:binomial )?expansion of)? (?P<body>.+)")
def _coefficient(match: re.Match[str], question: Question) -> ExactAnswer:
    read, power = operands.expression(match["body"]), operands.expression(match["power"]).tree
    terms, sought = terms_of(read.tree), terms_of(power)
    if list(sought.values()) != [1] or not unknowns(power) or not rewriting.is_rational(read.tree):
        raise NotUnderstood
    if any(base not in unknowns(power) for powers in (*terms, *sought) for base, _ in powers):
        raise NotUnderstood  # Another letter, or π, would be part of the coefficient.
    require_same(read.tree, written(terms))
    size = number(terms.get(next(iter(sought)), Fraction(0)))
    answer = symbolic("answer", size, question.wanted)
    expansion = f"{pretty(read.tree)} = {pretty(written(terms))}"
    steps = (*operands.notes(read), expansion, f"The coefficient of {pretty(power)} is {answer.text}.")
    return ExactAnswer("property", (answer,), steps, (FORMS_AGREE,), call("expand", read.tree))


_QUADRATIC = described("equation|function|expression|quadratic|polynomial", "quadratic")


@TASKS.asked(THE + rf"(?:value of the )?discriminant(?: of| for)?{_QUADRATIC}:? {DEFINED}(?P<body>.+)")
def _discriminant(match: re.Match[str], question: Question) -> ExactAnswer:
    node = operands.algebra(match["body"]).tree
    if isinstance(node, Relation) and node.signs == ("=",):
        node = call("-", *node.args)
    letter, a, b, c = quadratic(node)
    if b**2 - 4 * a * c != -4 * a * evaluate(node, {letter.name: -b / (2 * a)}):
        raise NotUnderstood
    check = "It is also -4a times the value of the quadratic at its vertex."
    worked = call("-", call("^", number(b), number(2)), call("*", call("*", number(4), number(a)), number(c)))
    answer = symbolic("answer", number(b**2 - 4 * a * c), question.wanted)
    steps = (f"a = {a}, b = {b} and c = {c}.", f"b² - 4ac = {pretty(worked)} = {answer.text}")
    return ExactAnswer("property", (answer,), steps, (check,), call("discriminant", node))


_SQUARE_FORM = r"(?:vertex|completed[- ]square) form|the form a?\(x ?[-+] ?[a-z]\)\^\{?2\}? ?\+ ?[a-z]"


@TASKS.asked(
    rf"complete the square(?P<trinomial> to make a perfect square trinomial"
    rf"(?:[.:] then write the result as a binomial squared?)?)?"
    rf"(?: for| of| on| in)?{_QUADRATIC}:? {DEFINED}(?P<body>.+)",
    rf"(?:write|rewrite|express|convert|put){_QUADRATIC}:? {DEFINED}(?P<body>.+)"
    rf" (?:in|to|into) (?P<form>{_SQUARE_FORM})",
)
def _complete_the_square(match: re.Match[str], question: Question) -> ExactAnswer:
    node, form = operands.expression(match["body"]).tree, match.groupdict().get("form") or ""
    letter, a, b, c = quadratic(node)
    square: Node = call("^", shifted(letter, b / (2 * a)), number(2))
    if match.groupdict().get("trinomial"):
        if a != 1 or c:
            raise NotUnderstood
        node, result = shifted(node, b**2 / 4), square
    elif a != 1 and form.lower().startswith("the form ("):
        raise NotUnderstood
    else:
        scaled = square if a == 1 else call("neg", square) if a == -1 else call("*", number(a), square)
        result = shifted(scaled, c - b**2 / (4 * a))
    require_same(node, result)
    answer = symbolic("answer", result, question.wanted)
    steps = (f"b/(2a) is {b / (2 * a)}.", f"{pretty(node)} = {answer.text}")
    return ExactAnswer("rewrite", (answer,), steps, (FORMS_AGREE,), result)


@TASKS.asked(
    rf"factor(?: out)? the (?:gcf|greatest common factor|common factor)"
    rf"(?: from| of| out of)?{EXPRESSION}:? (?P<body>.+)"
)
def _common_factor(match: re.Match[str], question: Question) -> ExactAnswer:
    read = operands.expression(match["body"])
    terms = polynomial(read.tree)
    if len(terms) < 2 or any(size.denominator != 1 for size in terms.values()):
        raise NotUnderstood
    if any(
        is_call(part, "*", "^") and any(is_call(arg, "+", "-") for arg in part.args)
        for part in walk(read.tree)
    ):
        return by_algebra(lambda: rewriting.factored(read, question.wanted))  # The factor is a bracket.
    sign = -1 if terms[in_order(terms)[0]] < 0 else 1
    lowest = [(x, min(dict(powers).get(x, Fraction(0)) for powers in terms)) for x in unknowns(read.tree)]
    common = written(term(Fraction(sign * gcd(*map(int, terms.values()))), lowest))
    if common in (number(1), number(-1)):
        raise NotUnderstood
    result = call("*", common, written(terms_of(call("/", read.tree, common))))
    require_same(read.tree, result)
    answer = symbolic("answer", result, question.wanted)
    steps = (f"The greatest common factor is {pretty(common)}.", f"{pretty(read.tree)} = {answer.text}")
    checks = (FORMS_AGREE,)
    return ExactAnswer("rewrite", (answer,), steps, checks, call("factor_terms", read.tree))
