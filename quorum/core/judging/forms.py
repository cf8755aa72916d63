"""Whether an answer is written in a required form."""

import re
from fractions import Fraction
from itertools import combinations
from math import gcd
from typing import TypeGuard

from quorum.core.algebra.child import ask
from quorum.core.bounds.limits import JUDGING_SECONDS
from quorum.core.expressions.evaluation import evaluate
from quorum.core.expressions.schoolwork import terms
from quorum.core.expressions.tree import (
    COLLECTIONS,
    Measure,
    Name,
    Node,
    Number,
    Relation,
    contains,
    is_call,
    number,
    unknowns,
    unsigned,
    with_children,
)
from quorum.core.judging.items import labelled
from quorum.core.judging.options import Form
from quorum.core.judging.relations import constant_ratio

DESCRIPTIONS: dict[Form, str] = {
    "simplest_fraction": "a fraction in its simplest form",
    "decimal": "a decimal",
    "mixed_number": "a mixed number in its simplest form",
    "factored": "fully factored",
    "expanded": "expanded, with like terms collected",
}
_SUBJECT = re.compile(
    r"\b[Ss]olve\b.* for (\w)\b(?! ?[=<>≤≥])|\b[Mm]ake (\w) the subject|\b[Ee]xpress (\w) in terms"
)


def has_form(node: Node, form: Form) -> bool:
    if isinstance(node, Relation):
        last = node.args[-1]  # In `2x + 2 = y` and `(x + 1)(x + 2) = 0`, the answer is on the left.
        return has_form(node.args[0] if isinstance(last, Name) or last == number(0) else last, form)
    if is_call(node, "ratio") and form == "simplest_fraction":
        return _are_coprime(*node.args)
    if is_call(node, *COLLECTIONS):
        return all(has_form(item, form) for item in node.args)
    if isinstance(node, Measure):
        return not node.unit.is_percent and has_form(node.value, form)
    if form == "factored":
        return _is_factored(node)
    if form == "expanded":
        return _is_expanded(node)
    node = _without_sign(node)
    if isinstance(node, Number) and node.form in ("whole", "decimal", "repeating"):
        return node.form == "whole" or form == "decimal"
    if form == "decimal" or not _is_in_lowest_terms(node):
        return False
    is_mixed = isinstance(node, Number) and node.form == "mixed"
    return form == "simplest_fraction" or is_mixed or evaluate(with_children(node, _without_sign)) < 1


def is_unsolved(given: Node, key: Node, problem: str) -> bool:
    """Whether the key has its one unknown alone, and the given answer is still an equation to be solved.

    With more letters, any arrangement of a formula will do, unless the problem names its subject.
    """
    if not isinstance(given, Relation) and not is_call(given, "list", "and", "or"):
        return False
    named = _SUBJECT.search(problem)
    letters = {named[named.lastindex or 1]} if named else unknowns(key) or unknowns(given)
    label = labelled(given)[0]
    if len(letters) != 1 or not letters <= unknowns(given) or (label and not unknowns(key)):
        return False
    return _is_solved(key, min(letters)) and not _is_solved(given, min(letters))


def _is_solved(node: Node, letter: str) -> bool:
    """The letter stands alone, but for its sign, and is on no other side."""
    if is_call(node, "list", "and", "or"):
        return all(_is_solved(part, letter) for part in node.args)
    if not isinstance(node, Relation):
        return letter not in unknowns(node)
    return [unsigned(side) for side in node.args if letter in unknowns(side)] in ([], [Name(letter)])


def _without_sign(node: Node) -> Node:
    return node.args[1] if is_call(node, "±") and node.args[0] == number(0) else unsigned(node)


def _is_whole(node: Node) -> TypeGuard[Number]:
    return isinstance(node, Number) and node.form == "whole"


def _are_coprime(*nodes: Node) -> bool:
    wholes = [int(node.value) for node in nodes if _is_whole(node)]
    return len(wholes) == len(nodes) and gcd(*wholes) == 1


def _is_in_lowest_terms(node: Node) -> bool:
    if isinstance(node, Number):
        return node.form in ("mixed", "fraction") and node.lowest_terms
    if not is_call(node, "/") or node.args[1] in (number(0), number(1)):
        return False
    return _are_coprime(_without_sign(node.args[0]), node.args[1])


def _is_factored(node: Node) -> bool:
    if is_call(node, "*", "/", "neg"):
        return all(map(_is_factored, node.args))
    if is_call(node, "^"):
        return _is_factored(node.args[0])
    if not is_call(node, "+", "-"):
        return True
    return _is_expanded(node) and bool(ask("is_irreducible", node, seconds=JUDGING_SECONDS))


def has_brackets(node: Node) -> bool:
    if is_call(node, "*", "neg"):
        return any(map(has_brackets, node.args))
    if is_call(node, "/") or (is_call(node, "^") and _is_whole(node.args[1])):
        return has_brackets(node.args[0]) or (node.head == "^" and contains(node.args[0], "*"))
    return is_call(node, "+", "-")


def _is_expanded(node: Node) -> bool:
    parts = terms(node)
    if any(map(has_brackets, parts)):
        return False
    variables = unknowns(node) or frozenset("x")
    alike = ((a, b) for a, b in combinations(parts[:40], 2) if unknowns(a) == unknowns(b))
    return not any(isinstance(constant_ratio(a, b, variables), Fraction) for a, b in alike)
