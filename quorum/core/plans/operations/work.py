"""What is known while one step is worked out, and the record of the tests that its results were put to."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from fractions import Fraction

from quorum.core.algebra.calculus import has_calculus, infinite_sign, without_calculus
from quorum.core.algebra.child import ask
from quorum.core.algebra.sampling import sample
from quorum.core.algebra.trials import NeedsSign, Unconfirmed, trials
from quorum.core.bounds.errors import CoreError, TooLarge, Undefined
from quorum.core.expressions.arithmetic import FOUND_ERROR, agree
from quorum.core.expressions.evaluation import evaluate
from quorum.core.expressions.tree import (
    INFINITY,
    Call,
    Name,
    Node,
    Number,
    call,
    contains,
    is_call,
    names,
    number,
    rewrite,
    substitute,
    walk,
)
from quorum.core.plans.held import is_rounded

_CALCULUS_TESTS = {
    "integrate": "an integral, by differentiating it or by quadrature",
    "limit": "a limit, by the function's values near the point",
    "sum": "a series, by its partial sums",
    "product": "an infinite product, by its first factors",
}
_TRIED = (Fraction(1, 7), Fraction(2, 5), Fraction(7, 2))


@dataclass(frozen=True)
class Tested:
    """`passed` is None for a test that did not settle."""

    name: str
    passed: bool | None
    detail: str


@dataclass
class Work:
    output: str
    numbers: Mapping[str, Node]
    """The value in SI of each name that has one."""
    symbols: frozenset[str]
    is_physical: bool = False
    """Symbols are then positive magnitudes, apart from `variables`."""
    exactly: bool = False
    """Whether irrational numbers keep their closed form."""
    variables: frozenset[str] = frozenset()
    """Those of the step's calculus and equations."""
    condition: Node | None = None
    signed: frozenset[str] = frozenset()
    """The variables of the plan's other steps, which may give them negative values."""
    is_interval: bool = False
    tests: list[Tested] = field(default_factory=list)

    def letters(self, node: Node) -> frozenset[str]:
        """Its names, without the imaginary unit."""
        return names(node) - ({"i"} - self.symbols - self.numbers.keys() - self.variables)

    def is_complex(self, node: Node) -> bool:
        return names(node) != self.letters(node)

    def signs(self, node: Node, *, positive: bool = False) -> dict[str, int]:
        are_sizes = self.is_physical and not contains(node, "abs", "sign")

        def sign(name: str) -> int:
            if name in self.variables:
                return 0
            if name in self.numbers:
                return int(evaluate(self.numbers[name]) > 0)
            return int(positive or (are_sizes and name not in self.signed))

        return {name: sign(name) for name in self.letters(node)}

    def record(self, what: str, passed: bool | None) -> None:
        """A result that a test refutes is not carried forward."""
        if passed is False:
            raise Undefined(f"The algebra gave a result that failed its test ({what}).")
        self.tests.append(Tested("independent", passed, what))

    def same(self, a: Node, b: Node) -> bool | None:
        """Whether two expressions agree at values other than the problem's own. None if that is unsettled."""
        difference = call("-", a, b)
        if a == b:
            return True
        with suppress(CoreError):
            if not (letters := self.letters(difference)):
                first, second = (evaluate(each, real=False) for each in (a, b))
                return agree(first, second, FOUND_ERROR) or not evaluate(difference, real=False)
            if is_rounded(difference):
                points = (values for values, _ in trials(difference, dict.fromkeys(letters, 1), None))
                return all(
                    agree(evaluate(a, x, real=False), evaluate(b, x, real=False), FOUND_ERROR) for x in points
                )
            if (same := sample(a, b, letters).same) or not any(self.signs(difference).values()):
                return same
            signed = {name: value for name, value in self.numbers.items() if evaluate(value) <= 0}
            a, b = substitute(a, signed), substitute(b, signed)
            return sample(a, b, letters - signed.keys(), positive=True).same
        return None

    def all_same(self, pairs: Iterable[tuple[Node, Node]]) -> bool | None:
        results = [self.same(a, b) for a, b in pairs]
        return False if False in results else None if None in results else True

    def calculated(self, node: Node) -> Node:
        """With its calculus done."""
        if not has_calculus(node):
            return node
        node = rewrite(node, _differentiated)  # quadrature needs an integrand with no calculus in it
        done = {part.head for part in walk(node) if isinstance(part, Call) and _is_tested(part)}
        result, passed, proviso = self._established(node)
        for head in sorted(done):
            self.record(_CALCULUS_TESTS[head] + proviso, passed)
        return self.simplified(result)

    def _established(self, node: Node) -> tuple[Node, bool | None, str]:
        """The result, whether the core's test bore it out, and for which values of its letters."""
        real, positive = self.signs(node), self.signs(node, positive=True)
        if is_call(node, "sum") and self.letters(node):
            closed: Node = ask("where_it_converges", node, real)
            return closed, self._series_fits(node, closed), ", where it converges"
        with suppress(Unconfirmed, TooLarge, NeedsSign):
            return without_calculus(node, real, {}, for_any_sign=True), True, ""
        with suppress(Unconfirmed, TooLarge):
            if self.letters(node):
                return without_calculus(node, positive, {}), True, ", for positive values of its letters"
        proposed: Node | None = None if contains(node, "limit") else ask("tidy", node, real)
        if proposed is None:
            raise Unconfirmed("limit" if contains(node, "limit") else "integral or series")
        return proposed, None, ""

    def _series_fits(self, series: Node, closed: Node) -> bool | None:
        """A power series is tested at those of a few values for which it has a sum."""
        fits = []
        for size in _TRIED:
            values = {
                name: number(size * (place + 5) / 5)
                for place, name in enumerate(sorted(self.letters(series)))
            }
            with suppress(CoreError):
                total = without_calculus(substitute(series, values), {})
                fits += [] if infinite_sign(total) else [self.same(total, substitute(closed, values))]
        return all(fits) if fits else None

    def simplified(self, node: Node) -> Node:
        """The shortest form that is seen to have the same values."""
        if isinstance(node, Name | Number) or infinite_sign(node):
            return node
        if not self.letters(node) and INFINITY not in walk(node):
            if is_rounded(node):
                return node
            with suppress(Undefined):  # it may be complex
                if isinstance(value := evaluate(node), Fraction):
                    return number(value)
        try:
            shorter: Node = rewrite(ask("simplify", node, self.signs(node)), _without_gamma)
        except TooLarge:
            return node
        same = True if INFINITY in walk(node) else self.same(node, shorter)
        if contains(node, "sum", "product") and not contains(shorter, "sum", "product"):
            self.record("a sum, by adding up its terms", same)
        return shorter if same or contains(node, "sum", "product") else node


def _differentiated(node: Node) -> Node:
    return without_calculus(node, {}) if is_call(node, "diff") and not has_calculus(node.args[0]) else node


def _is_tested(node: Call) -> bool:
    return node.head in _CALCULUS_TESTS and (node.head in ("integrate", "limit") or INFINITY in walk(node))


def _without_gamma(node: Node) -> Node:
    """In a plan, `gamma` is a variable."""
    return call("factorial", call("-", node.args[0], number(1))) if is_call(node, "gamma") else node
