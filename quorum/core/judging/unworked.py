"""Whether an answer has the key's value only because the judge would work it out."""

from contextlib import suppress

from quorum.core.algebra.calculus import has_calculus
from quorum.core.bounds.errors import CoreError, Undefined
from quorum.core.expressions.arithmetic import agree, is_real, rational
from quorum.core.expressions.evaluation import evaluate
from quorum.core.expressions.tree import (
    COLLECTIONS,
    Call,
    Node,
    Number,
    Relation,
    children,
    is_call,
    number,
    units_in,
    unknowns,
    walk,
)
from quorum.core.judging.answers import answers_in
from quorum.core.judging.items import is_single_value
from quorum.core.judging.options import Options


def values_of(text: str, options: Options) -> list[Node]:
    with suppress(CoreError):
        parts = answers_in(text, options.dialect, "given", several=True)
        return [each.value for each in parts if each.value]
    return []


def leaves_the_work(key: str, given: str, options: Options) -> bool:
    """An integral or a sum of numbers in the box would have the judge solve the problem."""
    trees = [] if given.isdecimal() else values_of(given, options)
    trees, keys = list(map(_result, trees)), list(map(_result, values_of(key, options) if trees else []))
    if len(trees) == len(keys) == 1 and _is_longer(trees[0], keys[0]):
        return True
    return any(
        any(map(has_work, trees)) and not any(map(has_work, keys))
        for has_work in (has_calculus, _has_arithmetic, _hides_a_number)
    )


def _is_longer(tree: Node, key: Node) -> bool:
    """Whether it has more terms than a key that is one exact number, as √2 + √2 and x + 4 - x have."""

    def signs(node: Node) -> int:
        return sum(is_call(each, "+", "-") for each in walk(node))

    is_rounded = any(isinstance(each, Number) and each.places for each in walk(key))
    is_exact = is_single_value(key) and not (unknowns(key) or units_in(key) or is_rounded)
    return is_exact and is_single_value(tree) and not units_in(tree) and signs(tree) > signs(key)


def _result(tree: Node) -> Node:
    return tree.args[-1] if isinstance(tree, Relation) else tree


def _has_arithmetic(tree: Node) -> bool:
    """As 2 + 2 and 17 × 23 do. A fraction, 2√3 and 3 × 10⁸ are ways to write one number."""

    def is_plain(node: Node) -> bool:
        if is_call(node, "^"):
            return node.args[0] != number(10) and all(isinstance(each, Number) for each in node.args)
        is_made_of_parts = is_call(node, "+", "-", "*", "/", "neg")
        return all(map(is_plain, children(node))) if is_made_of_parts else isinstance(node, Number)

    return any(is_call(each, "+", "-", "*") and is_plain(each) for each in walk(tree))


def _hides_a_number(tree: Node) -> bool:
    """Whether an operation in it comes to a rational number, as in 8 ÷ 2, 8/2, 2⁵, √16, 5! and sin 30°."""

    def is_whole(node: Node) -> bool:
        size = node.args[0] if is_call(node, "neg") else node
        return isinstance(size, Number) and size.value.denominator == 1

    def is_work(node: Node) -> bool:
        if not isinstance(node, Call) or node.head in {"neg", *COLLECTIONS} or unknowns(node):
            return False
        if any(is_call(each, "^") and each.args[0] == number(10) for each in (node, node.args[-1])):
            return node.head not in ("^", "*")
        with suppress(Undefined):
            value = evaluate(node)
            if node.head == "/" and all(map(is_whole, node.args)):
                return rational(value).denominator == 1
            return is_real(value) and agree(value, rational(value).limit_denominator(10**9))
        return False

    return any(map(is_work, walk(tree)))
