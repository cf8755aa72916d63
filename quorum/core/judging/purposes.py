"""Notation whose meaning depends on the question: 3 × 4 may be a size, and 20 : 30 may be two shares."""

import re
from collections.abc import Callable

from quorum.core.expressions.printing import pretty
from quorum.core.expressions.schoolwork import terms
from quorum.core.expressions.tree import (
    Name,
    Node,
    Relation,
    call,
    children,
    is_call,
    number,
    units_in,
    unknowns,
)
from quorum.core.judging.asked import asked_in
from quorum.core.judging.items import is_single_value, items_of, labelled
from quorum.core.judging.layouts import factors_of
from quorum.core.judging.options import Options
from quorum.core.judging.outcome import Outcome, unsure
from quorum.core.judging.structures import match

_Rule = Callable[[Node, Node, Outcome, Options], Outcome | None]
_DIVISOR = r"\d ?(?:[÷/]|divided by) ?([1-9]\d{0,8})(?![.,]?\d)"


def for_the_question(expected: Node, given: Node, outcome: Outcome, options: Options) -> Outcome:
    """`outcome` is the verdict with no regard to what was asked."""
    question = asked_in(options.problem).question
    for words, rule in _RULES:
        if words.search(question) and (better := rule(expected, given, outcome, options)):
            return better
    return outcome


def _values(*sides: Node) -> list[Node]:
    return [labelled(side)[1] for side in sides]


def _entry_by_entry(a: Node, b: Node, options: Options) -> Outcome:
    return match(call("()", *children(a)), call("()", *children(b)), options)


def _as_shares(expected: Node, given: Node, outcome: Outcome, options: Options) -> Outcome | None:
    """Shares, a score and a time keep their sizes, where a ratio may be scaled."""
    a, b = _values(expected, given)
    if not any(is_call(side, "ratio") for side in (a, b)):
        return None
    if not all(is_call(side, "ratio", "list", "and") for side in (a, b)):
        return None
    if any(isinstance(part, Relation) for part in children(a) + children(b)):
        return unsure("I cannot tell which share is which.")
    return _entry_by_entry(a, b, options)


def _as_chance(expected: Node, given: Node, outcome: Outcome, options: Options) -> Outcome | None:
    if outcome.holds and sum(is_call(side, "ratio") for side in _values(expected, given)) == 1:
        return unsure("I cannot tell whether the ratio is a probability or the odds.")
    return None


def _as_division(expected: Node, given: Node, outcome: Outcome, options: Options) -> Outcome | None:
    """The problem shows the divisor that a remainder does not: for 37 ÷ 5, `7 R 4` is not 7.4."""
    a, b = _values(expected, given)
    divisors = re.findall(_DIVISOR, options.problem)
    if (
        outcome.holds is not None
        or len(divisors) != 1
        or is_call(a, "remainder")
        or not is_call(b, "remainder")
    ):
        return None
    value = call("+", b.args[0], call("/", b.args[1], number(int(divisors[0]))))
    if match(a, value, options).holds is False:
        return Outcome(False, "exact", f"{pretty(b)} is {pretty(value)}, not {pretty(a)}.")
    return None


def _as_dimensions(expected: Node, given: Node, outcome: Outcome, options: Options) -> Outcome | None:
    first, second = map(_factors, _values(expected, given))
    if len(first) < 2 or not outcome.holds:
        return None
    if len(first) == len(second) and match(call("()", *first), call("()", *second), options).holds:
        return outcome
    if "matri" in options.problem.lower():
        return Outcome(False, "structure", f"{pretty(given)} is not the size {pretty(expected)}.")
    if len(second) > 1 and match(call("list", *first), call("list", *second), options).holds:
        return outcome
    return unsure("The products are equal, but not the dimensions.")


def _factors(node: Node) -> list[Node]:
    is_written_out = is_call(node, "*") and node.style != "implicit"
    return [factor for arg in children(node) for factor in _factors(arg)] if is_written_out else [node]


def _as_intercept(expected: Node, given: Node, outcome: Outcome, options: Options) -> Outcome | None:
    """The y-intercept is 4, or the point (0, 4)."""
    axes = set(re.findall(r"\b([xy])\W{0,2}(?:intercept|axis)", asked_in(options.problem).question))
    if outcome.holds is not False or len(axes) != 1:
        return None
    axis = axes.pop()

    def as_point(item: Node) -> Node:
        label, value = labelled(item)
        if not is_single_value(value) or label not in (None, Name(axis)):
            return item
        return call("()", value, number(0)) if axis == "x" else call("()", number(0), value)

    a, b = (call("list", *map(as_point, items_of(side))) for side in (expected, given))
    points = match(a, b, options)
    return points if points.holds else None


def _as_direction(expected: Node, given: Node, outcome: Outcome, options: Options) -> Outcome | None:
    """Any multiple of an eigenvector is one too."""
    a, b = _values(expected, given)
    if outcome.holds is not False or not all(is_call(side, "()", "[]", "matrix") for side in (a, b)):
        return None
    first, second = map(_entries, (a, b))
    at = next((at for at, entry in enumerate(first) if entry != number(0)), 0)
    if len(first) != len(second) or number(0) in (first[at], second[at]):
        return None
    a, b = (call("()", *(call("/", entry, side[at]) for entry in side)) for side in (first, second))
    if not match(a, b, options).holds:
        return None
    if re.search(r"\b(?:unit|normali[sz]ed|whose|with|such)\b", options.problem, re.IGNORECASE):
        return unsure("One is a multiple of the other, and I cannot tell whether the length matters.")
    return Outcome(True, "exact", "One is a multiple of the other, so they have the same direction.")


def _entries(node: Node) -> list[Node]:
    return [node] if is_single_value(node) else [each for part in children(node) for each in _entries(part)]


def _as_vector(expected: Node, given: Node, outcome: Outcome, options: Options) -> Outcome | None:
    a, b = _values(expected, given)
    if outcome.holds is False and all(is_call(side, "()", "[]") for side in (a, b)):
        return _entry_by_entry(a, b, options)
    return None


def _as_point(expected: Node, given: Node, outcome: Outcome, options: Options) -> Outcome | None:
    is_range = isinstance(given, Relation) and set(given.signs) <= set("<≤>≥")
    if outcome.holds and is_call(expected, "()") and is_range:
        return unsure("The problem seems to ask for a point, and not a range.")
    return None


def _as_interval(expected: Node, given: Node, outcome: Outcome, options: Options) -> Outcome | None:
    is_point = is_call(given, "list", "and") and all(labelled(item)[0] for item in given.args)
    if outcome.holds and is_call(expected, "()") and is_point:
        return unsure("The problem seems to ask for a range, and not a point.")
    return None


def _as_matrices(expected: Node, given: Node, outcome: Outcome, options: Options) -> Outcome | None:
    """Letters are sampled as numbers, whose order in a product does not matter."""
    first, second = map(_matrix_products, _values(expected, given))
    if outcome.holds and first != second and any(len(product) > 1 for product in first | second):
        return unsure("They are the same only if the order of the matrices does not matter.")
    return None


def _matrix_products(node: Node) -> set[tuple[str, ...]]:
    """The factors of each term that have a capital letter, in their order."""
    return {tuple(pretty(each) for each, _ in factors_of(term) if _is_matrix(each)) for term in terms(node)}


def _is_matrix(node: Node) -> bool:
    return any(name.isupper() and name != "I" for name in unknowns(node))


def scales_amounts(expected: Node, given: Node, options: Options) -> bool:
    """Whether both are ratios of quantities, such as £20 : £30, and their terms differ."""
    a, b = _values(expected, given)
    if not all(is_call(side, "ratio") and units_in(side) and not unknowns(side) for side in (a, b)):
        return False
    return not _entry_by_entry(a, b, options).holds


_RULES: list[tuple[re.Pattern[str], _Rule]] = [
    (re.compile(words, re.IGNORECASE), rule)
    for words, rule in (
        (r"^(?:share|divide|split)\b.* in the ratio|\bwhat time\b|^(?!.*ratio).*\bscore\b", _as_shares),
        (r"^(?!.*\b(?:ratio|odds)\b).*\b(?:probability|chance)\b", _as_chance),
        (r"\b(?:the|its) (?:dimensions?\b|(?:size|order|shape) of\b.*\bmatri)", _as_dimensions),
        (_DIVISOR, _as_division),
        (r"intercept|\b(?:cross|cut|meet)\w* the \W?[xy]\W{0,2}axis", _as_intercept),
        (r"\b(?:eigenvector|an? (?:direction|normal) vector)\b", _as_direction),
        (r"^(?!.*\b(?:interval|range|domain|values)\b).*\b(?:vector|coordinates)\b", _as_vector),
        (r"\b(?:coordinates|vertex|midpoint|cent(?:re|er)|(?:the|turning|stationary) point)\b", _as_point),
        (r"\b(?:inequality|interval|domain|range)\b", _as_interval),
        (r"\bmatri(?:x|ces)\b", _as_matrices),
    )
]
