"""Put in what a page has defined: its functions, their derivatives, and its substitutions."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from quorum.core.algebra.calculus import derivative
from quorum.core.bounds.errors import TooLarge
from quorum.core.bounds.limits import MAX_TERMS
from quorum.core.expressions.printing import pretty
from quorum.core.expressions.tree import (
    Call,
    Name,
    Node,
    Number,
    Relation,
    call,
    has_more_nodes,
    is_call,
    number,
    rewrite,
    substitute,
    unknowns,
    with_children,
)
from quorum.core.judging.structures import prepared

INVERSE = "⁻¹"
_CONSTANTS = "CcKkD"


@dataclass(frozen=True)
class Function:
    parameters: tuple[str, ...]
    body: Node


def as_shown(node: Node) -> Node:
    """With each dy/dx as a name, which is how it is printed."""

    def rule(part: Node) -> Node:
        if not is_call(part, "rate"):
            return part
        top, bottom = map(pretty, part.args)
        return Name(f"d²{top[1]}/d{bottom}²" if "/" in top else f"d{top}/d{bottom}")

    return rewrite(node, rule)


def definitions_in(equations: Sequence[Node]) -> dict[str, Node]:
    """The latest formula for each letter that has one, from `u = x² + 3` or `x² + 3 = u`."""
    found = {}
    for each in equations:
        if isinstance(each, Relation) and each.signs == ("=",):
            for side, other in (each.args, each.args[::-1]):
                if isinstance(side, Name) and unknowns(other) and side.name not in unknowns(other):
                    found[side.name] = other
                    break
    return found


def resolved(node: Node, functions: Mapping[str, Function], equations: Sequence[Node]) -> Node:
    """What the page does not define becomes a name: f(2) is then just some number."""
    definitions = definitions_in(equations)

    def rule(part: Node) -> Node:
        if is_call(part, "apply"):
            return _applied(part, functions) or Name(pretty(part))
        if is_call(part, "rate"):
            return _rate(part, definitions, functions, equations) or as_shown(part)
        if isinstance(part, Name) and part.name in functions and not functions[part.name].parameters:
            return functions[part.name].body
        if isinstance(part, Name):
            return _primed(part.name, definitions) or _differential(part.name, definitions) or part
        return part

    def visit(part: Node) -> Node:
        if is_call(part, "apply"):
            return rule(Call("apply", (part.args[0], *map(visit, part.args[1:]))))
        if is_call(part, "rate") and (worked := functions.get(pretty(as_shown(part)))):
            return worked.body
        return rule(with_children(part, visit))

    return visit(node)


def _applied(node: Call, functions: Mapping[str, Function]) -> Node | None:
    name, arguments = pretty(node.args[0]), node.args[1:]
    stem = name.rstrip("'")
    known = next(
        (name[:size] for size in range(len(name), len(stem) - 1, -1) if name[:size] in functions), None
    )
    if known is None or len(functions[known].parameters) != len(arguments):
        return None
    parameters, body = functions[known].parameters, functions[known].body
    for _ in name[len(known) :]:
        body = call("diff", body, Name(parameters[0]))
    if arguments == tuple(map(Name, parameters)):
        return body
    result = substitute(prepared(body), dict(zip(parameters, arguments, strict=True)))
    if has_more_nodes(result, MAX_TERMS):
        raise TooLarge("The expression is too long once its functions are put in.")
    return result


def _rate(
    node: Call, definitions: Mapping[str, Node], functions: Mapping[str, Function], equations: Sequence[Node]
) -> Node | None:
    top, variable = node.args
    assert isinstance(variable, Name)
    if not isinstance(top, Name):
        return call("diff", top, variable) if unknowns(top) <= {variable.name} else None
    body = functions[top.name].body if top.name in functions else definitions.get(top.name)
    if body is not None:
        inner = {name: each for name, each in definitions.items() if name != variable.name}
        body = substitute(body, inner) if variable.name not in unknowns(body) else body
        return call("diff", body, variable) if variable.name in unknowns(body) else None
    for each in equations:
        if isinstance(each, Relation) and unknowns(each) == {top.name, variable.name}:
            curve = call("-", *each.args)
            slopes = (rewrite(derivative(curve, name), _tidied) for name in (variable.name, top.name))
            return call("neg", call("/", *slopes))
    return None


def _tidied(node: Node) -> Node:
    """Without the `+ 0` and `^(2 - 1)` that differentiating leaves."""
    if not is_call(node, "+", "-", "*", "^"):
        return node
    left, right = node.args
    if (
        node.head == "-"
        and isinstance(left, Number)
        and isinstance(right, Number)
        and left.value >= right.value
    ):
        return number(left.value - right.value)
    neutral = number(0 if node.head in "+-" else 1)
    if right == neutral:
        return left
    return right if left == neutral and node.head in "+*" else node


def _primed(name: str, definitions: Mapping[str, Node]) -> Node | None:
    stem = name.rstrip("'")
    if stem == name or stem not in definitions or len(letters := unknowns(definitions[stem])) != 1:
        return None
    body = definitions[stem]
    for _ in name[len(stem) :]:
        body = call("diff", body, Name(min(letters)))
    return body


def _differential(name: str, definitions: Mapping[str, Node]) -> Node | None:
    """du is u'(x) dx."""
    if len(name) != 2 or name[0] != "d" or len(letters := unknowns(definitions.get(name[1], number(0)))) != 1:
        return None
    return call("*", call("diff", definitions[name[1]], Name(min(letters))), Name(f"d{min(letters)}"))


def constants_in(node: Node) -> frozenset[str]:
    """The letters that are only added on, and are named as constants of integration are."""
    if is_call(node, "+", "-"):
        return constants_in(node.args[0]) | constants_in(node.args[1])
    if is_call(node, "*") and not unknowns(node.args[0]):
        return constants_in(node.args[1])
    return unknowns(node) if isinstance(node, Name) and node.name[0] in _CONSTANTS else frozenset()
