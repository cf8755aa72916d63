"""Read the plain assignments of a program as givens and formulas. The program is parsed, and never run."""

import ast
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, count

from quorum.core.algebra.formula import read_tree
from quorum.core.bounds.errors import CoreError, Unreadable
from quorum.core.expressions.constants import Constant, find_constant
from quorum.core.expressions.tree import names
from quorum.core.units import read_unit

_OPERATORS = {ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/", ast.Pow: "**"}
_FUNCTIONS = {
    "log": "ln", "arcsin": "asin", "arccos": "acos", "arctan": "atan", "arctan2": "atan2", "comb": "binomial",
    "Abs": "abs", "fabs": "abs", "deg2rad": "radians", "rad2deg": "degrees",
}  # fmt: skip
_WITHOUT_EFFECT = ("float", "N", "S", "simplify", "nsimplify", "expand", "factor")
_METHODS_WITHOUT_EFFECT = ("to", "to_base_units", "to_reduced_units", "evalf", "simplify")
_SCIPY_NAMES = {
    "g": "standard gravity", "G": "gravitational constant", "c": "speed of light", "h": "Planck constant",
    "hbar": "reduced Planck constant", "e": "elementary charge", "k": "Boltzmann constant",
    "R": "gas constant", "N_A": "Avogadro constant", "m_e": "electron mass", "m_p": "proton mass",
    "epsilon_0": "vacuum permittivity", "mu_0": "vacuum permeability", "sigma": "Stefan-Boltzmann constant",
}  # fmt: skip


@dataclass(frozen=True)
class Assignment:
    name: str
    formula: str
    """A number for a given. Otherwise an expression, or an equation that is solved for the name."""
    unit: str = ""
    """The unit that the program gives it or converts it to, if any."""
    is_given: bool = False
    meaning: str = ""
    answers: str = ""
    """The key under which the program reports it."""


def assignments_in(source: str) -> list[Assignment]:
    """Those that are made once, outside any loop or condition, from others of the kind or from symbols."""
    try:
        module = ast.parse(source)
    except (SyntaxError, ValueError, RecursionError):
        return []
    return _Reader(module).read()


class _Reader:
    def __init__(self, module: ast.Module) -> None:
        self.module = module
        stored = (n for n in ast.walk(module) if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store))
        self.times_assigned = Counter(node.id for node in stored)
        self.found: dict[str, Assignment] = {}
        self.symbols: set[str] = set()

    def read(self) -> list[Assignment]:
        for statement in self.module.body:
            if isinstance(statement, ast.Assign) and len(statement.targets) == 1:
                for name, value in _pairs(statement.targets[0], statement.value):
                    if _called(value) in ("symbols", "Symbol"):
                        self.symbols.add(name)
                    elif name == "result":
                        self._results(value)
                    elif self.times_assigned[name] == 1:
                        self._assign(name, value)
        return list(self.found.values())

    def _results(self, value: ast.expr) -> None:
        entries = (
            zip(value.keys, value.values, strict=True) if isinstance(value, ast.Dict) else [(None, value)]
        )
        for key, entry in entries:
            label = str(key.value) if isinstance(key, ast.Constant) else "answer"
            name = label if label.isidentifier() else "answer"
            while name in self.times_assigned or name in self.found:
                name += "_"
            self._assign(name, entry, label)

    def _assign(self, name: str, value: ast.expr, answers: str = "") -> None:
        try:
            match value:
                case ast.Call(
                    func=ast.Attribute(value=ast.Call(args=[ast.Constant(), _]) as given, attr="to")
                ):
                    value = value if answers else given  # the working shows its own conversions
            unit = _unit_of(value)
            read_unit(unit)
            if _called(value) == "Q" and isinstance(value, ast.Call) and value.args:
                value = value.args[0]
            if constant := _constant(value):
                self.found[name] = _tabled(name, constant)
                return
            formula = self._solved(value, name) or self._written(value)
            if names(read_tree(formula)) - {*self.found, *self.symbols, name, "e"}:
                return
        except (CoreError, RecursionError):
            return
        is_number = isinstance(value.operand if isinstance(value, ast.UnaryOp) else value, ast.Constant)
        formula = ast.unparse(value) if is_number else formula
        self.found[name] = Assignment(name, formula, unit, is_number and not answers, answers=answers)

    def _solved(self, value: ast.expr, name: str) -> str:
        """`solve(Eq(a, b), x)[0]` as an equation in the name that takes its root."""
        match value:
            case ast.Subscript(value=ast.Call(args=[equation, ast.Name(id=sought)]) as solving):
                if _called(solving) == "solve":
                    sides = (
                        equation.args if isinstance(equation, ast.Call) and _called(equation) == "Eq" else []
                    )
                    return " = ".join(
                        self._written(s, {sought: name}) for s in sides or [equation, ast.Constant(0)]
                    )
        return ""

    def _written(self, node: ast.expr, renamed: dict[str, str] | None = None) -> str:
        """As a formula. Raises `Unreadable` for anything but arithmetic and well-known functions."""

        def written(part: ast.expr) -> str:
            return self._written(part, renamed)

        if constant := _constant(node):
            name = constant.symbol
            while name in self.times_assigned:
                name += "_"
            self.found.setdefault(name, _tabled(name, constant))
            return name
        match node:
            case ast.Constant(value=int() | float() as value):
                return repr(value)
            case ast.Name(id=name):
                return (renamed or {}).get(name, name)
            case ast.Attribute(attr="pi" | "oo" as name):
                return name
            case ast.Attribute(value=inner, attr="magnitude" | "m"):
                return written(inner)
            case ast.UnaryOp(op=ast.USub(), operand=inner):
                return f"(-{written(inner)})"
            case ast.BinOp(left=left, op=operator, right=right) if type(operator) in _OPERATORS:
                return f"({written(left)} {_OPERATORS[type(operator)]} {written(right)})"
            case ast.Tuple(elts=variable_and_ends):
                return ", ".join(map(written, variable_and_ends))
            case ast.Call(func=ast.Attribute(value=inner, attr=method)) if method in _METHODS_WITHOUT_EFFECT:
                return written(node.args[0] if method == "simplify" and node.args else inner)
            case ast.Call(args=[value, ast.Constant(value=str(unit))]) if _called(node) == "Q":
                return self._unnamed(value, unit)
            case ast.Call(args=[above, below]) if _called(node) in ("Rational", "Fraction"):
                return f"({written(above)} / {written(below)})"
            case ast.Call(args=[inner]) if _called(node) in _WITHOUT_EFFECT:
                return written(inner)
            case ast.Call(args=[_, *_] as args, keywords=[]) if (
                name := _called(node)
            ) not in self.times_assigned:
                function = "log" if name == "log" and args[1:] else _FUNCTIONS.get(name, name)
                return f"{function}({', '.join(map(written, args))})"
        raise Unreadable("That is not a formula.")

    def _unnamed(self, value: ast.expr, unit: str) -> str:
        """A quantity in the middle of a formula is a given, named for what it measures."""
        number = self._written(value)
        if _constant(value):
            return number
        if names(read_tree(number)):
            raise Unreadable("That is not a formula.")
        measure = read_unit(unit)
        kind = "angle" if measure.is_angle else measure.dimension.describe().partition(" (")[0]
        stem = kind.replace(" ", "_") if re.fullmatch("[a-z ]+", kind) else "value"
        numbered = (f"{stem}_{number}" for number in count(2))
        name = next(
            each for each in chain([stem], numbered) if each not in {*self.found, *self.times_assigned}
        )
        self.found[name] = Assignment(name, number, unit, is_given=True)
        return name


def _pairs(target: ast.expr, value: ast.expr) -> Iterator[tuple[str, ast.expr]]:
    """`a, b = 1, 2` is two assignments."""
    if isinstance(target, ast.Name):
        yield target.id, value
    elif isinstance(target, ast.Tuple) and isinstance(value, ast.Tuple):
        for each, its_value in zip(target.elts, value.elts, strict=False):
            yield from _pairs(each, its_value)
    elif isinstance(target, ast.Tuple) and _called(value) == "symbols":
        yield from ((each.id, value) for each in target.elts if isinstance(each, ast.Name))


def _called(node: ast.expr) -> str:
    """The name of the function that it calls, without its module."""
    function = node.func if isinstance(node, ast.Call) else None
    name = function.id if isinstance(function, ast.Name) else getattr(function, "attr", "")
    return "Q" if name == "Quantity" else name


def _unit_of(node: ast.expr) -> str:
    match node:
        case ast.Call(args=[*_, ast.Constant(value=str(unit))]) if _called(node) in ("Q", "to"):
            return unit
    return ""


def _constant(node: ast.expr) -> Constant | None:
    if isinstance(node, ast.Attribute) and ast.unparse(node.value).split(".")[-1] in ("constants", "const"):
        return find_constant(_SCIPY_NAMES.get(node.attr, node.attr.replace("_", " ")))
    return None


def _tabled(name: str, constant: Constant) -> Assignment:
    value = constant.quantity
    return Assignment(name, repr(float(value.magnitude)), value.unit.text, True, constant.aliases[0])
