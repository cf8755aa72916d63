"""Simplify, expand and factor as a textbook means them. The input comes back only if it is simplest."""

from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from math import lcm
from typing import Literal

from quorum.core.algebra.child import ask
from quorum.core.algebra.factors import is_shown_irreducible
from quorum.core.exact import expressions, numbers, operands
from quorum.core.exact.angles import counted_in_degrees
from quorum.core.exact.answers import ExactAnswer, ExactValue, NotUnderstood, Presentation, symbolic
from quorum.core.exact.checks import require_same
from quorum.core.exact.radicals import has_radicals, rationalised, with_signs_kept
from quorum.core.exact.sums import Terms, term, terms_of, times, written
from quorum.core.expressions import schoolwork
from quorum.core.expressions.evaluation import evaluate
from quorum.core.expressions.grammar import Reading
from quorum.core.expressions.printing import pretty, terminating_figures
from quorum.core.expressions.schoolwork import has_decimals
from quorum.core.expressions.tree import (
    Call,
    Name,
    Node,
    Number,
    call,
    contains,
    is_call,
    names,
    number,
    rewrite,
    units_in,
    unknowns,
    unsigned,
    walk,
)
from quorum.core.steps.shapes import as_imaginary

_NO_LETTERS: frozenset[str] = frozenset()
_OPERATORS = ("+", "-", "*", "/", "^", "neg")


def is_rational(node: Node) -> bool:
    """Whether it is one polynomial over another, however it is written."""
    only_operators = all(part.head in _OPERATORS for part in walk(node) if isinstance(part, Call))
    return only_operators and not has_radicals(node) and not units_in(node)


def worked_out(read: Reading, wanted: Presentation, positive: frozenset[str] = _NO_LETTERS) -> ExactAnswer:
    """Arithmetic is calculated. Anything with letters, surds or i is simplified."""
    node = read.tree
    if unknowns(node):
        return simplified(read, wanted, positive)
    is_symbolic = not is_rational(node) or any(isinstance(part, Name) for part in walk(node))
    if is_symbolic and not has_decimals(node) and not units_in(node):
        with suppress(NotUnderstood):
            return simplified(read, wanted)
    return numbers.calculated(read, wanted)


def simplified(read: Reading, wanted: Presentation, positive: frozenset[str] = _NO_LETTERS) -> ExactAnswer:
    """`positive` holds the letters that the question says are not negative."""
    read = counted_in_degrees(read)
    node = rewrite(read.tree, as_imaginary) if wanted.form == "complex" else read.tree
    if isinstance(node, Name) or (isinstance(node, Number) and node.form == "whole"):
        raise NotUnderstood
    if not unknowns(node):
        value = evaluate(node, real="i" not in names(node))  # What has no value raises here, with its reason.
        ends = isinstance(value, Fraction) and terminating_figures(value) is not None
        if has_decimals(node) and ends and wanted.form != "exact":
            return numbers.calculated(read, wanted)
    try:
        result = _by_terms(node, wanted, positive, one_fraction=_is_in_fractions(node))
    except NotUnderstood:
        result = _by_other_means(node, positive)
    answer = _answer("simplify", replace(read, tree=node), result, wanted, positive)
    if contains(result, "abs") and has_radicals(node):
        with suppress(NotUnderstood):
            bare = pretty(written(terms_of(node)))
            note = f"Reading: the letters may be negative. If they are not, this is {bare}."
            return replace(answer, steps=(note, *answer.steps))
    return answer


def expanded(read: Reading, wanted: Presentation, positive: frozenset[str] = _NO_LETTERS) -> ExactAnswer:
    read = counted_in_degrees(read)
    node = read.tree
    if isinstance(node, Name) or (isinstance(unsigned(node), Number)):
        raise NotUnderstood  # "Expand 345" asks for its place values.
    try:
        result = _by_terms(node, wanted, positive, one_fraction=False)
    except NotUnderstood:
        result = ask("expand", node)
        require_same(node, result, keeping_domain=True)
        if _is_unchanged(node, result) or contains(result, "ln", "log"):
            raise NotUnderstood from None
    return _answer("expand", read, result, wanted, positive)


def factored(read: Reading, wanted: Presentation) -> ExactAnswer:
    answer = expressions.factor(read, wanted)
    if not unknowns(read.tree):
        return answer
    node, result = read.tree, ask("factor", read.tree)
    if not is_call(result, "+", "-"):
        return answer
    if not is_rational(node) or contains(node, "/") or names(node) != unknowns(node):
        raise NotUnderstood
    if not _is_unchanged(node, result):
        return answer
    if not is_shown_irreducible(node):
        raise NotUnderstood
    steps = (*operands.notes(read), f"Reading: {pretty(result)} has no factors with rational coefficients.")
    return replace(
        answer,
        answers=(ExactValue("answer", "prime"),),
        steps=steps,
        checks=("No set of its complex roots belongs to a factor.",),
    )


def _by_terms(node: Node, wanted: Presentation, positive: frozenset[str], *, one_fraction: bool) -> Node:
    terms = terms_of(node)
    if has_radicals(node) and unknowns(node):
        as_given = contains(node, "sqrt", "root") and wanted.form != "exponents"
        return with_signs_kept(node, terms, positive, radicals=as_given or wanted.form == "radicals")
    if one_fraction and len(terms) > 1 and not has_decimals(node) and "i" not in names(node):
        result = _over_one_denominator(terms)
    else:
        result = written(terms, decimals=has_decimals(node) and bool(names(node)))
    require_same(node, result)
    return result


def _is_in_fractions(node: Node) -> bool:
    """Whether it is a fraction or a sum that holds one, whose simplest form is one fraction."""
    parts = [unsigned(part) for part in schoolwork.terms(node)]
    return any(is_call(part, "/") and (unknowns(part) or len(parts) == 1) for part in parts)


def _over_one_denominator(terms: Terms) -> Node:
    lowest: dict[int | str, Fraction] = {}
    for base, exponent in (each for powers in terms for each in powers if each[1] < 0):
        lowest[base] = max(lowest.get(base, -exponent), -exponent)
    below = term(Fraction(lcm(*(each.denominator for each in terms.values()))), lowest.items())
    above = written(times(terms, below))
    return above if written(below) == number(1) else call("/", above, written(below))


def _by_other_means(node: Node, positive: frozenset[str]) -> Node:
    if is_rational(node):
        result: Node = ask("factor", node)  # This cancels too.
        with suppress(NotUnderstood):
            result = _by_terms(result, Presentation(), positive, one_fraction=True)
        require_same(node, result)
        return result
    with suppress(NotUnderstood):
        return rationalised(node, positive)
    all_positive = bool(positive) and unknowns(node) <= positive
    signs = dict.fromkeys(positive, 1) if all_positive else {}
    attempts: list[Callable[[], Node]] = [
        lambda: ask("simplify", node, signs),
        lambda: ask("expand", rewrite(node, _without_hyperbolic_logs)),
        lambda: ask("simplify", rewrite(node, _with_radicand_factored), signs),
    ]
    for attempt in attempts:
        result = attempt()
        if not _is_unchanged(node, result) and (attempt is attempts[0] or _is_progress(node, result)):
            require_same(node, result, positive=all_positive, keeping_domain=True)
            return result
    raise NotUnderstood


def _is_progress(node: Node, result: Node) -> bool:
    """Whether a function, or a bracket around a sum, has gone."""

    def obstacles(tree: Node) -> int:
        calls = [part for part in walk(tree) if isinstance(part, Call)]
        products = [part for part in calls if part.head in ("*", "^")]
        brackets = sum(is_call(arg, "+", "-") for part in products for arg in part.args)
        return brackets + sum(part.head not in (*_OPERATORS, "abs") for part in calls)

    return obstacles(result) < obstacles(node)


def _without_hyperbolic_logs(node: Node) -> Node:
    if not is_call(node, "sinh", "cosh") or not contains(node, "ln"):
        return node
    up, down = call("exp", node.args[0]), call("exp", call("neg", node.args[0]))
    return call("/", call("+" if node.head == "cosh" else "-", up, down), number(2))


def _with_radicand_factored(node: Node) -> Node:
    return call("sqrt", ask("factor", node.args[0])) if is_call(node, "sqrt") else node


def _as_power(node: Node) -> Node:
    if is_call(node, "sqrt", "root"):
        return call("^", node.args[0], call("/", number(1), node.args[1] if node.args[1:] else number(2)))
    return node


def _is_unchanged(node: Node, result: Node) -> bool:
    """Whether the result is the input, at most in another order."""

    def parts(tree: Node) -> Counter[object]:
        found = (part.head if isinstance(part, Call) else part for part in walk(rewrite(tree, _as_power)))
        return Counter(each for each in found if each not in ("+", "-", "neg", "^", "exp", Name("e")))

    return pretty(node) == pretty(result) or parts(node) == parts(result)


def _answer(
    kind: Literal["simplify", "expand"],
    read: Reading,
    result: Node,
    wanted: Presentation,
    positive: frozenset[str],
) -> ExactAnswer:
    node, steps = read.tree, list(operands.notes(read))
    answer = symbolic("answer", result, wanted)
    if positive & unknowns(node) and has_radicals(node):
        steps.append("Reading: the letters are not negative, as the question says.")
    if pretty(node) == pretty(result) and unknowns(node):
        steps.append("It is already in its simplest form.")
    same = "agree at sample values, wherever both are defined" if unknowns(node) else "have the same value"
    steps.append(f"{pretty(node)} = {answer.text}")
    return ExactAnswer(kind, (answer,), tuple(steps), (f"Both forms {same}.",), call(kind, node))
