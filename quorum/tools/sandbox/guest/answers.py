"""Describe a program's answer: the kind of each part, and its text in the core's grammar.

The host imports this file too, so the scientific libraries are imported only on use.
"""

import ast
import inspect
import math
import numbers
from collections.abc import Iterator, Mapping
from decimal import Decimal
from typing import Any

_Described = tuple[str, str]
"""A kind and a text."""

_BRACKETS = {"list": "[]", "set": "{}", "vector": "()"}
_PLAIN_FUNCTIONS = {"exp", "log", "sin", "cos", "tan", "asin", "acos", "atan", "sinh", "cosh", "tanh"}
_LONGEST_FORM = 80
_LONGEST_CHOICE = 60


def describe(answer: Any, code: str) -> list[tuple[str, str, str, str | None, str]]:
    """An answer's parts, each as name, kind, text, unit and closed form."""
    if answer is None:
        return []
    # A tuple that is the whole result holds several answers, as one that a function returns does.
    parts = _numbered("", answer) if isinstance(answer, tuple) else _parts("result", answer)
    described = []
    for name, whole in parts:
        value, unit = _without_unit(whole)
        kind, text = _classify(value)
        if kind == "choice" and _is_stated(value, code):
            kind = "words"
        described.append((name, kind, text, unit, _closed_form(value) if kind == "number" else ""))
    return described


def _parts(name: str, value: Any) -> Iterator[tuple[str, Any]]:
    import sympy

    if isinstance(value, list | set | sympy.FiniteSet) and len(value) == 1:
        yield from _parts(name, next(iter(value)))
    elif isinstance(value, Mapping) and not _counts_roots(value):
        for key, each in value.items():
            for inner, part in _parts(str(key), each):
                yield inner if name == "result" or len(value) > 1 else name, part
    elif isinstance(value, list | tuple) and not _share_a_unit(value):
        yield from _numbered("" if name == "result" else f"{name}_", value)
    else:
        yield name, value


def _numbered(prefix: str, values: Any) -> Iterator[tuple[str, Any]]:
    for index, value in enumerate(values, 1):
        yield from _parts(f"{prefix}{index}", value)


def _counts_roots(value: Mapping[Any, Any]) -> bool:
    """SymPy gives roots and eigenvalues as a dict of how often each occurs."""
    import sympy

    return bool(value) and all(
        isinstance(root, sympy.Expr) and not root.is_Symbol and isinstance(count, int) and 0 < count < 100
        for root, count in value.items()
    )


def _share_a_unit(values: Any) -> bool:
    if any(isinstance(each, str | bool) for each in values):
        return False
    return len({getattr(each, "dimensionality", None) for each in values}) <= 1


def _without_unit(value: Any) -> tuple[Any, str | None]:
    import pint

    if isinstance(value, pint.Quantity):
        is_vector = getattr(value.magnitude, "shape", ()) in ((2,), (3,))
        return tuple(value.magnitude) if is_vector else value.magnitude, f"{value.units:D}" or "dimensionless"
    if isinstance(value, list | tuple | set) and value and all(isinstance(v, pint.Quantity) for v in value):
        first = next(iter(value))
        return type(value)(each.to(first.units).magnitude for each in value), _without_unit(first)[1]
    return value, None


def _is_stated(value: Any, code: str) -> bool:
    """Whether the program merely writes this value down, with no test on the way to it."""
    program = ast.parse(code)
    fixed = _fixed_names(program)
    branches = (
        each
        for each in ast.walk(program)
        if isinstance(each, ast.For | ast.While)
        or (isinstance(each, ast.If) and not _is_fixed(each.test, fixed))
    )
    tested = {each for branch in branches for each in ast.walk(branch)}
    # These names may start with a default, which a test then keeps or changes.
    revised = {ast.unparse(each.targets[0]) for each in tested if isinstance(each, ast.Assign)}
    has_early_return = any(isinstance(each, ast.Return) for each in tested)
    written: list[ast.expr] = []
    for each in set(ast.walk(program)) - tested:
        if isinstance(each, ast.Return) and each.value and not has_early_return:
            name, source = "result", each.value
        elif isinstance(each, ast.Assign) and not isinstance(each.targets[0], ast.Attribute):
            name, source = ast.unparse(each.targets[0]), each.value
        else:
            continue
        if name not in revised:
            written.append(source)
            if name.startswith(("res", "ans")) and isinstance(source, ast.Dict | ast.Tuple | ast.List):
                written += source.values if isinstance(source, ast.Dict) else source.elts
    for each in written:  # it grows, so that a choice within a choice is reached
        if isinstance(each, ast.IfExp) and _is_fixed(each.test, fixed):
            written += [each.body, each.orelse]
    return any(
        isinstance(each, ast.Constant) and type(each.value) is type(value) and each.value == value
        for each in written
    )


def _fixed_names(program: ast.Module) -> set[str]:
    """Those that are given a value once, and that value a literal."""
    stored = [
        each.id for each in ast.walk(program) if isinstance(each, ast.Name) and type(each.ctx) is ast.Store
    ]
    literals = (
        each for each in program.body if isinstance(each, ast.Assign) and _is_fixed(each.value, set())
    )
    names = (target.id for each in literals for target in each.targets if isinstance(target, ast.Name))
    return {"__name__", *(name for name in names if stored.count(name) == 1)}


def _is_fixed(node: ast.expr, names: set[str]) -> bool:
    """Whether nothing in it is worked out: it has only literals, these names, and comparisons of them."""
    plain = ast.Constant | ast.Compare | ast.BoolOp | ast.UnaryOp
    parts = (each for each in ast.walk(node) if isinstance(each, ast.expr))
    return all(isinstance(each, plain) or (isinstance(each, ast.Name) and each.id in names) for each in parts)


def _classify(value: Any) -> _Described:
    import numpy
    import sympy

    if isinstance(value, numpy.ndarray | numpy.generic):
        value = value.tolist() if value.dtype != numpy.longdouble else value.astype(float).tolist()
    if isinstance(value, bool | sympy.logic.boolalg.BooleanAtom):
        return "choice", str(value)
    if isinstance(value, str):
        return "choice" if len(value) <= _LONGEST_CHOICE and not _has_figures(value) else "words", value
    if isinstance(value, numbers.Rational):  # SymPy's integers and rationals too.
        return "number", str(value.numerator) + (f"/{value.denominator}" if value.denominator != 1 else "")
    if collection := _collection(value):
        return collection
    if isinstance(value, sympy.Basic):
        return _classify_symbolic(value)
    if isinstance(value, numbers.Real | Decimal):
        return "number", _decimal(value)
    if isinstance(value, numbers.Complex):
        value = complex(value)
        if abs(value.imag) <= abs(value.real) * 1e-14:
            return "number", _decimal(value.real)
        return "complex", _sum(_decimal(value.real), _decimal(value.imag))
    if (
        inspect.isclass(value)
        or inspect.isroutine(value)
        or inspect.ismodule(value)
        or isinstance(value, numpy.ufunc)
    ):
        raise TypeError(f"the answer must be a value, and `{value.__name__}` is not one")
    return "words", str(value)


def _has_figures(text: str) -> bool:
    """A number printed into a string is no choice, unless an option's letter leads it."""
    return any(map(str.isdigit, text)) and not (text[:1] == "(" and text[2:3] == ")")


def _collection(value: Any) -> _Described | None:
    import sympy

    if isinstance(value, sympy.MatrixBase):
        return _joined("vector", list(value)) if 1 in value.shape else _collection(value.tolist())
    if isinstance(value, Mapping):
        if _counts_roots(value):
            return _joined("list", [root for root, count in value.items() for _ in range(count)])
        ordered = [value[key] for key in sorted(value, key=str)]
        return _classify(ordered[0]) if len(ordered) == 1 else _joined("vector", ordered)
    if isinstance(value, set | frozenset | sympy.FiniteSet) or value is sympy.EmptySet:
        return _joined("set", sorted(value, key=sympy.default_sort_key))
    if isinstance(value, tuple | sympy.Tuple):
        return _joined("vector", value)
    if not isinstance(value, list | range):
        return None
    rows = [row for row in value if isinstance(row, list)]
    kind, text = _joined("list", value)
    if kind == "list" and len(rows) == len(value) and len({len(row) for row in rows}) == 1:
        is_flat = 1 in (len(rows), len(rows[0]))
        return _joined("vector", [each for row in rows for each in row]) if is_flat else ("matrix", text)
    return kind, text


def _joined(kind: str, values: Any) -> _Described:
    described = [(*_classify(each), each) for each in values]
    texts = [(inner == "number" and _closed_form(each)) or text for inner, text, each in described]
    if any(inner in ("words", "choice") for inner, _, _ in described):
        return "words", ", ".join(texts)
    if not texts:
        return "set", "{}"
    return kind, _BRACKETS[kind][0] + ", ".join(texts) + _BRACKETS[kind][1]


def _classify_symbolic(value: Any) -> _Described:
    import sympy

    if value is sympy.nan:
        return "number", "nan"
    if isinstance(value, sympy.Poly):
        return _classify(value.as_expr())
    if isinstance(value, sympy.Eq):
        is_label = value.lhs.is_Symbol or isinstance(value.lhs, sympy.core.function.AppliedUndef)
        if is_label and not value.rhs.has(value.lhs):
            return _classify(value.rhs)
        return "expression", f"{_text(value.lhs)} = {_text(value.rhs)}"
    if isinstance(value, sympy.Piecewise):
        return _pieces(value)
    if isinstance(value, sympy.Set):
        return _interval(value)
    if not isinstance(value, sympy.Expr):
        if len(value.free_symbols) == 1 and hasattr(value, "as_set"):
            return _classify(value.as_set())
        return "expression" if value.is_Relational else "words", _text(value)
    if value.is_number and value.is_finite is not False:
        real, imaginary = value.evalf(30).as_real_imag()
        if real.is_Number and imaginary.is_finite and imaginary.is_Number:
            # The real roots of a cubic are often written with I, and evaluate with a trace of it left.
            if imaginary.is_zero or (real.is_finite and abs(imaginary) < abs(real) * 1e-25):
                return "number", _decimal(real)
            parts = zip(value.as_real_imag(), (real, imaginary), strict=True)
            return "complex", _sum(*(_closed_form(exact, rational=True) or _decimal(n) for exact, n in parts))
    return "expression", _text(value)


def _sum(real: str, imaginary: str) -> str:
    is_sum = " " in imaginary
    sign, size = ("-", imaginary[1:]) if imaginary[0] == "-" and not is_sum else ("+", imaginary)
    term = "i" if size == "1" else f"({size})*i" if is_sum else f"{size}*i"
    return f"{sign}{term}".lstrip("+") if real in ("0", "0.0") else f"{real} {sign} {term}"


def _interval(value: Any) -> _Described:
    import sympy

    texts = []
    for piece in value.args if isinstance(value, sympy.Union) else [value]:
        if isinstance(piece, sympy.Interval):
            ends = _joined("list", [piece.start, piece.end])[1][1:-1]
            texts.append(("(" if piece.left_open else "[") + ends + (")" if piece.right_open else "]"))
        elif isinstance(piece, sympy.FiniteSet):
            texts += [_joined("list", [point, point])[1] for point in piece]
        else:
            return "words", _families(value)
    return "interval", " ∪ ".join(texts)


def _families(value: Any) -> str:
    """Solutions that repeat, as those of sin(x) = 0 do."""
    import sympy

    pieces = value.args if isinstance(value, sympy.Union) else [value]
    if not all(isinstance(each, sympy.ImageSet) and each.base_sets == (sympy.Integers,) for each in pieces):
        return str(value)
    texts = (_text(each.lamda(sympy.Symbol("n"))).replace("pi", "π").replace("*", "·") for each in pieces)
    return " or ".join(texts) + ", for any integer n"


def _pieces(value: Any) -> _Described:
    """A list of pairs, each a result and its condition."""
    import sympy

    pairs, earlier = [], sympy.false
    for result, condition in value.args:
        region = sympy.And(condition, sympy.Not(earlier)).simplify()
        earlier = sympy.Or(earlier, condition)
        if region.is_Relational and not isinstance(region, sympy.Eq | sympy.Ne):
            pairs.append(f"({_text(result)}, {_text(region)})")
        elif len(region.free_symbols) == 1 and (found := _interval(region.as_set()))[0] == "interval":
            pairs.append(f"({_text(result)}, {region.free_symbols.pop()} ∈ {found[1]})")
        else:
            return "words", str(value)
    return "list", f"[{', '.join(pairs)}]"


def _closed_form(value: Any, *, rational: bool = False) -> str:
    """Of a real number that SymPy has exactly, if it is short and made of everyday functions."""
    import sympy

    if not isinstance(value, sympy.Expr) or (value.is_Rational and not rational):
        return ""
    for part in sympy.preorder_traversal(value):
        is_plain = part.is_Rational or part.is_Add or part.is_Mul or part.is_Pow
        if not (is_plain or part in (sympy.pi, sympy.E) or type(part).__name__ in _PLAIN_FUNCTIONS):
            return ""
    return text if len(text := _text(value)) <= _LONGEST_FORM else ""


def _text(value: Any) -> str:
    """SymPy's I and E are written so that they cannot be taken for a current and an energy."""
    import sympy

    printer = sympy.printing.str.StrPrinter()
    printer._print_ImaginaryUnit = lambda _: "i"
    printer._print_Exp1 = lambda _: "exp(1)"
    return str(printer.doprint(value))


def _decimal(value: Any) -> str:
    """A float's repr, unless a float would turn the value into zero or infinity."""
    rounded = float(value)
    if (rounded == 0 and value) or (math.isinf(rounded) and value != rounded):
        return str(value).lower()
    return repr(rounded)
