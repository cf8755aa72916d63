"""Tell which kind of answer a tree is, and give it the one shape in which that kind is stored."""

from collections.abc import Collection
from functools import lru_cache

from quorum.core.expressions.arithmetic import round_to_figures
from quorum.core.expressions.grammar import Dialect, parse
from quorum.core.expressions.schoolwork import has_decimals
from quorum.core.expressions.tree import (
    INFINITY,
    SET_OPERATIONS,
    Name,
    Node,
    Number,
    Relation,
    call,
    children,
    is_call,
    names,
    number,
    rewrite,
    substitute,
    walk,
)
from quorum.schemas.values import Kind, Value

HEADS: dict[Kind, str] = {"list": "[]", "set": "set", "vector": "()"}
WITH_ENTRIES = (*HEADS, "matrix")

_IDENTIFIERS = Dialect(identifiers=True)
_CONSTANTS: dict[str, Node] = {"I": Name("i"), "E": call("exp", number(1)), "e": call("exp", number(1))}
_REVERSED = {">": "<", "≥": "≤"}


@lru_cache(maxsize=1024)
def read_stored(text: str) -> Node:
    """Every identifier is a variable, never a unit. Raises `Unreadable`."""
    return parse(text, _IDENTIFIERS).tree


def tree_of(value: Value) -> Node:
    """Without its unit. Not for words or a choice."""
    return shaped(read_stored(value.form or value.text), value.kind, value.text)


def shaped(node: Node, kind: Kind, text: str = "") -> Node:
    """In the brackets of its kind. The grammar drops those around a single entry, so `text` is asked."""
    if kind not in HEADS:
        return node
    is_lone_entry = text[:1] in ("[", "{") and is_call(node, "()")
    if is_call(node, "[]", "()", "set", "list") and not is_lone_entry:
        return call(HEADS[kind], *node.args)
    if is_call(node, "matrix"):
        return call(HEADS[kind], *(call("()", *children(row)) for row in node.args))
    return call(HEADS[kind], node)


def with_constants(node: Node, symbols: Collection[str]) -> Node:
    """Take I, E and e as the constants, where nothing else in the tree is a variable."""
    free = names(node)
    if free - {"i", *_CONSTANTS} or free.intersection(symbols):
        return node
    return rewrite(substitute(node, _CONSTANTS), _as_exponential)


def _as_exponential(node: Node) -> Node:
    return call("exp", node.args[1]) if is_call(node, "^") and node.args[0] == _CONSTANTS["e"] else node


def kind_of(node: Node, symbols: Collection[str] = ()) -> Kind:
    """A pair in round or square brackets is an interval only if it has an infinite end."""
    if is_call(node, "(]", "[)", *SET_OPERATIONS):
        return "interval"
    if is_call(node, "()", "[]") and len(node.args) == 2 and INFINITY in walk(node):
        return "interval"
    if is_call(node, "[]", "list"):
        return "list"
    if is_call(node, "()"):
        return "vector"
    if is_call(node, "set"):
        return "set"
    if is_call(node, "matrix"):
        return "matrix"
    if isinstance(node, Relation) or is_call(node, "ratio") or INFINITY in walk(node):
        return "expression"
    if names(node) == {"i"} and "i" not in symbols:
        return "complex"
    return "expression" if names(node) else "number"


def as_interval(node: Node) -> Node | None:
    """The values that `x > 3`, `1 ≤ x < 2` or several such joined by `or` allow."""
    if is_call(node, "or"):
        pieces = [piece for each in node.args if (piece := as_interval(each))]
        return call("union", *pieces) if len(pieces) == len(node.args) and len(names(node)) == 1 else None
    if not isinstance(node, Relation) or len(names(node)) != 1:
        return None
    sides, signs = list(node.args), list(node.signs)
    if set(signs) <= _REVERSED.keys():
        sides, signs = sides[::-1], [_REVERSED[sign] for sign in reversed(signs)]
    if names(sides[0]):
        sides, signs = [call("neg", INFINITY), *sides], ["<", *signs]
    elif names(sides[-1]):
        sides, signs = [*sides, INFINITY], [*signs, "<"]
    if len(sides) != 3 or not set(signs) <= {"<", "≤"} or not isinstance(sides[1], Name):
        return None
    if names(sides[0]) or names(sides[2]):
        return None
    return call(("(" if signs[0] == "<" else "[") + (")" if signs[1] == "<" else "]"), sides[0], sides[2])


def rounded(node: Node, figures: int) -> Node:
    """With no more than so many significant figures in any decimal."""

    def shorter(part: Node) -> Node:
        if isinstance(part, Number) and has_decimals(part):
            return Number(round_to_figures(part.value, figures), form="decimal")
        return number(0) if part == call("neg", number(0)) else part

    return rewrite(node, shorter)
