"""The numbers that flow into a program's `result`."""

import ast
from collections import defaultdict
from collections.abc import Iterator
from enum import Enum, auto

from quorum.core.plans.sources import Operand

_STEERS = (
    "range",
    "linspace",
    "arange",
    "logspace",
    "Interval",
    "open",
    "seed",
    "evalf",
    "limit_denominator",
)
"""Calls whose arguments only say where or how finely to look."""
_ALL_DATA = ("subs", "append", "Eq", "dict", "hypot", "atan2", "arctan2", "cross", "dot")
"""Of any other library call, only the first argument is taken for data. The rest may be guesses or limits."""


class _Role(Enum):
    answer = auto()
    """On its way to `result` with nothing done to it."""
    data = auto()
    steering = auto()
    """A starting guess, a tolerance, a bound, an index or an exponent."""


def operands_of(tree: ast.Module) -> list[Operand]:
    """A number that is only assigned, or that goes only into a value that is dropped, is left out."""
    flow = _Flow(tree)
    flow.follow("result", _Role.answer)
    return flow.operands


def called(node: ast.Call) -> str:
    """The function's own name: `sin` for `np.sin(x)`."""
    return node.func.attr if isinstance(node.func, ast.Attribute) else getattr(node.func, "id", "")


def number_in(node: ast.AST) -> float | None:
    """The size of a literal number, whatever its sign."""
    if isinstance(node, ast.UnaryOp):
        return number_in(node.operand)
    if isinstance(node, ast.Constant) and isinstance(node.value, int | float):
        return float(node.value) if not isinstance(node.value, bool) and node.value < 1e300 else None
    return None


def with_unit(node: ast.AST) -> tuple[ast.expr, str] | None:
    """The two halves of `Q(x, "m")`, `x * ureg("m")` or `x * ureg.m`."""
    match node:
        case ast.Call(args=[size, ast.Constant(str(unit))]) if called(node) in ("Q", "Quantity"):
            return size, unit
        case ast.BinOp(size, ast.Mult(), ast.Call(ast.Name("ureg"), [ast.Constant(str(unit))])):
            return size, unit
        case ast.BinOp(size, ast.Mult(), ast.Attribute(ast.Name("ureg"), unit)):
            return size, unit
    return None


def assignments(node: ast.AST) -> Iterator[tuple[ast.expr, ast.expr]]:
    """Each target of a statement with what it is given. `a, b = 1, 2` is two of them."""
    if isinstance(node, ast.AugAssign | ast.AnnAssign | ast.NamedExpr) and node.value:
        yield node.target, node.value
    elif isinstance(node, ast.For | ast.comprehension):
        yield node.target, node.iter
    elif isinstance(node, ast.Assign):
        for target in node.targets:
            match target, node.value:
                case ast.Tuple(names), ast.Tuple(values) if len(names) == len(values):
                    yield from zip(names, values, strict=True)
                case _:
                    yield target, node.value


def _names_in(target: ast.AST) -> list[str]:
    return [each.id for each in ast.walk(target) if isinstance(each, ast.Name)]


class _Flow:
    """It takes no account of order or scope, so a name stands for everything that it is ever given."""

    def __init__(self, tree: ast.Module) -> None:
        self.operands: list[Operand] = []
        self._followed: set[tuple[str, _Role]] = set()
        self._given: dict[str, list[ast.AST]] = defaultdict(list)
        self._tests: dict[str, list[ast.AST]] = defaultdict(list)
        """What decides whether, or how often, a name is given something."""
        self._iterated: set[str] = set()
        for node in ast.walk(tree):
            for name, value in self._bindings(node):
                self._given[name].append(value)
            if isinstance(node, ast.If | ast.While | ast.For):
                test = node.iter if isinstance(node, ast.For) else node.test
                for name, _ in (each for inner in ast.walk(node) for each in self._bindings(inner)):
                    self._tests[name].append(test)
                    if not isinstance(node, ast.If):
                        self._iterated.add(name)

    def follow(self, name: str, role: _Role) -> None:
        if (name, role) in self._followed:
            return
        self._followed.add((name, role))
        for value in self._given[name]:
            is_guess = name in self._iterated and number_in(value) is not None
            self._visit(value, _Role.steering if is_guess else role, name)
        for test in self._tests[name]:
            self._visit(test, _Role.steering)

    @staticmethod
    def _bindings(node: ast.AST) -> Iterator[tuple[str, ast.AST]]:
        for target, value in assignments(node):
            yield from ((name, value) for name in _names_in(target))
        match node:
            case ast.FunctionDef(name):
                yield from (
                    (name, each) for each in ast.walk(node) if isinstance(each, ast.Return | ast.Yield)
                )
                yield name, node.args
            case ast.Expr(ast.Call(ast.Attribute(ast.Name(name)))):  # such as `found.append(x)`
                yield name, node.value

    def _visit(self, node: ast.AST, role: _Role, name: str = "") -> None:
        """`name` is the one that the node is assigned to."""
        size, unit = with_unit(node) or (node, "")
        if (number := number_in(size)) is not None:
            self.operands.append(Operand(number, unit, name, needs_source=role is _Role.data))
        elif isinstance(node, ast.Name):
            self.follow(node.id, role)
        elif unit:
            self._visit(size, role)
        else:
            computed = isinstance(node, ast.BinOp | ast.Call) and role is _Role.answer
            if isinstance(node, ast.Call) and called(node) in ("Rational", "Fraction"):
                match [number_in(each) for each in node.args]:
                    case [float(above), float(below)] if below:  # it may be a stated decimal
                        self.operands.append(Operand(above / below, needs_source=False))
            steering = self._steering_in(node)
            for child in ast.iter_child_nodes(node):
                if child in steering or isinstance(node, ast.Compare):
                    self._visit(child, _Role.steering)
                else:
                    self._visit(child, _Role.data if computed else role)

    def _steering_in(self, node: ast.AST) -> list[ast.AST]:
        match node:
            case ast.BinOp(op=ast.Pow() | ast.Mod()) if number_in(node.right) is not None:
                return [node.right]
            case ast.Subscript():
                return [node.slice]
            case ast.arguments():
                return [*node.defaults]
            case ast.Call() if called(node) in _STEERS:
                return [*node.args, *node.keywords]
            case ast.Call() if called(node) not in _ALL_DATA:
                return [*node.args[1:], *node.keywords]
        return []
