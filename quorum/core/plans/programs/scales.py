"""Find a given that a program uses as a bare number, and never converts from the unit it is stated in.

The unit of each bare number is taken from the problem and carried through the arithmetic. Anything that may
be a conversion, or that is not plain arithmetic, makes the unit unknown, and nothing is said of it.
"""

import ast
import math
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from fractions import Fraction

from quorum.core.bounds.errors import CoreError
from quorum.core.expressions.constants import CONSTANTS
from quorum.core.judging.standards import is_copy, is_recalled, same_digits, same_float
from quorum.core.plans.programs.flow import assignments, called, number_in, with_unit
from quorum.core.prose.mentions import Mention
from quorum.core.units import NO_UNIT, Unit, read_unit
from quorum.core.units.unit import si_unit

_PLAIN = (0.25, 0.5, 1, 2, 3, 4, 5, math.pi)
_CONVERSIONS = (3.6, 12, 24, 60, 180, 360, 3600)
_TRIGONOMETRY = ("sin", "cos", "tan")


def unconverted(tree: ast.Module, mentions: Sequence[Mention]) -> Iterator[str]:
    """What is wrong, for each place where a number in one unit is taken to be in another."""
    units = _Units(tree, mentions)
    for node in ast.walk(tree):
        with suppress(CoreError):  # a unit that cannot be read
            if labelled := with_unit(node):
                found, taken = units.of(labelled[0]), read_unit(labelled[1])
                # A literal beside its unit is traced as a whole.
                if found and number_in(labelled[0]) is None and _is_another_scale(found, taken):
                    yield _fault(labelled[0], found, taken.pretty)
            elif isinstance(node, ast.Call) and called(node) in _TRIGONOMETRY and node.args:
                degrees = read_unit("deg")
                if units.of(node.args[0]) == degrees:
                    yield _fault(node.args[0], degrees, "radians")


def _fault(node: ast.expr, found: Unit, taken: str) -> str:
    return (
        f"By the units in the problem, `{ast.unparse(node)}` is in {found.pretty}, but the program takes it "
        f"to be in {taken}."
    )


def _is_another_scale(found: Unit, taken: Unit) -> bool:
    """Only prefixes and units of time count. A factor such as 2π may be in the formula already."""
    if not found.parts or found.dimension != taken.dimension or taken.offset:
        return False
    ratio = float(found.factor / taken.factor)
    return not same_float(ratio, 1) and any(same_digits(ratio, 6.0**power) for power in range(-4, 5))


class _Units:
    def __init__(self, tree: ast.Module, mentions: Sequence[Mention]) -> None:
        self._mentions = mentions
        stores = [each.id for each in ast.walk(tree) if isinstance(each, ast.Name) and _is_store(each)]
        times = Counter(stores + [each.arg for each in ast.walk(tree) if isinstance(each, ast.arg)])
        self._named: dict[str, Unit | None] = {}
        for statement in tree.body:
            for target, value in assignments(statement) if isinstance(statement, ast.Assign) else ():
                if isinstance(target, ast.Name) and times[target.id] == 1:
                    number = number_in(value)
                    unit = self.of(value) if number is None else self._of_number(number, is_named=True)
                    self._named[target.id] = unit

    def of(self, node: ast.AST) -> Unit | None:
        if (number := number_in(node)) is not None:
            return self._of_number(number)
        match node:
            case ast.Name(name):
                return self._named.get(name)
            case ast.Attribute(ast.Name("math" | "np" | "sp" | "constants"), name):
                from scipy import constants as codata  # slow to import

                value = getattr(codata, name, None) if name != "e" else None
                return self._of_number(value) if isinstance(value, float) else None
            case ast.UnaryOp(operand=inner):
                return self.of(inner)
            case ast.Call(args=[inner]) if called(node) in ("float", "abs"):
                return self.of(inner)
            case ast.Call(args=[inner]) if called(node) == "sqrt":
                return (unit := self.of(inner)) and unit ** Fraction(1, 2)
            case ast.Call() if called(node) in _TRIGONOMETRY:
                return NO_UNIT
            case ast.BinOp(base, ast.Pow(), ast.Constant(power)) if power in (0.5, 2, 3, 4):
                return (unit := self.of(base)) and unit ** Fraction(str(power))
            case ast.BinOp(left, operator, right):
                return _combined(self.of(left), operator, self.of(right))
        return None

    def _of_number(self, number: float, *, is_named: bool = False) -> Unit | None:
        """Its unit, if all that it could be have the same one."""
        possible = {NO_UNIT} if number in _PLAIN else set()
        if not is_named and not possible and (same_digits(number, 1) or number in _CONVERSIONS):
            return None
        for stated in (reading for each in self._mentions for reading in each.readings):
            if same_float(number, abs(float(stated.magnitude))):
                possible.add(stated.unit)
            elif is_copy(number, abs(stated.si)):
                possible.add(si_unit(stated.dimension))
        known = (each.quantity for each in CONSTANTS.values() if each.fundamental)
        possible |= {si_unit(each.dimension) for each in known if is_recalled(number, each.si)}
        unit = possible.pop() if len(possible) == 1 else None
        return None if unit is None or unit.offset else unit


def _is_store(name: ast.Name) -> bool:
    return isinstance(name.ctx, ast.Store)


def _combined(left: Unit | None, operator: ast.operator, right: Unit | None) -> Unit | None:
    if left is None or right is None:
        return None
    if isinstance(operator, ast.Mult):
        return left * right
    if isinstance(operator, ast.Div):
        return left / right
    is_alike = left.dimension == right.dimension and left.factor == right.factor
    return left if isinstance(operator, ast.Add | ast.Sub) and is_alike else None
