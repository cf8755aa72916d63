"""Every place on a line where an expression can change sign or break, found without SymPy.

Such places are called marks. Between two neighbouring marks an expression is analytic, and it is positive,
negative, zero or undefined throughout. So one value on each piece and one at each mark tell all. There may
be more marks than are needed, but none is left out: where that cannot be promised, `Undefined` is raised.
"""

import math
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from fractions import Fraction
from itertools import pairwise

from quorum.core.algebra import terms
from quorum.core.algebra.breaks import edges, poles, stepped
from quorum.core.algebra.derivatives import derivative
from quorum.core.algebra.pieces import SHARE, Window, in_order, zero_of_monotonic
from quorum.core.algebra.polynomials import polynomial_roots
from quorum.core.algebra.terms import Terms, as_written, multiplied_out
from quorum.core.algebra.waves import in_half_tangent
from quorum.core.bounds.errors import Undefined
from quorum.core.expressions.arithmetic import (
    SAMPLE_ERROR,
    Scalar,
    add,
    context,
    divide,
    multiply,
    rational,
    subtract,
)
from quorum.core.expressions.evaluation import evaluate
from quorum.core.expressions.tree import (
    Call,
    Name,
    Node,
    call,
    is_call,
    joined,
    names,
    number,
    replaced,
    walk,
)

_INVERSES = {
    "exp": "ln", "ln": "exp", "asin": "sin", "acos": "cos", "atan": "tan", "acot": "cot", "asec": "sec",
    "acsc": "csc", "asinh": "sinh", "acosh": "cosh", "atanh": "tanh",
}  # fmt: skip
_UNKNOWN_BREAKS = ("apply", "sum", "product", "gamma", "factorial", "binomial", "perm", "gcd", "lcm")
_MOST_REPEATS = 200
_MOST_SEARCHES = 40
_HIGHEST_DEGREE = 60
_HIGHEST_INDEX = 6
_FEW_REPEATS = 3


class Endless(Undefined):
    """There are infinitely many marks, as there are for sin x or ⌊x⌋."""

    def __init__(self) -> None:
        super().__init__("There are infinitely many places to look.")


class Line:
    """One variable, with every other name held at its value.

    Marks that repeat for ever are all found inside a `window`. With `around`, a few of each family
    near that place stand for the rest. With neither, they raise `Endless`.
    """

    def __init__(
        self,
        name: str,
        values: Mapping[str, Scalar] | None = None,
        window: Window | None = None,
        *,
        around: Scalar | None = None,
    ) -> None:
        self.name, self.window, self.around = name, window, around
        self.has_repeated = False
        self.values = {other: value for other, value in (values or {}).items() if other != name}
        self._known: dict[Node, list[Scalar]] = {}
        self._searches = 0
        self._vanished = 0

    def marks(self, *nodes: Node) -> list[Scalar]:
        """Where any of the trees is zero or breaks, ascending."""
        return in_order((x for node in nodes for x in (*self.breaks(node), *self._zeros(node))), self.window)

    def breaks(self, node: Node) -> list[Scalar]:
        """Its poles, kinks and steps, and the ends of its domain, ascending."""
        found: list[Scalar] = []
        for part in walk(node):
            if is_call(part, *_UNKNOWN_BREAKS) and self._varies(part):
                raise Undefined(f"I cannot tell where {part.head} breaks.")
            if is_call(part, "^") and self._varies(part.args[1]) and not self._varies(part.args[0]):
                multiplied_out(part, self.values)  # This refuses (-2)ˣ, which breaks everywhere.
            for inner in (*edges(part), *poles(part)):
                found += self._zeros(inner)
            found += self.steps(part)
        return in_order(found, self.window)

    def steps(self, node: Node) -> list[Scalar]:
        """Where this very node steps, if it is a function such as floor."""
        inner = stepped(node)
        return self._repeats(inner, [Fraction(0)], Fraction(1)) if inner and self._varies(inner) else []

    def isolated_zeros(self, polynomial: Terms) -> list[Scalar] | None:
        """Finitely many places that include every zero. None if it may be zero on a whole piece."""
        vanished = self._vanished
        marks = self.marks(self._tree(polynomial))
        return marks if self._vanished == vanished else None

    def _varies(self, node: Node) -> bool:
        return self.name in names(node)

    def _named(self, value: Scalar) -> Node:
        """A tree for a computed value, with none of its digits lost."""
        if isinstance(value, Fraction):
            return number(value)
        name = f"#{len(self.values)}"
        self.values[name] = value
        return Name(name)

    def _tree(self, polynomial: Terms) -> Node:
        products = (
            joined("*", [self._named(size), *(call("^", as_written(k), number(n)) for k, n in monomial)])
            for monomial, size in polynomial.items()
        )
        return joined("+", products)

    def _zeros(self, node: Node) -> list[Scalar]:
        if node not in self._known:
            self._known[node] = self._find_zeros(node) if self._varies(node) else []
        return self._known[node]

    def _find_zeros(self, node: Node) -> list[Scalar]:
        if is_call(node, "+", "-") and node.args[1] == number(0):
            return self._zeros(node.args[0])
        if is_call(node, "*"):
            return self._zeros(node.args[0]) + self._zeros(node.args[1])
        if is_call(node, "/", "^", "neg", "abs", "sqrt", "root", "sign"):
            return self._zeros(node.args[0])
        for part in walk(node):
            if self._varies(part) and (cases := self._cases(part)):
                return [x for case in cases for x in self._zeros(replaced(node, part, case))]
        try:
            above, _ = multiplied_out(node, self.values)
        except terms.NowhereReal:
            return []
        return self._zeros_of_terms(above)

    def _cases(self, node: Node) -> list[Node]:
        """The formulas that a function with kinks or steps has on its pieces."""
        if is_call(node, "abs", "sign"):
            size = node.args[0] if node.head == "abs" else number(1)
            return [size, call("neg", size)]
        if is_call(node, "min", "max"):
            return list(node.args)
        if is_call(node, "mod"):
            return [call("-", node.args[0], call("*", node.args[1], call("floor", call("/", *node.args))))]
        if is_call(node, "floor", "ceil"):
            return [number(level) for level in self._counts(node.args[0], Fraction(1))]
        return []

    def _zeros_of_terms(self, polynomial: Terms) -> list[Scalar]:
        if not polynomial:
            self._vanished += 1
        kernels = sorted(terms.kernels_of(polynomial), key=lambda each: (len(list(walk(each))), repr(each)))
        if not kernels:
            return []
        if not all(map(self._varies, kernels)):
            raise Undefined("It depends on unknown values.")
        for kernel in kernels:
            groups = terms.by_power(polynomial, kernel)
            if lowest := min(groups):
                rest = (
                    terms.product(group, terms.power_of(kernel, n - lowest)) for n, group in groups.items()
                )
                return self._where_equal(kernel, Fraction(0)) + self._zeros_of_terms(terms.total(*rest))
        if len(kernels) == 1:
            levels = _roots(terms.coefficients_of(polynomial, kernels[0]))
            return [x for level in levels for x in self._where_equal(kernels[0], level)]
        others = [kernel for kernel in kernels if not is_call(kernel, "sin", "cos")]
        if not others:
            return self._zeros_of_waves(polynomial)
        if is_call(others[-1], "radical"):
            return self._without_radical(polynomial, others[-1])
        return self._between_turns(polynomial, others[-1])

    def _where_equal(self, kernel: Node, level: Scalar) -> list[Scalar]:
        if not isinstance(kernel, Call):
            return [level]
        inside, value = kernel.args[0], self._named(level)
        if kernel.head in ("sin", "cos"):
            try:
                angle = evaluate(call(f"a{kernel.head}", value), self.values)
            except Undefined:
                return []
            mirrored = subtract(+context().pi, angle) if kernel.head == "sin" else -angle
            return self._repeats(inside, [angle, mirrored], 2 * context().pi)
        if kernel.head != "radical" and kernel.head not in _INVERSES:
            raise Undefined(f"I cannot find every zero of {kernel.head}.")
        undone = call("^", value, kernel.args[1]) if kernel.args[1:] else call(_INVERSES[kernel.head], value)
        try:
            target = evaluate(undone, self.values)
        except Undefined:
            return []
        found = self._zeros(call("-", inside, self._named(target)))
        if kernel.head == "ln" and rational(target) < SAMPLE_ERROR and any(self._zeros(inside)):
            raise Undefined("A root is too near to the end of the domain to be told from it.")
        return found

    def _zeros_of_waves(self, polynomial: Terms) -> list[Scalar]:
        coefficients, rate = in_half_tangent(polynomial, self.name, self.values)
        if not any(coefficients):
            self._vanished += 1
            return []
        mp = context()
        angles = [+mp.pi, *(2 * mp.atan(multiply(root, mp.one)) for root in _roots(coefficients))]
        return self._repeats(call("*", self._named(rate), Name(self.name)), angles, 2 * mp.pi)

    def _without_radical(self, polynomial: Terms, radical: Call) -> list[Scalar]:
        """Raising to a power keeps every zero, and may add some."""
        if evaluate(radical.args[1]) > _HIGHEST_INDEX:
            raise Undefined("I cannot clear a root of so high an index.")
        definition = terms.definition_of(radical, self.values)
        reduced, vanished = terms.remainder(polynomial, definition, radical), self._vanished
        found = self._zeros_of_terms(terms.eliminated(definition, reduced, radical))
        if self._vanished > vanished and radical in terms.kernels_of(reduced):
            # The terms or their conjugate vanish on a whole piece, as in √(x²) - x. That hides zeros.
            groups = terms.by_power(reduced, radical)
            if len(groups) > 2:
                raise Undefined("I cannot clear that root.")
            found = found + [x for group in groups.values() for x in self._zeros_of_terms(group)]
        return found

    def _between_turns(self, polynomial: Terms, kernel: Node) -> list[Scalar]:
        """Rolle's theorem. Over the right coefficient, the derivative has one term fewer in the kernel."""
        self._searches += 1
        if self._searches > _MOST_SEARCHES:
            raise Undefined("I cannot find every zero.")
        groups = terms.by_power(polynomial, kernel)
        divisor = self._tree(groups[min(groups) if is_call(kernel, "exp") else max(groups)])
        function = call("/", self._tree(polynomial), divisor)
        ends = in_order([Fraction(0), *self.breaks(function), *self._zeros(derivative(function, self.name))])
        low, high = self.window or (None, None)
        stretches = pairwise([low, *in_order(ends, self.window), high])
        found = (zero_of_monotonic(function, self.name, self.values, a, b) for a, b in stretches)
        return ends + [x for x in found if x is not None]

    def _repeats(self, inside: Node, levels: Iterable[Scalar], period: Scalar) -> list[Scalar]:
        """Where a tree is at one of some levels, give or take whole periods."""
        shifts = [multiply(Fraction(count), period) for count in self._counts(inside, period)]
        targets = in_order(add(level, shift) for level in levels for shift in shifts)
        return [x for target in targets for x in self._zeros(call("-", inside, self._named(target)))]

    def _counts(self, inside: Node, period: Scalar) -> range:
        """The whole numbers of periods that a tree can come near."""
        if self.window is None and self.around is None:
            raise Endless
        self.has_repeated = True
        reached = [rational(divide(value, period)) for value in self._extremes(inside)] or [Fraction(0)]
        margin = 1 if self.window else _FEW_REPEATS if period == 1 else 2
        first, last = math.floor(min(reached)) - margin, math.ceil(max(reached)) + margin
        if last - first > _MOST_REPEATS:
            raise Undefined("There are too many places to look.")
        return range(first, last + 1)

    def _extremes(self, inside: Node) -> Iterator[Scalar]:
        if not self.window:
            with suppress(Undefined):
                yield evaluate(inside, {**self.values, self.name: add(self.around, SHARE)})
            return
        for x in (*self.window, *self.breaks(inside), *self.marks(derivative(inside, self.name))):
            yield evaluate(inside, {**self.values, self.name: x})


def _roots(coefficients: list[Scalar]) -> list[Scalar]:
    if len(coefficients) > _HIGHEST_DEGREE + 1:
        raise Undefined("The degree is too high to find every root.")
    roots = polynomial_roots(coefficients)
    if all(isinstance(each, Fraction) for each in coefficients):
        exact = [sum(isinstance(x, Fraction) for x in found) for found in (roots, in_order(roots))]
        if len(in_order(roots)) < len(roots) or exact[0] != exact[1]:
            raise Undefined("A root is too near to another number to be told from it.")
    return roots
