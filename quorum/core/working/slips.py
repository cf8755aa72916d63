"""What a false line should have been, and the known slip that gives it."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction

from quorum.core.algebra.calculus import has_calculus
from quorum.core.algebra.child import ask
from quorum.core.algebra.roots import inversions
from quorum.core.algebra.sampling import sample
from quorum.core.bounds.errors import CoreError
from quorum.core.bounds.limits import JUDGING_SECONDS
from quorum.core.expressions.arithmetic import FOUND_ERROR, VISIBLE, Scalar, agree, rational
from quorum.core.expressions.evaluation import evaluate
from quorum.core.expressions.schoolwork import linear, literal, put, terms, value_of
from quorum.core.expressions.tree import (
    Call,
    Name,
    Node,
    Number,
    Relation,
    call,
    children,
    contains,
    equation,
    has_more_nodes,
    is_call,
    number,
    rewrite,
    unknowns,
    unsigned,
    walk,
)
from quorum.core.judging.amounts import bare
from quorum.core.judging.relations import constant_ratio
from quorum.core.judging.structures import prepared
from quorum.core.misconceptions import catalogue, diagnose
from quorum.core.steps.checking import has_antiderivative
from quorum.core.working.calculus import constants_in
from quorum.core.working.values import sizes_of_parts

_HOLE = "_hole"
_LARGEST = 120
_LARGEST_DENOMINATOR = 100
_OTHER_SIGN = {"+": "-", "-": "+"}
NO_INNER_DERIVATIVE = "Left out the derivative of the inner function."
TERMWISE_PRODUCT = "Differentiated the factors of a product or quotient separately."
DIFFERENTIATED = "Differentiated in place of integrating."


def repaired(
    line: Relation, point: Mapping[str, Scalar], is_right: Callable[[Relation], bool], before: Node | None
) -> Relation | None:
    """The line with its signs or one number changed so that it is right. It must then hold at `point`.

    A change that makes it the line `before`, only rearranged, is preferred to one that scales it too.
    """
    found = []
    for each in _changes(line, point, before) if not has_more_nodes(line, _LARGEST) else ():
        with suppress(CoreError):
            if isinstance(each, Relation) and is_right(each):
                found.append(each)
    old_sides = before.args if isinstance(before, Relation) else ()

    def strangeness(each: Relation) -> tuple[int, bool, int, bool]:
        fractions = sum(
            is_call(part, "/") or (isinstance(part, Number) and part.form == "fraction")
            for part in walk(each)
        )
        kept = sum(side in old_sides and side in line.args for side in each.args)
        sides = [(old, new) for old, new in zip(old_sides, each.args, strict=False) if unknowns(old)]
        is_scaled = any(constant_ratio(old, new, unknowns(old) | unknowns(new)) for old, new in sides)
        return fractions, not _only_rearranges(before, each), -kept, not is_scaled

    best = min(found, key=strangeness, default=None)
    return best if best and strangeness(best)[0] <= strangeness(line)[0] else None


def _changes(line: Relation, point: Mapping[str, Scalar], before: Node | None) -> Iterator[Node]:
    places = list(_places(line))[::-1]
    for path, part in places:
        if is_call(part, *_OTHER_SIGN):
            yield put(line, path, _with_other_sign(part))
        elif is_call(part, "neg"):
            yield put(line, path, part.args[0])
        elif _is_factorised(part):
            yield put(line, path, rewrite(part, _with_other_sign))
    for path, part in places:
        holed = put(line, path, Name(_HOLE))
        is_exponent = path[-1:] == (1,) and is_call(dict(places)[path[:-1]], "^")
        if not (isinstance(part, Number) and isinstance(holed, Relation)) or (before and is_exponent):
            continue
        for formula in inversions(holed.args[0], holed.args[1], _HOLE)[:1]:
            with suppress(CoreError):
                value = rational(evaluate(formula, point))
                short = value.limit_denominator(_LARGEST_DENOMINATOR)
                changed = put(line, path, literal(short, as_fraction=not part.places))
                side = line.args[path[0]], children(changed)[path[0]]
                if agree(short, value, FOUND_ERROR) and (not before or _is_natural(*side, short, before)):
                    yield _tidied(changed)


def _is_natural(side: Node, changed: Node, value: Fraction, before: Node) -> bool:
    """Whether the `value` in a changed side comes of working on the line before, and is not bent to fit."""
    if isinstance(unsigned(side), Number):
        return side != number(0)
    if not (value and unknowns(side)):
        return bool(value) and abs(value) in sizes_of_parts(before)
    if not (_has_brackets(side) or (_has_brackets(before) and len(terms(side)) > 1)):
        return True
    letters = unknowns(before) | unknowns(changed)
    is_rewritten = any(
        constant_ratio(old, changed, letters) for old in walk(before) if unknowns(old) and old is not before
    )
    return is_rewritten or (unknowns(side) != unknowns(before) and abs(value) in sizes_of_parts(before))


def _with_other_sign(node: Node) -> Node:
    return replace(node, head=_OTHER_SIGN[node.head]) if is_call(node, *_OTHER_SIGN) else node


def _has_brackets(node: Node) -> bool:
    return any(is_call(part, "+", "-") and part.style == "bracketed" for part in walk(node))


def _is_factorised(node: Node) -> bool:
    return is_call(node, "*") and all(map(unknowns, node.args)) and _has_brackets(node)


def _places(node: Node) -> Iterator[tuple[tuple[int, ...], Node]]:
    yield (), node
    if isinstance(node, Call | Relation):
        for index, arg in enumerate(node.args):
            yield from (((index, *path), part) for path, part in _places(arg))


def _tidied(node: Node) -> Node:
    """Without `+ (-3)`, `-(-3)` and `1x`."""
    if not isinstance(node, Call | Relation):
        return node
    node = replace(node, args=tuple(map(_tidied, node.args)))
    if is_call(node, "*") and node.args[0] == number(1) and unknowns(node.args[1]):
        return node.args[1]
    if is_call(node, "neg") and is_call(node.args[0], "neg"):
        return node.args[0].args[0]
    if is_call(node, *_OTHER_SIGN):
        left, right = node.args
        if is_call(right, "neg"):
            return call(_OTHER_SIGN[node.head], left, right.args[0])
        if is_call(right, "*") and is_call(right.args[0], "neg"):
            return call(
                _OTHER_SIGN[node.head], left, _tidied(call("*", right.args[0].args[0], right.args[1]))
            )
    return node


def _only_rearranges(before: Node | None, line: Relation) -> bool:
    if not isinstance(before, Relation) or len(before.args) != 2:
        return False
    ratio = constant_ratio(call("-", *before.args), call("-", *line.args), unknowns(before) | unknowns(line))
    return ratio in (1, -1)


def right_expression(before: Node, after: Node) -> Node | None:
    """What `after` should be, to equal `before`."""
    with suppress(CoreError):
        constants = [Name(name) for name in sorted(constants_in(after) - unknowns(before))]
        worked = prepared(before)
        letters = unknowns(worked) | unknowns(after)
        point = {name: Fraction(7 + 4 * at, 3) for at, name in enumerate(sorted(letters))}

        def is_right(each: Relation) -> bool:
            return each.args[0] == worked and bool(sample(worked, each.args[1], letters).same)

        if not constants and (better := repaired(equation(worked, after), point, is_right, None)):
            return better.args[1]
        is_factorised = is_call(after, "*") and is_call(after.args[1], "+", "-")
        operation = "tidy" if has_calculus(before) else "factor" if is_factorised else "simplify"
        result: Node | None = ask(operation, before, seconds=JUDGING_SECONDS)
        if result and sample(worked, result, letters).same:
            return call("+", result, constants[0]) if constants else result
    return None


def looks_multiplied_out(before: Node, after: Node) -> bool:
    """Whether one has brackets, and the other has none and the same leading term."""
    far = dict.fromkeys(unknowns(before), Fraction(10**9))
    a, b = value_of(before, far), value_of(after, far)
    return _has_brackets(before) and not _has_brackets(after) and bool(a and b and agree(a, b, VISIBLE))


def slip_in_expression(before: Node, after: Node) -> str | None:
    with suppress(CoreError):
        if has_calculus(before):
            return _slip_in_calculus(before, after)
        if _is_factorised(after) and not _has_brackets(before):
            return None  # Wrong factors match a slip in multiplying out only by chance.
        found = diagnose(bare(before), bare(after))
        return found.description if found else None
    return None


def _slip_in_calculus(before: Node, after: Node) -> str | None:
    if not is_call(before, "diff", "integrate") or len(before.args) != 2 or has_antiderivative(after):
        return None
    body, variable = before.args
    after = after.args[0] if constants_in(after) and isinstance(after, Call) else after
    wrong: list[tuple[str, Node]] = []
    if before.head == "integrate":
        wrong.append((DIFFERENTIATED, call("diff", body, variable)))
    elif is_call(body, "*", "/") and all(map(unknowns, body.args)):
        wrong.append(
            (TERMWISE_PRODUCT, call(body.head, *(call("diff", each, variable) for each in body.args)))
        )
    if before.head == "diff":
        inner = [part for part in walk(body) if unknowns(part) and part not in (body, variable)]
        wrong += [
            (NO_INNER_DERIVATIVE, call("/", before, call("diff", each, variable))) for each in inner[:6]
        ]
    for slip, result in wrong:
        if sample(prepared(result), after, unknowns(body) | unknowns(after)).same:
            return slip
    return None


def slip_in_equation(before: Relation, line: Relation) -> str | None:
    """A side that was wrongly worked out, or else a term that was wrongly moved."""
    with suppress(CoreError):
        letters = unknowns(before) | unknowns(line)
        same = [sample(old, new, letters).same for old, new in zip(before.args, line.args, strict=True)]
        if any(same):
            at = same.index(True) ^ 1
            slip = slip_in_expression(before.args[at], line.args[at])
            if slip or _is_factorised(line.args[at]) or line.args[at ^ 1] == number(0):
                return slip
        if moves_without_changing_sign(before, line):
            return catalogue()["moved_without_inverting"].description
        is_answer = not (any(same) or all(map(unknowns, line.args)) or contains(before, "apply"))
        if is_answer and linear(before) and (wrong := linear(line)):
            found = diagnose(before, literal(wrong.solution))
            return found.description if found else None
    return None


def moves_without_changing_sign(before: Relation, line: Relation) -> bool:
    """Whether the line is what comes of taking one term across the equals sign as it is."""
    letters = unknowns(before) | unknowns(line)
    for side, other in (before.args, before.args[::-1]):
        for term in terms(side) if len(terms(side)) > 1 else ():
            wrong = call("-", call("-", side, term), call("+", other, term))
            has_moved = any(sample(call("-", side, term), each, letters).same for each in line.args)
            is_collected = all(len(terms(each)) == 1 for each in line.args)
            if (has_moved or is_collected) and constant_ratio(wrong, call("-", *line.args), letters) in (
                1,
                -1,
            ):
                return True
    return False
