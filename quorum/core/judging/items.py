"""Take an answer apart: its label from its value, and a list into its members."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import product

from quorum.core.expressions.functions import EVALUATORS
from quorum.core.expressions.printing import plain
from quorum.core.expressions.tree import (
    Call,
    Name,
    Node,
    Number,
    Relation,
    call,
    contains,
    equation,
    is_call,
    names,
    number,
    rewrite,
    unknowns,
    unsigned,
    walk,
)

LISTS = ("list", "and", "or")
_SIGN_CHOICES = ({"±": "+", "∓": "-"}, {"±": "-", "∓": "+"})
_MOST_SIGNS = 4
_SYNONYMS = ({"f(x)", "fx"}, {"y'", "f'(x)", "dy/dx"}, {"y''", "f''(x)", "d²y/dx²"}, {"y", "f^{-1}(x)"})


def is_plain_number(node: Node) -> bool:
    """A number or a fraction, perhaps negative. Most answers are one, and it has no second reading."""
    node = unsigned(node)
    if is_call(node, "/"):
        return isinstance(unsigned(node.args[0]), Number) and isinstance(node.args[1], Number)
    return isinstance(node, Number) and node.form != "based"


def is_single_value(node: Node) -> bool:
    """Whether a tree is plain arithmetic, which needs no preparing and has no parts to pair up."""
    return all(
        part.head in EVALUATORS if isinstance(part, Call) else not isinstance(part, Relation)
        for part in walk(node)
    )


def _is_label(node: Node) -> bool:
    """x, f(x), v(t), P(A) or (x, y): something that names a value."""
    if is_call(node, "*") and node.style == "applied":
        return True
    if is_call(node, "*") and node.style == "implicit":  # The segment AB.
        return all(isinstance(arg, Name) and arg.name.isupper() for arg in node.args)
    if is_call(node, "apply", "()"):
        return all(isinstance(arg, Name) or node.head == "apply" for arg in node.args)
    return isinstance(node, Name) and node.name not in ("pi", "oo")


def labelled(node: Node) -> tuple[Node | None, Node]:
    """Split `x = 5` into its label and value. Of `x = 1/2 = 0.5`, the value is the chain that is left."""
    if isinstance(node, Relation) and set(node.signs) <= {"=", "≈"}:
        for label, rest, signs in (
            (node.args[0], node.args[1:], node.signs[1:]),
            (node.args[-1], node.args[:-1], node.signs[:-1]),
        ):
            own = names(label) if isinstance(label, Name) or is_call(label, "()") else frozenset()
            if is_call(label, "*") and label.style == "implicit" and any(map(unknowns, rest)):
                continue
            if _is_label(label) and not any(own & names(side) for side in rest):
                return label, Relation(signs, rest) if signs else rest[0]
    return None, node


def name_alike(first: Node, second: Node) -> bool | None:
    """Whether two labels name one thing: v and v_f do, and x and y do not. Of v and u it cannot be told."""
    a, b = (plain(label).replace("*", "") for label in (first, second))
    if a == b or (is_call(first, "*") and names(first) == names(second)):  # The segment AB is BA.
        return True
    if {a, b} <= {"x", "y", "z"}:
        return False
    short, long = sorted((a, b), key=len)
    if re.fullmatch(rf"{re.escape(short)}(?:_(?!0$|i$|\d$)\w+|\(?[a-zθ]\)?)", long) or {a, b} == {"x", "X"}:
        return True
    if short == "y" and re.fullmatch(r"[fgh]\(?x\)?", long):
        return True
    return True if any({a, b} <= each for each in _SYNONYMS) else None


def items_of(node: Node) -> list[Node]:
    """The members of a list or set, with each ± written out. A label carries on: `x = 1, 2`."""
    if is_call(node, *LISTS, "set"):
        items: list[Node] = []
        for part in node.args:
            for item in [part] if is_call(part, "set") else items_of(part):
                label = labelled(items[-1])[0] if items else None
                items.append(equation(label, item) if label and not isinstance(item, Relation) else item)
        return items
    label, value = labelled(node)
    if label and is_call(value, "set"):
        return [equation(label, item) for item in items_of(value)]
    if isinstance(node, Relation) and node.signs == ("∈",) and is_call(node.args[1], "set"):
        return items_of(replace(node, signs=("=",)))
    if not contains(node, "±", "∓"):
        return [node]
    return _each_way(node) if _has_free_signs(value) else _both_ways(node)


def _has_free_signs(node: Node) -> bool:
    """In (±1, ±2) each sign is chosen by itself. In (1 ± √2, 1 ∓ √2) they go together."""
    signs = [part for part in walk(node) if is_call(part, "±", "∓")]
    leading = [part for part in signs if part.head == "±" and part.args[0] == number(0)]
    return is_call(node, "()") and len(leading) == len(signs) <= _MOST_SIGNS


def _both_ways(node: Node) -> list[Node]:
    return [rewrite(node, partial(_signed, signs=signs)) for signs in _SIGN_CHOICES]


def _each_way(node: Node) -> list[Node]:
    count = sum(is_call(part, "±") for part in walk(node))
    return [_with_signs(node, iter(signs)) for signs in product("+-", repeat=count)]


def _with_signs(node: Node, signs: Iterator[str]) -> Node:
    return rewrite(node, lambda part: _signed(part, {"±": next(signs)}) if is_call(part, "±") else part)


def with_other_signs(node: Node) -> Node | None:
    """The list that several ± signs make if they are taken the other way from `items_of`."""
    count = sum(is_call(part, "±") for part in walk(node))
    if not 1 < count <= _MOST_SIGNS or contains(node, "∓", *LISTS, "set"):
        return None
    return call("list", *(_both_ways if _has_free_signs(labelled(node)[1]) else _each_way)(node))


def _signed(node: Node, signs: dict[str, str]) -> Node:
    if not is_call(node, *signs):
        return node
    if node.args[0] == number(0):
        return node.args[1] if signs[node.head] == "+" else call("neg", node.args[1])
    return Call(signs[node.head], node.args)
