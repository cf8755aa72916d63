"""The operations that a plan may use: their names, their arguments, and the variables that they use up."""

from collections.abc import Sequence

from quorum.core.bounds.errors import Unreadable
from quorum.core.expressions.tree import (
    BINDERS,
    Call,
    Name,
    Node,
    Relation,
    bound_name,
    call,
    children,
    equation,
    is_call,
    joined,
    names,
    number,
    rewrite,
    walk,
)

SEQUENCES = ("[]", "()", "set")
_OF_ONE = "norm normalized det inverse transpose trace rank rref nullspace eigenvalues eye len total"
ARGUMENTS = {
    **dict.fromkeys([*_OF_ONE.split(), "expand", "factor", "arg", "whether"], (1,)),
    **dict.fromkeys(["dot", "cross", "eigenvector", "linsolve", "solve", "roots", "apart"], (2,)),
    **dict.fromkeys(["grad", "div", "curl", "jacobian", "mod_inverse"], (2,)),
    "at": (3,), "powmod": (3,), "item": (2, 3), "series": (4,), "dsolve": (3, 4),
}  # fmt: skip
"""How many arguments each operation has in a tree."""
ALIASES = {
    "subs": "at", "inv": "inverse", "t": "transpose", "eigenvals": "eigenvalues", "eigvals": "eigenvalues",
    "lusolve": "linsolve", "gradient": "grad", "divergence": "div", "taylor": "series",
    "integral": "integrate", "derivative": "diff", "summation": "sum", "real": "re", "imag": "im",
    "conj": "conjugate", "array": "matrix", "solveset": "solve", "determinant": "det", "matrix": "matrix",
    "and": "and", "or": "or",
}  # fmt: skip
UNCHANGED = ("simplify", "trigsimp", "together", "cancel", "doit", "evalf", "removeo", "rhs", "float", "list")
"""Calls that make no difference to a value."""

_FORMS = {
    "solve": "solve([equations], [unknowns])", "roots": "roots(polynomial, x)", "at": "subs(f, x, a)",
    "dsolve": "dsolve(equation, y, x, conditions)", "series": "series(f, x, a, n)",
    "integrate": "integrate(f, x, a, b)", "limit": "limit(f, x, a)", "diff": "diff(f, x)",
    "sum": "sum(f, k, a, b)", "product": "product(f, k, a, b)", "apart": "apart(f, x)",
    **{name: f"{name}(f, [x, y, z])" for name in ("grad", "div", "curl", "jacobian")},
}  # fmt: skip
"""The operations whose second argument is a variable, or a list of them."""
_BINDER_ARGUMENTS = {"diff": (2,), "integrate": (2, 4), "limit": (3, 4), "sum": (4,), "product": (4,)}


def items_of(node: Node) -> tuple[Node, ...]:
    """A single thing is a list of one."""
    return node.args if is_call(node, *SEQUENCES) else (node,)


def built(head: str, args: Sequence[Node]) -> Node:
    """The one tree for an operation, from any of the ways in which its arguments are written."""
    first, *rest = args
    if head in ("and", "or", "min", "max"):
        return call(head, *args)
    if head == "matrix" and not rest:
        return call("()", *first.args) if is_call(first, "[]") else first
    if head in BINDERS and rest and all(is_call(each, "()") for each in rest):
        for each in rest:
            first = built(head, [first, *children(each)])
        return first
    if head == "diff" and len(rest) > 1:
        return _derivatives(first, rest)
    if head == "at" and len(rest) == 1:
        for pair in items_of(rest[0]):
            first = built("at", [first, *children(pair)]) if len(children(pair)) == 2 else _refuse(head)
        return first
    if head == "dsolve":
        return _differential(first, rest)
    if head == "solve" and len(rest) > 1:
        args = [first, call("[]", *rest)]
    head = {("sum", 1): "total", ("pow", 3): "powmod"}.get((head, len(args)), head)
    if len(args) not in (ARGUMENTS | _BINDER_ARGUMENTS).get(head, ()):
        _refuse(head)
    if head in _FORMS:
        variables = items_of(args[1]) if head in ("solve", "grad", "div", "curl", "jacobian") else args[1:2]
        if not all(isinstance(each, Name) for each in variables):
            _refuse(head)
    return call(head, *args)


def _refuse(head: str) -> Node:
    raise Unreadable(f"Write {_FORMS[head]}." if head in _FORMS else f"{head} cannot take those arguments.")


def _derivatives(body: Node, by: Sequence[Node]) -> Node:
    """`diff(f, x, 2, y)` is twice by x and once by y."""
    for before, each in zip([None, *by], by, strict=False):
        times = next((order - 1 for order in range(1, 10) if each == number(order)), None)
        for variable in [each] if times is None or before is None else [before] * times:
            body = built("diff", [body, variable])
    return body


def _differential(equations: Node, rest: Sequence[Node]) -> Node:
    """`dsolve(equations, functions, x[, conditions])`, with y' as a derivative and y(0) as a value of y."""
    given = [each for arg in rest for each in items_of(arg)]
    conditions = [each for each in given if isinstance(each, Relation)]
    named = [each for each in given if each not in conditions]
    called = [each for each in named if is_call(each, "apply") and len(each.args) == 2]
    if called:
        functions, variable = [each.args[0] for each in called], called[0].args[1]
    else:
        functions, variable = named[:-1], named[-1] if named else number(0)
    if not functions or not all(isinstance(each, Name) for each in (*functions, variable)):
        _refuse("dsolve")

    def regular(node: Node) -> Node:
        if isinstance(node, Name) and Name(stem := node.name.rstrip("'")) in functions:
            return joined("diff", [Name(stem), *[variable] * node.name.count("'")])
        if is_call(node, "apply") and len(node.args) == 2 and names(node.args[0]) & _texts(functions):
            function, point = node.args
            return function if point == variable else call("at", function, variable, point)
        return node

    each_equal = [
        each if isinstance(each, Relation) else equation(each, number(0)) for each in items_of(equations)
    ]
    parts = [
        _listed(each_equal),
        _listed(functions),
        variable,
        *([_listed(conditions)] if conditions else []),
    ]
    return rewrite(call("dsolve", *parts), regular)


def _listed(items: Sequence[Node]) -> Node:
    return items[0] if len(items) == 1 else call("[]", *items)


def _texts(nodes: Sequence[Node]) -> frozenset[str]:
    return frozenset(each.name for each in nodes if isinstance(each, Name))


def variables_of(node: Node) -> frozenset[str]:
    """The letters that an operation works on, which must not be given a value first."""
    if not is_call(node, *_FORMS):
        return frozenset()
    return _texts([*items_of(node.args[1]), *(node.args[2:3] if node.head == "dsolve" else ())])


def variables_in(node: Node) -> frozenset[str]:
    return frozenset().union(*map(variables_of, walk(node)))


def free_names(node: Node) -> frozenset[str]:
    """The names that need a value or a definition. The x of `solve(f, x)` or of `subs(f, x, 1)` does not."""
    if not isinstance(node, Call | Relation):
        return names(node)
    if is_call(node, "apply") and node.args[0] == Name("gamma"):
        return free_names(node.args[1])
    parts = [free_names(each) for each in node.args]
    if is_call(node, "solve", "roots", "dsolve"):
        return frozenset().union(*parts) - parts[1]
    if is_call(node, "at") or bound_name(node):
        return (parts[0] - parts[1]).union(*parts[2:])
    return frozenset().union(*parts)
